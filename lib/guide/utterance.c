/* utterance.c - messages from events, and to JSON, XML and text. */
#include "guide/utterance.h"

#include "base/number.h"
#include "event/message_xml.h"
#include "term/json_text.h"
#include "term/json_writer.h"

enum { FIELD_MID, FIELD_MREF, FIELD_INTENT, FIELD_PERF };

static const struct span paths[] = { STATIC_SPAN("mid"), STATIC_SPAN("mref"), STATIC_SPAN("intent"),
	                             STATIC_SPAN("perf") };
static const struct span intents[] = { STATIC_SPAN("Ask"), STATIC_SPAN("Tell"), STATIC_SPAN("?"),
	                               STATIC_SPAN("?") };
static const struct span performatives[] = {
	STATIC_SPAN("Result"), STATIC_SPAN("Input"),  STATIC_SPAN("Pick"),    STATIC_SPAN("Select"),
	STATIC_SPAN("Help"),   STATIC_SPAN("Error"),  STATIC_SPAN("Refuse"),  STATIC_SPAN("Status"),
	STATIC_SPAN("Pause"),  STATIC_SPAN("Resume"), STATIC_SPAN("Restart"), STATIC_SPAN("Cancel"),
	STATIC_SPAN("?"),
};
static const struct span part_names[UTTERANCE_PARTS] = {
	STATIC_SPAN("cid"),    STATIC_SPAN("mid"),      STATIC_SPAN("mref"),
	STATIC_SPAN("sender"), STATIC_SPAN("receiver"), STATIC_SPAN("content"),
};

const struct projection utterance_projection = {
	1 << ROLE_TIME | 1 << ROLE_SENDER | 1 << ROLE_RECEIVER | 1 << ROLE_CONTENT |
	    1 << ROLE_CONVERSATION | CONTENT_AS_TEXT,
	paths,
	COUNT_OF(paths),
};

struct span
performative_name(enum performative performative)
{
	return performatives[performative];
}

/* Setting a bit folds the case of a letter, and makes no letter of anything else. */
static ALWAYS_INLINE size_t
find_name(const struct span *names, size_t count, struct span name)
{
	for (size_t i = 0; i < count; i++) {
		size_t same = 0;

		if (names[i].length != name.length)
			continue;
		while (same < name.length &&
		       (names[i].bytes[same] | ' ') == (name.bytes[same] | ' '))
			same++;
		if (same == name.length)
			return i;
	}
	return count;
}

enum performative
performative_named(struct span name)
{
	return (enum performative)find_name(performatives, PERF_UNKNOWN, name);
}

static enum utterance_intent
intent_named(struct span name)
{
	return (enum utterance_intent)find_name(intents, INTENT_OTHER, name);
}

static struct span
text_of(const struct value *value)
{
	return value_is_atom(*value) ? value_text(value) : SPAN("");
}

/* A value does not say whether true had quotes, or how a fraction was spelled. */
static ALWAYS_INLINE bool
is_plainly_text(struct value value)
{
	return value_is_atom(value) && !value_same(value, ATOM("true")) &&
	       !value_same(value, ATOM("false")) && !value_same(value, NIL);
}

static NEVER_INLINE void
write_as_written(struct buffer *out, struct value value, struct span json)
{
	if (json.length > 0)
		json_write_compact(out, json);
	else if (value_is_atom(value))
		json_write_string(out, value_text(&value));
	else
		json_write(out, value);
}

void
utterance_from_event(struct utterance *utterance, const struct event *event, struct buffer *room)
{
	static const enum role roles[UTTERANCE_PARTS] = { ROLE_CONVERSATION, ROLE_COUNT,
		                                          ROLE_COUNT,        ROLE_SENDER,
		                                          ROLE_RECEIVER,     ROLE_CONTENT };
	const struct value *fields = event->fields;
	size_t ends[UTTERANCE_PARTS], start = 0;

	room->length = 0;
#pragma GCC unroll 6
	for (enum utterance_part part = 0; part < UTTERANCE_PARTS; part++) {
		enum role role = roles[part];
		struct value value = role != ROLE_COUNT
		                         ? event->roles[role]
		                         : fields[part == PART_MID ? FIELD_MID : FIELD_MREF];

		if (is_plainly_text(value))
			json_write_string(room, value_text(&value));
		else if (value_tag(value) == TAG_SMALL)
			integer_write(room, value_integer(value));
		else if (value_exists(value))
			write_as_written(room, value,
			                 role != ROLE_COUNT
			                     ? event_role_json(event, role)
			                     : event_field_json(event, part_names[part]));
		ends[part] = room->length;
	}

	const char *bytes = buffer_span(room).bytes;
	for (enum utterance_part part = 0; part < UTTERANCE_PARTS; start = ends[part++])
		utterance->parts[part] = (struct span){ bytes + start, ends[part] - start };
	utterance->intent = value_exists(fields[FIELD_INTENT])
	                        ? intent_named(text_of(&fields[FIELD_INTENT]))
	                        : INTENT_NONE;
	utterance->performative = performative_named(text_of(&fields[FIELD_PERF]));
	utterance->at = event->at;
	utterance->time = event->time;
	utterance->is_secret = false;
}

void
utterance_from_json(struct utterance *utterance, struct span object, struct arena *scratch)
{
	struct span intent = json_text_member(scratch, object, paths[FIELD_INTENT]);
	struct span perf = json_text_member(scratch, object, paths[FIELD_PERF]);

	*utterance = (struct utterance){ intent_named(json_text_plain(scratch, intent)),
		                         .performative =
		                             performative_named(json_text_plain(scratch, perf)) };
	for (enum utterance_part part = 0; part < UTTERANCE_PARTS; part++) {
		struct span json = json_text_member(scratch, object, part_names[part]);

		utterance->parts[part] = span_equal(json, SPAN("null")) ? SPAN("") : json;
	}
}

static struct value
add_to_key(struct arena *arena, struct value name, struct span json, struct value rest)
{
	if (json.length == 0)
		return rest;
	return value_cons(arena, value_pair(arena, ATOM("="), name, json_text_value(arena, json)),
	                  rest);
}

struct value
utterance_key(struct arena *arena, struct span client, struct span cid)
{
	return add_to_key(arena, ATOM("sender"), client, add_to_key(arena, ATOM("cid"), cid, NIL));
}

size_t
utterance_size(const struct utterance *utterance)
{
	size_t size = 0;

	for (enum utterance_part part = 0; part < UTTERANCE_PARTS; part++)
		size += utterance->parts[part].length;
	return size;
}

struct utterance
utterance_copy(const struct utterance *utterance, char *room)
{
	struct utterance copy = *utterance;

	for (enum utterance_part part = 0; part < UTTERANCE_PARTS; part++) {
		copy.parts[part].bytes = room;
		room = span_put(room, utterance->parts[part]);
	}
	return copy;
}

static ALWAYS_INLINE char *
put_member(char *to, struct span key, struct span json)
{
	if (json.length == 0)
		return to;
	return span_put(span_put(span_put(to, key), json), SPAN(","));
}

static void
write_json(struct buffer *out, const struct utterance *utterance)
{
	enum { PUNCTUATION = 128 };
	const struct span *parts = utterance->parts;
	char *to = buffer_reserve(out, utterance_size(utterance) + PUNCTUATION);

	*to++ = '{';
	to = put_member(to, SPAN("\"cid\":"), parts[PART_CID]);
	to = put_member(to, SPAN("\"mid\":"), parts[PART_MID]);
	to = put_member(to, SPAN("\"mref\":"), parts[PART_MREF]);
	to = put_member(to, SPAN("\"sender\":"), parts[PART_SENDER]);
	to = put_member(to, SPAN("\"receiver\":"), parts[PART_RECEIVER]);
	to = span_put(span_put(to, SPAN("\"intent\":\"")), intents[utterance->intent]);
	to = span_put(span_put(to, SPAN("\",\"perf\":\"")), performatives[utterance->performative]);
	to = put_member(span_put(to, SPAN("\",")), SPAN("\"content\":"), parts[PART_CONTENT]);
	out->length = (size_t)(to - out->bytes) - 1;
	if (utterance->time.kind != INSTANT_NONE) {
		buffer_append(out, SPAN(",\"time\":"));
		json_write_instant(out, utterance->time);
	}
	buffer_append(out, SPAN("}\n"));
}

static struct field
xml_field(struct arena *arena, struct span name, struct span json)
{
	if (json_text_starts(json, '"'))
		return (struct field){ name,
			               .value = value_atom(arena, json_text_plain(arena, json)) };
	return (struct field){ .name = name, .json = json };
}

/* The schema wants every element, so an absent part is an empty one. */
static void
write_xml(struct buffer *out, const struct utterance *utterance, struct arena *scratch)
{
	struct field fields[UTTERANCE_PARTS + 3];
	struct buffer time = { 0 };
	size_t count = 0;

	for (enum utterance_part part = 0; part < UTTERANCE_PARTS; part++) {
		struct span json = utterance->parts[part];

		if (part == PART_CONTENT) {
			fields[count++] =
			    xml_field(scratch, paths[FIELD_INTENT], intents[utterance->intent]);
			fields[count++] = xml_field(scratch, paths[FIELD_PERF],
			                            performatives[utterance->performative]);
		}
		fields[count++] =
		    xml_field(scratch, part_names[part], json.length > 0 ? json : SPAN("\"\""));
	}
	if (utterance->time.kind != INSTANT_NONE) {
		instant_write(&time, utterance->time);
		fields[count++] = xml_field(scratch, SPAN("time"), buffer_span(&time));
	}
	message_xml_write(out, fields, count);
	buffer_free(&time);
}

void
utterance_write_gist(struct buffer *out, const struct utterance *utterance)
{
	buffer_format(out, "%s %s%s", intents[utterance->intent].bytes,
	              performatives[utterance->performative].bytes,
	              utterance->parts[PART_CONTENT].length > 0 ? " " : "");
	buffer_append(out, utterance->parts[PART_CONTENT]);
}

void
utterance_write(struct buffer *out, const struct utterance *utterance, enum notation notation,
                struct arena *scratch)
{
	size_t mark = arena_position(scratch);

	if (notation == NOTATION_JSON) {
		write_json(out, utterance);
	} else if (notation == NOTATION_XML) {
		write_xml(out, utterance, scratch);
	} else {
		buffer_append_printable(out,
		                        json_text_plain(scratch, utterance->parts[PART_SENDER]));
		buffer_append_string(out, ": ");
		utterance_write_gist(out, utterance);
		buffer_append_byte(out, '\n');
	}
	arena_release(scratch, mark);
}
