/* vocabulary.h - the fields and the names of events that a set of conditions speaks of. */
#ifndef CONDITION_VOCABULARY_H
#define CONDITION_VOCABULARY_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/date.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/span.h"
#include "term/value.h"

/* What a symbol is used as. A name with no arguments is also a flag. */
enum usage { USED_AS_NAME = 1, USED_AS_FLAG = 2, USED_AS_FIELD = 4 };

enum { NO_FIELD = -1 };

struct symbol {
	struct value atom;
	long field;                  /* its place among the paths, or NO_FIELD */
	unsigned usages;             /* 0 for mere text */
	const struct source *source; /* where it first had a usage */
	size_t offset;
};

/* All zeros is empty. */
struct vocabulary {
	struct arena arena;          /* of conditions, and of whatever is parsed along with them */
	ARRAY(struct span) paths;    /* for the reader's projection */
	unsigned roles;              /* that patterns read: likewise */
	ARRAY(struct symbol *) used; /* the symbols that have a usage, in order */
	const struct symbol *positional; /* NULL, or the first name to have arguments by position */
	struct date_reader dates;        /* for comparisons; its owner may set the zone */

	struct map symbols;
	ARRAY(struct regex *) regexes;
};

void vocabulary_free(struct vocabulary *vocabulary);

/* The one symbol with this text, which is copied. Its atom is always the same word. */
struct symbol *vocabulary_symbol(struct vocabulary *vocabulary, struct span text);

/* The place of a symbol among the paths, which it is given if it has none. */
long vocabulary_field(struct vocabulary *vocabulary, struct symbol *symbol);

/* Notes a usage, and gives a flag or a field its place. Borrows source. */
void vocabulary_use(struct vocabulary *vocabulary, struct symbol *symbol, unsigned usages,
                    const struct source *source, size_t offset);

#endif
