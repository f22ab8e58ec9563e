/* load_item.c - make the items of a plan, from their own keys and their parameters'. */
#include "base/number.h"
#include "guide/loader.h"

#define SHARED_KEYS                                                                                \
	"name, aliases, type-aliases, prompt, values, options, " CHECK_KEYS ", retries, timeout, " \
	"optional, default, several, correctable, secret"

bool
check_item_keys(struct loader *loader, const struct yaml_node *node, bool is_item)
{
	return node == NULL || (node->kind == NODE_TEXT && node->text.length == 0) ||
	       node_expect_keys(node, is_item ? "parameter, " SHARED_KEYS : SHARED_KEYS,
	                        loader->diag);
}

/* Sets layers->shared, and *name to the parameter's, if the item has one. */
static bool
find_parameter(struct loader *loader, struct layers *layers, struct span *name)
{
	const struct yaml_node *named = layers_find(*layers, "parameter");
	const struct plan_entry *parameter =
	    named != NULL ? loader_resolve(loader, SCOPE_PARAMETER, named, "parameter")
			  : plan_find(loader->plan, SCOPE_PARAMETER, *name);

	if (parameter == NULL)
		return named == NULL;
	*name = parameter->name;
	layers->shared = parameter->node;
	return check_item_keys(loader, parameter->node, false);
}

static void
give_name(struct loader *loader, struct item *item, struct word word, const struct yaml_node *node)
{
	struct plan_entry *definition = loader_claim(loader, SCOPE_NAME, word.text);

	if (definition->made == NULL) {
		definition->made = loader_zeroed(loader, sizeof(struct name));
		definition->node = node;
	}

	struct name *name = definition->made;
	name->word = word;
	name->is_secret |= item->is_secret;
	name->item_count++;
	item->name = name;

	/* An alias of two names stands for neither. */
	for (size_t i = 0; i < item->aliases.count; i++) {
		struct plan_entry *alias =
		    loader_claim(loader, SCOPE_ALIAS, item->aliases.items[i].text);

		alias->made = alias->node == NULL || alias->made == name ? name : NULL;
		alias->node = node;
	}
}

static bool
read_options(struct loader *loader, const struct yaml_node *list, struct item *item)
{
	const struct capability **option =
	    loader_zeroed(loader, item->choices.count * sizeof *option);

	item->options = option;
	for (const struct yaml_node *name = node_first(list); name != NULL;
	     name = node_next(list, name)) {
		const struct plan_entry *found =
		    loader_resolve(loader, SCOPE_CAPABILITY, name, "capability");

		if (found == NULL)
			return false;
		*option++ = found->made;
	}
	return true;
}

static bool
read_choices(struct loader *loader, struct layers layers, struct item *item)
{
	const struct yaml_node *values = layers_find(layers, "values"),
			       *options = layers_find(layers, "options");
	const struct yaml_node *list = values != NULL ? values : options;

	item->performative = list == NULL ? PERF_INPUT : list == values ? PERF_PICK : PERF_SELECT;
	if (values != NULL && options != NULL)
		return node_fail(loader->diag, options->key,
		                 "an item has `values` or `options`, not both");
	if (list != NULL && node_count(list) == 0)
		return node_fail(loader->diag, list, "there is nothing to choose from");
	return words_read(list, list == values, &item->choices, loader->arena, loader->diag) &&
	       (options == NULL || read_options(loader, options, item));
}

/* Some keys have a default at the top of the file. */
static const struct yaml_node *
find_setting(struct layers layers, const struct plan_file *file, const char *key)
{
	const struct yaml_node *node = layers_find(layers, key);

	return node != NULL ? node : node_find(file->root, key);
}

static bool
read_conduct(struct loader *loader, struct layers layers, const struct plan_file *file,
             struct item *item)
{
	const struct yaml_node *retries = find_setting(layers, file, "retries");
	struct diag *diag = loader->diag;
	int64_t count = 0;

	if (retries != NULL && (!integer_parse(retries->text, &count) || count < 0))
		return node_fail(diag, retries, "expected a whole number");
	item->retries = (size_t)count;
	return loader_read_patience(loader, find_setting(layers, file, "timeout"),
	                            &item->patience) &&
	       node_read_flag(find_setting(layers, file, "several"), &item->takes_several, diag) &&
	       node_read_flag(find_setting(layers, file, "correctable"), &item->is_correctable,
	                      diag) &&
	       node_read_flag(layers_find(layers, "optional"), &item->is_optional, diag) &&
	       node_read_flag(layers_find(layers, "secret"), &item->is_secret, diag);
}

/* A default need not be valid, since one such as "any" may stand for no answer. */
static bool
read_default(struct loader *loader, const struct yaml_node *node, struct item *item)
{
	size_t choice = node != NULL ? words_find(item->choices, node->text) : 0;

	if (node != NULL) {
		item->is_optional = true;
		item->fallback = choice < item->choices.count ? item->choices.items[choice].json
		                                              : node_json(node, loader->arena);
	}
	return item->performative != PERF_SELECT || !item->is_optional ||
	       (node != NULL && choice < item->choices.count) ||
	       diag_error(loader->diag, node != NULL ? node->at : item->at,
	                  "a Select that is optional needs one of its options as its `default`");
}

static void
write_member(struct buffer *out, const char *before, struct span json)
{
	if (json.length > 0)
		buffer_format(out, "%s%.*s", before, SPAN_ARGS(json));
}

static void
make_question(struct loader *loader, struct item *item, struct word prompt)
{
	struct buffer text = { 0 };

	write_member(&text, "{\"name\":", item->name->word.json);
	write_member(&text, ",\"type\":", item->type.json);
	write_member(&text, ",\"prompt\":", prompt.json);
	write_member(&text, ",\"secret\":", item->is_secret ? SPAN("true") : SPAN(""));
	for (size_t i = 0; i < item->choices.count; i++)
		write_member(&text,
		             i > 0                             ? ","
		             : item->performative == PERF_PICK ? ",\"values\":["
		                                               : ",\"options\":[",
		             item->choices.items[i].json);
	buffer_append_string(&text, item->choices.count > 0 ? "]}" : "}");
	item->question = arena_copy(loader->arena, buffer_span(&text));
	buffer_free(&text);
}

static bool
fill(struct loader *loader, struct item *item, const struct plan_entry *definition,
     const struct yaml_node *origin)
{
	struct layers layers = { .own = definition->node };
	struct arena *arena = loader->arena;
	struct diag *diag = loader->diag;
	struct word name = { .text = item->label }, prompt = { 0 };
	struct check *check;

	if (!check_item_keys(loader, layers.own, true) ||
	    !find_parameter(loader, &layers, &name.text))
		return false;
	name = word_of_text(arena, name.text);
	if (!word_read(layers_find(layers, "name"), &name, arena, diag) ||
	    !word_read(layers_find(layers, "type"), &item->type, arena, diag) ||
	    !word_read(layers_find(layers, "prompt"), &prompt, arena, diag) ||
	    !words_read(layers_find(layers, "aliases"), false, &item->aliases, arena, diag) ||
	    !words_read(layers_find(layers, "type-aliases"), false, &item->type_aliases, arena,
	                diag) ||
	    !read_choices(loader, layers, item) ||
	    !read_conduct(loader, layers, definition->file, item) ||
	    !read_default(loader, layers_find(layers, "default"), item) ||
	    (item->check = check = load_check(loader, layers)) == NULL)
		return false;
	check->refuses_blank = layers_find(layers, "check") == NULL;
	give_name(loader, item, name, origin);
	make_question(loader, item, prompt);
	return true;
}

static const struct item *
make_item(struct loader *loader, struct plan_entry *definition, const struct yaml_node *origin)
{
	struct item *item = definition->made = loader_zeroed(loader, sizeof *item);
	*item = (struct item){ definition->name, origin->at, .number = loader->plan->items.count };
	item->is_included = definition->file != loader->files.items[0];
	*ARRAY_PUSH(loader->plan->items) = item;
	return fill(loader, item, definition, origin) ? item : NULL;
}

const struct item *
load_item(struct loader *loader, struct plan_entry *definition)
{
	return definition->made != NULL ? definition->made
	                                : make_item(loader, definition, definition->node->key);
}

const struct item *
load_asked_item(struct loader *loader, const struct yaml_node *name, const struct plan_file *file)
{
	if (!node_expect(name, NODE_TEXT, loader->diag))
		return NULL;

	struct plan_entry *definition = plan_find(loader->plan, SCOPE_ITEM, name->text);
	if (definition != NULL)
		return load_item(loader, definition);
	if (plan_find(loader->plan, SCOPE_PARAMETER, name->text) == NULL) {
		const struct plan_entry *near = loader_near(loader, SCOPE_ITEM, name->text);

		if (near != NULL ||
		    (near = loader_near(loader, SCOPE_PARAMETER, name->text)) != NULL) {
			node_fail(
			    loader->diag, name,
			    "`%s` is no item: did you mean `%s`? If not, list it under `items`",
			    name->text.bytes, near->name.bytes);
			return NULL;
		}
	}
	definition = loader_claim(loader, SCOPE_ITEM, name->text);
	definition->file = file;
	return make_item(loader, definition, name);
}

bool
load_item_list(struct loader *loader, const struct item_list *list)
{
	const struct yaml_node *names = list->names;
	const struct item **item = loader_zeroed(loader, node_count(names) * sizeof *item);

	*list->items = (struct items){ item, node_count(names), true };
	for (const struct yaml_node *name = node_first(names); name != NULL;
	     name = node_next(names, name)) {
		const struct plan_entry *found = loader_resolve(loader, SCOPE_ITEM, name, "item");

		if (found == NULL)
			return false;
		*item = found->made;
		if ((*item++)->performative == PERF_SELECT)
			return node_fail(loader->diag, name, "`%s` is a Select, which has no value",
			                 name->text.bytes);
	}
	return true;
}
