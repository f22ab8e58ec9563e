/* word.h - the texts of plans and clients, each as it is meant and as JSON. */
#ifndef GUIDE_WORD_H
#define GUIDE_WORD_H

#include "term/yaml.h"

struct word {
	struct span text, json;
};

struct words {
	const struct word *items;
	size_t count;
};

/* Borrows text. */
struct word word_of_text(struct arena *arena, struct span text);

/* A value as it is written: 12.50 keeps its zero, and "true" its quotes. */
struct span node_json(const struct yaml_node *node, struct arena *arena);

/* These take NULL for a key that is absent, and then set nothing. False after reporting why.
 * With are_values, a word that YAML takes for a number or a Boolean is one in JSON too. */
bool word_read(const struct yaml_node *node, struct word *word, struct arena *arena,
               struct diag *diag);
bool words_read(const struct yaml_node *one_or_list, bool are_values, struct words *words,
                struct arena *arena, struct diag *diag);

/* The place of the first with this text, or their count. */
size_t words_find(struct words words, struct span text);
size_t words_find_folded(struct words words, struct span text);

#endif
