/* csv_in.c - read the rows of a CSV file as records. */
#include <stdlib.h>

#include "base/number.h"
#include "event/csv_formula.h"
#include "event/csv_header.h"
#include "event/csv_marks.h"
#include "event/csv_number.h"
#include "event/format.h"

/* A column that the projection wants. */
struct pick {
	size_t column;
	struct value *target;
};

struct csv_decoder {
	struct decoder decoder;
	struct csv_row row;
	struct csv_header header;
	ARRAY(struct pick) picks;
	unsigned roles; /* that are among the picks */
	bool row_whole; /* the last row was split, though it may have been refused */

	struct csv_marks marks;
};

/* Among commas, only a cell in quotes can hold one. */
static ALWAYS_INLINE bool
may_have_comma(const struct csv_decoder *csv, size_t column)
{
	return csv->row.separator != ',' || *csv->row.cells.items[column].bytes == '"' ||
	       csv->decoder.record->options.decimal_comma;
}

static NEVER_INLINE struct value
unusual_value(struct csv_decoder *csv, size_t column, struct span text)
{
	struct record *record = csv->decoder.record;
	struct arena *arena = &record->arena;

	/* ="007" is how a spreadsheet is kept from making a number of an id. */
	if (text.length >= 3 && memcmp(text.bytes, "=\"", 2) == 0 &&
	    memchr(text.bytes + 2, '"', text.length - 2) == text.bytes + text.length - 1)
		text = (struct span){ text.bytes + 2, text.length - 3 };
	else if (!csv->marks.columns.items[column].are_ids && may_have_comma(csv, column))
		text = csv_marks_apply(&csv->marks, column, record, text);
	if (text.length == 0)
		return NO_VALUE;
	return csv_is_integer(text) ? value_from_digits(arena, text) : value_atom(arena, text);
}

static ALWAYS_INLINE struct value
cell_value(struct csv_decoder *csv, struct arena *arena, size_t column)
{
	/* The first bytes of decimal marks, of spaces that group digits, and of other oddities. */
	static const bool is_mark[256] = {
		[','] = true, ['.'] = true, [' '] = true, [0xC2] = true, [0xE2] = true
	};
	static const bool is_sign[256] = { ['-'] = true, ['='] = true };
	struct span text = csv_text(arena, csv->row.cells.items[column]);
	uint64_t number;

	if (text.length == 0)
		return NO_VALUE;
	if (is_digit(*text.bytes)) {
		size_t digits = scan_digits(text.bytes, &number);

		if (digits == text.length && (*text.bytes != '0' || digits == 1))
			return value_small((int64_t)number);
		if (digits < 16 &&
		    (LIKELY(!is_mark[(uint8_t)text.bytes[digits]]) || !may_have_comma(csv, column)))
			return value_atom_padded(arena, text);
	} else if (UNLIKELY(*text.bytes == '\'')) {
		return value_atom(arena, csv_restore(text));
	} else if (LIKELY(!is_sign[(uint8_t)*text.bytes])) {
		return value_atom_padded(arena, text);
	}
	return unusual_value(csv, column, text);
}

static void
add_pick(struct csv_decoder *csv, const struct field *field, struct value *target)
{
	size_t column = (size_t)(field - csv->decoder.record->fields.items);

	*ARRAY_PUSH(csv->picks) = (struct pick){ column, target };
}

static enum decode_status
fail_missing(struct csv_decoder *csv, enum role role, const char *option)
{
	struct record *record = csv->decoder.record;

	record_fail(record, DECODE_FAILED, NULL, "--%s: there is no column \"%s\"; the columns are",
	            role_name(role), option);
	for (size_t i = 0; i < csv->header.names.count; i++)
		buffer_format(&record->fault, "%s \"%.*s\"", i > 0 ? "," : "",
		              SPAN_ARGS(csv->header.names.items[i]));
	return DECODE_FAILED;
}

static enum decode_status
pick_role(struct csv_decoder *csv, enum role role)
{
	struct record *record = csv->decoder.record;
	const char *option = role_option(role, record->options.roles);
	const struct field *rival, *field = record_find_role(record, role, true, &rival);

	if (field == NULL)
		return option != NULL ? fail_missing(csv, role, option) : DECODE_RECORD;
	if (!record_wants(record, role))
		return DECODE_RECORD;
	if (rival != NULL)
		return record_fail_ambiguous(record, role, field->name, rival->name);
	record->roles_found |= 1U << role;
	csv->roles |= 1U << role;
	add_pick(csv, field, &record->event.roles[role]);
	return DECODE_RECORD;
}

static void
pick_path(struct csv_decoder *csv, struct span path, struct value *target)
{
	const struct record *record = csv->decoder.record;
	const struct field *best = NULL;
	enum fit best_fit = FIT_NONE;

	for (size_t i = 0; i < record->fields.count; i++) {
		enum fit fit = name_fit(path, record->fields.items[i].name);

		if (fit > best_fit) {
			best = &record->fields.items[i];
			best_fit = fit;
		}
	}
	if (best != NULL)
		add_pick(csv, best, target);
}

/* Content is often prose or a list, so among commas it takes an option to make it a number. */
static bool
holds_ids(const struct csv_decoder *csv, struct span name)
{
	const struct record *record = csv->decoder.record;
	bool reads_content = csv->row.separator != ',' || record->options.decimal_comma ||
	                     record->options.decimal_point;

	if (record_role_fit(record, ROLE_TIME, name) != FIT_NONE)
		return false;
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if ((role != ROLE_CONTENT || !reads_content) &&
		    record_role_fit(record, role, name) != FIT_NONE)
			return true;
	return csv_names_ids(name);
}

/* Picks nothing for the roles unless status is that of a good header. */
static enum decode_status
plan_columns(struct csv_decoder *csv, enum decode_status status)
{
	struct record *record = csv->decoder.record;

	csv->decoder.separator = csv->row.separator;
	record->fields.count = 0;
	for (size_t i = 0; i < csv->header.names.count; i++) {
		*ARRAY_PUSH(record->fields) = (struct field){ .name = csv->header.names.items[i] };
		*ARRAY_PUSH(csv->marks.columns) =
		    (struct csv_digits){ .are_ids = holds_ids(csv, csv->header.names.items[i]) };
	}
	for (enum role role = 0; status == DECODE_RECORD && role < ROLE_COUNT; role++)
		status = pick_role(csv, role);
	for (size_t i = 0; i < record->projection.path_count; i++)
		pick_path(csv, record->projection.paths[i], &record->wanted[i]);
	if (record_wants(record, ROLE_NAME))
		pick_path(csv, SPAN(TERM_FIELD), &record->carried);
	return status;
}

static NEVER_INLINE enum decode_status
start_file(struct csv_decoder *csv, struct input_window *window)
{
	struct record *record = csv->decoder.record;
	enum decode_status status = csv_header_read(&csv->header, &csv->row, &csv->decoder, window);

	if (record->options.format == NULL && line_is_plain_text(csv->header.text) &&
	    (csv->header.names.count != 1 || !csv_header_knows(record, csv->header.names.items[0])))
		return record_fail(record, DECODE_FAILED, NULL,
		                   "this looks like plain text, not a header: pick events from its "
		                   "lines with --regex; for CSV, give --columns or --from csv");
	return plan_columns(csv, status);
}

/* An empty row, or the header again, as in files that were joined. */
static ALWAYS_INLINE bool
is_filler(const struct csv_decoder *csv, struct span text)
{
	const struct csv_row *row = &csv->row;
	struct span first = row->cells.items[0];

	if (UNLIKELY(first.length == 0 || *first.bytes == ' ' || span_equal(first, SPAN("\"\""))) &&
	    csv_count_filled(row, 0) == 0)
		return true;
	if (UNLIKELY(*text.bytes == '\xEF') && strncmp(text.bytes, "\xEF\xBB\xBF", 3) == 0)
		text = (struct span){ text.bytes + 3, text.length - 3 };
	return *text.bytes == *csv->header.text.bytes && row->cells.count > 1 &&
	       span_equal(text, csv->header.text);
}

static ALWAYS_INLINE bool
is_remark(const struct csv_decoder *csv)
{
	const struct value *roles = csv->decoder.record->event.roles;
	const unsigned both = 1U << ROLE_NAME | 1U << ROLE_TIME;

	return !value_exists(roles[ROLE_NAME]) && !value_exists(roles[ROLE_TIME]) &&
	       (csv->roles & both) == both;
}

/* Spreadsheets add empty cells after the last column. */
static NEVER_INLINE enum decode_status
check_width(struct csv_decoder *csv)
{
	struct record *record = csv->decoder.record;
	size_t columns = csv->header.names.count, cells = csv->row.cells.count;

	if (cells > columns && csv_count_filled(&csv->row, columns) == 0)
		return DECODE_RECORD;
	return record_fail(
	    record, DECODE_BAD, NULL, "the row has %zu cell%s, but %s has %zu%s", cells,
	    cells == 1 ? "" : "s", record->options.columns != NULL ? "--columns" : "the header",
	    columns, cells > columns ? ": put quotes around a cell that holds the separator" : "");
}

static NEVER_INLINE enum decode_status
fail_unclear(struct csv_decoder *csv)
{
	struct span text = csv->marks.unclear;

	csv->marks.unclear.length = 0;
	return record_fail(csv->decoder.record, DECODE_FAILED, NULL,
	                   "cannot tell the decimal mark from \"%.*s\"%s: " DECIMAL_OPTIONS,
	                   SPAN_ARGS(text),
	                   csv->marks.has_comma ? " and the numbers before it" : "");
}

static enum decode_status
csv_next(struct decoder *decoder, struct input_window *window)
{
	struct csv_decoder *csv = (struct csv_decoder *)decoder;
	struct record *record = decoder->record;
	struct csv_row *row = &csv->row;
	enum decode_status status;

	if (UNLIKELY(csv->header.names.count == 0) &&
	    (status = start_file(csv, window)) != DECODE_RECORD)
		return status;
	for (;; window->at = row->end, window->line += row->lines) {
		decoder_mark(decoder, window);
		status = window->at < window->end ? csv_split(row, window) : DECODE_MORE;
		csv->row_whole = status == DECODE_RECORD;
		if (UNLIKELY(status == DECODE_BAD))
			return record_fail(record, status, row->error_at, "%s", row->error);
		if (UNLIKELY(status != DECODE_RECORD))
			return status;
		record->text = span_between(window->at, row->end);
		if (LIKELY(!is_filler(csv, record->text)))
			break;
	}
	if (UNLIKELY(row->cells.count != csv->header.names.count) &&
	    (status = check_width(csv)) != DECODE_RECORD)
		return status;
	for (size_t i = 0; i < csv->picks.count; i++)
		*csv->picks.items[i].target =
		    cell_value(csv, &record->arena, csv->picks.items[i].column);
	if (UNLIKELY(csv->marks.unclear.length > 0))
		return fail_unclear(csv);
	if (UNLIKELY(is_remark(csv)))
		return record_fail(
		    record, DECODE_BAD, NULL,
		    "the row has neither a name nor a time: if it holds totals or units, "
		    "remove it or give --skip-bad");
	window->at = row->end;
	window->line += row->lines;
	return DECODE_RECORD;
}

static bool
csv_skip(struct decoder *decoder, struct input *input)
{
	const struct csv_decoder *csv = (struct csv_decoder *)decoder;

	if (!csv->row_whole)
		return input_skip_line(input);
	input->window.at = csv->row.end;
	input->window.line += csv->row.lines;
	return true;
}

static void
csv_list_fields(struct decoder *decoder)
{
	struct csv_decoder *csv = (struct csv_decoder *)decoder;
	struct record *record = decoder->record;

	for (size_t i = 0; i < csv->header.names.count; i++) {
		struct value value = cell_value(csv, &record->arena, i);

		*ARRAY_PUSH(record->fields) =
		    (struct field){ .name = csv->header.names.items[i],
			            .value = value,
			            .is_unclear = csv->marks.unclear.length > 0 };
		csv->marks.unclear.length = 0;
	}
}

/* Anything but markup and lists in parentheses. */
static bool
csv_claims(struct span line)
{
	return line.bytes[0] != '<' && line.bytes[0] != '(';
}

static struct decoder *
csv_open(struct record *record)
{
	struct csv_decoder *csv = memory_zeroed(1, sizeof *csv);

	(void)record;
	csv->header.text = SPAN("");
	return &csv->decoder;
}

static void
csv_close(struct decoder *decoder)
{
	struct csv_decoder *csv = (struct csv_decoder *)decoder;

	csv_header_free(&csv->header);
	free(csv->row.cells.items);
	free(csv->picks.items);
	free(csv->marks.columns.items);
	free(csv);
}

static void
csv_imitate(struct decoder *twin, const struct decoder *decoder)
{
	const struct csv_decoder *model = (const struct csv_decoder *)decoder;
	struct csv_decoder *csv = (struct csv_decoder *)twin;

	csv->row.separator = model->row.separator;
	csv->row.padded = model->row.padded;
	csv->header.text = model->header.text;
	for (size_t i = 0; i < model->header.names.count; i++)
		*ARRAY_PUSH(csv->header.names) = model->header.names.items[i];
	plan_columns(csv, DECODE_RECORD);
}

/* Once there has been a 1.234, it matters in which order the cells of all columns are read. */
static unsigned
csv_stance(const struct decoder *decoder)
{
	const struct csv_decoder *csv = (const struct csv_decoder *)decoder;

	for (size_t i = 0; i < csv->marks.columns.count; i++)
		if (csv->marks.columns.items[i].has_point)
			return STANCE_UNSETTLED;
	return csv->marks.has_comma;
}

static void
csv_assume(struct decoder *decoder, unsigned stance)
{
	struct csv_decoder *csv = (struct csv_decoder *)decoder;

	csv->marks.has_comma = stance;
	for (size_t i = 0; i < csv->marks.columns.count; i++)
		csv->marks.columns.items[i].has_point = false;
}

static void
csv_recall(struct decoder *decoder)
{
	struct span text = decoder->record->text;

	csv_split(&((struct csv_decoder *)decoder)->row,
	          &(struct input_window){ text.bytes, text.bytes + text.length, 0, true });
}

static const struct seam csv_seam = {
	.tail = { "", 0 },
	.imitate = csv_imitate,
	.stance = csv_stance,
	.assume = csv_assume,
	.recall = csv_recall,
};

const struct format csv_format = {
	.name = "csv",
	.has_header = true,
	.claims = csv_claims,
	.open = csv_open,
	.close = csv_close,
	.next = csv_next,
	.again = csv_next,
	.skip = csv_skip,
	.list_fields = csv_list_fields,
	.seam = &csv_seam,
	.encoder = &csv_encoder,
};
