/* checker.c - give each event its key, its name and its time, and hand it to the monitor. */
#include "temporal/checker.h"

#include <stdlib.h>

#include "condition/sightings.h"
#include "event/speech.h"
#include "temporal/explain.h"
#include "temporal/key.h"
#include "temporal/mender.h"
#include "temporal/playback.h"
#include "temporal/tuples.h"
#include "temporal/why.h"

struct checker {
	struct monitor *monitor;
	struct scene scene;
	struct playback *playback; /* NULL unless the log is acl-run's facts */
	size_t max_memory;
	bool has_started;
	bool is_gathering;     /* the events of a step have begun, and not ended */
	struct tuples *tuples; /* NULL without --to monpoly */
	bool is_open;
	struct why *why;             /* NULL without --why */
	const struct reason *reason; /* for the finding that is about to be reported */
	struct key key;
	struct sightings sightings;
	unsigned routine; /* a bit for each tag of a name with which an event needs no care */

	struct mender mender;

	struct rulebook *book;
	struct buffer settings; /* the options that saved state depends on */
	struct projection projection;
	struct verdicts *verdicts;
	struct diag *diag;
};

static void
report(void *context, const struct finding *finding)
{
	struct checker *checker = context;
	struct finding explained = *finding;

	explained.why = checker->reason;
	verdicts_report(checker->verdicts, &explained);
}

static void
find_reason(void *context, const struct breach *breach)
{
	struct checker *checker = context;

	checker->reason = why_explain(checker->why, breach);
}

static void
hold(void *context, const struct breach *breach)
{
	if (breach->verdict == VERDICT_VIOLATION)
		tuples_add(((struct checker *)context)->tuples, breach);
}

static void
meet(void *context, struct value name)
{
	struct checker *checker = context;

	if (checker->scene.event != NULL)
		sightings_meet(&checker->sightings, name, checker->scene.event);
}

/* MonPoly's lines name neither a rule nor a trace. */
static bool
suits_tuples(const struct checker *checker, struct location at)
{
	if (checker->book->rules.count != 1)
		return diag_error(
		    checker->diag, at,
		    "--to monpoly prints one rule, and there are %zu: check each in a run of its own",
		    checker->book->rules.count);
	return checker->key.count == 0 ||
	       diag_error(
		   checker->diag, at,
		   "--to monpoly prints one trace, and here there is one for each %.*s: give --by none, and put the key in the rule",
		   SPAN_ARGS(checker->key.names[0]));
}

struct checker *
checker_new(struct rulebook *book, struct checker_options options, struct diag *diag)
{
	struct checker *checker = memory_zeroed(1, sizeof *checker);

	checker->book = book;
	checker->diag = diag;
	checker->max_memory = options.monitor.max_memory;
	checker->is_open = options.is_open;
	buffer_format(&checker->settings, "by %s, ordered %d, lag %d, unit %d, why %d, tuples %d",
	              options.by != NULL ? options.by : "", options.monitor.ordered,
	              options.monitor.prefers_lag, (int)options.monitor.time_unit,
	              options.tells_why, options.tuples != NULL);
	options.monitor.context = checker;
	options.monitor.meet = meet;
	if (options.tuples != NULL) {
		checker->tuples = tuples_new(options.tuples);
		options.monitor.breach = hold;
	} else {
		options.monitor.report = report;
		options.monitor.breach = options.tells_why ? find_reason : NULL;
	}
	if (key_parse(&checker->key, options.by, &book->vocabulary, diag) &&
	    (checker->tuples == NULL || suits_tuples(checker, NOWHERE)) &&
	    (checker->monitor = monitor_new(book, &options.monitor, diag)) != NULL) {
		if (options.tells_why)
			checker->why = why_new(checker->monitor, book, &options.monitor, diag);
		return checker;
	}
	checker_free(checker);
	return NULL;
}

void
checker_free(struct checker *checker)
{
	if (checker == NULL)
		return;
	monitor_free(checker->monitor);
	tuples_free(checker->tuples);
	why_free(checker->why);
	playback_free(checker->playback);
	sightings_free(&checker->sightings);
	mender_free(&checker->mender);
	buffer_free(&checker->settings);
	free(checker);
}

void
checker_explain(const struct checker *checker, struct buffer *out)
{
	explain_rules(out, checker->book, checker->monitor);
}

void
checker_identify(const struct checker *checker, struct buffer *out)
{
	explain_rules(out, checker->book, NULL);
	buffer_append(out, buffer_span(&checker->settings));
}

const struct projection *
checker_start(struct checker *checker, struct verdicts *verdicts)
{
	const struct vocabulary *vocabulary = &checker->book->vocabulary;
	unsigned roles =
	    vocabulary->roles | 1U << ROLE_TIME | (unsigned)checker->key.is_open << ROLE_CASE;

	checker->verdicts = verdicts;
	for (size_t i = 0; i < checker->book->rules.count; i++)
		verdicts_set_policy(verdicts, checker->book->rules.items[i].name,
		                    checker->book->rules.items[i].policy);
	for (size_t i = 0; i < checker->key.count; i++)
		if (checker->key.fields[i] == NO_FIELD)
			roles |= 1U << ROLE_CASE;
	sightings_start(&checker->sightings, vocabulary);
	checker->projection =
	    (struct projection){ roles, vocabulary->paths.items, vocabulary->paths.count };
	return &checker->projection;
}

static void
begin(struct checker *checker, bool has_cases, bool has_facts)
{
	struct key *key = &checker->key;

	checker->has_started = true;
	if (key->is_open && has_cases) {
		key->is_open = false;
		key_add_part(key, SPAN("case"), &checker->book->vocabulary);
	}
	if (key->count > 0)
		monitor_set_key(checker->monitor, key->names, key->count);
	if (has_facts) {
		checker->sightings.typos.noun = "fact or event";
		checker->playback = playback_new(
		    checker->book, &(struct playback_options){ checker->max_memory, checker, meet },
		    checker->diag);
	}
}

/* The header of a CSV file shows a case id even if the first row has none. */
static NEVER_INLINE bool
take_first(struct checker *checker, const struct event *event)
{
	begin(checker, event_has_place_for(event, ROLE_CASE), playback_claims(event));
	if (checker->playback == NULL && speech_is_in_terms(event) && speech_timer_is_near(event))
		checker->mender.clock.kind = INSTANT_NUMBER;
	return checker->tuples == NULL || suits_tuples(checker, event->at);
}

void
checker_archive(struct checker *checker, struct archive *archive)
{
	struct key *key = &checker->key;

	if (!archive_flag(archive, checker->has_started))
		return;

	bool has_key = archive_flag(archive, key->count > 0),
	     has_facts = archive_flag(archive, checker->playback != NULL);
	if (archive->is_loading)
		begin(checker, has_key, has_facts);
	key->is_found = archive_flag(archive, key->is_found);
	key->latest = archive_instant(archive, key->latest);
	checker->mender.clock = archive_instant(archive, checker->mender.clock);
	sightings_archive(archive, &checker->sightings);
	monitor_archive(checker->monitor, archive);
	if (has_facts)
		playback_archive(checker->playback, archive);
	if (checker->why != NULL)
		why_archive(checker->why, archive, key->count);
	if (checker->tuples != NULL)
		tuples_archive(checker->tuples, archive);
}

static struct instant
later_of(struct instant a, struct instant b)
{
	return b.kind == INSTANT_NONE || (a.kind != INSTANT_NONE && instant_compare(a, b) >= 0) ? a
	                                                                                        : b;
}

/* Takes the step whose events have been gathered, unless there is none or it goes on. */
static bool
end_step(struct checker *checker, bool goes_on)
{
	if (goes_on || !checker->is_gathering)
		return true;
	checker->is_gathering = false;
	return monitor_step_gathered(checker->monitor);
}

static NEVER_INLINE bool
gather(struct checker *checker, const struct event *event, const struct value *key)
{
	checker->is_gathering = true;
	return monitor_gather(checker->monitor, &checker->scene, key) &&
	       end_step(checker, event->step_goes_on);
}

static ALWAYS_INLINE bool
hand_over(struct checker *checker, const struct event *event, const struct value *key)
{
	checker->scene.event = event;
	if (UNLIKELY(event->step_goes_on | checker->is_gathering))
		return gather(checker, event, key);
	return monitor_step(checker->monitor, &checker->scene, key);
}

/* Its time still shows that the log has got so far. A timer is nobody's, and is not missed. */
static NEVER_INLINE bool
pass_over(struct checker *checker, const struct event *event)
{
	struct key *key = &checker->key;

	if (checker->why != NULL)
		why_pass_over(checker->why, event);
	key->lacking += !speech_is_timer(event);
	key->latest = later_of(key->latest, event->time);
	return end_step(checker, event->step_goes_on);
}

static NEVER_INLINE bool
refuse_late_case(const struct checker *checker, const struct event *event)
{
	return diag_error(
	    checker->diag, event->at,
	    "this record has a case id, but the first had none: give --by case or --by none");
}

/* Leaves the scene without an event at the end of the stream. */
static NEVER_INLINE bool
play(struct checker *checker, const struct event *event)
{
	checker->scene.event = event;
	checker->key.is_found |= checker->key.count == 0;
	return playback_step(checker->playback, event, &checker->scene);
}

static unsigned
routine_tags(const struct checker *checker)
{
	if (checker->why != NULL || checker->key.count > 1 ||
	    sightings_are_needed(&checker->sightings, true))
		return 0;
	return 1U << TAG_SHORT_ATOM | 1U << TAG_LONG_ATOM |
	       (sightings_are_needed(&checker->sightings, false) ? 0 : 1U << value_tag(NO_VALUE));
}

static NEVER_INLINE bool
step_with_care(struct checker *checker, const struct event *event)
{
	struct key *key = &checker->key;

	if (UNLIKELY(!checker->has_started) && !take_first(checker, event))
		return false;
	if (UNLIKELY(checker->playback != NULL)) {
		if (!play(checker, event))
			return false;
		if (checker->scene.event == NULL)
			return true;
	} else if (UNLIKELY(value_exists(event->term) ||
	                    value_is_number(event->roles[ROLE_NAME])) &&
	           (event = mend_event(&checker->mender, event, checker->book, checker->diag)) ==
	               NULL) {
		return false;
	}
	sightings_look(&checker->sightings, event);
	for (size_t i = 0; i < key->count; i++) {
		key->values[i] = key_part(key, i, event);
		if (UNLIKELY(!value_exists(key->values[i])))
			return pass_over(checker, event);
	}
	if (UNLIKELY(key->is_open && value_exists(event->roles[ROLE_CASE])))
		return refuse_late_case(checker, event);
	key->is_found = true;
	checker->routine = routine_tags(checker);
	checker->scene.event = event;
	return (checker->why == NULL ||
	        why_see(checker->why, &checker->scene, key->values, key->count)) &&
	       hand_over(checker, event, key->values);
}

/* Most events need no care: they have a plain name and the one part of the key. With no key, `part`
 * is the case id, which must then be absent. */
bool
checker_step(struct checker *checker, const struct event *event)
{
	long field = checker->key.fields[0];
	const struct value *part =
	    field == NO_FIELD ? &event->roles[ROLE_CASE] : &event->fields[field];

	if (UNLIKELY(!(checker->routine >> value_tag(event->roles[ROLE_NAME]) & 1) ||
	             value_exists(event->term) || value_exists(*part) != checker->key.count))
		return step_with_care(checker, event);
	return hand_over(checker, event, part);
}

bool
checker_step_printing(struct checker *checker, const struct event *event)
{
	if (!checker_step(checker, event))
		return false;
	if (tuples_size(checker->tuples) == 0 || checker->is_gathering)
		return true;
	tuples_print(checker->tuples, monitor_first_open(checker->monitor));
	return tuples_size(checker->tuples) <= checker->max_memory ||
	       diag_error(
		   checker->diag, event->at,
		   "the tuples of %.*s that wait for an earlier time point have outgrown --max-memory",
		   SPAN_ARGS(checker->book->rules.items[0].name));
}

static void
close_log(struct checker *checker, struct instant end_time)
{
	if ((checker->playback != NULL && !playback_end(checker->playback, checker->verdicts)) ||
	    !key_tell_of_lacking(&checker->key, checker->verdicts, checker->diag) ||
	    (checker->tuples != NULL && !checker->is_open &&
	     !monitor_step_beyond(checker->monitor)))
		return;
	end_time = later_of(end_time, checker->key.latest);
	if (checker->why != NULL)
		why_end(checker->why, end_time);
	monitor_end(checker->monitor, end_time);
	if (checker->tuples != NULL)
		tuples_print(checker->tuples, UINT64_MAX);
	sightings_report(&checker->sightings, checker->verdicts);
}

static void
suspend(struct checker *checker, struct instant end_time)
{
	if (checker->key.lacking > 0 &&
	    !key_tell_of_lacking(&checker->key, checker->verdicts, checker->diag))
		return;
	if (checker->why != NULL && end_time.kind != INSTANT_NONE)
		why_end(checker->why, end_time);
	monitor_suspend(checker->monitor, end_time);
	if (checker->tuples != NULL)
		tuples_print(checker->tuples, monitor_first_open(checker->monitor));
	sightings_report(&checker->sightings, checker->verdicts);
}

void
checker_end(struct checker *checker, enum ending ending, struct instant end_time)
{
	if (ending != ENDING_BROKEN && checker->has_started && end_step(checker, false))
		(ending == ENDING_WHOLE ? close_log : suspend)(checker, end_time);
	for (size_t i = 0; i < checker->book->rules.count; i++) {
		struct span name = checker->book->rules.items[i].name;
		struct tally *tally = verdicts_tally(checker->verdicts, name);
		struct tally counted = monitor_tally(checker->monitor, i);

		tally->triggered = counted.triggered;
		tally->met = counted.met;
		if (checker->tuples != NULL) {
			verdicts_count(checker->verdicts, name, VERDICT_VIOLATION,
			               counted.violated);
			verdicts_count(checker->verdicts, name, VERDICT_PENDING, counted.pending);
		}
	}
}
