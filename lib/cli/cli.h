/* cli.h - what every tool's main() does: shared options, the one read loop, the exit status.
 *
 *	int
 *	main(int argc, char **argv)
 *	{
 *		struct settings settings = { 0 };
 *		const struct option_row options[] = {
 *			{ 'f', "file", "RULES", "load rules", .list = &settings.rules },
 *			{ 0 },
 *		};
 *		const struct cli_tool tool = { "acl-x", "Check a log.", "  acl-x a.csv\n", options,
 *		                               .bundled = "components", .gives_verdicts = true };
 *		struct cli cli;
 *
 *		if (cli_start(&cli, &tool, argc, argv)) {
 *			struct engine *engine = engine_new(cli_verdicts(&cli, &cli.out), &cli.diag);
 *
 *			if (engine != NULL && cli_read(&cli, engine_needs(engine), step, engine))
 *				engine_end(engine, cli.end_time);
 *			engine_free(engine);
 *		}
 *		free(settings.rules.uses.items);
 *		return cli_finish(&cli);
 *	}
 */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <stdbool.h>
#include <stddef.h>

#include "base/diag.h"
#include "base/instant.h"
#include "base/output.h"
#include "cli/leniency.h"
#include "cli/option.h"
#include "event/reader.h"
#include "verdict/verdict.h"

struct cli_tool {
	const char *name;
	const char *summary;              /* one line for --help, with no newline */
	const char *examples;             /* whole lines for --help, each indented by two spaces */
	const struct option_row *options; /* its own, beside the input options */
	const char *bundled;  /* the kind of file that --list and --source show; NULL for neither */
	bool gives_verdicts;  /* takes --to text|json, -q, --strict, --open and the rest */
	bool writes_xml;      /* and --to xml */
	bool writes_monpoly;  /* or --to monpoly */
	const char *operands; /* for --help, in place of "[FILE]..." */
	bool reads_verdicts;  /* and so exits as they say */
	bool keeps_state;     /* takes --state and --last */
	bool wraps_command;   /* its operands are one: it reads no log, and leaves signals alone */
};

enum cli_format { CLI_UNSAID = -1, CLI_TEXT, CLI_JSON, CLI_XML, CLI_MONPOLY };

/* It points into itself: do not copy or move it. */
struct cli {
	/* For the tool. Append to out.buffer, and call output_done() after each record. */
	struct output out, err;
	struct diag diag;
	struct reader_options input;
	struct instant end_time; /* --end-time; of kind INSTANT_NONE without it */
	enum cli_format format;  /* --to */
	char **paths;            /* the operands, of which it may take some for itself */
	size_t path_count;

	/* NULL, or the reader's hook of that name, which is given the context of cli_read(). */
	bool (*glimpse)(void *context, struct span head, struct reader_options *options,
	                struct projection *projection);

	bool takes_shards; /* else a checker refuses one: see shard.h */

	/* Its own. */
	const char *state_path; /* --state */
	bool is_last;
	struct stint *stint; /* see stint.h; NULL without --state */
	struct leniency leniency;
	struct verdict_options verdict_options;
	struct verdicts *verdicts;
	struct reader_counts counts;
	bool has_read;
};

/* Sets up *cli and parses the command line. False if there is no more to do: an option was
 * bad, or --help, --version, --list or --source was answered. Call cli_finish() either way. */
bool cli_start(struct cli *cli, const struct cli_tool *tool, int argc, char **argv);

/* What --max-memory is unless it is given: half of the machine's. */
size_t cli_default_max_memory(void);

/* Makes the verdicts, which last until cli_finish(). out is &cli->out, or &cli->err when
 * stdout carries something else. Call it once, before cli_read(). */
struct verdicts *cli_verdicts(struct cli *cli, struct output *out);

/* In its place, for a tool that checks nothing: warnings go to stderr as text, with no counts.
 * cli_read() calls this if neither was called. */
struct verdicts *cli_warnings(struct cli *cli);

/* False after reporting that stdout is one of the operands. cli_read() checks this itself. */
bool cli_check_output_is_no_input(struct cli *cli);

/* Gives each event of the operands to handle(), which returns false to stop, after reporting
 * why to cli->diag. It may also report trouble and go on: the status is then still 2. Both
 * outputs are flushed before a read that would block, and a failed write stops the loop.
 * True only if the input was read to its end: else judge nothing that is still open. */
bool cli_read(struct cli *cli, const struct projection *projection,
              bool (*handle)(void *context, const struct event *event), void *context);

/* What a tool that takes --state can save. */
struct cli_memory {
	void *context;

	/* Appends what the state makes sense only with: the rules, as understood, and options such
	 * as --by. A file that was saved with other text is refused. */
	void (*identify)(void *context, struct buffer *text);

	/* Saves or loads. It may report why a file is refused; else a broken archive is damaged. */
	void (*archive)(void *context, struct archive *archive);
};

/* Call it once, before cli_read(). With --state, loads that file if it exists, and has SIGTERM end
 * the input. False after reporting why the file is refused. */
bool cli_resume(struct cli *cli, struct cli_memory memory);

/* Whether what is open at the end of the input is to be saved, and so not closed or reported:
 * --state was given, without --last. */
bool cli_suspends(const struct cli *cli);

/* Call it once, if cli_read() gave true, when all findings have been made. If cli_suspends() and
 * there has been no trouble, flushes the output and saves; cli_finish() then puts the file in
 * place. After a signal, cli_read() also gives true, and cli->end_time is no more. */
void cli_suspend(struct cli *cli);

/* The same for a tool that serves many parties, and has other work meanwhile. A malformed record
 * is reported, and passed over. attend() does some of that work. Given a descriptor, it first waits
 * for work or for that to be readable, and returns true once there is no more to wait for. */
bool cli_serve(struct cli *cli, const struct projection *projection,
               bool (*handle)(void *context, const struct event *event),
               bool (*attend)(void *context, int fd), void *context);

/* For a tool that judges something other than a log: counts one such thing as an event read. */
static inline void
cli_count_as_read(struct cli *cli)
{
	cli->has_read = true;
	cli->counts.events++;
}

/* Finishes the verdicts, reports a failed write, frees all, and returns the exit status. A
 * tool that never called cli_read() gets 0, or 2 if anything was reported to cli->diag. */
int cli_finish(struct cli *cli);

#endif
