/* lowering.c - bring formulae down to the operators of the graph. The parser has capped their
 * depth. Saved state depends on which nodes are made, and in what order: see saving.h. */
#include "temporal/node.h"
#include "temporal/search.h"

struct lowering {
	struct graph *graph;
	const struct rulebook *book;
	const struct rule *rule, *owner;
	enum method method;
	size_t frame;
	struct stage *stage;
	bool tables_future;

	const struct formula *formula; /* in hand */
	struct stage *reader; /* if that is a future to be tabled; `stage` is then its operands' */
};

static struct edge lower(struct lowering lowering, const struct formula *formula);

static struct wording *
wording_of(const struct lowering *lowering, const struct node *node)
{
	return graph_claim_wording(lowering->graph, lowering->rule, node, lowering->formula);
}

static struct edge
constant(const struct lowering *lowering, bool truth)
{
	struct edge edge = graph_true(lowering->graph, lowering->stage);

	wording_of(lowering, edge.node);
	return edge_flip(edge, !truth);
}

static struct node
placed(const struct lowering *lowering, struct node sketch)
{
	sketch.formula = lowering->formula;
	sketch.rule = lowering->rule;
	sketch.owner = lowering->owner;
	sketch.method = lowering->method;
	sketch.frame = lowering->frame;
	sketch.stage = sketch.stage != NULL ? sketch.stage : lowering->stage;
	return sketch;
}

static struct edge
make(const struct lowering *lowering, struct node sketch)
{
	sketch = placed(lowering, sketch);

	struct edge edge = graph_intern(lowering->graph, lowering->book, &sketch);
	wording_of(lowering, edge.node);
	return edge;
}

static struct edge
make_and(const struct lowering *lowering, struct edge left, struct edge right)
{
	return make(lowering, (struct node){ .kind = NODE_AND, .left = left, .right = right });
}

static struct edge
make_or(const struct lowering *lowering, struct edge left, struct edge right)
{
	return edge_not(make_and(lowering, edge_not(left), edge_not(right)));
}

static struct edge
make_iff(const struct lowering *lowering, struct edge left, struct edge right)
{
	if (!left.node->has_future && !right.node->has_future)
		return make(lowering,
		            (struct node){ .kind = NODE_IFF, .left = left, .right = right });

	struct edge forwards = make_or(lowering, edge_not(left), right);
	return make_and(lowering, forwards, make_or(lowering, edge_not(right), left));
}

/* To note all of a table again at each step would cost its size, so a view follows its changes. */
static bool
is_better_viewed(const struct lowering *lowering, bool is_strict, struct edge left,
                 struct edge right)
{
	return lowering->method >= METHOD_SOLVING &&
	       bounds_are_default(lowering->formula->bounds) &&
	       (edge_is(left, true) || (is_strict && edge_is(left, false))) &&
	       !right.node->has_future &&
	       search_reach(right, method_tables_equations(lowering->method)) == REACH_BY_SCAN;
}

/* A definition that uses itself is not known at this step until this operator is. */
static struct edge
make_since(const struct lowering *lowering, bool is_strict, struct edge left, struct edge right)
{
	struct node since = { NODE_SINCE, .is_strict = is_strict, .left = left, .right = right,
		              .bounds = lowering->formula->bounds };

	if (is_better_viewed(lowering, is_strict, left, right))
		return make(lowering,
		            (struct node){ NODE_VIEW, .is_strict = is_strict,
		                           .keeps_rows = edge_is(left, true), .right = right });
	if (is_strict || !right.node->is_circular || bounds_start_at_zero(since.bounds))
		return make(lowering, since);
	since.is_strict = true;
	return make_and(lowering, left, make(lowering, since));
}

/* `previous (a since b)` is one strict `since`, and `once once a` one `once`, lest a table be
 * copied at every step. `once (a(?x) or b(?y))` is split in two, so that each half can have a
 * table. */
static struct edge
make_temporal(const struct lowering *lowering, enum node_kind kind, bool is_strict,
              struct edge left, struct edge right)
{
	const struct node *inner = right.node;
	bool is_of_since = kind == NODE_SINCE && inner->kind == NODE_SINCE && !right.negated &&
	                   !inner->is_strict && bounds_are_default(inner->bounds) &&
	                   bounds_are_default(lowering->formula->bounds);

	if (is_of_since &&
	    (edge_is(left, false) ? is_strict : edge_is(left, true) && edge_is(inner->left, true)))
		return make_temporal(lowering, kind, is_strict, inner->left, inner->right);
	if (kind == NODE_SINCE && inner->kind == NODE_AND && right.negated && !inner->has_future &&
	    inner->left.node->variables != inner->right.node->variables) {
		struct edge first =
		    make_temporal(lowering, kind, is_strict, left, edge_not(inner->left));

		return make_or(
		    lowering, first,
		    make_temporal(lowering, kind, is_strict, left, edge_not(inner->right)));
	}
	if (kind == NODE_SINCE)
		return make_since(lowering, is_strict, left, right);
	return make(lowering,
	            (struct node){ .kind = lowering->reader != NULL ? NODE_AHEAD : NODE_UNTIL,
	                           .stage = lowering->reader,
	                           .is_strict = is_strict,
	                           .left = left,
	                           .right = right,
	                           .bounds = lowering->formula->bounds });
}

static struct edge
make_unary(const struct lowering *lowering, struct edge operand)
{
	enum formula_kind kind = lowering->formula->kind;
	bool is_step = kind == FORMULA_NEXT || kind == FORMULA_PREVIOUS;
	bool is_dual = kind == FORMULA_ALWAYS || kind == FORMULA_HISTORICALLY;
	bool is_strict = is_step || kind == FORMULA_LATER || kind == FORMULA_EARLIER;

	return edge_flip(make_temporal(lowering, kind >= FORMULA_PREVIOUS ? NODE_SINCE : NODE_UNTIL,
	                               is_strict, constant(lowering, !is_step),
	                               edge_flip(operand, is_dual)),
	                 is_dual);
}

static struct edge
make_unless(const struct lowering *lowering, struct edge left, struct edge right)
{
	struct edge always = constant(lowering, true);

	if (bounds_are_default(lowering->formula->bounds))
		return edge_not(make_temporal(lowering, NODE_UNTIL, false, edge_not(right),
		                              make_and(lowering, edge_not(right), edge_not(left))));

	struct edge until = make_temporal(lowering, NODE_UNTIL, false, left, right);
	struct lowering around = *lowering;
	around.stage = until.node->stage;
	return make_or(
	    &around, until,
	    edge_not(make_temporal(lowering, NODE_UNTIL, false, always, edge_not(left))));
}

static struct edge
make_pattern(const struct lowering *lowering)
{
	const struct pattern *pattern = lowering->formula->pattern;
	bool is_capture = pattern->field_count == 1 && pattern->variables != 0 &&
	                  value_is_slot(pattern->fields->template) &&
	                  !value_exists(pattern->term) && !value_exists(pattern->space);

	return make(lowering, (struct node){ .kind = NODE_PATTERN,
	                                     .variables = pattern->variables,
	                                     .is_word = pattern->flag != NO_FIELD,
	                                     .is_capture = is_capture,
	                                     .field = is_capture ? pattern->fields->field
	                                                         : (size_t)pattern->flag });
}

/* Whether it can hold only if one of these variables is step(). */
static bool
tells_step(struct edge edge, uint64_t own)
{
	const struct node *node = edge.node, *count = node->right.node;

	if (edge.negated || (node->variables & own) == 0)
		return false;
	if (node->kind == NODE_AND)
		return tells_step(node->left, own) || tells_step(node->right, own);
	if (node->kind == NODE_EXISTS)
		return tells_step(node->right, own);
	return node->kind == NODE_COMPARISON && count != NULL && node_is_clock(count) &&
	       count->formula->aggregate->function == AGGREGATE_STEP &&
	       comparison_is_of_two_variables(node->formula->comparison);
}

/* `sum[now](?a for once[0,30] (pay(?a) and ?i == step()))` is how MonPoly's users write
 * `sum[0,30](?a for pay(?a))`, which needs neither a table nor a view. */
static bool
is_over_steps(struct edge operand, uint64_t own)
{
	const struct node *once = operand.node;

	return !operand.negated && once->kind == NODE_SINCE && !once->is_strict &&
	       edge_is(once->left, true) && tells_step(once->right, own);
}

/* A quantity that is more than a variable is given one by an equation. */
static struct edge
make_aggregate(const struct lowering *lowering, struct node sketch)
{
	const struct formula *formula = lowering->formula;
	const struct comparison *quantity = formula->aggregate->quantity;

	sketch.kind = NODE_AGGREGATE;
	if (quantity == NULL)
		return make(lowering, sketch);
	sketch.quantity = comparison_variable(quantity);
	if ((sketch.right.node->variables & variable_bit(sketch.quantity)) == 0) {
		struct formula *equation =
		    arena_allocate(&lowering->graph->arena, sizeof *equation);

		*equation = (struct formula){ FORMULA_COMPARISON, .offset = formula->offset,
			                      .comparison = quantity };
		sketch.quantity = formula->variable;
		sketch.right = make_and(lowering, sketch.right, lower(*lowering, equation));
	}
	if (formula->aggregate->is_of_present &&
	    is_over_steps(sketch.right, formula->aggregate->own)) {
		sketch.bounds = sketch.right.node->bounds;
		sketch.right = sketch.right.node->right;
	} else if (formula->aggregate->is_of_present) {
		sketch.is_of_present = true;
		sketch.follows_view = search_reach(sketch.right, true) != REACH_NONE;
	}
	if (sketch.follows_view)
		sketch.right = make(lowering, (struct node){ NODE_VIEW, .right = sketch.right });
	return make(lowering, sketch);
}

static struct edge
make_count(const struct lowering *lowering, struct edge next, struct edge operand)
{
	const struct formula *formula = lowering->formula;
	struct node count = { NODE_COUNT, .left = formula->left != NULL ? next : (struct edge){ 0 },
		              .right = operand, .bounds = formula->bounds };

	return formula->aggregate != NULL ? make_aggregate(lowering, count) : make(lowering, count);
}

/* It is made before its formula, which reads it. */
static struct node *
view_of(struct lowering lowering, const struct definition *definition)
{
	struct graph *graph = lowering.graph;

	for (size_t i = 0; i < graph->definitions.count; i++) {
		struct node *view = graph->definitions.items[i];

		if (view->rule == &definition->rule && view->stage == lowering.stage)
			return view;
	}
	lowering.rule = &definition->rule;
	lowering.formula = definition->rule.formula;
	lowering.frame = graph->definitions.count + 1;
	lowering.tables_future = lowering.method >= METHOD_LAGGING;

	struct node sketch =
	    placed(&lowering,
	           (struct node){ NODE_VIEW, .variables = variable_bit(definition->arity) - 1 });
	struct node *view = *ARRAY_PUSH(graph->definitions) = graph_make(graph, &sketch);
	view->right = lower(lowering, lowering.formula);
	return view;
}

static struct edge
make_use(const struct lowering *lowering)
{
	struct node *view = view_of(*lowering, lowering->formula->definition);

	return make(lowering, (struct node){ NODE_USE, .is_circular = view->right.node == NULL,
	                                     .variables = lowering->formula->pattern->variables,
	                                     .view = view });
}

static struct edge
combine(const struct lowering *lowering, struct edge left, struct edge right)
{
	const struct formula *formula = lowering->formula;
	bool is_forall = formula->kind == FORMULA_FORALL;

	switch (formula->kind) {
	case FORMULA_TRUE:
	case FORMULA_FALSE:
		return constant(lowering, formula->kind == FORMULA_TRUE);
	case FORMULA_PATTERN:
		return make_pattern(lowering);
	case FORMULA_COMPARISON:
		return make(
		    lowering,
		    (struct node){ .kind = NODE_COMPARISON,
		                   .right = formula->right != NULL ? right : (struct edge){ 0 },
		                   .variables = formula->comparison->variables });
	case FORMULA_USE:
		return formula->right != NULL ? right : make_use(lowering);
	case FORMULA_COUNT:
		return make_count(lowering, left, right);
	case FORMULA_NOT:
		return edge_not(right);
	case FORMULA_EXISTS:
	case FORMULA_FORALL:
		if ((right.node->variables & variable_bit(formula->variable)) == 0)
			return right;
		return edge_flip(
		    make(lowering, (struct node){ .kind = NODE_EXISTS,
		                                  .right = edge_flip(right, is_forall) }),
		    is_forall);
	case FORMULA_AND:
		return make_and(lowering, left, right);
	case FORMULA_OR:
		return make_or(lowering, left, right);
	case FORMULA_IMPLIES:
		return make_or(lowering, edge_not(left), right);
	case FORMULA_IFF:
		return make_iff(lowering, left, right);
	case FORMULA_UNTIL:
		return make_temporal(lowering, NODE_UNTIL, false, left, right);
	case FORMULA_UNLESS:
		return make_unless(lowering, left, right);
	case FORMULA_RELEASE:
		return edge_not(
		    make_temporal(lowering, NODE_UNTIL, false, edge_not(left), edge_not(right)));
	case FORMULA_SINCE:
		return make_temporal(lowering, NODE_SINCE, false, left, right);
	default:
		return make_unary(lowering, right);
	}
}

/* Whether a future that is right under it cannot be left to a duty. */
static bool
encloses(const struct formula *formula)
{
	enum formula_kind kind = formula->kind;

	return kind == FORMULA_COUNT || kind == FORMULA_EXISTS || kind == FORMULA_FORALL ||
	       kind == FORMULA_SINCE ||
	       (kind >= FORMULA_PREVIOUS && kind <= FORMULA_HISTORICALLY) ||
	       (kind == FORMULA_USE && formula->right == NULL);
}

static bool
has_enclosed_future(const struct formula *formula)
{
	return formula != NULL && formula->has_future &&
	       (encloses(formula) || has_enclosed_future(formula->left) ||
	        has_enclosed_future(formula->right));
}

static struct stage *
stage_new(struct graph *graph)
{
	struct stage *stage = arena_allocate(&graph->arena, sizeof *stage);

	*stage = (struct stage){ .number = graph->stages.count };
	return *ARRAY_PUSH(graph->stages) = stage;
}

static struct edge
lower(struct lowering lowering, const struct formula *formula)
{
	lowering.formula = formula;
	lowering.reader = NULL;
	if (lowering.tables_future && formula_looks_ahead(formula)) {
		bool lags = formula->right->has_future ||
		            (formula->left != NULL && formula->left->has_future);

		lowering.reader = lowering.stage;
		lowering.stage = lags ? stage_new(lowering.graph) : NULL;
	}
	lowering.tables_future |= lowering.method >= METHOD_LAGGING && encloses(formula);

	struct edge left = constant(&lowering, true), right = left;
	if (formula->left != NULL)
		left = lower(lowering, formula->left);
	if (formula->right != NULL)
		right = lower(lowering, formula->right);

	struct edge edge = combine(&lowering, left, right);
	struct wording *wording = wording_of(&lowering, edge.node);
	if (wording->said[edge.negated] == NULL)
		wording->said[edge.negated] = formula;
	return edge;
}

struct edge
graph_add(struct graph *graph, const struct rulebook *book, const struct rule *rule,
          const struct formula *formula, enum method method)
{
	bool lags = method == METHOD_ALL_LAGGING
	                ? formula->has_future
	                : method == METHOD_LAGGING && has_enclosed_future(formula);

	return lower((struct lowering){ graph, book, rule, rule, method,
	                                .stage = lags ? stage_new(graph) : NULL,
	                                .tables_future = method == METHOD_ALL_LAGGING },
	             formula);
}
