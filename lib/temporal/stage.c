/* stage.c - take old steps, as far as their future is known. */
#include "temporal/stage.h"

#include "temporal/agenda.h"
#include "temporal/batch.h"
#include "temporal/duty.h"

/* The first step that the operands of a future operator have not been tested at. */
static uint64_t
frontier(const struct history *history, const struct node *ahead)
{
	const struct stage *stage = ahead->right.node->stage;

	return stage != NULL ? history->lags[stage->number].position : history_end(history);
}

/* No step to come is before the clock. */
static bool
is_ready(const struct history *history, const struct stage *stage, moment clock)
{
	uint64_t position = history->lags[stage->number].position;
	moment time = history_step(history, position)->time;

	for (size_t i = 0; i < stage->awaited.count; i++) {
		const struct node *ahead = stage->awaited.items[i];
		uint64_t untested = frontier(history, ahead);

		if (untested <= position)
			return false;
		if (!(edge_is(ahead->left, false) && untested > position + ahead->is_strict) &&
		    (untested < history_end(history) ? history_step(history, untested)->time
		                                     : clock) -
		            time <=
		        ahead->high)
			return false;
	}
	return true;
}

/* Brings a stage's clock to a time, and settles the duties that it has passed. */
static void
reach(struct monitor *monitor, struct lag *lag, moment time)
{
	monitor->now = lag->now = time;
	if (lag->timers != NULL)
		duty_fire_timers(monitor);
}

/* The time of a step is known before its future is. False if that is all that can be taken. */
static bool
take_step(struct monitor *monitor, struct stage *stage, moment clock, bool is_forced)
{
	const struct scene *scene = monitor->scene;
	struct trace *trace = monitor->trace;
	struct lag *lag = &trace->history->lags[stage->number];
	const struct old_step *step = history_step(trace->history, lag->position);
	struct event event = { step->witness.at, .time = step->witness.time };

	monitor->scene = &(struct scene){ .event = &event };
	monitor->step = step->number;
	monitor->serial++;
	monitor->work = 0;
	trace->steps = lag->position;
	reach(monitor, lag, step->time);

	bool is_taken = is_forced || is_ready(trace->history, stage, clock);
	if (is_forced && lag->first_unsure == UINT64_MAX)
		lag->first_unsure = step->number;
	if (is_taken) {
		batch_load(monitor, step->sightings);
		agenda_run_broad(monitor);
		batch_clear(monitor);
		lag->position++;
	}
	if (monitor->fault != NULL && monitor->fault_at.path == NULL)
		monitor->fault_at = event.at;
	monitor->scene = scene;
	return is_taken;
}

uint64_t
stage_earliest(const struct monitor *monitor, const struct history *history)
{
	uint64_t earliest = history_end(history);

	for (size_t i = 0; i < monitor->graph.stages.count; i++)
		if (history->lags[i].position < earliest)
			earliest = history->lags[i].position;
	return earliest;
}

/* A trace in which some stage is behind, or has a deadline, is held, and goes to the end of the
 * chain of such. */
static void
rechain(struct monitor *monitor, struct trace *trace, bool awaits_timers)
{
	struct history *history = trace->history;

	if (history->is_behind) {
		monitor->behind = chain_remove(monitor->behind, &history->link);
		trace->holdings--;
	}
	history->is_behind = stage_earliest(monitor, history) < history_end(history);
	for (size_t i = 0; awaits_timers && i < monitor->graph.stages.count; i++)
		history->is_behind |= history->lags[i].timers != NULL;
	if (history->is_behind) {
		monitor->behind = chain_insert(monitor->behind, &history->link, NULL);
		trace->holdings++;
	}
}

/* A stage is made before those of its operands, so the last go first. */
static void
catch_up(struct monitor *monitor, struct trace *trace, bool is_forced)
{
	struct trace *current = monitor->trace;
	struct history *history = trace->history;
	moment now = monitor->now,
	       clock = monitor->has_times || !monitor->reads_time ? now : trace->now;
	uint64_t step = monitor->step, steps = trace->steps;

	monitor->trace = trace;
	for (size_t i = monitor->graph.stages.count; i-- > 0;) {
		monitor->stage = monitor->graph.stages.items[i];
		while (history->lags[i].position < history_end(history) && monitor->fault == NULL &&
		       take_step(monitor, monitor->stage, clock, is_forced))
			continue;
		if (history->lags[i].position == history_end(history) && !is_forced)
			reach(monitor, &history->lags[i], clock);
	}
	monitor->stage = NULL;
	monitor->trace = current;
	monitor->now = now;
	monitor->step = step;
	trace->steps = steps;
	rechain(monitor, trace, !is_forced);
}

/* With one clock, time passes for idle traces too, and each step looks at two of them. */
void
stage_follow(struct monitor *monitor, const struct chore *chore)
{
	(void)chore;
	batch_clear(monitor);
	catch_up(monitor, monitor->trace, false);
	for (int i = 0; i < 2 && monitor->has_one_clock && monitor->behind != NULL &&
	                monitor->behind != &monitor->trace->history->link;
	     i++)
		catch_up(monitor, ((struct history *)monitor->behind)->trace, false);
}

void
stage_follow_all(struct monitor *monitor)
{
	const struct link *last = monitor->behind != NULL ? monitor->behind->previous : NULL;

	for (const struct link *link = NULL; link != last;) {
		link = monitor->behind;
		catch_up(monitor, ((const struct history *)link)->trace, false);
	}
}

void
stage_close_all(struct monitor *monitor)
{
	while (monitor->behind != NULL && monitor->fault == NULL) {
		struct trace *trace = ((struct history *)monitor->behind)->trace;

		catch_up(monitor, trace, false);
		catch_up(monitor, trace, true);
	}
}

bool
stage_doubts(const struct monitor *monitor, const struct watched_rule *rule, uint64_t step)
{
	uint64_t first_unsure = monitor->trace->history->lags[rule->stage->number].first_unsure;

	return (rule->doubts_at_once && step >= first_unsure) ||
	       (rule->doubts_later && first_unsure != UINT64_MAX);
}
