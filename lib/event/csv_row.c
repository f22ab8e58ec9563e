/* csv_row.c - split one row of CSV into cells. */
#include "event/csv_row.h"

enum { BLOCK = 2 * SCAN_WIDTH, UNQUOTED_PADDING = 16 };

/* The bytes that may end a cell, a block at a time. The NUL after the window is one. */
struct stops {
	const char *block;
	uint64_t mask;
};

static ALWAYS_INLINE struct stops
stops_from(const char *at, char separator)
{
	uint64_t mask = 0;

#pragma GCC unroll 2
	for (size_t i = 0; i < BLOCK; i += SCAN_WIDTH)
		mask |= (uint64_t)scan_cell_stops(at + i, separator) << i;
	return (struct stops){ at, mask };
}

static ALWAYS_INLINE const char *
next_stop(struct stops *stops, char separator)
{
	while (stops->mask == 0)
		*stops = stops_from(stops->block + BLOCK, separator);

	const char *stop = stops->block + (unsigned)__builtin_ctzll(stops->mask);
	stops->mask &= stops->mask - 1;
	return stop;
}

/* Drops the stops up to and including last. */
static ALWAYS_INLINE void
pass_stops(struct stops *stops, const char *last)
{
	if (last - stops->block < BLOCK)
		stops->mask &= ~UINT64_C(1) << (last - stops->block);
	else
		*stops = (struct stops){ last + 1 - BLOCK, 0 };
}

static ALWAYS_INLINE bool
ends_row(const char *at, const struct input_window *window)
{
	return *at == '\n' || *at == '\r' || at == window->end;
}

static ALWAYS_INLINE const char *
end_of_cell(struct stops *stops, char separator, const struct input_window *window)
{
	const char *stop;

	do
		stop = next_stop(stops, separator);
	while (*stop != separator && !ends_row(stop, window));
	return stop;
}

/* The quote that closes the cell which opens at `at`, or end. */
static ALWAYS_INLINE const char *
find_closing_quote(struct csv_row *row, const char *at, const char *end)
{
	for (at++; at < end; at++) {
		unsigned stops;

		while ((stops = scan_cell_stops(at, '"')) == 0)
			at += SCAN_WIDTH;
		at += (unsigned)__builtin_ctz(stops);
		if (*at != '"')
			row->lines += *at == '\n';
		else if (*++at != '"')
			return at - 1;
	}
	return end;
}

static enum decode_status
fail(struct csv_row *row, const char *at, const char *error)
{
	row->error = error;
	row->error_at = at;
	return DECODE_BAD;
}

static const char *
skip_spaces(const char *at)
{
	while (*at == ' ')
		at++;
	return at;
}

static const char *
trim_spaces(const char *start, const char *end)
{
	while (end > start && end[-1] == ' ')
		end--;
	return end;
}

static ALWAYS_INLINE enum decode_status
end_row(struct csv_row *row, const char *stop, const struct input_window *window)
{
	row->end = stop + 1;
	if (LIKELY(*stop == '\n'))
		return DECODE_RECORD;
	if (stop + 1 >= window->end && !window->last)
		return DECODE_MORE;
	if (stop == window->end) {
		row->end = stop;
		row->lines--;
	} else if (stop[1] == '\n') {
		row->end++;
	}
	return DECODE_RECORD;
}

static ALWAYS_INLINE void
add_cell(struct csv_row *row, size_t index, const char *start, const char *end)
{
	if (UNLIKELY(index == row->cells.capacity))
		row->cells.items = memory_grow(row->cells.items, &row->cells.capacity, index + 1,
		                               sizeof *row->cells.items);
	row->cells.items[index] = span_between(start, end);
}

/* Compiled once for each value of padded. A quote is only special at the start of a cell. */
static ALWAYS_INLINE enum decode_status
split(struct csv_row *row, const struct input_window *window, bool padded)
{
	const char separator = row->separator;
	const char *at = window->at, *stop;
	struct stops stops = stops_from(at, separator);
	size_t count = 0;

	row->lines = 1;
	for (;; at = stop + 1) {
		const char *end;

		if (padded)
			at = skip_spaces(at);
		if (*at == '"') {
			end = find_closing_quote(row, at, window->end);
			if (end == window->end)
				return window->last ? fail(row, at, "this quote is never closed")
				                    : DECODE_MORE;
			stop = skip_spaces(++end);
			if (*stop != separator && !ends_row(stop, window))
				return fail(
				    row, stop,
				    "text follows the closing quote: write a quote within a "
				    "cell as two");
			pass_stops(&stops, stop);
		} else {
			stop = end_of_cell(&stops, separator, window);
			end = padded ? trim_spaces(at, stop) : stop;
		}
		add_cell(row, count++, at, end);
		if (*stop != separator)
			break;
	}
	row->cells.count = count;
	return end_row(row, stop, window);
}

enum decode_status
csv_split(struct csv_row *row, const struct input_window *window)
{
	return row->padded ? split(row, window, true) : split(row, window, false);
}

struct span
csv_unquote(struct arena *arena, struct span cell)
{
	struct span inner = { cell.bytes + 1, cell.length - 2 };
	size_t plain = 0;
	unsigned quotes;

	while ((quotes = scan_equal(inner.bytes + plain, '"')) == 0)
		plain += SCAN_WIDTH;
	if (plain + (unsigned)__builtin_ctz(quotes) == inner.length)
		return inner;

	char *text = arena_allocate(arena, inner.length + UNQUOTED_PADDING), *to = text;
	for (size_t i = 0; i < inner.length; i++)
		if ((*to++ = inner.bytes[i]) == '"')
			i++;
	memset(to, 0, UNQUOTED_PADDING);
	return span_between(text, to);
}

size_t
csv_count_filled(const struct csv_row *row, size_t first)
{
	size_t filled = 0;

	for (size_t i = first; i < row->cells.count; i++) {
		struct span cell = row->cells.items[i];

		filled += skip_spaces(cell.bytes) < cell.bytes + cell.length &&
		          !span_equal(cell, SPAN("\"\""));
	}
	return filled;
}
