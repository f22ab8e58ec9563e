/* load.c - load a protocol: its machine, and then its names, recipes and rules. */
#include <stdlib.h>

#include "protocol/draft.h"
#include "protocol/files.h"
#include "protocol/guard.h"
#include "temporal/rulebook.h"

/* Unless it says otherwise, a specialisation answers to whatever its base does. */
static void
read_names(const struct draft *draft)
{
	struct protocol *protocol = draft->loading->protocol;
	const struct yaml_node *names = NULL;

	for (size_t i = draft->layers.count; i-- > 0 && names == NULL;) {
		const struct yaml_node *layer = draft->layers.items[i];
		struct span name = protocol_name_of(layer, draft->loading->arena);

		if (i + 1 == draft->layers.count)
			protocol->name = name;
		else if (bundled_find("bases", name.bytes) == NULL)
			*ARRAY_PUSH(protocol->answers_to) = name;
		names = node_find(layer, "answers-to");
	}
	for (const struct yaml_node *name = node_first(names); name != NULL;
	     name = node_next(names, name))
		*ARRAY_PUSH(protocol->answers_to) = name->text;
}

static bool
read_derivation(struct draft *draft, const struct yaml_node *node, struct derivation *derivation)
{
	if (node == NULL)
		return true;
	if (!node_expect(node, NODE_TEXT, draft->loading->diag))
		return false;
	if (node->text.bytes[0] == '.')
		return draft_read_path(draft, node, &derivation->path);
	derivation->constant = node_value(node, draft->loading->arena);
	return true;
}

static bool
read_record_guard(struct draft *draft, const struct yaml_node *node, const struct guard **guard)
{
	struct protocol *protocol = draft->loading->protocol;

	if (!guard_read(protocol, node, guard, draft->loading->diag))
		return false;
	return node == NULL ||
	       protocol->guards.rules.items[protocol->guards.rules.count - 1].variable_count == 0 ||
	       node_fail(draft->loading->diag, node,
	                 "a record is read before its conversation is known, so there are no "
	                 "variables here");
}

static bool
read_recipe(struct draft *draft, const struct yaml_node *entry)
{
	static const char *const parts[PART_COUNT] = { "act",          "sender", "receiver",
		                                       "conversation", "intent", "reply-with",
		                                       "in-reply-to" };
	struct protocol *protocol = draft->loading->protocol;
	struct diag *diag = draft->loading->diag;
	struct recipe *recipe = ARRAY_PUSH(protocol->recipes);

	*recipe = (struct recipe){ 0 };
	if (!node_expect_keys(
		entry, "if, act, sender, receiver, conversation, intent, reply-with, in-reply-to",
		diag))
		return false;
	for (size_t i = 0; i < PART_COUNT; i++)
		if (!read_derivation(draft, node_find(entry, parts[i]), &recipe->parts[i]))
			return false;
	return read_record_guard(draft, node_find(entry, "if"), &recipe->guard);
}

/* An event is named by its act's very word, so a rule that spells it otherwise would never fire. */
static bool
check_events(struct draft *draft, const struct vocabulary *vocabulary,
             const struct yaml_node *formula)
{
	for (size_t i = 0; i < vocabulary->used.count; i++) {
		const struct symbol *symbol = vocabulary->used.items[i];
		struct yaml_node name = *formula;

		name.text = arena_copy(draft->loading->arena, value_text(&symbol->atom));

		struct value act = draft_act(draft, name.text, false);
		if ((symbol->usages & USED_AS_NAME) &&
		    !(value_exists(act) && value_equal_atomic(act, symbol->atom)))
			return draft_refuse_act(draft, &name);
	}
	return true;
}

static bool
read_rule(struct draft *draft, const struct yaml_node *formula)
{
	struct rulebook *book = &draft->loading->protocol->rules;
	struct diag *diag = draft->loading->diag;

	for (size_t i = 0; i < book->rules.count; i++)
		if (span_equal(book->rules.items[i].name, formula->key->text))
			return true;
	return node_expect(formula, NODE_TEXT, diag) &&
	       rulebook_add(book, formula->key->text, formula->text, formula->source,
	                    formula->offset, diag) &&
	       check_events(draft, &book->vocabulary, formula);
}

/* The last layer goes first: its recipes are tried first, and its rules hide their namesakes. */
struct protocol *
protocol_load(const char *name_or_path, size_t max_depth, struct diag *diag)
{
	struct protocol *protocol = memory_zeroed(1, sizeof *protocol);
	struct loading loading = { protocol, &protocol->guards.vocabulary.arena, .diag = diag,
		                   .max_depth = max_depth };
	struct draft draft = { .loading = &loading };
	bool is_loaded =
	    draft_load(&draft, name_or_path, NULL) &&
	    draft_read_each(&draft, "read", read_recipe) &&
	    read_record_guard(&draft, draft_setting(&draft, "claims"), &protocol->claim) &&
	    draft_read_each(&draft, "rules", read_rule) &&
	    node_read_flag(draft_setting(&draft, "reply-by"), &protocol->heeds_reply_by, diag);

	if (is_loaded) {
		memcpy(protocol->roles, draft.roles, sizeof draft.roles);
		read_names(&draft);
		draft_finish(&draft);
		is_loaded = !draft_is_exchange(&draft) || draft_read_exchange(&draft);
	}
	draft_free(&draft);
	free(loading.open_files.items);
	if (is_loaded)
		return protocol;
	protocol_free(protocol);
	return NULL;
}
