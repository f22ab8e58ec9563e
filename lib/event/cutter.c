/* cutter.c - cut the rest of a regular file into chunks, where records seem to start.
 *
 * A cut is only a guess, and a wrong one costs only time: the chunks together are always the
 * file's text. */
#include "event/cutter.h"

#include "base/scan.h"
#include "event/channel.h"

enum { ROOM_BEFORE = 8, FIRST_REACH = 1024 };

/* Lines that are indented more than the least belong to some record. */
static struct span
least_indent(struct span text, char opener)
{
	struct span least = SPAN("");
	bool is_found = false;

	for (span_take_until(&text, '\n'); text.length > 0; span_take_until(&text, '\n')) {
		size_t blanks = strspn(text.bytes, " \t");

		if (text.bytes[blanks] == opener && (!is_found || blanks < least.length)) {
			least = (struct span){ text.bytes, blanks };
			is_found = true;
		}
	}
	return least;
}

struct cutter
cutter_begin(const struct input *input, const struct seam *seam, size_t size)
{
	struct cutter cutter = { input->file, channel_is_gzip(input->file),
		                 channel_position(input->file), size,
		                 .kept = 1 + seam->tail.length };

	buffer_append_byte(&cutter.mark, '\n');
	buffer_append(&cutter.mark, seam->tail);
	if (seam->opener != '\0') {
		buffer_append(&cutter.mark, least_indent(buffer_span(&input->text), seam->opener));
		buffer_append_byte(&cutter.mark, seam->opener);
	}
	channel_hush(cutter.file, true);
	return cutter;
}

/* Adds about count bytes to a chunk that starts at position. False if there are none. */
static bool
extend(const struct cutter *cutter, struct buffer *bytes, uint64_t position, size_t count)
{
	/* Gzip is asked for the same blocks as ever, so that damage hides the same text. */
	size_t size = cutter->is_gzip ? INPUT_BLOCK : count;
	char *room = buffer_reserve(bytes, size + SCAN_PADDING);

	if (!cutter->is_gzip)
		size =
		    channel_peek(cutter->file, position + bytes->length - ROOM_BEFORE, room, size);
	else if (channel_take(cutter->file, room, &size, -1) != CHANNEL_READ)
		size = 0;
	bytes->length += size;
	return size > 0;
}

/* memmem() goes a byte at a time for so short a mark, which long lines would feel. */
static const char *
find_mark(const char *at, const char *end, struct span mark)
{
	for (; (at = memchr(at, mark.bytes[0], (size_t)(end - at))) != NULL; at++)
		if ((size_t)(end - at) >= mark.length && memcmp(at, mark.bytes, mark.length) == 0)
			return at;
	return NULL;
}

/* The cut at the first mark that starts within a chunk's size of from, or failing that, just after
 * from. It depends only on the file, so that two neighbours agree. 0 if the file ends first. */
static size_t
find_cut(const struct cutter *cutter, struct buffer *bytes, uint64_t position, size_t from)
{
	size_t limit = from + cutter->size + cutter->mark.length - 1;

	for (size_t reach = FIRST_REACH;; reach *= 8) {
		size_t end = from + reach < limit ? from + reach : limit;

		while (bytes->length < end)
			if (!extend(cutter, bytes, position, end - bytes->length))
				return 0;

		const char *mark =
		    find_mark(bytes->bytes + from, bytes->bytes + end, buffer_span(&cutter->mark));
		if (mark != NULL || end == limit)
			return (mark != NULL ? (size_t)(mark - bytes->bytes) : from) + cutter->kept;
	}
}

static void
frame(struct chunk *chunk, size_t start, size_t end)
{
	chunk->text = chunk->bytes.bytes + start;
	chunk->length = end - start;
	chunk->bytes.length = end;
	scan_pad(&chunk->bytes);
}

static void
read_plain(const struct cutter *cutter, uint64_t number, struct chunk *chunk)
{
	uint64_t position = cutter->origin + number * cutter->size;
	size_t end = find_cut(cutter, &chunk->bytes, position, ROOM_BEFORE + cutter->size);
	size_t start = number > 0 && end > 0
	                   ? find_cut(cutter, &chunk->bytes, position, ROOM_BEFORE)
	                   : ROOM_BEFORE;

	frame(chunk, start, end > 0 && start > 0 ? end : start);
	chunk->end = position + end - ROOM_BEFORE;
}

static void
read_packed(struct cutter *cutter, struct chunk *chunk)
{
	struct buffer *bytes = &chunk->bytes;

	buffer_append(bytes, buffer_span(&cutter->rest));

	size_t end = find_cut(cutter, bytes, 0, ROOM_BEFORE + cutter->size);
	if (end == 0)
		end = bytes->length;
	cutter->rest.length = 0;
	buffer_append(&cutter->rest, (struct span){ bytes->bytes + end, bytes->length - end });
	frame(chunk, ROOM_BEFORE, end);
	chunk->end = channel_position(cutter->file);
}

void
cutter_read(struct cutter *cutter, uint64_t number, struct chunk *chunk)
{
	chunk->bytes.length = 0;
	buffer_reserve(&chunk->bytes, ROOM_BEFORE + cutter->size + FIRST_REACH + SCAN_PADDING);
	chunk->bytes.length = ROOM_BEFORE;
	if (cutter->is_gzip)
		read_packed(cutter, chunk);
	else
		read_plain(cutter, number, chunk);
}

void
cutter_end(struct cutter *cutter, uint64_t position)
{
	channel_hush(cutter->file, false);
	if (!cutter->is_gzip)
		channel_move(cutter->file, position);
	buffer_free(&cutter->mark);
	buffer_free(&cutter->rest);
}
