/* kinship.h - which events of a log belong with a finding.
 *
 * A finding's key names fields, as --by and conversations do, or a rule's variables. The events at
 * which findings arose show which field each name stands for. An event belongs with a finding if
 * it has the key's values in those fields and, in a dialogue, passed between the same two parties.
 * Both come down to an id, which is a seeded hash. */
#ifndef REPORT_KINSHIP_H
#define REPORT_KINSHIP_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "event/event.h"

/* A name in a key, and the fields that have held its value wherever a finding arose. */
struct key_tie {
	struct span name, *paths;
	size_t path_count;
	bool is_seen, is_named; /* the second: the name itself tells the field */
};

/* What the findings of one rule share, if they have the same names in their keys and await the
 * same event. */
struct kinship {
	uint64_t seed;
	struct span awaited, message; /* that of the first */
	struct key_tie *ties;
	size_t tie_count;
	bool has_parties;
	bool is_ambiguous; /* an event has shown that two fields of one tie differ */
	bool is_blind;     /* an awaited event has lacked a field */
	struct arena *arena;
	struct buffer *scratch;
};

/* Each key is a JSON object, compact and valid, or else empty. */

/* Folds the names of a key into a hash. */
uint64_t kinship_hash_names(uint64_t hash, struct span key);

/* Set seed, arena and scratch first. All that it keeps is in that arena. */
void kinship_start(struct kinship *kinship, struct span key);

/* Learns from the event at which a finding arose, and sets *id for the finding: 0 if its events
 * cannot be told. False if the event contradicts the key. */
bool kinship_learn(struct kinship *kinship, struct span key, const struct event *event,
                   uint64_t *id);

/* Whether what was learnt tells the findings' events; and whether it tells the awaited one. */
bool kinship_is_known(const struct kinship *kinship);
bool kinship_knows_awaited(const struct kinship *kinship);

bool kinship_is_awaited(struct kinship *kinship, const struct event *event);

/* Calls visit() with the id of each conversation that the event is part of. */
void kinship_visit(struct kinship *kinship, const struct event *event,
                   void (*visit)(void *context, uint64_t id), void *context);

#endif
