/* aggregate_parser.c - read the numbers that a comparison takes from the trace. */
#include "temporal/formula_parser.h"

/* The aggregation that a word names, or else one past the last. */
static size_t
aggregation_of(const struct lexeme *word)
{
	size_t function = 0;

	while (function < COUNT_OF(aggregation_names) &&
	       !lexeme_is(word, aggregation_names[function]))
		function++;
	return function;
}

/* Past a bracket and all that it holds, or else past one lexeme. */
static const struct lexeme *
skip(const struct parser *parser, const struct lexeme *at)
{
	return at->partner != 0 ? &parser->lexemes.items[at->partner + 1] : at + 1;
}

/* Whether a bracket holds `quantity for ...`. An argument or an event may be named `for`. */
static bool
holds_quantity(const struct parser *parser, const struct lexeme *open)
{
	if (!lexeme_is(open, "("))
		return false;
	for (const struct lexeme *at = open + 1; at->kind != LEXEME_END && !lexeme_is(at, ")");
	     at = skip(parser, at)) {
		if (lexeme_is(at, "for"))
			return !lexeme_is(at + 1, ")") &&
			       (at[-1].kind != LEXEME_SYMBOL || lexeme_is(at - 1, ")"));
	}
	return false;
}

bool
aggregate_is_next(const struct parser *parser)
{
	const struct lexeme *at = parser->at;
	size_t function = aggregation_of(at);

	if (function == AGGREGATE_COUNT || function == COUNT_OF(aggregation_names))
		return function == AGGREGATE_COUNT;
	if (function >= AGGREGATE_STEP)
		return lexeme_is(at + 1, "(") && lexeme_is(at + 2, ")") &&
		       (parser->is_in_comparison || parser_is_relation(at + 3));

	/* As in sum(.amount), which is no pattern, and is to be told what it lacks. */
	if (function != AGGREGATE_MIN && function != AGGREGATE_MAX && lexeme_is(at + 1, "(") &&
	    at[2].kind == LEXEME_FIELD && !lexeme_is(at + 3, ":"))
		return true;
	return lexeme_is(at + 1, "[") || holds_quantity(parser, at + 1) ||
	       (at[1].partner != 0 && holds_quantity(parser, skip(parser, at + 1)));
}

/* groups: "by" variable {"," variable} */
static bool
parse_groups(struct parser *parser, struct aggregate *aggregate)
{
	struct value variable;

	do {
		if (parser->at->kind != LEXEME_VARIABLE)
			return parser_expected(parser,
			                       "a variable to group by, as in `by ?customer`");
		if (!parse_template(parser, &variable, &aggregate->named))
			return false;
	} while (parser_accept(parser, ","));
	return true;
}

/* empty: "else" ("none" | number | text) */
static bool
parse_empty(struct parser *parser, struct aggregate *aggregate)
{
	uint64_t variables = 0;

	aggregate->empty = NO_VALUE;
	if (parser_accept(parser, "none"))
		return true;
	if (parser->at->kind != LEXEME_NUMBER && !lexeme_is(parser->at, "-") &&
	    !(parser->is_typed && parser->at->kind == LEXEME_STRING))
		return parser_expected(parser, "a number or `none`");
	return parse_template(parser, &aggregate->empty, &variables);
}

/* Its own variables are those that were first seen in it, and they end with it. */
static void
close_scope(struct formula_parser *formulae, const struct lexeme *word, size_t first,
            struct aggregate *aggregate)
{
	struct scope *scope = &formulae->parser.scope;

	for (size_t i = first; i < scope->count; i++) {
		if (scope->names[i].length > 0 && !((scope->hidden | aggregate->named) >> i & 1)) {
			aggregate->own |= UINT64_C(1) << i;
			formulae->owners[i] = word;
		}
	}
	scope->hidden |= aggregate->own;
	formulae->owned |= formulae->reread == NULL ? aggregate->own : 0;
}

/* taken: "(" quantity "for" formula [groups] [empty] ")" */
static bool
parse_taken(struct formula_parser *formulae, const struct lexeme *word, struct formula *count,
            struct aggregate *aggregate)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *open = parser->at++;

	formulae->counts = NULL;
	parser->is_in_comparison = true;
	if (!parser_declare(parser, SPAN(""), &count->variable) ||
	    (aggregate->quantity = parse_quantity(parser, count->variable)) == NULL)
		return false;
	parser->is_in_comparison = false;
	if (formulae->counts != NULL)
		return parser_fail(
		    parser, open + 1,
		    "this quantity is more than fields and variables: name it in the "
		    "formula, as in (?n for ... and ?n == ...)");
	if (!(parser_accept(parser, "for") || parser_expected(parser, "`for` and a formula")) ||
	    (count->right = formula_parse_part(formulae)) == NULL ||
	    (parser_accept(parser, "by") && !parse_groups(parser, aggregate)) ||
	    (parser_accept(parser, "else") && !parse_empty(parser, aggregate)))
		return false;
	close_scope(formulae, word, count->variable, aggregate);
	return formula_close(parser, open);
}

/* steps: "(" formula ")" */
static bool
parse_steps(struct formula_parser *formulae, struct formula *count)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *open = parser->at++;

	return (count->right = formula_parse_part(formulae)) != NULL &&
	       formula_close(parser, open) && parser_declare(parser, SPAN(""), &count->variable);
}

/* operands: "(" ")" | [bounds | "[" "now" "]"] (taken | steps) */
static bool
parse_operands(struct formula_parser *formulae, const struct lexeme *word, struct formula *count,
               struct aggregate *aggregate)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *at = parser->at;

	if (aggregate->function >= AGGREGATE_STEP) {
		parser->at += 2;
		count->right = formula_make(parser, word, (struct formula){ .kind = FORMULA_TRUE });
		return parser_declare(parser, SPAN(""), &count->variable);
	}
	aggregate->is_of_present =
	    lexeme_is(at, "[") && lexeme_is(at + 1, "now") && lexeme_is(at + 2, "]");
	if (aggregate->is_of_present)
		parser->at += 3;
	else if (!bounds_parse(parser, &count->bounds))
		return false;
	if (holds_quantity(parser, parser->at))
		return parse_taken(formulae, word, count, aggregate);
	if (aggregate->function != AGGREGATE_COUNT || aggregate->is_of_present)
		return parser_fail(
		    parser, word,
		    "say what is taken, and for which events, as in %s[%s](?x for a(?x))",
		    word->text.bytes, aggregate->is_of_present ? "now" : "0,1h");
	count->aggregate = NULL;
	return lexeme_is(parser->at, "(")
	           ? parse_steps(formulae, count)
	           : parser_fail(
			 parser, word,
			 "write count[0,60s](formula), .count for a field, or \"count\" for a name");
}

bool
aggregate_parse(struct parser *parser, size_t *variable)
{
	struct formula_parser *formulae = (struct formula_parser *)parser; /* its first member */
	const struct lexeme *word = parser->at++;
	struct aggregate *aggregate = arena_allocate(&parser->vocabulary->arena, sizeof *aggregate);
	struct formula count = { FORMULA_COUNT, .left = formulae->counts, .aggregate = aggregate };
	bool was_in_comparison = parser->is_in_comparison;

	*aggregate = (struct aggregate){ .function = (enum aggregation)aggregation_of(word) };
	aggregate->empty = aggregate->function <= AGGREGATE_SUM ? value_small(0) : NO_VALUE;
	parser->is_in_comparison = false;
	if (!parse_operands(formulae, word, &count, aggregate))
		return false;
	parser->is_in_comparison = was_in_comparison;
	*variable = count.variable;
	formulae->counts = formula_make(parser, word, count);
	return formulae->counts != NULL;
}

bool
aggregate_check_names(struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	const struct scope *scope = &parser->scope;

	for (size_t own = 0; own < scope->count; own++)
		for (size_t free = own; formulae->owned >> own & 1 && free < scope->count; free++)
			if (!(scope->hidden >> free & 1) &&
			    span_equal(scope->names[own], scope->names[free]))
				return parser_fail(
				    parser, formulae->owners[own],
				    "?%s is used after this aggregate, but is its own: to group by it, end "
				    "with `by ?%s`; or else give one of the two another name",
				    scope->names[own].bytes, scope->names[own].bytes);
	return true;
}
