/* record.c - ready a record by the options, and note why a format could not fill it. */
#include "event/record.h"

#include <stdlib.h>

#include "event/format.h"

static bool
prepare_limits(struct reader_options *options, struct diag *diag)
{
	if (options->max_record == 0)
		options->max_record = DEFAULT_MAX_RECORD;
	if (options->max_depth == 0)
		options->max_depth = DEFAULT_MAX_DEPTH;
	if (options->max_record > LARGEST_MAX_RECORD)
		return diag_error(diag, NOWHERE, "--max-record can be at most %d bytes",
		                  LARGEST_MAX_RECORD);
	if (options->threads > MOST_THREADS)
		return diag_error(diag, NOWHERE, "--jobs can be at most %d", MOST_THREADS);
	if (options->max_depth > LARGEST_MAX_DEPTH)
		return diag_error(diag, NOWHERE, "--max-depth can be at most %d",
		                  LARGEST_MAX_DEPTH);
	return true;
}

static bool
prepare_dates(struct date_reader *dates, const struct reader_options *options, struct diag *diag)
{
	dates->format = options->time_format;
	dates->year = options->year;
	if (options->year < 0 || options->year > 9999)
		return diag_error(diag, NOWHERE, "--year must be from 1 to 9999");
	if (options->zone != NULL && !date_set_zone(dates, options->zone))
		return diag_error(
		    diag, NOWHERE,
		    "--zone: \"%s\" is neither an offset, such as +02:00, nor a name in "
		    "the tz database, such as Europe/Amsterdam",
		    options->zone);
	if (dates->format != NULL && strstr(dates->format, "%Z") != NULL && options->zone == NULL)
		return diag_error(
		    diag, NOWHERE,
		    "--time-format: %%Z only skips the name of a zone: give --zone too");
	return true;
}

/* Another --year is the user's word for this part. */
static void
recall(struct record *record, const struct reader_memory *memory)
{
	record->time_kind = memory->time_kind;
	record->earlier_order = memory->order;
	record->roles_found = memory->roles_found;
	if (memory->given_year == record->options.year) {
		record->dates.year = memory->year;
		record->dates.month = memory->month;
	}
}

bool
record_prepare(struct record *record, const struct reader_options *options,
               const struct projection *projection, struct diag *diag)
{
	record->options = *options;
	record->projection = *projection;
	record->wanted = memory_zeroed(projection->path_count + 4, sizeof *record->wanted);
	record->event.fields = record->wanted;
	record->event.record = record;
	if (options->sort || options->reorder != NULL)
		record->projection.roles |= 1U << ROLE_TIME;
	for (size_t i = 0; i < projection->path_count; i++)
		if (span_equal(projection->paths[i], SPAN("case"))) {
			*ARRAY_PUSH(record->case_paths) = i;
			record->projection.roles |= 1U << ROLE_CASE;
		}
	if (options->decimal_comma && options->decimal_point)
		return diag_error(diag, NOWHERE, DECIMAL_OPTIONS ", not both");
	if ((options->patterns.count > 0 ||
	     (options->format != NULL && strcmp(options->format, text_format.name) == 0)) &&
	    !line_set_prepare(&record->lines, options, diag))
		return false;
	if (!prepare_limits(&record->options, diag))
		return false;
	record->syntax =
	    (struct prolog_syntax){ .max_depth = record->options.max_depth, .is_of_log = true };
	if (!prepare_dates(&record->dates, options, diag))
		return false;
	if (options->memory != NULL)
		recall(record, options->memory);
	return true;
}

void
record_free(struct record *record)
{
	for (enum role role = 0; role < ROLE_COUNT; role++)
		buffer_free(&record->excuses[role].cause);
	line_set_free(&record->lines);
	free(record->wanted);
	free(record->fields.items);
	free(record->case_paths.items);
	arena_free(&record->arena);
	buffer_free(&record->fault);
	prolog_parser_free(record->parser);
}

enum decode_status
record_fail(struct record *record, enum decode_status status, const char *at, const char *format,
            ...)
{
	va_list args;

	record->fault_at = at;
	record->fault.length = 0;
	va_start(args, format);
	buffer_vformat(&record->fault, format, args);
	va_end(args);
	return status;
}

enum decode_status
record_fail_too_deep(struct record *record, const char *at)
{
	return record_fail(record, DECODE_BAD, at, RECORD_TOO_DEEP, record->options.max_depth);
}

enum decode_status
record_fail_too_long(struct record *record)
{
	return record_fail(record, DECODE_BAD, NULL, RECORD_TOO_LONG, record->options.max_record);
}

struct span
record_excerpt(struct span text)
{
	enum { EXCERPT_MAX = 60 };

	if (text.length > EXCERPT_MAX)
		for (text.length = EXCERPT_MAX; (text.bytes[text.length] & 0xC0) == 0x80;)
			text.length--;
	return text;
}

bool
record_excuse(struct record *record, enum role role)
{
	struct excuse *excuse = &record->excuses[role];

	if (record->options.is_lenient && excuse->cause.length == 0) {
		excuse->at = record->event.at;
		buffer_append(&excuse->cause, buffer_span(&record->fault));
	}
	return record->options.is_lenient;
}

enum decode_status
record_fail_ambiguous(struct record *record, enum role role, struct span first, struct span second)
{
	record_fail(record, DECODE_BAD, NULL,
	            "both \"%.*s\" and \"%.*s\" could be the %s: choose one with --%s",
	            SPAN_ARGS(first), SPAN_ARGS(second), role_name(role), role_name(role));
	record->event.roles[role] = NO_VALUE;
	return record_excuse(record, role) ? DECODE_RECORD : record_want_of_option(record);
}
