/* load_capability.c - make a capability's instructions, and join them by their routes. */
#include "guide/loader.h"

struct builder {
	struct loader *loader;
	struct diag *diag;
	const struct plan_file *file;
	struct capability *capability;
	struct command command;
	const struct plan_instruction
	    *next; /* where success goes by default; NULL after the last */
};

static struct plan_instruction *
add(struct builder *builder, enum operation operation, struct location at)
{
	struct plan *plan = builder->loader->plan;
	struct plan_instruction *instruction = loader_zeroed(builder->loader, sizeof *instruction);

	*instruction = (struct plan_instruction){
		operation,           SPAN(""),        at, plan->instructions.count,
		builder->capability, .text = SPAN("")
	};
	if (operation == DO_FINALIZE)
		instruction->command = builder->command;
	return *ARRAY_PUSH(plan->instructions) = instruction;
}

static const struct plan_instruction *
imply(struct builder *builder, enum operation operation, struct location at)
{
	struct plan_instruction *instruction = add(builder, operation, at);

	instruction->is_implied = true;
	return instruction;
}

static bool
read_command(struct builder *builder, const struct yaml_node *mapping, const char *key,
             struct command *command)
{
	const struct yaml_node *list = node_find(mapping, key),
			       *within = node_find(mapping, "within");
	char **argument = loader_zeroed(builder->loader, (node_count(list) + 1) * sizeof *argument);

	if (within != NULL && !duration_parse_wall(within->text, &command->milliseconds))
		return node_fail(builder->diag, within,
		                 "expected a duration with its unit, such as 5s");
	if (list == NULL)
		return within == NULL || command->arguments != NULL ||
		       node_fail(builder->diag, within->key, "`within` needs `%s`", key);
	if (list->kind == NODE_TEXT && strchr(list->text.bytes, ' ') != NULL)
		return node_fail(
		    builder->diag, list,
		    "there is no shell to split this: write a list, as in [./book, --quiet]");
	if (node_first(list) == NULL)
		return node_fail(builder->diag, list, "expected a program and its arguments");
	command->arguments = argument;
	command->folder = builder->file->folder;
	for (const struct yaml_node *word = node_first(list); word != NULL;
	     word = node_next(list, word)) {
		bool may_be_empty = word != node_first(list) && word->kind == NODE_TEXT;

		if (!may_be_empty && !node_expect(word, NODE_TEXT, builder->diag))
			return false;
		*argument++ = (char *)word->text.bytes;
	}
	return true;
}

static void
defer_items(struct builder *builder, const struct yaml_node *names,
            struct plan_instruction *instruction)
{
	if (names != NULL)
		*ARRAY_PUSH(builder->loader->lists) =
		    (struct item_list){ names, &instruction->items };
}

static bool
read_ask(struct builder *builder, const struct yaml_node *node, const struct yaml_node *operand,
         struct plan_instruction *instruction)
{
	instruction->item = load_asked_item(builder->loader, operand, builder->file);
	if (instruction->item == NULL || node_find(node, "check") == NULL)
		return instruction->item != NULL;
	return (instruction->check = load_check(builder->loader, (struct layers){ .own = node })) !=
	       NULL;
}

static bool
read_call(struct builder *builder, const struct yaml_node *node, const struct yaml_node *operand,
          struct plan_instruction *instruction)
{
	const struct yaml_node *into = node_find(node, "into"), *give = node_find(node, "give");

	if (into != NULL &&
	    (instruction->item = load_asked_item(builder->loader, into, builder->file)) == NULL)
		return false;
	if (into != NULL && instruction->item->performative == PERF_SELECT)
		return node_fail(builder->diag, into, "`%s` is a Select, which has no value",
		                 into->text.bytes);
	if (!node_expect(operand, NODE_TEXT, builder->diag) ||
	    !read_command(builder, node, "provider", &instruction->command))
		return false;
	if (instruction->command.arguments != NULL) {
		instruction->operation = DO_CONSULT;
		instruction->text = operand->text;
		defer_items(builder, give, instruction);
		return true;
	}
	if (give != NULL)
		return node_fail(builder->diag, give->key, "`give` needs `provider`");

	const struct plan_entry *callee =
	    loader_resolve(builder->loader, SCOPE_CAPABILITY, operand, "capability");
	instruction->callee = callee != NULL ? callee->made : NULL;
	return callee != NULL;
}

static bool
read_branch(struct builder *builder, const struct yaml_node *node, const struct yaml_node *operand,
            struct plan_instruction *instruction)
{
	(void)node;
	instruction->text = operand->text;
	return loader_read_condition(builder->loader, operand, &builder->loader->plan->branches,
	                             &instruction->condition);
}

static bool
read_control(struct builder *builder, const struct yaml_node *node, const struct yaml_node *operand,
             struct plan_instruction *instruction)
{
	instruction->control = performative_named(operand->text);
	if (!performative_is_control(instruction->control))
		return node_fail(builder->diag, operand,
		                 "expected Pause, Resume, Restart or Cancel");
	return loader_read_patience(
	    builder->loader, layers_find((struct layers){ node, builder->file->root }, "timeout"),
	    &instruction->patience);
}

static bool
read_items(struct builder *builder, const struct yaml_node *node, const struct yaml_node *operand,
           struct plan_instruction *instruction)
{
	if (instruction->operation == DO_FINALIZE)
		instruction->command = builder->command;
	defer_items(builder, operand, instruction);
	return read_command(builder, node, "run", &instruction->command);
}

static bool
read_reason(struct builder *builder, const struct yaml_node *node, const struct yaml_node *operand,
            struct plan_instruction *instruction)
{
	(void)node;
	instruction->text = operand->text;
	return node_expect(operand, NODE_TEXT, builder->diag);
}

static const struct form {
	const char *key, *keys;
	enum operation operation;
	size_t route_count;
	bool (*read)(struct builder *builder, const struct yaml_node *node,
	             const struct yaml_node *operand, struct plan_instruction *instruction);
} forms[] = {
	{ "ask", "ask, check, success, failure", DO_ASK, 2, read_ask },
	{ "call", "call, into, provider, give, within, success, failure", DO_CALL, 2, read_call },
	{ "if", "if, success, failure", DO_BRANCH, 2, read_branch },
	{ "control", "control, timeout, success, failure", DO_CONTROL, 2, read_control },
	{ "forget", "forget, success", DO_FORGET, 1, read_items },
	{ "finalize", "finalize, run, within", DO_FINALIZE, 0, read_items },
	{ "inerror", "inerror", DO_INERROR, 0, read_reason },
};

static const struct plan_instruction *
default_route(struct builder *builder, const struct plan_instruction *from, enum route route)
{
	if (route == ROUTE_FAILURE)
		return imply(builder, DO_INERROR, from->at);
	if (builder->next != NULL)
		return builder->next;
	return imply(builder,
	             instruction_selects(from) && builder->command.arguments == NULL ? DO_RETURN
	                                                                             : DO_FINALIZE,
	             from->at);
}

static bool read_instruction(struct builder *builder, const struct yaml_node *node,
                             struct plan_instruction *instruction);

/* The loader of YAML has capped the depth. */
static const struct plan_instruction *
read_route(struct builder *builder, const struct yaml_node *node,
           const struct plan_instruction *from, enum route route)
{
	bool calls = from->operation == DO_CALL || from->operation == DO_CONSULT ||
	             instruction_selects(from);

	if (node == NULL)
		return default_route(builder, from, route);
	if (node->kind == NODE_MAPPING) {
		struct plan_instruction *instruction = add(builder, DO_INERROR, node->at);

		return read_instruction(builder, node, instruction) ? instruction : NULL;
	}
	if (node_is(node, "FINALIZE") || node_is(node, "INERROR"))
		return add(builder, node_is(node, "FINALIZE") ? DO_FINALIZE : DO_INERROR, node->at);
	if (node_is(node, "RETURN") && calls && route == ROUTE_SUCCESS)
		return add(builder, DO_RETURN, node->at);
	if (node_is(node, "RETURN")) {
		node_fail(builder->diag, node,
		          "RETURN is only for the success of a call or a Select");
		return NULL;
	}

	const struct plan_entry *label =
	    loader_resolve(builder->loader, SCOPE_LABELS + builder->capability->number, node,
	                   "label in this capability, nor FINALIZE or INERROR");
	return label != NULL ? label->made : NULL;
}

static bool
read_instruction(struct builder *builder, const struct yaml_node *node,
                 struct plan_instruction *instruction)
{
	static const char *const route_keys[ROUTE_COUNT] = { "success", "failure" };
	const struct form *form = forms;
	const struct yaml_node *operand;

	if (!node_expect_keys(
		node,
		"ask, call, if, control, forget, finalize, inerror, success, failure, "
		"check, into, provider, give, run, within, timeout",
		builder->diag))
		return false;
	while ((operand = node_find(node, form->key)) == NULL)
		if (++form == forms + COUNT_OF(forms))
			return node_fail(
			    builder->diag, node,
			    "an instruction needs one of ask, call, if, control, forget, finalize and inerror");
	instruction->operation = form->operation;
	if (!node_expect_keys(node, form->keys, builder->diag) ||
	    !form->read(builder, node, operand, instruction))
		return false;
	for (enum route route = 0; route < ROUTE_COUNT && route < form->route_count; route++)
		if ((instruction->routes[route] = read_route(
			 builder, node_find(node, route_keys[route]), instruction, route)) == NULL)
			return false;
	return true;
}

/* Makes room for an instruction for each entry, and returns the first one's number. */
static size_t
lay_out(struct builder *builder, const struct yaml_node *first, size_t count)
{
	struct plan *plan = builder->loader->plan;
	size_t start = plan->instructions.count;

	for (size_t i = 0; i < count; i++, first = first->next)
		add(builder, DO_ASK, first->at);
	if (count == 0)
		imply(builder, DO_FINALIZE, builder->capability->at);
	builder->capability->start = plan->instructions.items[start];
	return start;
}

static struct plan_instruction *
turn_to(struct builder *builder, size_t number, bool is_last)
{
	struct plan_instruction **all = builder->loader->plan->instructions.items;

	builder->next = is_last ? NULL : all[number + 1];
	return all[number];
}

static bool
read_collect(struct builder *builder, const struct yaml_node *list)
{
	if (list != NULL && list->kind == NODE_MAPPING)
		return node_fail(builder->diag, list,
		                 "expected a list of items: define them under `items`");

	size_t number = lay_out(builder, node_first(list), node_count(list));
	for (const struct yaml_node *name = node_first(list); name != NULL;
	     name = node_next(list, name)) {
		struct plan_instruction *instruction =
		    turn_to(builder, number++, node_next(list, name) == NULL);

		if ((instruction->item = load_asked_item(builder->loader, name, builder->file)) ==
		    NULL)
			return false;
		for (enum route route = 0; route < ROUTE_COUNT; route++)
			instruction->routes[route] = default_route(builder, instruction, route);
	}
	return true;
}

static bool
read_labelled(struct builder *builder, const struct yaml_node *mapping)
{
	struct loader *loader = builder->loader;
	size_t start = lay_out(builder, mapping->first, node_count(mapping)), number = start;

	for (const struct yaml_node *node = mapping->first; node != NULL; node = node->next) {
		struct plan_instruction *instruction = loader->plan->instructions.items[number++];

		if (!node_expect(node->key, NODE_TEXT, builder->diag))
			return false;
		if (node_is(node->key, "FINALIZE") || node_is(node->key, "INERROR") ||
		    node_is(node->key, "RETURN"))
			return node_fail(builder->diag, node->key,
			                 "%s is a route, and cannot be a label",
			                 node->key->text.bytes);

		struct plan_entry *label = loader_claim(
		    loader, SCOPE_LABELS + builder->capability->number, node->key->text);
		label->node = node;
		label->made = instruction;
		instruction->label = label->name;
		instruction->at = node->key->at;
	}
	number = start;
	for (const struct yaml_node *node = mapping->first; node != NULL; node = node->next)
		if (!read_instruction(builder, node,
		                      turn_to(builder, number++, node->next == NULL)))
			return false;
	return true;
}

bool
load_capability(struct loader *loader, const struct plan_entry *definition)
{
	struct builder builder = { loader, loader->diag, definition->file,
		                   .capability = definition->made };
	const struct yaml_node *node = definition->node;

	if (node->kind != NODE_MAPPING)
		return read_collect(&builder, node);
	if (!node_expect_keys(node, "collect, instructions, run, within", loader->diag) ||
	    !read_command(&builder, node, "run", &builder.command))
		return false;

	const struct yaml_node *collect = node_find(node, "collect"),
			       *labelled = node_find(node, "instructions");
	if (labelled == NULL)
		return read_collect(&builder, collect);
	if (collect != NULL)
		return node_fail(loader->diag, collect->key,
		                 "a capability has `collect` or `instructions`, not both");
	return node_expect(labelled, NODE_MAPPING, loader->diag) &&
	       read_labelled(&builder, labelled);
}
