/* course_flow.c - find where a course can lead, with each call matched to its return. */
#include <stdlib.h>

#include "base/digraph.h"
#include "guide/course.h"

/* The places whose steps are to be taken again. Each is in it at most once. */
struct queue {
	size_t *places;
	bool *is_queued;
	size_t size, first, count;
};

static void
take_steps(const struct course *course, struct walker walker, struct queue *queue,
           const size_t *steps, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const struct course_step *step = &course->steps.items[steps[i]];

		if (walker.take(walker.context, step) && !queue->is_queued[step->to]) {
			queue->is_queued[step->to] = true;
			queue->places[(queue->first + queue->count++) % queue->size] = step->to;
		}
	}
}

void
course_settle(const struct course *course, struct walker walker)
{
	size_t size = course->place_count;
	struct queue queue = { memory_zeroed(size, sizeof(size_t)),
		               memory_zeroed(size, sizeof(bool)), size, 0, size };

	for (size_t i = 0; i < size; i++) {
		queue.places[i] = i;
		queue.is_queued[i] = true;
	}
	while (queue.count > 0) {
		const struct course_place *place = &course->places[queue.places[queue.first]];

		queue.is_queued[queue.places[queue.first]] = false;
		queue.first = queue.first + 1 < size ? queue.first + 1 : 0;
		queue.count--;
		take_steps(course, walker, &queue, place->leaving.items, place->leaving.count);
		take_steps(course, walker, &queue, place->awaiting.items, place->awaiting.count);
	}
	free(queue.places);
	free(queue.is_queued);
}

struct passage {
	const struct course_step *steps;
	const uint64_t *open;
	uint64_t *passable;
};

static bool
pass(void *context, const struct course_step *step)
{
	struct passage *passage = context;
	uint64_t *passable = passage->passable;
	uint64_t lanes =
	    passable[step->from] & passage->open[step - passage->steps] & ~passable[step->to];

	if (step->via != NO_PLACE)
		lanes &= passable[step->via];
	passable[step->to] |= lanes;
	return lanes != 0;
}

/* Calls change nothing here, since every entry has all lanes already. */
uint64_t *
course_passable(const struct course *course, const uint64_t *open)
{
	struct passage passage = { course->steps.items, open,
		                   memory_zeroed(course->place_count, sizeof(uint64_t)) };

	for (size_t entry = 0; entry < course->first_instruction; entry += PLACES_OF_ROUTINE)
		passage.passable[entry] = ALL_LANES;
	course_settle(course, (struct walker){ &passage, pass });
	return passage.passable;
}

void
course_find_possible(struct course *course)
{
	uint64_t *open = memory_zeroed(course->steps.count, sizeof *open);
	struct digraph graph = digraph_new(course->place_count);
	struct course_step *steps = course->steps.items;

	for (size_t i = 0; i < course->steps.count; i++)
		open[i] = ALL_LANES;

	uint64_t *passable = course_passable(course, open);
	for (size_t i = 0; i < course->steps.count; i++) {
		steps[i].is_possible = steps[i].via == NO_PLACE || passable[steps[i].via] != 0;
		if (steps[i].is_possible && steps[i].kind != STEP_NEST)
			digraph_connect(&graph, steps[i].from, steps[i].to);
	}
	for (size_t i = 0; i < course->plan->capabilities.count; i++)
		if (course->plan->capabilities.items[i]->is_public)
			digraph_flood(&graph, course_entry(course->plan->capabilities.items[i]));
	for (size_t i = 0; i < course->steps.count; i++) {
		/* A nest comes straight after its call. */
		size_t from = steps[steps[i].kind == STEP_NEST ? i - 1 : i].from;

		steps[i].is_possible = steps[i].is_possible && graph.nodes[from].is_reached;
	}
	digraph_free(&graph);
	free(passable);
	free(open);
}
