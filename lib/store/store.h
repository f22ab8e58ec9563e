/* store.h - sets of terms in named spaces, with indexes, timers and undo.
 *
 * Changes take effect at once and are logged, so that any tail of them can be undone.
 * No row is freed before store_commit(): until then it may be read even if it was removed. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/map.h"
#include "base/memory.h"
#include "store/row.h"
#include "store/space.h"
#include "store/table.h"
#include "store/timers.h"
#include "term/digest.h"
#include "term/unify.h"

enum { RECENT_RELATIONS = 256 };

enum change_kind { CHANGE_ADDED, CHANGE_REMOVED, CHANGE_NOTED };

struct change {
	enum change_kind kind;
	union {
		struct row *row;
		const void *note;
	};
};

struct store {
	struct space *global;
	struct relation *spaces; /* a row in the global space for each of the others */
	struct timers timers;    /* of the rows that have one */
	ARRAY(struct change) log;
	uint64_t serial; /* of the newest row */

	/* The rest is the store's own. */
	struct table_memory memory;
	struct map relations_by_name, spaces_by_name;
	ARRAY(struct relation *) relations;
	ARRAY(struct row *) undone;
	ARRAY(const char *) paths; /* of origins */
	struct map path_numbers;   /* to 1 more than an index of those */
	struct origin origin;
	const struct space *opening; /* since the last commit */
	/* What the last space to be opened then needed: a guess at what the next will. */
	size_t room;
	struct relation *recent[RECENT_RELATIONS];
};

struct store *store_new(void);
void store_free(struct store *store);

/* The bytes that it holds. */
static inline size_t
store_size(const struct store *store)
{
	return store->memory.pool.used + store->memory.map_bytes +
	       store->log.count * sizeof(struct change);
}

/* Relations */

struct relation *store_look_up_relation(const struct store *store, struct value name, size_t arity);

static inline size_t
recent_place(struct value name, size_t arity)
{
	return functor_summary(name, arity) >> 56;
}

/* NULL if store_relation() has not made it. Rules name a relation by the very word that made
 * it, so a glance at the recent ones nearly always serves. */
static ALWAYS_INLINE struct relation *
store_find_relation(const struct store *store, struct value name, size_t arity)
{
	struct relation *recent = store->recent[recent_place(name, arity)];

	if (LIKELY(recent != NULL && value_same(recent->name, name) && recent->arity == arity))
		return recent;
	return store_look_up_relation(store, name, arity);
}

struct relation *store_relation(struct store *store, struct value name, size_t arity);

/* A new one. name must be a short atom. */
struct relation *store_hidden_relation(struct store *store, struct value name, size_t arity);

/* Rows */

/* Where and when the rows made from now on come from. */
void store_set_origin(struct store *store, struct location at, struct instant time);

static inline struct location
store_place_of(const struct store *store, const struct row *row)
{
	return location_at(store->paths.items[row->origin.path], row->origin.line, 0);
}

/* A row for an open space, which is not in it until store_add(). bytes is what
 * value_measure() said of term. If due is not NULL, the row has a timer for then. */
struct row *store_make_row(struct store *store, struct space *space, struct relation *relation,
                           struct value term, size_t bytes, const struct instant *due,
                           struct workspace *workspace);

/* Discards the row if its space has its equal. */
void store_add(struct store *store, struct row *row);

/* Does nothing if it has been removed already. */
void store_remove(struct store *store, struct row *row);

/* Every row that the table has now. */
static inline struct cursor
store_scan(const struct store *store, const struct table *table)
{
	return (struct cursor){ table->first, NULL, 0, store->serial };
}

/* All zeros is empty; free(rows.array.items) releases it. */
struct rows {
	ARRAY(struct row *) array;
};

/* Appends the rows of a space, but for hidden ones, oldest first. */
void store_list(const struct store *store, const struct space *space, struct rows *rows);

/* The same for each space in turn, the global one first. */
void store_list_facts(const struct store *store, struct rows *rows);

/* Fills an empty list with all the rows of all spaces, hidden ones too, oldest first. */
void store_list_with_hidden(const struct store *store, struct rows *rows);

/* Spaces */

/* NULL if there is none. The atom `global` names the global space. */
struct space *store_find_space(const struct store *store, struct value name);

static inline bool
store_outgrows_cache(const struct store *store)
{
	return store->spaces->row_count > 256;
}

/* Starts to fetch a space into the cache, if there is one of this name. */
void store_expect_space(const struct store *store, struct value name);

/* name is an atom or a number that no space has. */
struct space *store_open_space(struct store *store, struct value name, struct workspace *workspace);

/* Removes the space, which is not the global one, and all its rows. */
void store_close_space(struct store *store, struct space *space);

/* Transactions. A mark is what log.count was. */

/* Logs something of the caller's, which undoing forgets. */
static inline void
store_note(struct store *store, const void *note)
{
	*ARRAY_PUSH(store->log) = (struct change){ CHANGE_NOTED, .note = note };
}

void store_undo(struct store *store, size_t mark);

/* Empties the log, and frees the rows that are in no space. */
void store_commit(struct store *store);

#endif
