/* duty.h - a rule that has begun, under one binding, and is not yet decided. It also declares what
 * waking.c, twins.c, late.c and finding.c do with one. */
#ifndef TEMPORAL_DUTY_H
#define TEMPORAL_DUTY_H

#include <stdbool.h>
#include <stdint.h>

#include "temporal/residual.h"
#include "temporal/state.h"

/* A duty's place among those that await one stimulus, for one trace and binding. */
struct subscription {
	struct link link;
	struct subscription *sibling; /* of the same duty */
	struct duty *duty;
	struct stimulus *stimulus;
	uint64_t hash;
};

/* A duty that has been merged into its twin. It gets the same findings. */
struct rider {
	struct link link;
	struct witness arose;
	uint64_t step;
};

struct duty {
	struct link link;   /* among all the monitor's, oldest first */
	struct timer timer; /* its order tells when the duty began to wait, even if it is not set */
	uint32_t size, capacity : 31; /* of its block, and of parts */
	uint32_t has_timer : 1;
	struct subscription *subscriptions; /* the last of them is `first` */
	struct subscription first;
	uint64_t woken; /* the serial of the step that last woke it */

	struct watched_rule *rule;
	struct trace *trace;
	struct witness arose;
	uint64_t step;
	struct link *riders; /* see twins.c */
	struct part *parts;  /* `only`, or a block of their own */
	struct part only;

	uint64_t unbound;      /* late variables; and while there are any, */
	struct family *family; /* the duties that began as one with it */
	struct value bindings[];
};

/* duty.c */

/* Chores. The first begins a rule at the current step, for each binding at which it may fail.
 * The second does the same, sooner, for a repeated rule with no variables and no future in its
 * premise; the third for one that reads a view; the last, at a trace's first step, for the rules
 * that are not repeated. */
void duty_begin_rule(struct monitor *monitor, const struct chore *chore);
void duty_begin_plain_rule(struct monitor *monitor, const struct chore *chore);
void duty_begin_viewed_rule(struct monitor *monitor, const struct chore *chore);
void duty_begin_trace(struct monitor *monitor, const struct chore *chore);

/* The chore that moves what has been woken. */
void duty_move_woken(struct monitor *monitor, const struct chore *chore);

/* With the monitor's bindings and a copy of parts. It awaits nothing yet. */
struct duty *duty_new(struct monitor *monitor, struct watched_rule *rule,
                      const struct witness *arose, const struct part *parts);
void duty_free(struct monitor *monitor, struct duty *duty);

/* Has one that has been loaded wait, as of the monitor's time. */
void duty_await(struct monitor *monitor, struct duty *duty);

/* Settles the duties whose timers are due, of the current trace or of all. */
void duty_fire_timers(struct monitor *monitor);

/* At the end of the input: reports those that are violated, then those that are pending. */
void duty_close_all(struct monitor *monitor);

/* The first half of that, for the rules that do not lag. */
void duty_close_overdue(struct monitor *monitor);

/* Timers only compare their times, so a moment is merely split to fit, rather than divided. */
static inline struct instant
timer_time(moment time)
{
	enum { LOW_BITS = 30 };

	if (time >> LOW_BITS > INT64_MAX)
		return (struct instant){ .whole = INT64_MAX };
	return (struct instant){ .whole = (int64_t)(time >> LOW_BITS),
		                 .billionths = (int32_t)(time & ((1 << LOW_BITS) - 1)) };
}

/* waking.c */

/* The stimulus that every live step gives. */
struct stimulus *waking_any_step(struct monitor *monitor);

/* They find what can change an `until`, and the patterns that bind a rule's late variables. */
void waking_prepare_until(struct monitor *monitor, struct node *until);
void waking_prepare_late(struct monitor *monitor, struct watched_rule *rule);

/* Has a duty, whose bindings are the monitor's, sleep until something may change it. */
void waking_await(struct monitor *monitor, struct duty *duty);
void waking_cancel(struct monitor *monitor, struct duty *duty);

/* Adds to monitor->woken those of the current trace that await this, if it has happened. */
void waking_stir(struct monitor *monitor, const struct chore *chore);

/* twins.c: of the duties in monitor->woken, which are all still open, merges those that no step
 * can ever tell apart. */
void twins_merge(struct monitor *monitor);

/* late.c */

/* Begins a rule that has late variables, under the monitor's bindings. */
void late_begin(struct monitor *monitor, struct watched_rule *rule);

/* Before a duty that lacks variables is moved: copies it for each new value of this step. */
void late_branch(struct monitor *monitor, struct duty *duty);

struct family *late_new_family(struct monitor *monitor);
void late_join(struct duty *duty, struct family *family, uint64_t unbound);
void late_leave(struct monitor *monitor, struct duty *duty);

/* finding.c: reports why, under the monitor's bindings, from monitor->cause. */
void finding_report(struct monitor *monitor, struct watched_rule *rule, const struct witness *arose,
                    uint64_t step, enum verdict verdict);

#endif
