/* why_values.c - find the values that are worth trying for a quantifier or an aggregate.
 *
 * It works through a list of goals as Prolog would, but only matches patterns and solves
 * equations. What it cannot use it takes to be met, so it may find too much, never too little. */
#include "temporal/why_proof.h"

struct goal {
	const struct piece *piece;
	bool truth;
	int64_t step;
	const struct goal *next;
};

/* Comparisons wait until all else has been tried. */
struct quest {
	const struct goal *goals, *waiting;
	const struct premise *equations;
	const struct value *bindings;
	uint64_t unbound_at_groups; /* when aggregates were last tried, which must bind something */
};

struct hunt {
	struct prover *prover;
	const struct piece *piece;
	const struct value *given;
	uint64_t wanted;
	struct candidates found;
	struct candidate **end;
};

static void pursue(struct hunt *hunt, struct quest state);

static uint64_t
unbound_among(const struct value *bindings, uint64_t variables)
{
	for (uint64_t rest = variables; rest != 0;) {
		size_t variable = variables_take(&rest);

		if (value_exists(bindings[variable]))
			variables &= ~variable_bit(variable);
	}
	return variables;
}

static void
add_candidate(struct hunt *hunt, struct quest state)
{
	struct prover *prover = hunt->prover;
	struct value *bindings = prover_copy(prover, hunt->piece, hunt->given, UINT64_MAX);

	for (uint64_t rest = hunt->wanted; rest != 0;) {
		size_t variable = variables_take(&rest);

		bindings[variable] = state.bindings[variable];
	}

	/* The first candidate stands for the hunt, and most hunts have no second. */
	struct candidate *first = hunt->found.first;
	if (first != NULL) {
		*prover_recall(prover, first, 0, first->bindings, hunt->wanted) = first;

		const void **known = prover_recall(prover, first, 0, bindings, hunt->wanted);
		if (*known != NULL)
			return;
		*known = first;
	}
	*hunt->end = arena_allocate(&prover->arena, sizeof **hunt->end);
	**hunt->end = (struct candidate){ bindings, .equations = state.equations };
	hunt->end = &(*hunt->end)->next;
}

static void
pursue_first(struct hunt *hunt, struct quest state, const struct piece *piece, bool truth,
             int64_t step)
{
	struct goal goal = { piece, truth, step, state.goals };

	state.goals = &goal;
	pursue(hunt, state);
}

static void
pursue_along(struct hunt *hunt, struct quest state, const struct piece *piece, bool truth,
             struct walk walk)
{
	for (; walk_has(walk,
	                walk.near = prover_seek(hunt->prover, piece, truth, walk, state.bindings));
	     walk.near += walk.way)
		pursue_first(hunt, state, piece, truth, walk.near);
}

static void
pursue_pattern(struct hunt *hunt, struct quest state, struct goal goal)
{
	struct inquest inquest = prover_inquest(hunt->prover, goal.piece, state.bindings);
	size_t cursor = 0;

	for (const struct occurrence *seen;
	     (seen = inquest_next(&inquest, goal.step, &cursor)) != NULL;) {
		struct value *bindings =
		    prover_copy(hunt->prover, goal.piece, inquest.bindings, UINT64_MAX);
		const struct value *value = seen->values;

		for (uint64_t rest = goal.piece->variables; rest != 0; value++)
			template_bind(slot_new(variables_take(&rest), 0), *value, bindings);
		state.bindings = bindings;
		pursue(hunt, state);
	}
}

/* Of two operands that are both needed, one about this step alone has fewer values. */
static void
pursue_junction(struct hunt *hunt, struct quest state, struct goal goal)
{
	const struct piece *piece = goal.piece;
	struct goal left = { piece->left, goal.truth ^ piece->sought ^ piece->sought_left,
		             goal.step, state.goals };
	struct goal right = { piece->right, goal.truth, goal.step, state.goals };
	bool is_swapped = piece->left->has_way_inside && !piece->right->has_way_inside;
	struct goal *first = is_swapped ? &right : &left, *second = is_swapped ? &left : &right;

	if (goal.truth == piece->sought)
		pursue_first(hunt, state, first->piece, first->truth, goal.step);
	else
		first->next = second;
	state.goals = goal.truth == piece->sought ? second : first;
	pursue(hunt, state);
}

/* A definition that uses itself would pile up values, unless those that fail were weeded out. */
static const struct candidates *
values_of_call(struct prover *prover, const struct piece *call, int64_t step,
               const struct value *inner)
{
	const struct definition *definition = call->formula->definition;
	uint64_t parameters = variable_bit(definition->arity) - 1;
	const void **known =
	    prover_recall(prover, &call->right->variables, step, inner, parameters);

	if (*known != NULL)
		return *known;

	struct candidates *found = arena_allocate(&prover->arena, sizeof *found);
	*found = prover_find_values(prover, call->right, true, step, inner,
	                            unbound_among(inner, parameters));
	for (struct candidate **link = &found->first; *link != NULL;) {
		const struct proof *proof = prove(prover, call->right, step, (*link)->bindings);

		if (proof->answer == PROOF_FALSE && proof->cited == 0)
			*link = (*link)->next;
		else
			link = &(*link)->next;
	}
	return *known = found;
}

static void
pursue_call(struct hunt *hunt, struct quest state, struct goal goal)
{
	const struct piece *call = goal.piece;
	const struct value *outer = state.bindings;
	const struct candidates *found =
	    values_of_call(hunt->prover, call, goal.step, prover_call(hunt->prover, call, outer));

	hunt->found.is_partial |= found->is_partial;
	for (const struct candidate *each = found->first; each != NULL; each = each->next) {
		struct value *bindings = prover_copy(hunt->prover, call, outer, UINT64_MAX);

		for (size_t i = 0; i < call->formula->definition->arity; i++)
			template_bind(value_arguments(call->formula->pattern->term)[i],
			              each->bindings[i], bindings);
		state.bindings = bindings;
		pursue(hunt, state);
	}
}

/* Without a witness, an operator still says something of this step, if that is in its bounds. */
static void
pursue_temporal(struct hunt *hunt, struct quest state, struct goal goal)
{
	struct walk walk = prover_walk(hunt->prover, goal.piece, goal.step);
	bool is_next = goal.piece->kind == PIECE_ADJACENT;

	if (goal.truth == goal.piece->sought) {
		pursue_along(hunt, state, goal.piece->right, goal.truth, walk);
		if (walk.is_open && !hunt->prover->is_final)
			pursue(hunt, state);
	} else if (walk_has(walk, goal.step + (is_next ? walk.way : 0))) {
		pursue_first(hunt, state, goal.piece->right, goal.truth, walk.near);
	} else {
		pursue(hunt, state);
	}
}

static void
pursue_goal(struct hunt *hunt, struct quest state, struct goal goal)
{
	const struct piece *piece = goal.piece;
	enum piece_kind kind = piece->kind;

	if (prover_seek(hunt->prover, piece, goal.truth,
	                (struct walk){ goal.step, goal.step, .way = FORWARD },
	                state.bindings) != goal.step)
		return;
	if (unbound_among(state.bindings, piece->variables) == 0)
		kind = PIECE_CONSTANT;
	if (kind == PIECE_PATTERN && goal.truth) {
		pursue_pattern(hunt, state, goal);
	} else if (kind == PIECE_CALL && goal.truth) {
		pursue_call(hunt, state, goal);
	} else if (kind == PIECE_JUNCTION) {
		pursue_junction(hunt, state, goal);
	} else if (kind == PIECE_ADJACENT || kind == PIECE_REACH) {
		pursue_temporal(hunt, state, goal);
	} else if (kind == PIECE_USE || kind == PIECE_NOT ||
	           (kind == PIECE_QUANTIFIER && goal.truth == piece->sought)) {
		pursue_first(hunt, state, piece->right, goal.truth ^ (kind == PIECE_NOT),
		             goal.step);
	} else {
		goal.next = state.waiting;
		state.waiting = kind == PIECE_COMPARISON ? &goal : state.waiting;
		pursue(hunt, state);
	}
}

/* False if no equation that waits has just one unknown. */
static bool
pursue_equation(struct hunt *hunt, struct quest state)
{
	struct prover *prover = hunt->prover;

	for (const struct goal *goal = state.waiting; goal != NULL; goal = goal->next) {
		const struct piece *piece = goal->piece;
		uint64_t unbound = unbound_among(state.bindings, piece->variables);

		if (!goal->truth || __builtin_popcountll(unbound) != 1 ||
		    !(unbound & comparison_unknowns(piece->formula->comparison)))
			continue;

		size_t unknown = variables_take(&unbound);
		struct value *own = prover_copy(prover, piece, state.bindings, piece->variables);
		struct value *all = prover_copy(prover, piece, state.bindings, UINT64_MAX);
		struct proof holder = { .premises = state.equations };

		all[unknown] = prover_solve(prover, piece, unknown, goal->step, own);
		if (!value_exists(all[unknown]))
			return true;
		own = prover_copy(prover, piece, all, piece->variables);
		proof_add(prover, &holder, prove(prover, piece, goal->step, own));
		state.equations = holder.premises;
		state.bindings = all;
		pursue(hunt, state);
		return true;
	}
	return false;
}

/* The last resort: the groups for which some aggregate has a term. False if there is no hope. */
static bool
pursue_groups(struct hunt *hunt, struct quest state)
{
	uint64_t unbound = 0;
	bool has_groups = false;

	for (const struct goal *goal = state.waiting; goal != NULL; goal = goal->next)
		unbound |= unbound_among(state.bindings, goal->piece->variables);
	if (unbound == state.unbound_at_groups)
		return false;
	state.unbound_at_groups = unbound;
	for (const struct goal *goal = state.waiting; goal != NULL; goal = goal->next) {
		for (const struct piece *each = goal->piece->right; each != NULL;
		     each = each->left) {
			if ((each->right->variables & unbound) == 0)
				continue;
			has_groups = true;
			pursue_along(hunt, state, each->right, true,
			             prover_walk(hunt->prover, each, goal->step));
		}
	}
	return has_groups;
}

static void
pursue(struct hunt *hunt, struct quest state)
{
	const struct goal *goal = state.goals;

	if (!prover_goes_on(hunt->prover))
		return;
	hunt->prover->depth++;
	if (unbound_among(state.bindings, hunt->wanted) == 0) {
		add_candidate(hunt, state);
	} else if (goal != NULL) {
		state.goals = goal->next;
		pursue_goal(hunt, state, *goal);
	} else if (!pursue_equation(hunt, state) && !pursue_groups(hunt, state)) {
		hunt->found.is_partial = true;
	}
	hunt->prover->depth--;
}

struct candidates
prover_find_values(struct prover *prover, const struct piece *piece, bool truth, int64_t step,
                   const struct value *bindings, uint64_t wanted)
{
	struct hunt hunt = { prover, piece, bindings, .wanted = wanted & piece->variables };

	hunt.end = &hunt.found.first;
	pursue_first(&hunt, (struct quest){ .bindings = bindings }, piece, truth, step);
	return hunt.found;
}
