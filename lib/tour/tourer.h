/* tourer.h - a TouringMachine: three layers, each from perception to action, and what joins them.
 *
 * In a timeslice every agent first decides, on the world as it stands, and then all move. */
#ifndef TOUR_TOURER_H
#define TOUR_TOURER_H

#include "tour/control.h"
#include "tour/projection.h"
#include "tour/route.h"

enum { MODELS_MAX = 8, PLAN_DEPTH_MAX = 6, HEED_COUNT = 4 };

/* What one layer says to another, which hears it in the next timeslice. */
enum layer_message {
	MESSAGE_HINDERED,    /* M to P: the one ahead is slow, and is not merely queuing */
	MESSAGE_HURRY,       /* M to P: the deadline will be missed */
	MESSAGE_MANOEUVRING, /* P to M: leave me the effectors, unless we must brake */
	MESSAGE_COUNT,
};

/* What a layer is given to see. */
struct view {
	struct outlook outlook;
	struct rivalry rivalry;
	bool sees_light, sees_sign;
	bool sees_edge; /* the marking or kerb on the side to which it has strayed */
};

struct plan_frame {
	enum intention intention;
	size_t step; /* the next of its schema */
};

struct planner {
	struct plan_frame stack[PLAN_DEPTH_MAX];
	size_t depth;
	double debt;                /* resources that the last search has yet to be paid */
	const struct junction *aim; /* that it found a route to, or NULL */
	const struct lane *target;  /* of a move to another lane */
	const struct lane *origin;  /* of an overtaking */
	const struct entity *overtaken;
	double idle_until; /* it tries no such move before then */
};

struct modeller {
	struct mind mind;
	struct template self; /* its own, whose desires it may set aside */
	struct model own;
	double resolved_at[HEED_COUNT];
	bool is_late;
	size_t cycles;
	struct model *others; /* those ahead, the nearest first */
	size_t count, capacity;
};

/* One that does as it is told. */
struct pilot {
	size_t next; /* in its script */
	double speed, rate;
	double steer;              /* for its next timeslice on the map */
	int shift;                 /* likewise */
	const struct lane *target; /* that it is moving over to, or NULL */
};

struct statistics {
	double entered, ended, distance, resources;
	size_t arrivals, missed_deadlines, collisions, red_lights;
	size_t reactions, censored, suppressed, repairs, starved;
};

enum fate { FATE_WAITING, FATE_DRIVING, FATE_ARRIVED, FATE_CRASHED, FATE_LEFT };

struct tourer {
	struct entity entity;
	const struct agent_plan *plan;
	const struct parameters *parameters;
	enum fate fate;
	struct traits traits; /* with its pace as it now is */
	struct agent_route route;
	struct action action;
	struct pose stance;   /* of its body, which does not swing as it steers */
	unsigned heard, said; /* a bit for each message */
	unsigned intentions;  /* as of the last timeslice, for censors */
	enum goal desire;
	struct modeller modeller;
	struct planner planner;
	struct pilot pilot;
	struct statistics statistics;
};

/* What all agents share, and may use as they decide. */
struct surroundings {
	struct traffic traffic;
	struct journal *journal;
	double now, timeslice;
	struct router router;
	struct model_projection projections[MODELS_MAX + 1];
	struct arena scratch;
};

/* One agent's decision in the making. */
struct cycle {
	struct tourer *agent;
	struct surroundings *around;
	const struct view *views[LAYER_COUNT];
	struct situation situation;
	double resources; /* that are left */
};

/* Readies one that has been put on the map. */
void tourer_start(struct tourer *agent, struct surroundings *around);
void tourer_decide(struct tourer *agent, struct surroundings *around);
void tourer_free(struct tourer *agent);

/* Each layer sets its own action in the situation, as if it alone were in control. */
void react(struct cycle *cycle);
void plan_ahead(struct cycle *cycle);
void reflect(struct cycle *cycle);

/* Before it senses from a new lane: signals the turns to come, and sees whether the plan holds. */
void plan_keep_up(struct cycle *cycle);

void modeller_start(struct tourer *agent, const struct surroundings *around);
void tourer_send(struct cycle *cycle, enum layer_message message);

static inline bool
tourer_has_heard(const struct tourer *agent, enum layer_message message)
{
	return agent->heard >> message & 1;
}

/* The command that takes it as far towards the middle of a lane, its own or the next, as one
 * timeslice allows. ACTION_NONE if it is there. */
struct action tourer_steer_to(const struct tourer *agent, const struct lane *lane,
                              double timeslice);

/* Even one at rest can edge sideways, as if it went this fast. */
#define EDGING_SPEED 4.0

/* For one that a script or standard input drives. */
void pilot_take(struct tourer *agent, const struct directive *directive);
void pilot_decide(struct tourer *agent, struct surroundings *around);

#endif
