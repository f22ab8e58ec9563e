/* parser.h - read patterns and comparisons, as parts of some larger language. */
#ifndef CONDITION_PARSER_H
#define CONDITION_PARSER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/diag.h"
#include "condition/comparison.h"
#include "condition/lexer.h"
#include "condition/pattern.h"
#include "condition/vocabulary.h"

enum { CONDITION_DEPTH_MAX = 1000 };

/* A name that stands for a variable or a literal, as a parameter does for its argument. */
struct alias {
	struct span name;
	struct value template;
};

/* The variables of one rule or guard. All zeros is none. */
struct scope {
	struct span names[VARIABLES_MAX]; /* empty for a nameless one */
	size_t count;
	uint64_t hidden;             /* those whose quantifier has ended */
	const struct alias *aliases; /* looked at after the variables */
	size_t alias_count;
};

/* From `start` up to the next mark, a text was made from what is at `offset` in its origin. */
struct origin_mark {
	size_t start, offset;
};

/* In order of their starts. All zeros is none; free(items) releases it. */
struct origin_marks {
	struct origin_mark *items;
	size_t count, capacity;
};

/* Set what comes before `scope`, and call parser_start(). */
struct parser {
	struct vocabulary *vocabulary;
	struct diag *diag;
	const struct source *source;
	bool joins_digits; /* see lexer_split() */

	/* NULL, or what the text was made from, which takes the blame for it: at the place that the
	 * marks give, or at origin_offset if those are NULL. */
	const struct source *origin;
	size_t origin_offset;
	const struct origin_marks *marks;

	bool is_typed; /* text is never a number or a date, and an integer never becomes a float */

	/* NULL, or whether an operand of the larger language comes next, such as a count. supply()
	 * parses it, and gives the nameless variable that will hold the number. */
	bool (*is_at_supplied)(const struct parser *parser);
	bool (*supply)(struct parser *parser, size_t *variable);

	struct scope scope;
	struct arena scratch;
	struct lexemes lexemes;
	const struct lexeme *at;
	size_t depth;
	bool is_in_comparison;
};

void parser_start(struct parser *parser);
void parser_free(struct parser *parser);

/* These report with a caret, and return false. A bad lexeme gives its own cause instead. The
 * second says "expected WHAT" of the next lexeme, with the mend if it is a usual slip. */
bool parser_fail(struct parser *parser, const struct lexeme *at, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool parser_expected(struct parser *parser, const char *what);

/* The same for another language, whose slips and their mends are the pairs given. */
bool parser_expected_or_mend(struct parser *parser, const char *what, const char *const mends[][2],
                             size_t count);

/* Where a lexeme is to be found, as far as the user knows. */
const struct source *parser_source(const struct parser *parser);
size_t parser_offset(const struct parser *parser, const struct lexeme *lexeme);

/* Takes the next lexeme if it is this word or symbol. */
bool parser_accept(struct parser *parser, const char *spelling);

/* Takes the bracket that closes `open`, or fails. */
bool parser_close(struct parser *parser, const struct lexeme *open, const char *what);

/* Fails if depth is past the cap. */
bool parser_check_depth(struct parser *parser, size_t depth);

/* Makes a variable, which hides any other of its name. Fails if there are too many. */
bool parser_declare(struct parser *parser, struct span name, size_t *variable);

/* The symbol of a lexeme's text, with these usages noted. */
struct symbol *parser_symbol(struct parser *parser, const struct lexeme *lexeme, unsigned usages);

/* Reads a term, and adds its variables to *variables. */
bool parse_template(struct parser *parser, struct value *template, uint64_t *variables);

/* Whether what comes next is a comparison, and so neither a pattern nor a bracketed group. */
bool parser_is_at_comparison(const struct parser *parser);

/* Whether it is a sign of comparison or of arithmetic. */
bool parser_is_relation(const struct lexeme *lexeme);

/* Each is NULL after reporting why. What they make lasts as long as the vocabulary. */
const struct pattern *parse_pattern(struct parser *parser);
const struct comparison *parse_comparison(struct parser *parser);

/* Reads arithmetic alone, as the equation of it with a variable. */
const struct comparison *parse_quantity(struct parser *parser, size_t variable);

/* A compound of templates, or its name if there are none. */
struct value template_compound(struct parser *parser, struct value name, size_t arity,
                               const struct value *arguments);

/* If a comparison is `.path == ?x`, the pattern `_(path: ?x)`, which binds. Else NULL. */
const struct pattern *comparison_as_pattern(const struct comparison *comparison,
                                            struct arena *arena);

/* Whether it is `a - b == 0`, where plain is `a == b` or `a != b`; or if that is NULL, where
 * capture is what comparison_as_pattern() makes of the first. */
bool comparison_subtracts(const struct comparison *comparison, const struct comparison *plain,
                          const struct pattern *capture);

#endif
