/* ahead.c - fill the table of `left until right`, whose windows are of positions and not of times.
 *
 * Where right holds, the operator holds at the earlier steps that are within its bounds and from
 * which left has held without a break. A second table tells how far back that is: it has each
 * binding's last run of left, or if that holds wherever nothing happens, its last failure. */
#include "temporal/delta.h"
#include "temporal/past.h"
#include "temporal/search.h"
#include "temporal/stage.h"

/* Adds positions to the window of the monitor's bindings. Neither end ever moves back. */
static void
extend(struct monitor *monitor, struct node *table, moment from, moment to)
{
	struct value key[VARIABLES_MAX];

	past_key(monitor, table, key);

	struct window **window = past_claim(monitor, table, key);
	if (*window != NULL)
		window_advance(*window, past_clock(monitor, monitor->trace, table));

	struct stretch *last = window_last(*window);
	if (last == NULL || last->to + 1 < from) {
		last = window_push(window, &monitor->memory.pool);
		last->from = from;
	}
	last->to = to;
	if (table->is_watched)
		delta_schedule_positions(monitor, table, key + 1, from, to);
}

/* The first position from which left has held up to the one before this. */
static moment
start_of_run(struct monitor *monitor, const struct node *node)
{
	moment position = monitor->trace->steps;

	if (node->runs == NULL)
		return edge_is(node->left, true) ? 0 : position;

	const struct stretch *last = window_last(past_window(monitor, node->runs));
	if (node->runs->right.negated != node->left.negated)
		return last != NULL ? last->to + 1 : 0;
	return last != NULL && last->to + 1 == position ? last->from : position;
}

static bool
add_binding(struct monitor *monitor, void *context)
{
	struct node *node = context;
	const struct history *history = monitor->trace->history;
	uint64_t position = monitor->trace->steps;

	if (!search_is_exact(&node->adds, node->right) && !holds(monitor, node->right))
		return true;

	moment from = start_of_run(monitor, node) - node->is_strict,
	       to = (moment)position - node->is_strict;
	if (node->bounds.has_high) {
		moment within = history_first_since(history, monitor->now - node->high, position);

		from = within > from ? within : from;
	}
	if (node->low > 0)
		to = (moment)history_first_since(history, monitor->now - node->low + 1, position) -
		     1;
	if (from <= to)
		extend(monitor, node, from, to);
	return monitor_has_room(monitor);
}

static bool
add_to_run(struct monitor *monitor, void *context)
{
	struct node *runs = context;

	if (holds(monitor, runs->right))
		extend(monitor, runs, monitor->trace->steps, monitor->trace->steps);
	return monitor_has_room(monitor);
}

void
ahead_update(struct monitor *monitor, const struct chore *chore)
{
	struct node *node = chore->node, *runs = node->runs;

	if (chore->may_add)
		search_run(monitor, &node->adds, NULL, add_binding, node);
	past_tidy(monitor, node);
	if (runs == NULL)
		return;
	search_run(monitor, &runs->adds, NULL, add_to_run, runs);
	past_tidy(monitor, runs);
}
