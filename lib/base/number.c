/* number.c - integers and floats, from text and to text. */
#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Below this, every integer is a float; and so is each of these powers of ten. */
#define EXACT_LIMIT 1e15
static const double powers_of_ten[] = { 1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
	                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15 };

static bool
take_sign(const char **at, const char *end)
{
	return *at < end && (**at == '-' || **at == '+') && *(*at)++ == '-';
}

bool
integer_parse(struct span text, int64_t *integer)
{
	const char *at = text.bytes, *end = at + text.length;
	bool negative = take_sign(&at, end);
	int64_t below = 0; /* gathered below zero, where there is one more integer */

	if (at == end)
		return false;
	for (; at < end; at++)
		if (!is_digit(*at) || __builtin_mul_overflow(below, 10, &below) ||
		    __builtin_sub_overflow(below, *at - '0', &below))
			return false;
	if (!negative && below == INT64_MIN)
		return false;
	*integer = negative ? below : -below;
	return true;
}

static size_t
take_digits(const char **at, const char *end, uint64_t *gathered)
{
	const char *start = *at;

	for (; *at < end && is_digit(**at); ++*at)
		*gathered = *gathered * 10 + (uint64_t)(**at - '0');
	return (size_t)(*at - start);
}

bool
float_parse(struct span text, double *real)
{
	const char *at = text.bytes, *end = at + text.length;
	bool negative = take_sign(&at, end);
	uint64_t mantissa = 0;
	size_t places = 0, digits = take_digits(&at, end, &mantissa);

	if (at < end && *at == '.') {
		at++;
		digits += places = take_digits(&at, end, &mantissa);
	}
	if (digits == 0)
		return false;
	if (at == end && digits <= 15) {
		/* Both operands are exact, so the one division rounds as strtod would. */
		*real = (negative ? -1.0 : 1.0) * (double)mantissa / powers_of_ten[places];
		return true;
	}
	if (at < end && (*at == 'e' || *at == 'E')) {
		at++;
		take_sign(&at, end);
		if (take_digits(&at, end, &mantissa) == 0)
			return false;
	}
	if (at != end)
		return false;

	struct buffer copy = { 0 };
	buffer_append(&copy, text);
	*real = strtod(buffer_string(&copy), NULL);
	buffer_free(&copy);
	return isfinite(*real);
}

/* Writes magnitude with a point before its last `places` digits, if any. */
static void
write_digits(struct buffer *out, bool negative, uint64_t magnitude, size_t places)
{
	char digits[24], *end = digits + sizeof digits, *start = end;

	for (size_t written = 0; magnitude > 0 || written <= places; magnitude /= 10) {
		*--start = (char)('0' + magnitude % 10);
		if (++written == places)
			*--start = '.';
	}
	if (negative)
		*--start = '-';
	buffer_append(out, span_between(start, end));
}

/* The eight digits of a number below 10^8, the first lowest. Each step halves all groups at once.
 */
static uint64_t
spread_digits(uint32_t number)
{
	uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
	uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007FU;
	uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
	uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000FU;

	return tens | (twos - tens * 10) << 8;
}

void
integer_write(struct buffer *out, int64_t integer)
{
	if (integer <= 0 || integer >= 100000000) {
		write_digits(out, integer < 0, integer < 0 ? -(uint64_t)integer : (uint64_t)integer,
		             0);
		return;
	}

	uint64_t digits = spread_digits((uint32_t)integer);
	unsigned zeros = (unsigned)__builtin_ctzll(digits) / 8;
	digits = (digits | 0x3030303030303030U) >> 8 * zeros;
	memcpy(buffer_reserve(out, sizeof digits), &digits, sizeof digits);
	out->length += sizeof digits - zeros;
}

void
hundredths_write(struct buffer *out, double real)
{
	if (fabs(real) >= 1e15) {
		float_write(out, real);
		return;
	}

	uint64_t scaled = (uint64_t)(fabs(real) * 100 + 0.5);
	size_t places = scaled % 100 == 0 ? 0 : scaled % 10 == 0 ? 1 : 2;
	write_digits(out, real < 0 && scaled > 0,
	             places == 2   ? scaled
	             : places == 1 ? scaled / 10
	                           : scaled / 100,
	             places);
}

/* Most floats in logs began as short decimals, which need no printf. */
static bool
write_short_decimal(struct buffer *out, double real)
{
	double size = fabs(real);

	if (size != 0 && size < 1e-4)
		return false;
	for (size_t places = 1; places <= 9; places++) {
		double scaled = round(size * powers_of_ten[places]);

		if (scaled >= EXACT_LIMIT)
			return false;
		if (scaled / powers_of_ten[places] == size) {
			write_digits(out, signbit(real), (uint64_t)scaled, places);
			return true;
		}
	}
	return false;
}

/* Floats lie twice as far apart above a power of two as below it. So the nearest decimal may
 * miss from below, where the next one up would read back. Its last digit is never a carry:
 * that decimal would have been found with fewer digits. */
static bool
reads_back(char *text, double real)
{
	char *last = text + strcspn(text, "e") - 1;
	int exponent;

	if (strtod(text, NULL) == real)
		return true;
	if (fabs(frexp(real, &exponent)) != 0.5 || *last == '9')
		return false;
	++*last;
	return strtod(text, NULL) == real;
}

void
float_write(struct buffer *out, double real)
{
	char text[48];

	if (write_short_decimal(out, real))
		return;
	for (int digits = isnormal(real) ? 15 : 1; digits <= 17; digits++) {
		if (digits > 15 &&
		    (fabs(real) < 1e-4 || (fabs(real) >= EXACT_LIMIT && real == trunc(real))))
			snprintf(text, sizeof text, "%.*e", digits - 1, real);
		else
			snprintf(text, sizeof text, "%.*g", digits, real);
		if (reads_back(text, real))
			break;
	}

	size_t mantissa = strcspn(text, "e");
	buffer_append(out, (struct span){ text, mantissa });
	if (strchr(text, '.') == NULL)
		buffer_append_string(out, ".0");
	if (text[mantissa] == 'e') /* without printf's leading zero */
		buffer_format(out, "e%+ld", strtol(text + mantissa + 1, NULL, 10));
}
