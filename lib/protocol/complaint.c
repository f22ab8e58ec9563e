/* complaint.c - put findings on conversations into words. */
#include "protocol/complaint.h"

#include "term/prolog_writer.h"
#include "term/tuple.h"

void
complaints_free(struct complaints *complaints)
{
	buffer_free(&complaints->text);
	arena_free(&complaints->arena);
}

static void
say_value(struct buffer *text, struct value value)
{
	if (value_exists(value))
		prolog_write_plain(text, value);
	else
		buffer_append_string(text, "nobody");
}

static void
say_message(struct buffer *text, const struct message *message)
{
	text->length = 0;
	say_value(text, message->act);
	buffer_append_string(text, " from ");
	say_value(text, message->sender);
}

static bool
is_allowed(const struct move *move, enum party from, bool replies_only)
{
	return move->from == from && move->stand_in_count == 0 && move->severity == SEVERITY_NONE &&
	       !(replies_only && move->is_unprompted);
}

/* Each act is named once. */
static bool
is_worth_naming(const struct state *state, const struct move *move, enum party from,
                bool replies_only)
{
	for (const struct move *other = state->moves; other < move; other++)
		if (value_same(other->act, move->act) && is_allowed(other, from, replies_only))
			return false;
	return is_allowed(move, from, replies_only);
}

/* "agree or refuse from bob; cancel from alice". False if there is nothing to say. */
static bool
say_allowed(struct buffer *text, const struct standing *standing, bool replies_only)
{
	const struct state *state = &standing->protocol->states.items[standing->state];
	const char *separator = "";
	size_t start = text->length;

	for (int from = PARTICIPANT; from >= INITIATOR; from--) {
		size_t before = text->length;

		for (const struct move *move = state->moves;
		     move < state->moves + state->move_count; move++) {
			if (!is_worth_naming(state, move, (enum party)from, replies_only))
				continue;
			buffer_append_string(text, separator);
			say_value(text, move->act);
			separator = " or ";
		}
		if (text->length == before || standing->state == 0)
			continue;
		buffer_append_string(text, " from ");
		say_value(text, standing->parties[from]);
		separator = "; ";
	}
	return text->length > start;
}

static void
say_state(struct buffer *text, const struct conversation *conversation)
{
	buffer_append_string(text, "state ");
	buffer_append(
	    text, conversation->standing.protocol->states.items[conversation->standing.state].name);
}

struct value
complaint_key(struct arena *arena, struct span name, struct value value, struct value rest)
{
	return value_exists(value)
	           ? value_cons(arena, value_pair(arena, ATOM("="), value_atom(arena, name), value),
	                        rest)
	           : rest;
}

/* here is the record that decided it, or NULL. */
static void
report(struct complaints *complaints, const struct conversation *conversation, enum verdict verdict,
       const struct witness *arose, const struct witness *here, struct instant due)
{
	const struct standing *standing = &conversation->standing;
	struct arena *arena = &complaints->arena;
	struct witness witnesses[3] = { conversation->opened };
	struct finding finding = { verdict,
		                   standing->protocol->name,
		                   NIL,
		                   *arose,
		                   buffer_span(&complaints->text),
		                   witnesses,
		                   1,
		                   .due = due };
	const struct witness *others[] = { &conversation->last, here };

	for (size_t i = 0; i < COUNT_OF(others) && others[i] != NULL; i++) {
		struct location last = witnesses[finding.witness_count - 1].at;

		if (others[i]->at.path != last.path || others[i]->at.line != last.line)
			witnesses[finding.witness_count++] = *others[i];
	}
	arena_release(arena, 0);
	finding.key =
	    complaint_key(arena, SPAN("participant"), standing->parties[PARTICIPANT], finding.key);
	finding.key =
	    complaint_key(arena, SPAN("initiator"), standing->parties[INITIATOR], finding.key);
	finding.key = complaint_key(arena, SPAN("conversation"), standing->id, finding.key);
	verdicts_report(complaints->verdicts, &finding);
}

/* The first move that would have fitted but for its guard, or NULL. */
static const struct move *
guarded_move(const struct standing *standing, struct value act, const struct message *message)
{
	const struct state *state = &standing->protocol->states.items[standing->state];

	for (const struct move *move = state->moves; move < state->moves + state->move_count;
	     move++)
		if (value_same(move->act, act) && move->guard != NULL &&
		    move->stand_in_count == 0 &&
		    ground_equal(standing->parties[move->from], message->sender))
			return move;
	return NULL;
}

static void
say_variables(struct buffer *text, const struct standing *standing)
{
	for (size_t i = 0; i < standing->protocol->variables.count; i++) {
		if (!value_exists(standing->variables[i]))
			continue;
		buffer_format(text, ", ?%.*s being ",
		              SPAN_ARGS(standing->protocol->variables.items[i]));
		prolog_write(text, standing->variables[i]);
	}
}

void
complain_of_message(struct complaints *complaints, const struct conversation *conversation,
                    const struct message *message)
{
	const struct standing *standing = &conversation->standing;
	struct value act = protocol_act(standing->protocol, message->act);
	const struct move *guarded = guarded_move(standing, act, message);
	struct buffer *text = &complaints->text;
	bool is_open = value_exists(conversation->last_act);

	say_message(text, message);
	buffer_append_string(text, value_exists(act) ? " came "
	                                             : " is no act of this language, and came ");
	buffer_append_string(text, is_open ? "in " : "when no conversation was open");
	if (is_open) {
		say_state(text, conversation);
		buffer_append_string(text, ", after ");
		say_value(text, conversation->last_act);
		buffer_append_string(text, " at ");
		location_mention(text, conversation->last.at, message->where.at);
	}
	buffer_append_string(text, guarded != NULL ? ": it is allowed only if " : "; allowed: ");
	if (guarded != NULL) {
		guard_write(text, guarded->guard);
		say_variables(text, standing);
	} else if (!say_allowed(text, standing, false)) {
		buffer_append_string(text, "nothing");
	}
	report(complaints, conversation, VERDICT_VIOLATION, &message->where, &message->where,
	       (struct instant){ 0 });
}

void
complain_of_move(struct complaints *complaints, const struct conversation *conversation,
                 const struct move *move, const struct message *message)
{
	struct buffer *text = &complaints->text;

	say_message(text, message);
	buffer_append_string(text, " came in ");
	say_state(text, conversation);
	buffer_append_string(text, move->why.length > 0 ? ": " : ", where it should not");
	buffer_append(text, move->why);
	report(complaints, conversation,
	       move->severity == SEVERITY_WARNING ? VERDICT_WARNING : VERDICT_VIOLATION,
	       &message->where, &message->where, (struct instant){ 0 });
}

static void
say_unanswered(struct buffer *text, const struct conversation *conversation)
{
	const struct standing *standing = &conversation->standing;

	text->length = 0;
	say_value(text, conversation->last_act);
	buffer_append_string(text, " left it in ");
	say_state(text, conversation);
	if (standing->protocol->states.items[standing->state].move_count == 0) {
		buffer_append_string(text, ", which has no move and is not `end`, so no end");
		return;
	}
	buffer_append_string(text, ", and no ");
	if (!say_allowed(text, standing, true) && !say_allowed(text, standing, false))
		buffer_append_string(text, "further message");
}

void
complain_of_delay(struct complaints *complaints, const struct conversation *conversation,
                  const struct witness *passed)
{
	struct buffer *text = &complaints->text;
	struct instant due = conversation_deadline(conversation);

	say_unanswered(text, conversation);
	buffer_append_string(text, " came by ");
	instant_write(text, due);
	buffer_append_string(text,
	                     passed != NULL ? " (passed at " : " (passed by the end of the log");
	if (passed != NULL)
		location_mention(text, passed->at, conversation->last.at);
	buffer_append_byte(text, ')');
	report(complaints, conversation, VERDICT_VIOLATION, &conversation->last, passed, due);
}

void
complain_of_silence(struct complaints *complaints, const struct conversation *conversation)
{
	say_unanswered(&complaints->text, conversation);
	buffer_append_string(&complaints->text, " has come");
	report(complaints, conversation, VERDICT_PENDING, &conversation->last, NULL,
	       (struct instant){ 0 });
}

void
complain_of_stray(struct complaints *complaints, enum verdict verdict, const char *rule,
                  struct value key, const struct message *message, const char *why)
{
	struct finding finding = {
		verdict,           span_of(rule), NIL, message->where, .witnesses = &message->where,
		.witness_count = 1
	};

	arena_release(&complaints->arena, 0);
	finding.key = complaint_key(&complaints->arena, SPAN("name"), key, NIL);
	if (verdict == VERDICT_WARNING &&
	    verdicts_repeat(complaints->verdicts, finding.rule, finding.key))
		return;
	say_message(&complaints->text, message);
	buffer_append_string(&complaints->text, why);
	finding.message = buffer_span(&complaints->text);
	(verdict == VERDICT_WARNING ? verdicts_gather : verdicts_report)(complaints->verdicts,
	                                                                 &finding);
}
