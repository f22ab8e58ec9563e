/* examiner.c - find the messages in each record, by the charter's recipes. */
#include <stdlib.h>

#include "base/scan.h"
#include "clause/examining.h"
#include "event/record.h"
#include "term/json_parser.h"
#include "term/json_text.h"
#include "term/json_writer.h"

enum { PARTS_DEPTH_MAX = 16 };

#define EMPTY_OBJECT "{}"

struct examiner *
examiner_new(struct charter *charter, size_t max_memory, struct output *shown,
             struct verdicts *verdicts, struct diag *diag)
{
	struct examiner *examiner = memory_allocate(sizeof *examiner);

	*examiner =
	    (struct examiner){ charter,
		               max_memory,
		               shown,
		               verdicts,
		               diag,
		               verdicts != NULL ? verdicts_tally(verdicts, charter->name) : NULL,
		               .fields =
		                   memory_zeroed(charter->conditions.vocabulary.paths.count + 1,
		                                 sizeof(struct value)) };
	examiner_prepare_rows(examiner);
	return examiner;
}

void
examiner_free(struct examiner *examiner)
{
	if (examiner == NULL)
		return;
	examiner_free_rows(examiner);
	workspace_free(&examiner->workspace);
	buffer_free(&examiner->text);
	buffer_free(&examiner->spelled);
	free(examiner->changes.items);
	free(examiner->fields);
	free(examiner);
}

/* The line on which a part starts, if it lies in the record as that was written. */
static void
locate(struct examiner *examiner, struct record_part *part)
{
	const char *start = examiner->record.bytes, *at = part->json.bytes;

	if ((uintptr_t)at - (uintptr_t)start >= examiner->record.length)
		return;
	if (at < examiner->counted_to) {
		examiner->counted_to = start;
		examiner->counted_line = examiner->event->at.line;
	}
	examiner->counted_line += scan_count_lines(span_between(examiner->counted_to, at));
	examiner->counted_to = at;
	part->where.at = location_at(part->where.at.path, examiner->counted_line, 0);
}

static void unwrap(struct examiner *examiner, const struct record_part *part, size_t depth);

static void
enter(struct examiner *examiner, struct record_part part, const struct portion *portion,
      size_t depth)
{
	size_t mark = arena_position(&examiner->workspace.heap);

	if (portion->is_apart && !portion->is_each)
		part.realm = ++examiner->serials;
	if (portion->source != NULL) {
		locate(examiner, &part);
		unwrap(examiner, &part, depth + 1);
	} else {
		examiner_turn_to(examiner, &part);
		examiner_judge(examiner);
	}
	if (portion->is_apart && !portion->is_each)
		examiner_close_realms(examiner, part.realm);
	arena_release(&examiner->workspace.heap, mark);
}

/* All the items of a list that is apart are one session. */
static void
enter_items(struct examiner *examiner, struct record_part part, const struct portion *portion,
            size_t depth)
{
	struct portion each = *portion;

	each.is_each = true;
	if (portion->is_apart)
		part.realm = ++examiner->serials;
	for (const char *at = part.json.bytes; examiner->fault == NULL && json_parse_item(&at);) {
		const char *start = at;

		part.json = span_between(start, at = json_value_end(start));
		if (*start == '{')
			enter(examiner, part, &each, depth);
	}
	if (portion->is_apart)
		examiner_close_realms(examiner, part.realm);
}

/* Text that is JSON, as that; else an empty object. */
static void
read_text(struct examiner *examiner, struct record_part *part, struct value text)
{
	part->json = examiner_json_in(examiner, text);
	if (part->json.length == 0) {
		part->json = examiner_padded(examiner, SPAN(EMPTY_OBJECT));
		part->carried[CARRIED_UNREADABLE].value = ATOM("true");
	}
}

/* It is read as the log's own times are, under --zone and the like. */
static void
set_time(struct examiner *examiner, struct record_part *part, const struct datum *time)
{
	struct instant instant;

	if (!examiner->has_dates)
		examiner->dates = examiner->event->record->dates;
	examiner->has_dates = true;
	if (datum_exists(time) &&
	    date_read(&examiner->dates,
	              value_is_atom(time->value) ? value_text(&time->value) : time->json,
	              &instant) == DATE_READ)
		part->where.time = instant;
}

static void
follow(struct examiner *examiner, const struct record_part *whole, const struct portion *portion,
       size_t depth)
{
	struct datum carried[CARRIED_MAX];
	struct record_part part = *whole;

	part.carried =
	    memcpy(carried, whole->carried, examiner->charter->carried_count * sizeof *carried);
	for (const struct named_place *next = portion->carried;
	     next < portion->carried + portion->carried_count; next++) {
		carried[next->number] = *place_datum(examiner, next->place);
		if (next->number == CARRIED_TIME)
			set_time(examiner, &part, &carried[CARRIED_TIME]);
	}
	if (portion->is_apart)
		carried[CARRIED_APART].value = value_small((int64_t)++examiner->parts_apart);
	if (portion->source == NULL) {
		enter(examiner, part, portion, depth);
		return;
	}

	const struct datum *source = place_datum(examiner, portion->source);
	if (!datum_exists(source) || (portion->is_each && !json_text_starts(source->json, '[')))
		return;
	part.json = source->json;
	if (value_exists(source->value))
		read_text(examiner, &part, source->value);
	if (part.json.bytes[0] == '[' && !portion->is_each)
		carried[CARRIED_BATCH].value = ATOM("true");
	(part.json.bytes[0] == '[' ? enter_items : enter)(examiner, part, portion, depth);
}

static void
unwrap(struct examiner *examiner, const struct record_part *part, size_t depth)
{
	const struct charter *charter = examiner->charter;

	if (depth > PARTS_DEPTH_MAX) {
		examiner->fault = "this record's parts nest more than 16 deep";
		return;
	}
	examiner_turn_to(examiner, part);
	for (size_t i = 0; i < charter->unwrappings.count; i++) {
		const struct unwrapping *recipe = &charter->unwrappings.items[i];

		if (recipe->test != NULL && !test_holds(examiner, recipe->test))
			continue;
		for (const struct portion *portion = recipe->portions;
		     portion != NULL && examiner->fault == NULL; portion = portion->next) {
			if (portion != recipe->portions)
				examiner_turn_to(examiner, part);
			if (portion->source == NULL && portion->carried_count == 0 &&
			    !portion->is_apart)
				examiner_judge(examiner); /* with all that is known of it already */
			else
				follow(examiner, part, portion, depth);
		}
		return;
	}
	examiner_judge(examiner);
}

static struct span
json_of_fields(struct examiner *examiner, const struct event *event)
{
	examiner->text.length = 0;
	json_write(&examiner->text,
	           COMPOUND(&examiner->workspace.heap, ATOM("json"), event_fields(event)));
	return examiner_padded(examiner, buffer_span(&examiner->text));
}

bool
examiner_step(struct examiner *examiner, const struct event *event)
{
	struct datum carried[CARRIED_MAX];
	struct record_part part = { event_json(event), { event->at, event->time }, 0, carried };
	uint64_t messages = examiner->messages;

	memset(carried, 0, examiner->charter->carried_count * sizeof *carried);
	if (event_is_in_batch(event))
		carried[CARRIED_BATCH].value = ATOM("true");
	examiner->event = event;
	examiner->record = part.json;
	examiner->counted_to = part.json.bytes;
	examiner->counted_line = event->at.line;
	if (part.json.length == 0)
		part.json = json_of_fields(examiner, event);
	unwrap(examiner, &part, 0);
	examiner_sweep_sessions(examiner);
	arena_release(&examiner->workspace.heap, 0);
	if (examiner->messages == messages)
		event_discount(event);
	if (examiner->fault != NULL)
		return diag_error(examiner->diag, event->at, "%s", examiner->fault);
	return examiner->memory.pool.used + examiner->memory.map_bytes <= examiner->max_memory ||
	       diag_error(examiner->diag, event->at,
	                  "what is owed and remembered has outgrown --max-memory");
}

void
examiner_end(struct examiner *examiner)
{
	examiner_close_realms(examiner, 0);
}

void
charter_write_table(struct buffer *out, struct charter *charter)
{
	struct examiner *examiner = examiner_new(charter, SIZE_MAX, NULL, NULL, NULL);
	struct datum carried[CARRIED_MAX] = { 0 };
	struct record_part part = { examiner_padded(examiner, SPAN(EMPTY_OBJECT)),
		                    .carried = carried };

	examiner_turn_to(examiner, &part);
	for (size_t i = 0; i < charter->rules.count; i++) {
		const struct article *rule = charter->rules.items[i];
		const struct span cells[] = { rule->name, charter->name,
			                      examiner_fill_in(examiner, rule->link, NULL) };

		for (size_t j = 0; j < COUNT_OF(cells); j++) {
			buffer_append_printable(out, cells[j]);
			buffer_append_byte(out, j + 1 < COUNT_OF(cells) ? '\t' : '\n');
		}
	}
	examiner_free(examiner);
}
