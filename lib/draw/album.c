/* album.c - sort events into a few pictures, and count those for which there is no room. */
#include "draw/album.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "draw/lettering.h"
#include "draw/picture.h"
#include "event/mapping.h"

enum {
	PICTURES_MAX = 20,
	ROWS_MAX = 200, /* in a picture */
	HEADING_MAX = 240,
	MERMAID_PICTURES_MAX = 5, /* it shrinks a diagram to fit the page */

	/* What Mermaid takes unless it is configured. */
	MERMAID_TEXT_MAX = 50000,
	MERMAID_EDGES_MAX = 500,
};

struct album {
	bool is_mermaid;
	uint64_t marked_line, seed, events;
	size_t count;
	struct picture pictures[PICTURES_MAX];
	uint64_t ids[PICTURES_MAX], lengths[PICTURES_MAX];
	struct buffer text, heading;
	struct arena arena;
	ARRAY(struct picture_step *) steps;
};

struct album *
album_new(const char *format, uint64_t marked_line)
{
	bool is_mermaid = strcmp(format, "mermaid") == 0;

	if (!is_mermaid && strcmp(format, "svg") != 0)
		return NULL;

	struct album *album = memory_allocate(sizeof *album);
	*album = (struct album){ is_mermaid, marked_line, .seed = hash_seed() };
	return album;
}

/* The number of the event's picture, which is begun if need be. PICTURES_MAX if it has none. */
static size_t
find_picture(struct album *album, const struct event *event)
{
	enum role role =
	    value_exists(event->roles[ROLE_CONVERSATION]) ? ROLE_CONVERSATION : ROLE_CASE;
	size_t number = 0;

	album->text.length = album->heading.length = 0;
	if (value_exists(event->roles[role])) {
		buffer_append_string(&album->text, role_name(role));
		buffer_append_byte(&album->text, ' ');
		step_write_value(&album->text, event->roles[role]);
	}

	uint64_t id = hash_text(album->seed, buffer_span(&album->text));
	while (number < album->count && album->ids[number] != id)
		number++;
	if (number == album->count && number < PICTURES_MAX) {
		lettering_clean(&album->heading, buffer_span(&album->text), HEADING_MAX);
		album->pictures[number].heading =
		    arena_copy(&album->arena, buffer_span(&album->heading));
		album->ids[album->count++] = id;
	}
	return number;
}

void
album_add(struct album *album, const struct event *event)
{
	size_t number = find_picture(album, event);
	bool is_marked = album->marked_line > 0 && event->at.line == album->marked_line;

	album->events++;
	if (number == PICTURES_MAX || ++album->lengths[number] > ROWS_MAX)
		return;

	struct picture_step *step = step_new(event);
	*ARRAY_PUSH(album->steps) = step;
	*ARRAY_PUSH(album->pictures[number].rows) =
	    (struct picture_row){ step, is_marked ? MARK_FAULT : MARK_NONE,
		                  is_marked ? SPAN("[the fault]") : SPAN("") };
}

/* Draws so many pictures, of up to so many events each. Leaves the footnote in album->text, and
 * returns whether the format can hold it all. */
static bool
write_some(struct buffer *out, struct album *album, size_t count, size_t most_rows)
{
	struct picture pictures[PICTURES_MAX] = { 0 };
	size_t drawn = 0, start = out->length;

	for (size_t i = 0; i < count; i++) {
		const struct picture *whole = &album->pictures[i];

		pictures[i].heading =
		    whole->heading.length == 0 && count > 1 ? SPAN("the rest") : whole->heading;
		for (size_t j = 0; j < whole->rows.count && j < most_rows; j++, drawn++)
			*ARRAY_PUSH(pictures[i].rows) = whole->rows.items[j];
		picture_add_gap(&pictures[i], album->lengths[i] - pictures[i].rows.count,
		                &album->arena);
	}
	album->text.length = 0;
	if (album->events == 0)
		buffer_append_string(&album->text, "no events to draw");
	else if (drawn < album->events)
		buffer_format(&album->text,
		              "%" PRIu64 " of %" PRIu64 " events left out: choose with --where",
		              album->events - drawn, album->events);
	(album->is_mermaid ? pictures_write_mermaid
	                   : pictures_write_svg)(out, pictures, count, buffer_span(&album->text));
	for (size_t i = 0; i < count; i++)
		free(pictures[i].rows.items);
	return !album->is_mermaid ||
	       (out->length - start <= MERMAID_TEXT_MAX && drawn + count < MERMAID_EDGES_MAX);
}

void
album_write(struct buffer *out, struct album *album, struct diag *diag)
{
	size_t count = album->count, most_rows = ROWS_MAX, start = out->length;

	if (album->is_mermaid && count > MERMAID_PICTURES_MAX)
		count = MERMAID_PICTURES_MAX;
	while (!write_some(out, album, count, most_rows) && most_rows > 1) {
		out->length = start;
		if (count > 1)
			count--;
		else
			most_rows /= 2;
	}
	if (album->text.length > 0)
		diag_note(diag, NOWHERE, "%s", buffer_string(&album->text));
}

void
album_free(struct album *album)
{
	if (album == NULL)
		return;
	for (size_t i = 0; i < album->steps.count; i++)
		free(album->steps.items[i]);
	for (size_t i = 0; i < album->count; i++)
		free(album->pictures[i].rows.items);
	free(album->steps.items);
	buffer_free(&album->text);
	buffer_free(&album->heading);
	arena_free(&album->arena);
	free(album);
}
