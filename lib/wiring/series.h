/* series.h - every combination of the values that --sweep gives some settings. */
#ifndef WIRING_SERIES_H
#define WIRING_SERIES_H

#include "base/arena.h"
#include "cli/option.h"

struct series_axis {
	struct span name;
	ARRAY(const char *) settings; /* each NAME=VALUE */
	size_t place;                 /* of the one in force */
};

/* All zeros has no axes, and so one combination. */
struct series {
	ARRAY(struct series_axis) axes;
	struct arena arena;
};

/* Adds NAME=A,B,C or NAME=FROM:TO:STEP. A comma within brackets is part of its value.
 * Borrows text. False after reporting why. */
bool series_add(struct series *series, const char *text, struct diag *diag);

/* Moves to the next combination, in which the last axis changes fastest. False after the last. */
bool series_next(struct series *series);

/* Appends this combination as members of a JSON object, each with a comma after it. */
void series_write(struct buffer *out, const struct series *series);

void series_free(struct series *series);

#endif
