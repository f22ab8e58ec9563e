/* tape.c - cut traffic into lines, and append a record of each to the log. */
#include "tap/tape.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/process.h"
#include "base/scan.h"
#include "event/reader.h"
#include "term/json_text.h"
#include "term/json_writer.h"

/* What readers allow, less the record itself. */
enum { MAX_MESSAGE_DEPTH = DEFAULT_MAX_DEPTH - 1 };

/* How long the reader of a FIFO may hold up the traffic: to arrive, and to take more. */
enum { ARRIVAL_MS = 1000, ARRIVAL_STEP_MS = 10, PATIENCE_MS = 5000 };

static void
give_up(struct tape *tape, const char *cause)
{
	diag_note(tape->diag, location_at(tape->path, 0, 0), "%s; relaying goes on without a log",
	          cause);
	process_close(&tape->fd);
}

static int
open_log(const char *path)
{
	for (int waited = 0;; waited += ARRIVAL_STEP_MS) {
		int fd =
		    open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK,
		         S_IRUSR | S_IWUSR);

		if (fd >= 0 || errno != ENXIO || waited >= ARRIVAL_MS)
			return fd;
		poll(NULL, 0, ARRIVAL_STEP_MS);
	}
}

static bool
is_open_as(const struct stat *log, int fd)
{
	struct stat other;

	return fstat(fd, &other) == 0 && other.st_dev == log->st_dev && other.st_ino == log->st_ino;
}

/* Some file systems take a new mode without complaint, and keep the old one. */
static bool
make_private(int fd, struct stat *log)
{
	const mode_t others = S_IRWXG | S_IRWXO;

	return (log->st_mode & others) == 0 ||
	       (fchmod(fd, S_IRUSR | S_IWUSR) == 0 && fstat(fd, log) == 0 &&
	        (log->st_mode & others) == 0);
}

/* NULL, or why the log must not be written. */
static const char *
vet(struct tape *tape)
{
	struct stat log;

	if (tape->fd < 0 || fstat(tape->fd, &log) != 0)
		return errno == ENXIO ? "nothing reads it" : strerror(errno);
	if (!S_ISCHR(log.st_mode) &&
	    (is_open_as(&log, STDIN_FILENO) || is_open_as(&log, STDOUT_FILENO)))
		return "it also carries the traffic";
	tape->is_file = S_ISREG(log.st_mode);
	if (tape->is_file && log.st_uid != geteuid())
		return "it belongs to another user";
	if (tape->is_file && !make_private(tape->fd, &log))
		return "others can read it, and its mode cannot be changed";
	return NULL;
}

void
tape_open(struct tape *tape, const char *path, size_t max_line, struct diag *diag)
{
	uint64_t session = (uint64_t)getpid();

	(void)!getentropy(&session, sizeof session);
	*tape = (struct tape){ PTHREAD_MUTEX_INITIALIZER, path, diag, .max_line = max_line };
	snprintf(tape->session, sizeof tape->session, "%016" PRIx64, session);
	tape->fd = open_log(path);

	const char *objection = vet(tape);
	if (objection != NULL)
		give_up(tape, objection);
}

/* Takes back the part of a record that a short write left, unless another tap has written since. */
static void
retract(int fd, struct span written)
{
	const char *newline = memrchr(written.bytes, '\n', written.length);
	off_t part =
	    written.bytes + written.length - (newline != NULL ? newline + 1 : written.bytes);
	off_t end = lseek(fd, 0, SEEK_CUR);
	struct stat log;

	if (fstat(fd, &log) == 0 && log.st_size == end)
		(void)!ftruncate(fd, end - part);
}

/* A short write does not tell its cause, so the rest is tried as well. */
static void
flush(struct tape *tape)
{
	struct span all = buffer_span(&tape->records);
	const char *cause = NULL;
	size_t done = 0;

	tape->records.length = 0;
	while (done < all.length && cause == NULL) {
		ssize_t count = write(tape->fd, all.bytes + done, all.length - done);

		if (count >= 0)
			done += (size_t)count;
		else if (errno != EAGAIN)
			cause = strerror(errno);
		else if (poll(&(struct pollfd){ tape->fd, POLLOUT, 0 }, 1, PATIENCE_MS) == 0)
			cause = "its reader has stalled";
	}
	if (cause == NULL)
		return;
	if (tape->is_file && done > 0)
		retract(tape->fd, (struct span){ all.bytes, done });
	give_up(tape, cause);
}

/* Checkers refuse time that runs backwards, so a clock that is set back stands still here. */
static void
write_head(struct tape *tape, const struct tape_track *track)
{
	struct timespec clock;

	clock_gettime(CLOCK_REALTIME, &clock);

	struct instant now = { clock.tv_sec, (int32_t)(clock.tv_nsec / 1000 * 1000), 0,
		               INSTANT_DATE };
	if (instant_compare(now, tape->latest) > 0)
		tape->latest = now;
	tape->head.length = 0;
	buffer_append_string(&tape->head, "{\"time\":\"");
	instant_write(&tape->head, tape->latest);
	buffer_format(&tape->head, "\",\"session\":\"%s\",\"direction\":\"%s\",", tape->session,
	              track->direction);
}

static void
extend_line(const struct tape *tape, struct tape_track *track, struct span more)
{
	size_t room = tape->max_line - track->line.length;

	track->length += more.length;
	buffer_append(&track->line,
	              (struct span){ more.bytes, more.length < room ? more.length : room });
}

static void
end_line(struct tape *tape, struct tape_track *track)
{
	struct buffer *out = &tape->records;
	bool is_cut = track->length > track->line.length;

	scan_pad(&track->line);
	buffer_append(out, buffer_span(&tape->head));

	size_t body = out->length;
	buffer_append_string(out, "\"message\":");
	if (is_cut || !json_text_accept(out, buffer_span(&track->line), MAX_MESSAGE_DEPTH)) {
		out->length = body;
		buffer_append_string(out, "\"text\":");
		json_write_string(out, buffer_span(&track->line));
	}
	if (is_cut)
		buffer_format(out, ",\"length\":%" PRIu64, track->length);
	buffer_append_string(out, "}\n");
	track->length = track->line.length = 0;
}

/* A file takes any number of records in one piece. A pipe keeps only a small write together. */
void
tape_record(struct tape *tape, struct tape_track *track, struct span bytes)
{
	const char *at = bytes.bytes, *end = at + bytes.length;

	pthread_mutex_lock(&tape->lock);
	write_head(tape, track);
	while (tape->fd >= 0 && at < end) {
		const char *newline = memchr(at, '\n', (size_t)(end - at));

		extend_line(tape, track, span_between(at, newline != NULL ? newline : end));
		if (newline == NULL)
			break;
		end_line(tape, track);
		if (!tape->is_file)
			flush(tape);
		at = newline + 1;
	}
	flush(tape);
	pthread_mutex_unlock(&tape->lock);
}

void
tape_end_track(struct tape *tape, struct tape_track *track)
{
	if (track->length > 0)
		tape_record(tape, track, span_of("\n"));
	buffer_free(&track->line);
}

void
tape_freeze(struct tape *tape)
{
	if (tape->is_file)
		pthread_mutex_lock(&tape->lock);
}

/* A network file system may tell of a full disk only at close(). */
void
tape_close(struct tape *tape)
{
	int fd = tape->fd;

	tape->fd = -1;
	if (fd >= 0 && close(fd) != 0)
		diag_note(tape->diag, location_at(tape->path, 0, 0), "%s", strerror(errno));
	buffer_free(&tape->head);
	buffer_free(&tape->records);
}
