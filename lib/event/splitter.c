/* splitter.c - write each event to the shard of its key. */
#include "event/splitter.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cleanup.h"
#include "event/encoder.h"
#include "event/format.h"
#include "event/writer.h"
#include "term/json_writer.h"
#include "term/tuple.h"

struct part {
	struct output out;
	const char *path;
	const char *source; /* the file of its last event */
	uint64_t events;
};

struct splitter {
	struct part *parts;
	size_t count; /* of those that have been created */
	struct writer *writer;
	struct instant latest;
	bool has_timed, has_untimed; /* among events that have the key */
	struct arena arena;
	struct diag *diag;
	struct cleanup *cleanup;
};

static bool
fail(struct splitter *splitter, const struct part *part, int error)
{
	return diag_error(splitter->diag, location_at(part->path, 0, 0), "%s",
	                  error == EEXIST ? "this exists: remove it, or give another --prefix"
	                                  : strerror(error));
}

static void
write_member(struct buffer *out, const char *name, const char *text)
{
	if (out->bytes[out->length - 1] != '{')
		buffer_append_byte(out, ',');
	json_write_string(out, span_of(name));
	buffer_append_byte(out, ':');
	if (text != NULL)
		json_write_string(out, span_of(text));
	else
		buffer_append_string(out, "null");
}

/* The fields that options name are there as null, since no event of this shard need have them. */
static void
write_head(struct buffer *out, size_t index, const struct splitter_options *options)
{
	buffer_format(out, SHARD_HEAD "{\"index\":%zu,\"of\":%zu", index, options->count);
	write_member(out, "by", options->by);
	buffer_append_string(out, ",\"roles\":{");
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (options->roles[role] != NULL)
			write_member(out, role_name(role), options->roles[role]);
	buffer_append_string(out, "}}");
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (role_option(role, options->roles) != NULL)
			write_member(out, role_option(role, options->roles), NULL);
	buffer_append_string(out, "}\n");
}

static bool
create(struct splitter *splitter, const struct splitter_options *options)
{
	struct part *part = &splitter->parts[splitter->count];
	struct buffer path = { 0 };

	buffer_format(&path, "%s%zu.jsonl", options->prefix, splitter->count);
	part->path = arena_copy(&splitter->arena, buffer_span(&path)).bytes;
	buffer_free(&path);
	if ((part->out.fd = open(part->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0)
		return fail(splitter, part, errno);
	write_head(&part->out.buffer, splitter->count++, options);
	return true;
}

/* No signal may come between making a file and counting it among those to be removed. */
static bool
create_all(struct splitter *splitter, const struct splitter_options *options)
{
	sigset_t all, before;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	while (splitter->count < options->count && create(splitter, options))
		continue;
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	return splitter->count == options->count;
}

static void
discard_parts(void *context)
{
	const struct splitter *splitter = context;

	for (size_t i = 0; i < splitter->count; i++)
		unlink(splitter->parts[i].path);
}

struct splitter *
splitter_open(const struct splitter_options *options, struct diag *diag)
{
	if (options->count > SHARDS_MAX) {
		diag_error(diag, NOWHERE, "--split makes up to %d shards", SHARDS_MAX);
		return NULL;
	}

	struct splitter *splitter = memory_zeroed(1, sizeof *splitter);
	splitter->parts = memory_zeroed(options->count, sizeof *splitter->parts);
	splitter->diag = diag;
	splitter->cleanup = cleanup_arm(discard_parts, splitter);
	splitter->writer = writer_open("json", &splitter->parts[0].out, diag);
	splitter->writer->numbers_lines = true;
	if (create_all(splitter, options))
		return splitter;
	splitter_close(splitter, false, 0);
	return NULL;
}

unsigned
splitter_roles(const struct splitter *splitter)
{
	return writer_projection(splitter->writer).roles;
}

/* Their events hang together across keys, by timers and by steps. */
static bool
check_source(struct splitter *splitter, const struct event *event)
{
	const struct format *format = event->record->decoder->format;

	if (format == &terms_format || format == &monpoly_format)
		return diag_error(
		    splitter->diag, event->at,
		    "a log in the %s format has one clock for all keys, and cannot be "
		    "split: convert it with acl-cat first",
		    format->name);
	return !shard_opens(event_json(event), SPAN(SHARD_HEAD)) ||
	       diag_error(splitter->diag, event->at, "this is a shard already: split its log");
}

/* Rules may spell a column loosely, as they may not a member in JSON, so the columns are told. */
static void
write_source(struct buffer *out, const struct event *event)
{
	struct record *record = event->record;

	buffer_append_string(out, SHARD_FILE "{");
	write_member(out, "path", event->at.path);
	if (record->decoder->format->has_header) {
		record_list_fields(record);
		for (size_t i = 0; i < record->fields.count; i++) {
			buffer_append_string(out, i == 0 ? ",\"columns\":[" : ",");
			json_write_string(out, record->fields.items[i].name);
		}
		buffer_append_byte(out, ']');
	}
	buffer_append_string(out, "}}\n");
}

/* In JSON it would be text, and no checker could ask any more. */
static bool
check_numbers(struct splitter *splitter, const struct event *event)
{
	const struct record *record = event->record;

	for (size_t i = 0; i < record->fields.count; i++)
		if (UNLIKELY(record->fields.items[i].is_unclear))
			return diag_error(
			    splitter->diag, event->at,
			    "cannot tell the decimal mark in \"%.*s\": " DECIMAL_OPTIONS,
			    SPAN_ARGS(record->fields.items[i].name));
	return true;
}

/* This is the hash of the checkers' own tables, but with a fixed seed. */
static struct part *
part_for(struct splitter *splitter, const struct event *event, const struct value *key,
         size_t key_count)
{
	for (size_t i = 0; i < key_count; i++)
		if (!value_exists(key[i]))
			return &splitter->parts[0];
	splitter->has_timed |= event->time.kind != INSTANT_NONE;
	splitter->has_untimed |= event->time.kind == INSTANT_NONE;
	return &splitter->parts[(tuple_hash(0, key, key_count) >> 32) * splitter->count >> 32];
}

bool
splitter_write(struct splitter *splitter, const struct event *event, const struct value *key,
               size_t key_count)
{
	struct part *part = part_for(splitter, event, key, key_count);

	if (UNLIKELY(part->source != event->at.path)) {
		if (!check_source(splitter, event))
			return false;
		write_source(&part->out.buffer, event);
		part->source = event->at.path;
	}
	if (event->time.kind != INSTANT_NONE &&
	    (splitter->latest.kind == INSTANT_NONE ||
	     instant_compare(event->time, splitter->latest) > 0))
		splitter->latest = event->time;
	part->events++;
	splitter->writer->out = &part->out;
	return writer_write(splitter->writer, event) && check_numbers(splitter, event) &&
	       (part->out.error == 0 || fail(splitter, part, part->out.error));
}

struct instant
splitter_latest(const struct splitter *splitter)
{
	return splitter->latest;
}

static void
write_end(const struct splitter *splitter, struct part *part, uint64_t skipped)
{
	struct buffer *out = &part->out.buffer;

	buffer_format(out, SHARD_END "{\"events\":%" PRIu64 ",\"skipped\":%" PRIu64, part->events,
	              skipped);
	if (splitter->latest.kind != INSTANT_NONE) {
		buffer_append_string(out, ",\"time\":\"");
		instant_write(out, splitter->latest);
		buffer_append_byte(out, '"');
	}
	buffer_format(out, "%s%s}}\n", splitter->has_timed ? ",\"timed\":true" : "",
	              splitter->has_untimed ? ",\"untimed\":true" : "");
}

bool
splitter_close(struct splitter *splitter, bool is_whole, uint64_t skipped)
{
	writer_close(splitter->writer);
	for (size_t i = 0; i < splitter->count; i++) {
		struct part *part = &splitter->parts[i];

		if (is_whole)
			write_end(splitter, part, i == 0 ? skipped : 0);
		output_finish(&part->out);
		if (close(part->out.fd) != 0 && part->out.error == 0)
			part->out.error = errno;
		if (is_whole && part->out.error != 0)
			is_whole = fail(splitter, part, part->out.error);
	}
	if (!is_whole)
		discard_parts(splitter);
	cleanup_disarm(splitter->cleanup);
	arena_free(&splitter->arena);
	free(splitter->parts);
	free(splitter);
	return is_whole;
}
