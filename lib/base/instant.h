/* instant.h - exact times and durations. */
#ifndef BASE_INSTANT_H
#define BASE_INSTANT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/span.h"

enum { BILLION = 1000000000 };

enum instant_kind {
	INSTANT_NONE,   /* the event has no time */
	INSTANT_NUMBER, /* in the log's own unit */
	INSTANT_DATE,   /* in seconds since 1970 UTC */
};

/* whole + billionths / 10^9, with 0 <= billionths < 10^9. */
struct instant {
	int64_t whole;
	int32_t billionths;
	int16_t offset; /* of a date, in minutes east of UTC: only for writing it */
	uint8_t kind;
};

enum time_unit { UNIT_UNKNOWN, UNIT_S, UNIT_MS, UNIT_US, UNIT_NS };

/* A length of time that is not negative: seconds if has_unit, else ticks. */
struct duration {
	int64_t whole;
	int32_t billionths;
	bool has_unit;
};

static inline int
instant_compare(struct instant a, struct instant b)
{
	if (a.whole != b.whole)
		return a.whole < b.whole ? -1 : 1;
	return COMPARE(a.billionths, b.billionths);
}

/* Rounded, for physics and the like: verdicts need the exact time. */
static inline double
instant_as_float(struct instant instant)
{
	return (double)instant.whole + instant.billionths / (double)BILLION;
}

/* Reads a decimal number, maybe with an exponent, exactly to nine places. */
bool instant_parse_number(struct span text, struct instant *instant);

/* Writes a number in plain decimals, or a date in ISO 8601 at its own offset. */
void instant_write(struct buffer *out, struct instant instant);

/* Reads ticks ("100", "0.5") or a number with ns, us, ms, s, m, h or d ("250ms", "1.5h"). */
bool duration_parse(struct span text, struct duration *duration);

/* Reads a duration above zero, with its unit, for the wall clock. Rounds up. */
bool duration_parse_wall(struct span text, int64_t *milliseconds);

/* Sets *later to start + duration. unit is what --time-unit said, if anything.
 * Returns NULL, or a static sentence that names the cause and its mend: ticks on
 * a date, a unit on numbers whose own unit is unknown, or a sum out of range. */
const char *instant_add(struct instant start, struct duration duration, enum time_unit unit,
                        struct instant *later);

#endif
