/* fipa_message.c - take a FIPA message apart, in the syntax of 1997 or of 2002. */
#include "event/fipa_message.h"

#include <ctype.h>

#include "base/calendar.h"
#include "base/date.h"
#include "base/number.h"
#include "event/sl.h"

enum { DATE_LENGTH = sizeof "20270102T164955938" - 1 };

const struct span fipa_field_names[FIPA_FIELD_COUNT] = {
	STATIC_SPAN("performative"),    STATIC_SPAN("sender"),       STATIC_SPAN("receiver"),
	STATIC_SPAN("reply-to"),        STATIC_SPAN("content"),      STATIC_SPAN("reply-with"),
	STATIC_SPAN("in-reply-to"),     STATIC_SPAN("reply-by"),     STATIC_SPAN("language"),
	STATIC_SPAN("encoding"),        STATIC_SPAN("ontology"),     STATIC_SPAN("protocol"),
	STATIC_SPAN("conversation-id"), STATIC_SPAN("envelope"),     STATIC_SPAN("sender-aid"),
	STATIC_SPAN("receiver-aid"),    STATIC_SPAN("reply-to-aid"),
};

/* FIPA_FIELD_COUNT if there is no such parameter. */
static ALWAYS_INLINE enum fipa_field
find_parameter(struct span name)
{
#pragma GCC unroll 16
	for (enum fipa_field field = FIPA_SENDER; field <= FIPA_ENVELOPE; field++)
		if (name.length == fipa_field_names[field].length &&
		    memcmp(name.bytes, fipa_field_names[field].bytes,
		           fipa_field_names[field].length) == 0)
			return field;
	for (enum fipa_field field = FIPA_SENDER; field <= FIPA_ENVELOPE; field++)
		if (fipa_is_keyword(name, fipa_field_names[field]))
			return field;
	return FIPA_FIELD_COUNT;
}

static bool
is_parameter(const char *at)
{
	struct span name = fipa_word(at + 1);

	return find_parameter(name) != FIPA_FIELD_COUNT || fipa_is_extra(name);
}

/* A word may start with a colon, but a parameter's name is surely not meant for a value. */
static ALWAYS_INLINE const char *
skip_value(struct fipa_message *message, const char *at, size_t depth)
{
	if (UNLIKELY(*at == ':') && is_parameter(at))
		return fipa_fail(&message->scan, at, "expected a value before this parameter");
	if (UNLIKELY(depth > message->max_depth))
		return fipa_fail(&message->scan, at, fipa_too_deep);
	return fipa_skip_expression(&message->scan, at, message->max_depth - depth);
}

/* name = word | string */
static const char *
parse_name(struct fipa_message *message, const char *at, size_t depth, struct value *name)
{
	if (UNLIKELY(*at == '(' || *at == ')' || *at == ':'))
		return fipa_fail(&message->scan, at, "expected an agent's name");

	const char *end = skip_value(message, at, depth);
	if (end != NULL)
		*name = fipa_value(message->arena, span_between(at, end));
	return end;
}

/* Where the slots start, if an agent-identifier opens at `at`. Early JADE called it AID. */
static ALWAYS_INLINE const char *
open_identifier(const char *at)
{
	struct span head = fipa_word(fipa_skip_space(at + 1));
	const char *slots = fipa_skip_space(head.bytes + head.length);

	return fipa_is_keyword(head, SPAN("agent-identifier")) ||
	               (*slots == ':' && fipa_is_keyword(head, SPAN("aid")))
	           ? slots
	           : NULL;
}

/* agent = name | "(" "agent-identifier" { ":name" name | ":"word expression } ")" */
static const char *
parse_agent(struct fipa_message *message, enum fipa_field field, const char *start, size_t depth,
            struct value *name)
{
	struct fipa_scan *scan = &message->scan;
	const char *at;

	if (*start != '(')
		return parse_name(message, start, depth, name);
	if ((at = open_identifier(start)) == NULL)
		return fipa_fail(scan, fipa_skip_space(start + 1),
		                 "expected an agent: a name, or (agent-identifier :name NAME)");
	for (*name = NO_VALUE; *at != ')'; at = fipa_skip_space(at)) {
		struct span slot = fipa_word(at);

		if (*at != ':')
			return fipa_fail(scan, at, "expected ')' or a slot, such as :name");
		if (fipa_is_keyword(slot, SPAN(":name"))) {
			at =
			    parse_name(message, fipa_skip_space(at + slot.length), depth + 1, name);
		} else if (find_parameter(fipa_word(at + 1)) != FIPA_FIELD_COUNT) {
			return fipa_fail(scan, at, "expected ')' to close the agent-identifier");
		} else {
			at = skip_value(message, fipa_skip_space(at + slot.length), depth + 1);
			message->present |= 1U << fipa_aid_of(field);
		}
		if (at == NULL)
			return NULL;
	}
	return value_exists(*name) ? at + 1
	                           : fipa_fail(scan, start, "the agent-identifier has no :name");
}

/* agents = "(" [ "set" ] { agent } ")" */
static const char *
parse_set(struct fipa_message *message, enum fipa_field field, const char *at, struct value *names)
{
	struct span head = fipa_word(at = fipa_skip_space(at + 1));
	struct value list = NIL, *end = &list, name = NO_VALUE;
	size_t count = 0;

	if (fipa_is_keyword(head, SPAN("set")) || fipa_is_keyword(head, SPAN("sequence")))
		at += head.length;
	for (; *(at = fipa_skip_space(at)) != ')'; count++) {
		if (*at == ':')
			return fipa_fail(&message->scan, at,
			                 "expected an agent, or ')' to close the set");
		if ((at = parse_agent(message, field, at, 2, &name)) == NULL)
			return NULL;
		value_list_append(message->arena, &end, name);
	}
	*names = count > 1 ? list : name;
	return at + 1;
}

const char *
fipa_parse_agents(struct fipa_message *message, enum fipa_field field, const char *at)
{
	enum fipa_field aid = fipa_aid_of(field);

	message->present &= ~(1U << aid);

	const char *end = field != FIPA_SENDER && *at == '(' && open_identifier(at) == NULL
	                      ? parse_set(message, field, at, &message->agents[field])
	                      : parse_agent(message, field, at, 1, &message->agents[field]);
	if (end != NULL)
		message->written[aid] = span_between(at, end);
	return end;
}

static bool
has_date_shape(struct span text, uint64_t *day, uint64_t *clock)
{
	return (text.length == DATE_LENGTH || (text.length == DATE_LENGTH + 1 &&
	                                       isalpha((unsigned char)text.bytes[DATE_LENGTH]))) &&
	       scan_eight_digits(text.bytes, day) == 8 && (text.bytes[8] | 0x20) == 't' &&
	       scan_eight_digits(text.bytes + 9, clock) == 8 &&
	       is_digit(text.bytes[DATE_LENGTH - 1]);
}

bool
fipa_is_date(struct span text)
{
	uint64_t day, clock;

	if (!has_date_shape(text, &day, &clock))
		return false;

	struct calendar_day date = { (int64_t)(day / 10000), (int)(day / 100 % 100),
		                     (int)(day % 100) };
	return calendar_has(date) && clock / 1000000 < 24 && clock / 10000 % 100 < 60 &&
	       clock / 100 % 100 <= 60;
}

bool
fipa_is_deadline(struct span text)
{
	struct instant instant;
	uint64_t day, clock;

	if (text.length > 0 && (*text.bytes == '+' || *text.bytes == '-') &&
	    has_date_shape((struct span){ text.bytes + 1, text.length - 1 }, &day, &clock))
		return true;
	return fipa_is_date(text) || date_read_alone(text, &instant);
}

static NEVER_INLINE const char *
parse_extra(struct fipa_message *message, struct span name, const char *at)
{
	if (!fipa_is_extra(name))
		return fipa_fail(&message->scan, name.bytes - 1,
		                 "FIPA has no such parameter; one of your own starts with :X-");

	const char *end = skip_value(message, at, 1);
	if (end != NULL)
		*ARRAY_PUSH(message->extras) = (struct fipa_extra){ name, span_between(at, end) };
	return end;
}

/* parameter = ":"word expression */
static ALWAYS_INLINE const char *
parse_parameter(struct fipa_message *message, const char *at)
{
	struct span name = fipa_word(at + 1);
	enum fipa_field field = find_parameter(name);
	const char *quote;

	if (UNLIKELY(field == FIPA_FIELD_COUNT) &&
	    (quote = memchr(name.bytes, '"', name.length)) != NULL)
		field = find_parameter(name = span_between(name.bytes, quote));
	at = fipa_skip_space(name.bytes + name.length);
	if (UNLIKELY(field == FIPA_FIELD_COUNT))
		return parse_extra(message, name, at);

	const char *end = fipa_names_agents(field) ? fipa_parse_agents(message, field, at)
	                                           : skip_value(message, at, 1);
	if (UNLIKELY(end == NULL))
		return NULL;
	message->present |= 1U << field;
	message->written[field] = span_between(at, end);
	if (field == FIPA_REPLY_BY && !fipa_is_date(message->written[field]) &&
	    !fipa_is_deadline(fipa_text(message->arena, message->written[field])))
		return fipa_fail(&message->scan, at,
		                 "expected a date, such as 20270102T164955938Z");
	return end;
}

/* message = "(" word { parameter } ")" */
const char *
fipa_parse_message(struct fipa_message *message, const char *at)
{
	struct fipa_scan *scan = &message->scan;

	if (UNLIKELY(*at != '('))
		return fipa_fail(scan, at, "expected a message, which starts with '('");

	struct span act = fipa_word(at = fipa_skip_space(at + 1));
	if (UNLIKELY(act.length == 0 || *at == ':' || *at == '"'))
		return fipa_fail(scan, at, "expected the act, such as inform");
	message->present = 1U << FIPA_PERFORMATIVE;
	message->written[FIPA_PERFORMATIVE] = act;
	message->extras.count = 0;
	for (at += act.length; *(at = fipa_skip_space(at)) == ':';)
		if (UNLIKELY((at = parse_parameter(message, at)) == NULL))
			return NULL;
	return *at == ')' ? at + 1
	                  : fipa_fail(scan, at, "expected ')' or a parameter, such as :content");
}

static struct value
act_value(struct arena *arena, struct span act)
{
	char *name = arena_allocate(arena, act.length + sizeof(uint64_t));

	for (size_t i = 0; i < act.length; i++) {
		char byte = act.bytes[i];

		name[i] = (char)(byte >= 'A' && byte <= 'Z' ? byte | 0x20
		                 : byte == '_'              ? '-'
		                                            : byte);
	}
	return value_atom_padded(arena, (struct span){ name, act.length });
}

/* No letter but Z has a known meaning. */
static struct value
deadline_value(struct arena *arena, struct span expression)
{
	static const char form[] = "0000-00-00T00:00:00.000Z";
	static const uint8_t places[DATE_LENGTH] = { 0,  1,  2,  3,  5,  6,  8,  9,  10,
		                                     11, 12, 14, 15, 17, 18, 20, 21, 22 };
	struct span text = fipa_text(arena, expression);
	bool local = text.length == DATE_LENGTH;

	if (!fipa_is_date(text) || !(local || (text.bytes[DATE_LENGTH] | 0x20) == 'z'))
		return fipa_value(arena, expression);

	char *iso = memcpy(arena_allocate(arena, sizeof form), form, sizeof form);
#pragma GCC unroll 18
	for (size_t i = 0; i < DATE_LENGTH; i++)
		iso[places[i]] = (char)(i == 8 ? 'T' : text.bytes[i]);
	return value_long_atom(arena, (struct span){ iso, sizeof form - 1 - local });
}

/* Without quotes, (likes bob jazz) is in the syntax of 1997, and so one expression. Under a
 * language of 2002 its text alone would be three, so it gets the second pair of brackets. */
static struct value
content_value(const struct fipa_message *message)
{
	struct arena *arena = message->arena;
	struct span content = message->written[FIPA_CONTENT];

	if (*content.bytes != '(' || *fipa_skip_space(content.bytes + 1) == '(' ||
	    sl_dialect(fipa_field_value(message, FIPA_LANGUAGE)) != SL_2002)
		return value_atom_padded(arena, fipa_text(arena, content));

	char *text = arena_allocate(arena, content.length + 2);
	text[0] = '(';
	*(char *)mempcpy(text + 1, content.bytes, content.length) = ')';
	return value_atom(arena, (struct span){ text, content.length + 2 });
}

struct value
fipa_field_value(const struct fipa_message *message, enum fipa_field field)
{
	if (!(message->present >> field & 1))
		return NO_VALUE;
	if (fipa_names_agents(field))
		return message->agents[field];
	if (field == FIPA_PERFORMATIVE)
		return act_value(message->arena, message->written[field]);
	if (field == FIPA_REPLY_BY)
		return deadline_value(message->arena, message->written[field]);
	if (field == FIPA_CONTENT)
		return content_value(message);
	return fipa_value(message->arena, message->written[field]);
}
