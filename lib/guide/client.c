/* client.c - answer a guide's questions from what a client knows. */
#include "guide/client.h"

#include <inttypes.h>
#include <stdio.h>

#include "term/json_text.h"

enum { MESSAGES_MAX = 100000, NUMBER_ROOM = 24 };

static struct span
spell(char *room, const char *quote, uint64_t number)
{
	snprintf(room, NUMBER_ROOM, "%s%" PRIu64 "%s", quote, number, quote);
	return span_of(room);
}

static void
say(struct client *client, enum utterance_intent intent, enum performative performative,
    struct span mref, struct span content)
{
	char cid[NUMBER_ROOM], mid[NUMBER_ROOM];
	const struct utterance utterance = {
		intent,
		performative,
		{ spell(cid, "\"", client->requests_made), spell(mid, "", ++client->last_mid), mref,
		  client->profile->name.json, client->profile->provider.json, content },
		.is_secret =
		    intent == INTENT_TELL && performative == client->wanted &&
		    span_equal(json_text_member(&client->scratch, buffer_span(&client->question),
		                                SPAN("secret")),
		               SPAN("true")),
	};

	client->voice.say(client->voice.context, &utterance);
}

static void
ask(struct client *client, enum performative performative, struct span content)
{
	client->awaited = performative;
	say(client, INTENT_ASK, performative, SPAN(""), content);
}

static void
answer(struct client *client, enum performative performative, struct span content)
{
	say(client, INTENT_TELL, performative, buffer_span(&client->mid), content);
	client->wanted = PERF_UNKNOWN;
}

static struct span
question_member(struct client *client, struct span key)
{
	return json_text_member(&client->scratch, buffer_span(&client->question), key);
}

static void
decline(struct client *client, enum performative performative, const char *words)
{
	struct buffer reason = { 0 };

	buffer_append_string(&reason, words);
	buffer_append(&reason,
	              json_text_plain(&client->scratch, question_member(client, SPAN("name"))));
	answer(client, performative, word_of_text(&client->scratch, buffer_span(&reason)).json);
	buffer_free(&reason);
}

static void
set_text(struct buffer *buffer, struct span text)
{
	buffer->length = 0;
	buffer_append(buffer, text);
}

void
client_start(struct client *client)
{
	const struct profile *profile = client->profile;
	size_t flags = profile->goals.count + profile->interruption_count;

	client->is_open = client->requests_made < profile->requests.count;
	if (!client->is_open)
		return;
	memset(buffer_reserve(&client->spent, flags), false, flags);
	client->last_mid = 0;
	client->wanted = PERF_UNKNOWN;
	client->interrupting.count = 0;
	ask(client, PERF_RESULT, profile->requests.items[client->requests_made++].json);
}

static bool
is_among(struct words words, struct span text)
{
	return words_find_folded(words, text) < words.count;
}

static const struct holding *
find_holding(const struct profile *profile, struct span name)
{
	for (size_t i = 0; i < profile->holding_count; i++)
		if (span_equal_folded(profile->holdings[i].name.text, name))
			return &profile->holdings[i];
	for (size_t i = 0; i < profile->holding_count; i++)
		if (is_among(profile->holdings[i].aliases, name))
			return &profile->holdings[i];
	return NULL;
}

/* The entry of the question's list that has this text, as the guide spells it; else empty. */
static struct span
find_on_offer(struct client *client, struct span key, struct span text)
{
	struct span list = question_member(client, key), entry, found = SPAN("");

	if (!json_text_starts(list, '['))
		return found;
	while (json_text_next(&list, NULL, &entry)) {
		struct span plain = json_text_plain(&client->scratch, entry);

		if (span_equal(plain, text))
			return entry;
		if (found.length == 0 && span_equal_folded(plain, text))
			found = entry;
	}
	return found;
}

static void
select_goal(struct client *client)
{
	struct words goals = client->profile->goals;

	for (size_t i = 0; i < goals.count; i++) {
		struct span option = find_on_offer(client, SPAN("options"), goals.items[i].text);

		if (option.length > 0 && !client->spent.bytes[i]) {
			client->spent.bytes[i] = true;
			answer(client, PERF_SELECT, option);
			return;
		}
	}
	decline(client, PERF_ERROR, "none of my goals is in ");
}

static void
give(struct client *client, const struct holding *holding)
{
	struct span json = holding->json;

	if (client->wanted == PERF_PICK) {
		if (json.length > 0)
			json = find_on_offer(client, SPAN("values"),
			                     json_text_plain(&client->scratch, json));
		for (size_t i = 0; json.length == 0 && i < holding->preferred.count; i++)
			json =
			    find_on_offer(client, SPAN("values"), holding->preferred.items[i].text);
	}
	if (json.length == 0 || question_member(client, SPAN("problem")).length > 0)
		decline(client, PERF_ERROR, "I have no value that will do for ");
	else
		answer(client, client->wanted, json);
}

static bool
has_type(const struct holding *holding, struct span type)
{
	return type.length == 0 || holding->type.text.length == 0 ||
	       span_equal_folded(holding->type.text, type) || is_among(holding->type_aliases, type);
}

/* Says the next thing that the open question calls for. */
static void
consider(struct client *client)
{
	struct span name = buffer_span(&client->name);

	if (client->holding == NULL)
		client->holding = find_holding(client->profile, name);
	if (client->interrupting.count > 0) {
		client->interrupting.count--;
		ask(client, performative_named(client->interrupting.items++->text), SPAN(""));
	} else if (client->wanted == PERF_UNKNOWN) {
		return;
	} else if (is_among(client->profile->refusals, name)) {
		decline(client, PERF_REFUSE, "I will not tell ");
	} else if (client->wanted == PERF_SELECT) {
		select_goal(client);
	} else if (client->holding == NULL) {
		ask(client, PERF_HELP, SPAN("\"name\""));
	} else if (!has_type(client->holding, buffer_span(&client->type))) {
		ask(client, PERF_HELP, SPAN("\"type\""));
	} else {
		give(client, client->holding);
	}
}

/* Another guide may send the name alone. */
static void
learn_terms(struct client *client, struct span content)
{
	struct arena *scratch = &client->scratch;
	struct span name = json_text_is_scalar(content)
	                       ? content
	                       : json_text_member(scratch, content, SPAN("name"));

	set_text(&client->name, json_text_plain(scratch, name));
	set_text(&client->type,
	         json_text_plain(scratch, json_text_member(scratch, content, SPAN("type"))));
}

static void
hear_question(struct client *client, const struct utterance *question)
{
	const struct profile *profile = client->profile;
	char *spent = client->spent.bytes + profile->goals.count;

	client->wanted = question->performative;
	client->holding = NULL;
	set_text(&client->mid, question->parts[PART_MID]);
	set_text(&client->question, question->parts[PART_CONTENT]);
	learn_terms(client, question->parts[PART_CONTENT]);
	for (size_t i = 0; i < profile->interruption_count; i++)
		if (!spent[i] &&
		    span_equal_folded(profile->interruptions[i].name, buffer_span(&client->name))) {
			spent[i] = true;
			client->interrupting = profile->interruptions[i].asks;
		}
	if (client->awaited == PERF_RESULT)
		consider(client);
}

static void
hear_ask(struct client *client, const struct utterance *ask)
{
	enum performative performative = ask->performative;
	bool agrees = (performative_is_control(performative) || performative == PERF_STATUS) &&
	              !is_among(client->profile->refusals, performative_name(performative));

	if (performative == PERF_INPUT || performative == PERF_PICK ||
	    performative == PERF_SELECT) {
		hear_question(client, ask);
		return;
	}
	if (agrees && (performative == PERF_RESTART || performative == PERF_CANCEL))
		client->wanted = PERF_UNKNOWN;
	say(client, INTENT_TELL, agrees ? performative : PERF_REFUSE, ask->parts[PART_MID],
	    SPAN(""));
}

static void
finish(struct client *client, const struct utterance *outcome)
{
	client->requests_met += outcome->performative == PERF_RESULT;
	if (client->outcome.say != NULL)
		client->outcome.say(client->outcome.context, outcome);
	client_start(client);
}

static void
hear_tell(struct client *client, const struct utterance *tell)
{
	enum performative awaited = client->awaited;
	struct span mref = json_text_plain(&client->scratch, tell->parts[PART_MREF]);

	if (mref.length > 0 ? span_equal(mref, SPAN("1")) : awaited == PERF_RESULT) {
		finish(client, tell);
		return;
	}
	if (awaited == PERF_RESULT)
		return;
	client->awaited = PERF_RESULT;
	if (tell->performative == PERF_RESTART || tell->performative == PERF_CANCEL) {
		client->wanted = PERF_UNKNOWN;
		memset(client->spent.bytes, false, client->profile->goals.count);
	}
	if (awaited == PERF_HELP && tell->performative == PERF_HELP)
		learn_terms(client, tell->parts[PART_CONTENT]);
	if (awaited == PERF_HELP && tell->performative != PERF_HELP &&
	    client->wanted != PERF_UNKNOWN)
		decline(client, PERF_ERROR,
		        client->holding == NULL ? "I have no value for "
		                                : "I know no such type for ");
	else if (tell->performative != PERF_CANCEL)
		consider(client);
}

static bool
is_mine(struct client *client, const struct utterance *utterance)
{
	struct span receiver = json_text_plain(&client->scratch, utterance->parts[PART_RECEIVER]);
	char cid[NUMBER_ROOM];

	return client->is_open &&
	       (receiver.length == 0 || span_equal(receiver, client->profile->name.text)) &&
	       span_equal(json_text_plain(&client->scratch, utterance->parts[PART_CID]),
	                  spell(cid, "", client->requests_made));
}

void
client_hear(struct client *client, const struct utterance *utterance)
{
	if (!is_mine(client, utterance)) {
		/* It is for another conversation, or one that is over. */
	} else if (client->last_mid >= MESSAGES_MAX) {
		ask(client, PERF_CANCEL, SPAN(""));
		finish(client,
		       &(struct utterance){
			   INTENT_TELL, PERF_ERROR,
			   .parts = { [PART_CONTENT] = SPAN("\"the dialogue has no end\"") } });
	} else if (utterance->intent == INTENT_ASK) {
		hear_ask(client, utterance);
	} else if (utterance->intent == INTENT_TELL) {
		hear_tell(client, utterance);
	}
	arena_release(&client->scratch, 0);
}

void
client_free(struct client *client)
{
	buffer_free(&client->spent);
	buffer_free(&client->mid);
	buffer_free(&client->question);
	buffer_free(&client->name);
	buffer_free(&client->type);
	arena_free(&client->scratch);
}
