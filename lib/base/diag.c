/* diag.c - the one reporter of trouble. */
#include "base/diag.h"

#include <string.h>

#include "base/number.h"
#include "base/utf8.h"

enum { QUOTE_REACH = 100 }; /* bytes of a long line shown on each side of the caret */

/* A place that comes from saved state may lack its file. */
static const char *
path_of(struct location at)
{
	return at.path != NULL ? at.path : "?";
}

void
location_mention(struct buffer *out, struct location at, struct location own)
{
	buffer_append_string(out, at.path == own.path ? "line " : path_of(at));
	buffer_append_string(out, at.path == own.path ? "" : ":");
	integer_write(out, (int64_t)at.line);
}

void
location_write(struct buffer *out, struct location at)
{
	buffer_append_printable(out, span_of(path_of(at)));
	if (at.line == 0)
		return;
	buffer_append_byte(out, ':');
	integer_write(out, (int64_t)at.line);
	if (at.column == 0)
		return;
	buffer_append_byte(out, ':');
	integer_write(out, (int64_t)at.column);
}

static void PRINTF_LIKE(3, 0)
    report(struct diag *diag, struct location at, const char *format, va_list args)
{
	struct buffer *out = &diag->out->buffer, message = { 0 };

	if (diag->before != NULL)
		output_flush(diag->before);
	buffer_format(out, "%s: ", diag->program);
	if (at.path != NULL) {
		location_write(out, at);
		buffer_append_string(out, ": ");
	}
	buffer_vformat(&message, format, args);
	buffer_append_printable(out, buffer_span(&message));
	buffer_append_byte(out, '\n');
	buffer_free(&message);
	output_flush(diag->out);
}

bool
diag_error(struct diag *diag, struct location at, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(diag, at, format, args);
	va_end(args);
	diag->errors++;
	return false;
}

void
diag_note(struct diag *diag, struct location at, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(diag, at, format, args);
	va_end(args);
}

static const char *
line_start(const struct source *source, size_t offset)
{
	const char *newline = memrchr(source->text.bytes, '\n', offset);

	return newline != NULL ? newline + 1 : source->text.bytes;
}

struct location
source_locate(const struct source *source, size_t offset)
{
	struct span before = span_between(line_start(source, offset), source->text.bytes + offset);
	uint64_t line = 1;

	for (const char *at = source->text.bytes; at < before.bytes; line++)
		at = (const char *)rawmemchr(at, '\n') + 1;
	return location_at(source->path, line, utf8_count(before) + 1);
}

/* Tabs become spaces, so that the caret lines up whatever the tab stops. */
static void
append_source(struct buffer *out, const char *start, const char *end)
{
	for (const char *tab; (tab = memchr(start, '\t', (size_t)(end - start))); start = tab + 1) {
		buffer_append_printable(out, span_between(start, tab));
		buffer_append_string(out, "    ");
	}
	buffer_append_printable(out, span_between(start, end));
}

/* These are hard to see, and often the cause. */
static void
mention_look_alike(struct buffer *out, const char *line, const char *at, const char *end)
{
	for (; at < end; at++) {
		uint32_t code;

		if (utf8_decode(at, end, &code) == 0 ||
		    !(utf8_is_curly_quote(code) || utf8_is_no_break_space(code)))
			continue;
		buffer_format(out, "    column %zu has a %s\n",
		              utf8_count(span_between(line, at)) + 1,
		              utf8_is_curly_quote(code) ? "curly quote: was a straight one meant?"
		                                        : "no-break space: was a plain one meant?");
		return;
	}
}

void
diag_quote(struct diag *diag, const struct source *source, size_t offset)
{
	struct buffer *out = &diag->out->buffer;
	const char *at = source->text.bytes + offset, *start = line_start(source, offset),
		   *end = at;
	const char *limit = source->text.bytes + source->text.length;

	if (at - start > QUOTE_REACH)
		start = at - QUOTE_REACH;
	while (end < limit && end - at < QUOTE_REACH && *end != '\n' && *end != '\r')
		end++;

	size_t margin = out->length;
	buffer_append_string(out, "    ");
	append_source(out, start, at);
	size_t width = utf8_count((struct span){ out->bytes + margin, out->length - margin });
	append_source(out, at, end);
	buffer_format(out, "\n%*s^\n", (int)width, "");
	mention_look_alike(out, line_start(source, offset), start, end);
	output_flush(diag->out);
}

bool
source_verror(struct diag *diag, const struct source *source, size_t offset, const char *format,
              va_list args)
{
	report(diag, source_locate(source, offset), format, args);
	diag_quote(diag, source, offset);
	diag->errors++;
	return false;
}

bool
source_error(struct diag *diag, const struct source *source, size_t offset, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	source_verror(diag, source, offset, format, args);
	va_end(args);
	return false;
}
