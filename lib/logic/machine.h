/* machine.h - run a program's goals over a store, within a budget.
 *
 * There is no garbage collector: the heap is cut back on backtracking, and emptied before
 * each event. Variables are always on the heap, so no term ever points into a frame.
 *
 * reading.h reads rules, compile.h turns them into the instructions of code.h, and program.h holds
 * and links them. solver.h runs them, on the frames and choices of stack.h. builtins.h lists the
 * predicates that are written in C, which throw their errors ("balls") through raise.h. */
#ifndef LOGIC_MACHINE_H
#define LOGIC_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "logic/code.h"
#include "logic/program.h"
#include "store/store.h"
#include "term/unify.h"

/* In rising order: the outcome of several clauses is the greatest of theirs. */
enum outcome {
	OUTCOME_NO_MATCH, /* no clause's head */
	OUTCOME_FAILED,
	OUTCOME_SUCCEEDED,
	OUTCOME_RAISED, /* a ball was thrown, or the budget is spent */
};

struct machine_limits {
	size_t steps, memory; /* from one machine_begin() to the next */
};

/* Set the first group, and leave the rest as zeros. */
struct machine {
	struct program *program;
	struct store *store;
	struct machine_limits limits;
	void *context; /* for the owner's built-ins */

	/* NULL, or told of each clause that machine_each() has run. */
	void (*observe)(struct machine *machine, const struct clause *clause, enum outcome outcome);

	struct workspace workspace;
	struct arena notes;  /* for built-ins: unlike the heap, it outlasts backtracking */
	struct space *space; /* where facts are looked for */
	struct value ball;   /* being thrown, or NO_VALUE */
	struct site blamed;  /* for the ball or the budget: in the user's rules, if it can be */

	/* The solver's own. */
	const struct instruction *at;
	struct frame *frame;
	struct choice *choice;
	struct arena stack, bags, thrown;
	int64_t checkpoint; /* the steps that will be left when memory is next looked at */
	size_t store_size, nesting;
	struct value arguments[ARGUMENTS_MAX];
};

void machine_free(struct machine *machine);

/* Empties the heap, forgets any error, and grants a new budget. */
void machine_begin(struct machine *machine);

/* The same with no limit on steps, for work on stored terms, which is no rule's. */
static inline void
machine_begin_unmetered(struct machine *machine)
{
	machine_begin(machine);
	machine->workspace.budget.steps = INT64_MAX;
}

static inline bool
machine_has_raised(const struct machine *machine)
{
	return value_exists(machine->ball) || machine->workspace.budget.spent != SPENT_NOTHING;
}

/* Finds the first solution, and keeps its bindings. Built-ins may call this and the next. */
enum outcome machine_once(struct machine *machine, const struct predicate *predicate,
                          const struct value *arguments);

/* Runs a clause of no arguments to its first solution. Keeps no binding, and no change to the
 * store unless it succeeds. */
enum outcome machine_try(struct machine *machine, const struct clause *clause);

/* Tries every clause so, in order, until one raises. */
enum outcome machine_each(struct machine *machine, const struct predicate *predicate,
                          const struct value *arguments);

/* For built-ins */

static inline struct arena *
machine_heap(struct machine *machine)
{
	return &machine->workspace.heap;
}

static inline bool
machine_unify(struct machine *machine, struct value a, struct value b)
{
	return unify(&machine->workspace, a, b);
}

/* Of the clause that has called the built-in. */
struct value *machine_slots(const struct machine *machine);

/* Pays for bytes that are about to be allocated. False if the budget is spent. */
bool machine_afford(struct machine *machine, size_t bytes);

/* Measures term, and pays for a copy of it. */
bool machine_measure(struct machine *machine, struct value term, size_t *bytes);

/* Leaves a choice, and returns size bytes of state for the caller to fill. Backtracking calls
 * resume with it, in the built-in's place, again and again until machine_drop(). */
void *machine_suspend(struct machine *machine, bool (*resume)(struct machine *, void *state),
                      size_t size);

/* Removes that choice. Its state may be read until the built-in returns. */
void machine_drop(struct machine *machine);

#endif
