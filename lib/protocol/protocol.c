/* protocol.c - free a protocol, and find and compare its parts. */
#include "protocol/protocol.h"

#include <stdlib.h>

#include "protocol/exchange.h"

void
protocol_free(struct protocol *protocol)
{
	if (protocol == NULL)
		return;
	if (protocol->exchange != NULL) {
		free(protocol->exchange->questions.items);
		free(protocol->exchange->rules.items);
	}
	free(protocol->exchange);
	free(protocol->answers_to.items);
	free(protocol->acts.items);
	free(protocol->states.items);
	free(protocol->variables.items);
	free(protocol->recipes.items);
	rulebook_free(&protocol->rules);
	rulebook_free(&protocol->guards);
	free(protocol);
}

static int
fold(char byte)
{
	if (byte >= 'A' && byte <= 'Z')
		return byte - 'A' + 'a';
	return byte == '_' ? '-' : byte;
}

bool
protocol_names_equal(struct span a, struct span b)
{
	if (a.length != b.length)
		return false;
	for (size_t i = 0; i < a.length; i++)
		if (fold(a.bytes[i]) != fold(b.bytes[i]))
			return false;
	return true;
}

struct value
protocol_act(const struct protocol *protocol, struct value name)
{
	const struct value *acts = protocol->acts.items;

	for (size_t i = 0; i < protocol->acts.count; i++)
		if (value_equal_atomic(acts[i], name))
			return acts[i];
	for (size_t i = 0; i < protocol->acts.count && value_is_atom(name); i++)
		if (protocol_names_equal(value_text(&acts[i]), value_text(&name)))
			return acts[i];
	return NO_VALUE;
}

bool
party_named(const struct span roles[2], struct span name, enum party *party)
{
	const struct span names[] = { roles[INITIATOR], roles[PARTICIPANT], SPAN("initiator"),
		                      SPAN("participant") };

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (protocol_names_equal(name, names[i])) {
			*party = i % 2 == 0 ? INITIATOR : PARTICIPANT;
			return true;
		}
	return false;
}

bool
moves_compete(const struct move *a, const struct move *b)
{
	if (!value_same(a->act, b->act) || a->from != b->from ||
	    a->stand_in_count != b->stand_in_count)
		return false;
	for (size_t i = 0; i < a->stand_in_count; i++)
		if (!span_equal(a->stand_ins[i], b->stand_ins[i]))
			return false;
	return true;
}

bool
state_leads_to(const struct state *state, int target)
{
	for (size_t i = 0; i < state->move_count; i++)
		if (state->moves[i].to == target)
			return true;
	return state->has_timeout && state->timeout == target;
}
