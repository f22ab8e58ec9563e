/* scene.h - what a condition is tested against, and the variables that it may use. */
#ifndef CONDITION_SCENE_H
#define CONDITION_SCENE_H

#include <stdint.h>

#include "event/event.h"

/* A condition's variables are numbered, and an array of values holds their bindings, with
 * NO_VALUE for one that is unbound. A set of variables is a bit for each. */
enum { VARIABLES_MAX = 64 };

struct scene {
	/* Its fields are those of the vocabulary's paths. Its values have no variables. */
	const struct event *event;

	/* NULL for a log of events. Else patterns match these facts, by default in this space. */
	struct store *store;
	struct space *space;
	struct workspace *workspace; /* for what is made of facts; the owner empties it each step */
};

#endif
