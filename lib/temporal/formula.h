/* formula.h - temporal rules as they were written.
 *
 * rulebook.h reads them into a book, by formula_parser.h. Declare models (declare.h) and MonPoly's
 * formulae (mfotl.h) are first translated into our own text. */
#ifndef TEMPORAL_FORMULA_H
#define TEMPORAL_FORMULA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "base/instant.h"
#include "condition/comparison.h"
#include "condition/lexer.h"
#include "condition/pattern.h"
#include "condition/vocabulary.h"
#include "condition/writer.h"
#include "verdict/policy.h"

enum { FORMULA_DEPTH_MAX = 1000 };

enum formula_kind {
	FORMULA_TRUE,
	FORMULA_FALSE,
	FORMULA_PATTERN,
	FORMULA_COMPARISON,
	FORMULA_USE, /* of a definition */

	/* Of `right` alone. */
	FORMULA_COUNT, /* or any other aggregate */
	FORMULA_NOT,
	FORMULA_INITIALLY, /* only at the top */
	FORMULA_EXISTS,
	FORMULA_FORALL,
	FORMULA_NEXT,
	FORMULA_EVENTUALLY,
	FORMULA_LATER,
	FORMULA_ALWAYS,
	FORMULA_PREVIOUS,
	FORMULA_ONCE,
	FORMULA_EARLIER,
	FORMULA_HISTORICALLY,

	/* Of `left` and `right`. */
	FORMULA_AND,
	FORMULA_OR,
	FORMULA_IMPLIES,
	FORMULA_IFF,
	FORMULA_UNTIL,
	FORMULA_UNLESS,
	FORMULA_RELEASE,
	FORMULA_SINCE,
};

/* Of two that both have a unit, or neither. Negative, zero or positive. */
static inline int
duration_compare(struct duration a, struct duration b)
{
	return instant_compare((struct instant){ a.whole, .billionths = a.billionths },
	                       (struct instant){ b.whole, .billionths = b.billionths });
}

/* All zeros is [0,*). A zero has no unit. */
struct bounds {
	struct duration low, high;
	bool has_high, low_is_open, high_is_open;
};

static inline bool
bounds_start_at_zero(struct bounds bounds)
{
	return !bounds.low_is_open && bounds.low.whole == 0 && bounds.low.billionths == 0;
}

static inline bool
bounds_are_default(struct bounds bounds)
{
	return !bounds.has_high && bounds_start_at_zero(bounds);
}

enum aggregation {
	AGGREGATE_COUNT,
	AGGREGATE_SUM,
	AGGREGATE_AVERAGE,
	AGGREGATE_MIN,
	AGGREGATE_MAX,
	AGGREGATE_MEDIAN,

	/* Supplied to a comparison in the same way, but of `true`, and with no quantity. */
	AGGREGATE_STEP,
	AGGREGATE_NOW,
};

/* As it is written. */
extern const char *const aggregation_names[AGGREGATE_NOW + 1];

struct aggregate {
	enum aggregation function;
	const struct comparison *quantity; /* for comparison_value() */
	uint64_t own;                      /* variables; the others choose the group */
	uint64_t named;                    /* after `by` */
	bool is_of_present;                /* it has [now] for bounds */
	struct value empty;                /* its value over nothing, or NO_VALUE */
};

struct formula {
	enum formula_kind kind;
	bool has_future, has_bounds; /* anywhere in it, or in what it uses */
	size_t offset;               /* in its rule's source */
	const struct formula *left, *right;
	struct bounds bounds;
	const struct pattern *pattern;
	const struct comparison *comparison;
	const struct aggregate *aggregate; /* NULL for a count of steps */

	/* A use has its arguments in `pattern`. If the definition uses itself they are all that it
	 * has; else `right` is the definition's formula, with them in place of the parameters. Each
	 * _ among them has become a variable, with an `exists` around the use. */
	const struct definition *definition;

	/* A comparison reads each count in it from a nameless variable. It has the first of them
	 * as `right`, and each has the next as `left`. */
	size_t variable; /* of a count, or the one that a quantifier binds, which no other does */
};

static inline bool
formula_looks_ahead(const struct formula *formula)
{
	return (formula->kind >= FORMULA_NEXT && formula->kind <= FORMULA_ALWAYS) ||
	       (formula->kind >= FORMULA_UNTIL && formula->kind <= FORMULA_RELEASE);
}

struct rule {
	struct span name;
	const struct formula *formula;
	const struct source *source;
	size_t variable_count;
	const struct span *variable_names; /* without the question mark */
	struct policy policy;

	/* It came from a typed language: text is never a number or a date, and integers stay so. */
	bool is_typed;
	const size_t *columns; /* then: its free variables, as that language orders them */
	size_t column_count;
};

/* Its parameters are the first variables of `rule`. */
struct definition {
	struct rule rule;
	size_t number, arity; /* the first is its place in the book */
	bool is_recursive;
	struct lexemes lexemes; /* of its text, which each use reads again from `start` */
	size_t start;
};

/* All zeros is empty. */
struct rulebook {
	struct vocabulary vocabulary;
	ARRAY(struct rule) rules;
	ARRAY(struct definition *) definitions;
	struct map names; /* of the rules */
	size_t unnamed;   /* how many have been given the names e1, e2 and so on */

	/* For formulae of MonPoly's: --sig, which is borrowed, or NULL; and --negate. */
	const struct signature *signature;
	bool negates;
};

void rulebook_free(struct rulebook *book);

/* Writes a formula so that it reads back the same. Log text in it is quoted, not escaped. */
void formula_write(struct buffer *out, const struct formula *formula, const struct naming *naming);

/* Writes `define NAME(?x): FORMULA`. */
void definition_write(struct buffer *out, const struct definition *definition,
                      const struct vocabulary *vocabulary);

/* Writes "[0,1h]", or nothing for [0,*). */
void bounds_write(struct buffer *out, struct bounds bounds);

#endif
