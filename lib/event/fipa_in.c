/* fipa_in.c - read messages in FIPA's string ACL as records. */
#include <ctype.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/map.h"
#include "event/fipa.h"
#include "event/fipa_message.h"
#include "event/format.h"

/* Low, since after a message that lacks its closing bracket, each such one nests deeper. */
enum { SKIPPED_DEPTH = 32 };

/* A field that the projection wants. */
struct pick {
	enum fipa_field field;
	struct value *target;
};

struct fipa_decoder {
	struct decoder decoder;
	struct fipa_message message;
	ARRAY(struct pick) picks;
	ARRAY(size_t) extra_paths; /* those of the projection that start with x- */
	unsigned sought_roles;     /* those that are found by a search of all the fields */
	bool has_options;          /* for some of those */
	uint64_t seed;
};

static NEVER_INLINE enum decode_status
explain(struct fipa_decoder *fipa, const struct input_window *window)
{
	struct record *record = fipa->decoder.record;
	const char *at = fipa->message.scan.error_at, *error = fipa->message.scan.error;

	/* A word that the window cuts short may yet turn out right. */
	if (!window->last && fipa_skip_space(at + fipa_word(at).length) == window->end)
		return DECODE_MORE;
	if (at == window->end)
		return record_fail(record, DECODE_BAD, window->at,
		                   "the file ends before this message does: %s", error);
	if (error == fipa_too_deep)
		return record_fail_too_deep(record, at);
	if (memchr(window->at, '\n', (size_t)(at - window->at)) == NULL)
		return record_fail(record, DECODE_BAD, at, "%s", error);
	return record_fail(record, DECODE_BAD, at, "%s, in the message that starts at line %llu",
	                   error, (unsigned long long)window->line);
}

static NEVER_INLINE enum decode_status
search_fields(struct fipa_decoder *fipa)
{
	struct record *record = fipa->decoder.record;

	for (size_t i = 0; i < fipa->extra_paths.count; i++) {
		size_t path = fipa->extra_paths.items[i];

		record->wanted[path] = event_field(&record->event, record->projection.paths[path]);
	}
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		const struct field *field, *rival;

		if (!(fipa->sought_roles >> role & 1))
			continue;
		record_list_fields(record);
		if ((field = record_find_role(record, role, false, &rival)) == NULL)
			continue;
		if (rival != NULL)
			return record_fail_ambiguous(record, role, field->name, rival->name);
		record->event.roles[role] = field->value;
		record->roles_found |= 1U << role;
	}
	return DECODE_RECORD;
}

static enum decode_status
fipa_next(struct decoder *decoder, struct input_window *window)
{
	struct fipa_decoder *fipa = (struct fipa_decoder *)decoder;
	struct fipa_message *message = &fipa->message;
	enum decode_status status;

	/* Files that were joined may each have had a byte order mark. */
	for (;; window->at += *window->at == '\xEF' ? 3 : 1) {
		if (!fipa_is_space(*window->at) && memcmp(window->at, "\xEF\xBB\xBF", 3) != 0)
			break;
		window->line += *window->at == '\n';
	}
	decoder_mark(decoder, window);
	if (window->at == window->end)
		return DECODE_MORE;
	message->scan = (struct fipa_scan){ .end = window->end, .last = window->last };

	const char *end = fipa_parse_message(message, window->at);
	if (UNLIKELY(end == NULL))
		return explain(fipa, window);
	decoder->record->text = span_between(window->at, end);
	for (size_t i = 0; i < fipa->picks.count; i++)
		*fipa->picks.items[i].target =
		    fipa_field_value(message, fipa->picks.items[i].field);
	if (UNLIKELY(message->extras.count > 0 || fipa->has_options) &&
	    (status = search_fields(fipa)) != DECODE_RECORD)
		return status;
	input_window_advance(window, end);
	return DECODE_RECORD;
}

/* Sets *end to where the bracket at the window closes, if another follows on the same line,
 * or else to NULL. */
static bool
find_end_on_line(struct input *input, const char **end)
{
	const struct input_window *window = &input->window;

	for (;;) {
		struct fipa_scan scan = { .end = window->end, .last = window->last };
		const char *at = fipa_skip_expression(&scan, window->at, SKIPPED_DEPTH);
		const char *stop = at != NULL ? at + strspn(at, " \t") : scan.error_at;
		size_t length = (size_t)(stop - window->at);
		bool on_line = memchr(window->at, '\n', length) == NULL;

		*end = on_line && at != NULL && *stop == '(' ? at : NULL;
		if (!on_line || stop < window->end || window->last || length > input->limit)
			return true;
		if (!input_fill(input))
			return false;
	}
}

/* A message whose brackets close on its own line ends there. Of any other the grammar cannot
 * tell, so the next is taken to be the first line to open a bracket at no greater indent. */
static bool
fipa_skip(struct decoder *decoder, struct input *input)
{
	struct input_window *window = &input->window;
	const char *end = NULL;

	(void)decoder;
	if (*window->at == '(' && !find_end_on_line(input, &end))
		return false;
	if (end != NULL) {
		window->at = end;
		return true;
	}

	/* It is 0 far along a line. */
	size_t column = input_locate(input, window->at).column;
	column += column == 0;
	for (;;) {
		if (!input_skip_line(input))
			return false;
		while (strspn(window->at, " \t") == (size_t)(window->end - window->at) &&
		       (size_t)(window->end - window->at) < column && !window->last)
			if (!input_fill(input))
				return false;

		size_t blanks = strspn(window->at, " \t");
		if (window->at == window->end || (blanks < column && window->at[blanks] == '('))
			return true;
	}
}

static bool
has_name(const void *item, const void *key)
{
	return span_equal(((const struct field *)item)->name, *(const struct span *)key);
}

/* Of a parameter that is repeated, the last value stands. */
static void
list_extras(const struct fipa_decoder *fipa, struct record *record)
{
	size_t count = fipa->message.extras.count, distinct = 0;
	struct field *fields = arena_allocate(&record->arena, count * sizeof *fields);
	struct map seen = { 0 };

	for (size_t i = 0; i < count; i++) {
		const struct fipa_extra *extra = &fipa->message.extras.items[i];
		char *lower = arena_allocate(&record->arena, extra->name.length);
		struct span name = { lower, extra->name.length };

		for (size_t j = 0; j < name.length; j++)
			lower[j] = (char)tolower((unsigned char)extra->name.bytes[j]);

		uint64_t hash = hash_text(fipa->seed, name);
		struct field *field = map_find(&seen, hash, has_name, &name);
		if (field == NULL)
			map_add(&seen, hash, field = &fields[distinct++]);
		*field = (struct field){ .name = name,
			                 .value = fipa_value(&record->arena, extra->expression) };
	}
	for (size_t i = 0; i < distinct; i++)
		*ARRAY_PUSH(record->fields) = fields[i];
	map_free(&seen);
}

static void
fipa_list_fields(struct decoder *decoder)
{
	const struct fipa_decoder *fipa = (struct fipa_decoder *)decoder;

	for (enum fipa_field field = 0; field < FIPA_FIELD_COUNT; field++) {
		struct value value = fipa_field_value(&fipa->message, field);

		if (value_exists(value))
			*ARRAY_PUSH(decoder->record->fields) =
			    (struct field){ .name = fipa_field_names[field], .value = value };
	}
	if (fipa->message.extras.count > 0)
		list_extras(fipa, decoder->record);
}

struct value
fipa_language(const struct event *event)
{
	const struct decoder *decoder = event->record->decoder;

	if (decoder->format != &fipa_format)
		return event_field(event, fipa_field_names[FIPA_LANGUAGE]);
	record_recall(event->record);
	return fipa_field_value(&((const struct fipa_decoder *)decoder)->message, FIPA_LANGUAGE);
}

static bool
fipa_claims(struct span line)
{
	return line.bytes[0] == '(' && line.bytes[1] != '(';
}

static void
pick_role(struct fipa_decoder *fipa, struct record *record, enum role role)
{
	enum fipa_field field = fipa_role_fields[role];

	fipa->has_options |= record->options.roles[role] != NULL;
	if (field == FIPA_FIELD_COUNT || record->options.roles[role] != NULL)
		fipa->sought_roles |= 1U << role;
	else
		*ARRAY_PUSH(fipa->picks) = (struct pick){ field, &record->event.roles[role] };
}

static void
pick_path(struct fipa_decoder *fipa, struct record *record, size_t path)
{
	for (enum fipa_field field = 0; field < FIPA_FIELD_COUNT; field++)
		if (span_equal(record->projection.paths[path], fipa_field_names[field]))
			*ARRAY_PUSH(fipa->picks) = (struct pick){ field, &record->wanted[path] };
	if (fipa_is_extra(record->projection.paths[path]))
		*ARRAY_PUSH(fipa->extra_paths) = path;
}

static struct decoder *
fipa_open(struct record *record)
{
	struct fipa_decoder *fipa = memory_zeroed(1, sizeof *fipa);

	fipa->message.arena = &record->arena;
	fipa->message.max_depth = record->options.max_depth;
	fipa->seed = hash_seed();
	record_seek_roles(record);
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (record_wants(record, role))
			pick_role(fipa, record, role);
	for (size_t i = 0; i < record->projection.path_count; i++)
		pick_path(fipa, record, i);
	return &fipa->decoder;
}

static void
fipa_close(struct decoder *decoder)
{
	struct fipa_decoder *fipa = (struct fipa_decoder *)decoder;

	free(fipa->message.extras.items);
	free(fipa->picks.items);
	free(fipa->extra_paths.items);
	free(fipa);
}

static void
fipa_recall(struct decoder *decoder)
{
	struct fipa_message *message = &((struct fipa_decoder *)decoder)->message;
	struct span text = decoder->record->text;

	message->scan = (struct fipa_scan){ .end = text.bytes + text.length, .last = true };
	fipa_parse_message(message, text.bytes);
}

static const struct seam fipa_seam = { .opener = '(', .tail = { "", 0 }, .recall = fipa_recall };

const struct format fipa_format = {
	.name = "fipa",
	.claims = fipa_claims,
	.open = fipa_open,
	.close = fipa_close,
	.next = fipa_next,
	.again = fipa_next,
	.skip = fipa_skip,
	.list_fields = fipa_list_fields,
	.seam = &fipa_seam,
	.encoder = &fipa_encoder,
};
