/* batch.c - decode a chunk into entries, and make events of those again. */
#include "event/batch.h"

#include <stdlib.h>

#include "base/scan.h"
#include "event/finish.h"

/* A twin's lines only ever rise, and formats treat the first of a file apart. */
enum { TWIN_FIRST_LINE = 2 };

/* What follows an entry's values, in this order. */
enum {
	HAS_TIME = 1,      /* unless there is none, or it is just the integer that its role has */
	HAS_UNMATCHED = 2, /* a count of the lines before it that matched no pattern */
	HAS_TERM = 4,      /* the term, what carried it, and all roles */
	HAS_FIELDS = 8,    /* their count, and the fields */
};

/* Kept small, since every byte passes from one core's cache to another's. */
struct entry {
	uint32_t offset, length; /* of the record's text, from the tail before the chunk's */
	uint32_t line;           /* from the chunk's first */
	uint8_t extras, time_kind;
	bool step_goes_on;
	struct value values[];
};

struct twin {
	struct record record;
	struct input input; /* only its window and flaw */
	struct decoder *decoder;
	struct slots slots;
};

struct stance
stance_of(const struct decoder *decoder)
{
	const struct seam *seam = decoder->format->seam;
	const struct record *record = decoder->record;

	return (struct stance){ seam->stance != NULL ? seam->stance(decoder) : 0, record->time_kind,
		                record->dates.order, record->dates.year, record->dates.month };
}

static bool
has_stance(const struct decoder *decoder, struct stance stance)
{
	struct stance own = stance_of(decoder);

	return own.of_format == stance.of_format && own.time_kind == stance.time_kind &&
	       own.order == stance.order && own.year == stance.year && own.month == stance.month;
}

/* A format with fixed roles sets them whether they are wanted or not. */
static void
find_slots(struct slots *slots, struct record *record, const struct format *format)
{
	slots->count = 0;
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (record_wants(record, role) ||
		    (format->has_fixed_roles &&
		     (format->standard_names[role] != NULL || record->options.roles[role] != NULL)))
			*ARRAY_PUSH(*slots) = &record->event.roles[role];
	for (size_t i = 0; i < record->projection.path_count; i++)
		*ARRAY_PUSH(*slots) = &record->wanted[i];
}

struct twin *
twin_new(const struct decoder *decoder)
{
	struct twin *twin = memory_zeroed(1, sizeof *twin);
	const struct format *format = decoder->format;
	const struct record *record = decoder->record;

	/* The options have passed once, so they cannot fail now. */
	record_prepare(&twin->record, &record->options, &record->projection, decoder->input->diag);
	twin->input.window.line = TWIN_FIRST_LINE;
	twin->decoder = twin->record.decoder = format->open(&twin->record);
	*twin->decoder = *decoder;
	twin->decoder->record = &twin->record;
	twin->decoder->input = &twin->input;
	if (format->seam->imitate != NULL)
		format->seam->imitate(twin->decoder, decoder);
	find_slots(&twin->slots, &twin->record, format);
	return twin;
}

void
twin_free(struct twin *twin)
{
	if (twin == NULL)
		return;
	twin->decoder->format->close(twin->decoder);
	record_free(&twin->record);
	free(twin->slots.items);
	free(twin);
}

static void
put(struct buffer *entries, const void *bytes, size_t size)
{
	buffer_append(entries, (struct span){ bytes, size });
}

/* A part at a time, as it has just been written: one wide read would stall. */
static ALWAYS_INLINE void
put_time(struct buffer *entries, const struct instant *time)
{
	struct instant *copy = (struct instant *)buffer_reserve(entries, sizeof *copy);

	copy->whole = time->whole;
	copy->billionths = time->billionths;
	copy->offset = time->offset;
	entries->length += sizeof *copy;
}

static ALWAYS_INLINE bool
has_plain_time(const struct record *record)
{
	return record->event.time.kind == INSTANT_NONE ||
	       (value_tag(record->event.roles[ROLE_TIME]) == TAG_SMALL &&
	        record->dates.format == NULL);
}

static NEVER_INLINE void
put_extras(struct batch *batch, struct record *record, unsigned extras)
{
	if (extras & HAS_UNMATCHED) {
		put(&batch->entries, &record->lines.unmatched, sizeof record->lines.unmatched);
		record->lines.unmatched = 0;
		batch->has_unmatched = true;
	}
	if (extras & HAS_TERM) {
		put(&batch->entries, &record->event.term, sizeof record->event.term);
		put(&batch->entries, &record->carried, sizeof record->carried);
		put(&batch->entries, record->event.roles, sizeof record->event.roles);
	}
	if (extras & HAS_FIELDS) {
		record_list_fields(record);
		put(&batch->entries, &record->fields.count, sizeof record->fields.count);
		put(&batch->entries, record->fields.items,
		    record->fields.count * sizeof *record->fields.items);
	}
}

/* Returns the status of the first thing that is not a plain good record. */
static enum decode_status
put_entries(struct twin *twin, struct batch *batch, unsigned usual_extras)
{
	struct record *record = &twin->record;
	struct input_window *window = &twin->input.window;
	const struct input_window start = *window;
	const struct slots slots = twin->slots;
	const size_t size = sizeof(struct entry) + slots.count * sizeof(struct value);

	for (;; batch->events++) {
		record_clear_event(record);
		record_clear_wanted(record);

		enum decode_status status = twin->decoder->format->next(twin->decoder, window);
		if (UNLIKELY(status != DECODE_RECORD))
			return status;
		if (UNLIKELY(finish_record(record) != DECODE_RECORD ||
		             record->event.variable.length > 0))
			return DECODE_BAD;

		struct entry *entry = (struct entry *)buffer_reserve(&batch->entries, size);
		unsigned extras = usual_extras;

		batch->entries.length += size;
		if (UNLIKELY(record->lines.unmatched | record->event.term.bits |
		             record->carried.bits))
			extras |= record->lines.unmatched > 0 ? HAS_UNMATCHED | HAS_TERM : HAS_TERM;
		extras |= has_plain_time(record) ? 0 : HAS_TIME;
		entry->time_kind = record->event.time.kind;
		entry->offset = (uint32_t)(record->text.bytes - start.at);
		entry->length = (uint32_t)record->text.length;
		entry->line = (uint32_t)(record->event.at.line - start.line);
		entry->extras = (uint8_t)extras;
		entry->step_goes_on = record->event.step_goes_on;
		for (size_t i = 0; i < slots.count; i++)
			entry->values[i] = *slots.items[i];
		if (extras & HAS_TIME)
			put_time(&batch->entries, &record->event.time);
		if (UNLIKELY(extras > HAS_TIME))
			put_extras(batch, record, extras);
	}
}

/* Leaves one piece that holds all, so that chunk after chunk needs no fresh pages. */
static void
empty_arena(struct arena *arena)
{
	size_t size = arena->capacity;

	if (arena->floor > 0) {
		arena_free(arena);
		arena_allocate(arena, size + size / 4);
	}
	arena_release(arena, 0);
}

static void
assume(struct twin *twin, struct stance stance)
{
	const struct seam *seam = twin->decoder->format->seam;
	struct record *record = &twin->record;

	if (seam->assume != NULL)
		seam->assume(twin->decoder, stance.of_format);
	record->time_kind = stance.time_kind;
	record->dates.order = stance.order;
	record->dates.year = stance.year;
	record->dates.month = stance.month;
	record->batch_path = NULL;
	record->lines.unmatched = 0;
	for (size_t i = 0; i < record->lines.kinds.count; i++)
		record->lines.kinds.items[i].matches = 0;
}

static void
sum_up(const struct record *record, struct batch *batch)
{
	batch->roles_found = record->roles_found;
	batch->unmatched = record->lines.unmatched;
	batch->has_unmatched |= batch->unmatched > 0;
	batch->matches.count = 0;
	for (size_t i = 0; i < record->lines.kinds.count; i++)
		*ARRAY_PUSH(batch->matches) = record->lines.kinds.items[i].matches;
}

static bool
holds_only(const struct input_window *window, struct span tail)
{
	return span_equal(span_between(window->at, window->end), tail);
}

void
twin_decode(struct twin *twin, struct chunk *chunk, struct stance stance, bool lists,
            struct batch *batch)
{
	struct span tail = twin->decoder->format->seam->tail;
	char *start = chunk->text - tail.length, *end = chunk->text + chunk->length;
	struct input_window *window = &twin->input.window;
	uint64_t line = window->line + 1;

	span_put(start, tail);
	batch->is_whole = chunk->length > tail.length && *(end - tail.length - 1) == '\n' &&
	                  scan_utf8(start, end) == end;
	if (!batch->is_whole)
		return;
	*window = (struct input_window){ start, end, line, false };
	twin->input.flaw = end + 1;
	assume(twin, batch->stance = stance);
	batch->entries.length = batch->events = 0;
	batch->has_unmatched = false;
	empty_arena(&batch->arena);
	twin->record.arena = batch->arena;
	batch->is_whole = put_entries(twin, batch, lists ? HAS_FIELDS : 0) == DECODE_MORE &&
	                  holds_only(window, tail) && has_stance(twin->decoder, stance) &&
	                  twin->record.batch_path == NULL;
	batch->arena = twin->record.arena;
	twin->record.arena = (struct arena){ 0 };
	batch->lines = window->line - line;
	sum_up(&twin->record, batch);
}

void
batch_free(struct batch *batch)
{
	buffer_free(&batch->entries);
	arena_free(&batch->arena);
	free(batch->matches.items);
}

/* The first line that matches no pattern is noted with its place, by the decoder. */
static bool
brings_news(const struct batch *batch, const struct record *record)
{
	return (batch->roles_found & record->roles_sought & ~record->roles_found) != 0 ||
	       (batch->has_unmatched && record->lines.unmatched == 0);
}

bool
replay_begin(struct replay *replay, const struct batch *batch, const struct chunk *chunk,
             struct decoder *decoder)
{
	struct record *record = decoder->record;
	struct span tail = decoder->format->seam->tail;
	struct input_window *window = &decoder->input->window;

	if (!batch->is_whole || !has_stance(decoder, batch->stance) || !holds_only(window, tail) ||
	    !input_is_at_line_start(decoder->input) || brings_news(batch, record))
		return false;
	find_slots(&replay->slots, record, decoder->format);
	replay->next = buffer_span(&batch->entries).bytes;
	replay->end = replay->next + batch->entries.length;
	replay->text = chunk->text - tail.length;
	replay->line = window->line;
	window->line += batch->lines;
	for (size_t i = 0; i < batch->matches.count; i++)
		record->lines.kinds.items[i].matches += batch->matches.items[i];
	return true;
}

static void
take(struct replay *replay, void *bytes, size_t size)
{
	memcpy(bytes, replay->next, size);
	replay->next += size;
}

static NEVER_INLINE void
take_extras(struct replay *replay, struct record *record, unsigned extras)
{
	if (extras & HAS_UNMATCHED) {
		uint64_t unmatched;

		take(replay, &unmatched, sizeof unmatched);
		record->lines.unmatched += unmatched;
	}
	if (extras & HAS_TERM) {
		take(replay, &record->event.term, sizeof record->event.term);
		take(replay, &record->carried, sizeof record->carried);
		take(replay, record->event.roles, sizeof record->event.roles);
	}
	if (extras & HAS_FIELDS) {
		take(replay, &record->twin_field_count, sizeof record->twin_field_count);
		record->twin_fields = (const struct field *)replay->next;
		replay->next += record->twin_field_count * sizeof *record->twin_fields;
	}
}

void
replay_next(struct replay *replay, struct record *record)
{
	const struct entry *entry = (const struct entry *)replay->next;
	const struct slots slots = replay->slots;
	struct instant *time = &record->event.time;

	replay->next = (const char *)(entry->values + slots.count);
	record_clear_arena(record);
	record_clear_event(record);
	record->is_replayed = true;
	record->twin_fields = NULL;
	record->event.at = location_at(record->decoder->path, replay->line + entry->line, 0);
	record->event.step_goes_on = entry->step_goes_on;
	record->text = (struct span){ replay->text + entry->offset, entry->length };
	for (size_t i = 0; i < slots.count; i++)
		*slots.items[i] = entry->values[i];
	if (entry->extras & HAS_TIME)
		take(replay, time, sizeof *time);
	else
		*time = (struct instant){ 0 };
	if (UNLIKELY(entry->extras > HAS_TIME))
		take_extras(replay, record, entry->extras);
	if (!(entry->extras & HAS_TIME) && entry->time_kind != INSTANT_NONE)
		time->whole = value_integer(record->event.roles[ROLE_TIME]);
	time->kind = entry->time_kind;
}
