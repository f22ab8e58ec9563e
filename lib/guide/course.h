/* course.h - a plan as places and the steps between them, for asking what can happen.
 *
 * A routine is a capability, or a Select, which calls one of its options. It has places of its own,
 * and after those of all routines comes one for each instruction. */
#ifndef GUIDE_COURSE_H
#define GUIDE_COURSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "guide/plan.h"

#define NO_PLACE SIZE_MAX

/* A routine's entry comes first, and then its exits, by route. */
enum { PLACE_EXITS = 1, PLACES_OF_ROUTINE = PLACE_EXITS + ROUTE_COUNT };

enum step_kind {
	STEP_ROUTE, /* within a routine, and so over a call */
	STEP_CALL,  /* from a call to the callee's entry */
	STEP_NEST,  /* the same call, from the caller's entry */
};

struct course_step {
	enum step_kind kind;
	size_t from, to;
	size_t via; /* the exit that a callee must reach first, or NO_PLACE */
	const struct plan_instruction
	    *instruction; /* that it leaves; NULL from a routine's place */
	enum route route;
	const struct item *gives; /* a value, or NULL */
	struct items takes;       /* values away */
	bool is_possible;         /* in some conversation */
};

struct course_place {
	ARRAY(size_t) leaving, entering, awaiting; /* steps, by their from, to and via */
};

struct course {
	const struct plan *plan;
	struct course_place *places;
	size_t place_count, first_instruction;
	ARRAY(struct course_step) steps;
	size_t *selects; /* the entry of each item that is one, by its number */
};

/* Borrows the plan until course_free(). */
struct course course_new(const struct plan *plan);
void course_free(struct course *course);

static inline size_t
course_entry(const struct capability *capability)
{
	return capability->number * PLACES_OF_ROUTINE;
}

static inline size_t
course_place(const struct course *course, const struct plan_instruction *instruction)
{
	return course->first_instruction + instruction->number;
}

/* An agreed Restart or Cancel, which takes no route. */
static inline bool
instruction_breaks_off(const struct plan_instruction *instruction)
{
	return instruction->operation == DO_CONTROL &&
	       (instruction->control == PERF_RESTART || instruction->control == PERF_CANCEL);
}

static inline bool
instruction_takes(const struct plan_instruction *instruction, enum route route)
{
	return instruction->routes[route] != NULL &&
	       !(route == ROUTE_SUCCESS && instruction_breaks_off(instruction));
}

/* Questions are asked 64 at a time, each in a lane: one bit of a word for each place or step. */
enum { LANES = 64 };
#define ALL_LANES UINT64_MAX

/* The lanes in which a routine can get from its entry to each place, by steps that are open in
 * them. Release it with free(). */
uint64_t *course_passable(const struct course *course, const uint64_t *open);

/* What take() is given lasts only for the call. It returns whether the place that the step leads to
 * has changed, and so whether the steps from there, and those via there, are to be taken again. */
struct walker {
	void *context;
	bool (*take)(void *context, const struct course_step *step);
};

/* Takes every step, and goes on until nothing changes. */
void course_settle(const struct course *course, struct walker walker);

/* Sets is_possible, for course_new(). */
void course_find_possible(struct course *course);

#endif
