/* aggregate.c - add quantities to their groups, and take them away again. An entry is a tuple of a
 * group's variables, and then a quantity. */
#include "temporal/aggregate.h"

#include "temporal/accumulator.h"
#include "temporal/delta.h"
#include "temporal/past.h"
#include "temporal/search.h"

static void
accumulate(struct monitor *monitor, struct node *node, const struct value *entry, int sign)
{
	size_t width = variables_count(node->variables);
	struct value key[VARIABLES_MAX];

	key[0] = trace_value(monitor->trace);
	memcpy(key + 1, entry, width * sizeof *key);

	struct accumulator *accumulator = past_claim(monitor, node, key);
	accumulator_add(accumulator, node->formula->aggregate->function, entry[width], sign,
	                &monitor->memory, &monitor->workspace);
	if (accumulator->count == 0)
		past_remove(monitor, node, accumulator);
	if (node->is_watched)
		delta_note(monitor, node, GAINED | LOST, entry);
}

/* Under bindings at which its formula has begun to hold, or ceased to. */
static void
take_quantity(struct monitor *monitor, struct node *node, int sign)
{
	size_t width = variables_count(node->variables),
	       mark = arena_position(&monitor->workspace.heap);
	struct value entry[VARIABLES_MAX];

	bindings_gather(monitor, node->variables, entry);
	entry[width] =
	    accumulator_admit(node->formula->aggregate, monitor->bindings[node->quantity],
	                      &monitor->workspace.heap, &monitor->fault);
	if (value_exists(entry[width])) {
		delta_schedule(monitor, node, entry, width + 1);
		if (node->low == 0)
			accumulate(monitor, node, entry, sign);
	}
	arena_release(&monitor->workspace.heap, mark);
}

static bool
take_binding(struct monitor *monitor, void *context)
{
	struct node *node = context;

	if (search_is_exact(&node->adds, node->right) || holds(monitor, node->right))
		take_quantity(monitor, node, 1);
	return monitor_has_room(monitor);
}

static void
pass_time(struct monitor *monitor, struct node *node, moment now)
{
	for (enum queue queue = QUEUE_ENTERING; queue <= QUEUE_LEAVING; queue++) {
		for (struct delta *due; (due = delta_take(monitor, node, queue, now)) != NULL;) {
			accumulate(monitor, node, due->values, queue == QUEUE_ENTERING ? 1 : -1);
			delta_free(monitor, due);
		}
	}
}

static void
follow_view(struct monitor *monitor, struct node *node)
{
	const struct node *view = node->right.node;

	for (size_t i = 0; i < view->changes.count; i++) {
		const struct delta *delta = view->changes.items[i];

		bindings_scatter(monitor, view->variables, delta->values);
		take_quantity(monitor, node, delta->kinds == GAINED ? 1 : -1);
	}
	bindings_clear(monitor, view->variables);
}

void
aggregate_update(struct monitor *monitor, const struct chore *chore)
{
	struct node *node = chore->node;

	if (node->follows_view) {
		follow_view(monitor, node);
		return;
	}
	pass_time(monitor, node, monitor->now);
	if (chore->may_add)
		search_run(monitor, &node->adds, NULL, take_binding, node);
}

void
aggregate_expire(struct monitor *monitor, struct trace *trace)
{
	struct trace *current = monitor->trace;

	monitor->trace = trace;
	for (size_t i = 0; i < monitor->changing.count; i++) {
		struct node *node = monitor->changing.items[i];

		if (node->kind == NODE_AGGREGATE)
			pass_time(monitor, node, past_clock(monitor, trace, node));
	}
	monitor->trace = current;
}

struct value
aggregate_clock(const struct formula *clock, uint64_t position, moment time, struct arena *arena)
{
	if (clock->aggregate->function == AGGREGATE_STEP)
		return value_small((int64_t)position);
	if (time / BILLION > INT64_MAX)
		return NO_VALUE;
	return time % BILLION == 0 ? value_from_integer(arena, (int64_t)(time / BILLION))
	                           : value_from_float(arena, (double)((long double)time / BILLION));
}

struct value
aggregate_value(struct monitor *monitor, const struct node *node)
{
	struct arena *heap = &monitor->workspace.heap;

	if (node_is_clock(node))
		return aggregate_clock(node->formula, monitor->trace->steps, monitor->now, heap);
	return accumulator_value(past_find(monitor, node), node->formula->aggregate, heap);
}

struct freeing {
	enum aggregation function;
	struct table_memory *memory;
};

static void
free_accumulator(void *context, void *row)
{
	const struct freeing *freeing = context;

	accumulator_free(row, freeing->function, freeing->memory);
}

void
aggregate_free(struct monitor *monitor, struct node *node)
{
	keyed_free(&node->table, monitor->memory.pool.large_count > 0 ? free_accumulator : NULL,
	           &(struct freeing){ node->formula->aggregate->function, &monitor->memory });
}
