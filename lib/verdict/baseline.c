/* baseline.c - remember earlier findings, and tell which come again. */
#include "verdict/baseline.h"

#include <stdlib.h>

#include "base/date.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/number.h"
#include "event/reader.h"
#include "term/json_writer.h"
#include "verdict/finding.h"

#define STALE_RULE "stale-baseline"

enum { FIELD_VERDICT, FIELD_RULE, FIELD_KEY, FIELD_TIME };

struct known {
	struct span signature; /* which starts with the rule */
	size_t rule_length, unclaimed;
	struct location at;
};

struct baseline {
	struct map index;
	ARRAY(struct known *) all; /* in the order of the file */
	uint64_t seed;
	struct buffer text;
	ARRAY(struct value) pairs;
	struct arena arena;
};

static int
compare_names(const void *a, const void *b)
{
	struct value first = value_argument(*(const struct value *)a, 0);
	struct value second = value_argument(*(const struct value *)b, 0);

	return span_compare(value_text(&first), value_text(&second));
}

/* Bytes that are the same for the same finding, in whatever order its key was written and at
 * whatever offset its time. An older baseline may have a name twice. They die at the next call. */
static struct span
sign(struct baseline *baseline, struct span rule, struct value key, struct instant time)
{
	struct buffer *out = &baseline->text;
	size_t mark = arena_position(&baseline->arena);

	key = finding_distinct_key(&baseline->arena, key);
	baseline->pairs.count = out->length = 0;
	for (; value_is_cons(key); key = value_argument(key, 1))
		*ARRAY_PUSH(baseline->pairs) = value_argument(key, 0);
	if (baseline->pairs.count > 1)
		qsort(baseline->pairs.items, baseline->pairs.count, sizeof(struct value),
		      compare_names);
	buffer_append(out, rule);
	for (size_t i = 0; i < 2 * baseline->pairs.count; i++) {
		buffer_append_byte(out, '\xFF');
		json_write(out, value_argument(baseline->pairs.items[i / 2], i % 2));
	}
	arena_release(&baseline->arena, mark);
	if (time.kind != INSTANT_NONE) {
		buffer_append_byte(out, '\xFE');
		integer_write(out, time.whole);
		buffer_append_byte(out, '.');
		integer_write(out, time.billionths);
	}
	return buffer_span(out);
}

static bool
has_signature(const void *known, const void *signature)
{
	return span_equal(((const struct known *)known)->signature,
	                  *(const struct span *)signature);
}

static struct known *
find(const struct baseline *baseline, struct span signature)
{
	return map_find(&baseline->index, hash_text(baseline->seed, signature), has_signature,
	                &signature);
}

/* Not by the reader, as the findings of several runs may mix dates and numbers. */
static bool
read_time(const struct event *event, struct instant *time)
{
	const struct value *value = &event->fields[FIELD_TIME];

	*time = (struct instant){ 0 };
	if (!value_exists(*value))
		return true;
	if (value_is_atom(*value))
		return date_read_alone(value_text(value), time);
	return instant_parse_number(event_field_json(event, SPAN("time")), time);
}

static bool
take(struct baseline *baseline, const struct event *event, struct diag *diag)
{
	struct value verdict = event->fields[FIELD_VERDICT], rule = event->fields[FIELD_RULE],
		     key = event->fields[FIELD_KEY];
	struct instant time;

	if (value_is_named(verdict, "summary") || value_is_named(verdict, "end") ||
	    value_is_named(rule, STALE_RULE))
		return true;
	if (!value_is_atom(verdict) || !value_is_atom(rule) || !value_exists(key) ||
	    !json_term_is_object(key) || !read_time(event, &time))
		return diag_error(
		    diag, event->at,
		    "this is no finding: a baseline is what a check wrote with --to json");

	struct span signature = sign(baseline, value_text(&rule), value_argument(key, 0), time);
	struct known *known = find(baseline, signature);
	if (known == NULL) {
		known = *ARRAY_PUSH(baseline->all) =
		    arena_allocate(&baseline->arena, sizeof *known);
		*known = (struct known){ arena_copy(&baseline->arena, signature),
			                 value_text(&rule).length, 0, event->at };
		map_add(&baseline->index, hash_text(baseline->seed, signature), known);
	}
	known->unclaimed++;
	return true;
}

struct baseline *
baseline_read(const char *path, struct diag *diag)
{
	const struct span paths[] = { SPAN("verdict"), SPAN("rule"), SPAN("key"), SPAN("time") };
	struct baseline *baseline = memory_zeroed(1, sizeof *baseline);
	struct reader *reader = reader_open(
	    (char *const[]){ (char *)path }, 1, &(struct reader_options){ .format = "json" },
	    &(struct projection){ 0, paths, COUNT_OF(paths) }, NULL, diag);
	enum read_status status = READ_FAILED;
	const struct event *event;

	baseline->seed = hash_seed();
	while (reader != NULL && (status = reader_next(reader, &event)) == READ_EVENT &&
	       take(baseline, event, diag))
		continue;
	reader_close(reader);
	if (status == READ_END)
		return baseline;
	if (reader != NULL && status == READ_FAILED)
		diag_note(diag, location_at(path, 0, 0),
		          "a baseline is what a check wrote with --to json");
	baseline_free(baseline);
	return NULL;
}

bool
baseline_claim(struct baseline *baseline, const struct finding *finding)
{
	struct known *known =
	    find(baseline, sign(baseline, finding->rule, finding->key, finding->arose.time));

	if (known == NULL || known->unclaimed == 0)
		return false;
	known->unclaimed--;
	return true;
}

void
baseline_warn_of_stale(struct baseline *baseline, struct verdicts *verdicts)
{
	struct arena *arena = &baseline->arena;
	size_t mark = arena_position(arena);

	for (size_t i = 0; i < baseline->all.count; i++) {
		const struct known *known = baseline->all.items[i];
		struct value rule =
		    value_atom(arena, (struct span){ known->signature.bytes, known->rule_length });
		const struct finding warning = {
			VERDICT_WARNING,
			SPAN(STALE_RULE),
			value_cons(arena, value_pair(arena, ATOM("="), ATOM("rule"), rule), NIL),
			.arose.at = known->at,
			.message =
			    SPAN("this finding has not come again, and can go from the baseline"),
		};

		for (size_t left = known->unclaimed; left > 0; left--)
			verdicts_gather(verdicts, &warning);
		arena_release(arena, mark);
	}
}

void
baseline_free(struct baseline *baseline)
{
	if (baseline == NULL)
		return;
	map_free(&baseline->index);
	buffer_free(&baseline->text);
	arena_free(&baseline->arena);
	free(baseline->all.items);
	free(baseline->pairs.items);
	free(baseline);
}
