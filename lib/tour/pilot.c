/* pilot.c - an agent that is driven from outside, and has no layers. It minds nobody. */
#include "tour/motion.h"
#include "tour/tourer.h"

void
pilot_take(struct tourer *agent, const struct directive *directive)
{
	struct pilot *pilot = &agent->pilot;

	if (!isnan(directive->speed)) {
		pilot->speed = directive->speed;
		pilot->rate = directive->rate;
	}
	if (!isnan(directive->steer))
		pilot->steer = directive->steer;
	if (directive->shift != 0)
		pilot->shift = directive->shift;
}

static void
find_way(struct tourer *agent, struct surroundings *around)
{
	struct agent_route *route = &agent->route;
	double effort = 0;

	route_signal(route, &agent->entity, around->timeslice);
	if (route_objective(route, &agent->entity) != NULL &&
	    route->aim != route_objective(route, &agent->entity)) {
		route_search(route, &around->router, &agent->entity, false, &effort);
		route_signal(route, &agent->entity, around->timeslice);
	}
}

/* One command a timeslice: to steer goes before a change of speed. */
void
pilot_decide(struct tourer *agent, struct surroundings *around)
{
	const struct agent_plan *plan = agent->plan;
	const struct entity *entity = &agent->entity;
	struct pilot *pilot = &agent->pilot;

	while (pilot->next < plan->directive_count &&
	       plan->script[pilot->next].time <= around->now + 1e-9)
		pilot_take(agent, &plan->script[pilot->next++]);
	if (pilot->shift != 0)
		pilot->target = entity->lane->beside[pilot->shift > 0 ? SIDE_LEFT : SIDE_RIGHT];
	pilot->shift = 0;
	if (agent->route.seen != entity->lane)
		find_way(agent, around);
	agent->action =
	    (struct action){ pilot->steer != 0 ? ACTION_CHANGE_ORIENTATION : ACTION_NONE,
		             .amount = pilot->steer };
	pilot->steer = 0;
	if (agent->action.kind == ACTION_NONE && pilot->target != NULL &&
	    !entity->lane->is_crossing && lane_road(pilot->target) == lane_road(entity->lane))
		agent->action = tourer_steer_to(agent, pilot->target, around->timeslice);
	if (agent->action.kind != ACTION_NONE)
		return;
	pilot->target = NULL;

	double change = (pilot->speed - entity->speed) / around->timeslice;
	double rate = !isnan(pilot->rate) ? pilot->rate
	              : change > 0        ? agent->traits.acceleration
	                                  : agent->traits.deceleration;
	agent->action = (struct action){ ACTION_CHANGE_SPEED,
		                         .amount = copysign(least(fabs(change), rate), change) };
}
