/* xml_in.c - read records from XML: parse a window into a queue, and hand them out one by one.
 *
 * A file is one document, or a row of documents that are each a <Message>. In a row, each is parsed
 * afresh, and the window stays at its start until it ends, so that a bad one can be skipped. */
#include <stdlib.h>

#include "base/hash.h"
#include "event/format.h"
#include "event/message_row.h"
#include "event/packed.h"
#include "event/xml_dialect.h"

/* To skip a message that swallows the rest of its file, that rest is read again. */
enum { REREADS_MAX = 16 };

/* In the order in which they may claim a document. */
static const struct xml_dialect *const dialects[] = { &message_dialect, &xes_dialect,
	                                              &sumo_dialect };

struct xml_decoder {
	struct decoder decoder;
	struct unpacker unpacker;

	struct xml_document document;
	const char *root;                  /* its name, or NULL before it begins */
	const struct xml_dialect *dialect; /* or NULL before it is known */
	struct xml_handlers handlers;      /* the dialect's */
	struct xml_parser *spare;          /* that the last message in a row had, or NULL */
	enum xml_status status;
	size_t fed;   /* of the window */
	size_t taken; /* of document.ready */
	bool ended;
	bool is_row;
	bool is_wide;   /* as UTF-16 is, so that the bytes show no seams */
	bool was_entry; /* the last fault came from the queue */
	unsigned rereads;

	struct buffer inherited, inherited_wanted;
	struct buffer whole; /* a record with all that it inherits, for it to be sorted */
	bool inheriting;     /* the current record's text lacks what it inherits */
};

static enum decode_status
xml_again(struct decoder *decoder, struct input_window *window)
{
	struct xml_decoder *xml = (struct xml_decoder *)decoder;

	decoder_mark(decoder, window);
	decoder->record->text = span_between(window->at, window->end);
	xml->inheriting = false;
	return unpacker_fill(&xml->unpacker, SPAN(""), decoder->record->text);
}

static enum decode_status
take_record(struct xml_decoder *xml, struct span fields)
{
	struct record *record = xml->decoder.record;

	xml->inheriting = !record->options.sort && record->options.reorder == NULL;
	record->text = fields;
	if (UNLIKELY(!xml->inheriting)) {
		xml->whole.length = 0;
		buffer_append(&xml->whole, buffer_span(&xml->inherited));
		buffer_append(&xml->whole, fields);
		record->text = buffer_span(&xml->whole);
	}
	return unpacker_fill(&xml->unpacker, buffer_span(&xml->inherited_wanted), fields);
}

static void
inherit(struct xml_decoder *xml, struct span fields)
{
	xml->inherited.length = xml->inherited_wanted.length = 0;
	buffer_append(&xml->inherited, fields);
	unpacker_select(&xml->unpacker, fields, &xml->inherited_wanted);
}

static enum decode_status
take_entry(struct xml_decoder *xml)
{
	struct record *record = xml->decoder.record;

	while (xml->taken < xml->document.ready.length) {
		const char *start = xml->document.ready.bytes + xml->taken;
		struct xml_entry entry;

		memcpy(&entry, start, sizeof entry);
		xml->taken += sizeof entry + entry.length;

		struct span bytes = { start + sizeof entry, entry.length };
		record->event.at = location_at(xml->decoder.path, entry.line, 0);
		if (entry.kind == XML_ENTRY_RECORD)
			return take_record(xml, bytes);
		if ((xml->was_entry = entry.kind == XML_ENTRY_FAULT))
			return record_fail(record, DECODE_BAD, NULL, "%.*s", SPAN_ARGS(bytes));
		inherit(xml, bytes);
	}
	return DECODE_MORE;
}

static void
choose_dialect(struct xml_decoder *xml, const char *child)
{
	for (size_t i = 0; i < COUNT_OF(dialects) && xml->dialect == NULL; i++)
		if (dialects[i]->claims(xml->root, child))
			xml->dialect = dialects[i];
	if (xml->dialect == NULL) {
		xml_refuse(
		    xml->document.parser,
		    "this XML is not an XES log, whose root is <log>, nor SUMO's <fcd-export> or <tlsStates>, nor <Message>s in a row or in a wrapper");
		return;
	}
	xml->handlers = xml->dialect->open(&xml->document);
	xml_set_handlers(xml->document.parser, xml->handlers);
	xml->handlers.start(xml->handlers.context, &(struct xml_element){ .name = xml->root });
}

/* A wrapper may have any name, so a root that is not a message waits for its first child. */
static void
start_unknown(void *context, const struct xml_element *element)
{
	struct xml_decoder *xml = context;

	if (xml->root != NULL) {
		choose_dialect(xml, element->name);
		if (xml->dialect != NULL)
			xml->handlers.start(xml->handlers.context, element);
		return;
	}
	xml->root = element->name;
	if (strcmp(xml->root, MESSAGE_ELEMENT) == 0) {
		xml->is_row = !xml->is_wide;
		choose_dialect(xml, NULL);
	} else if (xml->is_row) {
		xml_refuse(xml->document.parser, "expected <Message>, as those before it were");
	}
}

static void
end_unknown(void *context)
{
	struct xml_decoder *xml = context;

	choose_dialect(xml, NULL);
	if (xml->dialect != NULL)
		xml->handlers.end(xml->handlers.context);
}

static struct xml_parser *
take_parser(struct xml_decoder *xml, uint64_t line)
{
	const struct reader_options *options = xml->document.options;
	struct xml_limits limits = { options->max_depth + LEVELS_BESIDE_RECORD,
		                     options->max_record };
	struct xml_handlers handlers = { xml, start_unknown, end_unknown, NULL };
	struct xml_parser *spare = xml->spare;

	xml->spare = NULL;
	if (spare != NULL && xml_parser_restart(spare, handlers, line))
		return spare;
	if (spare != NULL)
		xml_parser_free(spare);
	return xml_parser_new(handlers, limits, line);
}

/* DECODE_RECORD if there is a document to parse. */
static NEVER_INLINE enum decode_status
open_document(struct xml_decoder *xml, struct input_window *window)
{
	struct record *record = xml->decoder.record;

	/* XML allows no space before its declaration, but people leave some. */
	input_window_advance(window, window->at + strspn(window->at, " \t\r\n"));
	if (window->at == window->end || (xml->is_row && !message_row_pass_gap(window))) {
		xml->decoder.input->looks_ahead = true;
		return DECODE_MORE;
	}
	xml->is_wide =
	    !xml->is_row && window->end - window->at >= 4 && memchr(window->at, 0, 4) != NULL;
	xml->document.path = xml->decoder.path;
	xml->document.parser = take_parser(xml, window->line);
	if (xml->document.parser == NULL)
		return record_fail(record, DECODE_FAILED, NULL, "libxml2 cannot start");
	return DECODE_RECORD;
}

static void
close_document(struct xml_decoder *xml)
{
	if (xml->dialect != NULL)
		xml->dialect->close(xml->handlers.context);
	if (xml->document.parser != NULL)
		xml_parser_free(xml->document.parser);
	xml->document.parser = NULL;
	xml->dialect = NULL;
	xml->root = NULL;
	xml->status = XML_GOOD;
	xml->ended = false;
	xml->fed = 0;
}

/* The next place at which a message that is a whole document could end, or NULL. */
static const char *
find_seam(const struct xml_decoder *xml, const struct input_window *window, const char *from)
{
	if (xml->root != NULL)
		return xml->is_row ? message_row_find_end(window, from) : NULL;

	const char *close = memchr(from, '>', (size_t)(window->end - from));
	return close != NULL && !xml->is_wide ? close + 1 : NULL;
}

static void
parse_piece(struct xml_decoder *xml, struct input_window *window)
{
	struct xml_parser *parser = xml->document.parser;
	const char *from = window->at + xml->fed, *seam = find_seam(xml, window, from);
	const char *end = seam != NULL ? seam : window->end;

	xml->taken = xml->document.ready.length = 0;
	xml->ended = window->last && seam == NULL;
	xml->status = xml_feed(parser, span_between(from, end), xml->ended);
	if (seam != NULL && xml->root != NULL)
		xml->status = xml_flush(parser);
	buffer_string(&xml->document.ready); /* for event_upcoming() */

	xml->fed = (size_t)(end - window->at);
	if (xml->is_row && xml->status == XML_GOOD && xml_is_closed(parser)) {
		input_window_advance(window, end);
		xml->spare = parser;
		xml->document.parser = NULL;
		close_document(xml);
	} else if (!xml->is_row &&
	           (xml->root != NULL || xml->fed > xml->document.options->max_record)) {
		if (xml->root == NULL) /* a row may yet begin, whose lines are the window's */
			input_window_advance(window, end);
		window->at = end;
		xml->fed = 0;
	}
}

/* After a fault in the XML itself, only another document in a row can be read. */
static bool
can_go_on(struct xml_decoder *xml, const struct input_window *window)
{
	if (!xml->is_row &&
	    (xml->root != NULL || message_row_find_start(window, window->at) == NULL ||
	     message_row_find_end(window, window->at) == NULL))
		return false;
	return xml->status != XML_TRUNCATED ||
	       (message_row_find_next(window) != NULL && xml->rereads++ < REREADS_MAX);
}

static NEVER_INLINE enum decode_status
fail(struct xml_decoder *xml, const struct input_window *window)
{
	struct record *record = xml->decoder.record;
	enum decode_status status = can_go_on(xml, window) ? DECODE_BAD : DECODE_FAILED;

	record->event.at = location_at(xml->decoder.path, xml_line(xml->document.parser), 0);
	if (xml->is_row && xml->status == XML_TRUNCATED)
		decoder_mark(&xml->decoder, window);
	if (xml->status == XML_TOO_DEEP)
		record_fail_too_deep(record, NULL);
	else if (xml->status == XML_TOO_LONG)
		record_fail_too_long(record);
	else
		record_fail(record, status, NULL, "%s", xml_cause(xml->document.parser));
	return status;
}

static enum decode_status
xml_next(struct decoder *decoder, struct input_window *window)
{
	struct xml_decoder *xml = (struct xml_decoder *)decoder;
	enum decode_status status;

	while ((status = take_entry(xml)) == DECODE_MORE) {
		xml->was_entry = false;
		if (xml->status != XML_GOOD)
			return fail(xml, window);
		if (xml->document.parser == NULL &&
		    (status = open_document(xml, window)) != DECODE_RECORD)
			break;
		if (xml->ended || (window->at + xml->fed == window->end && !window->last)) {
			status = DECODE_MORE;
			break;
		}
		parse_piece(xml, window);
	}
	if (UNLIKELY(status == DECODE_MORE))
		decoder_mark(decoder, window);
	return status;
}

/* A bad record from the queue has left it already. */
static bool
xml_skip(struct decoder *decoder, struct input *input)
{
	struct xml_decoder *xml = (struct xml_decoder *)decoder;

	if (xml->was_entry)
		return true;
	close_document(xml);
	xml->is_row = true;
	return message_row_skip(input);
}

static void
xml_list_fields(struct decoder *decoder)
{
	const struct xml_decoder *xml = (struct xml_decoder *)decoder;

	if (xml->inheriting)
		packed_list(decoder->record, buffer_span(&xml->inherited));
	packed_list(decoder->record, decoder->record->text);
}

static bool
xml_claims(struct span line)
{
	return line.bytes[0] == '<';
}

static struct decoder *
xml_open(struct record *record)
{
	struct xml_decoder *xml = memory_zeroed(1, sizeof *xml);

	xml->unpacker = (struct unpacker){ .record = record, .seed = hash_seed() };
	xml->document.options = &record->options;
	record_seek_roles(record);
	return &xml->decoder;
}

static void
xml_close(struct decoder *decoder)
{
	struct xml_decoder *xml = (struct xml_decoder *)decoder;

	close_document(xml);
	if (xml->spare != NULL)
		xml_parser_free(xml->spare);
	buffer_free(&xml->document.ready);
	unpacker_free(&xml->unpacker);
	buffer_free(&xml->inherited);
	buffer_free(&xml->inherited_wanted);
	buffer_free(&xml->whole);
	free(xml);
}

const struct format xml_format = {
	.name = "xml",
	.takes_bytes = true,
	.standard_names = { [ROLE_NAME] = "concept:name",
	                    [ROLE_TIME] = "time:timestamp",
	                    [ROLE_CASE] = "case:concept:name" },
	.claims = xml_claims,
	.open = xml_open,
	.close = xml_close,
	.next = xml_next,
	.again = xml_again,
	.skip = xml_skip,
	.list_fields = xml_list_fields,
	.encoder = &xml_encoder,
};
