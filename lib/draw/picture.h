/* picture.h - a conversation as a sequence diagram or, if no event of it has both a sender and a
 * receiver, as a timeline.
 *
 * A step is what is kept of an event, and a lane is the column of one party. album.h sorts a log
 * into pictures. */
#ifndef DRAW_PICTURE_H
#define DRAW_PICTURE_H

#include "base/arena.h"
#include "draw/step.h"

enum mark { MARK_NONE, MARK_WITNESS, MARK_FAULT, MARK_DEADLINE };

/* An event, or a line across the picture if it has no step. */
struct picture_row {
	const struct picture_step *step;
	enum mark mark;
	struct span remark; /* clean text, maybe empty */
};

/* It borrows its steps and texts. All zeros is empty; free(rows.items) releases it. */
struct picture {
	struct span heading; /* clean text, maybe empty */
	ARRAY(struct picture_row) rows;
};

enum { LANES_MAX = 10 };

/* The parties in the order of their first appearance. When there are too many, the last lane
 * stands for all the rest. All zeros is empty. */
struct lanes {
	struct span names[LANES_MAX];
	size_t count;
};

/* Adds a line that says how many events are left out here, unless none is. */
void picture_add_gap(struct picture *picture, uint64_t count, struct arena *arena);

bool picture_is_sequence(const struct picture *picture);

/* Adds the picture's parties. */
void lanes_gather(struct lanes *lanes, const struct picture *picture);
size_t lanes_find(const struct lanes *lanes, struct span name);

/* How much later `to` is, in seconds if they are dates. */
double time_between(struct instant from, struct instant to);

/* Appends a length of time that is not negative: "2h 5m" for dates, else a plain number. */
void time_write_length(struct buffer *out, double length, enum instant_kind kind);

/* An <svg> element for a page that has the bundled style page/picture.css. */
void picture_write_svg(struct buffer *out, const struct picture *picture);

/* Each writes one document: the pictures, then a footnote, which is clean text and may be empty. */
void pictures_write_svg(struct buffer *out, const struct picture *pictures, size_t count,
                        struct span footnote);
void pictures_write_mermaid(struct buffer *out, const struct picture *pictures, size_t count,
                            struct span footnote);

#endif
