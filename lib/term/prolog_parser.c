/* prolog_parser.c - the grammar of Prolog terms.
 *
 * A term is operands with followers between them. Reading an operand may open
 * frames, and reading a follower may close them: see prolog_stack.h. Each step
 * takes a position in the text and returns the next, or NULL after an error. */
#include "term/prolog_parser.h"

#include "base/utf8.h"
#include "term/prolog_stack.h"

static inline bool
ends_operand(char byte)
{
	return byte == ',' || byte == ')' || byte == ']';
}

static struct operator_uses
uses_of(const struct prolog_parser *parser, struct value name)
{
	return operators_find(parser->syntax->operators, value_text(&name));
}

/* Most tokens start at once with a small letter, a digit or a bracket, and need no call. */
static ALWAYS_INLINE struct token
next_token(struct prolog_parser *parser, const char *at)
{
	if (*at == ' ')
		at++;
	if (*at >= 'a' && *at <= 'z')
		return scanner_word(&parser->scanner, at);
	if (is_digit(*at))
		return scanner_number(&parser->scanner, at);
	if (*at == '[')
		return (struct token){ TOKEN_PUNCTUATION, at, at + 1, NO_VALUE };
	return scanner_token(&parser->scanner, at);
}

static struct value
string_value(const struct prolog_parser *parser, struct value atom)
{
	struct arena *arena = parser->scanner.arena;
	struct span text = value_text(&atom);
	struct value list = NIL, *end = &list;

	if (parser->syntax->double_quotes == QUOTES_ATOM)
		return atom;
	for (size_t i = 0, length; i < text.length; i += length) {
		uint32_t code;

		length = utf8_decode(text.bytes + i, text.bytes + text.length, &code);
		if (length == 0)
			break;
		value_list_append(arena, &end,
		                  parser->syntax->double_quotes == QUOTES_CODES
		                      ? value_small(code)
		                      : value_atom(arena, (struct span){ text.bytes + i, length }));
	}
	return list;
}

static const char *
open_operator(struct prolog_parser *parser, struct token name, struct fixity fixity,
              const char *start)
{
	const struct prolog_frame *outer = prolog_top(parser);

	if (outer->kind == FRAME_OPERATOR && fixity.priority > outer->right)
		return prolog_fail_clash(parser, name.start);

	enum frame_kind bracket = prolog_bracket(parser);
	struct prolog_frame *frame = prolog_open(parser, FRAME_OPERATOR, name.value, start);
	frame->bracket = (uint8_t)bracket;
	frame->priority = fixity.priority;
	frame->right = fixity.right;
	return name.end;
}

/* Whether it ends an operand, as do a closing bracket, a separator and the full stop. */
static bool
is_closing(struct token token)
{
	return token.kind == TOKEN_STOP ||
	       (token.kind == TOKEN_PUNCTUATION && strchr("([{", *token.start) == NULL);
}

/* Whether a prefix operator applies to what is at `at`. If not, it is a mere atom.
 *
 * The doubt is an infix operator there. If that could take the whole prefix operation on its left,
 * as in `- = a`, it is one. If not, it is an atom, as in `\+ =`, unless an operand follows. */
static bool
applies_to(struct prolog_parser *parser, struct fixity prefix, const char *at)
{
	struct token token = scanner_token(&parser->scanner, at);

	if (token.kind != TOKEN_NAME || *token.end == '(')
		return !is_closing(token);

	struct operator_uses uses = uses_of(parser, token.value);
	if (uses.prefix.priority > 0 || uses.after.priority == 0)
		return true;
	if (prefix.priority < uses.after.left)
		return false;
	token = scanner_token(&parser->scanner, token.end);
	return is_closing(token) ||
	       (token.kind == TOKEN_NAME && uses_of(parser, token.value).after.priority > 0);
}

/* A name that may be a sign or a prefix operator. Sets *term unless it opens a frame. */
static const char *
read_name(struct prolog_parser *parser, struct token name, struct value *term)
{
	if (name.start[0] == '-' && is_digit(name.start[1])) {
		struct token number = scanner_any_number(&parser->scanner, name.start);

		*term = number.value;
		return number.kind == TOKEN_BAD
		           ? prolog_fail(parser, name.start, "%s", parser->scanner.error)
		           : number.end;
	}

	struct fixity prefix = uses_of(parser, name.value).prefix;
	if (prefix.priority > 0 && applies_to(parser, prefix, name.end))
		return open_operator(parser, name, prefix, name.start);
	*term = name.value;
	return name.end;
}

/* Turns the bracket that *token is into the name [] or {}, if its partner comes next. */
static ALWAYS_INLINE bool
join_brackets(struct prolog_parser *parser, struct token *token)
{
	char partner = *token->start == '[' ? ']' : '}';
	const char *next = token->end;

	if (*next != partner && !character_is_word(character_of_byte(*next)))
		next = scanner_skip_layout(&parser->scanner, next);
	if (*next != partner)
		return false;
	*token =
	    (struct token){ TOKEN_NAME, token->start, next + 1, partner == ']' ? NIL : ATOM("{}") };
	return true;
}

/* The operands that are rare in a log. Sets *term unless it opens a frame. */
static NEVER_INLINE const char *
read_other(struct prolog_parser *parser, const char *at, struct token token, struct value *term)
{
	if (token.kind == TOKEN_NAME)
		return read_name(parser, token, term);
	if (token.kind == TOKEN_VARIABLE)
		*term = prolog_variable(parser, span_between(token.start, token.end));
	else if (token.kind == TOKEN_STRING)
		*term = string_value(parser, token.value);
	else if (token.kind == TOKEN_PUNCTUATION && *token.start == '(')
		prolog_open(parser, FRAME_GROUP, NO_VALUE, token.start);
	else
		return prolog_fail_unexpected(parser, at, false);
	return token.end;
}

/* operand: { name "(" | "(" | "[" | "{" | prefix operator } ( name | number | variable | string )
 */
static ALWAYS_INLINE const char *
read_operand(struct prolog_parser *parser, const char *at, struct operand *operand)
{
	for (;;) {
		struct token token = next_token(parser, at);

		if (token.kind == TOKEN_PUNCTUATION &&
		    (*token.start == '[' || *token.start == '{') &&
		    !join_brackets(parser, &token)) {
			prolog_open(parser, *token.start == '[' ? FRAME_LIST : FRAME_CURLY,
			            ATOM("{}"), token.start);
			at = token.end;
		} else if (token.kind == TOKEN_NUMBER ||
		           (token.kind == TOKEN_NAME && ends_operand(*token.end))) {
			*operand = (struct operand){ .term = token.value, .start = token.start };
			return token.end;
		} else if (token.kind == TOKEN_NAME && *token.end == '(') {
			prolog_open(parser, FRAME_ARGUMENTS, token.value, token.start);
			at = token.end + 1;
		} else {
			struct value term = NO_VALUE;

			at = read_other(parser, at, token, &term);
			*operand = (struct operand){ .term = term, .start = token.start };
			if (at == NULL || value_exists(term))
				return at;
		}
		if (UNLIKELY(parser->brackets > parser->syntax->max_depth))
			return prolog_fail_too_deep(parser, token.start);
	}
}

/* What is to be read after a follower. */
enum next { NEXT_OPERAND, NEXT_FOLLOWER, NEXT_NOTHING };

/* An infix or a postfix operator. */
static const char *
read_operator(struct prolog_parser *parser, struct token name, struct fixity fixity,
              struct operand *operand)
{
	prolog_reduce(parser, operand, fixity.left);
	if (operand->priority > fixity.left)
		return prolog_fail_clash(parser, name.start);
	if (open_operator(parser, name, fixity, operand->start) == NULL)
		return NULL;
	prolog_add_part(parser, prolog_top(parser), *operand);
	if (fixity.right < 0)
		*operand = prolog_close_compound(parser, prolog_top(parser));
	return name.end;
}

/* Within the brackets of a compound or a list, a comma is not an operator; nor is a bar in a list.
 */
static bool
is_separator(const struct prolog_parser *parser, char byte)
{
	enum frame_kind kind = prolog_bracket(parser);

	return kind == FRAME_LIST || kind == FRAME_TAIL || (kind == FRAME_ARGUMENTS && byte == ',');
}

/* The followers that are rare in a log: operators, and anything after layout or after an
 * operator's operand. Leaves brackets, separators and the full stop to read_follower(), and
 * returns their position. */
static NEVER_INLINE const char *
read_other_follower(struct prolog_parser *parser, const char *at, struct operand *operand,
                    enum next *next)
{
	struct token token = scanner_token(&parser->scanner, at);
	bool is_mark = token.kind == TOKEN_PUNCTUATION || token.kind == TOKEN_STOP;
	bool is_infix_mark = is_mark && (*token.start == ',' || *token.start == '|') &&
	                     !is_separator(parser, *token.start);

	*next = NEXT_FOLLOWER;
	if (is_infix_mark)
		token.value = value_short_atom(token.start, 1);
	if (is_infix_mark || token.kind == TOKEN_NAME) {
		struct fixity fixity = uses_of(parser, token.value).after;

		if (fixity.priority > 0) {
			*next = fixity.right < 0 ? NEXT_FOLLOWER : NEXT_OPERAND;
			return read_operator(parser, token, fixity, operand);
		}
	} else if (is_mark && (token.start > at || prolog_top(parser)->kind == FRAME_OPERATOR)) {
		prolog_reduce(parser, operand, PRIORITY_MAX);
		return token.start;
	} else if (token.kind == TOKEN_STOP && prolog_top(parser)->kind == FRAME_CLAUSE) {
		*next = NEXT_NOTHING;
		return token.end;
	} else if (*at == '|' && prolog_top(parser)->kind == FRAME_LIST) {
		prolog_add_part(parser, prolog_top(parser), *operand);
		prolog_top(parser)->kind = FRAME_TAIL;
		*next = NEXT_OPERAND;
		return token.end;
	}
	return prolog_fail_unexpected(parser, at, true);
}

/* follower: "," | "|" | ")" | "]" | "}" | infix operator | postfix operator | full stop */
static ALWAYS_INLINE const char *
read_follower(struct prolog_parser *parser, const char *at, struct operand *operand,
              enum next *next)
{
	struct prolog_frame *top = prolog_top(parser);

	*next = NEXT_FOLLOWER;
	if (*at == ',' && (top->kind == FRAME_ARGUMENTS || top->kind == FRAME_LIST)) {
		prolog_add_part(parser, top, *operand);
		*next = NEXT_OPERAND;
	} else if ((*at == ')' && top->kind == FRAME_ARGUMENTS) ||
	           (*at == '}' && top->kind == FRAME_CURLY)) {
		prolog_add_part(parser, top, *operand);
		if (UNLIKELY(parser->parts.count - top->first > ARITY_MAX))
			return prolog_fail(
			    parser, at, "a term has at most %d arguments: use a list", ARITY_MAX);
		*operand = prolog_close_compound(parser, top);
	} else if (*at == ']' && (top->kind == FRAME_LIST || top->kind == FRAME_TAIL)) {
		prolog_add_part(parser, top, *operand);
		*operand = prolog_close_list(parser, top);
	} else if (at[0] == '.' && at[1] == '\n' && top->kind == FRAME_CLAUSE) {
		*next = NEXT_NOTHING;
	} else if (*at == ')' && top->kind == FRAME_GROUP) {
		operand->priority = 0;
		parser->brackets--;
		parser->frames.count--;
	} else {
		/* Copies, so that the originals can stay in registers. */
		struct operand other = *operand;
		enum next other_next;

		at = read_other_follower(parser, at, &other, &other_next);
		*operand = other;
		*next = other_next;
		return at;
	}
	return at + 1;
}

/* clause: operand follower { [ operand ] follower }, of which the last is the full stop */
static ALWAYS_INLINE const char *
read_clause(struct prolog_parser *parser, const char *at, struct value *term)
{
	struct operand operand;
	enum next next;

	prolog_open(parser, FRAME_CLAUSE, NO_VALUE, at);
	do {
		if ((at = read_operand(parser, at, &operand)) == NULL)
			return NULL;
		do {
			if (UNLIKELY(operand.height > parser->syntax->max_depth))
				return prolog_fail_too_deep(parser, at);
			if ((at = read_follower(parser, at, &operand, &next)) == NULL)
				return NULL;
		} while (next == NEXT_FOLLOWER);
	} while (next == NEXT_OPERAND);
	*term = operand.term;
	return at;
}

/* text is all layout and comments. */
static bool
may_end_in_comment(struct span text)
{
	const char *percent = memrchr(text.bytes, '%', text.length);

	return percent != NULL &&
	       memchr(percent, '\n', text.length - (size_t)(percent - text.bytes)) == NULL;
}

static void
reset(struct prolog_parser *parser, struct span text, struct arena *arena)
{
	parser->text = text.bytes;
	parser->scanner.end = text.bytes + text.length;
	parser->scanner.arena = arena;
	parser->frames.count = parser->parts.count = parser->variables.count = parser->brackets = 0;
	if (UNLIKELY(parser->names.count > 0 || parser->positions.count > 0)) {
		map_free(&parser->names);
		map_free(&parser->positions);
	}
}

enum prolog_status
prolog_parse(struct prolog_parser *parser, struct span text, bool last, struct arena *arena,
             struct prolog_result *result)
{
	const char *at = text.bytes + (*text.bytes == '\n');

	reset(parser, text, arena);
	if (!character_is_word(character_of_byte(*at)))
		at = scanner_skip_layout(&parser->scanner, at);
	*result = (struct prolog_result){ .start = (size_t)(at - text.bytes), .end = text.length };
	if (UNLIKELY(at == parser->scanner.end))
		return last || !may_end_in_comment(text) ? PROLOG_END : PROLOG_MORE;
	if (UNLIKELY((at = read_clause(parser, at, &result->term)) == NULL))
		return prolog_recover(parser, last, result);
	if (UNLIKELY(at == parser->scanner.end && !last))
		return PROLOG_MORE;
	result->end = (size_t)(at - text.bytes);
	result->variables = parser->variables.items;
	result->variable_count = parser->variables.count;
	return PROLOG_TERM;
}
