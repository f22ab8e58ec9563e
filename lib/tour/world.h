/* world.h - a TouringWorld as its file declares it.
 *
 * The words of this folder. A map has lanes, of which a crossing leads through a junction, and its
 * foes are the crossings that it comes too near. An entity is anything on a lane. Its way is the
 * next few lanes that it will take, its leader the one ahead on those, and its rivals those who are
 * on or making for a foe. A tourer is the entity of an agent. A mind has models of entities, which
 * it projects in steps; what a model heeds is what its intention makes it stop or slow for.
 *
 *	roads           map, foes, plane; from YAML: load*, layout; from SUMO: network*
 *	who is where    traffic, outlook, room
 *	a mind          model, projection, ascription, conflicts, precedence
 *	an agent        tourer, perception, control*, reactive (R), planner (P), route*,
 *	                modeller (M); pilot if it has no layers
 *	a world's run   simulation, comings, effectors, collisions, sweep
 *	--observe       observer, matching, habits, ways, signals, foresight
 *	output          journal; film records what reel* draws */
#ifndef TOUR_WORLD_H
#define TOUR_WORLD_H

#include <stdint.h>

#include "tour/model.h"

struct control_rules;
struct yaml_node;

enum layer { LAYER_R, LAYER_P, LAYER_M, LAYER_COUNT };

enum reflex {
	REFLEX_AGENT_AHEAD,
	REFLEX_OBSTACLE_AHEAD,
	REFLEX_RED_LIGHT,
	REFLEX_CROSSING_AGENT,
	REFLEX_KERB,
	REFLEX_LANE_MARKING, /* the sixth, as in the paper */
	REFLEX_COUNT,
};

enum optional_schema { MAY_OVERTAKE = 1, MAY_CHANGE_LANE = 2, MAY_REROUTE = 4 };

/* Each comment has the name in a file, and the default. Angles are degrees there. */
struct parameters {
	double length, width; /* Length 4.5, Width 1.8 */

	/* MaxSpeed 20, Pace 0.9, Acceleration 2.5, Deceleration 3.5, MaxDeceleration 7, Headway 1,
	 * MinimumGap 2, StopMargin 1, CrossingGap 1.5 */
	struct traits traits;

	double sensing_range, sensing_arc; /* SensingRange 100, SensingArc 360 */
	size_t focus_size;                 /* FocusSize 8: entities that layer M attends to */

	unsigned layers;                  /* Layers [R, P, M]: a bit for each */
	enum layer priority[LAYER_COUNT]; /* LayerPriority [R, M, P] */
	enum goal desires[GOAL_COUNT];    /* Goals, all three in the enum's order */
	size_t desire_count;
	double resources, planning_share; /* Resources 400 a timeslice, PlanningShare 0.5 */

	double collision_time;     /* CollisionTimeThreshold 1.5 */
	double collision_distance; /* ProximityThreshold 0.8 */
	double light_time;         /* LightTimeThreshold 1 */
	double marking_distance;   /* MarkingThreshold 0.5: to a marking or a kerb */

	unsigned schemas;     /* Schemas [overtake, change-lane, reroute] */
	double steering;      /* SteeringAngle 10 */
	double overtake_gain; /* OvertakeThreshold 3: m/s by which the one ahead is slower */

	double speed_bounds, heading_bounds; /* ModelSpeedBounds 0.5, ModelHeadingBounds 5 */
	double horizon;                      /* ConflictDetectionHorizon 4.5 */
	size_t depth;                        /* ConflictResolutionDepth 2 */
	size_t modelling_period; /* ModellingPeriod 1: timeslices between looks at others */
	double delay;            /* IntentionDelay 0: seconds until it acts on a resolution */
};

/* One line of a script, or one record on stdin. A number that is not given is NAN. */
struct directive {
	double time;
	double speed, rate; /* to make for, and how fast; by default as its traits allow */
	double steer;       /* for one timeslice, to the left */
	int shift;          /* lanes to move over: 1 is to the left, -1 to the right */
};

enum driver { DRIVER_LAYERS, DRIVER_SCRIPT, DRIVER_STDIN };

struct destination {
	const struct junction *junction; /* NULL for any, by chance */
	double deadline;                 /* or INFINITY */
};

struct agent_plan {
	struct title title;
	struct location at;
	const struct parameters *parameters; /* which many may share */
	const struct template *template;     /* by which others model it */
	const struct control_rules *rules;

	const struct lane *lane; /* NULL for any free place, by chance */
	double along, speed;
	double departure; /* it enters then, or as soon after as its place is free */
	const struct destination *destinations;
	size_t destination_count;
	bool roams; /* after those, it goes on to one junction after another, by chance */

	enum driver driver;
	const struct directive *script; /* in order of time */
	size_t directive_count;
};

/* One that is declared, or the place where a wall cuts a lane. */
struct obstacle {
	struct title title;
	const struct lane *lane;
	double along, length, width; /* along is its far end */
	double appears, vanishes;    /* 0 and INFINITY by default */
	bool is_wall;                /* then the map has its true shape */
};

struct world {
	struct road_map map; /* whose arena holds the rest too */
	double timeslice, duration;
	uint64_t seed;
	ARRAY(struct agent_plan) agents;
	ARRAY(struct obstacle) obstacles;
};

/* name_or_path may be bundled. Each setting is NAME=VALUE, as --set takes it.
 * NULL after reporting why. max_depth is for yaml_read(). */
struct world *world_load(const char *name_or_path, size_t max_depth, const char *const *settings,
                         size_t setting_count, struct diag *diag);

/* Sets all but the time from a mapping's `speed`, `rate`, `steer` and `lane`, of which it may have
 * any or none. False after reporting why. */
bool directive_read(const struct yaml_node *mapping, struct directive *directive,
                    struct diag *diag);

/* Accepts NULL. */
void world_free(struct world *world);

#endif
