/* view.h - a table of the bindings at which a formula holds now.
 *
 * Where the current step's events find them all, it is simply made again. Otherwise it follows
 * the changes of the tables that its formula reads, its sources, and tests only the bindings that
 * a change can concern. A strict view is brought up to date after the step, and so is `previous`;
 * one that keeps its rows is `once`. */
#ifndef TEMPORAL_VIEW_H
#define TEMPORAL_VIEW_H

#include <stdbool.h>

#include "temporal/state.h"

struct view_source {
	struct node *node; /* a table, or a use of one */
	unsigned effects;  /* what its gain may do to the view: GAINED, LOST or both */
	size_t index;      /* of the view, by the variables that they share */
	struct search search;
};

/* Finds the sources of a view, whose formula has been prepared, and plans for their changes. Some
 * are new views, which the caller must prepare, as it must what the searches read. */
void view_prepare(struct monitor *monitor, struct node *view);

/* The chore that takes note of the current step. */
void view_update(struct monitor *monitor, const struct chore *chore);

/* The number of the index by which a use finds its rows, when these variables are bound. */
size_t use_index(const struct node *use, uint64_t bound);

/* As past_visit(), through the arguments of a use. visit may be NULL, to stop at the first. */
bool use_visit(struct monitor *monitor, const struct node *use, size_t index, uint64_t binds,
               bool (*visit)(struct monitor *monitor, void *context), void *context);

/* Whether a use's arguments fit a row of its view. Binds what is unbound, even if they fail. */
bool use_fits(struct monitor *monitor, const struct node *use, const struct value *row);

#endif
