/* csv_number.c - which texts are numbers: plain integers, and those with decimal commas or groups.
 */
#include "event/csv_number.h"

#include <ctype.h>

#include "base/number.h"
#include "base/scan.h"
#include "base/utf8.h"

bool
csv_is_integer(struct span text)
{
	size_t first = text.length > 1 && text.bytes[0] == '-';

	if (text.length == 0 || (text.bytes[first] == '0' && text.length > 1))
		return false;
	for (size_t i = first; i < text.length; i++)
		if (!is_digit(text.bytes[i]))
			return false;
	return true;
}

static size_t
take_digits(const char **at, const char *end)
{
	const char *start = *at;

	while (*at < end && is_digit(**at))
		++*at;
	return (size_t)(*at - start);
}

static bool
take(const char **at, const char *end, char byte)
{
	bool is_next = *at < end && **at == byte;

	*at += is_next;
	return is_next;
}

/* The French group digits with a space, mostly one that does not break. */
static bool
take_grouper(const char **at, const char *end, char grouper)
{
	uint32_t code = 0;
	size_t length = *at < end ? utf8_decode(*at, end, &code) : 0;
	bool is_next = code == (uint32_t)grouper || code == ' ' || utf8_is_no_break_space(code);

	*at += is_next ? length : 0;
	return is_next;
}

/* ["-"] digits {grouper three digits} [mark digits ["E" sign digits]] */
static bool
fits(struct span text, char mark, char grouper)
{
	const char *at = text.bytes, *end = at + text.length;
	size_t groups = 0;

	take(&at, end, '-');

	bool has_zero = at < end && *at == '0';
	size_t leading = take_digits(&at, end);
	if (leading == 0 || (has_zero && leading > 1))
		return false;
	for (; take_grouper(&at, end, grouper); groups++)
		if (has_zero || leading > 3 || take_digits(&at, end) != 3)
			return false;
	if (!take(&at, end, mark)) /* 192.168.100.200 is an address. */
		return at == end && !(grouper == '.' && groups == 3);
	if (take_digits(&at, end) == 0)
		return false;
	if (!take(&at, end, 'E') && !take(&at, end, 'e'))
		return at == end;
	if (!take(&at, end, '+'))
		take(&at, end, '-');
	return take_digits(&at, end) > 0 && at == end;
}

unsigned
csv_number_fit(struct span text)
{
	return (fits(text, ',', '.') ? FITS_COMMA : 0U) | (fits(text, '.', ',') ? FITS_POINT : 0U);
}

struct span
csv_number_respell(struct arena *arena, struct span text, char mark)
{
	char *plain = arena_allocate(arena, text.length + SCAN_WIDTH), *to = plain;

	for (size_t i = 0; i < text.length; i++)
		if (text.bytes[i] == mark)
			*to++ = '.';
		else if (is_digit(text.bytes[i]) || strchr("+-Ee", text.bytes[i]) != NULL)
			*to++ = text.bytes[i];
	memset(to, 0, SCAN_WIDTH);
	return span_between(plain, to);
}

bool
csv_names_ids(struct span name)
{
	if (name.length < 2)
		return false;

	const char *last = name.bytes + name.length - 2;
	return strncasecmp(last, "id", 2) == 0 &&
	       (name.length == 2 || !isalpha((unsigned char)last[-1]) ||
	        (*last == 'I' && islower((unsigned char)last[-1])));
}
