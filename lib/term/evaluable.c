/* evaluable.c - the arithmetic functions, with SWI-Prolog's choices where ISO leaves one.
 *
 * A short atom is a constant word, so each test of a name is one comparison,
 * and the usual names come first. */
#include "term/evaluable.h"

#include <float.h>
#include <math.h>

#define IS(name, literal) value_same(name, ATOM(literal))

static double
real_of(struct number x)
{
	return x.is_float ? x.real : (double)x.integer;
}

static enum fault
set_integer(struct number *x, int64_t integer)
{
	*x = (struct number){ .integer = integer };
	return FAULT_NONE;
}

static enum fault
set_real(struct number *x, double real)
{
	*x = (struct number){ .is_float = true, .real = real };
	return isnan(real) ? FAULT_UNDEFINED : isinf(real) ? FAULT_FLOAT_OVERFLOW : FAULT_NONE;
}

static enum fault
overflow_if(bool overflow)
{
	return overflow ? FAULT_INT_OVERFLOW : FAULT_NONE;
}

static uint64_t
magnitude_of(int64_t integer)
{
	return integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
}

/* Functions of integers only */

static enum fault
quotient(int64_t *x, int64_t y)
{
	if (y == 0)
		return FAULT_ZERO_DIVISOR;
	if (y == -1)
		return overflow_if(__builtin_sub_overflow(0, *x, x));
	*x /= y;
	return FAULT_NONE;
}

static enum fault
truncated_remainder(int64_t *x, int64_t y)
{
	if (y == 0)
		return FAULT_ZERO_DIVISOR;
	*x = y == -1 ? 0 : *x % y;
	return FAULT_NONE;
}

static enum fault
floored_remainder(int64_t *x, int64_t y)
{
	enum fault fault = truncated_remainder(x, y);

	if (*x != 0 && (*x < 0) != (y < 0))
		*x += y;
	return fault;
}

static enum fault
floored_quotient(int64_t *x, int64_t y)
{
	bool round_down = y != 0 && y != -1 && *x % y != 0 && (*x < 0) != (y < 0);
	enum fault fault = quotient(x, y);

	*x -= round_down;
	return fault;
}

static enum fault
shift(int64_t *x, uint64_t places, bool left)
{
	int64_t before = *x;

	if (!left) {
		*x = before >> (places < 63 ? places : 63);
		return FAULT_NONE;
	}
	if (places > 63)
		return overflow_if(before != 0);
	*x = (int64_t)((uint64_t)before << places);
	return overflow_if(*x >> places != before);
}

static enum fault
common_divisor(int64_t *x, int64_t y)
{
	uint64_t a = magnitude_of(*x), b = magnitude_of(y);

	while (b != 0) {
		uint64_t rest = a % b;

		a = b;
		b = rest;
	}
	*x = (int64_t)a;
	return overflow_if(a > INT64_MAX);
}

static enum fault
apply_to_integers(struct value name, int64_t *x, int64_t y)
{
	if (IS(name, "//"))
		return quotient(x, y);
	if (IS(name, "mod"))
		return floored_remainder(x, y);
	if (IS(name, "rem"))
		return truncated_remainder(x, y);
	if (IS(name, "div"))
		return floored_quotient(x, y);
	if (IS(name, "<<") || IS(name, ">>"))
		return shift(x, magnitude_of(y), IS(name, "<<") == (y >= 0));
	if (IS(name, "gcd"))
		return common_divisor(x, y);
	if (IS(name, "/\\"))
		*x &= y;
	else if (IS(name, "\\/"))
		*x |= y;
	else if (IS(name, "xor"))
		*x ^= y;
	else
		return FAULT_UNKNOWN;
	return FAULT_NONE;
}

/* Functions of two numbers */

static enum fault
add(struct number *x, struct number y)
{
	if (x->is_float || y.is_float)
		return set_real(x, real_of(*x) + real_of(y));
	return overflow_if(__builtin_add_overflow(x->integer, y.integer, &x->integer));
}

static enum fault
subtract(struct number *x, struct number y)
{
	if (x->is_float || y.is_float)
		return set_real(x, real_of(*x) - real_of(y));
	return overflow_if(__builtin_sub_overflow(x->integer, y.integer, &x->integer));
}

static enum fault
multiply(struct number *x, struct number y)
{
	if (x->is_float || y.is_float)
		return set_real(x, real_of(*x) * real_of(y));
	return overflow_if(__builtin_mul_overflow(x->integer, y.integer, &x->integer));
}

/* Integers give an integer if the division is exact. */
static enum fault
divide(struct number *x, struct number y)
{
	if (!x->is_float && !y.is_float &&
	    (y.integer == 0 || y.integer == -1 || x->integer % y.integer == 0))
		return quotient(&x->integer, y.integer);
	if (real_of(y) == 0 && real_of(*x) != 0)
		return FAULT_ZERO_DIVISOR;
	return set_real(x, real_of(*x) / real_of(y));
}

static enum fault
raise_integer(int64_t *x, uint64_t exponent)
{
	int64_t base = *x;

	for (*x = 1; exponent > 0; exponent /= 2)
		if ((exponent % 2 == 1 && __builtin_mul_overflow(*x, base, x)) ||
		    (exponent > 1 && __builtin_mul_overflow(base, base, &base)))
			return FAULT_INT_OVERFLOW;
	return FAULT_NONE;
}

/* Integers give an integer if there is one. */
static enum fault
power(struct number *x, struct number y)
{
	bool integers = !x->is_float && !y.is_float;

	if (real_of(*x) == 0 && real_of(y) < 0)
		return FAULT_ZERO_DIVISOR;
	if (integers && (y.integer >= 0 || magnitude_of(x->integer) == 1))
		return raise_integer(&x->integer, magnitude_of(y.integer));
	return set_real(x, pow(real_of(*x), real_of(y)));
}

/* Between equals, -0.0 is less than the other zeros, and else a float wins over an integer. */
static enum fault
choose(struct number *x, struct number y, int wanted_order)
{
	int order = number_compare(y, *x);

	if (order == 0)
		order = !signbit(real_of(y)) - !signbit(real_of(*x));
	if (order == 0 ? y.is_float : order * wanted_order > 0)
		*x = y;
	return FAULT_NONE;
}

static double
logarithm(double x)
{
	return x > 0 ? log(x) : NAN;
}

enum fault
evaluable_binary(struct value name, struct number *x, struct number y)
{
	if (IS(name, "+") || IS(name, "plus"))
		return add(x, y);
	if (IS(name, "-"))
		return subtract(x, y);
	if (IS(name, "*"))
		return multiply(x, y);
	if (IS(name, "/"))
		return divide(x, y);
	if (IS(name, "max") || IS(name, "min"))
		return choose(x, y, IS(name, "max") ? 1 : -1);
	if (IS(name, "**") || IS(name, "^"))
		return power(x, y);

	/* Tried even on floats, to tell a wrong type from an unknown name. */
	int64_t integer = x->integer;
	enum fault fault = apply_to_integers(name, &integer, y.integer);
	if (fault != FAULT_UNKNOWN && (x->is_float || y.is_float)) {
		*x = x->is_float ? *x : y;
		return FAULT_NOT_INTEGER;
	}
	if (fault != FAULT_UNKNOWN) {
		x->integer = integer;
		return fault;
	}

	double a = real_of(*x), b = real_of(y);
	if (IS(name, "atan2") || IS(name, "atan"))
		return set_real(x, atan2(a, b));
	if (IS(name, "log"))
		return set_real(x, a == 1 ? NAN : logarithm(b) / logarithm(a));
	return value_is_named(name, "copysign") ? set_real(x, copysign(a, b)) : FAULT_UNKNOWN;
}

/* Functions of one number */

static enum fault
negate(struct number *x)
{
	return x->is_float ? set_real(x, -x->real) : quotient(&x->integer, -1);
}

static enum fault
absolute(struct number *x)
{
	return signbit(real_of(*x)) ? negate(x) : FAULT_NONE;
}

static enum fault
sign(struct number *x)
{
	int unit = COMPARE(real_of(*x), 0);

	return x->is_float ? set_real(x, unit) : set_integer(x, unit);
}

static enum fault
to_integer(struct number *x, double (*rounding)(double))
{
	if (!x->is_float)
		return FAULT_NONE;

	double whole = rounding(x->real);
	return whole >= -0x1p63 && whole < 0x1p63 ? set_integer(x, (int64_t)whole)
	                                          : FAULT_INT_OVERFLOW;
}

static enum fault
apply_to_integer(struct value name, struct number *x)
{
	if (x->is_float)
		return FAULT_NOT_INTEGER;
	if (IS(name, "\\"))
		return set_integer(x, ~x->integer);
	if (IS(name, "succ"))
		return add(x, (struct number){ .integer = 1 });
	return x->integer > 0 ? set_integer(x, 63 - __builtin_clzll((uint64_t)x->integer))
	                      : FAULT_NOT_POSITIVE;
}

static double
binary_logarithm(double x)
{
	return x > 0 ? log2(x) : NAN;
}

static double
decimal_logarithm(double x)
{
	return x > 0 ? log10(x) : NAN;
}

static double
cotangent(double x)
{
	return x != 0 ? 1 / tan(x) : NAN;
}

static double
arc_cotangent(double x)
{
	return atan(1 / x);
}

static enum fault
apply_to_real(struct value name, struct number *x)
{
	static const struct {
		const char *name;
		double (*apply)(double);
	} functions[] = {
		{ "sqrt", sqrt },
		{ "exp", exp },
		{ "log", logarithm },
		{ "log2", binary_logarithm },
		{ "log10", decimal_logarithm },
		{ "sin", sin },
		{ "cos", cos },
		{ "tan", tan },
		{ "cot", cotangent },
		{ "asin", asin },
		{ "acos", acos },
		{ "atan", atan },
		{ "acot", arc_cotangent },
		{ "sinh", sinh },
		{ "cosh", cosh },
		{ "tanh", tanh },
		{ "asinh", asinh },
		{ "acosh", acosh },
		{ "atanh", atanh },
	};

	for (size_t i = 0; i < COUNT_OF(functions); i++)
		if (value_is_named(name, functions[i].name))
			return set_real(x, functions[i].apply(real_of(*x)));
	return FAULT_UNKNOWN;
}

enum fault
evaluable_unary(struct value name, struct number *x)
{
	double whole;

	if (IS(name, "-"))
		return negate(x);
	if (IS(name, "+"))
		return FAULT_NONE;
	if (IS(name, "abs"))
		return absolute(x);
	if (IS(name, "sign"))
		return sign(x);
	if (IS(name, "float"))
		return set_real(x, real_of(*x));
	if (IS(name, "round") || IS(name, "integer"))
		return to_integer(x, round);
	if (IS(name, "floor"))
		return to_integer(x, floor);
	if (IS(name, "ceiling"))
		return to_integer(x, ceil);
	if (IS(name, "trunc") || value_is_named(name, "truncate"))
		return to_integer(x, trunc);
	if (IS(name, "\\") || IS(name, "succ") || IS(name, "msb"))
		return apply_to_integer(name, x);
	if (value_is_named(name, "float_integer_part"))
		return x->is_float ? set_real(x, trunc(x->real)) : FAULT_NONE;
	if (value_is_named(name, "float_fractional_part"))
		return x->is_float ? set_real(x, modf(x->real, &whole)) : set_integer(x, 0);
	return apply_to_real(name, x);
}

enum fault
evaluable_constant(struct value name, struct number *x)
{
	if (IS(name, "pi"))
		return set_real(x, M_PI);
	if (IS(name, "e"))
		return set_real(x, M_E);
	if (IS(name, "epsilon"))
		return set_real(x, DBL_EPSILON);
	if (value_is_named(name, "max_integer"))
		return set_integer(x, INT64_MAX);
	return value_is_named(name, "min_integer") ? set_integer(x, INT64_MIN) : FAULT_UNKNOWN;
}
