/* updating.h - what the parts of the world's updater share. */
#ifndef TOUR_UPDATING_H
#define TOUR_UPDATING_H

#include "tour/collisions.h"
#include "tour/simulation.h"
#include "tour/tourer.h"

/* An obstacle, which is an entity while it is there. */
struct fixture {
	struct entity entity;
	const struct obstacle *obstacle;
};

struct simulation {
	struct world *world;
	struct surroundings around;
	struct film *film;
	uint64_t random, ticks;

	struct tourer *agents;          /* one for each of the world's */
	ARRAY(struct tourer *) waiting; /* the last to depart first */
	ARRAY(struct tourer *) present; /* those that drive, and wrecks */
	size_t driving_count;
	struct fixture *fixtures;         /* one for each of its obstacles */
	struct entity *walls;             /* only ever a party to a collision */
	struct template inert;            /* by which obstacles are modelled */
	size_t *phases;                   /* of each light */
	ARRAY(const struct lane *) roads; /* the lanes that are not crossings */

	struct collisions *collisions;
	ARRAY(struct body) bodies;
	ARRAY(struct entity *) struck; /* in this timeslice */
	struct buffer time;
};

/* comings.c */

/* Makes the agents, obstacles and walls, none of which is yet on the map. */
void simulation_populate(struct simulation *simulation);

/* Lets in the agents and obstacles that are due, and takes away obstacles whose time is up. */
void simulation_admit(struct simulation *simulation);

/* It has come to the end of the lane that leads to its goal. */
void simulation_note_arrival(struct simulation *simulation, struct tourer *agent);

/* effectors.c */

/* Carries out an agent's command. It may then have left the map. */
void simulation_move(struct simulation *simulation, struct tourer *agent);

/* Sets an entity's pose, and returns that of its body. */
struct pose entity_take_pose(struct entity *entity);

#endif
