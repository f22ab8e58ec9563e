/* simulation.c - the timeslices of a world: lights, decisions, motion, collisions. */
#include <stdlib.h>

#include "base/number.h"
#include "tour/motion.h"
#include "tour/updating.h"

static void
set_time(struct simulation *simulation)
{
	simulation->around.now =
	    round((double)simulation->ticks * simulation->around.timeslice * 1e6) / 1e6;
	simulation->time.length = 0;
	float_write(&simulation->time, simulation->around.now);
	journal_set_time(simulation->around.journal, buffer_span(&simulation->time));
}

struct simulation *
simulation_new(struct world *world, struct journal *journal, struct film *film)
{
	struct simulation *simulation = memory_zeroed(1, sizeof *simulation);

	simulation->world = world;
	simulation->film = film;
	simulation->random = world->seed;
	simulation->around.traffic = traffic_new(&world->map);
	simulation->around.journal = journal;
	simulation->around.timeslice = world->timeslice;
	simulation->around.router.map = &world->map;
	simulation->phases = memory_zeroed(world->map.lights.count + 1, sizeof *simulation->phases);
	simulation->collisions = collisions_new();
	simulation_populate(simulation);
	set_time(simulation);
	return simulation;
}

static void
set_lights(struct simulation *simulation)
{
	const struct road_map *map = &simulation->world->map;
	struct journal *journal = simulation->around.journal;

	for (size_t i = 0; i < map->lights.count; i++) {
		struct light *light = map->lights.items[i];
		size_t phase = light_phase_at(light, simulation->around.now);

		light->forecast[0] = light->phases[phase].colours;
		if ((phase != simulation->phases[i] || simulation->ticks == 0) &&
		    journal_wants(journal, TOLD_LIGHT)) {
			journal_begin(journal, TOLD_LIGHT, light->title);
			journal_number(journal, "phase", (double)phase + 1);
			journal_end(journal);
		}
		simulation->phases[i] = phase;
	}
}

static void
tell_state(struct journal *journal, const struct entity *entity)
{
	double heading = entity->pose.heading * (180 / M_PI);

	journal_begin(journal, TOLD_STATE, entity->title);
	journal_number(journal, "x", entity->pose.at.x);
	journal_number(journal, "y", entity->pose.at.y);
	journal_number(journal, "speed", entity->speed);
	journal_number(journal, "acceleration", entity->acceleration);
	journal_number(journal, "heading", heading < -0.005 ? heading + 360 : heading);
	journal_word(journal, "intention", intention_names[entity->intention]);
	journal_end(journal);
}

static void
show(struct simulation *simulation)
{
	film_frame(simulation->film, simulation->around.now);
	for (size_t i = 0; i < simulation->present.count; i++)
		film_entity(simulation->film, &simulation->present.items[i]->entity);
	for (size_t i = 0; i < simulation->world->obstacles.count; i++)
		if (simulation->fixtures[i].entity.lane != NULL &&
		    !simulation->fixtures[i].obstacle->is_wall)
			film_entity(simulation->film, &simulation->fixtures[i].entity);
}

static void
decide(struct simulation *simulation)
{
	struct surroundings *around = &simulation->around;

	for (size_t i = 0; i < simulation->present.count; i++) {
		struct tourer *agent = simulation->present.items[i];

		if (agent->fate != FATE_DRIVING)
			continue;
		(agent->plan->driver == DRIVER_LAYERS ? tourer_decide : pilot_decide)(agent,
		                                                                      around);
		if (journal_wants(around->journal, TOLD_STATE))
			tell_state(around->journal, &agent->entity);
	}
}

/* Only an agent's entity can be other than fixed, and it is the agent's first member. */
static void
wreck(struct simulation *simulation, struct entity *entity)
{
	struct tourer *agent = (struct tourer *)entity;

	if (entity->is_fixed)
		return;
	entity->speed = entity->acceleration = 0;
	entity->is_fixed = true;
	entity->has_conflict = false;
	entity->opponent = NULL;
	entity->intention = INTEND_STAND;
	memset(entity->way, 0, sizeof entity->way);
	agent->fate = FATE_CRASHED;
	agent->statistics.collisions++;
	agent->statistics.ended = simulation->around.now;
	simulation->driving_count--;
}

/* The faster is said to have hit the other. Neither is wrecked yet, as it may have met a third. */
static void
meet(void *context, void *first, void *second)
{
	struct simulation *simulation = context;
	struct journal *journal = simulation->around.journal;
	struct entity *one = first, *other = second;

	if (one->is_fixed || other->speed > one->speed) {
		one = second;
		other = first;
	}
	if (journal_wants(journal, TOLD_COLLISION)) {
		journal_begin(journal, TOLD_COLLISION, one->title);
		journal_json(journal, "with", other->title.json);
		journal_number(journal, "x", one->pose.at.x);
		journal_number(journal, "y", one->pose.at.y);
		journal_number(journal, "speed", one->speed);
		journal_end(journal);
	}
	if (simulation->film != NULL)
		film_collision(simulation->film, one->pose.at);
	*ARRAY_PUSH(simulation->struck) = one;
	*ARRAY_PUSH(simulation->struck) = other;
}

static void
add_fixed_bodies(struct simulation *simulation)
{
	const struct world *world = simulation->world;

	for (size_t i = 0; i < world->obstacles.count; i++) {
		struct entity *entity = &simulation->fixtures[i].entity;

		if (entity->lane != NULL && !world->obstacles.items[i].is_wall)
			*ARRAY_PUSH(simulation->bodies) =
			    (struct body){ entity->pose, entity->pose, entity->length,
				           entity->width, entity };
	}
	for (size_t i = 0; i < world->map.walls.count; i++) {
		const struct wall *wall = &world->map.walls.items[i];
		double east = wall->to.x - wall->from.x, north = wall->to.y - wall->from.y;
		struct pose end = { wall->to, atan2(north, east) };

		*ARRAY_PUSH(simulation->bodies) =
		    (struct body){ end, end, hypot(east, north), WALL_THICKNESS,
			           &simulation->walls[i] };
	}
}

static void
move_all(struct simulation *simulation)
{
	struct tourer **present = simulation->present.items;
	size_t kept = 0;

	simulation->bodies.count = 0;
	for (size_t i = 0; i < simulation->present.count; i++) {
		struct tourer *agent = present[i];
		struct entity *entity = &agent->entity;
		struct pose before = agent->stance;

		if (agent->fate == FATE_DRIVING)
			simulation_move(simulation, agent);
		if (entity->lane == NULL)
			continue;
		if (entity->speed > 0 || entity->bearing != 0 ||
		    entity->pose.heading != before.heading)
			agent->stance = entity_take_pose(entity);
		*ARRAY_PUSH(simulation->bodies) =
		    (struct body){ before, agent->stance, entity->length, entity->width, entity };
		present[kept++] = agent;
	}
	simulation->present.count = kept;
	for (size_t i = 0; i < kept; i++)
		traffic_settle(&simulation->around.traffic, &present[i]->entity,
		               simulation->around.now);
	add_fixed_bodies(simulation);
	collisions_find(simulation->collisions, simulation->bodies.items, simulation->bodies.count,
	                meet, simulation);
	while (simulation->struck.count > 0)
		wreck(simulation, simulation->struck.items[--simulation->struck.count]);
}

bool
simulation_run(struct simulation *simulation, double until)
{
	while (simulation->around.now < simulation->world->duration &&
	       simulation->around.journal->out->error == 0 &&
	       simulation->driving_count + simulation->waiting.count > 0) {
		if (simulation->around.now >= until)
			return true;
		set_lights(simulation);
		simulation_admit(simulation);
		decide(simulation);
		if (simulation->film != NULL)
			show(simulation);
		simulation->ticks++;
		set_time(simulation);
		move_all(simulation);
	}
	return false;
}

void
simulation_direct(struct simulation *simulation, size_t agent, const struct directive *directive)
{
	pilot_take(&simulation->agents[agent], directive);
}

/* The deadlines of destinations not reached that have passed, or can no longer be met. */
static size_t
count_overdue(const struct tourer *agent, double now)
{
	const struct agent_plan *plan = agent->plan;
	bool may_yet = agent->fate == FATE_WAITING || agent->fate == FATE_DRIVING;
	size_t count = 0;

	for (size_t i = agent->statistics.arrivals; i < plan->destination_count; i++)
		count += plan->destinations[i].deadline < (may_yet ? now : INFINITY);
	return count;
}

static void
tell_statistics(struct journal *journal, const struct tourer *agent, double now)
{
	static const char *const fates[] = { "waiting", "driving", "arrived", "crashed", "left" };
	const struct statistics *own = &agent->statistics;
	const struct mind *mind = &agent->modeller.mind;
	double seconds = agent->fate == FATE_WAITING
	                     ? 0
	                     : (agent->fate == FATE_DRIVING ? now : own->ended) - own->entered;
	const struct {
		const char *name;
		size_t count;
	} counts[] = {
		{ "arrivals", own->arrivals },
		{ "missed_deadlines", own->missed_deadlines + count_overdue(agent, now) },
		{ "collisions", own->collisions },
		{ "red_lights", own->red_lights },
		{ "reactions", own->reactions },
		{ "repairs", own->repairs },
		{ "discrepancies", mind->discrepancies },
		{ "explanations", mind->explanations },
		{ "conflicts", mind->conflicts },
		{ "censored", own->censored },
		{ "suppressed", own->suppressed },
		{ "starved", own->starved },
	};

	journal_begin(journal, TOLD_STATISTICS, agent->entity.title);
	journal_word(journal, "outcome", fates[agent->fate]);
	journal_number(journal, "seconds", seconds);
	journal_number(journal, "distance", own->distance);
	for (size_t i = 0; i < COUNT_OF(counts); i++)
		journal_number(journal, counts[i].name, (double)counts[i].count);
	journal_number(journal, "resources", own->resources);
	journal_end(journal);
}

void
simulation_end(struct simulation *simulation)
{
	struct journal *journal = simulation->around.journal;

	if (simulation->film != NULL)
		show(simulation);
	for (size_t i = 0;
	     journal_wants(journal, TOLD_STATISTICS) && i < simulation->world->agents.count; i++)
		tell_statistics(journal, &simulation->agents[i], simulation->around.now);
}

void
simulation_free(struct simulation *simulation)
{
	for (size_t i = 0; i < simulation->world->agents.count; i++)
		tourer_free(&simulation->agents[i]);
	traffic_free(&simulation->around.traffic);
	router_free(&simulation->around.router);
	arena_free(&simulation->around.scratch);
	collisions_free(simulation->collisions);
	buffer_free(&simulation->time);
	free(simulation->agents);
	free(simulation->waiting.items);
	free(simulation->present.items);
	free(simulation->fixtures);
	free(simulation->walls);
	free(simulation->phases);
	free(simulation->roads.items);
	free(simulation->bodies.items);
	free(simulation->struck.items);
	free(simulation);
}
