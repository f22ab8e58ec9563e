/* examiner_archive.c - save and load sessions and rows, each chain of rows in its order. */
#include <stdlib.h>

#include "clause/examining.h"
#include "store/archive_name.h"

/* Serials go into keys as small integers, and must leave room to count on. */
#define SERIAL_LIMIT (UINT64_C(1) << 59)

/* A table, and its columns in the order that the archive has them. */
struct layout {
	const struct sheet *sheet;
	size_t *columns;
};

static const struct charter_clause *
archive_debt(struct archive *archive, const struct charter *charter, const struct sheet *sheet,
             const struct charter_clause *debt)
{
	uint64_t fingerprint = archive_number(archive, debt != NULL ? debt->fingerprint : 0);

	for (size_t i = 0; i < charter->debts.count && debt == NULL; i++)
		if (charter->debts.items[i]->fingerprint == fingerprint &&
		    charter->debts.items[i]->owed->sheet == sheet)
			debt = charter->debts.items[i];
	return archive_check(archive, debt != NULL) ? debt : NULL;
}

/* NULL if the key makes no sense. */
static struct sheet_row *
load_key(struct examiner *examiner, struct archive *archive, struct keyed *rows,
         const struct session *debtor)
{
	struct value key[1 + ROW_KEY_PARTS_MAX] = { 0 };

	archive_tuple(archive, key, rows->width);

	uint64_t hash = keyed_hash(rows, key);
	if (!archive_check(archive, value_tag(key[0]) == TAG_SMALL &&
	                                (uint64_t)value_integer(key[0]) <= examiner->serials &&
	                                (debtor == NULL ||
	                                 (uint64_t)value_integer(key[0]) == debtor->serial) &&
	                                keyed_find(rows, key, hash) == NULL))
		return NULL;
	return keyed_add(rows, key, hash);
}

static void
archive_row(struct examiner *examiner, struct archive *archive, struct layout layout,
            struct session *debtor, struct sheet_row *row)
{
	const struct sheet *sheet = layout.sheet;
	struct keyed *rows = &examiner->tables[sheet->number].rows;

	if (row != NULL)
		archive_tuple(archive, keyed_key(rows, row), rows->width);
	else if ((row = load_key(examiner, archive, rows, debtor)) == NULL)
		return;
	row->set_at = witness_archive(archive, row->set_at);
	for (size_t i = 0; i < sheet->columns.count; i++) {
		struct sheet_cell *cell = &row->cells[layout.columns[i]];
		struct value value = archive_value(archive, cell->value);

		if (archive->is_loading)
			examiner_set_cell(examiner, cell, &sheet->columns.items[layout.columns[i]],
			                  value);
	}

	const struct charter_clause *debt = NULL;
	if (debtor != NULL) {
		row->owed_at = witness_archive(archive, row->owed_at);
		debt = archive_debt(archive, examiner->charter, sheet, row->debt);
	}
	if (archive->is_loading && debt != NULL)
		examiner_make_owe(examiner, row, debt, debtor);
	else if (archive->is_loading)
		examiner_make_idle(examiner, sheet, row);
	archive_release(archive);
}

/* The debts of a session, or if that is NULL, the idle rows. */
static void
archive_chain(struct examiner *examiner, struct archive *archive, struct layout layout,
              struct session *debtor)
{
	size_t number = layout.sheet->number;
	struct link *link = debtor != NULL ? debtor->debts[number] : examiner->tables[number].idle;

	for (link = archive->is_loading ? NULL : link; archive_flag(archive, link != NULL);
	     link = link != NULL ? link->next : NULL)
		archive_row(examiner, archive, layout, debtor, (struct sheet_row *)link);
}

static void
archive_sheet(struct examiner *examiner, struct archive *archive, const struct sheet *sheet)
{
	struct span name = archive_text(archive, sheet->name);
	const struct charter *charter = examiner->charter;
	size_t number = 0;

	while (number < charter->sheets.count &&
	       !span_equal(charter->sheets.items[number]->name, name))
		number++;
	if (!archive_check(archive, number < charter->sheets.count))
		return;
	sheet = charter->sheets.items[number];

	struct layout layout = { sheet, memory_zeroed(sheet->columns.count + 1, sizeof(size_t)) };
	for (size_t i = 0; i < sheet->columns.count; i++)
		layout.columns[i] = ARCHIVE_NAME(archive, i, sheet->columns);
	archive_chain(examiner, archive, layout, NULL);
	for (size_t i = 0; i < examiner->open.count; i++)
		archive_chain(examiner, archive, layout, examiner->open.items[i]);
	free(layout.columns);
}

/* Between records, every session is of the outermost realm. */
static void
archive_session(struct examiner *examiner, struct archive *archive, struct session *session)
{
	struct value key[] = {
		value_small(0),
		archive_value(archive, session != NULL ? keyed_key(&examiner->sessions, session)[1]
		                                       : NO_VALUE)
	};
	uint64_t serial =
	    archive_index(archive, session != NULL ? session->serial : 0, examiner->serials + 1);

	if (!archive_check(archive, value_exists(key[1]) && serial > 0))
		return;
	if (session == NULL) {
		session = keyed_claim(&examiner->sessions, key);
		if (!archive_check(archive, session->serial == 0))
			return;
		*ARRAY_PUSH(examiner->open) = session;
	}
	session->serial = serial;
	session->has_begun = archive_flag(archive, session->has_begun);
	session->has_fault = archive_flag(archive, session->has_fault);
	archive_release(archive);
}

void
examiner_archive(struct examiner *examiner, struct archive *archive)
{
	examiner->serials = archive_index(archive, examiner->serials, SERIAL_LIMIT);
	examiner->parts_apart = archive_index(archive, examiner->parts_apart, SERIAL_LIMIT);
	examiner->next_sweep = archive_number(archive, examiner->next_sweep);
	for (size_t i = 0, count = archive_count(archive, examiner->open.count);
	     i < count && !archive->is_broken; i++)
		archive_session(examiner, archive,
		                archive->is_loading ? NULL : examiner->open.items[i]);
	for (size_t i = 0; i < examiner->charter->sheets.count; i++)
		archive_sheet(examiner, archive, examiner->charter->sheets.items[i]);
}
