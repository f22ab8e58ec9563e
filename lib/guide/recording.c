/* recording.c - sort a recording into conversations, and judge each as it ends. */
#include "guide/recording.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/pool.h"
#include "guide/keeping.h"
#include "guide/retrial.h"
#include "store/chain.h"
#include "term/json_text.h"

enum { BRANCHES_LISTED = 20 };

/* One conversation's messages, of which the first is the client's. */
struct take {
	struct link link;
	uint64_t hash;
	struct line *first, **end;
	size_t count, next_trial; /* it is not tried again before it has so many */
};

struct recording {
	const struct plan *plan;
	size_t max_memory;
	struct verdicts *verdicts;
	struct tally *tally;
	struct diag *diag;
	struct retrial retrial;
	struct map takes;
	struct link *open;    /* the takes, the oldest first */
	struct instant clock; /* which the guide has for all conversations */
	uint64_t seed;
	struct pool pool;
	bool *covered; /* for each route of each instruction */
	struct arena scratch;
	struct buffer text;
};

struct take_key {
	struct span client, cid;
};

struct recording *
recording_new(const struct plan *plan, const struct provider_options *options,
              struct verdicts *verdicts, struct diag *diag)
{
	struct recording *recording = memory_allocate(sizeof *recording);

	*recording =
	    (struct recording){ plan,
		                options->max_memory,
		                verdicts,
		                verdicts_tally(verdicts, SPAN("replay")),
		                diag,
		                .seed = hash_seed(),
		                .covered = memory_zeroed(plan->instructions.count * ROUTE_COUNT,
		                                         sizeof(bool)) };
	retrial_prepare(&recording->retrial, plan, options, diag);
	return recording;
}

static uint64_t
hash_key(const struct recording *recording, struct take_key key)
{
	return hash_text(hash_text(recording->seed, key.cid), key.client);
}

static bool
has_key(const void *item, const void *wanted)
{
	const struct span *parts = ((const struct take *)item)->first->utterance.parts;
	const struct take_key *key = wanted;

	return span_equal(parts[PART_SENDER], key->client) && span_equal(parts[PART_CID], key->cid);
}

static struct take *
find_take(const struct recording *recording, const struct utterance *utterance,
          enum utterance_part client)
{
	struct take_key key = { utterance->parts[client], utterance->parts[PART_CID] };

	return map_find(&recording->takes, hash_key(recording, key), has_key, &key);
}

static struct take *
add_take(struct recording *recording, const struct utterance *utterance)
{
	struct take *take = pool_allocate(&recording->pool, sizeof *take);
	struct take_key key = { utterance->parts[PART_SENDER], utterance->parts[PART_CID] };

	*take = (struct take){ .hash = hash_key(recording, key), .end = &take->first };
	map_add(&recording->takes, take->hash, take);
	recording->open = chain_insert(recording->open, &take->link, NULL);
	return take;
}

static struct line *
add_line(struct recording *recording, struct take *take, const struct utterance *utterance,
         bool is_guides)
{
	struct line *line =
	    pool_allocate(&recording->pool, sizeof *line + utterance_size(utterance));

	*line = (struct line){ .is_guides = is_guides,
		               .utterance = utterance_copy(utterance, (char *)(line + 1)) };
	*take->end = line;
	take->end = &line->next;
	take->count++;
	return line;
}

static void
drop_take(struct recording *recording, struct take *take)
{
	for (struct line *line = take->first, *next; line != NULL; line = next) {
		next = line->next;
		pool_return(&recording->pool, line,
		            sizeof *line + utterance_size(&line->utterance));
	}
	map_remove_item(&recording->takes, take->hash, take);
	recording->open = chain_remove(recording->open, &take->link);
	pool_return(&recording->pool, take, sizeof *take);
}

static void
report(struct recording *recording, const struct utterance *first, const struct utterance *culprit)
{
	const struct finding finding = {
		VERDICT_VIOLATION,
		SPAN("replay"),
		utterance_key(&recording->scratch, first->parts[PART_SENDER],
		              first->parts[PART_CID]),
		{ culprit->at, culprit->time },
		.message = buffer_span(&recording->text),
	};

	verdicts_report(recording->verdicts, &finding);
	arena_release(&recording->scratch, 0);
}

static void
give_verdict(struct recording *recording, struct take *take)
{
	const struct playing *best = &recording->retrial.best;
	struct buffer *text = &recording->text;

	recording->tally->triggered++;
	recording->tally->met += !best->differs;
	for (size_t i = 0; i < best->branches.count; i++)
		recording->covered[best->branches.items[i].instruction->number * ROUTE_COUNT +
		                   best->branches.items[i].route] = true;
	if (best->differs) {
		text->length = 0;
		buffer_append_string(text, best->recorded != NULL ? "the guide said "
		                                                  : "the guide said no more");
		if (best->recorded != NULL)
			utterance_write_gist(text, &best->recorded->utterance);
		buffer_append_string(text, ", and would now say ");
		buffer_append(text, best->instead.length > 0 ? buffer_span(&best->instead)
		                                             : SPAN("nothing"));
		report(recording, &take->first->utterance,
		       &(best->recorded != NULL ? best->recorded : best->cause)->utterance);
	}
	drop_take(recording, take);
}

static bool
seems_to_end(struct recording *recording, const struct take *take, const struct utterance *tell)
{
	struct span mref = json_text_plain(&recording->scratch, tell->parts[PART_MREF]);
	bool ends = tell->performative == PERF_RESULT ||
	            ((tell->performative == PERF_ERROR || tell->performative == PERF_REFUSE) &&
	             span_equal(mref, json_text_plain(&recording->scratch,
	                                              take->first->utterance.parts[PART_MID])));

	arena_release(&recording->scratch, 0);
	return ends && tell->intent == INTENT_TELL;
}

/* Messages that waited for a command are answered after its result: the guide is not done while it
 * has more to say. A conversation that only seemed to end is tried again when it has doubled. */
static void
try_take(struct recording *recording, struct take *take)
{
	const struct playing *best = &recording->retrial.best;

	retrial_run(&recording->retrial, take->first);
	if (best->differs ? best->recorded != NULL : !best->is_open)
		give_verdict(recording, take);
	else
		take->next_trial = take->count < 64 ? 0 : 2 * take->count;
}

bool
recording_hear(struct recording *recording, const struct utterance *utterance, bool *is_used)
{
	struct take *take = find_take(recording, utterance, PART_SENDER);
	bool is_guides =
	    take == NULL && (take = find_take(recording, utterance, PART_RECEIVER)) != NULL;

	if (utterance->time.kind != INSTANT_NONE)
		recording->clock = utterance->time;
	*is_used = utterance->intent < INTENT_OTHER && utterance->parts[PART_SENDER].length > 0 &&
	           (take != NULL || utterance->intent == INTENT_ASK);
	if (!*is_used)
		return true;
	if (recording->pool.used + utterance_size(utterance) > recording->max_memory)
		return diag_error(recording->diag, utterance->at,
		                  "open conversations take over %zu bytes: raise --max-memory",
		                  recording->max_memory);
	if (take == NULL)
		take = add_take(recording, utterance);
	add_line(recording, take, utterance, is_guides)->utterance.time = recording->clock;
	if (take->count >= take->next_trial && is_guides &&
	    seems_to_end(recording, take, utterance))
		try_take(recording, take);
	return true;
}

static void
list_branch(struct recording *recording, const struct plan_instruction *instruction,
            enum route route)
{
	struct buffer *text = &recording->text;

	text->length = 0;
	buffer_append_string(text, "  ");
	location_write(text, location_at(instruction->at.path, instruction->at.line, 0));
	buffer_format(text, ": never the %s of ", route == ROUTE_SUCCESS ? "success" : "failure");
	instruction_describe(text, instruction);
	verdicts_footnote(recording->verdicts, buffer_span(text));
}

static bool
is_branch(const struct plan *plan, size_t place)
{
	return plan->instructions.items[place / ROUTE_COUNT]->routes[ROUTE_FAILURE] != NULL;
}

static void
note_coverage(struct recording *recording)
{
	const struct plan *plan = recording->plan;
	size_t places = plan->instructions.count * ROUTE_COUNT, count = 0, taken = 0, missed = 0;

	for (size_t i = 0; i < places; i++) {
		count += is_branch(plan, i);
		taken += is_branch(plan, i) && recording->covered[i];
	}
	recording->text.length = 0;
	buffer_format(&recording->text, "%zu of the plan's %zu branches were taken", taken, count);
	verdicts_footnote(recording->verdicts, buffer_span(&recording->text));
	for (size_t i = 0; i < places; i++)
		if (is_branch(plan, i) && !recording->covered[i] && missed++ < BRANCHES_LISTED)
			list_branch(recording, plan->instructions.items[i / ROUTE_COUNT],
			            (enum route)(i % ROUTE_COUNT));
	if (missed > BRANCHES_LISTED) {
		recording->text.length = 0;
		buffer_format(&recording->text, "  and %zu more", missed - BRANCHES_LISTED);
		verdicts_footnote(recording->verdicts, buffer_span(&recording->text));
	}
}

void
recording_end(struct recording *recording)
{
	while (recording->open != NULL) {
		retrial_run(&recording->retrial, ((struct take *)recording->open)->first);
		give_verdict(recording, (struct take *)recording->open);
	}
	note_coverage(recording);
}

static void
archive_take(struct recording *recording, struct archive *archive, struct take *take)
{
	const struct line *line = take != NULL ? take->first : NULL;
	size_t next_trial = archive_number(archive, take != NULL ? take->next_trial : 0);
	size_t count = archive_count(archive, take != NULL ? take->count : 0);

	for (size_t i = 0; i < count; i++) {
		bool is_guides = archive_flag(archive, line != NULL && line->is_guides);
		struct utterance said =
		    utterance_archive(archive, line != NULL ? &line->utterance : NULL);

		if (line != NULL) {
			line = line->next;
			continue;
		}
		if (!archive_check(
			archive, said.parts[PART_SENDER].length > 0 &&
				     (i > 0 || (!is_guides && said.intent == INTENT_ASK &&
		                                find_take(recording, &said, PART_SENDER) == NULL))))
			return;
		if (take == NULL)
			take = add_take(recording, &said);
		add_line(recording, take, &said, is_guides);
		take->next_trial = next_trial;
		archive_release(archive);
	}
}

void
recording_archive(struct recording *recording, struct archive *archive)
{
	struct itinerary itinerary = itinerary_new(recording->plan);
	struct link *link = recording->open;

	recording->clock = archive_instant(archive, recording->clock);
	for (size_t i = 0; i < itinerary.count; i++) {
		bool *covered = &recording->covered[itinerary.stops[i]->number * ROUTE_COUNT];

		covered[ROUTE_SUCCESS] = archive_flag(archive, covered[ROUTE_SUCCESS]);
		covered[ROUTE_FAILURE] = archive_flag(archive, covered[ROUTE_FAILURE]);
	}
	itinerary_free(&itinerary);
	for (; archive_flag(archive, link != NULL); link = link != NULL ? link->next : NULL)
		archive_take(recording, archive, (struct take *)link);
}

void
recording_free(struct recording *recording)
{
	while (recording->open != NULL)
		drop_take(recording, (struct take *)recording->open);
	retrial_free(&recording->retrial);
	map_free(&recording->takes);
	pool_free(&recording->pool);
	arena_free(&recording->scratch);
	buffer_free(&recording->text);
	free(recording->covered);
	free(recording);
}
