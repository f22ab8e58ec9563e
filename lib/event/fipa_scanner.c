/* fipa_scanner.c - the words, strings and brackets of FIPA's string ACL and of SL. */
#include "event/fipa_scanner.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/number.h"
#include "event/csv_number.h"

const char fipa_too_deep[] = "the expression nests too deep";
static const char unclosed[] = "the string does not end";

bool
fipa_is_keyword(struct span word, struct span keyword)
{
	return word.length == keyword.length &&
	       (memcmp(word.bytes, keyword.bytes, word.length) == 0 ||
	        strncasecmp(word.bytes, keyword.bytes, word.length) == 0);
}

/* Whether what follows could follow a parameter's value. */
static bool
may_follow_value(const char *at)
{
	at = fipa_skip_space(at);
	return *at == ':' || *at == ')';
}

static const char *
find_quote(const struct fipa_scan *scan, const char *at)
{
	return memchr(at, '"', (size_t)(scan->end - at));
}

/* JADE does not escape backslashes, so it prints C:\dir\ as "C:\dir\". Given such a quote, which
 * ends before `after`, this finds where the string ends: at the next plain quote if that closes a
 * value, but here if that opens one, or if another message or the end of the file comes first. */
static NEVER_INLINE const char *
settle_backslash(struct fipa_scan *scan, const char *after)
{
	for (const char *at = after; at < scan->end; at++) {
		if (at[0] == '\n' && at[1] == '(')
			return after;
		if (*at != '"' || at[-1] == '\\')
			continue;
		if (fipa_skip_space(at + 1) == scan->end && !scan->last)
			break;

		const char *word = at;
		while (fipa_is_space(word[-1]))
			word--;
		while (word > after && !fipa_is_space(word[-1]))
			word--;
		return *word == ':' && fipa_is_space(at[-1]) ? after : at + 1;
	}
	return scan->last ? after : fipa_fail(scan, scan->end, unclosed);
}

/* Only a quote is ever escaped, so a string within a string within one has \\" for it. */
static const char *
skip_quoted(struct fipa_scan *scan, const char *at)
{
	bool inner = false;

	while ((at = find_quote(scan, at + 1)) != NULL) {
		if (LIKELY(at[-1] != '\\'))
			return at + 1;
		if (!inner && at[1] != ':' && may_follow_value(at + 1))
			return settle_backslash(scan, at + 1);
		inner ^= at[-2] != '\\';
	}
	return fipa_fail(scan, scan->end, unclosed);
}

static bool
continues_character(char byte)
{
	return (byte & 0xC0) == 0x80;
}

/* The length counts bytes, but JADE takes it for characters: that serves if only it fits. */
static NEVER_INLINE const char *
skip_counted(struct fipa_scan *scan, const char *at)
{
	char *quote;
	unsigned long long length = strtoull(at + 1, &quote, 10);
	const char *start = quote + 1, *other = start;

	if (length > (size_t)(scan->end - start))
		return fipa_fail(scan, scan->end, unclosed);

	const char *end = start + length;
	if (may_follow_value(end))
		return end;
	for (; length > 0 && other < scan->end; length--)
		while (continues_character(*++other))
			continue;
	if (fipa_skip_space(other) == scan->end && !scan->last)
		return fipa_fail(scan, scan->end, unclosed);
	if (may_follow_value(other))
		return other;
	if (fipa_word(end).length > 0)
		return fipa_fail(scan, at, "the string is not as long as its # says");
	return end;
}

static ALWAYS_INLINE const char *
skip_token(struct fipa_scan *scan, const char *at, const char *error)
{
	if (fipa_is_string(at))
		return *at == '"' ? skip_quoted(scan, at) : skip_counted(scan, at);

	size_t length = fipa_word(at).length;
	return length > 0 ? at + length : fipa_fail(scan, at, error);
}

const char *
fipa_skip_expression(struct fipa_scan *scan, const char *at, size_t depth)
{
	size_t open = 0;

	if (LIKELY(*at != '('))
		return skip_token(scan, at, "expected a value");
	do {
		at = fipa_skip_space(at);
		if (*at == '(' && open == depth)
			return fipa_fail(scan, at, fipa_too_deep);
		if (*at == '(' || *at == ')')
			open = *at++ == '(' ? open + 1 : open - 1;
		else
			at = skip_token(scan, at, "expected a value or ')'");
	} while (at != NULL && open > 0);
	return at;
}

static NEVER_INLINE struct span
unescape(struct arena *arena, struct span text)
{
	char *copy = arena_allocate(arena, text.length + sizeof(uint64_t)), *end = copy;

	for (size_t i = 0; i < text.length; i++)
		if (text.bytes[i] != '\\' || i + 1 == text.length || text.bytes[i + 1] != '"')
			*end++ = text.bytes[i];
	return span_between(copy, end);
}

struct span
fipa_text(struct arena *arena, struct span expression)
{
	const char *start = expression.bytes, *end = start + expression.length;

	if (LIKELY(!fipa_is_string(start)))
		return expression;
	if (*start == '#')
		return span_between(strchr(start, '"') + 1, end);

	struct span text = span_between(start + 1, end - 1);
	return memchr(text.bytes, '"', text.length) != NULL ? unescape(arena, text) : text;
}

struct value
fipa_value(struct arena *arena, struct span expression)
{
	struct span text = fipa_text(arena, expression);

	if (UNLIKELY(text.length > 0 && *text.bytes <= '9') && csv_is_integer(text))
		return value_from_digits(arena, text);
	return value_atom_padded(arena, text);
}

struct fipa_scan
fipa_scan_copy(struct arena *arena, struct span text, const char **start)
{
	char *copy = arena_allocate(arena, text.length + 1 + SCAN_PADDING);

	memset(mempcpy(copy, text.bytes, text.length), 0, 1 + SCAN_PADDING);
	*start = copy;
	return (struct fipa_scan){ .end = copy + text.length, .last = true };
}

/* Quotes serve unless the text would then seem to end at a backslash. */
void
fipa_write_string(struct buffer *out, struct span text)
{
	size_t start = out->length;

	buffer_append_byte(out, '"');
	for (size_t i = 0; i < text.length; i++) {
		if (text.bytes[i] == '"')
			buffer_append_byte(out, '\\');
		buffer_append_byte(out, text.bytes[i]);
	}
	buffer_append_byte(out, '"');

	const char *written = buffer_string(out) + start;
	struct fipa_scan scan = { .end = out->bytes + out->length, .last = true };
	if (scan.end[-2] != '\\' && skip_quoted(&scan, written) == scan.end)
		return;
	out->length = start;
	buffer_format(out, "#%zu\"", text.length);
	buffer_append(out, text);
}

bool
fipa_is_word(struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if (!isgraph((unsigned char)text.bytes[i]) || strchr("()\"", text.bytes[i]) != NULL)
			return false;
	return text.length > 0 && !is_digit(*text.bytes) && strchr("#@:+-.", *text.bytes) == NULL;
}

void
fipa_write_text(struct buffer *out, struct span text)
{
	if (fipa_is_word(text))
		buffer_append(out, text);
	else
		fipa_write_string(out, text);
}
