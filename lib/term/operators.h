/* operators.h - which names are Prolog operators, and how tightly they bind. */
#ifndef TERM_OPERATORS_H
#define TERM_OPERATORS_H

#include <stdint.h>

#include "base/span.h"

struct operators;

enum { PRIORITY_ARGUMENT = 999, PRIORITY_MAX = 1200 };

/* One use of a name. A priority of 0 says that it has no such use. */
struct fixity {
	int16_t priority;
	/* The highest priority of the operand on that side; -1 if it has none. */
	int16_t left, right;
};

/* A name is never both infix and postfix, so `after` an operand it has one use at most. */
struct operator_uses {
	struct fixity prefix, after;
};

/* A copy of the standard operators. */
struct operators *operators_new(void);

/* Accepts NULL. */
void operators_free(struct operators *operators);

/* As op/3: priority 0 removes. Copies name. Returns NULL, or a static sentence that says why not.
 */
const char *operators_define(struct operators *operators, int64_t priority, struct span type,
                             struct span name);

/* NULL operators are the standard ones. */
struct operator_uses operators_find(const struct operators *operators, struct span name);

#endif
