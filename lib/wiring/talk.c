/* talk.c - wire a guide, a client or a replay to the input and output of a tool. */
#include "wiring/talk.h"

#include <inttypes.h>

#include "guide/duet.h"
#include "guide/recording.h"
#include "store/archive.h"

struct talk {
	struct cli *cli;
	enum notation notation;
	bool follows_input; /* in its notation */
	const char *path;   /* of the last event */
	struct buffer room;
	struct arena scratch;
	struct utterance heard;

	const struct plan *plan;
	struct provider *provider;
	struct recording *recording;
	struct client client;
};

static struct talk
talk_start(struct cli *cli)
{
	return (struct talk){ cli,
		              cli->format == CLI_TEXT  ? NOTATION_TEXT
		              : cli->format == CLI_XML ? NOTATION_XML
		                                       : NOTATION_JSON,
		              .follows_input = cli->format == CLI_UNSAID };
}

static void
talk_free(struct talk *talk)
{
	buffer_free(&talk->room);
	arena_free(&talk->scratch);
}

static const struct utterance *
listen(struct talk *talk, const struct event *event)
{
	if (UNLIKELY(event->at.path != talk->path) && talk->follows_input)
		talk->notation =
		    strcmp(event_format(event), "xml") == 0 ? NOTATION_XML : NOTATION_JSON;
	talk->path = event->at.path;
	utterance_from_event(&talk->heard, event, &talk->room);
	return &talk->heard;
}

static void
speak(void *context, const struct utterance *utterance)
{
	struct talk *talk = context;

	utterance_write(&talk->cli->out.buffer, utterance, talk->notation, &talk->scratch);
	output_done(&talk->cli->out);
}

static void
identify(void *context, struct buffer *text)
{
	const struct talk *talk = context;

	buffer_format(text, "guide-plan %s %" PRIx64 "\n",
	              talk->recording != NULL ? "replay" : "guide", talk->plan->fingerprint);
}

/* A timeout may make the guide speak before this run has heard how it is addressed. */
static void
transfer(void *context, struct archive *archive)
{
	struct talk *talk = context;

	if (talk->recording != NULL) {
		recording_archive(talk->recording, archive);
		return;
	}
	if (archive_flag(archive, talk->notation == NOTATION_XML) && talk->follows_input)
		talk->notation = NOTATION_XML;
	provider_archive(talk->provider, archive);
}

static bool
resume(struct talk *talk, const struct plan *plan)
{
	talk->plan = plan;
	return cli_resume(talk->cli, (struct cli_memory){ talk, identify, transfer });
}

static bool
guide_hears(void *talk, const struct event *event)
{
	provider_hear(((struct talk *)talk)->provider, listen(talk, event));
	return true;
}

static bool
guide_attends(void *talk, int fd)
{
	return provider_attend(((struct talk *)talk)->provider, fd, fd >= 0);
}

static void
await_commands(struct talk *talk)
{
	while (provider_is_busy(talk->provider) && output_flush(&talk->cli->out))
		provider_attend(talk->provider, -1, true);
}

void
talk_as_guide(struct cli *cli, const struct plan *plan, const struct provider_options *options)
{
	struct talk talk = talk_start(cli);

	talk.provider = provider_new(plan, options, NULL, (struct voice){ &talk, speak },
	                             cli_warnings(cli), &cli->diag);
	if (resume(&talk, plan) &&
	    cli_serve(cli, &utterance_projection, guide_hears, guide_attends, &talk)) {
		await_commands(&talk);
		provider_set_clock(talk.provider, cli->end_time);
		await_commands(&talk);
		provider_sum_up(talk.provider, cli_suspends(cli));
		cli_suspend(cli);
	}
	provider_free(talk.provider);
	talk_free(&talk);
}

static bool
replay_hears(void *context, const struct event *event)
{
	struct talk *talk = context;
	bool is_used, is_sound = recording_hear(talk->recording, listen(talk, event), &is_used);

	if (!is_used)
		event_discount(event);
	return is_sound;
}

void
talk_replay(struct cli *cli, const struct plan *plan, const struct provider_options *options)
{
	struct talk talk = talk_start(cli);

	talk.recording = recording_new(plan, options, cli_verdicts(cli, &cli->out), &cli->diag);
	if (resume(&talk, plan) && cli_read(cli, &utterance_projection, replay_hears, &talk)) {
		if (!cli_suspends(cli))
			recording_end(talk.recording);
		cli_suspend(cli);
	}
	recording_free(talk.recording);
	talk_free(&talk);
}

static void
note_outcome(void *context, const struct utterance *tell)
{
	struct talk *talk = context;
	struct buffer text = { 0 };

	utterance_write_gist(&text, tell);
	diag_note(&talk->cli->diag, NOWHERE, "%s", buffer_string(&text));
	buffer_free(&text);
}

static bool
client_hears(void *context, const struct event *event)
{
	struct talk *talk = context;

	client_hear(&talk->client, listen(talk, event));
	return !client_is_done(&talk->client);
}

bool
talk_as_client(struct cli *cli, const char *path, const struct plan *plan,
               const struct provider_options *options)
{
	struct talk talk = talk_start(cli);
	struct voice voice = { &talk, speak };
	struct arena arena = { 0 };
	struct profile profile;
	bool is_met = profile_load(&profile, path, cli->input.max_depth, &arena, &cli->diag);

	if (is_met && plan != NULL) {
		is_met = duet_run(plan, options, &profile, voice, &cli->diag);
	} else if (is_met) {
		talk.client =
		    (struct client){ &profile, voice, .outcome = { &talk, note_outcome } };
		client_start(&talk.client);
		cli_warnings(cli);
		if (output_flush(&cli->out) &&
		    cli_read(cli, &utterance_projection, client_hears, &talk))
			diag_note(&cli->diag, NOWHERE, "the input ended before the result came");
		is_met = talk.client.requests_met == profile.requests.count;
		client_free(&talk.client);
	}
	arena_free(&arena);
	talk_free(&talk);
	return is_met;
}
