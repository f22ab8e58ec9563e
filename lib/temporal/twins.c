/* twins.c - merge duties that have become the same.
 *
 * A duty's future depends only on its binding and its residual. Under
 * `always (a -> always eventually b)` every `a` leaves the same one, and to move each of them at
 * every step would take time that grows as the square of the log. One duty goes on for them all,
 * and the others become its riders. */
#include "temporal/duty.h"

struct seeking {
	const struct duty *duty;
	moment now;
};

static bool
is_endless(const struct part *part)
{
	return part->kind == PART_UNTIL && !part->node->bounds.has_high;
}

/* One whose every part has a deadline will soon be gone, and is not worth looking for. */
static bool
may_linger(const struct duty *duty)
{
	for (size_t i = 0; i < duty->parts->size; i++)
		if (is_endless(&duty->parts[i]))
			return duty->unbound == 0;
	return false;
}

/* An anchor no longer matters once all the bounds that count from it have passed. */
static moment
anchor_of(const struct part *part, moment now)
{
	return is_endless(part) && now - part->anchor >= part->node->low ? -FOREVER : part->anchor;
}

static uint64_t
hash_of(const struct monitor *monitor, const struct duty *duty)
{
	uint64_t hash = hash_word(monitor->memory.seed, (uintptr_t)duty->rule);

	for (size_t i = 0; i < duty->parts->size; i++)
		hash = hash_word(hash ^ (uintptr_t)duty->parts[i].node,
		                 (uint64_t)anchor_of(&duty->parts[i], monitor->now));
	return tuple_hash(hash, duty->bindings, duty->rule->rule->variable_count);
}

static bool
are_twins(const void *item, const void *key)
{
	const struct seeking *seeking = key;
	const struct duty *a = item, *b = seeking->duty;

	if (a->rule != b->rule || !residuals_alike(a->parts, b->parts, false))
		return false;
	for (size_t i = 0; i < a->parts->size; i++)
		if (anchor_of(&a->parts[i], seeking->now) != anchor_of(&b->parts[i], seeking->now))
			return false;
	return tuple_equal(a->bindings, b->bindings, a->rule->rule->variable_count);
}

static void
absorb(struct monitor *monitor, struct duty *duty, struct duty *twin)
{
	struct rider *rider = pool_allocate(&monitor->memory.pool, sizeof *rider);

	rider->arose = twin->arose;
	rider->step = twin->step;
	monitor->are_shuffled = true;
	duty->riders =
	    chain_join(duty->riders, chain_insert(twin->riders, &rider->link, twin->riders));
	twin->riders = NULL;
	duty_free(monitor, twin);
}

/* All that a step wakes are of one trace. */
NEVER_INLINE void
twins_merge(struct monitor *monitor)
{
	struct map firsts = { 0 };

	for (size_t i = 0; i < monitor->woken.count; i++) {
		struct duty *duty = monitor->woken.items[i];

		if (!may_linger(duty))
			continue;

		uint64_t hash = hash_of(monitor, duty);
		struct duty *first =
		    map_find(&firsts, hash, are_twins, &(struct seeking){ duty, monitor->now });
		if (first != NULL)
			absorb(monitor, first, duty);
		else
			map_add(&firsts, hash, duty);
	}
	map_free(&firsts);
}
