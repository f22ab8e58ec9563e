/* state_file.c - the draft has one name and is also the lock, so a killed run leaves at most that,
 * and the next run takes it away. */
#include "store/state_file.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "base/hash.h"

enum { LINKS_MAX = 40, TRIES_MAX = 8, CHECKSUM_SIZE = 8 };

static bool
refuse(const struct state_file *file, const char *cause)
{
	return diag_error(file->diag, location_at(file->path, 0, 0), "%s", cause);
}

static bool
fail_to(const struct state_file *file, const char *verb)
{
	return diag_error(file->diag, location_at(file->path, 0, 0), "cannot %s the state: %s",
	                  verb, errno == EWOULDBLOCK ? "another run is using it" : strerror(errno));
}

/* Unlike realpath(), this also serves for a link to a file that is still to be made. */
static void
follow_links(struct state_file *file)
{
	struct buffer *target = &file->target;
	char link[PATH_MAX];
	ssize_t length;

	buffer_append_string(target, file->path);
	for (int i = 0;
	     i < LINKS_MAX && (length = readlink(buffer_string(target), link, sizeof link)) > 0;
	     i++) {
		const char *slash = strrchr(target->bytes, '/');

		target->length =
		    link[0] == '/' || slash == NULL ? 0 : (size_t)(slash + 1 - target->bytes);
		buffer_append(target, (struct span){ link, (size_t)length });
	}
	buffer_format(&file->draft, "%s.saving", buffer_string(target));
}

static bool
is_at(int fd, const char *path)
{
	struct stat opened, named;

	return fstat(fd, &opened) == 0 && lstat(path, &named) == 0 &&
	       opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Whether no run holds the draft. One that a killed run left may be removed. Sets errno. */
static bool
is_vacant(const char *draft, bool removes)
{
	int fd = open(draft, O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);

	if (fd < 0)
		return errno == ENOENT || !removes;

	bool is_free = flock(fd, LOCK_EX | LOCK_NB) == 0 &&
	               (!removes || !is_at(fd, draft) || unlink(draft) == 0);
	int error = errno;
	close(fd);
	errno = error;
	return is_free;
}

static void
discard_draft(void *context)
{
	const struct state_file *file = context;

	if (file->is_held)
		unlink(file->draft.bytes);
}

/* Between making a draft and locking it, another run may take it for a leftover. */
static bool
hold(struct state_file *file)
{
	const char *draft = buffer_string(&file->draft);

	file->cleanup = cleanup_arm(discard_draft, file);
	for (int i = 0; i < TRIES_MAX; i++) {
		file->fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
		if (file->fd < 0 && (errno != EEXIST || !is_vacant(draft, true)))
			return false;
		if (file->fd < 0)
			continue;
		file->is_held = flock(file->fd, LOCK_EX | LOCK_NB) == 0 && is_at(file->fd, draft);
		if (file->is_held)
			return true;
		close(file->fd);
	}
	errno = EWOULDBLOCK;
	return false;
}

/* What is no state, such as a huge log given by mistake, is not read to its end. */
static bool
read_all(struct state_file *file, int fd)
{
	enum { BLOCK_SIZE = 1 << 20 };
	struct buffer *bytes = &file->bytes;
	ssize_t count;

	while ((count = read(fd, buffer_reserve(bytes, BLOCK_SIZE), BLOCK_SIZE)) > 0) {
		size_t known = sizeof STATE_MAGIC - 1;

		bytes->length += (size_t)count;
		if (memcmp(bytes->bytes, STATE_MAGIC,
		           bytes->length < known ? bytes->length : known) != 0)
			return refuse(file, "this is not a file of saved state");
	}
	return count == 0 || fail_to(file, "read");
}

bool
state_file_open(struct state_file *file, bool will_save)
{
	struct stat status;

	if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode))
		return refuse(file, "--state takes a regular file");
	follow_links(file);
	if (!(will_save ? hold(file) : is_vacant(buffer_string(&file->draft), false)))
		return fail_to(file, will_save ? "save" : "read");

	int fd = open(file->target.bytes, (will_save ? O_RDWR : O_RDONLY) | O_CLOEXEC);
	file->mode = 0600;
	if (fd < 0)
		return errno == ENOENT || fail_to(file, "open");
	file->exists = true;
	if (fstat(fd, &status) == 0)
		file->mode = status.st_mode & 0777;

	bool is_read = read_all(file, fd);
	close(fd);
	return is_read;
}

static bool
has_right_checksum(struct span bytes)
{
	uint64_t checksum;

	if (bytes.length < sizeof STATE_MAGIC + CHECKSUM_SIZE)
		return false;
	bytes.length -= CHECKSUM_SIZE;
	memcpy(&checksum, bytes.bytes + bytes.length, CHECKSUM_SIZE);
	return le64toh(checksum) == hash_text(0, bytes);
}

bool
state_file_load(struct state_file *file, uint64_t rules, struct archive *archive)
{
	struct span bytes = buffer_span(&file->bytes);
	struct location at = location_at(file->path, 0, 0);

	if (bytes.length == 0)
		return refuse(file, "the state is empty: to start afresh, remove the file");
	if (!has_right_checksum(bytes))
		return refuse(file, "the state is damaged or truncated: its checksum is wrong");
	archive->unread = span_between(bytes.bytes + sizeof STATE_MAGIC - 1,
	                               bytes.bytes + bytes.length - CHECKSUM_SIZE);

	uint64_t format = archive_number(archive, 0);
	if (format > ARCHIVE_FORMAT)
		return diag_error(file->diag, at,
		                  "the state is in format %" PRIu64
		                  ", and this version reads up to %d: use a newer acltools",
		                  format, ARCHIVE_FORMAT);

	struct span tool = archive_text(archive, SPAN(""));
	uint64_t saved_rules = archive_number(archive, 0);
	if (!archive_check(archive, format > 0 && tool.length <= NAME_MAX))
		return state_file_end_loading(file, archive);
	if (!span_equal(tool, span_of(file->diag->program)))
		return diag_error(file->diag, at, "the state was saved by another tool, %.*s",
		                  SPAN_ARGS(tool));
	return saved_rules == rules ||
	       diag_error(file->diag, at,
	                  "the state was saved under other rules or options (%s(1) says which "
	                  "count): go on with those, or start afresh with another file",
	                  file->diag->program);
}

bool
state_file_end_loading(struct state_file *file, struct archive *archive)
{
	bool is_whole = archive_check(archive, archive->unread.length == 0);

	buffer_free(&file->bytes);
	return is_whole || refuse(file, "the state is damaged: what it holds makes no sense");
}

void
state_file_begin(const struct state_file *file, uint64_t rules, struct archive *archive)
{
	buffer_append_string(&archive->written, STATE_MAGIC);
	archive_number(archive, ARCHIVE_FORMAT);
	archive_text(archive, span_of(file->diag->program));
	archive_number(archive, rules);
}

bool
state_file_draft(struct state_file *file, struct archive *archive)
{
	if (archive->is_broken)
		return refuse(file, "cannot save the state: a term in it nests too deep");

	uint64_t checksum = htole64(hash_text(0, buffer_span(&archive->written)));
	buffer_append(&archive->written, (struct span){ (const char *)&checksum, CHECKSUM_SIZE });

	struct output out = { archive->written, .fd = file->fd };
	archive->written = (struct buffer){ 0 };
	if (!output_finish(&out))
		errno = out.error;
	else if (fchmod(file->fd, file->mode) == 0 && fsync(file->fd) == 0)
		return true;
	return fail_to(file, "save");
}

/* Once the file is replaced the part has been counted, so nothing after that is trouble. */
bool
state_file_commit(struct state_file *file)
{
	if (rename(file->draft.bytes, file->target.bytes) != 0)
		return fail_to(file, "save");
	file->is_held = false;
	close(file->fd);

	int folder = open(dirname(file->draft.bytes), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder < 0 || fsync(folder) != 0)
		diag_note(file->diag, location_at(file->path, 0, 0),
		          "the state is saved, but may not outlast a power cut: %s",
		          strerror(errno));
	if (folder >= 0)
		close(folder);
	return true;
}

void
state_file_close(struct state_file *file)
{
	discard_draft(file);
	cleanup_disarm(file->cleanup);
	if (file->is_held)
		close(file->fd);
	buffer_free(&file->target);
	buffer_free(&file->draft);
	buffer_free(&file->bytes);
}
