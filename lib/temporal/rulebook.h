/* rulebook.h - add rules to a book. Each function is false after reporting why to diag. */
#ifndef TEMPORAL_RULEBOOK_H
#define TEMPORAL_RULEBOOK_H

#include <stdbool.h>
#include <stddef.h>

#include "base/diag.h"
#include "base/span.h"
#include "temporal/formula.h"

struct origin_marks;

/* The rules of a file: a Declare model if its name ends in .decl, and a formula of MonPoly's if
 * in .mfotl. Borrows path. */
bool rulebook_load(struct rulebook *book, const char *path, struct diag *diag);

/* The text of -e: what a file may hold, or one formula, which is named e1, e2 and so on. */
bool rulebook_add_expression(struct rulebook *book, const char *text, struct diag *diag);

/* A source that is one formula, named as the source is. Borrows it. */
bool rulebook_add_formula(struct rulebook *book, const struct source *source, struct diag *diag);

/* Definitions and then one formula, which were made from a file in a typed language. The file
 * takes the blame for any fault, where the marks say, if there are any. Borrows only origin. */
bool rulebook_add_typed(struct rulebook *book, struct span name, struct span text,
                        const struct source *origin, const struct origin_marks *marks,
                        struct diag *diag);

/* A rule that was made from something else, which is at offset in origin and takes the blame for
 * any fault: at its very place, as far as origin spells the text. Borrows origin, but neither name
 * nor text. */
bool rulebook_add(struct rulebook *book, struct span name, struct span text,
                  const struct source *origin, size_t offset, struct diag *diag);

/* The same without a name, and with any operator at its top, as it is for no monitor. */
bool rulebook_add_condition(struct rulebook *book, struct span text, const struct source *origin,
                            size_t offset, struct diag *diag);

#endif
