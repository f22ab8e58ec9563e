/* draft.c - the states, acts and rows of a machine in the making. */
#include "protocol/draft.h"

#include <stdlib.h>

#include "base/hash.h"
#include "protocol/guard.h"

/* Embedding multiplies, so small files can ask for a huge machine. */
enum { PARTS_MAX = 1000000 };

static const struct {
	const char *word;
	int target;
} targets[] = { { "end", STATE_END }, { "same", STATE_SAME }, { "back", STATE_BACK } };

void
draft_free(struct draft *draft)
{
	for (size_t i = 0; i < draft->stages.count; i++)
		free(draft->stages.items[i]->rows.items);
	free(draft->stages.items);
	free(draft->layers.items);
	free(draft->acts.items);
	map_free(&draft->names);
}

static bool
has_name(const void *stage, const void *name)
{
	return span_equal(((const struct draft_stage *)stage)->state.name,
	                  *(const struct span *)name);
}

struct draft_stage *
draft_find(const struct draft *draft, struct span name)
{
	return map_find(&draft->names, hash_name(name), has_name, &name);
}

struct draft_stage *
draft_stage(struct draft *draft, struct span name, struct location at)
{
	struct arena *arena = draft->loading->arena;
	struct draft_stage *stage = draft_find(draft, name);

	if (stage != NULL)
		return stage;
	stage = arena_allocate(arena, sizeof *stage);
	*stage = (struct draft_stage){ .state = { .name = arena_copy(arena, name), .at = at },
		                       .number = (int)draft->stages.count,
		                       .heeds_any = draft->stages.count > 0,
		                       .falls_to = STATE_UNSAID };
	*ARRAY_PUSH(draft->stages) = stage;
	map_add(&draft->names, hash_name(name), stage);
	draft->loading->size++;
	return stage;
}

struct draft_stage *
draft_inner_stage(struct draft *draft, const struct draft_stage *outer, struct span inner,
                  struct location at)
{
	struct buffer name = { 0 };

	buffer_format(&name, "%.*s/%.*s", SPAN_ARGS(outer->state.name), SPAN_ARGS(inner));

	struct draft_stage *stage = draft_stage(draft, buffer_span(&name), at);
	stage->is_used = true;
	buffer_free(&name);
	return stage;
}

bool
draft_insert(struct draft *draft, struct draft_stage *stage, size_t place, struct stage_row row)
{
	if (++draft->loading->size > PARTS_MAX)
		return diag_error(draft->loading->diag, row.move.at,
		                  "written out, the protocol has more than %d states and moves",
		                  PARTS_MAX);
	if (stage->rows.count == CHOICES_MAX)
		return diag_error(draft->loading->diag, row.move.at,
		                  "a state may have at most %d moves", CHOICES_MAX);

	struct stage_row *last = ARRAY_PUSH(stage->rows), *slot = &stage->rows.items[place];
	memmove(slot + 1, slot, (size_t)(last - slot) * sizeof row);
	*slot = row;
	return true;
}

bool
stage_hides(const struct draft_stage *stage, const struct move *move)
{
	for (size_t i = 0; i < stage->rows.count; i++)
		if (move_hides(&stage->rows.items[i].move, move))
			return true;
	return false;
}

static struct value
find_act(const struct value *acts, size_t count, struct span name)
{
	for (size_t i = 0; i < count; i++)
		if (protocol_names_equal(value_text(&acts[i]), name))
			return acts[i];
	return NO_VALUE;
}

/* The protocol's list serves all its drafts, so that an act is one word in them all. */
struct value
draft_act(struct draft *draft, struct span name, bool adds)
{
	struct protocol *protocol = draft->loading->protocol;
	struct value act = find_act(draft->acts.items, draft->acts.count, name);

	if (value_exists(act) || !adds || draft->acts.count == CHOICES_MAX)
		return act;
	act = find_act(protocol->acts.items, protocol->acts.count, name);
	if (!value_exists(act)) {
		act = value_atom_copy(draft->loading->arena, name);
		*ARRAY_PUSH(protocol->acts) = act;
	}
	*ARRAY_PUSH(draft->acts) = act;
	return act;
}

bool
draft_refuse_act(const struct draft *draft, const struct yaml_node *name)
{
	if (draft->acts.count == CHOICES_MAX)
		return node_fail(draft->loading->diag, name, "a language may have at most %d acts",
		                 CHOICES_MAX);
	for (size_t i = 0; i < draft->acts.count; i++) {
		struct span known = value_text(&draft->acts.items[i]);

		if (span_resembles(name->text, known) || protocol_names_equal(name->text, known))
			return node_fail(draft->loading->diag, name,
			                 "`%s` is not among the acts: did you mean `%.*s`?",
			                 name->text.bytes, SPAN_ARGS(known));
	}
	return node_fail(draft->loading->diag, name, "`%s` is not among the acts: add it to `acts`",
	                 name->text.bytes);
}

bool
draft_read_state(struct draft *draft, const struct yaml_node *node, struct draft_stage **stage)
{
	bool is_reserved = node_is(node, "any");

	if (!node_expect(node, NODE_TEXT, draft->loading->diag))
		return false;
	for (size_t i = 0; i < COUNT_OF(targets); i++)
		is_reserved |= node_is(node, targets[i].word);
	if (is_reserved) {
		node_fail(draft->loading->diag, node, "`%s` cannot be the name of a state",
		          node->text.bytes);
		return false;
	}
	*stage = draft_stage(draft, node->text, node->at);
	(*stage)->is_used = true;
	return true;
}

bool
draft_read_target(struct draft *draft, const struct yaml_node *node, int *target)
{
	struct draft_stage *stage;

	if (node == NULL)
		return true;
	for (size_t i = 0; i < COUNT_OF(targets); i++)
		if (node_is(node, targets[i].word)) {
			*target = targets[i].target;
			return true;
		}
	if (!draft_read_state(draft, node, &stage))
		return false;
	*target = stage->number;
	return true;
}

bool
draft_read_duration(struct draft *draft, const struct yaml_node *node, bool *has,
                    struct duration *duration)
{
	if (node == NULL)
		return true;
	*has = true;
	return duration_parse(node->text, duration) ||
	       node_fail(draft->loading->diag, node,
	                 "expected a duration, such as 250ms, 30s, 15m, 1h or 30d, or ticks");
}

bool
draft_read_party(struct draft *draft, const struct yaml_node *node, enum party *party)
{
	return party_named(draft->roles, node->text, party) ||
	       node_fail(draft->loading->diag, node, "expected a role: %.*s or %.*s",
	                 SPAN_ARGS(draft->roles[INITIATOR]), SPAN_ARGS(draft->roles[PARTICIPANT]));
}

bool
draft_read_path(struct draft *draft, const struct yaml_node *node, struct span *path)
{
	const char *text = node->text.bytes, *end = text + node->text.length;

	if (text[0] == '.' && text[1] == '"' && end - text > 3 && strchr(text + 2, '"') == end - 1)
		*path = span_between(text + 2, end - 1);
	else if (text[0] == '.' && text[1] != '\0' && strpbrk(text, "\" \t\n") == NULL)
		*path = span_between(text + 1, end);
	else
		return node_fail(draft->loading->diag, node,
		                 "expected a field, such as .content or .\"odd name\"");
	return true;
}

static int
renumber(const int *numbers, int target)
{
	return target < 0 ? target : numbers[target];
}

void
draft_finish(const struct draft *draft)
{
	struct protocol *protocol = draft->loading->protocol;
	int *numbers = memory_zeroed(draft->stages.count, sizeof *numbers), count = 0;

	for (size_t i = 0; i < draft->stages.count; i++)
		if (draft->stages.items[i]->crossed_by == NULL)
			numbers[i] = count++;
	for (size_t i = 0; i < draft->stages.count; i++) {
		const struct draft_stage *stage = draft->stages.items[i];
		struct state state = stage->state;

		if (stage->crossed_by != NULL)
			continue;

		struct move *moves =
		    arena_allocate(draft->loading->arena, stage->rows.count * sizeof *moves);
		for (size_t j = 0; j < stage->rows.count; j++) {
			moves[j] = stage->rows.items[j].move;
			moves[j].to = renumber(numbers, moves[j].to);
			moves[j].number = protocol->move_count++;
		}
		state.moves = moves;
		state.move_count = stage->rows.count;
		state.timeout = renumber(numbers, state.timeout);
		*ARRAY_PUSH(protocol->states) = state;
	}
	free(numbers);
}
