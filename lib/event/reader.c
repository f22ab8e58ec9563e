/* reader.c - one stream of events, in the order of the files or of time. */
#include "event/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "event/sorter.h"
#include "event/stream.h"

struct reader {
	struct stream stream;
	struct reader_hooks hooks;
	struct diag *diag;
	bool started;
	uint64_t events;

	/* For --sort and --reorder */
	struct sorter *sorter;
	bool drained; /* every record has gone into the sorter */
	struct duration lateness;
	struct instant previous, newest; /* of the times read, the last and the greatest */
	struct instant released;         /* the last time given out */
};

/* Finds a missing file before any is read, and the size of them all. */
static bool
size_up(char *const *paths, size_t count, struct input *input)
{
	bool sized = true;

	for (size_t i = 0; i < count || i == 0; i++) {
		const char *path = count > 0 ? paths[i] : "-";
		struct stat status;
		bool found = strcmp(path, "-") == 0
		                 ? fstat(STDIN_FILENO, &status) == 0
		                 : stat(path, &status) == 0 && access(path, R_OK) == 0;

		if (!found || S_ISDIR(status.st_mode))
			return diag_error(input->diag, location_at(path, 0, 0), "%s",
			                  strerror(found ? EISDIR : errno));
		sized &= S_ISREG(status.st_mode);
		input->total = sized ? input->total + (uint64_t)status.st_size : 0;
	}
	return true;
}

static bool
check_order(struct reader *reader, const struct reader_options *options)
{
	if (options->sort && options->reorder != NULL)
		return diag_error(reader->diag, NOWHERE, "give --sort or --reorder, not both");
	if (options->reorder != NULL &&
	    !duration_parse(span_of(options->reorder), &reader->lateness))
		return diag_error(reader->diag, NOWHERE,
		                  "--reorder takes a duration, such as 100 or 5s, not \"%s\"",
		                  options->reorder);
	return true;
}

static bool
choose_format(struct stream *stream, const struct reader_options *options, struct diag *diag)
{
	stream->input.may_be_json = options->may_be_json && options->patterns.count > 0;
	if (options->format != NULL) {
		if ((stream->format = format_named(options->format, false, diag)) == NULL)
			return false;
	} else if (options->patterns.count > 0) {
		stream->format = &text_format;
	} else if (options->columns != NULL) {
		stream->format = &csv_format;
	}
	return options->patterns.count == 0 || stream->format == &text_format ||
	       diag_error(diag, NOWHERE,
	                  "--regex reads lines of text, so it cannot go with --from %s",
	                  options->format);
}

struct reader *
reader_open(char *const *paths, size_t path_count, const struct reader_options *options,
            const struct projection *projection, const struct reader_hooks *hooks,
            struct diag *diag)
{
	struct reader *reader = memory_zeroed(1, sizeof *reader);
	struct stream *stream = &reader->stream;

	reader->diag = stream->input.diag = diag;
	if (hooks != NULL)
		reader->hooks = *hooks;
	stream->input.hooks = &reader->hooks;
	stream->input.is_public = options->is_public;
	stream->paths = paths;
	stream->path_count = path_count;
	if (!choose_format(stream, options, diag) ||
	    !record_prepare(&stream->record, options, projection, diag) ||
	    !check_order(reader, options) || !size_up(paths, path_count, &stream->input)) {
		reader_close(reader);
		return NULL;
	}
	return reader;
}

static bool
hold(struct reader *reader)
{
	const struct record *record = &reader->stream.record;
	struct decoder *decoder = record->decoder;
	struct held held = { record->event.time, record->event.at.line, decoder,
		             decoder->format->spell_out != NULL
		                 ? decoder->format->spell_out(decoder)
		                 : record->text };

	if (held.time.kind == INSTANT_NONE) {
		held.time = reader->previous;
		held.time.kind = INSTANT_NONE;
	} else if (instant_compare(held.time, reader->released) < 0) {
		return diag_error(reader->diag, record->event.at,
		                  "this record is more than %s late: give --reorder a longer "
		                  "duration, or use --sort",
		                  record->options.reorder);
	} else if (instant_compare(reader->previous = held.time, reader->newest) >= 0) {
		reader->newest = held.time;
	}
	return sorter_add(reader->sorter, &held);
}

/* Sets *ripe to whether --reorder allows nothing more to come before first. */
static bool
check_ripe(struct reader *reader, const struct held *first, bool *ripe)
{
	const struct record *record = &reader->stream.record;
	struct instant due;

	*ripe = first->time.kind == INSTANT_NONE;
	if (*ripe)
		return true;

	const char *error =
	    instant_add(first->time, reader->lateness, record->options.time_unit, &due);
	if (error != NULL)
		return diag_error(reader->diag, location_at(first->decoder->path, first->line, 0),
		                  "--reorder: %s", error);
	*ripe = instant_compare(due, reader->newest) <= 0;
	return true;
}

/* Reads until the first record in the sorter is known to be the next. */
static bool
read_ahead(struct reader *reader)
{
	while (!reader->drained) {
		const struct held *first = sorter_first(reader->sorter);
		bool ripe = false;

		if (first != NULL && !check_ripe(reader, first, &ripe))
			return false;
		if (ripe)
			return true;

		enum read_status status = stream_next(&reader->stream);
		reader->drained = status == READ_END || (reader->stream.input.is_stopped &&
		                                         reader->stream.input.total == 0);
		if ((status == READ_FAILED && !reader->drained) ||
		    !(reader->drained ? sorter_finish(reader->sorter) : hold(reader)))
			return false;
	}
	return true;
}

static NEVER_INLINE enum read_status
next_in_time(struct reader *reader)
{
	if (!read_ahead(reader))
		return READ_FAILED;

	const struct held *first = sorter_first(reader->sorter);
	if (first == NULL)
		return READ_END;
	stream_decode_again(&reader->stream, first->decoder, first->text, first->line);
	reader->stream.record.event.time = (struct instant){ 0 };
	if (first->time.kind != INSTANT_NONE)
		reader->stream.record.event.time = reader->released = first->time;
	return sorter_drop(reader->sorter) ? READ_EVENT : READ_FAILED;
}

/* An option that did nothing is most likely a slip. */
static NEVER_INLINE enum read_status
check_options_used(struct reader *reader)
{
	const struct record *record = &reader->stream.record;
	unsigned missing = record->roles_sought & ~record->roles_found;

	if (reader->stream.input.is_stopped ||
	    !line_set_report(&record->lines, record->options.may_match_none, reader->diag))
		return READ_FAILED;
	if (reader->events == 0)
		return READ_END;
	if (missing != 0) {
		enum role role = (enum role)__builtin_ctz(missing);

		diag_error(reader->diag, NOWHERE, "--%s: no record has a field \"%s\"",
		           role_name(role), role_option(role, record->options.roles));
		return READ_FAILED;
	}
	if (reader->sorter != NULL && record->time_kind == INSTANT_NONE)
		diag_note(
		    reader->diag, NOWHERE,
		    "no record has a time, so their order is unchanged: name its field with --time");
	return READ_END;
}

/* The options are final only after the glimpse. */
static NEVER_INLINE bool
start(struct reader *reader)
{
	struct stream *stream = &reader->stream;
	struct record *record = &stream->record;
	struct reader_options options = record->options;
	struct projection projection = record->projection;
	struct span head;

	stream->input.limit = options.max_record;
	if (!stream_open(stream))
		return false;
	if (reader->hooks.glimpse != NULL) {
		if (!format_find_head(&stream->input, &head) ||
		    !reader->hooks.glimpse(reader->hooks.context, head, &options, &projection))
			return false;
		record_free(record);
		*record = (struct record){ 0 };
		if (!choose_format(stream, &options, reader->diag) ||
		    !record_prepare(record, &options, &projection, reader->diag))
			return false;
		stream->input.limit = record->options.max_record;
	}
	if (options.sort || options.reorder != NULL)
		reader->sorter = sorter_new(options.sort ? DEFAULT_RUN_SIZE : 0, reader->diag);
	stream->keep_decoders = reader->sorter != NULL;
	reader->previous.whole = reader->newest.whole = reader->released.whole = INT64_MIN;
	return stream_start(stream);
}

enum read_status
reader_next(struct reader *reader, const struct event **event)
{
	if (UNLIKELY(!reader->started) && !(reader->started = start(reader)))
		return READ_FAILED;

	enum read_status status =
	    LIKELY(reader->sorter == NULL) ? stream_next(&reader->stream) : next_in_time(reader);
	if (UNLIKELY(status != READ_EVENT))
		return status == READ_END ? check_options_used(reader) : status;
	reader->events++;
	*event = &reader->stream.record.event;
	return READ_EVENT;
}

struct reader_counts
reader_counts(const struct reader *reader)
{
	return (struct reader_counts){ reader->events - reader->stream.record.discounted,
		                       reader->stream.skipped +
		                           reader->stream.record.lines.unmatched };
}

struct reader_memory
reader_remember(const struct reader *reader)
{
	const struct record *record = &reader->stream.record;
	const struct date_reader *dates = &record->dates;

	return (struct reader_memory){
		record->time_kind,
		dates->order != ORDER_UNKNOWN ? dates->order : record->earlier_order,
		record->roles_found,
		record->options.year,
		dates->year,
		dates->month
	};
}

void
reader_close(struct reader *reader)
{
	if (reader == NULL)
		return;
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		struct excuse *excuse = &reader->stream.record.excuses[role];

		if (excuse->cause.length > 0)
			diag_error(reader->diag, excuse->at, "%s", buffer_string(&excuse->cause));
	}
	sorter_free(reader->sorter);
	stream_free(&reader->stream);
	free(reader);
}
