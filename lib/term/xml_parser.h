/* xml_parser.h - the elements of an XML document that arrives in pieces.
 *
 * A DOCTYPE is refused, so there are no entities but XML's own, and no other file is read. */
#ifndef TERM_XML_PARSER_H
#define TERM_XML_PARSER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/span.h"

struct xml_parser;

/* A start tag, in UTF-8 whatever the document's encoding. It dies when its handler returns. */
struct xml_element {
	const char *name; /* without any prefix; see xml_intern() */
	size_t attribute_count;
	const unsigned char **attributes; /* for xml_attribute() */
};

struct xml_handlers {
	void *context;
	void (*start)(void *context, const struct xml_element *element);
	void (*end)(void *context);
	void (*text)(void *context, struct span piece); /* CDATA too; may be NULL */
};

struct xml_limits {
	size_t depth;  /* of elements */
	size_t length; /* in bytes, from the end of one tag or comment to that of the next */
};

enum xml_status { XML_GOOD, XML_MALFORMED, XML_TRUNCATED, XML_TOO_DEEP, XML_TOO_LONG };

/* first_line is that of the first byte to be fed. NULL if the library cannot start.
 * From then on libxml2 allocates as base/memory.h does, in the whole process. */
struct xml_parser *xml_parser_new(struct xml_handlers handlers, struct xml_limits limits,
                                  uint64_t first_line);
void xml_parser_free(struct xml_parser *parser);

/* Readies a parser whose document has closed without fault for another, at less cost than a new
 * one. After false it can only be freed. */
bool xml_parser_restart(struct xml_parser *parser, struct xml_handlers handlers,
                        uint64_t first_line);

/* For a handler: what comes next goes to these. */
void xml_set_handlers(struct xml_parser *parser, struct xml_handlers handlers);

/* The one pointer by which this parser gives a name, so that names need no other comparing. */
const char *xml_intern(struct xml_parser *parser, const char *name);

/* Takes the next bytes, and calls the handlers. Only the last call can tell that the document is
 * cut short. After any status but XML_GOOD, do not call again. */
enum xml_status xml_feed(struct xml_parser *parser, struct span bytes, bool last);

/* Bytes fed after a long stretch with no tag may wait for more. This parses them now. */
enum xml_status xml_flush(struct xml_parser *parser);

/* Whether the root has ended. */
bool xml_is_closed(const struct xml_parser *parser);

/* For a handler: ends the parse as XML_MALFORMED, with this cause. */
void xml_refuse(struct xml_parser *parser, const char *cause);

/* The line on which the current start tag begins, or that of the failure. */
uint64_t xml_line(const struct xml_parser *parser);

/* Why the document is XML_MALFORMED or XML_TRUNCATED. It may quote the document. */
const char *xml_cause(struct xml_parser *parser);

/* The interned name of the attribute in this place, or NULL if it has a prefix. */
static inline const char *
xml_attribute_at(const struct xml_element *element, size_t place, struct span *value)
{
	enum { NAME, PREFIX, NAMESPACE, START, END, PARTS };
	const char **parts = (const char **)element->attributes + place * PARTS;

	*value = span_between(parts[START], parts[END]);
	return parts[PREFIX] == NULL ? parts[NAME] : NULL;
}

/* False if the element has no attribute of this interned name without a prefix. */
static inline bool
xml_attribute(const struct xml_element *element, const char *name, struct span *value)
{
	for (size_t i = 0; i < element->attribute_count; i++) {
		struct span text;

		if (xml_attribute_at(element, i, &text) == name) {
			*value = text;
			return true;
		}
	}
	return false;
}

#endif
