/* state.h - the inside of an institution, and what the files of this folder share.
 *
 * Facts, timers and numbered rules are rows of the store, each in a space. A record of the log
 * brings a tick, if it moves the clock, and then an event. Each event, and each timer that falls
 * due, is a transaction; the store is committed once a record. A hook is a predicate that C calls.
 * What a norm is, conditions.h and norms.c say; a watch is the monitor of a temporal obligation. */
#ifndef INSTITUTION_STATE_H
#define INSTITUTION_STATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/map.h"
#include "base/memory.h"
#include "institution/institution.h"
#include "institution/mentions.h"
#include "institution/slips.h"
#include "logic/machine.h"

/* A row's size must fit its header. */
enum { FACT_BYTES_MAX = 1 << 30 };

struct clock {
	struct instant now;
	bool is_set;            /* by a time in the log; until then, records count as ticks */
	bool is_read;           /* some rule has depended on it */
	struct witness setback; /* where the log's time first ran backwards; no path if nowhere */
	const char *mend;       /* for that, in words */
	struct instant resumed; /* the time that a saved state had reached, if it is of any kind */
};

/* The predicates through which C calls rules: see bundled/library/hooks.pl. */
struct hooks {
	const struct predicate *on, *lapsed, *outstanding, *at_end, *recorded_as, *passes;
	const struct predicate *may_vary, *numbered_event, *names_event, *judged;
	struct predicate *start;
};

/* A directive use/1. */
struct use {
	const struct source *by;
	uint64_t line;
	const char *name;
};

struct institution {
	struct machine machine;
	struct institution_options options;
	struct output *out;
	struct diag *diag;
	struct verdicts *verdicts;

	struct hooks hooks;
	struct value speech_act; /* the atom */
	struct relation *timers; /* timer(Event) */
	struct relation *rules;  /* rule(Name, Arity, Index, Rule) */
	ARRAY(const struct source *) begun, loaded;
	ARRAY(struct use) uses;    /* that have been obeyed */
	struct archive understood; /* the rules, if options.is_saved */
	struct mentions mentions;
	struct slips slips;
	struct watches *watches; /* see watches.h */
	bool hears_ticks;        /* some clause may handle timer(Time) */
	bool is_exclusive;       /* only the events that were named by admit/1 are handled */

	struct clock clock;
	const struct event *record; /* NULL before the first and after the last */
	struct witness here;
	uint64_t event_count, earlier_events; /* in all, and in the runs before this one */
	bool is_resumed;
	bool has_stopped, has_viewed, has_printed, has_handled, lacks_senders;

	/* Of the transaction in hand: the log and the store's serial as it began. */
	size_t mark;
	uint64_t serial;
	ARRAY(struct row *) references;

	struct buffer scratch;
	struct value last_rule; /* to be counted, and its counts */
	struct tally *last_tally;
};

static inline struct institution *
institution_of(const struct machine *machine)
{
	return machine->context;
}

/* For each built-in whose outcome depends on more than its arguments, rules, norms and spaces. */
static inline void
note_reading(const struct institution *institution, struct value pattern)
{
	const struct institution_listener *listener = &institution->options.listener;

	if (UNLIKELY(listener->read != NULL))
		listener->read(listener->context, pattern);
}

/* Where and when a row was made. */
static inline struct witness
row_witness(const struct store *store, const struct row *row)
{
	return (struct witness){ store_place_of(store, row), row->origin.time };
}

/* What a transaction leaves in the store's log, to be told if it commits. */
struct note {
	enum { NOTE_FINDING, NOTE_MET, NOTE_EXPLANATION } kind;
	struct value rule;      /* all there is of a NOTE_MET */
	struct finding finding; /* of an explanation, only the message */
};

/* The built-ins of each file. */
extern const struct builtin clock_builtins[], condition_builtins[], fact_builtins[],
    finding_builtins[], mention_builtins[], norm_builtins[], search_builtins[], watch_builtins[];

/* load.c: loads the predicates, written in Prolog, that every institution has. */
void load_library(struct institution *institution);

/* transaction.c */

void transaction_begin(struct institution *institution, struct space *space);

/* Tells what the transaction noted; or if outcome is OUTCOME_RAISED, undoes it and reports why.
 * event, which may be NO_VALUE, is what it was for. */
void transaction_end(struct institution *institution, enum outcome outcome, struct value event);

/* After the last of a record's, or any other that stands alone: nothing can be undone any more. */
void transactions_commit(struct institution *institution);

/* Adds a line to the trace. text must be among the machine's notes. */
void transaction_explain(struct machine *machine, struct span text);

/* For machine.observe. */
void transaction_observe(struct machine *machine, const struct clause *clause,
                         enum outcome outcome);

/* clock.c */

/* Notes that a rule depends on the clock. False after stopping the run, if time has run back. */
bool clock_read(struct institution *institution);

/* Sets the clock to a time from the log. False if that is no later than it was. */
bool clock_set(struct institution *institution, struct instant time);

/* Saves it, or loads it. */
void clock_archive(struct archive *archive, struct clock *clock);

/* A time as rules see it, and back. The second is false after raising an error. */
struct value time_value(struct arena *arena, struct instant time);
bool expect_time(struct machine *machine, struct value term, struct instant *time);

/* events.c: moves to a record's place and time, and runs what has fallen due. */
void events_reach(struct institution *institution, const struct event *record);

/* facts.c */

/* Stores a term that is known to fit its relation. False after raising an error. */
bool facts_store(struct machine *machine, struct space *space, struct relation *relation,
                 struct value term, const struct instant *due);

/* As store_add(), for a row that may be a norm. */
void facts_add_row(struct machine *machine, struct row *row);

/* The row's term, as Space:Term unless it is global. */
struct value facts_qualified(struct workspace *workspace, const struct store *store,
                             const struct row *row);

/* search.c */

/* A term that stands for a row until the transaction ends. */
struct value reference_new(struct machine *machine, struct row *row);

static inline bool
is_reference(struct value term)
{
	return value_has_functor(term, ATOM("$fact"), 2);
}

/* NULL after raising an error. */
struct row *expect_reference(struct machine *machine, struct value term);

/* Whether the current space has a fact that is equal to a ground term. */
bool facts_hold(struct machine *machine, struct value ground);

/* snapshots.c: prints the facts after an event, if the options ask for that. Call it before the
 * store is committed, and after machine_begin_unmetered(). */
void snapshot_step(struct institution *institution, struct value event);

#endif
