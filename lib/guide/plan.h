/* plan.h - what a service needs to know, and the routes by which its guide finds out.
 *
 * An item is one question. A capability is what a client may ask for: instructions, joined by a
 * route for success and one for failure. acltools-plan(5) has their text. In this folder:
 *
 *   load*.c, check.c       a plan from YAML, and what makes an answer valid
 *   utterance.c            messages, whose parts stay JSON text
 *   provider.h             the guide, whose own files guiding.h lists
 *   client.c, console.c    a client from a file, and a person as one; duet.c runs it with a guide
 *   recording.c, retrial.c replay
 *   course*.c, lint*.c     the plan as a graph, and its faults; diagram.c draws it */
#ifndef GUIDE_PLAN_H
#define GUIDE_PLAN_H

#include <stdbool.h>
#include <stddef.h>

#include "base/map.h"
#include "guide/utterance.h"
#include "guide/word.h"
#include "temporal/formula.h"

struct check;
struct capability;

/* What one or more items are called in messages. */
struct name {
	struct word word;
	bool is_secret; /* in any of them */
	size_t item_count;
};

struct patience {
	bool is_limited;
	struct duration limit;
};

struct item {
	struct span label;
	struct location at;
	size_t number; /* its place in the plan's items */
	const struct name *name;
	enum performative performative; /* Input, Pick or Select */
	struct span question;           /* the content of its Ask */
	struct word type;               /* empty if it has none */
	struct words aliases, type_aliases;
	struct words choices;                    /* its values or options */
	const struct capability *const *options; /* of a Select, one for each choice */
	const struct check *check;
	struct span fallback; /* its default as JSON, or empty */
	size_t retries;
	struct patience patience;
	bool is_optional, is_secret, is_correctable, takes_several;
	bool is_included; /* from another file than the plan's own */
};

struct items {
	const struct item *const *items;
	size_t count;
	bool is_given; /* else the plan leaves it to the default */
};

struct command {
	char *const *arguments; /* then NULL; or NULL for no command */
	const char *folder;     /* or NULL */
	int64_t milliseconds;   /* or 0 for the default */
};

enum operation {
	DO_ASK,      /* item, check. A Select then calls the chosen capability */
	DO_CALL,     /* callee; item, unless NULL, takes the result */
	DO_CONSULT,  /* a call to an outside provider: text, command, items; item likewise */
	DO_BRANCH,   /* condition, which text spells */
	DO_CONTROL,  /* control, patience. An agreed Restart or Cancel takes no route */
	DO_FORGET,   /* items; success alone */
	DO_FINALIZE, /* items, command. This and the next two have no routes */
	DO_INERROR,  /* text, or if that is empty, the reason for the last failure */
	DO_RETURN,   /* only ever the success of a call or a Select */
};

enum route { ROUTE_SUCCESS, ROUTE_FAILURE, ROUTE_COUNT };

struct plan_instruction {
	enum operation operation;
	struct span label; /* empty for one written in place, or implied */
	struct location at;
	size_t number; /* its place in the plan's instructions */
	const struct capability *capability;
	bool is_implied; /* a default route, which the file does not spell */
	const struct plan_instruction *routes[ROUTE_COUNT]; /* NULL where it has none */

	const struct item *item;
	const struct check *check; /* or NULL */
	const struct capability *callee;
	struct items items;
	struct command command;
	struct rule condition;
	struct span text;
	enum performative control;
	struct patience patience;
};

struct capability {
	struct word name;
	struct location at;
	size_t number; /* its place in the plan's capabilities */
	const struct plan_instruction *start;
	bool is_public;
	bool is_included; /* from another file than the plan's own */
};

/* All of it lasts until plan_free(). */
struct plan {
	const char *path;
	uint64_t fingerprint; /* of all its files */
	ARRAY(struct capability *) capabilities;
	ARRAY(struct plan_instruction *) instructions; /* each capability's stand together */
	ARRAY(struct item *) items;
	const struct capability *foremost; /* the first in its own `public`, or NULL */
	bool takes_several;                /* values in the opening Ask */
	bool has_timeouts;

	struct map definitions;
	uint64_t seed;
	struct rulebook checks, branches; /* the conditions of each */
	ARRAY(struct regex *) regexes;
	struct arena arena;
};

/* A bundled name or a path. NULL after reporting why. max_depth is for yaml_read(). */
struct plan *plan_load(const char *name_or_path, size_t max_depth, struct diag *diag);

/* Accepts NULL. */
void plan_free(struct plan *plan);

/* Each is NULL if there is none. The second also goes by aliases. */
const struct capability *plan_capability(const struct plan *plan, struct span name);
const struct name *plan_name(const struct plan *plan, struct span name);

static inline bool
instruction_selects(const struct plan_instruction *instruction)
{
	return instruction->operation == DO_ASK && instruction->item->performative == PERF_SELECT;
}

/* Appends a few words that tell a reader which it is: "2: ask 65 (from)". */
void instruction_describe(struct buffer *out, const struct plan_instruction *instruction);

#endif
