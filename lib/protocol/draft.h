/* draft.h - a protocol's machine while its files are being read. Only the loader includes this.
 *
 * The files are layers, the base first. Every function that can fail has reported why. */
#ifndef PROTOCOL_DRAFT_H
#define PROTOCOL_DRAFT_H

#include "base/map.h"
#include "protocol/protocol.h"
#include "term/yaml.h"

/* A draft has these too, until its moves are placed. */
enum { STATE_SAME = -3, STATE_UNSAID = -4 };

/* Of the acts of a language, and of the moves of one state: both are searched in order. */
enum { CHOICES_MAX = 1000 };

/* One act by one party in one state. */
struct stage_row {
	struct move move;
	const struct yaml_node *layer; /* NULL if it came with an embedded protocol */
};

/* A state in the making. */
struct draft_stage {
	struct state state;
	int number;
	ARRAY(struct stage_row) rows;
	bool heeds_any;
	bool is_used; /* more than its options speak of it */

	/* The options that are written out, each as the last layer to have it gave it. */
	const struct yaml_node *embeds, *then, *crossed_by;
	bool swaps;
	enum party crosser;
	int falls_to; /* where an embedded protocol that may end here goes on, or STATE_UNSAID */
	const struct draft_stage *lent_to; /* the last state that has fallen through to it */
};

/* What a protocol shares with those that it embeds. */
struct loading {
	struct protocol *protocol;
	struct arena *arena;
	struct diag *diag;
	size_t max_depth, file_count, size;
	ARRAY(const char *) open_files; /* to tell a cycle by */
};

/* Set `loading`; the rest starts as zeros. */
struct draft {
	struct loading *loading;
	ARRAY(const struct yaml_node *) layers;
	ARRAY(struct draft_stage *) stages; /* the first is the start */
	struct map names;
	ARRAY(struct value) acts;
	bool has_declared_acts;
	struct span roles[2];
};

/* draft.c */

void draft_free(struct draft *draft);

/* NULL if there is none. */
struct draft_stage *draft_find(const struct draft *draft, struct span name);

/* The state of this name, which is made if need be. */
struct draft_stage *draft_stage(struct draft *draft, struct span name, struct location at);

/* The same, for one named OUTER/INNER. */
struct draft_stage *draft_inner_stage(struct draft *draft, const struct draft_stage *outer,
                                      struct span inner, struct location at);

/* Fails if the protocol grows too large. */
bool draft_insert(struct draft *draft, struct draft_stage *stage, size_t place,
                  struct stage_row row);

/* Whether a row of the state would always be taken before this move. */
bool stage_hides(const struct draft_stage *stage, const struct move *move);

/* The act's word in the language, which it joins if `adds` and there is room; or NO_VALUE. */
struct value draft_act(struct draft *draft, struct span name, bool adds);

/* Reports that a name is no act of the draft's, with a near one if there is any. */
bool draft_refuse_act(const struct draft *draft, const struct yaml_node *name);

/* These take NULL, and then set nothing. A target is a state, `end`, `same` or `back`. */
bool draft_read_target(struct draft *draft, const struct yaml_node *node, int *target);
bool draft_read_duration(struct draft *draft, const struct yaml_node *node, bool *has,
                         struct duration *duration);

bool draft_read_state(struct draft *draft, const struct yaml_node *node,
                      struct draft_stage **stage);
bool draft_read_party(struct draft *draft, const struct yaml_node *node, enum party *party);

/* Reads `.field` or `."odd name"`. */
bool draft_read_path(struct draft *draft, const struct yaml_node *node, struct span *path);

/* Gives the protocol the states that are left, and their moves. */
void draft_finish(const struct draft *draft);

/* load_layers.c */

/* The whole machine of a file that `from` names, or if that is NULL, the user did. */
bool draft_load(struct draft *draft, const char *name_or_path, const struct yaml_node *from);

/* As the last layer to have the key gives it, or NULL. */
const struct yaml_node *draft_setting(const struct draft *draft, const char *key);

/* Reads each entry under a key, the last layer's first. */
bool draft_read_each(struct draft *draft, const char *key,
                     bool (*read)(struct draft *draft, const struct yaml_node *entry));

bool draft_is_exchange(const struct draft *draft);

/* Makes the roles those in force in a layer. Call it on the layers in order. */
bool draft_read_roles(struct draft *draft, const struct yaml_node *layer);

/* Sets a pair from a list of two different names, or is false. It reports nothing. */
bool draft_read_pair(const struct yaml_node *list, struct span *pair);

/* load_questions.c: once the protocol has its name and its acts. */
bool draft_read_exchange(struct draft *draft);

/* load_moves.c: all that an entry says but its states, sender and acts. */
bool draft_read_details(struct draft *draft, const struct yaml_node *entry, struct move *move);

/* load_moves.c: checks a move's shape and makes its states and variables; later, adds its rows. */
bool draft_declare_move(struct draft *draft, const struct yaml_node *entry);
bool draft_add_move(struct draft *draft, const struct yaml_node *entry,
                    const struct yaml_node *layer);

/* load_states.c: a state's options, and then what they stand for. */
bool draft_set_options(struct draft *draft, const struct yaml_node *options);
bool draft_embed(struct draft *draft);
bool draft_fall_through(struct draft *draft);

/* crossing.c */
bool draft_write_crossings(struct draft *draft);

#endif
