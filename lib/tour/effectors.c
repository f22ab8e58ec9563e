/* effectors.c - carry out an agent's command, and tell what it has come to by that. */
#include "tour/motion.h"
#include "tour/updating.h"

/* Nearer than this to the middle of its lane is on it. */
#define CENTRED 0.001

struct pose
entity_take_pose(struct entity *entity)
{
	struct pose body = lane_pose(entity->lane, entity->along, entity->left);

	/* In a bend, the body is the chord from its tail to its front. */
	if (entity->lane->is_crossing || entity->tails[0].lane != NULL) {
		const struct occupant *rear = &entity->front;

		for (size_t i = 0; i < TAILS_MAX && entity->tails[i].lane != NULL; i++)
			rear = &entity->tails[i];

		struct point tail = lane_pose(rear->lane, occupant_tail(rear), entity->left).at;
		body.heading = atan2(body.at.y - tail.y, body.at.x - tail.x);
	}
	entity->pose = (struct pose){ body.at, body.heading + entity->bearing };
	return body;
}

/* It is of the lane that its middle is in, and present on the next while it is over the marking or
 * making for it. A kerb holds it. */
static void
move_sideways(struct traffic *traffic, struct entity *entity, double shift)
{
	const struct lane *beside;

	entity->left += shift;
	while ((beside = entity->lane->beside[entity->left > 0 ? SIDE_LEFT : SIDE_RIGHT]) != NULL &&
	       fabs(entity->left) > entity->lane->width / 2) {
		entity->left -= copysign(entity->lane->width + beside->width, entity->left) / 2;
		traffic_place(traffic, entity, beside, entity->along);
	}
	if (beside == NULL)
		entity->left = copysign(
		    least(fabs(entity->left), greatest(0, entity->lane->width - entity->width) / 2),
		    entity->left);
	if (fabs(entity->left) < CENTRED)
		entity->left = 0;

	bool is_over = fabs(entity->left) + entity->width / 2 > entity->lane->width / 2;
	traffic_straddle(traffic, entity, is_over || entity->left * shift > 0 ? beside : NULL);
}

static void
tell_crossing(struct simulation *simulation, struct tourer *agent, const struct lane *crossing)
{
	struct journal *journal = simulation->around.journal;

	agent->statistics.red_lights += crossing_colour(crossing, 0) == COLOUR_RED;
	if (!journal_wants(journal, TOLD_CROSSED))
		return;
	journal_begin(journal, TOLD_CROSSED, agent->entity.title);
	journal_json(journal, "at", crossing->junction->title.json);
	journal_word(journal, "to", intention_names[intention_to_cross(crossing)]);
	if (crossing->light != NULL)
		journal_word(journal, "light", colour_name(crossing_colour(crossing, 0)));
	journal_number(journal, "speed", agent->entity.speed);
	journal_end(journal);
}

static void
take_off_map(struct simulation *simulation, struct tourer *agent, enum fate fate)
{
	struct journal *journal = simulation->around.journal;

	if (fate == FATE_LEFT && journal_wants(journal, TOLD_LEFT)) {
		journal_begin(journal, TOLD_LEFT, agent->entity.title);
		journal_json(journal, "at", agent->entity.lane->junction->title.json);
		journal_end(journal);
	}
	agent->fate = fate;
	agent->statistics.ended = simulation->around.now;
	simulation->driving_count--;
	traffic_remove(&simulation->around.traffic, &agent->entity);
}

/* Whether it would leave the map through someone. Off the map, it would be in no collision. */
static bool
is_barred_from_leaving(const struct entity *entity, double seconds)
{
	if (entity->way[0] != NULL || entity->along >= entity->lane->length)
		return false;
	for (const struct occupant *on = entity->front.ahead; on != NULL; on = on->ahead)
		if (occupant_tail(on) + on->entity->speed * seconds < entity->lane->length)
			return true;
	return false;
}

/* Goes to the end of its lane, and just past it. False if that takes it off the map. */
static bool
pass_end(struct simulation *simulation, struct tourer *agent)
{
	struct entity *entity = &agent->entity;
	bool arrives =
	    !entity->lane->is_crossing && entity->lane->junction == agent->route.goal.junction;

	if (arrives)
		simulation_note_arrival(simulation, agent);
	if (entity->way[0] == NULL)
		route_signal(&agent->route, entity, simulation->around.timeslice);
	if (entity->way[0] == NULL || (arrives && agent->route.goal.junction == NULL)) {
		take_off_map(simulation, agent,
		             arrives && agent->route.goal.junction == NULL ? FATE_ARRIVED
		                                                           : FATE_LEFT);
		return false;
	}
	if (entity->way[0]->is_crossing)
		tell_crossing(simulation, agent, entity->way[0]);
	traffic_place(&simulation->around.traffic, entity, entity->way[0], 0);
	return true;
}

void
simulation_move(struct simulation *simulation, struct tourer *agent)
{
	struct entity *entity = &agent->entity;
	const struct traits *traits = &agent->traits;
	struct traffic *traffic = &simulation->around.traffic;
	double seconds = simulation->around.timeslice, speed = entity->speed;

	if (agent->action.kind == ACTION_CHANGE_SPEED) {
		speed += greatest(-traits->max_deceleration,
		                  least(agent->action.amount, traits->acceleration)) *
		         seconds;
		speed = speed < 1e-9 ? 0 : least(speed, greatest(traits->top_speed, entity->speed));
	}
	entity->acceleration = (speed - entity->speed) / seconds;
	entity->speed = speed;
	entity->bearing =
	    agent->action.kind == ACTION_CHANGE_ORIENTATION ? agent->action.amount : 0;
	if (entity->bearing != 0 || entity->left != 0)
		move_sideways(traffic, entity,
		              sin(entity->bearing) * greatest(speed, EDGING_SPEED) * seconds);

	double distance = speed * seconds;
	agent->statistics.distance += distance;
	while (entity->along + distance > entity->lane->length) {
		if (is_barred_from_leaving(entity, seconds)) {
			traffic_place(traffic, entity, entity->lane, entity->lane->length);
			return;
		}
		distance -= entity->lane->length - entity->along;
		if (!pass_end(simulation, agent))
			return;
	}
	traffic_place(traffic, entity, entity->lane, entity->along + distance);
}
