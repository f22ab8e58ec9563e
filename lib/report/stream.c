/* stream.c - read verdicts as JSON, and notice a run that is not whole. */
#include "event/input.h"
#include "report/merge.h"
#include "term/json_text.h"
#include "term/json_writer.h"

static const char not_verdicts[] = "these are not verdicts as JSON: run the checker with --to json";
static const char cut_short[] = "a run was cut short: it has no \"end\" record";

struct stream {
	struct report *report;
	const struct report_format *format;
	void *context;
	struct input input;
	struct arena arena; /* for one record */
	struct buffer text;
	struct report_rule *rule; /* of the last finding, in this run */
	bool has_begun;           /* the file has shown a verdict */
	bool is_in_run, is_in_summaries, is_blamed;
};

static struct location
here(const struct stream *stream)
{
	return location_at(stream->input.path, stream->input.window.line, 0);
}

/* One fault gives one message, however much of the run it spoils. */
static void
blame(struct stream *stream, const char *cause)
{
	if (!stream->is_blamed)
		merge_trouble(stream->report, STATUS_TROUBLE, here(stream), cause);
	stream->is_blamed = stream->is_in_run = true;
}

static void
close_run(struct stream *stream, const struct run_end *ending)
{
	if (ending == NULL || merge_has_surplus(stream->report))
		blame(stream, ending == NULL
		                  ? cut_short
		                  : "there are more findings than this run counts: an "
		                    "earlier run was cut short before its \"end\" record");
	merge_run(stream->report, ending);
	stream->is_in_run = stream->is_in_summaries = stream->is_blamed = false;
	stream->rule = NULL;
}

static struct report_rule *
rule_of(struct stream *stream, const struct report_entry *entry)
{
	struct span name = { entry->name.bytes + 1, entry->name.length - 2 };

	if (memchr(name.bytes, '\\', name.length) != NULL)
		name = json_text_plain(&stream->arena, entry->name);
	if (stream->rule == NULL || !span_equal(stream->rule->summary.rule, name))
		stream->rule = merge_rule(stream->report, name);
	stream->is_in_run = true;
	return stream->rule;
}

/* False if it is no finding. */
static bool
take_finding(struct stream *stream, struct report_entry *entry)
{
	uint64_t count = 1;

	entry->kind = finding_kind_named(entry->verdict);
	if (entry->kind == FINDING_KINDS || !json_text_starts(entry->name, '"') ||
	    (entry->count.length > 0 && (!entry_read_count(entry->count, &count) || count == 0)))
		return false;
	if (stream->is_in_summaries)
		close_run(stream, NULL);
	entry->rule = rule_of(stream, entry);

	struct tally *seen = &entry->rule->seen.tally;
	seen->violated += entry->kind == FINDING_VIOLATION;
	seen->pending += entry->kind == FINDING_PENDING;
	if (entry->kind == FINDING_WARNING || entry->kind == FINDING_KNOWN)
		merge_add(entry->kind == FINDING_WARNING ? &seen->warned : &seen->known, count);
	entry->rule->records[entry->kind]++;
	stream->report->records++;
	choice_offer(stream->report, entry);
	if (stream->format->finding != NULL)
		stream->format->finding(stream->context, stream->report, entry);
	return true;
}

/* Summaries and ends are few, so their members are looked for one by one, in a compact copy. */
static void
copy_record(struct stream *stream, const struct report_entry *entry)
{
	stream->text.length = 0;
	json_write_compact(&stream->text, entry->whole);
}

static struct span
member(struct stream *stream, const char *name)
{
	return json_text_member(&stream->arena, buffer_span(&stream->text), span_of(name));
}

/* One that is absent is left alone. */
static bool
read_count(struct stream *stream, const char *name, uint64_t *count)
{
	struct span json = member(stream, name);

	return json.length == 0 || entry_read_count(json, count);
}

static bool
take_summary(struct stream *stream, const struct report_entry *entry)
{
	struct summary told = { 0 };

	copy_record(stream, entry);

	struct span tolerance = member(stream, "tolerance");
	if (!json_text_starts(entry->name, '"') ||
	    !read_count(stream, "triggered", &told.tally.triggered) ||
	    !read_count(stream, "met", &told.tally.met) ||
	    !read_count(stream, "violated", &told.tally.violated) ||
	    !read_count(stream, "pending", &told.tally.pending) ||
	    !read_count(stream, "warned", &told.tally.warned) ||
	    !read_count(stream, "known", &told.tally.known) ||
	    (tolerance.length > 0 && !float_parse(tolerance, &told.policy.tolerance)) ||
	    told.policy.tolerance < 0 || told.policy.tolerance > 1)
		return false;
	if (rule_of(stream, entry)->is_told)
		close_run(stream, NULL);

	struct report_rule *rule = rule_of(stream, entry);
	told.policy.has_tolerance = tolerance.length > 0;
	rule->told = told;
	if (rule->place == 0)
		rule->place = ++stream->report->places;
	rule->is_told = stream->is_in_summaries = true;
	return true;
}

static bool
take_end(struct stream *stream, const struct report_entry *entry)
{
	struct run_end ending = { .at = here(stream) };
	uint64_t status;

	copy_record(stream, entry);
	if (!entry_read_count(member(stream, "status"), &status) || status > STATUS_TROUBLE ||
	    !read_count(stream, "events", &ending.events) ||
	    !read_count(stream, "skipped", &ending.skipped))
		return false;
	ending.status = (enum exit_status)status;
	ending.tool = json_text_plain(&stream->arena, member(stream, "tool"));
	ending.options.open = span_equal(member(stream, "open"), SPAN("true"));
	ending.options.strict = span_equal(member(stream, "strict"), SPAN("true"));
	ending.has_trouble = member(stream, "trouble").length > 0;
	close_run(stream, &ending);
	return true;
}

static bool
take_shard(struct stream *stream, const struct report_entry *entry)
{
	if (stream->is_in_summaries)
		close_run(stream, NULL);
	stream->is_in_run = true;
	copy_record(stream, entry);
	return shards_take(stream->report, buffer_span(&stream->text), &stream->arena);
}

/* False if it is no verdict. */
static bool
take_record(struct stream *stream, struct report_entry *entry)
{
	if (span_equal(entry->verdict, SPAN("\"end\"")))
		return take_end(stream, entry);
	if (span_equal(entry->verdict, SPAN("\"shard\"")))
		return take_shard(stream, entry);
	if (span_equal(entry->verdict, SPAN("\"summary\"")))
		return take_summary(stream, entry);
	return take_finding(stream, entry);
}

/* Whether the window starts as checkers start a record, as far as it goes. */
static bool
looks_like_verdict(const struct input_window *window)
{
	static const char start[] = "{\"verdict\"";
	size_t length = (size_t)(window->end - window->at);

	return memcmp(window->at, start, length < sizeof start ? length : sizeof start - 1) == 0;
}

/* These three return false if no more of the file can be read. */

static bool
pass_bad_record(struct stream *stream, bool is_json)
{
	bool is_ours = looks_like_verdict(&stream->input.window);

	if (!is_ours && !stream->has_begun) {
		blame(stream, not_verdicts);
		return false;
	}
	blame(stream, is_ours && !is_json
	                  ? "a run was cut short, or damaged, within this record"
	                  : "this is not a record that a checker writes with --to json");
	stream->has_begun = true;
	return input_skip_line(&stream->input);
}

static bool
read_more(struct stream *stream)
{
	struct input *input = &stream->input;

	if ((size_t)(input->window.end - input->window.at) <= input->limit)
		return input_fill(input);
	blame(stream, "this record is too long to be a verdict");
	return false;
}

static bool
read_records(struct stream *stream)
{
	struct input_window *window = &stream->input.window;

	while (stream->report->out->error == 0) {
		struct json_scan scan = { 0 };
		struct report_entry entry;

		window->at = json_skip_space(&scan, window->at);
		window->line += scan.lines;
		if (window->at == window->end && window->last)
			break;
		scan = (struct json_scan){ .error_at = window->at };

		const char *end = *window->at == '{' ? entry_scan(&entry, &scan, window->at) : NULL;
		if (end == NULL && scan.error_at == window->end && !window->last) {
			if (!read_more(stream))
				return false;
		} else if (end != NULL && take_record(stream, &entry)) {
			window->at = end;
			window->line += scan.lines;
			stream->has_begun = true;
		} else if (!pass_bad_record(stream, end != NULL)) {
			return false;
		}
		arena_release(&stream->arena, 0);
	}
	return true;
}

static void
flush_report(void *context)
{
	output_flush(((struct report *)context)->out);
}

void
stream_read(struct report *report, const char *path, const struct report_format *format,
            void *context)
{
	const struct reader_hooks hooks = { report, .before_wait = flush_report };
	struct stream stream = {
		report, format, context,
		.input = { .diag = report->diag, .hooks = &hooks, .limit = LARGEST_MAX_RECORD }
	};
	bool is_read = input_open(&stream.input, path) && read_records(&stream);

	stream.input.window.line = 0;
	if (!is_read)
		blame(&stream, "these verdicts could not be read to their end");
	else if (!stream.has_begun)
		blame(&stream, "there are no verdicts, not even an \"end\" record: did the checker "
		               "run, with --to json?");
	stream.is_blamed |= report->out->error != 0;
	if (stream.is_in_run)
		close_run(&stream, NULL);
	input_free(&stream.input);
	arena_free(&stream.arena);
	buffer_free(&stream.text);
}

static void
take_doubt(struct stream *stream, const struct topic *topic, struct buffer *padded)
{
	struct span note = json_text_plain(&stream->arena, topic->notes[topic->is_seen]);
	struct json_scan scan = { 0 };
	struct report_entry entry;

	if (note.length > 0)
		diag_note(stream->report->diag, NOWHERE, "%.*s", SPAN_ARGS(note));
	if (topic->findings[topic->is_seen].length == 0)
		return;
	padded->length = 0;
	buffer_append(padded, topic->findings[topic->is_seen]);
	scan_pad(padded);
	if (entry_scan(&entry, &scan, padded->bytes) == NULL || !take_finding(stream, &entry))
		blame(stream, "a shard has passed on something that is no finding");
}

void
stream_settle_doubts(struct report *report, const struct report_format *format, void *context)
{
	struct stream stream = { report, format, context, .has_begun = true };
	struct buffer padded = { 0 };

	if (!shards_are_whole(report))
		return;
	for (size_t i = 0; i < report->shards.topics.count; i++)
		take_doubt(&stream, report->shards.topics.items[i], &padded);
	merge_afterthoughts(report);
	arena_free(&stream.arena);
	buffer_free(&stream.text);
	buffer_free(&padded);
}
