/* events.c - take an institution from its first facts, through each record, to the end. */
#include <stdlib.h>

#include "base/number.h"
#include "event/speech.h"
#include "institution/state.h"
#include "institution/watches.h"
#include "logic/raise.h"
#include "term/prolog_writer.h"

const struct projection institution_projection = {
	.roles = 1U << ROLE_NAME | 1U << ROLE_TIME | 1U << ROLE_SENDER | 1U << ROLE_RECEIVER |
	         1U << ROLE_CONTENT,
};

static void
move_to(struct institution *institution, struct location at, struct instant time)
{
	institution->here = (struct witness){ at, time };
	store_set_origin(institution->machine.store, at, time);
}

static bool
hears_ticks(const struct predicate *on)
{
	for (const struct clause *const *clause = on->clauses; *clause != NULL; clause++)
		if (value_is_slot((*clause)->head[0]) ||
		    value_has_functor((*clause)->head[0], ATOM("timer"), 1))
			return true;
	return false;
}

bool
institution_start(struct institution *institution, struct verdicts *verdicts)
{
	struct machine *machine = &institution->machine;

	institution->verdicts = verdicts;
	institution->hears_ticks = hears_ticks(institution->hooks.on);
	mentions_await(institution);
	for (const struct clause *const *next = institution->hooks.start->clauses;
	     *next != NULL && !institution->is_resumed; next++) {
		move_to(institution, location_at((*next)->site.source->path, (*next)->line, 0),
		        (struct instant){ 0 });
		transaction_begin(institution, machine->store->global);
		transaction_end(institution, machine_try(machine, *next), NO_VALUE);
		transactions_commit(institution);
	}
	return institution->diag->errors == 0;
}

/* What a person would call it. */
static struct value
name_of(struct value event)
{
	if (speech_is_act(event))
		return value_argument(event, 2);
	return value_has_functor(event, ATOM("event"), 1) ? value_argument(event, 0)
	                                                  : value_name(event);
}

static void
warn_unhandled(struct institution *institution, struct value event, const char *why)
{
	struct arena *heap = machine_heap(&institution->machine);
	struct buffer *text = &institution->scratch;
	struct finding finding = {
		VERDICT_WARNING, SPAN("unhandled-event"),
		value_cons(heap, value_pair(heap, ATOM("="), ATOM("name"), name_of(event)), NIL),
		.arose = institution->here
	};

	if (verdicts_repeat(institution->verdicts, finding.rule, finding.key))
		return;
	text->length = 0;
	term_write_briefly(text, event);
	buffer_format(text, " changed nothing: %s", why);
	finding.message = buffer_span(text);
	verdicts_gather(institution->verdicts, &finding);
}

/* Asks a hook about the event, and binds nothing. */
static enum outcome
ask(struct machine *machine, const struct predicate *hook, struct value event)
{
	size_t mark = machine->workspace.trail.count;
	enum outcome outcome = machine_once(machine, hook, &event);

	workspace_unbind(&machine->workspace, mark);
	return outcome;
}

/* Runs the event's handlers, in the transaction that has been begun, and ends it. */
static enum outcome
run_handlers(struct institution *institution, struct value event)
{
	struct machine *machine = &institution->machine;
	enum outcome outcome = machine_each(machine, institution->hooks.on, &event);

	if (institution->rules->row_count > 0 && outcome != OUTCOME_RAISED) {
		enum outcome numbered = ask(machine, institution->hooks.numbered_event, event);

		outcome = numbered == OUTCOME_FAILED ? outcome : numbered;
	}
	transaction_end(institution, outcome, event);
	return outcome;
}

/* False if no rule took it. */
static bool
handle(struct institution *institution, struct value event)
{
	enum outcome outcome = run_handlers(institution, event);

	if (outcome < OUTCOME_SUCCEEDED)
		warn_unhandled(institution, event,
		               outcome == OUTCOME_FAILED ? "its handlers failed"
		                                         : "no rule takes it");
	return outcome != OUTCOME_NO_MATCH;
}

/* Runs lapsed/2 or outstanding/2 on a fact with a deadline, and ends the transaction. */
static void
tell_of_fact(struct institution *institution, const struct predicate *hook, struct row *row)
{
	struct machine *machine = &institution->machine;
	struct arena *heap = machine_heap(machine);
	struct value arguments[] = { row_term(row, &machine->workspace),
		                     reference_new(machine, row) };
	enum outcome outcome = machine_each(machine, hook, arguments);

	transaction_end(institution, outcome, COMPOUND(heap, hook->name, arguments[0]));
}

/* Each timer is a transaction, and is gone even if that is undone. Timers that are set during
 * the tick and due at once share one budget, or a rule could keep the clock from moving on. */
static void
fire_timers(struct institution *institution)
{
	struct machine *machine = &institution->machine;
	struct store *store = machine->store;
	uint64_t newest = store->serial;
	size_t stored = store_size(store);
	int64_t steps = (int64_t)machine->limits.steps;
	struct timer *timer;

	while (!institution->has_stopped &&
	       (timer = timers_due(&store->timers, institution->clock.now)) != NULL) {
		struct row *row = row_of_timer(timer);
		bool is_chained = row->serial > newest;

		store_remove(store, row);
		transaction_begin(institution, row->space);
		if (is_chained) {
			machine->workspace.budget.steps = --steps;
			machine->checkpoint = steps;
			machine->store_size = stored;
		}
		if (row->relation == institution->timers)
			handle(institution, value_argument(row_term(row, &machine->workspace), 0));
		else
			tell_of_fact(institution, institution->hooks.lapsed, row);
		if (is_chained)
			steps = machine->workspace.budget.steps;
		else
			stored = store_size(store);
	}
}

static struct value
timer_event(struct institution *institution, struct instant time)
{
	struct arena *heap = machine_heap(&institution->machine);

	return COMPOUND(heap, ATOM("timer"), time_value(heap, time));
}

/* Moves the clock. Rules hear of it if it has moved, or if the log says timer(Time) itself. */
static void
tick(struct institution *institution, struct instant time, bool is_spelled_out)
{
	struct machine *machine = &institution->machine;

	if (UNLIKELY(institution->watches != NULL))
		watches_before_tick(institution, time);
	if (!clock_set(institution, time) && !is_spelled_out)
		return;
	fire_timers(institution);
	if (!institution->has_stopped &&
	    (institution->hears_ticks || institution->rules->row_count > 0)) {
		transaction_begin(institution, machine->store->global);
		if (run_handlers(institution, timer_event(institution, institution->clock.now)) !=
		    OUTCOME_NO_MATCH)
			clock_read(institution);
	}
	if (UNLIKELY(institution->watches != NULL))
		watches_after_tick(institution);
}

/* A speech act gets the rules' own atom for its name, which they then match at a glance. */
static struct value
event_of(struct institution *institution, const struct event *record)
{
	struct value event = speech_term(record);

	if (value_has_functor(event, institution->speech_act, 4))
		value_arguments(event)[-1] = institution->speech_act;
	return event;
}

static bool
is_viewer(struct institution *institution, struct value party)
{
	struct buffer *text = &institution->scratch;

	for (; value_is_cons(party); party = value_argument(party, 1))
		if (is_viewer(institution, value_argument(party, 0)))
			return true;
	text->length = 0;
	prolog_write_plain(text, party);
	return span_equal(buffer_span(text), span_of(institution->options.view));
}

static bool
is_in_view(struct institution *institution, struct value event)
{
	if (institution->options.view == NULL || !speech_is_act(event))
		return true;
	if (!is_viewer(institution, value_argument(event, 0)) &&
	    !is_viewer(institution, value_argument(event, 1)))
		return false;
	return institution->has_viewed = true;
}

static bool
is_well_formed(struct institution *institution, const struct event *record, struct value event)
{
	struct span variable = record->variable;

	if (UNLIKELY(value_same(value_name(event), ATOM(":-"))))
		return diag_error(institution->diag, record->at,
		                  "this is a rule, not an event: load a file of rules with -f");

	enum outcome may_vary = variable.length > 0
	                            ? ask(&institution->machine, institution->hooks.may_vary, event)
	                            : OUTCOME_SUCCEEDED;
	if (UNLIKELY(may_vary == OUTCOME_RAISED)) {
		transaction_end(institution, may_vary, event);
		return false;
	}
	if (may_vary != OUTCOME_SUCCEEDED)
		return diag_error(
		    institution->diag, record->at,
		    "%.*s is a variable, which only a rule or a norm may hold: if it is a "
		    "name, quote it as '%.*s'",
		    SPAN_ARGS(variable), SPAN_ARGS(variable));
	return value_is_callable(event) ||
	       diag_error(institution->diag, record->at, "an event must start with a name");
}

static bool
is_admitted(const struct institution *institution, struct value event)
{
	const struct relation *relation =
	    store_find_relation(institution->machine.store, value_name(event), value_arity(event));

	return !institution->is_exclusive || (relation != NULL && relation->admitted);
}

static void
receive(struct institution *institution, const struct event *record)
{
	struct machine *machine = &institution->machine;

	transaction_begin(institution, machine->store->global);
	struct value event = event_of(institution, record);
	if (!is_well_formed(institution, record, event))
		return;
	typos_see_event(&institution->mentions.typos, record->roles[ROLE_NAME]);
	if (!is_in_view(institution, event))
		return;

	institution->lacks_senders |= !value_exists(record->term) && !speech_is_act(event);
	if (is_admitted(institution, event))
		institution->has_handled |= handle(institution, event);
	else if (value_equal_atomic(value_name(event), institution->speech_act))
		diag_error(
		    institution->diag, record->at,
		    "a speech act has four arguments: speechAct(Sender, Receiver, Name, Content)");
	else
		warn_unhandled(institution, event, "this institution does not admit such events");
}

/* A protocol's messages have its index at the head of their last list, in any format. Fetching
 * its space one event ahead hides the wait; a wrong guess costs nothing. */
static void
look_ahead(struct institution *institution, const struct event *record)
{
	struct arena *heap = machine_heap(&institution->machine);
	struct span line = event_upcoming(record);
	const char *start = memrchr(line.bytes, '[', line.length);
	int64_t number;

	if (start == NULL)
		return;
	start += strspn(start, "[ \"'");

	struct span index = { start, strcspn(start, ",]\"'\n") };
	store_expect_space(institution->machine.store, integer_parse(index, &number)
	                                                   ? value_from_integer(heap, number)
	                                                   : value_atom(heap, index));
}

bool
institution_step(struct institution *institution, const struct event *record)
{
	struct clock *clock = &institution->clock;
	bool is_term = value_exists(record->term), is_tick = speech_is_timer(record);

	if (!is_term && !is_tick && !value_exists(record->roles[ROLE_NAME]))
		return diag_error(institution->diag, record->at,
		                  "this record has no name: say which field holds it with --name");
	institution->record = record;
	if (store_outgrows_cache(institution->machine.store))
		look_ahead(institution, record);
	if (record->time.kind != INSTANT_NONE) {
		move_to(institution, record->at, record->time);
		tick(institution, record->time, is_tick);
	} else {
		move_to(institution, record->at, clock->is_set ? clock->now : record->time);
		if (!is_term && !clock->is_set)
			tick(institution,
			     (struct instant){ .whole = (int64_t)institution->event_count }, false);
	}
	if (!is_tick && !institution->has_stopped)
		receive(institution, record);
	if (UNLIKELY(institution->watches != NULL))
		watches_before_commit(institution);
	institution->event_count++;
	if (UNLIKELY(institution->options.printing != PRINT_VERDICTS) &&
	    !institution->has_stopped) {
		machine_begin_unmetered(&institution->machine);
		snapshot_step(institution, is_tick ? timer_event(institution, record->time)
		                                   : speech_term(record));
	}
	store_commit(institution->machine.store);
	institution->record = NULL;
	return !institution->has_stopped;
}

void
events_reach(struct institution *institution, const struct event *record)
{
	move_to(institution, record->at, record->time);
	if (record->time.kind != INSTANT_NONE)
		tick(institution, record->time, false);
}

static void
tell_of_outstanding(struct institution *institution)
{
	struct store *store = institution->machine.store;
	size_t count = store->timers.count;
	struct timer **timers = timers_in_order(&store->timers);

	for (size_t i = 0; i < count; i++) {
		struct row *row = row_of_timer(timers[i]);

		if (row->relation != institution->timers && !row->removed) {
			transaction_begin(institution, row->space);
			tell_of_fact(institution, institution->hooks.outstanding, row);
		}
	}
	free(timers);
}

static void
pass_to(struct institution *institution, struct instant end_time)
{
	struct machine *machine = &institution->machine;

	if (institution->clock.is_set && instant_compare(end_time, institution->clock.now) <= 0)
		return;
	if (institution->here.at.path == NULL)
		institution->here.at.path = "--end-time";
	move_to(institution, institution->here.at, end_time);
	tick(institution, end_time, false);
	machine_begin_unmetered(machine);
	snapshot_step(institution, timer_event(institution, end_time));
}

/* A check that judged nothing must not pass for one in which all held. */
static void
refuse_idle_run(struct institution *institution, bool is_last)
{
	const struct relation *acts =
	    store_find_relation(institution->machine.store, institution->speech_act, 4);

	if (institution->lacks_senders && !institution->has_handled && acts != NULL &&
	    acts->admitted)
		diag_error(institution->diag, NOWHERE,
		           "no record has a sender, so no norm was checked: say which field holds "
		           "the agent with --sender");
	else if (is_last && institution->options.view != NULL && !institution->has_viewed)
		diag_error(institution->diag, NOWHERE, "--view: no message is from or to %s",
		           institution->options.view);
}

void
institution_end(struct institution *institution, struct instant end_time)
{
	struct machine *machine = &institution->machine;

	if (end_time.kind != INSTANT_NONE)
		pass_to(institution, end_time);
	if (institution->has_stopped)
		return;
	tell_of_outstanding(institution);
	if (institution->watches != NULL)
		watches_end(institution);
	transaction_begin(institution, machine->store->global);
	transaction_end(institution, machine_each(machine, institution->hooks.at_end, NULL),
	                NO_VALUE);
	typos_report(&institution->mentions.typos, institution->verdicts);
	refuse_idle_run(institution, true);
}

void
institution_pause(struct institution *institution, struct instant end_time)
{
	if (end_time.kind != INSTANT_NONE)
		pass_to(institution, end_time);
	transactions_commit(institution);
	refuse_idle_run(institution, false);
}
