/* route.h - where an agent is going, and by which crossings. */
#ifndef TOUR_ROUTE_H
#define TOUR_ROUTE_H

#include "tour/world.h"

enum { AVOIDED_MAX = 4 };

/* All zeros has no destination. */
struct agent_route {
	struct destination goal, after; /* the junction of either may be NULL, for none */
	size_t goals_drawn;

	const struct junction *aim; /* that the crossings lead to; NULL if they lead nowhere */
	ARRAY(const struct lane *) crossings; /* the next one last */
	const struct lane *seen;              /* the lane for which its way was last set */
	const struct lane *wanted;            /* NULL, or another lane of its road that it needs */
	const struct lane *avoided[AVOIDED_MAX]; /* roads that are believed blocked */
};

/* Room for searches. Set map; the rest starts as zeros. */
struct router {
	const struct road_map *map;
	double top_speed;
	struct waypoint *waypoints; /* one for each lane */
	size_t searches;
	ARRAY(struct prospect) prospects;
};

void router_free(struct router *router);

/* The lane that stands for all those of a road in one direction. */
static inline const struct lane *
lane_road(const struct lane *lane)
{
	while (lane->beside[SIDE_RIGHT] != NULL)
		lane = lane->beside[SIDE_RIGHT];
	return lane;
}

/* The junction to plan for: the goal, or on the last lane to that, the one after. May be NULL. */
const struct junction *route_objective(const struct agent_route *route,
                                       const struct entity *entity);

/* Finds the quickest way to the objective, and adds the lanes that it looked at to *effort.
 * False if there is none. */
bool route_search(struct agent_route *route, struct router *router, const struct entity *entity,
                  bool may_change_lanes, double *effort);

/* Sets the entity's way: by the route as far as that holds, and then straight on. A turn that is
 * too near to be changed stays. False if it has left the route, which then leads nowhere. */
bool route_signal(struct agent_route *route, struct entity *entity, double timeslice);

/* Metres to the goal, or 0 if that is not known. */
double route_length(const struct agent_route *route, const struct entity *entity);

/* Whether it is too near its lane's end to change its turn or its lane. */
bool is_near_end(const struct entity *entity, double timeslice);

#endif
