/* needles.h - find any number of strings in a text, in one pass over it. */
#ifndef GUIDE_NEEDLES_H
#define GUIDE_NEEDLES_H

#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"
#include "base/span.h"

/* The start of one string or more. The others that it names are by their places; 0 is the empty
 * one, which is no child. */
struct needle_prefix {
	uint32_t child, sibling;
	uint32_t fallback; /* the longest other that it ends with */
	uint32_t found;    /* the length of the longest whole string that it ends with, or 0 */
	char last;
};

/* free(prefixes.items) releases it. */
struct needles {
	ARRAY(struct needle_prefix) prefixes;
};

/* No string is empty. Their array is used up, and nothing is borrowed. */
struct needles needles_make(struct span *strings, size_t count);

/* Sets a length for each byte of text: that of the longest string which ends with it, or 0. */
void needles_find(const struct needles *needles, struct span text, uint32_t *lengths);

#endif
