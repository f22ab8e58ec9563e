/* keeping.h - what a guide and a replay both need in order to be saved. */
#ifndef GUIDE_KEEPING_H
#define GUIDE_KEEPING_H

#include "guide/plan.h"
#include "store/archive.h"

/* The instructions that can be reached, in an order that follows from what the plan means: from the
 * start of each capability, the nearest first, and success before failure. */
struct itinerary {
	const struct plan_instruction **stops;
	size_t count;
	size_t *places; /* by an instruction's number: one more than its place here, or 0 */
	const struct plan_instruction *
	    *askers; /* by an item's number: the first to have it, or NULL */
};

/* Borrows the plan. */
struct itinerary itinerary_new(const struct plan *plan);
void itinerary_free(struct itinerary *itinerary);

/* It may be NULL, and is if the archive is broken. */
const struct plan_instruction *instruction_archive(struct archive *archive,
                                                   const struct itinerary *itinerary,
                                                   const struct plan_instruction *instruction);

/* Compact JSON, or nothing. What these two load lasts until archive_release(). */
struct span json_text_archive(struct archive *archive, struct span json);

/* An Ask or a Tell; NULL when loading. */
struct utterance utterance_archive(struct archive *archive, const struct utterance *utterance);

#endif
