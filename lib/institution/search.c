/* search.c - built-ins that find facts, and remove those that they find. */
#include <stdlib.h>

#include "institution/matching.h"
#include "institution/state.h"
#include "logic/raise.h"

struct value
reference_new(struct machine *machine, struct row *row)
{
	struct institution *institution = institution_of(machine);

	*ARRAY_PUSH(institution->references) = row;
	return value_pair(machine_heap(machine), ATOM("$fact"), value_small((int64_t)row->serial),
	                  value_small((int64_t)institution->references.count - 1));
}

struct row *
expect_reference(struct machine *machine, struct value term)
{
	const struct institution *institution = institution_of(machine);
	struct value place = is_reference(term) ? value_argument(term, 1) : NIL;

	if (value_is_integer(place) &&
	    (uint64_t)value_integer(place) < institution->references.count) {
		struct row *row = institution->references.items[value_integer(place)];

		if (value_same(value_argument(term, 0), value_small((int64_t)row->serial)))
			return row;
	}
	expect_type(machine, term, false, "a_reference_made_during_this_event");
	return NULL;
}

struct search {
	struct value pattern;
	struct value space, reference; /* to be unified with the row's, unless NO_VALUE */
	bool removes;
	struct cursor cursor;
	struct row **rows; /* in the cursor's place, if the search spans tables; ends with NULL */
};

static bool
take_row(struct machine *machine, const struct search *search, struct row *row)
{
	struct workspace *workspace = &machine->workspace;
	struct value *slots = template_slots(workspace, row->slot_count);

	if (row->slot_count > 0 && !budget_charge(&workspace->budget, row->size / BYTES_A_STEP))
		return false;
	if (!value_is_compound(search->pattern)) {
		if (!template_match(workspace, row_template(row), search->pattern, slots))
			return false;
	} else {
		const struct value *arguments = value_arguments(search->pattern);

		for (size_t i = 0; i < row->arity; i++)
			if (!template_match(workspace, row->cells[i + 1], arguments[i], slots))
				return false;
	}
	if ((value_exists(search->space) &&
	     !unify(workspace, search->space, space_name(row->space))) ||
	    (value_exists(search->reference) &&
	     !unify(workspace, search->reference, reference_new(machine, row))))
		return false;
	if (search->removes)
		store_remove(machine->store, row);
	return true;
}

static struct row *
next_of_table(struct machine *machine, struct search *search)
{
	return next_candidate(machine, &search->cursor, search->pattern);
}

static bool
resume_table(struct machine *machine, void *state)
{
	struct search *search = state;
	struct row *row = next_of_table(machine, search);

	if (row == NULL || cursor_is_done(&search->cursor))
		machine_drop(machine);
	return row != NULL && take_row(machine, search, row);
}

static bool
search_table(struct machine *machine, struct search *search)
{
	struct row *row = next_of_table(machine, search);

	if (row == NULL)
		return false;
	if (!cursor_is_done(&search->cursor))
		*(struct search *)machine_suspend(machine, resume_table, sizeof *search) = *search;
	return take_row(machine, search, row);
}

static bool
resume_rows(struct machine *machine, void *state)
{
	struct search *search = state;
	struct row *row = *search->rows++;

	if (row == NULL)
		machine_drop(machine);
	return row != NULL && !row->removed && take_row(machine, search, row);
}

static ALWAYS_INLINE struct table *
table_of(const struct machine *machine, const struct space *space, struct value pattern)
{
	const struct relation *relation =
	    store_find_relation(machine->store, value_name(pattern), value_arity(pattern));

	return relation != NULL ? space_table(space, relation) : NULL;
}

static void
gather_rows(struct machine *machine, const struct space *space, struct value pattern,
            struct rows *rows)
{
	struct table *table = value_is_variable(pattern) ? NULL : table_of(machine, space, pattern);

	machine->workspace.budget.steps--;
	if (value_is_variable(pattern))
		store_list(machine->store, space, rows);
	if (table == NULL)
		return;

	struct cursor cursor = cursor_for(machine, table, pattern);
	for (struct row *row; (row = cursor_next(&cursor)) != NULL;)
		*ARRAY_PUSH(rows->array) = row;
}

/* For a variable fact, or a fact in any space: space is then NULL. */
static bool
search_widely(struct machine *machine, const struct space *space, struct search *search)
{
	const struct store *store = machine->store;
	struct cursor spaces = store_scan(store, space_table(store->global, store->spaces));
	struct rows found = { 0 };

	if (space != NULL)
		gather_rows(machine, space, search->pattern, &found);
	for (struct row *row; space == NULL && (row = cursor_next(&spaces)) != NULL;)
		gather_rows(machine, space_of_row(row), search->pattern, &found);
	*ARRAY_PUSH(found.array) = NULL;

	size_t size = found.array.count * sizeof(struct row *);
	search->rows = memcpy(arena_allocate(machine_heap(machine), size), found.array.items, size);
	free(found.array.items);
	if (machine_afford(machine, size))
		*(struct search *)machine_suspend(machine, resume_rows, sizeof *search) = *search;
	return false;
}

/* Of several Space: before a pattern, the innermost counts, as it does for add/1. */
static bool
find(struct machine *machine, struct value pattern, struct value reference, bool removes)
{
	struct search search = { pattern, .reference = reference, .removes = removes };
	const struct space *space = machine->space;

	while (value_has_functor(search.pattern, ATOM(":"), 2) && space != NULL) {
		struct value name = value_argument(search.pattern, 0);

		search.pattern = value_argument(search.pattern, 1);
		space = value_is_variable(name) ? NULL : store_find_space(machine->store, name);
		if (value_is_variable(name))
			search.space = name;
		else if (space == NULL || !budget_charge(&machine->workspace.budget, 1))
			return false;
	}
	if (UNLIKELY(value_is_number(search.pattern)))
		return raise_type(machine, "callable", search.pattern);
	note_reading(institution_of(machine), search.pattern);
	if (UNLIKELY(space == NULL || value_is_variable(search.pattern)))
		return search_widely(machine, space, &search);

	struct table *table = table_of(machine, space, search.pattern);
	if (table == NULL || table->first == NULL)
		return false;
	search.cursor = cursor_for(machine, table, search.pattern);
	return search_table(machine, &search);
}

bool
facts_hold(struct machine *machine, struct value ground)
{
	struct table *table = table_of(machine, machine->space, ground);
	struct search search = { .pattern = ground };

	note_reading(institution_of(machine), ground);
	if (table != NULL)
		search.cursor = cursor_for(machine, table, ground);
	for (struct row *row; (row = next_of_table(machine, &search)) != NULL;)
		if (take_row(machine, &search, row))
			return true;
	return false;
}

/* A table of one ground row is how rules keep a variable, and reading it builds nothing. */
static bool
builtin_holds(struct machine *machine, const struct value *templates)
{
	struct workspace *workspace = &machine->workspace;
	struct value *slots = machine_slots(machine), fact = templates[0];
	const struct table *table =
	    value_tag(fact) == TAG_OPEN && !value_same(value_name(fact), ATOM(":"))
		? table_of(machine, machine->space, fact)
		: NULL;

	if (table == NULL || table->count != 1 || row_of_link(table->first)->slot_count > 0 ||
	    UNLIKELY(institution_of(machine)->options.listener.read != NULL))
		return find(machine, value_resolve(template_build(workspace, fact, slots)),
		            NO_VALUE, false);

	const struct row *row = row_of_link(table->first);
	for (size_t i = 0; i < row->arity; i++)
		if (!template_match(workspace, value_arguments(fact)[i], row->cells[i + 1], slots))
			return false;
	return true;
}

static bool
builtin_holds_as(struct machine *machine, const struct value *arguments)
{
	return find(machine, arguments[0], arguments[1], false);
}

/* Of a row with two arguments: the one not at position, if that matches key; else NO_VALUE. */
static struct value
other_of_pair(struct machine *machine, const struct row *row, size_t position, struct value key)
{
	struct workspace *workspace = &machine->workspace;
	size_t mark = workspace->trail.count, bytes;

	if (row->slot_count == 0 && value_same(row->cells[position + 1], key))
		return row->cells[2 - position];

	struct value pair = row_term(row, workspace), other = NO_VALUE;
	if (unify(workspace, value_argument(pair, position), key) &&
	    machine_measure(machine, pair, &bytes))
		other = value_copy(workspace, value_argument(pair, 1 - position), &workspace->heap);
	workspace_unbind(workspace, mark);
	return other;
}

/* '$paired'(Name, first, Key, All) is findall(X, holds(Name(Key, X)), All), and with `second` the
 * two change places. It makes no variable and no choice. */
static bool
builtin_paired(struct machine *machine, const struct value *arguments)
{
	const struct relation *relation = store_find_relation(machine->store, arguments[0], 2);
	struct table *table = relation != NULL ? space_table(machine->space, relation) : NULL;
	size_t position = !value_same(arguments[1], ATOM("first"));
	struct value key = arguments[2], all = NIL, *end = &all, other, sought[2] = { 0 };
	struct cursor cursor = { 0 };

	note_reading(institution_of(machine), arguments[0]);
	sought[position] = key;
	if (table != NULL)
		cursor = cursor_for_arguments(machine, table, sought, 2);
	for (struct row *row; (row = cursor_next(&cursor)) != NULL;) {
		machine->workspace.budget.steps--;
		if (!words_differ(row->cells[position + 1], key) &&
		    value_exists(other = other_of_pair(machine, row, position, key)))
			value_list_append(machine_heap(machine), &end, other);
	}
	return !machine_has_raised(machine) && machine_unify(machine, arguments[3], all);
}

static bool
builtin_remove(struct machine *machine, const struct value *arguments)
{
	if (!is_reference(arguments[0]))
		return expect_bound(machine, arguments[0]) &&
		       find(machine, arguments[0], NO_VALUE, true);

	struct row *row = expect_reference(machine, arguments[0]);
	if (row == NULL || row->removed)
		return false;
	store_remove(machine->store, row);
	return true;
}

/* referent(Reference, Fact) */
static bool
builtin_referent(struct machine *machine, const struct value *arguments)
{
	const struct row *row = expect_reference(machine, arguments[0]);

	return row != NULL && budget_charge(&machine->workspace.budget, row->size / BYTES_A_STEP) &&
	       machine_unify(machine, arguments[1], row_term(row, &machine->workspace));
}

/* '$rule'(Space, all or in_force, rule(Name, Arity, Index, Rule), Reference) */
static bool
builtin_rule(struct machine *machine, const struct value *arguments)
{
	const struct institution *institution = institution_of(machine);
	const struct space *space = store_find_space(machine->store, arguments[0]);
	struct search search = { arguments[2], .reference = arguments[3] };

	if (space == NULL || value_arity(search.pattern) != institution->rules->arity)
		return false;
	search.cursor = cursor_for(machine, space_table(space, institution->rules), search.pattern);
	if (!value_same(arguments[1], ATOM("all")))
		search.cursor.newest = institution->serial;
	return search_table(machine, &search);
}

/* '$defined'(Goal): some predicate has its name and arity. */
static bool
builtin_defined(struct machine *machine, const struct value *arguments)
{
	return value_is_callable(arguments[0]) &&
	       program_find(machine->program, value_name(arguments[0]),
	                    value_arity(arguments[0])) != NULL;
}

const struct builtin search_builtins[] = {
	{ "holds", 1, builtin_holds, BUILTIN_ON_TEMPLATES },
	{ "holds", 2, builtin_holds_as, BUILTIN_PLAIN },
	{ "$paired", 4, builtin_paired, BUILTIN_PLAIN },
	{ "remove", 1, builtin_remove, BUILTIN_PLAIN },
	{ "referent", 2, builtin_referent, BUILTIN_PLAIN },
	{ "$rule", 4, builtin_rule, BUILTIN_PLAIN },
	{ "$defined", 1, builtin_defined, BUILTIN_TEST },
	{ 0 },
};
