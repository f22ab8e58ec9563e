/* loader.h - what the parts of a plan's loader share. Each is false or NULL after reporting. */
#ifndef GUIDE_LOADER_H
#define GUIDE_LOADER_H

#include "guide/check.h"
#include "guide/plan.h"

/* Each has names of its own. The labels of capability N are in SCOPE_LABELS + N. */
enum scope_kind {
	SCOPE_CAPABILITY,
	SCOPE_ITEM,
	SCOPE_PARAMETER,
	SCOPE_CHECK,
	SCOPE_NAME,
	SCOPE_ALIAS,
	SCOPE_LABELS,
};

struct plan_file {
	const struct yaml_node *root;
	const char *folder;   /* NULL for the current one */
	struct span identity; /* its bundled name, or else its real path */
};

struct plan_entry {
	size_t scope;
	struct span name;
	const struct yaml_node *node; /* NULL if it is only implied */
	const struct plan_file *file;
	void *made; /* a capability, item, check, name or instruction, once there is one */
	bool is_in_the_making;
};

/* The fields that a condition was the first to read. */
struct mention {
	const struct yaml_node *node;
	const struct rulebook *book;
	size_t first, end;
};

/* Names of items, to be looked up once every instruction has implied its own. */
struct item_list {
	const struct yaml_node *names;
	struct items *items;
};

struct loader {
	struct plan *plan;
	struct arena *arena;
	struct diag *diag;
	ARRAY(const struct plan_file *) files;
	ARRAY(struct plan_entry *) definitions; /* in the order of the files */
	ARRAY(struct mention) mentions;
	ARRAY(struct item_list) lists;
	size_t max_depth, check_depth;
};

/* These two report nothing. The second finds or adds. */
struct plan_entry *plan_find(const struct plan *plan, size_t scope, struct span name);
struct plan_entry *loader_claim(struct loader *loader, size_t scope, struct span name);

/* NULL, or one whose name is nearly this. */
const struct plan_entry *loader_near(const struct loader *loader, size_t scope, struct span name);

/* The definition that a node names. noun is for the message if there is none. */
struct plan_entry *loader_resolve(struct loader *loader, size_t scope, const struct yaml_node *name,
                                  const char *noun);

void *loader_zeroed(struct loader *loader, size_t size) __attribute__((returns_nonnull));
bool loader_read_patience(struct loader *loader, const struct yaml_node *node,
                          struct patience *patience);
bool loader_read_condition(struct loader *loader, const struct yaml_node *node,
                           struct rulebook *book, struct rule *rule);

/* The keys of a check, which an item has too. */
#define CHECK_KEYS "type, min, max, regex, if, check, why"

/* Where a key is looked for, in turn. Any may be NULL. */
struct layers {
	const struct yaml_node *own, *shared;
};

const struct yaml_node *layers_find(struct layers layers, const char *key);
struct check *load_check(struct loader *loader, struct layers layers);
const struct check *load_named_check(struct loader *loader, struct plan_entry *definition);
bool check_item_keys(struct loader *loader, const struct yaml_node *node, bool is_item);
bool load_item_list(struct loader *loader, const struct item_list *list);
const struct item *load_item(struct loader *loader, struct plan_entry *definition);

/* The item that an instruction asks for, which is implied if it is not defined. */
const struct item *load_asked_item(struct loader *loader, const struct yaml_node *name,
                                   const struct plan_file *file);

bool load_capability(struct loader *loader, const struct plan_entry *definition);

#endif
