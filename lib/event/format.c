/* format.c - the table of formats, and telling them from a file's first bytes. */
#include "event/format.h"

#include "base/number.h"
#include "event/monpoly_scanner.h"

enum { FIRST_LINE_MAX = 4096 };

/* In the order in which they may claim a file. */
static const struct format *const formats[] = { &json_format, &terms_format, &monpoly_format,
	                                        &csv_format,  &fipa_format,  &xml_format,
	                                        &text_format };

static bool
serves(const struct format *format, bool writing)
{
	return !writing || format->encoder != NULL;
}

static bool
fail_listing(struct diag *diag, struct location at, struct buffer *message, bool writing)
{
	size_t left = 0;

	for (size_t i = 0; i < COUNT_OF(formats); i++)
		left += serves(formats[i], writing);
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		if (!serves(formats[i], writing))
			continue;
		buffer_append_string(message, formats[i]->name);
		if (--left > 0)
			buffer_append_string(message, left > 1 ? ", " : " or ");
	}
	diag_error(diag, at, "%s", buffer_string(message));
	buffer_free(message);
	return false;
}

const struct format *
format_named(const char *name, bool writing, struct diag *diag)
{
	struct buffer message = { 0 };

	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (strcmp(name, formats[i]->name) == 0 && serves(formats[i], writing))
			return formats[i];
	buffer_format(&message, "%s: unknown format \"%s\": use ", writing ? "--to" : "--from",
	              name);
	fail_listing(diag, NOWHERE, &message, writing);
	return NULL;
}

static bool
check_text(const struct input *input)
{
	/* Bytes that are not UTF-8 have become '?'. */
	static const struct {
		const char *magic, *mend;
	} others[] = {
		{ "?7zXZ", "is packed with xz: pipe it through xz -dc" },
		{ "(?/?", "is packed with zstd: pipe it through zstd -dc" },
		{ "BZh91AY&SY", "is packed with bzip2: pipe it through bzip2 -dc" },
		{ "PK\3\4", "is a zip archive or a workbook: unpack it, or save it as CSV" },
	};
	const char *at = input->window.at;
	size_t length = (size_t)(input->window.end - at);

	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (strncmp(at, others[i].magic, strlen(others[i].magic)) == 0)
			return diag_error(input->diag, location_at(input->path, 0, 0),
			                  "the file %s", others[i].mend);
	if (memchr(at, '\0', length < 4 ? length : 4) == NULL &&
	    !(input->flaw == at && strncmp(at, "??", 2) == 0 &&
	      (unsigned char)input->flaws.items[0].byte >= 0xFE))
		return true;
	return diag_error(
	    input->diag, location_at(input->path, 1, 0),
	    "the text is not UTF-8, but UTF-16, as Excel's \"Unicode Text\" is: save it as \"CSV UTF-8\", or convert it with iconv -f UTF-16 -t UTF-8");
}

static bool
find_first_line(struct input *input, struct span *line)
{
	struct input_window *window = &input->window;

	for (;;) {
		const char *start = window->at + strspn(window->at, " \t\r\n");
		const char *newline = memrchr(window->at, '\n', (size_t)(start - window->at));

		if (newline != NULL)
			input_window_advance(window, newline + 1);
		*line = (struct span){ start, strcspn(start, "\r\n") };
		/* XML and MonPoly show at once, and their records need no newline after them. */
		if (start + line->length < window->end || window->last || *start == '<' ||
		    (*start == '@' && is_digit(start[1])) ||
		    window->end - window->at > FIRST_LINE_MAX)
			return true;
		if (!input_fill(input))
			return false;
	}
}

bool
format_find_head(struct input *input, struct span *head)
{
	if (!find_first_line(input, head))
		return false;
	*head = span_between(input->window.at, input->window.end);
	return true;
}

/* Comments say nothing of the format, so this waits for two bytes of what follows them. */
static bool
await_text(struct input *input)
{
	const struct input_window *window = &input->window;

	while (!window->last && window->end - window->at <= LOOK_AHEAD_MAX && *window->at == '#' &&
	       monpoly_skip_comments(window->at, window->end) + 1 >= window->end) {
		input->looks_ahead = true;
		if (!input_fill(input))
			return false;
	}
	return true;
}

static const struct format *
detect(struct input *input)
{
	struct buffer message = { 0 };
	struct span line;

	if ((!input->is_public && !await_text(input)) || !find_first_line(input, &line))
		return NULL;
	if (input->is_public)
		return xml_format.claims(line) ? &xml_format : &json_format;
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (formats[i]->claims(line))
			return formats[i];
	buffer_append_string(&message, "cannot tell the format: give --from ");
	fail_listing(input->diag, location_at(input->path, input->window.line, 0), &message, false);
	return NULL;
}

/* In either byte order, after a byte order mark, which has become "??", or without one. */
static bool
is_xml_in_utf16(const struct input_window *window)
{
	const char *at = window->at + (memcmp(window->at, "??", 2) == 0 ? 2 : 0);

	return window->end - at >= 2 && (memcmp(at, "<\0", 2) == 0 || memcmp(at, "\0<", 2) == 0);
}

/* As in "[2027-01-04 09:00] INFO". */
static bool
is_bracketed_word(struct span line)
{
	return line.length > 1 && line.bytes[0] == '[' && strchr("{[] \t\r", line.bytes[1]) == NULL;
}

/* As a title or a server's banner is. The reader of JSON will then name its line. */
static bool
is_above_json(struct span line, const struct input_window *window)
{
	const char *next = memchr(line.bytes, '\n', (size_t)(window->end - line.bytes));

	return next != NULL && strncmp(next + strspn(next, " \t\r\n"), "{\"", 2) == 0;
}

const struct format *
format_begin(struct input *input, const struct format *given)
{
	const struct format *format = given;
	struct span line;

	if ((given == NULL || given == &xml_format) && is_xml_in_utf16(&input->window))
		format = &xml_format;
	else if (!check_text(input) || (format == NULL && (format = detect(input)) == NULL))
		return NULL;
	if (input->may_be_json && format == &text_format) {
		if (!find_first_line(input, &line))
			return NULL;
		if ((json_format.claims(line) && !is_bracketed_word(line)) ||
		    is_above_json(line, &input->window))
			format = &json_format;
	}
	if (format->takes_bytes)
		input_stop_checking(input);
	return format;
}
