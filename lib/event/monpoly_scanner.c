/* monpoly_scanner.c - the words, strings and blanks of MonPoly's logs and signatures. */
#include "event/monpoly_scanner.h"

#include "event/input.h"

const bool monpoly_bare_bytes[256] = {
	['a' ... 'z'] = true, ['A' ... 'Z'] = true, ['0' ... '9'] = true, ['_'] = true,
	['['] = true,         [']'] = true,         ['/'] = true,         [':'] = true,
	['-'] = true,         ['.'] = true,         ['!'] = true,
};

const char *
monpoly_skip_comments(const char *at, const char *end)
{
	for (;;) {
		while (*at == '\n' || *at == ' ' || *at == '\r' || *at == '\t')
			at++;
		if (*at != '#')
			return at;
		while (at < end && *at != '\n' && *at != '\r')
			at++;
	}
}

const char *
monpoly_scan_quoted(const char *quote, const char *end, struct span *text)
{
	for (const char *at = quote + 1; at < end; at += 1 + (*at == '\\'))
		if (*at == '"') {
			*text = span_between(quote + 1, at);
			return at + 1;
		}
	return NULL;
}

bool
monpoly_skip_step(struct input *input)
{
	struct input_window *window = &input->window;
	const char *at = window->at + (*window->at == '@');
	char within = '\0'; /* or the quote, '#' or backslash that is in force */

	for (;; at++) {
		for (; at == window->end; at = window->at) {
			input_window_advance(window, at);
			if (window->last)
				return true;
			if (!input_fill(input))
				return false;
		}
		if (within == '\0' && (*at == '@' || *at == ';'))
			break;
		if (*at == '\n' || (within == '"' && *at == '"'))
			within = '\0';
		else if (within == '\\')
			within = '"';
		else if (within == '\0' ? *at == '"' || *at == '#' : within == '"' && *at == '\\')
			within = *at;
	}
	input_window_advance(window, at);
	return true;
}
