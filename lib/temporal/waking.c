/* waking.c - let duties sleep, so that a step costs only the duties that it touches.
 *
 * `left until right` is the same after a step at which left holds and right does not. So it need
 * only be woken by what could make left fail or right hold: a formula without variables that
 * holds, or a pattern that matches the duty's own values; and by a timer, at each bound. */
#include <stdlib.h>

#include "store/chain_map.h"
#include "temporal/duty.h"
#include "temporal/present.h"
#include "temporal/search.h"

/* Past so many, a duty might as well be woken at every step. */
enum { STIMULI_MAX = 256 };

static struct stimulus *
stimulus_new(struct monitor *monitor, struct edge edge, uint64_t variables)
{
	struct stimulus *stimulus = arena_allocate(&monitor->graph.arena, sizeof *stimulus);

	*stimulus =
	    (struct stimulus){ .edge = edge,
		               .variables = variables,
		               .seed = hash_word(monitor->memory.seed, monitor->stimuli.count) };
	*ARRAY_PUSH(monitor->stimuli) = stimulus;
	return stimulus;
}

static struct stimuli
just(struct monitor *monitor, struct edge edge)
{
	struct stimulus **own = &edge.node->stimulus[edge.negated];

	if (*own == NULL)
		*own = stimulus_new(monitor, edge, edge.node->variables);
	return (struct stimuli){ own, 1 };
}

static struct stimuli
any_step(struct monitor *monitor, struct stage *stage)
{
	return just(monitor, graph_true(&monitor->graph, stage));
}

struct stimulus *
waking_any_step(struct monitor *monitor)
{
	return any_step(monitor, NULL).items[0];
}

static struct stimuli
united(struct monitor *monitor, struct stimuli a, struct stimuli b)
{
	struct stimuli all = { arena_allocate(&monitor->graph.arena,
		                              (a.count + b.count) * sizeof(struct stimulus *)),
		               a.count + b.count };

	for (size_t i = 0; i < all.count; i++)
		all.items[i] = i < a.count ? a.items[i] : b.items[i - a.count];
	return all;
}

static struct stimuli
only(struct monitor *monitor, struct stimulus *stimulus)
{
	return united(monitor, (struct stimuli){ 0 }, (struct stimuli){ &stimulus, 1 });
}

/* A guess at how often they wake a duty: seldom for its own values, always for any step. */
static size_t
cost_of(struct stimuli stimuli)
{
	size_t cost = 0;

	for (size_t i = 0; i < stimuli.count; i++)
		cost += stimuli.items[i]->edge.node->kind == NODE_TRUE ? (size_t)1 << 24
		        : stimuli.items[i]->variables == 0
		            ? (size_t)1 << 12
		            : VARIABLES_MAX + 1 - variables_count(stimuli.items[i]->variables);
	return cost;
}

/* At a step with none of these, edge is false at once. A duty has no quantified variables. */
static struct stimuli
causes_of(struct monitor *monitor, struct edge edge, uint64_t quantified, size_t *looked_at)
{
	const struct node *node = edge.node;
	bool is_match = node->kind == NODE_PATTERN && !edge.negated;

	if (edge_is(edge, false))
		return (struct stimuli){ 0 };
	if (is_match && (node->variables & quantified) != 0)
		return only(monitor, stimulus_new(monitor, edge, node->variables & ~quantified));
	if (is_match || (node->variables == 0 && !node->has_future))
		return just(monitor, edge);
	if (node->kind == NODE_EXISTS && !edge.negated && !node->has_future)
		return causes_of(monitor, node->right,
		                 quantified | variable_bit(node->formula->variable), looked_at);
	if (node->kind != NODE_AND || ++*looked_at > STIMULI_MAX)
		return any_step(monitor, node->stage);

	struct stimuli left =
	    causes_of(monitor, edge_flip(node->left, edge.negated), quantified, looked_at);
	struct stimuli right =
	    causes_of(monitor, edge_flip(node->right, edge.negated), quantified, looked_at);
	if (edge.negated)
		return united(monitor, left, right);
	return cost_of(left) <= cost_of(right) ? left : right;
}

static void
mark_awaited(struct stimuli stimuli)
{
	for (size_t i = 0; i < stimuli.count; i++)
		stimuli.items[i]->is_awaited = true;
}

void
waking_prepare_until(struct monitor *monitor, struct node *until)
{
	size_t looked_at = 0;

	until->wakes[0] = until->wakes[1] = any_step(monitor, until->stage);
	if (!monitor->options.without_sleep) {
		until->wakes[0] = causes_of(monitor, edge_not(until->left), 0, &looked_at);
		until->wakes[1] = united(monitor, until->wakes[0],
		                         causes_of(monitor, until->right, 0, &looked_at));
	}
	mark_awaited(until->wakes[1]);
}

static void
find_late_patterns(struct monitor *monitor, struct watched_rule *rule, struct node *node,
                   bool *seen)
{
	if (node == NULL || (node->variables & rule->late) == 0 || seen[node->number])
		return;
	seen[node->number] = true;
	if (node->kind == NODE_PATTERN) {
		struct stimulus *stimulus = stimulus_new(monitor, (struct edge){ node, false },
		                                         node->variables & rule->search.variables);

		rule->late_patterns =
		    united(monitor, rule->late_patterns, (struct stimuli){ &stimulus, 1 });
	} else {
		find_late_patterns(monitor, rule, node->left.node, seen);
		find_late_patterns(monitor, rule, node->right.node, seen);
	}
}

void
waking_prepare_late(struct monitor *monitor, struct watched_rule *rule)
{
	bool *seen = memory_zeroed(monitor->graph.nodes.count, sizeof *seen);

	find_late_patterns(monitor, rule, rule->body.node, seen);
	free(seen);
	mark_awaited(rule->late_patterns);
}

static ALWAYS_INLINE uint64_t
chain_hash(const struct monitor *monitor, const struct stimulus *stimulus)
{
	uint64_t hash = stimulus->seed ^ (uintptr_t)monitor->trace * 0x9E3779B97F4A7C15U;

	for (uint64_t rest = stimulus->variables; rest != 0;)
		value_digest(monitor->bindings[variables_take(&rest)], &hash);
	return stimulus->variables != 0 ? hash : hash_word(hash, 0);
}

/* A pattern whose variables the duty lacks is among its rule's late ones. */
static ALWAYS_INLINE void
subscribe(struct monitor *monitor, struct duty *duty, struct stimulus *stimulus)
{
	struct subscription *subscription = duty->subscriptions;

	while (subscription != NULL && subscription->stimulus != stimulus)
		subscription = subscription->sibling;
	if (subscription != NULL || (stimulus->variables & duty->unbound) != 0)
		return;
	subscription = duty->subscriptions == NULL
	                   ? &duty->first
	                   : pool_allocate(&monitor->memory.pool, sizeof *subscription);
	*subscription = (struct subscription){
		{ 0 }, duty->subscriptions, duty, stimulus, chain_hash(monitor, stimulus)
	};
	duty->subscriptions = subscription;
	stimulus->subscribers++;
	chain_map_append(&monitor->waiting, subscription->hash, &subscription->link,
	                 &monitor->memory);
}

static ALWAYS_INLINE void
subscribe_all(struct monitor *monitor, struct duty *duty, struct stimuli stimuli)
{
	for (size_t i = 0; i < stimuli.count; i++)
		subscribe(monitor, duty, stimuli.items[i]);
}

static void
set_timer(struct monitor *monitor, struct duty *duty, moment due)
{
	struct timers **timers = timers_of(monitor, duty->trace, duty->rule->stage);

	if (*timers == NULL)
		*timers = memset(pool_allocate(&monitor->memory.pool, sizeof **timers), 0,
		                 sizeof **timers);
	duty->timer.due = timer_time(due);
	timers_add(*timers, &duty->timer);
}

/* Most traces have no timer most of the time, and then no queue either. */
static void
cancel_timer(struct monitor *monitor, struct duty *duty)
{
	struct timers **timers = timers_of(monitor, duty->trace, duty->rule->stage);

	timers_remove(*timers, &duty->timer);
	if ((*timers)->count == 0) {
		pool_return(&monitor->memory.pool, *timers, sizeof **timers);
		*timers = NULL;
	}
}

void
waking_await(struct monitor *monitor, struct duty *duty)
{
	moment due = FOREVER;

	for (const struct part *part = duty->parts; part < duty->parts + duty->parts->size;
	     part++) {
		if (part->kind == PART_REPLAYED)
			subscribe(monitor, duty, monitor->any_step);
		if (part->kind != PART_UNTIL)
			continue;

		bool is_within = monitor->now - part->anchor >= part->node->low;
		moment bound = part->anchor + (is_within ? part->node->high + 1 : part->node->low);
		subscribe_all(monitor, duty, part->node->wakes[is_within]);
		due = bound < due ? bound : due;
	}
	if (UNLIKELY(duty->unbound != 0))
		subscribe_all(monitor, duty, duty->rule->late_patterns);
	duty->timer.order = ++monitor->waits;
	duty->has_timer = due < FOREVER / 2;
	if (duty->has_timer)
		set_timer(monitor, duty, due);
}

void
waking_cancel(struct monitor *monitor, struct duty *duty)
{
	for (struct subscription *subscription; (subscription = duty->subscriptions) != NULL;) {
		duty->subscriptions = subscription->sibling;
		subscription->stimulus->subscribers--;
		chain_map_remove(&monitor->waiting, subscription->hash, &subscription->link);
		if (subscription != &duty->first)
			pool_return(&monitor->memory.pool, subscription, sizeof *subscription);
	}
	if (duty->has_timer)
		cancel_timer(monitor, duty);
	duty->has_timer = false;
}

static void
wake(struct monitor *monitor, struct duty *duty)
{
	if (duty->woken != monitor->serial && duty->trace == monitor->trace &&
	    duty->rule->stage == monitor->stage) {
		duty->woken = monitor->serial;
		*ARRAY_PUSH(monitor->woken) = duty;
	}
}

/* A fact with a variable in it may be what any duty awaits, whatever its values. */
static NEVER_INLINE void
wake_for_blanks(struct monitor *monitor, uint64_t variables)
{
	bool has_blank = false;

	while (variables != 0)
		has_blank |= value_has_blank(monitor->bindings[variables_take(&variables)]);
	for (struct link *link = monitor->duties; has_blank && link != NULL; link = link->next)
		wake(monitor, (struct duty *)link);
}

/* The hash alone finds a chain: to wake a duty for nothing does no harm. */
static inline bool
wake_chain(struct monitor *monitor, void *stimulus)
{
	if (UNLIKELY(monitor->scene->store != NULL))
		wake_for_blanks(monitor, ((struct stimulus *)stimulus)->edge.node->variables);
	for (struct link *link =
	         map_find(&monitor->waiting, chain_hash(monitor, stimulus), NULL, NULL);
	     link != NULL; link = link->next)
		wake(monitor, ((struct subscription *)link)->duty);
	return true;
}

INLINE_WITHIN void
waking_stir(struct monitor *monitor, const struct chore *chore)
{
	struct stimulus *stimulus = chore->stimulus;
	const struct node *node = stimulus->edge.node;

	if (stimulus->subscribers == 0 || monitor->trace->holdings == 0)
		return;
	if (node->variables != 0)
		search_pattern(monitor, node, node->variables, wake_chain, stimulus);
	else if (chore->is_sure || holds(monitor, stimulus->edge))
		wake_chain(monitor, stimulus);
}
