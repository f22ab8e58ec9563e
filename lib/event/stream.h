/* stream.h - the records of several files, in the order in which they are written. */
#ifndef EVENT_STREAM_H
#define EVENT_STREAM_H

#include "event/batch.h"
#include "event/format.h"

/* Set the paths, input and maybe format, and prepare record; the rest starts as zeros. */
struct stream {
	struct record record;
	struct input input;
	char *const *paths;
	size_t path_count;
	const struct format *format; /* NULL to tell each file's from its text */
	bool keep_decoders;          /* those of earlier files too, for stream_decode_again() */

	ARRAY(struct decoder *) decoders;
	struct decoder *decoder; /* of the file being read */
	size_t paths_opened;
	uint64_t skipped;
	struct buffer copy;
	bool has_scouted;     /* this file, for the order of day and month */
	bool may_start_crew;  /* for this file */
	struct replay replay; /* events that another thread has decoded */
};

/* The first opens the next file, and the second tells its format and readies its decoder.
 * Both are false after reporting to input.diag. */
bool stream_open(struct stream *stream);
bool stream_start(struct stream *stream);

/* As reader_next(), into stream->record. */
enum read_status stream_next(struct stream *stream);

/* Makes stream->record from the text of an earlier one, all but its time. */
void stream_decode_again(struct stream *stream, struct decoder *decoder, struct span text,
                         uint64_t line);

void stream_free(struct stream *stream);

#endif
