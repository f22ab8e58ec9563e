/* json_parser.c - make values of JSON text. The scanner has checked it, and capped its depth. */
#include "term/json_parser.h"

#include "base/utf8.h"
#include "term/json_scanner.h"

static const char *
skip_space(const char *at)
{
	while ((unsigned char)*at <= ' ')
		at++;
	return at;
}

static uint32_t
hex_value(const char *at)
{
	uint32_t code = 0;

	for (size_t i = 0; i < 4; i++)
		code = code << 4 |
		       (uint32_t)(is_digit(at[i]) ? at[i] - '0' : (at[i] | ' ') - 'a' + 10);
	return code;
}

/* Moves *at past an escape, and returns what it stands for. */
static uint32_t
take_escape(const char **at)
{
	static const uint8_t controls[128] = {
		['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r', ['t'] = '\t'
	};
	uint8_t letter = (uint8_t)(*at)[1];

	*at += 2;
	if (letter != 'u')
		return controls[letter] != 0 ? controls[letter] : letter;

	uint32_t code = hex_value(*at);
	*at += 4;
	if (code >> 10 == 0xD800 >> 10 && (*at)[0] == '\\' && (*at)[1] == 'u' &&
	    hex_value(*at + 2) >> 10 == 0xDC00 >> 10) {
		code = 0x10000 + ((code & 0x3FF) << 10 | (hex_value(*at + 2) & 0x3FF));
		*at += 6;
	}
	return utf8_is_scalar(code) ? code : 0xFFFD;
}

struct span
json_parse_string(struct arena *arena, const char **at)
{
	const char *from = *at + 1, *end = json_string_stop(from);

	if (*end == '"') {
		*at = end + 1;
		return span_between(from, end);
	}
	while (*end != '"')
		end = json_string_stop(end + 2);
	*at = end + 1;

	char *text = arena_allocate(arena, (size_t)(end - from) + 8), *to = text;
	for (;;) {
		const char *stop = json_string_stop(from);

		memcpy(to, from, (size_t)(stop - from));
		to += stop - from;
		if (stop == end)
			return span_between(text, to);
		from = stop;
		to += utf8_encode(take_escape(&from), to);
	}
}

static struct value
parse_number(struct arena *arena, const char **at)
{
	const char *start = *at, *end;
	uint64_t count;
	double real;

	if (is_digit(*start) && (end = json_take_count(start, &count)) != NULL) {
		*at = end;
		return value_small((int64_t)count);
	}
	for (end = start + 1; is_digit(*end);)
		end++;

	const char *whole_end = end;
	while (is_digit(*end) || *end == '.' || (*end | ' ') == 'e' || *end == '+' || *end == '-')
		end++;
	*at = end;

	struct span text = span_between(start, end);
	if (end == whole_end)
		return value_from_digits(arena, text);
	return float_parse(text, &real) ? value_from_float(arena, real) : value_atom(arena, text);
}

/* From an opening bracket or the end of an item, to the next item or past the closer. */
static bool
next_item(const char **at, char closer)
{
	*at = skip_space(*at);
	if (**at != closer)
		*at = skip_space(*at + 1);
	if (**at != closer)
		return true;
	++*at;
	return false;
}

bool
json_parse_item(const char **at)
{
	return next_item(at, ']');
}

bool
json_parse_key(struct arena *arena, const char **at, struct span *key)
{
	const char *from = *at + 2, *end;

	/* The usual case has no space and no escape. */
	if (**at != '}' && from[-1] == '"' && *(end = json_string_stop(from)) == '"' &&
	    end[1] == ':' && (unsigned char)end[2] > ' ') {
		*key = span_between(from, end);
		*at = end + 2;
		return true;
	}
	if (!next_item(at, '}'))
		return false;
	*key = json_parse_string(arena, at);
	*at = skip_space(skip_space(*at) + 1);
	return true;
}

static struct value
parse_object(struct arena *arena, const char **at)
{
	struct value members = NIL, *end = &members;
	struct span key;

	while (json_parse_key(arena, at, &key)) {
		struct value name = value_atom_padded(arena, key);

		value_list_append(arena, &end,
		                  value_pair(arena, ATOM("="), name, json_parse(arena, at)));
	}
	return COMPOUND(arena, ATOM("json"), members);
}

static struct value
parse_array(struct arena *arena, const char **at)
{
	struct value items = NIL, *end = &items;

	while (json_parse_item(at))
		value_list_append(arena, &end, json_parse(arena, at));
	return items;
}

struct value
json_parse(struct arena *arena, const char **at)
{
	const char *start = *at;

	if (*start == '"')
		return value_atom_padded(arena, json_parse_string(arena, at));
	if (*start == '{')
		return parse_object(arena, at);
	if (*start == '[')
		return parse_array(arena, at);
	if (is_digit(*start) || *start == '-')
		return parse_number(arena, at);
	*at += *start == 'f' ? 5 : 4;
	return value_atom_padded(arena, span_between(start, *at));
}
