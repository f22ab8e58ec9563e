/* pairing.c - judge the messages of an exchange: each asks, or is paired with what it answers. */
#include "event/csv_number.h"
#include "protocol/refereeing.h"
#include "term/tuple.h"

/* Of the askings that an answer could mean, only so many of the newest are tried. */
enum { TRIES_MAX = 100 };

/* A message in hand. */
struct turn {
	struct referee *referee;
	struct ledger *ledger;
	const struct exchange *exchange;
	const struct message *message;
	struct channel *channel;
	int sender, receiver; /* as sides */
	struct value act;     /* the protocol's own word, if it has one */
	const char **fault;
};

static struct value
id_of(const struct turn *turn, struct value id)
{
	if (!turn->exchange->has_loose_ids || !value_is_atom(id) ||
	    !csv_is_integer(value_text(&id)))
		return id;

	/* A short atom's text dies with this call, but is too short to be borrowed. */
	return value_from_digits(&turn->ledger->workspace->heap, value_text(&id));
}

static enum party
party_of(const struct talk *talk, int side)
{
	return talk->initiator == side || talk->initiator == NO_ROLE ? INITIATOR : PARTICIPANT;
}

static void
count(const struct turn *turn, const struct talk *talk, const struct question *question, int asker,
      const struct allowed_answer *answer)
{
	turn->channel->standard
	    ->move_counts[question_number(question, party_of(talk, asker), answer)]++;
}

static struct misstep
breach_of(const struct turn *turn, size_t rule, const struct asking *asking)
{
	return (struct misstep){ turn->channel, turn->message, asking, rule };
}

static struct asking *
add(const struct turn *turn, const struct question *question)
{
	struct asking *asking = ledger_add(turn->ledger, turn->channel, turn->sender,
	                                   id_of(turn, turn->message->reply_with), turn->act);

	asking->asked = turn->message->where;
	asking->question = question;
	asking->is_excused = question == NULL;
	return asking;
}

static int
role_of_sender(const struct turn *turn)
{
	const struct talk *talk = turn->channel->talk;

	if (!turn->exchange->has_opener && talk->initiator == NO_ROLE)
		ledger_begin_talk(turn->ledger, turn->channel, turn->sender);
	else if (turn->exchange->has_opener && talk->opener == NULL)
		return NO_ROLE;
	return (int)party_of(turn->channel->talk, turn->sender);
}

static void
ask(const struct turn *turn)
{
	struct complaints *complaints = &turn->referee->complaints;
	struct channel *channel = turn->channel;
	int role = role_of_sender(turn);
	const struct question *question =
	    exchange_find(turn->exchange, role, turn->act, turn->message, turn->fault);
	bool is_fault = question == NULL || question->move.severity == SEVERITY_VIOLATION;
	bool opens = !is_fault && question->opens && role == NO_ROLE;

	if (*turn->fault != NULL)
		return;
	if (opens)
		ledger_begin_talk(turn->ledger, channel, turn->sender);
	if (question == NULL || question->move.severity != SEVERITY_NONE)
		breach_of_question(complaints,
		                   breach_of(turn, question ? question->rule : RULE_LANGUAGE, NULL),
		                   question);
	if (!is_fault)
		count(turn, channel->talk, question, turn->sender, NULL);
	if (question != NULL && question->answer_count == 0)
		return;

	struct asking *asking = add(turn, is_fault ? NULL : question);
	if (opens)
		channel->talk->opener = asking;
}

/* A question that was a fault is taken to be meant by its own act, or by any that every other
 * question allows, such as a refusal. */
static bool
fits(const struct turn *turn, const struct asking *asking)
{
	if (asking->question != NULL)
		return question_answer(asking->question, asking->act, turn->act) != NULL;
	for (size_t i = 0; i < turn->exchange->questions.count; i++) {
		const struct question *other = &turn->exchange->questions.items[i];

		if (other->answer_count > 0 && question_answer(other, NO_VALUE, turn->act) == NULL)
			return ground_equal(asking->act, turn->act);
	}
	return true;
}

/* Sets *newest unless it is set. An answer that names no question cannot pass over one that is
 * owed. */
static struct asking *
find_fitting(const struct turn *turn, enum asking_status status, struct value id,
             struct asking **newest)
{
	struct asking_search search =
	    ledger_search(turn->ledger, turn->channel, turn->receiver, status, id);
	struct asking *asking;

	for (int i = 0; i < TRIES_MAX && (asking = asking_search_next(&search)) != NULL; i++) {
		if (fits(turn, asking))
			return asking;
		if (*newest == NULL)
			*newest = asking;
		if (status == ASKING_OPEN && !value_exists(id) && !asking->is_excused)
			break;
	}
	return NULL;
}

static void
void_open(const struct turn *turn, const struct talk *talk)
{
	for (int side = 0; side < 2; side++) {
		struct asking_search search =
		    ledger_search(turn->ledger, turn->channel, side, ASKING_OPEN, NO_VALUE);
		struct asking *oldest = NULL, *asking;

		while ((asking = asking_search_next(&search)) != NULL && asking->talk == talk)
			oldest = asking;
		while ((asking = oldest) != NULL) {
			oldest = asking_after(asking);
			if (asking != talk->opener)
				ledger_settle(turn->ledger, asking, ASKING_VOID,
				              turn->message->where);
		}
	}
}

/* An opening question that has waited its turn starts the next conversation. */
static void
close_talk(const struct turn *turn, struct talk *talk)
{
	struct asking *next = asking_after(talk->opener);

	talk->opener = NULL;
	while (next != NULL && (next->question == NULL || !next->question->opens))
		next = asking_after(next);
	if (next == NULL)
		return;
	ledger_begin_talk(turn->ledger, turn->channel, next->side);
	turn->channel->talk->opener = next;
	ledger_carry_over(turn->ledger, next);
}

/* After a wrong answer, the right one may follow or not. */
static void
settle(const struct turn *turn, struct asking *asking)
{
	const struct question *question = asking->question;
	const struct allowed_answer *answer =
	    question != NULL ? question_answer(question, asking->act, turn->act) : NULL;
	bool is_wrong = question != NULL && answer == NULL;

	if (is_wrong)
		breach_of_answer(&turn->referee->complaints,
		                 breach_of(turn, RULE_RIGHT_ANSWER, asking));
	if (answer != NULL)
		count(turn, asking->talk, question, asking->side, answer);
	if (asking == asking->talk->opener)
		close_talk(turn, asking->talk);
	ledger_settle(turn->ledger, asking, is_wrong ? ASKING_VOID : ASKING_ANSWERED,
	              turn->message->where);
	if (answer != NULL && answer->voids)
		void_open(turn, asking->talk);
}

/* What a message that fits no question is held against, or NULL. An id may also be that of a
 * question left over from an earlier conversation, which is the least likely to be meant. */
static struct asking *
find_misfit(const struct turn *turn, struct value id, struct asking *open, struct asking *voided)
{
	if (!value_exists(id) || (open != NULL && open->talk == turn->channel->talk))
		return open;

	struct asking_search search =
	    ledger_search(turn->ledger, turn->channel, turn->receiver, ASKING_ANSWERED, id);
	struct asking *answered = asking_search_next(&search);
	if (answered != NULL)
		return answered;
	return open != NULL ? open : voided;
}

static void
reply(const struct turn *turn)
{
	struct value id = id_of(turn, turn->message->in_reply_to);
	struct asking *open = NULL, *voided = NULL;
	struct asking *asking = find_fitting(turn, ASKING_OPEN, id, &open);

	if (asking == NULL)
		asking = find_fitting(turn, ASKING_VOID, id, &voided);
	if (asking == NULL)
		asking = find_misfit(turn, id, open, voided);
	if (asking != NULL && asking->status != ASKING_ANSWERED)
		settle(turn, asking);
	else
		breach_of_answer(
		    &turn->referee->complaints,
		    breach_of(turn, asking != NULL ? RULE_ANSWERED_ONCE : RULE_ASKED_FOR, asking));
}

/* It may have been meant as a question or as an answer, so neither reading is a second fault. */
static void
refuse(const struct turn *turn)
{
	struct asking *newest = NULL;
	struct asking *meant =
	    find_fitting(turn, ASKING_OPEN, id_of(turn, turn->message->in_reply_to), &newest);

	breach_of_question(&turn->referee->complaints, breach_of(turn, RULE_LANGUAGE, NULL), NULL);
	if (meant != NULL)
		meant->is_excused = true;
	add(turn, NULL);
}

void
pairing_take(struct referee *referee, struct standard *standard, const struct message *message,
             const char **fault)
{
	struct channel *channel = ledger_hold(&referee->ledger, standard, message);
	struct value act = protocol_act(standard->protocol, message->act);
	struct turn turn = { referee,
		             &referee->ledger,
		             standard->protocol->exchange,
		             message,
		             channel,
		             !ground_equal(channel->agents[0], message->sender),
		             !ground_equal(channel->agents[0], message->receiver),
		             value_exists(act) ? act : message->act,
		             fault };
	enum intent intent = exchange_intent(turn.exchange, message->intent);

	if (intent == INTENT_QUESTION)
		ask(&turn);
	else if (intent == INTENT_ANSWER)
		reply(&turn);
	else
		refuse(&turn);
	ledger_release(&referee->ledger, channel);
}

void
pairing_end(struct referee *referee)
{
	for (struct link *link = referee->ledger.askings[ASKING_OPEN]; link != NULL;
	     link = link->next)
		if (!((struct asking *)link)->is_excused)
			breach_of_silence(&referee->complaints, (struct asking *)link);
	ledger_clear(&referee->ledger);
}
