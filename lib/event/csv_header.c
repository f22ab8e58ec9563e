/* csv_header.c - find a CSV file's separator and the names of its columns. */
#include "event/csv_header.h"

#include <stdlib.h>
#include <strings.h>

#include "base/date_parts.h"
#include "base/hash.h"
#include "base/map.h"
#include "event/csv_formula.h"
#include "event/csv_number.h"
#include "event/format.h"

/* For the header. The bytes are those of all the rows before the last. */
enum { ROWS_SEARCHED = 10, BYTES_SEARCHED = 16 << 20 };

/* A row, split at one separator, as it would serve for the header. */
struct candidate {
	struct input_window at, after;
	char separator;
	size_t cells, filled;
	size_t known; /* cells that name a role or a wanted field */
};

bool
csv_header_knows(const struct record *record, struct span name)
{
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (role_usual_fit(role, name) != FIT_NONE ||
		    role_fit(role, record->options.roles, name, false) != FIT_NONE)
			return true;
	for (size_t i = 0; i < record->projection.path_count; i++)
		if (name_fit(record->projection.paths[i], name) != FIT_NONE)
			return true;
	return false;
}

static enum decode_status
measure(struct csv_row *row, struct record *record, struct candidate *candidate)
{
	row->separator = candidate->separator;
	row->padded = true;

	enum decode_status status = csv_split(row, &candidate->at);
	if (status != DECODE_RECORD)
		return status;
	candidate->after = candidate->at;
	candidate->after.at = row->end;
	candidate->after.line += row->lines;
	candidate->cells = row->cells.count;
	candidate->filled = csv_count_filled(row, 0);
	for (size_t i = 0; i < row->cells.count; i++)
		candidate->known +=
		    csv_header_knows(record, csv_text(&record->arena, row->cells.items[i]));
	return DECODE_RECORD;
}

static bool
is_better(const struct candidate *a, const struct candidate *b)
{
	return a->known != b->known ? a->known > b->known : a->cells > b->cells;
}

/* Tries the row at window with each separator. One that makes the row too long does not suit it:
 * it may only have put a quote at the start of a cell. Notes the fault of DECODE_BAD. */
static enum decode_status
measure_best(struct csv_row *row, struct record *record, const struct input_window *window,
             const char *separators, struct candidate *best)
{
	bool is_overlong = false;

	*best = (struct candidate){ 0 };
	for (; *separators != '\0'; separators++) {
		struct candidate candidate = { .at = *window, .separator = *separators };
		enum decode_status status = measure(row, record, &candidate);

		if (status == DECODE_MORE &&
		    (size_t)(window->end - window->at) <= record->options.max_record)
			return status;
		is_overlong |= status == DECODE_MORE;
		if (status == DECODE_RECORD && is_better(&candidate, best))
			*best = candidate;
	}
	if (best->cells > 0)
		return DECODE_RECORD;
	return is_overlong ? record_fail_too_long(record)
	                   : record_fail(record, DECODE_BAD, row->error_at, "%s", row->error);
}

static bool
starts_json(const char *at)
{
	if (*at != '{' && *at != '[')
		return false;
	at += 1 + strspn(at + 1, " \r\n\t");
	return *at == '"' || *at == '{';
}

static bool
may_search_on(const struct input_window *window, const char *start, size_t rows_seen)
{
	if (window->at == window->end && window->last)
		return false;
	return rows_seen == 0 ||
	       (rows_seen < ROWS_SEARCHED && window->at - start <= BYTES_SEARCHED);
}

/* Rows above the header, such as a title, are known by having fewer cells filled. The header is
 * the first such wider row with a known name; failing that, the first with two cells filled.
 * Leaves the window at the row where it stopped. */
static enum decode_status
find_header(struct csv_row *row, struct record *record, struct input_window *window,
            const char *separators, struct candidate *header)
{
	const char *start = window->at;
	size_t widest = 0;

	*header = (struct candidate){ 0 };
	for (size_t seen = 0; may_search_on(window, start, seen);) {
		struct candidate next;
		enum decode_status status = measure_best(row, record, window, separators, &next);

		if (seen > 0 && header->known == 0 && record->options.format == NULL &&
		    starts_json(window->at))
			return record_fail(
			    record, DECODE_FAILED, NULL,
			    "this line is not JSON, but what follows it is: remove it, or "
			    "give --from json --skip-bad");
		if (status == DECODE_BAD && seen > 0)
			break;
		if (status != DECODE_RECORD)
			return status;
		*window = next.after;
		if (next.filled == 0)
			continue;
		if (next.filled > widest && (next.known > 0 || widest < 2))
			*header = next;
		if (record->options.columns != NULL ||
		    (header->known > 0 && (header->filled > 1 || header->cells == 1)))
			break;
		widest = next.filled > widest ? next.filled : widest;
		seen++;
	}
	return header->cells > 0 ? DECODE_RECORD : DECODE_MORE;
}

static bool
is_same_name(const void *item, const void *key)
{
	return span_equal(*(const struct span *)item, *(const struct span *)key);
}

/* An empty name becomes "column3", and a repeated one "note#3", so that no cell is lost. */
static void
make_distinct(struct csv_header *header)
{
	struct map seen = { 0 };
	struct buffer other = { 0 };
	uint64_t seed = hash_seed();

	for (size_t i = 0; i < header->names.count; i++) {
		struct span *name = &header->names.items[i];

		while (name->length == 0 ||
		       map_find(&seen, hash_text(seed, *name), is_same_name, name) != NULL) {
			other.length = 0;
			buffer_append(&other, *name);
			buffer_format(&other, name->length == 0 ? "column%zu" : "#%zu", i + 1);
			*name = arena_copy(&header->arena, buffer_span(&other));
		}
		map_add(&seen, hash_text(seed, *name), name);
	}
	map_free(&seen);
	buffer_free(&other);
}

/* Two columns of one name are as ambiguous as two names for one role. */
static enum decode_status
name_columns(struct csv_header *header, struct record *record)
{
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		const struct span *first = NULL;

		for (size_t i = 0; record->options.roles[role] == NULL &&
		                   record_wants(record, role) && i < header->names.count;
		     i++) {
			const struct span *name = &header->names.items[i];

			if (role_usual_fit(role, *name) != FIT_CLOSE)
				continue;
			if (first != NULL) {
				make_distinct(header);
				return record_fail_ambiguous(record, role, *first, *name);
			}
			first = name;
		}
	}
	make_distinct(header);
	return DECODE_RECORD;
}

static void
take_given_names(struct csv_header *header, const char *list)
{
	for (;; list++) {
		list += strspn(list, " ");

		struct span name = { list, strcspn(list, ",") };
		*ARRAY_PUSH(header->names) = name;
		list += name.length;
		if (*list == '\0')
			return;
	}
}

static bool
looks_like_data(struct span cell)
{
	struct date_parts parts;

	return csv_is_integer(cell) || date_parts_parse(cell, &parts);
}

/* Cells are padded if the header's are: "time, event". */
static bool
has_padding(const struct csv_row *row, const char *start)
{
	for (size_t i = 0; i < row->cells.count; i++) {
		struct span cell = row->cells.items[i];

		if ((cell.bytes > start && cell.bytes[-1] == ' ') ||
		    (i + 1 < row->cells.count && cell.bytes[cell.length] == ' '))
			return true;
	}
	return false;
}

static enum decode_status
take_names(struct csv_header *header, struct csv_row *row, struct record *record,
           const struct candidate *found)
{
	header->text = arena_copy(&header->arena, span_between(found->at.at, row->end));
	for (size_t i = 0; i < row->cells.count; i++) {
		struct span name = csv_restore(csv_text(&record->arena, row->cells.items[i]));

		if (found->known == 0 && looks_like_data(name))
			return record_fail(
			    record, DECODE_FAILED, NULL,
			    "this row looks like data, not a header: name the columns "
			    "with --columns");
		*ARRAY_PUSH(header->names) = arena_copy(&header->arena, name);
	}
	row->padded = has_padding(row, found->at.at);
	return DECODE_RECORD;
}

/* Excel's first line, "sep=;". Sets the one separator to try. */
static void
take_separator_line(struct input_window *window, char *separators)
{
	const char *at = window->at + (*window->at == '"');

	if (strncasecmp(at, "sep=", 4) != 0 || at[4] == '\0' || strchr(",;\t|", at[4]) == NULL)
		return;

	const char *newline = memchr(at, '\n', (size_t)(window->end - at));
	if (newline == NULL)
		return;
	separators[0] = at[4];
	separators[1] = '\0';
	input_window_advance(window, newline + 1);
}

enum decode_status
csv_header_read(struct csv_header *header, struct csv_row *row, struct decoder *decoder,
                struct input_window *window)
{
	struct record *record = decoder->record;
	char separators[] = ",;\t|";
	struct input_window ahead = *window;
	struct candidate found;

	decoder_mark(decoder, window);
	take_separator_line(&ahead, separators);

	enum decode_status status = find_header(row, record, &ahead, separators, &found);
	size_t passed = status == DECODE_MORE ? (size_t)(ahead.at - window->at) : 0;

	decoder->input->looked_past = passed < BYTES_SEARCHED ? passed : BYTES_SEARCHED;
	/* A first row of data can be skipped. After a header, data would be taken for one. */
	if (status == DECODE_BAD) {
		*window = ahead;
		decoder_mark(decoder, window);
		return record->options.columns != NULL ? DECODE_BAD : DECODE_FAILED;
	}
	if (status != DECODE_RECORD)
		return status;
	*window = found.at;
	decoder_mark(decoder, window);
	row->separator = found.separator;
	if (record->options.columns != NULL) {
		row->padded = false;
		take_given_names(header, record->options.columns);
	} else {
		csv_split(row, window);
		if ((status = take_names(header, row, record, &found)) != DECODE_RECORD)
			return status;
		*window = found.after;
	}
	return name_columns(header, record);
}

void
csv_header_free(struct csv_header *header)
{
	free(header->names.items);
	arena_free(&header->arena);
}
