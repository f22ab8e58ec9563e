/* bundled.h - the files that are compiled in, and the choice between a name and a path. */
#ifndef BUNDLED_BUNDLED_H
#define BUNDLED_BUNDLED_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/diag.h"

/* NUL bytes that follow the text of every source from here. */
enum { SOURCE_PADDING = 32 };

/* lib/bundled/components/norms.pl has the kind "components", the name "norms" and
 * the path "components/norms.pl". */
struct bundled_file {
	const char *kind, *name;
	struct source source;
};

/* The next file of a kind, in the order of their names: the first if previous
 * is NULL, and NULL after the last. */
const struct bundled_file *bundled_next(const char *kind, const struct bundled_file *previous);

/* NULL if there is none. */
const struct bundled_file *bundled_find(const char *kind, const char *name);

/* Whether a bundled protocol is one of clauses, and so no machine. */
static inline bool
bundled_has_clauses(const struct bundled_file *file)
{
	return strstr(file->source.text.bytes, "\nclauses:") != NULL;
}

/* Appends the names of a kind, with separator between them. */
void bundled_write_names(struct buffer *out, const char *kind, const char *separator);

/* Reads a UTF-8 file into arena, without its BOM. NULL after reporting to diag. */
const struct source *source_read(const char *path, struct arena *arena, struct diag *diag);

/* The source of the bundled file with this name, or else of the file at this path,
 * which is taken from the folder of `from` unless that is NULL. NULL after
 * reporting to diag, at `at`, with the names that are bundled. */
const struct source *bundled_resolve(const char *kind, const char *name_or_path, const char *from,
                                     struct location at, struct arena *arena, struct diag *diag);

/* The same text for all the paths that lead to one file. It is made in arena. */
struct span source_identity(const struct source *source, struct arena *arena);

#endif
