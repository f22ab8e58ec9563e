/* outlook.h - what lies ahead of an entity. Distances are from its front, along its way. */
#ifndef TOUR_OUTLOOK_H
#define TOUR_OUTLOOK_H

#include "tour/model.h"

enum { RIVALS_MAX = 12 };

struct limit {
	double from, speed;
};

struct outlook {
	struct limit limits[2 * WAY_MAX]; /* each holds until the next; the first from 0 */
	size_t limit_count;
	const struct lane *crossing; /* the next that it has not entered, or NULL */
	double line;                 /* to the start of that, or INFINITY */
	const struct entity *leader; /* or NULL */
	double gap;                  /* to its tail, or INFINITY */
};

/* One who is on a foe of an entity's crossing, or making for it. */
struct rival {
	const struct entity *entity;
	const struct foe *foe;
	double line; /* from the rival to its own stop line; negative once past */
};

struct rivalry {
	const struct lane *crossing; /* that the entity is on, or else the next; or NULL */
	double line;                 /* negative if it is on it */
	bool is_exit_full;
	struct rival rivals[RIVALS_MAX];
	size_t count;
};

/* Looks `range` metres along the way of an entity that is on the map. */
void outlook_find(struct outlook *outlook, const struct traffic *traffic,
                  const struct entity *entity, double range);

/* Of more than RIVALS_MAX, those nearest to their lines are kept. */
void rivalry_find(struct rivalry *rivalry, const struct traffic *traffic,
                  const struct entity *entity, const struct outlook *outlook, double range);

/* Whether an entity that has yet to enter a crossing would have to stand in it. */
bool exit_is_full(const struct traffic *traffic, const struct entity *entity,
                  const struct lane *crossing);

#endif
