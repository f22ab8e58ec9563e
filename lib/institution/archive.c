/* archive.c - save an institution between two records, or load one in place of its first facts.
 *
 * Timers, spaces and numbered rules are all rows. Rows go oldest first and keep their serials, so
 * that searches, and timers that are due at once, have the order that they had. */
#include <stdlib.h>

#include "institution/conditions.h"
#include "institution/state.h"
#include "institution/watches.h"

/* Far beyond any log, and far enough from the limit of a small integer. */
#define COUNT_LIMIT (UINT64_C(1) << 54)

/* The parts of a row. A fact is kept as its arguments, under the name []. */
struct saved_row {
	uint64_t serial;
	struct witness origin;
	struct relation *relation;
	struct value space, arguments;
	bool has_timer;
	struct instant due;
};

void
institution_identify(const struct institution *institution, struct buffer *text)
{
	const char *view = institution->options.view;

	buffer_append(text, buffer_span(&institution->understood.written));
	buffer_format(text, "unit %d", (int)institution->options.time_unit);
	if (view != NULL)
		buffer_format(text, " view %s", view);
}

/* Even those with no rows, for the guard against typos. A file has its own numbers for them, as a
 * later version's components may make others. The hidden ones come first, and are always there. */
static struct relation **
archive_relations(struct institution *institution, struct archive *archive, size_t *count)
{
	struct machine *machine = &institution->machine;
	struct store *store = machine->store;
	size_t hidden = institution->rules->number;

	*count = hidden + archive_count(archive, store->relations.count - hidden);

	struct relation **relations = memory_zeroed(*count, sizeof(struct relation *));
	for (size_t i = 0; i < *count; i++) {
		struct relation *own =
		    store->relations.items[i < hidden || !archive->is_loading ? i : 0];

		relations[i] = own;
		if (i < hidden)
			continue;

		struct value name = archive_value(archive, own->name);
		size_t arity = archive_index(archive, own->arity, ARITY_MAX + 1);
		if (archive->is_loading && archive_check(archive, value_is_atom(name)))
			relations[i] =
			    store_relation(store, program_symbol(machine->program, name), arity);
	}
	return relations;
}

static struct saved_row
take_apart(struct machine *machine, struct row *row)
{
	struct value term = row_term(row, &machine->workspace);
	bool has_timer = row->attachment == ATTACHED_TIMER;

	return (struct saved_row){
		row->serial,
		row_witness(machine->store, row),
		row->relation,
		row->space != machine->store->global ? space_name(row->space) : NO_VALUE,
		row->arity > 0
		    ? value_compound(machine_heap(machine), NIL, row->arity, value_arguments(term))
		    : NIL,
		has_timer,
		has_timer ? row_timer(row)->due : (struct instant){ 0 },
	};
}

static bool
is_space_name(struct value name)
{
	return value_is_atom(name) || value_is_number(name);
}

/* NULL if it could not have been saved. */
static struct row *
put_together(struct machine *machine, const struct saved_row *saved)
{
	struct store *store = machine->store;
	struct relation *relation = saved->relation;
	struct value term = saved->arguments;
	struct space *space = !value_exists(saved->space)   ? store->global
	                      : is_space_name(saved->space) ? store_find_space(store, saved->space)
	                                                    : NULL;
	size_t bytes;

	if (space == NULL || saved->origin.at.path == NULL || !value_is_callable(term) ||
	    value_arity(term) != relation->arity ||
	    !value_measure(term, &machine->workspace.budget, &bytes) || bytes > FACT_BYTES_MAX)
		return NULL;
	store->serial = saved->serial - 1;
	store_set_origin(store, saved->origin.at, saved->origin.time);
	if (relation == store->spaces) {
		struct value name = value_argument(term, 0);

		return is_space_name(name) && store_find_space(store, name) == NULL
		           ? space_row(store_open_space(store, name, &machine->workspace))
		           : NULL;
	}
	if (relation->is_norm &&
	    !condition_check(machine, value_argument(term, NORM_CONDITION - 1)))
		return NULL;

	struct row *row =
	    store_make_row(store, space, relation, term, bytes,
	                   saved->has_timer ? &saved->due : NULL, &machine->workspace);
	facts_add_row(machine, row);
	return store->log.count > 0 ? row : NULL;
}

/* row is NULL when loading. Returns its serial. */
static uint64_t
archive_row(struct institution *institution, struct archive *archive, struct row *row,
            uint64_t previous, struct relation *const *relations, size_t relation_count)
{
	struct machine *machine = &institution->machine;

	machine_begin_unmetered(machine);

	struct saved_row saved =
	    row != NULL ? take_apart(machine, row) : (struct saved_row){ .relation = *relations };
	saved.serial =
	    previous + 1 + archive_index(archive, saved.serial - previous - 1, COUNT_LIMIT);
	saved.origin = witness_archive(archive, saved.origin);
	saved.relation =
	    relations[archive_index(archive, saved.relation->number - 1, relation_count)];
	saved.space = archive_value(archive, saved.space);
	saved.arguments = archive_term(archive, saved.arguments);
	if ((saved.has_timer = archive_flag(archive, saved.has_timer)))
		saved.due = archive_instant(archive, saved.due);
	if (archive->is_loading && archive_check(archive, saved.serial < COUNT_LIMIT))
		row = put_together(machine, &saved);
	store_commit(machine->store);
	archive_release(archive);
	if (archive_check(archive, row != NULL) && institution->watches != NULL)
		watches_archive_row(institution, archive, row);
	return saved.serial;
}

static void
archive_store(struct institution *institution, struct archive *archive)
{
	struct store *store = institution->machine.store;
	uint64_t serial = space_row(store->global)->serial;
	struct rows rows = { 0 };
	size_t relation_count;
	struct relation **relations = archive_relations(institution, archive, &relation_count);

	watches_archive(institution, archive, relations, relation_count);
	if (!archive->is_loading)
		store_list_with_hidden(store, &rows);
	for (size_t i = 0, count = archive_count(archive, rows.array.count);
	     i < count && !archive->is_broken; i++)
		serial = archive_row(institution, archive,
		                     i < rows.array.count ? rows.array.items[i] : NULL, serial,
		                     relations, relation_count);
	store->serial = serial + archive_index(archive, store->serial - serial, COUNT_LIMIT);
	free(rows.array.items);
	free(relations);
}

/* Changes go on from those that the last run printed; if it printed none, from no facts at all. */
void
institution_archive(struct institution *institution, struct archive *archive)
{
	enum printing printing = institution->options.printing;
	bool is_stepwise = printing == PRINT_EACH || printing == PRINT_CHANGES;

	clock_archive(archive, &institution->clock);
	institution->here = witness_archive(archive, institution->here);
	institution->event_count = archive_index(archive, institution->event_count, COUNT_LIMIT);
	institution->has_viewed = archive_flag(archive, institution->has_viewed);
	institution->has_printed = archive_flag(archive, institution->has_printed && is_stepwise);
	institution->has_handled = archive_flag(archive, institution->has_handled);
	institution->lacks_senders = archive_flag(archive, institution->lacks_senders);
	mentions_archive(archive, &institution->mentions);
	archive_store(institution, archive);
	if (!archive->is_loading)
		return;
	institution->is_resumed = true;
	institution->earlier_events = institution->event_count;
	store_set_origin(institution->machine.store, institution->here.at, institution->here.time);
}
