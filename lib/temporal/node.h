/* node.h - rules as one graph, in which equal parts are shared and few operators are left.
 *
 * Negation is a mark on an edge. Every past operator is a `since`, and every future one an
 * `until`: `once f` is `true since f`; `earlier f` is the same but strict, which leaves out the
 * current step; and `previous f` is a strict `false since f`. */
#ifndef TEMPORAL_NODE_H
#define TEMPORAL_NODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "store/keyed.h"
#include "temporal/formula.h"

/* A time or a distance, in billionths. Pools align to eight bytes only. */
__extension__ typedef __int128 moment __attribute__((aligned(8)));

/* Greater than any distance, yet safe to add to any time. */
#define FOREVER ((moment)1 << 120)

struct edge {
	struct node *node;
	bool negated;
};

/* The order matters: from NODE_COUNT on, a node remembers something. */
enum node_kind {
	NODE_TRUE,
	NODE_PATTERN,
	NODE_COMPARISON, /* right is its first count, if it has any */
	NODE_AND,
	NODE_IFF, /* never of the future */
	NODE_EXISTS,
	NODE_COUNT, /* left is the next count of its comparison, if any */
	NODE_SINCE,
	NODE_UNTIL,

	/* These are tables, whatever their variables. */
	NODE_AGGREGATE, /* as a count: see aggregate.h */
	NODE_AHEAD,     /* an `until`, for a stage that lags: see stage.h */
	NODE_VIEW,      /* of right: see view.h */
	NODE_USE,       /* of a definition that uses itself */
};

/* How far the monitor goes for a rule. Each does what those before it do. */
enum method {
	METHOD_PLAIN,
	METHOD_SOLVING,     /* equations bind, and there are views */
	METHOD_LAGGING,     /* a future under anything but a future or a connective is a table */
	METHOD_ALL_LAGGING, /* every future is */
};

/* The nodes that take each step at the same time. NULL stands for those that take it at once. */
struct stage {
	size_t number;
	ARRAY(struct node *) awaited; /* the tables of the future that it reads */
	struct agenda *agenda;
};

/* How the past is remembered for a `since` or a count. */
enum keeping {
	KEPT_IN_TRACE,   /* it has no variables: one window */
	KEPT_IN_TABLE,   /* its operand binds them all: a window for each binding */
	KEPT_IN_HISTORY, /* neither: the steps themselves, read again for each question */
};

/* One way to find bindings: match each of these in turn. See search.h. */
struct way {
	struct binder *binders;
	size_t count;
	uint64_t binds;
};

struct search {
	struct way *ways;
	size_t count;
	const struct node *pattern; /* if to match it is all there is to do; else NULL */
	uint64_t variables;         /* that every way binds, of those that were wanted */
};

/* Something that can happen at a step and wake a duty: see waking.c. */
struct stimulus {
	struct edge edge;
	uint64_t variables; /* whose values must be the duty's */
	uint64_t seed;
	size_t subscribers;
	bool is_awaited; /* by some duty, if only one day */
};

struct stimuli {
	struct stimulus **items;
	size_t count;
};

struct node {
	enum node_kind kind;
	bool has_future, is_strict;
	bool is_word;       /* a pattern that is a bare word */
	bool is_flag;       /* it keeps no windows: a `since` need only know that it holds */
	bool needs_witness; /* a `since` whose holding may be what breaks a rule */
	bool is_circular;   /* it has in it a use of the definition that it is part of */
	bool is_watched;    /* it lists its changes: see delta.h */
	bool is_of_present; /* an aggregate with [now] for bounds */
	bool follows_view;  /* and then, unless it is replayed, its right is a view */
	bool keeps_rows;    /* a view that stands for `once` */
	bool is_remade;     /* a view that is made again at each step */
	enum keeping keeping;
	struct edge left, right;
	uint64_t variables;            /* that are free in it */
	bool is_capture;               /* a pattern that is one field against one variable */
	size_t field;                  /* of a word or a capture */
	const struct agenda *agenda;   /* of the name that a pattern asks for, or NULL */
	const struct formula *formula; /* that it was first made for, of `rule` */

	/* Of a past or future operator. The two limits are set at the first step. */
	struct bounds bounds;
	moment low, high;

	size_t slot;                /* in each trace, if it is kept there */
	struct keyed table;         /* or else by trace and variables, to windows */
	size_t own_index;           /* of the table, to find the rows to drop; or of a use's view */
	size_t sweep_at;            /* so many rows */
	struct search adds, breaks; /* bindings at which right may hold, and left may not */
	struct search replayed;     /* of `exists`, as `adds` but for an earlier step */

	uint64_t guards;   /* of an `and`: late variables without which it is false */
	uint64_t unknowns; /* of a comparison: the variables that it can bind */
	size_t quantity;   /* of an aggregate: the variable that holds it */
	union {
		struct node *view; /* that a use reads */
		struct node *runs; /* NULL, or the second table of an `ahead`: see ahead.c */
	};
	ARRAY(struct view_source) sources; /* of a view */
	ARRAY(struct delta *) changes;     /* at this step, if it is watched */
	size_t queues, queued; /* the first of their slots in each trace; how much is in them all */

	/* Of a pattern, in the step in hand: see batch.h. */
	ARRAY(const struct sighting *) matches;
	struct lookup *lookups;

	struct stage *stage;
	enum method method;
	size_t frame; /* 0, or the number of the definition whose variables it has */

	/* What history.c has worked out, lest it follow every path to a node that is shared. */
	uint64_t pruning, reached; /* the last that came here, and its earliest position */
	moment span_of_past;       /* once VISITED_SPAN */

	struct stimulus *stimulus[2]; /* by whether it is negated */
	struct stimuli wakes[2];      /* an `until`: by whether its lower bound has been reached */

	struct span text; /* of a pattern without variables, once it has been written */
	const struct rule *rule, *owner; /* that names its variables, and that first needed it */
	size_t number;
	unsigned visits; /* a bit for each pass that has been here */
};

enum visit {
	VISITED_LIVE = 1,
	VISITED_REPLAYED = 2,
	VISITED_BOUNDS = 4,   /* and the next bit, if under a past operator */
	VISITED_WITNESS = 16, /* and the next bit, if negated */
	VISITED_QUEUES = 64,
	VISITED_PLACED = 128, /* among the chores */
	VISITED_UNDER_REPLAY = 256,
	VISITED_DOUBT = 512, /* and the next three bits */
	VISITED_SPAN = 8192,
};

/* True the first time only. */
static inline bool
node_visit(struct node *node, unsigned visit)
{
	bool is_first = (node->visits & visit) == 0;

	node->visits |= visit;
	return is_first;
}

static inline struct edge
edge_flip(struct edge edge, bool flip)
{
	return (struct edge){ edge.node, edge.negated != flip };
}

static inline struct edge
edge_not(struct edge edge)
{
	return edge_flip(edge, true);
}

static inline bool
edge_is(struct edge edge, bool constant)
{
	return edge.node->kind == NODE_TRUE && edge.negated != constant;
}

static inline bool
node_is_past(const struct node *node)
{
	return node->kind == NODE_SINCE || node->kind == NODE_COUNT;
}

/* Whether it is a number for a comparison, and `left` is then no part of it. */
static inline bool
node_is_supplied(const struct node *node)
{
	return node->kind == NODE_COUNT || node->kind == NODE_AGGREGATE;
}

/* Whether an equation may bind a column of a past operator's table. Without types that is a last
 * resort, for 5 equals the cell 5.0 but would not find its row. */
static inline bool
method_tables_equations(enum method method)
{
	return method >= METHOD_LAGGING;
}

/* Whether it is step() or now(). */
static inline bool
node_is_clock(const struct node *node)
{
	return node->kind == NODE_AGGREGATE && node->formula->aggregate->function >= AGGREGATE_STEP;
}

/* Whether its operand is read at earlier steps, as far as its bounds go. */
static inline bool
node_reaches_back(const struct node *node)
{
	return node_is_past(node) ||
	       (node->kind == NODE_AGGREGATE && !node_is_clock(node) && !node->is_of_present);
}

/* Whether its table says nothing that the other tables and the step do not. */
static inline bool
node_is_derived(const struct node *node)
{
	return node->follows_view ||
	       (node->kind == NODE_VIEW && !node->is_strict && !node->keeps_rows);
}

/* What an aggregate is of, but for any view. */
static inline struct edge
node_operand(const struct node *node)
{
	return node->follows_view ? node->right.node->right : node->right;
}

/* Whether the current step is within its bounds. */
static inline bool
node_includes_now(const struct node *node)
{
	return !node->is_strict && bounds_start_at_zero(node->bounds);
}

/* Whether it is evaluated by replay.h. */
static inline bool
node_is_replayed(const struct node *node)
{
	return node->keeping == KEPT_IN_HISTORY ||
	       (node->has_future && node->kind != NODE_AND && node->kind != NODE_UNTIL);
}

static inline uint64_t
variable_bit(size_t variable)
{
	return UINT64_C(1) << variable;
}

static inline size_t
variables_count(uint64_t set)
{
	return (size_t)__builtin_popcountll(set);
}

/* Takes the lowest variable out of a set. */
static inline size_t
variables_take(uint64_t *set)
{
	size_t variable = (size_t)__builtin_ctzll(*set);

	*set &= *set - 1;
	return variable;
}

/* How one rule wrote a node. Another that shares it may have other words and other variables. */
struct wording {
	const struct rule *rule;
	const struct node *node;
	const struct formula *whole;   /* that the rule first needed it for, maybe as a part */
	const struct formula *said[2]; /* just it, by whether it is negated; or NULL */
};

/* All zeros is empty. Children come before their parents, but for those of a definition's view. */
struct graph {
	struct arena arena;
	struct map by_shape, wordings;
	ARRAY(struct node *) nodes;
	ARRAY(struct node *) definitions; /* their views, one for each stage that uses them */
	ARRAY(struct stage *) stages;
	bool without_tables;
};

/* The node like this sketch, made if need be. book serves to tell patterns apart. */
struct edge graph_intern(struct graph *graph, const struct rulebook *book,
                         const struct node *sketch);

/* A node that is shared with nothing. Its parts may be set later. */
struct node *graph_make(struct graph *graph, const struct node *sketch);

struct edge graph_true(struct graph *graph, struct stage *stage);

/* A sketch of a node of this kind, which belongs where `like` does. */
struct node node_sketch(enum node_kind kind, const struct node *like);

struct node *graph_view(struct graph *graph, struct edge edge);

/* The first is made if need be. The second is of a node that is in the rule's formula. */
struct wording *graph_claim_wording(struct graph *graph, const struct rule *rule,
                                    const struct node *node, const struct formula *whole);
const struct wording *graph_wording(const struct graph *graph, const struct rule *rule,
                                    const struct node *node);

/* lowering.c: adds a formula of a rule, in a new stage if it lags. */
struct edge graph_add(struct graph *graph, const struct rulebook *book, const struct rule *rule,
                      const struct formula *formula, enum method method);

/* Leaves the nodes' tables to their owner. */
void graph_free(struct graph *graph);

#endif
