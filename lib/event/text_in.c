/* text_in.c - read the lines of a plain log that match a pattern as records. */
#include <stdlib.h>

#include "base/scan.h"
#include "event/csv_number.h"
#include "event/format.h"
#include "event/line_set.h"

/* A group that the projection wants. Number 0 stands for the pattern's name. */
struct pick {
	size_t number;
	struct value *target;
	unsigned contested; /* the bit of its role, if a field of the json group might fit better */
};

struct pick_list {
	struct pick *items;
	size_t count, capacity;
};

struct text_decoder {
	struct decoder decoder;
	struct pick_list *picks; /* for each kind of line; NULL until the first is read */
	struct decoder *json;    /* made at first use */

	/* Of the current record. */
	const struct line_kind *kind;
	struct span object; /* the json group, with padding; or empty */
};

static ALWAYS_INLINE struct value
group_value(struct arena *arena, const struct line_kind *kind, size_t number)
{
	if (number == 0)
		return kind->name;

	struct span text = regex_group(kind->regex, number);
	if (text.length == 0)
		return NO_VALUE;
	return csv_is_integer(text) ? value_from_digits(arena, text)
	                            : value_atom_padded(arena, text);
}

/* Several groups may have one name, in branches of which only one matches. */
static void
pick_named(struct pick_list *picks, const struct line_kind *kind, struct span name,
           struct pick pick)
{
	if (value_exists(kind->name) && span_equal(name, SPAN(LINE_NAME_FIELD)))
		*ARRAY_PUSH(*picks) = (struct pick){ .target = pick.target };
	for (size_t i = 0; i < kind->groups.count; i++) {
		pick.number = kind->groups.items[i].number;
		if (span_equal(kind->groups.items[i].name, name))
			*ARRAY_PUSH(*picks) = pick;
	}
}

static enum decode_status
plan_picks(struct record *record, const struct line_kind *kind, struct pick_list *picks)
{
	record->fields.count = 0;
	if (value_exists(kind->name))
		*ARRAY_PUSH(record->fields) = (struct field){ .name = SPAN(LINE_NAME_FIELD) };
	for (size_t i = 0; i < kind->groups.count; i++)
		*ARRAY_PUSH(record->fields) = (struct field){ .name = kind->groups.items[i].name };
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		const struct field *rival, *field = record_find_role(record, role, true, &rival);

		if (field == NULL || !record_wants(record, role))
			continue;
		if (rival != NULL &&
		    record_fail_ambiguous(record, role, field->name, rival->name) != DECODE_RECORD)
			return DECODE_FAILED;
		if (rival != NULL)
			continue;
		record->roles_found |= 1U << role;
		pick_named(picks, kind, field->name,
		           (struct pick){ 0, &record->event.roles[role],
		                          kind->json != 0 ? 1U << role : 0 });
	}
	for (size_t i = 0; i < record->projection.path_count; i++)
		pick_named(picks, kind, record->projection.paths[i],
		           (struct pick){ .target = &record->wanted[i] });
	return DECODE_RECORD;
}

static NEVER_INLINE enum decode_status
start_file(struct text_decoder *text)
{
	struct record *record = text->decoder.record;
	const struct line_set *set = &record->lines;

	text->picks = memory_zeroed(set->kinds.count, sizeof *text->picks);
	for (size_t i = 0; i < set->kinds.count; i++)
		if (plan_picks(record, &set->kinds.items[i], &text->picks[i]) != DECODE_RECORD)
			return DECODE_FAILED;
	return DECODE_RECORD;
}

/* Has the reader of JSON fill the projection, from a copy that ends where the group does. */
static NEVER_INLINE enum decode_status
take_object(struct text_decoder *text, struct span group, uint64_t line)
{
	struct record *record = text->decoder.record;
	char *copy = arena_allocate(&record->arena, group.length + SCAN_PADDING + 1);

	memset(span_put(copy, group), 0, SCAN_PADDING + 1);

	struct input_window window = { copy + strspn(copy, " \t"), copy + group.length, line,
		                       true };
	if (*window.at != '{')
		return record_fail(record, DECODE_BAD, group.bytes,
		                   "the group json is not an object in braces");
	if (text->json == NULL) {
		text->json = json_format.open(record);
		*text->json = text->decoder;
	}
	text->object = span_between(window.at, window.end);

	enum decode_status status = json_format.again(text->json, &window);
	if (status != DECODE_RECORD && record->fault_at == text->object.bytes)
		return record_fail(record, status, group.bytes,
		                   "the group json ends before its object does");
	if (status != DECODE_RECORD && record->fault_at != NULL)
		record->fault_at = group.bytes + (record->fault_at - copy);
	if (status == DECODE_RECORD && window.at + strspn(window.at, " \t") < window.end)
		return record_fail(record, DECODE_BAD, group.bytes + (window.at - copy),
		                   "text follows the object in the group json");
	return status;
}

/* Both a group and a field of the object fit each of these roles. */
static NEVER_INLINE enum decode_status
settle_roles(struct record *record, unsigned roles)
{
	enum decode_status status = record_refuse_rivals(record, roles);

	for (enum role role = 0; status == DECODE_RECORD && role < ROLE_COUNT; role++) {
		const struct field *rival;

		if ((roles >> role & 1) && value_exists(record->event.roles[role]))
			record->event.roles[role] =
			    record_find_role(record, role, false, &rival)->value;
	}
	return status;
}

static ALWAYS_INLINE enum decode_status
take_match(struct text_decoder *text, const struct line_kind *kind, uint64_t line)
{
	struct record *record = text->decoder.record;
	const struct pick_list *picks = &text->picks[kind - record->lines.kinds.items];
	struct span object = kind->json != 0 ? regex_group(kind->regex, kind->json) : SPAN("");
	unsigned contested = 0;
	enum decode_status status;

	text->kind = kind;
	text->object.length = 0;
	if (object.length > 0 && (status = take_object(text, object, line)) != DECODE_RECORD)
		return status;
	for (size_t i = 0; i < picks->count; i++) {
		const struct pick *pick = &picks->items[i];
		struct value value = group_value(&record->arena, kind, pick->number);

		if (!value_exists(value))
			continue;
		contested |= value_exists(*pick->target) ? pick->contested : 0;
		*pick->target = value;
	}
	return UNLIKELY(contested != 0) ? settle_roles(record, contested) : DECODE_RECORD;
}

/* Without its end, or the byte order mark of a file that was joined on. */
static ALWAYS_INLINE struct span
bare_line(const char *start, const char *end)
{
	while (end > start && (end[-1] == '\n' || end[-1] == '\r'))
		end--;
	if (UNLIKELY(*start == '\xEF') && strncmp(start, "\xEF\xBB\xBF", 3) == 0)
		start += 3;
	return span_between(start, end);
}

/* NULL if none matches, or if that cannot be told: then *fault is set. */
static ALWAYS_INLINE struct line_kind *
find_kind(const struct line_set *set, struct span line, const char **fault)
{
	for (size_t i = 0; i < set->kinds.count && *fault == NULL; i++)
		if (regex_capture(set->kinds.items[i].regex, line, fault))
			return &set->kinds.items[i];
	return NULL;
}

static enum decode_status
text_next(struct decoder *decoder, struct input_window *window)
{
	struct text_decoder *text = (struct text_decoder *)decoder;
	struct record *record = decoder->record;
	struct line_set *set = &record->lines;

	if (UNLIKELY(text->picks == NULL) && start_file(text) != DECODE_RECORD)
		return DECODE_FAILED;
	for (;;) {
		const char *newline = memchr(window->at, '\n', (size_t)(window->end - window->at));
		const char *end = newline != NULL ? newline + 1 : window->end, *fault = NULL;

		decoder_mark(decoder, window);
		if (newline == NULL && (!window->last || window->at == end))
			return DECODE_MORE;

		struct span line = bare_line(window->at, end);
		if (UNLIKELY(newline == NULL && window->line == 1) &&
		    memchr(line.bytes, '\r', line.length) != NULL)
			return record_fail(
			    record, DECODE_FAILED, NULL,
			    "the lines end in CR alone: pipe the file through tr '\\r' '\\n'");

		struct line_kind *kind = line.length > 0 ? find_kind(set, line, &fault) : NULL;
		if (UNLIKELY(fault != NULL))
			return record_fail(record, DECODE_BAD, NULL, "%s", fault);
		if (kind != NULL) {
			enum decode_status status = take_match(text, kind, window->line);

			kind->matches++;
			if (UNLIKELY(status != DECODE_RECORD))
				return status;
			record->text = span_between(window->at, end);
		} else if (line.length > 0 && set->unmatched++ == 0) {
			set->first_unmatched = record->event.at;
		}
		window->at = end;
		window->line += newline != NULL;
		if (kind != NULL)
			return DECODE_RECORD;
		if (UNLIKELY(decoder->input->flaw < end))
			input_pass_flaws(decoder->input, end);
	}
}

static bool
text_skip(struct decoder *decoder, struct input *input)
{
	(void)decoder;
	return input_skip_line(input);
}

/* Of two fields with one name, the later takes the place of the earlier. */
static void
add_field(struct record *record, struct span name, struct value value)
{
	size_t i = 0;

	while (i < record->fields.count && !span_equal(record->fields.items[i].name, name))
		i++;
	if (i == record->fields.count)
		*ARRAY_PUSH(record->fields) = (struct field){ name, .value = value };
	else if (value_exists(value))
		record->fields.items[i] = (struct field){ name, .value = value };
}

static void
text_list_fields(struct decoder *decoder)
{
	const struct text_decoder *text = (struct text_decoder *)decoder;
	const struct line_kind *kind = text->kind;
	struct record *record = decoder->record;

	if (text->object.length > 0) {
		struct span whole = record->text;

		record->text = text->object;
		json_format.list_fields(decoder);
		record->text = whole;
	}
	if (value_exists(kind->name))
		add_field(record, SPAN(LINE_NAME_FIELD), kind->name);
	for (size_t i = 0; i < kind->groups.count; i++)
		add_field(record, kind->groups.items[i].name,
		          group_value(&record->arena, kind, kind->groups.items[i].number));
}

/* Only an option chooses this format. */
static bool
text_claims(struct span line)
{
	(void)line;
	return false;
}

static struct decoder *
text_open(struct record *record)
{
	struct text_decoder *text = memory_zeroed(1, sizeof *text);

	record_seek_roles(record);
	return &text->decoder;
}

static void
text_close(struct decoder *decoder)
{
	struct text_decoder *text = (struct text_decoder *)decoder;

	for (size_t i = 0; text->picks != NULL && i < decoder->record->lines.kinds.count; i++)
		free(text->picks[i].items);
	if (text->json != NULL)
		json_format.close(text->json);
	free(text->picks);
	free(text);
}

static void
text_recall(struct decoder *decoder)
{
	struct text_decoder *text = (struct text_decoder *)decoder;
	struct span line = decoder->record->text;
	const char *fault = NULL;

	line = bare_line(line.bytes, line.bytes + line.length);
	text->kind = find_kind(&decoder->record->lines, line, &fault);
	text->object =
	    text->kind->json != 0 ? regex_group(text->kind->regex, text->kind->json) : SPAN("");
	while (text->object.length > 0 && *text->object.bytes != '{')
		text->object = (struct span){ text->object.bytes + 1, text->object.length - 1 };
}

static const struct seam text_seam = { .tail = { "", 0 }, .recall = text_recall };

const struct format text_format = {
	.name = "text",
	.standard_names = { [ROLE_NAME] = LINE_NAME_FIELD },
	.claims = text_claims,
	.open = text_open,
	.close = text_close,
	.next = text_next,
	.again = text_next,
	.skip = text_skip,
	.list_fields = text_list_fields,
	.seam = &text_seam,
};
