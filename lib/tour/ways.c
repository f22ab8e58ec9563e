/* ways.c - count turns, and weigh them.
 *
 * A turn's chance starts as that of its kind anywhere in the town. What was seen at this lane then
 * outweighs that as it mounts up, and so in turn does what was seen after the same roads. */
#include "tour/ways.h"

#include "base/hash.h"
#include "tour/motion.h"
#include "tour/plane.h"

/* As many turns as it takes for what is seen in a context to count for half. */
#define DOUBT 4.0

static size_t
choices_of(const struct lane *lane)
{
	return lane->next_count < TURNS_MAX ? lane->next_count : TURNS_MAX;
}

/* People go the short way, so it matters whether a turn leads on from where they set out. */
static size_t
kind_of(const struct trail *trail, const struct lane *crossing)
{
	const struct lane *exit = crossing->next[0];
	struct point start = exit->stretches[0].from;
	struct point come = point_between(trail->origin, start);
	struct point go = point_between(start, lane_pose(exit, exit->length, 0).at);
	double onward = point_dot(come, go) / sqrt(point_dot(come, come) * point_dot(go, go) + 1);
	size_t progress = (size_t)(onward > -0.4) + (onward > 0.2) + (onward > 0.7);

	return (((size_t)crossing->turn * 4 + progress) * 2 + (trail->roads[0] == NULL)) * 2 +
	       (exit->next_count == 0);
}

static void
weigh_kinds(const struct customs *customs, const struct trail *trail, const struct lane *lane,
            double *chances)
{
	static const double at_first[] = {
		[TURN_STRAIGHT] = 1.5, [TURN_LEFT] = 0.8, [TURN_RIGHT] = 0.8, [TURN_BACK] = 0.2
	};
	double sum = 0;

	for (size_t i = 0; i < choices_of(lane); i++) {
		size_t kind = kind_of(trail, lane->next[i]);

		sum += chances[i] =
		    (customs->kinds[kind].taken + 2 * at_first[lane->next[i]->turn]) /
		    (customs->kinds[kind].expected + 2);
	}
	for (size_t i = 0; i < choices_of(lane); i++)
		chances[i] /= sum;
}

/* The lanes of a road share the text of its name, whose address therefore stands for the road. */
static uint64_t
add_road(uint64_t context, const struct lane *lane)
{
	return hash_word(context, lane != NULL ? (uintptr_t)lane->road.text.bytes : 1);
}

/* Of one crossing in one context: how often it was taken, and how often its kind said it would be.
 */
struct turn_count {
	double taken, expected;
};

size_t
customs_weigh(const struct customs *customs, const struct trail *trail, const struct lane *lane,
              double chances[TURNS_MAX])
{
	uint64_t context = hash_word(0, lane->number + 1);
	size_t count = choices_of(lane);

	if (count <= 1) {
		chances[0] = 1;
		return count;
	}
	weigh_kinds(customs, trail, lane, chances);
	for (size_t depth = 0; depth <= REMEMBERED_ROADS; depth++) {
		const struct turn_count *tallies = map_find(&customs->counts, context, NULL, NULL);
		double sum = 0;

		if (tallies == NULL)
			break;
		for (size_t i = 0; i < count; i++)
			sum += chances[i] *=
			    (tallies[i].taken + DOUBT) / (tallies[i].expected + DOUBT);
		for (size_t i = 0; i < count; i++)
			chances[i] /= sum;
		if (depth < REMEMBERED_ROADS)
			context = add_road(context, trail->roads[depth]);
	}
	return count;
}

void
trail_extend(struct trail *trail, const struct lane *left)
{
	memmove(trail->roads + 1, trail->roads, sizeof trail->roads - sizeof *trail->roads);
	trail->roads[0] = left;
}

static struct turn_count *
claim_tallies(struct customs *customs, uint64_t context, size_t count)
{
	struct map_slot *slot = map_claim(&customs->counts, context);
	size_t size = count * sizeof(struct turn_count);

	if (slot->item == NULL)
		slot->item = memset(arena_allocate(&customs->arena, size), 0, size);
	return slot->item;
}

void
customs_learn(struct customs *customs, struct trail *trail, const struct lane *crossing)
{
	const struct lane *lane = crossing->previous[0];
	uint64_t context = hash_word(0, lane->number + 1);
	size_t count = choices_of(lane);
	double chances[TURNS_MAX];

	weigh_kinds(customs, trail, lane, chances);
	for (size_t i = 0; i < count && count > 1; i++) {
		size_t kind = kind_of(trail, lane->next[i]);

		customs->kinds[kind].taken += lane->next[i] == crossing;
		customs->kinds[kind].expected += 1 / (double)count;
	}
	for (size_t depth = 0; depth <= REMEMBERED_ROADS && count > 1; depth++) {
		struct turn_count *tallies = claim_tallies(customs, context, count);
		double sum = 0;

		for (size_t i = 0; i < count; i++) {
			double factor = (tallies[i].taken + DOUBT) / (tallies[i].expected + DOUBT);

			tallies[i].taken += lane->next[i] == crossing;
			tallies[i].expected += chances[i];
			sum += chances[i] *= factor;
		}
		for (size_t i = 0; i < count; i++)
			chances[i] /= sum;
		if (depth < REMEMBERED_ROADS)
			context = add_road(context, trail->roads[depth]);
	}
	trail_extend(trail, lane);
}

static const struct lane *
likeliest(const struct customs *customs, const struct trail *trail, const struct lane *lane)
{
	double chances[TURNS_MAX];
	size_t count = customs_weigh(customs, trail, lane, chances), best = 0;

	for (size_t i = 1; i < count; i++)
		if (chances[i] > chances[best])
			best = i;
	return lane->next[best];
}

void
customs_lead(const struct customs *customs, struct trail trail, struct entity *entity,
             const struct lane *crossing, double range)
{
	const struct lane *lane = entity->lane;
	double ahead = lane->length - entity->along;

	memset(entity->way, 0, sizeof entity->way);
	for (size_t i = 0; i < WAY_MAX && lane->next_count > 0; i++) {
		if (lane->is_crossing) {
			trail_extend(&trail, lane->previous[0]);
			lane = lane->next[0];
		} else if (crossing != NULL) {
			lane = crossing;
			crossing = NULL;
		} else if (ahead <= range) {
			lane = likeliest(customs, &trail, lane);
		} else {
			return;
		}
		entity->way[i] = lane;
		ahead += lane->length;
	}
}

void
customs_free(struct customs *customs)
{
	map_free(&customs->counts);
	arena_free(&customs->arena);
}
