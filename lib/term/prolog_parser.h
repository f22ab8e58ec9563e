/* prolog_parser.h - read Prolog text, a term with its full stop at a time. */
#ifndef TERM_PROLOG_PARSER_H
#define TERM_PROLOG_PARSER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/span.h"
#include "term/value.h"

struct operators;
struct prolog_parser;

/* Bytes that must be readable after the text. The first of them must be NUL. */
enum { PROLOG_PADDING = 32 };

enum double_quotes { QUOTES_ATOM, QUOTES_CODES, QUOTES_CHARS };

/* The parser borrows this, and sees changes to it from the next term on. */
struct prolog_syntax {
	const struct operators *operators; /* NULL for the standard ones */
	enum double_quotes double_quotes;
	size_t max_depth;
	bool positions; /* note where each compound and argument was: see prolog_position() */
	bool is_of_log; /* and so --max-depth sets max_depth */
};

enum prolog_status {
	PROLOG_TERM,
	PROLOG_END,    /* only layout and comments were left */
	PROLOG_MORE,   /* the text stops within a term or comment: call again with more of it */
	PROLOG_FAILED, /* a syntax error */
};

struct prolog_variable {
	struct span name; /* "_" for each anonymous one */
	struct value variable;
	size_t offset, uses;
};

/* Offsets count bytes of the text given. Pointers die at the next parse. */
struct prolog_result {
	struct value term;
	size_t start; /* of the term's first token */
	size_t end; /* just after its full stop; on failure, after the next full stop to be seen */
	const struct prolog_variable *variables;
	size_t variable_count;
	const char *error; /* on failure: the cause, and where */
	size_t error_offset;
};

struct prolog_parser *prolog_parser_new(const struct prolog_syntax *syntax);

/* Accepts NULL. */
void prolog_parser_free(struct prolog_parser *parser);

/* Reads the first term of text, which must be valid UTF-8. last says that no
 * more text will come. The term is made in arena, and borrows from text. */
enum prolog_status prolog_parse(struct prolog_parser *parser, struct span text, bool last,
                                struct arena *arena, struct prolog_result *result);

/* The offset at which the argument held in *cell began, in the term just
 * parsed; or fallback, if the cell is not of that term. */
size_t prolog_position(const struct prolog_parser *parser, const struct value *cell,
                       size_t fallback);

#endif
