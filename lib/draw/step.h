/* step.h - what a picture keeps of an event. */
#ifndef DRAW_STEP_H
#define DRAW_STEP_H

#include "base/buffer.h"
#include "event/event.h"

enum { STEP_RECEIVERS_MAX = 16 };

/* What to ask of the reader whose events become steps. */
#define STEP_PROJECTION ((struct projection){ .roles = ((1U << ROLE_COUNT) - 1) | CONTENT_AS_TEXT })

/* Its texts are short and clean: see lettering.h. Any may be empty. */
struct picture_step {
	struct location at;
	struct instant time;
	struct span name, detail, sender;
	size_t receiver_count;
	struct span receivers[];
};

/* One block, which outlives the event. free() releases it. */
struct picture_step *step_new(const struct event *event);

/* Appends a value as a person would write it: an atom bare, and nothing for NO_VALUE. */
void step_write_value(struct buffer *out, struct value value);

/* Takes the next from *receivers, which starts as the role: one, or a list. NO_VALUE at the end. */
struct value step_next_receiver(struct value *receivers);

#endif
