/* residual.c - formula progression. */
#include "temporal/residual.h"

#include "temporal/history.h"
#include "temporal/present.h"

/* The truth that settles a junction whatever else is under it. */
static enum truth
decisive(enum part_kind kind)
{
	return kind == PART_ALL ? TRUTH_NO : TRUTH_YES;
}

/* Both are open. One that is already of this kind gives up its own first part. */
static NEVER_INLINE void
merge(struct parts *parts, enum part_kind kind, size_t start, size_t middle)
{
	struct part *items = parts->array.items;

	if (items[middle].kind == kind)
		memmove(items + middle, items + middle + 1,
		        (--parts->array.count - middle) * sizeof *items);
	if (items[start].kind != kind) {
		(void)ARRAY_PUSH(parts->array);
		items = parts->array.items;
		memmove(items + start + 1, items + start,
		        (parts->array.count - start - 1) * sizeof *items);
	}
	items[start] =
	    (struct part){ .size = (uint32_t)(parts->array.count - start), .kind = (uint8_t)kind };
}

enum truth
residual_join(struct parts *parts, enum part_kind kind, enum truth first, enum truth second,
              size_t start, size_t middle)
{
	if (second == decisive(kind)) {
		parts->array.count = start;
		return second;
	}
	if (first == TRUTH_OPEN && second == TRUTH_OPEN)
		merge(parts, kind, start, middle);
	return second == TRUTH_OPEN ? second : first;
}

static ALWAYS_INLINE enum truth
keep(struct monitor *monitor, enum part_kind kind, struct edge edge, moment anchor)
{
	*ARRAY_PUSH(monitor->built.array) =
	    (struct part){ anchor, edge.node, 1, (uint8_t)kind, edge.negated };
	return TRUTH_OPEN;
}

/* A leaf's `until` has come out false. */
static enum truth
fail_until(struct monitor *monitor, struct edge edge, moment anchor, enum cause_kind why)
{
	if (edge.negated)
		return TRUTH_YES;
	monitor->cause = (struct cause){ why, edge, anchor };
	return TRUTH_NO;
}

static ALWAYS_INLINE enum truth begin(struct monitor *monitor, struct edge edge);

static ALWAYS_INLINE enum truth
step_until(struct monitor *monitor, struct edge edge, moment anchor)
{
	const struct node *node = edge.node;
	struct parts *built = &monitor->built;
	enum part_kind outer = edge.negated ? PART_ALL : PART_ANY,
		       inner = edge.negated ? PART_ANY : PART_ALL;
	size_t start = built->array.count;
	enum truth now = monitor->now - anchor >= node->low
	                     ? begin(monitor, edge_flip(node->right, edge.negated))
	                     : (enum truth)outer;

	if (now == decisive(outer))
		return now;
	if (now != TRUTH_OPEN && edge_is(node->left, true))
		return keep(monitor, PART_UNTIL, edge, anchor);

	size_t middle = built->array.count;
	enum truth later = begin(monitor, edge_flip(node->left, edge.negated));
	size_t last = built->array.count;
	if (later == decisive(inner))
		later = fail_until(monitor, edge, anchor, CAUSE_INTERRUPTION);
	else
		later = residual_join(built, inner, later, keep(monitor, PART_UNTIL, edge, anchor),
		                      middle, last);
	return residual_join(built, outer, now, later, start, middle);
}

static enum truth
move_until(struct monitor *monitor, struct edge edge, moment anchor, enum motion motion)
{
	if (monitor->now - anchor > edge.node->high)
		return fail_until(monitor, edge, anchor, CAUSE_DEADLINE);
	if (motion == MOTION_CLOSE)
		return fail_until(monitor, edge, anchor, CAUSE_END);
	return motion == MOTION_STEP ? step_until(monitor, edge, anchor)
	                             : keep(monitor, PART_UNTIL, edge, anchor);
}

static NEVER_INLINE enum truth
move_replayed(struct monitor *monitor, struct edge edge, uint64_t position, enum motion motion)
{
	enum truth truth = truth_flip(
	    replay_truth(monitor, edge.node, position, motion == MOTION_CLOSE), edge.negated);

	if (truth == TRUTH_NO)
		monitor->cause = (struct cause){ CAUSE_PRESENT, edge, 0 };
	return truth == TRUTH_OPEN ? keep(monitor, PART_REPLAYED, edge, position) : truth;
}

static NEVER_INLINE enum truth
begin_junction(struct monitor *monitor, struct edge edge)
{
	enum part_kind kind = edge.negated ? PART_ANY : PART_ALL;
	size_t start = monitor->built.array.count;
	enum truth first = begin(monitor, edge_flip(edge.node->left, edge.negated));

	if (first == decisive(kind))
		return first;

	size_t middle = monitor->built.array.count;
	return residual_join(&monitor->built, kind, first,
	                     begin(monitor, edge_flip(edge.node->right, edge.negated)), start,
	                     middle);
}

static enum truth
begin_future(struct monitor *monitor, struct edge edge)
{
	const struct node *node = edge.node;

	if (UNLIKELY(++monitor->unfoldings > monitor->max_unfoldings || monitor->fault != NULL))
		return (enum truth)monitor_give_up(monitor, monitor_is_tangled, node);
	if (node->kind == NODE_UNTIL)
		return node->is_strict ? keep(monitor, PART_UNTIL, edge, monitor->now)
		                       : step_until(monitor, edge, monitor->now);
	if (node->kind == NODE_AND && (node->guards & monitor->unbound) == 0)
		return begin_junction(monitor, edge);
	if ((node->variables & monitor->unbound) != 0)
		return (enum truth)edge.negated;
	return move_replayed(monitor, edge, history_end(monitor->trace->history) - 1, MOTION_STEP);
}

static ALWAYS_INLINE enum truth
begin(struct monitor *monitor, struct edge edge)
{
	if (edge.node->has_future)
		return begin_future(monitor, edge);
	if (holds(monitor, edge))
		return TRUTH_YES;
	monitor->cause.kind = CAUSE_PRESENT;
	monitor->cause.edge = edge;
	return TRUTH_NO;
}

static enum truth
move(struct monitor *monitor, const struct part *part, enum motion motion)
{
	enum part_kind kind = part->kind;
	struct edge edge = { part->node, part->negated };
	size_t start = monitor->built.array.count;

	if (kind == PART_UNTIL)
		return move_until(monitor, edge, part->anchor, motion);
	if (kind == PART_REPLAYED)
		return move_replayed(monitor, edge, (uint64_t)part->anchor, motion);
	if (kind == PART_UNBEGUN)
		return begin(monitor, edge);

	enum truth truth = (enum truth)kind;
	for (const struct part *child = part + 1;
	     child < part + part->size && truth != decisive(kind); child += child->size) {
		size_t middle = monitor->built.array.count;

		truth = residual_join(&monitor->built, kind, truth, move(monitor, child, motion),
		                      start, middle);
	}
	return truth;
}

static enum truth
finish(struct monitor *monitor, enum truth truth)
{
	monitor->unfoldings = 0;
	return truth == TRUTH_OPEN && monitor->built.array.count > 1 && monitor->fault == NULL
	           ? residual_simplify(monitor)
	           : truth;
}

enum truth
residual_begin(struct monitor *monitor, struct edge edge)
{
	monitor->built.array.count = 0;
	return finish(monitor, begin(monitor, edge));
}

enum truth
residual_move(struct monitor *monitor, const struct part *parts, enum motion motion)
{
	monitor->built.array.count = 0;
	return finish(monitor, move(monitor, parts, motion));
}
