/* load.c - gather the definitions of a plan's files, and have each made. */
#include <stdlib.h>

#include "base/hash.h"
#include "base/number.h"
#include "bundled/bundled.h"
#include "guide/loader.h"
#include "temporal/proposition.h"

enum { INCLUDE_DEPTH_MAX = 32 };

void *
loader_zeroed(struct loader *loader, size_t size)
{
	return memset(arena_allocate(loader->arena, size), 0, size);
}

/* Names that differ in a digit, such as line1 and line2, are meant to. */
static bool
is_slip(struct span a, struct span b)
{
	return !is_digit(a.bytes[a.length - 1]) && !is_digit(b.bytes[b.length - 1]) &&
	       span_resembles(a, b);
}

const struct plan_entry *
loader_near(const struct loader *loader, size_t scope, struct span name)
{
	for (size_t i = 0; i < loader->definitions.count; i++) {
		const struct plan_entry *other = loader->definitions.items[i];

		if (other->scope == scope && other->node != NULL && is_slip(name, other->name))
			return other;
	}
	return NULL;
}

struct plan_entry *
loader_resolve(struct loader *loader, size_t scope, const struct yaml_node *name, const char *noun)
{
	if (!node_expect(name, NODE_TEXT, loader->diag))
		return NULL;

	struct plan_entry *found = plan_find(loader->plan, scope, name->text);
	const struct plan_entry *near =
	    found == NULL ? loader_near(loader, scope, name->text) : NULL;

	if (near != NULL)
		node_fail(loader->diag, name, "`%s` is no %s: did you mean `%s`?", name->text.bytes,
		          noun, near->name.bytes);
	else if (found == NULL)
		node_fail(loader->diag, name, "`%s` is no %s", name->text.bytes, noun);
	return found;
}

bool
loader_read_patience(struct loader *loader, const struct yaml_node *node, struct patience *patience)
{
	if (node == NULL || node_is(node, "none"))
		return true;
	loader->plan->has_timeouts = patience->is_limited = true;
	return duration_parse(node->text, &patience->limit) ||
	       node_fail(loader->diag, node,
	                 "expected a duration, such as 30s, 5m or 100 ticks as `100`");
}

bool
loader_read_condition(struct loader *loader, const struct yaml_node *node, struct rulebook *book,
                      struct rule *rule)
{
	size_t first = book->vocabulary.paths.count;

	if (!proposition_read(book, node, rule, loader->diag))
		return false;
	if (rule->variable_count > 0)
		return node_fail(loader->diag, node,
		                 "a plan has no variables: write .%.*s for an item",
		                 SPAN_ARGS(rule->variable_names[0]));
	*ARRAY_PUSH(loader->mentions) =
	    (struct mention){ node, book, first, book->vocabulary.paths.count };
	return true;
}

/* A test of a field that can never be there would be quietly false. */
static bool
check_mention(struct loader *loader, const struct mention *mention)
{
	for (size_t i = mention->first; i < mention->end; i++) {
		struct yaml_node name = *mention->node;

		name.text =
		    arena_copy(loader->arena, path_root(mention->book->vocabulary.paths.items[i]));
		if (!(mention->book == &loader->plan->checks && node_is(&name, "value")) &&
		    loader_resolve(loader, SCOPE_NAME, &name, "name of an item") == NULL)
			return false;
	}
	return true;
}

static struct capability *
new_capability(struct loader *loader, const struct yaml_node *name)
{
	struct plan *plan = loader->plan;
	struct capability *capability = loader_zeroed(loader, sizeof *capability);

	*capability = (struct capability){ word_of_text(loader->arena, name->text), name->at,
		                           plan->capabilities.count, .is_public = true,
		                           .is_included = loader->files.count > 1 };
	return *ARRAY_PUSH(plan->capabilities) = capability;
}

static bool
define_all(struct loader *loader, const struct plan_file *file, const char *key, size_t scope)
{
	const struct yaml_node *section = node_find(file->root, key);

	if (!node_expect(section, NODE_MAPPING, loader->diag))
		return false;
	for (const struct yaml_node *node = section != NULL ? section->first : NULL; node != NULL;
	     node = node->next) {
		if (!node_expect(node->key, NODE_TEXT, loader->diag))
			return false;

		struct plan_entry *definition = loader_claim(loader, scope, node->key->text);
		if (definition->node != NULL)
			return node_fail(loader->diag, node->key, "`%s` is already defined in %s",
			                 node->key->text.bytes, definition->node->at.path);
		definition->node = node;
		definition->file = file;
		if (scope == SCOPE_CAPABILITY)
			definition->made = new_capability(loader, node->key);
	}
	return true;
}

/* A file's list rules over its own capabilities, and those that it includes, from `first` on. */
static bool
read_public(struct loader *loader, const struct yaml_node *list, size_t first)
{
	loader->plan->foremost = NULL; /* the plan's own file comes here last */
	for (size_t i = first; list != NULL && i < loader->plan->capabilities.count; i++)
		loader->plan->capabilities.items[i]->is_public = false;
	for (const struct yaml_node *name = node_first(list); name != NULL;
	     name = node_next(list, name)) {
		struct plan_entry *definition =
		    loader_resolve(loader, SCOPE_CAPABILITY, name, "capability");

		if (definition == NULL)
			return false;
		((struct capability *)definition->made)->is_public = true;
		if (loader->plan->foremost == NULL)
			loader->plan->foremost = definition->made;
	}
	return true;
}

static const struct plan_file *
read_file(struct loader *loader, const struct source *source, struct span identity)
{
	struct plan_file *file = loader_zeroed(loader, sizeof *file);
	const char *slash = strrchr(source->path, '/');

	file->identity = identity;
	if (slash != NULL)
		file->folder =
		    arena_copy(loader->arena, span_between(source->path, slash + 1)).bytes;
	file->root = yaml_read(source, loader->max_depth, loader->arena, loader->diag);
	if (file->root == NULL ||
	    !node_expect_keys(file->root,
	                      "capabilities, items, parameters, checks, public, include, retries, "
	                      "timeout, several, correctable",
	                      loader->diag))
		return NULL;
	loader->plan->fingerprint = node_fingerprint(file->root, loader->plan->fingerprint);
	return *ARRAY_PUSH(loader->files) = file;
}

/* from is the entry of an `include`, or NULL for the plan's own file. */
static bool
gather(struct loader *loader, const char *name_or_path, const struct yaml_node *from, size_t depth)
{
	size_t first = loader->plan->capabilities.count;
	const struct source *source =
	    bundled_resolve("plans", name_or_path, from != NULL ? from->source->path : NULL,
	                    from != NULL ? from->at : NOWHERE, loader->arena, loader->diag);

	if (source == NULL)
		return false;

	struct span identity = source_identity(source, loader->arena);
	for (size_t i = 0; i < loader->files.count; i++)
		if (span_equal(loader->files.items[i]->identity, identity))
			return true;

	const struct plan_file *file = read_file(loader, source, identity);
	if (file == NULL || !define_all(loader, file, "checks", SCOPE_CHECK) ||
	    !define_all(loader, file, "parameters", SCOPE_PARAMETER) ||
	    !define_all(loader, file, "items", SCOPE_ITEM) ||
	    !define_all(loader, file, "capabilities", SCOPE_CAPABILITY))
		return false;

	const struct yaml_node *list = node_find(file->root, "include");
	for (const struct yaml_node *name = node_first(list); name != NULL;
	     name = node_next(list, name)) {
		if (depth == INCLUDE_DEPTH_MAX)
			return node_fail(loader->diag, name,
			                 "plans may include one another %d deep",
			                 INCLUDE_DEPTH_MAX);
		if (!node_expect(name, NODE_TEXT, loader->diag) ||
		    !gather(loader, name->text.bytes, name, depth + 1))
			return false;
	}
	return read_public(loader, node_find(file->root, "public"), first);
}

static bool
make(struct loader *loader, struct plan_entry *definition)
{
	switch (definition->scope) {
	case SCOPE_CHECK:
		return load_named_check(loader, definition) != NULL;
	case SCOPE_PARAMETER:
		return check_item_keys(loader, definition->node, false);
	case SCOPE_ITEM:
		return load_item(loader, definition) != NULL;
	default:
		return load_capability(loader, definition);
	}
}

static bool
make_all(struct loader *loader)
{
	struct plan *plan = loader->plan;
	const struct yaml_node *root = loader->files.items[0]->root;

	if (plan->capabilities.count == 0)
		return node_fail(
		    loader->diag, root,
		    "a plan needs `capabilities`, as in `capabilities: {Greet: [name]}`");
	for (size_t i = 0, count = loader->definitions.count; i < count; i++)
		if (!make(loader, loader->definitions.items[i]))
			return false;
	for (size_t i = 0; i < loader->lists.count; i++)
		if (!load_item_list(loader, &loader->lists.items[i]))
			return false;
	for (size_t i = 0; i < loader->mentions.count; i++)
		if (!check_mention(loader, &loader->mentions.items[i]))
			return false;
	return node_read_flag(node_find(root, "several"), &plan->takes_several, loader->diag);
}

struct plan *
plan_load(const char *name_or_path, size_t max_depth, struct diag *diag)
{
	struct plan *plan = memory_zeroed(1, sizeof *plan);
	struct loader loader = { plan, &plan->arena, .diag = diag, .max_depth = max_depth };

	plan->seed = hash_seed();
	plan->path = name_or_path;

	bool is_loaded = gather(&loader, name_or_path, NULL, 0) && make_all(&loader);
	free(loader.files.items);
	free(loader.definitions.items);
	free(loader.mentions.items);
	free(loader.lists.items);
	if (is_loaded)
		return plan;
	plan_free(plan);
	return NULL;
}
