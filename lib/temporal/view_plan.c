/* view_plan.c - find the tables that a view must follow. */
#include "temporal/delta.h"
#include "temporal/search.h"
#include "temporal/view.h"

static unsigned
flipped(unsigned effects, bool flip)
{
	return flip && effects != (GAINED | LOST) ? effects ^ (GAINED | LOST) : effects;
}

static bool
add_source(struct node *view, struct node *node, unsigned effects)
{
	size_t i = 0;

	while (i < view->sources.count && view->sources.items[i].node != node)
		i++;
	if (i == view->sources.count)
		*ARRAY_PUSH(view->sources) = (struct view_source){ .node = node };
	view->sources.items[i].effects |= effects;
	return true;
}

static bool
add_counts(struct node *view, const struct node *comparison)
{
	for (struct node *count = comparison->right.node; count != NULL; count = count->left.node)
		if (count->keeping != KEPT_IN_TABLE || !add_source(view, count, GAINED | LOST))
			return false;
	return comparison->formula->comparison->field_count == 0;
}

/* What is driven by the step gets a small view of its own. False if some part gives no notice of
 * its changes. */
static bool
find_sources(struct graph *graph, struct node *view, struct edge edge, unsigned effects)
{
	struct node *node = edge.node;

	effects = flipped(effects, edge.negated);
	if (node->kind == NODE_TRUE)
		return true;
	if (node->kind == NODE_VIEW || node->kind == NODE_USE)
		return add_source(view, node, effects);
	for (int negated = 0; negated <= 1; negated++)
		if (search_reach((struct edge){ node, negated }, node->rule->is_typed) ==
		    REACH_BY_STEP)
			return add_source(view, graph_view(graph, (struct edge){ node, negated }),
			                  flipped(effects, negated));
	if (node->kind == NODE_IFF)
		effects = GAINED | LOST;
	if (node->kind == NODE_AND || node->kind == NODE_IFF || node->kind == NODE_EXISTS)
		return (node->left.node == NULL ||
		        find_sources(graph, view, node->left, effects)) &&
		       find_sources(graph, view, node->right, effects);
	if (node->kind == NODE_COMPARISON)
		return add_counts(view, node);

	/* With a left side, an `until` would not come due in order. */
	if (node->kind == NODE_AHEAD)
		return node->left.node->kind == NODE_TRUE && add_source(view, node, effects);
	return node->kind == NODE_SINCE && node->keeping == KEPT_IN_TABLE &&
	       add_source(view, node, effects);
}

static void
plan_source(struct monitor *monitor, struct node *view, struct view_source *source)
{
	struct node *node = source->node;
	uint64_t others = view->variables & ~node->variables;

	delta_prepare(monitor, node->kind == NODE_USE ? node->view : node, true);
	if (others == 0)
		return;
	source->search = search_plan(&monitor->graph, view->right, others, node->variables, true);
	if (!view->keeps_rows)
		source->index = search_index(view, ~others);
}

void
view_prepare(struct monitor *monitor, struct node *view)
{
	view->is_remade = monitor->options.without_plans ||
	                  search_reach(view->right, true) != REACH_BY_SCAN ||
	                  !find_sources(&monitor->graph, view, view->right, GAINED);
	if (view->is_remade)
		view->sources.count = 0;
	if (view->is_remade && !view->keeps_rows)
		view->own_index = search_index(view, 0);
	for (size_t i = 0; i < view->sources.count; i++)
		plan_source(monitor, view, &view->sources.items[i]);
}
