/* prepare.c - decide how each rule begins, and what its findings will need. */
#include "temporal/duty.h"
#include "temporal/equip.h"
#include "temporal/refusal.h"
#include "temporal/search.h"

/* Follows edges that must hold, as a finding's message will, to each `since` that must not. */
static void
find_witnessed(struct edge edge)
{
	struct node *node = edge.node;

	if (!node_visit(node, (unsigned)VISITED_WITNESS << edge.negated))
		return;
	node->needs_witness |= node->kind == NODE_SINCE && edge.negated;
	if (node->kind != NODE_AND && node->kind != NODE_UNTIL)
		return;
	if (!edge.negated || node->has_future)
		find_witnessed(edge_flip(node->left, edge.negated));
	find_witnessed(edge_flip(node->right, edge.negated));
}

static const struct formula *
without_quantifiers(const struct formula *formula)
{
	while (formula->kind == FORMULA_FORALL)
		formula = formula->right;
	return formula;
}

static void
take_apart(struct monitor *monitor, struct watched_rule *watched)
{
	const struct rule *rule = watched->rule;
	const struct formula *body = without_quantifiers(rule->formula);

	watched->is_repeated = body->kind == FORMULA_ALWAYS && bounds_are_default(body->bounds);
	if (watched->is_repeated || body->kind == FORMULA_INITIALLY)
		body = without_quantifiers(body->right);
	watched->body = watched->conclusion =
	    graph_add(&monitor->graph, monitor->book, rule, body, watched->method);
	watched->stage = watched->body.node->stage;
	watched->has_premise = watched->is_repeated && body->kind == FORMULA_IMPLIES;
	if (!watched->has_premise)
		return;
	watched->premise = watched->body.node->left;
	if (!watched->premise.node->has_future)
		watched->conclusion = edge_not(watched->body.node->right);
}

/* Follows edges that must hold for a finding, to a table of the future that must lack a row. */
static void
find_doubts(struct watched_rule *watched, struct edge edge, bool is_later)
{
	struct node *node = edge.node;

	if (node == NULL || node->stage == NULL ||
	    !node_visit(node, (unsigned)VISITED_DOUBT << (2 * is_later + edge.negated)))
		return;
	if (node->kind == NODE_AHEAD && edge.negated)
		*(is_later ? &watched->doubts_later : &watched->doubts_at_once) = true;
	if (node->kind == NODE_USE)
		find_doubts(watched, (struct edge){ node->view, edge.negated }, is_later);
	is_later |= node->kind == NODE_UNTIL;
	for (int flip = 0; flip <= (node->kind == NODE_IFF || node->kind == NODE_COMPARISON);
	     flip++) {
		find_doubts(watched, edge_flip(node->left, edge.negated != flip), is_later);
		find_doubts(watched, edge_flip(node->right, edge.negated != flip), is_later);
	}
}

/* Rather than try every row of a table at every step, it follows their changes. */
static struct edge
what_to_search(struct monitor *monitor, struct watched_rule *watched)
{
	struct edge failure = edge_not(watched->body);

	watched->is_viewed = watched->method >= METHOD_SOLVING && watched->is_repeated &&
	                     !failure.node->has_future &&
	                     search_reach(failure, true) == REACH_BY_SCAN;
	return watched->is_viewed ? (struct edge){ graph_view(&monitor->graph, failure), false }
	                          : failure;
}

static bool
prepare_rule(struct monitor *monitor, struct watched_rule *watched)
{
	take_apart(monitor, watched);

	uint64_t variables = watched->body.node->variables;
	watched->search =
	    search_plan(&monitor->graph, what_to_search(monitor, watched), variables, 0, true);
	watched->late = variables & ~watched->search.variables;
	if (!refusal_check(monitor, watched) || !equip_node(monitor, watched->body.node) ||
	    !equip_search(monitor, &watched->search))
		return false;
	find_witnessed(watched->conclusion);
	find_doubts(watched, edge_not(watched->body), false);
	if (watched->late != 0) {
		waking_prepare_late(monitor, watched);
		equip_table(monitor, &watched->claims, watched->late);
		keyed_index(&watched->claims, 1);
	}
	if (!watched->is_repeated) {
		watched->slot = monitor->slot_count++;
		monitor->has_first_step = true;
	}
	return true;
}

bool
monitor_prepare(struct monitor *monitor)
{
	bool is_ready = true;

	monitor->any_step = waking_any_step(monitor);
	for (size_t i = 0; i < monitor->rule_count; i++)
		is_ready = prepare_rule(monitor, &monitor->rules[i]) && is_ready;
	for (size_t i = 0; i < monitor->graph.nodes.count; i++) {
		struct node *node = monitor->graph.nodes.items[i];

		if (node->kind == NODE_SINCE && bounds_are_default(node->bounds) &&
		    !node->needs_witness) {
			node->is_flag = true;
			node->table.payload_size = 0;
		}
		monitor->reads_time |= !bounds_are_default(node->bounds);
		monitor->reads_fields |= node->kind == NODE_COMPARISON && history_records(node);
	}
	monitor->keeps_history = monitor->replayed.count > 0 || monitor->graph.stages.count > 0;
	return is_ready;
}
