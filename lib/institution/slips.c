/* slips.c - find norms of the wrong arity, and clauses that nothing will ever call. */
#include "institution/slips.h"

#include <stdlib.h>

#include "bundled/bundled.h"
#include "institution/state.h"
#include "logic/reading.h"

void
slips_free(struct slips *slips)
{
	free(slips->facts.items);
	free(slips->clauses.items);
}

bool
slips_is_maker(struct value term)
{
	struct value name = value_name(term);

	return value_arity(term) == 1 &&
	       (value_is_named(name, "add") || value_is_named(name, "replace") ||
	        value_is_named(name, "initially"));
}

static void
note_fact(struct slips *slips, struct reading *reading, const struct value *cell)
{
	while (value_has_functor(*cell, ATOM(":"), 2))
		cell = &value_arguments(*cell)[1];
	if (value_is_callable(*cell))
		*ARRAY_PUSH(slips->facts) =
		    (struct made_fact){ program_symbol(reading->program, value_name(*cell)),
			                value_arity(*cell), reading_site(reading, cell) };
}

/* The term was measured, which capped its depth. */
static void
gather_facts(struct slips *slips, struct reading *reading, struct value term)
{
	for (; value_is_compound(term); term = value_argument(term, value_arity(term) - 1)) {
		if (slips_is_maker(term)) {
			note_fact(slips, reading, value_arguments(term));
			return;
		}
		for (size_t i = 0; i + 1 < value_arity(term); i++)
			gather_facts(slips, reading, value_argument(term, i));
	}
}

void
slips_gather(struct slips *slips, struct reading *reading)
{
	gather_facts(slips, reading, reading->result.term);
	labels_gather(slips, reading);
}

static bool
is_declared(const struct store *store, struct value name, size_t arity)
{
	const struct relation *relation = store_find_relation(store, name, arity);

	return relation != NULL && relation->declared;
}

static void
check_fact(const struct made_fact *fact, const struct store *store, struct diag *diag)
{
	struct span name = value_text(&fact->name);

	if (is_declared(store, fact->name, fact->arity))
		return;
	for (size_t i = 0; i < store->relations.count; i++) {
		const struct relation *meant = store->relations.items[i];

		if ((meant->is_norm || meant->checked) &&
		    value_equal_atomic(meant->name, fact->name)) {
			site_error(
			    diag, fact->site,
			    "the norm %.*s has %u arguments, not %zu; if this is a fact of your own, "
			    "say :- fact(%.*s/%zu).",
			    SPAN_ARGS(name), meant->arity, fact->arity, SPAN_ARGS(name),
			    fact->arity);
			return;
		}
	}
}

static const struct predicate *
hook_named(const struct program *program, struct value name)
{
	enum { HOOK_ARITY_MAX = 8 };

	for (size_t arity = 0; arity <= HOOK_ARITY_MAX; arity++) {
		const struct predicate *hook = program_lookup(program, name, arity, SCOPE_SYSTEM);

		if (hook != NULL && hook->multifile)
			return hook;
	}
	return NULL;
}

/* The bundled component, loaded or not, that has this as a hook; else NULL. Each lists its hooks
 * under `:- multifile`, one to an indented line. */
static const struct bundled_file *
component_with_hook(const struct predicate *predicate)
{
	const struct bundled_file *file = NULL;
	struct buffer line = { 0 };

	buffer_format(&line, "\n    %.*s/%zu", SPAN_ARGS(value_text(&predicate->name)),
	              predicate->arity);
	while ((file = bundled_next("components", file)) != NULL &&
	       strstr(file->source.text.bytes, buffer_string(&line)) == NULL)
		continue;
	buffer_free(&line);
	return file;
}

static bool
is_called(const struct program *program, const struct predicate *predicate)
{
	for (size_t i = 0; i < program->calls.count; i++)
		if (program->calls.items[i]->predicate == predicate)
			return true;
	return false;
}

/* Only a warning, since a goal that is made at run time may call the predicate. */
static void
warn_of_near_hook(const struct institution *institution, const struct predicate *predicate)
{
	const struct program *program = institution->machine.program;
	struct site site = predicate->own.items[0]->site;
	struct span name = value_text(&predicate->name);

	for (size_t i = 0; i < program->predicates.count; i++) {
		const struct predicate *hook = program->predicates.items[i];

		if (!hook->multifile || hook->arity != predicate->arity ||
		    !span_resembles(name, value_text(&hook->name)) || is_called(program, predicate))
			continue;
		site_note(institution->diag, site,
		          "warning: nothing calls %.*s/%zu: did you mean the hook %.*s?",
		          SPAN_ARGS(name), predicate->arity, SPAN_ARGS(value_text(&hook->name)));
		return;
	}
}

static void
check_predicate(const struct institution *institution, const struct predicate *predicate)
{
	const struct program *program = institution->machine.program;
	const struct predicate *hook = hook_named(program, predicate->name);
	const struct bundled_file *component = component_with_hook(predicate);
	bool is_fact = is_declared(institution->machine.store, predicate->name, predicate->arity);
	struct site site = predicate->own.items[0]->site;
	struct span name = value_text(&predicate->name);

	/* A helper may have a hook's name only while that component is not loaded. */
	const struct predicate *twin =
	    program_lookup(program, predicate->name, predicate->arity, SCOPE_SYSTEM);
	bool is_early = component != NULL && twin != NULL && twin->multifile;

	if ((!is_fact && hook == NULL && component == NULL &&
	     !value_is_named(predicate->name, "initially")) ||
	    (!is_early && is_called(program, predicate)))
		return;
	if (is_fact && !is_early)
		site_error(
		    institution->diag, site,
		    "nothing calls this clause: to make it a fact, write initially(%.*s(...))",
		    SPAN_ARGS(name));
	else if (component != NULL)
		site_error(institution->diag, site,
		           "%.*s/%zu is a hook of %s: write :- use(%s). above this clause",
		           SPAN_ARGS(name), predicate->arity, component->name, component->name);
	else
		site_error(institution->diag, site, "nothing calls %.*s/%zu: the hook is %.*s/%zu",
		           SPAN_ARGS(name), predicate->arity, SPAN_ARGS(name),
		           hook != NULL ? hook->arity : 1);
}

bool
slips_check(const struct institution *institution)
{
	const struct program *program = institution->machine.program;
	const struct slips *slips = &institution->slips;

	for (size_t i = 0; i < slips->clauses.count; i++)
		labels_check(&slips->clauses.items[i], institution->machine.store,
		             institution->diag);
	for (size_t i = 0; i < slips->facts.count; i++)
		check_fact(&slips->facts.items[i], institution->machine.store, institution->diag);
	for (size_t i = 0; i < program->predicates.count; i++) {
		const struct predicate *predicate = program->predicates.items[i];

		if (predicate->scope == SCOPE_USER && predicate->own.count > 0 &&
		    !predicate->dynamic) {
			check_predicate(institution, predicate);
			warn_of_near_hook(institution, predicate);
		}
	}
	return institution->diag->errors == 0;
}
