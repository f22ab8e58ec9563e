/* arithmetic.c - walk an expression, and turn its faults into ISO errors. */
#include "term/arithmetic.h"

#include "base/number.h"
#include "term/evaluable.h"

enum { DEPTH_MAX = 20000 };

static enum fault
parse_number(struct span text, struct number *number)
{
	size_t sign = text.length > 0 && (text.bytes[0] == '-' || text.bytes[0] == '+'), end = sign;

	while (end < text.length && is_digit(text.bytes[end]))
		end++;
	number->is_float = end == sign || end < text.length;
	if (number->is_float)
		return float_parse(text, &number->real) ? FAULT_NONE : FAULT_UNKNOWN;
	return integer_parse(text, &number->integer) ? FAULT_NONE : FAULT_INT_OVERFLOW;
}

static enum fault
convert(struct value value, struct number *number)
{
	if (value_is_integer(value))
		*number = (struct number){ .integer = value_integer(value) };
	else if (value_is_float(value))
		*number = (struct number){ .is_float = true, .real = value_float(value) };
	else if (value_is_atom(value))
		return parse_number(value_text(&value), number);
	else
		return value_is_number(value) ? FAULT_INT_OVERFLOW : FAULT_UNKNOWN;
	return FAULT_NONE;
}

bool
number_of_value(struct value value, struct number *number)
{
	return convert(value_resolve(value), number) == FAULT_NONE;
}

struct value
number_value(struct arena *arena, struct number number)
{
	return number.is_float ? value_from_float(arena, number.real)
	                       : value_from_integer(arena, number.integer);
}

/* Rounding never crosses a float, so only a tie needs a second look. */
static int
compare_mixed(int64_t integer, double real)
{
	if ((double)integer != real)
		return COMPARE((double)integer, real);
	return real >= 0x1p63 ? -1 : COMPARE(integer, (int64_t)real);
}

int
number_compare(struct number a, struct number b)
{
	if (a.is_float == b.is_float)
		return a.is_float ? COMPARE(a.real, b.real) : COMPARE(a.integer, b.integer);
	return a.is_float ? -compare_mixed(b.integer, a.real) : compare_mixed(a.integer, b.real);
}

static struct value
error_of(struct arena *arena, enum fault fault, struct value expression,
         const struct number *culprit)
{
	static const char *const names[] = {
		[FAULT_UNKNOWN] = "evaluable",
		[FAULT_ZERO_DIVISOR] = "zero_divisor",
		[FAULT_INT_OVERFLOW] = "int_overflow",
		[FAULT_FLOAT_OVERFLOW] = "float_overflow",
		[FAULT_UNDEFINED] = "undefined",
		[FAULT_NOT_INTEGER] = "integer",
		[FAULT_NOT_POSITIVE] = "not_less_than_one",
	};
	struct value name = value_atom(arena, span_of(names[fault]));
	struct value type_error = value_atom(arena, SPAN("type_error"));

	if (value_is_variable(expression))
		return value_atom(arena, SPAN("instantiation_error"));
	if (fault == FAULT_UNKNOWN)
		return value_pair(arena, type_error, name,
		                  value_pair(arena, ATOM("/"), value_name(expression),
		                             value_small((int64_t)value_arity(expression))));
	if (fault == FAULT_NOT_POSITIVE)
		return value_pair(arena, value_atom(arena, SPAN("domain_error")), name,
		                  number_value(arena, *culprit));
	if (fault == FAULT_NOT_INTEGER)
		return value_pair(arena, type_error, name, number_value(arena, *culprit));
	return COMPOUND(arena, value_atom(arena, SPAN("evaluation_error")), name);
}

/* These two are apart from the recursion, to keep its frames small. */

static NEVER_INLINE bool
fail(struct arithmetic *arithmetic, enum fault fault, struct value expression,
     const struct number *culprit)
{
	arithmetic->error = error_of(arithmetic->arena, fault, expression, culprit);
	return false;
}

static NEVER_INLINE enum fault
evaluate_leaf(struct value leaf, struct number *result)
{
	enum fault fault = convert(leaf, result);

	return fault == FAULT_UNKNOWN && value_is_atom(leaf) ? evaluable_constant(leaf, result)
	                                                     : fault;
}

static bool evaluate_node(struct arithmetic *arithmetic, struct value expression,
                          struct number *result, size_t depth);

static ALWAYS_INLINE bool
evaluate(struct arithmetic *arithmetic, struct value expression, struct number *result,
         size_t depth)
{
	if (UNLIKELY(arithmetic->steps == 0 || depth > DEPTH_MAX)) {
		arithmetic->error = NO_VALUE;
		return false;
	}
	arithmetic->steps--;
	if (value_tag(expression) != TAG_SMALL)
		return evaluate_node(arithmetic, expression, result, depth + 1);
	*result = (struct number){ .integer = value_integer(expression) };
	return true;
}

static bool
evaluate_node(struct arithmetic *arithmetic, struct value expression, struct number *result,
              size_t depth)
{
	size_t arity = value_arity(expression);
	struct number right;
	enum fault fault;

	if (arity == 0 || arity > 2 || value_is_cons(expression))
		fault = evaluate_leaf(expression, result);
	else if (!evaluate(arithmetic, value_argument(expression, 0), result, depth) ||
	         (arity == 2 &&
	          !evaluate(arithmetic, value_argument(expression, 1), &right, depth)))
		return false;
	else
		fault = arity == 1 ? evaluable_unary(value_name(expression), result)
		                   : evaluable_binary(value_name(expression), result, right);
	return LIKELY(fault == FAULT_NONE) || fail(arithmetic, fault, expression, result);
}

bool
arithmetic_evaluate(struct arithmetic *arithmetic, struct value expression, struct number *result)
{
	return evaluate(arithmetic, value_resolve(expression), result, 0);
}
