/* control.h - the rules that stand between an agent's senses, its layers and its effectors. */
#ifndef TOUR_CONTROL_H
#define TOUR_CONTROL_H

#include "term/yaml.h"
#include "tour/world.h"

enum percept_kind {
	PERCEPT_ENTITY,  /* entity(NAME) */
	PERCEPT_LIGHT,   /* light(NAME, COLOUR), with green, amber or red as the word */
	PERCEPT_SIGN,    /* sign(stop), sign(give-way) */
	PERCEPT_MARKING, /* marking(left), marking(right) */
	PERCEPT_KERB,    /* kerb(left), kerb(right) */
};

struct percept {
	enum percept_kind kind;
	const struct title *title; /* or NULL */
	const char *word;          /* or NULL */
	unsigned hidden;           /* from which layers, a bit for each */
};

enum action_kind {
	ACTION_NONE,
	ACTION_CHANGE_SPEED,       /* change-speed(m/s^2) */
	ACTION_CHANGE_ORIENTATION, /* change-orientation(degrees), which is kept in radians */
};

struct action {
	enum action_kind kind;
	double amount;
	enum reflex reflex; /* layer R's: REFLEX_LANE_MARKING is layer-R-rule-6 */
};

/* What rules see of one agent in one timeslice. */
struct situation {
	const struct title *agent;
	struct percept *percepts;
	size_t percept_count;
	struct action actions[LAYER_COUNT];
	unsigned intentions; /* current-intention(I): a bit for each, at any level of the plan */
	enum goal desire; /* current-desire(G): that of the most pressing conflict, or to arrive */

	/* believes(NAME, INTENTION): what layer M ascribes to others */
	const struct model *models;
	size_t model_count;
};

/* The rules of a `rules` mapping, in arena. With NULL, those that agents have by default.
 * NULL after reporting why. */
const struct control_rules *control_rules_read(const struct yaml_node *mapping, struct arena *arena,
                                               struct diag *diag);

/* Once the world is whole: whether all the entities and lights that rules name are in it. False
 * after reporting one that is not. The rules' source must still be there. */
bool control_rules_check_names(const struct control_rules *rules, const struct world *world,
                               struct diag *diag);

/* Whether percepts need be listed at all. */
bool control_has_censors(const struct control_rules *rules);

/* Each tells the journal what it removes. Every censor fires, but only the first suppressor that
 * fits. They return how many things were removed. */
size_t control_censor(const struct control_rules *rules, struct situation *situation,
                      struct journal *journal, struct arena *scratch);
size_t control_suppress(const struct control_rules *rules, struct situation *situation,
                        struct journal *journal, struct arena *scratch);

/* "layer-P", "layer-R-rule-6" */
const char *action_source(enum layer layer, const struct action *action);

#endif
