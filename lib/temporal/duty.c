/* duty.c - the life of a duty. */
#include "temporal/duty.h"

#include "temporal/present.h"
#include "temporal/search.h"

static void
free_parts(struct monitor *monitor, struct duty *duty)
{
	if (duty->parts != &duty->only)
		pool_return(&monitor->memory.pool, duty->parts,
		            duty->capacity * sizeof *duty->parts);
}

static ALWAYS_INLINE void
set_parts(struct monitor *monitor, struct duty *duty, const struct part *parts)
{
	if (parts->size > duty->capacity) {
		free_parts(monitor, duty);
		duty->capacity = (parts->size + parts->size / 2) & INT32_MAX;
		duty->parts = pool_allocate(&monitor->memory.pool, duty->capacity * sizeof *parts);
	}
	for (size_t i = 0; i < parts->size; i++)
		duty->parts[i] = parts[i];
}

struct duty *
duty_new(struct monitor *monitor, struct watched_rule *rule, const struct witness *arose,
         const struct part *parts)
{
	size_t count = rule->rule->variable_count;
	size_t size = sizeof(struct duty) + count * sizeof(struct value) +
	              tuple_size(&monitor->workspace, monitor->bindings, count);
	struct duty *duty = pool_allocate(&monitor->memory.pool, size);

	duty->has_timer = false;
	duty->size = (uint32_t)size;
	duty->capacity = 1;
	duty->subscriptions = NULL;
	duty->woken = monitor->serial;
	duty->rule = rule;
	duty->trace = monitor->trace;
	duty->arose = *arose;
	duty->step = monitor->step;
	duty->riders = NULL;
	duty->parts = &duty->only;
	duty->unbound = 0;
	set_parts(monitor, duty, parts);
	tuple_keep(&monitor->workspace, duty->bindings, monitor->bindings, count,
	           (char *)(duty->bindings + count));
	monitor->duties = chain_insert(monitor->duties, &duty->link, NULL);
	monitor->trace->holdings++;
	return duty;
}

void
duty_free(struct monitor *monitor, struct duty *duty)
{
	waking_cancel(monitor, duty);
	if (UNLIKELY(duty->unbound != 0))
		late_leave(monitor, duty);
	for (struct link *rider; (rider = duty->riders) != NULL;) {
		duty->riders = rider->next;
		pool_return(&monitor->memory.pool, rider, sizeof(struct rider));
	}
	monitor->duties = chain_remove(monitor->duties, &duty->link);
	duty->trace->holdings--;
	free_parts(monitor, duty);
	pool_return(&monitor->memory.pool, duty, duty->size);
}

static void
take_up(struct monitor *monitor, const struct duty *duty)
{
	monitor->trace = duty->trace;
	monitor->unbound = duty->unbound;
	monitor->work = 0;
	for (size_t i = 0; i < duty->rule->rule->variable_count; i++)
		monitor->bindings[i] = duty->bindings[i];
}

static void
put_down(struct monitor *monitor, const struct watched_rule *rule)
{
	monitor->unbound = 0;
	bindings_clear(monitor, rule->body.node->variables);
}

void
duty_await(struct monitor *monitor, struct duty *duty)
{
	take_up(monitor, duty);
	waking_await(monitor, duty);
	put_down(monitor, duty->rule);
}

static void
report(struct monitor *monitor, const struct duty *duty, enum verdict verdict)
{
	finding_report(monitor, duty->rule, &duty->arose, duty->step, verdict);
	for (const struct link *rider = duty->riders; rider != NULL; rider = rider->next)
		finding_report(monitor, duty->rule, &((const struct rider *)rider)->arose,
		               ((const struct rider *)rider)->step, verdict);
}

/* Moves it, and has it wait again; or else maybe reports it, frees it, and returns false. */
static bool
duty_move(struct monitor *monitor, struct duty *duty, enum motion motion)
{
	struct watched_rule *rule = duty->rule;

	take_up(monitor, duty);

	enum truth truth = residual_move(monitor, duty->parts, motion);
	if (truth == TRUTH_NO)
		report(monitor, duty, VERDICT_VIOLATION);
	if (truth != TRUTH_OPEN) {
		duty_free(monitor, duty);
	} else if (motion == MOTION_WAIT || duty->subscriptions == NULL ||
	           !residuals_alike(duty->parts, monitor->built.array.items, true)) {
		waking_cancel(monitor, duty);
		set_parts(monitor, duty, monitor->built.array.items);
		waking_await(monitor, duty);
		if (UNLIKELY(duty->capacity > 1)) /* it may have grown manyfold */
			monitor_has_room(monitor);
	}
	put_down(monitor, rule);
	return truth == TRUTH_OPEN;
}

static void
move_woken(struct monitor *monitor)
{
	size_t open = 0;

	for (size_t i = 0; i < monitor->woken.count; i++)
		if (duty_move(monitor, monitor->woken.items[i], MOTION_STEP))
			monitor->woken.items[open++] = monitor->woken.items[i];
	monitor->woken.count = open;
	if (UNLIKELY(open > 1) && !monitor->options.without_sleep)
		twins_merge(monitor);
	monitor->woken.count = 0;
}

/* Every copy for a late variable is made before any duty is moved or freed. */
INLINE_WITHIN void
duty_move_woken(struct monitor *monitor, const struct chore *chore)
{
	(void)chore;
	for (size_t i = 0, count = monitor->woken.count; i < count; i++)
		if (UNLIKELY(monitor->woken.items[i]->unbound != 0))
			late_branch(monitor, monitor->woken.items[i]);
	if (monitor->woken.count > 0)
		move_woken(monitor);
}

static void
conclude(struct monitor *monitor, struct watched_rule *rule)
{
	enum truth truth = residual_begin(monitor, rule->conclusion);
	struct witness here = monitor_here(monitor);

	if (truth == TRUTH_NO)
		finding_report(monitor, rule, &here, monitor->step, VERDICT_VIOLATION);
	else if (truth == TRUTH_OPEN)
		waking_await(monitor, duty_new(monitor, rule, &here, monitor->built.array.items));
}

static bool
is_triggered(struct monitor *monitor, const struct watched_rule *rule)
{
	if (!rule->has_premise || search_is_exact(&rule->search, rule->premise))
		return true;
	if (rule->premise.node->has_future)
		return residual_begin(monitor, rule->premise) != TRUTH_NO;
	return holds(monitor, rule->premise);
}

static inline bool
begin_binding(struct monitor *monitor, void *context)
{
	struct watched_rule *rule = context;

	if (UNLIKELY(rule->late != 0)) {
		late_begin(monitor, rule);
	} else if (is_triggered(monitor, rule)) {
		rule->tally.triggered += rule->is_repeated;
		conclude(monitor, rule);
	}
	return monitor_has_room(monitor);
}

INLINE_WITHIN void
duty_begin_rule(struct monitor *monitor, const struct chore *chore)
{
	search_run(monitor, &chore->rule->search, NULL, begin_binding, chore->rule);
	if (UNLIKELY(chore->rule->late != 0))
		move_woken(monitor);
}

INLINE_WITHIN void
duty_begin_plain_rule(struct monitor *monitor, const struct chore *chore)
{
	struct watched_rule *rule = chore->rule;

	if (!chore->is_sure && !holds(monitor, rule->premise))
		return;
	rule->tally.triggered++;
	if (rule->conclusion.node->has_future || !holds(monitor, rule->conclusion))
		conclude(monitor, rule);
}

/* Only where it is false is known, so it counts as met once at a step where that is nowhere. */
void
duty_begin_viewed_rule(struct monitor *monitor, const struct chore *chore)
{
	struct tally *tally = &chore->rule->tally;
	uint64_t before = tally->triggered;

	duty_begin_rule(monitor, chore);
	tally->triggered += tally->triggered == before;
}

void
duty_begin_trace(struct monitor *monitor, const struct chore *chore)
{
	(void)chore;
	for (size_t i = 0; monitor->trace->steps == 0 && i < monitor->rule_count; i++) {
		if (!monitor->rules[i].is_repeated && monitor->rules[i].stage == monitor->stage) {
			monitor->rules[i].tally.triggered++;
			duty_begin_rule(monitor, &(struct chore){ .rule = &monitor->rules[i] });
		}
	}
}

void
duty_fire_timers(struct monitor *monitor)
{
	struct trace *trace = monitor->trace;
	struct timers **timers = timers_of(monitor, trace, monitor->stage);
	struct instant now = timer_time(monitor->now);

	for (struct timer *timer; *timers != NULL && (timer = timers_due(*timers, now)) != NULL;)
		duty_move(monitor, (struct duty *)((char *)timer - offsetof(struct duty, timer)),
		          MOTION_WAIT);
	monitor->trace = trace;
}

static void
close_duty(struct monitor *monitor, struct duty *duty, enum motion motion)
{
	struct watched_rule *rule = duty->rule;

	take_up(monitor, duty);
	if (!monitor->has_times)
		monitor->now = duty->trace->now;
	if (residual_move(monitor, duty->parts, motion) == TRUTH_NO) {
		report(monitor, duty, motion == MOTION_WAIT ? VERDICT_VIOLATION : VERDICT_PENDING);
		duty_free(monitor, duty);
	}
	put_down(monitor, rule);
}

static void
close_each(struct monitor *monitor, enum motion motion, bool if_lagging)
{
	for (struct link *link = monitor->duties, *next; link != NULL; link = next) {
		next = link->next;
		if (if_lagging || ((struct duty *)link)->rule->stage == NULL)
			close_duty(monitor, (struct duty *)link, motion);
	}
}

void
duty_close_all(struct monitor *monitor)
{
	close_each(monitor, MOTION_WAIT, true);
	close_each(monitor, MOTION_CLOSE, true);
}

void
duty_close_overdue(struct monitor *monitor)
{
	close_each(monitor, MOTION_WAIT, false);
}
