/* way.c - put the binders of a way in the order that tries the fewest bindings. */
#include "temporal/search.h"
#include "temporal/view.h"

enum role_in_way { AS_FILTER, AS_PATTERN, AS_EQUATION, AS_TABLE };

static enum role_in_way
role_in_way(const struct node *node)
{
	return node->variables == 0            ? AS_FILTER
	       : node->kind == NODE_PATTERN    ? AS_PATTERN
	       : node->kind == NODE_COMPARISON ? AS_EQUATION
	                                       : AS_TABLE;
}

static bool
is_solvable(const struct node *node, uint64_t bound)
{
	uint64_t missing = node->variables & ~bound;

	return variables_count(missing) == 1 && (missing & node->unknowns) != 0;
}

uint64_t
way_closure(const struct way *way, uint64_t given)
{
	uint64_t bound = way->binds | given, before;

	do {
		before = bound;
		for (size_t i = 0; i < way->count; i++)
			if (is_solvable(way->binders[i].edge.node, bound))
				bound |= way->binders[i].edge.node->variables;
	} while (bound != before);
	return bound;
}

static void
take(struct way *way, struct edge edge, uint64_t given)
{
	uint64_t binds = edge.node->variables & ~given & ~way->binds;

	way->binders[way->count++] = (struct binder){ edge, .binds = binds };
	way->binds |= binds;
}

/* How good it would be to take a binder next; 0 if it is no use. An equation in a rule without
 * types yields to any table: 5 equals the cell 5.0, but would not find its row. */
static size_t
merit_of(const struct node *node, uint64_t bound, uint64_t wanted, uint64_t in_tables)
{
	enum {
		BINDS_WANTED = 2 * VARIABLES_MAX,
		IS_JOINED = 2 * BINDS_WANTED,
		IS_SOLVED = 2 * IS_JOINED
	};
	uint64_t binds = node->variables & ~bound;

	if (binds == 0 || (node->kind == NODE_COMPARISON && !is_solvable(node, bound)))
		return 0;
	if (node->kind == NODE_COMPARISON)
		return node->rule->is_typed || (binds & in_tables) == 0 ? IS_SOLVED : 1;
	return (binds != node->variables ? (size_t)IS_JOINED : 0) +
	       ((binds & wanted) != 0 ? (size_t)BINDS_WANTED : 0) + VARIABLES_MAX + 2 -
	       variables_count(binds);
}

/* Some binder is of use, as long as the closure has a variable that is not bound. */
static struct edge
best_of(struct way raw, uint64_t bound, uint64_t wanted)
{
	struct edge best = raw.binders->edge;
	size_t most = 0;

	for (size_t i = 0; i < raw.count; i++) {
		size_t merit = merit_of(raw.binders[i].edge.node, bound, wanted, raw.binds);

		if (merit > most) {
			most = merit;
			best = raw.binders[i].edge;
		}
	}
	return best;
}

/* Patterns are cheap, and go first. A filter is worth testing only ahead of a table. */
struct way
way_order(struct arena *arena, struct way raw, uint64_t wanted, uint64_t given)
{
	struct way way = { arena_allocate(arena, raw.count * sizeof *way.binders), 0, 0 };

	for (size_t i = 0; i < raw.count; i++)
		if (role_in_way(raw.binders[i].edge.node) == AS_PATTERN &&
		    (raw.binders[i].edge.node->variables & wanted & ~way.binds) != 0)
			take(&way, raw.binders[i].edge, given);
	if ((wanted & ~way.binds) == 0)
		return way;
	way.count = way.binds = 0;
	for (enum role_in_way role = AS_PATTERN + 1; role-- > AS_FILTER;)
		for (size_t i = 0; i < raw.count; i++)
			if (role_in_way(raw.binders[i].edge.node) == role)
				take(&way, raw.binders[i].edge, given);
	while ((wanted & ~way.binds) != 0)
		take(&way, best_of(raw, way.binds | given, wanted), given);
	return way;
}

/* The columns of a table that hold these variables, and the trace. */
static uint64_t
columns_of(const struct node *node, uint64_t variables)
{
	uint64_t columns = 1, column = 2;

	for (uint64_t rest = node->variables; rest != 0; column <<= 1)
		if (variables & variable_bit(variables_take(&rest)))
			columns |= column;
	return columns;
}

size_t
search_index(struct node *node, uint64_t variables)
{
	return keyed_index(&node->table, columns_of(node, variables));
}

void
way_make_indexes(const struct way *way)
{
	for (size_t i = 0; i < way->count; i++) {
		struct binder *binder = &way->binders[i];
		struct node *node = binder->edge.node;

		if (role_in_way(node) == AS_TABLE)
			binder->index = node->kind == NODE_USE ? use_index(node, ~binder->binds)
			                                       : search_index(node, ~binder->binds);
	}
}

bool
search_reads_whole(const struct search *search)
{
	for (size_t i = 0; i < search->count; i++) {
		for (size_t j = 0; j < search->ways[i].count; j++) {
			const struct binder *binder = &search->ways[i].binders[j];

			if (role_in_way(binder->edge.node) == AS_TABLE &&
			    binder->binds == binder->edge.node->variables)
				return true;
		}
	}
	return false;
}
