/* secrets.c - mask a conversation's secrets in what a command has said.
 *
 * Every secret is looked for in the text as it came, and only then is anything replaced. Else one
 * that is part of another would leave the rest of that other to be seen. */
#include <stdlib.h>

#include "guide/guiding.h"
#include "guide/needles.h"
#include "term/json_text.h"
#include "term/json_writer.h"

/* For each byte of a text. */
enum { HIDDEN = 1, JOINED = 2 /* under one mask with the byte before */ };

struct secrets {
	ARRAY(struct span) parts;   /* are hidden wherever they stand */
	ARRAY(struct span) numbers; /* only where they are the whole text */
	struct needles needles;     /* of the parts */
	struct arena *scratch;
	struct buffer text;
};

static bool
is_punctuation(char byte)
{
	return strchr("[]{},:", byte) != NULL;
}

/* Each string and number in a secret that is a list or an object is a secret, but for its keys. */
static void
add_secret(struct secrets *secrets, struct span json)
{
	const char *end = json.bytes + json.length;

	for (const char *at = json.bytes, *stop; at < end; at = stop) {
		stop = json_text_token_end(at, end);

		struct span plain = json_text_plain(secrets->scratch, span_between(at, stop));
		if (is_punctuation(*at) || (stop < end && *stop == ':') || plain.length == 0)
			continue;
		*ARRAY_PUSH(secrets->parts) = plain;

		/* A command may quote its input as it stands, escapes and all. */
		if (*at == '"' && plain.bytes != at + 1)
			*ARRAY_PUSH(secrets->parts) = span_between(at + 1, stop - 1);

		/* It may also make a number of it. One of two digits is more likely chance. */
		struct span number = plain;
		while (number.length > 3 && number.bytes[0] == '0')
			number = (struct span){ number.bytes + 1, number.length - 1 };
		if (number.length < plain.length)
			*ARRAY_PUSH(secrets->numbers) = number;
	}
}

static void
gather(struct secrets *secrets, const struct dialogue *dialogue,
       const struct plan_instruction *author)
{
	for (const struct item_answer *answer = dialogue->answers; answer != NULL;
	     answer = answer->next)
		if (answer->name->is_secret)
			add_secret(secrets, answer_json(answer));
	if (author == NULL || author->operation != DO_FINALIZE)
		return;
	for (size_t i = 0; i < author->items.count; i++) {
		const struct item *item = author->items.items[i];

		if (item->name->is_secret && item->fallback.length > 0 &&
		    answer_find(dialogue, item->name, item) == NULL)
			add_secret(secrets, item->fallback);
	}
}

static void
cover(unsigned char *marks, size_t length)
{
	marks[0] |= HIDDEN;
	memset(marks + 1, HIDDEN | JOINED, length - 1);
}

static int
compare_spans(const void *a, const void *b)
{
	return span_compare(*(const struct span *)a, *(const struct span *)b);
}

/* A part that is longer than all that was said cannot be in it. */
static void
prepare_search(struct secrets *secrets, size_t longest)
{
	size_t kept = 0;

	for (size_t i = 0; i < secrets->parts.count; i++)
		if (secrets->parts.items[i].length <= longest)
			secrets->parts.items[kept++] = secrets->parts.items[i];
	secrets->needles = needles_make(secrets->parts.items, kept);
	if (secrets->numbers.count > 0)
		qsort(secrets->numbers.items, secrets->numbers.count, sizeof(struct span),
		      compare_spans);
}

/* Returns a mark for each byte, in the scratch. */
static unsigned char *
mark_secrets(const struct secrets *secrets, struct span text)
{
	unsigned char *marks = arena_allocate(secrets->scratch, text.length);
	size_t position = arena_position(secrets->scratch);
	uint32_t *lengths = arena_allocate(secrets->scratch, text.length * sizeof *lengths);
	uint32_t reach = 0; /* how many bytes, from this one back, are in one secret */

	needles_find(&secrets->needles, text, lengths);
	for (size_t i = text.length; i-- > 0; reach -= reach > 0) {
		reach = lengths[i] > reach ? lengths[i] : reach;
		marks[i] = reach > 1 ? HIDDEN | JOINED : reach > 0 ? HIDDEN : 0;
	}
	arena_release(secrets->scratch, position);
	if (secrets->numbers.count > 0 &&
	    bsearch(&text, secrets->numbers.items, secrets->numbers.count, sizeof text,
	            compare_spans) != NULL)
		cover(marks, text.length);
	return marks;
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

/* Adds marks where text quotes JSON. Each library has its own choice of what to escape, and how. */
static void
mark_escaped(struct secrets *secrets, struct span text, unsigned char *marks)
{
	const char *end = text.bytes + text.length;
	struct buffer *plain = &secrets->text;

	plain->length = 0;
	for (const char *at = text.bytes; at < end;)
		at = read_spelling(secrets->scratch, at, end, plain);

	const unsigned char *found = mark_secrets(secrets, buffer_span(plain));
	plain->length = 0;
	for (const char *at = text.bytes, *next; at < end; at = next) {
		unsigned char mark = found[plain->length], *own = marks + (at - text.bytes);

		next = read_spelling(secrets->scratch, at, end, plain);
		if (mark != 0)
			cover(own, (size_t)(next - at));
		*own |= mark;
	}
}

/* A string, number or word with a secret in it becomes a string with a mask in it. */
static void
write_token(struct buffer *out, struct secrets *secrets, struct span token)
{
	struct span text = json_text_plain(secrets->scratch, token);
	unsigned char *marks = mark_secrets(secrets, text);
	bool has_secret = false;

	if (memchr(text.bytes, '\\', text.length) != NULL)
		mark_escaped(secrets, text, marks);
	secrets->text.length = 0;
	for (size_t i = 0; i < text.length; i++) {
		has_secret |= marks[i] != 0;
		if (marks[i] == 0)
			buffer_append_byte(&secrets->text, text.bytes[i]);
		else if (marks[i] == HIDDEN)
			buffer_append_string(&secrets->text, "***");
	}
	if (has_secret)
		json_write_string(out, buffer_span(&secrets->text));
	else
		buffer_append(out, token);
}

struct span
secrets_mask(struct provider *provider, const struct dialogue *dialogue,
             const struct plan_instruction *author, struct span json)
{
	struct secrets secrets = { .scratch = &provider->scratch };
	const char *end = json.bytes + json.length;
	struct buffer *out = &provider->content;

	if (provider->rehearsal == NULL || !span_equal(json, UNKNOWN))
		gather(&secrets, dialogue, author);
	if (secrets.parts.count == 0)
		return json;
	prepare_search(&secrets, json.length);
	out->length = 0;
	for (const char *at = json.bytes, *stop; at < end; at = stop) {
		size_t position = arena_position(secrets.scratch);

		stop = json_text_token_end(at, end);
		if (is_punctuation(*at))
			buffer_append_byte(out, *at);
		else
			write_token(out, &secrets, span_between(at, stop));
		arena_release(secrets.scratch, position);
	}
	free(secrets.parts.items);
	free(secrets.numbers.items);
	free(secrets.needles.prefixes.items);
	buffer_free(&secrets.text);
	return arena_copy(secrets.scratch, buffer_span(out));
}
