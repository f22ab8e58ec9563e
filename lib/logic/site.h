/* site.h - a place in the rules, and messages that point at it. */
#ifndef LOGIC_SITE_H
#define LOGIC_SITE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/diag.h"

/* source is NULL if there is none. */
struct site {
	const struct source *source;
	uint32_t offset;
	bool is_users; /* in a file of the user's, not a bundled one */
};

/* As diag_error() and diag_note(), followed by the site's line and a caret. */
bool site_error(struct diag *diag, struct site site, const char *format, ...) PRINTF_LIKE(3, 4);
void site_note(struct diag *diag, struct site site, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
