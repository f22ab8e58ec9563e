/* load_settings.c - lay the settings of the command line over a world's own mappings.
 *
 * A setting becomes a node like any other, so one reader checks both. */
#include "tour/loader.h"

static struct yaml_node *
new_text(struct world_loader *loader, const struct source *source, const char *start,
         const char *end)
{
	struct yaml_node *node = arena_allocate(loader->arena, sizeof *node);

	*node = (struct yaml_node){ .kind = NODE_TEXT,
		                    .is_plain = true,
		                    .text = arena_copy(loader->arena, span_between(start, end)),
		                    .source = source,
		                    .offset = (size_t)(start - source->text.bytes),
		                    .at = location_at(source->path, 0, 0) };
	return node;
}

/* Text, or a list if it has commas, or YAML if it opens with a bracket. */
static struct yaml_node *
read_value(struct world_loader *loader, const struct source *source, const char *start)
{
	struct yaml_node *value = new_text(loader, source, start, start + strlen(start));

	if (*start == '[' || *start == '{') {
		struct source *own = arena_allocate(loader->arena, sizeof *own);

		*own = (struct source){ source->path, value->text };

		const struct yaml_node *tree =
		    yaml_read(own, loader->max_depth, loader->arena, loader->diag);
		if (tree == NULL)
			return NULL;
		*value = *tree;
	} else if (strchr(start, ',') != NULL) {
		const struct yaml_node **link = &value->first;

		value->kind = NODE_LIST;
		for (const char *end = start - 1; *end != '\0'; start = end + 1) {
			struct yaml_node *item =
			    new_text(loader, source, start, end = strchrnul(start, ','));

			*link = item;
			link = &item->next;
		}
	}
	return value;
}

bool
settings_read(struct world_loader *loader, const char *const *texts, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct source *source = arena_allocate(loader->arena, sizeof *source);

		*source = (struct source){ "--set", arena_copy(loader->arena, span_of(texts[i])) };

		const char *text = source->text.bytes, *equals = strchr(text, '=');
		const char *dot =
		    equals != NULL ? memrchr(text, '.', (size_t)(equals - text)) : NULL;
		if (dot == NULL)
			return diag_error(
			    loader->diag, NOWHERE,
			    "a setting is like agent1.MaxSpeed=10 or world.seed=2, not '%s'", text);

		struct yaml_node *value = read_value(loader, source, equals + 1);
		if (value == NULL)
			return false;
		value->key = new_text(loader, source, dot + 1, equals);
		*ARRAY_PUSH(loader->settings) =
		    (struct world_setting){ .owner = *new_text(loader, source, text, dot),
			                    .value = value };
	}
	return true;
}

static struct yaml_node *
copy_node(struct world_loader *loader, const struct yaml_node *node)
{
	struct yaml_node *copy = arena_allocate(loader->arena, sizeof *copy);

	*copy = *node;
	return copy;
}

static const struct yaml_node *
replace_entry(struct world_loader *loader, const struct yaml_node *mapping,
              const struct yaml_node *value)
{
	struct yaml_node *changed = copy_node(loader, mapping), *last = copy_node(loader, value);

	changed->first = last;
	for (const struct yaml_node *entry = mapping->first; entry != NULL; entry = entry->next)
		if (!span_equal(entry->key->text, value->key->text)) {
			struct yaml_node *copy = copy_node(loader, entry);

			last->next = copy;
			last = copy;
		}
	last->next = NULL;
	return changed;
}

const struct yaml_node *
settings_apply(struct world_loader *loader, const struct yaml_node *mapping, struct span owner)
{
	for (size_t i = 0; i < loader->settings.count; i++) {
		struct world_setting *setting = &loader->settings.items[i];

		if (span_equal(setting->owner.text, owner)) {
			setting->is_used = true;
			mapping = replace_entry(loader, mapping, setting->value);
		}
	}
	return mapping;
}

bool
settings_check_used(struct world_loader *loader)
{
	for (size_t i = 0; i < loader->settings.count; i++) {
		const struct yaml_node *owner = &loader->settings.items[i].owner;

		if (loader->settings.items[i].is_used)
			continue;
		if (node_is(owner, "grid"))
			return node_fail(loader->diag, owner, "this world has no grid");
		if (names_find(loader, &loader->entities, owner, "agent") != NULL)
			node_fail(loader->diag, owner, "`%s` is not an agent", owner->text.bytes);
		return false;
	}
	return true;
}
