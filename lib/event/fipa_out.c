/* fipa_out.c - write events as messages in FIPA's string ACL of 2002. */
#include "event/fipa_out.h"

#include <ctype.h>
#include <time.h>
#include <unistd.h>

#include "base/date.h"
#include "base/date_parts.h"
#include "event/encoder.h"
#include "event/fipa.h"
#include "event/format.h"
#include "event/sl.h"
#include "event/speech.h"
#include "term/json_writer.h"

/* Takes back the end of out, and returns it as text in arena. */
static struct span
take_back(struct buffer *out, size_t start, struct arena *arena)
{
	struct span text =
	    arena_copy(arena, (struct span){ out->bytes + start, out->length - start });

	out->length = start;
	return text;
}

/* An atom's text, or any other value as JSON. */
static struct span
text_of(struct buffer *out, struct arena *arena, const struct value *value)
{
	size_t start = out->length;

	if (value_is_atom(*value))
		return value_text(value);
	json_write(out, *value);
	return take_back(out, start, arena);
}

static void
write_value(struct buffer *out, struct arena *arena, struct value value)
{
	if (value_is_number(value))
		json_write(out, value);
	else
		fipa_write_text(out, text_of(out, arena, &value));
}

static void
write_agent(struct buffer *out, struct arena *arena, struct value name)
{
	buffer_append_string(out, "(agent-identifier :name ");
	fipa_write_text(out, text_of(out, arena, &name));
	buffer_append_byte(out, ')');
}

/* Whether aid is the text of these very agents: a filter may have changed one and not the other. */
static bool
describes(struct arena *arena, enum fipa_field field, struct value aid, struct value names)
{
	struct fipa_message message = { .arena = arena, .max_depth = LARGEST_MAX_DEPTH };
	const char *at;

	if (!value_is_atom(aid))
		return false;
	message.scan = fipa_scan_copy(arena, value_text(&aid), &at);
	if (fipa_parse_agents(&message, field, at) != message.scan.end)
		return false;

	struct value own = message.agents[field];
	for (; value_is_cons(own) && value_is_cons(names);
	     own = value_argument(own, 1), names = value_argument(names, 1))
		if (!value_equal_atomic(value_argument(own, 0), value_argument(names, 0)))
			return false;
	return value_exists(own) && !value_is_cons(own) && value_equal_atomic(own, names);
}

static void
write_agents(struct buffer *out, struct arena *arena, enum fipa_field field, struct value aid,
             struct value names)
{
	if (describes(arena, field, aid, names)) {
		buffer_append(out, value_text(&aid));
		return;
	}
	if (field == FIPA_SENDER) {
		write_agent(out, arena, names);
		return;
	}
	if (!value_is_cons(names) && !value_same(names, NIL))
		names = value_cons(arena, names, NIL);
	buffer_append_string(out, "(set");
	for (; value_is_cons(names); names = value_argument(names, 1)) {
		buffer_append_byte(out, ' ');
		write_agent(out, arena, value_argument(names, 0));
	}
	buffer_append_byte(out, ')');
}

/* A date with an offset goes to UTC; FIPA's dates end at the millisecond. */
static bool
write_deadline(struct buffer *out, struct arena *arena, struct value deadline)
{
	struct span text = text_of(out, arena, &deadline);
	struct date_parts parts;
	struct instant instant;
	struct tm utc;

	if (!fipa_is_deadline(text))
		return false;
	if (fipa_is_date(text) || !date_read_alone(text, &instant) ||
	    instant.kind != INSTANT_DATE || !date_parts_parse(text, &parts) ||
	    gmtime_r(&(time_t){ instant.whole }, &utc) == NULL) {
		buffer_append(out, text);
		return true;
	}
	buffer_format(out, "%04d%02d%02dT%02d%02d%02d%03d%s", utc.tm_year + 1900, utc.tm_mon + 1,
	              utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec,
	              instant.billionths / 1000000, parts.has_offset ? "Z" : "");
	return true;
}

static bool
write_content(struct buffer *out, struct arena *arena, struct value content, struct value language)
{
	size_t start = out->length;

	if (!(value_is_compound(content) || value_same(content, NIL)) ||
	    json_term_is_object(content) ||
	    (value_exists(language) && sl_dialect(language) == SL_NONE)) {
		fipa_write_string(out, text_of(out, arena, &content));
		return true;
	}
	if (!sl_write(out, content))
		return false;
	fipa_write_string(out, take_back(out, start, arena));
	if (!value_exists(language))
		buffer_append_string(out, "\n :language fipa-sl");
	return true;
}

/* All but the closing bracket. */
static const char *
write_standard(struct buffer *out, struct arena *arena, const struct value *fields)
{
	struct value act = fields[FIPA_PERFORMATIVE];

	if (!value_exists(act))
		return "a message needs an act, and this record has no name: give its field with --name";
	if (!value_is_atom(act) || !fipa_is_word(value_text(&act)))
		return "an act must be one word of ASCII, and this record's name is not";
	buffer_append_byte(out, '(');
	buffer_append(out, value_text(&act));
	for (enum fipa_field field = FIPA_SENDER; field <= FIPA_ENVELOPE; field++) {
		struct value value = fields[field];

		if (!value_exists(value))
			continue;
		buffer_append_string(out, "\n :");
		buffer_append(out, fipa_field_names[field]);
		buffer_append_byte(out, ' ');
		if (fipa_names_agents(field))
			write_agents(out, arena, field, fields[fipa_aid_of(field)], value);
		else if (field != FIPA_CONTENT && field != FIPA_REPLY_BY)
			write_value(out, arena, value);
		else if (field == FIPA_REPLY_BY && !write_deadline(out, arena, value))
			return "reply-by is neither a date nor a number";
		else if (field == FIPA_CONTENT &&
		         !write_content(out, arena, value, fields[FIPA_LANGUAGE]))
			return "SL cannot hold this content: it has a variable, or a term whose name is not one word";
	}
	return NULL;
}

const char *
fipa_write(struct buffer *out, struct arena *arena, const struct value fields[FIPA_FIELD_COUNT])
{
	size_t start = out->length;
	const char *error = write_standard(out, arena, fields);

	if (error != NULL)
		out->length = start;
	else
		buffer_append_string(out, ")\n");
	return error;
}

/* JADE minds the letter case of its own parameters. */
static void
write_extra_name(struct buffer *out, struct span name)
{
	static const char *const jade[] = { "JADE-Encoding", "JADE-ignore-failure" };

	if (fipa_is_extra(name))
		name = (struct span){ name.bytes + 2, name.length - 2 };
	for (size_t i = 0; i < COUNT_OF(jade); i++)
		if (span_equal_folded(span_of(jade[i]), name))
			name = span_of(jade[i]);
	buffer_append_string(out, "\n :X-");
	for (size_t i = 0; i < name.length; i++) {
		char byte = name.bytes[i];

		buffer_append_byte(out, (unsigned char)byte <= ' ' || strchr("()\"", byte) != NULL
		                            ? (char)'-'
		                            : byte);
	}
	buffer_append_string(out, name.length > 0 ? " " : "- ");
}

void
fipa_write_extra(struct buffer *out, struct arena *arena, struct span name, struct value value)
{
	out->length -= strlen(")\n");
	write_extra_name(out, name);
	write_value(out, arena, value);
	buffer_append_string(out, ")\n");
}

enum fipa_field
fipa_field_named(struct span name)
{
	for (enum fipa_field field = 0; field < FIPA_FIELD_COUNT; field++) {
		struct span standard = fipa_field_names[field];
		size_t i = 0;

		while (name.length == standard.length && i < name.length &&
		       (name.bytes[i] == '_' ? '-' : tolower((unsigned char)name.bytes[i])) ==
		           standard.bytes[i])
			i++;
		if (i == standard.length)
			return field;
	}
	return FIPA_FIELD_COUNT;
}

/* Sets fields, and leaves a value only in the cells that have no place among them. */
static void
sort_cells(struct writer *writer, const struct event *event, struct value *fields)
{
	const struct field *rival,
	    *conversation = record_find_role(event->record, ROLE_CONVERSATION, false, &rival);

	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (fipa_role_fields[role] != FIPA_FIELD_COUNT)
			fields[fipa_role_fields[role]] = event->roles[role];
	for (size_t i = 0; i < writer->cells.count; i++) {
		struct cell *cell = &writer->cells.items[i];
		enum fipa_field field = fipa_field_named(cell->field.name);

		if ((cell->roles & ~(1U << ROLE_TIME)) ||
		    span_equal(cell->field.name, SPAN(TERM_FIELD)) ||
		    (conversation != NULL && span_equal(cell->field.name, conversation->name))) {
			cell->field.value = NO_VALUE;
		} else if (field != FIPA_FIELD_COUNT && !value_exists(fields[field])) {
			fields[field] = cell->field.value;
			cell->field.value = NO_VALUE;
		}
	}
	fields[FIPA_REPLY_TO] = fipa_unfold_names(&event->record->arena, fields[FIPA_REPLY_TO]);
}

static void
write_extras(struct writer *writer, struct buffer *out, struct arena *arena)
{
	for (size_t i = 0; i < writer->cells.count; i++) {
		const struct cell *cell = &writer->cells.items[i];

		if (!value_exists(cell->field.value) || cell->roles != 0)
			continue;
		write_extra_name(out, cell->field.name);
		write_value(out, arena, cell->field.value);
	}
	if (writer->clock.kind == INSTANT_NONE)
		return;
	write_extra_name(out, SPAN("time"));

	size_t start = out->length;
	instant_write(out, writer->clock);
	if (writer->clock.kind == INSTANT_DATE)
		fipa_write_string(out, take_back(out, start, arena));
}

/* FIPA has no escapes, so only a terminal gets them. */
static void
show_safely(struct buffer *out, struct span text)
{
	for (const char *at = text.bytes, *end = at + text.length, *newline; at < end;
	     at = newline + 1) {
		newline = memchr(at, '\n', (size_t)(end - at));
		buffer_append_printable(out, span_between(at, newline));
		buffer_append_byte(out, '\n');
	}
}

struct fipa_writer {
	struct writer writer;
	bool started, terminal;
};

static bool
fipa_write_event(struct writer *writer, const struct event *event)
{
	struct fipa_writer *fipa = (struct fipa_writer *)writer;
	struct buffer *out = &writer->out->buffer;
	struct arena *arena = &event->record->arena;
	struct value fields[FIPA_FIELD_COUNT] = { 0 };
	size_t start = out->length;

	if (!fipa->started)
		fipa->terminal = isatty(writer->out->fd);
	fipa->started = true;
	/* In a log of terms, a timer gives its time to those that follow. */
	if (event->time.kind != INSTANT_NONE || !speech_is_in_terms(event))
		writer->clock = event->time;
	if (speech_is_timer(event))
		return true;
	writer_list(writer, event);
	sort_cells(writer, event, fields);

	const char *error = value_exists(event->term) && !speech_is_act(event->term)
	                        ? "only speechAct/4 can be written as a message"
	                        : fipa_write(out, arena, fields);
	if (error != NULL)
		return diag_error(writer->diag, event->at, "%s", error);
	out->length -= strlen(")\n");
	write_extras(writer, out, arena);
	buffer_append_string(out, ")\n");
	if (fipa->terminal)
		show_safely(out, take_back(out, start, arena));
	return true;
}

const struct encoder fipa_encoder = { .size = sizeof(struct fipa_writer),
	                              .write = fipa_write_event };
