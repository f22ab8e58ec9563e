/* control_rule.h - control rules, as their reader and their firing share them. */
#ifndef TOUR_CONTROL_RULE_H
#define TOUR_CONTROL_RULE_H

#include "condition/comparison.h"
#include "tour/control.h"

/* A choice is a condition that may hold in several ways, and each multiplies a rule's work. */
enum { RULE_PARTS_MAX = 16, RULE_CHOICES_MAX = 3 };

/* The first five are those of enum percept_kind, and the next two of enum action_kind. */
enum functor {
	FUNCTOR_ENTITY,
	FUNCTOR_LIGHT,
	FUNCTOR_SIGN,
	FUNCTOR_MARKING,
	FUNCTOR_KERB,
	FUNCTOR_CHANGE_SPEED,
	FUNCTOR_CHANGE_ORIENTATION,
	FUNCTOR_ACTION_COMMAND,
	FUNCTOR_CURRENT_INTENTION,
	FUNCTOR_CURRENT_DESIRE,
	FUNCTOR_BELIEVES,
	FUNCTOR_REMOVE_RECORD,
	FUNCTOR_REMOVE_COMMAND,
	FUNCTOR_COUNT,
};

/* Whence a command comes: a layer, or from LAYER_COUNT on one of layer R's rules. */
enum { SOURCE_COUNT = LAYER_COUNT + REFLEX_COUNT };

extern const char *const functor_names[FUNCTOR_COUNT];
extern const char *const source_names[SOURCE_COUNT];

/* A condition, or a removal. */
struct rule_part {
	enum functor functor;
	struct value template;
	const struct comparison *comparison; /* if not NULL, in place of those two */
	bool is_negated;
	bool binds; /* a variable that no earlier condition does */
};

struct control_rule {
	const struct control_rule *next;
	struct title title;
	struct rule_part conditions[RULE_PARTS_MAX], removals[RULE_PARTS_MAX];
	size_t condition_count, removal_count, variable_count;

	/* It cannot fire without all these intentions, and a command from one of these sources. */
	unsigned intentions, sources;
};

/* A name in a rule, which the world must have. */
struct rule_mention {
	const struct rule_mention *next;
	struct value name;
	bool is_light;
	const struct yaml_node *node;
};

struct control_rules {
	const struct control_rule *censors, *suppressors;
	const struct rule_mention *mentions;

	/* No suppressor can fire without one of these intentions, unless it is ~0. */
	unsigned intentions;
};

#endif
