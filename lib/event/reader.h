/* reader.h - turn logs in any supported format into one stream of events. */
#ifndef EVENT_READER_H
#define EVENT_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/date.h"
#include "base/diag.h"
#include "base/instant.h"
#include "base/memory.h"
#include "event/event.h"

struct reader;
struct signature;

enum {
	DEFAULT_MAX_RECORD = 256 << 20,
	LARGEST_MAX_RECORD = 1 << 30,
	DEFAULT_MAX_DEPTH = 1000,
	LARGEST_MAX_DEPTH = 10000,
	MOST_THREADS = 64,
	LARGEST_CHUNK = 16 << 20,
};

/* Makes events of the lines of text that it matches. A tool may add some to the user's. */
struct line_pattern {
	struct span name; /* of the events; may be empty */
	struct span regex;
	struct location at; /* NOWHERE for --regex; one from a file may match nothing, unremarked */
};

/* What the earlier parts of a log have shown. All zeros is nothing. */
struct reader_memory {
	uint8_t time_kind;
	enum date_order order; /* for a file that does not show its own */
	unsigned roles_found;
	int given_year, year, month; /* --year, and what it had come to by the last date */
};

/* What the user said about the input. All zeros asks for every default. The
 * strings are as the user typed them: reader_open() checks them, and the limits. */
struct reader_options {
	const char *format;            /* --from */
	const char *columns;           /* --columns */
	const char *roles[ROLE_COUNT]; /* --name, --time, --sender and so on */
	const char *zone;              /* --zone */
	const char *time_format;       /* --time-format */
	int year;                      /* --year */
	enum time_unit time_unit;      /* --time-unit */
	bool decimal_comma;            /* --decimal-comma */
	bool decimal_point;            /* --decimal-point */
	bool sort;                     /* --sort */
	const char *reorder;           /* --reorder */
	bool skip_bad;                 /* --skip-bad */
	bool is_public;    /* from many parties: JSON or XML, and any record may be bad */
	size_t max_record; /* --max-record, in bytes */
	size_t max_depth;  /* --max-depth */
	size_t threads;    /* --jobs, this thread included */
	size_t chunk_size; /* what a thread takes at a time, up to LARGEST_CHUNK */

	const struct reader_memory *memory; /* or NULL */
	struct signature *signature;        /* --sig, once read; or NULL */

	ARRAY(struct line_pattern) patterns; /* --regex, in the order in which they are tried */
	bool may_be_json;                    /* they are only for a file that is not JSON */
	bool may_match_none;                 /* --allow-empty */

	/* Go on without a role that two fields could play, or a time that cannot be read. */
	bool is_lenient;

	/* For event_is_in_batch(), which is else false. A record may wait for the next line. */
	bool notes_batches;
};

/* Calls that the reader makes from within reader_next(). Any may be NULL. */
struct reader_hooks {
	void *context;

	/* The next read would block: this is the time to flush output. */
	void (*before_wait)(void *context);

	/* --skip-bad passed over a record. cause may quote the log, and dies on return. */
	void (*skipped)(void *context, struct location at, const char *cause);

	/* After each block that is read: bytes taken from all the files so far, and their
	 * total size, which is 0 if any of them is not a regular file. */
	void (*progress)(void *context, uint64_t done, uint64_t total);

	/* After before_wait(): may do other work until fd can be read. */
	void (*wait)(void *context, int fd);

	/* Given the first block, may change how all is to be read. False after reporting. */
	bool (*glimpse)(void *context, struct span head, struct reader_options *options,
	                struct projection *projection);

	/* Before each block, and after wait(). True ends the reading with READ_FAILED and no
	 * report. What a pipe has given, which cannot be read again, is given out first. */
	bool (*must_stop)(void *context);
};

struct reader_counts {
	uint64_t events, skipped;
};

enum read_status { READ_EVENT, READ_END, READ_FAILED };

/* Prepares to read the paths in turn; "-", or no path at all, is stdin. hooks may be NULL.
 * Copies the three structs, and borrows diag and all that they point to until reader_close().
 * Events point at the paths, so those should last as long as the program. Returns NULL after
 * reporting a bad option, or a file that cannot be read, to diag. */
struct reader *reader_open(char *const *paths, size_t path_count,
                           const struct reader_options *options,
                           const struct projection *projection, const struct reader_hooks *hooks,
                           struct diag *diag);

/* Sets *event to the next record. It dies at the next call. READ_FAILED has already
 * been reported to diag. After READ_END or READ_FAILED, do not call again. */
enum read_status reader_next(struct reader *reader, const struct event **event);

struct reader_counts reader_counts(const struct reader *reader);

struct reader_memory reader_remember(const struct reader *reader);

/* Reports what a lenient reader went on without. Accepts NULL. */
void reader_close(struct reader *reader);

#endif
