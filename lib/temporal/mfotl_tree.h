/* mfotl_tree.h - a formula of MonPoly's on its way to our syntax: split, parsed, checked, written.
 *
 * All of it lies in the parser's scratch. What fails has reported why, with a caret. */
#ifndef TEMPORAL_MFOTL_TREE_H
#define TEMPORAL_MFOTL_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "condition/parser.h"
#include "event/signature.h"

/* What a node has, beside its lexeme. */
enum mfotl_kind {
	MFOTL_BLANK,
	MFOTL_VARIABLE,
	MFOTL_CONSTANT,
	MFOTL_OPERATION,  /* left, unless it is a minus alone, and right */
	MFOTL_CONVERSION, /* right */

	MFOTL_TRUTH,
	MFOTL_PREDICATE,   /* list */
	MFOTL_RELATION,    /* left and right */
	MFOTL_SEARCH,      /* left, the text; and right, the constant that is sought in it */
	MFOTL_PREFIX,      /* right, and maybe bounds */
	MFOTL_INFIX,       /* left and right, and maybe bounds */
	MFOTL_QUANTIFIER,  /* list and right */
	MFOTL_AGGREGATION, /* left, the quantity; list, the result and then the groups; and right */
	MFOTL_LET,         /* list, the one predicate that left defines for right */
};

/* How tightly operators bind, the loosest first. */
enum mfotl_level {
	MFOTL_LEVEL_SINCE,
	MFOTL_LEVEL_EQUIV,
	MFOTL_LEVEL_IMPLIES,
	MFOTL_LEVEL_OR,
	MFOTL_LEVEL_AND,
	MFOTL_LEVEL_NOT,
	MFOTL_LEVEL_SUM,
	MFOTL_LEVEL_PRODUCT,
	MFOTL_LEVEL_FACTOR,
};

/* Types are sets of these. */
enum {
	MFOTL_INT = 1 << PARAMETER_INT,
	MFOTL_FLOAT = 1 << PARAMETER_FLOAT,
	MFOTL_STRING = 1 << PARAMETER_STRING,
	MFOTL_REGEXP = 1 << PARAMETER_REGEXP,
	MFOTL_NUMBER = MFOTL_INT | MFOTL_FLOAT,
	MFOTL_ANY = MFOTL_NUMBER | MFOTL_STRING | MFOTL_REGEXP,
};

/* A keyword or a sign. */
struct mfotl_word {
	const char *spelling;
	enum mfotl_kind kind;
	const char *ours;       /* NULL if it is refused */
	enum mfotl_level level; /* of an infix; or the loosest that a prefix takes in */
	bool is_temporal;
	unsigned takes, gives; /* types; it gives what it takes if `gives` is 0 */
};

/* Terms that must agree share one, at the end of `same`. */
struct mfotl_type {
	struct mfotl_type *same;
	unsigned possible;
};

struct mfotl_variable {
	const struct lexeme *name;
	struct mfotl_type *type;
	bool is_used;
	struct mfotl_variable *next; /* of its binder */
	struct span spelling;        /* the writer's, for as long as it is in scope */
};

/* A LET, or else the events of one name. */
struct mfotl_predicate {
	struct span name;
	size_t arity;
	struct mfotl_type **types;

	const struct mfotl_node *let;
	struct mfotl_predicate *outer; /* the LET that it is within */
	bool is_open;                  /* its own formula is being checked */

	/* The outermost LETPAST around it that it uses. It cannot be defined before that one, and
	 * so is written out at each use. */
	const struct mfotl_predicate *needs;
	size_t depth;
	struct span spelling;
};

struct mfotl_node {
	enum mfotl_kind kind;
	const struct lexeme *at;
	const struct mfotl_word *word;
	struct mfotl_node *left, *right, *list, *next;
	size_t height;
	struct span text; /* in our syntax: a constant, bounds, or a regular expression */

	/* From the check. `variable` is the term itself, or the first that the node binds. */
	struct mfotl_type *type;
	struct mfotl_variable *variable;
	struct mfotl_predicate *predicate; /* NULL for tp, ts and tpts */
};

/* As lexer_split(). A string keeps its escapes; one that starts at an r is a regular expression. */
struct lexemes mfotl_split(struct span text, struct arena *arena);

/* NULL if it is no keyword or operator. */
const struct mfotl_word *mfotl_word_of(const struct lexeme *lexeme);

/* Takes this word or sign, or else says that `what` was expected: always, if spelling is NULL. */
bool mfotl_expect(struct parser *parser, const char *spelling, const char *what);

/* These are NULL after reporting. The last reads a whole text. */
struct mfotl_node *mfotl_make(struct parser *parser, struct mfotl_node parts);
struct mfotl_node *mfotl_parse_variable(struct parser *parser);
struct mfotl_node *mfotl_parse_term(struct parser *parser);
struct mfotl_node *mfotl_parse_comparison(struct parser *parser);
struct mfotl_node *mfotl_parse(struct parser *parser);

/* Appends, for PCRE2, a regular expression in the syntax of OCaml's Str, or a text as it is. */
void mfotl_write_regex(struct buffer *out, struct span pattern);
void mfotl_write_literal_regex(struct buffer *out, struct span text);

/* Finds what each name stands for, and its type. signature may be NULL. Sets *columns to the
 * first of the free variables, which are in the order of MonPoly's output. */
bool mfotl_check(struct parser *parser, struct mfotl_node *formula,
                 const struct signature *signature, struct mfotl_variable **columns);

struct mfotl_type *mfotl_type_find(struct mfotl_type *type);

/* Appends definitions, numbered from `serial` on, and a rule that is broken where formula is true,
 * or if `negates`, where it is false. Only the columns have their own names. Adds marks that say
 * where each part came from. */
bool mfotl_write(struct parser *parser, const struct mfotl_node *formula,
                 struct mfotl_variable *columns, bool negates, size_t serial, struct buffer *out,
                 struct origin_marks *marks);

#endif
