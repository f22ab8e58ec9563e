/* checking.c - check a log against its protocols, of whichever kind. */
#include "wiring/checking.h"

#include "bundled/bundled.h"
#include "clause/examiner.h"
#include "store/archive.h"

struct checking {
	struct cli *cli;
	const struct checking_settings *settings;
	struct verdicts *verdicts;
	struct referee *referee;
	struct charter *charter;
	struct examiner *examiner; /* if there is one, the referee hears nothing */
	bool has_begun;            /* in an earlier run, which has settled the kind of protocol */
};

const char *
checking_find_charter(const struct option_list *protocols)
{
	for (size_t i = 0; i < protocols->uses.count; i++)
		if (charter_is_named(protocols->uses.items[i].text))
			return protocols->uses.items[i].text;
	return NULL;
}

static bool
take_up(struct checking *checking, const char *name)
{
	struct cli *cli = checking->cli;
	const struct checking_settings *settings = checking->settings;

	if (settings->coverage || settings->protocols.uses.count > 1)
		return diag_error(
		    &cli->diag, NOWHERE,
		    "%s is a protocol of clauses, so it goes with no other, nor with --coverage",
		    name);
	if ((checking->charter = charter_load(name, cli->input.max_depth, &cli->diag)) == NULL)
		return false;
	checking->examiner = examiner_new(checking->charter, settings->referee.max_memory,
	                                  settings->shows_messages ? &cli->out : NULL,
	                                  checking->verdicts, &cli->diag);
	return true;
}

/* The start of the log may tell its protocol, and that how the rest is to be read. */
static bool
glimpse(void *context, struct span head, struct reader_options *options,
        struct projection *projection)
{
	struct checking *checking = context;
	const char *name = checking->settings->protocols.uses.count == 0 && !checking->has_begun
	                       ? charter_claiming(head, &checking->cli->diag)
	                       : NULL;

	if (name != NULL && !take_up(checking, name))
		return false;
	if (checking->examiner == NULL)
		return !checking->settings->shows_messages ||
		       diag_error(&checking->cli->diag, NOWHERE,
		                  "--messages needs a protocol of clauses, such as -p mcp");
	*projection = EXAMINER_PROJECTION;
	options->notes_batches = true;
	if (options->format == NULL && options->columns == NULL && options->patterns.count == 0) {
		options->patterns.items = checking->charter->lines.items;
		options->patterns.count = checking->charter->lines.count;
		options->may_be_json = true;
	}
	return true;
}

static bool
step(void *context, const struct event *event)
{
	struct checking *checking = context;

	return checking->examiner != NULL ? examiner_step(checking->examiner, event)
	                                  : referee_step(checking->referee, event);
}

static bool
adopt(struct checking *checking)
{
	const struct option_list *protocols = &checking->settings->protocols;
	const char *charter = checking_find_charter(protocols);
	struct diag *diag = &checking->cli->diag;

	if (charter != NULL)
		return take_up(checking, charter);
	for (size_t i = 0; i < protocols->uses.count; i++) {
		struct protocol *protocol = protocol_load(protocols->uses.items[i].text,
		                                          checking->cli->input.max_depth, diag);

		if (protocol != NULL)
			referee_adopt(checking->referee, protocol);
	}
	return diag->errors == 0;
}

static void
identify(void *context, struct buffer *text)
{
	buffer_append_string(text, "acl-fsm\n");
	referee_identify(((struct checking *)context)->referee, text);
}

/* False if the saved one, or the lack of one, is not what this run has or can take up. It is no
 * part of the identity, as it may have been guessed from a part of the log that is now gone. */
static bool
archive_charter(struct checking *checking, struct archive *archive)
{
	const struct charter *own = checking->charter;
	struct span name = archive_text(archive, own != NULL ? own->name : SPAN(""));
	uint64_t fingerprint = archive_number(archive, own != NULL ? own->fingerprint : 0);
	const struct bundled_file *file =
	    bundled_find("protocols", arena_copy(&archive->scratch, name).bytes);

	if (own == NULL && file != NULL && bundled_has_clauses(file) &&
	    checking->settings->protocols.uses.count == 0 && !take_up(checking, file->name))
		return false;
	own = checking->charter;
	return own != NULL ? span_equal(own->name, name) && own->fingerprint == fingerprint
	                   : name.length == 0;
}

static void
transfer(void *context, struct archive *archive)
{
	struct checking *checking = context;
	struct cli *cli = checking->cli;

	checking->has_begun = archive_flag(archive, checking->has_begun || cli->counts.events > 0 ||
	                                                checking->charter != NULL);
	if (!checking->has_begun)
		return;

	bool is_same = archive_charter(checking, archive);
	if (is_same && checking->examiner != NULL)
		examiner_archive(checking->examiner, archive);
	else if (is_same)
		is_same = referee_archive(checking->referee, archive);
	if (!is_same && !archive->is_broken && cli->diag.errors == 0)
		diag_error(&cli->diag, location_at(cli->state_path, 0, 0),
		           "this state was saved with another protocol, or another version of it");
}

static void
conclude(struct checking *checking)
{
	struct cli *cli = checking->cli;

	if (checking->examiner == NULL)
		(cli_suspends(cli) ? referee_suspend : referee_end)(checking->referee,
		                                                    cli->end_time);
	else if (!cli_suspends(cli))
		examiner_end(checking->examiner);
	if (checking->settings->coverage)
		referee_write_coverage(checking->referee, &cli->out.buffer);
	cli_suspend(cli);
}

void
checking_run(struct cli *cli, const struct checking_settings *settings)
{
	struct checking checking = {
		cli, settings,
		.verdicts = cli_verdicts(
		    cli, settings->coverage || settings->shows_messages ? &cli->err : &cli->out)
	};

	checking.referee = referee_new(&settings->referee, checking.verdicts, &cli->diag);
	cli->glimpse = glimpse;
	if (adopt(&checking) &&
	    cli_resume(cli, (struct cli_memory){ &checking, identify, transfer }) &&
	    cli_read(cli, referee_project(checking.referee), step, &checking))
		conclude(&checking);
	examiner_free(checking.examiner);
	charter_free(checking.charter);
	referee_free(checking.referee);
}
