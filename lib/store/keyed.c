/* keyed.c - a row is one block: its payload, key, links, and what the key points to. */
#include "store/keyed.h"

#include <stdlib.h>

#include "base/hash.h"
#include "store/chain_map.h"

static size_t
link_offset(const struct keyed *table, size_t index)
{
	return table->payload_size + table->width * sizeof(struct value) +
	       index * sizeof(struct link);
}

static struct link *
link_of(const struct keyed *table, void *row, size_t index)
{
	return (struct link *)((char *)row + link_offset(table, index));
}

static void
free_row(struct keyed *table, void *row)
{
	size_t kept = tuple_size(table->workspace, keyed_key(table, row), table->width);

	pool_return(&table->memory->pool, row, link_offset(table, table->indexes.count) + kept);
}

void
keyed_free(struct keyed *table, void (*release)(void *context, void *row), void *context)
{
	bool must_walk =
	    table->rows.count > 0 && (release != NULL || table->memory->pool.large_count > 0);

	for (size_t i = 0; must_walk && i < table->rows.capacity; i++) {
		void *row = table->rows.slots[i].item;

		if (row != NULL && release != NULL)
			release(context, row);
		if (row != NULL)
			free_row(table, row);
	}
	for (size_t i = 0; i < table->indexes.count; i++)
		map_free(&table->indexes.items[i].chains);
	free(table->indexes.items);
	map_free(&table->rows);
}

size_t
keyed_index(struct keyed *table, uint64_t columns)
{
	for (size_t i = 0; i < table->indexes.count; i++)
		if (table->indexes.items[i].columns == columns)
			return i;
	*ARRAY_PUSH(table->indexes) = (struct keyed_index){ .columns = columns };
	return table->indexes.count - 1;
}

static uint64_t
chain_hash(const struct keyed *table, const struct keyed_index *index, const struct value *key)
{
	uint64_t hash = table->memory->seed;

	for (uint64_t columns = index->columns; columns != 0; columns &= columns - 1)
		value_digest(key[__builtin_ctzll(columns)], &hash);
	return hash;
}

void *
keyed_add(struct keyed *table, const struct value *key, uint64_t hash)
{
	size_t fixed = link_offset(table, table->indexes.count);
	char *row = pool_allocate(&table->memory->pool,
	                          fixed + tuple_size(table->workspace, key, table->width));

	for (size_t i = 0; i < table->payload_size; i += sizeof(uint64_t))
		memset(row + i, 0, sizeof(uint64_t));
	tuple_keep(table->workspace, keyed_key(table, row), key, table->width, row + fixed);
	table_memory_add(table->memory, &table->rows, hash, row);
	for (size_t i = 0; i < table->indexes.count; i++) {
		struct keyed_index *index = &table->indexes.items[i];

		chain_map_append(&index->chains, chain_hash(table, index, keyed_key(table, row)),
		                 link_of(table, row, i), table->memory);
	}
	return row;
}

void *
keyed_claim(struct keyed *table, const struct value *key)
{
	uint64_t hash = keyed_hash(table, key);
	void *row = keyed_find(table, key, hash);

	return row != NULL ? row : keyed_add(table, key, hash);
}

void
keyed_remove(struct keyed *table, void *row)
{
	const struct value *key = keyed_key(table, row);

	map_remove_item(&table->rows, keyed_hash(table, key), row);
	for (size_t i = 0; i < table->indexes.count; i++) {
		struct keyed_index *index = &table->indexes.items[i];

		chain_map_remove(&index->chains, chain_hash(table, index, key),
		                 link_of(table, row, i));
	}
	free_row(table, row);
}

static bool
agrees(const struct value *a, const struct value *b, uint64_t columns)
{
	for (; columns != 0; columns &= columns - 1)
		if (!ground_equal(a[__builtin_ctzll(columns)], b[__builtin_ctzll(columns)]))
			return false;
	return true;
}

void *
keyed_next(const struct keyed *table, size_t index, const struct value *key, void *previous)
{
	const struct keyed_index *by = &table->indexes.items[index];
	struct link *link = previous != NULL
	                        ? link_of(table, previous, index)->next
	                        : map_find(&by->chains, chain_hash(table, by, key), NULL, NULL);

	for (; link != NULL; link = link->next) {
		void *row = (char *)link - link_offset(table, index);

		if (agrees(keyed_key(table, row), key, by->columns))
			return row;
	}
	return NULL;
}

/* The row that is just before this one in some index, and has not been listed; or NULL. */
static void *
unlisted_before(const struct keyed *table, void *row, const struct map *listed)
{
	for (size_t i = 0; i < table->indexes.count; i++) {
		struct link *link = link_of(table, row, i);
		void *before = (char *)link->previous - link_offset(table, i);

		if (link->previous->next == link &&
		    map_find(listed, hash_word(0, (uintptr_t)before), NULL, NULL) == NULL)
			return before;
	}
	return NULL;
}

/* Every index has its rows oldest first, so the walk back cannot go round. The rows that wait for
 * it are stacked from the far end of the same array. */
void **
keyed_list(const struct keyed *table)
{
	size_t count = 0, top = table->rows.count;
	void **rows = memory_zeroed(top + 1, sizeof *rows);
	struct map listed = { 0 };

	for (size_t i = 0; i < table->rows.capacity; i++) {
		void *row = table->rows.slots[i].item;

		if (row != NULL &&
		    map_find(&listed, hash_word(0, (uintptr_t)row), NULL, NULL) == NULL)
			rows[--top] = row;
		while (top < table->rows.count) {
			if ((row = unlisted_before(table, rows[top], &listed)) != NULL) {
				rows[--top] = row;
				continue;
			}
			row = rows[count++] = rows[top++];
			if (table->indexes.count > 0)
				map_add(&listed, hash_word(0, (uintptr_t)row), row);
		}
	}
	map_free(&listed);
	return rows;
}

/* A removal may move a later row into the slot, which is then looked at again. */
void
keyed_sweep(struct keyed *table, bool (*is_dead)(void *context, void *row), void *context)
{
	for (size_t i = 0; i < table->rows.capacity; i++)
		for (void *row; (row = table->rows.slots[i].item) != NULL && is_dead(context, row);)
			keyed_remove(table, row);
	table->memory->map_bytes -= map_shrink(&table->rows);
}
