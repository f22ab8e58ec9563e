/* load_client.c - read a client's file. */
#include "bundled/bundled.h"
#include "guide/client.h"

static bool
read_holding(struct holding *holding, const struct yaml_node *node, struct arena *arena,
             struct diag *diag)
{
	*holding = (struct holding){ .name = word_of_text(arena, node->key->text) };
	if (node->kind != NODE_MAPPING) {
		holding->json = node_json(node, arena);
		return true;
	}

	const struct yaml_node *value = node_find(node, "value");
	if (value != NULL)
		holding->json = node_json(value, arena);
	return node_expect_keys(node, "value, aliases, type, type-aliases, prefer", diag) &&
	       word_read(node_find(node, "type"), &holding->type, arena, diag) &&
	       words_read(node_find(node, "aliases"), false, &holding->aliases, arena, diag) &&
	       words_read(node_find(node, "type-aliases"), false, &holding->type_aliases, arena,
	                  diag) &&
	       words_read(node_find(node, "prefer"), true, &holding->preferred, arena, diag);
}

static bool
read_interruption(struct interruption *interruption, const struct yaml_node *list,
                  struct arena *arena, struct diag *diag)
{
	const struct yaml_node *pause = NULL;

	interruption->name = list->key->text;
	if (!words_read(list, false, &interruption->asks, arena, diag))
		return false;
	for (const struct yaml_node *node = node_first(list); node != NULL;
	     node = node_next(list, node)) {
		enum performative performative = performative_named(node->text);

		if (performative != PERF_STATUS && !performative_is_control(performative))
			return node_fail(diag, node,
			                 "expected Status, Pause, Resume, Restart or Cancel");
		if (performative != PERF_STATUS && performative != PERF_RESTART)
			pause = performative == PERF_PAUSE ? node : NULL;
	}
	return pause == NULL ||
	       node_fail(diag, pause,
	                 "a Resume or a Cancel must follow, or the dialogue would stop here");
}

static bool
read_mappings(struct profile *profile, const struct yaml_node *root, struct arena *arena,
              struct diag *diag)
{
	const struct yaml_node *values = node_find(root, "values"),
			       *interrupt = node_find(root, "interrupt");

	if (!node_expect(values, NODE_MAPPING, diag) || !node_expect(interrupt, NODE_MAPPING, diag))
		return false;
	profile->holdings = arena_allocate(arena, node_count(values) * sizeof *profile->holdings);
	for (const struct yaml_node *node = values != NULL ? values->first : NULL; node != NULL;
	     node = node->next)
		if (!read_holding(&profile->holdings[profile->holding_count++], node, arena, diag))
			return false;
	profile->interruptions =
	    arena_allocate(arena, node_count(interrupt) * sizeof *profile->interruptions);
	for (const struct yaml_node *node = interrupt != NULL ? interrupt->first : NULL;
	     node != NULL; node = node->next)
		if (!read_interruption(&profile->interruptions[profile->interruption_count++], node,
		                       arena, diag))
			return false;
	return true;
}

bool
profile_load(struct profile *profile, const char *path, size_t max_depth, struct arena *arena,
             struct diag *diag)
{
	const struct source *source = source_read(path, arena, diag);
	const struct yaml_node *root =
	    source != NULL ? yaml_read(source, max_depth, arena, diag) : NULL;

	*profile = (struct profile){ word_of_text(arena, SPAN("client")),
		                     .provider = word_of_text(arena, SPAN("guide")) };
	if (root == NULL ||
	    !node_expect_keys(root, "name, provider, request, goals, values, refuse, interrupt",
	                      diag) ||
	    !word_read(node_find(root, "name"), &profile->name, arena, diag) ||
	    !word_read(node_find(root, "provider"), &profile->provider, arena, diag) ||
	    !words_read(node_find(root, "request"), false, &profile->requests, arena, diag) ||
	    !words_read(node_find(root, "goals"), false, &profile->goals, arena, diag) ||
	    !words_read(node_find(root, "refuse"), false, &profile->refusals, arena, diag) ||
	    !read_mappings(profile, root, arena, diag))
		return false;
	if (profile->requests.count == 0 && profile->goals.count > 0)
		profile->requests = (struct words){ profile->goals.items, 1 };
	if (span_equal(profile->name.text, profile->provider.text))
		return node_fail(diag, root, "the client and the provider need different names");
	return profile->requests.count > 0 ||
	       node_fail(diag, root, "a client needs a `request`, or `goals`");
}
