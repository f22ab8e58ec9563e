/* observer.h - the modelling layer with no agent of its own, over recorded traffic. */
#ifndef TOUR_OBSERVER_H
#define TOUR_OBSERVER_H

#include "tour/film.h"
#include "tour/signals.h"
#include "tour/world.h"

struct vehicle_sighting {
	struct span name;
	struct pose pose; /* of the middle of its front; the heading may be NAN */
	double speed;     /* or NAN */
};

enum sighting_status {
	SIGHTED_ON_MAP,
	SIGHTED_OFF_MAP,
	SIGHTED_TWICE,      /* in one frame; the second is not taken */
	SIGHTED_IN_DEGREES, /* it moves as a longitude and a latitude would */
};

struct observer;

/* Sets the modelling parameters, by texts such as "observer.ModelSpeedBounds=1". False after
 * reporting. */
bool observer_parameters(struct parameters *parameters, const char *const *settings, size_t count,
                         struct diag *diag);

/* Borrows all but the parameters. film may be NULL. */
struct observer *observer_new(const struct road_map *map, struct signals *signals,
                              const struct parameters *parameters, struct journal *journal,
                              struct film *film);
void observer_free(struct observer *observer);

/* A frame is all that was seen at one time, which rises from each to the next. Its end tells the
 * journal what the observer makes of it. */
void observer_begin(struct observer *observer, double time);
enum sighting_status observer_see(struct observer *observer,
                                  const struct vehicle_sighting *sighting);
void observer_end(struct observer *observer);

/* How many vehicles have come into sight. */
size_t observer_count(const struct observer *observer);

#endif
