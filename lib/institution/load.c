/* load.c - read components and rules, with the directives and clauses that are not Prolog's. */
#include <sys/stat.h>

#include "bundled/bundled.h"
#include "institution/conditions.h"
#include "institution/state.h"
#include "logic/reading.h"

_Static_assert((int)SOURCE_PADDING >= (int)PROLOG_PADDING, "sources are parsed in place");

enum { FILES_MAX = 1000 };

static void use_from(struct institution *institution, struct use use);

static void
obey_use(struct institution *institution, struct reading *reading, const struct value *name)
{
	if (!value_is_atom(*name)) {
		reading_error(reading, name, "expected a component's name, or a path in quotes");
	} else if (institution->begun.count >= FILES_MAX) {
		reading_error(reading, name, "more than %d files are used", FILES_MAX);
	} else {
		struct use use = { reading->site.source, reading->line,
			           arena_copy(&reading->program->arena, value_text(name)).bytes };

		*ARRAY_PUSH(institution->uses) = use;
		use_from(institution, use);
	}
}

/* admit/1, checked/1, fact/1 or norm/1 of a Name/Arity, or expires(Name/Arity, Position). */
static void
declare(struct institution *institution, struct reading *reading, struct value directive)
{
	const struct value *arguments = value_arguments(directive);
	struct value how = value_name(directive), name;
	size_t arity;

	if (!reading_indicator(reading, arguments, &name, &arity))
		return;

	struct relation *relation = store_relation(institution->machine.store,
	                                           program_symbol(reading->program, name), arity);
	relation->declared |= !value_same(how, ATOM("admit"));
	if (value_same(how, ATOM("fact")))
		return;
	if (value_same(how, ATOM("admit")))
		relation->admitted = institution->is_exclusive = true;
	else if (value_same(how, ATOM("checked")))
		relation->checked = true;
	else if (value_same(how, ATOM("norm")))
		relation->is_norm =
		    arity >= NORM_CONDITION ||
		    reading_error(reading, arguments, "a norm has at least three arguments");
	else if (value_is_integer(arguments[1]) &&
	         (uint64_t)value_integer(arguments[1]) - 1 < arity)
		relation->deadline_argument = (uint16_t)value_integer(arguments[1]);
	else
		reading_error(reading, &arguments[1], "expected a position from 1 to %zu", arity);
}

static bool
obey(struct institution *institution, struct reading *reading, struct value directive)
{
	if (value_has_functor(directive, ATOM("use"), 1))
		obey_use(institution, reading, value_arguments(directive));
	else if (value_has_functor(directive, ATOM("admit"), 1) ||
	         value_has_functor(directive, ATOM("checked"), 1) ||
	         value_has_functor(directive, ATOM("fact"), 1) ||
	         value_has_functor(directive, ATOM("norm"), 1) ||
	         value_has_functor(directive, ATOM("expires"), 2))
		declare(institution, reading, directive);
	else
		return false;
	return true;
}

static void
run_at_start(struct institution *institution, struct reading *reading, struct value goal)
{
	struct value head = ATOM("$start");

	reading_add_clause(reading, institution->hooks.start, &head, &goal);
}

/* Clauses may call a numbered rule of their file, so its head must not count as unknown. */
static void
accept_numbered(struct institution *institution, struct reading *reading, struct value rule)
{
	struct arena *heap = &reading->workspace.heap;
	struct value rest = value_is_cons(rule) ? value_argument(rule, 1) : NIL;
	struct value head = value_is_cons(rest) ? value_argument(rest, 0) : NO_VALUE;

	if (value_is_callable(head) &&
	    program_find(reading->program, value_name(head), value_arity(head)) == NULL)
		program_predicate(reading->program, value_name(head), value_arity(head), SCOPE_USER)
		    ->dynamic = true;
	run_at_start(institution, reading,
	             COMPOUND(heap, value_atom(heap, SPAN("$add_rule")), rule));
}

/* A list is a numbered rule, or a list of them. */
static void
accept_list(struct institution *institution, struct reading *reading, struct value list)
{
	if (!value_is_cons(value_argument(list, 0))) {
		accept_numbered(institution, reading, list);
		return;
	}
	for (; value_is_cons(list); list = value_argument(list, 1))
		accept_numbered(institution, reading, value_argument(list, 0));
}

static void
accept(struct institution *institution, struct reading *reading)
{
	struct arena *heap = &reading->workspace.heap;
	struct value term = reading->result.term;
	bool has_body = value_has_functor(term, ATOM(":-"), 2);
	struct value head = has_body ? value_argument(term, 0) : term;

	if (value_has_functor(term, ATOM(":-"), 1) &&
	    obey(institution, reading, value_argument(term, 0)))
		return;
	if (reading->site.is_users) {
		mentions_gather(&institution->mentions, reading);
		slips_gather(&institution->slips, reading);
	}
	if (value_is_cons(term))
		accept_list(institution, reading, term);
	else if (value_arity(head) == 1 && value_is_named(value_name(head), "initially"))
		run_at_start(institution, reading,
		             COMPOUND(heap, ATOM("forall"),
		                      has_body ? value_argument(term, 1) : ATOM("true"),
		                      COMPOUND(heap, ATOM("add"), value_argument(head, 0))));
	else
		reading_accept(reading);
}

static void
read_source(struct institution *institution, const struct source *source,
            enum predicate_scope scope)
{
	struct reading *reading =
	    reading_open(institution->machine.program, source, scope, institution->diag);

	while (reading_next(reading)) {
		if (institution->options.is_saved && scope == SCOPE_USER)
			archive_term(&institution->understood, reading->result.term);
		accept(institution, reading);
	}
	reading_close(reading);
}

void
load_library(struct institution *institution)
{
	for (const struct bundled_file *file = NULL;
	     (file = bundled_next("library", file)) != NULL;)
		read_source(institution, &file->source, SCOPE_SYSTEM);
}

static const struct bundled_file *
component_of(const struct source *source)
{
	const struct bundled_file *file = NULL;

	while ((file = bundled_next("components", file)) != NULL && &file->source != source)
		continue;
	return file;
}

static bool
are_two_files(const char *one, const char *other)
{
	struct stat a, b;

	return stat(one, &a) == 0 && stat(other, &b) == 0 &&
	       (a.st_dev != b.st_dev || a.st_ino != b.st_ino);
}

/* A copy has no new clauses, but its paths start from its own folder, and may lead to new files.
 * Each file is followed once, and the length of a path caps the depth. */
static void
follow_copy(struct institution *institution, const struct source *copy,
            const struct source *original)
{
	for (size_t i = 0, count = institution->uses.count; i < count; i++) {
		struct use use = institution->uses.items[i];

		if (use.by == original)
			use_from(institution, (struct use){ copy, use.line, use.name });
	}
}

/* A file is known by its text, since many paths may lead to it. */
static void
load_once(struct institution *institution, const struct source *source)
{
	const struct source *original = NULL;

	if (source == NULL)
		return;
	for (size_t i = 0; i < institution->begun.count; i++) {
		const struct source *begun = institution->begun.items[i];

		if (!span_equal(begun->text, source->text))
			continue;
		if (begun == source || !are_two_files(begun->path, source->path))
			return;
		original = original != NULL ? original : begun;
	}
	*ARRAY_PUSH(institution->begun) = source;
	if (original != NULL) {
		follow_copy(institution, source, original);
		return;
	}

	const struct bundled_file *component = component_of(source);
	if (component != NULL && institution->options.is_saved)
		archive_text(&institution->understood, span_of(component->name));
	read_source(institution, source, component != NULL ? SCOPE_SYSTEM : SCOPE_USER);
	*ARRAY_PUSH(institution->loaded) = source;
}

/* use.by is NULL for the command line. */
static void
use_from(struct institution *institution, struct use use)
{
	const char *from = use.by != NULL ? use.by->path : NULL;

	load_once(institution,
	          bundled_resolve("components", use.name, from, location_at(from, use.line, 0),
	                          &institution->machine.program->arena, institution->diag));
}

void
institution_use(struct institution *institution, const char *name_or_path)
{
	use_from(institution, (struct use){ .name = name_or_path });
}

void
institution_load(struct institution *institution, const char *path)
{
	load_once(institution,
	          source_read(path, &institution->machine.program->arena, institution->diag));
}

/* After a fault, some predicates are unknown only because their clauses were refused. */
bool
institution_link(struct institution *institution)
{
	return institution->diag->errors == 0 && slips_check(institution) &&
	       program_link(institution->machine.program, institution->diag);
}

void
institution_list(const struct institution *institution, struct buffer *out)
{
	for (size_t i = 0; i < institution->loaded.count; i++) {
		const struct source *source = institution->loaded.items[i];
		const struct bundled_file *component = component_of(source);

		buffer_append_printable(
		    out, span_of(component != NULL ? component->name : source->path));
		buffer_append_byte(out, '\n');
	}
}
