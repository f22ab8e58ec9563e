/* route.c - keep an entity's way in step with its route. */
#include "tour/route.h"

#include "tour/motion.h"

/* Beyond its braking distance and two timeslices: the metres in which a turn is signalled. */
#define SIGNALLING_DISTANCE 6.0

const struct junction *
route_objective(const struct agent_route *route, const struct entity *entity)
{
	return road_ahead(entity)->junction == route->goal.junction ? route->after.junction
	                                                            : route->goal.junction;
}

bool
is_near_end(const struct entity *entity, double timeslice)
{
	return entity->lane->length - entity->along <
	       braking_distance(entity->speed, entity->deceleration) +
	           2 * entity->speed * timeslice + SIGNALLING_DISTANCE;
}

/* A crossing from this lane that leads to the same road as the planned one; NULL if none does. */
static const struct lane *
find_like(const struct lane *lane, const struct lane *planned)
{
	if (planned->previous[0] == lane)
		return planned;
	for (size_t i = 0; i < lane->next_count; i++)
		if (lane_road(lane->next[i]->next[0]) == lane_road(planned->next[0]))
			return lane->next[i];
	return NULL;
}

/* Drops the crossings that it has taken. False if the next does not leave from its road. */
static bool
keep_up(struct agent_route *route, const struct lane *lane)
{
	const struct lane **crossings = route->crossings.items, *road = lane_road(lane);

	for (size_t left = route->crossings.count;
	     left > 0 && route->crossings.count - left < WAY_MAX; left--)
		if (lane_road(crossings[left - 1]->previous[0]) == road) {
			route->crossings.count = left;
			return true;
		}
	route->crossings.count = 0;
	return lane->junction == route->aim;
}

bool
route_signal(struct agent_route *route, struct entity *entity, double timeslice)
{
	const struct lane *lane = road_ahead(entity), *signalled = entity->way[0];
	bool is_bound = signalled != NULL && signalled->previous[0] == entity->lane &&
	                is_near_end(entity, timeslice);
	bool holds = route->aim == NULL || keep_up(route, lane);
	size_t left = holds && route->aim != NULL ? route->crossings.count : 0, count = 0;

	route->seen = entity->lane;
	route->wanted = NULL;
	if (!holds)
		route->aim = NULL;
	memset(entity->way, 0, sizeof entity->way);
	if (lane != entity->lane)
		entity->way[count++] = lane;
	while (count + 2 <= WAY_MAX && lane->next_count > 0 &&
	       !(lane->junction == route->goal.junction && route->after.junction == NULL)) {
		const struct lane *planned = left > 0 ? route->crossings.items[--left] : NULL;
		const struct lane *crossing = planned != NULL ? find_like(lane, planned) : NULL;

		if (count == 0 && planned != NULL && crossing == NULL)
			route->wanted = planned->previous[0];
		if (count == 0 && is_bound)
			crossing = signalled;
		if (crossing == NULL)
			crossing = lane->next[0];
		entity->way[count++] = crossing;
		entity->way[count++] = lane = crossing->next[0];
	}
	return holds;
}

double
route_length(const struct agent_route *route, const struct entity *entity)
{
	const struct lane *lane = road_ahead(entity);
	double length =
	    entity->lane->length - entity->along + (lane != entity->lane ? lane->length : 0);

	if (lane->junction == route->goal.junction)
		return length;
	if (route->aim != route->goal.junction)
		return 0;
	for (size_t i = 0; i < route->crossings.count; i++)
		length +=
		    route->crossings.items[i]->length + route->crossings.items[i]->next[0]->length;
	return length;
}
