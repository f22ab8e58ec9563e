/* replay.c - evaluate a formula at an old step, in three truth values. */
#include "temporal/replay.h"

#include "temporal/accumulator.h"
#include "temporal/aggregate.h"
#include "temporal/history.h"
#include "temporal/present.h"
#include "temporal/search.h"

struct replay {
	struct monitor *monitor;
	const struct history *history;
	bool is_closed;
};

static enum truth evaluate(const struct replay *replay, struct edge edge, uint64_t position);

static enum truth
truth_or(enum truth a, enum truth b)
{
	return a == TRUTH_YES || b == TRUTH_NO ? a : b;
}

bool
replay_visit(struct monitor *monitor, const struct old_step *step, const struct node *pattern,
             uint64_t binds, bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	bool goes_on = true;

	for (const struct sighting *sighting = step->sightings; goes_on && sighting != NULL;
	     sighting = sighting->next)
		goes_on = sighting->node != pattern ||
		          sighting_visit(monitor, sighting, binds, visit, context);
	bindings_clear(monitor, binds);
	return goes_on;
}

struct range {
	int64_t least, most;
};

static struct range
count_steps(const struct replay *replay, const struct node *count, uint64_t position)
{
	moment time = history_step(replay->history, position)->time;
	struct range range = { 0, 0 };

	for (uint64_t after = position + 1; after > replay->history->start; after--) {
		moment age = time - history_step(replay->history, after - 1)->time;

		if (age > count->high)
			break;

		enum truth truth =
		    age >= count->low ? evaluate(replay, count->right, after - 1) : TRUTH_NO;
		range.least += truth == TRUTH_YES;
		range.most += truth != TRUTH_NO;
	}
	return range;
}

/* The latest step at which a pattern gave this value, or NULL. */
static const struct old_step *
step_with(const struct history *history, struct value value)
{
	for (size_t i = history->steps.count; i-- > 0;)
		for (const struct sighting *sighting = history->steps.items[i].sightings;
		     sighting != NULL; sighting = sighting->next)
			for (size_t j = 0; sighting->node->kind == NODE_PATTERN &&
			                   j < variables_count(sighting->node->variables);
			     j++)
				if (ground_equal(sighting->values[j], value))
					return &history->steps.items[i];
	return NULL;
}

/* Lays the first fault to the step that has the value at fault, if that is among those kept. */
static NEVER_INLINE void
blame(const struct replay *replay, const char *fault, const struct comparison *comparison,
      uint64_t position)
{
	struct monitor *monitor = replay->monitor;
	const struct old_step *step = history_step(replay->history, position);
	const char *doubt = NULL;

	if (monitor->fault != NULL)
		return;
	for (uint64_t rest = fault == comparison_variable_is_no_number ? comparison->variables : 0;
	     rest != 0 && doubt == NULL;) {
		struct value value = monitor->bindings[variables_take(&rest)];

		comparison_read_number(value, &(struct number){ 0 }, &doubt);
		if (doubt != NULL)
			step = step_with(replay->history, value);
	}
	monitor->fault = doubt != NULL && step != NULL ? doubt : fault;
	monitor->fault_at = step != NULL ? step->witness.at : NOWHERE;
}

/* The fields that a comparison saw. */
static const struct value *
fields_at(const struct replay *replay, const struct node *node, uint64_t position)
{
	const struct comparison *comparison = node->formula->comparison;
	const struct sighting *sighting = history_step(replay->history, position)->sightings;

	while (comparison->field_count > 0 && sighting != NULL && sighting->node != node)
		sighting = sighting->next;
	for (size_t i = 0; i < comparison->field_count; i++)
		replay->monitor->old_fields[comparison->fields[i]] =
		    sighting != NULL ? sighting->values[i] : NO_VALUE;
	return replay->monitor->old_fields;
}

struct adding {
	const struct replay *replay;
	const struct node *node;
	uint64_t position;
	struct accumulator accumulator;
};

/* A quantity that is no variable is the equation that comes last in the operand. */
static bool
add_quantity(struct monitor *monitor, void *context)
{
	struct adding *adding = context;
	const struct node *node = adding->node;
	const struct aggregate *aggregate = node->formula->aggregate;
	struct edge operand = node_operand(node);
	bool is_equation = node->quantity == node->formula->variable;
	struct arena *heap = &monitor->workspace.heap;
	const char *fault = NULL;

	if (evaluate(adding->replay, is_equation ? operand.node->left : operand,
	             adding->position) != TRUTH_YES)
		return true;

	struct value value =
	    !is_equation ? monitor->bindings[node->quantity]
			 : comparison_value(aggregate->quantity,
	                                    fields_at(adding->replay, operand.node->right.node,
	                                              adding->position),
	                                    monitor->bindings, heap, &fault);
	if (value_exists(value = accumulator_admit(aggregate, value, heap, &fault)))
		accumulator_add(&adding->accumulator, aggregate->function, value, 1,
		                &monitor->memory, &monitor->workspace);
	if (fault != NULL)
		blame(adding->replay, fault, aggregate->quantity, adding->position);
	return true;
}

/* It has no future in it. The value is made in the workspace's heap. */
static struct value
aggregate_at(const struct replay *replay, const struct node *node, uint64_t position)
{
	struct monitor *monitor = replay->monitor;
	struct workspace *workspace = &monitor->workspace;
	moment time = history_step(replay->history, position)->time;
	struct adding adding = { replay, node, .position = position };

	if (node_is_clock(node))
		return aggregate_clock(node->formula, position, time, &workspace->heap);
	if (!node->is_of_present)
		adding.position = history_first_since(replay->history, time - node->high, position);
	for (const struct old_step *step;
	     adding.position <= position &&
	     time - (step = history_step(replay->history, adding.position))->time >= node->low;
	     adding.position++)
		search_run(monitor, &node->replayed, step, add_quantity, &adding);

	struct value value =
	    accumulator_value(&adding.accumulator, node->formula->aggregate, &workspace->heap);
	if (value_exists(value))
		value = value_copy(workspace, value, &workspace->heap);
	accumulator_free(&adding.accumulator, node->formula->aggregate->function, &monitor->memory);
	return value;
}

static bool
compare_at(const struct replay *replay, const struct node *node, uint64_t position)
{
	const char *fault = NULL;
	bool truth = comparison_holds(node->formula->comparison, fields_at(replay, node, position),
	                              replay->monitor->bindings, &fault);

	if (UNLIKELY(fault != NULL))
		blame(replay, fault, node->formula->comparison, position);
	return truth;
}

/* It is decided once it comes out the same for every value that its counts may still take. */
static enum truth
compare(const struct replay *replay, const struct node *node, const struct node *count,
        uint64_t position)
{
	if (count == NULL)
		return (enum truth)compare_at(replay, node, position);

	struct value *binding = &replay->monitor->bindings[count->formula->variable];
	struct arena *heap = &replay->monitor->workspace.heap;
	size_t mark = arena_position(heap);
	struct range range =
	    count->kind == NODE_COUNT ? count_steps(replay, count, position) : (struct range){ 0 };
	enum truth truth = TRUTH_NO;
	for (int64_t total = range.least; total <= range.most && truth != TRUTH_OPEN; total++) {
		if (total > range.least && !monitor_may_work(replay->monitor, node))
			break;
		*binding = count->kind == NODE_COUNT ? value_small(total)
		                                     : aggregate_at(replay, count, position);

		enum truth next = compare(replay, node, count->left.node, position);
		truth = total == range.least || next == truth ? next : TRUTH_OPEN;
	}
	*binding = NO_VALUE;
	arena_release(heap, mark);
	return truth;
}

struct quantifying {
	const struct replay *replay;
	struct edge body;
	uint64_t position;
	enum truth truth;
};

static bool
try_binding(struct monitor *monitor, void *context)
{
	struct quantifying *quantifying = context;

	(void)monitor;
	quantifying->truth =
	    truth_or(quantifying->truth,
	             evaluate(quantifying->replay, quantifying->body, quantifying->position));
	return quantifying->truth != TRUTH_YES;
}

static enum truth
quantify(const struct replay *replay, const struct node *node, uint64_t position)
{
	struct quantifying quantifying = { replay, node->right, position, TRUTH_NO };

	search_run(replay->monitor, &node->replayed, history_step(replay->history, position),
	           try_binding, &quantifying);
	return quantifying.truth;
}

/* Walks away from position, back for a `since` and on for an `until`, while left holds. */
static enum truth
walk(const struct replay *replay, const struct node *node, uint64_t position)
{
	const struct history *history = replay->history;
	bool is_future = node->kind == NODE_UNTIL;
	moment time = history_step(history, position)->time;
	uint64_t steps =
	    is_future ? history_end(history) - position : position + 1 - history->start;
	enum truth found = TRUTH_NO, clear = TRUTH_YES;

	for (uint64_t i = node->is_strict; i < steps; i++) {
		uint64_t other = is_future ? position + i : position - i;
		moment then = history_step(history, other)->time,
		       distance = is_future ? then - time : time - then;

		if (distance > node->high)
			return found;
		if (distance >= node->low)
			found =
			    truth_or(found, truth_and(clear, evaluate(replay, node->right, other)));
		if (found == TRUTH_YES ||
		    (clear = truth_and(clear, evaluate(replay, node->left, other))) == TRUTH_NO)
			return found;
	}
	return is_future && !replay->is_closed && replay->monitor->now - time <= node->high
	           ? TRUTH_OPEN
	           : found;
}

static enum truth
evaluate_node(const struct replay *replay, const struct node *node, uint64_t position)
{
	enum truth left;

	if (node->kind == NODE_TRUE)
		return TRUTH_YES;
	if (!monitor_may_work(replay->monitor, node))
		return TRUTH_NO;
	switch (node->kind) {
	case NODE_PATTERN:
		return (enum truth) !replay_visit(
		    replay->monitor, history_step(replay->history, position), node, 0, NULL, NULL);
	case NODE_COMPARISON:
		return compare(replay, node, node->right.node, position);
	case NODE_AND:
		left = evaluate(replay, node->left, position);
		return left == TRUTH_NO ? left
		                        : truth_and(left, evaluate(replay, node->right, position));
	case NODE_IFF:
		left = evaluate(replay, node->left, position);
		return (enum truth)(left == evaluate(replay, node->right, position));
	case NODE_EXISTS:
		return quantify(replay, node, position);
	default:
		return walk(replay, node, position);
	}
}

static enum truth
evaluate(const struct replay *replay, struct edge edge, uint64_t position)
{
	return truth_flip(evaluate_node(replay, edge.node, position), edge.negated);
}

enum truth
replay_truth(struct monitor *monitor, struct node *node, uint64_t position, bool is_closed)
{
	struct history *history = monitor->trace->history;
	enum truth truth =
	    evaluate_node(&(struct replay){ monitor, history, is_closed }, node, position);

	if (position < history->needed)
		history->needed = position;
	return truth;
}

bool
replay_holds_now(struct monitor *monitor, struct node *node)
{
	return replay_truth(monitor, node, monitor->trace->steps, false) == TRUTH_YES;
}

struct value
replay_supplied_now(struct monitor *monitor, struct node *count)
{
	struct replay replay = { monitor, monitor->trace->history, false };

	return count->kind == NODE_COUNT
	           ? value_small(count_steps(&replay, count, monitor->trace->steps).least)
	           : aggregate_at(&replay, count, monitor->trace->steps);
}
