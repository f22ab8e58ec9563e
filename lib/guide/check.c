/* check.c - test an answer against its datatype, bounds, pattern and condition. */
#include "guide/check.h"

#include "base/calendar.h"
#include "base/date.h"
#include "base/number.h"
#include "base/regex.h"
#include "temporal/proposition.h"
#include "term/json_text.h"

enum { DATE_LENGTH = sizeof "2027-01-31" - 1 };

static const struct {
	const char *name, *wanted;
} datatypes[TYPE_COUNT] = {
	{ "", "a single value" },
	{ "string", "text" },
	{ "integer", "an integer" },
	{ "decimal", "a decimal number" },
	{ "boolean", "true or false" },
	{ "date", "a date such as 2027-01-31" },
	{ "time", "a time such as 09:30" },
	{ "dateTime", "a date and time such as 2027-01-31T09:30:00Z" },
	{ "list", "a list" },
	{ "object", "an object" },
	{ "any", "a value" },
};

struct trial {
	const struct hearing *hearing;
	const struct item *item;
	struct span json, text;
};

enum datatype
datatype_named(struct span name)
{
	enum datatype type = TYPE_STRING;

	while (type < TYPE_COUNT && !span_equal(name, span_of(datatypes[type].name)))
		type++;
	return type;
}

/* A 9 in the picture stands for any digit. */
static bool
starts_like(struct span text, struct span picture)
{
	if (text.length < picture.length)
		return false;
	for (size_t i = 0; i < picture.length; i++)
		if (picture.bytes[i] == '9' ? !is_digit(text.bytes[i])
		                            : text.bytes[i] != picture.bytes[i])
			return false;
	return true;
}

static bool
measure_time(struct span text, struct number *seconds)
{
	*seconds = (struct number){ 0 };
	if ((text.length != 5 && text.length != 8) ||
	    !starts_like(text, (struct span){ "99:99:99", text.length }))
		return false;
	for (size_t i = 0; i < 8; i += 3) {
		int part =
		    i < text.length ? (text.bytes[i] - '0') * 10 + text.bytes[i + 1] - '0' : 0;

		if (part >= (i == 0 ? 24 : 60))
			return false;
		seconds->integer = seconds->integer * 60 + part;
	}
	return true;
}

static bool
measure_date(struct span text, struct quantity *seconds)
{
	struct instant instant;

	if (!starts_like(text, SPAN("9999-99-99")) || !date_read_alone(text, &instant))
		return false;
	*seconds = (struct quantity){ { .integer = instant.whole }, instant.billionths };
	return true;
}

static bool
measure_number(struct span text, struct number *number)
{
	number->is_float = !integer_parse(text, &number->integer);
	return !number->is_float || float_parse(text, &number->real);
}

static bool
measure(enum datatype scale, struct span text, struct quantity *quantity)
{
	quantity->billionths = 0;
	if (scale == TYPE_DATE || scale == TYPE_DATE_TIME)
		return measure_date(text, quantity);
	return (scale == TYPE_TIME ? measure_time : measure_number)(text, &quantity->number);
}

int
quantity_compare(struct quantity a, struct quantity b)
{
	int order = number_compare(a.number, b.number);

	return order != 0 ? order : a.billionths - b.billionths;
}

bool
bound_parse(struct bound *bound, struct span text, bool is_upper)
{
	static const enum datatype scales[] = { TYPE_DECIMAL, TYPE_TIME, TYPE_DATE_TIME };
	size_t i = 0;

	bound->text = text;
	while (i < COUNT_OF(scales) && !measure(bound->scale = scales[i], text, &bound->quantity))
		i++;
	if (i == COUNT_OF(scales))
		return false;
	if (is_upper && bound->scale == TYPE_DATE_TIME && text.length == DATE_LENGTH) {
		bound->quantity.number.integer += SECONDS_A_DAY - 1;
		bound->quantity.billionths = BILLION - 1;
	}
	return true;
}

static bool
is_integer(struct span text)
{
	size_t first = text.length > 0 && (text.bytes[0] == '-' || text.bytes[0] == '+'), i = first;

	while (i < text.length && is_digit(text.bytes[i]))
		i++;
	return i > first && i == text.length;
}

static bool
has_type(const struct trial *trial, enum datatype type)
{
	struct span text = trial->text;
	struct quantity quantity;

	switch (type) {
	case TYPE_INTEGER:
		return is_integer(text);
	case TYPE_DECIMAL:
	case TYPE_TIME:
		return measure(type, text, &quantity);
	case TYPE_BOOLEAN:
		return span_equal_folded(text, SPAN("true")) ||
		       span_equal_folded(text, SPAN("false"));
	case TYPE_DATE:
	case TYPE_DATE_TIME:
		return (text.length == DATE_LENGTH) == (type == TYPE_DATE) &&
		       measure(type, text, &quantity);
	case TYPE_LIST:
	case TYPE_OBJECT:
		return json_text_starts(trial->json, type == TYPE_LIST ? '[' : '{');
	default:
		return type == TYPE_ANY || json_text_is_scalar(trial->json);
	}
}

bool
text_is_blank(struct span text)
{
	for (size_t i = 0; i < text.length; i++)
		if ((unsigned char)text.bytes[i] > ' ')
			return false;
	return true;
}

struct value
item_value(const struct item *item, struct span json, struct arena *scratch)
{
	enum datatype type = item->check->shape;
	struct span text = json_text_plain(scratch, json);
	struct number number;

	if ((type == TYPE_INTEGER || type == TYPE_DECIMAL) && measure_number(text, &number))
		return number_value(scratch, number);
	if (type == TYPE_BOOLEAN)
		return span_equal_folded(text, SPAN("true")) ? ATOM("true") : ATOM("false");
	return json_text_value(scratch, json);
}

static bool
reject(const struct trial *trial, const char *words, struct span more)
{
	struct buffer *reason = trial->hearing->reason;

	reason->length = 0;
	buffer_append_string(reason, words);
	buffer_append(reason, more);
	return false;
}

static bool
is_within(const struct trial *trial, const struct bound *bound, int side)
{
	struct quantity quantity;

	return bound->text.length == 0 || (measure(bound->scale, trial->text, &quantity) &&
	                                   quantity_compare(quantity, bound->quantity) * side >= 0);
}

static struct value
field_of_trial(void *context, struct span path)
{
	const struct trial *trial = context;
	const struct hearing *hearing = trial->hearing;
	struct span own = trial->item->name->word.text, root = path_root(path);

	if (!span_equal(root, SPAN("value")) && !span_equal(root, own))
		return hearing->field(hearing->context, path);
	return field_follow(root, item_value(trial->item, trial->json, hearing->scratch), path);
}

static bool passes(struct trial *trial, const struct check *check);

static bool
passes_keys(struct trial *trial, const struct check *check)
{
	const char *fault = NULL;

	if (check->refuses_blank && text_is_blank(trial->text))
		return reject(trial, "it must not be empty", SPAN(""));
	for (size_t i = 0; i < check->other_count; i++)
		if (!passes(trial, check->others[i]))
			return false;
	if (check->type != TYPE_SCALAR && !has_type(trial, check->type))
		return reject(trial, "it must be ", span_of(datatypes[check->type].wanted));
	if (!is_within(trial, &check->min, 1))
		return reject(trial, "it must be at least ", check->min.text);
	if (!is_within(trial, &check->max, -1))
		return reject(trial, "it must be at most ", check->max.text);
	if (check->regex != NULL &&
	    (!regex_matches(check->regex, trial->text, &fault) || fault != NULL))
		return reject(trial, "it must match ",
		              trial->item->is_secret ? SPAN("the plan's pattern") : check->pattern);
	if (check->condition.formula == NULL)
		return true;

	const struct subject subject = { trial, .field = field_of_trial };
	if (proposition_holds(&trial->hearing->plan->checks, &check->condition, &subject, &fault) &&
	    fault == NULL)
		return true;
	return reject(trial, "it does not meet the plan's condition", SPAN(""));
}

/* A check's weight caps the depth. */
static bool
passes(struct trial *trial, const struct check *check)
{
	return passes_keys(trial, check) ||
	       (check->why.length > 0 && reject(trial, "", check->why));
}

bool
item_accepts(const struct item *item, const struct check *also, struct span json,
             const struct hearing *hearing, size_t *choice)
{
	struct trial trial = { hearing, item, json, json_text_plain(hearing->scratch, json) };

	if (json.length == 0 || span_equal(json, SPAN("null")))
		return reject(&trial, "the answer has no content", SPAN(""));
	if (item->check->shape == TYPE_SCALAR && !has_type(&trial, TYPE_SCALAR))
		return reject(&trial, "it must be ", span_of(datatypes[TYPE_SCALAR].wanted));
	if (item->choices.count > 0 &&
	    (*choice = words_find(item->choices, trial.text)) == item->choices.count)
		return reject(&trial, "it must be one of those on offer", SPAN(""));
	return passes(&trial, item->check) && (also == NULL || passes(&trial, also));
}
