/* span.h - borrowed text with a length. It may hold NULs, and need not end in one. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#include <strings.h>

struct span {
	const char *bytes;
	size_t length;
};

#define SPAN(literal) ((struct span){ "" literal, sizeof(literal) - 1 })

/* The same in the initialiser of a static. */
/* clang-format off */
#define STATIC_SPAN(literal) { "" literal, sizeof(literal) - 1 }
/* clang-format on */

/* The two arguments of a "%.*s". */
#define SPAN_ARGS(span) (int)(span).length, (span).bytes

static inline struct span
span_of(const char *string)
{
	return (struct span){ string, strlen(string) };
}

static inline struct span
span_between(const char *start, const char *end)
{
	return (struct span){ start, (size_t)(end - start) };
}

static inline bool
span_equal(struct span a, struct span b)
{
	return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

/* Copies text to `to`, and returns the copy's end. */
static inline char *
span_put(char *to, struct span text)
{
	if (text.length > 0)
		memcpy(to, text.bytes, text.length);
	return to + text.length;
}

/* Takes from *list its text up to the first separator, or all, and drops that separator. */
static inline struct span
span_take_until(struct span *list, char separator)
{
	const char *end = list->bytes + list->length;
	const char *found = memchr(list->bytes, separator, list->length);
	struct span first = span_between(list->bytes, found != NULL ? found : end);

	*list = span_between(found != NULL ? found + 1 : end, end);
	return first;
}

/* But for the case of ASCII letters. */
static inline bool
span_equal_folded(struct span a, struct span b)
{
	return a.length == b.length && strncasecmp(a.bytes, b.bytes, a.length) == 0;
}

/* But for that, and for spacing: "Unit Cost", "unit_cost" and "unitCost" are alike. */
bool span_equal_loosely(struct span a, struct span b);

/* By bytes, which for UTF-8 is by code point. Negative, zero or positive. */
int span_compare(struct span a, struct span b);

/* Whether a is likely a slip for b: another letter case or spacing, or a letter or two
 * added, dropped, changed or swapped. Equal texts are not. */
bool span_resembles(struct span a, struct span b);

#endif
