/* parser.c - what the parsers of conditions share: lexemes, variables and complaints. */
#include "condition/parser.h"

#include <stdlib.h>

void
parser_start(struct parser *parser)
{
	parser->lexemes = lexer_split(parser->source->text, parser->joins_digits, &parser->scratch);
	parser->at = parser->lexemes.items;
}

void
parser_free(struct parser *parser)
{
	free(parser->lexemes.items);
	arena_free(&parser->scratch);
}

const struct source *
parser_source(const struct parser *parser)
{
	return parser->origin != NULL ? parser->origin : parser->source;
}

size_t
parser_offset(const struct parser *parser, const struct lexeme *lexeme)
{
	size_t low = 0, high = parser->marks != NULL ? parser->marks->count : 0;

	if (parser->origin == NULL)
		return lexeme->offset;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (parser->marks->items[middle].start <= lexeme->offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low > 0 ? parser->marks->items[low - 1].offset : parser->origin_offset;
}

bool
parser_fail(struct parser *parser, const struct lexeme *at, const char *format, ...)
{
	const struct source *source = parser_source(parser);
	size_t offset = parser_offset(parser, at);
	va_list args;

	if (at->kind == LEXEME_BAD)
		return source_error(parser->diag, source, offset, "%.*s", SPAN_ARGS(at->text));
	va_start(args, format);
	source_verror(parser->diag, source, offset, format, args);
	va_end(args);
	return false;
}

bool
parser_expected_or_mend(struct parser *parser, const char *what, const char *const mends[][2],
                        size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (lexeme_is(parser->at, mends[i][0]))
			return parser_fail(parser, parser->at, "%s", mends[i][1]);
	return parser_fail(parser, parser->at, "expected %s%s", what,
	                   parser->at->kind == LEXEME_END ? ", but the text ends" : "");
}

bool
parser_expected(struct parser *parser, const char *what)
{
	static const char *const mends[][2] = {
		{ "=", "write == to compare, and `field: value` in a pattern" },
		{ "===", "write == to compare" },
		{ "=<", "write <= for \"at most\"" },
		{ "<>", "write != for \"differs\", and `eventually` for the diamond" },
		{ "!~", "write `not .field =~ \"...\"`" },
		{ "~", "write `not` to negate, and =~ to match" },
		{ "?", "a variable's name follows its ? at once, as in ?x" },
		{ "$", "a variable starts with a question mark, as in ?x" },
		{ "“", "write straight quotes, as in \"a name\"" },
		{ "‘", "write straight quotes, as in \"a name\"" },
	};

	return parser_expected_or_mend(parser, what, mends, COUNT_OF(mends));
}

bool
parser_accept(struct parser *parser, const char *spelling)
{
	bool is_next = lexeme_is(parser->at, spelling);

	parser->at += is_next;
	return is_next;
}

bool
parser_close(struct parser *parser, const struct lexeme *open, const char *what)
{
	if (parser_accept(parser, lexeme_is(open, "(") ? ")" : "]"))
		return true;
	if (parser->at->kind == LEXEME_END)
		return parser_fail(parser, open, "this bracket is never closed");
	return parser_expected(parser, what);
}

bool
parser_check_depth(struct parser *parser, size_t depth)
{
	return depth < CONDITION_DEPTH_MAX ||
	       parser_fail(parser, parser->at,
	                   "this nests %d deep, or joins as many parts: split it, or use `in`",
	                   CONDITION_DEPTH_MAX);
}

bool
parser_declare(struct parser *parser, struct span name, size_t *variable)
{
	struct scope *scope = &parser->scope;

	*variable = scope->count;
	if (scope->count == VARIABLES_MAX)
		return parser_fail(parser, parser->at,
		                   "a rule can have at most %d variables and counts",
		                   VARIABLES_MAX);
	scope->names[scope->count++] = arena_copy(&parser->vocabulary->arena, name);
	return true;
}

struct symbol *
parser_symbol(struct parser *parser, const struct lexeme *lexeme, unsigned usages)
{
	struct symbol *symbol = vocabulary_symbol(parser->vocabulary, lexeme->text);

	if (usages != 0)
		vocabulary_use(parser->vocabulary, symbol, usages, parser_source(parser),
		               parser_offset(parser, lexeme));
	return symbol;
}
