/* why_layout.c - a line for each part of a proof, but none that would only repeat another. */
#include "temporal/why_layout.h"

enum { LINES_MAX = 200 };

struct layout {
	struct prover *prover;
	const struct vocabulary *vocabulary;
	struct buffer *text;
	size_t lines;
};

/* A line, as its parts are added to it. */
struct heading {
	struct reason *reason;
	const struct reason **end;
	const struct proof *proof; /* NULL for the whole */
	size_t depth;
	int64_t step; /* that its parts are taken to be of, if they name none */
};

static void lay_out(struct layout *layout, struct heading *heading, struct premise premise);

static struct witness
place_of(const struct layout *layout, int64_t step)
{
	return track_step(layout->prover->track, step)->witness;
}

static struct span
take_text(struct layout *layout)
{
	struct span text = arena_copy(&layout->prover->arena, buffer_span(layout->text));

	layout->text->length = 0;
	return text;
}

static struct buffer *
begin_note(struct layout *layout, const char *words)
{
	buffer_format(layout->text, "%s%s", layout->text->length > 0 ? "; " : "", words);
	return layout->text;
}

static struct naming
naming_of(const struct layout *layout, const struct proof *proof)
{
	return (struct naming){ layout->vocabulary, proof->piece->rule->variable_names,
		                .bindings = proof->bindings };
}

/* Of a long list, those that were found first, which are the nearest or the weightiest. */
static void
lay_out_premises(struct layout *layout, struct heading *heading, const struct proof *proof)
{
	struct premise listed[PREMISES_LISTED_MAX];
	size_t count = 0, shown = 0;

	heading->reason->more += proof->terms_unread;
	for (const struct premise *link = proof->premises; link != NULL; link = link->next)
		count++;
	for (const struct premise *link = proof->premises; link != NULL; link = link->next) {
		if (count-- > PREMISES_LISTED_MAX) {
			heading->reason->more++;
			continue;
		}

		size_t place = shown++;
		for (; place > 0 && listed[place - 1].proof->step >= link->proof->step; place--)
			listed[place] = listed[place - 1];
		listed[place] = *link;
	}
	for (size_t i = 0; i < shown; i++)
		lay_out(layout, heading, listed[i]);
}

static void
note_value(struct layout *layout, const struct proof *proof, struct value value)
{
	struct naming naming = naming_of(layout, proof);

	buffer_append_string(layout->text, value_exists(value) ? " is " : " is absent");
	if (value_exists(value))
		template_write(layout->text, value, &naming);
}

static void
note_fields(struct layout *layout, const struct proof *proof)
{
	const struct comparison *comparison = proof->piece->formula->comparison;

	for (size_t i = 0; i < comparison->field_count; i++) {
		name_write(begin_note(layout, "."),
		           layout->vocabulary->paths.items[comparison->fields[i]], false);
		note_value(layout, proof,
		           proof->occurrence != NULL ? proof->occurrence->values[i] : NO_VALUE);
	}
}

static void
note_quantity(struct layout *layout, const struct proof *aggregate, struct value quantity)
{
	struct naming naming = naming_of(layout, aggregate);

	naming.bindings = NULL;
	quantity_write(begin_note(layout, ""), piece_comparison(aggregate->piece), &naming);
	note_value(layout, aggregate, quantity);
}

static void
note_terms(struct layout *layout, const struct proof *aggregate)
{
	size_t count = aggregate->term_count, needed = aggregate->terms_needed;

	if (piece_function(aggregate->piece) >= AGGREGATE_STEP)
		return;
	if (needed < count)
		buffer_format(begin_note(layout, ""), "%zu of its %zu terms %s enough", needed,
		              count, needed == 1 ? "is" : "are");
	else
		buffer_format(begin_note(layout, ""), "%zu term%s", count, count == 1 ? "" : "s");
}

static void
note_no_neighbour(struct layout *layout, const struct proof *proof)
{
	const struct why_track *track = layout->prover->track;
	int64_t other = proof->step + proof->piece->way;

	if (other < track->first || other > track->last) {
		begin_note(layout, other < track->first ? "no step comes before"
		                                        : "no step follows within the bounds");
		return;
	}
	location_mention(begin_note(layout, "the step at "), place_of(layout, other).at,
	                 place_of(layout, proof->step).at);
	buffer_append_string(layout->text, " is out of the bounds");
}

static void
describe_stretch(struct layout *layout, struct reason *reason, const struct proof *stretch,
                 bool truth)
{
	if (stretch->step > stretch->last) {
		begin_note(layout, "no step is within reach");
	} else if (stretch->step == stretch->last) {
		reason->at = place_of(layout, stretch->step);
	} else {
		reason->lead = reason->kind == REASON_AGGREGATE ? ""
		               : truth                          ? "at every step "
		                                                : "at no step ";
		reason->from = place_of(layout, stretch->step);
		reason->to = place_of(layout, stretch->last);
	}
}

static void
describe_step(struct layout *layout, struct reason *reason, const struct proof *proof,
              int64_t known)
{
	const struct piece *piece = proof->piece;

	if (piece->watch != NULL || proof->step != known)
		reason->at = place_of(layout, proof->step);
	if (piece->watch != NULL && proof->occurrence != NULL && !piece->watch->is_of_facts)
		reason->at.at = proof->occurrence->at;
	if (piece->kind == PIECE_COMPARISON)
		note_fields(layout, proof);
	if (proof->is_cut_short)
		begin_note(layout, "the log ends");
	else if (piece->kind == PIECE_ADJACENT && proof->premises == NULL)
		note_no_neighbour(layout, proof);
}

static bool
needs_both(const struct proof *proof)
{
	return proof->piece->kind == PIECE_JUNCTION && !proof->is_stretch &&
	       proof->answer != proof->piece->sought;
}

/* Whether its premises can stand for it under a heading. */
static bool
is_spared(const struct heading *heading, const struct proof *proof)
{
	const struct proof *above = heading->proof;
	const struct piece *piece = proof->piece;

	if (proof->premises == NULL)
		return false;
	if (proof->is_stretch)
		return piece->kind != PIECE_AGGREGATE && proof->step == proof->last;
	if (piece->kind == PIECE_QUANTIFIER)
		return above != NULL && above->piece->kind != PIECE_JUNCTION &&
		       above->piece->kind != PIECE_IFF && above->piece->kind != PIECE_USE &&
		       above->piece->kind != PIECE_CALL;
	if (piece->kind != PIECE_JUNCTION)
		return false;
	if (above == NULL || needs_both(above))
		return needs_both(proof);
	return !above->is_stretch && above->piece->formula->kind == piece->formula->kind &&
	       above->answer == proof->answer;
}

/* The proof whose premises go under a line: an operator with one operand takes its stretch's. */
static const struct proof *
body_of(const struct proof *proof)
{
	if (proof->piece->kind == PIECE_REACH && proof->piece->left == NULL && !proof->is_stretch &&
	    proof->premises->proof->is_stretch &&
	    proof->premises->proof->step != proof->premises->proof->last)
		return proof->premises->proof;
	return proof;
}

/* `not` gets no line: its operand's says as much. */
static struct reason
claim_of(struct layout *layout, const struct proof *proof)
{
	const struct piece *piece = proof->piece;
	struct naming naming = naming_of(layout, proof);
	bool truth = proof->answer == PROOF_TRUE;

	if (piece->kind == PIECE_AGGREGATE)
		return (struct reason){ REASON_AGGREGATE,
			                span_of(aggregation_names[piece_function(piece)]),
			                .value = proof->value };
	for (; piece->kind == PIECE_NOT; piece = piece->right)
		truth = !truth;
	formula_write(layout->text, piece->formula, &naming);
	return (struct reason){ truth ? REASON_TRUE : REASON_FALSE, .text = take_text(layout) };
}

static void
add_line(struct layout *layout, struct heading *heading, const struct proof *proof,
         struct value quantity)
{
	struct reason *reason = arena_allocate(&layout->prover->arena, sizeof *reason);
	const struct proof *body = body_of(proof);

	*reason = claim_of(layout, proof);
	if (body->is_stretch)
		describe_stretch(layout, reason, body, reason->kind == REASON_TRUE);
	if (!proof->is_stretch)
		describe_step(layout, reason, proof, heading->step);
	if (reason->kind == REASON_AGGREGATE)
		note_terms(layout, proof);
	if (value_exists(quantity) && heading->proof != NULL)
		note_quantity(layout, heading->proof, reason->value = quantity);
	reason->note = take_text(layout);
	*heading->end = reason;
	heading->end = &reason->next;
	layout->lines++;
	lay_out_premises(layout,
	                 &(struct heading){ reason, &reason->parts, proof, heading->depth + 1,
	                                    body->is_stretch ? -1 : proof->step },
	                 body);
}

static void
lay_out(struct layout *layout, struct heading *heading, struct premise premise)
{
	const struct proof *proof = premise.proof;

	while (proof->piece->kind == PIECE_NOT && !proof->is_stretch)
		proof = proof->premises->proof;
	if (layout->lines >= LINES_MAX || heading->depth == REASON_DEPTH_MAX)
		heading->reason->more++;
	else if (is_spared(heading, proof) && !value_exists(premise.quantity))
		lay_out_premises(layout, heading, proof);
	else
		add_line(layout, heading, proof, premise.quantity);
}

const struct reason *
proof_lay_out(struct prover *prover, const struct proof *proof, const struct vocabulary *vocabulary,
              struct buffer *text)
{
	struct layout layout = { prover, vocabulary, .text = text };
	struct reason *whole = arena_allocate(&prover->arena, sizeof *whole);

	*whole = (struct reason){ REASON_WHOLE, .cited = proof->cited };
	text->length = 0;
	lay_out(&layout, &(struct heading){ whole, &whole->parts, .step = proof->step },
	        (struct premise){ .proof = proof });
	return whole;
}
