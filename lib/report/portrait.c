/* portrait.c - draw the conversation of one finding, with its fault, witnesses and deadline. */
#include <math.h>
#include <stdlib.h>

#include "draw/lettering.h"
#include "report/inquiry.h"

enum { MARKS_MAX = EXCERPT_WITNESSES + 2, AWAITED_MAX = 60 };

struct portrait {
	const struct finding_query *query;
	double lateness;
	uint64_t marks[MARKS_MAX], fault; /* sequences */
	size_t mark_count;
	ARRAY(struct log_sighting) sightings;
	struct picture picture;
	struct arena arena;
	struct buffer text;
};

static bool
is_marked(const struct portrait *portrait, uint64_t sequence)
{
	for (size_t i = 0; i < portrait->mark_count; i++)
		if (portrait->marks[i] == sequence)
			return true;
	return false;
}

static int
compare_sightings(const void *left, const void *right)
{
	const struct log_sighting *a = left, *b = right;

	if (a->sequence != b->sequence)
		return a->sequence < b->sequence ? -1 : 1;
	return (a->ordinal < b->ordinal) - (a->ordinal > b->ordinal);
}

static void
add_spot(struct portrait *portrait, const struct spot *spot)
{
	if (spot == NULL || spot->events != 1 || spot->misfit != NULL)
		return;
	portrait->marks[portrait->mark_count++] = spot->sighting.sequence;
	*ARRAY_PUSH(portrait->sightings) = spot->sighting;
	if (spot->sighting.sequence > portrait->fault)
		portrait->fault = spot->sighting.sequence;
}

static void
add_thread(struct portrait *portrait, const struct thread *thread)
{
	const struct log_sighting *kept = thread->scenes->kept.items;
	size_t count = thread->scenes->kept.count;

	for (size_t i = 0; i < count; i++) {
		bool is_near = thread->length <= SHOWN_WHOLE;

		for (size_t j = i > SHOWN_AFTER ? i - SHOWN_AFTER : 0;
		     !is_near && j < count && j <= i + SHOWN_BEFORE; j++)
			is_near = is_marked(portrait, kept[j].sequence);
		if (is_near)
			*ARRAY_PUSH(portrait->sightings) = kept[i];
	}
}

/* What breaks a rule is the last of its witnesses, unless that only passed a deadline. */
static void
gather(struct portrait *portrait, struct inquiry *inquiry)
{
	const struct finding_query *query = portrait->query;

	add_spot(portrait, query->spot);
	for (size_t i = 0; i < query->excerpt->witness_count; i++)
		add_spot(portrait, inquiry_spot(inquiry, &query->excerpt->witnesses[i]));
	if (query->due.kind != INSTANT_NONE || query->excerpt->was == FINDING_PENDING)
		portrait->fault = query->spot->sighting.sequence;
	if (portrait->lateness > 0 && !isinf(portrait->lateness))
		portrait->fault = portrait->marks[portrait->mark_count++] = query->arrival;
	if (query_has_thread(query))
		add_thread(portrait, query->thread);
	qsort(portrait->sightings.items, portrait->sightings.count, sizeof(struct log_sighting),
	      compare_sightings);
}

static void
add_row(struct portrait *portrait, const struct picture_step *step, enum mark mark)
{
	*ARRAY_PUSH(portrait->picture.rows) =
	    (struct picture_row){ step, mark,
		                  arena_copy(&portrait->arena, buffer_span(&portrait->text)) };
	portrait->text.length = 0;
}

static void
add_deadline(struct portrait *portrait)
{
	struct buffer *text = &portrait->text;
	struct span awaited = portrait->query->excerpt->awaited;

	lettering_clean(text, awaited, AWAITED_MAX);
	buffer_append_string(text, awaited.length > 0 ? " due " : "due ");
	instant_write(text, portrait->query->due);
	buffer_append_string(text, isinf(portrait->lateness) ? ", and never came" : "");
	add_row(portrait, NULL, MARK_DEADLINE);
}

static void
add_event(struct portrait *portrait, const struct log_sighting *sighting)
{
	const struct finding_query *query = portrait->query;
	struct buffer *text = &portrait->text;
	bool is_origin = sighting->sequence == query->spot->sighting.sequence;

	if (!is_marked(portrait, sighting->sequence)) {
		add_row(portrait, sighting->step, MARK_NONE);
		return;
	}
	buffer_append_byte(text, '[');
	if (sighting->sequence != portrait->fault) {
		buffer_append_string(text, is_origin ? "arose here" : "witness");
		if (!is_origin && sighting->ordinal == 0 && query_has_thread(query))
			buffer_append_string(text, " from elsewhere");
	} else if (query->excerpt->was == FINDING_PENDING) {
		buffer_append_string(text, "still open");
	} else if (query->due.kind == INSTANT_NONE) {
		buffer_append_string(text, "the fault");
	} else if (is_origin) {
		buffer_append_string(text, "not met in time");
	} else {
		time_write_length(text, portrait->lateness, query->due.kind);
		buffer_append_string(text, " late");
	}
	buffer_append_byte(text, ']');
	add_row(portrait, sighting->step,
	        sighting->sequence == portrait->fault ? MARK_FAULT : MARK_WITNESS);
}

static void
compose(struct portrait *portrait)
{
	const struct finding_query *query = portrait->query;
	bool owes_deadline = query->due.kind != INSTANT_NONE;
	uint64_t ordinal = 0, sequence = 0;

	for (size_t i = 0; i < portrait->sightings.count; i++) {
		const struct log_sighting *sighting = &portrait->sightings.items[i];

		if (sighting->sequence == sequence)
			continue;
		sequence = sighting->sequence;
		if (sighting->ordinal > 0) {
			picture_add_gap(&portrait->picture, sighting->ordinal - ordinal - 1,
			                &portrait->arena);
			ordinal = sighting->ordinal;
		}
		if (owes_deadline && sequence > query->spot->sighting.sequence &&
		    sighting->step->time.kind == query->due.kind &&
		    instant_compare(sighting->step->time, query->due) > 0) {
			add_deadline(portrait);
			owes_deadline = false;
		}
		add_event(portrait, sighting);
	}
	if (owes_deadline)
		add_deadline(portrait);
	if (query_has_thread(query))
		picture_add_gap(&portrait->picture, query->thread->length - ordinal,
		                &portrait->arena);
	else
		portrait->picture.heading =
		    SPAN("Only witnesses: the key does not tell which other events belong.");
}

bool
portrait_write(struct buffer *out, struct inquiry *inquiry, const struct finding_query *query)
{
	if (query->spot == NULL || query->spot->events != 1 || query->spot->misfit != NULL)
		return false;

	struct portrait portrait = { query, .lateness = query_lateness(query) };
	gather(&portrait, inquiry);
	compose(&portrait);
	picture_write_svg(out, &portrait.picture);
	free(portrait.sightings.items);
	free(portrait.picture.rows.items);
	arena_free(&portrait.arena);
	buffer_free(&portrait.text);
	return true;
}
