/* why_proof.c - the proofs of all that happens within one step, and the prover's bookkeeping. */
#include "temporal/why_proof.h"

/* The first bounds the time that one finding can take to about a second, the second the stack. */
enum { WORK_MAX = 10 * 1000 * 1000, DEPTH_MAX = 4000 };

struct recollection {
	const void *subject;
	int64_t step;
	const struct value *bindings;
	uint64_t variables;
	const void *known;
};

void
prover_clear(struct prover *prover)
{
	map_free(&prover->known);
	arena_release(&prover->arena, 0);
	prover->has_given_up = false;
	prover->work = 0;
}

bool
prover_goes_on(struct prover *prover)
{
	prover->has_given_up |=
	    ++prover->work > WORK_MAX || prover->depth > DEPTH_MAX ||
	    arena_position(&prover->arena) + prover->known.capacity * sizeof(struct map_slot) >
		prover->max_memory;
	return !prover->has_given_up;
}

struct value *
prover_copy(struct prover *prover, const struct piece *piece, const struct value *bindings,
            uint64_t variables)
{
	struct value *copy =
	    arena_allocate(&prover->arena, piece->rule->variable_count * sizeof *copy);

	for (size_t i = 0; i < piece->rule->variable_count; i++)
		copy[i] = variables >> i & 1 ? bindings[i] : NO_VALUE;
	return copy;
}

static bool
is_same_question(const void *item, const void *key)
{
	const struct recollection *a = item, *b = key;

	if (a->subject != b->subject || a->step != b->step)
		return false;
	for (uint64_t rest = a->variables; rest != 0;) {
		size_t variable = variables_take(&rest);

		if (!ground_equal(a->bindings[variable], b->bindings[variable]))
			return false;
	}
	return true;
}

const void **
prover_recall(struct prover *prover, const void *subject, int64_t step,
              const struct value *bindings, uint64_t variables)
{
	struct recollection question = { subject, step, bindings, .variables = variables };
	uint64_t hash =
	    hash_word(hash_word(prover->annals->memory.seed, (uintptr_t)subject), (uint64_t)step);

	for (uint64_t rest = variables; rest != 0;) {
		struct value value = bindings[variables_take(&rest)];

		if (value_exists(value))
			value_digest(value, &hash);
	}

	struct recollection *found = map_find(&prover->known, hash, is_same_question, &question);
	if (found == NULL) {
		found = arena_allocate(&prover->arena, sizeof *found);
		*found = question;
		map_add(&prover->known, hash, found);
	}
	return &found->known;
}

struct proof *
proof_copy(struct prover *prover, struct proof proof)
{
	struct proof *copy = arena_allocate(&prover->arena, sizeof *copy);

	*copy = proof;
	return copy;
}

/* Proofs share their parts, so a count can outgrow the work that was done. */
struct premise *
proof_add(struct prover *prover, struct proof *proof, const struct proof *premise)
{
	struct premise *link = arena_allocate(&prover->arena, sizeof *link);

	*link = (struct premise){ premise, .next = proof->premises };
	proof->premises = link;
	proof->cited += premise->cited;
	prover->has_given_up |= proof->cited > UINT64_C(1) << 53;
	return link;
}

static bool
is_bare_absence(const struct proof *proof)
{
	while (proof->piece->kind == PIECE_NOT && proof->premises != NULL)
		proof = proof->premises->proof;
	return proof->cited == 0 && proof->premises == NULL;
}

void
proof_list(struct prover *prover, struct proof *proof, const struct proof *premise)
{
	if (!is_bare_absence(premise))
		proof_add(prover, proof, premise);
}

struct value *
prover_call(struct prover *prover, const struct piece *call, const struct value *bindings)
{
	struct value *inner = prover_copy(prover, call->right, NULL, 0);

	for (size_t i = 0; i < call->formula->definition->arity; i++) {
		struct value argument = value_arguments(call->formula->pattern->term)[i];

		inner[i] = value_is_slot(argument) ? bindings[slot_number(argument)] : argument;
	}
	return inner;
}

static void
prove_pattern(struct prover *prover, struct proof *proof)
{
	struct inquest inquest = prover_inquest(prover, proof->piece, proof->bindings);

	proof->answer = PROOF_FALSE;
	for (uint64_t rest = proof->piece->variables; rest != 0;)
		if (!value_exists(proof->bindings[variables_take(&rest)]))
			return;
	proof->occurrence = inquest_next(&inquest, proof->step, &(size_t){ 0 });
	if (proof->occurrence != NULL) {
		proof->answer = PROOF_TRUE;
		proof->cited = 1;
	}
}

/* Of a definition, or of `not`. */
static void
prove_by_operand(struct prover *prover, struct proof *proof)
{
	const struct piece *piece = proof->piece;
	const struct proof *operand =
	    prove(prover, piece->right, proof->step,
	          piece->kind == PIECE_CALL ? prover_call(prover, piece, proof->bindings)
	                                    : proof->bindings);

	proof_add(prover, proof, operand);
	if (operand->answer != PROOF_OPEN)
		proof->answer = operand->answer ^ (piece->kind == PIECE_NOT);
}

static void
prove_iff(struct prover *prover, struct proof *proof)
{
	const struct proof *left = prove(prover, proof->piece->left, proof->step, proof->bindings);
	const struct proof *right =
	    prove(prover, proof->piece->right, proof->step, proof->bindings);

	proof_add(prover, proof, left);
	proof_add(prover, proof, right);
	if (left->answer != PROOF_OPEN && right->answer != PROOF_OPEN)
		proof->answer = left->answer == right->answer;
}

static void
prove_junction(struct prover *prover, struct proof *proof)
{
	const struct piece *piece = proof->piece;
	const struct proof *left = prove(prover, piece->left, proof->step, proof->bindings);
	const struct proof *witness = left->answer == piece->sought_left ? left : NULL;

	if (witness == NULL || witness->cited > piece->right->least[piece->sought]) {
		const struct proof *right =
		    prove(prover, piece->right, proof->step, proof->bindings);

		if (right->answer == piece->sought &&
		    (witness == NULL || right->cited < witness->cited))
			witness = right;
		if (witness == NULL && left->answer != PROOF_OPEN && right->answer != PROOF_OPEN) {
			proof->answer = !piece->sought;
			proof_add(prover, proof, left);
			proof_add(prover, proof, right);
		}
	}
	if (witness != NULL) {
		proof->answer = piece->sought;
		proof_add(prover, proof, witness);
	}
}

/* Where no value is a witness, each equation says why its value is the only one to try. */
static void
prove_quantifier(struct prover *prover, struct proof *proof)
{
	const struct piece *piece = proof->piece;
	struct candidates candidates =
	    prover_find_values(prover, piece->right, piece->sought, proof->step, proof->bindings,
	                       variable_bit(piece->formula->variable));
	const struct proof *witness = NULL;
	struct proof refutation = *proof;

	refutation.answer = candidates.is_partial ? PROOF_OPEN : !piece->sought;
	for (const struct candidate *each = candidates.first;
	     each != NULL && (witness == NULL || witness->cited > piece->least[piece->sought]);
	     each = each->next) {
		const struct proof *body = prove(prover, piece->right, proof->step, each->bindings);

		if (body->answer == piece->sought &&
		    (witness == NULL || body->cited < witness->cited))
			witness = body;
		if (body->answer == PROOF_OPEN)
			refutation.answer = PROOF_OPEN;
		for (const struct premise *link = each->equations; link != NULL; link = link->next)
			proof_list(prover, &refutation, link->proof);
		proof_list(prover, &refutation, body);
	}
	if (witness == NULL) {
		*proof = refutation;
		return;
	}
	proof->answer = piece->sought;
	proof_add(prover, proof, witness);
}

static void
prove_constant(struct prover *prover, struct proof *proof)
{
	(void)prover;
	proof->answer = proof->piece->sought;
}

/* What looks at other steps is remembered, as the operators above it may ask again. */
const struct proof *
prove(struct prover *prover, const struct piece *piece, int64_t step, const struct value *bindings)
{
	static void (*const methods[])(struct prover * prover, struct proof * proof) = {
		[PIECE_CONSTANT] = prove_constant,
		[PIECE_PATTERN] = prove_pattern,
		[PIECE_COMPARISON] = prove_comparison,
		[PIECE_USE] = prove_by_operand,
		[PIECE_CALL] = prove_by_operand,
		[PIECE_NOT] = prove_by_operand,
		[PIECE_IFF] = prove_iff,
		[PIECE_JUNCTION] = prove_junction,
		[PIECE_QUANTIFIER] = prove_quantifier,
		[PIECE_ADJACENT] = prove_adjacent,
		[PIECE_REACH] = prove_reach,
	};
	static const struct piece nothing = { .kind = PIECE_CONSTANT };
	static const struct proof unfinished = { &nothing, .answer = PROOF_OPEN };
	const void **known = NULL;

	if (!prover_goes_on(prover))
		return &unfinished;
	if (piece->has_way_inside &&
	    *(known = prover_recall(prover, piece, step, bindings, piece->variables)) != NULL)
		return *known;

	struct proof *proof =
	    proof_copy(prover, (struct proof){ piece, bindings, step, .answer = PROOF_OPEN });
	prover->depth++;
	methods[piece->kind](prover, proof);
	prover->depth--;
	if (known != NULL)
		*known = proof;
	return proof;
}
