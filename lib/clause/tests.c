/* tests.c - tell whether a test holds of a message. */
#include "clause/examining.h"
#include "condition/comparison.h"

/* Working out one field may run another comparison, so all are known before any is laid out. */
static NEVER_INLINE bool
formula_holds(struct examiner *examiner, const struct test *test)
{
	const struct field_reading *end = test->readings + test->reading_count;
	const struct formula *formula = test->formula;
	struct value unbound[1];

	for (const struct field_reading *reading = test->readings; reading < end; reading++)
		if (!datum_exists(place_datum(examiner, reading->place)))
			return false;
	for (const struct field_reading *reading = test->readings; reading < end; reading++) {
		struct value value = reading->place->datum.value;

		examiner->fields[reading->field] =
		    value_exists(value) || formula->kind == FORMULA_COMPARISON ? value
									       : ATOM("true");
	}
	if (formula->kind == FORMULA_COMPARISON)
		return comparison_holds(formula->comparison, examiner->fields, unbound,
		                        &examiner->fault);
	return pattern_match_event(formula->pattern, &(struct event){ .fields = examiner->fields },
	                           unbound);
}

bool
step_holds(struct examiner *examiner, const struct test *test)
{
	if (UNLIKELY(test->kind == TEST_FORMULA))
		return formula_holds(examiner, test);

	const struct datum *datum = place_datum(examiner, test->place);
	if (test->kind == TEST_SET)
		return datum_is_set(datum);
	if (!value_is_atom(datum->value))
		return value_exists(datum->value) && formula_holds(examiner, test);
	for (size_t i = 0; i < test->words.count; i++)
		if (value_equal_atomic(test->words.items[i], datum->value))
			return !test->words.are_refused;
	return test->words.are_refused;
}

bool
test_holds(struct examiner *examiner, const struct test *test)
{
	while (test->kind > TEST_TRUE) {
		bool holds = step_holds(examiner, test);

		if (UNLIKELY(examiner->trail != NULL))
			trail_ask_step(examiner, test, holds);
		test = holds ? test->if_so : test->if_not;
	}
	return test->kind == TEST_TRUE;
}
