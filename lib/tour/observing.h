/* observing.h - what the parts of the observer share. */
#ifndef TOUR_OBSERVING_H
#define TOUR_OBSERVING_H

#include "tour/habits.h"
#include "tour/matching.h"
#include "tour/observer.h"
#include "tour/projection.h"
#include "tour/ways.h"

/* The furthest that is predicted, in seconds. */
#define FORESIGHT 5.0

/* The ways on from the next lane's end, as hypotheses. */
struct turn_choice {
	const struct lane *lane; /* or NULL */
	size_t count, best;
	double prior[TURNS_MAX];
	double chance[TURNS_MAX];       /* given how its speed has changed */
	double acceleration[TURNS_MAX]; /* that each would show next */
	bool is_telling;                /* those are known */
};

struct vehicle {
	struct entity entity; /* first, so that an entity is its vehicle */
	uint64_t hash;

	/* As last seen. */
	double time, period;
	bool is_regular; /* its last two periods were the same */
	bool has_heading, has_speed;
	double stated_speed; /* or NAN */
	struct match match;

	struct trail trail;
	struct turn_choice choice;
	struct habits habits;
	bool was_free;
	double balked;    /* seconds for which it has stood, when it was expected to go */
	double shortfall; /* of its speed from what was expected, since the last discrepancy */

	/* While it is on the map. */
	struct model model;
	bool is_new, is_surprising;
	double placed_at, looked_at, projected_at;
	struct rivalry rivalry;
	struct model_projection projection;

	char names[]; /* the text of its title */
};

struct observer {
	struct traffic traffic;
	struct matcher matcher;
	struct signals *signals;
	struct customs customs;
	struct habits town;
	struct mind mind;
	double horizon;
	double period; /* at which vehicles are seen, lately */
	struct film *film;

	struct map by_name;
	uint64_t seed;
	size_t count;
	double swept_at;
	ARRAY(struct vehicle *) known, frame, waiting;
	struct buffer scratch;
};

static inline struct vehicle *
vehicle_of(const struct entity *entity)
{
	return (struct vehicle *)entity;
}

/* How far ahead it matters what lies on a vehicle's way. */
static inline double
vehicle_range(const struct observer *observer, const struct vehicle *vehicle)
{
	return 40 + (observer->horizon > FORESIGHT ? observer->horizon : FORESIGHT) *
	                (vehicle->entity.speed + 6);
}

/* foresight.c */

/* Ascribes a way to a vehicle that has just been placed. */
void foresight_choose(struct observer *observer, struct vehicle *vehicle);

/* Projects it, and first those that it follows, unless that has been done at this time. */
void foresight_project(struct observer *observer, struct vehicle *vehicle);

/* Tells where it will be. All in the frame must have been projected. */
void foresight_predict(struct observer *observer, struct vehicle *vehicle);

#endif
