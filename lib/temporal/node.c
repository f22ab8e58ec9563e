/* node.c - make the nodes of the graph, and share those that are equal. */
#include "temporal/node.h"

#include <inttypes.h>
#include <stdlib.h>

#include "temporal/search.h"

/* Nodes are shared by a text that tells all that matters of them. */
struct shape {
	struct span text;
	struct node *node;
};

static bool
has_text(const void *item, const void *key)
{
	return span_equal(((const struct shape *)item)->text, *(const struct span *)key);
}

static enum keeping
keeping_of(struct graph *graph, const struct node *node)
{
	if (node->has_future || (graph->without_tables && node->method == METHOD_PLAIN))
		return KEPT_IN_HISTORY;
	if (node->variables == 0)
		return KEPT_IN_TRACE;
	return node->variables == node->right.node->variables &&
	               search_reach(node->right, method_tables_equations(node->method)) !=
	                   REACH_NONE
	           ? KEPT_IN_TABLE
	           : KEPT_IN_HISTORY;
}

static void
inherit(struct node *node, struct edge child)
{
	if (child.node == NULL)
		return;
	node->variables |= child.node->variables;
	node->has_future |= child.node->has_future;
	node->is_circular |= child.node->is_circular;
}

static void
complete_comparison(struct node *node)
{
	if (node->method >= METHOD_SOLVING)
		node->unknowns = comparison_unknowns(node->formula->comparison);
	for (struct node *count = node->right.node; count != NULL; count = count->left.node) {
		inherit(node, (struct edge){ count, false });
		node->variables &= ~variable_bit(count->formula->variable);
		node->unknowns &= count->has_future ? 0 : ~count->variables;
	}
}

static void
complete_aggregate(struct node *node)
{
	node->variables &= ~(node->formula->aggregate->own | variable_bit(node->formula->variable));
	if (node_is_clock(node))
		node->keeping = KEPT_IN_TRACE;
	else if (!node->has_future && !node->follows_view &&
	         search_reach(node->right, true) == REACH_NONE)
		node->keeping = KEPT_IN_HISTORY;
}

struct node *
graph_make(struct graph *graph, const struct node *sketch)
{
	struct node *node = arena_allocate(&graph->arena, sizeof *node);

	*node = *sketch;
	node->number = graph->nodes.count;
	node->has_future = node->kind == NODE_UNTIL;
	*ARRAY_PUSH(graph->nodes) = node;
	inherit(node, node->right);
	if (!node_is_supplied(node))
		inherit(node, node->left);
	if (node->kind == NODE_EXISTS)
		node->variables &= ~variable_bit(node->formula->variable);
	if (node_is_past(node))
		node->keeping = keeping_of(graph, node);
	if (node->kind >= NODE_AGGREGATE)
		node->keeping = KEPT_IN_TABLE;
	if (node->kind == NODE_AGGREGATE)
		complete_aggregate(node);
	if (node->kind == NODE_COMPARISON)
		complete_comparison(node);
	return node;
}

static void
write_edge(struct buffer *text, struct edge edge)
{
	if (edge.node != NULL)
		buffer_format(text, " %c%zu ", edge.negated ? '-' : '+', edge.node->number);
}

struct edge
graph_intern(struct graph *graph, const struct rulebook *book, const struct node *sketch)
{
	struct buffer text = { 0 };

	buffer_format(&text, "%d %d%d%d%d %zu %zu", (int)sketch->kind, sketch->is_strict,
	              sketch->keeps_rows, sketch->method >= METHOD_SOLVING,
	              sketch->rule != NULL && sketch->rule->is_typed,
	              sketch->stage != NULL ? sketch->stage->number + 1 : 0, sketch->frame);
	write_edge(&text, sketch->left);
	write_edge(&text, sketch->right);
	bounds_write(&text, sketch->bounds);
	if (sketch->kind == NODE_USE)
		write_edge(&text, (struct edge){ sketch->view, false });
	if (sketch->kind == NODE_AGGREGATE)
		buffer_format(&text, "%" PRIx64, sketch->formula->aggregate->own);
	if (sketch->kind == NODE_PATTERN || sketch->kind == NODE_COMPARISON ||
	    sketch->kind == NODE_USE || sketch->kind == NODE_AGGREGATE)
		formula_write(&text, sketch->formula,
		              &(struct naming){ .vocabulary = &book->vocabulary });
	if (sketch->kind == NODE_EXISTS || node_is_supplied(sketch))
		buffer_format(&text, " %zu", sketch->formula->variable);

	struct span key = buffer_span(&text);
	struct shape *shape = map_find(&graph->by_shape, hash_name(key), has_text, &key);
	if (shape == NULL) {
		shape = arena_allocate(&graph->arena, sizeof *shape);
		*shape =
		    (struct shape){ arena_copy(&graph->arena, key), graph_make(graph, sketch) };
		map_add(&graph->by_shape, hash_name(key), shape);
	}
	buffer_free(&text);

	/* Leniency is no part of a shape, lest nodes be numbered anew. It needs every rule's
	 * consent. */
	if (sketch->kind == NODE_COMPARISON && shape->node->formula->comparison->is_lenient &&
	    !sketch->formula->comparison->is_lenient) {
		shape->node->formula = sketch->formula;
		shape->node->rule = sketch->rule;
	}
	return (struct edge){ shape->node, false };
}

struct edge
graph_true(struct graph *graph, struct stage *stage)
{
	return graph_intern(graph, NULL, &(struct node){ .kind = NODE_TRUE, .stage = stage });
}

struct node
node_sketch(enum node_kind kind, const struct node *like)
{
	return (struct node){ .kind = kind,
		              .formula = like->formula,
		              .rule = like->rule,
		              .owner = like->owner,
		              .stage = like->stage,
		              .method = like->method,
		              .frame = like->frame };
}

struct node *
graph_view(struct graph *graph, struct edge edge)
{
	struct node view = node_sketch(NODE_VIEW, edge.node);

	view.right = edge;
	return graph_intern(graph, NULL, &view).node;
}

static uint64_t
wording_hash(const struct wording *wording)
{
	return hash_word((uintptr_t)wording->rule << 16, wording->node->number);
}

static bool
is_wording(const void *item, const void *key)
{
	const struct wording *a = item, *b = key;

	return a->rule == b->rule && a->node == b->node;
}

const struct wording *
graph_wording(const struct graph *graph, const struct rule *rule, const struct node *node)
{
	struct wording sought = { rule, .node = node };

	return map_find(&graph->wordings, wording_hash(&sought), is_wording, &sought);
}

struct wording *
graph_claim_wording(struct graph *graph, const struct rule *rule, const struct node *node,
                    const struct formula *whole)
{
	struct wording *wording = (struct wording *)graph_wording(graph, rule, node);

	if (wording == NULL) {
		wording = arena_allocate(&graph->arena, sizeof *wording);
		*wording = (struct wording){ rule, node, .whole = whole };
		map_add(&graph->wordings, wording_hash(wording), wording);
	}
	return wording;
}

void
graph_free(struct graph *graph)
{
	for (size_t i = 0; i < graph->nodes.count; i++) {
		free(graph->nodes.items[i]->sources.items);
		free(graph->nodes.items[i]->changes.items);
		free(graph->nodes.items[i]->matches.items);
	}
	for (size_t i = 0; i < graph->stages.count; i++)
		free(graph->stages.items[i]->awaited.items);
	map_free(&graph->by_shape);
	map_free(&graph->wordings);
	free(graph->nodes.items);
	free(graph->definitions.items);
	free(graph->stages.items);
	arena_free(&graph->arena);
}
