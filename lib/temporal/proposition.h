/* proposition.h - formulae about one record, with no time, counts or quantifiers in them. */
#ifndef TEMPORAL_PROPOSITION_H
#define TEMPORAL_PROPOSITION_H

#include "temporal/formula.h"
#include "term/yaml.h"

/* What a proposition is tested against. Fields are fetched only as they are needed. */
struct subject {
	void *context;
	struct value (*field)(void *context, struct span path); /* NO_VALUE if absent */
	struct value name;                                      /* or NO_VALUE */
	const struct value *bindings; /* by variable; NULL if the rule has none */
	bool (*names_equal)(struct span a, struct span b); /* NULL to compare their bytes */

	/* NULL, or in place of field(): an event that was read with the book's paths. */
	const struct event *event;
};

/* Adds the text of node to book, as its last rule, and copies that to *rule. The fields that it
 * reads are among book->vocabulary.paths. False after reporting why. */
bool proposition_read(struct rulebook *book, const struct yaml_node *node, struct rule *rule,
                      struct diag *diag);

/* If it cannot tell, it sets *fault to a static sentence. */
bool proposition_holds(const struct rulebook *book, const struct rule *rule,
                       const struct subject *subject, const char **fault);

#endif
