/* selection.c - choose events by conditions on one record. */
#include "temporal/selection.h"

#include <stdlib.h>

#include "condition/sightings.h"
#include "event/speech.h"
#include "temporal/mender.h"
#include "temporal/proposition.h"
#include "term/prolog_writer.h"

struct selection {
	struct rulebook book;
	struct sightings sightings;
	bool has_seen_any;
	struct buffer text;
	struct mender mender;
	struct diag *diag;
};

/* A bad zone is left for the reader to report. */
struct selection *
selection_new(const char *zone, struct diag *diag)
{
	struct selection *selection = memory_zeroed(1, sizeof *selection);

	selection->diag = diag;
	if (zone != NULL)
		date_set_zone(&selection->book.vocabulary.dates, zone);
	return selection;
}

void
selection_free(struct selection *selection)
{
	if (selection == NULL)
		return;
	sightings_free(&selection->sightings);
	rulebook_free(&selection->book);
	buffer_free(&selection->text);
	mender_free(&selection->mender);
	free(selection);
}

bool
selection_add(struct selection *selection, const char *text)
{
	struct source *source = arena_allocate(&selection->book.vocabulary.arena, sizeof *source);
	struct rule rule;

	*source = (struct source){ "--where", span_of(text) };

	struct yaml_node node = { NODE_TEXT, .text = source->text, .source = source,
		                  .at = location_at(source->path, 1, 1) };
	if (!proposition_read(&selection->book, &node, &rule, selection->diag))
		return false;
	return rule.variable_count == 0 ||
	       diag_error(selection->diag, NOWHERE,
	                  "--where takes no variables: in place of ?%.*s write _, or compare "
	                  "fields, as in .a == .b",
	                  SPAN_ARGS(rule.variable_names[0]));
}

struct projection
selection_start(struct selection *selection, unsigned roles)
{
	const struct vocabulary *vocabulary = &selection->book.vocabulary;

	sightings_start(&selection->sightings, vocabulary);
	return (struct projection){ roles | vocabulary->roles, vocabulary->paths.items,
		                    vocabulary->paths.count };
}

static void
watch(struct sightings *sightings, struct value name, const struct event *event)
{
	size_t known = sightings->typos.names_seen.count;

	if (sightings_are_needed(sightings, value_exists(name)))
		sightings_look(sightings, event);
	typos_see_event(&sightings->typos, name);
	if (sightings->typos.names_seen.count > known)
		sightings_meet(sightings, name, event);
}

bool
selection_test(struct selection *selection, const struct event *event, bool *is_chosen)
{
	const struct rulebook *book = &selection->book;
	struct subject subject = { .event = event, .name = mend_name(&selection->mender, event) };
	struct event unfolded;
	const char *fault = NULL;

	if (!event_expect_ground(event, selection->diag))
		return false;
	if (book->vocabulary.roles >> ROLE_CONTENT & 1) {
		unfolded = *event;
		unfolded.roles[ROLE_CONTENT] = event_content_as_terms(event);
		subject.event = &unfolded;
	}
	selection->has_seen_any = true;
	watch(&selection->sightings, subject.name, event);
	*is_chosen = true;
	for (size_t i = 0; *is_chosen && i < book->rules.count; i++)
		*is_chosen = proposition_holds(book, &book->rules.items[i], &subject, &fault);

	/* In a log of terms, the timers hold the times of all the rest. */
	*is_chosen |= value_exists(event->term) && speech_is_timer(event);
	return fault == NULL || diag_error(selection->diag, event->at, "--where: %s", fault);
}

/* A filter has no table of counts, under which a checker lists what it never saw. */
void
selection_report(struct selection *selection, struct verdicts *verdicts)
{
	const struct typos *typos = &selection->sightings.typos;

	if (!selection->has_seen_any)
		return;
	for (size_t i = 0; i < typos->sought.count; i++) {
		const struct sought *sought = typos->sought.items[i];

		if (sought->is_seen || sought_is_suspect(sought))
			continue;
		selection->text.length = 0;
		prolog_write(&selection->text, sought->atom);
		diag_note(selection->diag, NOWHERE, "--where: the log has no %s %s",
		          sought->kinds & SOUGHT_EVENT ? "event" : "field",
		          buffer_string(&selection->text));
	}
	sightings_report(&selection->sightings, verdicts);
}
