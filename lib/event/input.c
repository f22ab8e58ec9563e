/* input.c - a window of checked text that slides over one file after another. */
#include "event/input.h"

#include <stdlib.h>

#include "base/scan.h"
#include "base/utf8.h"
#include "event/channel.h"
#include "event/crew.h"

enum { COLUMN_LIMIT = 1 << 24 };

void
input_window_advance(struct input_window *window, const char *end)
{
	window->line += scan_count_lines(span_between(window->at, end));
	window->at = end;
}

void
input_pass_flaws(struct input *input, const char *position)
{
	for (; input->flaws_passed < input->flaws.count; input->flaws_passed++) {
		input->flaw = input->text.bytes + input->flaws.items[input->flaws_passed].offset;
		if (input->flaw >= position)
			return;
	}
	input->flaw = input->window.end + 1;
}

/* The characters before position on its line. Past COLUMN_LIMIT they are not counted. */
static uint64_t
columns_before(const struct input *input, const char *position)
{
	const char *start = input->text.bytes;
	const char *newline = memrchr(start, '\n', (size_t)(position - start));

	if (newline != NULL)
		return utf8_count(span_between(newline + 1, position));
	if (input->columns_dropped >= COLUMN_LIMIT)
		return COLUMN_LIMIT;
	return input->columns_dropped + utf8_count(span_between(start, position));
}

struct location
input_locate(const struct input *input, const char *position)
{
	const struct input_window *window = &input->window;
	uint64_t line = position < window->at
	                    ? window->line - scan_count_lines(span_between(position, window->at))
	                    : window->line + scan_count_lines(span_between(window->at, position));

	return location_at(input->path, line, columns_before(input, position) + 1);
}

static size_t
most_held(const struct input *input)
{
	return input->limit + input->looked_past + (input->looks_ahead ? LOOK_AHEAD_MAX : 0);
}

bool
input_is_overlong(const struct input *input)
{
	return (size_t)(input->window.end - input->window.at) > most_held(input);
}

bool
input_is_at_line_start(const struct input *input)
{
	return input->partial_length == 0 && columns_before(input, input->window.at) == 0;
}

static void
drop_taken(struct input *input)
{
	size_t taken = (size_t)(input->window.at - input->text.bytes), kept = 0;

	if (taken == 0)
		return;
	input->columns_dropped = columns_before(input, input->window.at);
	input->text.length -= taken;
	memmove(input->text.bytes, input->window.at, input->text.length);
	for (size_t i = input->flaws_passed; i < input->flaws.count; i++) {
		struct flaw flaw = input->flaws.items[i];

		if (flaw.offset >= taken)
			input->flaws.items[kept++] =
			    (struct flaw){ flaw.offset - (uint32_t)taken, flaw.byte };
	}
	input->flaws.count = kept;
	input->flaws_passed = 0;
}

static void
show_text(struct input *input)
{
	input->window.at = buffer_string(&input->text);
	input->window.end = input->window.at + input->text.length;
	input_pass_flaws(input, input->window.at);
}

static bool
may_be_cut_short(const char *at, const char *end)
{
	if (end - at > 3 || (*at & 0xC0) != 0xC0)
		return false;
	while (++at < end)
		if ((*at & 0xC0) != 0x80)
			return false;
	return true;
}

/* Adds to the text the count bytes that lie after it. */
static void
accept_bytes(struct input *input, size_t count)
{
	char *start = input->text.bytes, *at = start + input->text.length, *end = at + count;

	memset(end, 0, SCAN_PADDING);
	if (input->unchecked)
		at = end;
	while ((at += scan_utf8(at, end) - at) < end) {
		if (!input->window.last && may_be_cut_short(at, end))
			break;
		*ARRAY_PUSH(input->flaws) = (struct flaw){ (uint32_t)(at - start), *at };
		*at++ = '?';
	}
	input->partial_length = (size_t)(end - at);
	memcpy(input->partial, at, sizeof input->partial);
	input->text.length = (size_t)(at - start);
}

void
input_tell_progress(const struct input *input)
{
	const struct reader_hooks *hooks = input->hooks;
	uint64_t position =
	    input->crew != NULL ? crew_position(input->crew) : channel_position(input->file);

	if (hooks->progress != NULL)
		hooks->progress(hooks->context, input->done + position, input->total);
}

static void
stop_crew(struct input *input)
{
	crew_stop(input->crew);
	input->crew = NULL;
}

static enum channel_status
read_block(struct input *input, int patience)
{
	struct span chunk = input->crew != NULL ? crew_take_text(input->crew) : SPAN("");
	size_t size = chunk.length > 0 ? chunk.length : INPUT_BLOCK;
	char *room = buffer_reserve(&input->text, sizeof input->partial + size + SCAN_PADDING);
	enum channel_status status = CHANNEL_READ;

	memcpy(room, input->partial, sizeof input->partial);
	if (chunk.length > 0) {
		span_put(room + input->partial_length, chunk);
	} else {
		stop_crew(input);
		status = channel_take(input->file, room + input->partial_length, &size, patience);
	}
	input->window.last = status == CHANNEL_END;
	accept_bytes(input, input->partial_length + (status == CHANNEL_READ ? size : 0));
	if (status == CHANNEL_READ)
		input_tell_progress(input);
	return status;
}

bool
input_must_stop(struct input *input)
{
	const struct reader_hooks *hooks = input->hooks;

	return input->is_stopped = hooks->must_stop != NULL && hooks->must_stop(hooks->context);
}

/* Only while the text holds no whole record, which is when there is no end to patience. */
static bool
must_stop(struct input *input, int patience)
{
	return patience < 0 && input_must_stop(input);
}

static enum channel_status
await_block(struct input *input, int patience)
{
	enum channel_status status =
	    must_stop(input, patience) ? CHANNEL_FAILED : read_block(input, 0);

	if (status != CHANNEL_WAITING)
		return status;
	if (input->hooks->before_wait != NULL)
		input->hooks->before_wait(input->hooks->context);
	if (input->hooks->wait != NULL && patience < 0)
		input->hooks->wait(input->hooks->context, channel_descriptor(input->file));
	return must_stop(input, patience) ? CHANNEL_FAILED : read_block(input, patience);
}

/* A record that did not fit is scanned again from its start. To keep that linear, a long
 * one waits until the text has doubled, or its pipe has been quiet for longer than a scan takes. */
bool
input_fill(struct input *input)
{
	drop_taken(input);

	size_t pending = input->text.length;
	int patience = (int)(pending / INPUT_BLOCK);
	enum channel_status status = await_block(input, -1);
	while (status == CHANNEL_READ && patience > 0 && input->text.length < 2 * pending &&
	       input->text.length <= most_held(input))
		status = await_block(input, patience);
	input->looks_ahead = false;
	show_text(input);
	return status != CHANNEL_FAILED;
}

void
input_stop_checking(struct input *input)
{
	drop_taken(input);
	for (size_t i = 0; i < input->flaws.count; i++)
		input->text.bytes[input->flaws.items[i].offset] = input->flaws.items[i].byte;
	buffer_append(&input->text, (struct span){ input->partial, input->partial_length });
	scan_pad(&input->text);
	input->flaws.count = input->flaws_passed = input->partial_length = 0;
	input->unchecked = true;
	show_text(input);
}

bool
input_skip_line(struct input *input)
{
	struct input_window *window = &input->window;

	for (;;) {
		const char *newline = memchr(window->at, '\n', (size_t)(window->end - window->at));

		input_window_advance(window, newline != NULL ? newline + 1 : window->end);
		if (newline != NULL || window->last)
			return true;
		if (!input_fill(input))
			return false;
	}
}

static void
close_file(struct input *input)
{
	stop_crew(input);
	if (input->file != NULL)
		input->done += channel_position(input->file);
	channel_close(input->file);
}

bool
input_open(struct input *input, const char *path)
{
	struct input_window *window = &input->window;

	close_file(input);
	input->path = path;
	input->text.length = input->partial_length = input->flaws.count = input->flaws_passed = 0;
	input->columns_dropped = input->looked_past = 0;
	input->unchecked = false;
	*window = (struct input_window){ input->text.bytes, input->text.bytes, 1, false };
	if ((input->file = channel_open(path, input->diag)) == NULL)
		return false;
	do
		if (!input_fill(input))
			return false;
	while (window->at == window->end && !window->last);
	if (strncmp(window->at, "\xEF\xBB\xBF", 3) == 0) {
		window->at += 3;
		drop_taken(input);
		input->columns_dropped = 0;
		show_text(input);
	}
	return true;
}

void
input_free(struct input *input)
{
	close_file(input);
	buffer_free(&input->text);
	free(input->flaws.items);
}
