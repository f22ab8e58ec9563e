/* store.c - make rows, put them in spaces, and take that back. */
#include "store/store.h"

#include <stdlib.h>

#include "term/digest.h"

enum { SPACE_GRAIN = 128, SPACE_SLACK = 256, CACHE_LINE = 64 };

static const size_t attachment_sizes[] = { 0, sizeof(struct timer), sizeof(struct space) };

/* Files that are merged by time take turns, so each is listed once. */
static size_t
number_of_path(struct store *store, const char *path)
{
	struct map_slot *slot = map_claim(&store->path_numbers, hash_word(0, (uintptr_t)path));

	if (slot->item == NULL) {
		*ARRAY_PUSH(store->paths) = path;
		slot->item = (void *)(uintptr_t)store->paths.count;
	}
	return (uintptr_t)slot->item - 1;
}

void
store_set_origin(struct store *store, struct location at, struct instant time)
{
	size_t path = store->origin.path;

	if (store->paths.count == 0 || store->paths.items[path] != at.path)
		path = number_of_path(store, at.path);
	store->origin = (struct origin){ time, at.line, path & 0xFFFFFF };
}

/* Most facts are flat: each argument is whole in its word. False at the first that is not. */
static bool
copy_words(struct row *row, struct value term)
{
	for (size_t i = 0; i < row->arity; i++)
		if (!value_is_word(row->cells[i + 1] = value_argument(term, i)))
			return false;
	return true;
}

/* Fills in a row that has its memory, and copies its term. */
static void
fill_row(struct store *store, struct row *row, struct row header, struct value term,
         struct workspace *workspace)
{
	size_t slot_count = 0;

	*row = header;
	row->origin = store->origin;
	row->serial = ++store->serial;
	row->arity = (uint16_t)header.relation->arity;
	if (!copy_words(row, term))
		value_keep(workspace, term, row->cells, &slot_count);
	row->slot_count = (uint32_t)slot_count;
	row->cells[0] = header.relation->name;
}

struct row *
store_make_row(struct store *store, struct space *space, struct relation *relation,
               struct value term, size_t bytes, const struct instant *due,
               struct workspace *workspace)
{
	enum attachment attachment = due != NULL ? ATTACHED_TIMER : ATTACHED_NOTHING;
	size_t before = attachment_sizes[attachment];
	size_t size = before + sizeof(struct row) + (relation->arity > 0 ? bytes : sizeof term);
	struct row header = { .relation = relation,
		              .space = space,
		              .size = (uint32_t)size,
		              .attachment = attachment & 3 };
	char *block = space_take_room(space, size);

	header.is_in_room = block != NULL;
	if (block == NULL)
		block = pool_allocate(&store->memory.pool, size);

	struct row *row = (struct row *)(block + before);
	if (space == store->opening && store->room + size <= SPACE_ROOM_MAX)
		store->room += size;
	fill_row(store, row, header, term, workspace);
	if (due != NULL)
		*row_timer(row) = (struct timer){ .due = *due, .order = row->serial };
	return row;
}

static void
discard(struct store *store, struct row *row)
{
	struct pool *pool = &store->memory.pool;
	char *block = (char *)row - attachment_sizes[row->attachment];

	for (struct entry *entry = row->entries, *next; entry != NULL; entry = next) {
		next = entry->sibling;
		pool_return(pool, entry, sizeof *entry);
	}
	if (row->attachment == ATTACHED_SPACE)
		space_end(space_of_row(row), &store->memory);
	if (row->is_in_room)
		space_return_room(row->space, block, row->size);
	else
		pool_return(pool, block, row->size);
}

static uint64_t
name_hash(const struct store *store, struct value name)
{
	uint64_t hash = store->memory.seed;

	value_digest(name, &hash);
	return hash;
}

static void
link_row(struct store *store, struct row *row)
{
	table_insert(space_claim_table(row->space, row->relation, &store->memory), row,
	             &store->memory);
	row->removed = false;
	row->relation->row_count++;
	if (row->attachment == ATTACHED_TIMER)
		timers_add(&store->timers, row_timer(row));
	else if (row->attachment == ATTACHED_SPACE)
		map_add(&store->spaces_by_name, name_hash(store, row->cells[1]), space_of_row(row));
}

static void
unlink_row(struct store *store, struct row *row)
{
	table_remove(space_table(row->space, row->relation), row);
	row->removed = true;
	row->relation->row_count--;
	if (row->attachment == ATTACHED_TIMER)
		timers_remove(&store->timers, row_timer(row));
	else if (row->attachment == ATTACHED_SPACE)
		map_remove_item(&store->spaces_by_name, name_hash(store, row->cells[1]),
		                space_of_row(row));
}

void
store_add(struct store *store, struct row *row)
{
	if (!row->relation->hidden &&
	    table_find_equal(space_table(row->space, row->relation), row, &store->memory) != NULL) {
		discard(store, row);
		return;
	}
	link_row(store, row);
	*ARRAY_PUSH(store->log) = (struct change){ CHANGE_ADDED, .row = row };
}

void
store_remove(struct store *store, struct row *row)
{
	if (row->removed)
		return;
	unlink_row(store, row);
	*ARRAY_PUSH(store->log) = (struct change){ CHANGE_REMOVED, .row = row };
}

static bool
space_has_name(const void *space, const void *name)
{
	return value_equal_atomic(space_name((struct space *)space), *(const struct value *)name);
}

struct space *
store_find_space(const struct store *store, struct value name)
{
	if (value_same(name, ATOM("global")))
		return store->global;
	if (store_outgrows_cache(store))
		store_expect_space(store, name);
	return map_find(&store->spaces_by_name, name_hash(store, name), space_has_name, &name);
}

void
store_expect_space(const struct store *store, struct value name)
{
	const char *block = map_find(&store->spaces_by_name, name_hash(store, name), NULL, NULL);
	size_t size = block != NULL ? sizeof(struct space) + sizeof(struct row) + store->room +
	                                  SPACE_SLACK + SPACE_GRAIN
	                            : 0;

	for (size_t offset = 0; offset < size; offset += CACHE_LINE)
		__builtin_prefetch(block + offset);
}

/* Blocks come in few sizes, so that one that is freed is soon taken again. */
static struct space *
make_space(struct store *store, struct value name, struct workspace *workspace)
{
	struct value term = COMPOUND(&workspace->heap, store->spaces->name, name);
	struct budget unlimited = { INT64_MAX, SPENT_NOTHING };
	size_t bytes;

	value_measure(term, &unlimited, &bytes);
	size_t used = sizeof(struct space) + sizeof(struct row) + bytes;
	size_t size =
	    (used + store->room + (store->room > SPACE_SLACK ? SPACE_SLACK : 0) + SPACE_GRAIN - 1) /
	    SPACE_GRAIN * SPACE_GRAIN;
	struct space *space = pool_allocate(&store->memory.pool, size);
	struct row header = { .relation = store->spaces,
		              .space = store->global,
		              .size = (uint32_t)size,
		              .attachment = ATTACHED_SPACE };

	space_begin(space, (char *)space + used, size - used);
	fill_row(store, space_row(space), header, term, workspace);
	return space;
}

struct space *
store_open_space(struct store *store, struct value name, struct workspace *workspace)
{
	struct space *space = make_space(store, name, workspace);

	store->opening = space;
	store->room = 0;
	store_add(store, space_row(space));
	return space;
}

static void
empty_space(struct store *store, struct space *space)
{
	for (uint32_t i = 0; i < space->capacity; i++) {
		while (space->tables[i].first != NULL) {
			struct row *row = row_of_link(space->tables[i].first);

			if (row->attachment == ATTACHED_SPACE)
				empty_space(store, space_of_row(row));
			store_remove(store, row);
		}
	}
}

void
store_close_space(struct store *store, struct space *space)
{
	empty_space(store, space);
	store_remove(store, space_row(space));
}

void
store_undo(struct store *store, size_t mark)
{
	while (store->log.count > mark) {
		struct change change = store->log.items[--store->log.count];

		if (change.kind == CHANGE_REMOVED) {
			link_row(store, change.row);
		} else if (change.kind == CHANGE_ADDED) {
			unlink_row(store, change.row);
			*ARRAY_PUSH(store->undone) = change.row;
		}
	}
}

/* In this order a space's block outlasts the rows that are in it. */
void
store_commit(struct store *store)
{
	for (size_t i = 0; i < store->undone.count; i++)
		discard(store, store->undone.items[i]);
	for (size_t i = 0; i < store->log.count; i++)
		if (store->log.items[i].kind == CHANGE_REMOVED)
			discard(store, store->log.items[i].row);
	store->undone.count = store->log.count = 0;
	store->opening = NULL;
}

struct store *
store_new(void)
{
	struct store *store = memory_zeroed(1, sizeof *store);
	struct workspace workspace = { 0 };

	store->memory.seed = hash_seed();
	store_set_origin(store, NOWHERE, (struct instant){ 0 });
	store->spaces = store_hidden_relation(store, ATOM("space"), 1);
	store->global = make_space(store, ATOM("global"), &workspace);
	workspace_free(&workspace);
	return store;
}

void
store_free(struct store *store)
{
	empty_space(store, store->global);
	store_commit(store);
	discard(store, space_row(store->global));
	free(store->paths.items);
	map_free(&store->path_numbers);
	pool_free(&store->memory.pool);
	timers_free(&store->timers);
	map_free(&store->relations_by_name);
	map_free(&store->spaces_by_name);
	free(store->relations.items);
	free(store->undone.items);
	free(store->log.items);
	free(store);
}
