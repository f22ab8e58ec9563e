/* evaluate.h - arithmetic on templates. Sums of small integers, which are most of what rules
 * compute, are done in place; anything else is built, and given to term/arithmetic.h. */
#ifndef LOGIC_EVALUATE_H
#define LOGIC_EVALUATE_H

#include "logic/machine.h"
#include "term/keep.h"

/* The slow halves of the two functions below. */
struct value evaluate_built(struct machine *machine, struct value template, struct value *slots);
unsigned evaluate_order_built(struct machine *machine, const struct value *templates,
                              struct value *slots);

/* What a template stands for, if that is plain without building it. */
static ALWAYS_INLINE struct value
operand(struct value template, const struct value *slots)
{
	if (value_is_slot(template) && !slot_is(template, SLOT_FIRST))
		return value_resolve(slots[slot_number(template)]);
	return template;
}

static ALWAYS_INLINE bool
both_small(struct value a, struct value b)
{
	return value_tag(a) == TAG_SMALL && value_tag(b) == TAG_SMALL;
}

static ALWAYS_INLINE unsigned
accept_of(int order)
{
	return order < 0 ? ACCEPT_LESS : order > 0 ? ACCEPT_GREATER : ACCEPT_EQUAL;
}

/* A number, or NO_VALUE after raising an error. */
static ALWAYS_INLINE struct value
evaluate_template(struct machine *machine, struct value template, struct value *slots)
{
	bool adds = value_has_functor(template, ATOM("+"), 2);

	if (adds || value_has_functor(template, ATOM("-"), 2)) {
		struct value a = operand(value_arguments(template)[0], slots);
		struct value b = operand(value_arguments(template)[1], slots);

		if (both_small(a, b))
			return value_from_integer(
			    machine_heap(machine),
			    value_integer(a) + (adds ? value_integer(b) : -value_integer(b)));
	}
	return evaluate_built(machine, template, slots);
}

/* The ACCEPT_ bit for how two expressions compare, or 0 after raising an error. */
static ALWAYS_INLINE unsigned
evaluate_order(struct machine *machine, const struct value *templates, struct value *slots)
{
	struct value a = operand(templates[0], slots), b = operand(templates[1], slots);

	if (!both_small(a, b))
		return evaluate_order_built(machine, templates, slots);
	return accept_of(COMPARE(value_integer(a), value_integer(b)));
}

#endif
