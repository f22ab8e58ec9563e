/* search.h - find the bindings at which a formula may hold now, without trying every value.
 *
 * Wherever `(a(?x) or b(?x)) and not c(?x)` holds, a(?x) or b(?x) matches: those are its two
 * ways. A search yields what its ways match, each binding once, and the caller tests it. */
#ifndef TEMPORAL_SEARCH_H
#define TEMPORAL_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

#include "temporal/node.h"
#include "temporal/present.h"

struct old_step;

/* A pattern to match, a table to read, an equation to solve, or a formula without variables that
 * must hold. */
struct binder {
	struct edge edge;
	uint64_t binds;
	size_t index; /* of the table, by the variables that are bound by then */
};

/* How all the bindings at which a formula holds can be found, to be the rows of a table. */
enum reach {
	REACH_NONE,
	REACH_BY_STEP, /* from what the current step has */
	REACH_BY_SCAN, /* only by reading all of some table */
};

enum reach search_reach(struct edge edge, bool solves);

/* Those of the wanted variables that a search would not bind. */
uint64_t search_misses(struct edge edge, uint64_t wanted);

/* Whether a search reads every row of some table. */
bool search_reads_whole(const struct search *search);

/* Those of the wanted variables that patterns alone bind wherever edge holds. */
uint64_t search_matches(struct edge edge, uint64_t wanted);

/* Plans a search for the wanted variables, when the given ones are bound already. It reads no
 * table unless reads_tables. Makes the indexes that it will use. */
struct search search_plan(struct graph *graph, struct edge edge, uint64_t wanted, uint64_t given,
                          bool reads_tables);

/* Whether all that it yields is sure to satisfy edge, because that is just its one pattern. */
static inline bool
search_is_exact(const struct search *search, struct edge edge)
{
	return search->pattern == edge.node && !edge.negated;
}

/* The number of the index, made if need be, of a node's table by trace and these variables. */
size_t search_index(struct node *node, uint64_t variables);

/* way.c, for the planner. The variables that a way binds, with those that its equations then can;
 * the binders that are needed for the wanted ones, in the best order; and the indexes for those. */
uint64_t way_closure(const struct way *way, uint64_t given);
struct way way_order(struct arena *arena, struct way raw, uint64_t wanted, uint64_t given);
void way_make_indexes(const struct way *way);

/* Calls visit with these variables unbound for the while. */
bool search_hiding(struct monitor *monitor, uint64_t hidden,
                   bool (*visit)(struct monitor *monitor, void *context), void *context);

/* The general halves of the two functions below, which are inlined so that visit can be too. The
 * first is for a step of facts, or a batch. */
bool search_broad(struct monitor *monitor, const struct node *pattern,
                  bool (*visit)(struct monitor *monitor, void *context), void *context);
bool search_ways(struct monitor *monitor, const struct search *search, const struct old_step *step,
                 bool (*visit)(struct monitor *monitor, void *context), void *context);

/* Calls visit for each match of a pattern, with these of its variables bound in the monitor's own
 * bindings, until it returns false; then returns false. A binding may repeat. */
static ALWAYS_INLINE bool
search_pattern(struct monitor *monitor, const struct node *pattern, uint64_t binds,
               bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	if (UNLIKELY(monitor->is_broad))
		return search_broad(monitor, pattern, visit, context);

	bool goes_on = !event_matches(monitor, pattern) || visit(monitor, context);
	bindings_clear(monitor, binds);
	return goes_on;
}

/* The same for a whole search, which gives each binding once. step is NULL for the current one. */
static ALWAYS_INLINE bool
search_run(struct monitor *monitor, const struct search *search, const struct old_step *step,
           bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	if (search->pattern != NULL && step == NULL && !monitor->is_broad)
		return search_pattern(monitor, search->pattern, search->variables, visit, context);
	return search->variables == 0 ? visit(monitor, context)
	                              : search_ways(monitor, search, step, visit, context);
}

#endif
