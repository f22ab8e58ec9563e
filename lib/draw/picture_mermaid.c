/* picture_mermaid.c - conversations as one Mermaid diagram: a sequenceDiagram, or a flowchart with
 * a column for each timeline. Mermaid's own timeline runs sideways, and can mark no event. */
#include <ctype.h>
#include <inttypes.h>

#include "base/utf8.h"
#include "draw/lettering.h"
#include "draw/picture.h"

enum { NAME_COLUMNS = 40, TEXT_COLUMNS = 80 };

/* Mermaid gives a meaning to most punctuation, and to the two letters with which it hides
 * entities from its own parser. */
static void
escape(struct buffer *out, struct span text)
{
	const char *at = text.bytes, *end = at + text.length;
	uint32_t code;

	for (size_t length; at < end && (length = utf8_decode(at, end, &code)) > 0; at += length)
		if (code < 0x80 ? isalnum(*at) || strchr(" ,.-/=()?!'", *at) != NULL
		                : code != 0xB6 && code != 0xFB02)
			buffer_append(out, (struct span){ at, length });
		else
			buffer_format(out, "#%u;", (unsigned)code);
}

static void
write_part(struct buffer *out, const char *before, struct span text, size_t columns)
{
	if (text.length == 0)
		return;
	buffer_append_string(out, before);
	lettering_write(out, text, columns, escape);
}

/* It opens with the line number: to Mermaid, some first words are commands or Markdown. */
static void
write_label(struct buffer *out, const struct picture_row *row)
{
	const struct picture_step *step = row->step;
	struct buffer time = { 0 };

	if (step->time.kind != INSTANT_NONE)
		instant_write(&time, step->time);
	buffer_format(out, "(%" PRIu64 ")", (uint64_t)step->at.line);
	write_part(out, " ", step->name, NAME_COLUMNS);
	write_part(out, " ", row->remark, NAME_COLUMNS);
	write_part(out, "<br>", step->detail, NAME_COLUMNS);
	write_part(out, "<br>", buffer_span(&time), NAME_COLUMNS);
	buffer_free(&time);
}

static void
write_note(struct buffer *out, const struct lanes *lanes, struct span text)
{
	if (text.length == 0)
		return;
	buffer_format(out, "  Note over p0,p%zu", lanes->count - 1);
	write_part(out, ": ", text, TEXT_COLUMNS);
	buffer_append_byte(out, '\n');
}

static void
write_messages(struct buffer *out, const struct lanes *lanes, const struct picture_row *row)
{
	const struct picture_step *step = row->step;
	size_t from = lanes_find(lanes, step->sender);

	for (size_t i = 0; i == 0 || (step->sender.length > 0 && i < step->receiver_count); i++) {
		if (step->sender.length == 0)
			buffer_format(out, "  Note over p0,p%zu: ", lanes->count - 1);
		else if (step->receiver_count == 0)
			buffer_format(out, "  Note over p%zu: ", from);
		else
			buffer_format(out, "  p%zu->>p%zu: ", from,
			              lanes_find(lanes, step->receivers[i]));
		write_label(out, row);
		buffer_append_byte(out, '\n');
	}
}

static void
write_sequence(struct buffer *out, const struct lanes *lanes, const struct picture *picture)
{
	write_note(out, lanes, picture->heading);
	for (size_t i = 0; i < picture->rows.count; i++) {
		const struct picture_row *row = &picture->rows.items[i];

		if (row->mark != MARK_NONE)
			buffer_append_string(out, "  rect rgba(220, 50, 50, 0.2)\n");
		if (row->step != NULL)
			write_messages(out, lanes, row);
		else
			write_note(out, lanes, row->remark);
		if (row->mark != MARK_NONE)
			buffer_append_string(out, "  end\n");
	}
}

static void
write_timeline(struct buffer *out, const struct picture *picture, size_t number)
{
	buffer_format(out, "  subgraph c%zu[\"", number);
	write_part(out, "", picture->heading.length > 0 ? picture->heading : SPAN("events"),
	           NAME_COLUMNS);
	buffer_append_string(out, "\"]\n  direction TB\n");
	for (size_t i = 0; i < picture->rows.count; i++) {
		const struct picture_row *row = &picture->rows.items[i];

		buffer_append_string(out, "  ");
		if (i > 0)
			buffer_format(out, "c%zue%zu --> ", number, i - 1);
		buffer_format(out, "c%zue%zu[\"", number, i);
		if (row->step != NULL)
			write_label(out, row);
		else
			write_part(out, "", row->remark, TEXT_COLUMNS);
		buffer_append_string(out, row->mark != MARK_NONE ? "\"]:::fault\n" : "\"]\n");
	}
	buffer_append_string(out, "  end\n");
	if (number > 0)
		buffer_format(out, "  c%zu ~~~ c%zu\n", number - 1, number);
}

void
pictures_write_mermaid(struct buffer *out, const struct picture *pictures, size_t count,
                       struct span footnote)
{
	struct lanes lanes = { 0 };
	bool is_sequence = false;

	for (size_t i = 0; i < count; i++) {
		is_sequence |= picture_is_sequence(&pictures[i]);
		lanes_gather(&lanes, &pictures[i]);
	}
	if (is_sequence) {
		buffer_append_string(out, "sequenceDiagram\n");
		for (size_t i = 0; i < lanes.count; i++) {
			buffer_format(out, "  participant p%zu", i);
			write_part(out, " as ", lanes.names[i], NAME_COLUMNS);
			buffer_append_byte(out, '\n');
		}
		for (size_t i = 0; i < count; i++)
			write_sequence(out, &lanes, &pictures[i]);
		write_note(out, &lanes, footnote);
		return;
	}
	buffer_append_string(out, "flowchart LR\n  classDef fault stroke:#d33,stroke-width:3px\n");
	for (size_t i = 0; i < count; i++)
		write_timeline(out, &pictures[i], i);
	write_part(out, "  footnote[\"", footnote, TEXT_COLUMNS);
	buffer_append_string(out, footnote.length > 0 ? "\"]\n" : "");
}
