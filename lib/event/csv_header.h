/* csv_header.h - find a CSV file's separator and the names of its columns. */
#ifndef EVENT_CSV_HEADER_H
#define EVENT_CSV_HEADER_H

#include "event/csv_row.h"

/* All zeros before it is read. Names are distinct and not empty. */
struct csv_header {
	ARRAY(struct span) names;
	struct span text; /* the row as written, with its line end; empty under --columns */
	struct arena arena;
};

/* Moves the window past the header and all above it, and sets the row's separator and
 * padding. DECODE_RECORD means that the header has been read. */
enum decode_status csv_header_read(struct csv_header *header, struct csv_row *row,
                                   struct decoder *decoder, struct input_window *window);

/* Whether name is that of a role, or of a field that is wanted. */
bool csv_header_knows(const struct record *record, struct span name);

void csv_header_free(struct csv_header *header);

#endif
