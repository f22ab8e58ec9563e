/* monitor.c - take a step, in the order that state.h gives. */
#include "temporal/monitor.h"

#include <stdlib.h>

#include "temporal/agenda.h"
#include "temporal/aggregate.h"
#include "temporal/delta.h"
#include "temporal/duty.h"
#include "temporal/past.h"
#include "temporal/stage.h"
#include "temporal/trace.h"

enum { STEPS_A_CHECK = 256, WORK_AN_UNFOLDING = 500 };

const char monitor_is_full[] = "full", monitor_is_overworked[] = "overworked",
	   monitor_is_tangled[] = "tangled";

struct monitor *
monitor_blank(const struct rulebook *book, size_t rule_count, const struct monitor_options *options,
              struct diag *diag)
{
	struct monitor *monitor = memory_zeroed(1, sizeof *monitor);

	monitor->options = *options;
	monitor->max_work = options->max_steps > 0 ? options->max_steps : MONITOR_MAX_STEPS;
	monitor->max_unfoldings = (monitor->max_work - 1) / WORK_AN_UNFOLDING + 1;
	monitor->book = book;
	monitor->diag = diag;
	monitor->graph.without_tables = options->without_tables;
	monitor->rules = memory_zeroed(rule_count, sizeof *monitor->rules);
	monitor->rule_count = rule_count;
	monitor->step = monitor->beyond = UINT64_MAX;
	return monitor;
}

struct monitor *
monitor_new(const struct rulebook *book, const struct monitor_options *options, struct diag *diag)
{
	struct monitor *monitor = monitor_blank(book, book->rules.count, options, diag);

	monitor->old_fields = memory_zeroed(book->vocabulary.paths.count, sizeof(struct value));
	monitor->batch_fields = memory_zeroed(book->vocabulary.paths.count, sizeof(struct value));
	monitor->memory.seed = hash_seed();
	monitor->workspace.budget.steps = INT64_MAX;
	for (size_t i = 0; i < book->rules.count; i++)
		monitor->rules[i] = (struct watched_rule){ .rule = &book->rules.items[i],
			                                   .method = method_choose(
							       monitor, &book->rules.items[i]) };
	if (!monitor_prepare(monitor)) {
		monitor_free(monitor);
		return NULL;
	}
	monitor->traces = (struct keyed){ .memory = &monitor->memory,
		                          .workspace = &monitor->workspace,
		                          .payload_size = sizeof(struct trace) +
		                                          monitor->slot_count * sizeof(void *) };
	return monitor;
}

void
monitor_free(struct monitor *monitor)
{
	if (monitor == NULL)
		return;
	while (monitor->duties != NULL)
		duty_free(monitor, (struct duty *)monitor->duties);
	gather_clear(monitor);
	for (size_t i = 0; i < monitor->graph.nodes.count; i++) {
		struct node *node = monitor->graph.nodes.items[i];

		delta_free_list(monitor, node);
		(node->kind == NODE_AGGREGATE ? aggregate_free : past_free)(monitor, node);
	}
	for (size_t i = 0; i < monitor->rule_count; i++)
		keyed_free(&monitor->rules[i].claims, NULL, NULL);
	trace_free_all(monitor);
	agenda_free_all(monitor);
	graph_free(&monitor->graph);
	pool_free(&monitor->memory.pool);
	workspace_free(&monitor->workspace);
	map_free(&monitor->waiting);
	buffer_free(&monitor->text);
	free(monitor->built.array.items);
	free(monitor->spare.array.items);
	free(monitor->woken.items);
	free(monitor->replayed.items);
	free(monitor->remembering.items);
	free(monitor->stimuli.items);
	free(monitor->changing.items);
	free(monitor->deferred.items);
	free(monitor->gathered.items);
	free(monitor->loading.items);
	free(monitor->matched.items);
	arena_free(&monitor->batch_arena);
	free(monitor->batch_fields);
	free(monitor->old_fields);
	free(monitor->rules);
	free(monitor);
}

void
monitor_set_key(struct monitor *monitor, const struct span *names, size_t count)
{
	monitor->key_names = names;
	monitor->traces.width = count;
}

/* Sets the clock, and settles what it has passed. */
static ALWAYS_INLINE void
reach(struct monitor *monitor, moment now)
{
	struct timers *timers = *timers_of(monitor, monitor->trace, NULL);

	monitor->trace->now = monitor->now = now;
	if (monitor->has_one_clock || now > monitor->latest)
		monitor->latest = now;
	if (timers != NULL && timers->soonest <= timer_time(now).whole)
		duty_fire_timers(monitor);
}

static ALWAYS_INLINE bool
pass_time(struct monitor *monitor, const struct instant *time)
{
	moment now = moment_of(*time);

	if (UNLIKELY(time->kind == INSTANT_NONE || !monitor->has_times ||
	             now < (monitor->has_one_clock ? monitor->latest : monitor->trace->now))) {
		if (!trace_set_odd_time(monitor))
			return false;
		now = monitor->now;
	}
	reach(monitor, now);
	return true;
}

void
monitor_reach(struct monitor *monitor, moment now)
{
	reach(monitor, now);
}

bool
monitor_pass_time(struct monitor *monitor)
{
	return pass_time(monitor, &monitor->scene->event->time);
}

bool
monitor_begin(struct monitor *monitor, const struct value *key)
{
	if (monitor->has_begun)
		return true;
	if (!trace_start_clock(monitor, monitor->scene->event->time))
		return false;
	monitor->has_begun = true;
	monitor->trace = trace_find(monitor, key);
	return true;
}

/* At the first step, and now and then: so that no other step need ask either question. */
static NEVER_INLINE bool
take_stock(struct monitor *monitor, const struct value *key)
{
	return monitor_begin(monitor, key) &&
	       (monitor_has_room(monitor) || monitor_complain(monitor));
}

NEVER_INLINE bool
monitor_complain(struct monitor *monitor)
{
	struct location at = monitor->scene->event != NULL ? monitor->scene->event->at : NOWHERE;
	const char *option = monitor->options.max_steps > 0 ? " (see --max-steps)" : "";

	if (monitor->fault_at.path != NULL)
		at = monitor->fault_at;
	if (monitor->fault == monitor_is_tangled)
		return diag_error(
		    monitor->diag, at,
		    "rule %.*s unfolds into more than %zu parts at one step%s: split it, or nest "
		    "fewer future operators in one another and in <->",
		    SPAN_ARGS(monitor->culprit->name), monitor->max_unfoldings, option);
	if (monitor->fault == monitor_is_overworked)
		return diag_error(
		    monitor->diag, at,
		    "rule %.*s takes more than %zu tests at one step%s: give its operators "
		    "bounds, nest fewer of them, or tie its variables by atoms",
		    SPAN_ARGS(monitor->culprit->name), monitor->max_work, option);
	if (monitor->fault == monitor_is_full)
		return diag_error(monitor->diag, at,
		                  "what rule %.*s must remember has outgrown --max-memory",
		                  SPAN_ARGS(monitor_hungriest(monitor)->name));
	if (monitor->fault != NULL)
		return diag_error(monitor->diag, at, "%s", monitor->fault);
	return diag_error(monitor->diag, at, "a value is nested more than %d deep", TERM_DEPTH_MAX);
}

static ALWAYS_INLINE void
enter_trace(struct monitor *monitor, const struct value *key)
{
	const struct keyed *traces = &monitor->traces;

	/* Logs often come grouped by key, so the last trace is tried first. */
	if (monitor->trace == NULL ||
	    !tuple_equal(keyed_key(traces, monitor->trace), key, traces->width))
		monitor->trace = trace_find(monitor, key);
}

void
monitor_enter(struct monitor *monitor, const struct value *key)
{
	enter_trace(monitor, key);
}

static ALWAYS_INLINE void
change_agenda(struct monitor *monitor, struct value name)
{
	monitor->agenda = LIKELY(monitor->scene->store == NULL) ? agenda_for(monitor, name)
	                                                        : agenda_for_broad_step(monitor);
	monitor->is_broad = monitor->scene->store != NULL;
	monitor->words_are_fields = monitor->agenda == &monitor->nameless;
}

bool
monitor_step(struct monitor *monitor, const struct scene *scene, const struct value *key)
{
	const struct event *event = scene->event;

	monitor->scene = scene;
	monitor->fields = event->fields;
	monitor->serial++;
	monitor->work = 0;
	if (UNLIKELY(++monitor->step % STEPS_A_CHECK == 0) && !take_stock(monitor, key))
		return false;
	if (monitor->traces.width > 0)
		enter_trace(monitor, key);
	if (monitor->reads_time && !pass_time(monitor, &event->time))
		return false;

	/* One record without a name after another keeps its agenda. */
	if (!monitor->words_are_fields ||
	    (event->roles[ROLE_NAME].bits | (uintptr_t)scene->store) != 0)
		change_agenda(monitor, event->roles[ROLE_NAME]);
	for (const struct chore *chore = monitor->agenda->chores.items; chore->run != NULL; chore++)
		chore->run(monitor, chore);
	monitor->trace->steps++;
	return LIKELY(((uintptr_t)monitor->fault | monitor->workspace.budget.spent) == 0) ||
	       monitor_complain(monitor);
}

bool
monitor_lags(const struct monitor *monitor, size_t rule)
{
	return monitor->rules[rule].stage != NULL;
}

bool
monitor_is_settled(const struct monitor *monitor)
{
	for (size_t i = 0; i < monitor->rule_count; i++)
		if (monitor->rules[i].is_repeated)
			return false;
	return monitor->serial > 0 && monitor->duties == NULL && monitor->behind == NULL;
}

void
monitor_end(struct monitor *monitor, struct instant end_time)
{
	struct scene nothing = { 0 };

	if (monitor->fault != NULL) /* it has been reported */
		return;
	monitor->scene = &nothing;
	monitor->has_ended = true;
	if (monitor->reads_time)
		monitor->now =
		    end_time.kind != INSTANT_NONE && moment_of(end_time) > monitor->latest
			? moment_of(end_time)
			: monitor->latest;
	stage_close_all(monitor);
	duty_close_all(monitor);
	if (monitor->fault != NULL)
		monitor_complain(monitor);
	monitor->scene = NULL;
}

/* The clock is left where the log had it, so that it may go on from there. */
void
monitor_suspend(struct monitor *monitor, struct instant end_time)
{
	struct trace *trace = monitor->trace;
	moment now = monitor->now;

	monitor->is_suspended = true;
	if (end_time.kind == INSTANT_NONE || !monitor->reads_time || !monitor->has_times)
		return;
	monitor->scene = &(struct scene){ 0 };
	monitor->has_ended = true;
	monitor->now = moment_of(end_time);
	stage_follow_all(monitor);
	duty_close_overdue(monitor);
	if (monitor->fault != NULL)
		monitor_complain(monitor);
	monitor->has_ended = false;
	monitor->scene = NULL;
	monitor->now = now;
	monitor->trace = trace;
}
