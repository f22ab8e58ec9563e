/* bundled.c - the files that are compiled in, and the choice between a name and a path. */
#include "bundled/bundled.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "bundled/files.h"

/* The limit stops a device or a log, named by mistake, from filling memory. */
enum { BLOCK_SIZE = 64 << 10, SOURCE_LIMIT_MIB = 256 };

const struct bundled_file *
bundled_next(const char *kind, const struct bundled_file *previous)
{
	const struct bundled_file *file = previous != NULL ? previous + 1 : bundled_files;

	for (; file->kind != NULL; file++)
		if (strcmp(file->kind, kind) == 0)
			return file;
	return NULL;
}

const struct bundled_file *
bundled_find(const char *kind, const char *name)
{
	const struct bundled_file *file = bundled_next(kind, NULL);

	while (file != NULL && strcmp(file->name, name) != 0)
		file = bundled_next(kind, file);
	return file;
}

/* Returns 0 or an errno. */
static int
read_whole(const char *path, struct buffer *text)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), error = 0;

	if (fd < 0)
		return errno;
	for (ssize_t count = -1; count != 0 && error == 0;) {
		count = read(fd, buffer_reserve(text, BLOCK_SIZE), BLOCK_SIZE);
		if (count >= 0)
			text->length += (size_t)count;
		else if (errno != EINTR)
			error = errno;
		if (text->length > (size_t)SOURCE_LIMIT_MIB << 20)
			error = EFBIG;
	}
	close(fd);
	return error;
}

static const struct source *
source_copy(const char *path, struct span text, struct arena *arena)
{
	struct source *source = arena_allocate(arena, sizeof *source);

	if (text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0)
		text = (struct span){ text.bytes + 3, text.length - 3 };

	char *bytes = arena_allocate(arena, text.length + SOURCE_PADDING);
	memcpy(bytes, text.bytes, text.length);
	memset(bytes + text.length, 0, SOURCE_PADDING);
	/* Old Macs end a line with a carriage return alone. */
	for (size_t i = 0; i < text.length; i++)
		if (bytes[i] == '\r' && bytes[i + 1] != '\n')
			bytes[i] = '\n';
	*source = (struct source){ arena_copy(arena, span_of(path)).bytes, { bytes, text.length } };
	return source;
}

/* A NUL is refused too: it is what UTF-16 without a BOM looks like. */
static bool
check_encoding(const struct source *source, struct diag *diag)
{
	const char *start = source->text.bytes, *end = start + source->text.length;

	for (const char *at = start; at < end;) {
		uint32_t code;
		size_t length = utf8_decode(at, end, &code);

		if (length == 0 || code == 0)
			return diag_error(
			    diag, source_locate(source, (size_t)(at - start)),
			    "this is not UTF-8 text: convert the file with iconv -f %s -t UTF-8",
			    memchr(start, '\0', source->text.length) != NULL ? "UTF-16"
									     : "WINDOWS-1252");
		at += length;
	}
	return true;
}

const struct source *
source_read(const char *path, struct arena *arena, struct diag *diag)
{
	struct buffer text = { 0 };
	int error = read_whole(path, &text);
	const struct source *source = NULL;

	if (error == 0)
		source = source_copy(path, buffer_span(&text), arena);
	else if (error == EFBIG)
		diag_error(diag, location_at(path, 0, 0), "a file of rules may hold at most %d MiB",
		           SOURCE_LIMIT_MIB);
	else
		diag_error(diag, location_at(path, 0, 0), "%s", strerror(error));
	buffer_free(&text);
	return source != NULL && check_encoding(source, diag) ? source : NULL;
}

void
bundled_write_names(struct buffer *out, const char *kind, const char *separator)
{
	for (const struct bundled_file *file = bundled_next(kind, NULL); file != NULL;) {
		buffer_append_string(out, file->name);
		file = bundled_next(kind, file);
		if (file != NULL)
			buffer_append_string(out, separator);
	}
}

/* Whether there is a file at path once it has the ending of this kind; if so, it keeps that. */
static bool
exists_with_ending(struct buffer *path, const char *kind)
{
	size_t length = path->length;

	buffer_append_string(path, strrchr(bundled_next(kind, NULL)->source.path, '.'));
	if (access(buffer_string(path), F_OK) == 0)
		return true;
	path->length = length;
	return false;
}

const struct source *
bundled_resolve(const char *kind, const char *name_or_path, const char *from, struct location at,
                struct arena *arena, struct diag *diag)
{
	const struct bundled_file *file = bundled_find(kind, name_or_path);

	if (file != NULL)
		return &file->source;

	const char *slash = from != NULL && name_or_path[0] != '/' ? strrchr(from, '/') : NULL;
	struct buffer path = { 0 }, names = { 0 };
	const struct source *source = NULL;

	if (slash != NULL)
		buffer_append(&path, span_between(from, slash + 1));
	buffer_append_string(&path, name_or_path);
	if (access(buffer_string(&path), F_OK) == 0 || errno != ENOENT) {
		source = source_read(buffer_string(&path), arena, diag);
	} else if (exists_with_ending(&path, kind)) {
		diag_error(diag, at, "'%s' is no file: write %s%s in full", name_or_path,
		           name_or_path, strrchr(buffer_string(&path), '.'));
	} else {
		bundled_write_names(&names, kind, ", ");
		diag_error(diag, at, "'%s' is neither a file nor one of the bundled %s: %s",
		           buffer_string(&path), kind, buffer_string(&names));
	}
	buffer_free(&path);
	buffer_free(&names);
	return source;
}

struct span
source_identity(const struct source *source, struct arena *arena)
{
	for (const struct bundled_file *file = bundled_files; file->kind != NULL; file++)
		if (source == &file->source)
			return span_of(source->path);

	char *path = realpath(source->path, NULL);
	struct span identity = arena_copy(arena, span_of(path != NULL ? path : source->path));

	free(path);
	return identity;
}
