/* gather.c - steps of several events, and of none. */
#include "temporal/agenda.h"
#include "temporal/batch.h"
#include "temporal/trace.h"

/* Further than any bound, and yet well short of FOREVER. */
#define BEYOND ((moment)1 << 110)

static struct old_step *
gathering_of(struct monitor *monitor, struct trace *trace)
{
	if (trace->gathering == 0) {
		*ARRAY_PUSH(monitor->gathered) =
		    (struct gathering){ trace, { .witness = monitor_here(monitor) } };
		trace->gathering = monitor->gathered.count & 0x3FFFFFFF;
		trace->holdings++;
	}
	return &monitor->gathered.items[trace->gathering - 1].step;
}

bool
monitor_gather(struct monitor *monitor, const struct scene *scene, const struct value *key)
{
	if (monitor->reads_fields)
		return diag_error(
		    monitor->diag, scene->event->at,
		    "this step has several events, so a rule's .field could be of any: bind "
		    "it in a pattern, as in pay(amount: ?a) or pay(?a)");
	monitor->scene = scene;
	monitor->fields = scene->event->fields;
	if (!monitor_begin(monitor, key))
		return false;
	monitor_enter(monitor, key);
	monitor->agenda = agenda_for(monitor, scene->event->roles[ROLE_NAME]);
	monitor->is_broad = monitor->words_are_fields = false;

	struct old_step *step = gathering_of(monitor, monitor->trace);
	for (size_t i = 0; i < monitor->agenda->patterns.count; i++)
		history_record(monitor, step, monitor->agenda->patterns.items[i]);
	return (monitor_has_room(monitor) && monitor->workspace.budget.spent == 0) ||
	       monitor_complain(monitor);
}

/* The next step that is no batch will choose its agenda afresh, as words_are_fields is false. */
static bool
take_batch(struct monitor *monitor, const struct old_step *step, bool is_beyond)
{
	struct event event = { step->witness.at, .time = step->witness.time };

	monitor->scene = &(struct scene){ .event = &event };
	monitor->step++;
	monitor->serial++;
	monitor->work = 0;

	bool is_taken = true;
	if (is_beyond)
		monitor_reach(monitor, monitor->latest + BEYOND);
	else if (monitor->reads_time)
		is_taken = monitor_pass_time(monitor);
	if (is_taken) {
		batch_load(monitor, step->sightings);
		agenda_run_broad(monitor);
		batch_clear(monitor);
		monitor->trace->steps++;
		is_taken = (monitor_has_room(monitor) && monitor->fault == NULL) ||
		           monitor_complain(monitor);
	}
	monitor->scene = NULL;
	return is_taken;
}

bool
monitor_step_gathered(struct monitor *monitor)
{
	bool is_taken = true;

	for (size_t i = 0; is_taken && i < monitor->gathered.count; i++) {
		monitor->trace = monitor->gathered.items[i].trace;
		is_taken = take_batch(monitor, &monitor->gathered.items[i].step, false);
	}
	gather_clear(monitor);
	return is_taken;
}

void
gather_clear(struct monitor *monitor)
{
	while (monitor->gathered.count > 0) {
		struct gathering *gathering = &monitor->gathered.items[--monitor->gathered.count];

		gathering->trace->gathering = 0;
		gathering->trace->holdings--;
		history_forget(monitor, &gathering->step);
	}
}

bool
monitor_step_beyond(struct monitor *monitor)
{
	if (monitor->trace == NULL)
		return true;
	monitor->has_ended = true;
	monitor->beyond = monitor->step + 1;
	if (!monitor->reads_time)
		monitor->latest = 0;
	return take_batch(monitor, &(struct old_step){ 0 }, true);
}
