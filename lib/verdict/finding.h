/* finding.h - a finding as a line of text or of JSON. */
#ifndef VERDICT_FINDING_H
#define VERDICT_FINDING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "verdict/verdict.h"

struct finding_style {
	const char *program; /* stands in for the file of a finding that has none */
	bool json, colour;
};

/* A key in which no name comes twice, as it may for a field and a variable. The later pair is left
 * out if it has the same value, and else gets a ? before its name. It may be made in arena. */
struct value finding_distinct_key(struct arena *arena, struct value key);

/* A line is written in two parts, so that a repeated warning can wait for its count. */
void finding_begin(struct buffer *out, const struct finding *finding, bool is_known,
                   const struct finding_style *style);

/* count is how often a repeated warning came, or 0 for any other finding. */
void finding_end(struct buffer *out, uint64_t count, const struct finding_style *style);

/* Writes the members file, line and time, those that are known, each with a comma after it. */
void finding_write_place(struct buffer *out, const struct witness *place);

/* Ends an object or array, dropping the comma after its last item. */
void finding_close_json(struct buffer *out, char closing);

#endif
