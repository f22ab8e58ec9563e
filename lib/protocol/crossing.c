/* crossing.c - write out the states in which a reply may cross an interruption.
 *
 * When one party interrupts, as with a cancel, the other may have sent its next message already.
 * So a state that is `crossed-by` a party has a copy for each state that it may interrupt: in
 * cancelling/1 the party can still make its moves of state 1, which lead to cancelling/2 or
 * cancelling/end, and `back` is 1. The state itself is then left out of the protocol. */
#include <stdlib.h>

#include "protocol/draft.h"

struct copy {
	struct draft_stage *stage;
	int interrupted; /* a state, or STATE_END */
};

struct crossing {
	struct draft *draft;
	const struct draft_stage *model;
	struct draft_stage **made; /* by the number of the interrupted state, plus one */
	ARRAY(struct copy) copies;
};

static int
copy_for(struct crossing *crossing, int interrupted)
{
	struct draft *draft = crossing->draft;
	struct draft_stage **made = &crossing->made[interrupted + 1];

	if (*made == NULL) {
		struct state state = crossing->model->state;
		struct span name = interrupted == STATE_END
		                       ? SPAN("end")
		                       : draft->stages.items[interrupted]->state.name;

		*made = draft_inner_stage(draft, crossing->model, name, state.at);
		state.name = (*made)->state.name;
		state.is_copy = true;
		state.may_end |= interrupted == STATE_END;
		if (state.timeout == crossing->model->number)
			state.timeout = (*made)->number;
		(*made)->state = state;
		(*made)->heeds_any = false;
		*ARRAY_PUSH(crossing->copies) = (struct copy){ *made, interrupted };
	}
	return (*made)->number;
}

static bool
add_own_moves(struct crossing *crossing, struct copy copy)
{
	for (size_t i = 0; i < crossing->model->rows.count; i++) {
		struct stage_row row = crossing->model->rows.items[i];

		if (row.move.to == STATE_BACK)
			row.move.to = copy.interrupted;
		else if (row.move.to == crossing->model->number)
			row.move.to = copy.stage->number;
		if (!draft_insert(crossing->draft, copy.stage, copy.stage->rows.count, row))
			return false;
	}
	return true;
}

static bool
add_crossing_moves(struct crossing *crossing, struct copy copy, int count)
{
	struct draft_stage *interrupted = crossing->draft->stages.items[copy.interrupted];

	for (size_t i = 0; i < interrupted->rows.count; i++) {
		struct stage_row row = interrupted->rows.items[i];
		int to = row.move.to;

		if (row.move.from != crossing->model->crosser || to == STATE_BACK || to >= count ||
		    (to >= 0 && crossing->draft->stages.items[to]->crossed_by != NULL) ||
		    stage_hides(copy.stage, &row.move))
			continue;
		row.move.to = copy_for(crossing, to);
		row.move.is_unprompted = true;
		row.move.has_deadline = false;
		if (!draft_insert(crossing->draft, copy.stage, copy.stage->rows.count, row))
			return false;
	}
	return true;
}

static void
redirect(struct crossing *crossing, struct draft_stage *stage)
{
	int model = crossing->model->number;

	for (size_t i = 0; i < stage->rows.count; i++)
		if (stage->rows.items[i].move.to == model)
			stage->rows.items[i].move.to = copy_for(crossing, stage->number);
	if (stage->state.has_timeout && stage->state.timeout == model)
		stage->state.timeout = copy_for(crossing, stage->number);
}

static bool
write_copies(struct draft *draft, const struct draft_stage *model)
{
	int count = (int)draft->stages.count;
	struct crossing crossing = {
		draft, model, .made = memory_zeroed((size_t)count + 1, sizeof(struct draft_stage *))
	};
	bool is_written = true;

	for (int i = 0; i < count; i++)
		if (draft->stages.items[i]->crossed_by == NULL)
			redirect(&crossing, draft->stages.items[i]);
	for (size_t i = 0; i < crossing.copies.count && is_written; i++) {
		struct copy copy = crossing.copies.items[i];

		is_written =
		    add_own_moves(&crossing, copy) &&
		    (copy.interrupted == STATE_END || add_crossing_moves(&crossing, copy, count));
	}
	free(crossing.made);
	free(crossing.copies.items);
	return is_written;
}

static bool
is_other_model(const struct draft *draft, const struct draft_stage *model, int target)
{
	return target >= 0 && target != model->number &&
	       draft->stages.items[target]->crossed_by != NULL;
}

static bool
check_model(const struct draft *draft, const struct draft_stage *model)
{
	bool is_nested = is_other_model(draft, model, model->state.timeout);

	for (size_t i = 0; i < model->rows.count; i++)
		is_nested |= is_other_model(draft, model, model->rows.items[i].move.to);
	return (model->number > 0 && !is_nested) ||
	       node_fail(draft->loading->diag, model->crossed_by->key,
	                 "a state with `crossed-by` can neither be the first nor lead to another "
	                 "such: it may need `any: false`");
}

bool
draft_write_crossings(struct draft *draft)
{
	for (size_t i = 0; i < draft->stages.count; i++) {
		const struct draft_stage *model = draft->stages.items[i];

		if (model->crossed_by != NULL &&
		    !(check_model(draft, model) && write_copies(draft, model)))
			return false;
	}
	return true;
}
