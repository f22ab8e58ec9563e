/* load_names.c - the names that a world declares, and the keys that it must have. */
#include <stdlib.h>

#include "base/hash.h"
#include "tour/loader.h"

static bool
has_text(const void *name, const void *text)
{
	return span_equal(((const struct declared_name *)name)->text, *(const struct span *)text);
}

bool
names_add(struct world_loader *loader, struct names *names, struct span text,
          const struct yaml_node *node, void *item)
{
	uint64_t hash = hash_text(loader->seed, text);
	struct declared_name *name = map_find(&names->map, hash, has_text, &text);

	if (name != NULL)
		return node_fail(loader->diag, node, "the name `%.*s` is taken, on line %zu",
		                 SPAN_ARGS(text), (size_t)name->node->at.line);
	name = arena_allocate(&loader->scratch, sizeof *name);
	*name = (struct declared_name){ text, node, item };
	map_add(&names->map, hash, name);
	*ARRAY_PUSH(names->all) = name;
	return true;
}

void *
names_find(struct world_loader *loader, const struct names *names, const struct yaml_node *node,
           const char *kind)
{
	if (node == NULL || !node_expect(node, NODE_TEXT, loader->diag))
		return NULL;

	const struct declared_name *name =
	    map_find(&names->map, hash_text(loader->seed, node->text), has_text, &node->text);
	if (name != NULL)
		return name->item;
	for (size_t i = 0; i < names->all.count && name == NULL; i++)
		if (span_resembles(node->text, names->all.items[i]->text))
			name = names->all.items[i];
	if (name != NULL)
		node_fail(loader->diag, node, "there is no %s `%s`: did you mean `%.*s`?", kind,
		          node->text.bytes, SPAN_ARGS(name->text));
	else
		node_fail(loader->diag, node, "there is no %s `%s`", kind, node->text.bytes);
	return NULL;
}

void
names_free(struct names *names)
{
	map_free(&names->map);
	free(names->all.items);
}

struct title
title_format(struct world_loader *loader, const char *format, ...)
{
	struct buffer text = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vformat(&text, format, args);
	va_end(args);

	struct title title = title_new(loader->arena, buffer_span(&text));
	buffer_free(&text);
	return title;
}

const struct yaml_node *
load_required(struct world_loader *loader, const struct yaml_node *mapping, const char *key)
{
	const struct yaml_node *value = node_find(mapping, key);

	if (value == NULL)
		node_fail(loader->diag, mapping->key != NULL ? mapping->key : mapping,
		          "this needs `%s`", key);
	return value;
}

bool
load_each(struct world_loader *loader, const struct yaml_node *node, enum yaml_kind kind,
          bool (*load)(struct world_loader *loader, const struct yaml_node *entry))
{
	if (!node_expect(node, kind, loader->diag))
		return false;
	for (node = node != NULL ? node->first : NULL; node != NULL; node = node->next)
		if (!load(loader, node))
			return false;
	return true;
}
