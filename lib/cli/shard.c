/* shard.c - follow a shard's own records, and refuse a check that needs the whole log. */
#include "cli/shard.h"

#include <stdlib.h>

#include "base/date.h"
#include "base/number.h"
#include "base/scan.h"
#include "event/mapping.h"
#include "event/splitter.h"
#include "temporal/key.h"
#include "term/json_text.h"
#include "term/json_writer.h"
#include "verdict/doubt.h"

static struct span
member(struct shard *shard, struct span json, const char *name)
{
	return json_text_member(&shard->scratch, json, span_of(name));
}

static uint64_t
count_of(struct shard *shard, struct span json, const char *name)
{
	struct span digits = member(shard, json, name);
	int64_t count;

	return digits.length > 0 && integer_parse(digits, &count) && count > 0 ? (uint64_t)count
	                                                                       : 0;
}

/* It lasts until shard_free(). */
static const char *
keep_string(struct shard *shard, struct span json)
{
	return arena_copy(&shard->arena, json_text_plain(&shard->scratch, json)).bytes;
}

/* Whether each trace of the check lies within one key of the split. */
static bool
keeps_to_key(const struct shard *shard, const char *split_by)
{
	struct vocabulary vocabulary = { 0 };
	struct key split = { 0 }, own = { 0 };
	bool keeps = key_parse(&split, split_by, &vocabulary, &shard->cli->diag) &&
	             key_parse(&own, shard->by, &vocabulary, &shard->cli->diag);

	for (size_t i = 0; keeps && i < split.count; i++) {
		keeps = false;
		for (size_t j = 0; j < own.count; j++)
			keeps |= own.fields[j] == split.fields[i];
	}
	vocabulary_free(&vocabulary);
	return keeps;
}

/* NULL, or why the options do not suit a shard. */
static const char *
objection(const struct shard *shard)
{
	const struct cli *cli = shard->cli;

	if (shard->is_ordered)
		return "--ordered reaches across keys, with one clock for all: leave it out";
	if (cli->state_path != NULL)
		return "a shard ends where its log does: leave out --state";
	if (cli->verdict_options.baseline != NULL)
		return "a shard cannot tell which findings of --baseline are stale: leave it out";
	if (cli->verdict_options.strict && cli->input.skip_bad)
		return "a shard has no skipped records for --strict to fail on: leave out --skip-bad";
	if (cli->format != CLI_JSON)
		return "a shard is not the whole log: give --to json, and merge with acl-report";
	return NULL;
}

/* The options that say how the log is written have done their work in acl-cat. */
static bool
adopt_options(struct shard *shard, struct reader_options *options)
{
	struct span roles = member(shard, shard->head, "roles");

	for (enum role role = 0; role < ROLE_COUNT; role++) {
		struct span said = member(shard, roles, role_name(role));
		const char *field = said.length > 0 ? keep_string(shard, said) : NULL;

		if (options->roles[role] != NULL &&
		    (field == NULL || strcmp(field, options->roles[role]) != 0))
			return diag_error(
			    &shard->cli->diag, NOWHERE,
			    "the log was not split with --%s %s: give that to acl-cat",
			    role_name(role), options->roles[role]);
		options->roles[role] = field;
	}
	options->format = "json";
	options->columns = options->time_format = options->reorder = NULL;
	options->patterns.count = 0;
	options->sort = options->skip_bad = false;
	options->max_record = LARGEST_MAX_RECORD;
	return true;
}

static bool
glimpse(void *context, struct span head, struct reader_options *options,
        struct projection *projection)
{
	struct shard *shard = context;
	struct diag *diag = &shard->cli->diag;

	(void)projection;
	if (!(shard->is_one = shard_opens(head, SPAN(SHARD_HEAD))))
		return true;

	const char *end = memchr(head.bytes, '\n', head.length);
	struct buffer line = { 0 }, json = { 0 };
	buffer_append(&line, end != NULL ? span_between(head.bytes, end) : head);
	if (json_text_accept(&json, scan_pad(&line), DEFAULT_MAX_DEPTH))
		shard->head =
		    arena_copy(&shard->arena, member(shard, buffer_span(&json), "acl:shard"));
	buffer_free(&line);
	buffer_free(&json);

	uint64_t index = count_of(shard, shard->head, "index");
	uint64_t count = count_of(shard, shard->head, "of");
	if (index >= count || count > SHARDS_MAX || member(shard, shard->head, "by").length == 0)
		return diag_error(diag, NOWHERE, "the first line of this shard is damaged");

	const char *by = keep_string(shard, member(shard, shard->head, "by"));
	if (!keeps_to_key(shard, by))
		return diag_error(diag, NOWHERE,
		                  "the log was split by %s, and these rules reach across its keys: "
		                  "they need --by %s",
		                  by, by);
	if (objection(shard) != NULL)
		return diag_error(diag, NOWHERE, "%s", objection(shard));
	verdicts_set_shard(shard->cli->verdicts, index, count);
	return adopt_options(shard, options);
}

static void
add_loose_path(struct shard *shard, size_t field, struct span columns)
{
	struct span column, best = { 0 };
	enum fit best_fit = FIT_NONE;

	while (json_text_next(&columns, NULL, &column)) {
		struct span name = json_text_plain(&shard->scratch, column);
		enum fit fit = name_fit(shard->projection->paths[field], name);

		if (fit > best_fit) {
			best = name;
			best_fit = fit;
		}
	}
	if (best_fit == FIT_LOOSE)
		*ARRAY_PUSH(shard->loose_paths) = (struct loose_path){ field, best };
}

/* The loose_paths borrow from the scratch arena, which lasts until the next of the shard's records.
 */
static bool
take_file(struct shard *shard, struct span json)
{
	struct span path = member(shard, json, "path"), columns = member(shard, json, "columns");
	struct span name = json_text_plain(&shard->scratch, path);
	size_t place = shard->paths.count;

	while (place > 0 && !span_equal(span_of(shard->paths.items[place - 1]), name))
		place--;
	if (place == 0) {
		*ARRAY_PUSH(shard->paths) = keep_string(shard, path);
		place = shard->paths.count;
	}
	shard->path = shard->paths.items[place - 1];
	for (size_t i = 0; json_text_starts(columns, '[') && i < shard->projection->path_count; i++)
		add_loose_path(shard, i, columns);
	return true;
}

static bool
take_end(struct shard *shard, struct span json, struct location at)
{
	struct span time = json_text_plain(&shard->scratch, member(shard, json, "time"));
	struct instant *end = &shard->cli->end_time, latest;
	struct diag *diag = &shard->cli->diag;

	if (count_of(shard, json, "events") != shard->events)
		return diag_error(diag, at, "this shard has lost or gained events since the split");
	if (time.length > 0) {
		if (!date_read_alone(span_of(keep_string(shard, time)), &latest) ||
		    (end->kind != INSTANT_NONE && end->kind != latest.kind))
			return diag_error(diag, at, "this end is not a time like the others");
		if (end->kind == INSTANT_NONE || instant_compare(latest, *end) > 0)
			*end = latest;
	}
	shard->skipped += count_of(shard, json, "skipped");
	shard->has_timed |= member(shard, json, "timed").length > 0;
	shard->has_untimed |= member(shard, json, "untimed").length > 0;
	shard->is_in_piece = false;
	return !(shard->has_bounds && shard->has_timed && shard->has_untimed) ||
	       diag_error(
		   diag, at,
		   "only some events of the log have times, and the rest may take theirs from "
		   "other keys: a rule with a bound needs the whole log");
}

static NEVER_INLINE bool
take_marker(struct shard *shard, const struct event *event)
{
	struct span json, key, body = { 0 }, text = event_json(event);
	struct diag *diag = &shard->cli->diag;

	shard->markers++;
	shard->loose_paths.count = shard->text.length = 0;
	arena_release(&shard->scratch, 0);
	if (text.length > 0) {
		json_write_compact(&shard->text, text);
		json = arena_copy(&shard->scratch, buffer_span(&shard->text));
		json_text_next(&json, &key, &body);
	}
	if (!shard->is_in_piece && shard_opens(text, SPAN(SHARD_HEAD))) {
		shard->is_in_piece = true;
		shard->path = NULL;
		shard->events = 0;
		return span_equal(body, shard->head) ||
		       diag_error(
			   diag, event->at,
			   "this shard differs from the first: check each in a run of its own");
	}
	if (shard->is_in_piece && shard_opens(text, SPAN(SHARD_FILE)))
		return take_file(shard, body);
	if (shard->is_in_piece && shard_opens(text, SPAN(SHARD_END)))
		return take_end(shard, body, event->at);
	return diag_error(diag, event->at, "acl-cat --split did not write this record here");
}

static NEVER_INLINE bool
take_record(struct shard *shard, const struct event *event)
{
	struct span text = event_json(event);
	uint64_t line = 0;

	if (!shard_opens(text, SPAN(SHARD_LINE)) || !shard->is_in_piece || shard->path == NULL)
		return take_marker(shard, event);

	struct event placed = *event;
	scan_digits(text.bytes + strlen(SHARD_LINE), &line);
	placed.at = location_at(shard->path, line, 0);
	if (shard->loose_paths.count > 0)
		placed.fields = memcpy(shard->fields, event->fields,
		                       shard->projection->path_count * sizeof *shard->fields);
	for (size_t i = 0; i < shard->loose_paths.count; i++)
		shard->fields[shard->loose_paths.items[i].field] =
		    event_field(event, shard->loose_paths.items[i].column);
	shard->events++;
	return shard->handle(shard->context, &placed);
}

static bool
take_event(void *context, const struct event *event)
{
	struct shard *shard = context;

	return LIKELY(!shard->is_one) ? shard->handle(shard->context, event)
	                              : take_record(shard, event);
}

bool
shard_read(struct shard *shard, struct cli *cli, const struct projection *projection)
{
	shard->cli = cli;
	shard->projection = projection;
	shard->fields = memory_zeroed(projection->path_count + 1, sizeof *shard->fields);
	cli->glimpse = glimpse;
	cli->takes_shards = true;

	bool is_whole = cli_read(cli, projection, take_event, shard);

	cli->counts.events -= shard->markers;
	cli->counts.skipped += shard->skipped;
	return is_whole &&
	       (!shard->is_in_piece ||
	        diag_error(&cli->diag, NOWHERE, "this shard was cut short: it has no \"acl:end\""));
}

void
shard_free(struct shard *shard)
{
	free(shard->paths.items);
	free(shard->loose_paths.items);
	free(shard->fields);
	buffer_free(&shard->text);
	arena_free(&shard->arena);
	arena_free(&shard->scratch);
}

bool
shard_expect_none(const struct event *event, struct diag *diag)
{
	return !shard_opens(event_json(event), SPAN(SHARD_HEAD)) ||
	       diag_error(diag, NOWHERE,
	                  "this is a shard, and what %s checks may reach across keys: give it the "
	                  "whole log",
	                  diag->program);
}
