/* history.h - the recorded steps of a trace, which replay.h reads again and stage.h takes late. */
#ifndef TEMPORAL_HISTORY_H
#define TEMPORAL_HISTORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "temporal/node.h"
#include "verdict/verdict.h"

struct chore;
struct monitor;
struct trace;

/* A match of a pattern, with its variables; or the fields that a comparison reads. */
struct sighting {
	struct sighting *next;
	struct node *node;
	size_t size;
	struct value values[];
};

struct old_step {
	moment time;
	struct sighting *sightings; /* the last first */
	uint64_t number;
	struct witness witness;
};

/* How far a stage has got in a trace. */
struct lag {
	moment now;
	uint64_t position;     /* of the next step to take */
	uint64_t first_unsure; /* the number of the first taken before its future was known */
	struct timers *timers;
};

struct history {
	struct link link; /* among those in which a stage is behind */
	bool is_behind;
	struct trace *trace;

	ARRAY(struct old_step) steps;
	uint64_t start;  /* the position of the first that is kept */
	uint64_t needed; /* the earliest that was asked about during this step */
	size_t prune_at;
	struct lag lags[]; /* one for each stage */
};

static inline const struct old_step *
history_step(const struct history *history, uint64_t position)
{
	return &history->steps.items[position - history->start];
}

static inline uint64_t
history_end(const struct history *history)
{
	return history->start + history->steps.count;
}

/* The earliest position whose time is at least this, and that is no later than `last`. */
uint64_t history_first_since(const struct history *history, moment time, uint64_t last);

/* Whether its own result is recorded at each step, rather than worked out from its parts'. */
bool history_records(const struct node *node);

/* Chores. A step is begun, then each such node is recorded, and it ends after all the questions. */
void history_begin_step(struct monitor *monitor, const struct chore *chore);
void history_note(struct monitor *monitor, const struct chore *chore);
void history_end_step(struct monitor *monitor, const struct chore *chore);

/* Adds an empty step to the current trace's history, which is made if need be. */
struct old_step *history_extend(struct monitor *monitor);

/* Adds to a step a copy of what a node saw. */
void history_add(struct monitor *monitor, struct old_step *step, struct node *node,
                 const struct value *values, size_t count);

/* Adds to a step what a pattern or a comparison sees now; and frees all that it has. */
void history_record(struct monitor *monitor, struct old_step *step, struct node *node);
void history_forget(struct monitor *monitor, struct old_step *step);

/* If a sighting agrees with the bindings, binds these variables from it and returns what visit
 * does, or false if that is NULL. Else true. It leaves them bound. */
bool sighting_visit(struct monitor *monitor, const struct sighting *sighting, uint64_t binds,
                    bool (*visit)(struct monitor *monitor, void *context), void *context);

/* Whether nothing that a trace has recorded can matter to a step at this time or later. */
bool history_is_over(const struct monitor *monitor, const struct trace *trace, moment now);

void history_free(struct monitor *monitor, struct trace *trace);

#endif
