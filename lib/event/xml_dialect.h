/* xml_dialect.h - one way of laying out records in XML, which turns elements into a queue.
 *
 * To add one, write these and add a row in xml_in.c. */
#ifndef EVENT_XML_DIALECT_H
#define EVENT_XML_DIALECT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "event/reader.h"
#include "term/xml_parser.h"

#define MESSAGE_ELEMENT "Message"

/* XES has <log> and <trace> above a record, and its innermost value is an element too. */
enum { LEVELS_BESIDE_RECORD = 3 };

enum xml_entry_kind {
	XML_ENTRY_RECORD,    /* packed fields */
	XML_ENTRY_INHERITED, /* packed fields that the records after it have too */
	XML_ENTRY_FAULT,     /* why there is no record here */
};

/* In a queue, each is followed by its bytes. */
struct xml_entry {
	uint64_t line;
	uint32_t kind, length;
};

static inline void
xml_entry_add(struct buffer *queue, enum xml_entry_kind kind, uint64_t line, struct span bytes)
{
	struct xml_entry entry = { line, kind, (uint32_t)bytes.length };

	buffer_append(queue, (struct span){ (const char *)&entry, sizeof entry });
	buffer_append(queue, bytes);
}

/* What a dialect is lent until it is closed. */
struct xml_document {
	struct xml_parser *parser;
	const struct reader_options *options;
	const char *path;
	struct buffer ready; /* entries, for the owner to take and to empty */
};

struct xml_dialect {
	/* Given the names of the root and of its first child, which is NULL if it has none. */
	bool (*claims)(const char *root, const char *child);

	/* The handlers get every element, but the root may come without its attributes. */
	struct xml_handlers (*open)(struct xml_document *document);
	void (*close)(void *context);
};

extern const struct xml_dialect message_dialect, xes_dialect, sumo_dialect;

#endif
