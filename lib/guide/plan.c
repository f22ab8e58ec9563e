/* plan.c - look things up in a plan. */
#include <stdlib.h>

#include "base/hash.h"
#include "base/regex.h"
#include "guide/loader.h"

static bool
is_definition(const void *item, const void *key)
{
	const struct plan_entry *a = item, *b = key;

	return a->scope == b->scope && span_equal(a->name, b->name);
}

struct plan_entry *
plan_find(const struct plan *plan, size_t scope, struct span name)
{
	return map_find(&plan->definitions, hash_text(plan->seed + scope, name), is_definition,
	                &(struct plan_entry){ scope, .name = name });
}

struct plan_entry *
loader_claim(struct loader *loader, size_t scope, struct span name)
{
	struct plan *plan = loader->plan;
	struct plan_entry *definition = plan_find(plan, scope, name);

	if (definition == NULL) {
		definition = *ARRAY_PUSH(loader->definitions) =
		    loader_zeroed(loader, sizeof *definition);
		*definition = (struct plan_entry){ scope, .name = name };
		map_add(&plan->definitions, hash_text(plan->seed + scope, name), definition);
	}
	return definition;
}

static const void *
find_made(const struct plan *plan, size_t scope, struct span name)
{
	const struct plan_entry *definition = plan_find(plan, scope, name);

	return definition != NULL ? definition->made : NULL;
}

const struct capability *
plan_capability(const struct plan *plan, struct span name)
{
	return find_made(plan, SCOPE_CAPABILITY, name);
}

const struct name *
plan_name(const struct plan *plan, struct span name)
{
	const struct name *own = find_made(plan, SCOPE_NAME, name);

	return own != NULL ? own : find_made(plan, SCOPE_ALIAS, name);
}

static void
describe_items(struct buffer *out, const char *verb, struct items items)
{
	buffer_append_string(out, verb);
	for (size_t i = 0; i < items.count; i++)
		buffer_format(out, "%s %.*s", i > 0 ? "," : "", SPAN_ARGS(items.items[i]->label));
}

static void
describe_worded(struct buffer *out, const char *verb, struct span words)
{
	buffer_format(out, "%s%s%.*s", verb, words.length > 0 ? " " : "", SPAN_ARGS(words));
}

static void
describe_ask(struct buffer *out, const struct item *item)
{
	describe_worded(out,
	                item->performative == PERF_INPUT  ? "ask"
	                : item->performative == PERF_PICK ? "pick"
	                                                  : "select",
	                item->label);
	if (!span_equal(item->label, item->name->word.text))
		buffer_format(out, " (%.*s)", SPAN_ARGS(item->name->word.text));
}

void
instruction_describe(struct buffer *out, const struct plan_instruction *instruction)
{
	if (instruction->label.length > 0)
		buffer_format(out, "%.*s: ", SPAN_ARGS(instruction->label));
	switch (instruction->operation) {
	case DO_ASK:
		describe_ask(out, instruction->item);
		break;
	case DO_CALL:
		describe_worded(out, "CALL", instruction->callee->name.text);
		break;
	case DO_CONSULT:
		describe_worded(out, "CALL", instruction->text);
		buffer_format(out, " at %s", instruction->command.arguments[0]);
		break;
	case DO_BRANCH:
		describe_worded(out, "if", instruction->text);
		break;
	case DO_CONTROL:
		describe_worded(out, "Ask", performative_name(instruction->control));
		break;
	case DO_FORGET:
		describe_items(out, "forget", instruction->items);
		break;
	case DO_FINALIZE:
		describe_items(out, "FINALIZE", instruction->items);
		break;
	case DO_INERROR:
		describe_worded(out, "INERROR", instruction->text);
		break;
	case DO_RETURN:
		buffer_append_string(out, "RETURN");
		break;
	}
}

void
plan_free(struct plan *plan)
{
	if (plan == NULL)
		return;
	for (size_t i = 0; i < plan->regexes.count; i++)
		regex_free(plan->regexes.items[i]);
	free(plan->regexes.items);
	free(plan->capabilities.items);
	free(plan->instructions.items);
	free(plan->items.items);
	map_free(&plan->definitions);
	rulebook_free(&plan->checks);
	rulebook_free(&plan->branches);
	arena_free(&plan->arena);
	free(plan);
}
