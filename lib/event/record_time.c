/* record_time.c - make an event's time of the field that plays that role. */
#include "base/date_advice.h"
#include "base/number.h"
#include "event/record.h"
#include "term/prolog_writer.h"

void
record_set_time(struct record *record, struct value time)
{
	record->event.roles[ROLE_TIME] = time;
	if (!value_is_float(time))
		return;
	record->fault.length = 0;
	float_write(&record->fault, value_float(time));
	record->time_text = arena_copy(&record->arena, buffer_span(&record->fault));
}

/* The time as it was written. */
static struct span
time_text(struct record *record)
{
	const struct value *time = &record->event.roles[ROLE_TIME];

	if (LIKELY(value_is_atom(*time)))
		return value_text(time);
	if (value_is_float(*time))
		return record->time_text;
	record->fault.length = 0;
	prolog_write(&record->fault, *time);
	return arena_copy(&record->arena, buffer_span(&record->fault));
}

static enum decode_status
fail_time(struct record *record, enum date_status status, struct span text)
{
	const char *format = record->options.time_format;

	if (status == DATE_AMBIGUOUS || status == DATE_SHORT_YEAR) {
		record->wants_order = status == DATE_AMBIGUOUS;
		record_fail(record, DECODE_BAD, NULL, "the date \"%.*s\" %s: give --time-format",
		            SPAN_ARGS(text),
		            record->wants_order ? "could have its day or its month first"
		                                : "has no year of four digits to show its order");
		date_advise(&record->fault, text);
		return record_want_of_option(record);
	}
	if (status == DATE_OTHER_ORDER)
		return record_fail(
		    record, DECODE_BAD, NULL,
		    "the date \"%.*s\" cannot have its %s first, as others in this file have",
		    SPAN_ARGS(text), record->dates.order == ORDER_DAY_FIRST ? "day" : "month");
	if (status == DATE_LACKS_YEAR)
		return record_fail(record, record_want_of_option(record), NULL,
		                   "the date \"%.*s\" has no year: give --year", SPAN_ARGS(text));
	if (format != NULL)
		return record_fail(record, DECODE_BAD, NULL,
		                   "the time \"%.*s\" is not a date in --time-format '%s'",
		                   SPAN_ARGS(text), format);
	return record_fail(
	    record, DECODE_BAD, NULL,
	    "the time \"%.*s\" is neither a number nor a date: give its spelling with "
	    "--time-format, or another field with --time",
	    SPAN_ARGS(text));
}

enum decode_status
record_read_time(struct record *record)
{
	struct value value = record->event.roles[ROLE_TIME];
	struct instant *time = &record->event.time;

	*time = (struct instant){ 0 };
	if (!value_exists(value) || !record_wants(record, ROLE_TIME) || value_same(value, ATOM("")))
		return DECODE_RECORD;
	if (value_is_integer(value) && record->dates.format == NULL) {
		*time = (struct instant){ .whole = value_integer(value), .kind = INSTANT_NUMBER };
	} else {
		struct span text = time_text(record);
		enum date_status status = date_read(&record->dates, text, time);

		if (status != DATE_READ)
			return fail_time(record, status, record_excerpt(text));
	}
	if (record->time_kind == INSTANT_NONE)
		record->time_kind = time->kind;
	if (time->kind == record->time_kind)
		return DECODE_RECORD;
	return record_fail(record, DECODE_BAD, NULL,
	                   time->kind == INSTANT_DATE
	                       ? "this time is a date, but those before it were numbers"
	                       : "this time is a number, but those before it were dates");
}
