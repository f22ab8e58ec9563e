/* foes.c - find the crossings of each junction that come too near one another to share. */
#include <math.h>

#include "base/hash.h"
#include "base/map.h"
#include "tour/map.h"

/* Cars 5 by 2 m may touch if their centre lines are nearer than this: a corner swings out. */
#define NEARNESS 2.6

/* A crossing is tried at steps of this length, or longer ones if that would take too many. */
#define STEP 0.25
enum { TRIES_MAX = 400 };

/* The part of one crossing that is near another. If there is none, from is past to. */
struct contest {
	double from, to;
};

struct survey {
	struct road_map *map;
	bool (*gives_way)(void *context, const struct lane *a, const struct lane *b);
	void *context;

	/* A town repeats a few shapes of junction, so contests are kept by the hash of a shape. */
	struct map known;
	struct arena arena;
};

static struct contest
measure(const struct lane *own, const struct lane *other)
{
	struct contest contest = { own->length, -1 };
	size_t tries = (size_t)fmin(own->length / STEP + 1, TRIES_MAX);
	double step = own->length / (double)tries, along, left;

	for (size_t i = 0; i <= tries; i++) {
		double place = step * (double)i;
		struct point point = lane_pose(own, place, 0).at;

		if (lane_locate(other, point, &along, &left) < NEARNESS) {
			contest.from = fmin(contest.from, fmax(place - step / 2, 0));
			contest.to = fmin(place + step / 2, own->length);
		}
	}
	return contest;
}

static uint64_t
mix_length(uint64_t hash, double metres)
{
	return hash_word(hash, (uint64_t)llrint(metres * 1024));
}

/* The same for junctions that differ only in where they are. */
static uint64_t
hash_shape(const struct junction *junction)
{
	struct point origin = junction->crossings[0]->stretches[0].from;
	uint64_t hash = junction->crossing_count;

	for (size_t i = 0; i < junction->crossing_count; i++) {
		const struct lane *lane = junction->crossings[i];

		for (size_t k = 0; k <= lane->stretch_count; k++) {
			struct point at = lane_corner(lane, k);

			hash = mix_length(mix_length(hash, at.x - origin.x), at.y - origin.y);
		}
		hash = mix_length(hash, lane->length);
	}
	return hash;
}

/* A square table, with a row for each crossing's own parts. */
static const struct contest *
find_contests(struct survey *survey, const struct junction *junction)
{
	struct map_slot *slot = map_claim(&survey->known, hash_shape(junction));
	size_t count = junction->crossing_count;

	if (slot->item == NULL) {
		struct contest *table =
		    arena_allocate(&survey->arena, count * count * sizeof *table);

		for (size_t a = 0; a < count; a++)
			for (size_t b = 0; b < count; b++)
				table[a * count + b] = a == b ? (struct contest){ 0, -1 }
				                              : measure(junction->crossings[a],
				                                        junction->crossings[b]);
		slot->item = table;
	}
	return slot->item;
}

static bool
are_foes(const struct junction *junction, const struct contest *table, size_t a, size_t b)
{
	const struct lane *first = junction->crossings[a], *second = junction->crossings[b];
	size_t count = junction->crossing_count;

	return a != b &&
	       (first->previous[0] == second->previous[0] || first->next[0] == second->next[0] ||
	        (table[a * count + b].to >= 0 && table[b * count + a].to >= 0));
}

/* Lanes that part or join contend there, however they are drawn. */
static struct contest
widen(struct contest contest, const struct lane *own, const struct lane *other)
{
	if (own->previous[0] == other->previous[0])
		contest = (struct contest){ 0, fmax(contest.to, 0) };
	if (own->next[0] == other->next[0])
		contest.to = own->length;
	return contest;
}

static void
add_pair(struct survey *survey, struct lane *a, struct lane *b, struct contest on_a,
         struct contest on_b)
{
	bool diverges = a->previous[0] == b->previous[0];
	bool yields = !diverges && survey->gives_way(survey->context, a, b);

	on_a = widen(on_a, a, b);
	on_b = widen(on_b, b, a);
	a->foes[a->foe_count++] =
	    (struct foe){ b, on_a.from, on_a.to, on_b.from, on_b.to, yields, diverges };
	b->foes[b->foe_count++] = (struct foe){ a,         on_b.from, on_b.to,
		                                on_a.from, on_a.to,   !diverges && !yields,
		                                diverges };
}

static void
find_foes(struct survey *survey, const struct junction *junction)
{
	const struct contest *table = find_contests(survey, junction);
	size_t count = junction->crossing_count;

	for (size_t a = 0; a < count; a++) {
		size_t foes = 0;

		for (size_t b = 0; b < count; b++)
			foes += are_foes(junction, table, a, b);
		junction->crossings[a]->foes =
		    arena_allocate(&survey->map->arena, foes * sizeof(struct foe));
		junction->crossings[a]->foe_count = 0;
	}
	for (size_t a = 0; a < count; a++)
		for (size_t b = a + 1; b < count; b++)
			if (are_foes(junction, table, a, b))
				add_pair(survey, junction->crossings[a], junction->crossings[b],
				         table[a * count + b], table[b * count + a]);
}

void
road_map_finish(struct road_map *map,
                bool (*gives_way)(void *context, const struct lane *a, const struct lane *b),
                void *context)
{
	struct survey survey = { .map = map, .gives_way = gives_way, .context = context };

	for (size_t i = 0; i < map->junctions.count; i++)
		if (map->junctions.items[i]->crossing_count > 1)
			find_foes(&survey, map->junctions.items[i]);
	map_free(&survey.known);
	arena_free(&survey.arena);
}
