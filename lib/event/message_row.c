/* message_row.c - find where one <Message> document ends and the next begins. */
#include "event/message_row.h"

#include "event/xml_dialect.h"

/* A prefix that is longer is not looked for, so that a search stays linear. */
enum { TAG_NAME_MAX = 256 };

#define SPACE " \t\r\n"

static bool
starts_with(const char *at, const char *start)
{
	return strncmp(at, start, strlen(start)) == 0;
}

bool
message_row_pass_gap(struct input_window *window)
{
	for (;;) {
		input_window_advance(window, window->at + strspn(window->at, SPACE));

		const char *at = window->at, *close;
		size_t length = (size_t)(window->end - at);
		if (starts_with(at, "\xEF\xBB\xBF"))
			window->at += 3;
		else if (!starts_with(at, "<!--"))
			return length >= (window->last ? 1 : strlen("<!--"));
		else if ((close = memmem(at + 4, length - 4, "-->", 3)) != NULL)
			input_window_advance(window, close + 3);
		else
			return window->last;
	}
}

/* What follows the name that starts here, if that is Message with any prefix. Else NULL. */
static const char *
pass_name(const char *name)
{
	const char *at = name, *local = name;

	for (; at - name < TAG_NAME_MAX && (unsigned char)*at > ' ' && *at != '/' && *at != '<' &&
	       *at != '>';
	     at++)
		if (*at == ':')
			local = at + 1;
	return span_equal(span_between(local, at), SPAN(MESSAGE_ELEMENT)) ? at : NULL;
}

static const char *
find_tag(const struct input_window *window, const char *from)
{
	return memchr(from, '<', (size_t)(window->end - from));
}

const char *
message_row_find_end(const struct input_window *window, const char *from)
{
	const char *start = from;

	while (start > window->at && from - start < TAG_NAME_MAX && start[-1] != '>')
		start--;
	for (const char *at = start; (at = find_tag(window, at)) != NULL; at++) {
		const char *after = at[1] == '/' ? pass_name(at + 2) : NULL;

		if (after != NULL && *(after += strspn(after, SPACE)) == '>')
			return after + 1;
	}
	return NULL;
}

const char *
message_row_find_start(const struct input_window *window, const char *from)
{
	for (const char *at = from; (at = find_tag(window, at)) != NULL; at++) {
		const char *after = starts_with(at, "<?xml") ? at + 5
		                    : at[1] != '/'           ? pass_name(at + 1)
		                                             : NULL;

		if (after != NULL && *after != '\0' && strchr(SPACE "/>", *after) != NULL)
			return at;
	}
	return NULL;
}

/* A document that starts with a declaration or a DOCTYPE has its own root still to come. */
static bool
has_prolog(const struct input_window *window)
{
	return starts_with(window->at, "<?") || starts_with(window->at, "<!");
}

static const char *
find_past_root(const struct input_window *window, const char **from, bool *owes_root)
{
	const char *start = message_row_find_start(window, *from);

	if (start == NULL || !*owes_root || start[1] == '?')
		return start;
	*owes_root = false;
	*from = start + 1;
	return message_row_find_start(window, *from);
}

const char *
message_row_find_next(const struct input_window *window)
{
	const char *from = window->at + (window->at < window->end);
	bool owes_root = has_prolog(window);

	return find_past_root(window, &from, &owes_root);
}

bool
message_row_skip(struct input *input)
{
	struct input_window *window = &input->window;
	bool owes_root = has_prolog(window);

	for (const char *from = window->at + (window->at < window->end);; from = window->at) {
		const char *next = find_past_root(window, &from, &owes_root);

		if (next != NULL || window->last) {
			input_window_advance(window, next != NULL ? next : window->end);
			return true;
		}
		/* The end of the window may be the start of a tag. */
		input_window_advance(
		    window, window->end - from > TAG_NAME_MAX ? window->end - TAG_NAME_MAX : from);
		if (!input_fill(input))
			return false;
	}
}
