/* definition_parser.c - read definitions and their uses.
 *
 * A use reads the definition's text again, with its arguments for the parameters, so that the
 * monitor meets a formula like any other. Only one that uses itself is left as a name. */
#include <stdio.h>

#include "temporal/formula_parser.h"

/* Definitions that each use the one before twice would double the rule every time. */
enum { REREAD_MAX = 200000, PARAMETERS_MAX = VARIABLES_MAX - 1 };

/* How many arguments by position follow a name; SIZE_MAX if there is a field among them. */
static size_t
count_arguments(const struct parser *parser, const struct lexeme *name)
{
	const struct lexeme *at = name + 1;
	size_t count = 1;

	if (!lexeme_is(at, "(") || lexeme_is(at + 1, ")"))
		return lexeme_is(at, ":") ? SIZE_MAX : 0;
	for (at++; at->kind != LEXEME_END && !lexeme_is(at, ")"); at++) {
		if (lexeme_is(at, ":"))
			return SIZE_MAX;
		count += lexeme_is(at, ",");
		if (at->partner != 0)
			at = &parser->lexemes.items[at->partner];
	}
	return count;
}

/* The text of a definition knows only of those before it. */
struct definition *
definition_used_next(const struct formula_parser *formulae)
{
	const struct lexeme *name = formulae->parser.at;
	const struct rulebook *book = formulae->book;
	size_t known =
	    formulae->reread != NULL ? formulae->reread->number : book->definitions.count;

	while (lexeme_is_name(name) && known-- > 0) {
		struct definition *definition = book->definitions.items[known];

		if (span_equal(definition->rule.name, name->text) &&
		    definition->arity == count_arguments(&formulae->parser, name))
			return definition;
	}
	return NULL;
}

/* Whether it is one of the language's own patterns, which fit an event of any name. */
static bool
is_built_in(const struct parser *parser, const struct lexeme *name)
{
	size_t count = count_arguments(parser, name);

	return lexeme_is(name, "_") || (lexeme_is(name, "speechAct") && count == 4) ||
	       ((lexeme_is(name, "event") || lexeme_is(name, "timer")) && count == 1);
}

/* Within a definition, its name with other arguments is an event's, and it stays one from then
 * on. Else that is a slip, which would be taken for an event that never comes. Text that was made
 * from another language knows nothing of our definitions. */
bool
definition_check_pattern(struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	const struct rulebook *book = formulae->book;
	const struct lexeme *name = parser->at;
	size_t count = book->definitions.count;

	if (parser->origin != NULL || !lexeme_is_name(name) || lexeme_is(name + 1, ":"))
		return true;
	while (count > 0 && !span_equal(book->definitions.items[count - 1]->rule.name, name->text))
		count--;
	if (count == 0 || parser_symbol(parser, name, 0)->usages & USED_AS_NAME ||
	    is_built_in(parser, name))
		return true;

	const struct definition *definition = book->definitions.items[count - 1];
	return definition->rule.formula == NULL ||
	       parser_fail(
		   parser, name,
		   "%s is defined with %zu argument%s%s: give it as many, or if an event is "
		   "meant here, give the definition another name",
		   name->text.bytes, definition->arity, definition->arity == 1 ? "" : "s",
		   count_arguments(parser, name) == SIZE_MAX ? ", and no fields" : "");
}

/* A _ becomes a variable of its own, which is added to *blanks. */
static bool
parse_argument(struct parser *parser, struct value *argument, uint64_t *variables, uint64_t *blanks)
{
	const struct lexeme *first = parser->at;
	char name[24];
	size_t variable;

	if (!parse_template(parser, argument, variables))
		return false;
	if (value_is_compound(*argument))
		return parser_fail(
		    parser, first,
		    "an argument of a definition is a variable, a number, a name or _");
	if (!value_same(*argument, WILDCARD))
		return true;
	snprintf(name, sizeof name, "_%zu", parser->scope.count);
	if (!parser_declare(parser, span_of(name), &variable))
		return false;
	*argument = slot_new(variable, 0);
	*variables |= UINT64_C(1) << variable;
	*blanks |= UINT64_C(1) << variable;
	parser->scope.hidden |= UINT64_C(1) << variable;
	return true;
}

/* Whatever goes wrong is blamed on the use. */
static const struct formula *
reread(struct formula_parser *formulae, const struct definition *definition,
       const struct lexeme *name, const struct value *arguments)
{
	struct parser *parser = &formulae->parser;
	struct alias *aliases =
	    arena_allocate(&parser->scratch, definition->arity * sizeof *aliases);
	struct formula_parser *outer = arena_allocate(&parser->scratch, sizeof *outer);

	if ((formulae->lexemes_reread += definition->lexemes.count) > REREAD_MAX) {
		parser_fail(parser, name,
		            "with its definitions written out, this rule has over %d words",
		            REREAD_MAX);
		return NULL;
	}
	for (size_t i = 0; i < definition->arity; i++)
		aliases[i] = (struct alias){ definition->rule.variable_names[i], arguments[i] };
	*outer = *formulae;
	parser->origin_offset = parser_offset(parser, name);
	parser->origin = parser_source(parser);
	parser->marks = NULL;
	parser->is_typed = definition->rule.is_typed;
	parser->lexemes = definition->lexemes;
	parser->at = &definition->lexemes.items[definition->start];
	parser->scope.hidden =
	    parser->scope.count > 0 ? UINT64_MAX >> (64 - parser->scope.count) : 0;
	parser->scope.aliases = aliases;
	parser->scope.alias_count = definition->arity;
	formulae->reread = definition;

	const struct formula *formula = formula_parse_part(formulae);
	for (size_t i = outer->parser.scope.count; i < parser->scope.count; i++) {
		outer->parser.scope.names[outer->parser.scope.count++] = parser->scope.names[i];
		outer->parser.scope.hidden |= UINT64_C(1) << i;
	}
	outer->parser.scratch = parser->scratch;
	outer->lexemes_reread = formulae->lexemes_reread;
	*formulae = *outer;
	return formula;
}

/* use: name ["(" [argument {"," argument}] ")"] */
const struct formula *
definition_parse_use(struct formula_parser *formulae, struct definition *definition)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *name = parser->at++;
	struct pattern *pattern = arena_allocate(&parser->vocabulary->arena, sizeof *pattern);
	struct value *arguments =
	    arena_allocate(&parser->scratch, definition->arity * sizeof *arguments);
	struct formula use = { FORMULA_USE, .pattern = pattern, .definition = definition };
	uint64_t blanks = 0;

	*pattern = (struct pattern){ parser_symbol(parser, name, 0)->atom, .flag = NO_FIELD };
	if (parser_accept(parser, "(")) {
		for (size_t i = 0; i < definition->arity; i++)
			if ((i > 0 && !parser_accept(parser, ",") &&
			     !parser_expected(parser, "a comma")) ||
			    !parse_argument(parser, &arguments[i], &pattern->variables, &blanks))
				return NULL;
		if (!parser_close(parser, name + 1, ")"))
			return NULL;
	}
	if (definition->arity > 0)
		pattern->term =
		    template_compound(parser, pattern->name, definition->arity, arguments);
	definition->is_recursive |= definition->rule.formula == NULL;
	if (definition->rule.formula != NULL) {
		use.has_future = definition->rule.formula->has_future;
		use.has_bounds = definition->rule.formula->has_bounds;
	}
	if (!definition->is_recursive &&
	    (use.right = reread(formulae, definition, name, arguments)) == NULL)
		return NULL;

	const struct formula *formula = formula_make(parser, name, use);
	for (; formula != NULL && blanks != 0; blanks &= blanks - 1)
		formula =
		    formula_make(parser, name,
		                 (struct formula){ FORMULA_EXISTS, .right = formula,
		                                   .variable = (size_t)__builtin_ctzll(blanks) });
	return formula;
}

/* parameters: ["(" [variable {"," variable}] ")"] */
static bool
parse_parameters(struct parser *parser)
{
	const struct lexeme *open = parser->at;
	uint64_t variables = 0;
	struct value variable;

	if (!parser_accept(parser, "(") || parser_accept(parser, ")"))
		return true;
	do {
		size_t before = parser->scope.count;

		if (parser->at->kind != LEXEME_VARIABLE)
			return parser_expected(parser, "a parameter, such as ?x");
		if (before == PARAMETERS_MAX)
			return parser_fail(parser, parser->at,
			                   "a definition can have at most %d parameters",
			                   PARAMETERS_MAX);
		if (!parse_template(parser, &variable, &variables))
			return false;
		if (parser->scope.count == before)
			return parser_fail(parser, parser->at - 1, "two parameters have this name");
	} while (parser_accept(parser, ","));
	return parser_close(parser, open, "a comma or )");
}

/* The first use of a definition in itself that is not of the strict past, or NULL. */
static const struct formula *
circular_use(const struct formula *formula, const struct definition *definition, bool is_past,
             bool is_ahead)
{
	if (formula == NULL || formula->definition == definition)
		return is_past && !is_ahead ? NULL : formula;

	enum formula_kind kind = formula->kind;
	bool is_strict =
	    kind == FORMULA_PREVIOUS || kind == FORMULA_EARLIER ||
	    ((kind == FORMULA_ONCE || kind == FORMULA_HISTORICALLY || kind == FORMULA_SINCE) &&
	     !bounds_start_at_zero(formula->bounds));
	is_ahead |= formula_looks_ahead(formula);

	const struct formula *found = circular_use(formula->left, definition, is_past, is_ahead);
	return found != NULL
	           ? found
	           : circular_use(formula->right, definition, is_past || is_strict, is_ahead);
}

static bool
check_formula(struct parser *parser, const struct definition *definition,
              const struct formula *formula, const struct lexeme *name)
{
	const struct scope *scope = &parser->scope;

	if (formula->kind == FORMULA_INITIALLY)
		return parser_fail(parser, name, "`initially` stands only before a whole rule");
	for (size_t i = definition->arity; i < scope->count; i++)
		if (scope->names[i].length > 0 && !(scope->hidden >> i & 1))
			return parser_fail(
			    parser, name,
			    "?%s is no parameter of %s: add it to them, or write `exists ?%s.` "
			    "before the formula",
			    scope->names[i].bytes, name->text.bytes, scope->names[i].bytes);
	return circular_use(formula, definition, false, false) == NULL ||
	       parser_fail(
		   parser, name,
		   "%s may use itself only about the strict past, as in `previous %s(...)`, "
		   "and under no future operator; if an event has this name too, give the "
		   "definition another",
		   name->text.bytes, name->text.bytes);
}

/* From `first` to where the parser is, with an end after them. */
static struct lexemes
keep_lexemes(struct parser *parser, const struct lexeme *first)
{
	struct arena *arena = &parser->vocabulary->arena;
	size_t count = (size_t)(parser->at - first) + 1,
	       base = (size_t)(first - parser->lexemes.items);
	struct lexeme *items = arena_allocate(arena, count * sizeof *items);

	for (size_t i = 0; i + 1 < count; i++) {
		items[i] = first[i];
		items[i].text = arena_copy(arena, first[i].text);
		items[i].partner -= items[i].partner != 0 ? base : 0;
	}
	items[count - 1] = (struct lexeme){ LEXEME_END, .text = SPAN("") };
	return (struct lexemes){ items, count, count };
}

/* A use above its definition, in the same text, was taken for an event that never comes. MonPoly's
 * LET may hide an event on purpose. */
static bool
check_unused(struct formula_parser *formulae, const struct lexeme *name, size_t arity)
{
	struct parser *parser = &formulae->parser;
	const struct rulebook *book = formulae->book;
	const struct symbol *symbol = vocabulary_symbol(parser->vocabulary, name->text);

	if (parser->is_typed || !(symbol->usages & USED_AS_NAME))
		return true;
	for (size_t i = 0; i < book->definitions.count; i++)
		if (span_equal(book->definitions.items[i]->rule.name, name->text))
			return true;
	for (const struct lexeme *use = parser->lexemes.items; use < name; use++)
		if (lexeme_is_name(use) && span_equal(use->text, name->text) &&
		    count_arguments(parser, use) == arity)
			return parser_fail(
			    parser, use,
			    "%s is used above its definition: move that up, or if an "
			    "event is meant here, give the definition another name",
			    name->text.bytes);
	return true;
}

/* definition: "define" name parameters ":" formula */
bool
definition_parse(struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	struct rulebook *book = formulae->book;
	const struct lexeme *first = parser->at, *name = first + 1;
	struct definition *definition = arena_allocate(&book->vocabulary.arena, sizeof *definition);

	parser->at += 2;
	parser->scope.count = parser->scope.hidden = 0;
	if (!parse_parameters(parser) ||
	    !(parser_accept(parser, ":") || parser_expected(parser, "a colon")) ||
	    !check_unused(formulae, name, parser->scope.count))
		return false;
	*definition = (struct definition){ .rule.name = name->text,
		                           .number = book->definitions.count,
		                           .arity = parser->scope.count,
		                           .start = (size_t)(parser->at - first) };
	*ARRAY_PUSH(book->definitions) = definition;

	const struct formula *formula = formula_parse_body(formulae);
	if (formula == NULL || !check_formula(parser, definition, formula, name)) {
		book->definitions.count--;
		return false;
	}
	definition->rule = formula_as_rule(parser, name->text, formula);
	definition->lexemes = keep_lexemes(parser, first);
	return true;
}
