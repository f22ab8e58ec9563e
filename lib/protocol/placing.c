/* placing.c - tie a message to a conversation: by its id, by what it answers, or by its parties. */
#include "protocol/placing.h"

#include "event/csv_number.h"
#include "term/prolog_writer.h"
#include "term/tuple.h"

/* Of conversations that only a guard or their state can tell apart, only so many are tried. */
enum { TRIES_MAX = 1000 };

static bool
is_stand_in(const struct move *move, struct value sender)
{
	struct span name = value_is_atom(sender) ? value_text(&sender) : SPAN("");
	const char *at = memchr(name.bytes, '@', name.length);

	if (at != NULL)
		name = span_between(name.bytes, at);
	for (size_t i = 0; i < move->stand_in_count; i++)
		if (span_equal(move->stand_ins[i], SPAN("anyone")) ||
		    protocol_names_equal(move->stand_ins[i], name))
			return true;
	return false;
}

static bool
has_parties(const struct standing *standing, const struct move *move, const struct message *message)
{
	bool is_own = ground_equal(standing->parties[move->from], message->sender);

	return ground_equal(standing->parties[!move->from], message->receiver) &&
	       (move->stand_in_count == 0 ? is_own : !is_own && is_stand_in(move, message->sender));
}

static const struct move *
move_in(struct placement *placing, const struct standing *standing)
{
	const struct state *state = &standing->protocol->states.items[standing->state];
	struct value act = protocol_act(standing->protocol, placing->message->act);

	for (const struct move *move = state->moves; move < state->moves + state->move_count;
	     move++)
		if (value_same(move->act, act) && has_parties(standing, move, placing->message) &&
		    (move->guard == NULL || guard_holds(move->guard, placing->message,
		                                        standing->variables, &placing->fault)))
			return move;
	return NULL;
}

static const struct move *
opener_under(struct placement *placing, struct standard *standard)
{
	const struct message *message = placing->message;
	struct workspace *workspace = &placing->open->workspace;
	size_t mark = arena_position(&workspace->heap);
	struct standing standing = { standard->protocol,
		                     message->conversation,
		                     { message->sender, message->receiver },
		                     0,
		                     template_slots(workspace,
		                                    standard->protocol->variables.count) };
	const struct move *move = move_in(placing, &standing);

	arena_release(&workspace->heap, mark);
	if (move != NULL)
		placing->opens = standard;
	return move;
}

const struct move *
placing_opener(struct placement *placing)
{
	const struct move *move = NULL;

	if (placing->named != NULL)
		return opener_under(placing, placing->named);
	for (size_t i = 0; move == NULL && i < placing->roster->adopted_count; i++)
		move = opener_under(placing, placing->roster->standards.items[i]);
	return move;
}

struct standard *
placing_default(const struct placement *placing)
{
	if (placing->named != NULL || placing->roster->adopted_count == 0)
		return placing->named;
	return placing->roster->standards.items[0];
}

struct conversation *
placing_twin(const struct placement *placing)
{
	const struct message *message = placing->message;

	if (!value_exists(message->conversation))
		return NULL;

	struct conversation *next = conversations_first(
	    placing->open, TIE_ID,
	    hash_of_id(placing->open, message->conversation, message->sender, message->receiver));
	while (next != NULL &&
	       !(next->standard == placing->opens &&
	         ground_equal(next->standing.id, message->conversation) &&
	         ground_equal(next->standing.parties[INITIATOR], message->sender) &&
	         ground_equal(next->standing.parties[PARTICIPANT], message->receiver)))
		next = conversation_next(next, TIE_ID);
	return next;
}

static bool
is_between(const struct standing *standing, const struct message *message)
{
	enum party sender =
	    ground_equal(standing->parties[INITIATOR], message->sender) ? INITIATOR : PARTICIPANT;

	return ground_equal(standing->parties[sender], message->sender) &&
	       ground_equal(standing->parties[!sender], message->receiver);
}

/* An answer to something else does not belong to a conversation whose question had a name. */
static bool
answers_another(const struct placement *placing, const struct conversation *conversation)
{
	const struct message *message = placing->message;
	const struct value *parties = conversation->standing.parties;
	enum party asker =
	    ground_equal(parties[INITIATOR], message->receiver) ? INITIATOR : PARTICIPANT;
	uint64_t asked = conversation->knots[TIE_ASKED + asker].hash;

	return !value_exists(message->conversation) && value_exists(message->in_reply_to) &&
	       asked != 0 && !ground_equal(message->sender, message->receiver) &&
	       asked != hash_of_question(placing->open, asker, parties[asker], parties[!asker],
	                                 message->in_reply_to);
}

/* A broken conversation takes the blame, in silence, unless another has opened since. */
static bool
is_more_to_blame(const struct conversation *conversation, const struct conversation *other)
{
	if (other == NULL)
		return true;
	return (conversation->standing.state == STATE_BROKEN ||
	        other->standing.state == STATE_BROKEN) &&
	       conversation->serial > other->serial;
}

/* True if the message makes a move there. */
static bool
consider(struct placement *placing, struct conversation *conversation)
{
	const struct standing *standing = &conversation->standing;
	const struct message *message = placing->message;

	if ((placing->named != NULL && placing->named != conversation->standard) ||
	    answers_another(placing, conversation) ||
	    (value_exists(message->conversation) && value_exists(standing->id) &&
	     !ground_equal(standing->id, message->conversation)))
		return false;

	const struct move *move =
	    standing->state != STATE_BROKEN ? move_in(placing, standing) : NULL;
	if (move != NULL
	        ? placing->move == NULL || conversation->serial < placing->conversation->serial
	        : placing->move == NULL && is_more_to_blame(conversation, placing->conversation) &&
	              is_between(standing, message)) {
		placing->conversation = conversation;
		placing->move = move;
	}
	return move != NULL;
}

static void
consider_chain(struct placement *placing, enum tie tie, uint64_t hash, size_t tries)
{
	for (struct conversation *next = conversations_first(placing->open, tie, hash);
	     next != NULL && tries-- > 0 && !consider(placing, next);)
		next = conversation_next(next, tie);
}

static bool
has_guard(const struct state *state)
{
	for (size_t i = 0; i < state->move_count; i++)
		if (state->moves[i].guard != NULL)
			return true;
	return false;
}

/* Unless a guard or an in-reply-to tells them apart, the oldest in a state speaks for all. */
static void
consider_states(struct placement *placing, const struct protocol *protocol, struct value initiator,
                struct value participant)
{
	struct standing standing = {
		protocol, NO_VALUE, { initiator, participant }, STATE_BROKEN, NULL
	};
	size_t tries = value_exists(placing->message->in_reply_to) ? TRIES_MAX : 1;

	consider_chain(placing, TIE_STATE, hash_of_state(placing->open, &standing), 1);
	for (standing.state = 0; (size_t)standing.state < protocol->states.count; standing.state++)
		consider_chain(placing, TIE_STATE, hash_of_state(placing->open, &standing),
		               has_guard(&protocol->states.items[standing.state]) ? TRIES_MAX
		                                                                  : tries);
}

static void
consider_pair(struct placement *placing)
{
	const struct message *message = placing->message;

	for (size_t i = 0; i < placing->roster->standards.count; i++) {
		const struct standard *standard = placing->roster->standards.items[i];

		if (placing->named != NULL && placing->named != standard)
			continue;
		consider_states(placing, standard->protocol, message->receiver, message->sender);
		consider_states(placing, standard->protocol, message->sender, message->receiver);
	}
}

/* Among the conversations between the receiver and one other agent. */
static void
consider_by_id(struct placement *placing, struct value other)
{
	const struct message *message = placing->message;

	if (value_exists(message->conversation))
		consider_chain(
		    placing, TIE_ID,
		    hash_of_id(placing->open, message->conversation, other, message->receiver),
		    SIZE_MAX);
}

static void
consider_by_question(struct placement *placing, struct value other)
{
	const struct message *message = placing->message;

	for (int party = INITIATOR; party <= PARTICIPANT && value_exists(message->in_reply_to);
	     party++)
		consider_chain(placing, (enum tie)(TIE_ASKED + party),
		               hash_of_question(placing->open, (enum party)party, message->receiver,
		                                other, message->in_reply_to),
		               TRIES_MAX);
}

static void
consider_participant(struct placement *placing, struct value name)
{
	consider_by_id(placing, name);
	consider_by_question(placing, name);
}

/* A third party says whom it answers for only in its content, as JADE's `ams` does. So each word
 * of that is tried as the participant's name. */
static void
consider_named_in_content(struct placement *placing)
{
	static const char separators[] = " \t\r\n()[],\"'=";
	struct value content = message_field(placing->message, SPAN("content"));
	struct buffer text = { 0 };
	struct arena arena = { 0 };

	if (value_exists(content))
		prolog_write_plain(&text, content);
	for (const char *at = buffer_string(&text);
	     placing->move == NULL && *(at += strspn(at, separators)) != '\0';) {
		struct span word = { at, strcspn(at, separators) };

		consider_participant(placing, value_atom(&arena, word));
		if (csv_is_integer(word))
			consider_participant(placing, value_from_digits(&arena, word));
		arena_release(&arena, 0);
		at += word.length;
	}
	arena_free(&arena);
	buffer_free(&text);
}

static bool
may_stand_in(const struct placement *placing)
{
	for (size_t i = 0; i < placing->roster->standards.count; i++) {
		const struct protocol *protocol = placing->roster->standards.items[i]->protocol;

		for (const struct state *state = protocol->states.items;
		     state < protocol->states.items + protocol->states.count; state++)
			for (size_t j = 0; j < state->move_count; j++)
				if (is_stand_in(&state->moves[j], placing->message->sender))
					return true;
	}
	return false;
}

/* If it names nobody, the oldest that allows it will do. */
static void
consider_third_party(struct placement *placing)
{
	const struct message *message = placing->message;

	consider_named_in_content(placing);
	if (placing->move == NULL)
		consider_chain(placing, TIE_GROUP,
		               hash_of_pair(placing->open, TIE_GROUP, message->conversation,
		                            message->receiver),
		               TRIES_MAX);
}

void
placing_find(struct placement *placing)
{
	const struct message *message = placing->message;
	bool has_id = value_exists(message->conversation);

	if (placing->open->all == NULL)
		return;
	consider_by_id(placing, message->sender);
	if (placing->conversation == NULL)
		consider_by_question(placing, message->sender);
	if (placing->conversation == NULL && !has_id)
		consider_pair(placing);
	if (placing->conversation == NULL && placing_opener(placing) == NULL &&
	    may_stand_in(placing))
		consider_third_party(placing);
}
