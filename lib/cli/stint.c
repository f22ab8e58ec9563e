/* stint.c - resume from saved state, stop at a signal, and save. */
#include "cli/stint.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/hash.h"

enum { EVENTS_BETWEEN_LOOKS = 1024, YEAR_LIMIT = 1 << 20 };

static void
archive_stint(struct stint *stint, struct archive *archive, struct bookmark *bookmark)
{
	struct reader_memory *reader = &stint->reader;

	stint->has_had_events = archive_flag(archive, stint->has_had_events);
	reader->time_kind = (uint8_t)archive_index(archive, reader->time_kind, INSTANT_DATE + 1);
	reader->order =
	    (enum date_order)archive_index(archive, reader->order, ORDER_MONTH_FIRST + 1);
	reader->roles_found = (unsigned)archive_number(archive, reader->roles_found);
	reader->given_year = (int)archive_index(archive, (size_t)reader->given_year, YEAR_LIMIT);
	reader->year = (int)archive_index(archive, (size_t)reader->year, YEAR_LIMIT);
	reader->month = (int)archive_index(archive, (size_t)reader->month, 100);
	bookmark_archive(archive, bookmark);
	if (!archive->is_broken)
		stint->memory.archive(stint->memory.context, archive);
}

static bool
load(struct stint *stint)
{
	struct archive archive = { .is_loading = true, .lasting = &stint->lasting };
	uint64_t errors = stint->cli->diag.errors;
	bool is_loaded = state_file_load(&stint->file, stint->rules, &archive);

	if (is_loaded) {
		archive_stint(stint, &archive, &stint->earlier);
		is_loaded = stint->cli->diag.errors == errors &&
		            state_file_end_loading(&stint->file, &archive);
	}
	archive_free(&archive);
	return is_loaded;
}

static bool
refuse_other_input(struct stint *stint)
{
	struct buffer place = { 0 };

	if (stint->earlier.at.path != NULL)
		location_write(&place, stint->earlier.at);
	else
		buffer_append_string(&place, "some bad records");
	diag_error(&stint->cli->diag, location_at(stint->file.path, 0, 0),
	           "the last run was stopped after %s, and this is other input: give the same "
	           "files and options again, or pipe in what is left of them",
	           buffer_string(&place));
	buffer_free(&place);
	return false;
}

/* A pipe is taken on trust, or else a state whose log is gone would be of no more use. */
static bool
find_place(struct stint *stint)
{
	struct cli *cli = stint->cli;
	bool are_files = bookmark_take(&stint->reached, cli->paths, cli->path_count);

	if (stint->earlier.files.count == 0)
		return true;
	if (are_files)
		return bookmark_fits(&stint->earlier, cli->paths, cli->path_count,
		                     !cli->input.sort && cli->input.reorder == NULL) ||
		       refuse_other_input(stint);
	diag_note(&cli->diag, stint->earlier.at,
	          "the last run was stopped here: this input is taken to be what follows");
	free(stint->earlier.files.items);
	stint->earlier = (struct bookmark){ 0 };
	return true;
}

static bool
listen_for_signals(struct stint *stint)
{
	struct epoll_event readable = { .events = EPOLLIN };

	stint->reprieve.only_requests = true;
	return ((errno = reprieve_begin(&stint->reprieve)) == 0 &&
	        (stint->waiting = epoll_create1(EPOLL_CLOEXEC)) >= 0 &&
	        epoll_ctl(stint->waiting, EPOLL_CTL_ADD, stint->reprieve.alarm, &readable) == 0) ||
	       diag_error(&stint->cli->diag, NOWHERE, "cannot watch for signals: %s",
	                  strerror(errno));
}

bool
cli_resume(struct cli *cli, struct cli_memory memory)
{
	if (cli->state_path == NULL)
		return true;

	struct stint *stint = cli->stint = memory_allocate(sizeof *stint);
	struct buffer text = { 0 };

	memory.identify(memory.context, &text);
	*stint = (struct stint){ cli, memory, hash_text(0, buffer_span(&text)),
		                 .file = { .path = cli->state_path, .diag = &cli->diag },
		                 .waiting = -1 };
	buffer_free(&text);
	if (!state_file_open(&stint->file, cli_suspends(cli)) ||
	    (stint->file.exists && !load(stint)))
		return false;
	cli->input.memory = &stint->reader;
	return find_place(stint) && (cli->is_last || listen_for_signals(stint));
}

bool
cli_suspends(const struct cli *cli)
{
	return cli->state_path != NULL && !cli->is_last;
}

bool
stint_takes_event(struct stint *stint, const struct event *event, bool *is_sound)
{
	stint->is_within_step = event->step_goes_on;

	/* What follows in a pipe follows the furthest record, whatever order they were put in. */
	if (stint->reached.files.count > 0 || event->at.path != stint->reached.at.path ||
	    event->at.line > stint->reached.at.line)
		stint->reached.at = event->at;
	*is_sound = ++stint->reached.events != stint->earlier.events ||
	            event->at.line == stint->earlier.at.line || refuse_other_input(stint);
	return stint->reached.events > stint->earlier.events;
}

bool
stint_takes_warning(struct stint *stint)
{
	return ++stint->reached.warnings > stint->earlier.warnings;
}

/* An engine that finds time running backwards cannot tell that a part starts here. */
void
stint_remark_on_trouble(const struct stint *stint, const struct event *event)
{
	if (stint->has_had_events && stint->reached.events == 1 && event->time.kind != INSTANT_NONE)
		diag_note(
		    &stint->cli->diag, event->at,
		    "this record is the first after the saved state: give each part of the log once, and in order");
}

static bool
is_listening(const struct stint *stint)
{
	return stint->reprieve.is_on && !stint->is_within_step;
}

bool
stint_must_stop(struct stint *stint)
{
	if (is_listening(stint) && !stint->is_stopped)
		stint->is_stopped =
		    poll(&(struct pollfd){ stint->reprieve.alarm, POLLIN, 0 }, 1, 0) > 0;
	return stint->is_stopped;
}

bool
stint_must_stop_soon(struct stint *stint)
{
	return stint->reached.events % EVENTS_BETWEEN_LOOKS == 0 &&
	       stint->reached.files.count > 0 && stint_must_stop(stint);
}

int
stint_watch(struct stint *stint, int fd)
{
	struct epoll_event readable = { .events = EPOLLIN };

	return is_listening(stint) && epoll_ctl(stint->waiting, EPOLL_CTL_ADD, fd, &readable) == 0
	           ? stint->waiting
	           : fd;
}

void
stint_unwatch(struct stint *stint, int fd)
{
	epoll_ctl(stint->waiting, EPOLL_CTL_DEL, fd, NULL);
}

static uint64_t
beyond(uint64_t count, uint64_t earlier)
{
	return count > earlier ? count - earlier : 0;
}

/* A run that is stopped before it has caught up with the last one leaves that one's mark. */
static void
settle_bookmark(struct bookmark *reached, const struct bookmark *earlier, uint64_t skipped)
{
	if (reached->events < earlier->events) {
		reached->events = earlier->events;
		reached->at = earlier->at;
	}
	reached->warnings = earlier->warnings + beyond(reached->warnings, earlier->warnings);
	reached->skipped = earlier->skipped + skipped;
	if (reached->events + reached->skipped == 0)
		reached->files.count = 0;
}

/* The read loop does this at each time, but a part may have none. */
static bool
check_end_time(struct stint *stint)
{
	uint8_t kind = stint->reader.time_kind, given = stint->cli->end_time.kind;

	return kind == INSTANT_NONE || given == INSTANT_NONE || kind == given ||
	       diag_error(&stint->cli->diag, NOWHERE,
	                  "the log's times are %ss, so --end-time must be one too",
	                  kind == INSTANT_DATE ? "date" : "number");
}

bool
stint_end_reading(struct stint *stint, const struct reader *reader, bool is_at_end)
{
	struct cli *cli = stint->cli;

	cli->counts.events = beyond(cli->counts.events, stint->earlier.events);
	cli->counts.skipped = beyond(cli->counts.skipped, stint->earlier.skipped);
	if (stint->has_had_events || stint->is_stopped)
		verdicts_allow_empty(cli->verdicts);
	stint->has_had_events |= cli->counts.events > 0;
	if (!stint->is_stopped || stint->reached.files.count == 0) {
		stint->reached.files.count = 0;
		stint->reader = reader_remember(reader);
	}
	if (!stint->is_stopped)
		return is_at_end && check_end_time(stint) &&
		       (stint->reached.events >= stint->earlier.events ||
		        refuse_other_input(stint));
	settle_bookmark(&stint->reached, &stint->earlier, cli->counts.skipped);
	cli->end_time = (struct instant){ 0 }; /* it was a promise about all of the input */
	return cli->diag.errors == 0;
}

static void
tell_of_stop(struct stint *stint)
{
	diag_error(&stint->cli->diag, stint->reached.at, "stopped by a signal %s; %s",
	           stint->reached.events > 0 ? "after this record" : "before any record",
	           stint->reached.files.count > 0 || stint->reached.events == 0
	               ? "the state is saved, and the same command will go on from there"
	               : "the state is saved, and the next run needs the records that follow");
}

void
cli_suspend(struct cli *cli)
{
	struct stint *stint = cli->stint;
	struct archive archive = { 0 };

	if (!cli_suspends(cli) || cli->diag.errors > 0 || !output_flush(&cli->out) ||
	    !output_flush(&cli->err))
		return;
	state_file_begin(&stint->file, stint->rules, &archive);
	archive_stint(stint, &archive, &stint->reached);
	stint->is_drafted = cli->diag.errors == 0 && state_file_draft(&stint->file, &archive);
	archive_free(&archive);
	if (stint->is_drafted && stint->is_stopped)
		tell_of_stop(stint);
	stint->errors = cli->diag.errors;
}

/* A signal that came once all was read stays blocked: to die of it would ask for the same command
 * to be run again, and the log counted twice. */
void
stint_finish(struct stint *stint)
{
	if (stint == NULL)
		return;

	struct cli *cli = stint->cli;
	bool is_saved = stint->is_drafted && cli->diag.errors == stint->errors &&
	                output_flush(&cli->err) && state_file_commit(&stint->file);

	state_file_close(&stint->file);
	if (stint->is_stopped && !is_saved)
		diag_error(&cli->diag, location_at(stint->file.path, 0, 0),
		           "stopped by a signal, and the state is left as it was");
	else if (stint->is_stopped)
		reprieve_end(&stint->reprieve);
	if (stint->waiting >= 0)
		close(stint->waiting);
	free(stint->earlier.files.items);
	free(stint->reached.files.items);
	arena_free(&stint->lasting);
	free(stint);
}
