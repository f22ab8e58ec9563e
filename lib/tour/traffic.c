/* traffic.c - keep each lane's occupants in order as they move. */
#include "tour/traffic.h"

#include <stdlib.h>

#include "tour/model.h"
#include "tour/motion.h"

/* One at rest this near to where it would stop at a line is waiting there. */
#define WAITING_DISTANCE 2.0

struct traffic
traffic_new(const struct road_map *map)
{
	return (struct traffic){ map,
		                 memory_zeroed(map->lanes.count + 1, sizeof(struct lane_queue)) };
}

void
traffic_free(struct traffic *traffic)
{
	free(traffic->queues);
}

static void
leave(struct traffic *traffic, struct occupant *occupant)
{
	if (occupant->lane == NULL)
		return;

	struct lane_queue *queue = &traffic->queues[occupant->lane->number];
	*(occupant->ahead != NULL ? &occupant->ahead->behind : &queue->first) = occupant->behind;
	*(occupant->behind != NULL ? &occupant->behind->ahead : &queue->last) = occupant->ahead;
	*occupant = (struct occupant){ 0 };
}

/* The nearest occupant whose front is past a place, looked for from the nearer end. */
static struct occupant *
find_ahead(const struct lane_queue *queue, const struct lane *lane, double along)
{
	struct occupant *ahead = NULL;

	if (along < lane->length / 2) {
		for (ahead = queue->last; ahead != NULL && occupant_front(ahead) <= along;)
			ahead = ahead->ahead;
		return ahead;
	}
	for (struct occupant *next = queue->first; next != NULL && occupant_front(next) > along;
	     next = next->behind)
		ahead = next;
	return ahead;
}

static void
enter(struct traffic *traffic, struct occupant *occupant, struct entity *entity,
      const struct lane *lane, double offset)
{
	struct lane_queue *queue = &traffic->queues[lane->number];

	leave(traffic, occupant);

	struct occupant *ahead = find_ahead(queue, lane, entity->along + offset);
	*occupant = (struct occupant){ ahead, ahead != NULL ? ahead->behind : queue->first, entity,
		                       lane, offset };
	*(ahead != NULL ? &ahead->behind : &queue->first) = occupant;
	*(occupant->behind != NULL ? &occupant->behind->ahead : &queue->last) = occupant;
}

void
traffic_remove(struct traffic *traffic, struct entity *entity)
{
	leave(traffic, &entity->front);
	leave(traffic, &entity->aside);
	for (size_t i = 0; i < TAILS_MAX; i++)
		leave(traffic, &entity->tails[i]);
	entity->lane = NULL;
}

/* The front goes on to the next lane of the way, and leaves a tail behind. */
static void
go_on(struct traffic *traffic, struct entity *entity)
{
	struct occupant trail[TAILS_MAX] = { entity->front };
	const struct lane *next = entity->way[0];
	double passed = entity->lane->length;

	memcpy(trail + 1, entity->tails, sizeof trail - sizeof *trail);
	traffic_remove(traffic, entity);
	memmove(entity->way, entity->way + 1, sizeof entity->way - sizeof *entity->way);
	entity->way[WAY_MAX - 1] = NULL;
	entity->lane = next;
	entity->along -= passed;
	entity->waiting_since = INFINITY;
	enter(traffic, &entity->front, entity, next, 0);
	for (size_t i = 0; i < TAILS_MAX && trail[i].lane != NULL; i++)
		enter(traffic, &entity->tails[i], entity, trail[i].lane, trail[i].offset + passed);
}

static void
draw_in_tails(struct traffic *traffic, struct entity *entity)
{
	for (size_t i = 0; i < TAILS_MAX; i++)
		if (entity->tails[i].lane != NULL &&
		    occupant_tail(&entity->tails[i]) >= entity->tails[i].lane->length)
			leave(traffic, &entity->tails[i]);
}

void
traffic_place(struct traffic *traffic, struct entity *entity, const struct lane *lane, double along)
{
	bool has_driven =
	    entity->lane != NULL && (lane == entity->lane || lane == entity->way[0] ||
	                             (entity->way[0] != NULL && lane == entity->way[1]));

	if (!has_driven) {
		traffic_remove(traffic, entity);
		memset(entity->way, 0, sizeof entity->way);
		entity->lane = lane;
		entity->along = along;
		entity->waiting_since = INFINITY;
		enter(traffic, &entity->front, entity, lane, 0);
		return;
	}
	while (entity->lane != lane) {
		entity->along = entity->lane->length +
		                (lane == entity->way[0] ? along : entity->way[0]->length + along);
		go_on(traffic, entity);
	}
	entity->along = along;
	draw_in_tails(traffic, entity);
}

void
traffic_advance(struct traffic *traffic, struct entity *entity, double distance)
{
	entity->along += distance;
	while (entity->along > entity->lane->length && entity->way[0] != NULL)
		go_on(traffic, entity);
	draw_in_tails(traffic, entity);
}

void
traffic_straddle(struct traffic *traffic, struct entity *entity, const struct lane *beside)
{
	if (beside == NULL)
		leave(traffic, &entity->aside);
	else if (beside != entity->aside.lane)
		enter(traffic, &entity->aside, entity, beside, 0);
}

static void
keep_in_order(struct traffic *traffic, struct occupant *occupant)
{
	if (occupant->ahead != NULL && occupant_front(occupant->ahead) < occupant_front(occupant))
		enter(traffic, occupant, occupant->entity, occupant->lane, occupant->offset);
}

void
traffic_settle(struct traffic *traffic, struct entity *entity, double now)
{
	const struct lane *lane = entity->lane;

	keep_in_order(traffic, &entity->front);
	keep_in_order(traffic, &entity->aside);
	if (entity->speed < AT_REST &&
	    lane->length - entity->along <
	        entity->template->traits.stop_margin + WAITING_DISTANCE &&
	    !lane->is_crossing && entity->waiting_since > now)
		entity->waiting_since = now;
}

void
traffic_around(const struct traffic *traffic, const struct lane *lane, double along,
               const struct entity *but, const struct occupant **ahead,
               const struct occupant **behind)
{
	const struct lane_queue *queue = &traffic->queues[lane->number];

	*ahead = find_ahead(queue, lane, along);
	*behind = *ahead != NULL ? (*ahead)->behind : queue->first;
	if (*ahead != NULL && (*ahead)->entity == but)
		*ahead = (*ahead)->ahead;
	if (*behind != NULL && (*behind)->entity == but)
		*behind = (*behind)->behind;
}
