/* draft_clauses.c - read clauses. */
#include <stdlib.h>

#include "clause/drafting.h"

struct changes {
	struct row_change *items;
	size_t count, capacity;
};

static bool
read_rows(struct drafting *drafting, const struct yaml_node *list, enum row_change_kind kind,
          struct changes *changes)
{
	for (const struct yaml_node *name = node_first(list); name != NULL;
	     name = node_next(list, name)) {
		struct place *row = draft_row(drafting, name);

		if (row == NULL)
			return false;
		*ARRAY_PUSH(*changes) = (struct row_change){ kind, row, .sheet = row->sheet };
	}
	return true;
}

static bool
read_lapses(struct drafting *drafting, const struct yaml_node *list, struct changes *changes)
{
	const struct charter *charter = drafting->charter;

	for (const struct yaml_node *name = node_first(list); name != NULL;
	     name = node_next(list, name)) {
		size_t i = 0;

		while (i < charter->sheets.count &&
		       !span_equal(charter->sheets.items[i]->name, name->text))
			i++;
		if (i == charter->sheets.count)
			return node_fail(drafting->diag, name,
			                 "no row under `let` is of such a table");
		*ARRAY_PUSH(*changes) =
		    (struct row_change){ CHANGE_LAPSE, .sheet = charter->sheets.items[i] };
	}
	return true;
}

static bool
read_settings(struct drafting *drafting, const struct yaml_node *rows, struct changes *changes)
{
	if (!node_expect(rows, NODE_MAPPING, drafting->diag))
		return false;
	for (const struct yaml_node *columns = rows != NULL ? rows->first : NULL; columns != NULL;
	     columns = columns->next) {
		struct place *row = draft_row(drafting, columns->key);

		if (row == NULL || !node_expect(columns, NODE_MAPPING, drafting->diag))
			return false;
		if (columns->first == NULL)
			*ARRAY_PUSH(*changes) =
			    (struct row_change){ CHANGE_SET, row, .sheet = row->sheet };
		for (const struct yaml_node *node = columns->first; node != NULL;
		     node = node->next) {
			struct place *value = draft_value(drafting, node);

			if (value == NULL)
				return false;
			*ARRAY_PUSH(*changes) =
			    (struct row_change){ CHANGE_SET, row, row->sheet,
				                 draft_column(row->sheet, node->key->text, NULL),
				                 value };
		}
	}
	return true;
}

static bool
read_changes(struct drafting *drafting, const struct yaml_node *node, struct charter_clause *clause)
{
	const struct yaml_node *owe = node_find(node, "owe");
	struct changes changes = { 0 };
	bool is_read = read_lapses(drafting, node_find(node, "lapse"), &changes) &&
	               read_rows(drafting, node_find(node, "drop"), CHANGE_DROP, &changes) &&
	               read_settings(drafting, node_find(node, "set"), &changes) &&
	               read_rows(drafting, node_find(node, "settle"), CHANGE_SETTLE, &changes) &&
	               node_expect(owe, NODE_TEXT, drafting->diag) &&
	               read_rows(drafting, owe, CHANGE_OWE, &changes);

	if (is_read && changes.count > 0) {
		size_t size = changes.count * sizeof *changes.items;

		clause->changes =
		    memcpy(arena_allocate(drafting->arena, size), changes.items, size);
		clause->change_count = changes.count;
		clause->owed = owe != NULL ? changes.items[changes.count - 1].row : NULL;
	}
	free(changes.items);
	return is_read;
}

static bool
read_finding(struct drafting *drafting, const struct yaml_node *node, struct charter_clause *clause)
{
	const struct yaml_node *violation = node_find(node, "violation"),
			       *warning = node_find(node, "warning");
	const struct yaml_node *name = violation != NULL ? violation : warning,
			       *see = node_find(node, "see");
	const struct charter *charter = drafting->charter;

	if (name == NULL)
		return (clause->owed == NULL && see == NULL && node_find(node, "why") == NULL) ||
		       node_fail(drafting->diag, node,
		                 "`owe`, `why` and `see` need a `violation` or a `warning`");
	if (violation != NULL && warning != NULL)
		return node_fail(drafting->diag, warning->key,
		                 "a clause has a `violation` or a `warning`, not both");
	clause->verdict = violation != NULL ? VERDICT_VIOLATION : VERDICT_WARNING;
	for (size_t i = 0; i < charter->rules.count; i++)
		if (span_equal(charter->rules.items[i]->name, name->text))
			clause->rule = charter->rules.items[i];
	if (clause->rule == NULL)
		return node_fail(drafting->diag, name, "there is no such rule under `rules`");
	if (node_find(node, "why") == NULL)
		return node_fail(drafting->diag, node, "this needs a `why`");
	return draft_phrase(drafting, node_find(node, "why"), &clause->why) &&
	       (see == NULL || (clause->see = draft_row(drafting, see)) != NULL);
}

static bool
read_list(struct drafting *drafting, const struct yaml_node *list,
          const struct charter_clause **first)
{
	return draft_clauses(drafting, list, &first);
}

static bool
read_cases(struct drafting *drafting, const struct yaml_node *node, struct charter_clause *clause)
{
	const struct yaml_node *on = node_find(node, "on"), *cases = node_find(node, "cases");
	ARRAY(struct clause_case) all = { 0 };

	if (on == NULL || cases == NULL)
		return on == cases ||
		       node_fail(drafting->diag, node, "`on` and `cases` go together");

	bool is_read = (clause->on = draft_value(drafting, on)) != NULL &&
	               node_expect(cases, NODE_MAPPING, drafting->diag);
	for (const struct yaml_node *list = cases->first; is_read && list != NULL;
	     list = list->next) {
		const struct charter_clause *first = NULL;

		is_read = read_list(drafting, list, &first);
		for (struct span rest = list->key->text; rest.length > 0;) {
			struct yaml_node word = *list->key;

			word.text = arena_copy(drafting->arena, span_take_until(&rest, ','));
			for (; word.text.bytes[0] == ' '; word.text.length--)
				word.text.bytes++;
			*ARRAY_PUSH(all) =
			    (struct clause_case){ node_value(&word, drafting->arena), first };
		}
	}
	if (all.count > 0)
		clause->cases =
		    memcpy(arena_allocate(drafting->arena, all.count * sizeof *all.items),
		           all.items, all.count * sizeof *all.items);
	clause->case_count = all.count;
	free(all.items);
	return is_read;
}

/* The loader of YAML has capped the depth. */
bool
draft_clauses(struct drafting *drafting, const struct yaml_node *list,
              const struct charter_clause ***end)
{
	for (const struct yaml_node *node = node_first(list); node != NULL;
	     node = node_next(list, node)) {
		struct charter_clause *clause = drafting_zeroed(drafting, sizeof *clause);

		if (!node_expect_keys(
			node,
			"if, violation, warning, why, see, set, drop, owe, settle, lapse, then, else, on, cases, stop",
			drafting->diag) ||
		    !draft_test(drafting, node_find(node, "if"), &clause->test) ||
		    !read_changes(drafting, node, clause) ||
		    !read_finding(drafting, node, clause) ||
		    !read_list(drafting, node_find(node, "then"), &clause->then) ||
		    !read_list(drafting, node_find(node, "else"), &clause->otherwise) ||
		    !read_cases(drafting, node, clause) ||
		    !node_read_flag(node_find(node, "stop"), &clause->stops, drafting->diag))
			return false;
		if (clause->owed != NULL) {
			clause->fingerprint = node_fingerprint(node, 0);
			*ARRAY_PUSH(drafting->charter->debts) = clause;
		}
		**end = clause;
		*end = &clause->next;
	}
	return true;
}
