/* search.c - run a search. */
#include "temporal/search.h"

#include "temporal/batch.h"
#include "temporal/past.h"
#include "temporal/present.h"
#include "temporal/replay.h"
#include "temporal/view.h"

struct visitor {
	struct monitor *monitor;
	bool (*visit)(struct monitor *monitor, void *context);
	void *context;
};

static bool
visit_fact(void *context)
{
	const struct visitor *visitor = context;

	return visitor->visit(visitor->monitor, visitor->context);
}

NEVER_INLINE bool
search_broad(struct monitor *monitor, const struct node *pattern,
             bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	if (monitor->scene->store == NULL)
		return batch_visit(monitor, (struct node *)pattern, visit, context);
	return pattern_visit_facts(pattern->formula->pattern, monitor->scene, monitor->bindings,
	                           visit_fact, &(struct visitor){ monitor, visit, context });
}

struct run {
	struct visitor visitor;
	const struct search *search;
	const struct old_step *step;
	const struct way *way;

	/* The bindings yielded so far, if one could come twice. */
	bool may_repeat;
	size_t width;
	const struct value *first;
	struct map others;
};

struct sought {
	const struct value *tuple;
	size_t width;
};

static bool
is_sought(const void *item, const void *key)
{
	const struct sought *sought = key;

	return tuple_equal(item, sought->tuple, sought->width);
}

static bool
is_repeat(struct monitor *monitor, struct run *run)
{
	struct value *tuple = arena_allocate(&monitor->workspace.heap, run->width * sizeof *tuple);

	bindings_gather(monitor, run->search->variables, tuple);
	if (run->first == NULL) {
		run->first = tuple;
		return false;
	}

	uint64_t hash = tuple_hash(monitor->memory.seed, tuple, run->width);
	if (tuple_equal(run->first, tuple, run->width) ||
	    map_find(&run->others, hash, is_sought, &(struct sought){ tuple, run->width }) != NULL)
		return true;
	map_add(&run->others, hash, tuple);
	if (run->others.count * run->width * sizeof *tuple +
	        run->others.capacity * sizeof *run->others.slots >
	    monitor->options.max_memory)
		monitor->fault = monitor_is_full;
	return false;
}

bool
search_hiding(struct monitor *monitor, uint64_t hidden,
              bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	struct value values[VARIABLES_MAX];

	if (hidden == 0)
		return visit(monitor, context);
	bindings_gather(monitor, hidden, values);
	bindings_clear(monitor, hidden);

	bool goes_on = visit(monitor, context);
	bindings_scatter(monitor, hidden, values);
	return goes_on;
}

/* What this way binds beyond what all do is hidden from the visitor. */
static bool
yield(struct monitor *monitor, struct run *run)
{
	return (run->may_repeat && is_repeat(monitor, run)) ||
	       search_hiding(monitor, run->way->binds & ~run->search->variables, run->visitor.visit,
	                     run->visitor.context);
}

struct progress {
	struct run *run;
	size_t done; /* binders of the way */
};

static bool go_on(struct monitor *monitor, void *context);

/* The value stays in the heap until the search ends, as what has been yielded may point at it. */
static bool
solve(struct monitor *monitor, const struct binder *binder, struct progress *next)
{
	size_t unknown = (size_t)__builtin_ctzll(binder->binds);
	struct value value = present_solve(monitor, binder->edge.node, unknown);

	monitor->bindings[unknown] = value;

	bool goes_on = !value_exists(value) || go_on(monitor, next);
	monitor->bindings[unknown] = NO_VALUE;
	return goes_on;
}

static bool
go_on(struct monitor *monitor, void *context)
{
	const struct progress *progress = context;
	struct run *run = progress->run;

	/* Each binder that is done has given a binding. */
	if (progress->done > 0 && run->way->binders[progress->done - 1].binds != 0 &&
	    !monitor_may_work(monitor, run->way->binders[progress->done - 1].edge.node))
		return false;
	if (progress->done == run->way->count)
		return yield(monitor, run);

	const struct binder *binder = &run->way->binders[progress->done];
	struct node *node = binder->edge.node;
	struct progress next = { run, progress->done + 1 };
	if (node->variables == 0)
		return !holds(monitor, binder->edge) || go_on(monitor, &next);
	if (node->kind == NODE_COMPARISON)
		return solve(monitor, binder, &next);
	if (node->kind == NODE_USE)
		return use_visit(monitor, node, binder->index, binder->binds, go_on, &next);
	if (node->kind != NODE_PATTERN)
		return past_visit(monitor, node, binder->index, binder->binds, go_on, &next);
	if (run->step != NULL)
		return replay_visit(monitor, run->step, node, binder->binds, go_on, &next);
	return search_pattern(monitor, node, binder->binds, go_on, &next);
}

NEVER_INLINE bool
search_ways(struct monitor *monitor, const struct search *search, const struct old_step *step,
            bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	struct run run = { { monitor, visit, context }, search, .step = step };
	size_t mark = arena_position(&monitor->workspace.heap);
	bool goes_on = true;

	run.width = variables_count(search->variables);

	/* Two facts may give one binding, and an old step may have been of facts. */
	run.may_repeat = search->count != 1 || monitor->scene->store != NULL || step != NULL ||
	                 search->ways->binds != search->variables;
	for (size_t i = 0; goes_on && i < search->count; i++) {
		run.way = &search->ways[i];
		goes_on = go_on(monitor, &(struct progress){ &run, 0 });
	}
	if (run.others.count > 0)
		map_free(&run.others);
	arena_release(&monitor->workspace.heap, mark);
	return goes_on;
}
