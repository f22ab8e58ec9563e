/* word.c - read the texts of plans and clients. */
#include "guide/word.h"

#include "term/json_writer.h"

static struct span
keep_and_free(struct buffer *text, struct arena *arena)
{
	struct span kept = arena_copy(arena, buffer_span(text));

	buffer_free(text);
	return kept;
}

struct word
word_of_text(struct arena *arena, struct span text)
{
	struct buffer json = { 0 };

	json_write_string(&json, text);
	return (struct word){ text, keep_and_free(&json, arena) };
}

static bool
is_bare_in_json(const struct yaml_node *node, struct arena *arena)
{
	const char *point = strchr(node->text.bytes, '.');

	if (value_is_number(node_value(node, arena)))
		return point == NULL || (point[1] >= '0' && point[1] <= '9');
	return node->is_plain && (node_is(node, "true") || node_is(node, "false"));
}

/* The loader has capped the depth. */
static void
write_node(struct buffer *out, const struct yaml_node *node, struct arena *arena)
{
	if (node->kind == NODE_TEXT) {
		(is_bare_in_json(node, arena) ? buffer_append : json_write_string)(out, node->text);
		return;
	}
	buffer_append_byte(out, node->kind == NODE_LIST ? '[' : '{');
	for (const struct yaml_node *part = node->first; part != NULL; part = part->next) {
		if (part->key != NULL) {
			json_write_string(out, part->key->text);
			buffer_append_byte(out, ':');
		}
		write_node(out, part, arena);
		if (part->next != NULL)
			buffer_append_byte(out, ',');
	}
	buffer_append_byte(out, node->kind == NODE_LIST ? ']' : '}');
}

struct span
node_json(const struct yaml_node *node, struct arena *arena)
{
	struct buffer json = { 0 };

	write_node(&json, node, arena);
	return keep_and_free(&json, arena);
}

bool
word_read(const struct yaml_node *node, struct word *word, struct arena *arena, struct diag *diag)
{
	if (!node_expect(node, NODE_TEXT, diag))
		return false;
	if (node != NULL)
		*word = word_of_text(arena, node->text);
	return true;
}

bool
words_read(const struct yaml_node *one_or_list, bool are_values, struct words *words,
           struct arena *arena, struct diag *diag)
{
	struct word *word = arena_allocate(arena, node_count(one_or_list) * sizeof *word);

	if (one_or_list != NULL)
		*words = (struct words){ word, node_count(one_or_list) };
	for (const struct yaml_node *node = node_first(one_or_list); node != NULL;
	     node = node_next(one_or_list, node), word++) {
		if (!word_read(node, word, arena, diag))
			return false;
		if (are_values)
			word->json = node_json(node, arena);
	}
	return true;
}

size_t
words_find(struct words words, struct span text)
{
	size_t i = 0;

	while (i < words.count && !span_equal(words.items[i].text, text))
		i++;
	return i;
}

size_t
words_find_folded(struct words words, struct span text)
{
	size_t i = words_find(words, text);

	if (i == words.count)
		for (i = 0; i < words.count && !span_equal_folded(words.items[i].text, text);)
			i++;
	return i;
}
