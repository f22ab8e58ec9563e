/* lint_loops.c - find loops that say nothing to the client, and calls that nest without end.
 *
 * A loop is silent if it has no Select, no control, and no item that it both forgets and asks for.
 * To find every such loop is NP-hard. So each lane tries one set of items that may be forgotten,
 * and so not asked for: none, all that the plan ever forgets, or those of one `forget`. */
#include <stdlib.h>

#include "guide/linter.h"

struct search {
	struct linter *linter;
	const struct course *course;
	uint64_t *open;    /* for each step */
	uint64_t *endless; /* for each place: the lanes in which open steps go on for ever */
	size_t *spent;     /* for each place: how many of its first steps lead on in no lane */
	ARRAY(size_t) doubtful;
	ARRAY(const struct course_step *) trail;
	size_t *depth; /* for each place that the trail leaves: its position there, from 1 */
};

static uint64_t
lanes_onward(const struct search *search, size_t step)
{
	return search->open[step] & search->endless[search->course->steps.items[step].to];
}

static void
narrow(struct search *search, size_t number, uint64_t lanes)
{
	const struct course_place *place = &search->course->places[number];

	if ((search->endless[number] & ~lanes) == 0)
		return;
	search->endless[number] &= lanes;
	for (size_t i = 0; i < place->entering.count; i++)
		*ARRAY_PUSH(search->doubtful) =
		    search->course->steps.items[place->entering.items[i]].from;
}

static void
settle_doubts(struct search *search)
{
	while (search->doubtful.count > 0) {
		size_t number = search->doubtful.items[--search->doubtful.count];
		const struct course_place *place = &search->course->places[number];
		uint64_t wanted = search->endless[number], lanes = 0;

		for (size_t i = search->spent[number]; i < place->leaving.count && lanes != wanted;
		     i++) {
			lanes |= lanes_onward(search, place->leaving.items[i]) & wanted;
			search->spent[number] += lanes == 0;
		}
		narrow(search, number, lanes);
	}
}

/* Follows one lane until the trail meets itself, and returns where on the trail that is. */
static size_t
walk_into_loop(struct search *search, size_t number)
{
	uint64_t lane = search->endless[number] & -search->endless[number];

	for (size_t i = 0; i < search->trail.count; i++)
		search->depth[search->trail.items[i]->from] = 0;
	search->trail.count = 0;
	while (search->depth[number] == 0) {
		const size_t *step =
		    search->course->places[number].leaving.items + search->spent[number];

		while ((lanes_onward(search, *step) & lane) == 0)
			step++;
		*ARRAY_PUSH(search->trail) = &search->course->steps.items[*step];
		search->depth[number] = search->trail.count;
		number = search->course->steps.items[*step].to;
	}
	return search->depth[number] - 1;
}

/* Told from its first instruction in the file. */
static void
report_loop(struct search *search, size_t start, const char *check, const char *fault)
{
	size_t count = search->trail.count - start, first = start;

	for (size_t i = start; i < start + count; i++) {
		const struct course_step *step = search->trail.items[i];
		const struct plan_instruction *best = search->trail.items[first]->instruction;

		if (best == NULL ||
		    (step->instruction != NULL && step->instruction->number < best->number))
			first = i;
		search->linter->is_blamed[step->from] = true;
		narrow(search, step->from, 0);
		*ARRAY_PUSH(search->trail) = step;
	}
	buffer_format(&search->linter->messages, "%s: ", fault);
	linter_write_path(search->linter, search->trail.items + first, count);
	buffer_append_string(&search->linter->messages, "again");
	linter_report(search->linter, check, search->trail.items[first]->instruction->at);
}

/* Loops of open steps that share a place are taken for one fault. */
static void
report_loops(struct search *search, const char *check, const char *fault)
{
	size_t count = search->course->place_count;

	for (size_t i = 0; i < count; i++) {
		search->endless[i] = search->linter->is_blamed[i] ? 0 : ALL_LANES;
		search->spent[i] = 0;
		*ARRAY_PUSH(search->doubtful) = i;
	}
	settle_doubts(search);
	for (size_t i = count; i-- > 0;) {
		while (search->endless[i] != 0) {
			report_loop(search, walk_into_loop(search, i), check, fault);
			settle_doubts(search);
		}
	}
}

/* forgotten has, for each item, the lanes in which it may be. */
static uint64_t
silent_lanes(const struct course_step *step, const uint64_t *forgotten)
{
	const struct plan_instruction *instruction = step->instruction;
	uint64_t lanes = step->kind == STEP_ROUTE && step->is_possible ? ALL_LANES : 0;

	if (instruction == NULL)
		return lanes;
	if (instruction->operation == DO_CONTROL || instruction_selects(instruction))
		return 0;
	if (instruction->operation == DO_ASK)
		return lanes & ~forgotten[instruction->item->number];
	for (size_t i = 0; i < step->takes.count; i++)
		lanes &= forgotten[step->takes.items[i]->number];
	return lanes;
}

static void
check_silence(struct search *search, const uint64_t *forgotten)
{
	const struct course *course = search->course;

	for (size_t i = 0; i < course->steps.count; i++)
		search->open[i] = silent_lanes(&course->steps.items[i], forgotten);

	uint64_t *passable = course_passable(course, search->open);
	for (size_t i = 0; i < course->steps.count; i++)
		if (course->steps.items[i].via != NO_PLACE)
			search->open[i] &= passable[course->steps.items[i].via];
	free(passable);
	report_loops(
	    search, "endless",
	    "this loop can go round without a word to the client, as an item is asked only "
	    "once unless it is forgotten");
}

/* Lane 0 forgets nothing, and lane 1 all that the forgets so far do. */
static void
check_silences(struct search *search)
{
	const struct plan *plan = search->linter->plan;
	uint64_t *forgotten = memory_zeroed(plan->items.count, sizeof *forgotten);
	enum { LANE_OF_ALL = 1, FIRST_FREE_LANE };
	int lane = FIRST_FREE_LANE;

	for (size_t i = 0; i < plan->instructions.count; i++) {
		const struct plan_instruction *instruction = plan->instructions.items[i];

		if (instruction->operation != DO_FORGET)
			continue;
		if (lane == LANES) {
			check_silence(search, forgotten);
			for (size_t j = 0; j < plan->items.count; j++)
				forgotten[j] &= UINT64_C(1) << LANE_OF_ALL;
			lane = FIRST_FREE_LANE;
		}
		for (size_t j = 0; j < instruction->items.count; j++)
			forgotten[instruction->items.items[j]->number] |=
			    UINT64_C(1) << lane | UINT64_C(1) << LANE_OF_ALL;
		lane++;
	}
	check_silence(search, forgotten);
	free(forgotten);
}

void
lint_loops(struct linter *linter)
{
	const struct course *course = &linter->course;
	struct search search = { linter,
		                 course,
		                 .open = memory_zeroed(course->steps.count, sizeof(uint64_t)),
		                 .endless = memory_zeroed(course->place_count, sizeof(uint64_t)),
		                 .spent = memory_zeroed(course->place_count, sizeof(size_t)),
		                 .depth = memory_zeroed(course->place_count, sizeof(size_t)) };

	for (size_t i = 0; i < course->steps.count; i++)
		search.open[i] =
		    course->steps.items[i].kind == STEP_NEST && course->steps.items[i].is_possible;
	report_loops(&search, "unbounded-call", "these calls can nest without end");
	check_silences(&search);
	free(search.open);
	free(search.endless);
	free(search.spent);
	free(search.depth);
	free(search.doubtful.items);
	free(search.trail.items);
}
