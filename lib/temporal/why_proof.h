/* why_proof.h - find a proof of a piece, true or false, that cites the fewest events.
 *
 * An event is cited where a pattern matches it, or a comparison is true of its fields. An absence
 * cites nothing, and so the search can pass over every step and value that only absences settle:
 * see prover_seek() and prover_find_values(). */
#ifndef TEMPORAL_WHY_PROOF_H
#define TEMPORAL_WHY_PROOF_H

#include <stdbool.h>
#include <stdint.h>

#include "temporal/why_record.h"

/* The first two equal false and true. The third hangs on steps that have not come. */
enum proof_answer { PROOF_FALSE, PROOF_TRUE, PROOF_OPEN };

/* A reader is shown no more of a proof's premises. */
enum { PREMISES_LISTED_MAX = 10 };

/* The latest to be added comes first, so that proofs can share the rest. */
struct premise {
	const struct proof *proof;
	const struct premise *next;
	struct value quantity; /* of a term of an aggregate */
};

/* Bindings are never changed once a proof has them. */
struct proof {
	const struct piece *piece;
	const struct value *bindings;
	int64_t step;
	enum proof_answer answer;
	bool is_stretch; /* it is of every step from `step` to `last`, of which there may be none */
	bool is_cut_short; /* the log ends, and a later step could have changed it */
	int64_t last;
	uint64_t cited;
	const struct premise *premises; /* of a stretch, only where there is something to show */
	const struct occurrence *occurrence; /* that a pattern or comparison looked at, or NULL */

	/* Of an aggregate, which is a stretch. */
	struct value value;
	size_t term_count, terms_needed;
	size_t
	    terms_unread; /* needed and cited, but only counted: they are not among the premises */
};

/* Set the first five. All that it makes dies at prover_clear(). */
struct prover {
	struct annals *annals;
	const struct why_track *track;
	struct value *fields; /* room for one of each path */
	size_t max_memory;
	moment horizon; /* no step can come before this time */

	bool is_final; /* no step can come at all */
	bool has_given_up;
	size_t depth;
	uint64_t work;
	struct map known;
	struct arena arena;
};

void prover_clear(struct prover *prover);

/* A variable that is unbound matches nothing. Once the prover has given up, answers are open. */
const struct proof *prove(struct prover *prover, const struct piece *piece, int64_t step,
                          const struct value *bindings);

/* Counts a unit of work. False if there has been too much, or it has gone too deep. */
bool prover_goes_on(struct prover *prover);

/* A copy that has only these variables bound. */
struct value *prover_copy(struct prover *prover, const struct piece *piece,
                          const struct value *bindings, uint64_t variables);

/* A place for what is known of a subject, at a step and for some variables. It starts as NULL. */
const void **prover_recall(struct prover *prover, const void *subject, int64_t step,
                           const struct value *bindings, uint64_t variables);

struct proof *proof_copy(struct prover *prover, struct proof proof);
struct premise *proof_add(struct prover *prover, struct proof *proof, const struct proof *premise);

/* The same, for one of many steps or values: a bare absence is left out. */
void proof_list(struct prover *prover, struct proof *proof, const struct proof *premise);

/* The bindings of the definition that a call is of. */
struct value *prover_call(struct prover *prover, const struct piece *call,
                          const struct value *bindings);

static inline struct inquest
prover_inquest(const struct prover *prover, const struct piece *piece, const struct value *bindings)
{
	return (struct inquest){ prover->annals, piece->watch, prover->track, bindings };
}

/* why_time.c */

/* Steps from `near` to `far`, going one way. There are none if far comes before near. */
struct walk {
	int64_t near, far;
	int way;
	bool is_open; /* more may come */
};

static inline bool
walk_has(struct walk walk, int64_t step)
{
	return (step - walk.near) * walk.way >= 0 && (walk.far - step) * walk.way >= 0;
}

/* Those that a piece looks at from a step. */
struct walk prover_walk(const struct prover *prover, const struct piece *piece, int64_t step);

/* The first step of a walk at which a piece may have this truth, for some values of the variables
 * that are unbound; else the step beyond the walk. At those before, absences prove the opposite. */
int64_t prover_seek(struct prover *prover, const struct piece *piece, bool truth, struct walk walk,
                    const struct value *bindings);

/* Each completes a proof that has its piece, bindings and step. */
void prove_adjacent(struct prover *prover, struct proof *proof);
void prove_reach(struct prover *prover, struct proof *proof);

/* why_values.c */

struct candidate {
	const struct value *bindings;
	const struct premise *equations; /* that gave it values */
	struct candidate *next;
};

struct candidates {
	struct candidate *first;
	bool is_partial; /* nothing in the piece told what values to try */
};

/* The values of the wanted variables for which a piece may have this truth at a step, each once.
 * For all others, absences prove the opposite. */
struct candidates prover_find_values(struct prover *prover, const struct piece *piece, bool truth,
                                     int64_t step, const struct value *bindings, uint64_t wanted);

/* why_comparison.c */

void prove_comparison(struct prover *prover, struct proof *proof);

/* The value that an equation gives its one unbound variable at a step, or NO_VALUE. */
struct value prover_solve(struct prover *prover, const struct piece *equation, size_t unknown,
                          int64_t step, const struct value *bindings);

#endif
