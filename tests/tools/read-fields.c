/* read-fields.c - show what the reader gives an engine: a line for each event, or only a count. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/cli.h"
#include "event/input.h"
#include "event/mapping.h"
#include "event/record.h"
#include "term/prolog_writer.h"

struct showing {
	struct output *out;
	struct projection projection;
	bool lazily, patiently;
	int64_t count;
	const char *tally; /* the file for the number below, or NULL */
	int64_t replayed;
};

static size_t
count_threads_awake(void)
{
	glob_t threads = { 0 };
	size_t count = 0;

	glob("/proc/self/task/*/stat", 0, NULL, &threads);
	for (size_t i = 0; i < threads.gl_pathc; i++) {
		FILE *file = fopen(threads.gl_pathv[i], "r");
		char state;

		if (file == NULL)
			continue;
		count += fscanf(file, "%*s (%*[^)]) %c", &state) == 1 && state != 'S';
		fclose(file);
	}
	globfree(&threads);
	return count;
}

/* Dawdles, so that other threads get ahead. On a busy machine they may still get no turn, so if
 * patient, this lets them do all that they can before each event, until one is theirs. */
static void
tally_event(struct showing *showing, const struct event *event)
{
	enum { STRIDE = 32, MICROSECONDS = 20 };

	showing->replayed += event->record->is_replayed;
	while (showing->patiently && showing->replayed == 0 &&
	       event->record->decoder->input->crew != NULL && count_threads_awake() > 1)
		usleep(MICROSECONDS);
	if (++showing->count % STRIDE == 0)
		usleep(MICROSECONDS);
}

static void
write_tally(struct cli *cli, const struct showing *showing)
{
	FILE *file = fopen(showing->tally, "w");

	if (file != NULL)
		fprintf(file, "%lld\n", (long long)showing->replayed);
	if (file == NULL || fclose(file) != 0)
		diag_error(&cli->diag, NOWHERE, "cannot write the tally");
}

static void
show_value(struct buffer *out, struct value value)
{
	buffer_append_byte(out, ' ');
	if (value_exists(value))
		prolog_write(out, value);
	else
		buffer_append_byte(out, '-');
}

static bool
show_event(void *context, const struct event *event)
{
	struct showing *showing = context;
	const struct projection *projection = &showing->projection;
	struct buffer *out = &showing->out->buffer;

	if (showing->tally != NULL)
		tally_event(showing, event);
	integer_write(out, (int64_t)event->at.line);
	buffer_append_byte(out, ':');
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		if (!(projection->roles >> role & 1))
			continue;
		if (role == ROLE_CONTENT) {
			show_value(out, event_content(event));
			continue;
		}
		if (role != ROLE_TIME || event->time.kind == INSTANT_NONE) {
			show_value(out, role == ROLE_TIME ? NO_VALUE : event->roles[role]);
			continue;
		}
		buffer_append_byte(out, ' ');
		instant_write(out, event->time);
	}
	for (size_t i = 0; i < projection->path_count; i++)
		show_value(out, showing->lazily ? event_field(event, projection->paths[i])
		                                : event->fields[i]);
	buffer_append_byte(out, '\n');
	output_done(showing->out);
	return true;
}

static bool
count_event(void *context, const struct event *event)
{
	((struct showing *)context)->count += event->time.kind != INSTANT_NONE;
	return true;
}

static void
read_all(struct cli *cli, struct showing *showing, bool counting)
{
	struct projection projection = showing->projection;

	if (showing->lazily) {
		projection.path_count = 0;
		projection.roles &= ~(1U << ROLE_CONTENT);
	}
	cli_read(cli, &projection, counting ? count_event : show_event, showing);
	if (showing->tally != NULL)
		write_tally(cli, showing);
	if (counting)
		buffer_format(&cli->out.buffer, "%lld\n", (long long)showing->count);
}

int
main(int argc, char **argv)
{
	struct cli cli;
	struct showing showing = { .out = &cli.out };
	struct option_list fields = { 0 };
	ARRAY(struct span) paths = { 0 };
	const char *roles = "name,time";
	bool counting = false;
	const struct option_row options[] = {
		{ 'r', "roles", "LIST", "the roles to show", .text = &roles },
		{ 'f', "field", "PATH", "a field to show after them", .list = &fields },
		{ 0, "lazily", NULL, "leave the fields and the content out of the projection",
		  .flag = &showing.lazily },
		{ 0, "count", NULL, "only count the events that have a time", .flag = &counting },
		{ 0, "tally", "FILE", "write how many events other threads decoded",
		  .text = &showing.tally },
		{ 0, "patiently", NULL, "with --tally, wait for those threads",
		  .flag = &showing.patiently },
		{ 0 },
	};
	const struct cli_tool tool = { "read-fields", "Show the projection of a log.", "", options,
		                       NULL,          .gives_verdicts = false };

	if (cli_start(&cli, &tool, argc, argv)) {
		for (enum role role = 0; role < ROLE_COUNT; role++)
			showing.projection.roles |=
			    (unsigned)(strstr(roles, role_name(role)) != NULL) << role;
		for (size_t i = 0; i < fields.uses.count; i++)
			*ARRAY_PUSH(paths) = span_of(fields.uses.items[i].text);
		showing.projection.paths = paths.items;
		showing.projection.path_count = paths.count;
		read_all(&cli, &showing, counting);
	}
	free(paths.items);
	free(fields.uses.items);
	return cli_finish(&cli);
}
