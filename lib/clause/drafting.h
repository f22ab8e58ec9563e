/* drafting.h - the inside of a charter's loader. Each step is false or NULL after reporting. */
#ifndef CLAUSE_DRAFTING_H
#define CLAUSE_DRAFTING_H

#include "clause/charter.h"
#include "term/yaml.h"

enum { EXTENSIONS_MAX = 32 };

/* A file and those that it extends, the file itself first. */
struct lineage {
	const struct yaml_node *files[EXTENSIONS_MAX];
	size_t count;
};

bool lineage_read(struct lineage *lineage, const char *name_or_path, size_t max_depth,
                  struct arena *arena, struct diag *diag);

/* As the first file to have the key gives it. These two report nothing. */
const struct yaml_node *lineage_find(const struct lineage *lineage, const char *key);
const struct yaml_node *lineage_find_entry(const struct lineage *lineage, const char *section,
                                           const char *key);

struct let {
	const struct yaml_node *node;
	struct place *place; /* once it is made */
	size_t height;       /* of the longest chain of names that it is defined by way of */
	bool is_in_the_making;
};

struct drafting {
	struct charter *charter;
	struct arena *arena;
	struct diag *diag;
	struct lineage lineage;
	ARRAY(struct let) lets;
	struct let *defining; /* the innermost, or NULL */
	size_t depth;
	ARRAY(struct named_place) carried;
};

void *drafting_zeroed(struct drafting *drafting, size_t size) __attribute__((returns_nonnull));

/* The number of a name that parts carry, which is added if need be; CARRIED_MAX if there is no
 * room. */
size_t drafting_carry(struct drafting *drafting, struct span name);

/* blamed takes the blame for a path that is part of a longer text. */
struct place *draft_path(struct drafting *drafting, struct span path,
                         const struct yaml_node *blamed);
struct place *draft_value(struct drafting *drafting, const struct yaml_node *node);
struct place *draft_row(struct drafting *drafting, const struct yaml_node *name);
struct place *draft_let(struct drafting *drafting, struct let *let);

/* Finds or adds. It is an error, in the end, if some column is read and never set. */
size_t draft_column(struct sheet *sheet, struct span name, const struct yaml_node *read_at);

/* These take NULL for a key that is absent, and then set nothing. */
bool draft_test(struct drafting *drafting, const struct yaml_node *node, const struct test **test);
bool draft_phrase(struct drafting *drafting, const struct yaml_node *node,
                  const struct phrase **phrase);

/* Adds a list of clauses at *end, and moves that on. */
bool draft_clauses(struct drafting *drafting, const struct yaml_node *list,
                   const struct charter_clause ***end);

#endif
