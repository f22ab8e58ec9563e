/* replay.h - the slow path: remember the steps themselves, and read them again for each question.
 *
 * It serves what no table can hold, such as `once (bid and .price > ?p)`, where any earlier bid
 * may matter to some value of ?p; and the future under a past operator or a quantifier. Of each
 * step it keeps what the patterns and comparisons under such formulae saw, for as long as their
 * bounds can reach it. */
#ifndef TEMPORAL_REPLAY_H
#define TEMPORAL_REPLAY_H

#include <stdbool.h>
#include <stdint.h>

#include "temporal/state.h"

enum truth { TRUTH_NO, TRUTH_YES, TRUTH_OPEN };

static inline enum truth
truth_flip(enum truth truth, bool flip)
{
	return truth == TRUTH_OPEN ? truth : (enum truth)(truth != flip);
}

static inline enum truth
truth_and(enum truth a, enum truth b)
{
	return a == TRUTH_NO || b == TRUTH_YES ? a : b;
}

/* The truth of a node at a step of the current trace, counted from 0. What depends on steps to come
 * is open, unless the monitor's time is past its deadline or the trace is closed. */
enum truth replay_truth(struct monitor *monitor, struct node *node, uint64_t position,
                        bool is_closed);

/* For nodes that have no future in them. */
bool replay_holds_now(struct monitor *monitor, struct node *node);
struct value replay_supplied_now(struct monitor *monitor, struct node *count);

/* As search_pattern(), at an old step. */
bool replay_visit(struct monitor *monitor, const struct old_step *step, const struct node *pattern,
                  uint64_t binds, bool (*visit)(struct monitor *monitor, void *context),
                  void *context);

#endif
