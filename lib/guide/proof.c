/* proof.c - which items must have values, given the way that a branch went. */
#include "guide/proof.h"

#include "guide/check.h"

const struct item **
proof_fields(const struct plan *plan)
{
	const struct vocabulary *vocabulary = &plan->branches.vocabulary;
	const struct item **fields = memory_zeroed(vocabulary->paths.count, sizeof(struct item *));

	for (size_t i = 0; i < vocabulary->paths.count; i++) {
		const struct name *name = plan_name(plan, path_root(vocabulary->paths.items[i]));

		for (size_t j = 0; name != NULL && name->item_count == 1 && j < plan->items.count;
		     j++)
			if (plan->items.items[j]->name == name)
				fields[i] = plan->items.items[j];
	}
	return fields;
}

static uint64_t
lanes_of(const struct item *item, const uint64_t *lanes)
{
	return item != NULL ? lanes[item->number] : 0;
}

static uint64_t
lanes_read(const struct formula *atom, const struct item *const *fields, const uint64_t *lanes)
{
	uint64_t read = 0;

	for (size_t i = 0; atom->kind == FORMULA_COMPARISON && i < atom->comparison->field_count;
	     i++)
		read |= lanes_of(fields[atom->comparison->fields[i]], lanes);
	for (size_t i = 0; atom->kind == FORMULA_PATTERN && i < atom->pattern->field_count; i++)
		read |= lanes_of(fields[atom->pattern->fields[i].field], lanes);
	if (atom->kind == FORMULA_PATTERN && atom->pattern->flag != NO_FIELD)
		read |= lanes_of(fields[atom->pattern->flag], lanes);
	return read;
}

/* A test that reads an absent field is false. The parser has capped the depth. */
uint64_t
proof_lanes(const struct formula *formula, bool outcome, const struct item *const *fields,
            const uint64_t *lanes)
{
	enum formula_kind kind = formula->kind;

	if (kind == FORMULA_NOT)
		return proof_lanes(formula->right, !outcome, fields, lanes);
	if (kind == FORMULA_AND || kind == FORMULA_OR || kind == FORMULA_IMPLIES) {
		uint64_t left =
		    proof_lanes(formula->left, outcome != (kind == FORMULA_IMPLIES), fields, lanes);
		uint64_t right = proof_lanes(formula->right, outcome, fields, lanes);
		bool needs_both = outcome == (kind == FORMULA_AND);

		return needs_both ? left | right : left & right;
	}
	return outcome ? lanes_read(formula, fields, lanes) : 0;
}
