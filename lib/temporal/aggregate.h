/* aggregate.h - keep a table of accumulators, one for each group that has a quantity.
 *
 * Over the past, a quantity is added as it comes within the bounds and taken away as it leaves
 * them. Over the present, it comes and goes with a row of a view. */
#ifndef TEMPORAL_AGGREGATE_H
#define TEMPORAL_AGGREGATE_H

#include "temporal/state.h"

/* The chore that takes note of the current step. */
void aggregate_update(struct monitor *monitor, const struct chore *chore);

/* In a sweep: brings an idle trace's accumulators up to the time that it has surely reached. */
void aggregate_expire(struct monitor *monitor, struct trace *trace);

/* For the current trace and bindings. It may be made in the workspace's heap. */
struct value aggregate_value(struct monitor *monitor, const struct node *node);

/* The value of step() or now() at any step. */
struct value aggregate_clock(const struct formula *clock, uint64_t position, moment time,
                             struct arena *arena);

void aggregate_free(struct monitor *monitor, struct node *node);

#endif
