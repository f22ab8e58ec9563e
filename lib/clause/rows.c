/* rows.c - keep the rows that messages leave, and make the changes to them. */
#include <stdlib.h>

#include "base/hash.h"
#include "clause/examining.h"
#include "term/tuple.h"

enum { SHARED_MAX = 256, SHARED_LENGTH_MAX = 64 };

void
examiner_prepare_rows(struct examiner *examiner)
{
	const struct charter *charter = examiner->charter;

	examiner->memory.seed = hash_seed();
	examiner->names = (struct keyed){ &examiner->memory, &examiner->workspace, .width = 1 };
	examiner->sessions =
	    (struct keyed){ &examiner->memory, &examiner->workspace, 2,
		            .payload_size = sizeof(struct session) +
		                            charter->sheets.count * sizeof(struct link *) };
	examiner->tables = memory_zeroed(charter->sheets.count + 1, sizeof *examiner->tables);
	for (size_t i = 0; i < charter->sheets.count; i++) {
		const struct sheet *sheet = charter->sheets.items[i];

		examiner->tables[i].rows =
		    (struct keyed){ &examiner->memory, &examiner->workspace, 1 + sheet->key_parts,
			            .payload_size =
			                sizeof(struct sheet_row) +
			                sheet->columns.count * sizeof(struct sheet_cell) };
	}
}

/* A column often repeats a few names, which its cells then share. NO_VALUE for any other. */
static struct value
share(struct examiner *examiner, struct sheet_column *column, struct value value)
{
	struct keyed *names = &examiner->names;

	if (value_tag(value) != TAG_LONG_ATOM || value_text(&value).length > SHARED_LENGTH_MAX)
		return NO_VALUE;

	uint64_t hash = keyed_hash(names, &value);
	void *name = keyed_find(names, &value, hash);
	if (name == NULL && column->shared_count < SHARED_MAX) {
		column->shared_count++;
		name = keyed_add(names, &value, hash);
	}
	return name != NULL ? *keyed_key(names, name) : NO_VALUE;
}

void
examiner_set_cell(struct examiner *examiner, struct sheet_cell *cell, struct sheet_column *column,
                  struct value value)
{
	struct value shared = share(examiner, column, value);
	size_t size = value_exists(shared) ? 0 : tuple_size(&examiner->workspace, &value, 1);

	if (cell->block != NULL)
		pool_return(&examiner->memory.pool, cell->block,
		            ground_size(&examiner->workspace, cell->value));
	cell->block = size > 0 ? pool_allocate(&examiner->memory.pool, size) : NULL;
	cell->value = shared;
	if (!value_exists(shared))
		tuple_keep(&examiner->workspace, &cell->value, &value, 1, cell->block);
}

/* Takes it out of whichever chain it is in. A new row is in none. */
static void
unchain(struct examiner *examiner, const struct sheet *sheet, struct sheet_row *row)
{
	struct row_table *table = &examiner->tables[sheet->number];

	if (row->link.previous == NULL)
		return;
	if (row->debt != NULL) {
		row->session->debts[sheet->number] =
		    chain_remove(row->session->debts[sheet->number], &row->link);
	} else {
		table->idle = chain_remove(table->idle, &row->link);
		table->idle_count--;
	}
	row->debt = NULL;
}

void
examiner_make_idle(struct examiner *examiner, const struct sheet *sheet, struct sheet_row *row)
{
	struct row_table *table = &examiner->tables[sheet->number];

	unchain(examiner, sheet, row);
	table->idle = chain_insert(table->idle, &row->link, NULL);
	table->idle_count++;
}

void
examiner_make_owe(struct examiner *examiner, struct sheet_row *row,
                  const struct charter_clause *debt, struct session *session)
{
	const struct sheet *sheet = debt->owed->sheet;

	unchain(examiner, sheet, row);
	row->debt = debt;
	row->session = session;
	session->debts[sheet->number] =
	    chain_insert(session->debts[sheet->number], &row->link, NULL);
}

static void
drop(struct examiner *examiner, const struct sheet *sheet, struct sheet_row *row)
{
	unchain(examiner, sheet, row);
	for (size_t i = 0; i < sheet->columns.count; i++)
		if (row->cells[i].block != NULL)
			examiner_set_cell(examiner, &row->cells[i], NULL, NO_VALUE);
	keyed_remove(&examiner->tables[sheet->number].rows, row);
	examiner->tables[sheet->number].drops++;
}

static void
forget_oldest(struct examiner *examiner, const struct sheet *sheet)
{
	struct row_table *table = &examiner->tables[sheet->number];

	while (table->idle_count > examiner->charter->rows_remembered) {
		drop(examiner, sheet, (struct sheet_row *)table->idle);
		if (table->idle == NULL || table->idle->next == NULL)
			continue;

		/* They have long left the cache, and go next. */
		for (size_t i = 0; i < table->rows.payload_size + 64; i += 64)
			__builtin_prefetch((char *)table->idle->next + i);
	}
}

void
examiner_call_in_debts(struct examiner *examiner, struct session *session,
                       const struct sheet *sheet, bool is_ended)
{
	for (struct sheet_row *row;
	     (row = (struct sheet_row *)session->debts[sheet->number]) != NULL;) {
		examiner_report_debt(examiner, row, is_ended);
		examiner_make_idle(examiner, sheet, row);
	}
	forget_oldest(examiner, sheet);
}

/* row is the one that the last change was made to, if that was by the same name. */
static struct sheet_row *
make_change(struct examiner *examiner, const struct planned_change *planned, struct sheet_row *row)
{
	const struct row_change *change = planned->change;
	const struct sheet *sheet = change->sheet;
	struct keyed *rows = &examiner->tables[sheet->number].rows;
	bool makes = change->kind == CHANGE_SET || change->kind == CHANGE_OWE;

	if (row == NULL && examiner->tables[sheet->number].drops == change->row->drops)
		row = change->row->row;
	if (row == NULL)
		row = makes ? keyed_claim(rows, change->row->row_key)
		            : keyed_find(rows, change->row->row_key,
		                         keyed_hash(rows, change->row->row_key));
	if (row == NULL)
		return NULL;
	if (change->kind == CHANGE_DROP) {
		drop(examiner, sheet, row);
		return NULL;
	}
	if (change->value != NULL)
		examiner_set_cell(examiner, &row->cells[change->column],
		                  &sheet->columns.items[change->column], planned->value);
	if (change->kind == CHANGE_SET || row->link.previous == NULL)
		row->set_at = examiner->part->where;
	if (change->kind == CHANGE_OWE) {
		examiner_make_owe(examiner, row, planned->clause, examiner->session);
		row->owed_at = examiner->part->where;
	} else if (row->debt == NULL || change->kind == CHANGE_SETTLE) {
		examiner_make_idle(examiner, sheet, row);
	}
	return row;
}

void
examiner_make_changes(struct examiner *examiner)
{
	const struct planned_change *first = examiner->changes.items, *planned;
	size_t count = examiner->changes.count;
	struct sheet_row *row = NULL;

	if (count == 0)
		return;
	for (planned = first; planned < first + count; planned++)
		if (planned->change->kind == CHANGE_LAPSE)
			examiner_call_in_debts(examiner, examiner->session, planned->change->sheet,
			                       false);
	for (planned = first; planned < first + count; planned++)
		if (planned->change->kind != CHANGE_LAPSE)
			row = make_change(examiner, planned,
			                  planned > first &&
			                          planned[-1].change->row == planned->change->row
			                      ? row
			                      : NULL);
	for (planned = first; planned < first + count; planned++)
		forget_oldest(examiner, planned->change->sheet);
}

void
examiner_free_rows(struct examiner *examiner)
{
	for (size_t i = 0; i < examiner->charter->sheets.count; i++) {
		const struct sheet *sheet = examiner->charter->sheets.items[i];
		struct keyed *rows = &examiner->tables[i].rows;

		/* Only large blocks need be given back one by one. */
		for (size_t j = 0; examiner->memory.pool.large_count > 0 && j < rows->rows.capacity;
		     j++) {
			struct sheet_row *row = rows->rows.slots[j].item;

			for (size_t k = 0; row != NULL && k < sheet->columns.count; k++)
				examiner_set_cell(examiner, &row->cells[k], NULL, NO_VALUE);
		}
		keyed_free(rows, NULL, NULL);
	}
	keyed_free(&examiner->sessions, NULL, NULL);
	keyed_free(&examiner->names, NULL, NULL);
	pool_free(&examiner->memory.pool);
	free(examiner->open.items);
	free(examiner->tables);
}
