/* message_row.h - find the seams in a row of documents that are each a <Message>.
 *
 * These look at bytes, so what they find may be in a comment or in CDATA: the parser decides. */
#ifndef EVENT_MESSAGE_ROW_H
#define EVENT_MESSAGE_ROW_H

#include <stdbool.h>

#include "event/input.h"

/* Takes the space, byte order marks and comments after a document. False if more text is needed
 * to tell what comes next, or if nothing does. */
bool message_row_pass_gap(struct input_window *window);

/* What follows the first </Message> that ends after `from`, or NULL. It may begin before that. */
const char *message_row_find_end(const struct input_window *window, const char *from);

/* The first <Message or XML declaration at or after `from`, or NULL. */
const char *message_row_find_start(const struct input_window *window, const char *from);

/* The start of the document after the one that the window starts with, or NULL. */
const char *message_row_find_next(const struct input_window *window);

/* Moves to that, or to the end of the file. False after reporting to input->diag. */
bool message_row_skip(struct input *input);

#endif
