/* exchange.c - which entry a question falls under, and which answers it allows. */
#include "protocol/exchange.h"

#include "protocol/guard.h"
#include "term/prolog_writer.h"
#include "term/tuple.h"

enum intent
exchange_intent(const struct exchange *exchange, struct value name)
{
	for (enum intent intent = 0; intent < INTENT_UNKNOWN && value_is_atom(name); intent++)
		if (value_same(exchange->intents[intent], name) ||
		    protocol_names_equal(value_text(&exchange->intents[intent]), value_text(&name)))
			return intent;
	return INTENT_UNKNOWN;
}

bool
question_is_from(const struct question *question, int role)
{
	return question->is_for_either || (int)question->move.from == role ||
	       (role == NO_ROLE && question->opens);
}

static bool
takes_act(const struct question *question, struct value act)
{
	return value_same(question->move.act, act) || !value_exists(question->move.act);
}

const struct question *
exchange_find(const struct exchange *exchange, int role, struct value act,
              const struct message *message, const char **fault)
{
	for (size_t i = 0; i < exchange->questions.count; i++) {
		const struct question *question = &exchange->questions.items[i];

		if (takes_act(question, act) && question_is_from(question, role) &&
		    (question->move.guard == NULL ||
		     guard_holds(question->move.guard, message, NULL, fault)))
			return question;
	}
	return NULL;
}

const struct question *
exchange_rival(const struct exchange *exchange, const struct question *question, int role)
{
	for (const struct question *rival = exchange->questions.items; rival < question; rival++) {
		struct move alike = question->move;

		alike.guard = rival->move.guard;
		if (takes_act(rival, question->move.act) && question_is_from(rival, role) &&
		    move_hides(&alike, &question->move))
			return rival;
	}
	return NULL;
}

const struct question *
exchange_hider(const struct exchange *exchange, const struct question *question)
{
	const struct question *last = exchange->questions.items;

	for (int role = INITIATOR; role <= NO_ROLE; role++) {
		if (!question_is_from(question, role))
			continue;

		const struct question *rival = exchange_rival(exchange, question, role);
		if (rival == NULL)
			return NULL;
		last = rival > last ? rival : last;
	}
	return last;
}

bool
exchange_allows(const struct exchange *exchange, const struct question *question, enum party party)
{
	return question->move.severity != SEVERITY_VIOLATION &&
	       question_is_from(question, (int)party) &&
	       exchange_rival(exchange, question, (int)party) == NULL;
}

const struct allowed_answer *
question_answer(const struct question *question, struct value asked, struct value act)
{
	for (size_t i = 0; i < question->answer_count; i++) {
		const struct allowed_answer *answer = &question->answers[i];

		if (value_exists(answer->act) ? value_same(answer->act, act)
		                              : ground_equal(asked, act))
			return answer;
	}
	return NULL;
}

size_t
question_number(const struct question *question, enum party asker,
                const struct allowed_answer *answer)
{
	return question->move.number + (size_t)asker * (1 + question->answer_count) +
	       (answer != NULL ? 1 + (size_t)(answer - question->answers) : 0);
}

void
exchange_write_act(struct buffer *out, const struct exchange *exchange, enum intent intent,
                   struct value act)
{
	buffer_append(out, value_text(&exchange->intents[intent]));
	buffer_append_byte(out, ' ');
	if (value_exists(act))
		prolog_write_plain(out, act);
	else
		buffer_append_string(out, intent == INTENT_QUESTION ? "any" : "same");
}
