/* scan.h - look at sixteen bytes of text at once.
 *
 * Each test gives a mask with a bit for each byte, the first lowest, and has a
 * scalar twin, which serves machines without SSE2 or NEON. Everything here may
 * read SCAN_PADDING bytes past the text that it is given. */
#ifndef BASE_SCAN_H
#define BASE_SCAN_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/buffer.h"
#include "base/compiler.h"
#include "base/span.h"

enum { SCAN_WIDTH = 16, SCAN_PADDING = 128 };

unsigned scan_equal_scalar(const char *at, char byte);
unsigned scan_differences_scalar(const char *at, const char *other);
unsigned scan_string_stops_scalar(const char *at);
unsigned scan_cell_stops_scalar(const char *at, char separator);
unsigned scan_word_stops_scalar(const char *at);
unsigned scan_unprintable_scalar(const char *at);
unsigned scan_non_ascii_scalar(const char *at);

#if defined(__SSE2__) || (defined(__ARM_NEON) && defined(__aarch64__))

/* The compiler's vector operators are the same for both; only making the mask differs. */
typedef unsigned char lanes __attribute__((vector_size(SCAN_WIDTH)));

#ifdef __SSE2__
#include <emmintrin.h>

static ALWAYS_INLINE unsigned
lanes_mask(lanes hits)
{
	return (unsigned)_mm_movemask_epi8((__m128i)hits);
}
#else
#include <arm_neon.h>

static ALWAYS_INLINE unsigned
lanes_mask(lanes hits)
{
	const lanes weights = { 1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128 };
	uint8x16_t bits = (uint8x16_t)((lanes)(hits >= 0x80) & weights);

	return vaddv_u8(vget_low_u8(bits)) | (unsigned)vaddv_u8(vget_high_u8(bits)) << 8;
}
#endif

static ALWAYS_INLINE lanes
lanes_at(const char *at)
{
	lanes bytes;

	memcpy(&bytes, at, sizeof bytes);
	return bytes;
}

static ALWAYS_INLINE unsigned
scan_equal(const char *at, char byte)
{
	return lanes_mask((lanes)(lanes_at(at) == (unsigned char)byte));
}

static ALWAYS_INLINE unsigned
scan_differences(const char *at, const char *other)
{
	return lanes_mask((lanes)(lanes_at(at) == lanes_at(other))) ^ 0xFFFF;
}

/* Quotes, backslashes and C0 controls. */
static ALWAYS_INLINE unsigned
scan_string_stops(const char *at)
{
	lanes bytes = lanes_at(at);

	return lanes_mask((lanes)((bytes == '"') | (bytes == '\\') | ((bytes & 0xE0) == 0)));
}

/* The separator, and the controls below 16, which include NUL and the line ends. */
static ALWAYS_INLINE unsigned
scan_cell_stops(const char *at, char separator)
{
	lanes bytes = lanes_at(at);

	return lanes_mask((lanes)((bytes == (unsigned char)separator) | ((bytes & 0xF0) == 0)));
}

/* Spaces, C0 controls and round brackets. */
static ALWAYS_INLINE unsigned
scan_word_stops(const char *at)
{
	lanes bytes = lanes_at(at);

	return lanes_mask((lanes)((bytes <= ' ') | ((bytes | 1) == ')')));
}

/* All but space to tilde. */
static ALWAYS_INLINE unsigned
scan_unprintable(const char *at)
{
	return lanes_mask((lanes)(lanes_at(at) - ' ' > '~' - ' '));
}

/* Unlike the others, this looks at 64 bytes, and merges the masks of their four parts. */
static ALWAYS_INLINE unsigned
scan_non_ascii(const char *at)
{
	return lanes_mask(lanes_at(at) | lanes_at(at + 16) | lanes_at(at + 32) | lanes_at(at + 48));
}

#else
#define scan_equal scan_equal_scalar
#define scan_differences scan_differences_scalar
#define scan_string_stops scan_string_stops_scalar
#define scan_cell_stops scan_cell_stops_scalar
#define scan_word_stops scan_word_stops_scalar
#define scan_unprintable scan_unprintable_scalar
#define scan_non_ascii scan_non_ascii_scalar
#endif

static ALWAYS_INLINE uint64_t
scan_word(const char *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof word);
	return word;
}

/* Reads up to eight digits with three multiplications, each of which joins
 * neighbouring groups. Returns how many there were; with none, *number is junk. */
static ALWAYS_INLINE unsigned
scan_eight_digits(const char *at, uint64_t *number)
{
	uint64_t word = scan_word(at) ^ 0x3030303030303030U;
	uint64_t others = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
	unsigned count = others != 0 ? (unsigned)__builtin_ctzll(others) / 8 : 8;

	word <<= (64 - 8 * count) & 63;
	word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FFU;
	word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFFU;
	*number = (word * (UINT64_C(10000) << 32 | 1)) >> 32;
	return count;
}

/* The same for up to sixteen digits. */
static ALWAYS_INLINE unsigned
scan_digits(const char *at, uint64_t *number)
{
	static const uint32_t scales[] = { 1,      10,      100,      1000,     10000,
		                           100000, 1000000, 10000000, 100000000 };
	unsigned count = scan_eight_digits(at, number), more;
	uint64_t rest;

	if (LIKELY(count < 8) || (more = scan_eight_digits(at + 8, &rest)) == 0)
		return count;
	*number = *number * scales[more] + rest;
	return count + more;
}

/* The text of a buffer, with a NUL and the padding after it. */
static inline struct span
scan_pad(struct buffer *text)
{
	memset(buffer_reserve(text, SCAN_PADDING + 1), 0, SCAN_PADDING + 1);
	return buffer_span(text);
}

/* The number of newlines in text. */
static inline size_t
scan_count_lines(struct span text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.length; i += SCAN_WIDTH) {
		unsigned mask = scan_equal(text.bytes + i, '\n');

		if (text.length - i < SCAN_WIDTH)
			mask &= (1U << (text.length - i)) - 1;
		for (; mask != 0; mask &= mask - 1)
			count++;
	}
	return count;
}

/* The start of the first character that is not UTF-8 or is cut short, or else end. */
const char *scan_utf8(const char *at, const char *end);

#endif
