/* prolog_error.c - say what is wrong with Prolog text, and find where to go on. */
#include <stdarg.h>

#include "term/prolog_stack.h"

const char *
prolog_fail(struct prolog_parser *parser, const char *at, const char *format, ...)
{
	va_list args;

	parser->error.length = 0;
	parser->error_at = parser->resume = at;
	va_start(args, format);
	buffer_vformat(&parser->error, format, args);
	va_end(args);
	return NULL;
}

const char *
prolog_fail_too_deep(struct prolog_parser *parser, const char *at)
{
	return prolog_fail(parser, at, "the term is nested more than %zu deep%s",
	                   parser->syntax->max_depth,
	                   parser->syntax->is_of_log ? " (see --max-depth)" : "");
}

/* Appends the start of a token, cut between characters. */
static void
append_token(struct buffer *out, struct token token)
{
	enum { MOST_SHOWN = 40 };
	const char *end =
	    token.end - token.start > MOST_SHOWN ? token.start + MOST_SHOWN : token.end;

	while (end < token.end && (*end & 0xC0) == 0x80)
		end++;
	buffer_append_byte(out, '"');
	buffer_append_printable(out, span_between(token.start, end));
	buffer_append_string(out, end < token.end ? "...\"" : "\"");
}

const char *
prolog_fail_clash(struct prolog_parser *parser, const char *at)
{
	prolog_fail(parser, at, "operator priority clash at ");
	append_token(&parser->error, scanner_token(&parser->scanner, at));
	buffer_append_string(&parser->error, ": add parentheses");
	return NULL;
}

static const char *
expected_after_operand(const struct prolog_parser *parser)
{
	static const char *const expected[] = {
		[FRAME_ARGUMENTS] = "a comma, an operator or \")\"",
		[FRAME_LIST] = "a comma, an operator, \"|\" or \"]\"",
		[FRAME_TAIL] = "\"]\" after the list's tail",
		[FRAME_GROUP] = "an operator or \")\"",
		[FRAME_CURLY] = "an operator or \"}\"",
		[FRAME_CLAUSE] = "a comma, an operator or a full stop",
	};

	return expected[prolog_bracket(parser)];
}

static const char *
hint_after_operand(struct token token)
{
	enum character before = character_of_byte(token.start[-1]);

	if (*token.start == '(')
		return " (\"(\" must follow a name directly, and a variable is no name)";
	if (*token.start == '.' && token.kind != TOKEN_STOP)
		return " (a full stop needs a space or a new line after it)";
	if (character_is_word(before) && character_is_word(character_of_byte(*token.start)))
		return " (quote a name that starts with a digit)";
	return "";
}

const char *
prolog_fail_unexpected(struct prolog_parser *parser, const char *at, bool after_operand)
{
	struct token token = scanner_token(&parser->scanner, at);

	if (token.kind == TOKEN_BAD) {
		prolog_fail(parser, at, "%s", parser->scanner.error);
		parser->error_at = parser->scanner.error_at;
		return NULL;
	}
	prolog_fail(parser, token.start, "expected %s, found ",
	            after_operand ? expected_after_operand(parser) : "a term");
	if (token.kind == TOKEN_END) {
		buffer_append_string(&parser->error, "the end of the text");
		parser->error_at = at;
	} else if (token.kind == TOKEN_STOP) {
		buffer_append_string(&parser->error, "a full stop");
	} else {
		append_token(&parser->error, token);
		buffer_append_string(&parser->error,
		                     after_operand ? hint_after_operand(token) : "");
	}
	return NULL;
}

/* Even a certain error waits for its full stop, or the rest of the term would be read as
 * the next one. */
enum prolog_status
prolog_recover(struct prolog_parser *parser, bool last, struct prolog_result *result)
{
	struct arena *arena = parser->scanner.arena;
	size_t mark = arena_position(arena);
	struct token token = { .end = parser->resume };

	do {
		token = scanner_token(&parser->scanner, token.end);
		arena_release(arena, mark);
	} while (token.kind != TOKEN_STOP && token.kind != TOKEN_END);
	if (!last && token.end == parser->scanner.end)
		return PROLOG_MORE;
	result->end = (size_t)(token.end - parser->text);
	result->error = buffer_string(&parser->error);
	result->error_offset = (size_t)(parser->error_at - parser->text);
	return PROLOG_FAILED;
}
