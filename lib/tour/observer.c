/* observer.c - keep track of recorded vehicles, and run the modelling layer's cycle over them. */
#include <stdlib.h>

#include "base/hash.h"
#include "term/json_writer.h"
#include "tour/motion.h"
#include "tour/observing.h"
#include "tour/plane.h"

#define CAR_LENGTH 5.0
#define CAR_WIDTH 1.8

/* Seconds: between sweeps for those that have gone, and the least for which one is remembered. */
#define SWEEP_PERIOD 0.2
#define MEMORY 10.0

/* Seconds in which an error of speed is mostly forgotten. */
#define FADING 1.0

/* One who has stood for so many seconds with no reason in sight is expected only to edge forward.
 */
#define BALKING 0.7
#define HESITANT 0.15  /* m/s^2 */
#define MOVING_OFF 0.5 /* m/s^2 */

#define STIR 0.2            /* metres: a smaller move shows no direction */
#define DEGREES_SPEED 0.002 /* no road vehicle changes its longitude faster, in a second */

/* Of every recorded vehicle, until its habits are learnt. */
static const struct template driver = {
	.traits = { .top_speed = 100, .pace = 1, .acceleration = 2, .deceleration = 4.3,
	            .max_deceleration = 7, .headway = 1.1, .minimum_gap = 2.5, .stop_margin = 1,
	            .crossing_gap = 1.5, },
	.desires = { GOAL_AVOID_COLLISIONS, GOAL_OBEY_REGULATIONS, GOAL_REACH_DESTINATION },
	.desire_count = GOAL_COUNT,
	.intentions = ASCRIBABLE_INTENTIONS,
	.sees_lights = true,
};

struct observer *
observer_new(const struct road_map *map, struct signals *signals,
             const struct parameters *parameters, struct journal *journal, struct film *film)
{
	struct observer *observer = memory_allocate(sizeof *observer);

	*observer = (struct observer){
		.traffic = traffic_new(map),
		.matcher = matcher_new(map),
		.signals = signals,
		.town = habits_usual(),
		.mind = { &observer->traffic, journal, .depth = parameters->depth,
		          .is_trusting = true, .speed_bounds = parameters->speed_bounds,
		          .heading_bounds = parameters->heading_bounds },
		.horizon = parameters->horizon,
		.period = 1,
		.film = film,
		.seed = hash_seed(),
		.swept_at = -INFINITY,
	};
	return observer;
}

void
observer_free(struct observer *observer)
{
	for (size_t i = 0; i < observer->known.count; i++)
		free(observer->known.items[i]);
	free(observer->known.items);
	free(observer->frame.items);
	free(observer->waiting.items);
	buffer_free(&observer->scratch);
	map_free(&observer->by_name);
	customs_free(&observer->customs);
	matcher_free(&observer->matcher);
	traffic_free(&observer->traffic);
	free(observer);
}

size_t
observer_count(const struct observer *observer)
{
	return observer->count;
}

void
observer_begin(struct observer *observer, double time)
{
	observer->mind.now = time;
	observer->frame.count = 0;
}

static bool
is_called(const void *vehicle, const void *name)
{
	return span_equal(((const struct entity *)vehicle)->title.text, *(const struct span *)name);
}

static struct vehicle *
add_vehicle(struct observer *observer, const struct vehicle_sighting *sighting, uint64_t hash)
{
	struct buffer *json = &observer->scratch;

	json->length = 0;
	json_write_string(json, sighting->name);

	struct vehicle *vehicle =
	    memory_zeroed(1, sizeof *vehicle + sighting->name.length + 1 + json->length);
	char *json_start = span_put(vehicle->names, sighting->name) + 1;

	span_put(json_start, buffer_span(json));
	vehicle->entity = (struct entity){
		.length = CAR_LENGTH,
		.width = CAR_WIDTH,
		.deceleration = driver.traits.deceleration,
		.pose.at = sighting->pose.at,
		.number = observer->count++,
		.title = { { vehicle->names, sighting->name.length },
		           { json_start, json->length } },
		.template = &driver,
	};
	vehicle->hash = hash;
	vehicle->time = vehicle->looked_at = vehicle->projected_at = vehicle->stated_speed = NAN;
	vehicle->trail.origin = sighting->pose.at;
	vehicle->habits = habits_inherit(&observer->town);
	map_add(&observer->by_name, hash, vehicle);
	return *ARRAY_PUSH(observer->known) = vehicle;
}

static bool
moves_in_degrees(const struct vehicle *vehicle, const struct vehicle_sighting *sighting,
                 double moved)
{
	return moved > 0 && moved < DEGREES_SPEED * vehicle->period &&
	       fabs(sighting->pose.at.x) <= 180 && fabs(sighting->pose.at.y) <= 90 &&
	       (isnan(sighting->speed) ? vehicle->match.lane == NULL
	                               : sighting->speed > 1 && vehicle->stated_speed > 1);
}

static void
note_period(struct observer *observer, struct vehicle *vehicle, double elapsed)
{
	vehicle->is_regular = fabs(elapsed - vehicle->period) < elapsed / 100;
	vehicle->period = elapsed;
	observer->period += (least(elapsed, MEMORY) - observer->period) / 8;
}

/* Its path is the way that it took, which lets traffic_place() put its tail behind it. */
static void
place(struct observer *observer, struct vehicle *vehicle)
{
	const struct match *match = &vehicle->match;
	struct entity *entity = &vehicle->entity;

	memset(entity->way, 0, sizeof entity->way);
	for (size_t i = 0; i + 1 < match->path_length; i++) {
		if (match->path[i]->is_crossing)
			customs_learn(&observer->customs, &vehicle->trail, match->path[i]);
		if (match->path[i] == entity->lane)
			for (size_t k = i + 1; k < match->path_length && k < i + 3; k++)
				entity->way[k - i - 1] = match->path[k];
	}
	vehicle->is_new = entity->lane == NULL;
	vehicle->placed_at = observer->mind.now;
	traffic_place(&observer->traffic, entity, match->lane, match->along);
	entity->left = match->left;

	/* In a bend and just after one, a body points across its lane without meaning to leave it.
	 */
	double heading = lane_pose(match->lane, match->along, 0).heading;
	bool is_straight =
	    vehicle->has_heading && !match->lane->is_crossing &&
	    match->along > 2 * entity->length &&
	    lane_pose(match->lane, match->along - 2 * entity->length, 0).heading == heading;
	entity->bearing = is_straight ? remainder(entity->pose.heading - heading, 2 * M_PI) : 0;
}

/* Takes the speed and the heading that are stated, and else those that its last move shows. */
static void
follow(struct observer *observer, struct vehicle *vehicle, const struct vehicle_sighting *sighting,
       struct point move)
{
	struct entity *entity = &vehicle->entity;
	double moved = sqrt(point_dot(move, move));
	struct pose pose = sighting->pose;

	if (isnan(pose.heading) && moved > STIR)
		pose.heading = atan2(move.y, move.x);
	vehicle->has_heading |= !isnan(pose.heading);
	entity->pose =
	    (struct pose){ pose.at, isnan(pose.heading) ? entity->pose.heading : pose.heading };
	matcher_follow(&observer->matcher, &vehicle->match, pose, moved,
	               entity->lane != NULL && entity->lane->is_crossing ? entity->lane
	                                                                 : entity->way[0]);
	if (!isnan(sighting->speed))
		entity->speed = sighting->speed;
	else if (vehicle->period > 0)
		entity->speed =
		    (vehicle->match.path_length > 0 ? vehicle->match.run : moved) / vehicle->period;
	if (vehicle->match.lane != NULL)
		place(observer, vehicle);
	else
		traffic_remove(&observer->traffic, entity);

	/* It did not speed up from rest just because its speed was unknown. */
	vehicle->is_new |= !vehicle->has_speed;
	vehicle->has_speed = !isnan(sighting->speed) || vehicle->period > 0;
}

enum sighting_status
observer_see(struct observer *observer, const struct vehicle_sighting *sighting)
{
	uint64_t hash = hash_text(observer->seed, sighting->name);
	struct vehicle *vehicle = map_find(&observer->by_name, hash, is_called, &sighting->name);
	double now = observer->mind.now;

	if (vehicle == NULL)
		vehicle = add_vehicle(observer, sighting, hash);
	else if (vehicle->time == now)
		return SIGHTED_TWICE;
	else
		note_period(observer, vehicle, now - vehicle->time);

	struct point move = point_between(vehicle->entity.pose.at, sighting->pose.at);
	if (moves_in_degrees(vehicle, sighting, sqrt(point_dot(move, move))))
		return SIGHTED_IN_DEGREES;
	follow(observer, vehicle, sighting, move);
	vehicle->time = now;
	vehicle->stated_speed = sighting->speed;
	*ARRAY_PUSH(observer->frame) = vehicle;
	return vehicle->match.lane != NULL ? SIGHTED_ON_MAP : SIGHTED_OFF_MAP;
}

/* One who is overdue is taken off the road, and later forgotten. */
static void
sweep(struct observer *observer)
{
	size_t kept = 0;

	observer->swept_at = observer->mind.now;
	for (size_t i = 0; i < observer->known.count; i++) {
		struct vehicle *vehicle = observer->known.items[i];
		double unseen = observer->mind.now - vehicle->time;
		double period = greatest(vehicle->period, observer->period);

		if (unseen > (vehicle->is_regular ? 0.99 * vehicle->period : 3 * period))
			traffic_remove(&observer->traffic, &vehicle->entity);
		if (unseen <= MEMORY + 3 * period) {
			observer->known.items[kept++] = vehicle;
			continue;
		}
		map_remove_item(&observer->by_name, vehicle->hash, vehicle);
		free(vehicle);
	}
	observer->known.count = kept;
}

/* Small errors of one sign add up, so that a discrepancy shows however often a vehicle is seen. */
static bool
is_surprising(struct observer *observer, struct vehicle *vehicle, double elapsed)
{
	struct model *model = &vehicle->model;
	bool was_stopping = model->intention == INTEND_STAND || (model->heeds & HEED_LINE) != 0;

	model->expected_acceleration += vehicle->shortfall * exp(-elapsed / FADING) / elapsed;
	vehicle->shortfall = greatest(0, model->speed + model->expected_acceleration * elapsed) -
	                     vehicle->entity.speed;
	if (!model_observe(model, &observer->mind))
		return was_stopping && model->acceleration > MOVING_OFF;
	vehicle->shortfall = 0;
	return true;
}

static void
observe_vehicle(struct observer *observer, struct vehicle *vehicle)
{
	struct model *model = &vehicle->model;
	struct entity *entity = &vehicle->entity;
	double elapsed = observer->mind.now - model->time;

	traffic_settle(&observer->traffic, entity, observer->mind.now);
	if (vehicle->is_new) {
		model_start(model, entity, &driver, observer->mind.now);
		vehicle->choice.lane = NULL;
		vehicle->was_free = false;
		vehicle->shortfall = 0;
		elapsed = 0;
	}
	vehicle->balked = entity->speed < AT_REST && model->expected_acceleration > 0
	                      ? vehicle->balked + elapsed
	                      : 0;
	vehicle->is_surprising = elapsed > 0 && is_surprising(observer, vehicle, elapsed);
	entity->acceleration = model->acceleration;
	habits_learn(&vehicle->habits, &observer->town, model, elapsed, vehicle->was_free);
	if (vehicle->balked > BALKING)
		model->traits.acceleration = HESITANT;
	foresight_choose(observer, vehicle);
}

static void
shoot(struct observer *observer)
{
	const struct road_map *map = observer->traffic.map;
	struct mind present = observer->mind;

	present.step = 0;
	for (size_t i = 0; i < map->lights.count; i++)
		signals_forecast(observer->signals, map->lights.items[i], &present);
	film_frame(observer->film, observer->mind.now);
	for (size_t i = 0; i < observer->known.count; i++) {
		struct vehicle *vehicle = observer->known.items[i];
		struct entity *entity = &vehicle->entity;

		entity->intention = vehicle->model.intention;
		entity->has_conflict =
		    vehicle->projected_at == observer->mind.now && vehicle->projection.has_conflict;
		entity->opponent = entity->has_conflict ? vehicle->projection.conflict.other : NULL;
		if (entity->lane != NULL || vehicle->time == observer->mind.now)
			film_entity(observer->film, entity);
	}
}

void
observer_end(struct observer *observer)
{
	struct mind *mind = &observer->mind;
	struct vehicle **frame = observer->frame.items;
	size_t count = observer->frame.count;

	mind->step = observer->period > 0.75 ? 1 : 0.5;
	mind->steps = (size_t)least(ceil(observer->horizon / mind->step), STEPS_MAX);
	if (mind->now - observer->swept_at >= SWEEP_PERIOD)
		sweep(observer);
	for (size_t i = 0; i < count; i++)
		if (frame[i]->entity.lane != NULL)
			observe_vehicle(observer, frame[i]);
	for (size_t i = 0; i < count; i++)
		if (frame[i]->entity.lane != NULL)
			foresight_project(observer, frame[i]);
	for (size_t i = 0; i < count; i++)
		foresight_predict(observer, frame[i]);
	if (observer->film != NULL)
		shoot(observer);
}
