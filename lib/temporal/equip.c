/* equip.c - give nodes their tables and searches. A node's parts are equipped before it, and so
 * come before it among the chores. */
#include "temporal/equip.h"

#include "temporal/accumulator.h"
#include "temporal/agenda.h"
#include "temporal/delta.h"
#include "temporal/duty.h"
#include "temporal/refusal.h"
#include "temporal/search.h"
#include "temporal/view.h"

void
equip_table(struct monitor *monitor, struct keyed *table, uint64_t variables)
{
	table->memory = &monitor->memory;
	table->workspace = &monitor->workspace;
	table->width = 1 + variables_count(variables);
	table->payload_size = sizeof(uint64_t);
}

static void
declare_name(struct monitor *monitor, struct node *node)
{
	if (node->kind == NODE_PATTERN && value_exists(node->formula->pattern->name))
		node->agenda = agenda_declare(monitor, node->formula->pattern->name);
}

/* A search may read a table that is otherwise only replayed, and so would not be kept. */
bool
equip_search(struct monitor *monitor, const struct search *search)
{
	for (size_t i = 0; i < search->count; i++)
		for (size_t j = 0; j < search->ways[i].count; j++)
			if (!equip_node(monitor, search->ways[i].binders[j].edge.node))
				return false;
	return true;
}

static bool
plan_quantifier(struct monitor *monitor, const struct node *node, struct search *search,
                bool reads_tables)
{
	uint64_t own = variable_bit(node->formula->variable);

	*search = search_plan(&monitor->graph, node->right, own, node->variables, reads_tables);
	return search->variables == own ? equip_search(monitor, search)
	                                : refuse_quantifier(monitor, node);
}

static void
record(struct monitor *monitor, struct node *node)
{
	if (history_records(node) && node_visit(node, VISITED_REPLAYED))
		*ARRAY_PUSH(monitor->remembering) = node;
}

static void
equip_clock(struct monitor *monitor, const struct node *clock)
{
	monitor->reads_time |= clock->formula->aggregate->function == AGGREGATE_NOW;
	monitor->counts_steps |= clock->formula->aggregate->function == AGGREGATE_STEP;
}

static bool
plan_replayed_aggregate(struct monitor *monitor, struct node *node)
{
	uint64_t own = node->formula->aggregate->own & node->right.node->variables;

	node->replayed =
	    search_plan(&monitor->graph, node_operand(node), own, node->variables, false);
	if (node->has_future)
		return refuse_endless(monitor, node);
	return node->replayed.variables == own ||
	       refuse_unbound(monitor, node, own & ~node->replayed.variables, "this aggregate");
}

/* The steps do not tell what a view or a table of the future was. */
static bool
refuse_replay(struct monitor *monitor, const struct node *top)
{
	uint64_t missing = node_is_past(top) || top->kind == NODE_AGGREGATE
	                       ? search_misses(top->right, top->variables)
	                       : 0;

	return missing != 0 ? refuse_unbound(monitor, top, missing, "what this operator looks for")
	                    : refuse_endless(monitor, top);
}

/* Has each step record what replaying this node, which is top or under it, will read. */
static bool
equip_replayed(struct monitor *monitor, const struct node *top, struct node *node)
{
	if (node == NULL)
		return true;
	if (node->kind == NODE_AHEAD || node->kind == NODE_USE || node->kind == NODE_VIEW)
		return refuse_replay(monitor, top);
	declare_name(monitor, node);
	record(monitor, node);

	/* What follows a count in its comparison is replayed only if that is. */
	if (node != top && node_is_supplied(node) && !equip_replayed(monitor, top, node->left.node))
		return false;
	if (!node_visit(node, VISITED_UNDER_REPLAY))
		return true;
	if (node_is_clock(node))
		equip_clock(monitor, node);
	else if (node->kind == NODE_AGGREGATE && !plan_replayed_aggregate(monitor, node))
		return false;
	return (node_is_supplied(node) || equip_replayed(monitor, top, node->left.node)) &&
	       equip_replayed(monitor, top, node_operand(node).node) &&
	       (node->kind != NODE_EXISTS ||
	        plan_quantifier(monitor, node, &node->replayed, false));
}

/* Gives a node a table, and a search for its variables and its right side's. A key has room for
 * one less than all the variables, since the trace comes first. */
static bool
plan_adds(struct monitor *monitor, struct node *node, const char *place)
{
	uint64_t wanted = node->right.node->variables | node->variables;

	equip_table(monitor, &node->table, node->variables);
	node->adds = search_plan(&monitor->graph, node->right, wanted, 0, true);
	if (node->right.node->has_future)
		return refuse_endless(monitor, node);
	if (node->adds.variables != wanted || variables_count(node->variables) == VARIABLES_MAX)
		return refuse_unbound(monitor, node, wanted & ~node->adds.variables, place);
	return equip_search(monitor, &node->adds);
}

static bool
equip_past(struct monitor *monitor, struct node *node)
{
	if (node->keeping != KEPT_IN_TABLE) {
		node->slot = monitor->slot_count++;
		return true;
	}
	if (!plan_adds(monitor, node, "what this operator looks for"))
		return false;
	if (node->kind == NODE_COUNT || edge_is(node->left, true))
		return true;

	uint64_t of_left = node->left.node->variables;
	node->breaks = search_plan(&monitor->graph, edge_not(node->left), of_left, 0, true);
	if (node->breaks.variables != of_left || of_left != node->variables)
		node->own_index =
		    search_index(node, node->breaks.variables == of_left ? of_left : 0);
	return equip_search(monitor, &node->breaks);
}

static bool
equip_aggregate(struct monitor *monitor, struct node *node)
{
	equip_table(monitor, &node->table, node->variables);
	delta_prepare(monitor, node->follows_view ? node->right.node : node, node->follows_view);
	if (!node->follows_view && !plan_adds(monitor, node, "this aggregate"))
		return false;
	node->is_flag = true;
	node->table.payload_size = sizeof(struct accumulator);
	return true;
}

/* Whichever of left and its negation can be searched for is noted. */
static bool
equip_runs(struct monitor *monitor, struct node *node)
{
	struct node runs = node_sketch(NODE_AHEAD, node);
	struct edge failure = edge_not(node->left);

	runs.right = search_reach(failure, true) != REACH_NONE ? failure : node->left;
	node->runs = graph_make(&monitor->graph, &runs);
	return plan_adds(monitor, node->runs, "the left side of this operator");
}

static bool
equip_ahead(struct monitor *monitor, struct node *node)
{
	if (!node->bounds.has_high && !edge_is(node->left, false))
		return refuse_endless(monitor, node);
	/* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a stage has such nodes */
	*ARRAY_PUSH(node->stage->awaited) = node;
	return plan_adds(monitor, node, "what this operator looks for") &&
	       (node->left.node->kind == NODE_TRUE || equip_runs(monitor, node));
}

static bool
equip_view(struct monitor *monitor, struct node *view)
{
	if (!plan_adds(monitor, view,
	               view->formula->aggregate != NULL ? "this aggregate" : "this definition"))
		return false;
	view->is_flag = true;
	view->table.payload_size = 0;
	view_prepare(monitor, view);
	for (size_t i = 0; i < view->sources.count; i++)
		if (!equip_node(monitor, view->sources.items[i].node) ||
		    !equip_search(monitor, &view->sources.items[i].search))
			return false;
	return true;
}

/* What a definition remembers of itself takes note of a step after its view has, and so is put
 * off until that has its place. */
static bool
equip_use(struct monitor *monitor, struct node *use)
{
	size_t first = monitor->deferred.count;

	use->own_index = use_index(use, UINT64_MAX);
	if (use->is_circular)
		return true;

	bool is_ready = equip_node(monitor, use->view);
	for (size_t i = first; is_ready && i < monitor->deferred.count; i++)
		is_ready = equip_node(monitor, monitor->deferred.items[i]);
	monitor->deferred.count = first;
	return is_ready;
}

static bool
is_put_off(const struct monitor *monitor, const struct node *node)
{
	return node->is_strict && node->is_circular &&
	       !(monitor->graph.definitions.items[node->frame - 1]->visits & VISITED_PLACED);
}

static bool
equip_remembering(struct monitor *monitor, struct node *node)
{
	if (!(node->kind == NODE_AGGREGATE ? equip_aggregate(monitor, node)
	      : node->kind == NODE_AHEAD   ? equip_ahead(monitor, node)
	      : node->kind == NODE_VIEW    ? equip_view(monitor, node)
	                                   : equip_past(monitor, node)))
		return false;
	node_visit(node, VISITED_PLACED);
	*ARRAY_PUSH(monitor->remembering) = node;
	return true;
}

bool
equip_node(struct monitor *monitor, struct node *node)
{
	if (node != NULL && is_put_off(monitor, node)) {
		*ARRAY_PUSH(monitor->deferred) = node;
		return true;
	}
	if (node == NULL || !node_visit(node, VISITED_LIVE))
		return true;
	declare_name(monitor, node);
	if (node->stage != NULL)
		record(monitor, node);
	if (node_is_replayed(node)) {
		*ARRAY_PUSH(monitor->replayed) = node;
		monitor->any_step->is_awaited |= node->has_future;
		return equip_replayed(monitor, node, node) &&
		       (!node_is_supplied(node) || equip_node(monitor, node->left.node));
	}
	if (!equip_node(monitor, node->left.node) || !equip_node(monitor, node->right.node))
		return false;
	if (node->kind == NODE_USE)
		return equip_use(monitor, node);
	if (node->kind == NODE_UNTIL) {
		waking_prepare_until(monitor, node);
		return true;
	}
	if (node_is_clock(node)) {
		equip_clock(monitor, node);
		return true;
	}
	if (node->kind >= NODE_COUNT)
		return equip_remembering(monitor, node);
	return node->kind != NODE_EXISTS || plan_quantifier(monitor, node, &node->adds, true);
}
