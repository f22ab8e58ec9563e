/* message_dialect.c - turn the guide's <Message>, or a wrapper of many, into a queue of records. */
#include <stdlib.h>

#include "event/csv_number.h"
#include "event/packed.h"
#include "event/xml_dialect.h"
#include "term/json_scanner.h"

struct messages {
	struct xml_document *document;
	size_t depth;      /* of the elements that are open */
	size_t wrappers;   /* that stand above a message: none or one */
	uint64_t line;     /* of the message, or of its fault */
	const char *field; /* the name of the last to begin */
	struct buffer fields, text, fault;
};

static bool
is_message(const char *name)
{
	return strcmp(name, MESSAGE_ELEMENT) == 0;
}

/* A message that is a whole document may have lost its end, so that is not waited for. */
static PRINTF_LIKE(2, 3) void refuse(struct messages *messages, const char *format, ...)
{
	va_list args;

	if (messages->fault.length > 0)
		return;
	va_start(args, format);
	buffer_vformat(&messages->fault, format, args);
	va_end(args);
	if (messages->wrappers == 0)
		xml_refuse(messages->document->parser, buffer_string(&messages->fault));
}

static struct span
trimmed(struct span text)
{
	while (text.length > 0 && (unsigned char)text.bytes[text.length - 1] <= ' ')
		text.length--;
	while (text.length > 0 && (unsigned char)*text.bytes <= ' ')
		text = (struct span){ text.bytes + 1, text.length - 1 };
	return text;
}

/* Whether this part of messages->text is an object or an array. */
static bool
is_json(struct messages *messages, struct span text)
{
	size_t depth = messages->document->options->max_depth;
	struct json_scan scan = { 0 };

	if (text.length == 0 || (*text.bytes != '{' && *text.bytes != '['))
		return false;
	if (json_skip_value(&scan, text.bytes, depth - 1) == text.bytes + text.length)
		return true;
	if (scan.error == json_too_deep)
		refuse(messages, RECORD_TOO_DEEP, depth);
	return false;
}

static void
close_field(struct messages *messages)
{
	scan_pad(&messages->text);

	struct span text = trimmed(buffer_span(&messages->text));
	enum packed_type type = PACKED_TEXT;
	if (strcmp(messages->field, "content") != 0)
		type = text.length == 0 || csv_is_integer(text) ? PACKED_INTEGER : PACKED_TEXT;
	else if (is_json(messages, text))
		type = PACKED_JSON;
	else
		text = buffer_span(&messages->text);
	packed_open(&messages->fields, type, SPAN(""), span_of(messages->field), text);
	messages->text.length = 0;
}

static void
close_message(struct messages *messages)
{
	bool is_bad = messages->fault.length > 0;

	xml_entry_add(&messages->document->ready, is_bad ? XML_ENTRY_FAULT : XML_ENTRY_RECORD,
	              messages->line, buffer_span(is_bad ? &messages->fault : &messages->fields));
	messages->fields.length = messages->text.length = messages->fault.length = 0;
}

static bool
has_room(struct messages *messages, size_t more)
{
	size_t limit = messages->document->options->max_record;

	if (messages->fields.length + messages->text.length + more > limit)
		refuse(messages, RECORD_TOO_LONG, limit);
	return messages->fault.length == 0;
}

static void
start_element(void *context, const struct xml_element *element)
{
	struct messages *messages = context;

	if (messages->depth++ == 0 && !is_message(element->name)) {
		messages->wrappers = 1;
	} else if (messages->depth == messages->wrappers + 1) {
		messages->line = xml_line(messages->document->parser);
		if (!is_message(element->name))
			refuse(messages, "expected <Message>, not <%s>", element->name);
	} else if (messages->depth == messages->wrappers + 2) {
		messages->field = element->name;
	} else if (messages->fault.length == 0) {
		if (is_message(messages->field) || is_message(element->name))
			refuse(messages, "the message has no end tag before the next begins");
		else
			refuse(messages, "<%s> holds text, not <%s>: write < as &lt;, or use CDATA",
			       messages->field, element->name);
	}
}

static void
end_element(void *context)
{
	struct messages *messages = context;
	size_t level = messages->depth-- - messages->wrappers;

	if (level == 1)
		close_message(messages);
	else if (level == 2 && has_room(messages, 0))
		close_field(messages);
}

static void
add_text(void *context, struct span text)
{
	struct messages *messages = context;
	size_t level = messages->depth - messages->wrappers;

	if (level == 2 && has_room(messages, text.length))
		buffer_append(&messages->text, text);
	else if (level == 1 && trimmed(text).length > 0)
		refuse(messages, "the message has text that is in none of its fields");
}

static bool
messages_claim(const char *root, const char *child)
{
	return is_message(root) || child == NULL || is_message(child);
}

static struct xml_handlers
messages_open(struct xml_document *document)
{
	struct messages *messages = memory_zeroed(1, sizeof *messages);

	messages->document = document;
	return (struct xml_handlers){ messages, start_element, end_element, add_text };
}

static void
messages_close(void *context)
{
	struct messages *messages = context;

	buffer_free(&messages->fields);
	buffer_free(&messages->text);
	buffer_free(&messages->fault);
	free(messages);
}

const struct xml_dialect message_dialect = { messages_claim, messages_open, messages_close };
