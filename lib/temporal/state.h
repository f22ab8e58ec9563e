/* state.h - the inside of a monitor.
 *
 * A step goes in this order. Duties whose deadlines have passed are settled. What the past
 * operators remember is brought up to date. The duties that this event may concern are woken,
 * and advanced. Each rule that it may trigger begins anew, and leaves a duty if it cannot be
 * decided at once. The strict past operators take note of the step. Last, the stages that lag
 * take what old steps they now can, each in this same order.
 *
 * The words used here are explained in lib/temporal/README.md, in the sources. */
#ifndef TEMPORAL_STATE_H
#define TEMPORAL_STATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "store/keyed.h"
#include "store/timers.h"
#include "temporal/history.h"
#include "temporal/monitor.h"
#include "temporal/node.h"

/* A row of the table of traces. */
struct trace {
	moment now;
	uint64_t steps;
	uint32_t holdings;        /* duties, and rows of tables */
	uint32_t has_derived : 1; /* it has had rows that a new trace would make again */
	uint32_t is_doomed : 1;   /* in a sweep */
	uint32_t gathering : 30;  /* 0, or its place among the monitor's, from 1 */
	struct timers *timers;    /* NULL if it has none, or the monitor's serve all */
	struct history *history;

	/* Windows of past operators, queues of deltas, and marks of rules that have failed. */
	void *slots[];
};

struct watched_rule {
	const struct rule *rule;
	bool is_repeated; /* begun at every step, not only the first */
	size_t slot;      /* else in each trace: set once it has had its finding */

	struct edge body;
	struct edge premise, conclusion; /* of an implication; else premise is true */
	bool has_premise;

	/* Its variables are bound by the search as it begins, or later: see late.c. */
	struct search search;
	uint64_t late;
	struct stimuli late_patterns;
	struct keyed claims;

	enum method method;
	struct stage *stage;
	bool doubts_at_once; /* a table of the future may undo a finding made as it begins */
	bool doubts_later;   /* or one that a duty makes */
	bool is_viewed;      /* the search reads a view of where the rule is false */

	struct tally tally, earlier; /* the second is what runs before this one have told */
};

/* Why something came out false. */
struct cause {
	enum cause_kind { CAUSE_PRESENT, CAUSE_DEADLINE, CAUSE_INTERRUPTION, CAUSE_END } kind;
	struct edge edge;
	moment anchor;
};

/* A piece of a residual formula: see residual.h. */
struct part {
	moment anchor;
	struct node *node;
	uint32_t size; /* in parts, with all that is under it */
	uint8_t kind;
	bool negated;
};

struct parts {
	ARRAY(struct part) array;
};

/* One piece of a step's work. */
struct chore {
	void (*run)(struct monitor *monitor, const struct chore *chore); /* NULL ends a list */
	union {
		struct node *node;
		struct stimulus *stimulus;
		struct watched_rule *rule;
	};
	bool may_break, may_add; /* of a past operator: left may fail, and right may hold */
	bool begins_rule;
	bool is_sure; /* the name is enough to make right, the stimulus or the premise hold */
};

/* All that an event of one name can possibly affect. */
struct agenda {
	struct value name;
	const struct agenda *followed; /* itself, or the one for names that no rule has; or NULL */
	const struct stage *stage;
	bool is_broad; /* it is for any step at all */
	bool is_known; /* some rule has the name */
	ARRAY(struct chore) chores;
	ARRAY(struct node *) patterns; /* that it may match */
};

/* The events so far of one trace's next step. */
struct gathering {
	struct trace *trace;
	struct old_step step;
};

struct monitor {
	/* The step in hand. */
	const struct scene *scene;
	const struct value *fields;
	const struct agenda *agenda;
	bool words_are_fields; /* the record has no name */
	bool is_broad;         /* a pattern may match many times, whatever the event: see batch.h */
	struct stage *stage;
	struct trace *trace;
	moment now;
	uint64_t step;    /* its number, through all the traces */
	uint64_t serial;  /* how many have been taken, by any stage */
	uint64_t unbound; /* the late variables that the duty in hand still lacks */
	struct value bindings[VARIABLES_MAX]; /* all NO_VALUE between uses */
	struct cause cause;
	struct parts built, spare; /* the residual that is being made, and room to simplify it */
	ARRAY(struct duty *) woken;

	/* What one duty may cost at one step is limited, lest a rule whose cost is exponential in
	 * its size seem to hang. Work is in tests of old steps and of bindings; to unfold is to
	 * take up a node that has a future. */
	size_t work, max_work, unfoldings, max_unfoldings;
	const char *fault;          /* of a comparison, monitor_is_full, or of those limits */
	const struct rule *culprit; /* that went past one of them */
	struct location fault_at; /* if it is of an old step, which a stage or a replay has read */

	/* A batch. */
	ARRAY(struct gathering) gathered;
	ARRAY(const struct sighting *) loading;
	ARRAY(struct node *) matched;
	struct value *batch_fields;
	struct arena batch_arena;

	/* The rules. */
	struct monitor_options options;
	const struct rulebook *book;
	struct diag *diag;
	struct graph graph;
	struct watched_rule *rules;
	size_t rule_count;
	ARRAY(struct node *) changing;    /* those that have queues */
	ARRAY(struct node *) deferred;    /* while a definition is prepared */
	ARRAY(struct node *) remembering; /* at each step, the inner ones first */
	ARRAY(struct stimulus *) stimuli;
	struct agenda broad, nameless, unknown;
	struct map agendas;
	const struct agenda *recent_agendas[1 << 8]; /* by a hash that is quicker, and weak */
	struct stimulus *any_step;
	ARRAY(struct node *) replayed; /* the outermost of those that read history */
	struct value *old_fields;      /* scratch, for a comparison that is recorded or replayed */
	size_t slot_count, names_met;
	uint64_t prunings; /* of histories, so far */
	bool reads_time, keeps_history;
	bool reads_fields;   /* outside a pattern, which no step of several events allows */
	bool counts_steps;   /* so no trace is like a new one */
	bool has_first_step; /* some rule is begun there alone */

	/* What they remember. */
	struct table_memory memory;
	struct workspace workspace; /* its heap is scratch, which each user releases */
	struct keyed traces;
	const struct span *key_names;
	size_t sweep_at;
	struct link *duties;
	bool are_shuffled;               /* the duties are no longer in the order of their steps */
	uint64_t first_open, recount_at; /* see tally.c */
	struct link *behind;             /* of the histories in which some stage is */
	struct map waiting;              /* chains of subscriptions */
	struct timers *timers;
	uint64_t waits;     /* how many have been begun */
	bool has_one_clock; /* for all traces: there is no key, or order is promised */
	bool has_times;

	/* Time. */
	struct instant first_time; /* of kind INSTANT_NONE if ticks count steps */
	moment latest;             /* of any step so far */
	uint64_t beyond; /* the number of the step that is later than any bound, or UINT64_MAX */
	bool is_sweeping, has_begun, has_ended, is_suspended;

	struct buffer text;
};

/* Faults that are known by their addresses. */
extern const char monitor_is_full[], monitor_is_overworked[], monitor_is_tangled[];

static inline moment
moment_of(struct instant time)
{
	return (moment)time.whole * BILLION + time.billionths;
}

/* Tables and chains know a trace by its address, which no output depends on. */
static inline struct value
trace_value(const struct trace *trace)
{
	return value_small((int64_t)(uintptr_t)trace);
}

static inline struct timers **
timers_of(struct monitor *monitor, struct trace *trace, const struct stage *stage)
{
	if (UNLIKELY(stage != NULL))
		return &trace->history->lags[stage->number].timers;
	return monitor->has_one_clock ? &monitor->timers : &trace->timers;
}

static inline struct witness
monitor_here(const struct monitor *monitor)
{
	return (struct witness){ monitor->scene->event->at, monitor->scene->event->time };
}

static ALWAYS_INLINE void
bindings_clear(struct monitor *monitor, uint64_t variables)
{
	while (variables != 0)
		monitor->bindings[variables_take(&variables)] = NO_VALUE;
}

/* These two go between the bindings and a tuple that has only these variables, in order. */

static ALWAYS_INLINE size_t
bindings_gather(const struct monitor *monitor, uint64_t variables, struct value *tuple)
{
	size_t count = 0;

	while (variables != 0)
		tuple[count++] = monitor->bindings[variables_take(&variables)];
	return count;
}

static ALWAYS_INLINE void
bindings_scatter(struct monitor *monitor, uint64_t variables, const struct value *tuple)
{
	while (variables != 0)
		monitor->bindings[variables_take(&variables)] = *tuple++;
}

/* What may make many rows at one step stops when this is false. */
static inline bool
monitor_has_room(struct monitor *monitor)
{
	if (UNLIKELY(monitor->memory.pool.used + monitor->memory.map_bytes >
	             monitor->options.max_memory))
		monitor->fault = monitor_is_full;
	return monitor->fault == NULL;
}

/* Lays a fault to the rule that first needed a node, unless there is one already. Returns false. */
static inline bool
monitor_give_up(struct monitor *monitor, const char *fault, const struct node *node)
{
	if (monitor->fault == NULL) {
		monitor->fault = fault;
		monitor->culprit = node->owner;
	}
	return false;
}

/* Counts work on a node of some rule. After any fault it is false, and no answer matters. */
static inline bool
monitor_may_work(struct monitor *monitor, const struct node *node)
{
	return LIKELY(++monitor->work <= monitor->max_work && monitor->fault == NULL) ||
	       monitor_give_up(monitor, monitor_is_overworked, node);
}

/* monitor.c. A blank monitor has room for so many rules, and with no diag refuses in silence. */
struct monitor *monitor_blank(const struct rulebook *book, size_t rule_count,
                              const struct monitor_options *options, struct diag *diag);

/* The parts of a step, for one that is a batch. Those that can fail do so after reporting. */
bool monitor_begin(struct monitor *monitor, const struct value *key);
void monitor_enter(struct monitor *monitor, const struct value *key);
bool monitor_pass_time(struct monitor *monitor);
void monitor_reach(struct monitor *monitor, moment now);
bool monitor_complain(struct monitor *monitor);

/* gather.c: forgets what has been gathered. */
void gather_clear(struct monitor *monitor);

/* method.c */
enum method method_choose(const struct monitor *monitor, const struct rule *rule);

/* prepare.c: makes all that the rules need. False after reporting those that it cannot. */
bool monitor_prepare(struct monitor *monitor);

/* tally.c: as monitor_tally(), with the runs before this one. */
struct tally monitor_total(const struct monitor *monitor, size_t rule);

/* cost.c: the rule that remembers the most. */
const struct rule *monitor_hungriest(const struct monitor *monitor);

#endif
