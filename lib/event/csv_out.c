/* csv_out.c - write events as CSV. The rows wait until the end, when all columns are known. */
#include <stdlib.h>
#include <unistd.h>

#include "base/plain.h"
#include "event/csv_formula.h"
#include "event/csv_number.h"
#include "event/encoder.h"
#include "event/format.h"
#include "event/spill.h"
#include "term/json_writer.h"

/* As many as a spreadsheet takes. */
enum { COLUMNS_MAX = 16384 };

struct slot {
	struct span name;
	struct span text; /* in the current row */
};

/* Precedes each row's text in the spill. */
struct row_head {
	uint64_t length, cells;
};

struct csv_writer {
	struct writer writer;
	ARRAY(struct slot) slots; /* a column's place counts these from 1 */
	struct spill rows;
	bool failed;
};

static bool
csv_holds(struct value value)
{
	if (!value_is_atom(value))
		return value_is_number(value) && !value_is_float(value);

	struct span text = value_text(&value);
	return text.length > 0 && !csv_is_integer(text);
}

static bool
has_syntax(struct span text)
{
	static const bool special[256] = { [','] = true,  [';'] = true,  ['|'] = true, ['"'] = true,
		                           ['\t'] = true, ['\r'] = true, ['\n'] = true };
	const char *at = text.bytes, *end = at + text.length;

	for (at = plain_pass_ascii(at, end, SPAN(",;|\"")); at < end; at++)
		if (special[(unsigned char)*at])
			return true;
	return false;
}

/* Quotes whatever any reader of CSV could take for syntax, and defuses a formula. */
static void
write_cell(struct buffer *out, struct span text, bool first_in_file)
{
	bool quoted = text.length > 0 && (text.bytes[0] == ' ' ||
	                                  text.bytes[text.length - 1] == ' ' || has_syntax(text));

	for (size_t i = 0; first_in_file && i < text.length; i++)
		quoted |= strchr("{[(<%/'", text.bytes[i]) != NULL;

	bool is_defused = text.length > 0 && csv_needs_defusing(text);
	quoted |= is_defused && first_in_file;
	if (quoted)
		buffer_append_byte(out, '"');
	if (is_defused)
		buffer_append_byte(out, '\'');
	if (!quoted) {
		buffer_append(out, text);
		return;
	}

	char *start = buffer_reserve(out, 2 * text.length + 1), *to = start;
	for (size_t i = 0; i < text.length; i++)
		if ((*to++ = text.bytes[i]) == '"')
			*to++ = '"';
	*to++ = '"';
	out->length += (size_t)(to - start);
}

static struct span
text_of(struct csv_writer *csv, struct record *record, const struct field *field)
{
	struct buffer *scratch = &csv->writer.scratch;

	if (!value_exists(field->value))
		return SPAN("");
	if (value_tag(field->value) == TAG_LONG_ATOM)
		return value_text(&field->value);
	scratch->length = 0;
	if (value_is_atom(field->value))
		buffer_append(scratch, value_text(&field->value));
	else if (field->json.length > 0)
		json_write_compact(scratch, field->json);
	else
		json_write(scratch, field->value);
	return arena_copy(&record->arena, buffer_span(scratch));
}

static void place_field(struct csv_writer *csv, struct record *record, const struct field *field,
                        struct column *column);

/* Each member of an object gets a column, named by its dotted path. The reader capped the depth. */
static void
place_members(struct csv_writer *csv, struct record *record, const struct field *object)
{
	struct buffer *path = &csv->writer.scratch;

	for (struct value list = value_argument(object->value, 0);
	     value_is_cons(list) && csv->slots.count <= COLUMNS_MAX;
	     list = value_argument(list, 1)) {
		struct value key = value_argument(value_argument(list, 0), 0);
		struct value value = value_argument(value_argument(list, 0), 1);

		path->length = 0;
		buffer_append(path, object->name);
		buffer_append_byte(path, '.');
		buffer_append(path, value_text(&key));

		struct column *column = writer_column(&csv->writer, record, buffer_span(path));
		struct field member = { .name = column->name,
			                .value =
			                    value_same(value, ATOM("null")) ? NO_VALUE : value };
		place_field(csv, record, &member, column);
	}
}

static void
place_field(struct csv_writer *csv, struct record *record, const struct field *field,
            struct column *column)
{
	if (value_exists(field->value) && json_term_is_object(field->value) &&
	    value_is_cons(value_argument(field->value, 0))) {
		place_members(csv, record, field);
		return;
	}
	if (column->place == 0) {
		*ARRAY_PUSH(csv->slots) = (struct slot){ .name = column->name };
		column->place = csv->slots.count;
	}
	csv->slots.items[column->place - 1].text = text_of(csv, record, field);
}

/* Leaves out the empty cells at the row's end, and empties the slots. */
static struct row_head
put_row_aside(struct csv_writer *csv)
{
	struct buffer *out = &csv->rows.out.buffer;
	struct row_head head = { .cells = csv->slots.count };
	size_t start = out->length;

	while (head.cells > 0 && csv->slots.items[head.cells - 1].text.length == 0)
		head.cells--;
	buffer_append(out, (struct span){ (const char *)&head, sizeof head });
	for (size_t i = 0; i < head.cells; i++) {
		if (i > 0)
			buffer_append_byte(out, ',');
		write_cell(out, csv->slots.items[i].text, false);
		csv->slots.items[i].text.length = 0;
	}
	head.length = out->length - start - sizeof head;
	memcpy(out->bytes + start, &head, sizeof head);
	return head;
}

static bool
csv_write_event(struct writer *writer, const struct event *event)
{
	struct csv_writer *csv = (struct csv_writer *)writer;

	csv->rows.diag = writer->diag;
	writer_gather(writer, event, csv_holds);
	for (size_t i = 0; i < writer->cells.count; i++)
		place_field(csv, event->record, &writer->cells.items[i].field,
		            writer->cells.items[i].column);
	csv->failed = true;
	if (csv->slots.count > COLUMNS_MAX)
		return diag_error(
		    writer->diag, event->at,
		    "the log has more than %d fields, too many for CSV: use --to json",
		    COLUMNS_MAX);
	if (put_row_aside(csv).cells == 0)
		diag_note(writer->diag, event->at,
		          "this record has no values, so its row will not read back as an event");
	csv->failed = !spill_done(&csv->rows);
	return !csv->failed;
}

/* CSV has no escapes, so only a terminal gets them. */
static void
write_line(struct output *out, struct span text, size_t commas, bool terminal)
{
	if (terminal)
		buffer_append_printable(&out->buffer, text);
	else
		buffer_append(&out->buffer, text);
	memset(buffer_reserve(&out->buffer, commas), ',', commas);
	out->buffer.length += commas;
	buffer_append_byte(&out->buffer, '\n');
	output_done(out);
}

static bool
write_table(struct csv_writer *csv, struct spill_cursor *cursor)
{
	struct output *out = csv->writer.out;
	struct buffer *header = &csv->writer.scratch;
	bool terminal = isatty(out->fd);

	header->length = 0;
	for (size_t i = 0; i < csv->slots.count; i++) {
		if (i > 0)
			buffer_append_byte(header, ',');
		write_cell(header, csv->slots.items[i].name, i == 0);
	}
	write_line(out, buffer_span(header), 0, terminal);
	while (cursor->position < spill_size(&csv->rows) && out->error == 0) {
		struct row_head head;
		const char *bytes = spill_take(&csv->rows, cursor, sizeof head);

		if (bytes == NULL)
			return false;
		memcpy(&head, bytes, sizeof head);
		if ((bytes = spill_take(&csv->rows, cursor, head.length)) == NULL)
			return false;
		write_line(out, (struct span){ bytes, head.length },
		           csv->slots.count - (head.cells > 0 ? head.cells : 1), terminal);
	}
	return true;
}

static bool
csv_finish(struct writer *writer)
{
	struct csv_writer *csv = (struct csv_writer *)writer;
	struct spill_cursor cursor = { 0 };
	bool written = !csv->failed && (csv->slots.count == 0 || write_table(csv, &cursor));

	buffer_free(&cursor.buffer);
	spill_free(&csv->rows);
	free(csv->slots.items);
	return written;
}

const struct encoder csv_encoder = {
	.size = sizeof(struct csv_writer),
	.keeps_columns = true,
	.write = csv_write_event,
	.finish = csv_finish,
};
