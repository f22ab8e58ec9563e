/* present.c - evaluate on demand. Only the past operators remember anything. */
#include "temporal/present.h"

#include "temporal/aggregate.h"
#include "temporal/past.h"
#include "temporal/replay.h"
#include "temporal/search.h"
#include "temporal/view.h"

static bool
stop(struct monitor *monitor, void *context)
{
	(void)monitor;
	(void)context;
	return false;
}

static bool
stop_if_holds(struct monitor *monitor, void *edge)
{
	return !holds(monitor, *(const struct edge *)edge);
}

struct value
present_supplied(struct monitor *monitor, struct node *count)
{
	if (count->keeping == KEPT_IN_HISTORY)
		return replay_supplied_now(monitor, count);
	return count->kind == NODE_AGGREGATE ? aggregate_value(monitor, count)
	                                     : value_small(past_count(monitor, count));
}

/* Binds the nameless variables of a comparison, and returns them. */
static uint64_t
supply(struct monitor *monitor, const struct node *node)
{
	uint64_t supplied = 0;

	for (struct node *count = node->right.node; count != NULL; count = count->left.node) {
		monitor->bindings[count->formula->variable] = present_supplied(monitor, count);
		supplied |= variable_bit(count->formula->variable);
	}
	return supplied;
}

static bool
compare(struct monitor *monitor, const struct node *node)
{
	size_t mark = arena_position(&monitor->workspace.heap);
	uint64_t supplied = supply(monitor, node);
	bool truth = comparison_holds(node->formula->comparison, monitor->fields, monitor->bindings,
	                              &monitor->fault);

	bindings_clear(monitor, supplied);
	arena_release(&monitor->workspace.heap, mark);
	return truth;
}

struct value
present_solve(struct monitor *monitor, const struct node *equation, size_t unknown)
{
	uint64_t supplied = supply(monitor, equation);
	struct value value =
	    comparison_solve(equation->formula->comparison, unknown, monitor->fields,
	                     monitor->bindings, &monitor->workspace.heap, &monitor->fault);

	bindings_clear(monitor, supplied);
	return value;
}

static NEVER_INLINE bool
leaf_holds(struct monitor *monitor, struct node *node)
{
	if ((node->variables & monitor->unbound) != 0)
		return false;
	switch (node->kind) {
	case NODE_PATTERN:
		return !search_pattern(monitor, node, 0, stop, NULL);
	case NODE_COMPARISON:
		return compare(monitor, node);
	case NODE_EXISTS:
		return !search_run(monitor, &node->adds, NULL, stop_if_holds, &node->right);
	case NODE_USE:
		return !use_visit(monitor, node, node->own_index, 0, NULL, NULL);
	default:
		if (node->keeping == KEPT_IN_HISTORY)
			return replay_holds_now(monitor, node);
		return window_first(past_window(monitor, node), past_now(monitor, node)) != NULL;
	}
}

NEVER_INLINE bool
node_holds(struct monitor *monitor, struct node *node)
{
	if (node->kind == NODE_AND)
		return holds(monitor, node->left) && holds(monitor, node->right) &&
		       (node->guards & monitor->unbound) == 0;
	if (node->kind == NODE_SINCE && node->keeping == KEPT_IN_TRACE)
		return window_first(monitor->trace->slots[node->slot], monitor->now) != NULL;

	if (node->kind == NODE_PATTERN && !monitor->is_broad)
		return (node->variables & monitor->unbound) == 0 && event_matches(monitor, node);
	if (node->kind == NODE_IFF)
		return holds(monitor, node->left) == holds(monitor, node->right);
	return leaf_holds(monitor, node);
}
