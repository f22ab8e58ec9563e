/* matching.c - follow a vehicle from lane to lane, and look in a grid when it is new or lost. */
#include "tour/matching.h"

#include "base/hash.h"
#include "tour/motion.h"

#define CELL 32.0     /* the side of a square of the grid */
#define ON_LANE 3.0   /* the greatest miss of one who is on the map */
#define SURE 1.0      /* a miss that needs no second opinion */
#define SLACK 4.0     /* how much further than it seemed to go it may have gone */
#define FINEST 0.0004 /* the least scatter: positions are written to the centimetre */

/* Costs, in squares of the usual miss. */
#define OPPOSITE_HEADING 16.0
#define SURPRISE 2.0

/* Lanes that one search may try, which a maze of short ones could make very many. */
enum { TRIES_MAX = 200 };

struct cell_entry {
	const struct lane *lane;
	struct cell_entry *next;
};

struct search {
	struct pose pose;
	double travelled, scatter;
	const struct lane *expected;
	struct match trial, best;
	double cost; /* of the best */
	size_t tries;
};

static uint64_t
cell_at(double x, double y)
{
	return hash_word(hash_word(0, (uint64_t)llrint(floor(x / CELL))),
	                 (uint64_t)llrint(floor(y / CELL)));
}

static void
file_in(struct matcher *matcher, uint64_t cell, const struct lane *lane)
{
	struct map_slot *slot = map_claim(&matcher->cells, cell);
	struct cell_entry *first = slot->item;

	if (first != NULL && first->lane == lane)
		return;
	slot->item = arena_allocate(&matcher->arena, sizeof *first);
	*(struct cell_entry *)slot->item = (struct cell_entry){ lane, first };
}

/* Squares that are smaller than a cell cover the line, so their corners are in all its cells. */
static void
file_line(struct matcher *matcher, const struct lane *lane, struct point from, struct point to)
{
	size_t pieces = (size_t)(hypot(to.x - from.x, to.y - from.y) / (CELL / 2)) + 1;
	double reach = CELL / 4 + ON_LANE;

	for (size_t i = 0; i < pieces; i++) {
		double share = ((double)i + 0.5) / (double)pieces;
		double x = from.x + (to.x - from.x) * share, y = from.y + (to.y - from.y) * share;

		for (unsigned corner = 0; corner < 4; corner++)
			file_in(matcher,
			        cell_at(corner & 1 ? x + reach : x - reach,
			                corner & 2 ? y + reach : y - reach),
			        lane);
	}
}

struct matcher
matcher_new(const struct road_map *map)
{
	struct matcher matcher = { .scatter = 0.1 };

	for (size_t i = 0; i < map->lanes.count; i++) {
		const struct lane *lane = map->lanes.items[i];

		for (size_t k = 0; k < lane->stretch_count; k++)
			file_line(&matcher, lane, lane_corner(lane, k), lane_corner(lane, k + 1));
	}
	return matcher;
}

void
matcher_free(struct matcher *matcher)
{
	map_free(&matcher->cells);
	arena_free(&matcher->arena);
}

/* start is how far the lane begins past the last place, or NAN if there is none. */
static void
try_lane(struct search *search, const struct lane *lane, double start)
{
	struct match *trial = &search->trial;

	trial->lane = lane;
	trial->miss = lane_locate(lane, search->pose.at, &trial->along, &trial->left);
	if (trial->miss > ON_LANE)
		return;

	/* A body lags behind its front, so in a sharp turn it may point almost anywhere. */
	double agreement =
	    isnan(search->pose.heading)
		? 1
		: cos(search->pose.heading - lane_pose(lane, trial->along, 0).heading);
	double cost = trial->miss * trial->miss / search->scatter +
	              OPPOSITE_HEADING * (1 - agreement) / 2 +
	              (lane->is_crossing && lane != search->expected ? SURPRISE : 0);

	if (!isnan(start)) {
		double excess = (start + trial->along - search->travelled) / SLACK;

		cost += excess * excess;
		trial->run = greatest(start + trial->along, 0);
	}
	if (cost < search->cost &&
	    (agreement > 0 || (!isnan(start) && (lane->is_crossing || trial->along < 3 * SLACK)))) {
		search->cost = cost;
		search->best = *trial;
	}
}

static void explore_from(struct search *search, const struct lane *lane, double start);

/* The recursion is as deep as a path is long. */
static void
explore_lane(struct search *search, const struct lane *lane, double start)
{
	size_t depth = search->trial.path_length;

	if (search->tries++ >= TRIES_MAX)
		return;
	search->trial.path[search->trial.path_length++] = lane;
	try_lane(search, lane, start);
	if (start + lane->length < 1.5 * search->travelled + SLACK && depth < WAY_MAX)
		for (size_t i = 0; i < lane->next_count; i++)
			explore_from(search, lane->next[i], start + lane->length);
	search->trial.path_length = depth;
}

static void
explore_from(struct search *search, const struct lane *lane, double start)
{
	explore_lane(search, lane, start);
	for (enum side side = 0; side < SIDE_COUNT; side++)
		if (lane->beside[side] != NULL)
			explore_lane(search, lane->beside[side], start);
}

static void
look_in_grid(const struct matcher *matcher, struct search *search)
{
	struct point at = search->pose.at;

	for (const struct cell_entry *entry =
	         map_find(&matcher->cells, cell_at(at.x, at.y), NULL, NULL);
	     entry != NULL; entry = entry->next)
		try_lane(search, entry->lane, NAN);
}

void
matcher_follow(struct matcher *matcher, struct match *match, struct pose pose, double travelled,
               const struct lane *expected)
{
	const struct search fresh = { pose, travelled, matcher->scatter, expected,
		                      .cost = INFINITY };
	struct search search = fresh;
	const struct lane *last = match->lane;

	/* Crossings from one lane overlap, so the choice of one stays open until it is left. */
	if (last != NULL && last->is_crossing)
		explore_lane(&search, last->previous[0], -match->along - last->previous[0]->length);
	else if (last != NULL)
		explore_from(&search, last, -match->along);
	*match = search.best;
	if (match->lane == NULL || match->miss > SURE + 2 * sqrt(matcher->scatter)) {
		search = fresh;
		look_in_grid(matcher, &search);
		if (match->lane == NULL ||
		    (search.best.lane != NULL && search.best.miss < match->miss / 2))
			*match = search.best;
	}
	if (match->lane != NULL)
		matcher->scatter +=
		    (greatest(match->miss * match->miss, FINEST) - matcher->scatter) / 64;
}
