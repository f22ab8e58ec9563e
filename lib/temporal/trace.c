/* trace.c - traces and their clocks. */
#include "temporal/trace.h"

#include "temporal/aggregate.h"
#include "temporal/delta.h"
#include "temporal/past.h"

enum { FIRST_SWEEP = 1024 };

static void
release(void *context, void *row)
{
	struct monitor *monitor = context;
	struct trace *trace = row;

	delta_free_queues(monitor, trace);
	for (size_t i = 0; i < monitor->slot_count; i++)
		window_free(trace->slots[i], &monitor->memory.pool);
	history_free(monitor, trace);
}

static bool
is_blank(struct monitor *monitor, struct trace *trace)
{
	moment now = trace_time(monitor, trace);

	if (trace->steps > 0)
		aggregate_expire(monitor, trace);
	if (trace->holdings > 0 || !history_is_over(monitor, trace, now))
		return false;
	for (size_t i = 0; i < monitor->remembering.count; i++) {
		const struct node *node = monitor->remembering.items[i];

		if (node_is_past(node) && node->keeping == KEPT_IN_TRACE &&
		    !window_is_over(trace->slots[node->slot], now))
			return false;
	}
	return true;
}

/* One that has derived rows must wait until their tables have been gone through. */
static bool
release_if_blank(void *context, void *row)
{
	struct monitor *monitor = context;
	struct trace *trace = row;

	trace->is_doomed = is_blank(monitor, trace);
	if (!trace->is_doomed || trace->has_derived)
		return false;
	release(monitor, trace);
	return true;
}

static bool
release_doomed(void *context, void *row)
{
	bool is_doomed = ((struct trace *)row)->is_doomed;

	if (is_doomed)
		release(context, row);
	return is_doomed;
}

/* Returns how many rows are left in the tables that it went through. */
static size_t
sweep(struct monitor *monitor)
{
	const struct graph *graph = &monitor->graph;
	size_t left = 0;
	bool has_derived = false;

	for (size_t i = 0; i < graph->nodes.count; i++) {
		struct node *node = graph->nodes.items[i];

		if (node->table.rows.count > 0 && node_rows_expire(node)) {
			past_sweep(monitor, node);
			left += node->table.rows.count;
		}
	}
	keyed_sweep(&monitor->traces, release_if_blank, monitor);
	for (size_t i = 0; i < graph->nodes.count; i++) {
		struct node *node = graph->nodes.items[i];

		if (node->table.memory != NULL && node_is_derived(node)) {
			past_drop_doomed(monitor, node);
			left += node->table.rows.count;
			has_derived = true;
		}
	}
	if (has_derived)
		keyed_sweep(&monitor->traces, release_doomed, monitor);
	return left;
}

/* Forgets the traces that a new one could not be told from. Without a promise of order, a key's
 * time must be remembered, to see it run backwards. */
static void
trace_sweep(struct monitor *monitor)
{
	monitor->is_sweeping = !monitor->has_first_step && !monitor->counts_steps &&
	                       (monitor->options.ordered || !monitor->reads_time);

	size_t rows = monitor->is_sweeping ? sweep(monitor) : 0;
	monitor->is_sweeping = false;
	monitor->sweep_at = 2 * monitor->traces.rows.count + rows / 4 + FIRST_SWEEP;
}

struct trace *
trace_find(struct monitor *monitor, const struct value *key)
{
	uint64_t hash = keyed_hash(&monitor->traces, key);
	struct trace *trace = keyed_find(&monitor->traces, key, hash);

	if (trace != NULL)
		return trace;
	if (monitor->traces.rows.count >= monitor->sweep_at || monitor->options.sweeps_always)
		trace_sweep(monitor);
	trace = keyed_add(&monitor->traces, key, hash);
	trace->now = -FOREVER;
	return trace;
}

bool
monitor_has_trace(const struct monitor *monitor, const struct value *key)
{
	return keyed_find(&monitor->traces, key, keyed_hash(&monitor->traces, key)) != NULL;
}

void
monitor_forget(struct monitor *monitor, const struct value *key)
{
	struct trace *trace = keyed_find(&monitor->traces, key, keyed_hash(&monitor->traces, key));

	if (trace == NULL || trace->holdings > 0 || trace->has_derived)
		return;
	release(monitor, trace);
	keyed_remove(&monitor->traces, trace);
	monitor->trace = NULL;
}

void
trace_free_all(struct monitor *monitor)
{
	bool holds_more = monitor->keeps_history || monitor->memory.pool.large_count > 0;

	keyed_free(&monitor->traces, holds_more ? release : NULL, monitor);
}

static bool
measure(struct monitor *monitor, const struct node *node, struct duration duration, moment *length)
{
	struct instant start = monitor->first_time, later;
	const char *fault = NULL;

	*length = (moment)duration.whole * BILLION + duration.billionths;
	if (*length == 0 || (start.kind == INSTANT_NONE && !duration.has_unit))
		return true;
	if (start.kind == INSTANT_NONE)
		fault =
		    "this bound has a unit, but the log has no times: name their field with --time, or count steps, as in [0,5]";
	else if ((fault = instant_add(start, duration, monitor->options.time_unit, &later)) == NULL)
		*length = moment_of(later) - moment_of(start);
	return fault == NULL ||
	       source_error(monitor->diag, node->rule->source, node->formula->offset, "%s", fault);
}

bool
trace_start_clock(struct monitor *monitor, struct instant first_time)
{
	monitor->first_time = first_time;
	monitor->latest = -FOREVER;
	monitor->has_times = monitor->first_time.kind != INSTANT_NONE;
	monitor->has_one_clock =
	    monitor->traces.width == 0 || (monitor->options.ordered && monitor->has_times);
	for (size_t i = 0; i < monitor->graph.nodes.count; i++) {
		struct node *node = monitor->graph.nodes.items[i];

		if (!measure(monitor, node, node->bounds.low, &node->low) ||
		    !measure(monitor, node, node->bounds.high, &node->high))
			return false;
		monitor->counts_steps |= node_is_clock(node) && !monitor->has_times;
		node->low += node->bounds.low_is_open;
		node->high =
		    node->bounds.has_high ? node->high - node->bounds.high_is_open : FOREVER;
	}
	return true;
}

static bool
refuse_setback(struct monitor *monitor)
{
	const struct event *event = monitor->scene->event;
	const char *mends =
	    monitor->traces.width == 0
		? "check each case by itself with --by FIELD, or put the log in order with"
	    : monitor->options.ordered ? "leave out --ordered, or put the log in order with"
				       : "put the log in order with";

	monitor->text.length = 0;
	instant_write(&monitor->text, event->time);
	return diag_error(
	    monitor->diag, event->at,
	    "time runs backwards, to %s, and a rule has a bound: %s --sort or --reorder DURATION",
	    buffer_string(&monitor->text), mends);
}

bool
trace_set_odd_time(struct monitor *monitor)
{
	const struct event *event = monitor->scene->event;
	const struct trace *trace = monitor->trace;
	bool is_timed = event->time.kind != INSTANT_NONE;

	if (monitor->has_times) {
		monitor->now =
		    monitor->has_one_clock || trace->steps == 0 ? monitor->latest : trace->now;
		return !is_timed || refuse_setback(monitor);
	}
	monitor->now = (moment)trace->steps * BILLION;
	return !is_timed ||
	       diag_error(
		   monitor->diag, event->at,
		   "this event has a time, but the first had none, so bounds have counted steps: "
		   "give the first a time, or say --time none");
}
