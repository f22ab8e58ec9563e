/* ranking.c - a treap. Priorities are seeded hashes, so no order of values makes it deep. */
#include "store/ranking.h"

#include "term/order.h"

struct ranking {
	struct ranking *sides[2]; /* the lesser and the greater */
	uint64_t total, repeats;  /* of the values here and under here; of this one */
	uint32_t priority, size;
	struct value value;
};

uint64_t
ranking_count(const struct ranking *bag)
{
	return bag != NULL ? bag->total : 0;
}

static int
compare(struct value a, struct value b)
{
	if (value_tag(a) == TAG_SMALL && value_tag(b) == TAG_SMALL)
		return COMPARE(value_integer(a), value_integer(b));
	return order_compare(&(struct order){ .budget = &(struct budget){ .steps = INT64_MAX } }, a,
	                     b);
}

/* Brings up the node on one side. */
static struct ranking *
rotate(struct ranking *bag, bool side)
{
	struct ranking *top = bag->sides[side];

	bag->sides[side] = top->sides[!side];
	top->sides[!side] = bag;
	top->total = bag->total;
	bag->total = bag->repeats + ranking_count(bag->sides[0]) + ranking_count(bag->sides[1]);
	return top;
}

static struct ranking *
single(struct value value, struct table_memory *memory, struct workspace *workspace)
{
	size_t size = sizeof(struct ranking) + tuple_size(workspace, &value, 1);
	struct ranking *bag = pool_allocate(&memory->pool, size);

	*bag = (struct ranking){ .total = 1,
		                 .repeats = 1,
		                 .priority = (uint32_t)tuple_hash(memory->seed, &value, 1),
		                 .size = (uint32_t)size };
	tuple_keep(workspace, &bag->value, &value, 1, (char *)(bag + 1));
	return bag;
}

struct ranking *
ranking_add(struct ranking *bag, struct value value, struct table_memory *memory,
            struct workspace *workspace)
{
	if (bag == NULL)
		return single(value, memory, workspace);

	int order = compare(value, bag->value);
	bool side = order > 0;
	bag->total++;
	if (order == 0) {
		bag->repeats++;
		return bag;
	}
	bag->sides[side] = ranking_add(bag->sides[side], value, memory, workspace);
	return bag->sides[side]->priority > bag->priority ? rotate(bag, side) : bag;
}

/* All of the first are less than all of the second. */
static struct ranking *
merge(struct ranking *lesser, struct ranking *greater)
{
	if (lesser == NULL || greater == NULL)
		return lesser != NULL ? lesser : greater;
	if (lesser->priority > greater->priority) {
		lesser->total += greater->total;
		lesser->sides[1] = merge(lesser->sides[1], greater);
		return lesser;
	}
	greater->total += lesser->total;
	greater->sides[0] = merge(lesser, greater->sides[0]);
	return greater;
}

struct ranking *
ranking_remove(struct ranking *bag, struct value value, struct table_memory *memory)
{
	if (bag == NULL)
		return NULL;

	int order = compare(value, bag->value);
	if (order != 0)
		bag->sides[order > 0] = ranking_remove(bag->sides[order > 0], value, memory);
	bag->repeats -= order == 0;
	bag->total = bag->repeats + ranking_count(bag->sides[0]) + ranking_count(bag->sides[1]);
	if (bag->repeats > 0)
		return bag;

	struct ranking *rest = merge(bag->sides[0], bag->sides[1]);
	pool_return(&memory->pool, bag, bag->size);
	return rest;
}

struct value
ranking_at(const struct ranking *bag, uint64_t rank)
{
	for (;;) {
		uint64_t before = ranking_count(bag->sides[0]);

		if (rank >= before && rank - before < bag->repeats)
			return bag->value;

		bool side = rank >= before;
		rank -= side ? before + bag->repeats : 0;
		bag = bag->sides[side];
	}
}

void
ranking_free(struct ranking *bag, struct table_memory *memory)
{
	if (bag == NULL)
		return;
	ranking_free(bag->sides[0], memory);
	ranking_free(bag->sides[1], memory);
	pool_return(&memory->pool, bag, bag->size);
}
