/* hash.h - seeded hashing. No output may depend on the seed. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdint.h>

#include "base/span.h"

/* Differs from one process to the next, so that a log cannot be made to collide. It is the same
 * at each call, but not free: a table that is asked at every event keeps a copy. */
uint64_t hash_seed(void);

/* Both fold more into a hash so far, which starts as the seed. Saved state, shards and reports
 * hold hashes that start from 0, so neither function may change. */
uint64_t hash_text(uint64_t hash, struct span text);

static inline uint64_t
hash_word(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
	hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
	return hash ^ hash >> 32;
}

/* For a table that keeps no seed. */
static inline uint64_t
hash_name(struct span name)
{
	return hash_text(hash_seed(), name);
}

#endif
