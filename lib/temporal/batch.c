/* batch.c - find a pattern's matches in a batch. Each pattern has a list of them, and if that is
 * long, an index for each set of variables that it has been asked by. */
#include "temporal/batch.h"

enum { FEW = 8 };

struct lookup {
	struct lookup *next;
	uint64_t known;
	struct map chains;
};

struct match {
	struct link link;
	const struct sighting *sighting;
};

/* Of those values of a tuple that are of the known variables. */
static uint64_t
hash_known(const struct monitor *monitor, uint64_t variables, uint64_t known,
           const struct value *values)
{
	uint64_t hash = monitor->memory.seed;

	for (; variables != 0; values++)
		if (known & variable_bit(variables_take(&variables)))
			value_digest(*values, &hash);
	return hash;
}

static void
lookup_add(struct monitor *monitor, struct lookup *lookup, const struct sighting *sighting)
{
	struct match *match = arena_allocate(&monitor->batch_arena, sizeof *match);
	struct map_slot *slot =
	    map_claim(&lookup->chains, hash_known(monitor, sighting->node->variables, lookup->known,
	                                          sighting->values));

	match->sighting = sighting;
	slot->item = chain_insert(slot->item, &match->link, NULL);
}

/* The first of the matches that may agree with the monitor's bindings. */
static const struct link *
look_up(struct monitor *monitor, struct node *pattern, uint64_t known)
{
	struct lookup *lookup = pattern->lookups;
	struct value values[VARIABLES_MAX];

	while (lookup != NULL && lookup->known != known)
		lookup = lookup->next;
	if (lookup == NULL) {
		lookup = arena_allocate(&monitor->batch_arena, sizeof *lookup);
		*lookup = (struct lookup){ pattern->lookups, .known = known };
		pattern->lookups = lookup;
		for (size_t i = 0; i < pattern->matches.count; i++)
			lookup_add(monitor, lookup, pattern->matches.items[i]);
	}
	bindings_gather(monitor, pattern->variables, values);
	return map_find(&lookup->chains, hash_known(monitor, pattern->variables, known, values),
	                NULL, NULL);
}

bool
batch_visit(struct monitor *monitor, struct node *pattern,
            bool (*visit)(struct monitor *monitor, void *context), void *context)
{
	uint64_t binds = 0;
	bool goes_on = true;

	if (pattern->matches.count == 0)
		return true;
	for (uint64_t rest = pattern->variables; rest != 0; rest &= rest - 1)
		if (!value_exists(monitor->bindings[__builtin_ctzll(rest)]))
			binds |= rest & -rest;
	if (pattern->matches.count <= FEW || binds == pattern->variables)
		for (size_t i = 0; goes_on && i < pattern->matches.count; i++)
			goes_on = sighting_visit(monitor, pattern->matches.items[i], binds, visit,
			                         context);
	else
		for (const struct link *link =
		         look_up(monitor, pattern, pattern->variables & ~binds);
		     goes_on && link != NULL; link = link->next)
			goes_on = sighting_visit(monitor, ((const struct match *)link)->sighting,
			                         binds, visit, context);
	bindings_clear(monitor, binds);
	return goes_on;
}

static void
add_match(struct monitor *monitor, const struct sighting *sighting)
{
	struct node *pattern = sighting->node;

	if (pattern->matches.count == 0) {
		*ARRAY_PUSH(monitor->matched) = pattern;
	} else {
		bindings_scatter(monitor, pattern->variables, sighting->values);

		bool is_new = batch_visit(monitor, pattern, NULL, NULL);
		bindings_clear(monitor, pattern->variables);
		if (!is_new)
			return;
	}
	*ARRAY_PUSH(pattern->matches) = sighting;
	for (struct lookup *lookup = pattern->lookups; lookup != NULL; lookup = lookup->next)
		lookup_add(monitor, lookup, sighting);
}

static void
set_fields(struct monitor *monitor, const struct sighting *sighting)
{
	const struct comparison *comparison = sighting->node->formula->comparison;

	for (size_t i = 0; i < comparison->field_count; i++)
		monitor->batch_fields[comparison->fields[i]] = sighting->values[i];
}

/* The live stage records for all the others, and so needs every pattern. */
void
batch_load(struct monitor *monitor, const struct sighting *sightings)
{
	monitor->loading.count = 0;
	for (; sightings != NULL; sightings = sightings->next)
		if (monitor->stage == NULL || sightings->node->stage == monitor->stage)
			*ARRAY_PUSH(monitor->loading) = sightings;
	for (size_t i = monitor->loading.count; i > 0; i--) {
		const struct sighting *sighting = monitor->loading.items[i - 1];

		(sighting->node->kind == NODE_PATTERN ? add_match : set_fields)(monitor, sighting);
	}
	monitor->fields = monitor->batch_fields;
	monitor->is_broad = true;
	monitor->words_are_fields = false;
}

void
batch_clear(struct monitor *monitor)
{
	while (monitor->matched.count > 0) {
		struct node *pattern = monitor->matched.items[--monitor->matched.count];

		pattern->matches.count = 0;
		for (; pattern->lookups != NULL; pattern->lookups = pattern->lookups->next)
			map_free(&pattern->lookups->chains);
	}
	arena_release(&monitor->batch_arena, 0);
}
