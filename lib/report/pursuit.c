/* pursuit.c - follow the conversations of findings through the log: see when each awaited event
 * came, and keep the events that pictures will show. */
#include <math.h>
#include <stdlib.h>

#include "report/inquiry.h"

struct visit {
	struct inquiry *inquiry;
	struct kinship *kinship;
	const struct event *event;
	const struct spot *spot;
};

/* One that came in time, and yet left a finding, was not the event that was owed: its name alone
 * does not tell that event, and the lateness stays unknown. Returns whether a picture wants it. */
static bool
end_waiting(struct thread *thread, const struct visit *visit)
{
	bool is_drawn = false;

	for (struct finding_query *query = thread->waiting; query != NULL; query = query->next) {
		struct instant time = visit->event->time;

		query->lateness = time.kind == query->due.kind ? time_between(query->due, time) : 0;
		query->arrival = visit->inquiry->sequence;
		is_drawn |= query->excerpt != NULL;
	}
	thread->waiting = NULL;
	return is_drawn;
}

static void
keep_scene(struct scenes *scenes, struct log_sighting sighting, bool is_marked)
{
	*ARRAY_PUSH(scenes->kept) = sighting;
	if (is_marked)
		scenes->keep_until = sighting.ordinal + SHOWN_AFTER;
	if (sighting.ordinal <= scenes->keep_until || sighting.ordinal <= SHOWN_WHOLE) {
		scenes->settled = scenes->kept.count;
	} else if (scenes->kept.count - scenes->settled > SHOWN_BEFORE) {
		struct log_sighting *oldest = &scenes->kept.items[scenes->settled];

		free(oldest->step);
		memmove(oldest, oldest + 1, SHOWN_BEFORE * sizeof *oldest);
		scenes->kept.count--;
	}
}

static void
visit_thread(void *context, uint64_t id)
{
	const struct visit *visit = context;
	struct thread *thread = map_find(&visit->inquiry->threads, id, NULL, NULL);
	bool is_marked = visit->spot != NULL && visit->spot->is_drawn;

	if (thread == NULL || thread->last_sequence == visit->inquiry->sequence)
		return;
	thread->last_sequence = visit->inquiry->sequence;
	thread->length++;
	if (thread->waiting != NULL && kinship_is_awaited(visit->kinship, visit->event))
		is_marked |= end_waiting(thread, visit);
	if (thread->scenes != NULL)
		keep_scene(thread->scenes,
		           (struct log_sighting){ step_new(visit->event), thread->last_sequence,
		                                  thread->length },
		           is_marked);
}

void
pursuit_step(struct inquiry *inquiry, const struct event *event, struct spot *spot)
{
	for (size_t i = 0; i < inquiry->kinships.count; i++) {
		struct visit visit = { inquiry, inquiry->kinships.items[i], event, spot };

		if (kinship_is_known(visit.kinship))
			kinship_visit(visit.kinship, event, visit_thread, &visit);
	}
	while (spot != NULL && spot->queries != NULL) {
		struct finding_query *query = spot->queries;

		spot->queries = query->next;
		if (query->thread == NULL || query->due.kind == INSTANT_NONE)
			continue;
		query->lateness = INFINITY;
		query->next = query->thread->waiting;
		query->thread->waiting = query;
	}
}

bool
query_has_thread(const struct finding_query *query)
{
	return query->thread != NULL && query->thread->length > 0 && query->spot->events == 1 &&
	       kinship_is_known(query->kinship);
}

double
query_lateness(const struct finding_query *query)
{
	if (!query_has_thread(query) || !kinship_knows_awaited(query->kinship) ||
	    (isinf(query->lateness) && query->kinship->is_blind))
		return 0;
	return query->lateness;
}
