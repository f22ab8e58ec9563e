/* packed.c - make values of packed fields. Their reader has capped how deep they nest. */
#include "event/packed.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/scan.h"
#include "event/csv_number.h"
#include "term/json_text.h"

/* Names may be ids, so only so many bytes of them are remembered. */
enum { USES_SIZE_MAX = 1 << 20 };

struct packed {
	enum packed_type type;
	struct span name, text, inner;
};

/* What the projection wants of the fields with one name. */
struct use {
	struct span name;
	uint64_t tail; /* see tail_of() */
	unsigned roles;
	uint8_t fits[ROLE_COUNT];
	bool is_path, is_entered; /* some path names it, or leads into it */
};

/* Of the record being filled. */
struct casting {
	uint8_t fits[ROLE_COUNT];
	unsigned contested; /* roles for which two fields fit equally */
	bool entered;
};

static ALWAYS_INLINE bool
take_field(struct span *fields, struct packed *field)
{
	struct packed_head head;

	if (fields->length == 0)
		return false;
	memcpy(&head, fields->bytes, sizeof head);
	field->type = (enum packed_type)head.type;
	field->name = (struct span){ fields->bytes + sizeof head, head.name_length };
	field->text = (struct span){ field->name.bytes + head.name_length, head.text_length };
	field->inner = (struct span){ field->text.bytes + head.text_length, head.inner_length };
	*fields =
	    span_between(field->inner.bytes + head.inner_length, fields->bytes + fields->length);
	return true;
}

/* Text that is not of its declared type stays text, as a cell of CSV would. */
static struct value
typed_value(struct arena *arena, enum packed_type type, struct span text)
{
	int64_t integer;
	double real;

	while (text.length > 0 && text.bytes[text.length - 1] == ' ')
		text.length--;
	while (text.length > 0 && *text.bytes == ' ')
		text = (struct span){ text.bytes + 1, text.length - 1 };
	if (text.length == 0 || span_equal_folded(text, SPAN("NaN")))
		return NO_VALUE;
	if (type == PACKED_BOOLEAN &&
	    (span_equal_folded(text, SPAN("true")) || span_equal_folded(text, SPAN("1"))))
		return ATOM("true");
	if (type == PACKED_BOOLEAN &&
	    (span_equal_folded(text, SPAN("false")) || span_equal_folded(text, SPAN("0"))))
		return ATOM("false");
	if (type == PACKED_INTEGER && integer_parse(text, &integer))
		return value_from_integer(arena, integer);
	if (type == PACKED_INTEGER && csv_is_integer(text))
		return value_from_digits(arena, text);
	if (type == PACKED_FLOAT && float_parse(text, &real))
		return value_from_float(arena, real);
	return value_atom(arena, text);
}

static struct value value_of(struct record *record, const struct packed *field);

static struct value
list_value(struct record *record, struct span fields)
{
	struct value list = NIL, *end = &list;

	for (struct packed field; take_field(&fields, &field);) {
		struct value item = value_of(record, &field);

		value_list_append(&record->arena, &end, value_exists(item) ? item : ATOM("null"));
	}
	return list;
}

static struct value
object_value(struct record *record, struct span fields)
{
	struct arena *arena = &record->arena;
	struct value list = NIL, *end = &list;

	for (struct packed field; take_field(&fields, &field);) {
		struct value member = value_of(record, &field);

		if (value_exists(member))
			value_list_append(
			    arena, &end,
			    value_pair(arena, ATOM("="), value_atom(arena, field.name), member));
	}
	return COMPOUND(arena, ATOM("json"), list);
}

static struct value
value_of(struct record *record, const struct packed *field)
{
	if (LIKELY(field->type == PACKED_TEXT))
		return value_atom(&record->arena, field->text);
	if (field->type == PACKED_LIST)
		return list_value(record, field->inner);
	if (field->type == PACKED_OBJECT)
		return object_value(record, field->inner);
	if (field->type == PACKED_JSON)
		return json_text_value(&record->arena, field->text);
	return typed_value(&record->arena, field->type, field->text);
}

static void
list_within(struct record *record, const struct span *outer, struct span fields)
{
	for (struct packed field; take_field(&fields, &field);) {
		struct span name =
		    outer != NULL ? path_join(&record->arena, *outer, field.name) : field.name;

		*ARRAY_PUSH(record->fields) =
		    (struct field){ name, value_of(record, &field),
			            field.type == PACKED_JSON ? field.text : SPAN(""), false };
		if (field.type < PACKED_LIST)
			list_within(record, &name, field.inner);
	}
}

void
packed_list(struct record *record, struct span fields)
{
	list_within(record, NULL, fields);
}

/* The eight bytes that end with a field's name. For a short one they start in its head. */
static ALWAYS_INLINE uint64_t
tail_of(struct span name)
{
	return scan_word(name.bytes + name.length - sizeof(uint64_t));
}

/* Quicker than a call of memcmp(), but it may miss a short name. */
static ALWAYS_INLINE bool
is_surely_use_of(const struct use *use, struct span name)
{
	if (use == NULL || use->tail != tail_of(name) || use->name.length != name.length)
		return false;
	for (size_t i = 0; i + sizeof(uint64_t) < name.length; i += sizeof(uint64_t))
		if (scan_word(use->name.bytes + i) != scan_word(name.bytes + i))
			return false;
	return true;
}

/* The path that an option gives for a role that is wanted, or an empty one. */
static struct span
role_path(const struct record *record, enum role role)
{
	const char *option = role_option(role, record->options.roles);

	return option != NULL && record_wants(record, role) ? span_of(option) : SPAN("");
}

static const struct use *
learn_use(struct unpacker *unpacker, struct span name, uint64_t hash)
{
	const struct record *record = unpacker->record;

	if (arena_position(&unpacker->arena) > USES_SIZE_MAX) {
		map_free(&unpacker->uses);
		memset(unpacker->recent, 0, sizeof unpacker->recent);
		arena_release(&unpacker->arena, 0);
	}

	struct use *use = arena_allocate(&unpacker->arena, sizeof *use);
	*use = (struct use){ .name = arena_copy(&unpacker->arena, name), .tail = tail_of(name) };
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		if (record_wants(record, role))
			use->fits[role] = (uint8_t)record_role_fit(record, role, name);
		use->roles |= (unsigned)(use->fits[role] != FIT_NONE) << role;
		use->is_entered |= path_enters(role_path(record, role), name);
	}
	for (size_t i = 0; i < record->projection.path_count; i++) {
		use->is_path |= span_equal(record->projection.paths[i], name);
		use->is_entered |= path_enters(record->projection.paths[i], name);
	}
	map_add(&unpacker->uses, hash, use);
	return use;
}

static bool
is_use_of(const void *use, const void *name)
{
	return span_equal(((const struct use *)use)->name, *(const struct span *)name);
}

static NEVER_INLINE const struct use *
look_up_use(struct unpacker *unpacker, struct span name)
{
	uint64_t hash = hash_text(unpacker->seed, name);
	const struct use *use = map_find(&unpacker->uses, hash, is_use_of, &name);

	return use != NULL ? use : learn_use(unpacker, name, hash);
}

/* NULL if the name is of no use. It dies at the next call. */
static ALWAYS_INLINE const struct use *
find_use(struct unpacker *unpacker, struct span name)
{
	size_t place =
	    ((tail_of(name) + name.length) * 0x9E3779B97F4A7C15U) >> (64 - RECENT_USE_BITS);
	const struct use *use = unpacker->recent[place];

	if (UNLIKELY(!is_surely_use_of(use, name)))
		use = unpacker->recent[place] = look_up_use(unpacker, name);
	return use->roles != 0 || use->is_path || use->is_entered ? use : NULL;
}

void
unpacker_select(struct unpacker *unpacker, struct span fields, struct buffer *wanted)
{
	const char *start = fields.bytes;

	for (struct packed field; take_field(&fields, &field); start = fields.bytes)
		if (find_use(unpacker, field.name) != NULL)
			buffer_append(wanted, span_between(start, fields.bytes));
}

static void
put_field(struct record *record, struct casting *casting, const struct use *use,
          const struct packed *field)
{
	struct value value = value_of(record, field);

	casting->entered |=
	    use->is_entered && (field->inner.length > 0 || field->type == PACKED_JSON);
	record->roles_found |= use->roles;
	if (!value_exists(value))
		return;
	for (size_t i = 0; use->is_path && i < record->projection.path_count; i++)
		if (span_equal(record->projection.paths[i], field->name))
			record->wanted[i] = value;
	for (unsigned roles = use->roles; roles != 0; roles &= roles - 1) {
		int role = __builtin_ctz(roles);

		if (use->fits[role] < casting->fits[role])
			continue;
		casting->contested |= (unsigned)(use->fits[role] == casting->fits[role]) << role;
		casting->fits[role] = use->fits[role];
		record->event.roles[role] = value;
		if (role == ROLE_TIME)
			record->time_text = field->text;
	}
}

/* Looks up each path the slow way, since one of them leads into a field. */
static NEVER_INLINE void
follow_paths(struct record *record)
{
	for (size_t i = 0; i < record->projection.path_count; i++)
		record->wanted[i] = event_field(&record->event, record->projection.paths[i]);
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		struct span path = role_path(record, role);
		struct value *value = &record->event.roles[role];

		if (path.length == 0 || value_exists(*value) ||
		    !value_exists(*value = event_field(&record->event, path)))
			continue;
		record->roles_found |= 1U << role;
		if (role == ROLE_TIME)
			record_set_time(record, *value);
	}
}

enum decode_status
unpacker_fill(struct unpacker *unpacker, struct span inherited, struct span own)
{
	struct record *record = unpacker->record;
	struct casting casting = { 0 };

	for (struct packed field; take_field(&inherited, &field) || take_field(&own, &field);) {
		const struct use *use = find_use(unpacker, field.name);

		if (use != NULL)
			put_field(record, &casting, use, &field);
	}
	if (UNLIKELY(casting.entered))
		follow_paths(record);
	return LIKELY(casting.contested == 0) ? DECODE_RECORD
	                                      : record_refuse_rivals(record, casting.contested);
}

void
unpacker_free(struct unpacker *unpacker)
{
	map_free(&unpacker->uses);
	arena_free(&unpacker->arena);
}
