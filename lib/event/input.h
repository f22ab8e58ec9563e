/* input.h - a window of checked text that slides over one file after another. */
#ifndef EVENT_INPUT_H
#define EVENT_INPUT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "event/reader.h"

enum { INPUT_BLOCK = 64 * 1024, LOOK_AHEAD_MAX = DEFAULT_MAX_RECORD };

/* Text not yet taken. It is valid UTF-8, and a NUL and SCAN_PADDING readable bytes follow it. */
struct input_window {
	const char *at, *end;
	uint64_t line; /* of at */
	bool last;     /* the file ends at end */
};

/* A byte that is not UTF-8, and its place in the text. */
struct flaw {
	uint32_t offset;
	char byte;
};

/* Set diag, hooks, limit and total; the rest starts as zeros. */
struct input {
	struct input_window window;

	/* Bytes that are not UTF-8 become '?'. This is the first such that has not been
	 * passed by input_pass_flaws(), or else beyond the window. */
	const char *flaw;

	const char *path;
	struct diag *diag;
	const struct reader_hooks *hooks;
	bool may_be_json;   /* though it is given as text */
	bool is_public;     /* see struct reader_options */
	size_t limit;       /* on a record, and so on reading ahead */
	size_t looked_past; /* whole records at the window's start, which the limit leaves out */
	bool looks_ahead; /* the next fill is for no record's sake, so it has LOOK_AHEAD_MAX more */
	uint64_t done, total; /* bytes of the files already closed, and of all */

	struct channel *file;
	struct crew *crew; /* NULL, or the threads that have the file for now: see crew.h */
	struct buffer text;
	char partial[4]; /* a character that the last read cut short */
	size_t partial_length;
	ARRAY(struct flaw) flaws;
	bool unchecked, is_stopped;
	size_t flaws_passed;
	uint64_t columns_dropped; /* of the line that text starts within */
};

/* Moves on to this file, and reads past any byte order mark. This and the three below
 * move the text, and return false after reporting to diag. */
bool input_open(struct input *input, const char *path);

/* For the rest of this file, the window holds the bytes as they are, UTF-8 or not. */
void input_stop_checking(struct input *input);

/* Lengthens the window, or finds that it is the last. */
bool input_fill(struct input *input);

/* These call the hooks of those names. The first sets is_stopped. */
bool input_must_stop(struct input *input);
void input_tell_progress(const struct input *input);

/* Whether what the window has of a record that has not ended is more than the limit. */
bool input_is_overlong(const struct input *input);

/* Whether the window starts a line, with no part of a character held back after it. */
bool input_is_at_line_start(const struct input *input);

/* Moves past the next newline, or to the end of the file, keeping none of the text. */
bool input_skip_line(struct input *input);

/* Takes the window's text up to end. */
void input_window_advance(struct input_window *window, const char *end);

/* Forgets the flaws before position. */
void input_pass_flaws(struct input *input, const char *position);

/* position is in the window, or has been taken from it since it was last filled. */
struct location input_locate(const struct input *input, const char *position);

void input_free(struct input *input);

#endif
