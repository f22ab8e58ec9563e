/* history.c - record steps for replay, and forget those that no bound can reach. */
#include "temporal/history.h"

#include <stdlib.h>

#include "temporal/present.h"
#include "temporal/search.h"
#include "temporal/stage.h"

enum { FIRST_PRUNING = 8 };

bool
history_records(const struct node *node)
{
	return node->kind == NODE_PATTERN ||
	       (node->kind == NODE_COMPARISON && node->formula->comparison->field_count > 0);
}

static size_t
steps_size(const struct history *history)
{
	return history->steps.capacity * sizeof *history->steps.items;
}

static struct history *
history_new(struct trace *trace, size_t stage_count)
{
	struct history *history =
	    memory_zeroed(1, sizeof *history + stage_count * sizeof *history->lags);

	history->trace = trace;
	for (size_t i = 0; i < stage_count; i++)
		history->lags[i].first_unsure = UINT64_MAX;
	return history;
}

struct old_step *
history_extend(struct monitor *monitor)
{
	struct trace *trace = monitor->trace;

	if (trace->history == NULL)
		trace->history = history_new(trace, monitor->graph.stages.count);
	monitor->memory.map_bytes -= steps_size(trace->history);

	struct old_step *step = ARRAY_PUSH(trace->history->steps);
	monitor->memory.map_bytes += steps_size(trace->history);
	return memset(step, 0, sizeof *step);
}

void
history_begin_step(struct monitor *monitor, const struct chore *chore)
{
	(void)chore;
	*history_extend(monitor) =
	    (struct old_step){ monitor->now, NULL, monitor->step, monitor_here(monitor) };
	monitor->trace->history->needed = monitor->trace->steps;
}

void
history_add(struct monitor *monitor, struct old_step *step, struct node *node,
            const struct value *values, size_t count)
{
	size_t size = sizeof(struct sighting) + count * sizeof *values +
	              tuple_size(&monitor->workspace, values, count);
	struct sighting *sighting = pool_allocate(&monitor->memory.pool, size);

	*sighting = (struct sighting){ step->sightings, node, size };
	tuple_keep(&monitor->workspace, sighting->values, values, count,
	           (char *)(sighting->values + count));
	step->sightings = sighting;
}

struct recording {
	struct old_step *step;
	struct node *node;
};

static bool
record_match(struct monitor *monitor, void *context)
{
	const struct recording *recording = context;
	struct value values[VARIABLES_MAX];
	size_t count = bindings_gather(monitor, recording->node->variables, values);

	history_add(monitor, recording->step, recording->node, values, count);
	return true;
}

void
history_record(struct monitor *monitor, struct old_step *step, struct node *node)
{
	struct recording recording = { step, node };

	if (node->kind == NODE_COMPARISON) {
		const struct comparison *comparison = node->formula->comparison;

		for (size_t i = 0; i < comparison->field_count; i++)
			monitor->old_fields[i] = monitor->fields[comparison->fields[i]];
		history_add(monitor, step, node, monitor->old_fields, comparison->field_count);
	} else if (node->variables != 0) {
		search_pattern(monitor, node, node->variables, record_match, &recording);
	} else if (holds(monitor, (struct edge){ node, false })) {
		history_add(monitor, step, node, NULL, 0);
	}
}

void
history_note(struct monitor *monitor, const struct chore *chore)
{
	struct history *history = monitor->trace->history;

	history_record(monitor, &history->steps.items[history->steps.count - 1], chore->node);
}

bool
sighting_visit(struct monitor *monitor, const struct sighting *sighting, uint64_t binds,
               bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	const struct value *value = sighting->values;

	for (uint64_t rest = sighting->node->variables; rest != 0; value++) {
		size_t variable = variables_take(&rest);

		if (binds & variable_bit(variable))
			monitor->bindings[variable] = *value;
		else if (!ground_equal(*value, monitor->bindings[variable]))
			return true;
	}
	return visit != NULL && visit(monitor, context);
}

uint64_t
history_first_since(const struct history *history, moment time, uint64_t last)
{
	uint64_t first = history->start;

	while (first < last) {
		uint64_t middle = first + (last - first) / 2;

		if (history_step(history, middle)->time < time)
			first = middle + 1;
		else
			last = middle;
	}
	return first;
}

/* The earliest step that is read to evaluate a node at this position or a later one, but for what
 * this pruning has found already. */
static uint64_t
reach(const struct history *history, uint64_t pruning, struct node *node, uint64_t position)
{
	if (node == NULL || (node->pruning == pruning && node->reached <= position))
		return position;
	node->pruning = pruning;
	node->reached = position;

	uint64_t inner = position;
	if (node->kind == NODE_SINCE && edge_is(node->left, false))
		inner -= position > history->start;
	else if (node_reaches_back(node))
		inner = history_first_since(
		    history, history_step(history, position)->time - node->high, position);

	uint64_t left =
	    reach(history, pruning, node->left.node, node_is_supplied(node) ? position : inner);
	uint64_t right = reach(history, pruning, node->right.node, inner);
	return left < right ? left : right;
}

void
history_forget(struct monitor *monitor, struct old_step *step)
{
	for (struct sighting *sighting; (sighting = step->sightings) != NULL;) {
		step->sightings = sighting->next;
		pool_return(&monitor->memory.pool, sighting, sighting->size);
	}
}

static void
forget_steps(struct monitor *monitor, struct history *history, size_t count)
{
	for (size_t i = 0; i < count; i++)
		history_forget(monitor, &history->steps.items[i]);
	history->start += count;
	history->steps.count -= count;
	memmove(history->steps.items, history->steps.items + count,
	        history->steps.count * sizeof *history->steps.items);
}

void
history_end_step(struct monitor *monitor, const struct chore *chore)
{
	struct history *history = monitor->trace->history;

	(void)chore;
	if (history->steps.count < history->prune_at)
		return;

	uint64_t oldest = stage_earliest(monitor, history);
	history->needed = oldest = oldest < history->needed ? oldest : history->needed;
	monitor->prunings++;
	for (size_t i = 0; i < monitor->replayed.count; i++) {
		uint64_t position =
		    reach(history, monitor->prunings, monitor->replayed.items[i], history->needed);

		oldest = position < oldest ? position : oldest;
	}
	forget_steps(monitor, history, (size_t)(oldest - history->start));
	history->prune_at = 2 * history->steps.count + FIRST_PRUNING;
}

/* How far back in time a node can read. */
static moment
span_of_past(struct node *node)
{
	if (node == NULL)
		return 0;
	if (!node_visit(node, VISITED_SPAN))
		return node->span_of_past;

	moment left = span_of_past(node->left.node), right = span_of_past(node->right.node);
	moment sum = (left > right ? left : right) + (node_reaches_back(node) ? node->high : 0);
	return node->span_of_past = sum < FOREVER ? sum : FOREVER;
}

bool
history_is_over(const struct monitor *monitor, const struct trace *trace, moment now)
{
	for (size_t i = 0; i < monitor->replayed.count; i++)
		if (now - trace->now <= span_of_past(monitor->replayed.items[i]))
			return false;
	return true;
}

void
history_free(struct monitor *monitor, struct trace *trace)
{
	if (trace->history == NULL)
		return;
	forget_steps(monitor, trace->history, trace->history->steps.count);
	monitor->memory.map_bytes -= steps_size(trace->history);
	free(trace->history->steps.items);
	free(trace->history);
}
