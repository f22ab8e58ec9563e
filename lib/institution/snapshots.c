/* snapshots.c - print the facts: at the end, after each event, or as they change. */
#include <stdlib.h>

#include "institution/state.h"
#include "term/order.h"
#include "term/prolog_writer.h"

struct terms {
	struct value *items;
	size_t count;
};

/* Frees the rows. */
static struct terms
in_order(struct institution *institution, struct rows rows)
{
	struct machine *machine = &institution->machine;
	struct order order = { &machine->workspace.budget, .variables_alike = true };
	struct terms terms = { .count = rows.array.count };

	terms.items = arena_allocate(machine_heap(machine), terms.count * sizeof *terms.items);
	for (size_t i = 0; i < terms.count; i++)
		terms.items[i] =
		    facts_qualified(&machine->workspace, machine->store, rows.array.items[i]);
	free(rows.array.items);
	order_sort(&order, terms.items, terms.count);
	return terms;
}

static struct terms
all_facts(struct institution *institution)
{
	struct rows rows = { 0 };

	store_list_facts(institution->machine.store, &rows);
	return in_order(institution, rows);
}

static bool
has_same_fact(const void *item, const void *key)
{
	const struct row *a = item, *b = key;

	return value_equal_atomic(space_name(a->space), space_name(b->space)) &&
	       kept_equal(row_template(a), row_template(b));
}

static uint64_t
fact_hash(const struct store *store, struct row *row)
{
	uint64_t hash = row_hash(row, store->memory.seed);

	value_digest(space_name(row->space), &hash);
	return hash;
}

/* A fact comes and goes by turns, so each change to it cancels the one before. */
static void
net_changes(const struct store *store, struct rows *added, struct rows *removed)
{
	struct map last = { 0 };

	for (size_t i = 0; i < store->log.count; i++) {
		struct change change = store->log.items[i];

		if (change.kind == CHANGE_NOTED || change.row->relation->hidden)
			continue;

		struct map_slot *slot =
		    map_find_slot(&last, fact_hash(store, change.row), has_same_fact, change.row);
		if (slot != NULL)
			map_remove(&last, slot);
		else
			map_add(&last, fact_hash(store, change.row), change.row);
	}
	for (size_t i = 0; i < store->log.count; i++) {
		struct change change = store->log.items[i];

		if (change.kind == CHANGE_NOTED)
			continue;

		struct map_slot *slot =
		    map_find_slot(&last, fact_hash(store, change.row), has_same_fact, change.row);
		if (slot == NULL || slot->item != change.row)
			continue;
		*ARRAY_PUSH((change.row->removed ? removed : added)->array) = change.row;
		map_remove(&last, slot);
	}
	map_free(&last);
}

static struct value
list_of(struct arena *heap, struct terms terms)
{
	return value_list(heap, terms.count, terms.items, NIL);
}

static struct value
time_as_printed(struct institution *institution)
{
	struct arena *heap = machine_heap(&institution->machine);
	struct buffer *text = &institution->scratch;

	if (institution->clock.now.kind != INSTANT_DATE)
		return time_value(heap, institution->clock.now);
	text->length = 0;
	instant_write(text, institution->clock.now);
	return value_atom_copy(heap, buffer_span(text));
}

static struct value
place_as_printed(struct arena *heap, struct location at)
{
	return value_pair(heap, ATOM("at"), value_atom(heap, span_of(at.path)),
	                  value_small((int64_t)at.line));
}

/* Only one variable of a term can be written as Content, so all the norms in a line must share it,
 * with the event too. So for Sender and Receiver. */
static void
share_roles(struct institution *institution, struct value event, struct value *roles)
{
	struct workspace *workspace = &institution->machine.workspace;

	for (uint8_t label = LABEL_SENDER; label_is_role(label); label++)
		roles[label] = value_new_variable(&workspace->heap, label);
	for (struct value list = value_variables(workspace, event); value_is_cons(list);
	     list = value_argument(list, 1))
		if (label_is_role(value_label(value_argument(list, 0))))
			roles[value_label(value_argument(list, 0))] = value_argument(list, 0);
	workspace->act = roles;
}

static void
print_line(struct institution *institution, struct value term)
{
	prolog_write_clause(&institution->out->buffer, term);
	output_done(institution->out);
}

/* The first changes are from no facts at all. */
void
snapshot_step(struct institution *institution, struct value event)
{
	struct arena *heap = machine_heap(&institution->machine);
	enum printing printing = institution->options.printing;
	struct rows added = { 0 }, removed = { 0 };

	if (printing != PRINT_EACH && printing != PRINT_CHANGES)
		return;

	struct value roles[LABEL_CONTENT + 1];
	share_roles(institution, event, roles);

	bool is_whole = printing == PRINT_EACH || !institution->has_printed;
	if (!is_whole)
		net_changes(institution->machine.store, &added, &removed);
	struct value parts[] = {
		place_as_printed(heap, institution->here.at), time_as_printed(institution), event,
		list_of(heap, is_whole ? all_facts(institution) : in_order(institution, added)),
		list_of(heap, in_order(institution, removed))
	};
	struct value term = printing == PRINT_EACH
	                        ? value_compound(heap, value_atom(heap, SPAN("snapshot")), 4, parts)
	                        : value_compound(heap, ATOM("changes"), 5, parts);
	print_line(institution, term);
	institution->has_printed = true;
	institution->machine.workspace.act = NULL;
}

static void
print_rules_of(struct institution *institution, struct space *space)
{
	struct machine *machine = &institution->machine;
	struct cursor rules = store_scan(machine->store, space_table(space, institution->rules));

	for (struct row *row; (row = cursor_next(&rules)) != NULL;) {
		struct value rule = value_argument(row_term(row, &machine->workspace), 3);

		if (space != machine->store->global)
			rule =
			    value_pair(machine_heap(machine), ATOM(":"), space_name(space), rule);
		print_line(institution, rule);
	}
}

void
institution_print_end(struct institution *institution)
{
	const struct store *store = institution->machine.store;
	struct cursor spaces = store_scan(store, space_table(store->global, store->spaces));
	enum printing printing = institution->options.printing;

	if (institution->has_stopped)
		return;
	machine_begin_unmetered(&institution->machine);
	if (printing == PRINT_FINAL) {
		struct terms facts = all_facts(institution);

		for (size_t i = 0; i < facts.count; i++)
			print_line(institution, facts.items[i]);
	} else if (printing == PRINT_RULES) {
		print_rules_of(institution, store->global);
		for (struct row *row; (row = cursor_next(&spaces)) != NULL;)
			print_rules_of(institution, space_of_row(row));
	} else if (printing != PRINT_VERDICTS) {
		print_line(institution,
		           value_pair(machine_heap(&institution->machine), ATOM("end"),
		                      value_small((int64_t)(institution->event_count -
		                                            institution->earlier_events)),
		                      value_small((int64_t)institution->diag->errors)));
	}
}
