/* comings.c - agents and obstacles come into the world, and agents reach their goals. */
#include <stdlib.h>

#include "base/random.h"
#include "tour/motion.h"
#include "tour/room.h"
#include "tour/updating.h"

/* Places that are tried for one agent in one timeslice. */
enum { TRIES_MAX = 20 };

static int
compare_departures(const void *a, const void *b)
{
	const struct tourer *first = *(struct tourer *const *)a,
			    *second = *(struct tourer *const *)b;

	if (first->plan->departure != second->plan->departure)
		return first->plan->departure < second->plan->departure ? 1 : -1;
	return (first < second) - (first > second);
}

static void
make_agents(struct simulation *simulation)
{
	const struct world *world = simulation->world;

	simulation->agents = memory_zeroed(world->agents.count + 1, sizeof *simulation->agents);
	for (size_t i = 0; i < world->agents.count; i++) {
		const struct agent_plan *plan = &world->agents.items[i];
		const struct parameters *parameters = plan->parameters;
		struct tourer *agent = *ARRAY_PUSH(simulation->waiting) = &simulation->agents[i];

		*agent = (struct tourer){
			{ .speed = plan->speed,
			  .length = parameters->length,
			  .width = parameters->width,
			  .deceleration = parameters->traits.deceleration,
			  .number = i,
			  .title = plan->title,
			  .template = plan->template },
			plan,
			parameters,
			.traits = parameters->traits,
			.pilot = { .speed = plan->speed, .rate = NAN },
		};
	}
	if (world->agents.count > 0)
		qsort(simulation->waiting.items, world->agents.count, sizeof(struct tourer *),
		      compare_departures);
}

void
simulation_populate(struct simulation *simulation)
{
	const struct world *world = simulation->world;
	const struct road_map *map = &world->map;

	make_agents(simulation);
	simulation->inert = (struct template){ .traits = { .pace = 1,
		                                           .acceleration = 1,
		                                           .deceleration = 1,
		                                           .max_deceleration = 1 },
		                               .intentions = 1U << INTEND_STAND,
		                               .holds_speed = true,
		                               .cost = 1 };
	simulation->fixtures =
	    memory_zeroed(world->obstacles.count + 1, sizeof *simulation->fixtures);
	for (size_t i = 0; i < world->obstacles.count; i++) {
		const struct obstacle *obstacle = &world->obstacles.items[i];

		simulation->fixtures[i] = (struct fixture){
			{ .length = obstacle->length,
			  .width = obstacle->width,
			  .deceleration = 1,
			  .number = world->agents.count + i,
			  .is_fixed = true,
			  .title = obstacle->title,
			  .template = &simulation->inert,
			  .intention = INTEND_STAND },
			obstacle,
		};
	}
	simulation->walls = memory_zeroed(map->walls.count + 1, sizeof *simulation->walls);
	for (size_t i = 0; i < map->walls.count; i++)
		simulation->walls[i] =
		    (struct entity){ .is_fixed = true, .title = map->walls.items[i].title };
	for (size_t i = 0; i < map->lanes.count; i++)
		if (!map->lanes.items[i]->is_crossing)
			*ARRAY_PUSH(simulation->roads) = map->lanes.items[i];
}

static const struct lane *
any_road(struct simulation *simulation)
{
	return simulation->roads.items[random_below(&simulation->random, simulation->roads.count)];
}

/* One that is drawn by chance is not the one that it sets out from, if there is another. */
static struct destination
next_destination(struct simulation *simulation, struct tourer *agent, const struct junction *from)
{
	const struct agent_plan *plan = agent->plan;
	size_t place = agent->route.goals_drawn++;
	struct destination next = place < plan->destination_count
	                              ? plan->destinations[place]
	                              : (struct destination){ NULL, INFINITY };

	if (next.junction == NULL && (place < plan->destination_count || plan->roams))
		for (size_t i = 0;
		     i < TRIES_MAX && (next.junction == NULL || next.junction == from); i++)
			next.junction = any_road(simulation)->junction;
	return next;
}

/* Those that the world puts somewhere at its start are there however tight it is. */
static bool
find_place(struct simulation *simulation, const struct tourer *agent, const struct lane **lane,
           double *along)
{
	const struct entity *entity = &agent->entity;
	const struct traffic *traffic = &simulation->around.traffic;
	double headway = agent->traits.headway;

	*lane = agent->plan->lane;
	*along = agent->plan->along;
	if (*lane != NULL)
		return simulation->ticks == 0 ||
		       traffic_has_room(traffic, entity, *lane, *along, headway);
	for (size_t i = 0; i < TRIES_MAX; i++) {
		*lane = any_road(simulation);

		double span = (*lane)->length - 2 * entity->length -
		              braking_distance(entity->speed, entity->deceleration) -
		              entity->speed * headway;
		*along =
		    entity->length + span * (double)random_below(&simulation->random, 1000) / 1000;
		if (span >= 0 && traffic_has_room(traffic, entity, *lane, *along, headway))
			return true;
	}
	return false;
}

static bool
let_in(struct simulation *simulation, struct tourer *agent)
{
	struct agent_route *route = &agent->route;
	const struct lane *lane;
	double along;

	if (!find_place(simulation, agent, &lane, &along))
		return false;
	traffic_place(&simulation->around.traffic, &agent->entity, lane, along);
	agent->stance = entity_take_pose(&agent->entity);
	route->goal = next_destination(simulation, agent, lane->junction);
	route->after = next_destination(simulation, agent, route->goal.junction);
	tourer_start(agent, &simulation->around);
	*ARRAY_PUSH(simulation->present) = agent;
	simulation->driving_count++;
	return true;
}

static void
admit_obstacles(struct simulation *simulation, double now)
{
	for (size_t i = 0; i < simulation->world->obstacles.count; i++) {
		struct fixture *fixture = &simulation->fixtures[i];
		const struct obstacle *obstacle = fixture->obstacle;
		bool is_there = obstacle->appears <= now && now < obstacle->vanishes;

		if (!is_there && fixture->entity.lane != NULL)
			traffic_remove(&simulation->around.traffic, &fixture->entity);
		if (is_there && fixture->entity.lane == NULL) {
			traffic_place(&simulation->around.traffic, &fixture->entity, obstacle->lane,
			              obstacle->along);
			entity_take_pose(&fixture->entity);
		}
	}
}

void
simulation_admit(struct simulation *simulation)
{
	struct tourer **waiting = simulation->waiting.items;
	size_t first = simulation->waiting.count, kept;
	double now = simulation->around.now + 1e-9;

	admit_obstacles(simulation, now);
	while (first > 0 && waiting[first - 1]->plan->departure <= now)
		first--;

	/* Those with a place of their own go first, lest chance take it. */
	for (int by_chance = 0; by_chance < 2; by_chance++)
		for (size_t i = simulation->waiting.count; i > first; i--)
			if ((waiting[i - 1]->plan->lane == NULL) == by_chance)
				let_in(simulation, waiting[i - 1]);
	for (kept = first; first < simulation->waiting.count; first++)
		if (waiting[first]->fate == FATE_WAITING)
			waiting[kept++] = waiting[first];
	simulation->waiting.count = kept;
}

void
simulation_note_arrival(struct simulation *simulation, struct tourer *agent)
{
	struct journal *journal = simulation->around.journal;
	struct agent_route *route = &agent->route;
	double lateness = simulation->around.now - route->goal.deadline;

	agent->statistics.arrivals++;
	agent->statistics.missed_deadlines += lateness > 1e-9;
	if (journal_wants(journal, TOLD_ARRIVED)) {
		journal_begin(journal, TOLD_ARRIVED, agent->entity.title);
		journal_json(journal, "at", route->goal.junction->title.json);
		if (isfinite(lateness))
			journal_number(journal, "late_by", greatest(lateness, 0));
		journal_end(journal);
	}
	route->goal = route->after;
	route->after = next_destination(simulation, agent, route->goal.junction);
}
