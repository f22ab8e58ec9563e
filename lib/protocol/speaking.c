/* speaking.c - ask an agent's rules what to say, and send it only if the protocol allows it. */
#include <inttypes.h>

#include "protocol/playing.h"
#include "term/prolog_writer.h"
#include "term/tuple.h"

/* Rules that never fall silent would never let the agent listen. */
enum { REPLIES_IN_A_ROW = 10000, REPLIES_EACH = 10 /* more, for each further conversation */ };

/* What a question to the rules is about. */
struct occasion {
	struct agent *agent;
	struct conversation *conversation; /* NULL for one to be opened */
	struct value id, sender;
	bool is_refused, is_put_off;
};

static bool
is_own(const struct move *move, enum party party)
{
	return move->from == party && move->stand_in_count == 0 &&
	       move->severity != SEVERITY_VIOLATION;
}

static bool
has_item(struct value list, struct value item)
{
	while (value_is_cons(list) && !value_same(value_argument(list, 0), item))
		list = value_argument(list, 1);
	return value_is_cons(list);
}

/* The reply function's value, or with_unprompted, all that may be sent. */
static struct value
acts_in(struct agent *agent, const struct state *state, bool with_unprompted)
{
	struct value acts = NIL, *end = &acts;

	for (size_t i = 0; i < state->move_count; i++) {
		const struct move *move = &state->moves[i];

		if (is_own(move, agent->role) && (with_unprompted || !move->is_unprompted) &&
		    !has_item(acts, move->act))
			value_list_append(&agent->scratch, &end, move->act);
	}
	return acts;
}

static struct message
message_of(const struct occasion *occasion, struct value answer, struct value receiver)
{
	struct agent *agent = occasion->agent;
	const struct protocol *protocol = agent->standard->protocol;
	struct value act = protocol_act(protocol, value_argument(answer, 1));
	struct message message = { { agent->record != NULL
		                         ? agent->record->at
		                         : location_at(agent->options.rules_path, 0, 0),
		                     agent->referee->now },
		                   value_exists(act) ? act : value_argument(answer, 1),
		                   occasion->sender,
		                   receiver,
		                   occasion->id,
		                   value_atom(&agent->scratch, protocol->name),
		                   .fields = value_argument(answer, 2) };

	message.reply_with = message_field(&message, SPAN("reply-with"));
	message.in_reply_to = message_field(&message, SPAN("in-reply-to"));
	message.reply_by = message_field(&message, SPAN("reply-by"));
	return message;
}

/* Sets *fault as a guard does. */
static bool
is_allowed(const struct occasion *occasion, const struct message *message, const char **fault)
{
	const struct move *opener;
	struct placement placing = agent_foresee(occasion->agent, message, &opener);
	const struct move *move = occasion->conversation != NULL ? placing.move : opener;

	*fault = placing.fault;
	return *fault == NULL && move != NULL && is_own(move, occasion->agent->role) &&
	       placing.conversation == occasion->conversation;
}

/* why is NULL if it is the protocol that refuses. */
static bool
refuse(struct occasion *occasion, const struct message *message, const char *why)
{
	struct agent *agent = occasion->agent;
	const struct state *state = occasion->conversation != NULL
	                                ? conversation_state(occasion->conversation)
	                                : agent->standard->protocol->states.items;
	struct value acts = acts_in(agent, state, true);
	struct buffer *text = &agent->text;

	text->length = 0;
	prolog_write_plain(text, message->act);
	buffer_append_string(text, " to ");
	prolog_write_plain(text, message->receiver);
	buffer_append_string(text, " is not sent: ");
	if (why != NULL) {
		buffer_append_string(text, why);
	} else if (has_item(acts, message->act)) {
		buffer_format(text, "it does not pass the guard in state %.*s",
		              SPAN_ARGS(state->name));
	} else {
		buffer_format(text, "state %.*s allows only ", SPAN_ARGS(state->name));
		prolog_write_plain(text, acts);
	}
	occasion->is_refused = true;
	return diag_error(agent->diag, message->where.at, "%s", buffer_string(text));
}

/* answer is send(Receivers, Act, Fields). It goes to all of them, or to none. */
static bool
send_answer(void *context, struct value answer)
{
	struct occasion *occasion = context;
	struct agent *agent = occasion->agent;
	struct value receivers = value_argument(answer, 0);

	occasion->is_put_off = value_same(receivers, NIL);
	for (struct value list = receivers; value_is_cons(list); list = value_argument(list, 1)) {
		struct message message = message_of(occasion, answer, value_argument(list, 0));
		const char *fault;

		if (!is_allowed(occasion, &message, &fault))
			return refuse(occasion, &message, fault);
	}
	for (struct value list = receivers; value_is_cons(list); list = value_argument(list, 1)) {
		struct message message = message_of(occasion, answer, value_argument(list, 0));
		const char *fault = post_write(agent->post, &message);

		if (fault != NULL)
			return refuse(occasion, &message, fault);
		agent->has_stopped |=
		    !referee_take(agent->referee, &message) || agent->post->out->error != 0;
	}
	return true;
}

/* True if something was sent. A conversation in which that was refused is given up. */
static bool
offer_turn(struct agent *agent, struct conversation *conversation, size_t unanswered)
{
	struct arena *scratch = &agent->scratch;
	const struct state *state = conversation_state(conversation);
	size_t mark = arena_position(scratch);
	struct value term = agent_term_of(agent, &conversation->standing);
	struct occasion occasion = { agent, conversation,
		                     value_exists(conversation->standing.id)
		                         ? value_argument(term, 0)
		                         : NO_VALUE,
		                     .sender = value_argument(term, 1) };
	bool has_sent =
	    value_is_cons(acts_in(agent, state, true)) &&
	    agent_ask(agent,
	              COMPOUND(scratch, ATOM("select"), term, acts_in(agent, state, false),
	                       value_atom(scratch, state->name), value_small((int64_t)unanswered)),
	              send_answer, &occasion);

	if (occasion.is_refused)
		conversation_set_state(&agent->referee->open, conversation, STATE_BROKEN);
	agent_note_end(agent);
	arena_release(scratch, mark);
	return has_sent;
}

/* The conversations of one initiator and id, or one that has no id. */
struct group {
	struct value id, initiator;
	struct conversation *alone;
};

static struct turn_group *
counts_of(const struct agent *agent, const struct group *group)
{
	return turns_group(&agent->turns, (struct value[]){ group->id, group->initiator });
}

/* False once the rules have nothing to say in any of them. */
static bool
speak_once(struct agent *agent, struct group *group)
{
	struct turns *turns = &agent->turns;
	struct conversation *member = group->alone;

	/* A deadline may end it as the reply is sent, which then makes no move. */
	agent->last.open = NULL;
	if (!value_exists(group->id)) {
		if (member == NULL ||
		    !offer_turn(agent, member, conversation_awaits_reply(member, agent->role)))
			return false;
		group->alone = agent->last.open;
		return true;
	}

	struct turn_group *counts = counts_of(agent, group);
	if (counts == NULL)
		return false;
	turns_review(turns, counts);
	while ((member = turns_take(turns, counts)) != NULL) {
		if (offer_turn(agent, member, counts->waiting))
			return true;
		turns_pass(turns, counts);
	}
	return false;
}

static void
retire_one(struct agent *agent, struct conversation *conversation)
{
	if (!conversation_may_retire(conversation))
		return;
	agent->last.conversation = agent_term_of(agent, &conversation->standing);
	agent->last.is_final = true;
	referee_conclude(agent->referee, conversation);
	agent_note_end(agent);
}

/* When the initiator is silent and waits for nothing, whatever may end has ended. */
static void
retire(struct agent *agent, const struct group *group)
{
	if (!value_exists(group->id)) {
		if (group->alone != NULL && !conversation_awaits_reply(group->alone, agent->role))
			retire_one(agent, group->alone);
		return;
	}

	const struct turn_group *counts = counts_of(agent, group);
	if (counts == NULL || counts->waiting > 0 || counts->retirable == 0)
		return;
	for (struct conversation *member = turns_first_member(&agent->turns, counts), *next;
	     member != NULL; member = next) {
		next = turns_next_member(member);
		retire_one(agent, member);
	}
}

void
agent_reply(struct agent *agent, struct value id, struct value initiator,
            struct conversation *alone)
{
	struct group group = { id, initiator, alone };
	const struct turn_group *counts = value_exists(id) ? counts_of(agent, &group) : NULL;
	size_t most = REPLIES_IN_A_ROW + (counts != NULL ? counts->members - 1 : 0) * REPLIES_EACH;

	if (counts != NULL) /* what falls due may give the rules something to say */
		institution_reach(agent->rules, agent->record);
	agent->has_stopped |= institution_has_stopped(agent->rules);
	for (size_t sent = 0; !agent->has_stopped && speak_once(agent, &group);)
		if (++sent == most)
			agent->has_stopped = !diag_error(
			    agent->diag, location_at(agent->options.rules_path, 0, 0),
			    "select_reply/4 has given %zu messages in a row: it must fail when there "
			    "is no more to say",
			    most);
	if (agent->role == INITIATOR && !agent->has_stopped)
		retire(agent, &group);
}

/* If it opens none, and nothing is waiting, the agent is done. */
static bool
open_one(struct agent *agent, size_t waiting)
{
	struct arena *scratch = &agent->scratch;
	size_t mark = arena_position(scratch);

	agent->text.length = 0;
	prolog_write_plain(&agent->text, agent->name);
	buffer_format(&agent->text, "-%" PRIu64, agent->opened + 1);

	struct occasion occasion = { agent, NULL,
		                     value_atom_copy(scratch, buffer_span(&agent->text)),
		                     .sender = agent->name };
	bool has_opened =
	    agent_ask(agent, COMPOUND(scratch, ATOM("open"), occasion.id), send_answer, &occasion);

	agent->is_done = !has_opened && waiting == 0;
	has_opened = has_opened && !occasion.is_put_off;
	if (has_opened) {
		agent->opened++;
		agent_note_end(agent);
		agent_reply(agent, occasion.id, agent->name, NULL);
	}
	arena_release(scratch, mark);
	return has_opened;
}

void
agent_open(struct agent *agent)
{
	while (agent->role == INITIATOR && !agent->has_stopped) {
		size_t waiting = agent->turns.waiting;

		if (waiting >= agent->options.max_open || !open_one(agent, waiting))
			return;
	}
}
