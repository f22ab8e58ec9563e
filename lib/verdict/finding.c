/* finding.c - a finding as a line of text or of JSON. */
#include "verdict/finding.h"

#include <inttypes.h>

#include "base/number.h"
#include "term/json_writer.h"
#include "term/order.h"
#include "term/prolog_writer.h"
#include "verdict/reason.h"

static const char *const verdict_names[] = { "violation", "pending", "warning" };
static const char *const verdict_colours[] = { "\033[1;31m", "\033[1;35m", "\033[1;33m" };

/* The value that a name first has in a key, or NO_VALUE. */
static struct value
value_in_key(struct value key, struct value name)
{
	for (; value_is_cons(key); key = value_argument(key, 1))
		if (value_equal_atomic(value_argument(value_argument(key, 0), 0), name))
			return value_argument(value_argument(key, 0), 1);
	return NO_VALUE;
}

static bool
repeats_name(struct value key)
{
	for (; value_is_cons(key); key = value_argument(key, 1))
		if (value_exists(value_in_key(value_argument(key, 1),
		                              value_argument(value_argument(key, 0), 0))))
			return true;
	return false;
}

struct value
finding_distinct_key(struct arena *arena, struct value key)
{
	if (!repeats_name(key))
		return key;

	struct order order = { .budget = &(struct budget){ .steps = INT64_MAX } };
	struct value distinct = NIL, *end = &distinct, earlier;
	struct buffer text = { 0 };
	for (; value_is_cons(key); key = value_argument(key, 1)) {
		struct value pair = value_argument(key, 0), name = value_argument(pair, 0),
			     value = value_argument(pair, 1);

		while (value_exists(earlier = value_in_key(distinct, name)) &&
		       order_compare(&order, earlier, value) != 0) {
			text.length = 0;
			buffer_append_byte(&text, '?');
			buffer_append(&text, value_text(&name));
			name = value_atom(arena, arena_copy(arena, buffer_span(&text)));
		}
		if (!value_exists(earlier))
			value_list_append(arena, &end, value_pair(arena, ATOM("="), name, value));
	}
	buffer_free(&text);
	return distinct;
}

static void
write_text_value(struct buffer *out, struct value value)
{
	if (value_is_atom(value))
		buffer_append_printable(out, value_text(&value));
	else
		prolog_write(out, value);
}

static void
write_text_key(struct buffer *out, struct value key)
{
	if (!value_is_cons(key))
		return;
	for (const char *separator = " ["; value_is_cons(key); separator = ", ") {
		struct value pair = value_argument(key, 0);

		buffer_append_string(out, separator);
		write_text_value(out, value_argument(pair, 0));
		buffer_append_byte(out, '=');
		write_text_value(out, value_argument(pair, 1));
		key = value_argument(key, 1);
	}
	buffer_append_byte(out, ']');
}

static void
begin_text(struct buffer *out, const struct finding *finding, bool is_known,
           const struct finding_style *style)
{
	const struct location *at = &finding->arose.at;

	location_write(out, at->path != NULL ? location_at(at->path, at->line, 0)
	                                     : location_at(style->program, 0, 0));
	buffer_append_string(out, ": ");
	if (style->colour)
		buffer_append_string(out, is_known ? "\033[2m" : verdict_colours[finding->verdict]);
	buffer_append_string(out, is_known ? "known" : verdict_names[finding->verdict]);
	if (style->colour)
		buffer_append_string(out, "\033[0m");
	buffer_append_string(out, ": ");
	buffer_append_printable(out, finding->rule);
	write_text_key(out, finding->key);
	buffer_append_string(out, ": ");
	buffer_append_printable(out, finding->message);
	if (finding->link.length > 0) {
		buffer_append_string(out, " <");
		buffer_append_printable(out, finding->link);
		buffer_append_byte(out, '>');
	}
	if (finding->why != NULL)
		reason_write_text(out, finding->why);
}

void
finding_close_json(struct buffer *out, char closing)
{
	out->length -= out->bytes[out->length - 1] == ',';
	buffer_append_byte(out, closing);
}

static void
write_json_key(struct buffer *out, struct value key)
{
	buffer_append_byte(out, '{');
	for (; value_is_cons(key); key = value_argument(key, 1)) {
		struct value pair = value_argument(key, 0), name = value_argument(pair, 0);

		json_write_string(out, value_text(&name));
		buffer_append_byte(out, ':');
		json_write(out, value_argument(pair, 1));
		buffer_append_byte(out, ',');
	}
	finding_close_json(out, '}');
}

static void
write_json_time(struct buffer *out, const char *key, struct instant time)
{
	if (time.kind == INSTANT_NONE)
		return;
	buffer_append_string(out, key);
	json_write_instant(out, time);
	buffer_append_byte(out, ',');
}

void
finding_write_place(struct buffer *out, const struct witness *place)
{
	if (place->at.path != NULL) {
		buffer_append_string(out, "\"file\":");
		json_write_string(out, span_of(place->at.path));
		buffer_append_byte(out, ',');
	}
	if (place->at.line > 0) {
		buffer_append_string(out, "\"line\":");
		integer_write(out, (int64_t)place->at.line);
		buffer_append_byte(out, ',');
	}
	write_json_time(out, "\"time\":", place->time);
}

static void
begin_json(struct buffer *out, const struct finding *finding, bool is_known)
{
	buffer_append_string(out,
	                     is_known ? "{\"verdict\":\"known\",\"was\":\"" : "{\"verdict\":\"");
	buffer_append_string(out, verdict_names[finding->verdict]);
	buffer_append_string(out, "\",\"rule\":");
	json_write_string(out, finding->rule);
	buffer_append_string(out, ",\"key\":");
	write_json_key(out, finding->key);
	buffer_append_byte(out, ',');
	finding_write_place(out, &finding->arose);
	write_json_time(out, "\"due\":", finding->due);
	if (value_exists(finding->awaited)) {
		buffer_append_string(out, "\"awaited\":");
		json_write(out, finding->awaited);
		buffer_append_byte(out, ',');
	}
	buffer_append_string(out, "\"message\":");
	json_write_string(out, finding->message);
	if (finding->link.length > 0) {
		buffer_append_string(out, ",\"link\":");
		json_write_string(out, finding->link);
	}
	buffer_append_string(out, ",\"witness\":[");
	for (size_t i = 0; i < finding->witness_count; i++) {
		buffer_append_byte(out, '{');
		finding_write_place(out, &finding->witnesses[i]);
		finding_close_json(out, '}');
		buffer_append_byte(out, ',');
	}
	finding_close_json(out, ']');
	if (finding->why != NULL) {
		buffer_append_string(out, ",\"why\":");
		reason_write_json(out, finding->why);
	}
}

void
finding_begin(struct buffer *out, const struct finding *finding, bool is_known,
              const struct finding_style *style)
{
	if (style->json)
		begin_json(out, finding, is_known);
	else
		begin_text(out, finding, is_known, style);
}

void
finding_end(struct buffer *out, uint64_t count, const struct finding_style *style)
{
	if (style->json && count > 0)
		buffer_format(out, ",\"count\":%" PRIu64, count);
	else if (count > 1)
		buffer_format(out, " (%" PRIu64 " times)", count);
	if (style->json)
		buffer_append_byte(out, '}');
	buffer_append_byte(out, '\n');
}
