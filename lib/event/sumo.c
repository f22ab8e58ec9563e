/* sumo.c - turn SUMO's floating car data, and its signal states, into a queue of records.
 *
 * An element is a record of its attributes, with the time of the <timestep> around it, if any. */
#include <stdlib.h>

#include "event/csv_number.h"
#include "event/packed.h"
#include "event/xml_dialect.h"

#define TRAJECTORIES "fcd-export"

/* These name things, so 1.10 in one of them is not the number 1.1. */
static const char *const naming_attributes[] = {
	"id", "type", "lane", "edge", "vehicle", "leaderID", "programID", "state", "name",
};

struct sumo {
	struct xml_document *document;
	const char *naming[COUNT_OF(naming_attributes)], *time_word; /* interned */
	size_t depth, record_depth;
	struct buffer time, fields;
};

static enum packed_type
type_of(const struct sumo *sumo, const char *name, struct span text)
{
	if (csv_is_integer(text))
		return PACKED_INTEGER;
	for (size_t i = 0; i < COUNT_OF(sumo->naming); i++)
		if (name == sumo->naming[i])
			return PACKED_TEXT;
	return PACKED_FLOAT;
}

static void
add_field(struct sumo *sumo, struct buffer *fields, const char *name, struct span text)
{
	if (text.length > 0)
		packed_open(fields, type_of(sumo, name, text), SPAN(""), span_of(name), text);
}

static void
queue_record(struct sumo *sumo, const struct xml_element *element)
{
	sumo->fields.length = 0;
	buffer_append(&sumo->fields, buffer_span(&sumo->time));
	packed_open(&sumo->fields, PACKED_TEXT, SPAN(""), SPAN("event"), span_of(element->name));
	for (size_t i = 0; i < element->attribute_count; i++) {
		struct span text;
		const char *name = xml_attribute_at(element, i, &text);

		/* A phase's name would contend with "event" for the name of the record. */
		if (name != NULL)
			add_field(sumo, &sumo->fields,
			          strcmp(name, "name") == 0 ? "phaseName" : name, text);
	}
	xml_entry_add(&sumo->document->ready, XML_ENTRY_RECORD, xml_line(sumo->document->parser),
	              buffer_span(&sumo->fields));
}

static void
start_element(void *context, const struct xml_element *element)
{
	struct sumo *sumo = context;
	struct span time;

	if (sumo->depth++ == 0) {
		sumo->record_depth = strcmp(element->name, TRAJECTORIES) == 0 ? 3 : 2;
	} else if (sumo->depth >= sumo->record_depth) {
		queue_record(sumo, element);
	} else if (strcmp(element->name, "timestep") == 0 &&
	           xml_attribute(element, sumo->time_word, &time)) {
		sumo->time.length = 0;
		add_field(sumo, &sumo->time, sumo->time_word, time);
	} else {
		xml_refuse(sumo->document->parser, "expected a <timestep> with a time");
	}
}

static void
end_element(void *context)
{
	((struct sumo *)context)->depth--;
}

static bool
sumo_claims(const char *root, const char *child)
{
	(void)child;
	return strcmp(root, TRAJECTORIES) == 0 || strcmp(root, "tlsStates") == 0;
}

static struct xml_handlers
sumo_open(struct xml_document *document)
{
	struct sumo *sumo = memory_zeroed(1, sizeof *sumo);

	sumo->document = document;
	sumo->time_word = xml_intern(document->parser, "time");
	for (size_t i = 0; i < COUNT_OF(sumo->naming); i++)
		sumo->naming[i] = xml_intern(document->parser, naming_attributes[i]);
	return (struct xml_handlers){ sumo, start_element, end_element, NULL };
}

static void
sumo_close(void *context)
{
	struct sumo *sumo = context;

	buffer_free(&sumo->time);
	buffer_free(&sumo->fields);
	free(sumo);
}

const struct xml_dialect sumo_dialect = { sumo_claims, sumo_open, sumo_close };
