/* facts.c - built-ins that add facts, numbered rules and spaces. */
#include "institution/conditions.h"
#include "institution/state.h"
#include "institution/watches.h"
#include "logic/raise.h"

static bool
raise_no_space(struct machine *machine, struct value name)
{
	return raise_refusal(machine, "no protocol or other space is open under this name", name);
}

/* The first few norms of a table go without keys, and so are found by every act. */
static void
file_norm(struct machine *machine, struct row *row)
{
	struct value name = row->cells[NORM_NAME];

	row->relation->act_names |= value_is_slot(name) ? UINT64_MAX : condition_name_bits(name);
	if (space_table(row->space, row->relation)->count >= SMALL_TABLE)
		condition_set_keys(machine, row);
}

void
facts_add_row(struct machine *machine, struct row *row)
{
	if (row->relation->is_norm)
		file_norm(machine, row);
	store_add(machine->store, row);
}

bool
facts_store(struct machine *machine, struct space *space, struct relation *relation,
            struct value term, const struct instant *due)
{
	struct institution *institution = institution_of(machine);
	size_t bytes;

	if (space_row(space)->removed)
		return raise_no_space(machine, space_name(space));
	if (!machine_measure(machine, term, &bytes) || (due != NULL && !clock_read(institution)))
		return false;
	if (bytes > FACT_BYTES_MAX)
		return raise_representation(machine, "a_fact_is_over_1_GiB");
	if (store_size(machine->store) + bytes > institution->options.max_memory)
		return budget_spend(&machine->workspace.budget, SPENT_STATE);
	facts_add_row(machine, store_make_row(machine->store, space, relation, term, bytes, due,
	                                      &machine->workspace));
	return true;
}

struct value
facts_qualified(struct workspace *workspace, const struct store *store, const struct row *row)
{
	struct value term = row_term(row, workspace);

	if (row->space == store->global)
		return term;
	return value_pair(&workspace->heap, ATOM(":"), space_name(row->space), term);
}

/* Takes any Space: off *fact. NULL after raising an error. */
static struct space *
space_for(struct machine *machine, struct value *fact)
{
	struct space *space = machine->space;

	while (value_has_functor(*fact, ATOM(":"), 2)) {
		struct value name = value_argument(*fact, 0);

		if (!expect_bound(machine, name) || !budget_charge(&machine->workspace.budget, 1))
			return NULL;
		space = store_find_space(machine->store, name);
		if (space == NULL) {
			raise_no_space(machine, name);
			return NULL;
		}
		*fact = value_argument(*fact, 1);
	}
	return expect_callable(machine, *fact) ? space : NULL;
}

/* Lets recorded_as/2 rewrite the fact, within its relation. */
static bool
rewrite(struct machine *machine, struct value *fact)
{
	struct value arguments[] = { *fact, value_new_variable(machine_heap(machine), 0) };
	enum outcome outcome =
	    machine_once(machine, institution_of(machine)->hooks.recorded_as, arguments);
	struct value written = value_resolve(arguments[1]);

	if (outcome != OUTCOME_SUCCEEDED)
		return outcome != OUTCOME_RAISED;
	if (value_arity(written) != value_arity(*fact) ||
	    !value_equal_atomic(value_name(*fact), value_name(written)))
		return raise_refusal(machine, "recorded_as/2 must keep a fact's name and arity",
		                     written);
	*fact = written;
	return true;
}

/* Searches trust a norm's condition to be a list of tests. False after raising an error. */
static bool
fits(struct machine *machine, const struct relation *relation, struct value fact)
{
	return !relation->is_norm ||
	       condition_check(machine, value_argument(fact, NORM_CONDITION - 1));
}

static bool
add(struct machine *machine, struct value fact, bool replaces)
{
	struct space *space = space_for(machine, &fact);
	struct instant due;

	if (space == NULL)
		return false;
	if (is_reference(fact))
		return raise_refusal(machine, "a reference is not a fact", fact);

	struct relation *relation =
	    store_relation(machine->store, value_name(fact), value_arity(fact));
	size_t deadline = relation->deadline_argument;
	if (!fits(machine, relation, fact) ||
	    (relation->checked && !(rewrite(machine, &fact) && fits(machine, relation, fact))) ||
	    (deadline != 0 && !expect_time(machine, value_argument(fact, deadline - 1), &due)))
		return false;
	if (deadline != 0)
		due = instant_just_after(due);
	for (const struct table *table = space_table(space, relation);
	     replaces && table->first != NULL;)
		store_remove(machine->store, row_of_link(table->first));
	return facts_store(machine, space, relation, fact, deadline != 0 ? &due : NULL);
}

static bool
builtin_add(struct machine *machine, const struct value *arguments)
{
	return add(machine, arguments[0], false);
}

static bool
builtin_replace(struct machine *machine, const struct value *arguments)
{
	return add(machine, arguments[0], true);
}

/* '$store_rule'(Name, Arity, Index, Rule) */
static bool
builtin_store_rule(struct machine *machine, const struct value *arguments)
{
	struct relation *rules = institution_of(machine)->rules;

	return facts_store(
	    machine, machine->space, rules,
	    value_compound(machine_heap(machine), rules->name, rules->arity, arguments), NULL);
}

static bool
builtin_has_rules(struct machine *machine, const struct value *arguments)
{
	(void)arguments;
	return institution_of(machine)->rules->row_count > 0;
}

static bool
builtin_open_space(struct machine *machine, const struct value *arguments)
{
	if (!expect_atomic(machine, arguments[0]) ||
	    store_find_space(machine->store, arguments[0]) != NULL)
		return false;
	if (store_size(machine->store) > institution_of(machine)->options.max_memory)
		return budget_spend(&machine->workspace.budget, SPENT_STATE);
	store_open_space(machine->store, arguments[0], &machine->workspace);
	return true;
}

static bool
builtin_close_space(struct machine *machine, const struct value *arguments)
{
	if (!expect_atomic(machine, arguments[0]))
		return false;

	struct space *space = store_find_space(machine->store, arguments[0]);
	if (space == NULL || space == machine->store->global)
		return false;
	if (institution_of(machine)->watches != NULL)
		watches_before_closing(institution_of(machine), space);
	store_close_space(machine->store, space);
	return true;
}

static bool
builtin_current_space(struct machine *machine, const struct value *arguments)
{
	return machine_unify(machine, arguments[0], space_name(machine->space));
}

const struct builtin fact_builtins[] = {
	{ "add", 1, builtin_add, BUILTIN_PLAIN },
	{ "replace", 1, builtin_replace, BUILTIN_PLAIN },
	{ "$store_rule", 4, builtin_store_rule, BUILTIN_PLAIN },
	{ "$has_rules", 0, builtin_has_rules, BUILTIN_TEST },
	{ "open_space", 1, builtin_open_space, BUILTIN_PLAIN },
	{ "close_space", 1, builtin_close_space, BUILTIN_PLAIN },
	{ "current_space", 1, builtin_current_space, BUILTIN_PLAIN },
	{ 0 },
};
