/* why_comparison.c - the proofs of comparisons, with the fewest terms of their aggregates. */
#include <stdlib.h>

#include "condition/expression.h"
#include "temporal/accumulator.h"
#include "temporal/aggregate.h"
#include "temporal/why_proof.h"
#include "term/order.h"

struct term {
	const struct proof *proof;
	struct value quantity;
	size_t rank; /* in the order of finding, which is the latest first */
	int way;     /* 1 if the greatest are to come first, or else -1 */
};

/* All that an aggregate takes at a step. Its proof starts with only the near misses. */
struct harvest {
	struct proof proof;
	ARRAY(struct term) terms; /* all, or the latest few if the rest could be counted unread */
	size_t open;              /* terms that the future may yet add */
};

struct trial {
	struct prover *prover;
	const struct piece *piece;
	struct value *bindings; /* with the values of the aggregates */
	struct harvest *harvests;
	size_t count;
};

/* Puts the fields of the step's next event where a comparison will read them. They stay after the
 * last, and are absent if there is none at all. */
static const struct occurrence *
load_fields(struct prover *prover, const struct piece *piece, int64_t step, size_t *cursor)
{
	if (piece->watch == NULL)
		return NULL;

	const struct comparison *comparison = piece->watch->comparison;
	struct inquest inquest = prover_inquest(prover, piece, NULL);
	bool is_first = *cursor == 0;
	const struct occurrence *seen = inquest_next(&inquest, step, cursor);
	for (size_t i = 0; i < comparison->field_count && (is_first || seen != NULL); i++)
		prover->fields[comparison->fields[i]] = seen != NULL ? seen->values[i] : NO_VALUE;
	return seen;
}

/* Faults are the monitor's to report. */
static void
add_term(struct prover *prover, struct harvest *harvest, const struct proof *proof)
{
	const struct piece *aggregate = harvest->proof.piece;
	const struct comparison *quantity = piece_comparison(aggregate);
	struct term term = { proof, .rank = harvest->terms.count };
	const char *fault;

	if (quantity != NULL) {
		load_fields(prover, aggregate, proof->step, &(size_t){ 0 });
		term.quantity =
		    accumulator_admit(aggregate->formula->aggregate,
		                      comparison_value(quantity, prover->fields, proof->bindings,
		                                       &prover->arena, &fault),
		                      &prover->arena, &fault);
		if (!value_exists(term.quantity))
			return;
	}
	*ARRAY_PUSH(harvest->terms) = term;
}

static void
reap_step(struct prover *prover, struct harvest *harvest, int64_t step)
{
	const struct piece *aggregate = harvest->proof.piece;
	const struct aggregate *stated = aggregate->formula->aggregate;
	struct candidates candidates = { .first = &(struct candidate){
					     .bindings = harvest->proof.bindings } };

	if (stated != NULL && stated->own != 0)
		candidates = prover_find_values(prover, aggregate->right, true, step,
		                                harvest->proof.bindings, stated->own);
	harvest->open += candidates.is_partial;
	for (const struct candidate *each = candidates.first; each != NULL; each = each->next) {
		const struct proof *proof = prove(prover, aggregate->right, step, each->bindings);

		if (proof->answer == PROOF_TRUE)
			add_term(prover, harvest, proof);
		else if (proof->answer == PROOF_FALSE)
			proof_list(prover, &harvest->proof, proof);
		else
			harvest->open++;
	}
}

/* The value of an aggregate, were the first `count` of its terms all. */
static struct value
total_of(struct prover *prover, const struct harvest *harvest, size_t count)
{
	const struct aggregate *aggregate = harvest->proof.piece->formula->aggregate;
	struct annals *annals = prover->annals;
	struct accumulator accumulator = { 0 };

	if (aggregate == NULL)
		return value_small((int64_t)count);
	for (size_t i = 0; i < count; i++)
		accumulator_add(&accumulator, aggregate->function, harvest->terms.items[i].quantity,
		                1, &annals->memory, &annals->workspace);

	struct value total = accumulator_value(&accumulator, aggregate, &prover->arena), kept;
	tuple_keep(&annals->workspace, &kept, &total, 1,
	           arena_allocate(&prover->arena, tuple_size(&annals->workspace, &total, 1)));
	accumulator_free(&accumulator, aggregate->function, &annals->memory);
	return kept;
}

/* A count of the steps that match a pattern is known from the index. Its terms each cite one
 * event, and it has no near misses, so only those that will be shown need be read. */
static bool
count_by_index(struct prover *prover, struct proof *proof)
{
	const struct piece *counted = proof->piece->right;
	struct inquest inquest = prover_inquest(prover, counted, proof->bindings);

	return proof->piece->formula->aggregate == NULL && counted->kind == PIECE_PATTERN &&
	       inquest_count(&inquest, proof->step, proof->last, &proof->term_count);
}

static void
reap(struct prover *prover, struct harvest *harvest)
{
	struct proof *proof = &harvest->proof;
	const struct piece *aggregate = proof->piece;
	struct walk walk = prover_walk(prover, aggregate, proof->step);

	proof->step = walk.far;
	proof->last = walk.near;
	if (piece_function(aggregate) >= AGGREGATE_STEP) {
		proof->value = aggregate_clock(
		    aggregate->formula, (uint64_t)proof->step,
		    annals_clock(prover->annals, prover->track, proof->step), &prover->arena);
		return;
	}

	bool is_counted = count_by_index(prover, proof);
	for (; !is_counted || harvest->terms.count < PREMISES_LISTED_MAX; walk.near--) {
		walk.near = prover_seek(prover, aggregate->right, true, walk, proof->bindings);
		if (!walk_has(walk, walk.near))
			break;
		reap_step(prover, harvest, walk.near);
	}
	if (!is_counted)
		proof->term_count = harvest->terms.count;
	proof->terms_needed = proof->term_count;
	proof->value = total_of(prover, harvest, proof->term_count);
}

/* The parser has put the last aggregate of a comparison first in the chain. */
static struct trial
trial_begin(struct prover *prover, const struct piece *piece, int64_t step,
            const struct value *bindings)
{
	struct trial trial = { prover, piece,
		               .bindings = prover_copy(prover, piece, bindings, UINT64_MAX) };

	for (const struct piece *each = piece->right; each != NULL; each = each->left)
		trial.count++;
	trial.harvests = arena_allocate(&prover->arena, trial.count * sizeof *trial.harvests);

	struct harvest *harvest = trial.harvests + trial.count;
	for (const struct piece *each = piece->right; each != NULL; each = each->left) {
		*--harvest =
		    (struct harvest){ .proof = { each, bindings, step, .is_stretch = true } };
		reap(prover, harvest);
		trial.bindings[each->formula->variable] = harvest->proof.value;
	}
	return trial;
}

static void
trial_end(const struct trial *trial)
{
	for (size_t i = 0; i < trial->count; i++)
		free(trial->harvests[i].terms.items);
}

static bool
holds_of(const struct trial *trial, const struct comparison *comparison)
{
	const char *fault;

	return comparison_holds(comparison, trial->prover->fields, trial->bindings, &fault);
}

/* The same, were this the value of the first aggregate. */
static bool
holds_with(const struct trial *trial, const struct comparison *comparison, struct value value)
{
	struct value *binding = &trial->bindings[trial->harvests->proof.piece->formula->variable];

	*binding = value;

	bool truth = holds_of(trial, comparison);
	*binding = trial->harvests->proof.value;
	return truth;
}

/* Whether no term that is still open could change the truth. That is told only of a lone count. */
static bool
is_settled(const struct trial *trial, bool truth)
{
	for (const struct harvest *each = trial->harvests; each < trial->harvests + trial->count;
	     each++) {
		if (each->open > 0 &&
		    (trial->count > 1 || each->proof.piece->formula->aggregate != NULL))
			return false;
		for (size_t more = 1; more <= each->open; more++)
			if (holds_with(trial, trial->piece->formula->comparison,
			               value_small((int64_t)(each->proof.term_count + more))) !=
			    truth)
				return false;
	}
	return true;
}

/* A relation by which the comparison's one aggregate has gone so far up, or down, that to go
 * further would change nothing. Its way is 0 if there is none. */
struct threshold {
	struct comparison comparison;
	struct expression relation;
	int way;
};

static void
find_threshold(const struct trial *trial, struct threshold *threshold)
{
	const struct comparison *comparison = trial->piece->formula->comparison;
	struct expression *relation = &threshold->relation;
	enum expression_kind kind = comparison->expression->kind;

	*threshold = (struct threshold){ *comparison, .relation = *comparison->expression };
	threshold->comparison.expression = relation;
	if (trial->count != 1 || kind < EXPRESSION_EQUAL || kind > EXPRESSION_AT_LEAST ||
	    (relation->left->kind != EXPRESSION_SUPPLIED &&
	     relation->right->kind != EXPRESSION_SUPPLIED))
		return;

	int sign = relation->left->kind == EXPRESSION_SUPPLIED ? 1 : -1;
	relation->kind = kind == EXPRESSION_LESS || kind == EXPRESSION_AT_LEAST
	                     ? EXPRESSION_AT_LEAST
	                     : EXPRESSION_GREATER;
	if (holds_of(trial, &threshold->comparison)) {
		threshold->way = sign;
		return;
	}
	relation->kind = kind == EXPRESSION_GREATER || kind == EXPRESSION_AT_MOST
	                     ? EXPRESSION_AT_MOST
	                     : EXPRESSION_LESS;
	threshold->way = holds_of(trial, &threshold->comparison) ? -sign : 0;
}

static int
compare_quantities(struct value a, struct value b)
{
	return order_compare(
	    &(struct order){ .budget = &(struct budget){ INT64_MAX, SPENT_NOTHING } }, a, b);
}

static int
by_citations(const void *first, const void *second)
{
	const struct term *a = first, *b = second;

	if (a->proof->cited != b->proof->cited)
		return a->proof->cited < b->proof->cited ? -1 : 1;
	return a->rank < b->rank ? -1 : 1;
}

static int
by_weight(const void *first, const void *second)
{
	const struct term *a = first, *b = second;
	int order = compare_quantities(b->quantity, a->quantity) * a->way;

	return order != 0 ? order : by_citations(a, b);
}

/* Puts first the terms of a sum that pull back from a threshold, since all of those must be
 * shown, and then the rest as they pull hardest towards it. Returns how many pull back. */
static size_t
order_terms(struct harvest *harvest, int way)
{
	enum aggregation function = piece_function(harvest->proof.piece);
	struct term *terms = harvest->terms.items;
	size_t count = harvest->terms.count, contrary = 0;

	for (size_t i = 0; i < count; i++) {
		struct term term = terms[i];

		term.way = way;
		terms[i] = term;
		if (function == AGGREGATE_SUM &&
		    compare_quantities(term.quantity, value_small(0)) * way < 0) {
			terms[i] = terms[contrary];
			terms[contrary++] = term;
		}
	}
	qsort(terms + contrary, count - contrary, sizeof *terms,
	      function == AGGREGATE_COUNT ? by_citations : by_weight);
	return contrary;
}

/* Where terms that are left out could only take the aggregate further, keeps the fewest. */
static void
choose_terms(const struct trial *trial)
{
	struct harvest *harvest = trial->harvests;
	enum aggregation function = piece_function(harvest->proof.piece);
	struct threshold threshold;

	find_threshold(trial, &threshold);

	int way = threshold.way;
	if (harvest->terms.count == 0 || way == 0 || function == AGGREGATE_AVERAGE ||
	    function == AGGREGATE_MEDIAN ||
	    (function != AGGREGATE_SUM && (way < 0) != (function == AGGREGATE_MIN)))
		return;

	size_t contrary = order_terms(harvest, way), low = contrary,
	       high = harvest->proof.term_count;
	low += low == 0 && harvest->proof.piece->formula->aggregate != NULL;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (holds_with(trial, &threshold.comparison,
		               total_of(trial->prover, harvest, middle)))
			high = middle;
		else
			low = middle + 1;
	}
	harvest->proof.terms_needed = low;
	if (function != AGGREGATE_SUM || (way > 0 && contrary == 0)) {
		harvest->proof.premises = NULL;
		harvest->proof.cited = 0;
	}
}

/* The terms come before the near misses, so that a list that is cut keeps those. */
static void
add_aggregate(struct prover *prover, struct proof *proof, const struct harvest *harvest)
{
	struct proof *aggregate = proof_copy(prover, harvest->proof);
	bool shows_quantities = piece_function(aggregate->piece) != AGGREGATE_COUNT;

	aggregate->premises = NULL;
	if (aggregate->terms_needed > harvest->terms.count)
		aggregate->terms_unread = aggregate->terms_needed - harvest->terms.count;
	aggregate->cited = aggregate->terms_unread;
	for (size_t i = 0; i < aggregate->terms_needed - aggregate->terms_unread; i++)
		proof_add(prover, aggregate, harvest->terms.items[i].proof)->quantity =
		    shows_quantities ? harvest->terms.items[i].quantity : NO_VALUE;
	for (const struct premise *miss = harvest->proof.premises; miss != NULL; miss = miss->next)
		proof_add(prover, aggregate, miss->proof);
	proof_add(prover, proof, aggregate);
}

/* Of the events of one step, the first that makes it true, or else the last. */
static bool
try_events(const struct trial *trial, struct proof *proof)
{
	for (size_t cursor = 0;;) {
		const struct occurrence *seen =
		    load_fields(trial->prover, proof->piece, proof->step, &cursor);

		if (seen == NULL)
			return proof->piece->watch == NULL &&
			       holds_of(trial, proof->piece->formula->comparison);
		proof->occurrence = seen;
		if (holds_of(trial, proof->piece->formula->comparison))
			return true;
	}
}

void
prove_comparison(struct prover *prover, struct proof *proof)
{
	const struct piece *piece = proof->piece;

	proof->answer = PROOF_FALSE;
	if (piece->watch != NULL && load_fields(prover, piece, proof->step, &(size_t){ 0 }) == NULL)
		return;

	struct trial trial = trial_begin(prover, piece, proof->step, proof->bindings);
	bool truth = try_events(&trial, proof);
	proof->answer = is_settled(&trial, truth) ? truth : PROOF_OPEN;
	proof->cited = truth && piece->watch != NULL;
	if (trial.count > 0)
		choose_terms(&trial);
	for (size_t i = 0; i < trial.count; i++)
		add_aggregate(prover, proof, &trial.harvests[i]);
	trial_end(&trial);
}

struct value
prover_solve(struct prover *prover, const struct piece *equation, size_t unknown, int64_t step,
             const struct value *bindings)
{
	struct trial trial = trial_begin(prover, equation, step, bindings);
	const char *fault;

	trial_end(&trial);
	load_fields(prover, equation, step, &(size_t){ 0 });
	return comparison_solve(equation->formula->comparison, unknown, prover->fields,
	                        trial.bindings, &prover->arena, &fault);
}
