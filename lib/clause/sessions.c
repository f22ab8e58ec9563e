/* sessions.c - find the session of a message, and end sessions. */
#include "base/hash.h"
#include "clause/examining.h"
#include "term/tuple.h"

struct session *
examiner_session(struct examiner *examiner)
{
	struct value key[2] = { value_small((int64_t)examiner->part->realm), NIL };

	if (examiner->session != NULL)
		return examiner->session;
	if (examiner->charter->session != NULL) {
		examiner->is_finding_session = true;

		struct value name = place_datum(examiner, examiner->charter->session)->value;
		key[1] = value_exists(name) ? name : NIL;
		examiner->is_finding_session = false;
	}

	struct session *session = examiner->latest;
	if (session == NULL || !tuple_equal(keyed_key(&examiner->sessions, session), key, 2))
		examiner->latest = session = keyed_claim(&examiner->sessions, key);
	if (session->serial == 0) {
		session->serial = ++examiner->serials;
		*ARRAY_PUSH(examiner->open) = session;
	}
	return examiner->session = session;
}

/* Its rows can no longer be reached, and are forgotten in their turn. */
void
session_end(struct examiner *examiner, struct session *session)
{
	for (size_t i = 0; i < examiner->charter->sheets.count; i++)
		examiner_call_in_debts(examiner, session, examiner->charter->sheets.items[i], true);
	examiner->tally->met += session->has_begun && !session->has_fault;
	session->has_begun = session->has_fault = false;
	session->serial = ++examiner->serials;
}

static uint64_t
realm_of(const struct examiner *examiner, const struct session *session)
{
	return (uint64_t)value_integer(keyed_key(&examiner->sessions, session)[0]);
}

/* Those of an inner realm are the last to have been opened. */
void
examiner_close_realms(struct examiner *examiner, uint64_t realm)
{
	struct session **open = examiner->open.items;
	size_t kept = examiner->open.count;

	while (kept > 0 && realm_of(examiner, open[kept - 1]) >= realm)
		kept--;
	for (size_t i = kept; i < examiner->open.count; i++) {
		session_end(examiner, open[i]);
		keyed_remove(&examiner->sessions, open[i]);
	}
	examiner->open.count = kept;
	examiner->latest = NULL;
}

/* Adds the serials that begin the keys of rows. Returns how many rows there are. */
static size_t
find_serials_in_use(const struct examiner *examiner, struct map *serials)
{
	size_t count = 0;

	for (size_t i = 0; i < examiner->charter->sheets.count; i++) {
		const struct keyed *rows = &examiner->tables[i].rows;

		count += rows->rows.count;
		for (size_t j = 0; j < rows->rows.capacity; j++) {
			void *row = rows->rows.slots[j].item;

			if (row != NULL)
				map_claim(serials,
				          hash_word(examiner->memory.seed,
				                    (uint64_t)value_integer(*keyed_key(rows, row))))
				    ->item = row;
		}
	}
	return count;
}

/* No clause can tell such a session from a new one, so only the count of sessions could differ. */
void
examiner_sweep_sessions(struct examiner *examiner)
{
	size_t count = examiner->open.count, spared = examiner->charter->rows_remembered, kept = 0;
	struct map serials = { 0 };

	if (count <= spared || count < examiner->next_sweep)
		return;

	size_t row_count = find_serials_in_use(examiner, &serials);
	for (size_t i = 0; i < count; i++) {
		struct session *session = examiner->open.items[i];

		if (i >= count - spared ||
		    map_find(&serials, hash_word(examiner->memory.seed, session->serial), NULL,
		             NULL) != NULL) {
			examiner->open.items[kept++] = session;
		} else {
			session_end(examiner, session);
			keyed_remove(&examiner->sessions, session);
		}
	}
	examiner->open.count = kept;
	examiner->next_sweep = kept + (kept + row_count) / 4;
	examiner->latest = NULL;
	map_free(&serials);
}
