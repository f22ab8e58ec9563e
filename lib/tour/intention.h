/* intention.h - the goals and intentions that agents have, and ascribe to one another. */
#ifndef TOUR_INTENTION_H
#define TOUR_INTENTION_H

#include "base/span.h"

enum goal { GOAL_AVOID_COLLISIONS, GOAL_OBEY_REGULATIONS, GOAL_REACH_DESTINATION, GOAL_COUNT };

enum intention {
	INTEND_DRIVE_ALONG_PATH,
	INTEND_FOLLOW_AGENT,
	INTEND_STOP_BEHIND_AGENT,
	INTEND_STOP_AT_LIGHT,
	INTEND_STOP_AT_JUNCTION,
	INTEND_GIVE_WAY,
	INTEND_TURN_LEFT,
	INTEND_TURN_RIGHT,
	INTEND_CROSS_JUNCTION,
	INTEND_CHANGE_LANE,
	INTEND_STAND,

	/* These are only ever parts of an agent's own plan. */
	INTEND_REACH_DESTINATION,
	INTEND_PLAN_A_ROUTE,
	INTEND_FOLLOW_ROUTE,
	INTEND_OVERTAKE,
	INTEND_START_OVERTAKE,
	INTEND_PASS_AGENT,
	INTEND_FINISH_OVERTAKE,
	INTENTION_COUNT,
};

/* Those that may be ascribed to another, a bit for each. */
enum { ASCRIBABLE_INTENTIONS = (1 << (INTEND_STAND + 1)) - 1 };

/* As events spell them: "stop-at-light". */
extern const char *const goal_names[GOAL_COUNT];
extern const char *const intention_names[INTENTION_COUNT];

#endif
