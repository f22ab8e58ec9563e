/* comparison_parser.c - read comparisons and their arithmetic. */
#include <stdlib.h>

#include "base/regex.h"
#include "condition/expression.h"
#include "condition/parser.h"
#include "term/arithmetic.h"

struct reading {
	struct parser *parser;
	uint64_t variables;
	ARRAY(size_t) fields;
};

/* The signs of arithmetic, the loosest first. */
static const char *const levels[] = { "+-", "*/%" };

static struct expression *parse_level(struct reading *reading, size_t level);

static bool
is_sign(const struct lexeme *lexeme, const char *signs)
{
	return lexeme->kind == LEXEME_SYMBOL && lexeme->text.length == 1 &&
	       lexeme->text.bytes[0] != '\0' && strchr(signs, lexeme->text.bytes[0]) != NULL;
}

/* EXPRESSION_FLAG if it is none. */
static enum expression_kind
relation_of(const struct lexeme *lexeme)
{
	enum expression_kind kind = EXPRESSION_IN;

	while (kind > EXPRESSION_FLAG && !lexeme_is(lexeme, relation_spellings[kind]))
		kind--;
	return kind;
}

bool
parser_is_relation(const struct lexeme *lexeme)
{
	return relation_of(lexeme) != EXPRESSION_FLAG || is_sign(lexeme, "+-*/%");
}

static bool
is_at_supplied(const struct parser *parser)
{
	return parser->is_at_supplied != NULL && parser->is_at_supplied(parser);
}

bool
parser_is_at_comparison(const struct parser *parser)
{
	const struct lexeme *at = parser->at;

	if (at->kind == LEXEME_NUMBER || at->kind == LEXEME_VARIABLE)
		return !lexeme_is(at + 1, ":");
	if (at->kind == LEXEME_FIELD || lexeme_is(at, "-") || is_at_supplied(parser))
		return true;
	if (lexeme_is_name(at) && lexeme_is(at + 1, "("))
		at++;
	if (at->partner != 0)
		at = &parser->lexemes.items[at->partner];
	else if (!lexeme_is_name(at))
		return false;
	return parser_is_relation(at + 1);
}

static struct expression *
make(struct parser *parser, struct expression parts)
{
	struct expression *expression = arena_allocate(&parser->vocabulary->arena, sizeof parts);

	if (parts.left != NULL)
		parts.height = parts.left->height + 1;
	if (parts.right != NULL && parts.right->height >= parts.height)
		parts.height = parts.right->height + 1;
	*expression = parts;
	return parser_check_depth(parser, parts.height) ? expression : NULL;
}

static bool
is_text(const struct expression *expression)
{
	struct number number;

	return expression->kind == EXPRESSION_TERM &&
	       (value_is_compound(expression->value) ||
	        (value_is_atom(expression->value) && !number_of_value(expression->value, &number)));
}

static struct expression *
apply(struct parser *parser, const struct lexeme *name, const struct expression *left,
      const struct expression *right)
{
	if (is_text(left) || (right != NULL && is_text(right))) {
		parser_fail(parser, name,
		            "%s takes numbers: a field starts with a dot, a variable with ?, and a "
		            "name with a sign in it needs quotes",
		            name->text.bytes);
		return NULL;
	}
	return make(parser, (struct expression){ EXPRESSION_FUNCTION, .left = left, .right = right,
	                                         .value = parser_symbol(parser, name, 0)->atom });
}

static struct expression *
parse_field(struct reading *reading)
{
	struct parser *parser = reading->parser;
	size_t field = (size_t)parser_symbol(parser, parser->at++, USED_AS_FIELD)->field, i = 0;

	while (i < reading->fields.count && reading->fields.items[i] != field)
		i++;
	if (i == reading->fields.count)
		*ARRAY_PUSH(reading->fields) = field;
	return make(parser, (struct expression){ EXPRESSION_FIELD, .field = field });
}

/* How many arguments the function of this name takes, or 0 if there is none. */
static size_t
arity_of(const struct lexeme *name)
{
	static const char *const names[][6] = { { "abs", "float", "truncate", "year", "month",
		                                  "day" },
		                                { "min", "max", "div", "rem" } };

	for (size_t arity = 1; arity <= COUNT_OF(names); arity++)
		for (size_t i = 0; i < COUNT_OF(*names) && names[arity - 1][i] != NULL; i++)
			if (lexeme_is(name, names[arity - 1][i]))
				return arity;
	return 0;
}

/* call: name "(" sum ["," sum] ")" */
static struct expression *
parse_call(struct reading *reading)
{
	struct parser *parser = reading->parser;
	const struct lexeme *name = parser->at;
	const struct expression *left, *right = NULL;

	parser->at += 2;
	if ((left = parse_level(reading, 0)) == NULL)
		return NULL;
	if (arity_of(name) == 2 &&
	    (!(parser_accept(parser, ",") || parser_expected(parser, "a comma")) ||
	     (right = parse_level(reading, 0)) == NULL))
		return NULL;
	return parser_close(parser, name + 1, ")") ? apply(parser, name, left, right) : NULL;
}

static struct expression *
parse_term(struct reading *reading)
{
	struct parser *parser = reading->parser;
	struct expression term = { .kind = EXPRESSION_TERM };
	size_t variable;

	if (lexeme_is(parser->at, "null") || lexeme_is(parser->at, "_")) {
		parser_fail(
		    parser, parser->at,
		    "a comparison with an absent field is false: _(field: _) tests that one is there");
		return NULL;
	}
	if (!is_at_supplied(parser))
		return parse_template(parser, &term.value, &reading->variables) ? make(parser, term)
		                                                                : NULL;
	if (!parser->supply(parser, &variable))
		return NULL;
	reading->variables |= UINT64_C(1) << variable;
	return make(parser,
	            (struct expression){ EXPRESSION_SUPPLIED, .value = slot_new(variable, 0) });
}

/* factor: field | "(" sum ")" | "-" factor | call | supplied | term */
static struct expression *
parse_factor(struct reading *reading)
{
	struct parser *parser = reading->parser;
	const struct lexeme *first = parser->at;
	struct expression *inner;

	if (first->kind == LEXEME_FIELD)
		return parse_field(reading);
	if (parser_accept(parser, "(")) {
		inner = parse_level(reading, 0);
		return inner != NULL && parser_close(parser, first, ")") ? inner : NULL;
	}
	if (lexeme_is(first, "-") && first[1].kind != LEXEME_NUMBER) {
		parser->at++;
		inner = parse_level(reading, COUNT_OF(levels));
		return inner != NULL ? apply(parser, first, inner, NULL) : NULL;
	}
	if (arity_of(first) > 0 && lexeme_is(first + 1, "(") && !is_at_supplied(parser))
		return parse_call(reading);
	return parse_term(reading);
}

/* sum: product {("+" | "-") product}
 * product: factor {("*" | "/" | "%") factor} */
static struct expression *
parse_level(struct reading *reading, size_t level)
{
	struct parser *parser = reading->parser;
	struct expression *left;

	if (level == COUNT_OF(levels)) {
		left = parser_check_depth(parser, ++parser->depth) ? parse_factor(reading) : NULL;
		parser->depth--;
		return left;
	}
	left = parse_level(reading, level + 1);
	while (left != NULL && is_sign(parser->at, levels[level])) {
		const struct lexeme *sign = parser->at++;
		const struct expression *right = parse_level(reading, level + 1);

		left = right != NULL ? apply(parser, sign, left, right) : NULL;
	}
	return left;
}

static bool
compile_regex(struct parser *parser, struct expression *relation, const struct lexeme *text)
{
	struct buffer error = { 0 };

	if (relation->left->kind >= EXPRESSION_SUPPLIED)
		return parser_fail(parser, text - 1, "=~ takes a field or a variable on its left");
	relation->regex = regex_new(text->text, &error);
	if (relation->regex != NULL)
		*ARRAY_PUSH(parser->vocabulary->regexes) = relation->regex;
	else
		parser_fail(parser, text, "bad regular expression: %s", buffer_string(&error));
	buffer_free(&error);
	return relation->regex != NULL;
}

/* A bare word is text, so where text is unlikely it has lost its dot or its question mark. */
static bool
check_side(struct parser *parser, const struct expression *side, const struct lexeme *first)
{
	if (first->kind != LEXEME_WORD || !is_text(side))
		return true;
	return parser_fail(parser, first,
	                   "write .%s for a field, ?%s for a variable, or \"%s\" for text",
	                   first->text.bytes, first->text.bytes, first->text.bytes);
}

static bool
parse_right(struct reading *reading, struct expression *relation)
{
	struct parser *parser = reading->parser;
	const struct lexeme *first = parser->at;

	if (relation->kind == EXPRESSION_MATCHES && first->kind != LEXEME_STRING)
		return parser_expected(parser, "a regular expression in quotes");
	if (relation->kind == EXPRESSION_IN && !lexeme_is(first, "[") &&
	    first->kind != LEXEME_FIELD && first->kind != LEXEME_VARIABLE)
		return parser_expected(parser, "a list, as in [a, b]");
	relation->right =
	    parse_level(reading, relation->kind >= EXPRESSION_MATCHES ? COUNT_OF(levels) : 0);
	if (relation->right == NULL)
		return false;
	if (relation_of(parser->at) != EXPRESSION_FLAG)
		return parser_fail(parser, parser->at,
		                   "comparisons do not chain: join two with `and`");
	if (relation->kind == EXPRESSION_MATCHES)
		return compile_regex(parser, relation, first);
	return (relation->kind <= EXPRESSION_UNEQUAL &&
	        relation->left->kind < EXPRESSION_SUPPLIED) ||
	       check_side(parser, relation->right, first);
}

/* comparison: field | sum relation sum */
static const struct expression *
parse_relation(struct reading *reading)
{
	struct parser *parser = reading->parser;
	const struct lexeme *first = parser->at;
	struct expression relation = { .left = parse_level(reading, 0),
		                       .dates = &parser->vocabulary->dates };

	if (relation.left == NULL || !check_side(parser, relation.left, first))
		return NULL;
	relation.kind = relation_of(parser->at);
	if (relation.kind != EXPRESSION_FLAG) {
		parser->at++;
		return parse_right(reading, &relation) ? make(parser, relation) : NULL;
	}
	if (relation.left->kind == EXPRESSION_FIELD)
		return make(parser, relation);
	parser_expected(parser, "one of == != < <= > >= =~ in");
	return NULL;
}

/* Ends a reading, whose expression is NULL if it failed. */
static const struct comparison *
conclude(struct reading reading, const struct expression *expression)
{
	struct arena *arena = &reading.parser->vocabulary->arena;
	struct comparison *comparison = arena_allocate(arena, sizeof *comparison);
	size_t *fields = arena_allocate(arena, reading.fields.count * sizeof *fields);

	for (size_t i = 0; i < reading.fields.count; i++)
		fields[i] = reading.fields.items[i];
	*comparison = (struct comparison){ reading.variables, fields, reading.fields.count,
		                           expression, .is_typed = reading.parser->is_typed };
	free(reading.fields.items);
	return expression != NULL ? comparison : NULL;
}

const struct comparison *
parse_comparison(struct parser *parser)
{
	struct reading reading = { .parser = parser };

	parser->is_in_comparison = true;

	const struct expression *relation = parse_relation(&reading);
	parser->is_in_comparison = false;
	return conclude(reading, relation);
}

const struct comparison *
parse_quantity(struct parser *parser, size_t variable)
{
	const struct lexeme *first = parser->at;
	struct reading reading = { .parser = parser, .variables = UINT64_C(1) << variable };
	struct expression equation = { EXPRESSION_EQUAL, .right = parse_level(&reading, 0) };

	if (equation.right != NULL && value_is_compound(equation.right->value)) {
		parser_fail(parser, first, "a quantity is one value, and no list or term");
		return conclude(reading, NULL);
	}
	equation.left =
	    make(parser, (struct expression){ EXPRESSION_TERM, .value = slot_new(variable, 0) });
	return conclude(reading, equation.right != NULL && check_side(parser, equation.right, first)
	                             ? make(parser, equation)
	                             : NULL);
}

const struct pattern *
comparison_as_pattern(const struct comparison *comparison, struct arena *arena)
{
	const struct expression *relation = comparison->expression;
	bool is_reversed = relation->left->kind != EXPRESSION_FIELD;
	const struct expression *field = is_reversed ? relation->right : relation->left;
	const struct expression *term = is_reversed ? relation->left : relation->right;

	if (relation->kind != EXPRESSION_EQUAL || field->kind != EXPRESSION_FIELD ||
	    term->kind != EXPRESSION_TERM || !value_is_slot(term->value))
		return NULL;

	struct field_pattern *part = arena_allocate(arena, sizeof *part);
	struct pattern *pattern = arena_allocate(arena, sizeof *pattern);
	*part = (struct field_pattern){ field->field, term->value };
	*pattern = (struct pattern){ .flag = NO_FIELD,
		                     .fields = part,
		                     .field_count = 1,
		                     .variables = comparison->variables };
	return pattern;
}

static bool
is_same_leaf(const struct expression *a, const struct expression *b)
{
	return a->kind == b->kind && a->kind <= EXPRESSION_FIELD && a->field == b->field &&
	       value_same(a->value, b->value);
}

static bool
has_sides(const struct expression *parent, const struct expression *a, const struct expression *b)
{
	return parent->right != NULL &&
	       ((is_same_leaf(parent->left, a) && is_same_leaf(parent->right, b)) ||
	        (is_same_leaf(parent->left, b) && is_same_leaf(parent->right, a)));
}

bool
comparison_subtracts(const struct comparison *comparison, const struct comparison *plain,
                     const struct pattern *capture)
{
	const struct expression *relation = comparison->expression, *difference = relation->left;

	if (relation->kind != EXPRESSION_EQUAL || !value_same(difference->value, ATOM("-")) ||
	    difference->kind != EXPRESSION_FUNCTION ||
	    !value_same(relation->right->value, value_small(0)))
		return false;
	if (plain != NULL)
		return (plain->expression->kind == EXPRESSION_EQUAL ||
		        plain->expression->kind == EXPRESSION_UNEQUAL) &&
		       has_sides(difference, plain->expression->left, plain->expression->right);
	return capture->field_count == 1 && !value_exists(capture->name) &&
	       has_sides(
		   difference,
		   &(struct expression){ EXPRESSION_FIELD, .field = capture->fields->field },
		   &(struct expression){ EXPRESSION_TERM, .value = capture->fields->template });
}
