/* why.c - keep the annals within their limit, and answer a breach from them. */
#include "temporal/why.h"

#include <stdlib.h>

#include "temporal/state.h"
#include "temporal/why_layout.h"

enum { FIRST_FORGETTING = 1 << 16 };

struct why {
	const struct rulebook *book;
	struct monitor_options options;
	struct diag *diag;

	struct annals annals;
	size_t forget_at; /* a size of the annals */
	struct instant first_time;
	bool has_ended;
	struct prover prover;
	struct buffer text;
	struct reason excuse;
};

struct why *
why_new(const struct monitor *monitor, const struct rulebook *book,
        const struct monitor_options *options, struct diag *diag)
{
	struct why *why = memory_zeroed(1, sizeof *why);

	why->annals.monitor = monitor;
	why->book = book;
	why->options = *options;
	why->diag = diag;
	why->prover.annals = &why->annals;
	return why;
}

void
why_free(struct why *why)
{
	if (why == NULL)
		return;
	prover_clear(&why->prover);
	arena_free(&why->prover.arena);
	free(why->prover.fields);
	annals_free(&why->annals);
	buffer_free(&why->text);
	free(why);
}

static void
start(struct why *why, struct instant time, size_t width)
{
	struct annals *annals = &why->annals;

	why->first_time = time;
	pieces_build(&annals->pieces, why->book, time, why->options.time_unit);
	annals_start(annals, width);
	why->prover.fields = memory_zeroed(why->book->vocabulary.paths.count, sizeof(struct value));
	annals->has_times = time.kind != INSTANT_NONE;
	annals->has_one_clock = width == 0 || (why->options.ordered && annals->has_times);
}

/* Forgetting takes as long as all that is kept, so it waits until there is twice as much; and it
 * is not worth going on where it leaves hardly any room. */
static bool
make_room(struct why *why, struct location at)
{
	size_t limit = why->options.max_memory;

	annals_forget(&why->annals);

	size_t size = annals_size(&why->annals), next = 2 * size + FIRST_FORGETTING;
	why->forget_at = next < limit ? next : limit;
	return size <= limit - limit / 8 ||
	       diag_error(why->diag, at,
	                  "what --why must remember has outgrown --max-memory: give the rules' "
	                  "operators upper bounds, or check less of the log");
}

bool
why_see(struct why *why, const struct scene *scene, const struct value *key, size_t width)
{
	struct annals *annals = &why->annals;

	if (annals->serial == 0)
		start(why, scene->event->time, width);
	if (annals->serial == annals->step_serial && annals_size(annals) > why->forget_at &&
	    !make_room(why, scene->event->at))
		return false;
	annals_add(annals, scene, key);
	why_pass_over(why, scene->event);
	return true;
}

void
why_pass_over(struct why *why, const struct event *event)
{
	if (!event->step_goes_on)
		why->annals.step_serial = why->annals.serial;
}

void
why_archive(struct why *why, struct archive *archive, size_t width)
{
	struct annals *annals = &why->annals;

	annals->serial = annals->step_serial = archive_number(archive, annals->serial);
	if (annals->serial == 0)
		return;

	struct instant first_time = archive_instant(archive, why->first_time);
	if (archive->is_loading)
		start(why, first_time, width);
	annals_archive(annals, archive);
}

void
why_end(struct why *why, struct instant end_time)
{
	why->has_ended = true;
	if (end_time.kind != INSTANT_NONE && instant_compare(end_time, why->annals.latest) > 0)
		why->annals.latest = end_time;
}

/* -1 if the track has no such step. */
static int64_t
step_numbered(const struct why_track *track, uint64_t serial)
{
	int64_t low = track->first, high = track->last;

	while (low < high) {
		int64_t middle = low + (high - low) / 2;

		if (track_step(track, middle)->serial < serial)
			low = middle + 1;
		else
			high = middle;
	}
	return track_step(track, low)->serial == serial ? low : -1;
}

static const struct proof *
prove_breach(struct why *why, const struct breach *breach, int64_t step, bool is_final)
{
	struct prover *prover = &why->prover;
	const struct piece *body =
	    why->annals.pieces.bodies.items[breach->rule - why->book->rules.items];

	prover_clear(prover);
	prover->is_final = is_final;

	const struct proof *proof =
	    prove(prover, body, step, prover_copy(prover, body, breach->bindings, body->variables));
	return proof->answer == PROOF_FALSE && !prover->has_given_up ? proof : NULL;
}

/* A violation is first proved so that no later step can undo it. That fails where the monitor has
 * seen that two open duties exclude each other, and then the log so far is taken to be all. */
const struct reason *
why_explain(struct why *why, const struct breach *breach)
{
	struct annals *annals = &why->annals;
	struct prover *prover = &why->prover;
	const struct why_track *track =
	    keyed_find(&annals->tracks, breach->key, keyed_hash(&annals->tracks, breach->key));
	int64_t step = track != NULL ? step_numbered(track, breach->step) : -1;
	size_t size = annals_size(annals), limit = why->options.max_memory;
	const struct proof *proof = NULL;

	prover_clear(prover);
	if (step >= 0) {
		prover->track = track;
		prover->max_memory = size < limit - limit / 8 ? limit - size : limit / 8;
		prover->horizon = annals->has_times && (annals->has_one_clock || why->has_ended)
		                      ? moment_of(annals->latest)
		                      : annals_clock(annals, track, track->last);
		if (breach->verdict != VERDICT_PENDING)
			proof = prove_breach(why, breach, step, false);
		if (proof == NULL && !prover->has_given_up)
			proof = prove_breach(why, breach, step, true);
	}
	if (proof != NULL)
		return proof_lay_out(prover, proof, &why->book->vocabulary, &why->text);
	why->excuse.note = prover->has_given_up ? SPAN("no explanation: it would be too long")
	                                        : SPAN("no explanation was found");
	return &why->excuse;
}
