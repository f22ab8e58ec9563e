/* saving_history.c - save and load the steps that a trace has recorded. */
#include "temporal/saving.h"

static size_t
width_of(const struct node *node)
{
	return node->kind == NODE_COMPARISON ? node->formula->comparison->field_count
	                                     : variables_count(node->variables);
}

static void
archive_sighting(struct saving *saving, struct old_step *step, const struct sighting *sighting)
{
	struct archive *archive = saving->archive;
	struct node *node = saving_node(saving, sighting != NULL ? sighting->node : NULL);

	if (!archive_check(archive, (node->visits & VISITED_REPLAYED) != 0))
		return;

	size_t width = width_of(node);
	struct value *values =
	    memset(arena_allocate(&archive->scratch, (width + 1) * sizeof *values), 0,
	           width * sizeof *values);
	if (sighting != NULL)
		memcpy(values, sighting->values, width * sizeof *values);
	(node->kind == NODE_COMPARISON ? archive_tuple : archive_bound)(archive, values, width);
	if (archive->is_loading)
		history_add(saving->monitor, step, node, values, width);
	archive_release(archive);
}

static void
reverse(struct old_step *step)
{
	struct sighting *rest = step->sightings;

	step->sightings = NULL;
	for (struct sighting *first; (first = rest) != NULL; step->sightings = first) {
		rest = first->next;
		first->next = step->sightings;
	}
}

static void
archive_step(struct saving *saving, struct old_step *step)
{
	struct archive *archive = saving->archive;

	step->time = archive_moment(archive, step->time);
	step->number = archive_number(archive, step->number);
	step->witness = witness_archive(archive, step->witness);
	for (const struct sighting *sighting = step->sightings;
	     archive_flag(archive, sighting != NULL);
	     sighting = sighting != NULL ? sighting->next : NULL)
		archive_sighting(saving, step, sighting);
	if (archive->is_loading)
		reverse(step);
}

void
saving_history(struct saving *saving)
{
	struct monitor *monitor = saving->monitor;
	struct archive *archive = saving->archive;
	struct trace *trace = monitor->trace;
	size_t count =
	    archive_count(archive, trace->history != NULL ? trace->history->steps.count : 0);

	if (!archive_check(archive, count <= trace->steps && (count > 0 || trace->steps == 0)) ||
	    count == 0)
		return;
	for (size_t i = 0; i < count && !archive->is_broken; i++)
		archive_step(saving, archive->is_loading || trace->history == NULL
		                         ? history_extend(monitor)
		                         : &trace->history->steps.items[i]);

	struct history *history = trace->history;
	if (history == NULL)
		return;
	history->start = trace->steps - history->steps.count;
	for (struct lag *lag = history->lags; lag < history->lags + monitor->graph.stages.count;
	     lag++) {
		lag->now = archive_moment(archive, lag->now);
		lag->position =
		    history->start + archive_index(archive, lag->position - history->start,
		                                   history->steps.count + 1);
	}
}
