/* outlook.c - find the limits, the stop line, the leader and the rivals of an entity. */
#include "tour/outlook.h"

#include "tour/motion.h"

/* How far back in a lane one looks for someone who signals for a foe. */
enum { APPROACHERS_MAX = 4 };

/* How many on an exit are looked through for the end of its queue. */
enum { JOINERS_MAX = 6 };

/* One who goes faster than this is not in a queue. */
#define FLOWING_SPEED 3.0

/* start is how far ahead the occupant's lane begins. */
static void
consider(struct outlook *outlook, const struct entity *entity, const struct occupant *occupant,
         double start)
{
	if (occupant != NULL && occupant->entity != entity &&
	    start + occupant_tail(occupant) < outlook->gap) {
		outlook->leader = occupant->entity;
		outlook->gap = start + occupant_tail(occupant);
	}
}

/* One who has turned off is in the way until the two crossings have parted. */
static void
consider_parting(struct outlook *outlook, const struct traffic *traffic,
                 const struct entity *entity, const struct lane *crossing, double start)
{
	for (size_t i = 0; i < crossing->foe_count; i++) {
		const struct foe *foe = &crossing->foes[i];
		const struct occupant *occupant =
		    foe->diverges ? traffic->queues[foe->lane->number].last : NULL;

		while (occupant != NULL && start + occupant_front(occupant) <= 0)
			occupant = occupant->ahead;
		if (occupant != NULL && occupant_tail(occupant) < foe->its_to)
			consider(outlook, entity, occupant, start);
	}
}

void
outlook_find(struct outlook *outlook, const struct traffic *traffic, const struct entity *entity,
             double range)
{
	const struct lane *lane = entity->lane;
	double start = -entity->along;

	outlook->limits[0] = (struct limit){ 0, lane->speed_limit };
	outlook->limit_count = 1;
	outlook->crossing = NULL;
	outlook->leader = NULL;
	outlook->line = outlook->gap = INFINITY;
	consider(outlook, entity, entity->front.ahead, start);
	consider(outlook, entity, entity->aside.ahead, start);
	if (lane->is_crossing)
		consider_parting(outlook, traffic, entity, lane, start);
	for (size_t i = 0;
	     i < WAY_MAX && entity->way[i] != NULL && (start += lane->length) <= range; i++) {
		lane = entity->way[i];
		if (lane->speed_limit != outlook->limits[outlook->limit_count - 1].speed)
			outlook->limits[outlook->limit_count++] =
			    (struct limit){ start, lane->speed_limit };
		if (lane->is_crossing && outlook->crossing == NULL) {
			outlook->crossing = lane;
			outlook->line = start;
		}
		if (outlook->gap < start)
			continue;
		consider(outlook, entity, traffic->queues[lane->number].last, start);
		if (lane->is_crossing)
			consider_parting(outlook, traffic, entity, lane, start);
	}
	if (outlook->gap > range) {
		outlook->leader = NULL;
		outlook->gap = INFINITY;
	}
}

/* Where the queue on a lane will end, once those who are still moving have joined it. */
static double
queue_end(const struct traffic *traffic, const struct lane *lane, double margin)
{
	const struct occupant *occupant = traffic->queues[lane->number].last;
	double taken = 0;

	for (size_t i = 0; occupant != NULL && i < JOINERS_MAX; i++, occupant = occupant->ahead) {
		const struct entity *other = occupant->entity;

		if (other->speed <= FLOWING_SPEED)
			return occupant_tail(occupant) +
			       braking_distance(other->speed, other->deceleration) - taken;
		taken += other->length + margin;
		if (occupant->ahead == NULL && other->way[0] != NULL &&
		    crossing_colour(other->way[0], 0) >= COLOUR_AMBER)
			return lane->length - taken;
	}
	return INFINITY;
}

bool
exit_is_full(const struct traffic *traffic, const struct entity *entity,
             const struct lane *crossing)
{
	double margin = entity->template->traits.minimum_gap, wanted = entity->length + margin;

	for (const struct occupant *on = traffic->queues[crossing->number].last; on != NULL;
	     on = on->ahead)
		if (on == &on->entity->front)
			wanted += on->entity->length + margin;
	return queue_end(traffic, crossing->next[0], margin) < wanted;
}

/* If there are too many, the furthest goes. */
static void
add_rival(struct rivalry *rivalry, struct rival rival)
{
	struct rival *place = rivalry->rivals + rivalry->count;

	if (rivalry->count < RIVALS_MAX) {
		rivalry->count++;
		*place = rival;
		return;
	}
	place = rivalry->rivals;
	for (size_t i = 1; i < RIVALS_MAX; i++)
		if (rivalry->rivals[i].line > place->line)
			place = &rivalry->rivals[i];
	if (rival.line < place->line)
		*place = rival;
}

static void
find_approachers(struct rivalry *rivalry, const struct traffic *traffic, const struct foe *foe,
                 double range)
{
	const struct lane *approach = foe->lane->previous[0];
	const struct occupant *occupant = traffic->queues[approach->number].first;

	for (size_t i = 0; occupant != NULL && i < APPROACHERS_MAX;
	     i++, occupant = occupant->behind) {
		const struct entity *other = occupant->entity;
		double line = approach->length - occupant_front(occupant);

		if (line > range)
			return;
		if (occupant == &other->front && other->way[0] == foe->lane)
			add_rival(rivalry, (struct rival){ other, foe, line });
		if (other->speed < AT_REST)
			return;
	}
}

void
rivalry_find(struct rivalry *rivalry, const struct traffic *traffic, const struct entity *entity,
             const struct outlook *outlook, double range)
{
	bool is_in = entity->lane->is_crossing;
	const struct lane *crossing = rivalry->crossing = is_in ? entity->lane : outlook->crossing;

	rivalry->line = is_in ? -entity->along : outlook->line;
	rivalry->is_exit_full =
	    crossing != NULL && !is_in && exit_is_full(traffic, entity, crossing);
	rivalry->count = 0;
	for (size_t i = 0; crossing != NULL && i < crossing->foe_count; i++) {
		const struct foe *foe = &crossing->foes[i];

		if (foe->diverges || rivalry->line + foe->own_to < 0)
			continue;
		for (const struct occupant *on = traffic->queues[foe->lane->number].last;
		     on != NULL && occupant_tail(on) < foe->its_to; on = on->ahead)
			add_rival(rivalry, (struct rival){ on->entity, foe, -occupant_front(on) });
		find_approachers(rivalry, traffic, foe, range - rivalry->line);
	}
}
