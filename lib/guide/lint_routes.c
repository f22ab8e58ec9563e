/* lint_routes.c - find what no route leads to, and where no route leads out.
 *
 * These go by the routes as they are written: a route for the failure of a callee that never fails
 * is prudence, not a fault. Of a region with one cause, only the source is reported. */
#include <stdlib.h>

#include "base/digraph.h"
#include "guide/linter.h"

static void
report_instruction(struct linter *linter, const char *check,
                   const struct plan_instruction *instruction, const char *fault)
{
	buffer_format(&linter->messages, "%s [%.*s] ", fault,
	              SPAN_ARGS(instruction->capability->name.text));
	instruction_describe(&linter->messages, instruction);
	linter_report(linter, check, instruction->at);
}

/* Flags for each item, to be released with free(). */
static bool *
find_used_items(const struct plan *plan)
{
	bool *is_used = memory_zeroed(plan->items.count, sizeof *is_used);

	for (size_t i = 0; i < plan->instructions.count; i++) {
		const struct plan_instruction *instruction = plan->instructions.items[i];

		if (instruction->item != NULL)
			is_used[instruction->item->number] = true;
		for (size_t j = 0; instruction->items.is_given && j < instruction->items.count; j++)
			is_used[instruction->items.items[j]->number] = true;
	}
	return is_used;
}

static void
check_items(struct linter *linter, const bool *is_source)
{
	const struct plan *plan = linter->plan;
	bool *is_used = find_used_items(plan);

	for (size_t i = 0; i < plan->items.count; i++) {
		const struct item *item = plan->items.items[i];
		bool is_idle = item->performative == PERF_SELECT
		                   ? is_source[linter->course.selects[i]]
		                   : !is_used[i];

		if (!is_idle || item->is_included)
			continue;
		buffer_format(&linter->messages, "no instruction asks for the item %.*s",
		              SPAN_ARGS(item->label));
		linter_report(linter, "unreachable", item->at);
	}
	free(is_used);
}

static void
check_unreachable(struct linter *linter, const struct digraph *forward)
{
	const struct plan *plan = linter->plan;
	bool *is_source = digraph_sources(forward);

	for (size_t i = 0; i < plan->capabilities.count; i++) {
		const struct capability *capability = plan->capabilities.items[i];

		if (!is_source[course_entry(capability)] || capability->is_included)
			continue;
		buffer_format(&linter->messages,
		              "%.*s is not public, and no call or Select from a public capability "
		              "leads to it",
		              SPAN_ARGS(capability->name.text));
		linter_report(linter, "unreachable", capability->at);
	}
	for (size_t i = 0; i < plan->instructions.count; i++) {
		const struct plan_instruction *instruction = plan->instructions.items[i];
		const struct capability *capability = instruction->capability;

		if (is_source[course_place(&linter->course, instruction)] &&
		    !instruction->is_implied &&
		    (!capability->is_included ||
		     forward->nodes[course_entry(capability)].is_reached))
			report_instruction(linter, "unreachable", instruction, "no route leads to");
	}
	check_items(linter, is_source);
	free(is_source);
}

/* The sources of the graph turned round are the loops that all else without an end runs into. */
static void
check_traps(struct linter *linter, const struct digraph *forward)
{
	const struct course *course = &linter->course;
	struct digraph backward = digraph_new(course->place_count);
	struct digraph onward = digraph_new(course->place_count);

	for (size_t i = 0; i < course->steps.count; i++) {
		const struct course_step *step = &course->steps.items[i];

		if (step->kind == STEP_ROUTE && step->instruction != NULL) {
			digraph_connect(&backward, step->to, step->from);
			digraph_connect(&onward, step->from, step->to);
		}
	}
	for (size_t i = 0; i < course->place_count; i++)
		if (i < course->first_instruction ||
		    instruction_breaks_off(
			linter->plan->instructions.items[i - course->first_instruction]))
			digraph_flood(&backward, i);

	bool *is_trap = digraph_sources(&backward);
	for (size_t i = 0; i < linter->plan->instructions.count; i++) {
		const struct plan_instruction *instruction = linter->plan->instructions.items[i];
		size_t place = course_place(course, instruction);

		if (is_trap[place] && forward->nodes[place].is_reached) {
			report_instruction(linter, "endless", instruction,
			                   "no route ends the capability: all come back to");
			digraph_flood(&onward, place);
		}
	}
	for (size_t i = 0; i < course->place_count; i++)
		linter->is_blamed[i] = onward.nodes[i].is_reached;
	free(is_trap);
	digraph_free(&backward);
	digraph_free(&onward);
}

void
lint_routes(struct linter *linter)
{
	const struct course *course = &linter->course;
	struct digraph forward = digraph_new(course->place_count);

	for (size_t i = 0; i < course->steps.count; i++)
		if (course->steps.items[i].kind != STEP_NEST)
			digraph_connect(&forward, course->steps.items[i].from,
			                course->steps.items[i].to);
	for (size_t i = 0; i < linter->plan->capabilities.count; i++)
		if (linter->plan->capabilities.items[i]->is_public)
			digraph_flood(&forward, course_entry(linter->plan->capabilities.items[i]));
	check_unreachable(linter, &forward);
	check_traps(linter, &forward);
	digraph_free(&forward);
}
