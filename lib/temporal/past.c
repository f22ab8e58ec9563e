/* past.c - keep `left since right` up to date: forget where left fails, then note where right
 * holds.
 *
 * A row of a table is a pointer to its window, or for a flag nothing at all, with the trace and
 * the variables as its key. */
#include "temporal/past.h"

#include "temporal/accumulator.h"
#include "temporal/delta.h"
#include "temporal/present.h"
#include "temporal/search.h"

enum { FIRST_SWEEP = 1024 };

static inline struct window *
window_of_row(const struct node *node, struct window **row)
{
	return node->is_flag ? window_of_flag() : *row;
}

void *
past_find(struct monitor *monitor, const struct node *node)
{
	struct value key[VARIABLES_MAX];

	past_key(monitor, node, key);
	return keyed_find(&node->table, key, keyed_hash(&node->table, key));
}

struct window *
past_window(struct monitor *monitor, const struct node *node)
{
	if (node->keeping == KEPT_IN_TRACE)
		return monitor->trace->slots[node->slot];

	struct window **row = past_find(monitor, node);
	return row != NULL ? window_of_row(node, row) : NULL;
}

void *
past_claim(struct monitor *monitor, struct node *node, const struct value *key)
{
	uint64_t hash = keyed_hash(&node->table, key);
	void *row = keyed_find(&node->table, key, hash);

	if (row != NULL)
		return row;
	past_hold(monitor->trace, node);
	return keyed_add(&node->table, key, hash);
}

static struct trace *
trace_of_row(const struct node *node, struct window **row)
{
	return (struct trace *)(uintptr_t)value_integer(keyed_key(&node->table, row)[0]);
}

static void
release_row(struct monitor *monitor, const struct node *node, struct window **row)
{
	trace_of_row(node, row)->holdings -= !node_is_derived(node);
	window_free(window_of_row(node, row), &monitor->memory.pool);
}

void
past_remove(struct monitor *monitor, struct node *node, void *row)
{
	release_row(monitor, node, row);
	keyed_remove(&node->table, row);
}

struct sweep {
	struct monitor *monitor;
	const struct node *node;
};

static bool
release_if_over(void *context, void *row)
{
	const struct sweep *sweep = context;
	struct window **window = row;

	if (!window_is_over(*window, past_clock(sweep->monitor, trace_of_row(sweep->node, window),
	                                        sweep->node)))
		return false;
	release_row(sweep->monitor, sweep->node, window);
	return true;
}

/* Sweeping whenever a table has doubled costs a constant for each row, and needs no timers. */
NEVER_INLINE void
past_sweep(struct monitor *monitor, struct node *node)
{
	if (node_rows_expire(node))
		keyed_sweep(&node->table, release_if_over, &(struct sweep){ monitor, node });
	node->sweep_at = 2 * node->table.rows.count + FIRST_SWEEP;
}

static bool
release_if_doomed(void *context, void *row)
{
	const struct sweep *sweep = context;

	if (!trace_of_row(sweep->node, row)->is_doomed)
		return false;
	if (sweep->node->kind == NODE_AGGREGATE)
		accumulator_free(row, sweep->node->formula->aggregate->function,
		                 &sweep->monitor->memory);
	return true;
}

void
past_drop_doomed(struct monitor *monitor, struct node *node)
{
	keyed_sweep(&node->table, release_if_doomed, &(struct sweep){ monitor, node });
}

static void
free_window(void *pool, void *row)
{
	window_free(*(struct window **)row, pool);
}

void
past_free(struct monitor *monitor, struct node *node)
{
	keyed_free(&node->table, node->is_flag ? NULL : free_window, &monitor->memory.pool);
}

/* Stretches are merged unless that would lose the witness of one that is not over. */
static ALWAYS_INLINE void
note(struct monitor *monitor, const struct node *node, struct window **place)
{
	struct window *window = *place;
	struct stretch *last = window_last(window);
	moment now = monitor->now;

	if (node->kind == NODE_SINCE && last != NULL && !node->bounds.has_high)
		return;
	if (node->kind == NODE_COUNT || last == NULL || last->to < now + node->low ||
	    (node->needs_witness && node->low > 0)) {
		if (node->kind == NODE_COUNT)
			window_count(window, node, now);
		else if (window != NULL)
			window_advance(window, now);
		last = window_push(place, &monitor->memory.pool);
		last->from = now + node->low;
	}
	last->to = now + node->high;
	if (node->needs_witness)
		last->witness = monitor_here(monitor);
}

/* A `since` with no upper bound is changed only by the first occurrence. */
static NEVER_INLINE void
tell_of_addition(struct monitor *monitor, struct node *node, const struct value *tuple, bool is_new)
{
	if (!is_new && node->kind == NODE_SINCE && !node->bounds.has_high)
		return;
	if (node->low == 0)
		delta_note(monitor, node, GAINED, tuple);
	delta_schedule(monitor, node, tuple, variables_count(node->variables));
}

static bool
add_binding(struct monitor *monitor, void *context)
{
	struct node *node = context;
	struct value key[VARIABLES_MAX];

	if (!search_is_exact(&node->adds, node->right) && !holds(monitor, node->right))
		return true;
	past_key(monitor, node, key);

	size_t before = node->table.rows.count;
	struct window **row = past_claim(monitor, node, key);
	if (!node->is_flag)
		note(monitor, node, row);
	if (UNLIKELY(node->is_watched))
		tell_of_addition(monitor, node, key + 1, node->table.rows.count > before);
	return monitor_has_room(monitor);
}

static void
break_row(struct monitor *monitor, struct node *node, struct window **row)
{
	if (UNLIKELY(node->is_watched))
		delta_note(monitor, node, LOST, keyed_key(&node->table, row) + 1);
	past_remove(monitor, node, row);
}

/* The variables of left are bound, and maybe they are all. */
static bool
break_binding(struct monitor *monitor, void *context)
{
	struct node *node = context;
	struct value key[VARIABLES_MAX];
	struct window **row;

	if (holds(monitor, node->left))
		return true;
	past_key(monitor, node, key);
	if (node->left.node->variables != node->variables)
		while ((row = keyed_next(&node->table, node->own_index, key, NULL)) != NULL)
			break_row(monitor, node, row);
	else if ((row = keyed_find(&node->table, key, keyed_hash(&node->table, key))) != NULL)
		break_row(monitor, node, row);
	return true;
}

/* For a left side that fails wherever nothing happens, as in `p(?x) since q(?x)`. */
static NEVER_INLINE void
test_every_row(struct monitor *monitor, struct node *node)
{
	struct value key[] = { trace_value(monitor->trace) };
	struct window **next = keyed_next(&node->table, node->own_index, key, NULL);

	for (struct window **row; (row = next) != NULL;) {
		next = keyed_next(&node->table, node->own_index, key, row);
		bindings_scatter(monitor, node->variables, keyed_key(&node->table, row) + 1);
		if (window_is_over(window_of_row(node, row), monitor->now) ||
		    !holds(monitor, node->left))
			break_row(monitor, node, row);
	}
	bindings_clear(monitor, node->variables);
}

INLINE_WITHIN void
past_update_table(struct monitor *monitor, const struct chore *chore)
{
	struct node *node = chore->node;

	if (chore->may_break && node->table.rows.count > 0) {
		if (node->breaks.variables == node->left.node->variables)
			search_run(monitor, &node->breaks, NULL, break_binding, node);
		else
			test_every_row(monitor, node);
	}
	if (chore->may_add)
		search_run(monitor, &node->adds, NULL, add_binding, node);
	past_tidy(monitor, node);
}

void
past_update_flag(struct monitor *monitor, const struct chore *chore)
{
	const struct node *node = chore->node;
	void **window = &monitor->trace->slots[node->slot];

	if (*window != NULL && (!chore->may_break || holds(monitor, node->left)))
		return;
	*window = chore->is_sure || (chore->may_add && holds(monitor, node->right))
	              ? window_of_flag()
	              : NULL;
}

void
past_update_window(struct monitor *monitor, const struct chore *chore)
{
	const struct node *node = chore->node;
	struct window **window = (struct window **)&monitor->trace->slots[node->slot];

	if (chore->may_break && *window != NULL && (*window)->count > 0 &&
	    !holds(monitor, node->left))
		(*window)->count = 0;
	if (chore->is_sure || (chore->may_add && holds(monitor, node->right)))
		note(monitor, node, window);
}

static void
bind_columns(struct monitor *monitor, const struct node *node, uint64_t binds,
             const struct value *key)
{
	for (uint64_t rest = node->variables; rest != 0; key++) {
		size_t variable = variables_take(&rest);

		if (binds & variable_bit(variable))
			monitor->bindings[variable] = key[1];
	}
}

/* A visitor may read the same table, and so remove rows, but only those that are over. */
bool
past_visit(struct monitor *monitor, struct node *node, size_t index, uint64_t binds,
           bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	struct value key[VARIABLES_MAX];
	struct window **row, **last = NULL;
	bool goes_on = true;

	past_key(monitor, node, key);
	while (goes_on && (row = keyed_next(&node->table, index, key, last)) != NULL) {
		if (window_is_over(window_of_row(node, row), past_now(monitor, node))) {
			past_remove(monitor, node, row);
			continue;
		}
		bind_columns(monitor, node, binds, keyed_key(&node->table, row));
		goes_on = visit(monitor, context);
		last = row;
	}
	bindings_clear(monitor, binds);
	return goes_on;
}
