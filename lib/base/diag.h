/* diag.h - the one reporter of trouble: "tool: file:line:column: cause". */
#ifndef BASE_DIAG_H
#define BASE_DIAG_H

#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"
#include "base/output.h"
#include "base/span.h"

/* Lines and columns count from 1. A part that is NULL or 0 is not shown. */
struct location {
	const char *path;
	uint64_t line : 40;
	uint64_t column : 24;
};

#define NOWHERE ((struct location){ 0 })

/* A column too large to hold is left out. */
static inline struct location
location_at(const char *path, uint64_t line, uint64_t column)
{
	return (struct location){ path, line & 0xFFFFFFFFFF, column >> 24 ? 0 : column & 0xFFFFFF };
}

/* A whole file of rules, kept so that messages can quote it. */
struct source {
	const char *path;
	struct span text;
};

struct diag {
	const char *program;
	struct output *out;    /* stderr; flushed after each message */
	struct output *before; /* stdout or NULL; flushed first, to keep the two in order */
	uint64_t errors;
};

/* Reports trouble, made safe for a terminal. Always returns false, so that a
 * parser can fail in one statement: return diag_error(...); */
bool diag_error(struct diag *diag, struct location at, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, but it is not counted as trouble. */
void diag_note(struct diag *diag, struct location at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Follows a message with the line of source that holds offset, and a caret under it. */
void diag_quote(struct diag *diag, const struct source *source, size_t offset);

/* Reports trouble at a byte of source, and quotes it. Returns false. */
bool source_error(struct diag *diag, const struct source *source, size_t offset, const char *format,
                  ...) PRINTF_LIKE(4, 5);
bool source_verror(struct diag *diag, const struct source *source, size_t offset,
                   const char *format, va_list args) PRINTF_LIKE(4, 0);

/* The line and column, in characters, of a byte of source. */
struct location source_locate(const struct source *source, size_t offset);

/* Appends "file:line:column". */
void location_write(struct buffer *out, struct location at);

/* For a message that stands at `own`: appends "line 8", or "file:8" if the file is another. */
void location_mention(struct buffer *out, struct location at, struct location own);

#endif
