/* provider.c - give each message, timeout and ended command its turn in its conversation. */
#include <stdlib.h>

#include "base/hash.h"
#include "base/number.h"
#include "guide/guiding.h"
#include "term/json_text.h"

enum { HELD_MAX = 1000 };

struct provider *
provider_new(const struct plan *plan, const struct provider_options *options,
             const struct rehearsal *rehearsal, struct voice voice, struct verdicts *verdicts,
             struct diag *diag)
{
	struct provider *provider = memory_allocate(sizeof *provider);

	*provider = (struct provider){ plan,     *options, rehearsal,          voice,
		                       verdicts, diag,     .seed = hash_seed() };
	return provider;
}

void
provider_free(struct provider *provider)
{
	if (provider == NULL)
		return;
	provider_clear(provider);
	children_free(provider->children);
	timers_free(&provider->timers);
	pool_free(&provider->pool);
	arena_free(&provider->scratch);
	buffer_free(&provider->reason);
	buffer_free(&provider->content);
	buffer_free(&provider->number);
	free(provider);
}

static NEVER_INLINE void
warn(struct provider *provider, const struct utterance *utterance, const char *rule,
     const char *message)
{
	const struct finding finding = { VERDICT_WARNING,
		                         span_of(rule),
		                         utterance_key(&provider->scratch,
		                                       utterance->parts[PART_SENDER],
		                                       utterance->parts[PART_CID]),
		                         { utterance->at, utterance->time },
		                         .message = span_of(message) };

	if (provider->verdicts != NULL)
		verdicts_report(provider->verdicts, &finding);
}

static void
decline_unknown(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask,
                struct span name)
{
	const char *near = NULL;

	for (size_t i = 0; i < provider->plan->capabilities.count && near == NULL; i++) {
		const struct capability *capability = provider->plan->capabilities.items[i];

		if (capability->is_public && span_resembles(name, capability->name.text))
			near = capability->name.text.bytes;
	}
	guide_decline(provider, dialogue, ask, PERF_ERROR, "there is no such capability%s%s",
	              near != NULL ? ": try " : "", near != NULL ? near : "");
}

static void
hear_request(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask)
{
	struct arena *scratch = &provider->scratch;
	struct span name = ask->parts[PART_CONTENT], values = SPAN("");

	if (json_text_starts(name, '{')) {
		values = json_text_member(scratch, name, SPAN("values"));
		name = json_text_member(scratch, name, SPAN("capability"));
	}

	const struct capability *capability =
	    plan_capability(provider->plan, json_text_plain(scratch, name));
	if (dialogue->phase != PHASE_OVER) {
		guide_decline(provider, dialogue, ask, PERF_REFUSE,
		              "this conversation is under way: use another cid");
	} else if (capability == NULL) {
		decline_unknown(provider, dialogue, ask, json_text_plain(scratch, name));
	} else if (!capability->is_public) {
		guide_decline(provider, dialogue, ask, PERF_REFUSE, "%.*s is not public",
		              SPAN_ARGS(capability->name.text));
	} else if (values.length > 0 &&
	           !(provider->plan->takes_several && json_text_starts(values, '{'))) {
		guide_decline(provider, dialogue, ask, PERF_ERROR,
		              provider->plan->takes_several
		                  ? "the values must be an object"
		                  : "values are taken only when asked for");
	} else if (!dialogue_make_room(provider, dialogue, utterance_size(ask))) {
		guide_decline(provider, dialogue, ask, PERF_ERROR, OUT_OF_MEMORY);
	} else {
		dialogue_open(provider, dialogue, ask, capability);
		if (!amendment_take(provider, dialogue, NULL, &values))
			guide_abandon(provider, dialogue, buffer_span(&provider->reason));
	}
}

static void
hear_control(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask)
{
	enum performative control = ask->performative;

	if (control == PERF_RESUME && !dialogue->is_paused) {
		guide_decline(provider, dialogue, ask, PERF_ERROR,
		              "this conversation is not paused");
		return;
	}
	guide_reply(provider, dialogue, ask, control, SPAN(""));
	if (control == PERF_PAUSE) {
		dialogue->is_paused = true;
		guide_stop_timer(provider, dialogue);
	} else if (control == PERF_RESUME) {
		dialogue->is_paused = false;
		if (dialogue->phase == PHASE_ASKING)
			guide_start_timer(provider, dialogue);
	} else {
		dialogue_drop_held(provider, dialogue);
		if (control == PERF_RESTART)
			dialogue_restart(provider, dialogue);
		else
			guide_abandon(provider, dialogue, SPAN("cancelled by the client"));
	}
}

static void
hear_ask(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask)
{
	enum performative performative = ask->performative;

	if (performative == PERF_RESULT)
		hear_request(provider, dialogue, ask);
	else if (performative == PERF_UNKNOWN)
		guide_decline(provider, dialogue, ask, PERF_ERROR, "there is no such performative");
	else if (performative != PERF_HELP && performative != PERF_STATUS &&
	         !performative_is_control(performative))
		guide_decline(provider, dialogue, ask, PERF_REFUSE, "a client may not Ask %s",
		              performative_name(performative).bytes);
	else if (dialogue->phase == PHASE_OVER)
		guide_decline(provider, dialogue, ask, PERF_ERROR,
		              "there is no such conversation: Ask Result opens one");
	else if (performative == PERF_HELP)
		guide_help(provider, dialogue, ask);
	else if (performative == PERF_STATUS)
		guide_status(provider, dialogue, ask);
	else
		hear_control(provider, dialogue, ask);
}

/* The guide's mid that a Tell refers to; 0 for none. */
static uint64_t
referent(struct provider *provider, const struct dialogue *dialogue, struct span mref)
{
	int64_t mid;

	/* Some writers of JSON have only floats. */
	if (mref.length > 2 && memcmp(mref.bytes + mref.length - 2, ".0", 2) == 0)
		mref.length -= 2;
	if (mref.length > 0)
		return integer_parse(json_text_plain(&provider->scratch, mref), &mid) && mid > 0
		           ? (uint64_t)mid
		           : 0;
	if (dialogue->phase == PHASE_ASKING)
		return dialogue->asked;
	return dialogue->void_asks != 0
	           ? dialogue->last_mid - (uint64_t)__builtin_ctzll(dialogue->void_asks)
	           : 0;
}

static void
hear_tell(struct provider *provider, struct dialogue *dialogue, const struct utterance *tell)
{
	uint64_t mid = referent(provider, dialogue, tell->parts[PART_MREF]);
	enum performative performative = tell->performative;
	bool declines = performative == PERF_ERROR || performative == PERF_REFUSE;

	if (dialogue->phase != PHASE_ASKING || mid != dialogue->asked) {
		if ((dialogue->void_asks & dialogue_ask_bit(dialogue, mid)) == 0)
			warn(provider, tell, "stray-tell", "this Tell answers no open Ask");
		dialogue->void_asks &= ~dialogue_ask_bit(dialogue, mid);
		return;
	}
	if (!declines && performative != instruction_asks(dialogue->at)) {
		warn(provider, tell, "stray-tell",
		     "a Tell must have the performative of its Ask, Error or Refuse");
		return;
	}
	guide_stop_timer(provider, dialogue);
	dialogue->phase = PHASE_READY;
	if (declines)
		guide_take_silence(provider, dialogue,
		                   performative == PERF_ERROR ? "the client cannot say"
		                                              : "the client refuses");
	else if (dialogue_make_room(provider, dialogue, tell->parts[PART_CONTENT].length))
		guide_take_answer(provider, dialogue, tell->parts[PART_CONTENT]);
	else
		guide_abandon(provider, dialogue, SPAN(OUT_OF_MEMORY));
}

static bool
must_wait(const struct dialogue *dialogue, const struct utterance *utterance)
{
	if (LIKELY(!dialogue->is_paused && dialogue->phase != PHASE_RUNNING))
		return false;
	return dialogue->holds_request || utterance->intent == INTENT_TELL ||
	       utterance->performative == PERF_HELP ||
	       (utterance->performative == PERF_RESULT && !dialogue->is_paused);
}

/* An Ask that waits may be answered after the opening one, so ids must tell the two apart. */
static bool
may_wait(struct provider *provider, const struct dialogue *dialogue,
         const struct utterance *utterance)
{
	struct span mid = utterance->parts[PART_MID], opening = dialogue_opening_mid(dialogue);

	if (dialogue->held_count >= HELD_MAX ||
	    !dialogue_make_room(provider, dialogue, utterance_size(utterance)))
		return false;
	return utterance->intent == INTENT_TELL || utterance->performative == PERF_RESULT ||
	       (mid.length > 0 && opening.length > 0 && !span_equal(mid, opening));
}

static void
admit(struct provider *provider, struct dialogue *dialogue, const struct utterance *utterance)
{
	bool is_ask = utterance->intent == INTENT_ASK;

	dialogue->steps = 0;
	provider->reason.length = 0;
	if (!must_wait(dialogue, utterance)) {
		(is_ask ? hear_ask : hear_tell)(provider, dialogue, utterance);
	} else if (may_wait(provider, dialogue, utterance)) {
		dialogue_hold(provider, dialogue, utterance);
	} else if (is_ask) {
		guide_decline(provider, dialogue, utterance, PERF_ERROR,
		              "this Ask can be neither answered now nor kept");
	} else {
		warn(provider, utterance, "stray-tell",
		     "too many messages wait in this conversation");
	}
}

static void
proceed(struct provider *provider, struct dialogue *dialogue)
{
	struct held_message *outcome = dialogue->outcome;

	if (UNLIKELY(outcome != NULL) && !dialogue->is_paused) {
		dialogue->outcome = NULL;
		guide_take_outcome(provider, dialogue,
		                   outcome->utterance.performative == PERF_RESULT,
		                   outcome->utterance.parts[PART_CONTENT]);
		held_free(provider, outcome);
	}
	guide_walk(provider, dialogue);
}

/* Walks on, hears whatever need wait no longer, and lets go of a conversation that is over. */
static void
end_turn(struct provider *provider, struct dialogue *dialogue)
{
	proceed(provider, dialogue);
	while (UNLIKELY(dialogue->held != NULL) && !dialogue->is_paused &&
	       dialogue->phase != PHASE_RUNNING) {
		struct link *link = dialogue->held;

		dialogue->held = NULL;
		dialogue_drop_held(provider, dialogue);
		for (struct link *next; link != NULL; link = next) {
			next = link->next;
			admit(provider, dialogue, &((struct held_message *)link)->utterance);
			proceed(provider, dialogue);
			held_free(provider, (struct held_message *)link);
		}
	}
	if (dialogue->phase == PHASE_OVER)
		dialogue_retire(provider, dialogue);
	arena_release(&provider->scratch, 0);
}

void
guide_hear_outcome(struct provider *provider, struct dialogue *dialogue, bool is_success,
                   struct span json)
{
	dialogue->outcome = held_new(
	    provider, &(struct utterance){ INTENT_TELL, is_success ? PERF_RESULT : PERF_ERROR,
	                                   .parts = { [PART_CONTENT] = json } });
	errand_stop(dialogue);
	provider->stamp = provider->clock;
	provider->reason.length = 0;
	end_turn(provider, dialogue);
}

bool
provider_end_command(struct provider *provider, struct span client, struct span cid)
{
	struct dialogue *dialogue = dialogue_find(provider, client, cid);

	if (dialogue == NULL || dialogue->phase != PHASE_RUNNING || dialogue->outcome != NULL)
		return false;
	guide_hear_outcome(provider, dialogue,
	                   provider->rehearsal->guess(provider->rehearsal->context), UNKNOWN);
	return true;
}

void
provider_set_clock(struct provider *provider, struct instant now)
{
	provider->stamp = now;
	if (now.kind == INSTANT_NONE)
		return;
	provider->clock = now;
	for (struct timer *timer; (timer = timers_due(&provider->timers, now)) != NULL;) {
		struct dialogue *dialogue = (struct dialogue *)timer;

		guide_void_question(provider, dialogue);
		guide_take_silence(provider, dialogue, "no answer came in time");
		end_turn(provider, dialogue);
	}
}

void
provider_hear(struct provider *provider, const struct utterance *utterance)
{
	struct span client = utterance->parts[PART_SENDER], cid = utterance->parts[PART_CID];

	provider->cause = utterance->at;
	provider_set_clock(provider, utterance->time);
	if (LIKELY(utterance->intent < INTENT_OTHER && client.length > 0)) {
		struct dialogue *dialogue = dialogue_find(provider, client, cid);

		if (dialogue == NULL)
			dialogue = dialogue_add(provider, client, cid);
		admit(provider, dialogue, utterance);
		end_turn(provider, dialogue);
	} else if (!utterance_is_tick(utterance)) {
		warn(provider, utterance, "bad-message",
		     utterance->intent >= INTENT_OTHER ? "its intent is neither Ask nor Tell"
		                                       : "it has no sender");
		arena_release(&provider->scratch, 0);
	}
}

size_t
provider_count_open(const struct provider *provider)
{
	return provider->open_count;
}

void
provider_sum_up(const struct provider *provider, bool will_be_saved)
{
	size_t count = provider->open_count;

	if (provider->has_missed_timeouts)
		diag_note(provider->diag, NOWHERE,
		          "the messages have no times, so the plan's timeouts were not kept");
	if (count > 0 && !will_be_saved)
		diag_note(provider->diag, NOWHERE, "%zu conversation%s still open", count,
		          count == 1 ? " is" : "s are");
}
