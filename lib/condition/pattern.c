/* pattern.c - match patterns to events. */
#include "condition/pattern.h"

#include "event/speech.h"

bool
flag_is_set_slowly(struct value field)
{
	static const char *const spellings[] = { "true", "t", "yes", "y", "1", "1.0" };

	if (!value_is_atom(field))
		return value_is_number(field) && numerals_equal(field, value_small(1));

	struct span text = value_text(&field);
	for (size_t i = 0; i < COUNT_OF(spellings); i++)
		if (span_equal_folded(text, span_of(spellings[i])))
			return true;
	return false;
}

bool
template_is_of_event(struct value term)
{
	return speech_is_act(term) || value_has_functor(term, ATOM("event"), 1) ||
	       value_has_functor(term, ATOM("timer"), 1);
}

/* Two numbers still go by value, as a log without a signature may spell a float as 2. */
static ALWAYS_INLINE bool
argument_fits(const struct pattern *pattern, size_t place, struct value value,
              struct value *bindings)
{
	struct value template = value_arguments(pattern->term)[place];

	if (value_same(template_bind(template, value, bindings), value))
		return true;
	if (pattern->is_typed && !value_is_slot(template) &&
	    (value_is_atom(template) || value_is_atom(value)))
		return value_equal_atomic(template, value);
	return template_fits(template, value, bindings);
}

/* Content that is no list stands for a list of itself. */
static bool
content_fits(const struct pattern *pattern, struct value content, struct value *bindings)
{
	size_t arity = compound_arity(pattern->term);

	if (!value_exists(content) || value_same(content, NIL))
		return false;
	if (!value_is_cons(content))
		return arity == 1 && argument_fits(pattern, 0, content, bindings);
	for (size_t i = 0; i < arity; i++, content = value_argument(content, 1))
		if (!value_is_cons(content) ||
		    !argument_fits(pattern, i, value_argument(content, 0), bindings))
			return false;
	return value_same(content, NIL);
}

static bool
term_fits(const struct pattern *pattern, struct value term, struct value *bindings)
{
	size_t arity = compound_arity(pattern->term);

	if (!value_has_functor(term, value_name(pattern->term), arity))
		return false;
	for (size_t i = 0; i < arity; i++)
		if (!argument_fits(pattern, i, value_argument(term, i), bindings))
			return false;
	return true;
}

static bool
arguments_fit(const struct pattern *pattern, const struct event *event, struct value *bindings)
{
	struct value template = pattern->term, term = event->term;
	bool is_of_event = !pattern->is_typed && template_is_of_event(template);

	if (is_of_event && value_has_functor(template, ATOM("timer"), 1) && !value_exists(term) &&
	    speech_is_timer(event))
		return template_fits(value_arguments(template)[0], event->roles[ROLE_TIME],
		                     bindings);
	if (is_of_event)
		term = speech_term(event);
	else if (!value_exists(term) || speech_is_act(term))
		return content_fits(pattern, event->roles[ROLE_CONTENT], bindings);
	return value_exists(term) && term_fits(pattern, term, bindings);
}

static NEVER_INLINE bool
match_in_full(const struct pattern *pattern, const struct event *event, struct value *bindings)
{
	for (size_t i = 0; i < pattern->field_count; i++) {
		struct value field = event->fields[pattern->fields[i].field];

		if (!value_exists(field) ||
		    !template_fits(pattern->fields[i].template, field, bindings))
			return false;
	}
	return !value_exists(pattern->space) &&
	       (!value_exists(pattern->term) || arguments_fit(pattern, event, bindings));
}

/* The usual cases are settled here with no call. To begin again in full does no harm, as what
 * has been bound so far would be bound the same. */
bool
pattern_match_event(const struct pattern *pattern, const struct event *event,
                    struct value *bindings)
{
	const struct field_pattern *part = pattern->fields;

	for (size_t left = pattern->field_count; left > 0; left--, part++) {
		struct value field = event->fields[part->field];

		if (!value_exists(field))
			return false;
		if (!value_same(template_bind(part->template, field, bindings), field))
			return match_in_full(pattern, event, bindings);
	}
	return LIKELY((pattern->term.bits | pattern->space.bits) == 0) ||
	       match_in_full(pattern, event, bindings);
}
