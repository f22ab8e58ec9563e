/* ways.h - which way a vehicle will go, from where it has been and what others did there. */
#ifndef TOUR_WAYS_H
#define TOUR_WAYS_H

#include "base/map.h"
#include "tour/traffic.h"

enum { TURNS_MAX = 8, REMEMBERED_ROADS = 2, TURN_KINDS = 4 * 4 * 2 * 2 };

/* The recent past of one vehicle. Set origin; the rest starts as zeros. */
struct trail {
	struct point origin;
	const struct lane
	    *roads[REMEMBERED_ROADS]; /* a lane of each that it left, the last first */
};

/* What has been seen of a town's traffic. All zeros is nothing yet. Its size is bounded by the map.
 */
struct customs {
	struct map counts; /* of each crossing after each few roads */
	struct arena arena;
	struct {
		double taken, expected;
	} kinds[TURN_KINDS];
};

/* It has left this lane. */
void trail_extend(struct trail *trail, const struct lane *left);

void customs_free(struct customs *customs);

/* Learns that a vehicle took this crossing, and adds that to its trail. */
void customs_learn(struct customs *customs, struct trail *trail, const struct lane *crossing);

/* Sets the chance of each crossing at the end of a road's lane, and returns how many there are. */
size_t customs_weigh(const struct customs *customs, const struct trail *trail,
                     const struct lane *lane, double chances[TURNS_MAX]);

/* Fills an entity's way for `range` metres: by `crossing` if it is not NULL, and else by the
 * likeliest. The crossing must be the next that it can choose. */
void customs_lead(const struct customs *customs, struct trail trail, struct entity *entity,
                  const struct lane *crossing, double range);

#endif
