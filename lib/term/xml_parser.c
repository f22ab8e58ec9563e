/* xml_parser.c - libxml2's SAX2 push parser, held to our limits and our messages. */
#include "term/xml_parser.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <stdlib.h>

#include "base/buffer.h"

enum { LONG_TAG = 64 * 1024, LINES_FOLDED = 1 << 29 };

/* In bytes. The library remembers each name that it has seen, and names may be ids. */
enum { NAMES_KEPT = 16 * 1024 };

static const char truncated[] = "the XML is truncated: the file ends before its elements do";
static const char bare_ampersand[] = "the XML is malformed: write & as &amp;";

struct xml_parser {
	xmlParserCtxt *library;
	struct xml_handlers handlers;
	struct xml_limits limits;
	size_t depth;
	size_t untagged; /* bytes given to the library since it last found a tag or a comment */
	struct buffer waiting;
	bool may_end_cdata; /* whether what waits could */
	bool ending, closed;
	uint64_t lines_before, failed_line;
	enum xml_status status;
	struct buffer cause;
};

static uint64_t
line_reached(const struct xml_parser *parser)
{
	return parser->lines_before + (uint64_t)xmlSAX2GetLineNumber(parser->library);
}

/* The library has reached the end of the tag, all of which it still holds. */
uint64_t
xml_line(const struct xml_parser *parser)
{
	if (parser->status != XML_GOOD)
		return parser->failed_line;

	const xmlParserInput *input = parser->library->input;
	uint64_t line = line_reached(parser);
	for (const xmlChar *at = input->cur; at > input->base && *--at != '<';)
		line -= *at == '\n';
	return line;
}

const char *
xml_intern(struct xml_parser *parser, const char *name)
{
	return (const char *)xmlDictLookup(parser->library->dict, (const xmlChar *)name, -1);
}

const char *
xml_cause(struct xml_parser *parser)
{
	return buffer_string(&parser->cause);
}

/* Only the first failure counts: the others follow from it. */
static NEVER_INLINE void
fail(struct xml_parser *parser, enum xml_status status, struct span cause)
{
	if (parser->status != XML_GOOD)
		return;
	parser->failed_line = line_reached(parser);
	parser->status = cause.bytes == truncated ? XML_TRUNCATED : status;
	buffer_append(&parser->cause, cause);
}

NEVER_INLINE void
xml_refuse(struct xml_parser *parser, const char *cause)
{
	fail(parser, XML_MALFORMED, span_of(cause));
	xmlStopParser(parser->library);
}

static void
start_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
              int namespace_count, const xmlChar **namespaces, int attribute_count,
              int default_count, const xmlChar **attributes)
{
	struct xml_parser *parser = context;
	struct xml_element element = { (const char *)name, (size_t)attribute_count, attributes };

	(void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)default_count;
	parser->untagged = 0;
	if (UNLIKELY(parser->ending) && (parser->depth > 0 || *parser->library->input->cur == 0)) {
		xml_refuse(parser, truncated); /* the library passes on half a tag */
	} else if (UNLIKELY(++parser->depth > parser->limits.depth)) {
		fail(parser, XML_TOO_DEEP, SPAN(""));
		xmlStopParser(parser->library);
	} else {
		parser->handlers.start(parser->handlers.context, &element);
	}
}

static void
end_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
	struct xml_parser *parser = context;

	(void)name, (void)prefix, (void)uri;
	parser->untagged = 0;
	parser->closed = --parser->depth == 0;
	parser->handlers.end(parser->handlers.context);
}

static void
add_text(void *context, const xmlChar *text, int length)
{
	struct xml_parser *parser = context;

	parser->handlers.text(parser->handlers.context,
	                      (struct span){ (const char *)text, (size_t)length });
}

static void
pass_comment(void *context, const xmlChar *text)
{
	(void)text;
	((struct xml_parser *)context)->untagged = 0;
}

void
xml_set_handlers(struct xml_parser *parser, struct xml_handlers handlers)
{
	xmlSAXHandler *callbacks = parser->library->sax;

	parser->handlers = handlers;
	callbacks->characters = callbacks->ignorableWhitespace =
	    handlers.text != NULL ? add_text : NULL;
}

bool
xml_is_closed(const struct xml_parser *parser)
{
	return parser->closed;
}

/* &amp; in an attribute needs XML_PARSE_NOENT, under which a declared entity could read files. */
static void
refuse_doctype(void *context, const xmlChar *name, const xmlChar *public, const xmlChar *system)
{
	(void)name, (void)public, (void)system;
	xml_refuse(context, "a DOCTYPE is not allowed, since it could bring in other files: "
	                    "remove it");
}

/* Our words for what the library words obscurely, or NULL. */
static const char *
plain_cause(const struct xml_parser *parser, const xmlError *error)
{
	if (error->domain == XML_FROM_I18N || error->code == XML_IO_ENCODER)
		return "here or soon after, the text is not in the encoding that the file declares: "
		       "convert it with iconv";
	if (parser->ending && !parser->closed && error->code != XML_ERR_TAG_NAME_MISMATCH)
		return truncated;
	if (strstr(error->message, "not proper UTF-8") != NULL)
		return "the text is not UTF-8: declare its encoding, or convert it, as with "
		       "iconv -f WINDOWS-1252 -t UTF-8";
	if (error->code == XML_ERR_DOCUMENT_EMPTY)
		return "the XML is malformed: there is text where an element should begin";
	if (error->code == XML_ERR_DOCUMENT_END)
		return "there is more after the end of the XML: give each document as its own file";
	if (error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
	    strstr(error->message, "xmlParseEntityRef") != NULL)
		return bare_ampersand;
	return NULL;
}

#if LIBXML_VERSION >= 21200
static void
note_error(void *context, const xmlError *error)
#else
static void
note_error(void *context, xmlError *error)
#endif
{
	struct xml_parser *parser = context;

	if (parser->status != XML_GOOD || error->level == XML_ERR_WARNING ||
	    error->domain == XML_FROM_NAMESPACE || error->message == NULL)
		return;

	const char *plain = plain_cause(parser, error);
	fail(parser, XML_MALFORMED, span_of(plain != NULL ? plain : "the XML is malformed: "));
	if (plain == NULL)
		buffer_append(&parser->cause,
		              (struct span){ error->message, strcspn(error->message, "\n") });
}

static void *
resize(void *block, size_t size)
{
	return memory_grow(block, &(size_t){ 0 }, size, 1);
}

static char *
copy_string(const char *string)
{
	size_t size = strlen(string) + 1;

	return memcpy(memory_allocate(size), string, size);
}

/* Refused memory, the library may crash or call a good record malformed, so it is given ours. */
struct xml_parser *
xml_parser_new(struct xml_handlers handlers, struct xml_limits limits, uint64_t first_line)
{
	struct xml_parser *parser = memory_zeroed(1, sizeof *parser);
	xmlSAXHandler callbacks = { .initialized = XML_SAX2_MAGIC,
		                    .internalSubset = refuse_doctype,
		                    .startElementNs = start_element,
		                    .endElementNs = end_element,
		                    .comment = pass_comment,
		                    .serror = note_error };

	xmlMemSetup(free, memory_allocate, resize, copy_string);
	parser->limits = limits;
	parser->lines_before = first_line - 1;
	parser->library = xmlCreatePushParserCtxt(&callbacks, parser, NULL, 0, NULL);
	if (parser->library == NULL) {
		free(parser);
		return NULL;
	}
	xml_set_handlers(parser, handlers);
	xmlCtxtUseOptions(parser->library, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE);
	return parser;
}

bool
xml_parser_restart(struct xml_parser *parser, struct xml_handlers handlers, uint64_t first_line)
{
	if (xmlDictGetUsage(parser->library->dict) > NAMES_KEPT ||
	    xmlCtxtResetPush(parser->library, NULL, 0, NULL, NULL) != 0)
		return false;
	parser->untagged = parser->waiting.length = 0;
	parser->may_end_cdata = parser->ending = parser->closed = false;
	parser->lines_before = first_line - 1;
	xml_set_handlers(parser, handlers);
	return true;
}

void
xml_parser_free(struct xml_parser *parser)
{
	xmlFreeParserCtxt(parser->library);
	buffer_free(&parser->waiting);
	buffer_free(&parser->cause);
	free(parser);
}

/* Whether another tag begins before the one at `at` has ended. */
static bool
is_tag_cut(const char *at)
{
	char quote = '\0';

	while (*++at != '\0' && *at != '<' && (*at != '>' || quote != '\0'))
		if (*at == quote)
			quote = '\0';
		else if (quote == '\0' && (*at == '"' || *at == '\''))
			quote = *at;
	return *at == '<';
}

/* The library would wait for the end of a reference or a tag even past a <, which neither can
 * hold. On a pipe, that wait may never end. */
static void
check_unfinished(struct xml_parser *parser)
{
	const char *at = (const char *)parser->library->input->cur;

	if (parser->library->instate == XML_PARSER_CDATA_SECTION)
		return;
	if (*at == '&' && at[strcspn(at, ";<")] == '<')
		fail(parser, XML_MALFORMED, span_of(bare_ampersand));
	else if (*at == '<' && at[1] != '!' && at[1] != '?' && is_tag_cut(at))
		fail(
		    parser, XML_MALFORMED,
		    SPAN("the XML is malformed: a tag has no end: if it is text, write < as &lt;"));
}

static void
parse(struct xml_parser *parser, struct span bytes)
{
	xmlParserCtxt *library = parser->library;

	if (parser->status != XML_GOOD)
		return;
	parser->untagged += bytes.length;
	parser->may_end_cdata = false;

	/* Errors in converting an encoding go to the thread's handler, not to the parser's. */
	xmlSetStructuredErrorFunc(parser, note_error);
	if (xmlParseChunk(library, bytes.bytes, (int)bytes.length, parser->ending) != 0 &&
	    (!library->wellFormed || library->disableSAX))
		fail(parser, XML_MALFORMED, SPAN("the XML is malformed"));
	xmlSetStructuredErrorFunc(NULL, NULL);

	if (parser->status == XML_GOOD)
		check_unfinished(parser);
	if (parser->untagged > parser->limits.length)
		fail(parser, XML_TOO_LONG, SPAN(""));
	/* The library counts lines in an int. */
	if (parser->status == XML_GOOD && library->input->line > 2 * LINES_FOLDED) {
		library->input->line -= LINES_FOLDED;
		parser->lines_before += LINES_FOLDED;
	}
}

enum xml_status
xml_flush(struct xml_parser *parser)
{
	struct span bytes = buffer_span(&parser->waiting);

	if (bytes.length > 0 &&
	    (parser->may_end_cdata || parser->library->instate != XML_PARSER_CDATA_SECTION)) {
		parser->waiting.length = 0;
		parse(parser, bytes);
	}
	return parser->status;
}

/* The library scans an unfinished tag again at each call. To keep that linear, bytes wait until
 * they would double a long one. */
enum xml_status
xml_feed(struct xml_parser *parser, struct span bytes, bool last)
{
	struct buffer *waiting = &parser->waiting;

	if (parser->untagged > LONG_TAG) {
		buffer_append(waiting, bytes);
		parser->may_end_cdata |=
		    bytes.length > 0 &&
		    (*bytes.bytes == '>' || memmem(bytes.bytes, bytes.length, "]>", 2) != NULL);
		if (!last && waiting->length < parser->untagged &&
		    parser->untagged + waiting->length <= parser->limits.length)
			return parser->status;
		bytes = buffer_span(waiting);
		waiting->length = 0;
	}
	parse(parser, bytes);
	if (last) {
		parser->ending = true;
		parse(parser, SPAN(""));
	}
	return parser->status;
}
