/* yaml.c - build a tree from libyaml's events. */
#include "term/yaml.h"

#include <yaml.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/utf8.h"

struct loader {
	yaml_parser_t parser;
	yaml_event_t event;
	const struct source *source;
	struct arena *arena;
	struct diag *diag;
	size_t max_depth;
	size_t characters, offset; /* one place in the source, as libyaml counts it and as we do */
};

/* Marks seldom go back, so a walk from the last one costs little. */
static struct yaml_node
node_at(struct loader *loader, yaml_mark_t mark)
{
	struct span text = loader->source->text;

	if (mark.index < loader->characters)
		loader->characters = loader->offset = 0;
	for (; loader->characters < mark.index && loader->offset < text.length;
	     loader->characters++)
		do
			loader->offset++;
		while (loader->offset < text.length && (text.bytes[loader->offset] & 0xC0) == 0x80);
	return (struct yaml_node){ .text = SPAN(""),
		                   .source = loader->source,
		                   .offset = loader->offset,
		                   .at = location_at(loader->source->path, mark.line + 1,
		                                     mark.column + 1) };
}

static bool
fail_here(struct loader *loader, const char *cause)
{
	struct yaml_node place = node_at(loader, loader->event.start_mark);

	return node_fail(loader->diag, &place, "%s", cause);
}

#define NO_BREAK_SPACE "to YAML a no-break space is text: write a plain space"

/* It makes one text of a key and its value. */
static const char *
find_false_colon(struct span text)
{
	return memmem(text.bytes, text.length, ":\u00A0", 3);
}

static bool
report_syntax(struct loader *loader)
{
	const yaml_parser_t *parser = &loader->parser;
	const char *problem = parser->problem;
	struct yaml_node place = node_at(loader, parser->problem_mark);

	if (problem == NULL)
		memory_exhausted();
	if (parser->error == YAML_READER_ERROR) {
		place.offset = parser->problem_offset;
		place.at = source_locate(loader->source, place.offset);
	}
	if (loader->source->text.bytes[place.offset] == '\t')
		return node_fail(loader->diag, &place, "YAML is indented with spaces, not tabs");

	const char *start = loader->source->text.bytes;
	const char *colon = find_false_colon((struct span){ start, place.offset });
	if (colon != NULL) {
		place.offset = (size_t)(colon + 1 - start);
		place.at = source_locate(loader->source, place.offset);
		return node_fail(loader->diag, &place, NO_BREAK_SPACE);
	}
	if (parser->context == NULL)
		return node_fail(loader->diag, &place, "%s: if this is one text, quote it",
		                 problem);
	return node_fail(loader->diag, &place,
	                 "%s %s from line %zu: check the indentation, and quote any text with "
	                 "punctuation in it",
	                 problem, parser->context, parser->context_mark.line + 1);
}

static bool
advance(struct loader *loader)
{
	yaml_event_delete(&loader->event);
	return yaml_parser_parse(&loader->parser, &loader->event) || report_syntax(loader);
}

static bool
check_undecorated(struct loader *loader, const yaml_char_t *anchor, const yaml_char_t *tag)
{
	if (tag != NULL)
		return fail_here(loader,
		                 "YAML takes this for a tag, which is not allowed: quote this");
	return anchor == NULL ||
	       fail_here(loader, "YAML takes this for an anchor, which is not allowed: quote this");
}

static struct yaml_node *read_node(struct loader *loader, size_t depth);

static bool
has_text(const void *key, const void *text)
{
	return span_equal(((const struct yaml_node *)key)->text, *(const struct span *)text);
}

static const struct yaml_node *
read_key(struct loader *loader, struct map *keys, size_t depth)
{
	struct yaml_node *key = read_node(loader, depth);

	if (key == NULL || !node_expect(key, NODE_TEXT, loader->diag))
		return NULL;

	uint64_t hash = hash_name(key->text);
	const struct yaml_node *earlier = map_find(keys, hash, has_text, &key->text);
	if (earlier != NULL) {
		node_fail(loader->diag, key, "`%s` is given twice: it is also on line %zu",
		          key->text.bytes, (size_t)earlier->at.line);
		return NULL;
	}
	map_add(keys, hash, key);
	return advance(loader) ? key : NULL;
}

static bool
read_parts(struct loader *loader, struct yaml_node *whole, struct map *keys, size_t depth)
{
	for (const struct yaml_node **end = &whole->first; advance(loader);) {
		const struct yaml_node *key = NULL;

		if (loader->event.type == YAML_SEQUENCE_END_EVENT ||
		    loader->event.type == YAML_MAPPING_END_EVENT)
			return true;
		if (whole->kind == NODE_MAPPING && (key = read_key(loader, keys, depth)) == NULL)
			return false;

		struct yaml_node *part = read_node(loader, depth);
		if (part == NULL)
			return false;
		part->key = key;
		*end = part;
		end = &part->next;
	}
	return false;
}

static bool
read_collection(struct loader *loader, struct yaml_node *node, size_t depth)
{
	if (depth == YAML_GREATEST_DEPTH ||
	    (depth >= YAML_USUAL_DEPTH && depth >= loader->max_depth))
		return node_fail(loader->diag, node,
		                 "YAML may nest at most %zu deep (see --max-depth)", depth);

	struct map keys = { 0 };
	bool is_read = read_parts(loader, node, &keys, depth + 1);
	map_free(&keys);
	return is_read;
}

/* YAML would keep these as part of the text, unseen. */
static bool
check_plain(struct loader *loader, struct span text)
{
	const char *end = text.bytes + text.length, *last = end - 1;
	uint32_t opening, closing;

	while ((*last & 0xC0) == 0x80)
		last--;
	utf8_decode(text.bytes, end, &opening);
	utf8_decode(last, end, &closing);
	if (utf8_is_no_break_space(opening) || utf8_is_no_break_space(closing) ||
	    find_false_colon(text) != NULL)
		return fail_here(loader, NO_BREAK_SPACE);
	return !utf8_is_curly_quote(opening) || !utf8_is_curly_quote(closing) ||
	       fail_here(
		   loader,
		   "to YAML curly quotes are text: write straight ones, in their place or around them");
}

static bool
fill_node(struct loader *loader, struct yaml_node *node, size_t depth)
{
	const yaml_event_t *event = &loader->event;

	switch (event->type) {
	case YAML_SCALAR_EVENT:
		node->is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
		node->text =
		    arena_copy(loader->arena, (struct span){ (const char *)event->data.scalar.value,
		                                             event->data.scalar.length });
		if (strlen(node->text.bytes) != node->text.length)
			return fail_here(loader, "text may not hold a NUL");
		if (node->is_plain && node->text.length > 0 && !check_plain(loader, node->text))
			return false;
		return check_undecorated(loader, event->data.scalar.anchor, event->data.scalar.tag);
	case YAML_SEQUENCE_START_EVENT:
		node->kind = NODE_LIST;
		return check_undecorated(loader, event->data.sequence_start.anchor,
		                         event->data.sequence_start.tag) &&
		       read_collection(loader, node, depth);
	case YAML_MAPPING_START_EVENT:
		node->kind = NODE_MAPPING;
		return check_undecorated(loader, event->data.mapping_start.anchor,
		                         event->data.mapping_start.tag) &&
		       read_collection(loader, node, depth);
	default:
		return fail_here(loader,
		                 "YAML takes this for an alias, which is not allowed: quote this");
	}
}

/* From the current event to the node's last one. */
static struct yaml_node *
read_node(struct loader *loader, size_t depth)
{
	struct yaml_node *node = arena_allocate(loader->arena, sizeof *node);

	*node = node_at(loader, loader->event.start_mark);
	return fill_node(loader, node, depth) ? node : NULL;
}

/* Moves over the start of the stream or the end of a document, to what follows. */
static bool
pass_boundary(struct loader *loader)
{
	return advance(loader) ? advance(loader) : false;
}

static const struct yaml_node *
read_stream(struct loader *loader)
{
	const struct yaml_node *root = NULL;

	if (!pass_boundary(loader))
		return NULL;
	if (loader->event.type == YAML_STREAM_END_EVENT) {
		diag_error(loader->diag, location_at(loader->source->path, 1, 1),
		           "there is nothing in this file");
		return NULL;
	}
	if (!advance(loader) || (root = read_node(loader, 0)) == NULL || !pass_boundary(loader))
		return NULL;
	if (loader->event.type == YAML_STREAM_END_EVENT)
		return root;
	fail_here(loader, "a second document starts here: give it a file of its own");
	return NULL;
}

const struct yaml_node *
yaml_read(const struct source *source, size_t max_depth, struct arena *arena, struct diag *diag)
{
	struct loader loader = {
		.source = source, .arena = arena, .diag = diag, .max_depth = max_depth
	};

	if (!yaml_parser_initialize(&loader.parser))
		memory_exhausted();
	yaml_parser_set_input_string(&loader.parser, (const unsigned char *)source->text.bytes,
	                             source->text.length);

	const struct yaml_node *root = read_stream(&loader);
	yaml_event_delete(&loader.event);
	yaml_parser_delete(&loader.parser);
	return root;
}
