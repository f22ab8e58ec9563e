/* relation.c - a store's relations, by name and arity, and the rows of them all. */
#include <stdlib.h>

#include "store/store.h"
#include "term/digest.h"

static uint64_t
relation_hash(const struct store *store, struct value name, size_t arity)
{
	uint64_t hash = hash_word(store->memory.seed, arity);

	value_digest(name, &hash);
	return hash;
}

static bool
has_functor(const void *item, const void *key)
{
	const struct relation *a = item, *b = key;

	return a->arity == b->arity && value_equal_atomic(a->name, b->name);
}

struct relation *
store_look_up_relation(const struct store *store, struct value name, size_t arity)
{
	struct relation key = { .name = name, .arity = (uint32_t)arity };

	return map_find(&store->relations_by_name, relation_hash(store, name, arity), has_functor,
	                &key);
}

static struct relation *
relation_new(struct store *store, struct value name, size_t arity, bool hidden)
{
	struct pool *pool = &store->memory.pool;
	struct relation *relation = arena_allocate(&pool->arena, sizeof *relation);

	pool->used += sizeof *relation + value_text(&name).length;
	*ARRAY_PUSH(store->relations) = relation;
	*relation = (struct relation){ .name = value_permanent_atom(&pool->arena, name),
		                       .arity = (uint32_t)arity,
		                       .number = (uint32_t)store->relations.count,
		                       .hidden = hidden };
	return relation;
}

struct relation *
store_relation(struct store *store, struct value name, size_t arity)
{
	struct relation *relation = store_find_relation(store, name, arity);

	if (relation == NULL) {
		relation = relation_new(store, name, arity, false);
		map_add(&store->relations_by_name, relation_hash(store, name, arity), relation);
		store->recent[recent_place(name, arity)] = relation;
	}
	return relation;
}

struct relation *
store_hidden_relation(struct store *store, struct value name, size_t arity)
{
	return relation_new(store, name, arity, true);
}

static int
compare_serials(const void *a, const void *b)
{
	uint64_t left = (*(struct row *const *)a)->serial,
		 right = (*(struct row *const *)b)->serial;

	return COMPARE(left, right);
}

static void
gather(const struct store *store, const struct space *space, bool hidden_too, struct rows *rows)
{
	for (const struct table *table = space->tables; table < space->tables + space->capacity;
	     table++) {
		if (table->first == NULL ||
		    (!hidden_too && store->relations.items[table->relation - 1]->hidden))
			continue;
		for (struct link *link = table->first; link != NULL; link = link->next)
			*ARRAY_PUSH(rows->array) = row_of_link(link);
	}
}

static void
sort_from(struct rows *rows, size_t start)
{
	if (rows->array.count > start)
		qsort(rows->array.items + start, rows->array.count - start, sizeof(struct row *),
		      compare_serials);
}

void
store_list(const struct store *store, const struct space *space, struct rows *rows)
{
	size_t start = rows->array.count;

	gather(store, space, false, rows);
	sort_from(rows, start);
}

void
store_list_facts(const struct store *store, struct rows *rows)
{
	struct cursor spaces = store_scan(store, space_table(store->global, store->spaces));

	store_list(store, store->global, rows);
	for (struct row *row; (row = cursor_next(&spaces)) != NULL;)
		store_list(store, space_of_row(row), rows);
}

void
store_list_with_hidden(const struct store *store, struct rows *rows)
{
	gather(store, store->global, true, rows);
	for (size_t i = 0, count = rows->array.count; i < count; i++)
		if (rows->array.items[i]->relation == store->spaces)
			gather(store, space_of_row(rows->array.items[i]), true, rows);
	sort_from(rows, 0);
}
