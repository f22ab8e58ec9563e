/* transaction.c - one event's work: kept and told, or undone and reported. */
#include <inttypes.h>

#include "institution/state.h"
#include "institution/watches.h"
#include "logic/raise.h"
#include "term/prolog_writer.h"

void
transaction_begin(struct institution *institution, struct space *space)
{
	struct machine *machine = &institution->machine;

	machine_begin(machine);
	machine->space = space;
	institution->mark = machine->store->log.count;
	institution->serial = machine->store->serial;
	institution->references.count = 0;
}

void
transaction_explain(struct machine *machine, struct span text)
{
	struct note *note = arena_allocate(&machine->notes, sizeof *note);

	*note = (struct note){ NOTE_EXPLANATION, .finding.message = text };
	store_note(machine->store, note);
}

void
transaction_observe(struct machine *machine, const struct clause *clause, enum outcome outcome)
{
	struct buffer *text = &institution_of(machine)->scratch;

	if (!clause->site.is_users || clause->line == 0 ||
	    (outcome != OUTCOME_SUCCEEDED && outcome != OUTCOME_FAILED))
		return;
	text->length = 0;
	buffer_format(text, "the clause at %s:%" PRIu64 " %s", clause->site.source->path,
	              clause->line,
	              outcome == OUTCOME_FAILED ? "failed, and changed nothing" : "ran");
	transaction_explain(machine, arena_copy(&machine->notes, buffer_span(text)));
}

static void
trace_row(struct institution *institution, struct buffer *out, struct change change)
{
	struct machine *machine = &institution->machine;
	struct row *row = change.row;
	bool is_added = change.kind == CHANGE_ADDED;

	if (row->relation == machine->store->spaces) {
		buffer_append_string(out, is_added ? "opened " : "closed ");
		prolog_write(out, row->cells[1]);
		return;
	}
	buffer_append_string(out, is_added ? "+ " : "- ");
	if (row->relation == institution->rules) {
		prolog_write(out, value_argument(row_term(row, &machine->workspace), 3));
		return;
	}
	prolog_write(out, facts_qualified(&machine->workspace, machine->store, row));
}

static void
trace_note(struct buffer *out, const struct note *note)
{
	static const char *const verdicts[] = { [VERDICT_VIOLATION] = "violation: ",
		                                [VERDICT_PENDING] = "pending: ",
		                                [VERDICT_WARNING] = "warning: " };

	if (note->kind == NOTE_EXPLANATION) {
		buffer_append_printable(out, note->finding.message);
		return;
	}
	buffer_append_string(out,
	                     note->kind == NOTE_MET ? "met: " : verdicts[note->finding.verdict]);
	prolog_write(out, note->rule);
}

/* A tick that did nothing is left out. */
static void
trace(struct institution *institution, struct value event)
{
	const struct store *store = institution->machine.store;
	struct buffer *out = &institution->diag->out->buffer;

	if (store->log.count == institution->mark &&
	    (!value_exists(event) || value_has_functor(event, ATOM("timer"), 1)))
		return;
	output_flush(institution->out);
	location_write(out, institution->here.at);
	buffer_append_byte(out, ':');
	if (value_exists(event)) {
		buffer_append_byte(out, ' ');
		prolog_write(out, event);
	}
	for (size_t i = institution->mark; i < store->log.count; i++) {
		buffer_append_string(out, "\n    ");
		if (store->log.items[i].kind == CHANGE_NOTED)
			trace_note(out, store->log.items[i].note);
		else
			trace_row(institution, out, store->log.items[i]);
	}
	buffer_append_byte(out, '\n');
	output_flush(institution->diag->out);
}

static struct span
rule_text(struct institution *institution, struct value rule)
{
	institution->scratch.length = 0;
	prolog_write_plain(&institution->scratch, rule);
	return buffer_span(&institution->scratch);
}

static struct tally *
tally_of(struct institution *institution, struct value rule)
{
	if (value_tag(rule) != TAG_SMALL || !value_same(rule, institution->last_rule)) {
		institution->last_rule = rule;
		institution->last_tally =
		    verdicts_tally(institution->verdicts, rule_text(institution, rule));
	}
	return institution->last_tally;
}

static void
tell(struct institution *institution, const struct note *note)
{
	if (note->kind == NOTE_MET) {
		tally_of(institution, note->rule)->triggered++;
		institution->last_tally->met++;
	} else if (note->kind == NOTE_FINDING) {
		struct finding finding = note->finding;

		if (finding.verdict != VERDICT_WARNING)
			tally_of(institution, note->rule)->triggered++;
		finding.rule = rule_text(institution, note->rule);
		verdicts_report(institution->verdicts, &finding);
	}
}

static void
report_error(struct institution *institution, struct value event)
{
	const struct machine *machine = &institution->machine;
	struct buffer *text = &institution->scratch;
	struct site site = machine->blamed;

	text->length = 0;
	raised_describe(machine, text);
	if (institution->record == NULL && site.is_users && !value_exists(event)) {
		site_error(institution->diag, site, "%s", buffer_string(text));
		return;
	}
	diag_error(institution->diag, institution->here.at, "%s", buffer_string(text));
	if (value_exists(event)) {
		text->length = 0;
		term_write_briefly(text, event);
		diag_note(institution->diag, institution->here.at, "this was undone: %s",
		          buffer_string(text));
	}
	if (site.is_users)
		site_note(institution->diag, site, "raised here:");
}

void
transaction_end(struct institution *institution, enum outcome outcome, struct value event)
{
	struct store *store = institution->machine.store;

	if (UNLIKELY(outcome == OUTCOME_RAISED)) {
		store_undo(store, institution->mark);
		if (!institution->has_stopped)
			report_error(institution, event);
		institution->has_stopped |=
		    institution->machine.workspace.budget.spent == SPENT_STATE;
		return;
	}
	if (UNLIKELY(institution->options.trace))
		trace(institution, event);
	for (size_t i = institution->mark; i < store->log.count; i++)
		if (store->log.items[i].kind == CHANGE_NOTED)
			tell(institution, store->log.items[i].note);
}

/* Rules cannot see their timers. */
static NEVER_INLINE void
tell_of_changes(const struct institution *institution)
{
	const struct institution_listener *listener = &institution->options.listener;
	const struct store *store = institution->machine.store;

	for (size_t i = 0; i < store->log.count; i++) {
		const struct change *change = &store->log.items[i];
		const struct relation *relation =
		    change->kind != CHANGE_NOTED ? change->row->relation : NULL;

		if (relation != NULL && relation != institution->timers)
			listener->changed(listener->context, relation->hidden || relation->is_norm
			                                         ? NO_VALUE
			                                         : relation->name);
	}
}

void
transactions_commit(struct institution *institution)
{
	if (institution->watches != NULL)
		watches_before_commit(institution);
	if (UNLIKELY(institution->options.listener.changed != NULL))
		tell_of_changes(institution);
	store_commit(institution->machine.store);
}
