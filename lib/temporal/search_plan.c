/* search_plan.c - work out the ways of a formula: what must match for it to hold. */
#include "temporal/search.h"

/* Past these, a way that says less will do. */
enum { PRODUCT_MAX = 256, PLANNING_STEPS = 20000, PLANNING_BYTES = 32 << 20 };

struct planner {
	struct arena *arena;
	uint64_t wanted;
	uint64_t given;
	bool reads_tables, shuns_equations;
	bool is_wide;        /* it looks at what joins the wanted variables too, and at equations */
	size_t steps, start; /* so far; and the arena's position before them */
};

static bool
is_out_of_room(const struct planner *planner)
{
	return arena_position(planner->arena) - planner->start > PLANNING_BYTES;
}

/* With no edge, the way says nothing: any binding may do. */
static struct search
one_way(struct planner *planner, const struct edge *edge)
{
	struct way *way = arena_allocate(planner->arena, sizeof *way);

	*way = (struct way){ .binders = arena_allocate(planner->arena, sizeof *way->binders),
		             .count = edge != NULL };
	if (edge != NULL) {
		way->binds = edge->node->kind != NODE_COMPARISON ? edge->node->variables : 0;
		way->binders[0] = (struct binder){ .edge = *edge };
	}
	return (struct search){ .ways = way, .count = 1 };
}

static struct search
either(struct planner *planner, struct search a, struct search b)
{
	if (is_out_of_room(planner))
		return one_way(planner, NULL);

	struct way *ways = arena_allocate(planner->arena, (a.count + b.count) * sizeof *ways);
	for (size_t i = 0; i < a.count + b.count; i++)
		ways[i] = i < a.count ? a.ways[i] : b.ways[i - a.count];
	return (struct search){ .ways = ways, .count = a.count + b.count };
}

static uint64_t
bound_by_all(const struct planner *planner, struct search search)
{
	uint64_t wanted = planner->wanted;

	for (size_t i = 0; i < search.count; i++)
		wanted &= way_closure(&search.ways[i], planner->given);
	return wanted;
}

/* Whether one of its ways says nothing at all. */
static bool
is_idle(struct search search)
{
	for (size_t i = 0; i < search.count; i++)
		if (search.ways[i].count == 0)
			return true;
	return false;
}

static struct way
joined(struct planner *planner, struct way a, struct way b)
{
	struct way way = { arena_allocate(planner->arena,
		                          (a.count + b.count) * sizeof *way.binders),
		           a.count + b.count, a.binds | b.binds };

	for (size_t i = 0; i < way.count; i++)
		way.binders[i] = i < a.count ? a.binders[i] : b.binders[i - a.count];
	return way;
}

/* Each way of one with each of the other; or just one of the two, if that is nearly as good. */
static struct search
both(struct planner *planner, struct search a, struct search b)
{
	uint64_t by_a = bound_by_all(planner, a), by_b = bound_by_all(planner, b);

	if (b.count > 1 && (planner->is_wide ? is_idle(b) : (by_b & ~by_a) == 0))
		return a;
	if (a.count > 1 && planner->is_wide && is_idle(a))
		return b;
	if ((a.count > 1 && !planner->is_wide && (by_a & ~by_b) == 0) ||
	    a.count * b.count > PRODUCT_MAX || is_out_of_room(planner))
		return variables_count(by_a) >= variables_count(by_b) ? a : b;

	struct way *ways = arena_allocate(planner->arena, a.count * b.count * sizeof *ways);
	for (size_t i = 0; i < a.count * b.count; i++)
		ways[i] = joined(planner, a.ways[i / b.count], b.ways[i % b.count]);
	return (struct search){ .ways = ways, .count = a.count * b.count };
}

/* A comparison that is false of an empty count can hold only where the count has a row. */
static bool
needs_count(struct edge edge, const struct node *count)
{
	const struct comparison *comparison = edge.node->formula->comparison;
	const struct aggregate *aggregate = count->formula->aggregate;
	struct value bindings[VARIABLES_MAX] = { 0 },
		     empty = aggregate != NULL ? aggregate->empty : value_small(0);
	const char *fault = NULL;

	if (count->keeping != KEPT_IN_TABLE || count->variables == 0)
		return false;
	if (!value_exists(empty))
		return !edge.negated;
	if (comparison->field_count > 0 ||
	    comparison->variables != variable_bit(count->formula->variable))
		return false;
	bindings[count->formula->variable] = empty;
	return comparison_holds(comparison, NULL, bindings, &fault) == edge.negated;
}

static struct search
ways_of_comparison(struct planner *planner, struct edge edge)
{
	struct search search = one_way(planner, planner->is_wide && !planner->shuns_equations &&
	                                                !edge.negated && edge.node->unknowns != 0
	                                            ? &edge
	                                            : NULL);

	for (struct node *count = edge.node->right.node; planner->reads_tables && count != NULL;
	     count = count->left.node)
		if (needs_count(edge, count))
			search =
			    both(planner, search, one_way(planner, &(struct edge){ count, false }));
	return search;
}

static struct search ways_of(struct planner *planner, struct edge edge);

static struct search
ways_of_pair(struct planner *planner, struct edge left, struct edge right, bool needs_both)
{
	struct search a = ways_of(planner, left), b = ways_of(planner, right);

	return needs_both ? both(planner, a, b) : either(planner, a, b);
}

/* The past or the future may be empty, so the current step says little of them. */
static struct search
ways_of_temporal(struct planner *planner, struct edge edge)
{
	const struct node *node = edge.node;

	if (node->kind >= NODE_AHEAD)
		return one_way(planner, !edge.negated && planner->reads_tables ? &edge : NULL);
	if (edge.negated && node_includes_now(node))
		return ways_of(planner, edge_not(node->right));
	if (!edge.negated && node->keeping == KEPT_IN_TABLE && planner->reads_tables)
		return one_way(planner, &edge);
	if (!edge.negated && !node->is_strict)
		return ways_of_pair(planner, node->right, node->left, false);
	return one_way(planner, NULL);
}

static struct search
ways_of(struct planner *planner, struct edge edge)
{
	const struct node *node = edge.node;
	struct edge left = node->left, right = node->right;

	if (edge_is(edge, false))
		return (struct search){ 0 };
	if (node->variables == 0 && !node->has_future && planner->reads_tables)
		return one_way(planner, &edge);
	if ((node->variables & (planner->is_wide ? UINT64_MAX : planner->wanted)) == 0 ||
	    ++planner->steps > PLANNING_STEPS)
		return one_way(planner, NULL);
	switch (node->kind) {
	case NODE_PATTERN:
		return one_way(planner, edge.negated ? NULL : &edge);
	case NODE_COMPARISON:
		return ways_of_comparison(planner, edge);
	case NODE_AND:
		return ways_of_pair(planner, edge_flip(left, edge.negated),
		                    edge_flip(right, edge.negated), !edge.negated);
	case NODE_IFF:
		right = edge_flip(right, edge.negated);
		struct search with_left = ways_of_pair(planner, left, right, true);
		return either(planner, with_left,
		              ways_of_pair(planner, edge_not(left), edge_not(right), true));
	case NODE_EXISTS:
		return edge.negated ? one_way(planner, NULL) : ways_of(planner, right);
	default:
		return ways_of_temporal(planner, edge);
	}
}

static struct search
plan_once(struct planner planner, struct edge edge)
{
	planner.start = arena_position(planner.arena);

	struct search search = ways_of(&planner, edge);
	search.variables = bound_by_all(&planner, search);
	for (size_t i = 0; i < search.count; i++)
		search.ways[i] =
		    way_order(planner.arena, search.ways[i], search.variables, planner.given);
	return search;
}

static bool
is_all_patterns(const struct search *search)
{
	for (size_t i = 0; i < search->count; i++)
		for (size_t j = 0; j < search->ways[i].count; j++)
			if (search->ways[i].binders[j].edge.node->kind != NODE_PATTERN)
				return false;
	return true;
}

/* Where patterns find all that is wanted, to look further would only add ways. */
static struct search
plan(struct planner planner, struct edge edge)
{
	struct search narrow = plan_once(planner, edge);

	if (!planner.reads_tables || planner.wanted == 0 ||
	    (narrow.variables == planner.wanted && is_all_patterns(&narrow)))
		return narrow;
	planner.is_wide = true;

	struct search wide = plan_once(planner, edge);
	return (narrow.variables & ~wide.variables) == 0 ? wide : narrow;
}

/* The variables that a search would bind, and whether it would read a whole table. */
static uint64_t
foresee(struct planner planner, struct edge edge, bool *scans)
{
	struct arena arena = { 0 };

	planner.arena = &arena;

	struct search search = plan(planner, edge);
	*scans = search_reads_whole(&search);
	arena_free(&arena);
	return search.variables;
}

uint64_t
search_misses(struct edge edge, uint64_t wanted)
{
	return wanted & ~foresee((struct planner){ .wanted = wanted, .reads_tables = true }, edge,
	                         &(bool){ false });
}

uint64_t
search_matches(struct edge edge, uint64_t wanted)
{
	return foresee((struct planner){ .wanted = wanted }, edge, &(bool){ false });
}

enum reach
search_reach(struct edge edge, bool solves)
{
	uint64_t wanted = edge.node->variables;
	bool scans;

	if (variables_count(wanted) == VARIABLES_MAX ||
	    foresee((struct planner){ .wanted = wanted,
	                              .reads_tables = true,
	                              .shuns_equations = !solves },
	            edge, &scans) != wanted)
		return REACH_NONE;
	return scans ? REACH_BY_SCAN : REACH_BY_STEP;
}

struct search
search_plan(struct graph *graph, struct edge edge, uint64_t wanted, uint64_t given,
            bool reads_tables)
{
	struct search search = plan(
	    (struct planner){ &graph->arena, wanted, given, .reads_tables = reads_tables }, edge);

	for (size_t i = 0; i < search.count; i++)
		way_make_indexes(&search.ways[i]);
	if (search.count == 1 && search.ways->count == 1 &&
	    search.ways->binds == search.variables && search.variables != 0 &&
	    search.ways->binders->edge.node->kind == NODE_PATTERN)
		search.pattern = search.ways->binders->edge.node;
	return search;
}
