/* yaml.h - the one strict loader of YAML, into a tree that knows where its parts were. */
#ifndef TERM_YAML_H
#define TERM_YAML_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/diag.h"
#include "base/span.h"
#include "term/value.h"

enum { YAML_USUAL_DEPTH = 100, YAML_GREATEST_DEPTH = 10000 };

enum yaml_kind { NODE_TEXT, NODE_LIST, NODE_MAPPING };

struct yaml_node {
	enum yaml_kind kind;
	bool is_plain;    /* text with no quotes */
	struct span text; /* a NUL follows it, and there is none in it */

	const struct yaml_node *first; /* of a list's items or a mapping's values */
	const struct yaml_node *next;
	const struct yaml_node *key; /* of a value in a mapping: text, unlike that of its fellows */

	const struct source *source; /* NULL if there is none to quote */
	size_t offset;
	struct location at;
};

/* The one document of a source, which must last as long as the tree does in arena. Aliases, tags
 * and duplicate keys are refused. max_depth is what --max-depth said, or 0; it can only raise the
 * limit. NULL after reporting why. */
const struct yaml_node *yaml_read(const struct source *source, size_t max_depth,
                                  struct arena *arena, struct diag *diag);

/* Reports, with a caret under the node, and returns false. */
bool node_fail(struct diag *diag, const struct yaml_node *node, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Folds what a tree says into a number, whatever its comments and layout. Saved state holds these,
 * so the way that they are worked out must not change. */
uint64_t node_fingerprint(const struct yaml_node *node, uint64_t so_far);

/* NULL if the mapping has no such key. */
const struct yaml_node *node_find(const struct yaml_node *mapping, const char *key);

bool node_is(const struct yaml_node *node, const char *text);

/* For what may be one item or a list of them: the first, and the one after. NULL past the last. */
const struct yaml_node *node_first(const struct yaml_node *one_or_list);
const struct yaml_node *node_next(const struct yaml_node *one_or_list,
                                  const struct yaml_node *item);

/* The entries of a list or a mapping; 1 for text, and 0 for NULL. */
size_t node_count(const struct yaml_node *node);

/* As JSON would give it: plain text that spells a number is one, and a mapping is json([K=V]). */
struct value node_value(const struct yaml_node *node, struct arena *arena);

/* The rest take NULL for a key that is absent, and then succeed and set nothing. Each is false
 * after reporting why. Text must not be empty. */
bool node_expect(const struct yaml_node *node, enum yaml_kind kind, struct diag *diag);

/* A mapping with none but these keys, which have a comma and a space between them. */
bool node_expect_keys(const struct yaml_node *node, const char *keys, struct diag *diag);

bool node_read_flag(const struct yaml_node *node, bool *flag, struct diag *diag);

/* A number from least to most; the second takes only a whole one. */
bool node_read_number(const struct yaml_node *node, double least, double most, double *number,
                      struct diag *diag);
bool node_read_count(const struct yaml_node *node, size_t least, size_t most, size_t *count,
                     struct diag *diag);

/* Sets *choice to the place of the node's text among the words. */
bool node_read_choice(const struct yaml_node *node, const char *const *words, size_t count,
                      size_t *choice, struct diag *diag);

#endif
