/* linter.h - what the checks of a plan share. */
#ifndef GUIDE_LINTER_H
#define GUIDE_LINTER_H

#include "base/buffer.h"
#include "guide/course.h"

struct lint_fault {
	const char *check;
	struct location at;
	size_t start, end; /* of its message */
};

struct linter {
	const struct plan *plan;
	struct course course;
	bool *is_blamed; /* for each place: it is in a loop that has been reported */
	ARRAY(struct lint_fault) faults;
	struct buffer messages;
};

/* Notes a fault, whose message is all that has been added to messages since the last. */
void linter_report(struct linter *linter, const char *check, struct location at);

/* Adds to the message the instructions that these steps leave, each with an arrow after it. Of a
 * long path it gives the two ends. */
void linter_write_path(struct linter *linter, const struct course_step *const *steps, size_t count);

/* Unreachable parts, and loops with no way out. */
void lint_routes(struct linter *linter);

/* Silent loops but for those already blamed, and calls without bound. */
void lint_loops(struct linter *linter);

/* Items that may be missing. */
void lint_values(struct linter *linter);

#endif
