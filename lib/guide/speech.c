/* speech.c - what the guide says, and how long it waits for an answer. */
#include "base/number.h"
#include "guide/guiding.h"
#include "term/json_text.h"
#include "term/json_writer.h"

/* Replies to a message with this mid and this receiver. */
static void
say(struct provider *provider, struct dialogue *dialogue, struct span mref, struct span guide,
    enum utterance_intent intent, enum performative performative, struct span content)
{
	bool is_alone = dialogue->phase == PHASE_OVER;

	if (!is_alone) {
		dialogue->last_mid++;
		dialogue->void_asks <<= 1;
	}
	provider->number.length = 0;
	integer_write(&provider->number, is_alone ? 1 : (int64_t)dialogue->last_mid);

	const struct utterance utterance = {
		intent,
		performative,
		{ [PART_CID] = dialogue_cid(dialogue),
		  [PART_MID] = buffer_span(&provider->number),
		  [PART_MREF] = mref,
		  [PART_SENDER] = guide,
		  [PART_RECEIVER] = dialogue_client(dialogue),
		  [PART_CONTENT] = content },
		provider->cause,
		.time = provider->stamp,
	};
	provider->voice.say(provider->voice.context, &utterance);
}

static void
say_to_opening(struct provider *provider, struct dialogue *dialogue, enum utterance_intent intent,
               enum performative performative, struct span content)
{
	say(provider, dialogue, dialogue_opening_mid(dialogue), dialogue_guide(dialogue), intent,
	    performative, content);
}

void
guide_reply(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask,
            enum performative performative, struct span content)
{
	say(provider, dialogue, ask->parts[PART_MID], guide_name(ask), INTENT_TELL, performative,
	    content);
}

static struct span
quote(struct provider *provider, struct span text)
{
	provider->content.length = 0;
	json_write_string(&provider->content, text);
	return buffer_span(&provider->content);
}

bool
guide_object(struct provider *provider, const char *format, ...)
{
	va_list args;

	provider->reason.length = 0;
	va_start(args, format);
	buffer_vformat(&provider->reason, format, args);
	va_end(args);
	return false;
}

bool
guide_blame(struct provider *provider, const char *before, struct span name, const char *after)
{
	struct span cause = arena_copy(&provider->scratch, buffer_span(&provider->reason));

	return !span_equal(cause, SPAN(UNKNOWN_TEXT)) &&
	       guide_object(provider, "%s%.*s%s: %.*s", before, SPAN_ARGS(name), after,
	                    SPAN_ARGS(cause));
}

void
guide_decline(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask,
              enum performative performative, const char *format, ...)
{
	va_list args;

	provider->reason.length = 0;
	va_start(args, format);
	buffer_vformat(&provider->reason, format, args);
	va_end(args);
	guide_reply(provider, dialogue, ask, performative,
	            quote(provider, buffer_span(&provider->reason)));
	provider->reason.length = 0;
}

void
guide_conclude(struct provider *provider, struct dialogue *dialogue, struct span result)
{
	say_to_opening(provider, dialogue, INTENT_TELL, PERF_RESULT, result);
	dialogue_close(provider, dialogue);
}

void
guide_abandon(struct provider *provider, struct dialogue *dialogue, struct span reason)
{
	say_to_opening(provider, dialogue, INTENT_TELL, PERF_ERROR, quote(provider, reason));
	dialogue_close(provider, dialogue);
}

void
guide_start_timer(struct provider *provider, struct dialogue *dialogue)
{
	const struct plan_instruction *at = dialogue->at;
	const struct patience *patience =
	    at->operation == DO_ASK ? &at->item->patience : &at->patience;
	struct instant due;

	if (!patience->is_limited)
		return;
	if (provider->clock.kind == INSTANT_NONE) {
		provider->has_missed_timeouts = true;
		return;
	}

	const char *error =
	    instant_add(provider->clock, patience->limit, provider->options.time_unit, &due);
	if (error != NULL) {
		if (!provider->has_noted_unit)
			diag_error(provider->diag, at->at, "this timeout is not kept: %s", error);
		provider->has_noted_unit = true;
		return;
	}
	dialogue->timer.due = instant_just_after(due);
	dialogue->timer.order = provider->timers_set++;
	timers_add(&provider->timers, &dialogue->timer);
	dialogue->is_timed = true;
}

void
guide_stop_timer(struct provider *provider, struct dialogue *dialogue)
{
	if (dialogue->is_timed)
		timers_remove(&provider->timers, &dialogue->timer);
	dialogue->is_timed = false;
}

void
guide_void_question(struct provider *provider, struct dialogue *dialogue)
{
	if (dialogue->phase != PHASE_ASKING)
		return;
	guide_stop_timer(provider, dialogue);
	dialogue->void_asks |= dialogue_ask_bit(dialogue, dialogue->asked);
	dialogue->phase = PHASE_READY;
}

void
guide_ask(struct provider *provider, struct dialogue *dialogue, bool has_problem)
{
	const struct plan_instruction *at = dialogue->at;
	struct span content = at->operation == DO_ASK ? at->item->question : SPAN("");

	if (has_problem) {
		provider->content.length = 0;
		buffer_append(&provider->content,
		              (struct span){ content.bytes, content.length - 1 });
		buffer_append_string(&provider->content, ",\"problem\":");
		json_write_string(&provider->content, buffer_span(&provider->reason));
		buffer_append_byte(&provider->content, '}');
		content = buffer_span(&provider->content);
	}
	say_to_opening(provider, dialogue, INTENT_ASK, instruction_asks(at), content);
	dialogue->asked = dialogue->last_mid;
	dialogue->names_offered = dialogue->types_offered = 0;
	dialogue->phase = PHASE_ASKING;
	guide_start_timer(provider, dialogue);
}

static const struct item *
item_in_hand(const struct dialogue *dialogue)
{
	return dialogue->phase == PHASE_ASKING && dialogue->at->operation == DO_ASK
	           ? dialogue->at->item
	           : NULL;
}

void
guide_help(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask)
{
	const struct item *item = item_in_hand(dialogue);
	struct span about = json_text_plain(&provider->scratch, ask->parts[PART_CONTENT]);
	bool of_name = span_equal_folded(about, SPAN("name")),
	     of_type = span_equal_folded(about, SPAN("type"));
	struct buffer *out = &provider->content;

	if (item == NULL) {
		guide_decline(provider, dialogue, ask, PERF_ERROR, "no item is being asked for");
		return;
	}
	if (!of_type && dialogue->names_offered < item->aliases.count) {
		dialogue->names_offered++;
	} else if (!of_name && dialogue->types_offered < item->type_aliases.count) {
		dialogue->types_offered++;
	} else {
		guide_decline(provider, dialogue, ask, PERF_ERROR, "there is no other %s for %.*s",
		              of_name   ? "name"
		              : of_type ? "type"
		                        : "name or type",
		              SPAN_ARGS(item->name->word.text));
		return;
	}

	size_t names = dialogue->names_offered, types = dialogue->types_offered;
	struct span type = types > 0 ? item->type_aliases.items[types - 1].json : item->type.json;
	out->length = 0;
	buffer_append_string(out, "{\"name\":");
	buffer_append(out, names > 0 ? item->aliases.items[names - 1].json : item->name->word.json);
	buffer_append_string(out, type.length > 0 ? ",\"type\":" : "");
	buffer_append(out, type);
	buffer_append_byte(out, '}');
	guide_reply(provider, dialogue, ask, PERF_HELP, buffer_span(out));
}

void
guide_status(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask)
{
	const struct item *item = item_in_hand(dialogue);
	struct buffer *out = &provider->content;
	const char *comma = "";

	out->length = 0;
	buffer_append_string(out, dialogue->is_paused                ? "{\"state\":\"paused\""
	                          : dialogue->phase == PHASE_RUNNING ? "{\"state\":\"running\""
	                                                             : "{\"state\":\"waiting\"");
	if (item != NULL) {
		buffer_append_string(out, ",\"item\":");
		buffer_append(out, item->name->word.json);
	}
	buffer_append_string(out, ",\"stack\":[");
	for (const struct guide_process *process = dialogue->process; process != NULL;
	     process = process->caller) {
		buffer_append_string(out, "{\"pid\":");
		integer_write(out, (int64_t)process->pid);
		buffer_append_string(out, ",\"capability\":");
		buffer_append(out, process->capability->name.json);
		buffer_append_string(out, process->caller != NULL ? "}," : "}],\"collected\":[");
	}
	for (const struct item_answer *answer = dialogue->answers; answer != NULL;
	     answer = answer->next)
		if (answer_counts(dialogue, answer)) {
			buffer_append_string(out, comma);
			buffer_append(out, answer->name->word.json);
			comma = ",";
		}
	buffer_append_string(out, "]}");
	guide_reply(provider, dialogue, ask, PERF_STATUS, buffer_span(out));
}
