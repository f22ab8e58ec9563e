/* date.c - from a date's text to an instant. */
#include "base/date.h"

#include <limits.h>
#include <math.h>
#include <time.h>

#include "base/date_parts.h"
#include "base/number.h"
#include "base/scan.h"

enum { FORMATTED_MAX = 256 };

bool
date_set_zone(struct date_reader *reader, const char *zone)
{
	if (date_offset_parse(span_of(zone), &reader->zone.offset))
		return true;
	return zone_load(&reader->zone, zone);
}

/* Compares eight bytes with a pattern in which 0 stands for any digit, and gives in each
 * byte of *pairs the two-digit number that starts there. marks has 0xFF where no digit goes. */
static ALWAYS_INLINE bool
match_digits(const char *at, const char *pattern, uint64_t marks, uint64_t *pairs)
{
	uint64_t word = scan_word(at) ^ scan_word(pattern);

	*pairs = word * 10 + (word >> 8);
	return (((word | (word + 0x7676767676767676U)) & 0x8080808080808080U) | (word & marks)) ==
	       0;
}

static ALWAYS_INLINE int
pair_at(uint64_t pairs, int place)
{
	return (int)(pairs >> 8 * place & 0xFF);
}

/* The spelling that machines write, a word at a time: 2014-10-22T11:15:41[.5][Z|+02:00] */
static ALWAYS_INLINE bool
parse_plain(struct span text, struct date_parts *parts)
{
	const char *at = text.bytes, *end = at + text.length;
	uint64_t date, day, clock, zone;

	if (text.length < 19 ||
	    !match_digits(at, at[4] == '/' ? "0000/00/" : "0000-00-", 0xFF0000FF00000000U, &date) ||
	    !match_digits(at + 8, at[10] == ' ' ? "00 00:00" : "00T00:00", 0xFF0000FF0000U, &day) ||
	    !match_digits(at + 11, "00:00:00", 0xFF0000FF0000U, &clock))
		return false;
	*parts = (struct date_parts){
		.date = { pair_at(date, 0) * 100 + pair_at(date, 2), pair_at(date, 5),
		          pair_at(day, 0) },
		.hour = pair_at(clock, 0),
		.minute = pair_at(clock, 3),
		.second = pair_at(clock, 6),
	};
	at += 19;
	if (end - at > 4 && !is_digit(at[4]) &&
	    match_digits(at - 4, "0:00.000", 0xFF0000FF00U, &clock)) {
		parts->billionths = (pair_at(clock, 5) * 10 + at[3] - '0') * 1000000;
		at += 4;
	} else if (end - at > 1 && *at == '.' && is_digit(at[1])) {
		int32_t billionths; /* apart, so that the parts can stay in registers */

		at = date_fraction_parse(at + 1, end, &billionths);
		parts->billionths = billionths;
	}
	parts->has_offset = at < end;
	if (end - at != 6)
		return at == end || (end - at == 1 && *at == 'Z');
	if (!match_digits(end - 8, *at == '-' ? "00-00:00" : "00+00:00", 0xFF0000FF0000U, &zone))
		return false;
	parts->offset = (pair_at(zone, 3) * 3600 + pair_at(zone, 6) * 60) * (*at == '-' ? -1 : 1);
	return pair_at(zone, 3) < 24 && pair_at(zone, 6) < 60;
}

static char *
find_fraction(char *format)
{
	for (; (format = strchr(format, '%')) != NULL && format[1] != '\0'; format += 2)
		if (format[1] == 'f')
			return format;
	return NULL;
}

/* strptime() knows no %f, so this takes it out of the format, and its digits out of the text. */
static bool
cut_fraction(char *format, char *text, int32_t *billionths)
{
	char *mark = find_fraction(format);
	struct tm ignored = { 0 };

	if (mark == NULL)
		return true;
	*mark = '\0';

	char *digits = strptime(text, format, &ignored);
	if (digits == NULL || !is_digit(*digits))
		return false;

	const char *rest = date_fraction_parse(digits, digits + strlen(digits), billionths);
	memmove(digits, rest, strlen(rest) + 1);
	memmove(mark, mark + 2, strlen(mark + 2) + 1);
	return true;
}

/* A spreadsheet's count of days, to the millisecond. Those before March 1900 are refused, as
 * spreadsheets differ on them. */
static bool
parse_serial(struct span text, struct date_parts *parts)
{
	enum { MARCH_1900 = 61, YEAR_1970 = 25569, YEAR_10000 = 2958466 };
	const int64_t day = SECONDS_A_DAY * INT64_C(1000);
	double days;

	if (!float_parse(text, &days) || days < MARCH_1900 || days >= YEAR_10000)
		return false;

	int64_t milliseconds = llround(days * (double)day);
	int seconds = (int)(milliseconds % day / 1000);
	*parts = (struct date_parts){
		.date = calendar_day_of(milliseconds / day - YEAR_1970),
		.hour = seconds / 3600,
		.minute = seconds / 60 % 60,
		.second = seconds % 60,
		.billionths = (int32_t)(milliseconds % 1000) * 1000000,
	};
	return true;
}

static bool
parse_formatted(const char *given, struct span text, struct date_parts *parts)
{
	enum { NO_YEAR = 100 - 4000 }; /* a leap year that no conversion yields */
	struct tm found = { .tm_year = NO_YEAR, .tm_mday = 1, .tm_gmtoff = LONG_MIN };
	char format[FORMATTED_MAX], copy[FORMATTED_MAX];
	size_t format_length = strlen(given);
	int32_t billionths = 0;

	if (strcmp(given, "excel") == 0)
		return parse_serial(text, parts);
	if (text.length >= sizeof copy || format_length >= sizeof format ||
	    memchr(text.bytes, '\0', text.length) != NULL)
		return false;
	memcpy(format, given, format_length + 1);
	memcpy(copy, text.bytes, text.length);
	copy[text.length] = '\0';

	const char *rest =
	    cut_fraction(format, copy, &billionths) ? strptime(copy, format, &found) : NULL;
	if (rest == NULL || *rest != '\0')
		return false;
	*parts = (struct date_parts){
		.date = { found.tm_year == NO_YEAR ? YEAR_ABSENT : found.tm_year + INT64_C(1900),
		          found.tm_mon + 1, found.tm_mday },
		.hour = found.tm_hour,
		.minute = found.tm_min,
		.second = found.tm_sec,
		.billionths = billionths,
		.offset = found.tm_gmtoff != LONG_MIN ? (int32_t)found.tm_gmtoff : 0,
		.has_offset = found.tm_gmtoff != LONG_MIN,
	};
	return found.tm_gmtoff == LONG_MIN ||
	       (found.tm_gmtoff > -SECONDS_A_DAY && found.tm_gmtoff < SECONDS_A_DAY);
}

static ALWAYS_INLINE enum date_status
join_parts(struct date_reader *reader, const struct date_parts *parts, struct instant *instant)
{
	int seconds = parts->hour * 3600 + parts->minute * 60 + parts->second;

	/* ISO 8601 allows a leap second, and 24:00 for the end of a day. */
	if (!calendar_has(parts->date) || parts->minute > 59 || parts->second > 60 ||
	    seconds > SECONDS_A_DAY)
		return DATE_MALFORMED;

	int64_t wall = calendar_count(parts->date) * SECONDS_A_DAY + seconds;
	int32_t offset = parts->has_offset ? parts->offset : zone_offset(&reader->zone, wall);
	*instant = (struct instant){ wall - offset, parts->billionths, (int16_t)(offset / 60),
		                     INSTANT_DATE };
	return DATE_READ;
}

static bool
settle_order(struct date_reader *reader, struct calendar_day *date)
{
	if (reader->order == ORDER_UNKNOWN && (date->day > 12) != (date->month > 12) &&
	    date->day <= 31 && date->month <= 31)
		reader->order = date->day > 12 ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
	if (reader->order == ORDER_MONTH_FIRST)
		*date = (struct calendar_day){ date->year, date->day, date->month };
	return reader->order != ORDER_UNKNOWN || date->day == date->month;
}

static void
supply_year(struct date_reader *reader, struct calendar_day *date)
{
	reader->year +=
	    (reader->month == 12 && date->month == 1) - (reader->month == 1 && date->month == 12);
	reader->month = date->month;
	date->year = reader->year;
}

static NEVER_INLINE enum date_status
read_unusual(struct date_reader *reader, struct span text, struct instant *instant)
{
	struct date_parts parts;

	while (text.length > 0 && text.bytes[0] == ' ')
		text = (struct span){ text.bytes + 1, text.length - 1 };
	while (text.length > 0 && text.bytes[text.length - 1] == ' ')
		text.length--;
	if (reader->format != NULL) {
		/* A log that acl-cat has converted holds ISO dates, whatever the format was. */
		if (!parse_formatted(reader->format, text, &parts) &&
		    !(parse_plain(text, &parts) && parts.has_offset))
			return DATE_MALFORMED;
	} else if (instant_parse_number(text, instant)) {
		return DATE_READ;
	} else if (!date_parts_parse(text, &parts)) {
		return DATE_MALFORMED;
	}
	if (parts.short_year)
		return DATE_SHORT_YEAR;
	if (parts.either_order && !settle_order(reader, &parts.date) && !reader->is_scouting)
		return DATE_AMBIGUOUS;
	if (parts.either_order && parts.date.month > 12 && parts.date.day <= 12)
		return DATE_OTHER_ORDER;
	if (parts.date.year == YEAR_ABSENT) {
		if (reader->year == 0)
			return DATE_LACKS_YEAR;
		supply_year(reader, &parts.date);
	}
	return join_parts(reader, &parts, instant);
}

enum date_status
date_read(struct date_reader *reader, struct span text, struct instant *instant)
{
	struct date_parts parts;

	if (LIKELY(reader->format == NULL && parse_plain(text, &parts)))
		return join_parts(reader, &parts, instant);
	return read_unusual(reader, text, instant);
}

bool
date_read_alone(struct span text, struct instant *instant)
{
	struct date_reader reader;

	memset(&reader, 0, offsetof(struct date_reader, zone.days));
	return date_read(&reader, text, instant) == DATE_READ;
}
