/* monpoly_tuple.c - make an event of one tuple of a MonPoly log: its values and its fields. */
#include "event/monpoly_tuple.h"

#include <errno.h>
#include <stdlib.h>

#include "base/number.h"
#include "event/csv_number.h"
#include "event/format.h"

/* A value that the projection wants: a role's, or else an argument's. */
struct pick {
	const struct value *role;
	size_t argument;
	struct value *target;
};

struct monpoly_plan {
	bool is_made;
	ARRAY(struct pick) picks;
};

static const enum role own_roles[] = { ROLE_TIME, ROLE_NAME, ROLE_CONTENT };

static struct span
own_name(enum role role)
{
	return span_of(monpoly_format.standard_names[role]);
}

static bool
are_digits(struct span text, const char *digits)
{
	for (size_t i = 0; i < text.length; i++)
		if (text.bytes[i] == '\0' || strchr(digits, text.bytes[i]) == NULL)
			return false;
	return text.length > 0;
}

/* With a sign and zeros before it, at any size; or in hexadecimal, within 64 bits. */
static NEVER_INLINE struct value
read_integer(struct arena *arena, struct span text)
{
	const char *end = text.bytes + text.length;
	bool is_negative = *text.bytes == '-';
	struct span digits = span_between(text.bytes + (is_negative || *text.bytes == '+'), end);

	if (digits.length > 2 && strncasecmp(digits.bytes, "0x", 2) == 0 &&
	    are_digits(span_between(digits.bytes + 2, end), "0123456789abcdefABCDEF")) {
		errno = 0;

		long long integer = strtoll(text.bytes, NULL, 16);
		return errno == 0 ? value_from_integer(arena, integer) : NO_VALUE;
	}
	if (!are_digits(digits, "0123456789"))
		return NO_VALUE;
	while (digits.length > 1 && *digits.bytes == '0')
		digits = span_between(digits.bytes + 1, end);

	char *plain = arena_allocate(arena, digits.length + 1);
	*plain = '-';
	return value_from_digits(arena,
	                         span_between(plain + !is_negative, span_put(plain + 1, digits)));
}

static struct value
read_float(struct arena *arena, struct span text)
{
	double real;

	return float_parse(text, &real) ? value_from_float(arena, real) : NO_VALUE;
}

/* As in CSV, 007 is an id and no number. A float has digits on both sides of its point. */
static NEVER_INLINE struct value
read_by_spelling(struct arena *arena, struct span text)
{
	struct span fraction = text, whole = span_take_until(&fraction, '.');
	struct value value = NO_VALUE;

	if (csv_is_integer(text))
		return value_from_digits(arena, text);
	if (fraction.length > 0 && is_digit(*fraction.bytes) &&
	    (span_equal(whole, SPAN("-0")) || (whole.length > 0 && csv_is_integer(whole))))
		value = read_float(arena, text);
	return value_exists(value) ? value : value_atom_padded(arena, text);
}

static ALWAYS_INLINE struct value
read_untyped(struct arena *arena, const struct monpoly_argument *argument)
{
	struct span text = argument->text;

	if (argument->is_quoted || *text.bytes > '9')
		return value_atom_padded(arena, text);

	struct value value = monpoly_small_integer(text);
	return value_exists(value) ? value : read_by_spelling(arena, text);
}

/* NO_VALUE if the text is not of the type. Quotes make no difference. */
static ALWAYS_INLINE struct value
read_typed(struct arena *arena, struct span text, enum parameter_type type)
{
	if (type == PARAMETER_FLOAT)
		return read_float(arena, text);
	if (type != PARAMETER_INT)
		return value_atom_padded(arena, text);

	struct value value = monpoly_small_integer(text);
	return value_exists(value) ? value : read_integer(arena, text);
}

static NEVER_INLINE enum decode_status
refuse_type(const struct monpoly_tuple *tuple, struct record *record, size_t index)
{
	const struct monpoly_argument *argument = &tuple->arguments.items[index];
	const struct declaration *declaration = tuple->declaration;
	struct span text = record_excerpt(argument->text);

	record_fail(record, DECODE_BAD, text.bytes - argument->is_quoted,
	            "argument %zu of %.*s is \"%.*s\", but its type is %s at ", index + 1,
	            SPAN_ARGS(tuple->name), SPAN_ARGS(text),
	            parameter_type_name(declaration->parameters[index].type));
	location_write(&record->fault, declaration->at);
	return DECODE_BAD;
}

static NEVER_INLINE enum decode_status
refuse_shape(const struct monpoly_tuple *tuple, struct record *record)
{
	size_t count = tuple->arguments.count;

	if (tuple->declaration == NULL) {
		record_fail(record, DECODE_BAD, tuple->at, "%s", "");
		signature_write_lack(&record->fault, record->options.signature, tuple->name);
		return DECODE_BAD;
	}
	record_fail(record, DECODE_BAD, tuple->at, "%.*s has %zu argument%s here, but %zu at ",
	            SPAN_ARGS(tuple->name), count, count == 1 ? "" : "s",
	            tuple->declaration->arity);
	location_write(&record->fault, tuple->declaration->at);
	return DECODE_BAD;
}

static ALWAYS_INLINE enum decode_status
read_declared(struct monpoly_tuple *tuple, struct record *record, struct value name)
{
	if (!value_same(name, tuple->declared)) {
		tuple->declaration = signature_find(record->options.signature, tuple->name);
		tuple->declared = value_is_word(name) ? name : NO_VALUE;
	}

	const struct declaration *declaration = tuple->declaration;
	if (UNLIKELY(declaration == NULL || declaration->arity != tuple->arguments.count))
		return refuse_shape(tuple, record);
	for (size_t i = 0; i < declaration->arity; i++) {
		struct monpoly_argument *argument = &tuple->arguments.items[i];

		argument->value =
		    read_typed(&record->arena, argument->text, declaration->parameters[i].type);
		if (UNLIKELY(!value_exists(argument->value)))
			return refuse_type(tuple, record, i);
	}
	return DECODE_RECORD;
}

/* A parameter's pick comes later than an own field's of the same name, and so prevails. */
static NEVER_INLINE void
make_plan(struct monpoly_plan *plan, const struct declaration *declaration, struct record *record)
{
	const struct projection *projection = &record->projection;

	plan->is_made = true;
	for (size_t i = 0; i < projection->path_count; i++)
		for (size_t own = 0; own < COUNT_OF(own_roles); own++)
			if (span_equal(projection->paths[i], own_name(own_roles[own])))
				*ARRAY_PUSH(plan->picks) =
				    (struct pick){ &record->event.roles[own_roles[own]], 0,
					           &record->wanted[i] };
	for (size_t place = 0; declaration != NULL && place < declaration->arity; place++) {
		struct span name = declaration->parameters[place].name;

		for (size_t i = 0; i < projection->path_count; i++)
			if (name.length > 0 && span_equal(projection->paths[i], name))
				*ARRAY_PUSH(plan->picks) =
				    (struct pick){ NULL, place, &record->wanted[i] };
		for (enum role role = 0; role < ROLE_COUNT; role++)
			if (name.length > 0 && monpoly_format.standard_names[role] == NULL &&
			    record_role_fit(record, role, name) != FIT_NONE) {
				record->roles_found |= 1U << role;
				*ARRAY_PUSH(plan->picks) =
				    (struct pick){ NULL, place, &record->event.roles[role] };
			}
	}
}

static ALWAYS_INLINE void
project(struct monpoly_tuple *tuple, struct record *record)
{
	size_t index = tuple->declaration != NULL ? tuple->declaration->index + 1 : 0;

	while (UNLIKELY(tuple->plans.count <= index))
		*ARRAY_PUSH(tuple->plans) = (struct monpoly_plan){ 0 };

	struct monpoly_plan *plan = &tuple->plans.items[index];
	if (UNLIKELY(!plan->is_made))
		make_plan(plan, tuple->declaration, record);
	for (size_t i = 0; i < plan->picks.count; i++) {
		const struct pick *pick = &plan->picks.items[i];

		*pick->target =
		    pick->role != NULL ? *pick->role : tuple->arguments.items[pick->argument].value;
	}
}

enum decode_status
monpoly_tuple_take(struct monpoly_tuple *tuple, struct record *record)
{
	struct arena *arena = &record->arena;
	struct monpoly_argument *arguments = tuple->arguments.items;
	struct value name = value_atom_padded(arena, tuple->name), content = NIL;

	if (UNLIKELY(tuple->arguments.count > ARITY_MAX))
		return record_fail(record, DECODE_BAD, tuple->at,
		                   "an event can have at most %d arguments", ARITY_MAX);
	if (record->options.signature == NULL)
		for (size_t i = 0; i < tuple->arguments.count; i++)
			arguments[i].value = read_untyped(arena, &arguments[i]);
	else if (read_declared(tuple, record, name) != DECODE_RECORD)
		return DECODE_BAD;
	for (size_t i = tuple->arguments.count; i > 0; i--)
		content = value_cons(arena, arguments[i - 1].value, content);
	record->event.roles[ROLE_NAME] = name;
	record->event.roles[ROLE_CONTENT] = content;
	project(tuple, record);
	return DECODE_RECORD;
}

void
monpoly_tuple_take_none(struct monpoly_tuple *tuple, struct record *record)
{
	tuple->declaration = NULL;
	tuple->declared = NO_VALUE;
	project(tuple, record);
}

void
monpoly_tuple_recall(struct monpoly_tuple *tuple, const struct record *record)
{
	const struct value *name = &record->event.roles[ROLE_NAME];

	tuple->declaration = NULL;
	tuple->declared = NO_VALUE;
	if (record->options.signature == NULL || !value_exists(*name))
		return;
	tuple->declaration = signature_find(record->options.signature, value_text(name));
	tuple->arguments.count = 0;
	for (struct value rest = record->event.roles[ROLE_CONTENT]; value_is_cons(rest);
	     rest = value_argument(rest, 1))
		ARRAY_PUSH(tuple->arguments)->value = value_argument(rest, 0);
}

/* One that an own field's name would hide is listed as CSV's repeated columns are: time#2. */
static struct span
listed_name(struct record *record, struct span name, size_t place)
{
	for (size_t own = 0; own < COUNT_OF(own_roles); own++)
		if (span_equal(name, own_name(own_roles[own]))) {
			record->fault.length = 0;
			buffer_format(&record->fault, "%.*s#%zu", SPAN_ARGS(name), place + 1);
			return arena_copy(&record->arena, buffer_span(&record->fault));
		}
	return name;
}

void
monpoly_tuple_list(const struct monpoly_tuple *tuple, struct record *record)
{
	for (size_t own = 0; own < COUNT_OF(own_roles); own++)
		if (value_exists(record->event.roles[own_roles[own]]))
			*ARRAY_PUSH(record->fields) = (struct field){
				own_name(own_roles[own]),
				.value = record->event.roles[own_roles[own]],
			};
	for (size_t i = 0; tuple->declaration != NULL && i < tuple->declaration->arity; i++) {
		struct span name = listed_name(record, tuple->declaration->parameters[i].name, i);

		if (name.length > 0)
			*ARRAY_PUSH(record->fields) =
			    (struct field){ name, .value = tuple->arguments.items[i].value };
	}
}

void
monpoly_tuple_free(struct monpoly_tuple *tuple)
{
	for (size_t i = 0; i < tuple->plans.count; i++)
		free(tuple->plans.items[i].picks.items);
	free(tuple->plans.items);
	free(tuple->arguments.items);
}
