/* course.c - lay out a plan as places and steps. */
#include "guide/course.h"

#include <stdlib.h>

static void
add_step(struct course *course, struct course_step step)
{
	*ARRAY_PUSH(course->places[step.from].leaving) = course->steps.count;
	*ARRAY_PUSH(course->places[step.to].entering) = course->steps.count;
	if (step.via != NO_PLACE)
		*ARRAY_PUSH(course->places[step.via].awaiting) = course->steps.count;
	*ARRAY_PUSH(course->steps) = step;
}

static struct course_step
step_between(size_t from, size_t to, const struct plan_instruction *instruction)
{
	return (struct course_step){ STEP_ROUTE, from, to, NO_PLACE, .instruction = instruction };
}

static size_t
exit_of(size_t entry, enum route route)
{
	return entry + PLACE_EXITS + route;
}

static void
add_call(struct course *course, struct course_step call, size_t caller)
{
	call.kind = STEP_CALL;
	add_step(course, call);
	call.kind = STEP_NEST;
	call.from = caller;
	add_step(course, call);
}

static void
add_select(struct course *course, const struct item *item)
{
	size_t entry = course->selects[item->number];

	add_step(course, step_between(entry, exit_of(entry, ROUTE_FAILURE), NULL));
	for (size_t i = 0; i < item->choices.count; i++) {
		size_t callee = course_entry(item->options[i]);

		add_call(course, step_between(entry, callee, NULL), entry);
		for (enum route route = 0; route < ROUTE_COUNT; route++) {
			struct course_step back = step_between(entry, exit_of(entry, route), NULL);

			back.via = exit_of(callee, route);
			add_step(course, back);
		}
	}
}

/* callee is an entry, or NO_PLACE. */
static void
add_route(struct course *course, const struct plan_instruction *instruction, enum route route,
          size_t callee)
{
	struct course_step step =
	    step_between(course_place(course, instruction),
	                 course_place(course, instruction->routes[route]), instruction);

	step.route = route;
	if (callee != NO_PLACE)
		step.via = exit_of(callee, route);
	if (route == ROUTE_SUCCESS)
		step.gives = instruction->item;
	if (instruction->operation == DO_FORGET)
		step.takes = instruction->items;
	add_step(course, step);

	/* A callee may end well, with a result that is not valid for the item. */
	if (route == ROUTE_FAILURE && instruction->operation == DO_CALL &&
	    instruction->item != NULL) {
		step.via = exit_of(callee, ROUTE_SUCCESS);
		add_step(course, step);
	}
}

static void
add_instruction(struct course *course, const struct plan_instruction *instruction)
{
	size_t place = course_place(course, instruction), callee = NO_PLACE;
	size_t entry = course_entry(instruction->capability);
	enum operation operation = instruction->operation;

	if (operation == DO_CALL)
		callee = course_entry(instruction->callee);
	else if (instruction_selects(instruction))
		callee = course->selects[instruction->item->number];
	if (callee != NO_PLACE)
		add_call(course, step_between(place, callee, instruction), entry);
	for (enum route route = 0; route < ROUTE_COUNT; route++) {
		bool ends =
		    route == ROUTE_SUCCESS
			? operation == DO_FINALIZE || operation == DO_RETURN
			: operation == DO_INERROR ||
			      (operation == DO_FINALIZE && instruction->command.arguments != NULL);

		if (ends) {
			struct course_step end =
			    step_between(place, exit_of(entry, route), instruction);

			end.route = route;
			add_step(course, end);
		} else if (instruction_takes(instruction, route)) {
			add_route(course, instruction, route, callee);
		}
	}
}

struct course
course_new(const struct plan *plan)
{
	struct course course = { plan,
		                 .selects = memory_zeroed(plan->items.count, sizeof(size_t)) };
	size_t routines = plan->capabilities.count;

	for (size_t i = 0; i < plan->items.count; i++)
		if (plan->items.items[i]->performative == PERF_SELECT)
			course.selects[i] = routines++ * PLACES_OF_ROUTINE;
	course.first_instruction = routines * PLACES_OF_ROUTINE;
	course.place_count = course.first_instruction + plan->instructions.count;
	course.places = memory_zeroed(course.place_count, sizeof *course.places);

	for (size_t i = 0; i < plan->capabilities.count; i++) {
		const struct capability *capability = plan->capabilities.items[i];

		add_step(&course, step_between(course_entry(capability),
		                               course_place(&course, capability->start), NULL));
	}
	for (size_t i = 0; i < plan->items.count; i++)
		if (plan->items.items[i]->performative == PERF_SELECT)
			add_select(&course, plan->items.items[i]);
	for (size_t i = 0; i < plan->instructions.count; i++)
		add_instruction(&course, plan->instructions.items[i]);
	course_find_possible(&course);
	return course;
}

void
course_free(struct course *course)
{
	for (size_t i = 0; i < course->place_count; i++) {
		free(course->places[i].leaving.items);
		free(course->places[i].entering.items);
		free(course->places[i].awaiting.items);
	}
	free(course->places);
	free(course->steps.items);
	free(course->selects);
}
