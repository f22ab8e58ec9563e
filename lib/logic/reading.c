/* reading.c - clauses and directives, from text. */
#include "logic/reading.h"

#include <stdlib.h>

#include "logic/compile.h"
#include "term/label.h"
#include "term/operators.h"

enum { RULES_DEPTH_MAX = 10000 };

struct reading *
reading_open(struct program *program, const struct source *source, enum predicate_scope scope,
             struct diag *diag)
{
	struct reading *reading = memory_allocate(sizeof *reading);
	bool is_users = scope == SCOPE_USER;

	*reading = (struct reading){ program, diag, { source, 0, is_users }, .line = 1 };
	reading->syntax = (struct prolog_syntax){ is_users ? program->operators : NULL, QUOTES_ATOM,
		                                  RULES_DEPTH_MAX, .positions = true };
	reading->parser = prolog_parser_new(&reading->syntax);
	return reading;
}

void
reading_close(struct reading *reading)
{
	prolog_parser_free(reading->parser);
	workspace_free(&reading->workspace);
	free(reading);
}

/* offset is within the text that the parser was last given. */
static struct site
site_at(const struct reading *reading, size_t offset)
{
	struct site site = reading->site;

	site.offset = (uint32_t)(reading->start + offset);
	return site;
}

struct site
reading_site(const struct reading *reading, const struct value *cell)
{
	size_t offset = reading->result.start;

	return site_at(reading,
	               cell != NULL ? prolog_position(reading->parser, cell, offset) : offset);
}

bool
reading_error(struct reading *reading, const struct value *cell, const char *format, ...)
{
	struct buffer cause = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vformat(&cause, format, args);
	va_end(args);
	site_error(reading->diag, reading_site(reading, cell), "%s", buffer_string(&cause));
	buffer_free(&cause);
	return false;
}

static bool
occurs_in_list(struct value term, struct value variable, bool in_list)
{
	for (; value_is_compound(term); term = value_argument(term, value_arity(term) - 1)) {
		in_list = in_list || value_is_cons(term);
		for (size_t i = 0; i + 1 < value_arity(term); i++)
			if (occurs_in_list(value_argument(term, i), variable, in_list))
				return true;
	}
	return in_list && value_same(term, variable);
}

/* In a list, as in [Receiver=bank], a lone Receiver is what a norm's condition is made of. */
static void
warn_of_singletons(struct reading *reading)
{
	const struct prolog_result *result = &reading->result;

	for (size_t i = 0; i < result->variable_count; i++) {
		const struct prolog_variable *variable = &result->variables[i];

		if (variable->uses > 1 || variable->name.bytes[0] == '_' ||
		    (label_is_role(value_label(variable->variable)) &&
		     occurs_in_list(result->term, variable->variable, false)))
			continue;
		site_note(
		    reading->diag, site_at(reading, variable->offset),
		    "warning: singleton variable %.*s: it is used only here; write _%.*s if that is meant",
		    SPAN_ARGS(variable->name), SPAN_ARGS(variable->name));
	}
}

static void
move_site(struct reading *reading, size_t offset)
{
	for (size_t i = reading->site.offset; i < offset; i++)
		reading->line += reading->site.source->text.bytes[i] == '\n';
	reading->site.offset = (uint32_t)offset;
}

bool
reading_next(struct reading *reading)
{
	struct span whole = reading->site.source->text;
	struct prolog_result *result = &reading->result;
	struct workspace *workspace = &reading->workspace;
	size_t bytes;

	while (reading->next < whole.length) {
		reading->start = reading->next;
		arena_release(&workspace->heap, 0);
		workspace->budget = (struct budget){ INT64_MAX, SPENT_NOTHING };

		struct span rest = { whole.bytes + reading->start, whole.length - reading->start };
		enum prolog_status status =
		    prolog_parse(reading->parser, rest, true, &workspace->heap, result);
		if (status == PROLOG_END)
			return false;
		reading->next += result->end;
		if (status != PROLOG_TERM) {
			site_error(reading->diag, site_at(reading, result->error_offset), "%s",
			           result->error);
		} else if (!value_measure(result->term, &workspace->budget, &bytes)) {
			reading_error(reading, NULL, "this is nested more than %d deep",
			              TERM_DEPTH_MAX);
		} else {
			move_site(reading, reading->start + result->start);
			warn_of_singletons(reading);
			return true;
		}
	}
	return false;
}

void
reading_add_clause(struct reading *reading, struct predicate *predicate, struct value *head,
                   struct value *body)
{
	struct placing placing = { reading->site, reading->parser, reading->start };
	struct clause *clause =
	    compile_clause(reading->program, &reading->workspace, head, body, &placing);

	if (clause == NULL) {
		site_error(
		    reading->diag, placing.site, "%s",
		    reading->workspace.budget.spent != SPENT_NOTHING
			? "goals are nested too deeply here"
			: "this cannot be called: a goal is a name with at most 255 arguments");
		return;
	}
	clause->line = reading->line;
	*ARRAY_PUSH(predicate->own) = clause;
}

/* The predicate that this file may define under a name, or NULL after reporting. */
static struct predicate *
definable(struct reading *reading, const struct value *cell, struct value name, size_t arity)
{
	bool is_users = reading->site.is_users;
	struct span text = value_text(&name);
	struct predicate *predicate =
	    program_predicate(reading->program, name, arity, is_users ? SCOPE_USER : SCOPE_SYSTEM);

	if (arity > ARGUMENTS_MAX)
		reading_error(reading, cell, "a predicate has at most %d arguments", ARGUMENTS_MAX);
	else if (value_same(name, ATOM(",")) && arity == 2)
		reading_error(
		    reading, cell,
		    "a clause cannot start with two goals: is a full stop or a :- missing?");
	else if (predicate_is_primitive(predicate) ||
	         (is_users && text.length > 0 && text.bytes[0] == '$'))
		reading_error(reading, cell,
		              "%.*s/%zu is built in, and cannot be defined: choose another name",
		              SPAN_ARGS(text), arity);
	else
		return predicate;
	return NULL;
}

static void
accept_clause(struct reading *reading, struct value *head, struct value *body)
{
	if (!value_is_callable(*head)) {
		reading_error(reading, head,
		              "a clause must start with a name, in lower case or in quotes");
		return;
	}

	struct predicate *predicate =
	    definable(reading, head, value_name(*head), value_arity(*head));
	if (predicate != NULL)
		reading_add_clause(reading, predicate, head, body);
}

bool
reading_indicator(struct reading *reading, const struct value *cell, struct value *name,
                  size_t *arity)
{
	if (!value_has_functor(*cell, ATOM("/"), 2) || !value_is_atom(value_argument(*cell, 0)) ||
	    !value_is_integer(value_argument(*cell, 1)) ||
	    (uint64_t)value_integer(value_argument(*cell, 1)) > ARITY_MAX)
		return reading_error(reading, cell, "expected Name/Arity, such as owes/2");
	*name = value_argument(*cell, 0);
	*arity = (size_t)value_integer(value_argument(*cell, 1));
	return true;
}

/* Clauses may be spread over any files, so `discontiguous` has nothing to do. */
static void
declare(struct reading *reading, struct value how, const struct value *cell)
{
	struct predicate *predicate;
	struct value name = NO_VALUE;
	size_t arity = 0;

	for (; value_is_cons(*cell) || value_has_functor(*cell, ATOM(","), 2);
	     cell = &value_arguments(*cell)[1])
		declare(reading, how, value_arguments(*cell));
	if (value_same(*cell, NIL) || !reading_indicator(reading, cell, &name, &arity) ||
	    (predicate = definable(reading, cell, name, arity)) == NULL)
		return;
	predicate->dynamic |= value_is_named(how, "dynamic");
	predicate->multifile |= value_is_named(how, "multifile");
}

static void
define_operators(struct reading *reading, const struct value *arguments, const struct value *cell)
{
	const char *fault = "expected op(Priority, Type, Name), such as op(700, xfx, owes)";

	for (; value_is_cons(*cell); cell = &value_arguments(*cell)[1])
		define_operators(reading, arguments, value_arguments(*cell));
	if (value_same(*cell, NIL))
		return;
	if (value_is_integer(arguments[0]) && value_is_atom(arguments[1]) && value_is_atom(*cell))
		fault = operators_define(reading->program->operators, value_integer(arguments[0]),
		                         value_text(&arguments[1]), value_text(cell));
	if (fault != NULL)
		reading_error(reading, cell, "%s", fault);
}

static void
set_flag(struct reading *reading, const struct value *arguments)
{
	static const char *const meanings[] = {
		[QUOTES_ATOM] = "atom", [QUOTES_CODES] = "codes", [QUOTES_CHARS] = "chars"
	};

	for (size_t i = 0; i < COUNT_OF(meanings); i++) {
		if (value_is_named(arguments[0], "double_quotes") &&
		    value_is_named(arguments[1], meanings[i])) {
			reading->syntax.double_quotes = (enum double_quotes)i;
			return;
		}
	}
	reading_error(reading, arguments, "the only flag is double_quotes: atom, codes or chars");
}

/* The library is always there, and a predicate that it lacks is reported where it is called. */
static bool
names_library(struct value directive)
{
	return (value_is_named(value_name(directive), "use_module") ||
	        value_is_named(value_name(directive), "ensure_loaded")) &&
	       value_is_compound(directive) &&
	       value_has_functor(value_argument(directive, 0), ATOM("library"), 1);
}

static void
obey(struct reading *reading, const struct value *cell)
{
	struct value name = value_name(*cell);
	const struct value *arguments = value_arguments(*cell);
	size_t arity = value_arity(*cell);

	if (arity == 1 && (value_is_named(name, "dynamic") || value_is_named(name, "multifile") ||
	                   value_is_named(name, "discontiguous")))
		declare(reading, name, arguments);
	else if (arity == 3 && value_is_named(name, "op"))
		define_operators(reading, arguments, &arguments[2]);
	else if (arity == 2 && value_is_named(name, "set_prolog_flag"))
		set_flag(reading, arguments);
	else if (!names_library(*cell))
		reading_error(
		    reading, cell,
		    "unknown directive: use/1 loads a component, and initially/1 states a fact");
}

void
reading_accept(struct reading *reading)
{
	struct value *term = &reading->result.term;

	if (value_has_functor(*term, ATOM(":-"), 1) || value_has_functor(*term, ATOM("?-"), 1))
		obey(reading, value_arguments(*term));
	else if (value_has_functor(*term, ATOM("-->"), 2))
		reading_error(reading, NULL,
		              "grammar rules are not supported: write the clause out");
	else if (value_has_functor(*term, ATOM(":-"), 2))
		accept_clause(reading, &value_arguments(*term)[0], &value_arguments(*term)[1]);
	else
		accept_clause(reading, term, NULL);
}
