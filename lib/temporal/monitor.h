/* monitor.h - judge traces by temporal rules, a step at a time. */
#ifndef TEMPORAL_MONITOR_H
#define TEMPORAL_MONITOR_H

#include <stdbool.h>
#include <stddef.h>

#include "base/diag.h"
#include "base/instant.h"
#include "condition/scene.h"
#include "temporal/formula.h"
#include "verdict/verdict.h"

struct archive;
struct monitor;

/* What a finding is of. Steps are numbered from 0, through all the traces. */
struct breach {
	const struct rule *rule;
	enum verdict verdict;
	uint64_t step; /* at which the rule began */
	struct witness arose;
	const struct value *key;      /* of its trace */
	const struct value *bindings; /* by variable; NO_VALUE unless it is free and bound */
};

enum { MONITOR_MAX_STEPS = 50 * 1000 * 1000 };

struct monitor_options {
	bool ordered;     /* time never runs backwards, even from one key to another */
	bool prefers_lag; /* to reading the steps again, for a future that is enclosed */
	enum time_unit time_unit;
	size_t max_memory;
	size_t max_steps; /* --max-steps; 0 if the tool has no such option */

	/* For tests. Each turns off a way of saving work, which must change no verdict. */
	bool sweeps_always; /* this one turns one on, at every new trace */
	bool without_plans, without_sleep, without_tables;

	void *context;

	/* Each is NULL, or takes each finding as soon as it is decided, in this order. */
	void (*breach)(void *context, const struct breach *breach);
	void (*report)(void *context, const struct finding *finding);

	/* NULL, or told of each name of an event when it is first seen: of every one that a rule
	 * has, and of the first 10,000 others. */
	void (*meet)(void *context, struct value name);
};

/* Borrows book and diag. NULL after reporting each rule that cannot be monitored. */
struct monitor *monitor_new(const struct rulebook *book, const struct monitor_options *options,
                            struct diag *diag);

/* Accepts NULL. */
void monitor_free(struct monitor *monitor);

/* Before the first step: makes a trace of each key, whose parts have these borrowed names. */
void monitor_set_key(struct monitor *monitor, const struct span *names, size_t count);

/* key has a value for each name. If the first step has no time, ticks count each trace's steps,
 * and a later time is an error if a rule has bounds; else a step without one has its trace's.
 * False after reporting why the run cannot go on. */
bool monitor_step(struct monitor *monitor, const struct scene *scene, const struct value *key);

/* For a step of several events: give each to the first, and then call the second, which takes a
 * step in each trace that has had any. Both fail as monitor_step() does. */
bool monitor_gather(struct monitor *monitor, const struct scene *scene, const struct value *key);
bool monitor_step_gathered(struct monitor *monitor);

/* Of a monitor without keys: takes an empty step, later than any bound, at which no rule begins.
 * Only monitor_end() may follow. */
bool monitor_step_beyond(struct monitor *monitor);

/* The number of the first step that may yet have a breach, if the monitor has no keys. */
uint64_t monitor_first_open(struct monitor *monitor);

/* Of a monitor without keys: whether no step or end can give another finding. */
bool monitor_is_settled(const struct monitor *monitor);

/* Whether it still remembers the trace of a key, and so may yet report a breach in it. */
bool monitor_has_trace(const struct monitor *monitor, const struct value *key);

/* Ends the trace of a key, unless some duty or table still holds it. The key may come anew. */
void monitor_forget(struct monitor *monitor, const struct value *key);

/* Saves all that it remembers; or loads that into a new one, of the same rules, options and key.
 * The paths of its witnesses then last as long as the archive says. */
void monitor_archive(struct monitor *monitor, struct archive *archive);

/* Reports what is still owed. end_time may be of kind INSTANT_NONE. */
void monitor_end(struct monitor *monitor, struct instant end_time);

/* In place of that, before it is saved: reports only the deadlines before end_time, if any. */
void monitor_suspend(struct monitor *monitor, struct instant end_time);

/* How often, since it was made or loaded, the rule at this place in the book was triggered; and
 * after either of those two, met. */
struct tally monitor_tally(const struct monitor *monitor, size_t rule);

/* Whether the rule judges each step only when its future is known. */
bool monitor_lags(const struct monitor *monitor, size_t rule);

/* Appends a sentence if the rule is monitored in a way that its author should know the cost of. */
void monitor_describe(const struct monitor *monitor, size_t rule, struct buffer *out);

#endif
