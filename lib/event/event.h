/* event.h - one record of a log, as engines see it, whatever its format.
 *
 * An engine needs only this and reader.h, and a tool that writes logs, writer.h. Beneath them:
 *
 *	channel  a file's bytes, inflated
 *	input    a window that slides over those, in which what is not UTF-8 is marked as a flaw
 *	format   takes records off the window (*_in.c); its state for one file is a decoder
 *	record   the event being made: a decoder sets what the projection asks for, and lists all
 *	         the fields only on demand. mapping.h says how well a field's name fits a role
 *	stream   drives the decoders, file after file, and reports or skips their faults
 *	reader   gives out the stream's events, through the sorter if they are to be in order
 *	encoder  writes a format (*_out.c), with what writer.c does for all of them
 *
 * For a large file, the cutter cuts chunks at the format's seams, and a crew of threads decodes
 * them ahead into batches, which the stream replays. A record of XML passes through a dialect
 * (xml_dialect.h), and waits as packed fields. survey.h is acl-cat --describe, splitter.h is its
 * --split, and repeats.h its --dedupe. */
#ifndef EVENT_EVENT_H
#define EVENT_EVENT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/diag.h"
#include "base/instant.h"
#include "base/span.h"
#include "term/value.h"

/* Fields with a meaning, found by their usual names or named by an option. */
enum role {
	ROLE_NAME,
	ROLE_TIME,
	ROLE_SENDER,
	ROLE_RECEIVER,
	ROLE_CONTENT,
	ROLE_CONVERSATION,
	ROLE_CASE,
	ROLE_COUNT,
};

/* A bit beside the roles of a projection. Without it, content in SL is read into terms. */
enum { CONTENT_AS_TEXT = 1 << ROLE_COUNT };

/* What an engine needs of each record. Readers make values of nothing else. */
struct projection {
	unsigned roles;           /* a bit, 1 << role, for each */
	const struct span *paths; /* column names or dotted paths */
	size_t path_count;
};

/* An event and all its values die when the next one is read. Only at.path lasts,
 * as long as the program. An absent field, or JSON's null, is NO_VALUE. */
struct event {
	struct location at;
	struct instant time; /* of kind INSTANT_NONE if it has none, or none was asked for */
	struct value roles[ROLE_COUNT];
	const struct value *fields; /* one for each of the projection's paths */

	/* Only in the terms format: the record itself, and the name of its first
	 * variable, if it has any. speechAct/4 also fills the roles, timer/1 the
	 * name and the time, and any other term the name. */
	struct value term;
	struct span variable;

	/* Only in MonPoly's format: the next event is of the same step. A step with no event comes
	 * as one that has only a time. */
	bool step_goes_on;

	struct record *record; /* the reader's own, for the functions below */
};

/* The slow way to a field that the projection did not ask for. NO_VALUE if absent. */
struct value event_field(const struct event *event, struct span path);

/* Whether that field is a number such as 1,234, which only these options can settle.
 * Of a field in the projection, the reader sees to this. */
bool event_field_is_unclear(const struct event *event, struct span path);
#define DECIMAL_OPTIONS "give --decimal-comma or --decimal-point"

/* The content role, even if the projection did not ask for it: SL is then read now. The field
 * named content, unlike the role, is always the text as it was written. */
struct value event_content(const struct event *event);

/* The content role as rules see it, even if the projection has CONTENT_AS_TEXT. */
struct value event_content_as_terms(const struct event *event);

/* All the fields that are present, in the record's order, as a list of Name=Value. */
struct value event_fields(const struct event *event);

/* A field's value as it was written, if that was in JSON. Else empty. */
struct span event_role_json(const struct event *event, enum role role);
struct span event_field_json(const struct event *event, struct span name);

/* What a path leads to, given one field's name and value. NO_VALUE if nothing. */
struct value field_follow(struct span name, struct value value, struct span path);

/* The record as it was written, with a NUL and padding somewhere after it, if that was in JSON.
 * Else empty. */
struct span event_json(const struct event *event);

/* Whether it is an item of a JSON array that is one line among others. */
bool event_is_in_batch(const struct event *event);

/* As --from names it. */
const char *event_format(const struct event *event);

/* For a tool that takes no variables. False after reporting the first that the record has. */
bool event_expect_ground(const struct event *event, struct diag *diag);

/* Whether the record has a field for role, even an empty one. */
bool event_has_place_for(const struct event *event, enum role role);

/* Says that this record was no event after all, and is not to be counted as one. */
void event_discount(const struct event *event);

/* The start of the line that follows, unchecked and maybe empty: good for a guess at what the
 * next event will need, and for nothing else. */
struct span event_upcoming(const struct event *event);

#endif
