/* map.h - the roads of a world or of a recorded town, as lanes that lead to one another.
 *
 * All is in metres, seconds and radians. x is east and y north, and a heading turns left from
 * east. A place on a lane is how far along its centre line it is, and how far left of that. */
#ifndef TOUR_MAP_H
#define TOUR_MAP_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/memory.h"

/* How far ahead anything is foreseen, in steps. */
enum { STEPS_MAX = 40 };

struct point {
	double x, y;
};

/* A name, as it is meant and as a JSON string. */
struct title {
	struct span text, json;
};

/* A straight piece of a centre line. */
struct lane_stretch {
	double start; /* along the lane */
	struct point from;
	struct point direction; /* a metre along the lane, which a drawing may stretch a little */
	double heading;
};

enum turn { TURN_STRAIGHT, TURN_LEFT, TURN_RIGHT, TURN_BACK };
enum side { SIDE_LEFT, SIDE_RIGHT, SIDE_COUNT };
enum sign { SIGN_NONE, SIGN_GIVE_WAY, SIGN_STOP };

/* With COLOUR_GREEN one still gives way by the rules, and with COLOUR_FREE to nobody. */
enum colour { COLOUR_NONE, COLOUR_GREEN, COLOUR_FREE, COLOUR_AMBER, COLOUR_RED };

struct light_phase {
	double duration;
	const unsigned char *colours; /* an enum colour for each of the light's links */
	double shortest, longest;     /* if the light is actuated */
};

/* The signals of one junction. */
struct light {
	struct title title;
	size_t link_count;
	const struct light_phase *phases; /* its programme, which repeats */
	size_t phase_count;
	double offset;    /* a time at which the first phase begins */
	size_t number;    /* its place in a recorded town's map */
	bool is_actuated; /* by traffic, so that its durations are only a guide */

	/* Set by whoever keeps the time: the colours now, and as believed for each step to come.
	 * The last that is known stands for all later ones. */
	const unsigned char *forecast[STEPS_MAX + 1];
	size_t last_known;
};

struct junction {
	struct title title;
	struct point at;
	struct lane **crossings;
	size_t crossing_count;
};

/* Another crossing of the same junction that comes too near to share. */
struct foe {
	const struct lane *lane;
	double own_from, own_to, its_from, its_to; /* the contested parts of the two */
	bool has_priority;                         /* over this one; of two that contend, one has */
	bool diverges; /* both leave one lane, so that those on them follow rather than contend */
};

/* A lane of a road, or a crossing: the way through a junction from one such lane to another. */
struct lane {
	double length, speed_limit, width;
	size_t number;    /* its place in the map */
	bool is_crossing; /* it then has just one lane before it, and one after */
	struct lane **next, **previous;
	size_t next_count, previous_count;
	struct lane *beside[SIDE_COUNT]; /* of the same road and direction */
	const struct junction *junction; /* that it ends at, or lies in */
	const struct lane_stretch *stretches;
	size_t stretch_count;
	struct title title; /* only in a world, as "A-B/1" */
	struct title road;

	/* Of a crossing. Its start is the stop line. */
	enum turn turn;
	enum sign sign;
	const struct light *light; /* or NULL */
	size_t link;
	double waiting_place; /* how far in one who gives way may wait; 0 in a world */
	struct foe *foes;
	size_t foe_count;
};

#define WALL_THICKNESS 0.2

struct wall {
	struct title title;
	struct point from, to;
};

/* All zeros is empty. All that it points at lies in its arena. */
struct road_map {
	ARRAY(struct lane *) lanes;
	ARRAY(struct junction *) junctions;
	ARRAY(struct light *) lights;
	ARRAY(struct wall) walls;
	struct arena arena;
};

struct pose {
	struct point at;
	double heading;
};

/* Copies text. */
struct title title_new(struct arena *arena, struct span text);

/* Adds a lane along at least two points, with nothing else set. With a length of 0, it has that
 * of the line; else distances along it are in proportion. Points may repeat. */
struct lane *road_map_add_lane(struct road_map *map, const struct point *points, size_t count,
                               double length);

/* Makes `crossing` the way through a junction from one lane to another. */
void road_map_connect(struct road_map *map, struct junction *junction, struct lane *from,
                      struct lane *crossing, struct lane *to);

/* Once all is connected, and in time that is square in the size of a junction: finds each
 * crossing's foes by their shapes. gives_way() says whether the first must let the second go first.
 * It is asked once of each pair. */
void road_map_finish(struct road_map *map,
                     bool (*gives_way)(void *context, const struct lane *a, const struct lane *b),
                     void *context);

void road_map_free(struct road_map *map);

/* Beyond either end the lane is taken to go straight on, at the scale at which it is drawn. */
struct pose lane_pose(const struct lane *lane, double along, double left);

/* Corners count from 0, the lane's start, to stretch_count, its end. */
static inline struct point
lane_corner(const struct lane *lane, size_t corner)
{
	return corner < lane->stretch_count ? lane->stretches[corner].from
	                                    : lane_pose(lane, lane->length, 0).at;
}

static inline double
lane_corner_along(const struct lane *lane, size_t corner)
{
	return corner < lane->stretch_count ? lane->stretches[corner].start : lane->length;
}

/* The place on the lane that is nearest to a point. Returns the distance between the two. */
double lane_locate(const struct lane *lane, struct point point, double *along, double *left);

/* The phase that a light's programme gives for a time. */
size_t light_phase_at(const struct light *light, double time);

static inline const char *
colour_name(enum colour colour)
{
	return colour == COLOUR_RED ? "red" : colour == COLOUR_AMBER ? "amber" : "green";
}

static inline enum colour
crossing_colour(const struct lane *crossing, size_t step)
{
	const struct light *light = crossing->light;

	if (light == NULL)
		return COLOUR_NONE;
	return light->forecast[step < light->last_known ? step : light->last_known][crossing->link];
}

#endif
