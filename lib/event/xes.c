/* xes.c - turn the elements of an XES log into a queue of records.
 *
 * A trace's attributes may follow its events, which therefore wait for its end. To bound
 * memory they go without waiting once they pass HELD_MAX; a late attribute is then a fault. */
#include <inttypes.h>
#include <stdlib.h>

#include "event/packed.h"
#include "event/xml_dialect.h"

enum { HELD_MAX = 4 << 20, NESTED_NAME_MAX = 1024 };

enum xes_place {
	XES_DOCUMENT,
	XES_LOG,
	XES_TRACE,
	XES_EVENT,
	XES_ATTRIBUTE,
	XES_LIST,
	XES_VALUES, /* of a list */
	XES_IGNORED,
};

/* The names that XES uses. Those of attributes' elements come first. */
enum xes_word {
	WORD_STRING,
	WORD_DATE,
	WORD_BOOLEAN,
	WORD_FLOAT,
	WORD_INT,
	WORD_ID,
	WORD_LIST,
	WORD_CONTAINER,
	WORD_EVENT,
	WORD_TRACE,
	WORD_VALUES,
	WORD_GLOBAL,
	WORD_EXTENSION,
	WORD_CLASSIFIER,
	WORD_KEY,
	WORD_VALUE,
	WORD_COUNT,
};

struct xes_frame {
	enum xes_place place;
	size_t start; /* of an attribute or an event, in its buffer */
};

struct xes {
	struct xml_parser *parser;
	const struct reader_options *options;
	const char *path;
	const char *words[WORD_COUNT]; /* interned */

	struct buffer *ready;

	ARRAY(struct xes_frame) open;
	struct buffer held;     /* entries that wait for the end of their trace */
	struct buffer trace;    /* its attributes */
	size_t event_depth;     /* the place in open of the event, or 0 outside one */
	struct xml_entry event; /* that is being read */
	struct buffer fault;    /* the first in that event */
	uint64_t trace_count;
	bool is_at_leaf; /* no element has ended since the last began */
	bool in_trace, trace_named, trace_released;
};

static ALWAYS_INLINE bool
find_type(const struct xes *xes, const struct xml_element *element, enum packed_type *type)
{
	static const enum packed_type types[] = {
		[WORD_STRING] = PACKED_TEXT,     [WORD_DATE] = PACKED_TEXT,
		[WORD_BOOLEAN] = PACKED_BOOLEAN, [WORD_FLOAT] = PACKED_FLOAT,
		[WORD_INT] = PACKED_INTEGER,     [WORD_ID] = PACKED_TEXT,
		[WORD_LIST] = PACKED_LIST,       [WORD_CONTAINER] = PACKED_OBJECT,
	};

#pragma GCC unroll 8
	for (size_t word = 0; word < COUNT_OF(types); word++)
		if (element->name == xes->words[word]) {
			*type = types[word];
			return true;
		}
	return false;
}

static void
release_held(struct xes *xes)
{
	if (xes->in_trace && !xes->trace_released) {
		if (!xes->trace_named) {
			struct buffer name = { 0 };

			buffer_format(&name, "%s#%" PRIu64, xes->path, xes->trace_count);
			packed_open(&xes->trace, PACKED_TEXT, SPAN("case:"), SPAN("concept:name"),
			            buffer_span(&name));
			buffer_free(&name);
		}
		xml_entry_add(xes->ready, XML_ENTRY_INHERITED, 0, buffer_span(&xes->trace));
		xes->trace_released = true;
	}
	buffer_append(xes->ready, buffer_span(&xes->held));
	xes->held.length = 0;
}

static void
hold_or_release(struct xes *xes)
{
	if (!xes->in_trace || xes->trace_released || xes->held.length > HELD_MAX)
		release_held(xes);
}

static void
queue_fault(struct xes *xes, uint64_t line)
{
	xml_entry_add(&xes->held, XML_ENTRY_FAULT, line, buffer_span(&xes->fault));
	xes->fault.length = 0;
	hold_or_release(xes);
}

/* Spoils the event that the element is in, or else just the element. */
static NEVER_INLINE PRINTF_LIKE(2, 3) struct xes_frame
    refuse(struct xes *xes, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	buffer_vformat(&xes->fault, format, args);
	va_end(args);
	if (xes->event_depth > 0)
		xes->event.line = xml_line(xes->parser);
	else
		queue_fault(xes, xml_line(xes->parser));
	return (struct xes_frame){ XES_IGNORED, 0 };
}

static struct buffer *
fields_of(struct xes *xes)
{
	return xes->event_depth > 0 ? &xes->held : &xes->trace;
}

/* Each field within one that has a value repeats the names above it, so they must be short. */
static NEVER_INLINE bool
are_outer_names_long(struct xes *xes)
{
	size_t length = 0;

	for (size_t i = xes->open.count - 1; xes->open.items[i].place == XES_ATTRIBUTE; i--) {
		struct packed_head head;

		memcpy(&head, fields_of(xes)->bytes + xes->open.items[i].start, sizeof head);
		if (head.type >= PACKED_LIST || (length += head.name_length + 1) > NESTED_NAME_MAX)
			break;
	}
	return length > NESTED_NAME_MAX;
}

static ALWAYS_INLINE struct xes_frame
open_attribute(struct xes *xes, const struct xml_element *element, enum xes_place within)
{
	struct buffer *fields = fields_of(xes);
	size_t first = xes->event_depth > 0 ? xes->open.items[xes->event_depth].start : 0;
	struct span key = SPAN(""), text = SPAN("");
	enum packed_type type;

	if (UNLIKELY(!find_type(xes, element, &type)))
		return refuse(xes, "XES has no <%s> in this place", element->name);
	if (UNLIKELY(!xml_attribute(element, xes->words[WORD_KEY], &key)) && within != XES_LIST &&
	    within != XES_VALUES)
		return refuse(xes, "this <%s> has no key", element->name);
	if (type < PACKED_LIST && UNLIKELY(!xml_attribute(element, xes->words[WORD_VALUE], &text)))
		return refuse(xes, "this <%s> has no value", element->name);
	if (UNLIKELY(fields->length - first + key.length + text.length > xes->options->max_record))
		return refuse(xes, RECORD_TOO_LONG, xes->options->max_record);
	if (UNLIKELY(within == XES_ATTRIBUTE) && are_outer_names_long(xes))
		return refuse(xes, "the keys that this one nests in are longer than %d bytes",
		              NESTED_NAME_MAX);
	if (UNLIKELY(within == XES_TRACE))
		xes->trace_named |= span_equal(key, SPAN("concept:name"));
	return (struct xes_frame){
		type == PACKED_LIST ? XES_LIST : XES_ATTRIBUTE,
		packed_open(fields, type, within == XES_TRACE ? SPAN("case:") : SPAN(""), key,
		            text),
	};
}

static NEVER_INLINE struct xes_frame
open_event(struct xes *xes)
{
	size_t start = xes->held.length;

	xes->event = (struct xml_entry){ xml_line(xes->parser), XML_ENTRY_RECORD, 0 };
	xes->event_depth = xes->open.count;
	xml_entry_add(&xes->held, XML_ENTRY_RECORD, 0, SPAN(""));
	return (struct xes_frame){ XES_EVENT, start };
}

static NEVER_INLINE void
close_event(struct xes *xes, size_t start)
{
	xes->event_depth = 0;
	if (UNLIKELY(xes->fault.length > 0)) {
		xes->held.length = start;
		queue_fault(xes, xes->event.line);
		return;
	}
	xes->event.length = (uint32_t)(xes->held.length - start - sizeof xes->event);
	memcpy(xes->held.bytes + start, &xes->event, sizeof xes->event);
	hold_or_release(xes);
}

static NEVER_INLINE void
close_trace(struct xes *xes)
{
	release_held(xes);
	xml_entry_add(xes->ready, XML_ENTRY_INHERITED, 0, SPAN(""));
	xes->in_trace = xes->trace_named = xes->trace_released = false;
	xes->trace.length = 0;
}

/* The log's own attributes and its declarations say nothing of any one event. */
static NEVER_INLINE struct xes_frame
open_in_log(struct xes *xes, const struct xml_element *element)
{
	enum packed_type type;

	if (element->name == xes->words[WORD_EVENT])
		return open_event(xes);
	if (element->name == xes->words[WORD_TRACE]) {
		xes->in_trace = true;
		xes->trace_count++;
		return (struct xes_frame){ XES_TRACE, 0 };
	}
	if (find_type(xes, element, &type) || element->name == xes->words[WORD_GLOBAL] ||
	    element->name == xes->words[WORD_EXTENSION] ||
	    element->name == xes->words[WORD_CLASSIFIER])
		return (struct xes_frame){ XES_IGNORED, 0 };
	return refuse(xes, "XES has no <%s> in this place", element->name);
}

/* Where a list has <values>, the attributes beside that are not its items. */
static NEVER_INLINE struct xes_frame
open_values(struct xes *xes)
{
	struct xes_frame *list = &xes->open.items[xes->open.count - 1];
	struct buffer *fields = fields_of(xes);
	struct packed_head head;

	memcpy(&head, fields->bytes + list->start, sizeof head);
	fields->length = list->start + sizeof head + head.name_length;
	list->place = XES_IGNORED;
	return (struct xes_frame){ XES_VALUES, list->start };
}

static ALWAYS_INLINE struct xes_frame
open_element(struct xes *xes, const struct xml_element *element, enum xes_place within)
{
	if (UNLIKELY(within == XES_IGNORED || xes->fault.length > 0))
		return (struct xes_frame){ XES_IGNORED, 0 };
	if (UNLIKELY(within == XES_DOCUMENT))
		return (struct xes_frame){ XES_LOG, 0 };
	if (within == XES_LOG)
		return open_in_log(xes, element);
	if (within == XES_TRACE && element->name == xes->words[WORD_EVENT])
		return open_event(xes);
	if (UNLIKELY(within == XES_TRACE && xes->trace_released))
		return refuse(xes,
		              "this attribute of a trace comes after more than %d MiB of its "
		              "events: move it before them",
		              HELD_MAX >> 20);
	if (UNLIKELY(within == XES_LIST) && element->name == xes->words[WORD_VALUES])
		return open_values(xes);
	return open_attribute(xes, element, within);
}

static void
start_element(void *context, const struct xml_element *element)
{
	struct xes *xes = context;
	size_t depth = xes->open.count;
	struct xes_frame frame =
	    open_element(xes, element, depth > 0 ? xes->open.items[depth - 1].place : XES_DOCUMENT);

	*ARRAY_PUSH(xes->open) = frame;
	xes->is_at_leaf = true;
}

static void
end_element(void *context)
{
	struct xes *xes = context;
	const struct xes_frame *frame = &xes->open.items[--xes->open.count];
	bool is_leaf = xes->is_at_leaf;

	xes->is_at_leaf = false;
	if (LIKELY(is_leaf && frame->place == XES_ATTRIBUTE))
		return;
	if (frame->place == XES_EVENT)
		close_event(xes, frame->start);
	else if (frame->place == XES_TRACE)
		close_trace(xes);
	else if (frame->place == XES_ATTRIBUTE || frame->place == XES_LIST ||
	         frame->place == XES_VALUES)
		packed_close(fields_of(xes), frame->start);
}

static bool
xes_claims(const char *root, const char *child)
{
	(void)child;
	return strcmp(root, "log") == 0;
}

static struct xml_handlers
xes_open(struct xml_document *document)
{
	static const char *const words[WORD_COUNT] = {
		"string",    "date",       "boolean", "float", "int",    "id",
		"list",      "container",  "event",   "trace", "values", "global",
		"extension", "classifier", "key",     "value",
	};
	struct xes *xes = memory_zeroed(1, sizeof *xes);

	xes->parser = document->parser;
	xes->options = document->options;
	xes->path = document->path;
	xes->ready = &document->ready;
	for (size_t word = 0; word < WORD_COUNT; word++)
		xes->words[word] = xml_intern(xes->parser, words[word]);
	return (struct xml_handlers){ xes, start_element, end_element, NULL };
}

static void
xes_close(void *context)
{
	struct xes *xes = context;

	free(xes->open.items);
	buffer_free(&xes->held);
	buffer_free(&xes->trace);
	buffer_free(&xes->fault);
	free(xes);
}

const struct xml_dialect xes_dialect = { xes_claims, xes_open, xes_close };
