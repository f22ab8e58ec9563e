/* reading.h - read a file of rules into a program, a term at a time.
 *
 *	while (reading_next(reading))
 *		if (!is_one_of_my_own(reading))
 *			reading_accept(reading);
 *
 * Faults are reported to diag, with the source line and a caret, and reading goes on. */
#ifndef LOGIC_READING_H
#define LOGIC_READING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/diag.h"
#include "logic/program.h"
#include "term/prolog_parser.h"
#include "term/unify.h"

struct reading {
	struct program *program;
	struct diag *diag;
	struct site site; /* of the term */
	uint64_t line;
	struct prolog_result result; /* the term is measured, and may be rewritten */
	struct workspace workspace;

	/* Its own. */
	struct prolog_syntax syntax;
	struct prolog_parser *parser;
	size_t start, next; /* of the text that the parser was last given, and will be next */
};

/* source must be padded, and last as long as the program. */
struct reading *reading_open(struct program *program, const struct source *source,
                             enum predicate_scope scope, struct diag *diag);
void reading_close(struct reading *reading);

/* False after the last term. */
bool reading_next(struct reading *reading);

/* Adds the term to the program as a clause, or obeys it as one of Prolog's directives. */
void reading_accept(struct reading *reading);

/* Adds a clause, said to stand where the term does. body is NULL for a fact. */
void reading_add_clause(struct reading *reading, struct predicate *predicate, struct value *head,
                        struct value *body);

/* Reads Name/Arity. False after reporting. */
bool reading_indicator(struct reading *reading, const struct value *cell, struct value *name,
                       size_t *arity);

/* Where the argument in *cell stands, or the term if that is NULL. */
struct site reading_site(const struct reading *reading, const struct value *cell);

/* Reports a fault there. Returns false. */
bool reading_error(struct reading *reading, const struct value *cell, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
