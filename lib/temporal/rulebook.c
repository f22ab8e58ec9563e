/* rulebook.c - read named rules. */
#include "temporal/rulebook.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/hash.h"
#include "bundled/bundled.h"
#include "temporal/declare.h"
#include "temporal/formula_parser.h"
#include "temporal/mfotl.h"

/* Past so many bad rules, the file is most likely something else. */
enum { COMPLAINTS_MAX = 20 };

void
rulebook_free(struct rulebook *book)
{
	vocabulary_free(&book->vocabulary);
	map_free(&book->names);
	free(book->rules.items);
	free(book->definitions.items);
}

static bool
is_same(const void *item, const void *key)
{
	return item == key;
}

/* Reads the formula that comes next. A name that is taken is blamed on `at`. */
static bool
add_rule(struct rulebook *book, struct formula_parser *formulae, struct span name,
         const struct lexeme *at)
{
	struct parser *parser = &formulae->parser;
	struct symbol *symbol = vocabulary_symbol(&book->vocabulary, name);
	uint64_t hash = hash_name(name);

	if (map_find(&book->names, hash, is_same, symbol) != NULL)
		return parser_fail(parser, at,
		                   "there is already a rule named %.*s: give this one another name",
		                   SPAN_ARGS(name));
	map_add(&book->names, hash, symbol);

	const struct formula *formula = formula_parse(formulae);
	if (formula == NULL)
		return false;

	*ARRAY_PUSH(book->rules) = formula_as_rule(parser, name, formula);
	return true;
}

/* policy: "(" part {"," part} ")";  part: severity | "tolerate" number ["%"] */
static bool
parse_policy(struct parser *parser, struct policy *policy)
{
	if (!parser_accept(parser, "("))
		return true;
	do {
		bool tolerates = parser_accept(parser, "tolerate");
		const struct lexeme *first = parser->at,
				    *last = first + (tolerates && lexeme_is(first + 1, "%"));
		struct span text = { parser->source->text.bytes + first->offset,
			             last->end - first->offset };

		if (!(tolerates ? policy_parse_tolerance : policy_parse_severity)(text, policy))
			return parser_fail(parser, first, "expected %s",
			                   tolerates ? TOLERANCE_WORDS
			                             : SEVERITY_WORDS ", or `tolerate` and a rate");
		parser->at = last + 1;
	} while (parser_accept(parser, ","));
	return parser_accept(parser, ")") || parser_expected(parser, "a comma or `)`");
}

/* entry: definition | "rule" name [policy] ":" formula */
static bool
add_entry(struct rulebook *book, struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	const struct lexeme *name = parser->at + 1;
	struct policy policy = { 0 };

	if (lexeme_is(parser->at, "define"))
		return definition_parse(formulae);
	parser->at += 2;
	if (!parse_policy(parser, &policy) || !parser_accept(parser, ":") ||
	    !add_rule(book, formulae, name->text, name))
		return false;
	book->rules.items[book->rules.count - 1].policy = policy;
	return true;
}

static bool
add_rules(struct rulebook *book, struct formula_parser *formulae)
{
	struct parser *parser = &formulae->parser;
	size_t complaints = 0;

	if (parser->at->kind == LEXEME_END)
		return diag_error(parser->diag, location_at(parser->source->path, 0, 0),
		                  "there is no rule here: write `rule NAME: FORMULA`");
	while (parser->at->kind != LEXEME_END && complaints < COMPLAINTS_MAX) {
		const struct lexeme *first = parser->at;

		complaints += !(lexeme_starts_rule(first)
		                    ? add_entry(book, formulae)
		                    : parser_expected(parser, "`rule NAME:` before the formula"));
		for (parser->at = first + 1;
		     parser->at->kind != LEXEME_END && !lexeme_starts_rule(parser->at);)
			parser->at++;
	}
	return complaints == 0;
}

static void
start(struct formula_parser *formulae, struct rulebook *book, const struct source *source,
      struct diag *diag)
{
	*formulae =
	    (struct formula_parser){ .parser = { &book->vocabulary, diag, .source = source },
		                     .book = book };
	parser_start(&formulae->parser);
}

/* A formula that has no `rule NAME:` before it must be all that there is. */
static bool
add_lone_rule(struct rulebook *book, struct formula_parser *formulae, struct span name)
{
	struct parser *parser = &formulae->parser;

	return add_rule(book, formulae, name, parser->at) &&
	       (parser->at->kind == LEXEME_END ||
	        parser_fail(parser, parser->at,
	                    "the formula before this needs a `rule NAME:` too"));
}

bool
rulebook_load(struct rulebook *book, const char *path, struct diag *diag)
{
	const struct source *source = source_read(path, &book->vocabulary.arena, diag);
	const char *ending = strrchr(path, '.') != NULL ? strrchr(path, '.') : "";
	struct formula_parser formulae;

	if (source == NULL)
		return false;
	if (strcasecmp(ending, ".decl") == 0)
		return declare_read(book, source, diag);
	if (strcasecmp(ending, ".mfotl") == 0)
		return mfotl_read(book, source, diag);
	start(&formulae, book, source, diag);

	bool is_read = add_rules(book, &formulae);
	parser_free(&formulae.parser);
	return is_read;
}

bool
rulebook_add_expression(struct rulebook *book, const char *text, struct diag *diag)
{
	struct arena *arena = &book->vocabulary.arena;
	struct source *source = arena_allocate(arena, sizeof *source);
	struct formula_parser formulae;
	char name[24];

	*source = (struct source){ "-e", arena_copy(arena, span_of(text)) };
	start(&formulae, book, source, diag);

	bool is_named = lexeme_starts_rule(formulae.parser.at);
	book->unnamed += !is_named;
	snprintf(name, sizeof name, "e%zu", book->unnamed);

	bool is_read =
	    is_named ? add_rules(book, &formulae) : add_lone_rule(book, &formulae, span_of(name));
	parser_free(&formulae.parser);
	return is_read;
}

static size_t
skip_spaces(struct span text, size_t at)
{
	while (at < text.length && isspace((unsigned char)text.bytes[at]))
		at++;
	return at;
}

/* Past the quote, or the line with a | or >, by which YAML may open a text. */
static size_t
skip_opening(struct span origin, size_t at, struct span text)
{
	if (at >= origin.length || (text.length > 0 && text.bytes[0] == origin.bytes[at]))
		return at;
	if (origin.bytes[at] != '|' && origin.bytes[at] != '>')
		return at + (origin.bytes[at] == '"' || origin.bytes[at] == '\'');
	while (at < origin.length && origin.bytes[at] != '\n')
		at++;
	return at;
}

/* Finds each lexeme in the origin, whose spacing may differ. From the first other difference on,
 * such as an escape, the start of the whole takes the blame. */
static void
mark_origin(struct parser *parser, const struct source *origin, size_t offset,
            struct origin_marks *marks)
{
	struct span text = parser->source->text;
	const struct lexeme *next = parser->lexemes.items;
	size_t at = skip_opening(origin->text, offset, text);

	parser->origin = origin;
	parser->origin_offset = offset;
	parser->marks = marks;
	for (size_t i = 0; (i = skip_spaces(text, i)) < text.length; i++, at++) {
		at = skip_spaces(origin->text, at);
		if (at >= origin->text.length || origin->text.bytes[at] != text.bytes[i]) {
			*ARRAY_PUSH(*marks) = (struct origin_mark){ i, offset };
			return;
		}
		if (next->kind != LEXEME_END && next->offset <= i)
			*ARRAY_PUSH(*marks) = (struct origin_mark){ next++->offset, at };
	}
	*ARRAY_PUSH(*marks) = (struct origin_mark){ next->offset, at };
}

static bool
add_condition(struct rulebook *book, struct formula_parser *formulae, struct span name)
{
	struct parser *parser = &formulae->parser;
	const struct formula *formula = formula_parse_body(formulae);

	if (formula == NULL)
		return false;
	*ARRAY_PUSH(book->rules) = formula_as_rule(parser, name, formula);
	return parser->at->kind == LEXEME_END ||
	       parser_expected(parser, "the end of the condition");
}

static bool
add_from(bool (*add)(struct rulebook *book, struct formula_parser *formulae, struct span name),
         struct rulebook *book, struct span name, struct span text, const struct source *origin,
         size_t offset, struct diag *diag)
{
	struct source source = { origin->path, text };
	struct formula_parser formulae;
	struct origin_marks marks = { 0 };

	start(&formulae, book, &source, diag);
	mark_origin(&formulae.parser, origin, offset, &marks);

	bool is_read = add(book, &formulae, name);
	parser_free(&formulae.parser);
	free(marks.items);
	return is_read;
}

bool
rulebook_add(struct rulebook *book, struct span name, struct span text, const struct source *origin,
             size_t offset, struct diag *diag)
{
	return add_from(add_lone_rule, book, name, text, origin, offset, diag);
}

bool
rulebook_add_condition(struct rulebook *book, struct span text, const struct source *origin,
                       size_t offset, struct diag *diag)
{
	return add_from(add_condition, book, SPAN(""), text, origin, offset, diag);
}

bool
rulebook_add_typed(struct rulebook *book, struct span name, struct span text,
                   const struct source *origin, const struct origin_marks *marks, struct diag *diag)
{
	struct source source = { origin->path, text };
	struct formula_parser formulae;
	struct parser *parser = &formulae.parser;
	bool is_read = true;

	start(&formulae, book, &source, diag);
	parser->origin = origin;
	parser->marks = marks;
	parser->is_typed = true;
	while (is_read && lexeme_is(parser->at, "define"))
		is_read = definition_parse(&formulae);
	is_read = is_read && add_lone_rule(book, &formulae, name);
	parser_free(parser);
	return is_read;
}

bool
rulebook_add_formula(struct rulebook *book, const struct source *source, struct diag *diag)
{
	struct formula_parser formulae;

	start(&formulae, book, source, diag);

	bool is_read = add_lone_rule(book, &formulae, span_of(source->path));
	parser_free(&formulae.parser);
	return is_read;
}
