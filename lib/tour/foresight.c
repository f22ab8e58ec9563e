/* foresight.c - project a recorded vehicle along each way open to it, and predict its place. */
#include "tour/motion.h"
#include "tour/observing.h"
#include "tour/plane.h"

static const double horizons[] = { 1, 3, FORESIGHT };

/* Of those not seen in this frame, so many in a row are carried forward as leaders. */
enum { CARRIED_MAX = 6, MEDIAN_ROUNDS = 6 };

/* The share of a way's first chance that no evidence takes from it. */
#define OPEN_MIND 0.03

/* One who must give way sees whether it is clear from so many metres before where it would wait,
 * and passes there at this speed. */
#define VIEW 4.5
#define WARY_SPEED 4.5

/* Metres by which a place is unsure for each second ahead, whichever way is taken. */
#define BLUR 1.0
#define SETTLED 0.01 /* metres: a smaller move of the median is not worth a round */

#define LENGTH_MIN 1.0
#define LENGTH_MAX 10.0

/* Bayes' rule, with long tails, since a driver may slow for something that is not seen. */
static void
weigh_evidence(struct turn_choice *choice, double acceleration)
{
	double sum = 0;

	for (size_t i = 0; i < choice->count; i++) {
		double misfit = acceleration - choice->acceleration[i];
		double spread = 1 + misfit * misfit;

		sum += choice->chance[i] /= spread * spread * sqrt(spread);
	}
	for (size_t i = 0; i < choice->count; i++)
		choice->chance[i] =
		    (1 - OPEN_MIND) * choice->chance[i] / sum + OPEN_MIND * choice->prior[i];
}

void
foresight_choose(struct observer *observer, struct vehicle *vehicle)
{
	struct entity *entity = &vehicle->entity;
	struct turn_choice *choice = &vehicle->choice;
	const struct lane *lane = road_ahead(entity);

	if (lane != choice->lane) {
		struct trail trail = vehicle->trail;

		if (entity->lane->is_crossing)
			trail_extend(&trail, entity->lane->previous[0]);
		choice->lane = lane;
		choice->count = customs_weigh(&observer->customs, &trail, lane, choice->prior);
		memcpy(choice->chance, choice->prior, sizeof choice->chance);
	} else if (choice->is_telling) {
		weigh_evidence(choice, entity->acceleration);
	}
	choice->is_telling = false;
	choice->best = 0;
	for (size_t i = 1; i < choice->count; i++)
		if (choice->chance[i] > choice->chance[choice->best])
			choice->best = i;
	customs_lead(&observer->customs, vehicle->trail, entity,
	             choice->count > 0 ? lane->next[choice->best] : NULL,
	             vehicle_range(observer, vehicle));
}

/* One who must give way comes up slowly enough to stop, until the view opens. */
static void
add_caution(struct outlook *outlook, const struct model *model, const struct lane *crossing,
            double line)
{
	enum colour colour = crossing_colour(crossing, 0);
	double view = line + crossing->waiting_place - VIEW;
	size_t place = outlook->limit_count;

	if ((colour == COLOUR_NONE ? crossing->sign == SIGN_NONE : colour != COLOUR_GREEN) &&
	    crossing->waiting_place == 0)
		return;
	if (view <= 0 || place + 2 > COUNT_OF(outlook->limits))
		return;
	while (outlook->limits[place - 1].from > view)
		place--;
	memmove(outlook->limits + place + 2, outlook->limits + place,
	        (outlook->limit_count - place) * sizeof *outlook->limits);
	outlook->limit_count += 2;

	double usual = outlook->limits[place - 1].speed;
	outlook->limits[place] =
	    (struct limit){ view, least(usual, WARY_SPEED / model->traits.pace) };
	outlook->limits[place + 1] = (struct limit){ view, usual };
}

static void
add_cautions(struct observer *observer, struct outlook *outlook, const struct model *model,
             double range)
{
	const struct entity *entity = model->entity;
	const struct lane *lane = entity->lane;
	double start = -entity->along;

	for (size_t i = 0; lane != NULL && start <= range;
	     lane = i < WAY_MAX ? entity->way[i++] : NULL) {
		if (lane->light != NULL)
			signals_forecast(observer->signals, lane->light, &observer->mind);
		if (lane->is_crossing)
			add_caution(outlook, model, lane, start);
		start += lane->length;
	}
}

/* No limit ahead lets it go faster, and to know so keeps far things from being looked into. */
static void
bound_top_speed(struct traits *traits, const struct outlook *outlook)
{
	double fastest = 0;

	for (size_t i = 0; i < outlook->limit_count; i++)
		fastest = greatest(fastest, outlook->limits[i].speed * traits->pace);
	traits->top_speed = least(traits->top_speed, fastest);
}

static void
look(struct observer *observer, struct model_projection *projection, struct rivalry *rivalry,
     double range)
{
	const struct entity *entity = projection->model->entity;
	struct outlook *outlook = &projection->outlook;

	outlook_find(outlook, &observer->traffic, entity, range);
	bound_top_speed(&projection->model->traits, outlook);
	add_cautions(observer, outlook, projection->model, range);
	rivalry_find(rivalry, &observer->traffic, entity, outlook, range);
	projection->rivalry = rivalry;
	projection->leader = NULL;
}

static void
link_to_leader(const struct observer *observer, struct model_projection *projection)
{
	struct vehicle *leader = vehicle_of(projection->outlook.leader);

	if (leader != NULL && leader->projected_at == observer->mind.now)
		projection->leader = &leader->projection;
}

static void
look_ahead(struct observer *observer, struct vehicle *vehicle)
{
	vehicle->projection.model = &vehicle->model;
	look(observer, &vehicle->projection, &vehicle->rivalry, vehicle_range(observer, vehicle));
}

/* Whether it has the road to itself for the next step or two. */
static bool
is_free(struct model_projection *projection, const struct mind *mind)
{
	const struct outlook *outlook = &projection->outlook;
	const struct traits *traits = &projection->model->traits;
	double speed = projection->speed[0], faster = speed + 1;
	double room = braking_distance(faster, traits->deceleration) + faster * mind->step;

	if (outlook->leader != NULL &&
	    following_speed(projection, mind, 0, faster, mind->step) < faster)
		return false;
	return outlook->line > room &&
	       (!projection->model->lane->is_crossing || projection->hold_until == 0);
}

/* Behind one who stands in a queue, the gap shows how long that one is. */
static void
learn_length(const struct vehicle *vehicle)
{
	const struct outlook *outlook = &vehicle->projection.outlook;
	struct vehicle *leader = vehicle_of(outlook->leader);

	if (leader == NULL || leader->entity.speed >= AT_REST || vehicle->entity.speed >= AT_REST ||
	    vehicle->entity.acceleration != 0 || leader->entity.lane != vehicle->entity.lane)
		return;

	double length = leader->entity.length + outlook->gap - vehicle->model.traits.minimum_gap;
	if (length > LENGTH_MIN && length < LENGTH_MAX && !vehicle->is_new)
		leader->entity.length = length;
}

static void
reason(struct observer *observer, struct vehicle *vehicle)
{
	struct model_projection *projection = &vehicle->projection;
	struct mind *mind = &observer->mind;
	unsigned known = vehicle->model.heeds;

	link_to_leader(observer, projection);
	projection_start(projection, mind);
	if (vehicle->is_surprising)
		projection_explain(projection, mind);
	vehicle->is_surprising = false;
	projection_foresee(projection, mind, false, known);
	vehicle->projected_at = mind->now;
	vehicle->was_free = is_free(projection, mind);
}

/* Moves one who was not seen in this frame to where it must now be. */
static void
carry_forward(struct observer *observer, struct vehicle *vehicle)
{
	double now = observer->mind.now;

	traffic_advance(&observer->traffic, &vehicle->entity,
	                vehicle->entity.speed * (now - vehicle->placed_at));
	vehicle->placed_at = now;
}

void
foresight_project(struct observer *observer, struct vehicle *vehicle)
{
	double now = observer->mind.now;

	/* A ring of vehicles ends where it began, at one that has been looked at. */
	for (size_t carried = 0; vehicle != NULL && vehicle->looked_at != now;) {
		vehicle->looked_at = now;
		*ARRAY_PUSH(observer->waiting) = vehicle;
		look_ahead(observer, vehicle);

		struct vehicle *leader = vehicle_of(vehicle->projection.outlook.leader);
		if (leader != NULL && leader->placed_at != now) {
			carry_forward(observer, leader);
			look_ahead(observer, vehicle);
			leader = vehicle_of(vehicle->projection.outlook.leader);
		}
		if (leader != NULL && leader->time != now && ++carried > CARRIED_MAX)
			break;
		vehicle = leader;
	}
	while (observer->waiting.count > 0)
		reason(observer, observer->waiting.items[--observer->waiting.count]);
}

static struct point
place_ahead(const struct entity *entity, double distance, double left)
{
	const struct lane *lane = entity->lane;
	double along = entity->along + distance;

	for (size_t i = 0; i < WAY_MAX && entity->way[i] != NULL && along > lane->length; i++) {
		along -= lane->length;
		lane = entity->way[i];
	}
	if (along <= lane->length)
		return lane_pose(lane, along, left).at;

	/* The last lane may be drawn a hundred times as long as it is, which must not scale the
	 * rest. */
	struct pose end = lane_pose(lane, lane->length, left);
	return point_moved(end.at, (struct point){ cos(end.heading), sin(end.heading) },
	                   along - lane->length, 0);
}

static void
trace(struct model_projection *projection, const struct mind *mind, struct point *places)
{
	const struct entity *entity = projection->model->entity;

	for (size_t i = 0; i < COUNT_OF(horizons); i++) {
		size_t step = (size_t)lrint(horizons[i] / mind->step);

		projection_extend(projection, mind, step);

		/* It drifts back to the middle of its lane as it drives. */
		double distance = projection->distance[step];
		places[i] = place_ahead(entity, distance, entity->left * 20 / (20 + distance));
	}
}

/* Projects a twin of the vehicle, of which nothing is told, through another crossing. */
static double
suppose(struct observer *observer, const struct vehicle *vehicle, const struct lane *crossing,
        struct point *places)
{
	struct journal silent = { 0 };
	struct mind mind = observer->mind;
	struct entity entity = vehicle->entity;
	struct model model = vehicle->model;
	struct model_projection projection;
	struct rivalry rivalry;
	double range = vehicle_range(observer, vehicle);

	mind.journal = &silent;
	model.entity = &entity;
	projection.model = &model;
	customs_lead(&observer->customs, vehicle->trail, &entity, crossing, range);
	look(observer, &projection, &rivalry, range);
	link_to_leader(observer, &projection);
	projection_start(&projection, &mind);
	projection_foresee(&projection, &mind, false, 0);
	trace(&projection, &mind, places);
	return model.expected_acceleration;
}

/* The point that is nearest on average to places with these chances, by Weiszfeld's rounds. */
static struct point
median_of(struct point (*places)[COUNT_OF(horizons)], const struct turn_choice *choice,
          size_t horizon)
{
	struct point median = places[choice->best][horizon];
	double blur = BLUR * horizons[horizon];

	for (int round = 0; round < MEDIAN_ROUNDS; round++) {
		struct point pull = { 0, 0 };
		double sum = 0;

		for (size_t i = 0; i < choice->count; i++) {
			struct point to = point_between(median, places[i][horizon]);
			double weight = choice->chance[i] / sqrt(point_dot(to, to) + blur * blur);

			pull = (struct point){ pull.x + to.x * weight, pull.y + to.y * weight };
			sum += weight;
		}
		if (point_dot(pull, pull) < SETTLED * SETTLED * sum * sum)
			break;
		median = (struct point){ median.x + pull.x / sum, median.y + pull.y / sum };
	}
	return median;
}

static void
foresee_places(struct observer *observer, struct vehicle *vehicle, struct point *result)
{
	struct turn_choice *choice = &vehicle->choice;
	struct model_projection *projection = &vehicle->projection;
	struct point places[TURNS_MAX][COUNT_OF(horizons)];
	double speed = vehicle->entity.speed;

	trace(projection, &observer->mind, result);
	choice->is_telling =
	    choice->count > 1 &&
	    projection->outlook.line <
		FORESIGHT * greatest(speed, least(speed + 5, vehicle->entity.lane->speed_limit)) +
		    5;
	if (!choice->is_telling)
		return;
	for (size_t i = 0; i < choice->count; i++) {
		if (i != choice->best) {
			choice->acceleration[i] =
			    suppose(observer, vehicle, choice->lane->next[i], places[i]);
			continue;
		}
		choice->acceleration[i] = vehicle->model.expected_acceleration;
		memcpy(places[i], result, sizeof places[i]);
	}
	for (size_t i = 0; i < COUNT_OF(horizons); i++)
		result[i] = median_of(places, choice, i);
}

void
foresight_predict(struct observer *observer, struct vehicle *vehicle)
{
	const struct entity *entity = &vehicle->entity;
	struct journal *journal = observer->mind.journal;
	struct point places[COUNT_OF(horizons)];

	if (entity->lane != NULL) {
		foresee_places(observer, vehicle, places);
		learn_length(vehicle);
	} else {
		struct point way = { cos(entity->pose.heading), sin(entity->pose.heading) };

		for (size_t i = 0; i < COUNT_OF(horizons); i++)
			places[i] =
			    point_moved(entity->pose.at, way,
			                vehicle->has_heading ? entity->speed * horizons[i] : 0, 0);
	}
	for (size_t i = 0; i < COUNT_OF(horizons) && journal_wants(journal, TOLD_PREDICTION); i++) {
		journal_begin(journal, TOLD_PREDICTION, entity->title);
		journal_number(journal, "horizon", horizons[i]);
		journal_number(journal, "x", places[i].x);
		journal_number(journal, "y", places[i].y);
		journal_end(journal);
	}
}
