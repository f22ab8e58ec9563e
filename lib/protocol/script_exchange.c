/* script_exchange.c - make up a conversation of questions and answers, maybe with a fault. */
#include "protocol/exchange.h"
#include "protocol/script.h"

enum { QUESTIONS_MAX = 8 };

static const struct question *
question_of(const struct script_line *line)
{
	return (const struct question *)line->move;
}

/* Draws an entry, and adds its line if that has this severity and falls under that entry. */
static bool
try_question(struct script *script, enum severity severity)
{
	const struct exchange *exchange = script->protocol->exchange;
	const struct question *question =
	    &exchange->questions.items[random_below(script->random, exchange->questions.count)];
	bool is_first = script->lines.count == 0;
	struct script_line line = {
		&question->move,
		value_exists(question->move.act) ? question->move.act : ATOM("other"),
		is_first ? INITIATOR : (enum party)random_below(script->random, 2),
		.intent = exchange->intents[INTENT_QUESTION],
		.id = value_small((int64_t)script->lines.count + 1)
	};
	struct message message = script_message(script, &line);
	const char *fault = NULL;

	if (question->move.severity != severity ||
	    question->opens != (is_first && exchange->has_opener) ||
	    exchange_find(exchange, question->opens ? NO_ROLE : (int)line.from, line.act, &message,
	                  &fault) != question)
		return false;
	*ARRAY_PUSH(script->lines) = line;
	return fault == NULL;
}

/* Returns whether the answer voids the other questions. */
static bool
add_answer(struct script *script, size_t number)
{
	struct script_line line = script->lines.items[number];
	const struct question *question = question_of(&line);
	const struct allowed_answer *answer =
	    &question->answers[random_below(script->random, question->answer_count)];

	if (value_exists(answer->act))
		line.act = answer->act;
	line.from = !line.from;
	line.intent = script->protocol->exchange->intents[INTENT_ANSWER];
	*ARRAY_PUSH(script->lines) = line;
	return answer->voids;
}

/* The first question is answered last. */
bool
script_converse(struct script *script)
{
	size_t open[QUESTIONS_MAX], count = 0,
				    left = random_below(script->random, QUESTIONS_MAX + 1);

	if (!try_question(script, SEVERITY_NONE))
		return false;
	while (left > 0 || count > 0) {
		size_t next = script->lines.count;

		if (left > 0 && (count == 0 || random_below(script->random, 2) == 0)) {
			left--;
			if (try_question(script, SEVERITY_NONE) &&
			    question_of(&script->lines.items[next])->answer_count > 0)
				open[count++] = next;
			continue;
		}

		size_t chosen = random_below(script->random, count);
		bool voids = add_answer(script, open[chosen]);
		open[chosen] = open[--count];
		count = voids ? 0 : count;
	}
	if (question_of(script->lines.items)->answer_count > 0)
		add_answer(script, 0);
	return true;
}

/* Every fault is at the first question's answer, or just before it. */
bool
script_spoil_exchange(struct script *script)
{
	struct script_line last = script->lines.items[--script->lines.count];

	if (value_same(last.intent, script->lines.items[0].intent) ||
	    !value_same(last.id, script->lines.items[0].id))
		return false;
	switch (random_below(script->random, 5)) {
	case 0:
		script->lines.items[0].fault = "cut-short";
		return script->protocol->exchange->has_opener || script->lines.count == 1;
	case 1:
		script->lines.count++;
		last.fault = "repeated";
		break;
	case 2:
		script->lines.count++;
		last.id = value_small(0);
		last.fault = "unasked";
		break;
	case 3:
		last.act = ATOM("x-wrong");
		last.fault = "wrong-act";
		break;
	default:
		if (!try_question(script, SEVERITY_VIOLATION))
			return false;
		script->lines.items[script->lines.count - 1].fault = "forbidden";
	}
	*ARRAY_PUSH(script->lines) = last;
	return true;
}
