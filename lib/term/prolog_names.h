/* prolog_names.h - name the variables of a term that has been written.
 *
 * A name depends on how often its variable occurs, so the writer puts an
 * underscore for each, and the names go in afterwards. */
#ifndef TERM_PROLOG_NAMES_H
#define TERM_PROLOG_NAMES_H

#include <stddef.h>

#include "base/buffer.h"
#include "term/value.h"

struct prolog_occurrence {
	struct value variable;
	size_t offset; /* of its underscore */
};

/* Replaces the underscores in out. There is at least one occurrence, and they are in order. */
void prolog_name_variables(struct buffer *out, const struct prolog_occurrence *occurrences,
                           size_t count);

#endif
