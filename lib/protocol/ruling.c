/* ruling.c - judge one message: it makes a move, opens a conversation, or is a fault. */
#include "event/format.h"
#include "protocol/placing.h"
#include "protocol/refereeing.h"
#include "term/tuple.h"

/* Of the broken conversations, at least so many that were last heard from are remembered. */
#define BROKEN_KEPT ((size_t)50000)

static bool
make_move(struct referee *referee, struct conversation *conversation, const struct move *move,
          const struct message *message)
{
	struct standard *standard = conversation->standard;

	standard->move_counts[move->number]++;
	if (move->severity != SEVERITY_NONE)
		complain_of_move(&referee->complaints, conversation, move, message);
	conversation->has_fault |= move->severity == SEVERITY_VIOLATION;
	if (standard->oversight != NULL &&
	    !oversight_step(standard->oversight, &conversation->standing, move, message))
		return false;
	if (move->capture_count > 0)
		conversation_capture(&referee->open, conversation, move, message);
	conversation_set_state(&referee->open, conversation,
	                       move->to == STATE_BACK ? conversation->previous : move->to);
	if (referee->options.moved != NULL)
		referee->options.moved(referee->options.context, &conversation->standing, move);
	if (conversation->standing.state == STATE_END) {
		referee_conclude(referee, conversation);
		return true;
	}
	conversation->last = message->where;
	conversation->last_act = move->act;
	if (value_exists(message->reply_with))
		conversation_note_question(&referee->open, conversation, move->from,
		                           message->reply_with);
	return deadline_set(referee, conversation, move, message);
}

static void
break_off(struct referee *referee, struct conversation *conversation, const struct message *message)
{
	complain_of_message(&referee->complaints, conversation, message);
	conversation_set_state(&referee->open, conversation, STATE_BROKEN);
}

/* How many moves past the first state have this act, and how many of those go on. */
struct uses {
	size_t all, going_on;
};

static struct uses
later_uses(const struct protocol *protocol, struct value name)
{
	struct value act = protocol_act(protocol, name);
	struct uses uses = { 0, 0 };

	for (const struct state *state = protocol->states.items + 1;
	     state < protocol->states.items + protocol->states.count; state++) {
		for (const struct move *move = state->moves;
		     move < state->moves + state->move_count; move++) {
			uses.all += value_same(move->act, act);
			uses.going_on += value_same(move->act, act) && move->to != STATE_END;
		}
	}
	return uses;
}

/* A broken conversation is forgotten at an act that can only end one. */
static void
refuse(struct referee *referee, struct conversation *conversation, const struct message *message)
{
	struct uses uses = later_uses(conversation->standing.protocol, message->act);

	if (conversation->standing.state != STATE_BROKEN)
		break_off(referee, conversation, message);
	else if (uses.all > 0 && uses.going_on == 0)
		referee_conclude(referee, conversation);
	else
		conversation_keep_broken(&referee->open, conversation);
}

/* Whether a message that could open a conversation, and has no move in this one, starts afresh.
 * Under one id, an initiator and a participant can have but one, so the old must make way. */
static bool
starts_afresh(struct referee *referee, struct conversation *old, const struct message *message)
{
	const struct standing *standing = &old->standing;
	bool is_broken = standing->state == STATE_BROKEN;

	if (is_broken && later_uses(standing->protocol, message->act).all > 0)
		return false;
	if (!value_exists(message->conversation) ||
	    !ground_equal(standing->parties[INITIATOR], message->sender))
		return true;
	if (!is_broken && !standing->protocol->states.items[standing->state].may_end)
		return false;
	referee_conclude(referee, old);
	return true;
}

/* To break takes no memory, so any number may do so at once. Only a new conversation puts one out,
 * if more than `kept` are broken. */
static struct conversation *
open_conversation(struct referee *referee, struct standard *standard, const struct message *message,
                  size_t kept)
{
	if (referee->open.broken_count > kept) {
		referee_conclude(referee, conversation_of_broken(referee->open.broken));
		referee->forgotten++;
	}
	standard->tally->triggered++;
	return conversation_open(&referee->open, standard, message);
}

static bool
is_ever_from(const struct protocol *protocol, struct value name, enum party party)
{
	struct value act = protocol_act(protocol, name);

	for (size_t i = 0; i < protocol->states.count; i++)
		for (size_t j = 0; j < protocol->states.items[i].move_count; j++)
			if (value_same(protocol->states.items[i].moves[j].act, act) &&
			    protocol->states.items[i].moves[j].from == party)
				return true;
	return false;
}

/* It gets a conversation of its own, broken from the start, to take whatever follows it. It may be
 * of one that was forgotten, so it has room of its own too: else it would put out the next, whose
 * message would put out the next, and so on through them all. */
static void
refuse_stray(struct referee *referee, struct standard *standard, const struct message *message)
{
	struct message opening = *message;

	if (is_ever_from(standard->protocol, message->act, PARTICIPANT) &&
	    !is_ever_from(standard->protocol, message->act, INITIATOR)) {
		opening.sender = message->receiver;
		opening.receiver = message->sender;
	}
	break_off(referee, open_conversation(referee, standard, &opening, 2 * BROKEN_KEPT),
	          message);
}

/* FIPA's own syntax implies FIPA's acts, whatever the protocol. */
static void
pass_over(struct referee *referee, const struct message *message)
{
	struct complaints *complaints = &referee->complaints;
	bool is_fipa = message->event != NULL &&
	               strcmp(message->event->record->decoder->format->name, "fipa") == 0;

	if (is_fipa && referee->language == NULL && !value_exists(message->protocol))
		referee->language = protocol_load("fipa-request", 0, referee->diag);
	if (value_exists(message->protocol))
		complain_of_stray(
		    complaints, VERDICT_WARNING, "unknown-protocol", message->protocol, message,
		    " names a protocol that is not known, and is not checked: give its file with -p");
	else if (is_fipa && referee->language != NULL &&
	         !value_exists(protocol_act(referee->language, message->act)))
		complain_of_stray(complaints, VERDICT_VIOLATION, "unknown-act", message->act,
		                  message, " is no act of FIPA's");
	else
		complain_of_stray(complaints, VERDICT_WARNING, "no-protocol", NO_VALUE, message,
		                  " names no protocol, and is not checked: give one with -p");
}

/* For a message that makes no move in any open conversation. If a guard could not be worked out,
 * nothing is known of it, and it is left for is_within_limits() to report. */
static bool
open_or_refuse(struct referee *referee, struct placement *placing)
{
	const struct message *message = placing->message;
	const struct move *opener = placing_opener(placing);
	struct conversation *twin =
	    opener != NULL && placing->conversation != NULL ? placing_twin(placing) : NULL;

	if (placing->fault != NULL)
		return true;
	if (twin != NULL)
		placing->conversation = twin;
	if (opener != NULL &&
	    (placing->conversation == NULL || placing->conversation->standard != placing->opens ||
	     starts_afresh(referee, placing->conversation, message)))
		return make_move(referee,
		                 open_conversation(referee, placing->opens, message, BROKEN_KEPT),
		                 opener, message);
	if (placing->conversation != NULL)
		refuse(referee, placing->conversation, message);
	else if (placing_default(placing) != NULL)
		refuse_stray(referee, placing_default(placing), message);
	else
		pass_over(referee, message);
	return true;
}

static bool
has_both_parties(struct referee *referee, const struct message *message)
{
	const char *missing = !value_exists(message->sender) ? "sender" : "receiver";

	return (value_exists(message->sender) && value_exists(message->receiver) &&
	        !value_same(message->receiver, NIL)) ||
	       diag_error(
		   referee->diag, message->where.at,
		   "this message has no %s, so it cannot be placed: if a field holds it, say which with --%s",
		   missing, missing);
}

static bool
is_within_limits(struct referee *referee, const struct placement *placing)
{
	const struct conversations *open = &referee->open;
	struct location at = placing->message->where.at;

	if (placing->fault != NULL)
		return diag_error(referee->diag, at, "%s", placing->fault);
	if (open->workspace.budget.spent != SPENT_NOTHING)
		return diag_error(referee->diag, at, "a value is nested more than %d deep",
		                  TERM_DEPTH_MAX);
	return open->memory.pool.used + open->memory.map_bytes <= referee->options.max_memory ||
	       diag_error(referee->diag, at, "the open conversations have outgrown --max-memory");
}

bool
referee_take(struct referee *referee, const struct message *message)
{
	struct placement placing = { &referee->open, &referee->roster, .message = message };
	bool is_named = value_exists(message->protocol);

	if (message->where.time.kind != INSTANT_NONE &&
	    !deadline_pass(referee, &message->where, message->where.time))
		return false;
	if (is_named)
		placing.named = roster_find(&referee->roster, message->protocol);
	if (is_named && placing.named == NULL) {
		if (referee->unknown.path == NULL)
			referee->unknown = message->where.at;
		pass_over(referee, message);
		return true;
	}
	if (!is_named)
		placing.named = roster_find_exchange(&referee->roster, message);
	if (placing_default(&placing) != NULL && !has_both_parties(referee, message))
		return false;
	if (placing.named != NULL && placing.named->protocol->exchange != NULL) {
		records_watch(referee, placing.named->protocol, message);
		pairing_take(referee, placing.named, message, &placing.fault);
		return is_within_limits(referee, &placing);
	}
	placing_find(&placing);
	if (placing.fault != NULL)
		return is_within_limits(referee, &placing);
	if (placing.conversation != NULL)
		records_watch(referee, placing.conversation->standing.protocol, message);
	else if (placing_default(&placing) != NULL)
		records_watch(referee, placing_default(&placing)->protocol, message);
	return (placing.conversation != NULL && placing.move != NULL
	            ? make_move(referee, placing.conversation, placing.move, message)
	            : open_or_refuse(referee, &placing)) &&
	       is_within_limits(referee, &placing);
}
