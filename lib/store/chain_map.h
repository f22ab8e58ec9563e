/* chain_map.h - maps from a hash to a chain, whose growth is counted. */
#ifndef STORE_CHAIN_MAP_H
#define STORE_CHAIN_MAP_H

#include <stdint.h>

#include "base/map.h"
#include "store/chain.h"
#include "store/table.h"

static inline void
table_memory_add(struct table_memory *memory, struct map *map, uint64_t hash, void *item)
{
	size_t capacity = map->capacity;

	map_add(map, hash, item);
	memory->map_bytes += (map->capacity - capacity) * sizeof *map->slots;
}

static ALWAYS_INLINE void
chain_map_append(struct map *chains, uint64_t hash, struct link *link, struct table_memory *memory)
{
	size_t capacity = chains->capacity;
	struct map_slot *slot = map_claim(chains, hash);

	slot->item = chain_insert(slot->item, link, NULL);
	memory->map_bytes += (chains->capacity - capacity) * sizeof *slot;
}

static ALWAYS_INLINE void
chain_map_remove(struct map *chains, uint64_t hash, const struct link *link)
{
	struct map_slot *slot = map_find_slot(chains, hash, NULL, NULL);
	struct link *first = chain_remove(slot->item, link);

	if (first != NULL)
		slot->item = first;
	else
		map_remove(chains, slot);
}

#endif
