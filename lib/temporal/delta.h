/* delta.h - the bindings at which a table may have changed, for those who follow it.
 *
 * A table that is watched lists them afresh at each step. What time alone will change waits in a
 * queue of its trace until it is due: bounds are constant, so each queue is in order. */
#ifndef TEMPORAL_DELTA_H
#define TEMPORAL_DELTA_H

#include <stdbool.h>
#include <stdint.h>

#include "temporal/state.h"

/* Bits: it may have become true, and false. */
enum { GAINED = 1, LOST = 2 };

enum queue { QUEUE_NEXT_STEP, QUEUE_ENTERING, QUEUE_LEAVING, QUEUE_COUNT };

struct delta {
	struct delta *next; /* a queue is a ring, and is known by its last */
	moment due;
	uint32_t size, kinds;
	struct value values[];
};

/* Whether its tuples end in a quantity. Other queues are only news of what tables hold. */
static inline bool
delta_holds_quantities(const struct node *node, enum queue queue)
{
	return node->kind == NODE_AGGREGATE && queue != QUEUE_NEXT_STEP;
}

/* Gives a node its queues, and if is_watched has it list its changes. */
void delta_prepare(struct monitor *monitor, struct node *node, bool is_watched);

/* Of a watched node: tuple has its variables. A strict one's change shows at the next step. */
void delta_note(struct monitor *monitor, struct node *node, unsigned kinds,
                const struct value *tuple);

/* For something that happens now: has a copy of tuple come due as it comes within the node's
 * bounds, unless it is already, and as it leaves them. */
void delta_schedule(struct monitor *monitor, struct node *node, const struct value *tuple,
                    size_t count);

/* The same, for what will be within them from one position to another. */
void delta_schedule_positions(struct monitor *monitor, struct node *node, const struct value *tuple,
                              moment from, moment to);

/* What those are made of. The second puts it last in a queue of the current trace. */
struct delta *delta_new(struct monitor *monitor, unsigned kinds, const struct value *tuple,
                        size_t count);
void delta_enqueue(struct monitor *monitor, struct node *node, enum queue queue, moment due,
                   struct delta *delta);

/* Takes the first of a queue of the current trace, if it is due; else NULL. */
struct delta *delta_take(struct monitor *monitor, struct node *node, enum queue queue, moment now);

void delta_free(struct monitor *monitor, struct delta *delta);

/* The chore that starts a watched node's list for this step. */
void delta_begin_step(struct monitor *monitor, const struct chore *chore);

/* Empties the queues of a trace, and the list of a node. */
void delta_free_queues(struct monitor *monitor, struct trace *trace);
void delta_free_list(struct monitor *monitor, struct node *node);

#endif
