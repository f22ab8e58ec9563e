/* needles.c - Aho and Corasick's automaton. */
#include "guide/needles.h"

#include <stdlib.h>

static uint32_t
child_of(const struct needle_prefix *prefixes, uint32_t parent, char byte)
{
	uint32_t child = prefixes[parent].child;

	while (child != 0 && prefixes[child].last != byte)
		child = prefixes[child].sibling;
	return child;
}

/* The longest prefix that ends a text, from that of the text without its last byte. */
static uint32_t
advance(const struct needle_prefix *prefixes, uint32_t from, char byte)
{
	uint32_t child;

	while ((child = child_of(prefixes, from, byte)) == 0 && from != 0)
		from = prefixes[from].fallback;
	return child;
}

static uint32_t
extend(struct needles *needles, uint32_t parent, char byte)
{
	struct needle_prefix *prefixes = needles->prefixes.items;
	uint32_t child = child_of(prefixes, parent, byte);

	if (child != 0)
		return child;

	uint32_t fallback = parent != 0 ? advance(prefixes, prefixes[parent].fallback, byte) : 0;
	struct needle_prefix made = { 0, prefixes[parent].child, fallback, prefixes[fallback].found,
		                      byte };

	prefixes[parent].child = child = (uint32_t)needles->prefixes.count;
	*ARRAY_PUSH(needles->prefixes) = made;
	return child;
}

/* All the strings grow by a byte at a time, so a prefix's fallback is whole before it is made. */
struct needles
needles_make(struct span *strings, size_t count)
{
	struct needles needles = { 0 };
	uint32_t *reached = memory_zeroed(count, sizeof *reached);

	*ARRAY_PUSH(needles.prefixes) = (struct needle_prefix){ 0 };
	for (uint32_t length = 1; count > 0; length++)
		for (size_t i = count; i-- > 0;) {
			reached[i] = extend(&needles, reached[i], strings[i].bytes[length - 1]);
			if (strings[i].length > length)
				continue;
			needles.prefixes.items[reached[i]].found = length;
			strings[i] = strings[--count];
			reached[i] = reached[count];
		}
	free(reached);
	return needles;
}

void
needles_find(const struct needles *needles, struct span text, uint32_t *lengths)
{
	uint32_t prefix = 0;

	for (size_t i = 0; i < text.length; i++) {
		prefix = advance(needles->prefixes.items, prefix, text.bytes[i]);
		lengths[i] = needles->prefixes.items[prefix].found;
	}
}
