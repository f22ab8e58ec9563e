/* charter.c - read a protocol of clauses, with those that it extends. */
#include <stdlib.h>

#include "base/number.h"
#include "clause/drafting.h"
#include "protocol/files.h"

enum { ROWS_REMEMBERED = 50000 };

static bool
check_file(const struct yaml_node *file, struct diag *diag)
{
	return node_expect_keys(
		   file,
		   "name, extends, claims, lines, read, let, session, restart, key, rules, show, remember, clauses",
		   diag) &&
	       node_expect(node_find(file, "name"), NODE_TEXT, diag) &&
	       node_expect(node_find(file, "claims"), NODE_TEXT, diag) &&
	       node_expect(node_find(file, "read"), NODE_LIST, diag) &&
	       node_expect(node_find(file, "clauses"), NODE_LIST, diag) &&
	       node_expect(node_find(file, "let"), NODE_MAPPING, diag) &&
	       node_expect(node_find(file, "rules"), NODE_MAPPING, diag) &&
	       node_expect(node_find(file, "show"), NODE_MAPPING, diag);
}

/* Calls take() on each entry of a section that no later file replaces, the bases' first. */
static bool
each_entry(struct drafting *drafting, const char *section,
           bool (*take)(struct drafting *, const struct yaml_node *))
{
	const struct lineage *lineage = &drafting->lineage;

	for (size_t i = lineage->count; i-- > 0;) {
		const struct yaml_node *mapping = node_find(lineage->files[i], section);

		for (const struct yaml_node *node = mapping != NULL ? mapping->first : NULL;
		     node != NULL; node = node->next)
			if (lineage_find_entry(lineage, section, node->key->text.bytes) == node &&
			    !take(drafting, node))
				return false;
	}
	return true;
}

/* The same for the items of a list, a file's own first. */
static bool
each_item(struct drafting *drafting, const char *section,
          bool (*take)(struct drafting *, const struct yaml_node *))
{
	for (size_t i = 0; i < drafting->lineage.count; i++) {
		const struct yaml_node *list = node_find(drafting->lineage.files[i], section);

		for (const struct yaml_node *node = node_first(list); node != NULL;
		     node = node_next(list, node))
			if (!take(drafting, node))
				return false;
	}
	return true;
}

static bool
take_let(struct drafting *drafting, const struct yaml_node *node)
{
	*ARRAY_PUSH(drafting->lets) = (struct let){ .node = node };
	return true;
}

static bool
take_rule(struct drafting *drafting, const struct yaml_node *node)
{
	struct article *rule = *ARRAY_PUSH(drafting->charter->rules) =
	    drafting_zeroed(drafting, sizeof *rule);
	struct buffer name = { 0 };

	buffer_format(&name, "%.*s/%s", SPAN_ARGS(drafting->charter->name), node->key->text.bytes);
	*rule = (struct article){ node->key->text, arena_copy(drafting->arena, buffer_span(&name)),
		                  NULL };
	buffer_free(&name);
	return (node->kind == NODE_TEXT && node->text.length == 0) ||
	       draft_phrase(drafting, node, &rule->link);
}

static bool
take_shown(struct drafting *drafting, const struct yaml_node *node)
{
	struct place *place = draft_value(drafting, node);

	*ARRAY_PUSH(drafting->charter->shown) =
	    (struct named_place){ node->key->text, .place = place };
	return place != NULL;
}

static bool
take_line(struct drafting *drafting, const struct yaml_node *node)
{
	*ARRAY_PUSH(drafting->charter->lines) =
	    (struct line_pattern){ .regex = node->text, .at = node->at };
	return node_expect(node, NODE_TEXT, drafting->diag);
}

/* Every name that is carried must be known before any path is looked up. */
static bool
take_carried_names(struct drafting *drafting, const struct yaml_node *recipe)
{
	if (!node_expect_keys(recipe, "if, as", drafting->diag))
		return false;

	const struct yaml_node *parts = node_find(recipe, "as");
	if (parts == NULL)
		return node_fail(drafting->diag, recipe, "a recipe needs `as`, which may be []");
	for (const struct yaml_node *part = node_first(parts); part != NULL;
	     part = node_next(parts, part)) {
		const struct yaml_node *with =
		    part->kind == NODE_MAPPING ? node_find(part, "with") : NULL;

		if ((!node_is(part, "self") &&
		     !node_expect_keys(part, "take, each, with, apart", drafting->diag)) ||
		    !node_expect(with, NODE_MAPPING, drafting->diag))
			return false;
		for (const struct yaml_node *node = with != NULL ? with->first : NULL; node != NULL;
		     node = node->next)
			if (drafting_carry(drafting, node->key->text) == CARRIED_MAX)
				return node_fail(drafting->diag, node->key,
				                 "recipes may carry %d names", CARRIED_MAX);
	}
	return true;
}

static bool
read_portion(struct drafting *drafting, const struct yaml_node *node, struct portion *portion)
{
	const struct yaml_node *take = node_find(node, "take"), *each = node_find(node, "each"),
			       *with = node_find(node, "with");
	struct named_place *carried = drafting_zeroed(drafting, node_count(with) * sizeof *carried);

	if (take != NULL && each != NULL)
		return node_fail(drafting->diag, each->key,
		                 "a part has `take` or `each`, not both");
	portion->is_each = each != NULL;
	portion->carried = carried;
	for (const struct yaml_node *value = with != NULL ? with->first : NULL; value != NULL;
	     value = value->next) {
		*carried = (struct named_place){ value->key->text,
			                         drafting_carry(drafting, value->key->text),
			                         draft_value(drafting, value) };
		if (carried++->place == NULL)
			return false;
		portion->carried_count++;
	}
	return (take == each ||
	        (portion->source = draft_value(drafting, take != NULL ? take : each)) != NULL) &&
	       node_read_flag(node_find(node, "apart"), &portion->is_apart, drafting->diag);
}

static bool
take_recipe(struct drafting *drafting, const struct yaml_node *node)
{
	const struct yaml_node *parts = node_find(node, "as");
	struct unwrapping recipe = { 0 };
	const struct portion **end = &recipe.portions;

	for (const struct yaml_node *part = node_first(parts); part != NULL;
	     part = node_next(parts, part)) {
		struct portion *portion = drafting_zeroed(drafting, sizeof *portion);

		if (!read_portion(drafting, part, portion))
			return false;
		*end = portion;
		end = &portion->next;
	}
	if (!draft_test(drafting, node_find(node, "if"), &recipe.test))
		return false;
	*ARRAY_PUSH(drafting->charter->unwrappings) = recipe;
	return true;
}

static bool
read_settings(struct drafting *drafting)
{
	struct charter *charter = drafting->charter;
	const struct lineage *lineage = &drafting->lineage;
	const struct yaml_node *session = lineage_find(lineage, "session"),
			       *key = lineage_find(lineage, "key");
	const struct yaml_node *remember = lineage_find(lineage, "remember");
	int64_t rows = ROWS_REMEMBERED;

	if (remember != NULL && (!integer_parse(remember->text, &rows) || rows < 1))
		return node_fail(drafting->diag, remember, "expected a whole number above zero");
	charter->rows_remembered = (size_t)rows;
	for (const struct yaml_node *name = node_first(key); name != NULL;
	     name = node_next(key, name)) {
		struct place *place = node_expect(name, NODE_TEXT, drafting->diag)
		                          ? draft_path(drafting, name->text, name)
		                          : NULL;

		if (place == NULL)
			return false;
		*ARRAY_PUSH(charter->key) = (struct named_place){ name->text, .place = place };
	}
	return (session == NULL || (charter->session = draft_value(drafting, session)) != NULL) &&
	       draft_test(drafting, lineage_find(lineage, "restart"), &charter->restart);
}

static bool
check_columns(const struct charter *charter, struct diag *diag)
{
	for (size_t i = 0; i < charter->sheets.count; i++) {
		const struct sheet *sheet = charter->sheets.items[i];

		for (const struct sheet_column *column = sheet->columns.items;
		     column != NULL && column < sheet->columns.items + sheet->columns.count;
		     column++)
			if (!column->is_set)
				return node_fail(diag, column->read_at,
				                 "no clause sets the column `%s` of `%s`",
				                 column->name.bytes, sheet->name.bytes);
	}
	return true;
}

static bool
draft_all(struct drafting *drafting)
{
	struct charter *charter = drafting->charter;
	const struct charter_clause **end = &charter->clauses;

	for (size_t i = 0; i < drafting->lineage.count; i++)
		if (!check_file(drafting->lineage.files[i], drafting->diag))
			return false;
	for (size_t i = 0; i < drafting->lineage.count; i++)
		charter->fingerprint =
		    node_fingerprint(drafting->lineage.files[i], charter->fingerprint);
	charter->name = protocol_name_of(drafting->lineage.files[0], drafting->arena);
	charter->message = drafting_zeroed(drafting, sizeof *charter->message);
	drafting_carry(drafting, SPAN("time"));
	drafting_carry(drafting, SPAN("batch"));
	drafting_carry(drafting, SPAN("unreadable"));
	drafting_carry(drafting, SPAN("apart"));
	if (!each_item(drafting, "read", take_carried_names) ||
	    !each_entry(drafting, "let", take_let))
		return false;
	charter->carried_count = drafting->carried.count;
	for (size_t i = 0; i < drafting->lets.count; i++)
		if (draft_let(drafting, &drafting->lets.items[i]) == NULL)
			return false;
	if (!each_entry(drafting, "rules", take_rule) ||
	    !each_entry(drafting, "show", take_shown) || !each_item(drafting, "lines", take_line) ||
	    !each_item(drafting, "read", take_recipe) || !read_settings(drafting))
		return false;
	for (size_t i = drafting->lineage.count; i-- > 0;)
		if (!draft_clauses(drafting, node_find(drafting->lineage.files[i], "clauses"),
		                   &end))
			return false;
	return check_columns(charter, drafting->diag);
}

struct charter *
charter_load(const char *name_or_path, size_t max_depth, struct diag *diag)
{
	struct charter *charter = memory_zeroed(1, sizeof *charter);
	struct drafting drafting = { charter, &charter->conditions.vocabulary.arena, .diag = diag };
	bool is_loaded =
	    lineage_read(&drafting.lineage, name_or_path, max_depth, drafting.arena, diag) &&
	    draft_all(&drafting);

	free(drafting.lets.items);
	free(drafting.carried.items);
	if (is_loaded)
		return charter;
	charter_free(charter);
	return NULL;
}

void
charter_free(struct charter *charter)
{
	if (charter == NULL)
		return;
	for (size_t i = 0; i < charter->sheets.count; i++)
		free(charter->sheets.items[i]->columns.items);
	free(charter->sheets.items);
	free(charter->debts.items);
	free(charter->lines.items);
	free(charter->unwrappings.items);
	free(charter->rules.items);
	free(charter->key.items);
	free(charter->shown.items);
	rulebook_free(&charter->conditions);
	free(charter);
}
