/* traffic.h - who is where on a map: each lane's occupants, in order. */
#ifndef TOUR_TRAFFIC_H
#define TOUR_TRAFFIC_H

#include "tour/intention.h"
#include "tour/map.h"

/* The lanes ahead that an entity's way holds, and those behind that its tail may be on. */
enum { WAY_MAX = 6, TAILS_MAX = 2 };

struct entity;

/* An entity's presence on one lane. */
struct occupant {
	struct occupant *ahead, *behind;
	struct entity *entity;
	const struct lane *lane; /* NULL if this one is not in use */
	double offset; /* its front is at entity->along + offset, maybe past the lane's end */
};

/* An agent, an obstacle or a recorded vehicle, as anyone near can see it. */
struct entity {
	const struct lane *lane; /* of its front; NULL while it is off the map */
	double along, left;      /* of the middle of its front */
	double speed, acceleration;
	double bearing; /* its heading less its lane's */
	double length, width;
	double deceleration;             /* at which it is known to be willing to brake */
	double waiting_since;            /* at its lane's end, or INFINITY */
	const struct lane *way[WAY_MAX]; /* its next lanes, then NULL if there is room */
	struct pose pose;                /* of the middle of its front */
	size_t number;                   /* breaks ties; no two entities on the map share it */
	bool is_fixed;                   /* an obstacle */
	struct title title;
	const struct template *template; /* by which others model it */

	/* For those who show it. */
	enum intention intention;
	bool has_conflict;
	const struct entity *opponent; /* in that conflict, or NULL */

	/* On its own lane, on one that it straddles, and on those that it has not yet cleared. */
	struct occupant front, aside, tails[TAILS_MAX];
};

struct lane_queue {
	struct occupant *first, *last; /* the first is furthest along */
};

struct traffic {
	const struct road_map *map;
	struct lane_queue *queues; /* one for each lane */
};

/* Borrows the map. */
struct traffic traffic_new(const struct road_map *map);
void traffic_free(struct traffic *traffic);

/* Puts an entity, wherever it was, at a place. It must then stay where it is in memory until it is
 * removed. If the lane is the next on its way or the next but one, it has driven there, and its
 * tail is on the lanes behind; else the way is emptied. Neither this nor the next sets its pose. */
void traffic_place(struct traffic *traffic, struct entity *entity, const struct lane *lane,
                   double along);

/* Moves it forward along its way. If that ends first, it is left past its lane's end. */
void traffic_advance(struct traffic *traffic, struct entity *entity, double distance);

/* Makes it present on this lane beside its own as well, or with NULL on none. */
void traffic_straddle(struct traffic *traffic, struct entity *entity, const struct lane *beside);

/* Once all have moved: puts it back in order if it has passed another, and notes a wait. */
void traffic_settle(struct traffic *traffic, struct entity *entity, double now);

void traffic_remove(struct traffic *traffic, struct entity *entity);

/* The occupants of a lane whose fronts are nearest ahead of a place and behind it, or NULL. */
void traffic_around(const struct traffic *traffic, const struct lane *lane, double along,
                    const struct entity *but, const struct occupant **ahead,
                    const struct occupant **behind);

/* The lane of a road that it is on, or is crossing to. */
static inline const struct lane *
road_ahead(const struct entity *entity)
{
	return entity->lane->is_crossing ? entity->lane->next[0] : entity->lane;
}

static inline double
occupant_front(const struct occupant *occupant)
{
	return occupant->entity->along + occupant->offset;
}

static inline double
occupant_tail(const struct occupant *occupant)
{
	return occupant_front(occupant) - occupant->entity->length;
}

#endif
