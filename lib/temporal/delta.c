/* delta.c - lists and queues of changes. */
#include "temporal/delta.h"

#include "temporal/past.h"

void
delta_prepare(struct monitor *monitor, struct node *node, bool is_watched)
{
	node->is_watched |= is_watched;
	if (!node_visit(node, VISITED_QUEUES))
		return;
	node->queues = monitor->slot_count;
	monitor->slot_count += QUEUE_COUNT;
	*ARRAY_PUSH(monitor->changing) = node;
}

struct delta *
delta_new(struct monitor *monitor, unsigned kinds, const struct value *tuple, size_t count)
{
	size_t size = sizeof(struct delta) + count * sizeof *tuple +
	              tuple_size(&monitor->workspace, tuple, count);
	struct delta *delta = pool_allocate(&monitor->memory.pool, size);

	delta->size = (uint32_t)size;
	delta->kinds = kinds;
	tuple_keep(&monitor->workspace, delta->values, tuple, count,
	           (char *)(delta->values + count));
	return delta;
}

void
delta_free(struct monitor *monitor, struct delta *delta)
{
	pool_return(&monitor->memory.pool, delta, delta->size);
}

void
delta_enqueue(struct monitor *monitor, struct node *node, enum queue queue, moment due,
              struct delta *delta)
{
	void **last = &monitor->trace->slots[node->queues + queue];
	struct delta *before = *last != NULL ? *last : delta;

	delta->due = due;
	delta->next = delta; /* a ring of one, if it is the first */
	delta->next = before->next;
	before->next = delta;
	monitor->trace->holdings += *last == NULL && delta_holds_quantities(node, queue);
	node->queued++;
	*last = delta;
}

struct delta *
delta_take(struct monitor *monitor, struct node *node, enum queue queue, moment now)
{
	void **slot = &monitor->trace->slots[node->queues + queue];
	struct delta *last = *slot, *first = last != NULL ? last->next : NULL;

	if (first == NULL || first->due > now)
		return NULL;
	last->next = first->next;
	node->queued--;
	if (first == last) {
		*slot = NULL;
		monitor->trace->holdings -= delta_holds_quantities(node, queue);
	}
	return first;
}

NEVER_INLINE void
delta_note(struct monitor *monitor, struct node *node, unsigned kinds, const struct value *tuple)
{
	struct delta *delta = delta_new(monitor, kinds, tuple, variables_count(node->variables));

	if (node->is_strict || monitor->is_sweeping)
		delta_enqueue(monitor, node, QUEUE_NEXT_STEP, -FOREVER, delta);
	else
		*ARRAY_PUSH(node->changes) = delta;
}

void
delta_schedule(struct monitor *monitor, struct node *node, const struct value *tuple, size_t count)
{
	if (node->low > 0)
		delta_enqueue(monitor, node, QUEUE_ENTERING, monitor->now + node->low,
		              delta_new(monitor, GAINED, tuple, count));
	if (node->bounds.has_high)
		delta_enqueue(monitor, node, QUEUE_LEAVING, monitor->now + node->high + 1,
		              delta_new(monitor, LOST, tuple, count));
}

void
delta_schedule_positions(struct monitor *monitor, struct node *node, const struct value *tuple,
                         moment from, moment to)
{
	size_t count = variables_count(node->variables);

	delta_enqueue(monitor, node, QUEUE_ENTERING, from,
	              delta_new(monitor, GAINED, tuple, count));
	delta_enqueue(monitor, node, QUEUE_LEAVING, to + 1, delta_new(monitor, LOST, tuple, count));
}

void
delta_free_list(struct monitor *monitor, struct node *node)
{
	while (node->changes.count > 0)
		delta_free(monitor, node->changes.items[--node->changes.count]);
}

/* What an aggregate queues is quantities, which it takes itself. */
void
delta_begin_step(struct monitor *monitor, const struct chore *chore)
{
	struct node *node = chore->node;

	delta_free_list(monitor, node);
	for (enum queue queue = 0; queue < QUEUE_COUNT && !delta_holds_quantities(node, queue);
	     queue++)
		for (struct delta *due;
		     (due = delta_take(monitor, node, queue, past_now(monitor, node))) != NULL;)
			*ARRAY_PUSH(node->changes) = due;
}

void
delta_free_queues(struct monitor *monitor, struct trace *trace)
{
	struct trace *current = monitor->trace;

	monitor->trace = trace;
	for (size_t i = 0; i < monitor->changing.count * QUEUE_COUNT; i++)
		for (struct delta *delta;
		     (delta = delta_take(monitor, monitor->changing.items[i / QUEUE_COUNT],
		                         (enum queue)(i % QUEUE_COUNT), 2 * FOREVER)) != NULL;)
			delta_free(monitor, delta);
	monitor->trace = current;
}
