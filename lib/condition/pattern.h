/* pattern.h - atoms such as `login`, `reply(id: ?i)` and `?p:role(?a, bidder)`.
 *
 * A condition is a pattern or a comparison (comparison.h). The terms in either are templates,
 * which may hold variables (template.h). It is tested against a scene: an event, and maybe facts
 * (scene.h). A set of conditions shares a vocabulary of names and fields (vocabulary.h), which
 * sightings.h watches the log for. Their text is read by parser.h, and written by writer.h. */
#ifndef CONDITION_PATTERN_H
#define CONDITION_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "condition/scene.h"
#include "condition/template.h"
#include "condition/vocabulary.h"
#include "term/value.h"

struct field_pattern {
	size_t field; /* its place among the vocabulary's paths */
	struct value template;
};

struct pattern {
	/* The name that an event must have, or NO_VALUE if any may do. */
	struct value name;

	/* Of a bare word: the field that stands for it in a record with no name. Else NO_FIELD. */
	long flag;

	struct value term;  /* a template for arguments by position, or NO_VALUE */
	struct value space; /* a template for what stands before a colon, or NO_VALUE */
	const struct field_pattern *fields;
	size_t field_count;
	uint64_t variables;
	bool is_exact; /* made from a term, for facts: its literals match only themselves */
	bool is_typed; /* text fits only the same text, and no name is special */
};

/* Whether a field is true in the way that a log may spell it: true, "True", 1 and so on. */
bool flag_is_set_slowly(struct value field);

static inline bool
flag_is_set(struct value field)
{
	bool is_true = value_same(field, ATOM("true"));

	return LIKELY(is_true | value_same(field, ATOM("false"))) ? is_true
	                                                          : flag_is_set_slowly(field);
}

/* Whether it is speechAct/4, event/1 or timer/1, which stand for an event as a whole. */
bool template_is_of_event(struct value term);

/* Matches an event that has the pattern's name: the caller has seen to that. Binds the
 * variables that are unbound, and may leave some bound even if it fails. */
bool pattern_match_event(const struct pattern *pattern, const struct event *event,
                         struct value *bindings);

/* Where there are facts: whether it matches those, and not the step's event. */
bool pattern_is_of_facts(const struct pattern *pattern);

/* Whether a part of the pattern matches just one value, which is itself. */
bool pattern_fixes(const struct pattern *pattern, struct value part);

/* Binds each variable of a finite term to the atom `_`, and returns a copy of it. */
struct value value_without_variables(struct workspace *workspace, struct value term);

/* Whether that atom is anywhere in a term whose depth has been capped, as a fact's is. */
bool value_has_blank(struct value term);

/* In a scene that has a store: calls visit for each match, with the variables that were unbound
 * bound to ground terms, until it returns false; then returns false too. The same binding may
 * come more than once. Leaves bindings as it found them. */
bool pattern_visit_facts(const struct pattern *pattern, const struct scene *scene,
                         struct value *bindings, bool (*visit)(void *context), void *context);

#endif
