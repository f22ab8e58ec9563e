/* watches.c - judge temporal obligations, and tell the rules of each outcome.
 *
 * A monitor cannot be undone, so watches start and end only by what transactions have left in
 * the store's log. All are judged on one state before the rules hear of any. */
#include "institution/watches.h"

#include <stdlib.h>

#include "institution/formulas.h"
#include "institution/sleepers.h"
#include "logic/raise.h"

/* About what a watch takes, most of it its monitor's. */
enum { WATCH_SIZE = 40 * 1024 };

enum { FORMULA = 1 }; /* among the arguments of the fact */

struct watch {
	struct link link; /* among all, oldest first */
	struct sleeper sleeper;
	struct row *row;
	struct compiled compiled;
	bool has_stepped;
	struct buffer message; /* of its first finding */
};

struct watches {
	struct relation *relation;
	struct link *all;
	struct map by_serial;
	struct sleepers sleepers;
	struct typos typos;
	size_t followed; /* of the store's log */
	ARRAY(struct watch *) decided;
};

static const struct note closing = {
	NOTE_EXPLANATION,
	.finding.message = { "its temporal obligations end",
	                     sizeof "its temporal obligations end" - 1 },
};

static void
note_finding(void *context, const struct finding *finding)
{
	struct watch *watch = context;
	const char *separator = ", for ";

	if (watch->message.length > 0)
		return;
	buffer_append(&watch->message, finding->message);
	for (struct value key = finding->key; value_is_cons(key); key = value_argument(key, 1)) {
		buffer_append_string(&watch->message, separator);
		term_write_briefly(&watch->message, value_argument(key, 0));
		separator = ", ";
	}
}

static bool
compile(struct institution *institution, struct compiled *compiled, struct value formula,
        struct watch *watch)
{
	struct monitor_options options = { .time_unit = institution->options.time_unit,
		                           .max_memory = institution->options.max_memory,
		                           .context = watch,
		                           .report = note_finding };

	return formula_compile(compiled, &institution->machine, formula, &options,
	                       institution->diag);
}

static const struct formula *
formula_of(const struct watch *watch)
{
	return watch->compiled.book.rules.items[0].formula;
}

/* The mixing is one to one, so a hash serves as the key. */
static uint64_t
serial_hash(uint64_t serial)
{
	serial *= 0x9E3779B97F4A7C15U;
	return serial ^ serial >> 32;
}

static struct watch *
find_watch(const struct watches *watches, uint64_t serial)
{
	return map_find(&watches->by_serial, serial_hash(serial), NULL, NULL);
}

static void
end_watch(struct watches *watches, struct watch *watch)
{
	map_remove_item(&watches->by_serial, serial_hash(watch->sleeper.id), watch);
	watches->all = chain_remove(watches->all, &watch->link);
	sleeper_end(&watches->sleepers, &watch->sleeper);
	compiled_free(&watch->compiled);
	buffer_free(&watch->message);
	free(watch);
}

/* The formula was checked as it was added, unless some rule has since rewritten it: then NULL. */
static struct watch *
start_watch(struct institution *institution, struct row *row)
{
	struct watches *watches = institution->watches;
	struct watch *watch = memory_zeroed(1, sizeof *watch);

	watch->row = row;
	watch->sleeper.id = row->serial;
	watches->all = chain_insert(watches->all, &watch->link, NULL);
	map_add(&watches->by_serial, serial_hash(row->serial), watch);
	transaction_begin(institution, row->space);

	struct value fact = row_term(row, &institution->machine.workspace);
	if (!compile(institution, &watch->compiled, value_argument(fact, FORMULA), watch)) {
		transaction_end(institution, OUTCOME_RAISED, fact);
		end_watch(watches, watch);
		return NULL;
	}
	formula_await_facts(formula_of(watch), &watches->typos,
	                    store_place_of(institution->machine.store, row));
	sleeper_begin(&watches->sleepers, &watch->sleeper, formula_of(watch), row->space);
	if (store_size(institution->machine.store) + watches->by_serial.count * WATCH_SIZE >
	        institution->options.max_memory &&
	    !institution->has_stopped)
		institution->has_stopped = !diag_error(
		    institution->diag, institution->here.at,
		    "the temporal obligations that are open have outgrown --max-memory");
	return watch;
}

static void
step(struct institution *institution, struct watch *watch, struct space *space)
{
	struct machine *machine = &institution->machine;
	struct instant now = institution->clock.now;

	if (institution->has_stopped)
		return;
	machine_begin_unmetered(machine);

	struct arena *heap = machine_heap(machine);
	struct event event = {
		.at = institution->here.at,
		.time = now,
		.roles[ROLE_NAME] = ATOM("timer"),
		.fields = template_slots(&machine->workspace,
		                         watch->compiled.book.vocabulary.paths.count),
		.term = COMPOUND(heap, ATOM("timer"), time_value(heap, now)),
	};
	struct scene scene = { &event, machine->store, space, &machine->workspace };
	institution->has_stopped = !monitor_step(watch->compiled.monitor, &scene, NULL);
	if (!watch->has_stepped)
		sleeper_set_timer(&institution->watches->sleepers, &watch->sleeper,
		                  formula_of(watch), now, institution->options.time_unit);
	watch->has_stepped = true;
	watch->sleeper.is_stirred = false;
}

/* Ends the watch, and calls the hook with `met`, or with how if there was a finding. */
static void
conclude(struct institution *institution, struct watch *watch, struct space *space, const char *how)
{
	struct machine *machine = &institution->machine;
	struct arena *heap = machine_heap(machine);
	struct row *row = watch->row;

	transaction_begin(institution, space);

	struct value arguments[] = {
		value_atom(heap, span_of(watch->message.length > 0 ? how : "met")),
		row_term(row, &machine->workspace),
		reference_new(machine, row),
		value_atom_copy(heap, buffer_span(&watch->message)),
	};
	end_watch(institution->watches, watch);
	if (!institution->has_stopped)
		transaction_end(institution,
		                machine_each(machine, institution->hooks.judged, arguments),
		                arguments[1]);
}

/* What was done since the last tick must count, though no other tick will come. */
static void
look_last(struct institution *institution, struct watch *watch, struct space *space)
{
	if (watch->sleeper.is_stirred)
		step(institution, watch, space);
	if (!institution->has_stopped)
		monitor_end(watch->compiled.monitor, institution->clock.now);
}

/* The log, from start on, has the removal of each row of a space and then of the space. For a
 * last look, and to tell who played each role, its facts are put together again in a space that is
 * then undone. */
static void
drop_watches(struct institution *institution, size_t start)
{
	struct watches *watches = institution->watches;
	struct machine *machine = &institution->machine;
	struct store *store = machine->store;
	size_t mark = store->log.count, end = start, bytes;

	machine_begin_unmetered(machine);

	struct space *copy = store_open_space(store, ATOM("$closed"), &machine->workspace);
	for (struct row *row; (row = store->log.items[end].row)->relation != store->spaces; end++) {
		struct value fact = row_term(row, &machine->workspace);

		if (!row->relation->hidden &&
		    value_measure(fact, &machine->workspace.budget, &bytes))
			store_add(store, store_make_row(store, copy, row->relation, fact, bytes,
			                                NULL, &machine->workspace));
	}
	watches->decided.count = 0;
	for (size_t i = start; i < end; i++) {
		struct watch *watch = find_watch(watches, store->log.items[i].row->serial);

		if (watch != NULL)
			look_last(institution, *ARRAY_PUSH(watches->decided) = watch, copy);
	}
	for (size_t i = 0; i < watches->decided.count; i++)
		conclude(institution, watches->decided.items[i], copy, "dropped");
	store_undo(store, mark);
}

static void
follow_log(struct institution *institution)
{
	struct watches *watches = institution->watches;
	const struct store *store = institution->machine.store;

	while (watches->followed < store->log.count) {
		struct change change = store->log.items[watches->followed++];
		struct watch *watch;

		if (change.kind == CHANGE_NOTED && change.note == &closing)
			drop_watches(institution, watches->followed);
		if (change.kind == CHANGE_NOTED || change.row->relation->hidden)
			continue;
		sleepers_stir(&watches->sleepers, change.row);
		if (change.row->relation != watches->relation)
			continue;
		if (change.kind == CHANGE_ADDED)
			start_watch(institution, change.row);
		else if ((watch = find_watch(watches, change.row->serial)) != NULL)
			end_watch(watches, watch);
	}
}

void
watches_before_commit(struct institution *institution)
{
	follow_log(institution);
	institution->watches->followed = 0;
}

void
watches_before_closing(struct institution *institution, const struct space *space)
{
	if (space_table(space, institution->watches->relation)->count > 0)
		store_note(institution->machine.store, &closing);
}

static int
compare_ids(const void *a, const void *b)
{
	return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Judges those that are awake, oldest first, and leaves awake those that must be. Early, before
 * the clock moves, it takes only those with bounds whose facts have changed. */
static void
judge(struct institution *institution, bool is_early)
{
	struct watches *watches = institution->watches;
	struct sleepers *sleepers = &watches->sleepers;
	size_t count = sleepers->awake.count;

	if (count > 1)
		qsort(sleepers->awake.items, count, sizeof *sleepers->awake.items, compare_ids);
	sleepers->awake.count = watches->decided.count = 0;
	for (size_t i = 0; i < count; i++) {
		struct watch *watch = find_watch(watches, sleepers->awake.items[i]);

		if (watch == NULL)
			continue;

		bool waits = is_early && !(watch->sleeper.has_bounds && watch->sleeper.is_stirred);
		if (!waits)
			step(institution, watch, watch->row->space);
		watch->sleeper.is_awake = false;
		if (watch->message.length > 0 || monitor_is_settled(watch->compiled.monitor))
			*ARRAY_PUSH(watches->decided) = watch;
		else if (waits || watch->sleeper.is_restless)
			sleeper_wake(sleepers, &watch->sleeper);
	}
	for (size_t i = 0; i < watches->decided.count; i++)
		store_remove(institution->machine.store, watches->decided.items[i]->row);
	for (size_t i = 0; i < watches->decided.count; i++)
		conclude(institution, watches->decided.items[i],
		         watches->decided.items[i]->row->space, "falsified");
	follow_log(institution);
}

/* A bound must count a fact from the time at which it came, not from the next. The clock's own
 * zero is no such time in a log that starts with another, or that has dates. */
void
watches_before_tick(struct institution *institution, struct instant time)
{
	const struct clock *clock = &institution->clock;

	if (instant_compare(time, clock->now) > 0 &&
	    (clock->is_set || (institution->event_count > 0 && time.kind != INSTANT_DATE)))
		judge(institution, true);
}

void
watches_after_tick(struct institution *institution)
{
	follow_log(institution);
	sleepers_pass_time(&institution->watches->sleepers, institution->clock.now);
	judge(institution, false);
}

void
watches_end(struct institution *institution)
{
	struct watches *watches = institution->watches;

	follow_log(institution);
	for (struct link *link = watches->all; link != NULL; link = link->next)
		look_last(institution, (struct watch *)link, ((struct watch *)link)->row->space);
	for (struct link *link = watches->all, *next; link != NULL; link = next) {
		struct watch *watch = (struct watch *)link;

		next = link->next;
		conclude(institution, watch, watch->row->space, "pending");
	}
	formula_report_facts(&watches->typos, institution->machine.store, institution->verdicts);
}

void
watches_free(struct watches *watches)
{
	if (watches == NULL)
		return;
	for (struct link *link = watches->all, *next; link != NULL; link = next) {
		next = link->next;
		end_watch(watches, (struct watch *)link);
	}
	typos_free(&watches->typos);
	map_free(&watches->by_serial);
	sleepers_free(&watches->sleepers);
	free(watches->decided.items);
	free(watches);
}

static void
begin_watching(struct institution *institution, struct relation *relation)
{
	institution->watches = memory_allocate(sizeof *institution->watches);
	*institution->watches = (struct watches){ relation, .sleepers.memory.seed = hash_seed() };
}

void
watches_archive(struct institution *institution, struct archive *archive,
                struct relation *const *relations, size_t count)
{
	const struct watches *own = institution->watches;
	size_t number = archive_index(archive, own != NULL ? own->relation->number : 0, count + 1);

	if (number == 0 || !archive_check(archive, relations[number - 1]->checked &&
	                                               relations[number - 1]->arity > FORMULA))
		return;
	if (own == NULL)
		begin_watching(institution, relations[number - 1]);
	typos_archive(archive, &institution->watches->typos);
}

void
watches_archive_row(struct institution *institution, struct archive *archive, struct row *row)
{
	struct watches *watches = institution->watches;
	struct watch *watch = find_watch(watches, row->serial);

	if (row->relation != watches->relation || !archive_flag(archive, watch != NULL))
		return;
	if (watch == NULL && (watch = start_watch(institution, row)) == NULL) {
		archive_check(archive, false);
		return;
	}
	watch->has_stepped = archive_flag(archive, watch->has_stepped);
	sleeper_archive(archive, &watches->sleepers, &watch->sleeper);
	monitor_archive(watch->compiled.monitor, archive);
}

/* '$watchable'(Fact) raises an error unless its formula is good, and has such facts watched. */
static bool
builtin_watchable(struct machine *machine, const struct value *arguments)
{
	struct institution *institution = institution_of(machine);
	struct compiled compiled = { 0 };

	if (!expect_type(machine, arguments[0], value_arity(arguments[0]) > FORMULA, "compound"))
		return false;
	if (institution->watches == NULL)
		begin_watching(institution, store_relation(machine->store, value_name(arguments[0]),
		                                           value_arity(arguments[0])));

	bool is_good = clock_read(institution) &&
	               compile(institution, &compiled, value_argument(arguments[0], FORMULA), NULL);
	compiled_free(&compiled);
	return is_good;
}

const struct builtin watch_builtins[] = {
	{ "$watchable", 1, builtin_watchable, BUILTIN_PLAIN },
	{ 0 },
};
