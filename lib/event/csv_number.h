/* csv_number.h - which texts are numbers: plain integers, and those with decimal commas or groups.
 */
#ifndef EVENT_CSV_NUMBER_H
#define EVENT_CSV_NUMBER_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/span.h"

/* Whether text is an integer in the plain way: no plus, no leading zero, no "-0". Every
 * format whose values have no types follows CSV in this. */
bool csv_is_integer(struct span text);

/* Which decimal marks make a number of a text. */
enum {
	FITS_COMMA = 1, /* 12,5 or 1.234,5 */
	FITS_POINT = 2, /* 12.5 or 1,234.5 */
	FITS_BOTH = 3,  /* 1,234 or 1.234 */
};

unsigned csv_number_fit(struct span text);

/* A text that fits mark, with a decimal point and no groups. As from csv_text(). */
struct span csv_number_respell(struct arena *arena, struct span text, char mark);

/* Whether a column's name, such as "Order ID" or "orderId", says that it holds ids. */
bool csv_names_ids(struct span name);

#endif
