/* window.h - the times at which a past operator will hold, for what has happened so far.
 *
 * An occurrence at t makes it hold from t + low to t + high. Stretches that overlap are merged,
 * so a wide bound costs no more than a narrow one. A count keeps them apart. */
#ifndef TEMPORAL_WINDOW_H
#define TEMPORAL_WINDOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/pool.h"
#include "temporal/node.h"
#include "verdict/verdict.h"

struct stretch {
	moment from, to;
	struct witness witness; /* only if the node needs one */
};

/* A ring, oldest first. NULL is an empty window. */
struct window {
	uint32_t first, count, mask;
	int64_t endless; /* of a count: occurrences that have begun to count, and always will */
	struct stretch items[];
};

extern const struct window flag_window;

/* For every node that need only remember that it holds. It is never written to. */
static inline struct window *
window_of_flag(void)
{
	return (struct window *)&flag_window;
}

static inline struct stretch *
window_item(struct window *window, size_t position)
{
	return &window->items[(window->first + position) & window->mask];
}

/* NULL if it is empty. */
static inline struct stretch *
window_last(struct window *window)
{
	return window != NULL && window->count > 0 ? window_item(window, window->count - 1) : NULL;
}

/* Forgets what is over. Time must not run backwards from one call to the next. */
static ALWAYS_INLINE void
window_advance(struct window *window, moment now)
{
	while (window->count > 0 && window_item(window, 0)->to < now) {
		window->first++;
		window->count--;
	}
}

/* The oldest stretch, if it has now in it; else NULL. */
static ALWAYS_INLINE const struct stretch *
window_first(struct window *window, moment now)
{
	if (window == NULL)
		return NULL;
	window_advance(window, now);
	return window->count > 0 && window_item(window, 0)->from <= now ? window_item(window, 0)
	                                                                : NULL;
}

/* Whether nothing in it is still to come. */
static inline bool
window_is_over(struct window *window, moment now)
{
	if (window == NULL)
		return true;
	window_advance(window, now);
	return window->count == 0 && window->endless == 0;
}

/* Adds a stretch at the end, and returns it. */
struct stretch *window_push(struct window **window, struct pool *pool);

/* How many stretches have now in them. */
int64_t window_count(struct window *window, const struct node *node, moment now);

/* Both accept NULL. */
size_t window_bytes(const struct window *window);
void window_free(struct window *window, struct pool *pool);

#endif
