/* comparison.c - evaluate comparisons. */
#include "condition/comparison.h"

#include "base/number.h"
#include "base/regex.h"
#include "condition/expression.h"
#include "condition/function.h"
#include "condition/pattern.h"

const char *const relation_spellings[EXPRESSION_KIND_COUNT] = {
	[EXPRESSION_EQUAL] = "==",   [EXPRESSION_UNEQUAL] = "!=", [EXPRESSION_LESS] = "<",
	[EXPRESSION_AT_MOST] = "<=", [EXPRESSION_GREATER] = ">",  [EXPRESSION_AT_LEAST] = ">=",
	[EXPRESSION_MATCHES] = "=~", [EXPRESSION_IN] = "in",
};

#define NO_NUMBER                                                                               \
	" has one with a comma, a space or a unit in it: write it as 12000.5, or for CSV give " \
	"--decimal-comma or --decimal-point"

const char comparison_field_is_no_number[] = "a rule needs a number where this record" NO_NUMBER;
const char comparison_variable_is_no_number[] =
    "a rule needs a number where a variable, from this record or an earlier one," NO_NUMBER;

/* Nothing gets bound: a comparison with an unbound variable is false before that could happen. */
struct operands {
	const struct value *fields;
	struct value *bindings;
	const char **fault;
	bool is_typed, is_lenient;
};

/* Of a function, its name. */
static struct value
value_of(const struct expression *leaf, struct operands operands)
{
	if (leaf->kind == EXPRESSION_FIELD)
		return operands.fields[leaf->field];
	return value_is_slot(leaf->value) ? operands.bindings[slot_number(leaf->value)]
	                                  : leaf->value;
}

static bool
is_literal(const struct expression *expression)
{
	return expression->kind == EXPRESSION_TERM && !value_is_slot(expression->value);
}

static bool
is_computed(const struct expression *expression)
{
	return expression->kind >= EXPRESSION_SUPPLIED;
}

/* An integer past 64 bits is read as the nearest float. */
static bool
read_number(struct value value, struct number *number)
{
	struct spelling room;

	if (value_is_compound(value))
		return false;
	if (number_of_value(value, number))
		return true;

	struct span text = value_spell(&value, &room);
	while (text.length > 0 && text.bytes[0] == ' ')
		text = (struct span){ text.bytes + 1, text.length - 1 };
	while (text.length > 0 && text.bytes[text.length - 1] == ' ')
		text.length--;
	number->is_float = !integer_parse(text, &number->integer);
	return !number->is_float || float_parse(text, &number->real);
}

/* For a leaf that had to be a number, and is not. Text such as 12,000 or $5 is one to a person,
 * so to call the comparison false could hide a violation. Returns false. */
static bool
doubt(const struct expression *leaf, struct operands operands)
{
	struct value value = value_of(leaf, operands);
	struct span text = value_is_atom(value) ? value_text(&value) : SPAN("");
	size_t digits = 0;

	for (size_t i = 0; i < text.length; i++) {
		if (is_digit(text.bytes[i]))
			digits++;
		else if (!(text.bytes[i] & 0x80) &&
		         strchr(i == 0 ? " ,.'$%(+-" : " ,.'$%)", text.bytes[i]) == NULL)
			return false;
	}
	if (digits > 0 && !operands.is_lenient)
		*operands.fault = value_is_slot(leaf->value) ? comparison_variable_is_no_number
		                                             : comparison_field_is_no_number;
	return false;
}

bool
comparison_read_number(struct value value, struct number *number, const char **fault)
{
	return value_exists(value) && (read_number(value, number) ||
	                               doubt(&(struct expression){ .kind = EXPRESSION_FIELD },
	                                     (struct operands){ &value, .fault = fault }));
}

/* False if it has no value, as for text that is no number, or a division by zero. */
static bool
compute(const struct expression *expression, struct operands operands, struct number *result)
{
	struct number y;

	if (expression->kind != EXPRESSION_FUNCTION) {
		struct value value = value_of(expression, operands);

		return value_exists(value) &&
		       (read_number(value, result) || doubt(expression, operands));
	}
	return compute(expression->left, operands, result) &&
	       (expression->right == NULL || compute(expression->right, operands, &y)) &&
	       function_apply(expression->value, result, expression->right != NULL ? &y : NULL,
	                      operands.is_typed, operands.fault);
}

static bool
read_date(struct date_reader *dates, struct span text, struct instant *instant)
{
	return text.length >= strlen("2000-01-01") && text.bytes[4] == '-' &&
	       text.bytes[7] == '-' && is_digit(text.bytes[0]) &&
	       date_read(dates, text, instant) == DATE_READ;
}

/* Two long integers may round to one float, and then their digits decide. */
static int
order_numbers(struct value a, struct value b, struct number x, struct number y)
{
	int order = number_compare(x, y);

	if (order != 0 || !value_is_box(a, BOX_DIGITS) || !value_is_box(b, BOX_DIGITS))
		return order;

	struct span left = value_digits(a), right = value_digits(b);
	order = left.length != right.length ? (left.length > right.length ? 1 : -1)
	                                    : span_compare(left, right);
	return x.real < 0 ? -order : order;
}

/* False if the two sides have no order, as a number and a word have not. */
static bool
find_order(const struct expression *relation, struct operands operands, int *order)
{
	struct number x, y;
	struct instant s, t;

	if ((is_computed(relation->left) || is_computed(relation->right)) &&
	    !(operands.is_typed && value_is_atom(value_of(relation->left, operands)) &&
	      relation->left->kind != EXPRESSION_FUNCTION)) {
		if (!compute(relation->left, operands, &x) ||
		    !compute(relation->right, operands, &y))
			return false;
		*order = number_compare(x, y);
		return true;
	}

	struct value a = value_of(relation->left, operands),
		     b = value_of(relation->right, operands);
	bool is_text = operands.is_typed && value_is_atom(a) && value_is_atom(b);
	int numbers = is_text ? 0 : read_number(a, &x) + read_number(b, &y);
	if (numbers == 2)
		*order = order_numbers(a, b, x, y);
	else if (numbers == 1)
		return doubt(read_number(a, &x) ? relation->right : relation->left, operands);
	else if (!value_is_atom(a) || !value_is_atom(b))
		return false;
	else if (!is_text && read_date(relation->dates, value_text(&a), &s) &&
	         read_date(relation->dates, value_text(&b), &t))
		*order = instant_compare(s, t);
	else
		*order = span_compare(value_text(&a), value_text(&b));
	return true;
}

/* Of two terms of the rule, such as [?a, ?b] and [1, _], whose variables are all bound. The parser
 * caps their depth, and so this recursion. */
static bool
templates_agree(struct value a, struct value b, struct value *bindings)
{
	while (value_is_compound(a) && value_is_compound(b)) {
		size_t last = compound_arity(a) - 1;

		if (!value_has_functor(b, value_name(a), last + 1))
			return false;
		for (size_t i = 0; i < last; i++)
			if (!templates_agree(value_arguments(a)[i], value_arguments(b)[i],
			                     bindings))
				return false;
		a = value_arguments(a)[last];
		b = value_arguments(b)[last];
	}
	if (value_same(a, WILDCARD) || value_same(b, WILDCARD))
		return true;
	if (value_is_slot(a))
		return template_fits(b, bindings[slot_number(a)], bindings);
	if (value_is_slot(b))
		return template_fits(a, bindings[slot_number(b)], bindings);
	return !value_is_compound(a) && literal_fits(a, b);
}

/* Of two sides that are not computed. Variables never convert. */
static bool
are_equal(const struct expression *left, const struct expression *right, struct operands operands)
{
	struct value a = value_of(left, operands), b = value_of(right, operands);

	if (operands.is_typed && value_is_atom(a) && value_is_atom(b))
		return values_identical(a, b);
	if (is_literal(right))
		return is_literal(left) ? templates_agree(a, b, operands.bindings)
		                        : template_fits(b, a, operands.bindings);
	if (is_literal(left))
		return template_fits(a, b, operands.bindings);
	return values_identical(a, b) || (left->kind == EXPRESSION_FIELD &&
	                                  right->kind == EXPRESSION_FIELD && numerals_equal(a, b));
}

/* The items of a list in the rule are terms of the rule; those of any other are values. */
static bool
is_member(const struct expression *left, const struct expression *right, struct operands operands)
{
	struct value list = value_of(right, operands);
	struct number x = { 0 }, y;

	if (is_computed(left) && !compute(left, operands, &x))
		return false;
	for (; value_is_cons(list); list = value_arguments(list)[1]) {
		struct expression item = { EXPRESSION_TERM, .value = value_arguments(list)[0] };

		if (value_same(item.value, WILDCARD))
			return true;
		if (is_computed(left)) {
			if (compute(&item, operands, &y) && number_compare(x, y) == 0)
				return true;
		} else if (is_literal(right) ? are_equal(left, &item, operands)
		           : is_literal(left)
		               ? template_fits(left->value, item.value, operands.bindings)
		               : values_identical(value_of(left, operands), item.value)) {
			return true;
		}
	}
	return value_is_slot(list) &&
	       (value_same(list, WILDCARD) ||
	        is_member(left, &(struct expression){ EXPRESSION_TERM, .value = list }, operands));
}

static bool
matches(const struct expression *relation, struct operands operands)
{
	struct value value = value_of(relation->left, operands);
	struct spelling room;

	return !value_is_compound(value) &&
	       regex_matches(relation->regex, value_spell(&value, &room), operands.fault);
}

static bool
order_satisfies(enum expression_kind kind, int order)
{
	enum { BELOW = 1, LEVEL = 2, ABOVE = 4 };
	static const uint8_t accepted[EXPRESSION_KIND_COUNT] = {
		[EXPRESSION_EQUAL] = LEVEL,   [EXPRESSION_UNEQUAL] = BELOW | ABOVE,
		[EXPRESSION_LESS] = BELOW,    [EXPRESSION_AT_MOST] = BELOW | LEVEL,
		[EXPRESSION_GREATER] = ABOVE, [EXPRESSION_AT_LEAST] = LEVEL | ABOVE,
	};

	return accepted[kind] >> ((order > 0) + (order >= 0)) & 1;
}

static bool
is_all_there(const struct comparison *comparison, struct operands operands)
{
	for (size_t i = 0; i < comparison->field_count; i++)
		if (!value_exists(operands.fields[comparison->fields[i]]))
			return false;
	for (uint64_t rest = comparison->variables; rest != 0; rest &= rest - 1)
		if (!value_exists(operands.bindings[__builtin_ctzll(rest)]))
			return false;
	return true;
}

static NEVER_INLINE bool
holds(const struct comparison *comparison, struct operands operands)
{
	const struct expression *relation = comparison->expression;
	const struct expression *left = relation->left, *right = relation->right;
	enum expression_kind kind = relation->kind;
	int order = 0;

	if (!is_all_there(comparison, operands))
		return false;
	if (kind == EXPRESSION_FLAG)
		return flag_is_set(value_of(left, operands));
	if (kind == EXPRESSION_MATCHES)
		return matches(relation, operands);
	if (kind == EXPRESSION_IN)
		return is_member(left, right, operands);
	if (kind <= EXPRESSION_UNEQUAL && !is_computed(left) && !is_computed(right))
		return are_equal(left, right, operands) == (kind == EXPRESSION_EQUAL);
	return find_order(relation, operands, &order) && order_satisfies(kind, order);
}

/* Two small integers are the usual case. */
bool
comparison_holds(const struct comparison *comparison, const struct value *fields,
                 const struct value *bindings, const char **fault)
{
	const struct expression *relation = comparison->expression;
	struct operands operands = { fields, (struct value *)bindings, fault, comparison->is_typed,
		                     comparison->is_lenient };

	if (relation->kind >= EXPRESSION_EQUAL && relation->kind <= EXPRESSION_AT_LEAST) {
		struct value a = value_of(relation->left, operands),
			     b = value_of(relation->right, operands);

		if (value_tag(a) == TAG_SMALL && value_tag(b) == TAG_SMALL)
			return order_satisfies(relation->kind,
			                       COMPARE(value_integer(a), value_integer(b)));
	}
	return holds(comparison, operands);
}

static bool
mentions(const struct expression *expression, struct value variable)
{
	return expression != NULL &&
	       (value_same(expression->value, variable) ||
	        value_tag(expression->value) == TAG_OPEN || mentions(expression->left, variable) ||
	        mentions(expression->right, variable));
}

static uint64_t
unknown_of(const struct expression *side, const struct expression *other)
{
	return side->kind == EXPRESSION_TERM && value_is_slot(side->value) &&
	               !mentions(other, side->value)
	           ? UINT64_C(1) << slot_number(side->value)
	           : 0;
}

uint64_t
comparison_unknowns(const struct comparison *comparison)
{
	const struct expression *relation = comparison->expression;

	return relation->kind != EXPRESSION_EQUAL ? 0
	                                          : unknown_of(relation->left, relation->right) |
	                                                unknown_of(relation->right, relation->left);
}

struct value
comparison_solve(const struct comparison *comparison, size_t unknown, const struct value *fields,
                 const struct value *bindings, struct arena *arena, const char **fault)
{
	const struct expression *relation = comparison->expression;
	const struct expression *side = value_same(relation->left->value, slot_new(unknown, 0))
	                                    ? relation->right
	                                    : relation->left;
	struct operands operands = { fields, (struct value *)bindings, fault,
		                     .is_typed = comparison->is_typed };
	struct number number;

	if (side->kind != EXPRESSION_FUNCTION)
		return value_of(side, operands);
	return compute(side, operands, &number) ? number_value(arena, number) : NO_VALUE;
}

struct value
comparison_value(const struct comparison *quantity, const struct value *fields,
                 const struct value *bindings, struct arena *arena, const char **fault)
{
	return comparison_solve(quantity, slot_number(quantity->expression->left->value), fields,
	                        bindings, arena, fault);
}

size_t
comparison_variable(const struct comparison *quantity)
{
	const struct expression *equation = quantity->expression;

	return slot_number(value_is_slot(equation->right->value) ? equation->right->value
	                                                         : equation->left->value);
}

bool
comparison_is_of_two_variables(const struct comparison *comparison)
{
	const struct expression *relation = comparison->expression;

	return relation->kind == EXPRESSION_EQUAL && value_is_slot(relation->left->value) &&
	       value_is_slot(relation->right->value);
}

bool
comparison_is_flag(const struct comparison *comparison)
{
	return comparison->expression->kind == EXPRESSION_FLAG;
}

/* True and false fit in any letter case. */
static bool
fits_only_itself(struct value literal)
{
	return value_is_atom(literal) && !value_same(literal, ATOM("true")) &&
	       !value_same(literal, ATOM("false"));
}

bool
comparison_find_words(const struct comparison *comparison, struct arena *arena,
                      struct comparison_words *words)
{
	const struct expression *relation = comparison->expression;
	enum expression_kind kind = relation->kind;
	size_t count = 0;

	if ((kind != EXPRESSION_EQUAL && kind != EXPRESSION_UNEQUAL && kind != EXPRESSION_IN) ||
	    relation->left->kind != EXPRESSION_FIELD || !is_literal(relation->right))
		return false;

	struct value list = kind == EXPRESSION_IN ? relation->right->value
	                                          : value_cons(arena, relation->right->value, NIL);
	for (struct value rest = list; !value_same(rest, NIL);
	     rest = value_arguments(rest)[1], count++)
		if (!value_is_cons(rest) || !fits_only_itself(value_arguments(rest)[0]))
			return false;

	struct value *items = arena_allocate(arena, count * sizeof *items);
	for (size_t i = 0; i < count; i++, list = value_arguments(list)[1])
		items[i] = value_arguments(list)[0];
	*words = (struct comparison_words){ items, count, kind == EXPRESSION_UNEQUAL };
	return true;
}
