/* planner.c - layer P: a plan is a stack of schemas, each filled in only when its turn comes.
 *
 *	reach-destination
 *	    plan-a-route, follow-route
 *	                      drive-along-path | turn-left | turn-right | cross-junction
 *	                      | change-lane | overtake
 *	                                          start-overtake, pass-agent, finish-overtake */
#include "tour/motion.h"
#include "tour/room.h"
#include "tour/tourer.h"

/* An overtaking is not begun with less of the road left than this. */
#define OVERTAKING_SECONDS 8.0

/* How far above the limit one goes who is late, and puts arriving before the rules. */
#define RECKLESS_PACE 1.3

enum progress { BUSY, DONE, FAILED, EXPANDED };

static enum progress
push(struct planner *planner, enum intention intention)
{
	planner->stack[planner->depth++] = (struct plan_frame){ intention, 0 };
	return EXPANDED;
}

/* route is NULL unless one has just been found. */
static void
tell(const struct cycle *cycle, const char *what, const struct agent_route *route)
{
	struct journal *journal = cycle->around->journal;

	if (!journal_wants(journal, TOLD_PLAN))
		return;
	journal_begin(journal, TOLD_PLAN, cycle->agent->entity.title);
	journal_word(journal, "says", what);
	if (route != NULL) {
		journal_json(journal, "through", SPAN("["));
		for (size_t i = route->crossings.count; i > 0; i--)
			buffer_format(
			    &journal->out->buffer, "%.*s,",
			    SPAN_ARGS(route->crossings.items[i - 1]->junction->title.json));
		buffer_format(&journal->out->buffer, "%.*s]", SPAN_ARGS(route->aim->title.json));
	}
	journal_end(journal);
}

static enum progress
cruise(struct cycle *cycle)
{
	const struct tourer *agent = cycle->agent;
	double seconds = cycle->around->timeslice, speed = agent->entity.speed;
	double change =
	    cruising_speed(&cycle->views[LAYER_P]->outlook, &agent->traits, 0, speed, seconds) -
	    speed;

	cycle->situation.actions[LAYER_P] =
	    change != 0 ? (struct action){ ACTION_CHANGE_SPEED, .amount = change / seconds }
			: tourer_steer_to(agent, agent->entity.lane, seconds);
	return BUSY;
}

/* The search is made at once, but its route is not known until it has been paid for. */
static enum progress
plan_a_route(struct cycle *cycle, struct plan_frame *frame)
{
	struct tourer *agent = cycle->agent;
	struct planner *planner = &agent->planner;
	struct agent_route *route = &agent->route;

	if (route_objective(route, &agent->entity) == NULL)
		return DONE;
	if (frame->step++ == 0) {
		planner->debt = 1;
		route_search(route, &cycle->around->router, &agent->entity,
		             agent->parameters->schemas & MAY_CHANGE_LANE, &planner->debt);
		planner->aim = route->aim;
		route->aim = NULL;
	}

	double paid = least(planner->debt, cycle->resources * agent->parameters->planning_share);
	cycle->resources -= paid;
	if ((planner->debt -= paid) > 0)
		return cruise(cycle);
	route->aim = planner->aim;
	if (route->aim == NULL) {
		tell(cycle, "no-route", NULL);
		return DONE;
	}
	route->seen = NULL;
	tell(cycle, "route", route);
	return DONE;
}

static bool
has_room(const struct cycle *cycle, const struct lane *lane, double caution)
{
	const struct tourer *agent = cycle->agent;

	return traffic_has_room(&cycle->around->traffic, &agent->entity, lane, agent->entity.along,
	                        agent->traits.headway * caution);
}

static bool
may_move_to(const struct cycle *cycle, const struct lane *lane)
{
	const struct entity *entity = &cycle->agent->entity;

	return lane != NULL && cycle->around->now >= cycle->agent->planner.idle_until &&
	       entity->tails[0].lane == NULL &&
	       !is_near_end(entity, 2 * cycle->around->timeslice) && has_room(cycle, lane, 1);
}

/* The lane in which to pass the one ahead, or NULL. Only an obstacle is passed on the right. */
static const struct lane *
find_passing_lane(const struct cycle *cycle)
{
	const struct entity *entity = &cycle->agent->entity,
			    *leader = cycle->views[LAYER_P]->outlook.leader;
	const struct occupant *ahead, *behind;

	if (leader == NULL || leader->lane != entity->lane ||
	    (!leader->is_fixed &&
	     entity->lane->length - leader->along < entity->lane->speed_limit * OVERTAKING_SECONDS))
		return NULL;
	for (enum side side = SIDE_LEFT; side <= (leader->is_fixed ? SIDE_RIGHT : SIDE_LEFT);
	     side++) {
		const struct lane *lane = entity->lane->beside[side];

		if (!may_move_to(cycle, lane))
			continue;
		traffic_around(&cycle->around->traffic, lane, entity->along, entity, &ahead,
		               &behind);
		if (ahead == NULL || ahead->entity->speed > leader->speed + 1 ||
		    occupant_tail(ahead) > leader->along + 5 * entity->length)
			return lane;
	}
	return NULL;
}

static const struct lane *
towards(const struct lane *lane, const struct lane *wanted)
{
	for (const struct lane *other = lane; other != NULL; other = other->beside[SIDE_LEFT])
		if (other == wanted)
			return lane->beside[SIDE_LEFT];
	return lane->beside[SIDE_RIGHT];
}

static enum progress
follow_route(struct cycle *cycle, struct plan_frame *frame)
{
	struct tourer *agent = cycle->agent;
	struct planner *planner = &agent->planner;
	const struct lane *lane = agent->entity.lane, *wanted = agent->route.wanted;

	(void)frame;
	if (lane->is_crossing)
		return push(planner, intention_to_cross(lane));
	if (tourer_has_heard(agent, MESSAGE_HINDERED) &&
	    (agent->parameters->schemas & MAY_OVERTAKE) != 0 &&
	    (planner->target = find_passing_lane(cycle)) != NULL) {
		planner->origin = lane;
		planner->overtaken = cycle->views[LAYER_P]->outlook.leader;
		return push(planner, INTEND_OVERTAKE);
	}
	if (wanted != NULL && may_move_to(cycle, planner->target = towards(lane, wanted)))
		return push(planner, INTEND_CHANGE_LANE);
	return push(planner, INTEND_DRIVE_ALONG_PATH);
}

/* It lasts a timeslice, so that follow-route chooses afresh in each. */
static enum progress
drive(struct cycle *cycle, struct plan_frame *frame)
{
	return frame->step++ == 0 ? cruise(cycle) : DONE;
}

static enum progress
move_over(struct cycle *cycle, struct plan_frame *frame)
{
	const struct tourer *agent = cycle->agent;
	const struct lane *lane = agent->entity.lane, *target = agent->planner.target;
	struct action action;

	(void)frame;
	if (lane != target &&
	    (lane->is_crossing || lane_road(lane) != lane_road(target) ||
	     is_near_end(&agent->entity, cycle->around->timeslice) || !has_room(cycle, target, 0)))
		return FAILED;
	if ((action = tourer_steer_to(agent, target, cycle->around->timeslice)).kind == ACTION_NONE)
		return DONE;
	cycle->situation.actions[LAYER_P] = action;
	tourer_send(cycle, MESSAGE_MANOEUVRING);
	return BUSY;
}

static enum progress
pass_agent(struct cycle *cycle, struct plan_frame *frame)
{
	struct planner *planner = &cycle->agent->planner;
	const struct entity *entity = &cycle->agent->entity, *other = planner->overtaken;

	(void)frame;
	if (entity->lane != planner->target || is_near_end(entity, 2 * cycle->around->timeslice))
		return FAILED;
	if ((other->lane == planner->origin && other->along > entity->along - entity->length) ||
	    !may_move_to(cycle, planner->origin))
		return cruise(cycle);
	planner->target = planner->origin;
	return DONE;
}

/* A schema is performed, or else has steps. */
static const struct schema {
	enum progress (*perform)(struct cycle *cycle, struct plan_frame *frame);
	enum intention steps[3];
	size_t step_count;
} schemas[INTENTION_COUNT] = {
	[INTEND_REACH_DESTINATION] = { NULL, { INTEND_PLAN_A_ROUTE, INTEND_FOLLOW_ROUTE }, 2 },
	[INTEND_OVERTAKE] = { NULL,
	                      { INTEND_START_OVERTAKE, INTEND_PASS_AGENT, INTEND_FINISH_OVERTAKE },
	                      3 },
	[INTEND_PLAN_A_ROUTE] = { .perform = plan_a_route },
	[INTEND_FOLLOW_ROUTE] = { .perform = follow_route },
	[INTEND_DRIVE_ALONG_PATH] = { .perform = drive },
	[INTEND_TURN_LEFT] = { .perform = drive },
	[INTEND_TURN_RIGHT] = { .perform = drive },
	[INTEND_CROSS_JUNCTION] = { .perform = drive },
	[INTEND_CHANGE_LANE] = { .perform = move_over },
	[INTEND_START_OVERTAKE] = { .perform = move_over },
	[INTEND_PASS_AGENT] = { .perform = pass_agent },
	[INTEND_FINISH_OVERTAKE] = { .perform = move_over },
};

/* Keeps only so many frames of the plan. */
static void
repair(struct cycle *cycle, const char *why, size_t depth)
{
	cycle->agent->statistics.repairs++;
	cycle->agent->planner.depth = depth;
	tell(cycle, why, NULL);
}

static bool
is_blocked(const struct traffic *traffic, const struct lane *road)
{
	for (const struct lane *lane = road; lane != NULL; lane = lane->beside[SIDE_LEFT]) {
		const struct occupant *occupant = traffic->queues[lane->number].last;

		while (occupant != NULL && !occupant->entity->is_fixed)
			occupant = occupant->ahead;
		if (occupant == NULL)
			return false;
	}
	return true;
}

/* True if it has come to believe that a road ahead, which it could still avoid, is blocked. */
static bool
learns_of_block(struct cycle *cycle)
{
	struct tourer *agent = cycle->agent;
	const struct entity *leader = cycle->views[LAYER_P]->outlook.leader;
	const struct lane **avoided = agent->route.avoided;

	if (leader == NULL || !leader->is_fixed || leader->lane == agent->entity.lane ||
	    leader->lane->is_crossing || (agent->parameters->schemas & MAY_REROUTE) == 0)
		return false;

	const struct lane *road = lane_road(leader->lane);
	for (size_t i = 0; i < AVOIDED_MAX; i++)
		if (avoided[i] == road)
			return false;
	if (!is_blocked(&cycle->around->traffic, road))
		return false;
	memmove(avoided + 1, avoided, (AVOIDED_MAX - 1) * sizeof *avoided);
	avoided[0] = road;
	return true;
}

/* A plan is made anew when it has failed, or has been carried out and there is further to go. */
void
plan_keep_up(struct cycle *cycle)
{
	struct tourer *agent = cycle->agent;
	struct planner *planner = &agent->planner;
	struct agent_route *route = &agent->route;
	bool is_planning = planner->depth > 1 && planner->stack[1].intention == INTEND_PLAN_A_ROUTE;

	if (!route_signal(route, &agent->entity, cycle->around->timeslice))
		repair(cycle, "off-route", 0);
	else if (!is_planning && route->aim != route_objective(route, &agent->entity) &&
	         route_objective(route, &agent->entity) != NULL)
		planner->depth = 0;
}

static enum progress
advance(struct cycle *cycle)
{
	struct planner *planner = &cycle->agent->planner;
	struct plan_frame *frame = &planner->stack[planner->depth - 1];
	const struct schema *schema = &schemas[frame->intention];

	if (schema->perform != NULL)
		return schema->perform(cycle, frame);
	return frame->step < schema->step_count ? push(planner, schema->steps[frame->step++])
	                                        : DONE;
}

void
plan_ahead(struct cycle *cycle)
{
	struct tourer *agent = cycle->agent;
	struct planner *planner = &agent->planner;
	const struct parameters *parameters = agent->parameters;

	agent->traits.pace =
	    !tourer_has_heard(agent, MESSAGE_HURRY)
		? parameters->traits.pace
		: greatest(parameters->traits.pace,
	                   model_desires(&agent->modeller.own, GOAL_OBEY_REGULATIONS)
	                       ? 1
	                       : RECKLESS_PACE);
	if (learns_of_block(cycle))
		repair(cycle, "road-blocked", 0);
	if (planner->depth == 0)
		push(planner, INTEND_REACH_DESTINATION);
	for (enum progress progress; (progress = advance(cycle)) != BUSY;) {
		if (progress == DONE)
			planner->depth--;
		if (progress != FAILED)
			continue;
		/* Two that have balked each other must not try again in step. */
		planner->idle_until = cycle->around->now + (double)(2 + agent->entity.number % 3) *
		                                               cycle->around->timeslice;
		repair(cycle, "manoeuvre-abandoned", 2);
	}
	for (size_t i = 0; i < planner->depth; i++)
		cycle->situation.intentions |= 1U << planner->stack[i].intention;
}
