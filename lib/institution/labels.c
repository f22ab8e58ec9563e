/* labels.c - refuse a clause in which Sender, Receiver or Content would mean two things.
 *
 * In the condition of a norm that a clause makes, those names stand for the act that the norm
 * will judge. If the clause's head has bound one already, the norm would silently say
 * something else: [Receiver=Sender] would be stored as [bob=alice]. */
#include "institution/conditions.h"
#include "institution/slips.h"
#include "logic/reading.h"
#include "term/keep.h"
#include "term/label.h"

/* A bit for each label. */
struct labels {
	unsigned in_conditions, elsewhere;
};

static void
find_labels(const struct store *store, struct value term, bool is_made, unsigned *found,
            struct labels *labels)
{
	for (; value_is_compound(term); term = value_argument(term, value_arity(term) - 1)) {
		const struct relation *relation =
		    is_made ? store_find_relation(store, value_name(term), value_arity(term))
			    : NULL;
		size_t condition = relation != NULL && relation->is_norm ? NORM_CONDITION : 0;

		is_made = is_made || slips_is_maker(term);
		for (size_t i = 1; i < value_arity(term); i++)
			find_labels(store, value_argument(term, i - 1), is_made,
			            i == condition ? &labels->in_conditions : found, labels);
		if (condition == value_arity(term))
			found = &labels->in_conditions;
	}
	if (value_is_variable(term) && label_is_role(value_label(term)))
		*found |= 1U << value_label(term);
}

static bool
has_role(const struct prolog_result *result)
{
	for (size_t i = 0; i < result->variable_count; i++)
		if (label_is_role(value_label(result->variables[i].variable)))
			return true;
	return false;
}

void
labels_gather(struct slips *slips, struct reading *reading)
{
	struct value term = reading->result.term;

	if (value_has_functor(term, ATOM(":-"), 2) && has_role(&reading->result))
		*ARRAY_PUSH(slips->clauses) =
		    (struct labelled_clause){ value_copy(&reading->workspace, term,
			                                 &reading->program->arena),
			                      reading_site(reading, value_arguments(term)) };
}

void
labels_check(const struct labelled_clause *clause, const struct store *store, struct diag *diag)
{
	static const char *const instead[] = { "", "From", "To", "Body" };
	struct labels made = { 0 }, head = { 0 };

	find_labels(store, clause->term, false, &made.elsewhere, &made);
	find_labels(store, value_argument(clause->term, 0), false, &head.elsewhere, &head);
	for (unsigned label = LABEL_SENDER; label <= LABEL_CONTENT; label++)
		if ((made.in_conditions & head.elsewhere) >> label & 1)
			site_error(diag, clause->site,
			           "in a norm's condition, %s is part of the act that the norm "
			           "will judge: give the one in this head another name, such as %s",
			           label_role_name((uint8_t)label).bytes, instead[label]);
}
