/* proposition.c - read a formula about one record, and test it. */
#include "temporal/proposition.h"

#include "temporal/rulebook.h"

enum { FIELDS_MAX = 256 };

/* Fields are fetched as they are needed, for the vocabulary has those of the whole book. */
struct trial {
	const struct subject *subject;
	const struct span *paths;
	const char **fault;
	uint64_t unset;
	struct value bindings[VARIABLES_MAX], fields[FIELDS_MAX];
};

static struct value
fetch(struct trial *trial, size_t field)
{
	if (trial->subject->event != NULL)
		return trial->fields[field] = trial->subject->event->fields[field];
	return trial->fields[field] =
	           trial->subject->field(trial->subject->context, trial->paths[field]);
}

static bool
has_name(const struct subject *subject, struct span name)
{
	if (!value_is_atom(subject->name))
		return false;

	struct span own = value_text(&subject->name);
	return subject->names_equal != NULL ? subject->names_equal(name, own)
	                                    : span_equal(name, own);
}

static bool
pattern_holds(const struct pattern *pattern, struct trial *trial)
{
	const struct subject *subject = trial->subject;
	struct event event = { .fields = trial->fields };

	if ((pattern->variables & trial->unset) != 0)
		return false;
	if (pattern->flag != NO_FIELD && !value_exists(subject->name))
		return flag_is_set(fetch(trial, (size_t)pattern->flag));
	if (value_exists(pattern->name) && !has_name(subject, value_text(&pattern->name)))
		return false;
	if (subject->event != NULL)
		return pattern_match_event(pattern, subject->event, trial->bindings);
	for (size_t i = 0; i < pattern->field_count; i++)
		fetch(trial, pattern->fields[i].field);
	if (value_exists(pattern->term))
		event.roles[ROLE_CONTENT] = subject->field(subject->context, SPAN("content"));
	return pattern_match_event(pattern, &event, trial->bindings);
}

/* The parser has capped the depth. */
static bool
holds(const struct formula *formula, struct trial *trial)
{
	switch (formula->kind) {
	case FORMULA_PATTERN:
		return pattern_holds(formula->pattern, trial);
	case FORMULA_COMPARISON:
		for (size_t i = 0; i < formula->comparison->field_count; i++)
			fetch(trial, formula->comparison->fields[i]);
		return comparison_holds(formula->comparison, trial->fields, trial->bindings,
		                        trial->fault);
	case FORMULA_NOT:
		return !holds(formula->right, trial);
	case FORMULA_AND:
		return holds(formula->left, trial) && holds(formula->right, trial);
	case FORMULA_OR:
		return holds(formula->left, trial) || holds(formula->right, trial);
	case FORMULA_IMPLIES:
		return !holds(formula->left, trial) || holds(formula->right, trial);
	case FORMULA_IFF:
		return holds(formula->left, trial) == holds(formula->right, trial);
	default:
		return formula->kind == FORMULA_TRUE;
	}
}

bool
proposition_holds(const struct rulebook *book, const struct rule *rule,
                  const struct subject *subject, const char **fault)
{
	struct trial trial;

	trial.subject = subject;
	trial.paths = book->vocabulary.paths.items;
	trial.fault = fault;
	trial.unset = 0;
	for (size_t i = 0; i < rule->variable_count; i++) {
		trial.bindings[i] = subject->bindings[i];
		trial.unset |= (uint64_t)!value_exists(trial.bindings[i]) << i;
	}
	return holds(rule->formula, &trial);
}

/* The first part that is not about one record, or NULL. */
static const struct formula *
first_misfit(const struct formula *formula)
{
	const struct formula *found;

	switch (formula->kind) {
	case FORMULA_TRUE:
	case FORMULA_FALSE:
		return NULL;
	case FORMULA_PATTERN:
		return value_exists(formula->pattern->space) ||
		               (value_exists(formula->pattern->term) &&
		                template_is_of_event(formula->pattern->term))
		           ? formula
		           : NULL;
	case FORMULA_COMPARISON:
		return formula->right;
	case FORMULA_NOT:
		return first_misfit(formula->right);
	case FORMULA_AND:
	case FORMULA_OR:
	case FORMULA_IMPLIES:
	case FORMULA_IFF:
		found = first_misfit(formula->left);
		return found != NULL ? found : first_misfit(formula->right);
	default:
		return formula;
	}
}

bool
proposition_read(struct rulebook *book, const struct yaml_node *node, struct rule *rule,
                 struct diag *diag)
{
	if (!node_expect(node, NODE_TEXT, diag) ||
	    !rulebook_add_condition(book, node->text, node->source, node->offset, diag))
		return false;
	*rule = book->rules.items[book->rules.count - 1];

	const struct formula *misfit = first_misfit(rule->formula);
	if (misfit != NULL)
		return source_error(
		    diag, node->source, misfit->offset,
		    "this condition tests the fields of one record: what has time, counts or "
		    "quantifiers in it belongs in a temporal rule");
	if (book->vocabulary.paths.count > FIELDS_MAX)
		return node_fail(diag, node, "together, the conditions may read at most %d fields",
		                 FIELDS_MAX);
	return true;
}
