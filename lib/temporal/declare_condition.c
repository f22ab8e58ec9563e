/* declare_condition.c - translate Declare's conditions on data into ours.
 *
 * Names and values need no quotes there, and may hold spaces: each runs up to the next word or
 * sign that means something in its place. */
#include <ctype.h>
#include <strings.h>

#include "base/number.h"
#include "condition/writer.h"
#include "temporal/declare_parts.h"

enum { NESTING_MAX = 100 };

struct translator {
	const struct constraint *constraint;
	struct trigger_fields *fields;
	struct buffer *out;
	const char *at, *end;
	size_t depth;
	unsigned read; /* the trigger's fields in the test in hand */
};

/* What ends a phrase. */
struct stops {
	const char *signs, *words[7];
};

static const struct stops value_stops = { "()", { "and", "or" } };
static const struct stops item_stops = { ",)", { NULL } };
static const struct stops operand_stops = { "()<>=!+*/", { "and", "or", "is", "in", "not", "-" } };

struct phrase {
	struct span text;
	char owner; /* 'A' or 'T' of a field, else 0 */
	bool is_quoted;
};

static void
skip_spaces(struct translator *t)
{
	while (t->at < t->end && isspace((unsigned char)*t->at))
		t->at++;
}

static bool
is_at_sign(const struct translator *t, const char *signs)
{
	return t->at < t->end && *t->at != '\0' && strchr(signs, *t->at) != NULL;
}

static bool
is_at_word(const struct translator *t, const char *word)
{
	size_t length = strlen(word), left = (size_t)(t->end - t->at);

	return length <= left && strncasecmp(t->at, word, length) == 0 &&
	       (length == left || isspace((unsigned char)t->at[length]) || t->at[length] == '(');
}

static bool
accept_word(struct translator *t, const char *word)
{
	bool is_there = is_at_word(t, word);

	t->at += is_there ? strlen(word) : 0;
	skip_spaces(t);
	return is_there;
}

static bool
accept_sign(struct translator *t, const char *signs)
{
	bool is_there = is_at_sign(t, signs);

	t->at += is_there;
	skip_spaces(t);
	return is_there;
}

static bool
expected(const struct translator *t, const char *what)
{
	return constraint_fail(t->constraint, t->at, "expected %s", what);
}

static bool
is_at_stop(const struct translator *t, const struct stops *stops)
{
	for (const char *const *word = stops->words; *word != NULL; word++)
		if (isspace((unsigned char)t->at[-1]) && is_at_word(t, *word))
			return true;
	return is_at_sign(t, stops->signs);
}

/* phrase: [("A" | "T" | "B") "."] (quoted | text) */
static bool
read_phrase(struct translator *t, const struct stops *stops, struct phrase *phrase)
{
	*phrase = (struct phrase){ .text = SPAN("") };
	if (is_at_sign(t, "ATBatb") && t->end - t->at > 2 && t->at[1] == '.') {
		phrase->owner = toupper(*t->at) == 'A' ? 'A' : 'T';
		t->at += 2;
	}

	const char *start = t->at;
	if (is_at_sign(t, "\"'")) {
		const char *close = memchr(start + 1, *start, (size_t)(t->end - start - 1));

		if (close == NULL)
			return constraint_fail(t->constraint, start, "this quote is not closed");
		phrase->text = span_between(start + 1, close);
		phrase->is_quoted = true;
		t->at = close + 1;
		skip_spaces(t);
		return true;
	}

	while (t->at < t->end && !is_at_stop(t, stops))
		t->at++;

	/* A value may itself be a word such as OR, if nothing follows it. */
	if (t->at == start && t->end - start <= (ptrdiff_t)strlen("and") &&
	    !is_at_sign(t, stops->signs))
		t->at = t->end;
	phrase->text = declare_trim(start, t->at);
	return phrase->text.length > 0 ? constraint_check_name(t->constraint, phrase->text)
	                               : expected(t, "a value, or a field such as A.amount");
}

/* Digits with maybe a sign and a fraction, and no leading zero, which would make it an id. */
static bool
is_plain_number(struct span text)
{
	size_t first = text.length > 0 && text.bytes[0] == '-';
	double real;

	return float_parse(text, &real) && is_digit(text.bytes[first]) &&
	       is_digit(text.bytes[text.length - 1]) &&
	       (text.bytes[first] != '0' || first + 1 == text.length ||
	        text.bytes[first + 1] == '.') &&
	       memchr(text.bytes, 'e', text.length) == NULL &&
	       memchr(text.bytes, 'E', text.length) == NULL;
}

/* The number keeps apart names that differ only in their signs. */
void
trigger_field_write(struct buffer *out, const struct trigger_fields *fields, size_t field)
{
	struct span name = fields->names[field];

	buffer_format(out, field > 0 ? "?A%zu_" : "?A_", field + 1);
	for (size_t i = 0; i < name.length; i++)
		buffer_append_byte(out,
		                   isalnum((unsigned char)name.bytes[i]) ? name.bytes[i] : '_');
}

static bool
write_variable(struct translator *t, struct span name)
{
	struct trigger_fields *fields = t->fields;
	size_t i = 0;

	while (i < fields->count && !span_equal(fields->names[i], name))
		i++;
	if (i == TRIGGER_FIELDS_MAX)
		return constraint_fail(t->constraint, name.bytes,
		                       "the target's condition may read at most %d fields of A",
		                       TRIGGER_FIELDS_MAX);
	fields->count += i == fields->count;
	fields->names[i] = name;
	t->read |= 1U << i;
	trigger_field_write(t->out, fields, i);
	return true;
}

static bool
write_phrase(struct translator *t, struct phrase phrase)
{
	if (phrase.owner == 'T' && t->fields == NULL)
		return constraint_fail(
		    t->constraint, phrase.text.bytes,
		    "the first condition reads only the trigger, A: the target's "
		    "fields, `same` and `different` belong in the second");
	if (phrase.owner == 'A' && t->fields != NULL)
		return write_variable(t, phrase.text);
	if (phrase.owner != 0)
		buffer_append_byte(t->out, '.');
	if (phrase.owner == 0 && !phrase.is_quoted && is_plain_number(phrase.text))
		buffer_append(t->out, phrase.text);
	else
		name_write(t->out, phrase.text, true);
	return true;
}

static bool
write_relation(struct translator *t, struct phrase left, const char *sign, struct phrase right)
{
	if (!write_phrase(t, left))
		return false;
	buffer_append_string(t->out, sign);
	return write_phrase(t, right);
}

/* members: "(" value {"," value} ")"
 * Even `not in` is false of an absent field. */
static bool
translate_members(struct translator *t, struct phrase field, bool is_negated)
{
	struct phrase item;

	if (!accept_sign(t, "("))
		return expected(t, "a list of values, as in (a, b)");
	if (is_negated && (field.owner == 'T' || t->fields == NULL)) {
		buffer_append_string(t->out, "_(");
		name_write(t->out, field.text, true);
		buffer_append_string(t->out, ": _) and ");
	}
	buffer_append_string(t->out, is_negated ? "not " : "");
	if (!write_phrase(t, field))
		return false;
	buffer_append_string(t->out, " in [");
	for (bool has_more = true; has_more;) {
		if (!read_phrase(t, &item_stops, &item))
			return false;
		if (item.owner != 0)
			return constraint_fail(t->constraint, item.text.bytes,
			                       "a list holds only values: quote this if it is one");
		write_phrase(t, item);
		has_more = accept_sign(t, ",");
		buffer_append_string(t->out, has_more ? ", " : "]");
	}
	return accept_sign(t, ")") || expected(t, "a closing bracket");
}

static bool
is_at_arithmetic(const struct translator *t)
{
	return is_at_sign(t, "+-*/");
}

/* sum: phrase {("+" | "-" | "*" | "/") phrase}, of which the first has been read. */
static bool
translate_sum(struct translator *t, struct phrase phrase, bool *has_field)
{
	for (bool is_alone = !is_at_arithmetic(t);;) {
		double real;

		if (!is_alone && phrase.owner == 0 && !float_parse(phrase.text, &real))
			return constraint_fail(
			    t->constraint, phrase.text.bytes,
			    "arithmetic takes numbers and fields such as A.amount: put other text in quotes");
		*has_field |= phrase.owner != 0;
		if (!write_phrase(t, phrase))
			return false;
		if (!is_at_arithmetic(t))
			return true;
		buffer_format(t->out, " %c ", *t->at);
		accept_sign(t, "+-*/");
		if (!read_phrase(t, &operand_stops, &phrase))
			return false;
	}
}

/* In our spelling, or NULL. */
static const char *
read_relation(struct translator *t)
{
	static const char *const spellings[][2] = {
		{ "<=", " <= " }, { ">=", " >= " }, { "==", " == " }, { "!=", " != " },
		{ "<>", " != " }, { "<", " < " },   { ">", " > " },   { "=", " == " },
	};

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		size_t length = strlen(spellings[i][0]);

		if (length <= (size_t)(t->end - t->at) &&
		    memcmp(t->at, spellings[i][0], length) == 0) {
			t->at += length;
			skip_spaces(t);
			return spellings[i][1];
		}
	}
	return NULL;
}

static bool
is_word(struct phrase phrase)
{
	return phrase.owner == 0 && !phrase.is_quoted &&
	       isalpha((unsigned char)phrase.text.bytes[0]);
}

static bool
lacks_field(const struct translator *t, struct phrase phrase)
{
	return constraint_fail(t->constraint, phrase.text.bytes,
	                       "a field is written A.%.*s or T.%.*s", SPAN_ARGS(phrase.text),
	                       SPAN_ARGS(phrase.text));
}

/* comparison: sum relation sum, of which the first phrase has been read. */
static bool
translate_comparison(struct translator *t, struct phrase left)
{
	bool has_field = false, is_computed = is_at_arithmetic(t);
	struct phrase right;

	if (is_word(left))
		return lacks_field(t, left);
	if (!translate_sum(t, left, &has_field))
		return false;

	const char *sign = read_relation(t);
	if (sign == NULL)
		return expected(t, "`is`, `is not`, `in`, `not in`, or one of = != < <= > >=");
	buffer_append_string(t->out, sign);
	if (!read_phrase(t, &operand_stops, &right))
		return false;

	bool is_order = strpbrk(sign, "<>") != NULL;
	is_computed |= is_at_arithmetic(t);
	if (is_word(right) && (is_order || is_computed))
		return lacks_field(t, right);
	if (!translate_sum(t, right, &has_field))
		return false;

	/* Our variables never convert, but here 35 = 35.0. The parser knows this form, and takes
	 * no text in it for a misspelled number. */
	if (!is_order && !is_computed && t->read != 0 && left.owner != 0 && right.owner != 0) {
		buffer_append_string(t->out, sign[1] == '=' ? " or " : " and not ");
		write_relation(t, left, " - ", right);
		buffer_append_string(t->out, " == 0");
	}
	return has_field || lacks_field(t, left);
}

/* test: ("same" | "different") name | field "is" ["not"] phrase | field ["not"] "in" members
 *     | comparison */
static bool
translate_test(struct translator *t)
{
	bool is_same = accept_word(t, "same");
	struct phrase left, right;

	if (is_same || accept_word(t, "different"))
		return read_phrase(t, &value_stops, &left) &&
		       write_relation(
			   t, (struct phrase){ left.text, 'T', false },
			   is_same ? " == " : " != ", (struct phrase){ left.text, 'A', false });
	if (!read_phrase(t, &operand_stops, &left))
		return false;
	if (left.owner != 0 && accept_word(t, "is")) {
		const char *sign = accept_word(t, "not") ? " != " : " == ";

		return read_phrase(t, &value_stops, &right) && write_relation(t, left, sign, right);
	}
	if (left.owner != 0 && accept_word(t, "not"))
		return accept_word(t, "in") ? translate_members(t, left, true)
		                            : expected(t, "`in`");
	if (left.owner != 0 && accept_word(t, "in"))
		return translate_members(t, left, false);
	return translate_comparison(t, left);
}

static bool translate_level(struct translator *t, bool is_or, unsigned *needed);

/* factor: "not" factor | "(" alternatives ")" | test */
static bool
translate_factor(struct translator *t, unsigned *needed)
{
	bool is_read;

	if (++t->depth > NESTING_MAX)
		return constraint_fail(t->constraint, t->at, "a condition may nest %d deep at most",
		                       NESTING_MAX);
	buffer_append_byte(t->out, '(');
	if (accept_word(t, "not")) {
		buffer_append_string(t->out, "not ");
		is_read = translate_factor(t, needed);
		*needed = 0;
	} else if (accept_sign(t, "(")) {
		is_read = translate_level(t, true, needed) &&
		          (accept_sign(t, ")") || expected(t, "`and`, `or` or a closing bracket"));
	} else {
		size_t start = t->out->length;

		t->read = 0;
		is_read = translate_test(t);
		*needed = t->read;
		if (t->fields != NULL && (t->read & t->fields->absent) != 0) {
			t->out->length = start;
			buffer_append_string(t->out, "false");
		}
	}
	buffer_append_byte(t->out, ')');
	t->depth--;
	return is_read;
}

/* alternatives: conjunction {"or" conjunction}
 * conjunction: factor {"and" factor} */
static bool
translate_level(struct translator *t, bool is_or, unsigned *needed)
{
	const char *word = is_or ? "or" : "and";

	*needed = is_or ? ~0U : 0;
	for (;;) {
		unsigned part = 0;

		if (!(is_or ? translate_level(t, false, &part) : translate_factor(t, &part)))
			return false;
		*needed = is_or ? *needed & part : *needed | part;
		if (!accept_word(t, word))
			return true;
		buffer_format(t->out, " %s ", word);
	}
}

bool
constraint_translate(const struct constraint *constraint, struct trigger_fields *fields,
                     struct buffer *out)
{
	struct span text = fields != NULL ? constraint->target : constraint->trigger;
	struct translator t = { constraint, fields, out, text.bytes,
		                .end = text.bytes + text.length };
	unsigned needed;

	if (!translate_level(&t, true, &needed))
		return false;
	if (fields != NULL)
		fields->needed = needed;
	return t.at == t.end || expected(&t, "`and`, `or` or the end of the condition");
}
