/* run.c - the one read loop, and the end of a run. */
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/progress.h"
#include "cli/shard.h"
#include "cli/stint.h"
#include "event/signature.h"

struct reading {
	struct cli *cli;
	struct progress progress;
	bool (*attend)(void *context, int fd); /* or NULL */
	void *context;
};

struct verdicts *
cli_verdicts(struct cli *cli, struct output *out)
{
	cli->verdicts = verdicts_new(cli->verdict_options, out, &cli->diag);
	return cli->verdicts;
}

struct verdicts *
cli_warnings(struct cli *cli)
{
	cli->verdict_options.quiet = cli->verdict_options.allow_empty = true;
	cli->verdict_options.json = false;
	return cli_verdicts(cli, &cli->err);
}

static void
flush_outputs(void *context)
{
	struct cli *cli = ((struct reading *)context)->cli;

	output_flush(&cli->out);
	output_flush(&cli->err);
}

static void
warn_of_skip(void *context, struct location at, const char *cause)
{
	struct cli *cli = ((struct reading *)context)->cli;
	struct finding warning = { VERDICT_WARNING, SPAN("skipped-record"), NIL, .arose.at = at,
		                   .message = span_of(cause) };

	if (cli->stint != NULL && !stint_takes_warning(cli->stint))
		return;
	if (cli->input.skip_bad)
		verdicts_gather(cli->verdicts, &warning);
	else
		diag_error(&cli->diag, at, "%s", cause);
}

static void
work_meanwhile(void *context, int fd)
{
	struct reading *reading = context;
	struct stint *stint = reading->cli->stint;
	int awaited = stint != NULL ? stint_watch(stint, fd) : fd;

	while (reading->attend != NULL && !reading->attend(reading->context, awaited))
		flush_outputs(reading);
	flush_outputs(reading);
	if (awaited == fd)
		return;
	while (poll(&(struct pollfd){ awaited, POLLIN, 0 }, 1, -1) < 0 && errno == EINTR)
		continue;
	stint_unwatch(stint, fd);
}

static bool
must_stop(void *context)
{
	return stint_must_stop(((struct reading *)context)->cli->stint);
}

static bool
pass_glimpse(void *context, struct span head, struct reader_options *options,
             struct projection *projection)
{
	struct reading *reading = context;

	return reading->cli->glimpse(reading->context, head, options, projection);
}

static void
show_progress(void *context, uint64_t done, uint64_t total)
{
	struct reading *reading = context;

	progress_show(&reading->progress, done, total);
	if (reading->attend != NULL)
		reading->attend(reading->context, -1);
}

/* A tool that appended to its own input would never reach the end of it. */
bool
cli_check_output_is_no_input(struct cli *cli)
{
	struct stat output, input;

	if (fstat(cli->out.fd, &output) != 0 || !S_ISREG(output.st_mode))
		return true;
	for (size_t i = 0; i == 0 || i < cli->path_count; i++) {
		const char *path = cli->path_count > 0 ? cli->paths[i] : "-";
		int failed =
		    strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input);

		if (!failed && input.st_dev == output.st_dev && input.st_ino == output.st_ino)
			return diag_error(&cli->diag, location_at(path, 0, 0),
			                  "this input is also the output");
	}
	return true;
}

static bool
check_end_time(struct cli *cli, const struct event *event)
{
	if (cli->end_time.kind == INSTANT_NONE || event->time.kind == INSTANT_NONE ||
	    event->time.kind == cli->end_time.kind)
		return true;
	return diag_error(&cli->diag, event->at, "this time is a %s, so --end-time must be one too",
	                  event->time.kind == INSTANT_DATE ? "date" : "number");
}

static NEVER_INLINE bool
handle_in_stint(struct stint *stint, bool (*handle)(void *context, const struct event *event),
                void *context, const struct event *event)
{
	bool is_sound;

	if (stint_takes_event(stint, event, &is_sound) && !(is_sound = handle(context, event)))
		stint_remark_on_trouble(stint, event);
	return is_sound && !stint_must_stop_soon(stint);
}

bool
cli_serve(struct cli *cli, const struct projection *projection,
          bool (*handle)(void *context, const struct event *event),
          bool (*attend)(void *context, int fd), void *context)
{
	struct reading reading = { cli, progress_start(&cli->diag), attend, context };
	struct reader_hooks hooks = { &reading,
		                      flush_outputs,
		                      warn_of_skip,
		                      show_progress,
		                      work_meanwhile,
		                      cli->glimpse != NULL ? pass_glimpse : NULL,
		                      .must_stop = cli->stint != NULL ? must_stop : NULL };
	struct reader_options options = cli->input;
	enum read_status status;
	const struct event *event;
	bool needs_whole = cli->verdicts != NULL && !cli->takes_shards && attend == NULL;

	options.may_match_none =
	    cli->verdict_options.allow_empty || (cli->stint != NULL && cli->stint->has_had_events);
	if (cli->verdicts == NULL)
		cli_warnings(cli);
	if (!cli_check_output_is_no_input(cli))
		return false;

	options.is_public = attend != NULL;
	options.skip_bad |= options.is_public;

	struct reader *reader =
	    reader_open(cli->paths, cli->path_count, &options, projection, &hooks, &cli->diag);
	if (reader == NULL)
		return false;
	status = reader_next(reader, &event);
	if (status == READ_EVENT && needs_whole && !shard_expect_none(event, &cli->diag))
		status = READ_FAILED;
	while (status == READ_EVENT && check_end_time(cli, event) &&
	       (cli->stint == NULL ? handle(context, event)
	                           : handle_in_stint(cli->stint, handle, context, event)) &&
	       (cli->out.error | cli->err.error) == 0)
		status = reader_next(reader, &event);
	cli->has_read = true;
	cli->counts = reader_counts(reader);

	bool is_read = cli->stint != NULL
	                   ? stint_end_reading(cli->stint, reader, status == READ_END)
	                   : status == READ_END;
	reader_close(reader);
	return is_read;
}

bool
cli_read(struct cli *cli, const struct projection *projection,
         bool (*handle)(void *context, const struct event *event), void *context)
{
	return cli_serve(cli, projection, handle, NULL, context);
}

int
cli_finish(struct cli *cli)
{
	enum exit_status status = STATUS_HELD;

	if (cli->verdicts != NULL && (cli->has_read || cli->diag.errors > 0))
		status = verdicts_finish(cli->verdicts, cli->counts.events, cli->counts.skipped);
	verdicts_free(cli->verdicts);
	free(cli->input.patterns.items);
	signature_free(cli->input.signature);
	leniency_free(&cli->leniency, &cli->verdict_options);

	/* A network file system may tell of a full disk only at close(). */
	if (output_finish(&cli->out) && close(cli->out.fd) != 0 && errno != EBADF)
		cli->out.error = errno;
	if (cli->out.error != 0)
		diag_error(&cli->diag, NOWHERE, "cannot write the output: %s",
		           strerror(cli->out.error));
	stint_finish(cli->stint);
	return output_finish(&cli->err) && cli->diag.errors == 0 ? (int)status : STATUS_TROUBLE;
}
