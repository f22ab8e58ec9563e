/* comparison.h - tests on fields and variables, such as `.amount > 2 * ?limit`. */
#ifndef CONDITION_COMPARISON_H
#define CONDITION_COMPARISON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "term/arithmetic.h"
#include "term/value.h"

struct comparison {
	uint64_t variables;   /* that it reads */
	const size_t *fields; /* that it reads, each once */
	size_t field_count;
	const struct expression *expression;
	bool is_typed;   /* see condition/parser.h */
	bool is_lenient; /* text such as 12,000 makes it false, and is no fault */
};

/* Faults that are known by their addresses: text such as 12,000 where a number is needed. */
extern const char comparison_field_is_no_number[], comparison_variable_is_no_number[];

/* False if it reads an absent field or an unbound variable. If it cannot tell, as when a
 * regular expression runs out of stack, it sets *fault to a static sentence. */
bool comparison_holds(const struct comparison *comparison, const struct value *fields,
                      const struct value *bindings, const char **fault);

/* The variables that stand alone on one side of an equation, and are not on the other. */
uint64_t comparison_unknowns(const struct comparison *comparison);

/* The value of the side opposite to one of those, or NO_VALUE. A number may be made in arena. */
struct value comparison_solve(const struct comparison *comparison, size_t unknown,
                              const struct value *fields, const struct value *bindings,
                              struct arena *arena, const char **fault);

/* The same, of what parse_quantity() made. */
struct value comparison_value(const struct comparison *quantity, const struct value *fields,
                              const struct value *bindings, struct arena *arena,
                              const char **fault);

/* The variable that a quantity is, or else the one that it was equated with. */
size_t comparison_variable(const struct comparison *quantity);

/* Reads a value as arithmetic would: false if it is no number, maybe with a fault. */
bool comparison_read_number(struct value value, struct number *number, const char **fault);

/* Whether it is an equation with only a variable, maybe a nameless one, on each side. */
bool comparison_is_of_two_variables(const struct comparison *comparison);

/* Whether it is a field alone. */
bool comparison_is_flag(const struct comparison *comparison);

struct comparison_words {
	const struct value *items;
	size_t count;
	bool are_refused; /* the field must be none of them */
};

/* Whether all that it asks of a field that holds text is that it be one of some words, or none of
 * them. If so, sets *words, whose items are made in arena. */
bool comparison_find_words(const struct comparison *comparison, struct arena *arena,
                           struct comparison_words *words);

#endif
