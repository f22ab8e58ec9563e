/* matching.h - find the place on a map at which a vehicle was seen. */
#ifndef TOUR_MATCHING_H
#define TOUR_MATCHING_H

#include "base/map.h"
#include "tour/traffic.h"

struct match {
	const struct lane *lane; /* NULL if it is off the map */
	double along, left;
	double miss; /* from the place on the centre line */
	double run;  /* along the lanes from the place before, if there is a path */

	/* The lanes by which it came, up to `lane`; none if it was found afresh. */
	const struct lane *path[WAY_MAX + 1];
	size_t path_length;
};

struct matcher {
	struct map cells;
	struct arena arena;
	double scatter; /* the mean square of recent misses: how far positions are trusted */
};

/* Borrows the map's lanes. */
struct matcher matcher_new(const struct road_map *map);
void matcher_free(struct matcher *matcher);

/* Moves a match, which starts as zeros, on to a pose that is about `travelled` metres further. The
 * heading may be NAN. Where ways have hardly parted, the lane `expected`, or NULL, is preferred. */
void matcher_follow(struct matcher *matcher, struct match *match, struct pose pose,
                    double travelled, const struct lane *expected);

#endif
