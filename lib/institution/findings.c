/* findings.c - built-ins through which rules report. Nothing is told before its event commits. */
#include "institution/state.h"
#include "logic/raise.h"
#include "term/prolog_writer.h"

enum { WITNESSES_MAX = 16 };

/* A message being written into the institution's scratch buffer. */
struct message {
	struct machine *machine;
	struct buffer *text;
	struct witness witnesses[WITNESSES_MAX];
	size_t witness_count;
	struct instant due;
	struct value awaited;
};

static void
add_witness(struct message *message, struct witness witness)
{
	for (size_t i = 0; i < message->witness_count; i++)
		if (message->witnesses[i].at.path == witness.at.path &&
		    message->witnesses[i].at.line == witness.at.line)
			return;
	if (message->witness_count < WITNESSES_MAX)
		message->witnesses[message->witness_count++] = witness;
}

static void
write_place(struct message *message, struct location at)
{
	location_mention(message->text, at, institution_of(message->machine)->here.at);
}

static bool
write_fact(struct message *message, struct value reference)
{
	struct machine *machine = message->machine;
	const struct row *row = expect_reference(machine, reference);

	if (row == NULL)
		return false;
	term_write_briefly(message->text,
	                   facts_qualified(&machine->workspace, machine->store, row));
	buffer_append_string(message->text, " from ");
	write_place(message, store_place_of(machine->store, row));
	add_witness(message, row_witness(machine->store, row));
	return budget_charge(&machine->workspace.budget, row->size / BYTES_A_STEP);
}

/* A date is written in the zone of the finding's first witness. */
static bool
write_time(struct message *message, struct value term, bool is_due)
{
	struct instant time;

	if (value_same(term, ATOM("never"))) {
		buffer_append_string(message->text, "the end");
		return true;
	}
	if (!expect_time(message->machine, term, &time))
		return false;
	if (message->witness_count > 0 && message->witnesses[0].time.kind == INSTANT_DATE)
		time.offset = message->witnesses[0].time.offset;
	if (is_due)
		message->due = time;
	instant_write(message->text, time);
	return true;
}

static bool
write_part(struct message *message, struct value part)
{
	const struct institution *institution = institution_of(message->machine);

	if (is_reference(part))
		return write_fact(message, part);
	if (value_has_functor(part, ATOM("time"), 1) || value_has_functor(part, ATOM("due"), 1))
		return write_time(message, value_argument(part, 0),
		                  value_same(value_name(part), ATOM("due")));
	if (value_has_functor(part, ATOM("awaited"), 1) && value_is_atom(value_argument(part, 0)))
		message->awaited = value_copy(&message->machine->workspace, value_argument(part, 0),
		                              &message->machine->notes);
	if (value_is_atom(part) && !value_same(part, NIL))
		buffer_append(message->text, value_text(&part));
	else if (value_has_functor(part, ATOM("quoted"), 1) ||
	         value_has_functor(part, ATOM("awaited"), 1))
		term_write_briefly(message->text, value_argument(part, 0));
	else if (!value_has_functor(part, ATOM("place"), 1))
		term_write_briefly(message->text, part);
	else if (institution->record != NULL)
		write_place(message, institution->here.at);
	else
		buffer_append_string(message->text, "the end of the log");
	return true;
}

/* Writes a list of parts, or one part, and sets *text to a copy among the notes. */
static bool
write_message(struct message *message, struct value parts, struct span *text)
{
	struct machine *machine = message->machine;
	size_t bytes;

	message->text->length = 0;
	if (!machine_measure(machine, parts, &bytes))
		return false;
	for (; value_is_cons(parts); parts = value_argument(parts, 1))
		if (!write_part(message, value_argument(parts, 0)))
			return false;
	if (!value_same(parts, NIL) && !write_part(message, parts))
		return false;
	*text = arena_copy(&machine->notes, buffer_span(message->text));
	return true;
}

static void
message_begin(struct message *message, struct machine *machine)
{
	message->machine = machine;
	message->text = &institution_of(machine)->scratch;
	message->witness_count = 0;
	message->due = (struct instant){ 0 };
	message->awaited = NO_VALUE;
}

/* Notes a rule's name, and returns the note for the rest to be filled in. NULL after raising. */
static struct note *
note_rule(struct machine *machine, struct value rule)
{
	size_t bytes;

	if (value_tag(rule) != TAG_SMALL) {
		if (!expect_bound(machine, rule) || !machine_measure(machine, rule, &bytes))
			return NULL;
		rule = value_copy(&machine->workspace, rule, &machine->notes);
	}

	struct note *note = arena_allocate(&machine->notes, sizeof *note);
	note->kind = NOTE_MET;
	note->rule = rule;
	return note;
}

static bool
expect_verdict(struct machine *machine, struct value term, enum verdict *verdict)
{
	if (value_is_named(term, "violation"))
		*verdict = VERDICT_VIOLATION;
	else if (value_is_named(term, "pending"))
		*verdict = VERDICT_PENDING;
	else if (value_is_named(term, "warning"))
		*verdict = VERDICT_WARNING;
	else
		return expect_bound(machine, term) &&
		       raise_domain(machine, "violation,_pending_or_warning", term);
	return true;
}

static bool
expect_key(struct machine *machine, struct value term, struct value *key)
{
	size_t length, bytes;

	if (!expect_list(machine, term, &length) || !machine_measure(machine, term, &bytes))
		return false;
	for (struct value list = term; value_is_cons(list); list = value_argument(list, 1)) {
		struct value pair = value_argument(list, 0);

		if (!value_has_functor(pair, ATOM("="), 2) ||
		    !value_is_atom(value_argument(pair, 0)))
			return raise_domain(machine, "a_key_such_as_[agent=bob]", term);
	}
	*key = value_copy(&machine->workspace, term, &machine->notes);
	return true;
}

/* since is the fact with which the duty arose, or NULL if it arose here. */
static bool
report(struct machine *machine, const struct value *arguments, const struct row *since)
{
	const struct institution *institution = institution_of(machine);
	struct note *note = note_rule(machine, arguments[1]);
	struct message message;

	if (note == NULL)
		return false;

	struct finding *finding = &note->finding;
	note->kind = NOTE_FINDING;
	*finding = (struct finding){ .link = SPAN(""),
		                     .arose = since != NULL ? row_witness(machine->store, since)
		                                            : institution->here };
	message_begin(&message, machine);
	if (since != NULL)
		add_witness(&message, finding->arose);
	if (!expect_verdict(machine, arguments[0], &finding->verdict) ||
	    !expect_key(machine, arguments[2], &finding->key) ||
	    !write_message(&message, arguments[3], &finding->message))
		return false;
	if (institution->record != NULL)
		add_witness(&message, institution->here);

	size_t size = message.witness_count * sizeof *message.witnesses;
	finding->witnesses = memcpy(arena_allocate(&machine->notes, size), message.witnesses, size);
	finding->witness_count = message.witness_count;
	finding->due = message.due;
	finding->awaited = message.awaited;
	store_note(machine->store, note);
	return true;
}

/* report(Verdict, Rule, Key, Message) */
static bool
builtin_report(struct machine *machine, const struct value *arguments)
{
	return report(machine, arguments, NULL);
}

/* report(Verdict, Rule, Key, Message, Since) */
static bool
builtin_report_since(struct machine *machine, const struct value *arguments)
{
	const struct row *since = expect_reference(machine, arguments[4]);

	return since != NULL && report(machine, arguments, since);
}

static bool
builtin_report_met(struct machine *machine, const struct value *arguments)
{
	const struct note *note = note_rule(machine, arguments[0]);

	if (note != NULL)
		store_note(machine->store, note);
	return note != NULL;
}

static bool
builtin_explain(struct machine *machine, const struct value *arguments)
{
	struct message message;
	struct span text;

	message_begin(&message, machine);
	if (!write_message(&message, arguments[0], &text))
		return false;
	transaction_explain(machine, text);
	return true;
}

const struct builtin finding_builtins[] = {
	{ "report", 4, builtin_report, BUILTIN_PLAIN },
	{ "report", 5, builtin_report_since, BUILTIN_PLAIN },
	{ "report_met", 1, builtin_report_met, BUILTIN_PLAIN },
	{ "explain", 1, builtin_explain, BUILTIN_TRACING },
	{ 0 },
};
