/* lint_values.c - find items that may have no value when `finalize` lists them.
 *
 * Each lane follows the lack of one item. It arises at the start of a public capability or where
 * the item is forgotten, and spreads by every step that neither gives the item nor proves that it
 * is there. A call hands it back to its own caller alone: by what the callee can leave as it was,
 * and what it can lose. */
#include <stdlib.h>

#include "guide/linter.h"
#include "guide/proof.h"

enum { LONGEST_TRACE = 500 };

/* How some lanes first came to a place. */
struct arrival {
	uint64_t lanes;
	const struct course_step *step;
	size_t source;  /* the place that they came from, or NO_PLACE if the step took the value */
	size_t earlier; /* the place's arrival before this, from 1 */
};

struct lack {
	struct linter *linter;
	const struct course *course;
	const struct item **fields;
	uint64_t *lanes; /* for each item: its own, or 0 */
	uint64_t *open;  /* for each step */

	/* For each place. */
	uint64_t *kept; /* may be as it was at the routine's entry */
	uint64_t *lost; /* may have been taken since then */
	uint64_t *missing;
	size_t *latest; /* arrival, from 1 */

	bool enters_calls; /* once lost is settled */
	ARRAY(struct arrival) arrivals;
};

static bool
arrive(struct lack *lack, const struct course_step *step, size_t source, uint64_t lanes)
{
	lanes &= lack->open[step - lack->course->steps.items] & ~lack->missing[step->to];
	if (lanes == 0)
		return false;
	lack->missing[step->to] |= lanes;
	if (!lack->enters_calls)
		lack->lost[step->to] |= lanes;
	*ARRAY_PUSH(lack->arrivals) =
	    (struct arrival){ lanes, step, source, lack->latest[step->to] };
	lack->latest[step->to] = lack->arrivals.count;
	return true;
}

static bool
spread(void *context, const struct course_step *step)
{
	struct lack *lack = context;
	uint64_t taken = 0, carried = lack->missing[step->from];
	bool is_new = false;

	if (step->kind == STEP_CALL && !lack->enters_calls)
		return false;
	for (size_t i = 0; i < step->takes.count; i++)
		taken |= lack->lanes[step->takes.items[i]->number];
	if (taken != 0)
		is_new = arrive(lack, step, NO_PLACE, taken);
	if (step->via != NO_PLACE) {
		is_new |= arrive(lack, step, step->via, lack->lost[step->via]);
		carried &= lack->kept[step->via];
	}
	return arrive(lack, step, step->from, carried) || is_new;
}

static const struct arrival *
find_arrival(const struct lack *lack, size_t place, uint64_t lane)
{
	for (size_t i = lack->latest[place]; i > 0; i = lack->arrivals.items[i - 1].earlier)
		if (lack->arrivals.items[i - 1].lanes & lane)
			return &lack->arrivals.items[i - 1];
	return NULL;
}

/* The path goes back to where the item was forgotten or last failed, or else to the start. */
static void
report_missing(struct lack *lack, const struct plan_instruction *finalize, const struct item *item)
{
	const struct course_step *trace[LONGEST_TRACE];
	size_t first = LONGEST_TRACE, place = course_place(lack->course, finalize);
	const char *origin = "... -> ";

	while (first > 0) {
		const struct arrival *arrival =
		    find_arrival(lack, place, lack->lanes[item->number]);

		if (arrival == NULL) {
			origin = "start -> ";
			break;
		}

		const struct course_step *step = trace[--first] = arrival->step;
		place = arrival->source;
		if (place == NO_PLACE ||
		    (step->instruction != NULL && step->instruction->item == item &&
		     step->route == ROUTE_FAILURE && place == step->from)) {
			origin = "";
			break;
		}
	}
	buffer_format(&lack->linter->messages, "%.*s has no value on the path %s",
	              SPAN_ARGS(item->label), origin);
	linter_write_path(lack->linter, trace + first, LONGEST_TRACE - first);
	buffer_append_string(&lack->linter->messages, "FINALIZE");
	linter_report(lack->linter, "uncollected", finalize->at);
}

static size_t
count_listed(const struct plan_instruction *instruction)
{
	return instruction->operation == DO_FINALIZE && instruction->items.is_given
	           ? instruction->items.count
	           : 0;
}

static void
find_missing(struct lack *lack)
{
	const struct course *course = lack->course;

	for (size_t i = 0; i < course->steps.count; i++) {
		const struct course_step *step = &course->steps.items[i];

		lack->open[i] = step->is_possible && step->kind != STEP_NEST ? ALL_LANES : 0;
		if (step->gives != NULL)
			lack->open[i] &= ~lack->lanes[step->gives->number];
		if (step->instruction != NULL && step->instruction->operation == DO_BRANCH)
			lack->open[i] &=
			    ~proof_lanes(step->instruction->condition.formula,
			                 step->route == ROUTE_SUCCESS, lack->fields, lack->lanes);
	}
	lack->kept = course_passable(course, lack->open);
	lack->enters_calls = false;
	course_settle(course, (struct walker){ lack, spread });
	for (size_t i = 0; i < course->plan->capabilities.count; i++)
		if (course->plan->capabilities.items[i]->is_public)
			lack->missing[course_entry(course->plan->capabilities.items[i])] =
			    ALL_LANES;
	lack->enters_calls = true;
	course_settle(course, (struct walker){ lack, spread });
	free(lack->kept);
}

/* Checks the items that have lanes, and takes those back. */
static void
check_lanes(struct lack *lack)
{
	const struct plan *plan = lack->linter->plan;

	find_missing(lack);
	for (size_t i = 0; i < plan->instructions.count; i++) {
		const struct plan_instruction *instruction = plan->instructions.items[i];
		uint64_t missing = lack->missing[course_place(lack->course, instruction)];

		for (size_t j = 0; missing != 0 && j < count_listed(instruction); j++) {
			const struct item *item = instruction->items.items[j];

			if (missing & lack->lanes[item->number])
				report_missing(lack, instruction, item);
			missing &= ~lack->lanes[item->number];
		}
	}
	for (size_t i = 0; i < lack->course->place_count; i++)
		lack->lost[i] = lack->missing[i] = lack->latest[i] = 0;
	for (size_t i = 0; i < plan->items.count; i++)
		lack->lanes[i] = 0;
	lack->arrivals.count = 0;
}

void
lint_values(struct linter *linter)
{
	const struct plan *plan = linter->plan;
	size_t places = linter->course.place_count;
	bool *is_listed = memory_zeroed(plan->items.count, sizeof *is_listed);
	struct lack lack = { linter,
		             &linter->course,
		             .fields = proof_fields(plan),
		             .lanes = memory_zeroed(plan->items.count, sizeof(uint64_t)),
		             .open = memory_zeroed(linter->course.steps.count, sizeof(uint64_t)),
		             .lost = memory_zeroed(places, sizeof(uint64_t)),
		             .missing = memory_zeroed(places, sizeof(uint64_t)),
		             .latest = memory_zeroed(places, sizeof(size_t)) };
	size_t lane = 0;

	for (size_t i = 0; i < plan->instructions.count; i++)
		for (size_t j = 0; j < count_listed(plan->instructions.items[i]); j++)
			is_listed[plan->instructions.items[i]->items.items[j]->number] = true;
	for (size_t i = 0; i < plan->items.count; i++) {
		if (!is_listed[i] || plan->items.items[i]->is_optional)
			continue;
		lack.lanes[i] = UINT64_C(1) << lane;
		lane = (lane + 1) % LANES;
		if (lane == 0)
			check_lanes(&lack);
	}
	if (lane > 0)
		check_lanes(&lack);
	free(is_listed);
	free(lack.fields);
	free(lack.lanes);
	free(lack.open);
	free(lack.lost);
	free(lack.missing);
	free(lack.latest);
	free(lack.arrivals.items);
}
