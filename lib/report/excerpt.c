/* excerpt.c - decode a finding, cut its long parts, and pack it in one block. */
#include "report/excerpt.h"

#include "base/hash.h"
#include "term/json_text.h"
#include "term/json_writer.h"

enum { LONGEST_MESSAGE = 1000, LONGEST_PART = 200, LONGEST_PATH = 4096 };

struct span
excerpt_clip(struct span text, size_t most)
{
	if (text.length <= most)
		return text;
	while (most > 0 && (text.bytes[most] & 0xC0) == 0x80)
		most--;
	return (struct span){ text.bytes, most };
}

/* The texts of an excerpt, before they have their final address. */
struct draft {
	struct arena arena;
	struct buffer text;
};

static struct span
compact(struct draft *draft, struct span json)
{
	draft->text.length = 0;
	if (json.length > 0)
		json_write_compact(&draft->text, json);
	return arena_copy(&draft->arena, buffer_span(&draft->text));
}

static struct span
clip(struct draft *draft, struct span text, size_t most)
{
	if (text.length <= most)
		return text;

	char *room = arena_allocate(&draft->arena, most + 3);
	return span_between(room, span_put(span_put(room, excerpt_clip(text, most)), SPAN("...")));
}

static struct excerpt_place
read_place(struct draft *draft, struct span file, struct span line, struct span time)
{
	struct excerpt_place place = {
		clip(draft, json_text_plain(&draft->arena, file), LONGEST_PATH),
		clip(draft, json_text_plain(&draft->arena, time), LONGEST_PART), 0
	};

	entry_read_count(line, &place.line);
	return place;
}

static size_t
read_witnesses(struct draft *draft, struct span list, struct excerpt_place *places)
{
	struct arena *arena = &draft->arena;
	size_t count = 0;
	struct span item;

	if (!json_text_starts(list, '['))
		return 0;
	while (count < EXCERPT_WITNESSES && json_text_next(&list, NULL, &item))
		places[count++] = read_place(draft, json_text_member(arena, item, SPAN("file")),
		                             json_text_member(arena, item, SPAN("line")),
		                             json_text_member(arena, item, SPAN("time")));
	return count;
}

static struct span
spell_key(struct draft *draft, struct span key)
{
	struct buffer *out = &draft->text;
	struct span name, value;

	out->length = 0;
	for (bool more = json_text_starts(key, '{'); more && json_text_next(&key, &name, &value);) {
		buffer_append_string(out, out->length > 0 ? ", " : "");
		buffer_append(out, json_text_plain(&draft->arena, name));
		buffer_append_byte(out, '=');
		buffer_append(out, json_text_plain(&draft->arena, value));
	}
	return arena_copy(&draft->arena, clip(draft, buffer_span(out), LONGEST_PART));
}

static void
move_text(struct span *text, char **room)
{
	char *start = *room;

	*room = span_put(start, *text);
	text->bytes = start;
}

/* Puts the excerpt, its witnesses and all their texts in one block. */
static struct excerpt *
pack(const struct excerpt *head, const struct excerpt_place *witnesses)
{
	size_t count = head->witness_count, size = sizeof *head + count * sizeof *witnesses;

	size += head->key.length + head->message.length;
	size += head->key_json.length + head->due.length + head->awaited.length;
	size += head->arose.file.length + head->arose.time.length;
	for (size_t i = 0; i < count; i++)
		size += witnesses[i].file.length + witnesses[i].time.length;

	struct excerpt *excerpt = memory_allocate(size);
	char *room = (char *)&excerpt->witnesses[count];
	*excerpt = *head;
	move_text(&excerpt->key, &room);
	move_text(&excerpt->message, &room);
	move_text(&excerpt->key_json, &room);
	move_text(&excerpt->due, &room);
	move_text(&excerpt->awaited, &room);
	move_text(&excerpt->arose.file, &room);
	move_text(&excerpt->arose.time, &room);
	for (size_t i = 0; i < count; i++) {
		excerpt->witnesses[i] = witnesses[i];
		move_text(&excerpt->witnesses[i].file, &room);
		move_text(&excerpt->witnesses[i].time, &room);
	}
	return excerpt;
}

struct excerpt *
excerpt_new(const struct report_entry *entry)
{
	struct draft draft = { 0 };
	struct excerpt_place witnesses[EXCERPT_WITNESSES] = { 0 };
	struct span key = compact(&draft, entry->key);
	struct excerpt head = { entry->kind, entry_was(entry), entry->rule, .count = 1 };

	head.arose = read_place(&draft, entry->file, entry->line, entry->time);
	head.key = spell_key(&draft, key);
	head.message = clip(&draft, json_text_plain(&draft.arena, entry->message), LONGEST_MESSAGE);
	if (json_text_starts(key, '{') && key.length <= LONGEST_PATH)
		head.key_json = key;
	head.due = clip(&draft, json_text_plain(&draft.arena, entry->due), LONGEST_PART);
	if (entry->awaited.length <= LONGEST_PATH)
		head.awaited = json_text_plain(&draft.arena, entry->awaited);
	head.witness_count = read_witnesses(&draft, compact(&draft, entry->witness), witnesses);
	head.identity = hash_text(0, json_text_plain(&draft.arena, entry->name));
	head.identity = hash_text(hash_text(head.identity, key), head.arose.time);
	entry_read_count(entry->count, &head.count);

	struct excerpt *excerpt = pack(&head, witnesses);
	arena_free(&draft.arena);
	buffer_free(&draft.text);
	return excerpt;
}
