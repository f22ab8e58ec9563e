/* prolog-echo.c - write back each term of stdin, or with -e its value, a line each.
 *
 * Obeys `:- op(Priority, Type, Name)`. A term that cannot be read comes out as syntax_error. */
#include <stdio.h>

#include "base/buffer.h"
#include "term/arithmetic.h"
#include "term/operators.h"
#include "term/prolog_parser.h"
#include "term/prolog_writer.h"

static struct span
read_input(struct buffer *input)
{
	size_t count;

	while ((count = fread(buffer_reserve(input, BUFSIZ), 1, BUFSIZ, stdin)) > 0)
		input->length += count;
	memset(buffer_reserve(input, PROLOG_PADDING), 0, PROLOG_PADDING);
	return buffer_span(input);
}

static bool
define_operator(struct operators *operators, struct value term)
{
	if (!value_has_functor(term, ATOM(":-"), 1) ||
	    !value_has_functor(value_argument(term, 0), ATOM("op"), 3))
		return false;

	const struct value *arguments = value_arguments(value_argument(term, 0));
	return operators_define(operators, value_integer(arguments[0]), value_text(&arguments[1]),
	                        value_text(&arguments[2])) == NULL;
}

static struct value
evaluate(struct arena *arena, struct value expression)
{
	struct arithmetic arithmetic = { .arena = arena, .steps = UINT64_MAX };
	struct number number;

	return arithmetic_evaluate(&arithmetic, expression, &number) ? number_value(arena, number)
	                                                             : arithmetic.error;
}

int
main(int argc, char **argv)
{
	bool evaluates = argc > 1 && strcmp(argv[1], "-e") == 0;
	struct operators *operators = operators_new();
	struct prolog_syntax syntax = { operators, QUOTES_CODES, .max_depth = 1000 };
	struct prolog_parser *parser = prolog_parser_new(&syntax);
	struct buffer input = { 0 }, out = { 0 };
	struct arena arena = { 0 };
	struct span text = read_input(&input);
	struct prolog_result result;
	enum prolog_status status;

	while ((status = prolog_parse(parser, text, true, &arena, &result)) != PROLOG_END) {
		if (status != PROLOG_TERM)
			buffer_append_string(&out, "syntax_error.\n");
		else if (!define_operator(operators, result.term))
			prolog_write_clause(&out, evaluates ? evaluate(&arena, result.term)
			                                    : result.term);
		text = span_between(text.bytes + result.end, text.bytes + text.length);
		arena_release(&arena, 0);
	}

	bool written = fputs(buffer_string(&out), stdout) != EOF;
	prolog_parser_free(parser);
	operators_free(operators);
	buffer_free(&input);
	buffer_free(&out);
	arena_free(&arena);
	return written ? 0 : 2;
}
