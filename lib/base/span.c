/* span.c - comparing texts. */
#include "base/span.h"

#include "base/compiler.h"

#include <ctype.h>

int
span_compare(struct span a, struct span b)
{
	size_t shared = a.length < b.length ? a.length : b.length;
	int order = shared > 0 ? memcmp(a.bytes, b.bytes, shared) : 0;

	return order != 0 ? order : COMPARE(a.length, b.length);
}

static struct span
drop(struct span text, size_t count)
{
	return (struct span){ text.bytes + count, text.length - count };
}

static bool
same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static struct span
drop_spacing(struct span text)
{
	for (;;) {
		if (text.length > 0 &&
		    ((unsigned char)*text.bytes <= ' ' || *text.bytes == '_' || *text.bytes == '-'))
			text = drop(text, 1);
		else if (text.length > 1 && memcmp(text.bytes, "\u00A0", 2) == 0)
			text = drop(text, 2);
		else
			return text;
	}
}

/* A mark that leads, as in _id or -1, is no spacing. */
bool
span_equal_loosely(struct span a, struct span b)
{
	if (a.length > 0 && b.length > 0 && *a.bytes != *b.bytes &&
	    (ispunct((unsigned char)*a.bytes) || ispunct((unsigned char)*b.bytes)))
		return false;
	for (;; a = drop(a, 1), b = drop(b, 1)) {
		a = drop_spacing(a);
		b = drop_spacing(b);
		if (a.length == 0 || b.length == 0)
			return a.length == b.length;
		if (!same_letter(*a.bytes, *b.bytes))
			return false;
	}
}

static bool
within_edits(struct span a, struct span b, size_t edits)
{
	while (a.length > 0 && b.length > 0 && same_letter(a.bytes[0], b.bytes[0])) {
		a = drop(a, 1);
		b = drop(b, 1);
	}
	if (a.length == 0 || b.length == 0)
		return a.length + b.length <= edits;
	if (edits-- == 0)
		return false;

	bool swapped = a.length > 1 && b.length > 1 && same_letter(a.bytes[0], b.bytes[1]) &&
	               same_letter(a.bytes[1], b.bytes[0]);
	return (swapped && within_edits(drop(a, 2), drop(b, 2), edits)) ||
	       within_edits(drop(a, 1), drop(b, 1), edits) || within_edits(drop(a, 1), b, edits) ||
	       within_edits(a, drop(b, 1), edits);
}

bool
span_resembles(struct span a, struct span b)
{
	size_t shorter = a.length < b.length ? a.length : b.length;
	size_t edits = shorter >= 12 ? 2 : shorter >= 3 ? 1 : 0;

	return !span_equal(a, b) && (within_edits(a, b, edits) || span_equal_loosely(a, b));
}
