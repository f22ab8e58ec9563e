/* formula_parser.c - read formulae by the precedence of their operators. */
#include "temporal/formula_parser.h"

#include <ctype.h>

#include "temporal/connective.h"

_Static_assert((int)CONDITION_DEPTH_MAX <= (int)FORMULA_DEPTH_MAX, "one cap serves both");

/* Each formula that is made here is the first member of one of these. */
struct parsed {
	struct formula formula;
	size_t height;
	const struct lexeme *lexeme;
};

static const struct formula *parse_level(struct formula_parser *formulae, enum level least);

static const struct parsed *
parsed_of(const struct formula *formula)
{
	return (const struct parsed *)formula;
}

static enum formula_kind
kind_of(const struct lexeme *lexeme)
{
	return lexeme->kind == LEXEME_WORD || lexeme->kind == LEXEME_SYMBOL
	           ? connective_named(lexeme->text)
	           : FORMULA_PATTERN;
}

bool
lexeme_starts_rule(const struct lexeme *lexeme)
{
	if (!(lexeme_is(lexeme, "rule") || lexeme_is(lexeme, "define")) ||
	    !(lexeme_is_name(lexeme + 1) || lexeme[1].kind == LEXEME_NUMBER))
		return false;
	lexeme += 2;
	if (lexeme_is(lexeme, "(")) {
		while (lexeme->kind != LEXEME_END && !lexeme_is(lexeme, ")") &&
		       !lexeme_is(lexeme, "rule") && !lexeme_is(lexeme, "define"))
			lexeme++;
		lexeme += lexeme_is(lexeme, ")");
	}
	return lexeme_is(lexeme, ":");
}

static bool
is_at_end(const struct lexeme *lexeme)
{
	return lexeme->kind == LEXEME_END || lexeme_starts_rule(lexeme);
}

static bool
adopt(struct parser *parser, struct parsed *parsed, const struct formula *part)
{
	if (part == NULL)
		return true;
	if (part->kind == FORMULA_INITIALLY)
		return parser_fail(
		    parser, parsed_of(part)->lexeme,
		    "`initially` stands only before a whole rule: write initially (...)");
	parsed->formula.has_future |= part->has_future;
	parsed->formula.has_bounds |= part->has_bounds;
	if (parsed_of(part)->height >= parsed->height)
		parsed->height = parsed_of(part)->height + 1;
	return parser_check_depth(parser, parsed->height);
}

struct formula *
formula_make(struct parser *parser, const struct lexeme *lexeme, struct formula parts)
{
	struct parsed *parsed = arena_allocate(&parser->vocabulary->arena, sizeof *parsed);

	*parsed = (struct parsed){ parts, 0, lexeme };
	parsed->formula.has_future |= formula_looks_ahead(&parts);
	parsed->formula.has_bounds |= !bounds_are_default(parts.bounds);
	parsed->formula.offset = parser_offset(parser, lexeme);
	return adopt(parser, parsed, parts.left) && adopt(parser, parsed, parts.right)
	           ? &parsed->formula
	           : NULL;
}

/* What the word would be in small letters. */
static enum formula_kind
kind_in_any_case(const struct lexeme *lexeme)
{
	char small[sizeof "historically"];

	if (lexeme->kind != LEXEME_WORD || lexeme->text.length > sizeof small)
		return FORMULA_PATTERN;
	for (size_t i = 0; i < lexeme->text.length; i++)
		small[i] = (char)tolower((unsigned char)lexeme->text.bytes[i]);
	return connective_named((struct span){ small, lexeme->text.length });
}

/* If two words stand side by side, the run of them that they are in. */
static struct span
run_of_words(const struct parser *parser)
{
	const struct lexeme *first = parser->at - 1, *last = first;
	const char *text = parser->source->text.bytes;

	while ((last[1].kind == LEXEME_WORD || last[1].kind == LEXEME_NUMBER) &&
	       kind_of(last + 1) == FORMULA_PATTERN && !lexeme_starts_rule(last + 1) &&
	       memchr(text + last->end, '\n', last[1].offset - last->end) == NULL)
		last++;
	return first->kind == LEXEME_WORD && last > first
	           ? span_between(text + first->offset, text + last->end)
	           : SPAN("");
}

/* A formula is whole, and what follows neither goes on with it nor ends it. */
static bool
complain_of_sequel(struct parser *parser)
{
	const struct lexeme *at = parser->at;
	struct span words = run_of_words(parser);

	if (lexeme_is(at, "=>") || lexeme_is(at, "implies"))
		return parser_fail(parser, at, "write -> for \"implies\"");
	if (lexeme_is(at, "<=>") || lexeme_is(at, "iff"))
		return parser_fail(parser, at, "write <-> for \"if and only if\"");
	if (lexeme_is(at, "within"))
		return parser_fail(parser, at,
		                   "bounds follow their operator, as in eventually[0,1h] reply");
	if (lexeme_is(at - 1, "never"))
		return parser_fail(parser, at - 1, "write `always not` for \"never\"");
	if (lexeme_is(at, "not") && lexeme_is(at + 1, "in"))
		return parser_fail(parser, at, "`not` comes first, as in not .field in [a, b]");
	if (lexeme_is(at, "define"))
		return parser_fail(parser, at, "a definition starts with `define NAME(?x, ?y):`");
	if (lexeme_is(at, "rule"))
		return parser_fail(
		    parser, at, "a rule starts with `rule NAME:`; a name with spaces needs quotes");
	for (const struct lexeme *word = at - 1; word <= at; word++)
		if (kind_in_any_case(word) != kind_of(word))
			return parser_fail(parser, word, "operators are in small letters: write %s",
			                   connectives[kind_in_any_case(word)].spellings[0]);
	if (words.length > 0)
		return parser_fail(
		    parser, at - 1,
		    "a name with spaces needs quotes, as in \"%.*s\"; or is an operator "
		    "missing or misspelled?",
		    SPAN_ARGS(words));
	if (lexeme_is(at, ")") || lexeme_is(at, "]"))
		return parser_fail(parser, at, "this bracket closes nothing");
	if (lexeme_is(at, "[") && (lexeme_is(at - 1, "avg") || lexeme_is(at - 1, "mean")))
		return parser_fail(parser, at - 1, "write `average`");
	if (lexeme_is(at, "["))
		return parser_fail(parser, at,
		                   "bounds follow a temporal operator, and this is none");
	return parser_expected(parser, "an operator, such as `and`, `->` or `until`");
}

bool
formula_close(struct parser *parser, const struct lexeme *open)
{
	if (parser_accept(parser, ")"))
		return true;
	return is_at_end(parser->at) ? parser_fail(parser, open, "this bracket is never closed")
	                             : complain_of_sequel(parser);
}

const struct formula *
formula_parse_part(struct formula_parser *formulae)
{
	return parse_level(formulae, LEVEL_IFF);
}

/* group: "(" formula ")" */
static const struct formula *
parse_group(struct formula_parser *formulae)
{
	const struct lexeme *open = formulae->parser.at++;
	const struct formula *inner = formula_parse_part(formulae);

	return inner != NULL && formula_close(&formulae->parser, open) ? inner : NULL;
}

static const struct formula *
parse_compared(struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *first = parser->at;
	struct formula atom = { .kind = FORMULA_COMPARISON };

	formulae->counts = NULL;
	if ((atom.comparison = parse_comparison(parser)) == NULL)
		return NULL;
	atom.right = formulae->counts;
	if ((atom.pattern = comparison_as_pattern(atom.comparison, &parser->vocabulary->arena)) !=
	    NULL)
		atom = (struct formula){ FORMULA_PATTERN, .pattern = atom.pattern };
	return formula_make(parser, first, atom);
}

/* quantified: ("exists" | "forall") variable {[","] variable} "." formula */
static const struct formula *
parse_quantified(struct formula_parser *formulae, const struct lexeme *word)
{
	struct parser *parser = &formulae->parser;
	struct formula quantifier = { .kind = kind_of(word) };

	if (parser->at->kind != LEXEME_VARIABLE) {
		parser_fail(parser, parser->at,
		            "expected a variable with its question mark, as in %s ?x. ...",
		            word->text.bytes);
		return NULL;
	}
	if (!parser_declare(parser, parser->at->text, &quantifier.variable))
		return NULL;
	parser->at++;
	if (parser_accept(parser, "."))
		quantifier.right = parse_level(formulae, LEVEL_IFF);
	else if (parser_accept(parser, ",") || parser->at->kind == LEXEME_VARIABLE)
		quantifier.right = parse_quantified(formulae, word);
	else
		parser_expected(parser, "a full stop after the variables, as in exists ?x. ...");
	parser->scope.hidden |= UINT64_C(1) << quantifier.variable;
	return quantifier.right != NULL ? formula_make(parser, word, quantifier) : NULL;
}

static bool
complain_of_operator(struct parser *parser, const struct lexeme *sign, const char *side)
{
	if (sign->kind != LEXEME_WORD)
		return parser_fail(parser, sign, "%s needs a formula %s it", sign->text.bytes,
		                   side);
	return parser_fail(parser, sign,
	                   "%s is an operator, and needs a formula %s it; for a name, write \"%s\"",
	                   sign->text.bytes, side, sign->text.bytes);
}

/* `a == b or a - b == 0` asks for the same text or the same number, and so has a meaning for text
 * that only looks like a number. So has its opposite, `a != b and not a - b == 0`. */
static void
excuse_difference(const struct formula *operation)
{
	const struct formula *plain = operation->left, *difference = operation->right;

	if (operation->kind == FORMULA_AND && difference->kind == FORMULA_NOT)
		difference = difference->right;
	else if (operation->kind != FORMULA_OR)
		return;
	if (difference->kind == FORMULA_COMPARISON &&
	    (plain->kind == FORMULA_COMPARISON || plain->kind == FORMULA_PATTERN) &&
	    comparison_subtracts(difference->comparison, plain->comparison, plain->pattern))
		((struct comparison *)difference->comparison)->is_lenient = true;
}

/* Takes an operator, its bounds, and the operand that follows. */
static const struct formula *
parse_operation(struct formula_parser *formulae, const struct formula *left, enum level least)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *sign = parser->at++;
	struct formula operation = { kind_of(sign), .left = left };

	if (connectives[operation.kind].takes_bounds && !bounds_parse(parser, &operation.bounds))
		return NULL;
	if (is_at_end(parser->at) || lexeme_is(parser->at, ")") ||
	    (left == NULL && kind_of(parser->at) >= FORMULA_AND &&
	     connectives[kind_of(parser->at)].level != LEVEL_UNTIL)) {
		complain_of_operator(parser, sign, "after");
		return NULL;
	}
	if ((operation.right = parse_level(formulae, least)) == NULL)
		return NULL;
	excuse_difference(&operation);
	return formula_make(parser, sign, operation);
}

/* operand: prefix [bounds] operand | quantified | "true" | "false" | comparison | group
 *        | use | pattern */
static const struct formula *
parse_operand(struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *first = parser->at;
	struct formula atom = { .kind = kind_of(first) };

	if (atom.kind >= FORMULA_AND) {
		complain_of_operator(parser, first, "before");
		return NULL;
	}
	if (connectives[atom.kind].level == LEVEL_PREFIX)
		return parse_operation(formulae, NULL, LEVEL_PREFIX);
	if (connectives[atom.kind].level == LEVEL_QUANTIFIER)
		return parse_quantified(formulae, parser->at++);
	if (atom.kind == FORMULA_TRUE || atom.kind == FORMULA_FALSE)
		return formula_make(parser, parser->at++, atom);
	if (parser_is_at_comparison(parser))
		return parse_compared(formulae);
	if (lexeme_is(first, "("))
		return parse_group(formulae);
	if (is_at_end(first) || lexeme_is(first, "[")) {
		parser_expected(
		    parser,
		    is_at_end(first)
			? "a formula"
			: "a formula: bounds follow a temporal operator, and [] is written `always`");
		return NULL;
	}

	struct definition *definition = definition_used_next(formulae);
	if (definition != NULL)
		return definition_parse_use(formulae, definition);
	atom.pattern = definition_check_pattern(formulae) ? parse_pattern(parser) : NULL;
	return atom.pattern != NULL ? formula_make(parser, first, atom) : NULL;
}

/* formula: operand {infix [bounds] operand}, with no operator looser than `least` */
static const struct formula *
parse_level(struct formula_parser *formulae, enum level least)
{
	struct parser *parser = &formulae->parser;
	const struct formula *left =
	    parser_check_depth(parser, ++parser->depth) ? parse_operand(formulae) : NULL;

	while (left != NULL && kind_of(parser->at) >= FORMULA_AND) {
		enum level level = connectives[kind_of(parser->at)].level;

		if (level < least)
			break;
		left = parse_operation(formulae, left, level + level_groups_left(level));
	}
	parser->depth--;
	return left;
}

/* `a -> b` speaks only of the first step, which is seldom what is meant. */
static bool
check_top(struct parser *parser, const struct formula *top)
{
	while (top->kind == FORMULA_FORALL)
		top = top->right;
	return top->kind != FORMULA_IMPLIES ||
	       parser_fail(
		   parser, parsed_of(top)->lexeme,
		   "this -> is the top of the rule: write always (... -> ...) for every step, "
		   "or initially (... -> ...) for the first alone");
}

/* In a typed text, the rule that follows the definitions needs no name. */
static bool
is_at_bare_rule(const struct parser *parser)
{
	return parser->is_typed && lexeme_is(parser->at, "always");
}

const struct formula *
formula_parse_body(struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;

	parser->is_at_supplied = aggregate_is_next;
	parser->supply = aggregate_parse;
	formulae->owned = formulae->lexemes_reread = 0;

	const struct formula *formula = formula_parse_part(formulae);
	return formula != NULL &&
	               (is_at_end(parser->at) || is_at_bare_rule(parser) ||
	                complain_of_sequel(parser)) &&
	               aggregate_check_names(formulae)
	           ? formula
	           : NULL;
}

const struct formula *
formula_parse(struct formula_parser *formulae)
{
	formulae->parser.scope.count = formulae->parser.scope.hidden = 0;

	const struct formula *formula = formula_parse_body(formulae);
	return formula != NULL && check_top(&formulae->parser, formula) ? formula : NULL;
}

struct rule
formula_as_rule(const struct parser *parser, struct span name, const struct formula *formula)
{
	struct arena *arena = &parser->vocabulary->arena;
	size_t size = parser->scope.count * sizeof *parser->scope.names;

	return (struct rule){ arena_copy(arena, name),
		              formula,
		              parser_source(parser),
		              parser->scope.count,
		              memcpy(arena_allocate(arena, size), parser->scope.names, size),
		              .is_typed = parser->is_typed };
}
