/* stream.c - drive each file's format over its text, and deal with what goes wrong. */
#include "event/stream.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/number.h"
#include "base/scan.h"
#include "event/channel.h"
#include "event/crew.h"
#include "event/finish.h"

static void
close_decoders(struct stream *stream)
{
	for (size_t i = 0; i < stream->decoders.count; i++)
		stream->decoders.items[i]->format->close(stream->decoders.items[i]);
	stream->decoders.count = 0;
}

bool
stream_open(struct stream *stream)
{
	const char *path = stream->path_count > 0 ? stream->paths[stream->paths_opened] : "-";

	stream->paths_opened++;
	return input_open(&stream->input, path);
}

bool
stream_start(struct stream *stream)
{
	const struct format *format = format_begin(&stream->input, stream->format);
	const char *path = stream->input.path;

	if (format == NULL)
		return false;
	if (!stream->keep_decoders)
		close_decoders(stream);
	stream->decoder = *ARRAY_PUSH(stream->decoders) = format->open(&stream->record);
	*stream->decoder = (struct decoder){ format, &stream->record, path, &stream->input,
		                             .is_gzip = channel_is_gzip(stream->input.file) };
	stream->record.dates.order = ORDER_UNKNOWN;
	stream->record.text = (struct span){ 0 };
	stream->may_start_crew = true;
	stream->has_scouted = false;
	return true;
}

/* Bytes that are not UTF-8 explain any fault on their line. Outside a record, as in a header,
 * they cannot be skipped. */
static enum decode_status
check_encoding(struct stream *stream, enum decode_status status)
{
	const struct input *input = &stream->input;
	struct record *record = &stream->record;
	const char *start = input->window.at, *end = start;

	if (status == DECODE_RECORD)
		start = record->text.bytes;
	else if (status != DECODE_MORE)
		end = strchrnul(record->fault_at != NULL ? record->fault_at : start, '\n');
	if (input->flaw >= end)
		return status;
	return record_fail(
	    record, input->flaw < start || status == DECODE_FAILED ? DECODE_FAILED : DECODE_BAD,
	    input->flaw,
	    "the text is not UTF-8: convert it, as with iconv -f WINDOWS-1252 -t UTF-8");
}

/* Plain text that starts with a bracket is taken for JSON or XML, and fails at once. */
static void
hint_at_text(struct stream *stream)
{
	const struct input_window *window = &stream->input.window;
	const char *at = window->at;

	if (stream->format == NULL && window->line == 1 && stream->decoder->format != &csv_format &&
	    *at != '{' && *at != '(' && (*at != '<' || is_digit(at[1])) &&
	    stream->decoder->format != &terms_format &&
	    stream->decoder->format != &monpoly_format &&
	    line_is_plain_text(span_between(at, window->end)))
		buffer_append_string(&stream->record.fault, "; for plain text, give --regex");
}

/* Reports the record's fault. True if reading goes on. taken says that the window is past it. */
static bool
pass_over(struct stream *stream, enum decode_status status, bool taken)
{
	struct input *input = &stream->input;
	struct record *record = &stream->record;
	const char *cause = buffer_string(&record->fault);
	struct location at =
	    record->fault_at != NULL ? input_locate(input, record->fault_at) : record->event.at;

	if (status == DECODE_FAILED || !record->options.skip_bad)
		return diag_error(input->diag, at, "%s", cause);
	stream->skipped++;
	if (input->hooks->skipped != NULL)
		input->hooks->skipped(input->hooks->context, at, cause);
	if (!taken && !stream->decoder->format->skip(stream->decoder, input))
		return false;
	input_pass_flaws(input, input->window.at);
	return true;
}

/* Threads start once a file has given a record, and so has shown its format and its header. */
static bool
read_on(struct stream *stream)
{
	struct input *input = &stream->input;

	if (stream->may_start_crew && stream->record.text.bytes != NULL) {
		stream->may_start_crew = false;
		input->crew = crew_start(stream->decoder);
	}
	while (input->crew != NULL && !input_must_stop(input) &&
	       crew_replay(input->crew, stream->decoder, &stream->replay)) {
		input_tell_progress(input);
		if (stream->replay.next != stream->replay.end)
			return true;
	}
	return !input->is_stopped && input_fill(input);
}

/* Deals with all but a good record. READ_EVENT means: try again. */
static NEVER_INLINE enum read_status
recover(struct stream *stream, enum decode_status status)
{
	struct record *record = &stream->record;
	const struct input_window *window = &stream->input.window;
	bool taken = status == DECODE_RECORD;

	status = check_encoding(stream, status);
	if (status == DECODE_RECORD || (status == DECODE_MORE && input_is_overlong(&stream->input)))
		status = record_fail_too_long(record);
	if (status != DECODE_MORE) {
		hint_at_text(stream);
		return pass_over(stream, status, taken) ? READ_EVENT : READ_FAILED;
	}
	if (!window->last)
		return read_on(stream) ? READ_EVENT : READ_FAILED;
	if (stream->paths_opened >= stream->path_count)
		return READ_END;
	return stream_open(stream) && stream_start(stream) ? READ_EVENT : READ_FAILED;
}

/* Reads a regular file afresh, as far as the first date that shows the order of day and month.
 * The scout wants no order itself, so this recurs no further. */
static enum date_order
scout_order(const struct stream *stream)
{
	char *path = (char *)stream->decoder->path;
	struct stat status;

	if (strcmp(path, "-") == 0 || strncmp(path, "/dev/", 5) == 0 || stat(path, &status) != 0 ||
	    !S_ISREG(status.st_mode))
		return ORDER_UNKNOWN;

	const struct reader_hooks no_hooks = { 0 };
	struct reader_options options = stream->record.options;
	struct stream *scout = memory_zeroed(1, sizeof *scout);

	options.skip_bad = true;
	options.threads = 1;
	scout->input = (struct input){ .diag = stream->input.diag,
		                       .hooks = &no_hooks,
		                       .may_be_json = stream->input.may_be_json,
		                       .limit = stream->input.limit };
	scout->paths = &path;
	scout->path_count = 1;
	scout->format = stream->format;
	scout->record.dates.is_scouting = true;
	if (record_prepare(&scout->record, &options, &stream->record.projection,
	                   scout->input.diag) &&
	    stream_open(scout) && stream_start(scout))
		while (scout->record.dates.order == ORDER_UNKNOWN &&
		       stream_next(scout) == READ_EVENT)
			continue;

	enum date_order order = scout->record.dates.order;
	stream_free(scout);
	free(scout);
	return order;
}

/* The status of a record that failed, once a later date has had its say on day and month. */
static NEVER_INLINE enum decode_status
settle_later(struct stream *stream, enum decode_status status)
{
	struct record *record = &stream->record;
	bool wants_order = record->wants_order && !record->options.is_public;

	record->wants_order = false;
	if (!wants_order || stream->has_scouted)
		return status;
	stream->has_scouted = true;
	if ((record->dates.order = scout_order(stream)) == ORDER_UNKNOWN)
		record->dates.order = record->earlier_order;
	return record->dates.order != ORDER_UNKNOWN ? record_read_time(record) : status;
}

/* Whether a record that could not be finished may go on without its time. */
static NEVER_INLINE bool
excuse_time(struct record *record, enum decode_status status)
{
	if (value_exists(record->carried) || (status == DECODE_BAD && record->options.skip_bad))
		return false;
	record->event.time = (struct instant){ 0 };
	return record_excuse(record, ROLE_TIME);
}

static ALWAYS_INLINE enum decode_status
finish_or_settle(struct stream *stream)
{
	enum decode_status status = finish_record(&stream->record);

	return LIKELY(status == DECODE_RECORD) ? status : settle_later(stream, status);
}

enum read_status
stream_next(struct stream *stream)
{
	struct record *record = &stream->record;
	struct input_window *window = &stream->input.window;

	for (;;) {
		struct decoder *decoder = stream->decoder;

		record->decoder = decoder;
		if (stream->replay.next != stream->replay.end) {
			replay_next(&stream->replay, record);
			return READ_EVENT;
		}
		record->event.at.path = decoder->path;
		record_clear(record);

		enum decode_status status = decoder->format->next(decoder, window);
		if (UNLIKELY(status != DECODE_RECORD || window->at > stream->input.flaw ||
		             record->text.length > record->options.max_record)) {
			enum read_status outcome = recover(stream, status);

			if (outcome != READ_EVENT)
				return outcome;
		} else if (LIKELY((status = finish_or_settle(stream)) == DECODE_RECORD) ||
		           excuse_time(record, status)) {
			return READ_EVENT;
		} else if (!pass_over(stream, status, true)) {
			return READ_FAILED;
		}
	}
}

/* The text made a record once, so it cannot fail to now. */
void
stream_decode_again(struct stream *stream, struct decoder *decoder, struct span text, uint64_t line)
{
	struct buffer *copy = &stream->copy;

	copy->length = 0;
	buffer_append(copy, text);
	scan_pad(copy);

	struct input_window window = { copy->bytes, copy->bytes + copy->length, line, true };
	stream->record.decoder = decoder;
	stream->record.event.at.path = decoder->path;
	record_clear(&stream->record);
	decoder->format->again(decoder, &window);
	finish_roles(&stream->record);
}

void
stream_free(struct stream *stream)
{
	input_free(&stream->input); /* first, since its threads borrow from the decoder */
	close_decoders(stream);
	free(stream->decoders.items);
	free(stream->replay.slots.items);
	buffer_free(&stream->copy);
	record_free(&stream->record);
}
