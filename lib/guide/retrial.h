/* retrial.h - play one recorded conversation again, and find the first place where it differs.
 *
 * What a command gave, and whether a masked secret was valid, is not recorded. Each such thing is a
 * guess, and the conversation is played with one series of guesses after another until it fits. */
#ifndef GUIDE_RETRIAL_H
#define GUIDE_RETRIAL_H

#include "guide/provider.h"

/* A recorded message, with its parts after it. */
struct line {
	struct line *next;
	bool is_guides;
	uint64_t mid_now; /* of the guide's: the mid that it has in the current playing, or 0 */
	struct utterance utterance;
};

struct branch {
	const struct plan_instruction *instruction;
	enum route route;
};

/* How far one playing got. */
struct playing {
	size_t agreed; /* of the guide's messages */
	bool differs;
	const struct line *recorded; /* that it differs from; NULL if the guide said no more */
	const struct line *cause;    /* the last that was heard by then */
	struct buffer instead;       /* what it would now say, if anything */
	ARRAY(struct branch) branches;
	bool is_open; /* at the end of the recording */
};

struct retrial {
	struct playing best;

	struct provider *provider;
	struct rehearsal rehearsal;
	struct playing current;
	struct line *expected;     /* the guide's next message */
	ARRAY(struct line *) asks; /* those of the guide that have been said again */
	struct buffer guesses;
	size_t guesses_used;
	struct arena scratch;
};

/* It points into itself: do not move it. */
void retrial_prepare(struct retrial *retrial, const struct plan *plan,
                     const struct provider_options *options, struct diag *diag);

/* Sets retrial->best. */
void retrial_run(struct retrial *retrial, struct line *first);

void retrial_free(struct retrial *retrial);

#endif
