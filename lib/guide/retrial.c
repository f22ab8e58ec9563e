/* retrial.c - play one recorded conversation again, under each series of guesses. */
#include "guide/retrial.h"

#include <stdlib.h>

#include "base/number.h"
#include "term/json_text.h"

enum { PLAYINGS_MAX = 4096 };

static bool is_alike(struct arena *scratch, struct span now, struct span then);

static size_t
count_members(struct span object)
{
	struct span key, value;
	size_t count = 0;

	while (json_text_next(&object, &key, &value))
		count++;
	return count;
}

static bool
are_objects_alike(struct arena *scratch, struct span now, struct span then)
{
	struct span key, value;

	if (count_members(now) != count_members(then))
		return false;
	while (json_text_next(&now, &key, &value)) {
		struct span old = json_text_member(scratch, then, json_text_plain(scratch, key));

		if (old.length == 0 || !is_alike(scratch, value, old))
			return false;
	}
	return true;
}

static bool
are_lists_alike(struct arena *scratch, struct span now, struct span then)
{
	struct span a, b;

	while (json_text_next(&now, NULL, &a))
		if (!json_text_next(&then, NULL, &b) || !is_alike(scratch, a, b))
			return false;
	return !json_text_next(&then, NULL, &b);
}

/* XML does not tell 2 from "2", so neither does this. The reader has capped the depth. */
static bool
is_alike(struct arena *scratch, struct span now, struct span then)
{
	if (span_equal(now, then) || span_equal(now, UNKNOWN))
		return true;
	if (json_text_starts(now, '{') && json_text_starts(then, '{'))
		return are_objects_alike(scratch, now, then);
	if (json_text_starts(now, '[') && json_text_starts(then, '['))
		return are_lists_alike(scratch, now, then);
	return span_equal(json_text_plain(scratch, now), json_text_plain(scratch, then));
}

static struct line *
next_of_guide(struct line *line)
{
	while (line != NULL && !line->is_guides)
		line = line->next;
	return line;
}

static void
compare(void *context, const struct utterance *now)
{
	struct retrial *retrial = context;
	struct playing *playing = &retrial->current;
	struct line *line = retrial->expected;
	int64_t mid = 0;

	if (playing->differs)
		return;
	if (line == NULL || line->utterance.intent != now->intent ||
	    line->utterance.performative != now->performative ||
	    !is_alike(&retrial->scratch, now->parts[PART_CONTENT],
	              line->utterance.parts[PART_CONTENT])) {
		playing->differs = true;
		playing->recorded = line;
		utterance_write_gist(&playing->instead, now);
		return;
	}
	integer_parse(now->parts[PART_MID], &mid);
	line->mid_now = (uint64_t)mid;
	if (now->intent == INTENT_ASK)
		*ARRAY_PUSH(retrial->asks) = line;
	playing->agreed++;
	retrial->expected = next_of_guide(line->next);
}

/* A guess that is new is that all went well. */
static bool
guess(void *context)
{
	struct retrial *retrial = context;

	if (retrial->current.differs)
		return true;
	if (retrial->guesses_used == retrial->guesses.length)
		buffer_append_byte(&retrial->guesses, true);
	return retrial->guesses.bytes[retrial->guesses_used++];
}

static void
note_branch(void *context, const struct plan_instruction *instruction, enum route route)
{
	struct playing *playing = &((struct retrial *)context)->current;

	if (!playing->differs)
		*ARRAY_PUSH(playing->branches) = (struct branch){ instruction, route };
}

/* Gives a Tell the mid that its Ask has now. One whose Ask is yet to come may keep its own. */
static void
feed(struct retrial *retrial, const struct line *line)
{
	struct utterance utterance = line->utterance;
	struct span mref = json_text_plain(&retrial->scratch, utterance.parts[PART_MREF]);
	struct buffer number = { 0 };

	for (size_t i = retrial->asks.count; mref.length > 0 && i > 0 && number.length == 0; i--) {
		const struct line *ask = retrial->asks.items[i - 1];

		if (span_equal(json_text_plain(&retrial->scratch, ask->utterance.parts[PART_MID]),
		               mref)) {
			integer_write(&number, (int64_t)ask->mid_now);
			utterance.parts[PART_MREF] = buffer_span(&number);
		}
	}

	provider_hear(retrial->provider, &utterance);
	buffer_free(&number);
}

/* The guide spoke here, so if it has not yet, time must have passed or a command have ended. */
static void
catch_up(struct retrial *retrial, const struct line *line)
{
	const struct span *parts = line->utterance.parts;
	struct playing *playing = &retrial->current;

	if (retrial->expected == line)
		provider_set_clock(retrial->provider, line->utterance.time);
	while (retrial->expected == line && !playing->differs)
		if (!provider_end_command(retrial->provider, parts[PART_RECEIVER],
		                          parts[PART_CID])) {
			playing->differs = true;
			playing->recorded = line;
		}
}

static void
play(struct retrial *retrial, struct line *first)
{
	struct playing *playing = &retrial->current;

	playing->agreed = playing->instead.length = playing->branches.count = 0;
	playing->differs = false;
	retrial->asks.count = retrial->guesses_used = 0;
	retrial->expected = next_of_guide(first);
	for (const struct line *line = first; line != NULL && !playing->differs;
	     line = line->next) {
		playing->cause = line;
		(line->is_guides ? catch_up : feed)(retrial, line);
		arena_release(&retrial->scratch, 0);
	}
	playing->is_open = provider_count_open(retrial->provider) > 0;
	provider_clear(retrial->provider);
}

/* Turns the last guess of success into one of failure. False if there is none. */
static bool
guess_again(struct buffer *guesses)
{
	while (guesses->length > 0 && !guesses->bytes[guesses->length - 1])
		guesses->length--;
	if (guesses->length > 0)
		guesses->bytes[guesses->length - 1] = false;
	return guesses->length > 0;
}

void
retrial_run(struct retrial *retrial, struct line *first)
{
	size_t count = 0;

	retrial->guesses.length = 0;
	do {
		play(retrial, first);
		if (count == 0 || !retrial->current.differs ||
		    retrial->current.agreed > retrial->best.agreed) {
			struct playing worse = retrial->best;

			retrial->best = retrial->current;
			retrial->current = worse;
		}
	} while (retrial->best.differs && ++count < PLAYINGS_MAX && guess_again(&retrial->guesses));
}

void
retrial_prepare(struct retrial *retrial, const struct plan *plan,
                const struct provider_options *options, struct diag *diag)
{
	*retrial = (struct retrial){ .rehearsal = { retrial, guess, note_branch } };
	retrial->provider = provider_new(plan, options, &retrial->rehearsal,
	                                 (struct voice){ retrial, compare }, NULL, diag);
}

static void
free_playing(struct playing *playing)
{
	buffer_free(&playing->instead);
	free(playing->branches.items);
}

void
retrial_free(struct retrial *retrial)
{
	provider_free(retrial->provider);
	free_playing(&retrial->best);
	free_playing(&retrial->current);
	free(retrial->asks.items);
	buffer_free(&retrial->guesses);
	arena_free(&retrial->scratch);
}
