/* mentions.h - the names that a user's rules spell out, and whether the log ever shows them. */
#ifndef INSTITUTION_MENTIONS_H
#define INSTITUTION_MENTIONS_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/memory.h"
#include "term/value.h"
#include "verdict/typos.h"

struct institution;
struct reading;

/* All zeros is none. */
struct mentions {
	struct arena arena;
	struct map places;
	ARRAY(struct mention *) all;
	struct typos typos; /* for the institution to show names to, and to report */
};

void mentions_free(struct mentions *mentions);

/* Notes each atom that is an argument in the term just read. */
void mentions_gather(struct mentions *mentions, struct reading *reading);

/* Picks out those that name an event. Call it once the rules are linked. An error that
 * names_event/2 raises is reported. */
void mentions_await(struct institution *institution);

/* Saves what the log has shown of them, or loads it. */
void mentions_archive(struct archive *archive, struct mentions *mentions);

#endif
