/* accumulator.h - the value of an aggregate, as quantities come and go. */
#ifndef TEMPORAL_ACCUMULATOR_H
#define TEMPORAL_ACCUMULATOR_H

#include <stdbool.h>
#include <stdint.h>

#include "store/archive.h"
#include "store/ranking.h"
#include "temporal/formula.h"

__extension__ typedef __int128 wide_integer __attribute__((aligned(8)));

/* All zeros is empty. Decimals are added exactly, so that none leaves a trace when it goes. */
struct accumulator {
	int64_t count;
	union {
		struct ranking *ranking;
		struct {
			wide_integer whole;
			int64_t billionths;
			uint32_t floats, others; /* and of those, how many are no short decimal */
			double rest;             /* the sum of those others */
			double error;            /* what rounding took from it */
		};
	};
};

/* What an aggregate takes for a quantity: NO_VALUE to leave it out, maybe with a fault. A number
 * may be made in arena. */
struct value accumulator_admit(const struct aggregate *aggregate, struct value quantity,
                               struct arena *arena, const char **fault);

/* Whether it would take this just as it is. */
bool accumulator_takes(const struct aggregate *aggregate, struct value quantity);

/* Adds what has been admitted; or if sign is -1, takes it away again. */
void accumulator_add(struct accumulator *accumulator, enum aggregation function, struct value value,
                     int sign, struct table_memory *memory, struct workspace *workspace);

/* accumulator may be NULL. The value is made in arena, or lasts until the next change. */
struct value accumulator_value(const struct accumulator *accumulator,
                               const struct aggregate *aggregate, struct arena *arena);

void accumulator_archive(struct accumulator *accumulator, const struct aggregate *aggregate,
                         struct archive *archive, struct table_memory *memory,
                         struct workspace *workspace);

void accumulator_free(struct accumulator *accumulator, enum aggregation function,
                      struct table_memory *memory);

#endif
