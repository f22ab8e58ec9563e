/* table.c - hash indexes over rows that may hold variables.
 *
 * An index is for a set of columns. A row is filed under those of them in which it has no
 * variable: its shape. A search looks once for each shape that the index has seen, and merges
 * the chains that it finds by age. Most indexes only ever see one shape. */
#include "store/table.h"

#include <stdlib.h>

#include "base/map.h"
#include "store/chain_map.h"
#include "term/digest.h"

/* A set of columns is a bit for each of the first arguments, then for each key. */
enum { COLUMNS = ARGUMENT_COLUMNS + ROW_KEYS };

struct index {
	struct index *next;
	unsigned columns;
	ARRAY(unsigned) shapes;
	struct map chains; /* the first entry of each */
};

struct indexes {
	struct index *first;
	struct map rows; /* by their whole terms; empty for a hidden relation */
};

/* The hashes of those columns that have no variable. */
struct probe {
	unsigned columns;
	uint64_t hashes[COLUMNS];
};

static void
probe_fill(struct probe *probe, unsigned wanted, const struct value *arguments, size_t arity,
           const uint32_t keys[ROW_KEYS], uint64_t seed, struct budget *budget)
{
	probe->columns = 0;
	for (size_t i = 0; i < arity && i < ARGUMENT_COLUMNS; i++) {
		probe->hashes[i] = seed;
		if (wanted >> i & 1 && value_exists(arguments[i]) &&
		    value_digest_paying(value_resolve(arguments[i]), budget, &probe->hashes[i]))
			probe->columns |= 1U << i;
	}
	for (size_t i = ARGUMENT_COLUMNS; i < COLUMNS; i++) {
		probe->hashes[i] = keys[i - ARGUMENT_COLUMNS];
		if (probe->hashes[i] != 0)
			probe->columns |= wanted & 1U << i;
	}
}

static uint64_t
probe_hash(const struct probe *probe, unsigned shape)
{
	uint64_t hash = shape;

	for (; shape != 0; shape &= shape - 1)
		hash = hash_word(hash, probe->hashes[__builtin_ctz(shape)]);
	return hash;
}

static void
free_counted(struct map *map, struct table_memory *memory)
{
	memory->map_bytes -= map->capacity * sizeof *map->slots;
	map_free(map);
}

static struct row *
row_of_entry(const struct link *link)
{
	return ((const struct entry *)link)->row;
}

static void
note_shape(struct index *index, unsigned shape)
{
	for (size_t i = 0; i < index->shapes.count; i++)
		if (index->shapes.items[i] == shape)
			return;
	*ARRAY_PUSH(index->shapes) = shape;
}

static struct entry *
entry_new(struct index *index, struct row *row, struct table_memory *memory)
{
	struct entry *entry = pool_allocate(&memory->pool, sizeof *entry);
	struct probe probe;

	probe_fill(&probe, index->columns, row->cells + 1, row->arity, row->keys, memory->seed,
	           NULL);
	note_shape(index, probe.columns);
	*entry =
	    (struct entry){ { 0 }, row, row->entries, index, probe_hash(&probe, probe.columns) };
	row->entries = entry;
	return entry;
}

/* The first entry of the chain that is newer than row, or NULL. There is one only when a
 * removal is undone in an index that was made after it. */
static struct link *
first_newer(struct link *first, const struct row *row)
{
	if (row_of_entry(first->previous)->serial < row->serial)
		return NULL;
	while (row_of_entry(first)->serial < row->serial)
		first = first->next;
	return first;
}

static void
index_insert(struct index *index, struct row *row, struct table_memory *memory)
{
	struct entry *entry = row->entries;

	while (entry != NULL && entry->index != index)
		entry = entry->sibling;
	bool is_new = entry == NULL;
	if (is_new)
		entry = entry_new(index, row, memory);

	struct map_slot *slot = map_find_slot(&index->chains, entry->hash, NULL, NULL);
	if (slot == NULL)
		table_memory_add(memory, &index->chains, entry->hash,
		                 chain_insert(NULL, &entry->link, NULL));
	else
		slot->item = chain_insert(slot->item, &entry->link,
		                          is_new ? first_newer(slot->item, row) : entry->link.next);
}

void
table_insert(struct table *table, struct row *row, struct table_memory *memory)
{
	table->first = chain_insert(table->first, &row->link, row->link.next);
	table->count++;
	if (table->indexes == NULL)
		return;
	if (!row->relation->hidden)
		table_memory_add(memory, &table->indexes->rows, row_hash(row, memory->seed), row);
	for (struct index *index = table->indexes->first; index != NULL; index = index->next)
		index_insert(index, row, memory);
}

void
table_remove(struct table *table, struct row *row)
{
	table->first = chain_remove(table->first, &row->link);
	table->count--;
	if (table->indexes == NULL)
		return;
	if (!row->relation->hidden)
		map_remove_item(&table->indexes->rows, row->hash, row);
	for (struct entry *entry = row->entries; entry != NULL; entry = entry->sibling)
		chain_map_remove(&entry->index->chains, entry->hash, &entry->link);
}

static struct indexes *
indexes_of(struct table *table, struct table_memory *memory)
{
	if (table->indexes != NULL)
		return table->indexes;
	table->indexes = memory_zeroed(1, sizeof *table->indexes);
	for (struct link *link = table->first; link != NULL; link = link->next) {
		struct row *row = row_of_link(link);

		if (!row->relation->hidden)
			table_memory_add(memory, &table->indexes->rows, row_hash(row, memory->seed),
			                 row);
	}
	return table->indexes;
}

static bool
has_same_term(const void *item, const void *key)
{
	return kept_equal(row_template(item), row_template(key));
}

struct row *
table_find_equal(struct table *table, struct row *row, struct table_memory *memory)
{
	if (table->count > SMALL_TABLE)
		return map_find(&indexes_of(table, memory)->rows, row_hash(row, memory->seed),
		                has_same_term, row);
	for (struct link *link = table->first; link != NULL; link = link->next)
		if (has_same_term(row_of_link(link), row))
			return row_of_link(link);
	return NULL;
}

void
table_free(struct table *table, struct table_memory *memory)
{
	if (table->indexes == NULL)
		return;
	for (struct index *index = table->indexes->first, *next; index != NULL; index = next) {
		next = index->next;
		free_counted(&index->chains, memory);
		free(index->shapes.items);
		free(index);
	}
	free_counted(&table->indexes->rows, memory);
	free(table->indexes);
}

static struct index *
index_for(struct table *table, unsigned columns, struct table_memory *memory)
{
	struct indexes *indexes = indexes_of(table, memory);
	struct index *index;

	for (index = indexes->first; index != NULL; index = index->next)
		if (index->columns == columns)
			return index;
	index = memory_allocate(sizeof *index);
	*index = (struct index){ .next = indexes->first, .columns = columns };
	indexes->first = index;
	for (struct link *link = table->first; link != NULL; link = link->next)
		index_insert(index, row_of_link(link), memory);
	return index;
}

static uint64_t
age_of(const struct link *entry)
{
	return row_of_entry(entry)->serial;
}

/* Moves a chain down the heap, until none below it has an older row next. */
static void
sift(struct cursor *cursor, size_t place)
{
	struct link **chains = cursor->chains, *chain = chains[place];

	for (size_t child; (child = 2 * place + 1) < cursor->chain_count; place = child) {
		child += child + 1 < cursor->chain_count &&
		         age_of(chains[child + 1]) < age_of(chains[child]);
		if (age_of(chain) <= age_of(chains[child]))
			break;
		chains[place] = chains[child];
	}
	chains[place] = chain;
}

static void
add_chain(struct cursor *cursor, struct link *first, struct arena *scratch)
{
	size_t count = cursor->chain_count;

	if ((count & (count - 1)) == 0) {
		struct link **more =
		    arena_allocate(scratch, (2 * count + 1) * sizeof(struct link *));

		for (size_t i = 0; i < count; i++)
			more[i] = cursor->chains[i];
		cursor->chains = more;
	}
	cursor->chains[cursor->chain_count++] = first;
}

struct cursor
table_narrow(struct table *table, const struct query *queries, size_t count, struct cursor scan,
             struct workspace *workspace, struct table_memory *memory)
{
	struct cursor narrow = { .newest = scan.newest };
	struct probe probe;

	for (const struct query *query = queries; query < queries + count; query++) {
		probe_fill(&probe, ~0U, query->arguments, query->arity, query->keys, memory->seed,
		           &workspace->budget);
		if (probe.columns == 0)
			return scan;

		const struct index *index = index_for(table, probe.columns, memory);
		for (size_t i = 0; i < index->shapes.count; i++) {
			uint64_t hash = probe_hash(&probe, index->shapes.items[i]);
			struct link *first = map_find(&index->chains, hash, NULL, NULL);

			if (first != NULL)
				add_chain(&narrow, first, &workspace->heap);
		}
	}
	for (size_t place = narrow.chain_count / 2; place-- > 0;)
		sift(&narrow, place);
	return narrow;
}

/* Several queries may have led to one row, and each must move past it. */
struct row *
cursor_next_entry(struct cursor *cursor)
{
	struct link **oldest = cursor->chains;

	while (cursor->chain_count > 0) {
		struct row *row = row_of_entry(*oldest);

		if (row->serial > cursor->newest)
			return NULL;
		while (cursor->chain_count > 0 && row_of_entry(*oldest) == row) {
			*oldest = (*oldest)->next != NULL ? (*oldest)->next
			                                  : cursor->chains[--cursor->chain_count];
			sift(cursor, 0);
		}
		if (!row->removed)
			return row;
	}
	return NULL;
}
