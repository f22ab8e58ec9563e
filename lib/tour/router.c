/* router.c - the quickest way through a map, by A*. */
#include <stdlib.h>

#include "tour/motion.h"
#include "tour/route.h"

#define LANE_CHANGE_SECONDS 3.0
#define LANE_CHANGE_METRES 40.0

/* On a grid very many routes are all but equal. To overrate what is left looks at few of them,
 * and gives one that is at most so much slower than the best. */
#define GREED 1.5

/* The best that is known for the end of one lane. */
struct waypoint {
	size_t search;
	double seconds;
	const struct lane *from;
};

struct prospect {
	double estimate, seconds;
	const struct lane *lane;
};

static void
push(struct router *router, struct prospect prospect)
{
	size_t place = router->prospects.count;
	struct prospect *heap = ARRAY_PUSH(router->prospects) - place;

	for (; place > 0 && heap[(place - 1) / 2].estimate > prospect.estimate;
	     place = (place - 1) / 2)
		heap[place] = heap[(place - 1) / 2];
	heap[place] = prospect;
}

static struct prospect
pop(struct router *router)
{
	struct prospect *heap = router->prospects.items, first = heap[0];
	size_t count = --router->prospects.count, place = 0;

	for (size_t child; (child = 2 * place + 1) < count; place = child) {
		child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
		if (heap[count].estimate <= heap[child].estimate)
			break;
		heap[place] = heap[child];
	}
	heap[place] = heap[count];
	return first;
}

static void
reach(struct router *router, const struct agent_route *route, const struct lane *from,
      const struct lane *lane, double seconds)
{
	struct waypoint *waypoint = &router->waypoints[lane->number];
	double east = lane->junction->at.x - route->aim->at.x,
	       north = lane->junction->at.y - route->aim->at.y;

	for (size_t i = 0; i < AVOIDED_MAX && route->avoided[i] != NULL; i++)
		if (route->avoided[i] == lane_road(lane))
			return;
	if (waypoint->search == router->searches && waypoint->seconds <= seconds)
		return;
	*waypoint = (struct waypoint){ router->searches, seconds, from };
	push(router, (struct prospect){ seconds + GREED * sqrt(east * east + north * north) /
	                                              router->top_speed,
	                                seconds, lane });
}

/* from is NULL where the entity now is, for a route may come round to that lane again. */
static void
go_through(struct router *router, const struct agent_route *route, const struct lane *from,
           const struct lane *crossing, double seconds)
{
	const struct lane *exit = crossing->next[0];
	double total =
	    seconds + crossing->length / crossing->speed_limit + exit->length / exit->speed_limit;

	reach(router, route, crossing, exit, total);
	if (router->waypoints[exit->number].from == crossing &&
	    router->waypoints[exit->number].seconds == total)
		router->waypoints[crossing->number].from = from;
}

static void
set_out(struct router *router, const struct agent_route *route, const struct entity *entity,
        bool may_change_lanes)
{
	const struct lane *own = road_ahead(entity);
	double room = own->length - (own == entity->lane ? entity->along : 0);

	for (const struct lane *lane = lane_road(own); lane != NULL; lane = lane->beside[SIDE_LEFT])
		for (size_t i = 0; i < lane->next_count &&
		                   (lane == own || (may_change_lanes && room > LANE_CHANGE_METRES));
		     i++)
			go_through(router, route, NULL, lane->next[i],
			           lane == own ? 0 : LANE_CHANGE_SECONDS);
}

static void
prepare(struct router *router)
{
	if (router->waypoints == NULL) {
		router->waypoints =
		    memory_zeroed(router->map->lanes.count, sizeof *router->waypoints);
		for (size_t i = 0; i < router->map->lanes.count; i++)
			router->top_speed =
			    greatest(router->top_speed, router->map->lanes.items[i]->speed_limit);
	}
	router->searches++;
	router->prospects.count = 0;
}

static bool
search(struct agent_route *route, struct router *router, const struct entity *entity,
       bool may_change_lanes, double *effort)
{
	route->aim = route_objective(route, entity);
	route->crossings.count = 0;
	prepare(router);
	set_out(router, route, entity, may_change_lanes);
	while (router->prospects.count > 0) {
		struct prospect best = pop(router);
		const struct lane *lane = best.lane;

		if (best.seconds > router->waypoints[lane->number].seconds)
			continue;
		++*effort;
		if (lane->junction == route->aim) {
			for (; lane != NULL; lane = router->waypoints[lane->number].from)
				if (lane->is_crossing)
					*ARRAY_PUSH(route->crossings) = lane;
			return true;
		}
		for (size_t i = 0; i < lane->next_count; i++)
			go_through(router, route, lane, lane->next[i], best.seconds);
		for (enum side side = 0; side < SIDE_COUNT; side++)
			if (may_change_lanes && lane->beside[side] != NULL &&
			    lane->length > LANE_CHANGE_METRES)
				reach(router, route, lane, lane->beside[side],
				      best.seconds + LANE_CHANGE_SECONDS);
	}
	route->aim = NULL;
	return false;
}

/* If every way is believed blocked, it may as well take one, and wait there. */
bool
route_search(struct agent_route *route, struct router *router, const struct entity *entity,
             bool may_change_lanes, double *effort)
{
	const struct lane *avoided = route->avoided[0];
	bool is_found = search(route, router, entity, may_change_lanes, effort);

	if (!is_found && avoided != NULL) {
		route->avoided[0] = NULL;
		is_found = search(route, router, entity, may_change_lanes, effort);
		route->avoided[0] = avoided;
	}
	return is_found;
}

void
router_free(struct router *router)
{
	free(router->waypoints);
	free(router->prospects.items);
}
