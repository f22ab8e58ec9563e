/* formula_parser.h - read one formula from among the lexemes of a text. */
#ifndef TEMPORAL_FORMULA_PARSER_H
#define TEMPORAL_FORMULA_PARSER_H

#include <stdbool.h>

#include "condition/parser.h"
#include "temporal/formula.h"

/* Set up `parser` as its header says. */
struct formula_parser {
	struct parser parser;
	struct rulebook *book;
	struct formula *counts; /* of the comparison being read, the last first */
	uint64_t owned;         /* the variables that are some aggregate's own */
	const struct lexeme *owners[VARIABLES_MAX]; /* of each of those: the aggregate's word */
	const struct definition *reread;            /* NULL, or the one whose text is in hand */
	size_t lexemes_reread;
};

/* Whether `rule NAME:` or `define NAME(...):` starts here. */
bool lexeme_starts_rule(const struct lexeme *lexeme);

/* Reads a whole rule's formula, up to the next rule or the end of the text, with variables of its
 * own in parser.scope. NULL after reporting why. */
const struct formula *formula_parse(struct formula_parser *formulae);

/* The rule of a formula that has just been read. */
struct rule formula_as_rule(const struct parser *parser, struct span name,
                            const struct formula *formula);

/* Reads a definition, from the word `define` on, into the book. False after reporting why. */
bool definition_parse(struct formula_parser *formulae);

/* The rest is what the parsers of the parts of a formula share. Each fails after reporting why. */

/* As formula_parse(), but in the scope as it stands, and with any operator at the top. */
const struct formula *formula_parse_body(struct formula_parser *formulae);

/* Reads as far as the operators go on. */
const struct formula *formula_parse_part(struct formula_parser *formulae);

/* Takes the bracket that closes `open`, after a formula. */
bool formula_close(struct parser *parser, const struct lexeme *open);

/* A formula of these parts, which starts at lexeme. */
struct formula *formula_make(struct parser *parser, const struct lexeme *lexeme,
                             struct formula parts);

/* For struct parser: counts, other aggregates, step() and now(). */
bool aggregate_is_next(const struct parser *parser);
bool aggregate_parse(struct parser *parser, size_t *variable);

/* After a whole formula: that no aggregate's own variable was meant to be the rule's. */
bool aggregate_check_names(struct formula_parser *formulae);

/* The definition whose use comes next, or NULL. */
struct definition *definition_used_next(const struct formula_parser *formulae);
const struct formula *definition_parse_use(struct formula_parser *formulae,
                                           struct definition *definition);

/* Before a pattern: that it is no use of a definition with the wrong arguments. */
bool definition_check_pattern(struct formula_parser *formulae);

/* Reads bounds if they come next, and else leaves *bounds alone. False after reporting why. */
bool bounds_parse(struct parser *parser, struct bounds *bounds);

#endif
