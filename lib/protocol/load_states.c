/* load_states.c - the options of states, and the protocols that they embed. */
#include <stdlib.h>

#include "protocol/draft.h"

static void
keep_last(const struct yaml_node **kept, const struct yaml_node *options, const char *key)
{
	if (node_find(options, key) != NULL)
		*kept = node_find(options, key);
}

/* Where a state leads without a move. */
static bool
read_sequel(struct draft *draft, const struct yaml_node *node, const struct draft_stage *stage,
            int *target)
{
	if (node_is(node, "back"))
		return node_fail(draft->loading->diag, node, "expected a state, `same` or `end`");
	if (!draft_read_target(draft, node, target))
		return false;
	if (*target == STATE_SAME)
		*target = stage->number;
	return true;
}

bool
draft_set_options(struct draft *draft, const struct yaml_node *options)
{
	struct diag *diag = draft->loading->diag;
	struct draft_stage *stage = draft_find(draft, options->key->text);
	bool is_used = stage != NULL && stage->is_used;

	if (!node_expect_keys(
		options, "may-end, within, timeout, any, crossed-by, embeds, then, swap", diag) ||
	    !draft_read_state(draft, options->key, &stage))
		return false;

	const struct yaml_node *crossed_by = node_find(options, "crossed-by");
	struct state *state = &stage->state;
	stage->is_used = is_used;
	state->at = options->key->at;
	state->has_timeout |= node_find(options, "timeout") != NULL;
	keep_last(&stage->embeds, options, "embeds");
	keep_last(&stage->then, options, "then");
	keep_last(&stage->crossed_by, options, "crossed-by");
	if (stage->embeds == NULL && (stage->then != NULL || node_find(options, "swap") != NULL))
		return node_fail(diag, options->key, "`then` and `swap` go with `embeds`");
	return node_expect(stage->embeds, NODE_TEXT, diag) &&
	       (crossed_by == NULL || draft_read_party(draft, crossed_by, &stage->crosser)) &&
	       node_read_flag(node_find(options, "may-end"), &state->may_end, diag) &&
	       node_read_flag(node_find(options, "any"), &stage->heeds_any, diag) &&
	       node_read_flag(node_find(options, "swap"), &stage->swaps, diag) &&
	       draft_read_duration(draft, node_find(options, "within"), &state->has_deadline,
	                           &state->within) &&
	       read_sequel(draft, node_find(options, "timeout"), stage, &state->timeout);
}

/* The inner protocol's first state is the host, and its end is `then`. */
struct embedding {
	struct draft_stage *host;
	int then;
	int *numbers; /* of the inner states, in the outer draft */
};

static int
translate(const struct embedding *embedding, int target)
{
	if (target == STATE_END)
		return embedding->then;
	return target < 0 ? target : embedding->numbers[target];
}

/* What the outer protocol has said of the state stands. */
static bool
copy_stage(struct draft *draft, const struct embedding *embedding, const struct draft_stage *inner)
{
	struct draft_stage *stage = draft->stages.items[embedding->numbers[inner->number]];
	struct state *state = &stage->state;

	if (stage != embedding->host) {
		stage->heeds_any &= inner->heeds_any;
		state->is_copy = true;
	}
	if (inner->state.may_end)
		stage->falls_to = embedding->then;
	if (!state->has_deadline) {
		state->has_deadline = inner->state.has_deadline;
		state->within = inner->state.within;
	}
	if (!state->has_timeout && inner->state.has_timeout) {
		state->has_timeout = true;
		state->timeout = translate(embedding, inner->state.timeout);
	}
	for (size_t i = 0; i < inner->rows.count; i++) {
		struct move move = inner->rows.items[i].move;

		move.to = translate(embedding, move.to);
		if (embedding->host->swaps)
			move.from = move.from == INITIATOR ? PARTICIPANT : INITIATOR;
		if (!draft_insert(draft, stage, stage->rows.count,
		                  (struct stage_row){ move, NULL }))
			return false;
	}
	return true;
}

static bool
copy_stages(struct draft *draft, struct embedding embedding, const struct draft *inner)
{
	bool is_copied = true;

	embedding.numbers = memory_zeroed(inner->stages.count, sizeof *embedding.numbers);
	embedding.numbers[0] = embedding.host->number;
	for (size_t i = 1; i < inner->stages.count; i++) {
		const struct state *state = &inner->stages.items[i]->state;

		if (inner->stages.items[i]->crossed_by == NULL)
			embedding.numbers[i] =
			    draft_inner_stage(draft, embedding.host, state->name, state->at)
				->number;
	}
	for (size_t i = 0; i < inner->stages.count && is_copied; i++)
		if (inner->stages.items[i]->crossed_by == NULL)
			is_copied = copy_stage(draft, &embedding, inner->stages.items[i]);
	for (size_t i = 0; i < inner->acts.count; i++)
		draft_act(draft, value_text(&inner->acts.items[i]), true);
	free(embedding.numbers);
	return is_copied;
}

static bool
embed(struct draft *draft, struct draft_stage *host)
{
	struct embedding embedding = { .host = host, .then = STATE_END };
	struct draft inner = { .loading = draft->loading };

	bool is_embedded = read_sequel(draft, host->then, host, &embedding.then) &&
	                   draft_load(&inner, host->embeds->text.bytes, host->embeds) &&
	                   copy_stages(draft, embedding, &inner);

	draft_free(&inner);
	return is_embedded;
}

bool
draft_embed(struct draft *draft)
{
	for (size_t i = 0; i < draft->stages.count; i++)
		if (draft->stages.items[i]->embeds != NULL && !embed(draft, draft->stages.items[i]))
			return false;
	for (size_t i = 1; i < draft->stages.count; i++) {
		const struct draft_stage *stage = draft->stages.items[i];

		if (!stage->is_used)
			return diag_error(draft->loading->diag, stage->state.at,
			                  "state %s has options, but no move names it",
			                  stage->state.name.bytes);
	}
	return true;
}

static bool
borrow_moves(struct draft *draft, struct draft_stage *stage, const struct draft_stage *lender)
{
	stage->state.may_end |= lender->state.may_end || lender->falls_to == STATE_END;
	for (size_t i = 0; lender != stage && i < lender->rows.count; i++)
		if (!stage_hides(stage, &lender->rows.items[i].move) &&
		    !draft_insert(draft, stage, stage->rows.count, lender->rows.items[i]))
			return false;
	return true;
}

/* Where an embedded protocol may end, what follows it may begin; and so on, if that may end too. */
bool
draft_fall_through(struct draft *draft)
{
	for (size_t i = draft->stages.count; i-- > 0;) {
		struct draft_stage *stage = draft->stages.items[i], *next = stage;

		while (next != NULL && next->lent_to != stage) {
			next->lent_to = stage;
			if (!borrow_moves(draft, stage, next))
				return false;
			next = next->falls_to >= 0 ? draft->stages.items[next->falls_to] : NULL;
		}
	}
	return true;
}
