/* errand.c - back-end commands and outside providers, while they work for a conversation. */
#include <stdlib.h>

#include "event/reader.h"
#include "guide/client.h"
#include "guide/guiding.h"
#include "term/json_text.h"
#include "term/json_writer.h"

struct errand {
	struct dialogue *dialogue;
	struct child *child; /* NULL once it is gone */
	struct buffer text;  /* a line on its way in or out, and in the end the outcome */

	/* For an outside provider, whose client the guide is. */
	struct client client;
	struct profile profile;
	struct word request;
	struct arena arena;
	bool is_success;
};

static void
report(struct provider *provider, struct errand *errand, bool is_success)
{
	guide_hear_outcome(provider, errand->dialogue, is_success, buffer_span(&errand->text));
}

static void
report_failure(struct provider *provider, struct errand *errand, struct span reason)
{
	errand->text.length = 0;
	json_write_string(&errand->text, reason);
	report(provider, errand, false);
}

static struct span
trim_end(struct span text)
{
	while (text.length > 0 &&
	       (text.bytes[text.length - 1] == '\n' || text.bytes[text.length - 1] == '\r'))
		text.length--;
	return text;
}

static void
describe_fate(struct provider *provider, enum child_fate fate, int code)
{
	if (fate == CHILD_EXITED && code == 0)
		guide_object(provider, "ended without a result");
	else if (fate == CHILD_EXITED)
		guide_object(provider, "ended with status %d", code);
	else if (fate == CHILD_SIGNALLED)
		guide_object(provider, "was killed by signal %d", code);
	else if (fate == CHILD_NOT_STARTED)
		guide_object(provider, "could not start: %s", strerror(code));
	else
		guide_object(provider, fate == CHILD_TOO_SLOW ? "took too long" : "wrote too much");
}

static void
hear_end(void *context, void *owner, enum child_fate fate, int code, struct span output)
{
	struct provider *provider = context;
	struct errand *errand = owner;
	const struct plan_instruction *at = errand->dialogue->at;
	bool has_spoken = fate == CHILD_EXITED && at->operation == DO_FINALIZE;

	errand->child = NULL;
	errand->text.length = 0;
	if (has_spoken && code == 0) {
		if (trim_end(output).length > 0 &&
		    !json_text_accept(&errand->text, output, DEFAULT_MAX_DEPTH))
			json_write_string(&errand->text, trim_end(output));
		report(provider, errand, true);
	} else if (has_spoken && strcspn(output.bytes, "\r\n") > 0) {
		report_failure(provider, errand, output);
	} else {
		describe_fate(provider, fate, code);

		struct span cause = arena_copy(&errand->arena, buffer_span(&provider->reason));
		diag_note(provider->diag, at->at, "%s %s%s", at->command.arguments[0], cause.bytes,
		          fate == CHILD_TOO_SLOW ? ": `within` or --command-timeout gives it longer"
		          : fate == CHILD_TOO_WORDY ? ": --max-output allows more"
		                                    : "");
		guide_object(provider, "the back end %s", cause.bytes);
		report_failure(provider, errand, buffer_span(&provider->reason));
	}
}

static void
hear_line(void *context, void *owner, struct span line)
{
	struct provider *provider = context;
	struct errand *errand = owner;
	struct utterance utterance;

	if (trim_end(line).length == 0)
		return;
	errand->text.length = 0;
	if (!json_text_accept(&errand->text, line, DEFAULT_MAX_DEPTH) ||
	    errand->text.bytes[0] != '{') {
		report_failure(provider, errand,
		               SPAN("the outside provider wrote something that is no message"));
		return;
	}
	utterance_from_json(&utterance, arena_copy(&provider->scratch, buffer_span(&errand->text)),
	                    &provider->scratch);
	client_hear(&errand->client, &utterance);
	arena_release(&provider->scratch, 0);
	if (client_is_done(&errand->client))
		report(provider, errand, errand->is_success);
}

static void
send_line(void *context, const struct utterance *utterance)
{
	struct errand *errand = context;

	errand->text.length = 0;
	utterance_write(&errand->text, utterance, NOTATION_JSON, &errand->arena);
	child_write(errand->child, buffer_span(&errand->text));
}

static void
keep_outcome(void *context, const struct utterance *tell)
{
	struct errand *errand = context;
	struct span content = tell->parts[PART_CONTENT];

	errand->is_success = tell->performative == PERF_RESULT;
	errand->text.length = 0;
	buffer_append(&errand->text, content.length > 0 || errand->is_success
	                                 ? content
	                                 : SPAN("\"the outside provider has failed\""));
}

static bool
may_give(const struct plan_instruction *at, const struct item_answer *answer)
{
	for (size_t i = 0; i < at->items.count; i++)
		if (at->items.items[i] == answer->item)
			return true;
	return !at->items.is_given && !answer->name->is_secret;
}

/* The answers stay in place, since no message is heard while the errand lasts. */
static void
become_client(struct errand *errand)
{
	const struct dialogue *dialogue = errand->dialogue;
	struct profile *profile = &errand->profile;
	size_t count = 0;

	for (const struct item_answer *answer = dialogue->answers; answer != NULL;
	     answer = answer->next)
		count++;
	errand->request = word_of_text(&errand->arena, dialogue->at->text);
	*profile = (struct profile){ word_of_text(&errand->arena, SPAN("guide")),
		                     word_of_text(&errand->arena, SPAN("provider")),
		                     { &errand->request, 1 },
		                     .holdings = arena_allocate(
					 &errand->arena, count * sizeof *profile->holdings) };
	for (struct item_answer *answer = dialogue->answers; answer != NULL; answer = answer->next)
		if (answer_counts(dialogue, answer) && may_give(dialogue->at, answer)) {
			answer->is_used = true;
			profile->holdings[profile->holding_count++] =
			    (struct holding){ answer->name->word, .aliases = answer->item->aliases,
				              .json = answer_json(answer) };
		}
	errand->client =
	    (struct client){ profile, { errand, send_line }, .outcome = { errand, keep_outcome } };
}

void
errand_start(struct provider *provider, struct dialogue *dialogue, struct span input)
{
	const struct command *command = &dialogue->at->command;
	struct errand *errand = dialogue->errand = memory_zeroed(1, sizeof *errand);
	bool converses = dialogue->at->operation == DO_CONSULT;

	dialogue->phase = PHASE_RUNNING;
	errand->dialogue = dialogue;
	if (converses)
		become_client(errand);
	if (provider->rehearsal != NULL)
		return;
	if (provider->children == NULL)
		provider->children =
		    children_new((struct child_handlers){ provider, hear_line, hear_end },
		                 provider->options.max_commands, provider->options.max_output);
	if (!converses)
		buffer_format(&errand->text, "%.*s\n", SPAN_ARGS(input));

	const struct child_order order = {
		command->arguments,
		command->folder,
		buffer_span(&errand->text),
		converses,
		command->milliseconds > 0 ? command->milliseconds
					  : provider->options.command_milliseconds,
		errand,
	};
	errand->child = children_start(provider->children, &order);
	if (converses)
		client_start(&errand->client);
}

void
errand_stop(struct dialogue *dialogue)
{
	struct errand *errand = dialogue->errand;

	if (errand == NULL)
		return;
	if (errand->child != NULL)
		child_kill(errand->child);
	client_free(&errand->client);
	buffer_free(&errand->text);
	arena_free(&errand->arena);
	free(errand);
	dialogue->errand = NULL;
}

bool
provider_is_busy(const struct provider *provider)
{
	return provider->children != NULL && children_count(provider->children) > 0;
}

bool
provider_attend(struct provider *provider, int fd, bool waits)
{
	return !provider_is_busy(provider) || children_attend(provider->children, fd, waits);
}
