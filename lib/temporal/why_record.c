/* why_record.c - note what the rules see, and forget it when no bound can reach it. */
#include "temporal/why_record.h"

#include <stdlib.h>

#include "temporal/state.h"

struct noting {
	struct annals *annals;
	const struct scene *scene;
	struct why_track *track;
	struct watch *watch;
	struct value bindings[VARIABLES_MAX];
};

void
annals_start(struct annals *annals, size_t width)
{
	annals->memory.seed = hash_seed();
	annals->tracks = (struct keyed){ &annals->memory, &annals->workspace, width,
		                         .payload_size = sizeof(struct why_track) };
	for (size_t i = 0; i < annals->pieces.all.count; i++) {
		struct piece *piece = annals->pieces.all.items[i];
		const struct comparison *comparison = piece_comparison(piece);

		if (piece->kind != PIECE_PATTERN &&
		    (comparison == NULL || comparison->field_count == 0))
			continue;
		piece->watch = arena_allocate(&annals->pieces.arena, sizeof *piece->watch);
		*piece->watch =
		    (struct watch){ piece, piece->formula->pattern, .comparison = comparison };
		*ARRAY_PUSH(annals->watches) = piece->watch;
	}
}

static void
release_track(void *context, void *row)
{
	struct annals *annals = context;
	struct why_track *track = row;

	if (track->capacity > 0)
		pool_return(&annals->memory.pool, track->steps,
		            track->capacity * sizeof *track->steps);
}

void
annals_free(struct annals *annals)
{
	for (size_t i = 0; i < annals->watches.count; i++) {
		struct watch *watch = annals->watches.items[i];

		for (size_t j = 0; j < watch->seen.count; j++)
			pool_return(&annals->memory.pool, watch->seen.items[j],
			            watch->seen.items[j]->size);
		watch_drop_indexes(annals, watch);
		free(watch->seen.items);
		free(watch->indexes.items);
	}
	keyed_free(&annals->tracks, release_track, annals);
	pool_free(&annals->memory.pool);
	workspace_free(&annals->workspace);
	arena_free(&annals->lists);
	free(annals->watches.items);
	pieces_free(&annals->pieces);
}

size_t
annals_size(const struct annals *annals)
{
	return annals->memory.pool.used + annals->memory.map_bytes + annals->array_bytes +
	       arena_position(&annals->lists);
}

moment
annals_clock(const struct annals *annals, const struct why_track *track, int64_t step)
{
	return annals->has_times ? moment_of(track_step(track, step)->witness.time)
	                         : (moment)step * BILLION;
}

int64_t
annals_step_from(const struct annals *annals, const struct why_track *track, moment time)
{
	int64_t low = track->first, high = track->last + 1;

	while (low < high) {
		int64_t middle = low + (high - low) / 2;

		if (annals_clock(annals, track, middle) < time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Moves the steps from `first` on to a block with room for as many again. */
static void
move_steps(struct annals *annals, struct why_track *track, int64_t first)
{
	size_t count = (size_t)(track->last + 1 - first), capacity = count > 0 ? 2 * count : 1;
	struct footprint *steps = pool_allocate(&annals->memory.pool, capacity * sizeof *steps);

	if (count > 0)
		memcpy(steps, track_step(track, first), count * sizeof *steps);
	release_track(annals, track);
	*track = (struct why_track){ steps, first, track->last, capacity };
}

/* A step without a time has its trace's, as in the monitor. */
static void
add_step(struct annals *annals, struct why_track *track, const struct event *event)
{
	struct instant time = event->time;

	if (time.kind == INSTANT_NONE && annals->has_times)
		time = annals->has_one_clock || track->last < 0
		           ? annals->latest
		           : track_step(track, track->last)->witness.time;
	if (annals->latest.kind == INSTANT_NONE || instant_compare(time, annals->latest) > 0)
		annals->latest = time;
	if ((size_t)(track->last + 1 - track->first) == track->capacity)
		move_steps(annals, track, track->first);
	track->steps[++track->last - track->first] =
	    (struct footprint){ annals->serial++, { event->at, time } };
}

static void
add_occurrence(const struct noting *noting, const struct value *values, size_t count)
{
	struct annals *annals = noting->annals;
	struct watch *watch = noting->watch;
	size_t size = sizeof(struct occurrence) + count * sizeof *values +
	              tuple_size(&annals->workspace, values, count);
	struct occurrence *occurrence = pool_allocate(&annals->memory.pool, size);

	*occurrence = (struct occurrence){ noting->track, noting->track->last, noting->track->last,
		                           noting->scene->event->at, size };
	tuple_keep(&annals->workspace, occurrence->values, values, count,
	           (char *)(occurrence->values + count));
	annals->array_bytes -= watch->seen.capacity * sizeof(void *);
	*ARRAY_PUSH(watch->seen) = occurrence;
	annals->array_bytes += watch->seen.capacity * sizeof(void *);
}

/* A fact that stood at the step before is only made to last longer. */
static bool
note_match(void *context)
{
	struct noting *noting = context;
	struct watch *watch = noting->watch;
	struct value values[VARIABLES_MAX];
	size_t count = 0;

	if (watch->is_of_facts) {
		struct occurrence *standing = inquest_latest(
		    &(struct inquest){ noting->annals, watch, noting->track, noting->bindings });

		if (standing != NULL && standing->last >= noting->track->last - 1) {
			standing->last = noting->track->last;
			return true;
		}
	}
	for (uint64_t rest = watch->pattern->variables; rest != 0; count++) {
		values[count] = noting->bindings[variables_take(&rest)];
		watch->has_blanks |= watch->is_of_facts && value_has_blank(values[count]);
	}
	add_occurrence(noting, values, count);
	return true;
}

static void
note_pattern(struct noting *noting)
{
	const struct pattern *pattern = noting->watch->pattern;
	const struct event *event = noting->scene->event;
	struct value name = event->roles[ROLE_NAME];

	for (uint64_t rest = pattern->variables; rest != 0;)
		noting->bindings[variables_take(&rest)] = NO_VALUE;
	if (noting->scene->store != NULL) {
		noting->watch->is_of_facts = pattern_is_of_facts(pattern);
		pattern_visit_facts(pattern, noting->scene, noting->bindings, note_match, noting);
	} else if (!value_exists(name) && pattern->flag != NO_FIELD) {
		if (value_exists(event->fields[pattern->flag]) &&
		    flag_is_set(event->fields[pattern->flag]))
			note_match(noting);
	} else if ((!value_exists(pattern->name) || value_equal_atomic(pattern->name, name)) &&
	           pattern_match_event(pattern, event, noting->bindings)) {
		note_match(noting);
	}
}

/* An event that has only some of the fields is noted too, to show which it lacks. */
static void
note_fields(struct noting *noting)
{
	const struct comparison *comparison = noting->watch->comparison;
	struct arena *heap = &noting->annals->workspace.heap;
	struct value *values = arena_allocate(heap, comparison->field_count * sizeof *values);
	bool has_any = false;

	for (size_t i = 0; i < comparison->field_count; i++) {
		values[i] = noting->scene->event->fields[comparison->fields[i]];
		has_any |= value_exists(values[i]);
	}
	if (has_any)
		add_occurrence(noting, values, comparison->field_count);
	arena_release(heap, 0);
}

void
annals_add(struct annals *annals, const struct scene *scene, const struct value *key)
{
	struct why_track *track = keyed_claim(&annals->tracks, key);
	struct noting noting;

	if (track->capacity == 0)
		track->last = -1;
	if (track->last < 0 || track_step(track, track->last)->serial < annals->step_serial)
		add_step(annals, track, scene->event);
	noting.annals = annals;
	noting.scene = scene;
	noting.track = track;
	for (size_t i = 0; i < annals->watches.count; i++) {
		noting.watch = annals->watches.items[i];
		(noting.watch->comparison != NULL ? note_fields : note_pattern)(&noting);
	}
}

/* Whether no later step of the trace could look back at any that it has had. */
static bool
is_over(const struct annals *annals, const struct why_track *track)
{
	const struct hindsight *hindsight = &annals->pieces.hindsight;

	if (hindsight->hops > 0 || hindsight->is_endless || hindsight->counts_steps)
		return false;
	if (hindsight->reads_time && !(annals->has_one_clock && annals->has_times &&
	                               annals_clock(annals, track, track->last) + hindsight->time <
	                                   moment_of(annals->latest)))
		return false;
	return annals->tracks.width > 0 &&
	       !monitor_has_trace(annals->monitor, keyed_key(&annals->tracks, track));
}

/* The first step that may yet be looked at. last + 1 says that the whole trace may go. */
static int64_t
first_needed(const struct annals *annals, const struct why_track *track)
{
	const struct hindsight *hindsight = &annals->pieces.hindsight;
	int64_t step = track->last;

	if (is_over(annals, track))
		return step + 1;
	for (size_t i = 0; i <= hindsight->hops && step > track->first; i++) {
		if (hindsight->reads_time)
			step = annals_step_from(
			    annals, track, annals_clock(annals, track, step) - hindsight->time);
		step -= step > track->first;
	}
	return step;
}

static bool
trim_track(void *context, void *row)
{
	struct annals *annals = context;
	struct why_track *track = row;
	int64_t first = first_needed(annals, track);

	if (first > track->last)
		release_track(annals, track);
	else if (first > track->first)
		move_steps(annals, track, first);
	return first > track->last;
}

static void
trim_watch(struct annals *annals, struct watch *watch)
{
	const struct why_track *track = NULL;
	int64_t first = 0;
	size_t kept = 0;

	for (size_t i = 0; i < watch->seen.count; i++) {
		struct occurrence *occurrence = watch->seen.items[i];

		if (occurrence->track != track)
			first = first_needed(annals, track = occurrence->track);
		if (occurrence->last >= first)
			watch->seen.items[kept++] = occurrence;
		else
			pool_return(&annals->memory.pool, occurrence, occurrence->size);
	}
	watch->seen.count = kept;
}

void
annals_forget(struct annals *annals)
{
	for (size_t i = 0; i < annals->watches.count; i++) {
		watch_drop_indexes(annals, annals->watches.items[i]);
		if (!annals->watches.items[i]->piece->is_lasting)
			trim_watch(annals, annals->watches.items[i]);
	}
	arena_release(&annals->lists, 0);
	if (!annals->pieces.hindsight.is_endless)
		keyed_sweep(&annals->tracks, trim_track, annals);
}

struct tracks_archived {
	struct annals *annals;
	struct roll roll;
};

static void
archive_track(struct archive *archive, void *context, void *row)
{
	struct tracks_archived *tracks = context;
	struct why_track *track = row;
	size_t count = archive_count(archive, (size_t)(track->last + 1 - track->first));

	archive_enrol(archive, &tracks->roll, track);
	track->first = (int64_t)archive_index(archive, (size_t)track->first, (size_t)1 << 59);
	if (!archive_check(archive, count > 0))
		return;
	if (archive->is_loading) {
		track->steps = memset(
		    pool_allocate(&tracks->annals->memory.pool, count * sizeof *track->steps), 0,
		    count * sizeof *track->steps);
		track->last = track->first + (int64_t)(track->capacity = count) - 1;
	}
	for (struct footprint *step = track->steps; step < track->steps + count; step++) {
		step->serial = archive_number(archive, step->serial);
		step->witness = witness_archive(archive, step->witness);
	}
}

/* seen is NULL when loading. */
static void
archive_occurrence(struct archive *archive, struct tracks_archived *tracks, struct watch *watch,
                   struct occurrence *seen)
{
	size_t count = watch->comparison != NULL ? watch->comparison->field_count
	                                         : variables_count(watch->pattern->variables);
	struct occurrence head = seen != NULL ? *seen : (struct occurrence){ 0 };
	struct value *values =
	    seen != NULL ? seen->values
			 : memset(arena_allocate(&archive->scratch, (count + 1) * sizeof *values),
	                          0, count * sizeof *values);
	struct why_track *track = archive_member(archive, &tracks->roll, head.track);

	if (track == NULL)
		return;
	head.last = (int64_t)archive_index(archive, (size_t)head.last, (size_t)track->last + 1);
	head.first = (int64_t)archive_index(archive, (size_t)head.first, (size_t)head.last + 1);
	head.at = archive_location(archive, head.at);
	(watch->comparison != NULL ? archive_tuple : archive_bound)(archive, values, count);
	if (seen == NULL) {
		add_occurrence(
		    &(struct noting){ tracks->annals,
		                      &(struct scene){ .event = &(struct event){ .at = head.at } },
		                      track, .watch = watch },
		    values, count);
		seen = watch->seen.items[watch->seen.count - 1];
		seen->first = head.first;
		seen->last = head.last;
	}
	archive_release(archive);
}

void
annals_archive(struct annals *annals, struct archive *archive)
{
	struct tracks_archived tracks = { .annals = annals };

	if (!archive->is_loading)
		annals_forget(annals);
	annals->latest = archive_instant(archive, annals->latest);
	archive_keyed(archive, &annals->tracks,
	              (struct archived_rows){ &tracks, .row = archive_track });
	for (size_t i = 0; i < annals->watches.count; i++) {
		struct watch *watch = annals->watches.items[i];

		watch->is_of_facts = archive_flag(archive, watch->is_of_facts);
		watch->has_blanks = archive_flag(archive, watch->has_blanks);
		for (size_t j = 0, count = archive_count(archive, watch->seen.count);
		     j < count && !archive->is_broken; j++)
			archive_occurrence(archive, &tracks, watch,
			                   archive->is_loading ? NULL : watch->seen.items[j]);
	}
	roll_free(&tracks.roll);
}
