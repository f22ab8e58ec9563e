/* mapping.h - which field of a record plays which role. */
#ifndef EVENT_MAPPING_H
#define EVENT_MAPPING_H

#include <stdbool.h>

#include "base/span.h"
#include "event/event.h"

/* The field in which a converted record carries, as Prolog text, the term that it
 * stands for, when its format cannot hold that term in ordinary fields. */
#define TERM_FIELD "acl:term"

/* How well a field's name fits a role. The best wins; two that are best are ambiguous. */
enum fit { FIT_NONE, FIT_LOOSE, FIT_CLOSE, FIT_STANDARD };

/* As in its option: "sender". */
const char *role_name(enum role role);

/* Whether a name, in lower case and without punctuation, is one of words such as " id key ". */
bool name_is_among(struct span name, const char *words);

/* Whatever the letter case and punctuation: "Case ID" fits as "case_id" does. */
enum fit role_usual_fit(enum role role, struct span name);

/* options has what each role's option said, or NULL. A key below the top
 * of a record, whose path is then dotted, fits only if an option names it. */
enum fit role_fit(enum role role, const char *const options[ROLE_COUNT], struct span path,
                  bool nested);

/* The field that an option names for role, or NULL. */
const char *role_option(enum role role, const char *const options[ROLE_COUNT]);

/* Close if they are equal, loose if only spacing or the case of ASCII letters differs. */
enum fit name_fit(struct span wanted, struct span name);

/* Whether path leads to something within the field called name. */
bool path_enters(struct span path, struct span name);

/* OUTER.NAME, made in arena. */
struct span path_join(struct arena *arena, struct span outer, struct span name);

#endif
