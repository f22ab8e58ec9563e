/* json_in.c - read JSON objects, in a row or in an array, as records. */
#include <stdlib.h>

#include "event/format.h"
#include "event/json_shape.h"
#include "term/json_parser.h"

enum { DOUBT_BORNE = 1024, BATCH_AWAITED = INPUT_BLOCK };

static const char trailing_comma[] = "JSON allows no comma before a closing bracket";

enum place {
	OUTSIDE,
	ARRAY_START,
	AFTER_ITEM,
	AFTER_COMMA,
	AFTER_SKIP, /* in an array, where a bad record may have taken its comma along */
};

struct json_decoder {
	struct decoder decoder;
	enum place place;
	bool has_records;
	bool is_past_arrays;  /* one of many parties cannot open an array around the rest */
	uint64_t shared_line; /* the last line known to hold more of an array than one record */

	/* Of the record being scanned. Both masks are as a step's roles. */
	struct json_scan scan;
	unsigned seen, seen_twice;
	struct span loose_time; /* as written */

	struct shape shape;
};

static const char *scan_object(struct json_decoder *json, struct object *object, const char *at,
                               size_t depth);

static ALWAYS_INLINE void
note_roles(struct json_decoder *json, const struct step *step)
{
	json->seen_twice |= json->seen & step->roles;
	json->seen |= step->roles;
}

/* Does all that a step may ask, with any value. */
static NEVER_INLINE const char *
visit_value(struct json_decoder *json, const struct step *step, const char *at, size_t depth)
{
	const char *start = json_skip_space(&json->scan, at);
	const char *end = step->inner != NULL && *start == '{'
	                      ? scan_object(json, step->inner, start, depth)
	                      : json_skip_value(&json->scan, start, depth);

	if (end == NULL || step->target == NULL || *start == 'n')
		return end;
	if (step->roles & 1U << ROLE_TIME)
		json->decoder.record->time_text = span_between(start, end);
	else if (step->roles & 1U << ROLE_TIME << LOOSE_SHIFT)
		json->loose_time = span_between(start, end);

	struct value value = json_parse(&json->decoder.record->arena, &start);
	for (struct value **target = step->targets; *target != NULL; target++)
		**target = value;
	note_roles(json, step);
	return end;
}

/* Stores the commonest values in one pass. */
static ALWAYS_INLINE const char *
store_value(struct json_decoder *json, const struct step *step, const char *at, size_t depth)
{
	const char *end;
	uint64_t count;

	if (scan_word(at) << 24 == scan_word("false\0\0") << 24) {
		*step->target = ATOM("false");
		end = at + 5;
	} else if (memcmp(at, "true", 4) == 0) {
		*step->target = ATOM("true");
		end = at + 4;
	} else if (*at == '"' && *(end = json_string_stop(at + 1)) == '"') {
		*step->target =
		    value_atom_padded(&json->decoder.record->arena, span_between(at + 1, end));
		end++;
	} else if (is_digit(*at) && (end = json_take_count(at, &count)) != NULL) {
		*step->target = value_small((int64_t)count);
	} else {
		return visit_value(json, step, at, depth);
	}
	if (step->roles != 0)
		note_roles(json, step);
	return end;
}

/* A guess that is right only now and then costs the processor more than one never tried. */
static ALWAYS_INLINE struct step *
guess_again(struct json_decoder *json, struct object *object, struct step **guess, const char *at)
{
	struct step *step =
	    shape_find(&json->shape, object, guess == &object->first, at, &json->scan);

	if (UNLIKELY(step == NULL))
		return NULL;
	object->doubt += (unsigned)(step != *guess) * 2 * DOUBT_BORNE / 16 - object->doubt / 16;
	return *guess = step;
}

static ALWAYS_INLINE const char *
scan_members(struct json_decoder *json, struct object *object, const char *at, size_t depth)
{
	const bool doubtful = object->doubt > DOUBT_BORNE;

	for (struct step **guess = &object->first;;) {
		struct step *step = *guess;

		if (UNLIKELY(doubtful || !step_matches_simply(step, at))) {
			if ((doubtful || !step_matches(step, at)) &&
			    (step = guess_again(json, object, guess, at)) == NULL)
				return NULL;
			json->scan.lines += step->lines;
		}
		at += step->length;
		guess = &step->next;
		if (step->action == STEP_STORE)
			at = store_value(json, step, at, depth);
		else if (step->action == STEP_CLOSE)
			return at;
		else if (step->action == STEP_VISIT)
			at = visit_value(json, step, at, depth);
		else if (*at == '"')
			at = json_skip_string(&json->scan, at);
		else
			at = json_skip_value(&json->scan, at, depth);
		if (UNLIKELY(at == NULL))
			return NULL;
	}
}

static const char *
scan_object(struct json_decoder *json, struct object *object, const char *at, size_t depth)
{
	if (depth == 0)
		return json_fail(&json->scan, at, json_too_deep);
	return scan_members(json, object, at, depth - 1);
}

/* Gives each role that had no close fit its loose one, and refuses two of the best. */
static NEVER_INLINE enum decode_status
settle_roles(struct json_decoder *json)
{
	struct record *record = json->decoder.record;
	unsigned loose = json->seen >> LOOSE_SHIFT & ~json->seen;
	unsigned twice = json->seen_twice | (json->seen_twice >> LOOSE_SHIFT & loose);

	if (loose & 1U << ROLE_TIME)
		record->time_text = json->loose_time;
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (loose >> role & 1)
			record->event.roles[role] = json->shape.loose[role];
	return twice != 0 ? record_refuse_rivals(record, twice) : DECODE_RECORD;
}

/* Names the slips that other languages' habits make. start is at or before the error. */
static const char *
cause_of(const char *error, const char *at, const char *start)
{
	const char *before = at;

	while (before > start && (unsigned char)before[-1] <= ' ')
		before--;
	if (strncmp(at, "NaN", 3) == 0 || strncmp(at, "Infinity", 8) == 0)
		return "JSON has no NaN or Infinity: write null, or put it in quotes";
	if ((*at == '}' || *at == ']') && before > start && before[-1] == ',')
		return trailing_comma;
	return error;
}

static NEVER_INLINE enum decode_status
explain(struct json_decoder *json, const struct input_window *window)
{
	struct record *record = json->decoder.record;
	const struct json_scan *scan = &json->scan;

	if (scan->error_at == window->end)
		return !window->last ? DECODE_MORE
		                     : record_fail(record, DECODE_BAD, window->at,
		                                   "the file ends before this record does");
	if (scan->error == json_too_deep)
		return record_fail_too_deep(record, scan->error_at);

	const char *cause = cause_of(scan->error, scan->error_at, window->at);
	if (memchr(window->at, '\n', (size_t)(scan->error_at - window->at)) == NULL)
		return record_fail(record, DECODE_BAD, scan->error_at, "%s", cause);
	return record_fail(record, DECODE_BAD, scan->error_at,
	                   "%s, in the record that starts at line %llu", cause,
	                   (unsigned long long)window->line);
}

static ALWAYS_INLINE enum decode_status
take_record(struct json_decoder *json, struct input_window *window)
{
	struct record *record = json->decoder.record;

	if (UNLIKELY(json->shape.full))
		shape_reset(&json->shape);
	json->scan.lines = json->seen = json->seen_twice = 0;
	decoder_mark(&json->decoder, window);

	const char *end =
	    scan_members(json, &json->shape.root, window->at, record->options.max_depth - 1);
	if (UNLIKELY(end == NULL))
		return explain(json, window);
	record->text = span_between(window->at, end);
	window->at = end;
	window->line += json->scan.lines;
	if (UNLIKELY((json->seen >> LOOSE_SHIFT | json->seen_twice) != 0))
		return settle_roles(json);
	return DECODE_RECORD;
}

/* Follows the punctuation of an array of records. False if byte is not that. */
static bool
take_punctuation(struct json_decoder *json, char byte)
{
	enum place place = json->place;

	if (byte == '[' && place == OUTSIDE && !json->is_past_arrays)
		json->place = ARRAY_START;
	else if (byte == ',' && (place == AFTER_ITEM || place == AFTER_SKIP))
		json->place = AFTER_COMMA;
	else if (byte == ']' && place != OUTSIDE && place != AFTER_COMMA)
		json->place = OUTSIDE;
	else
		return false;
	return true;
}

/* An array on one line is a batch, but one that is the whole file only holds the log. So many
 * bytes decide this, however they arrive; false if they have yet to. */
static bool
note_batch(struct json_decoder *json, const struct input_window *window)
{
	struct record *record = json->decoder.record;
	bool is_far = window->end - window->at >= BATCH_AWAITED;
	const char *horizon = is_far ? window->at + BATCH_AWAITED : window->end;
	const char *newline = memchr(window->at, '\n', (size_t)(horizon - window->at));
	const char *end = newline != NULL ? newline : horizon, *last = end;
	bool is_among_others = json->has_records || end + strspn(end, " \t\r\n") < horizon;

	while ((unsigned char)last[-1] <= ' ')
		last--;
	if (!is_far && !window->last &&
	    (newline == NULL || (last[-1] == ']' && !is_among_others))) {
		json->decoder.input->looks_ahead = true;
		return false;
	}
	if (is_among_others && (last[-1] == ']' || (newline == NULL && is_far))) {
		record->batch_path = json->decoder.path;
		record->batch_line = window->line;
	}
	return true;
}

/* Moves to the brace that opens the next record. */
static NEVER_INLINE enum decode_status
seek_record(struct json_decoder *json, struct input_window *window)
{
	struct record *record = json->decoder.record;

	for (;; window->at++) {
		json->scan.lines = 0;
		window->at = json_skip_space(&json->scan, window->at);
		window->line += json->scan.lines;
		if (json->place == OUTSIDE && *window->at == '[' && !json->is_past_arrays &&
		    json->shared_line != window->line && record->options.notes_batches &&
		    !note_batch(json, window))
			return DECODE_MORE;
		/* Files that were joined may each have had a byte order mark. */
		if (json->place == OUTSIDE && memcmp(window->at, "\xEF\xBB\xBF", 3) == 0)
			window->at += 2;
		else if (take_punctuation(json, *window->at))
			json->shared_line = window->line;
		else
			break;
	}
	json->has_records |= *window->at == '{';
	json->is_past_arrays = record->options.is_public;
	if (*window->at == '{' && json->place != AFTER_ITEM)
		return DECODE_RECORD;
	decoder_mark(&json->decoder, window);
	if (*window->at == ']' && json->place == AFTER_COMMA)
		return record_fail(record, DECODE_BAD, window->at, "%s", trailing_comma);
	if (window->at < window->end)
		return record_fail(record, DECODE_BAD, window->at,
		                   json->place == AFTER_ITEM
		                       ? "expected ',' or ']'"
		                       : "expected a record, which is an object in braces");
	if (window->last && json->place != OUTSIDE)
		return record_fail(record, DECODE_FAILED, NULL,
		                   "the file ends before its array does");
	return DECODE_MORE;
}

static enum decode_status
json_next(struct decoder *decoder, struct input_window *window)
{
	struct json_decoder *json = (struct json_decoder *)decoder;
	enum decode_status status;

	if (LIKELY(memcmp(window->at, "\n{", 2) == 0 && json->place == OUTSIDE)) {
		window->at++;
		window->line++;
	} else if ((status = seek_record(json, window)) != DECODE_RECORD) {
		return status;
	}
	status = take_record(json, window);
	if (UNLIKELY(json->place != OUTSIDE) && status == DECODE_RECORD)
		json->place = AFTER_ITEM;
	return status;
}

static enum decode_status
json_again(struct decoder *decoder, struct input_window *window)
{
	return take_record((struct json_decoder *)decoder, window);
}

/* Moves to the next line that opens an object at this indent, or has less of one. */
static bool
skip_indented(struct input *input, size_t indent)
{
	struct input_window *window = &input->window;

	for (;;) {
		if (!input_skip_line(input))
			return false;
		while ((size_t)(window->end - window->at) <= indent && !window->last)
			if (!input_fill(input))
				return false;

		size_t blanks = strspn(window->at, " \t");
		char first = window->at[blanks];
		if (window->at == window->end || (blanks == indent && first == '{') ||
		    (blanks < indent && first == ']'))
			return true;
	}
}

/* The grammar cannot tell where a malformed record ends, so this goes by the layout. */
static bool
json_skip(struct decoder *decoder, struct input *input)
{
	struct json_decoder *json = (struct json_decoder *)decoder;
	const struct input_window *window = &input->window;

	if (json->place == AFTER_COMMA && *window->at == ']') {
		json->place = AFTER_SKIP;
		return true;
	}
	if (json->is_past_arrays && json->shared_line == window->line)
		json->place = OUTSIDE;
	if (json->place != OUTSIDE) {
		if (json->shared_line == window->line)
			return diag_error(input->diag, location_at(input->path, window->line, 0),
			                  "--skip-bad cannot find the next record, since the array "
			                  "does not start each on a new line");
		json->place = AFTER_SKIP;
	}
	if (*window->at != '{' || window->at[1 + strspn(window->at + 1, " \t\r")] != '\n')
		return input_skip_line(input);

	size_t column = input_locate(input, window->at).column;
	return skip_indented(input, column > 0 ? column - 1 : 0);
}

static void
json_list_fields(struct decoder *decoder)
{
	struct record *record = decoder->record;
	const char *at = record->text.bytes;
	struct span name;

	while (json_parse_key(&record->arena, &at, &name)) {
		const char *start = at;
		struct value value = json_parse(&record->arena, &at);

		*ARRAY_PUSH(record->fields) =
		    (struct field){ name, *start == 'n' ? NO_VALUE : value, span_between(start, at),
			            false };
	}
}

static bool
json_claims(struct span line)
{
	return line.length == 0 || line.bytes[0] == '{' || line.bytes[0] == '[';
}

static struct decoder *
json_open(struct record *record)
{
	struct json_decoder *json = memory_zeroed(1, sizeof *json);

	json->shape.record = record;
	record_seek_roles(record);
	shape_reset(&json->shape);
	return &json->decoder;
}

static void
json_close(struct decoder *decoder)
{
	shape_free(&((struct json_decoder *)decoder)->shape);
	free(decoder);
}

static unsigned
json_stance(const struct decoder *decoder)
{
	const struct json_decoder *json = (const struct json_decoder *)decoder;

	return json->place << 1 | json->is_past_arrays;
}

static void
json_assume(struct decoder *decoder, unsigned stance)
{
	struct json_decoder *json = (struct json_decoder *)decoder;

	json->place = stance >> 1;
	json->is_past_arrays = stance & 1;
	json->has_records = true;
}

static const struct seam json_seam = {
	.opener = '{', .tail = { "", 0 }, .stance = json_stance, .assume = json_assume
};

const struct format json_format = {
	.name = "json",
	.claims = json_claims,
	.open = json_open,
	.close = json_close,
	.next = json_next,
	.again = json_again,
	.skip = json_skip,
	.list_fields = json_list_fields,
	.seam = &json_seam,
	.encoder = &json_encoder,
};
