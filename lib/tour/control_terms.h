/* control_terms.h - check that the terms of a control rule can mean something. */
#ifndef TOUR_CONTROL_TERMS_H
#define TOUR_CONTROL_TERMS_H

#include "condition/parser.h"
#include "tour/control_rule.h"

/* What may stand in a place. */
enum sort {
	SORT_NONE,
	SORT_ENTITY,
	SORT_LIGHT,
	SORT_NUMBER,
	SORT_COLOUR, /* from here on, a word from a list */
	SORT_SIGN,
	SORT_SIDE,
	SORT_INTENTION,
	SORT_GOAL,
	SORT_LAYER,
	SORT_SOURCE,
	SORT_PERCEPT, /* from here on, a compound */
	SORT_ACTION,
	SORT_CONDITION,
	SORT_REMOVAL,
	SORT_COUNT,
};

/* The state of reading one rule. */
struct rule_reader {
	struct parser parser;
	struct control_rules *rules;
	const struct yaml_node *node;   /* whose text is being parsed */
	uint64_t bound;                 /* by the conditions so far */
	size_t choices;                 /* among those */
	enum sort sorts[VARIABLES_MAX]; /* of each variable's first place */
};

/* Reads a condition or a removal that is a term, and adds its variables to *variables. False after
 * reporting why. */
bool control_term_read(struct rule_reader *reader, enum sort sort, struct rule_part *part,
                       uint64_t *variables);

/* Which word of its sort a term is, or SIZE_MAX. */
size_t control_word_number(struct value term, enum sort sort);

#endif
