/* stint.h - a run under --state, which reads one part of a log: what the read loop needs of it. */
#ifndef CLI_STINT_H
#define CLI_STINT_H

#include "base/reprieve.h"
#include "cli/bookmark.h"
#include "cli/cli.h"
#include "store/state_file.h"

struct stint {
	struct cli *cli;
	struct cli_memory memory;
	uint64_t rules; /* a hash */
	struct state_file file;
	struct arena lasting;

	bool has_had_events;
	struct reader_memory reader;
	struct bookmark earlier; /* where the last run was stopped in the same files */
	struct bookmark reached;

	struct reprieve reprieve;
	int waiting; /* an epoll of the reprieve's alarm, if that is on */
	bool is_within_step, is_stopped, is_drafted;
	uint64_t errors; /* that had been counted when it was drafted */
};

/* Whether this is to be handled or warned of, as no earlier run has done so. If an event is not,
 * *is_sound says whether to go on. */
bool stint_takes_event(struct stint *stint, const struct event *event, bool *is_sound);
bool stint_takes_warning(struct stint *stint);

/* After the tool has stopped at an event. */
void stint_remark_on_trouble(const struct stint *stint, const struct event *event);

/* Whether a signal has asked for the run to stop. If so, it must. */
bool stint_must_stop(struct stint *stint);

/* The same after an event. It looks only now and then, and only if the input can be read again. */
bool stint_must_stop_soon(struct stint *stint);

/* A descriptor that can be read once fd can, or a signal has come. Follow it by stint_unwatch(). */
int stint_watch(struct stint *stint, int fd);
void stint_unwatch(struct stint *stint, int fd);

/* After the last event. Mends cli->counts, and returns what cli_read() does. */
bool stint_end_reading(struct stint *stint, const struct reader *reader, bool is_at_end);

/* Once all output is written: commits the draft, unless there has been trouble since, and frees
 * all. Does not return if a signal stopped the run. Accepts NULL. */
void stint_finish(struct stint *stint);

#endif
