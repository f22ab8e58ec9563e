/* view.c - keep views up to date. */
#include "temporal/view.h"

#include "temporal/delta.h"
#include "temporal/past.h"
#include "temporal/search.h"

static void
drop(struct monitor *monitor, struct node *view, void *row)
{
	if (view->is_watched)
		delta_note(monitor, view, LOST, keyed_key(&view->table, row) + 1);
	past_remove(monitor, view, row);
}

/* Makes the row of the monitor's bindings be there or not, as the formula says. */
static bool
settle(struct monitor *monitor, void *context)
{
	struct node *view = context;
	struct value key[VARIABLES_MAX];
	size_t before = view->table.rows.count;
	void *row;

	if (holds(monitor, view->right)) {
		past_key(monitor, view, key);
		past_claim(monitor, view, key);
		if (view->is_watched && view->table.rows.count > before)
			delta_note(monitor, view, GAINED, key + 1);
	} else if (!view->keeps_rows && (row = past_find(monitor, view)) != NULL) {
		drop(monitor, view, row);
	}
	return monitor_has_room(monitor);
}

/* Tests the rows that agree with key in the columns of an index. No variable is bound. */
static void
test_rows(struct monitor *monitor, struct node *view, size_t index, const struct value *key)
{
	void *next = view->table.rows.count > 0 ? keyed_next(&view->table, index, key, NULL) : NULL;

	for (void *row; (row = next) != NULL;) {
		next = keyed_next(&view->table, index, key, row);
		bindings_scatter(monitor, view->variables, keyed_key(&view->table, row) + 1);
		if (!holds(monitor, view->right))
			drop(monitor, view, row);
	}
	bindings_clear(monitor, view->variables);
}

struct following {
	struct node *view;
	uint64_t quantified; /* the source's variables that are not the view's */
};

static bool
settle_found(struct monitor *monitor, void *context)
{
	const struct following *following = context;

	return search_hiding(monitor, following->quantified, settle, following->view);
}

/* False if the change is of a row that a use does not fit. */
static bool
bind_change(struct monitor *monitor, const struct node *source, const struct delta *delta)
{
	if (source->kind == NODE_USE)
		return use_fits(monitor, source, delta->values);
	bindings_scatter(monitor, source->variables, delta->values);
	return true;
}

/* Takes one change, which is bound. Returns those of its effects that were on all the rows. */
static unsigned
follow_change(struct monitor *monitor, struct node *view, const struct view_source *source,
              unsigned effects)
{
	uint64_t variables = source->node->variables;
	struct following following = { view, variables & ~view->variables };
	struct value key[VARIABLES_MAX];

	if ((view->variables & ~variables) == 0) {
		settle_found(monitor, &following);
		return 0;
	}
	if (effects & GAINED)
		search_run(monitor, &source->search, NULL, settle_found, &following);
	if (effects & LOST) {
		past_key(monitor, view, key);
		bindings_clear(monitor, variables);
		test_rows(monitor, view, source->index, key);
	}
	return effects &
	       ((variables == 0 ? GAINED : 0) | ((variables & view->variables) == 0 ? LOST : 0));
}

static void
follow_source(struct monitor *monitor, struct node *view, const struct view_source *source)
{
	const struct node *node = source->node, *table = node->kind == NODE_USE ? node->view : node;
	unsigned done = view->keeps_rows ? LOST : 0;

	for (size_t i = 0; i < table->changes.count; i++) {
		const struct delta *delta = table->changes.items[i];
		unsigned opposite =
		    (source->effects & GAINED ? LOST : 0) | (source->effects & LOST ? GAINED : 0);
		unsigned effects = ((delta->kinds & GAINED ? source->effects : 0) |
		                    (delta->kinds & LOST ? opposite : 0)) &
		                   ~done;

		if (effects != 0 && bind_change(monitor, node, delta))
			done |= follow_change(monitor, view, source, effects);
		bindings_clear(monitor, node->variables);
	}
}

void
view_update(struct monitor *monitor, const struct chore *chore)
{
	struct node *view = chore->node;

	if (view->is_remade && !view->keeps_rows)
		test_rows(monitor, view, view->own_index,
		          (struct value[]){ trace_value(monitor->trace) });
	if (view->is_remade || monitor->trace->steps == 0) {
		if (chore->may_add)
			search_run(monitor, &view->adds, NULL, settle, view);
		return;
	}
	for (size_t i = 0; i < view->sources.count; i++)
		follow_source(monitor, view, &view->sources.items[i]);
}
