/* cost.c - tell a rule's author which part of it makes a step cost more than a constant, and
 * which rule takes the most memory. */
#include <stdlib.h>

#include "temporal/delta.h"
#include "temporal/duty.h"
#include "temporal/search.h"
#include "temporal/window.h"

/* Whether a duty is woken by steps that have nothing to do with its own values. */
static bool
wakes_all(const struct node *until)
{
	for (size_t i = 0; i < until->wakes[1].count; i++) {
		const struct stimulus *stimulus = until->wakes[1].items[i];

		if (stimulus->variables == 0 && stimulus->edge.node != until->left.node &&
		    stimulus->edge.node != until->right.node)
			return until->variables != 0 && !edge_is(until->left, false);
	}
	return false;
}

static const char *
cost_of(const struct node *node)
{
	if (node_is_replayed(node) && node->has_future)
		return "without --lag the steps are kept, and read again, for";
	if (node_is_replayed(node))
		return "the steps are kept, and read again, for";
	if (node->kind == NODE_VIEW && !node->is_remade)
		return NULL;
	if (search_reads_whole(&node->adds) || search_reads_whole(&node->breaks))
		return "every value seen so far is tried for";
	return node->kind == NODE_UNTIL && wakes_all(node)
	           ? "every open duty is tested, whatever its values, for"
	           : NULL;
}

/* seen is by number: `unless` and `<->` share their operands, so paths may double at each. */
static const struct node *
first_costly(const struct node *node, bool *seen)
{
	if (node == NULL || seen[node->number])
		return NULL;
	seen[node->number] = true;
	if (cost_of(node) != NULL)
		return node;

	const struct node *found = first_costly(node->left.node, seen);
	return found != NULL ? found : first_costly(node->right.node, seen);
}

void
monitor_describe(const struct monitor *monitor, size_t rule, struct buffer *out)
{
	const struct watched_rule *watched = &monitor->rules[rule];
	bool *seen = memory_zeroed(monitor->graph.nodes.count, sizeof *seen);
	const struct node *node = first_costly(watched->body.node, seen);
	size_t start = out->length;

	free(seen);
	if (node != NULL) {
		buffer_format(out, "Slow on long traces: %s ", cost_of(node));
		formula_write(out, graph_wording(&monitor->graph, watched->rule, node)->whole,
		              &(struct naming){ &monitor->book->vocabulary,
		                                .names = watched->rule->variable_names });
	} else if (watched->is_repeated && !watched->is_viewed &&
	           search_reads_whole(&watched->search)) {
		buffer_append_string(
		    out,
		    "Slow on long traces: every value seen so far is tried, as no atom of the current step binds it");
	}
	if (watched->stage != NULL)
		buffer_format(
		    out, "%sIt lags: a step is judged once the bounds of its future have passed",
		    out->length > start ? ". " : "");
}

static size_t
bytes_of(const struct node *node)
{
	const struct keyed *table = &node->table;
	size_t bytes =
	    table->rows.count * (table->payload_size + (table->width + 2) * sizeof(struct value)) +
	    node->queued * sizeof(struct delta);

	for (size_t i = 0; !node->is_flag && i < table->rows.capacity; i++)
		if (table->rows.slots[i].item != NULL)
			bytes += window_bytes(*(struct window **)table->rows.slots[i].item);
	return bytes;
}

/* What the traces hold for a node. A history is laid to each of those that need it. */
static size_t
bytes_in_traces(const struct monitor *monitor, const struct node *node)
{
	bool has_window =
	    node_is_past(node) && node->keeping == KEPT_IN_TRACE && (node->visits & VISITED_LIVE);
	bool has_history = node_is_replayed(node) || node->kind == NODE_AHEAD;
	size_t bytes = 0;

	for (size_t i = 0; (has_window || has_history) && i < monitor->traces.rows.capacity; i++) {
		const struct trace *trace = monitor->traces.rows.slots[i].item;

		if (trace != NULL && has_window)
			bytes += sizeof *trace + window_bytes(trace->slots[node->slot]);
		else if (trace != NULL && trace->history != NULL)
			bytes += trace->history->steps.capacity * sizeof(struct old_step);
	}
	return bytes;
}

const struct rule *
monitor_hungriest(const struct monitor *monitor)
{
	const struct rule *rules = monitor->book->rules.items;
	size_t *bytes = memory_zeroed(monitor->rule_count, sizeof *bytes), most = 0;

	for (const struct link *link = monitor->duties; link != NULL; link = link->next) {
		const struct duty *duty = (const struct duty *)link;

		bytes[duty->rule->rule - rules] +=
		    duty->size + duty->capacity * sizeof(struct part);
	}
	for (size_t i = 0; i < monitor->graph.nodes.count; i++) {
		const struct node *node = monitor->graph.nodes.items[i];

		if (node->owner != NULL)
			bytes[node->owner - rules] +=
			    bytes_of(node) + bytes_in_traces(monitor, node);
	}
	for (size_t i = 0; i < monitor->rule_count; i++)
		most = bytes[i] > bytes[most] ? i : most;
	free(bytes);
	return &rules[most];
}
