/* csv_row.h - split one row of CSV into cells: RFC 4180, with any separator and line end. */
#ifndef EVENT_CSV_ROW_H
#define EVENT_CSV_ROW_H

#include <stdbool.h>

#include "base/memory.h"
#include "base/scan.h"
#include "event/input.h"
#include "event/record.h"

/* Set separator and padded; free(cells.items) releases it. */
struct csv_row {
	char separator;
	bool padded; /* spaces around a cell are not part of it */

	ARRAY(struct span) cells; /* as written, with their quotes */
	const char *end;          /* after the line end */
	size_t lines;             /* line ends passed */
	const char *error, *error_at;
};

/* Splits the row that the window starts with, and leaves the window alone. */
enum decode_status csv_split(struct csv_row *row, const struct input_window *window);

struct span csv_unquote(struct arena *arena, struct span cell);

/* A cell's text. Sixteen bytes from its start are readable, and no digit follows it. */
static ALWAYS_INLINE struct span
csv_text(struct arena *arena, struct span cell)
{
	return cell.length > 0 && *cell.bytes == '"' ? csv_unquote(arena, cell) : cell;
}

/* How many of the row's cells, from the one at first on, are not empty. */
size_t csv_count_filled(const struct csv_row *row, size_t first);

#endif
