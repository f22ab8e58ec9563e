/* why_record.h - the steps of each trace, and what each pattern and comparison saw at them.
 *
 * A step only appends. An index is made when an explanation first asks by some set of variables,
 * and is brought up to date when one asks again, so a log without findings pays for none. */
#ifndef TEMPORAL_WHY_RECORD_H
#define TEMPORAL_WHY_RECORD_H

#include <stdbool.h>
#include <stdint.h>

#include "store/keyed.h"
#include "temporal/monitor.h"
#include "temporal/why_piece.h"

/* What is kept of a step. */
struct footprint {
	uint64_t serial; /* the monitor's number for the step */
	struct witness witness;
};

/* A trace. Its steps are numbered from 0, and those from `first` to `last` are still known. */
struct why_track {
	struct footprint *steps;
	int64_t first, last;
	size_t capacity;
};

/* An event, or a fact for as long as it stood. */
struct occurrence {
	const struct why_track *track;
	int64_t first, last;
	struct location at;
	size_t size;
	struct value values[]; /* of a pattern's variables, or of a comparison's fields */
};

struct watch_index {
	uint64_t variables;
	size_t done;        /* how many of the watch's occurrences are in it */
	bool has_collision; /* of hashes, so that a list may hold others than those asked for */
	struct map lists;
};

/* What one pattern or comparison of the rules has seen. */
struct watch {
	const struct piece *piece;
	const struct pattern *pattern; /* or else: */
	const struct comparison *comparison;
	bool is_of_facts, has_blanks;
	ARRAY(struct occurrence *) seen; /* in all the traces */
	ARRAY(struct watch_index) indexes;
};

/* All that is remembered. All zeros is one that has not started. */
struct annals {
	const struct monitor *monitor;
	struct pieces pieces;
	ARRAY(struct watch *) watches;
	struct keyed tracks;
	struct table_memory memory;
	struct workspace workspace;
	struct arena lists; /* of the indexes */
	size_t array_bytes;

	uint64_t serial, step_serial; /* of the next step, and of the first that is not ended */
	bool has_times, has_one_clock;
	struct instant latest;
};

/* Once its pieces are built. Keys have `width` values. */
void annals_start(struct annals *annals, size_t width);
void annals_free(struct annals *annals);

void annals_add(struct annals *annals, const struct scene *scene, const struct value *key);

/* Between steps: drops what is beyond the pieces' hindsight. */
void annals_forget(struct annals *annals);

void annals_archive(struct annals *annals, struct archive *archive);

size_t annals_size(const struct annals *annals);

/* The time of a step, by which bounds go. */
moment annals_clock(const struct annals *annals, const struct why_track *track, int64_t step);

/* The first known step at that time or later, or else last + 1. */
int64_t annals_step_from(const struct annals *annals, const struct why_track *track, moment time);

static inline const struct footprint *
track_step(const struct why_track *track, int64_t step)
{
	return &track->steps[step - track->first];
}

/* why_index.c */

/* Asks for a trace's occurrences that agree with the variables that are bound. */
struct inquest {
	struct annals *annals;
	struct watch *watch;
	const struct why_track *track;
	const struct value *bindings;
};

/* The nearest step that has one, going one way from `from` to `limit`; else limit + way. */
int64_t inquest_seek(const struct inquest *inquest, int64_t from, int64_t limit, int way);

/* The next that a step has, or NULL. *cursor starts as 0. */
const struct occurrence *inquest_next(const struct inquest *inquest, int64_t step, size_t *cursor);

/* How many steps from `first` to `last` have one. False if that cannot be told without a walk
 * through them, as of facts. */
bool inquest_count(const struct inquest *inquest, int64_t first, int64_t last, size_t *count);

/* The latest that has just the values of the bindings, which are all bound; or NULL. */
struct occurrence *inquest_latest(const struct inquest *inquest);

void watch_drop_indexes(struct annals *annals, struct watch *watch);

#endif
