/* exchange_views.c - an exchange as a table, a drawing and counts: each question is a state. */
#include <inttypes.h>

#include "draw/dot.h"
#include "protocol/exchange.h"
#include "protocol/views.h"

static void
write_act(struct buffer *out, const struct exchange *exchange, enum intent intent, struct value act)
{
	struct buffer text = { 0 };

	exchange_write_act(&text, exchange, intent, act);
	buffer_append_printable(out, buffer_span(&text));
	buffer_free(&text);
}

static void
write_cell(struct buffer *out, struct span text)
{
	buffer_append_byte(out, '\t');
	buffer_append_printable(out, text);
	buffer_append_byte(out, '\t');
}

void
exchange_write_table(struct buffer *out, const struct protocol *protocol)
{
	const struct exchange *exchange = protocol->exchange;

	for (size_t i = 0; i < 2 * exchange->questions.count; i++) {
		const struct question *question = &exchange->questions.items[i / 2];

		if (!exchange_allows(exchange, question, i % 2))
			continue;
		write_act(out, exchange, INTENT_QUESTION, question->move.act);
		write_cell(out, protocol->name);
		buffer_append_printable(out, protocol->roles[i % 2]);
		for (size_t j = 0; j < question->answer_count; j++) {
			buffer_append_byte(out, j == 0 ? '\t' : ',');
			write_act(out, exchange, INTENT_ANSWER, question->answers[j].act);
		}
		buffer_append_string(out, question->answer_count == 0 ? "\tnull\n" : "\n");
	}
}

static void
draw_question(struct buffer *out, struct buffer *label, const struct protocol *protocol,
              size_t number)
{
	static const char *const looks[] = { "", ", color=orange", ", color=red" };
	const struct exchange *exchange = protocol->exchange;
	const struct question *question = &exchange->questions.items[number];
	const struct move *move = &question->move;

	buffer_format(out, "\tq%zu", number);
	exchange_write_act(label, exchange, INTENT_QUESTION, move->act);
	if (move->guard != NULL) {
		buffer_append_string(label, "\nif ");
		guard_write(label, move->guard);
	}
	if (move->severity != SEVERITY_NONE)
		buffer_format(label, "\n%.*s", SPAN_ARGS(exchange->rules.items[question->rule]));
	dot_end_statement(out, label, question->opens ? ", style=bold" : looks[move->severity]);
	for (int party = INITIATOR; party <= PARTICIPANT; party++)
		if (question_is_from(question, party) &&
		    exchange_rival(exchange, question, party) == NULL)
			buffer_format(out, "\tr%d -> q%zu [style=solid%s];\n", party, number,
			              looks[move->severity]);
	if (move->severity == SEVERITY_VIOLATION)
		return;
	for (size_t i = 0; i < question->answer_count; i++) {
		buffer_append_string(label, i > 0 ? ", " : "");
		exchange_write_act(label, exchange, INTENT_ANSWER, question->answers[i].act);
		buffer_append_string(label, question->answers[i].voids ? " (voids)" : "");
	}
	buffer_format(out, "\tq%zu -> end", number);
	dot_end_statement(out, label, "");
}

void
exchange_draw(struct buffer *out, const struct protocol *protocol)
{
	struct buffer label = { 0 };

	buffer_append_string(out, "\tend [peripheries=2];\n");
	for (int party = INITIATOR; party <= PARTICIPANT; party++) {
		buffer_format(out, "\tr%d", party);
		buffer_append(&label, protocol->roles[party]);
		dot_end_statement(out, &label, ", shape=box");
	}
	for (size_t i = 0; i < protocol->exchange->questions.count; i++)
		draw_question(out, &label, protocol, i);
	buffer_free(&label);
}

/* Of a question, or if answer is not NULL, of an answer to it. */
static void
write_count(struct buffer *out, const struct protocol *protocol, const uint64_t *counts,
            const struct question *question, enum party asker, const struct allowed_answer *answer)
{
	const struct exchange *exchange = protocol->exchange;

	buffer_format(out, "%" PRIu64, counts[question_number(question, asker, answer)]);
	write_cell(out, protocol->name);
	if (answer != NULL)
		write_act(out, exchange, INTENT_QUESTION, question->move.act);
	else
		buffer_append_string(out, "any");
	write_cell(out, protocol->roles[answer != NULL ? !asker : asker]);
	write_act(out, exchange, answer != NULL ? INTENT_ANSWER : INTENT_QUESTION,
	          answer != NULL ? answer->act : question->move.act);
	buffer_append_string(out, answer != NULL || question->answer_count == 0 ? "\tend\n"
	                                                                        : "\topen\n");
}

void
exchange_write_coverage(struct buffer *out, const struct protocol *protocol, const uint64_t *counts)
{
	const struct exchange *exchange = protocol->exchange;

	for (size_t i = 0; i < 2 * exchange->questions.count; i++) {
		const struct question *question = &exchange->questions.items[i / 2];

		if (!exchange_allows(exchange, question, i % 2))
			continue;
		write_count(out, protocol, counts, question, i % 2, NULL);
		for (size_t j = 0; j < question->answer_count; j++)
			write_count(out, protocol, counts, question, i % 2, &question->answers[j]);
	}
}
