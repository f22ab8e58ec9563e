/* date.h - read the times of one log, be they dates or numbers. */
#ifndef BASE_DATE_H
#define BASE_DATE_H

#include <stdbool.h>

#include "base/instant.h"
#include "base/span.h"
#include "base/zone.h"

enum date_order { ORDER_UNKNOWN, ORDER_DAY_FIRST, ORDER_MONTH_FIRST };

/* All zeros reads the usual spellings, in UTC. */
struct date_reader {
	const char *format; /* strptime's notation and %f, or "excel"; or NULL */
	int year;           /* for dates that lack one, or 0. It turns from December to January. */

	bool is_scouting;      /* only the order matters, so an ambiguous date is read anyhow */
	int month;             /* of the last date that lacked a year */
	enum date_order order; /* as shown by an earlier date, such as 22/10/2014 */

	struct zone zone; /* last, as it ends in a large cache */
};

enum date_status {
	DATE_READ,
	DATE_MALFORMED,
	DATE_AMBIGUOUS,   /* day and month could be either way round */
	DATE_SHORT_YEAR,  /* as in 01/02/24, where even the year's place is unknown */
	DATE_OTHER_ORDER, /* day and month are not in the reader's order */
	DATE_LACKS_YEAR,
};

/* Takes an offset or a name from the tz database. False if it is neither. */
bool date_set_zone(struct date_reader *reader, const char *zone);

enum date_status date_read(struct date_reader *reader, struct span text, struct instant *instant);

/* The same for a time that stands alone, as by a reader of all zeros. */
bool date_read_alone(struct span text, struct instant *instant);

#endif
