/* order.c - compare and sort terms. */
#include "term/order.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "term/arithmetic.h"

static int
rank(struct value term)
{
	if (value_is_variable(term))
		return 0;
	return value_is_number(term) ? 1 : value_is_atom(term) ? 2 : 3;
}

/* a is an integer past 64 bits. */
static int
compare_digits(struct value a, struct value b)
{
	struct span left = value_digits(a);
	int sign = left.bytes[0] == '-' ? -1 : 1;
	double real;

	if (value_is_float(b) && float_parse(left, &real))
		return real < value_float(b) ? -1 : 1;
	if (!value_is_box(b, BOX_DIGITS))
		return sign;

	struct span right = value_digits(b);
	if ((right.bytes[0] == '-') != (sign < 0))
		return sign;
	return sign * (left.length != right.length ? COMPARE(left.length, right.length)
	                                           : span_compare(left, right));
}

static int
compare_numbers(struct value a, struct value b)
{
	struct number left, right;

	if (value_is_box(a, BOX_DIGITS))
		return compare_digits(a, b);
	if (value_is_box(b, BOX_DIGITS))
		return -compare_digits(b, a);
	number_of_value(a, &left);
	number_of_value(b, &right);

	int result = number_compare(left, right);
	if (result != 0 || !(left.is_float || right.is_float))
		return result;
	if (left.is_float != right.is_float)
		return left.is_float ? -1 : 1;
	return COMPARE(!signbit(left.real), !signbit(right.real));
}

static int
compare_leaves(const struct order *order, struct value a, struct value b)
{
	if (value_tag(a) == TAG_SMALL && value_tag(b) == TAG_SMALL)
		return COMPARE(value_integer(a), value_integer(b));
	if (rank(a) != rank(b))
		return COMPARE(rank(a), rank(b));
	if (value_is_number(a))
		return compare_numbers(a, b);
	if (value_is_atom(a)) {
		budget_charge(order->budget, value_text(&a).length / BYTES_A_STEP);
		return span_compare(value_text(&a), value_text(&b));
	}
	if (order->variables_alike)
		return 0;
	return COMPARE(value_variable(a)->identity, value_variable(b)->identity);
}

static int
compare(const struct order *order, struct value a, struct value b, size_t depth)
{
	while (!value_same(a, b)) {
		if (!value_is_compound(a) || !value_is_compound(b))
			return compare_leaves(order, a, b);
		if (value_arity(a) != value_arity(b))
			return COMPARE(value_arity(a), value_arity(b));
		if (!budget_descend(order->budget, a, depth))
			return 1;

		size_t last = value_arity(a) - 1;
		int result = compare(order, value_name(a), value_name(b), depth + 1);
		for (size_t i = 0; i < last && result == 0; i++)
			result =
			    compare(order, value_argument(a, i), value_argument(b, i), depth + 1);
		if (result != 0)
			return result;
		a = value_argument(a, last);
		b = value_argument(b, last);
	}
	return 0;
}

int
order_compare(const struct order *order, struct value a, struct value b)
{
	if (order->budget->spent != SPENT_NOTHING)
		return 1;

	int result = compare(order, value_resolve(a), value_resolve(b), 0);
	if (UNLIKELY(order->budget->spent != SPENT_NOTHING))
		budget_blame(order->budget, a);
	return result;
}

static int
compare_keys(const struct order *order, struct value a, struct value b)
{
	if (order->key > 0) {
		a = value_argument(a, order->key - 1);
		b = value_argument(b, order->key - 1);
	}
	budget_charge(order->budget, 1);
	return order->descending ? order_compare(order, b, a) : order_compare(order, a, b);
}

/* spare has room for half the items. */
static void
merge_sort(const struct order *order, struct value *items, size_t count, struct value *spare)
{
	size_t half = count / 2, left = 0, right = half, merged = 0;

	if (count < 2)
		return;
	merge_sort(order, items, half, spare);
	merge_sort(order, items + half, count - half, spare);
	memcpy(spare, items, half * sizeof *items);
	while (left < half) {
		if (right < count && compare_keys(order, items[right], spare[left]) < 0)
			items[merged++] = items[right++];
		else
			items[merged++] = spare[left++];
	}
}

void
order_sort(const struct order *order, struct value *items, size_t count)
{
	struct value few[32];
	struct value *spare =
	    count / 2 <= COUNT_OF(few) ? few : memory_allocate(count / 2 * sizeof *spare);

	merge_sort(order, items, count, spare);
	if (spare != few)
		free(spare);
}

size_t
order_drop_repeats(const struct order *order, struct value *items, size_t count)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++)
		if (kept == 0 || compare_keys(order, items[kept - 1], items[i]) != 0)
			items[kept++] = items[i];
	return kept;
}
