/* load_layers.c - read a protocol's file and those that it extends, and build their machine. */
#include <stdlib.h>

#include "protocol/draft.h"
#include "protocol/files.h"

enum { NESTING_MAX = 32, FILES_MAX = 1000 };

/* The first part of a list or mapping that may be absent. */
static const struct yaml_node *
first_under(const struct yaml_node *mapping, const char *key)
{
	const struct yaml_node *node = node_find(mapping, key);

	return node != NULL ? node->first : NULL;
}

static bool
check_names(const struct yaml_node *names, struct diag *diag)
{
	for (const struct yaml_node *name = node_first(names); name != NULL;
	     name = node_next(names, name))
		if (!node_expect(name, NODE_TEXT, diag))
			return false;
	return true;
}

static bool
check_layer(const struct yaml_node *layer, struct diag *diag)
{
	const char *keys =
	    "name, extends, answers-to, roles, acts, reply-by, read, claims, start, states, "
	    "moves, rules, exchange, questions";

	if (node_find(layer, "clauses") != NULL)
		return node_fail(diag, node_find(layer, "clauses")->key,
		                 "a protocol of clauses cannot be embedded, or read from a pipe");
	return node_expect_keys(layer, keys, diag) &&
	       node_expect(node_find(layer, "name"), NODE_TEXT, diag) &&
	       node_expect(node_find(layer, "extends"), NODE_TEXT, diag) &&
	       check_names(node_find(layer, "answers-to"), diag) &&
	       check_names(node_find(layer, "roles"), diag) &&
	       check_names(node_find(layer, "acts"), diag) &&
	       node_expect(node_find(layer, "read"), NODE_LIST, diag) &&
	       node_expect(node_find(layer, "states"), NODE_MAPPING, diag) &&
	       node_expect(node_find(layer, "moves"), NODE_LIST, diag) &&
	       node_expect(node_find(layer, "rules"), NODE_MAPPING, diag);
}

/* identity is the same for a file by whatever path it is reached. */
static bool
enter_file(struct loading *loading, const char *identity, const struct yaml_node *from)
{
	*ARRAY_PUSH(loading->open_files) = identity;
	if (from == NULL)
		return true;
	for (size_t i = 0; i + 1 < loading->open_files.count; i++)
		if (strcmp(loading->open_files.items[i], identity) == 0)
			return node_fail(loading->diag, from,
			                 "this is a cycle: %s would extend or embed itself",
			                 from->text.bytes);
	return (loading->open_files.count <= NESTING_MAX && ++loading->file_count < FILES_MAX) ||
	       node_fail(loading->diag, from,
	                 "a protocol may extend and embed %d deep, and %d files in all",
	                 NESTING_MAX, FILES_MAX);
}

static const struct yaml_node *
read_file(struct loading *loading, const char *name, const struct yaml_node *from)
{
	const struct bundled_file *file =
	    from != NULL ? protocol_find_bundled("bases", span_of(name)) : NULL;

	if (file == NULL)
		file = protocol_find_bundled("protocols", span_of(name));

	const struct source *source =
	    file != NULL
		? &file->source
		: bundled_resolve("protocols", name, from != NULL ? from->source->path : NULL,
	                          from != NULL ? from->at : NOWHERE, loading->arena, loading->diag);
	if (source == NULL)
		return NULL;

	if (!enter_file(loading, source_identity(source, loading->arena).bytes, from))
		return NULL;

	const struct yaml_node *layer =
	    yaml_read(source, loading->max_depth, loading->arena, loading->diag);
	if (layer == NULL || !check_layer(layer, loading->diag))
		return NULL;
	loading->protocol->fingerprint = node_fingerprint(layer, loading->protocol->fingerprint);
	return layer;
}

static bool
read_layers(struct draft *draft, const char *name, const struct yaml_node *from)
{
	const struct yaml_node *layer = read_file(draft->loading, name, from);

	if (layer == NULL)
		return false;

	/* A base is done with here: what this file embeds may have the same one. */
	const struct yaml_node *base = node_find(layer, "extends");
	size_t depth = draft->loading->open_files.count;
	if (base != NULL && !read_layers(draft, base->text.bytes, base))
		return false;
	draft->loading->open_files.count = depth;
	*ARRAY_PUSH(draft->layers) = layer;
	return true;
}

const struct yaml_node *
draft_setting(const struct draft *draft, const char *key)
{
	const struct yaml_node *node = NULL;

	for (size_t i = draft->layers.count; i-- > 0 && node == NULL;)
		node = node_find(draft->layers.items[i], key);
	return node;
}

bool
draft_read_pair(const struct yaml_node *list, struct span *pair)
{
	const struct yaml_node *first = list->kind == NODE_LIST ? list->first : NULL;

	if (first == NULL || first->next == NULL || first->next->next != NULL ||
	    first->kind != NODE_TEXT || first->next->kind != NODE_TEXT ||
	    protocol_names_equal(first->text, first->next->text))
		return false;
	pair[0] = first->text;
	pair[1] = first->next->text;
	return true;
}

bool
draft_read_roles(struct draft *draft, const struct yaml_node *layer)
{
	const struct yaml_node *roles = node_find(layer, "roles");

	if (layer == draft->layers.items[0]) {
		draft->roles[INITIATOR] = SPAN("initiator");
		draft->roles[PARTICIPANT] = SPAN("participant");
	}
	return roles == NULL || draft_read_pair(roles, draft->roles) ||
	       node_fail(draft->loading->diag, roles,
	                 "expected two roles, the initiator's first: [buyer, seller]");
}

static bool
declare_layer(struct draft *draft, const struct yaml_node *layer)
{
	const struct yaml_node *acts = node_find(layer, "acts");

	if (!draft_read_roles(draft, layer))
		return false;
	draft->has_declared_acts |= acts != NULL;
	for (const struct yaml_node *act = node_first(acts); act != NULL;
	     act = node_next(acts, act))
		if (!value_exists(draft_act(draft, act->text, true)))
			return draft_refuse_act(draft, act);
	for (const struct yaml_node *move = first_under(layer, "moves"); move != NULL;
	     move = move->next)
		if (!draft_declare_move(draft, move))
			return false;
	for (const struct yaml_node *state = first_under(layer, "states"); state != NULL;
	     state = state->next)
		if (!draft_set_options(draft, state))
			return false;
	return true;
}

static bool
add_moves(struct draft *draft, const struct yaml_node *layer)
{
	if (!draft_read_roles(draft, layer))
		return false;
	for (const struct yaml_node *move = first_under(layer, "moves"); move != NULL;
	     move = move->next)
		if (!draft_add_move(draft, move, layer))
			return false;
	return true;
}

static bool
each_layer(struct draft *draft, bool (*read)(struct draft *draft, const struct yaml_node *layer))
{
	for (size_t i = 0; i < draft->layers.count; i++)
		if (!read(draft, draft->layers.items[i]))
			return false;
	return true;
}

static bool
can_open(const struct draft_stage *first)
{
	for (size_t i = 0; i < first->rows.count; i++)
		if (first->rows.items[i].move.from == INITIATOR &&
		    first->rows.items[i].move.stand_in_count == 0)
			return true;
	return false;
}

bool
draft_is_exchange(const struct draft *draft)
{
	return draft_setting(draft, "questions") != NULL ||
	       draft_setting(draft, "exchange") != NULL;
}

/* All states and variables are known before any move is placed, so that a base's `any` takes in
 * the states of what extends it, and a guard may test what a later move sets. */
static bool
build(struct draft *draft)
{
	const struct yaml_node *top = draft->layers.items[draft->layers.count - 1];
	const struct yaml_node *start = draft_setting(draft, "start");
	struct draft_stage *first;

	if (start == NULL)
		first = draft_stage(draft, SPAN("0"), top->at);
	else if (!draft_read_state(draft, start, &first))
		return false;
	if (!each_layer(draft, declare_layer))
		return false;
	if (draft_is_exchange(draft))
		return true;
	if (!draft_embed(draft) || !each_layer(draft, add_moves) || !draft_fall_through(draft))
		return false;
	if (!can_open(first))
		return node_fail(
		    draft->loading->diag, start != NULL ? start : top,
		    "the initiator has no move in state %s, so nothing can open a conversation: add "
		    "one, or name the first state with `start`",
		    first->state.name.bytes);
	return draft_write_crossings(draft);
}

bool
draft_load(struct draft *draft, const char *name_or_path, const struct yaml_node *from)
{
	size_t depth = draft->loading->open_files.count;
	bool is_loaded = read_layers(draft, name_or_path, from) && build(draft);

	draft->loading->open_files.count = depth;
	return is_loaded && (from == NULL || !draft_is_exchange(draft) ||
	                     node_fail(draft->loading->diag, from,
	                               "a protocol that has `questions` cannot be embedded"));
}

bool
draft_read_each(struct draft *draft, const char *key,
                bool (*read)(struct draft *, const struct yaml_node *))
{
	for (size_t i = draft->layers.count; i-- > 0;)
		for (const struct yaml_node *entry = first_under(draft->layers.items[i], key);
		     entry != NULL; entry = entry->next)
			if (!read(draft, entry))
				return false;
	return true;
}
