/* script.c - walk through a protocol at random, without the referee that it tests. */
#include "protocol/script.h"

#include <stdlib.h>

#include "protocol/exchange.h"

/* A walk that is longer than this for each state is given up. */
enum { LINES_A_STATE = 8 };

/* The first line's label is the conversation's id. */
struct message
script_message(const struct script *script, const struct script_line *line)
{
	struct arena *scratch = script->scratch;
	struct value fields = line->move->example;
	const struct exchange *exchange = script->protocol->exchange;
	bool asks =
	    exchange != NULL && value_same(line->intent, exchange->intents[INTENT_QUESTION]);

	if (exchange != NULL) {
		fields = value_cons(scratch,
		                    value_pair(scratch, ATOM("="), ATOM("intent"), line->intent),
		                    asks ? fields : NIL);
	} else if (line->state == 0 || line->answers_first) {
		struct span name = line->answers_first ? SPAN("in-reply-to") : SPAN("reply-with");
		struct value label =
		    value_pair(scratch, ATOM("="), value_atom(scratch, name), script->id);

		if (!value_exists(message_field(&(struct message){ .fields = fields }, name)))
			fields = value_cons(scratch, label, fields);
	}
	return (struct message){ .act = line->act,
		                 .sender = script->parties[line->from],
		                 .receiver = script->parties[!line->from],
		                 .conversation = script->id,
		                 .reply_with = asks ? line->id : NO_VALUE,
		                 .in_reply_to = asks ? NO_VALUE : line->id,
		                 .fields = fields };
}

/* Whether a line would make its own move, and none that comes before it. */
static bool
makes_its_move(const struct script *script, const struct script_line *line,
               const struct value *variables)
{
	struct message message = script_message(script, line);
	const char *fault = NULL;

	for (const struct move *rival = script->protocol->states.items[line->state].moves;
	     rival <= line->move; rival++)
		if (moves_compete(rival, line->move) &&
		    (rival->guard == NULL ||
		     guard_holds(rival->guard, &message, variables, &fault)))
			return rival == line->move && fault == NULL;
	return false;
}

/* Only by what it answers can a reply that crosses a cancel be told from the cancel's own. */
static bool
find_line(const struct script *script, const struct move *move, const struct value *variables,
          struct script_line *line)
{
	*line = (struct script_line){ move, move->act, move->from, .state = script->last_state };
	if (move->severity != SEVERITY_NONE || move->stand_in_count > 0)
		return false;
	if (makes_its_move(script, line, variables))
		return true;
	line->answers_first = true;
	return line->state != 0 && makes_its_move(script, line, variables);
}

/* Moves that go on are favoured, or the far states would hardly be reached. */
static size_t
weight_of(const struct move *move)
{
	size_t weight = move->to == STATE_END ? 2 : 8;

	return move->is_unprompted ? 1 : weight;
}

/* Its move is NULL if none can be made. */
static struct script_line
draw_line(const struct script *script, const struct value *variables)
{
	const struct state *state = &script->protocol->states.items[script->last_state];
	struct script_line drawn = { 0 }, line;
	size_t total = 0;

	for (size_t i = 0; i < state->move_count; i++) {
		if (!find_line(script, &state->moves[i], variables, &line))
			continue;
		total += weight_of(line.move);
		if (random_below(script->random, total) < weight_of(line.move))
			drawn = line;
	}
	return drawn;
}

static void
add_line(struct script *script, const struct script_line *line, struct value *variables)
{
	const struct move *move = line->move;
	struct message message = script_message(script, line);

	*ARRAY_PUSH(script->lines) = *line;
	for (size_t i = 0; i < move->capture_count; i++)
		variables[move->captures[i].variable] =
		    message_field(&message, move->captures[i].path);
}

static void
go_to(struct script *script, int *previous, int target)
{
	int next = target == STATE_BACK ? *previous : target;

	if (next != script->last_state)
		*previous = script->last_state;
	script->last_state = next;
}

static bool
walk(struct script *script, struct value *variables)
{
	const struct protocol *protocol = script->protocol;
	int previous = 0;

	while (script->lines.count < LINES_A_STATE * protocol->states.count) {
		struct script_line line = draw_line(script, variables);

		if (line.move == NULL)
			return false;
		add_line(script, &line, variables);
		go_to(script, &previous, line.move->to);
		if (script->last_state == STATE_END)
			return true;

		const struct state *state = &protocol->states.items[script->last_state];
		if (state->may_end && random_below(script->random, 3) == 0)
			return true;
		if (script->may_lapse && state->has_timeout && state->timeout >= 0 &&
		    random_below(script->random, 8) == 0) {
			script->lines.items[script->lines.count - 1].lapses = true;
			go_to(script, &previous, state->timeout);
		}
	}
	return false;
}

bool
script_walk(struct script *script)
{
	struct value *variables =
	    memory_zeroed(script->protocol->variables.count + 1, sizeof *variables);

	arena_release(script->scratch, 0);
	script->lines.count = 0;
	script->last_state = 0;

	bool is_whole =
	    script->protocol->exchange != NULL ? script_converse(script) : walk(script, variables);
	free(variables);
	return is_whole;
}
