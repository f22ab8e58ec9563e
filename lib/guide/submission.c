/* submission.c - the values that leave a conversation, and the secrets that do not. */
#include <stdlib.h>

#include "guide/guiding.h"
#include "term/json_text.h"
#include "term/json_writer.h"

static void
write_member(struct buffer *out, struct item_answer *answer, bool is_for_command)
{
	struct span key = answer->name->word.json;
	struct span json = answer->name->is_secret && !is_for_command ? MASK : answer_json(answer);
	char *to = buffer_reserve(out, key.length + json.length + 2);

	*to++ = out->length == 0 ? '{' : ',';
	out->length = (size_t)(span_put(span_put(span_put(to, key), SPAN(":")), json) - out->bytes);
	answer->is_used |= is_for_command;
}

static bool
is_overridden(const struct dialogue *dialogue, struct items list, size_t place)
{
	const struct name *name = list.items[place]->name;

	while (name->item_count > 1 && ++place < list.count) {
		const struct item_answer *later = answer_find(dialogue, name, list.items[place]);

		if (later != NULL && later->length > 0)
			return true;
	}
	return false;
}

static bool
write_listed(struct provider *provider, struct dialogue *dialogue, bool is_for_command)
{
	struct items list = dialogue->at->items;

	for (size_t i = 0; i < list.count; i++) {
		const struct item *item = list.items[i];
		struct item_answer *answer = answer_find(dialogue, item->name, item);

		if (answer == NULL && item->is_optional)
			answer = answer_set(provider, dialogue, item->name, item, item->fallback);
		if (answer == NULL || (answer->length == 0 && !item->is_optional))
			return guide_object(provider, "no %.*s was collected",
			                    SPAN_ARGS(item->name->word.text));
		if (answer->length > 0 && !is_overridden(dialogue, list, i))
			write_member(&provider->content, answer, is_for_command);
	}
	return true;
}

static bool
belongs(const struct dialogue *dialogue, const struct item_answer *answer)
{
	return answer->item != NULL && answer->length > 0 && answer->pid >= dialogue->process->pid;
}

static void
write_own(struct provider *provider, struct dialogue *dialogue, bool is_for_command)
{
	for (struct item_answer *answer = dialogue->answers; answer != NULL;
	     answer = answer->next) {
		const struct item_answer *later =
		    answer->name->item_count > 1 ? answer->next : NULL;

		while (later != NULL && !(later->name == answer->name && belongs(dialogue, later)))
			later = later->next;
		if (later == NULL && belongs(dialogue, answer))
			write_member(&provider->content, answer, is_for_command);
	}
}

struct span
submission_make(struct provider *provider, struct dialogue *dialogue, bool is_for_command)
{
	struct buffer *out = &provider->content;

	out->length = 0;
	if (!dialogue->at->items.is_given)
		write_own(provider, dialogue, is_for_command);
	else if (!write_listed(provider, dialogue, is_for_command))
		return SPAN("");
	buffer_append(out, out->length == 0 ? SPAN("{}") : SPAN("}"));
	return arena_copy(&provider->scratch, buffer_span(out));
}

/* Where a secret's text is in *text, the mask takes its place. */
static void
hide(struct provider *provider, struct span secret, struct span *text)
{
	const char *at = text->bytes, *end = at + text->length, *found;
	struct buffer *out = &provider->number;

	out->length = 0;
	while (secret.length > 0 &&
	       (found = memmem(at, (size_t)(end - at), secret.bytes, secret.length)) != NULL) {
		buffer_append(out, span_between(at, found));
		buffer_append_string(out, "***");
		at = found + secret.length;
	}
	if (at != text->bytes) {
		buffer_append(out, span_between(at, end));
		*text = arena_copy(&provider->scratch, buffer_span(out));
	}
}

/* The length of the JSON escape that starts the text, or 0. Half a surrogate pair is none. */
static size_t
escape_length(struct span text)
{
	size_t length = 0;

	if (text.length >= 2 && text.bytes[0] == '\\' && text.bytes[1] != '\0' &&
	    strchr("\"\\/bfnrt", text.bytes[1]) != NULL)
		return 2;
	for (unsigned wanted = 0;; wanted = 0xdc00) {
		const char *at = text.bytes + length;
		char digits[5] = { 0 };

		if (text.length < length + 6 || at[0] != '\\' || at[1] != 'u' ||
		    strspn(memcpy(digits, at + 2, 4), "0123456789abcdefABCDEF") != 4)
			return 0;
		length += 6;

		unsigned long half = strtoul(digits, NULL, 16) & 0xfc00;
		if ((half == 0xdc00) != (wanted == 0xdc00))
			return 0;
		if (half != 0xd800)
			return length;
	}
}

/* Appends what the next byte or escape stands for, and returns where that ends. */
static const char *
read_spelling(struct arena *scratch, const char *at, const char *end, struct buffer *out)
{
	size_t length = escape_length(span_between(at, end)), mark = arena_position(scratch);
	char quoted[sizeof "\"\\ud83d\\ude00\""] = "\"";

	if (length == 0) {
		buffer_append(out, span_between(at, at + 1));
		return at + 1;
	}
	memcpy(quoted + 1, at, length);
	quoted[length + 1] = '"';
	buffer_append(out, json_text_plain(scratch, (struct span){ quoted, length + 2 }));
	arena_release(scratch, mark);
	return at + length;
}

/* As hide(), where text quotes JSON. Each library has its own choice of what to escape, and how. */
static void
hide_escaped(struct provider *provider, struct span secret, struct span *text)
{
	const char *at = text->bytes, *end = at + text->length, *kept = at, *found;
	struct buffer plain = { 0 }, passed = { 0 }, *out = &provider->number;

	if (secret.length == 0 || memchr(at, '\\', text->length) == NULL)
		return;
	buffer_reserve(&plain, text->length);
	while (at < end)
		at = read_spelling(&provider->scratch, at, end, &plain);
	out->length = 0;
	while ((found = memmem(plain.bytes + passed.length, plain.length - passed.length,
	                       secret.bytes, secret.length)) != NULL) {
		size_t start = (size_t)(found - plain.bytes);

		for (at = kept; passed.length < start;)
			at = read_spelling(&provider->scratch, at, end, &passed);
		buffer_append(out, span_between(kept, at));
		buffer_append_string(out, "***");
		for (kept = at; passed.length < start + secret.length;)
			kept = read_spelling(&provider->scratch, kept, end, &passed);
	}
	if (kept != text->bytes) {
		buffer_append(out, span_between(kept, end));
		*text = arena_copy(&provider->scratch, buffer_span(out));
	}
	buffer_free(&plain);
	buffer_free(&passed);
}

/* Each string and number in a secret that is a list or an object is a secret, but for its keys. */
static void
hide_parts(struct provider *provider, struct span secret, struct span *text)
{
	const char *end = secret.bytes + secret.length;

	for (const char *at = secret.bytes, *stop; at < end; at = stop) {
		stop = json_text_token_end(at, end);
		if (strchr("[]{},:", *at) != NULL || (stop < end && *stop == ':'))
			continue;
		/* A command may quote its input as it stands, escapes and all. */
		if (*at == '"')
			hide(provider, span_between(at + 1, stop - 1), text);

		struct span plain = json_text_plain(&provider->scratch, span_between(at, stop));
		hide_escaped(provider, plain, text);
		hide(provider, plain, text);

		/* It may also make a number of it. One of two digits is more likely chance. */
		while (plain.length > 3 && plain.bytes[0] == '0')
			plain = (struct span){ plain.bytes + 1, plain.length - 1 };
		if (span_equal(*text, plain))
			*text = SPAN("***");
	}
}

struct span
submission_scrub(struct provider *provider, const struct dialogue *dialogue, struct span json)
{
	const struct item_answer *first = dialogue->answers;
	const char *end = json.bytes + json.length;
	struct buffer *out = &provider->content;

	while (first != NULL && !first->name->is_secret)
		first = first->next;
	if (first == NULL || span_equal(json, UNKNOWN))
		return json;
	out->length = 0;
	for (const char *at = json.bytes; at < end;) {
		size_t mark = arena_position(&provider->scratch);
		struct span token = span_between(at, json_text_token_end(at, end));
		struct span plain = json_text_plain(&provider->scratch, token), text = plain;

		for (const struct item_answer *answer = first;
		     strchr("[]{},:", *at) == NULL && answer != NULL; answer = answer->next)
			if (answer->name->is_secret)
				hide_parts(provider, answer_json(answer), &text);
		(text.bytes == plain.bytes ? buffer_append : json_write_string)(
		    out, text.bytes == plain.bytes ? token : text);
		arena_release(&provider->scratch, mark);
		at += token.length;
	}
	return arena_copy(&provider->scratch, buffer_span(out));
}
