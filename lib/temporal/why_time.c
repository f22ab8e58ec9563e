/* why_time.c - the proofs of temporal operators, which visit only the steps that may matter. */
#include "temporal/why_proof.h"

static bool
is_nearer(int64_t a, int64_t b, int way)
{
	return (b - a) * way > 0;
}

static int64_t
nearer(int64_t a, int64_t b, int way)
{
	return is_nearer(a, b, way) ? a : b;
}

/* Without bounds the clock is not read, since it may then run backwards. */
struct walk
prover_walk(const struct prover *prover, const struct piece *piece, int64_t step)
{
	const struct annals *annals = prover->annals;
	const struct why_track *track = prover->track;
	moment now = annals_clock(annals, track, step);
	int way = piece->way;
	struct walk walk = { step + (piece->is_strict ? way : 0),
		             way == FORWARD ? track->last : track->first, way, way == FORWARD };

	if (way == 0)
		return (struct walk){ step, step, .way = BACKWARD };
	if (piece->low > 0)
		walk.near = way == FORWARD
		                ? annals_step_from(annals, track, now + piece->low)
		                : annals_step_from(annals, track, now - piece->low + 1) - 1;
	if (piece->high != FOREVER) {
		walk.far = way == FORWARD
		               ? annals_step_from(annals, track, now + piece->high + 1) - 1
		               : annals_step_from(annals, track, now - piece->high);
		walk.is_open &= prover->horizon <= now + piece->high;
	}
	if (piece->kind == PIECE_ADJACENT) {
		walk.far = nearer(walk.far, step + way, way);
		walk.is_open &= step == track->last;
	}
	return walk;
}

static struct walk
walk_from(struct walk walk, int64_t step)
{
	walk.near = step;
	return walk;
}

static bool
needs_event_now(const struct piece *piece, bool truth)
{
	return !piece->has_way_inside && piece->least[truth] > 0;
}

/* Where one operand is enough, the nearer wins. Else each leaps to where the other has got. But
 * an event that fails only for what came before or after it is a near miss, and worth showing. */
static int64_t
seek_junction(struct prover *prover, const struct piece *piece, bool truth, struct walk walk,
              const struct value *bindings)
{
	bool truth_left = truth ^ piece->sought ^ piece->sought_left;

	if (truth != piece->sought && piece->left->has_way_inside &&
	    needs_event_now(piece->right, truth))
		return prover_seek(prover, piece->right, truth, walk, bindings);

	int64_t left = prover_seek(prover, piece->left, truth_left, walk, bindings);
	if (truth != piece->sought && piece->right->has_way_inside &&
	    needs_event_now(piece->left, truth_left))
		return left;
	if (truth == piece->sought) {
		walk.far = left - walk.way;
		return prover_seek(prover, piece->right, truth, walk, bindings);
	}
	for (;;) {
		int64_t right =
		    prover_seek(prover, piece->right, truth, walk_from(walk, left), bindings);

		if (right == left)
			return left;
		left =
		    prover_seek(prover, piece->left, truth_left, walk_from(walk, right), bindings);
	}
}

/* Whether `next` is true at the last step may not be known yet. */
static int64_t
seek_adjacent(struct prover *prover, const struct piece *piece, struct walk walk,
              const struct value *bindings)
{
	const struct why_track *track = prover->track;
	int64_t start = walk.way == FORWARD ? track->first : track->last;
	int64_t end = walk.way == FORWARD ? track->last : track->first;
	struct walk shifted = { nearer(walk.near + piece->way, start, -walk.way),
		                nearer(walk.far + piece->way, end, walk.way), .way = walk.way };
	int64_t found = prover_seek(prover, piece->right, true, shifted, bindings);

	found = walk_has(shifted, found) ? found - piece->way : walk.far + walk.way;
	return piece->way == FORWARD && walk_has(walk, track->last)
	           ? nearer(found, track->last, walk.way)
	           : found;
}

/* The end of an operator's bounds that leads, as the step that they start from moves one way. */
static int64_t
front_of(struct walk bounds, int way)
{
	return bounds.way == way ? bounds.far : bounds.near;
}

static bool
is_undecided(const struct prover *prover, struct walk bounds)
{
	return bounds.is_open && !prover->is_final;
}

/* The first step whose bounds may have a witness in them, or may yet get one. */
static int64_t
seek_reach(struct prover *prover, const struct piece *piece, struct walk walk,
           const struct value *bindings)
{
	struct walk bounds = prover_walk(prover, piece, walk.near);

	if (is_undecided(prover, bounds) ||
	    walk_has(bounds, prover_seek(prover, piece->right, piece->sought, bounds, bindings)))
		return walk.near;

	int way = walk.way;
	struct walk ahead = { front_of(bounds, way) + way,
		              front_of(prover_walk(prover, piece, walk.far), way), .way = way };
	int64_t witness = prover_seek(prover, piece->right, piece->sought, ahead, bindings);
	int64_t before = walk.near, found = walk.far + way;
	while (found - before != way) {
		int64_t middle = before + (found - before) / 2;

		bounds = prover_walk(prover, piece, middle);
		if (is_undecided(prover, bounds) || !is_nearer(front_of(bounds, way), witness, way))
			found = middle;
		else
			before = middle;
	}
	return found;
}

int64_t
prover_seek(struct prover *prover, const struct piece *piece, bool truth, struct walk walk,
            const struct value *bindings)
{
	struct inquest inquest = prover_inquest(prover, piece, bindings);

	if (!walk_has(walk, walk.near) || !prover_goes_on(prover))
		return walk.far + walk.way;
	if (piece->watch != NULL && truth)
		return inquest_seek(&inquest, walk.near, walk.far, walk.way);
	switch (piece->kind) {
	case PIECE_CONSTANT:
		return truth == piece->sought ? walk.near : walk.far + walk.way;
	case PIECE_USE:
	case PIECE_NOT:
		return prover_seek(prover, piece->right, truth ^ (piece->kind == PIECE_NOT), walk,
		                   bindings);
	case PIECE_JUNCTION:
		return seek_junction(prover, piece, truth, walk, bindings);
	case PIECE_QUANTIFIER:
		return truth == piece->sought
		           ? prover_seek(prover, piece->right, truth, walk, bindings)
		           : walk.near;
	case PIECE_ADJACENT:
		return truth ? seek_adjacent(prover, piece, walk, bindings) : walk.near;
	case PIECE_REACH:
		return truth == piece->sought ? seek_reach(prover, piece, walk, bindings)
		                              : walk.near;
	default:
		return walk.near;
	}
}

void
prove_adjacent(struct prover *prover, struct proof *proof)
{
	const struct piece *piece = proof->piece;
	struct walk walk = prover_walk(prover, piece, proof->step);

	if (walk_has(walk, proof->step + walk.way)) {
		proof_add(prover, proof, prove(prover, piece->right, walk.near, proof->bindings));
		proof->answer = proof->premises->proof->answer;
	} else if (!is_undecided(prover, walk)) {
		proof->answer = PROOF_FALSE;
		proof->is_cut_short = walk.is_open;
	}
}

/* An operand that has had one truth at every step of a walk so far, unless it is broken. */
struct streak {
	struct proof stretch;
	struct walk walk;
	bool is_broken;
	int64_t next; /* the step at which it may not have */
};

/* In the words of `a until b`: it is true by a step with b, at the end of a streak of a. It is
 * false by a streak without b that lasts to the end of the bounds, or to a step without a. */
struct pursuit {
	struct prover *prover;
	struct streak left, right;
	struct proof blank, best;
};

static void
streak_seek(struct prover *prover, struct streak *streak, int64_t from)
{
	const struct proof *stretch = &streak->stretch;

	streak->next = prover_seek(prover, stretch->piece, stretch->answer == PROOF_FALSE,
	                           walk_from(streak->walk, from), stretch->bindings);
}

static struct streak
streak_begin(struct prover *prover, const struct piece *piece, const struct value *bindings,
             bool truth, struct walk walk)
{
	struct streak streak = { { piece, bindings, .answer = truth, .is_stretch = true },
		                 walk,
		                 .next = walk.far + walk.way };

	if (piece != NULL)
		streak_seek(prover, &streak, walk.near);
	return streak;
}

static void
streak_extend(struct prover *prover, struct streak *streak, const struct proof *proof)
{
	streak->is_broken |= proof->answer != streak->stretch.answer;
	if (!streak->is_broken)
		proof_list(prover, &streak->stretch, proof);
}

static bool
is_better(const struct pursuit *pursuit, uint64_t cited)
{
	return pursuit->best.answer == PROOF_OPEN || cited < pursuit->best.cited;
}

/* Offers a streak as far as `last`, and the proof that ends it, if there is one. */
static void
offer(struct pursuit *pursuit, const struct streak *streak, int64_t last, const struct proof *end)
{
	struct proof stretch = streak->stretch;
	struct walk walk = streak->walk;

	if (streak->is_broken ||
	    !is_better(pursuit, stretch.cited + (end != NULL ? end->cited : 0)))
		return;
	stretch.step = walk.way == FORWARD ? walk.near : last;
	stretch.last = walk.way == FORWARD ? last : walk.near;
	pursuit->best = pursuit->blank;
	pursuit->best.answer = stretch.answer;
	pursuit->best.is_cut_short = end == NULL && walk.is_open;
	if (end != NULL)
		proof_add(pursuit->prover, &pursuit->best, end);
	if (stretch.piece != NULL && (end == NULL || stretch.step <= stretch.last))
		proof_add(pursuit->prover, &pursuit->best, proof_copy(pursuit->prover, stretch));
}

/* Whether going on could give a better proof by this streak, ended by one that cites `least`. */
static bool
has_hope(const struct pursuit *pursuit, const struct streak *streak, uint64_t least)
{
	return !streak->is_broken && is_better(pursuit, streak->stretch.cited + least);
}

/* A step that breaks one streak may complete a proof by the other, which has got to `last`. */
static void
visit(struct pursuit *pursuit, struct streak *own, const struct streak *other, int64_t last)
{
	const struct proof *proof =
	    prove(pursuit->prover, own->stretch.piece, own->next, own->stretch.bindings);

	if (proof->answer == other->stretch.answer)
		offer(pursuit, other, last, proof);
	streak_extend(pursuit->prover, own, proof);
}

void
prove_reach(struct prover *prover, struct proof *proof)
{
	const struct piece *piece = proof->piece;
	struct walk walk = prover_walk(prover, piece, proof->step);
	bool sought = piece->sought, can_end = !is_undecided(prover, walk);
	struct pursuit pursuit = {
		prover,
		streak_begin(prover, piece->left, proof->bindings, sought,
		             walk_from(walk, proof->step)),
		streak_begin(prover, piece->right, proof->bindings, !sought, walk), *proof, *proof
	};
	struct streak *left = &pursuit.left, *right = &pursuit.right;

	for (;;) {
		bool may_find = has_hope(&pursuit, left, piece->right->least[sought]) &&
		                walk_has(walk, right->next);
		bool may_cut = piece->left != NULL && walk_has(left->walk, left->next) &&
		               has_hope(&pursuit, right, piece->left->least[!sought]);
		bool may_last = can_end && has_hope(&pursuit, right, 0);
		struct streak *due =
		    (may_find || may_cut) && is_nearer(left->next, right->next, walk.way) ? left
											  : right;

		if (!(may_find || may_cut || may_last) || !walk_has(due->walk, due->next))
			break;
		visit(&pursuit, due, due == left ? right : left,
		      due == left ? due->next : due->next - walk.way);
		streak_seek(prover, due, due->next + walk.way);
	}
	if (can_end && !walk_has(walk, right->next))
		offer(&pursuit, right, walk.far, NULL);
	*proof = pursuit.best;
}
