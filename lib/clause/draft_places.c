/* draft_places.c - turn paths, values and the names under `let` into places. */
#include "clause/drafting.h"

enum { NAMES_DEPTH_MAX = 100, PATH_MAX_LENGTH = 1000 };

void *
drafting_zeroed(struct drafting *drafting, size_t size)
{
	return memset(arena_allocate(drafting->arena, size), 0, size);
}

static struct place *
new_place(struct drafting *drafting, enum place_kind kind)
{
	struct place *place = drafting_zeroed(drafting, sizeof *place);

	place->kind = kind;
	return place;
}

size_t
draft_column(struct sheet *sheet, struct span name, const struct yaml_node *read_at)
{
	size_t i = 0;

	while (i < sheet->columns.count && !span_equal(sheet->columns.items[i].name, name))
		i++;
	if (i == sheet->columns.count)
		*ARRAY_PUSH(sheet->columns) = (struct sheet_column){ name, .read_at = read_at };
	sheet->columns.items[i].is_set |= read_at == NULL;
	return i;
}

static struct place *
member_of(struct drafting *drafting, struct place *parent, struct span key,
          const struct yaml_node *blamed)
{
	char *padded = drafting_zeroed(drafting, key.length + sizeof(uint64_t));

	span_put(padded, key);
	key.bytes = padded;
	if (parent->members == NULL)
		parent->members =
		    drafting_zeroed(drafting, MEMBER_BUCKETS * sizeof(struct place *));

	struct place **link = &parent->members[key_bucket(key)];
	while (*link != NULL && !span_equal((*link)->key, key))
		link = &(*link)->sibling;
	if (*link != NULL)
		return *link;

	struct place *member = *link =
	    new_place(drafting, parent->kind == PLACE_ROW ? PLACE_COLUMN : PLACE_MEMBER);
	member->parent = parent;
	if (parent->parent != NULL)
		parent->parent->has_grandchildren = true;
	member->root = parent->kind == PLACE_MEMBER ? parent->root : parent;
	member->key = key;
	member->head = key_head(key);
	if (parent->kind == PLACE_ROW && span_equal(key, SPAN("owes")))
		member->kind = PLACE_DEBT;
	else if (parent->kind == PLACE_ROW)
		member->number = draft_column(parent->sheet, member->key, blamed);
	return member;
}

size_t
drafting_carry(struct drafting *drafting, struct span name)
{
	size_t i = 0;

	while (i < drafting->carried.count && !span_equal(drafting->carried.items[i].name, name))
		i++;
	if (i == drafting->carried.count && i < CARRIED_MAX) {
		struct place *place = new_place(drafting, PLACE_CARRIED);

		place->number = i;
		place->other = member_of(drafting, drafting->charter->message, name, NULL);
		*ARRAY_PUSH(drafting->carried) = (struct named_place){ name, i, place };
	}
	return i;
}

static struct let *
find_let(struct drafting *drafting, struct span name)
{
	for (size_t i = 0; i < drafting->lets.count; i++)
		if (span_equal(drafting->lets.items[i].node->key->text, name))
			return &drafting->lets.items[i];
	return NULL;
}

/* The depth caps the loader's recursion. The height caps the examiner's, which goes through the
 * names that have been made already too. */
static struct place *
use_let(struct drafting *drafting, struct let *let, const struct yaml_node *blamed)
{
	struct let *user = drafting->defining;
	bool can_be_made = !let->is_in_the_making && drafting->depth < NAMES_DEPTH_MAX;

	if (can_be_made && draft_let(drafting, let) == NULL)
		return NULL;
	if (!can_be_made || let->height > NAMES_DEPTH_MAX) {
		node_fail(drafting->diag, blamed,
		          "`%s` is defined by way of itself, or of over %d other names",
		          let->node->key->text.bytes, NAMES_DEPTH_MAX);
		return NULL;
	}
	if (user != NULL && user->height <= let->height)
		user->height = let->height + 1;
	return let->place;
}

static struct place *
find_root(struct drafting *drafting, struct span name, const struct yaml_node *blamed)
{
	struct let *let = find_let(drafting, name);

	if (let != NULL && let != drafting->defining)
		return use_let(drafting, let, blamed);
	for (size_t i = 0; i < drafting->carried.count; i++)
		if (span_equal(drafting->carried.items[i].name, name))
			return drafting->carried.items[i].place;
	return member_of(drafting, drafting->charter->message, name, blamed);
}

struct place *
draft_path(struct drafting *drafting, struct span path, const struct yaml_node *blamed)
{
	if (path.length == 0 || path.length > PATH_MAX_LENGTH) {
		node_fail(drafting->diag, blamed, "a path has from 1 to %d bytes", PATH_MAX_LENGTH);
		return NULL;
	}

	struct span first = span_take_until(&path, '.');
	struct place *place =
	    first.length == 0 ? drafting->charter->message : find_root(drafting, first, blamed);
	while (place != NULL && path.length > 0)
		place = member_of(drafting, place, span_take_until(&path, '.'), blamed);
	return place;
}

/* Quotes in a path, which a condition needs round an odd key, may be there too. */
static struct span
unquoted(struct drafting *drafting, struct span path)
{
	char *bytes = arena_allocate(drafting->arena, path.length), *to = bytes;

	for (size_t i = 0; i < path.length; i++)
		if (path.bytes[i] != '"')
			*to++ = path.bytes[i];
	return span_between(bytes, to);
}

struct place *
draft_value(struct drafting *drafting, const struct yaml_node *node)
{
	if (!node_expect(node, NODE_TEXT, drafting->diag))
		return NULL;
	if (node->text.bytes[0] == '.')
		return draft_path(drafting,
		                  unquoted(drafting, (struct span){ node->text.bytes + 1,
		                                                    node->text.length - 1 }),
		                  node);

	struct place *constant = new_place(drafting, PLACE_CONSTANT);
	struct value value = node_value(node, drafting->arena);
	constant->known_for = constant->settled_for = UINT64_MAX;
	constant->datum.value =
	    value_is_atom(value) ? value_permanent_atom(drafting->arena, value) : value;
	return constant;
}

struct place *
draft_row(struct drafting *drafting, const struct yaml_node *name)
{
	struct let *let = find_let(drafting, name->text);
	struct place *place = let != NULL ? draft_let(drafting, let) : NULL;

	if (let == NULL || (place != NULL && place->kind != PLACE_ROW)) {
		node_fail(
		    drafting->diag, name,
		    "expected the name of a row, as `let` gives it with {row: TABLE, key: ...}");
		return NULL;
	}
	return place;
}

static bool
read_alternatives(struct drafting *drafting, const struct yaml_node *list, struct place *place)
{
	struct alternative *next = drafting_zeroed(drafting, (node_count(list) + 1) * sizeof *next);

	place->alternatives = next;
	for (const struct yaml_node *node = node_first(list); node != NULL;
	     node = node_next(list, node), next++) {
		const struct yaml_node *value = node;

		if (node->kind == NODE_MAPPING && place->kind == PLACE_CHOICE) {
			if (!node_expect_keys(node, "if, then", drafting->diag) ||
			    !draft_test(drafting, node_find(node, "if"), &next->test))
				return false;
			if ((value = node_find(node, "then")) == NULL)
				return node_fail(drafting->diag, node, "this needs a `then`");
		}
		if ((next->value = draft_value(drafting, value)) == NULL)
			return false;
		place->count++;
	}
	return true;
}

static struct sheet *
claim_sheet(struct drafting *drafting, struct span name, size_t key_parts)
{
	struct charter *charter = drafting->charter;

	for (size_t i = 0; i < charter->sheets.count; i++)
		if (span_equal(charter->sheets.items[i]->name, name))
			return charter->sheets.items[i];

	struct sheet *sheet = drafting_zeroed(drafting, sizeof *sheet);
	*sheet = (struct sheet){ name, charter->sheets.count, .key_parts = key_parts };
	return *ARRAY_PUSH(charter->sheets) = sheet;
}

static bool
read_row(struct drafting *drafting, const struct yaml_node *node, struct place *place)
{
	const struct yaml_node *table = node_find(node, "row"), *key = node_find(node, "key");

	if (!node_expect_keys(node, "row, key", drafting->diag) ||
	    !node_expect(table, NODE_TEXT, drafting->diag))
		return false;
	if (key == NULL || node_count(key) > ROW_KEY_PARTS_MAX)
		return node_fail(drafting->diag, node,
		                 "a row needs a `key` of up to %d values, which may be []",
		                 ROW_KEY_PARTS_MAX);
	if (!read_alternatives(drafting, key, place))
		return false;
	place->sheet = claim_sheet(drafting, table->text, place->count);
	place->row_key = drafting_zeroed(drafting, (1 + place->count) * sizeof *place->row_key);
	return place->sheet->key_parts == place->count ||
	       node_fail(drafting->diag, key, "another key of `%s` has %zu parts",
	                 table->text.bytes, place->sheet->key_parts);
}

static struct place *
read_definition(struct drafting *drafting, const struct yaml_node *node)
{
	if (node->kind == NODE_TEXT)
		return draft_value(drafting, node);

	bool is_list = node->kind == NODE_LIST || node_find(node, "then") != NULL;
	struct place *place = new_place(drafting, is_list                          ? PLACE_CHOICE
	                                          : node_find(node, "row") != NULL ? PLACE_ROW
	                                          : node_find(node, "type-of") != NULL ? PLACE_TYPE
	                                          : node_find(node, "json") != NULL    ? PLACE_JSON
	                                                                            : PLACE_TEST);
	bool is_read;

	if (is_list)
		is_read = read_alternatives(drafting, node, place);
	else if (place->kind == PLACE_ROW)
		is_read = read_row(drafting, node, place);
	else if (place->kind != PLACE_TEST)
		is_read = node_expect_keys(node, place->kind == PLACE_TYPE ? "type-of" : "json",
		                           drafting->diag) &&
		          (place->other = draft_value(drafting, node->first)) != NULL;
	else
		is_read =
		    node_expect_keys(node, "if, then, row, key, type-of, json", drafting->diag) &&
		    (node_find(node, "if") != NULL ||
		     node_fail(drafting->diag, node,
		               "expected `if`, `row`, `type-of` or `json`")) &&
		    draft_test(drafting, node_find(node, "if"), &place->test);
	return is_read ? place : NULL;
}

struct place *
draft_let(struct drafting *drafting, struct let *let)
{
	struct let *outer = drafting->defining;

	if (let->place != NULL)
		return let->place;
	drafting->defining = let;
	drafting->depth++;
	let->is_in_the_making = true;
	let->place = read_definition(drafting, let->node);
	let->is_in_the_making = false;
	drafting->depth--;
	drafting->defining = outer;
	return let->place;
}

bool
draft_phrase(struct drafting *drafting, const struct yaml_node *node, const struct phrase **phrase)
{
	if (node == NULL || !node_expect(node, NODE_TEXT, drafting->diag))
		return node == NULL;
	for (const char *at = node->text.bytes;;) {
		const char *open = strstr(at, "{."),
			   *close = open != NULL ? strchr(open, '}') : NULL;
		struct phrase *piece = drafting_zeroed(drafting, sizeof *piece);

		*phrase = piece;
		piece->text = close != NULL ? span_between(at, open) : span_of(at);
		if (close == NULL)
			return true;
		piece->path = unquoted(drafting, span_between(open + 2, close));
		if ((piece->value = draft_path(drafting, piece->path, node)) == NULL)
			return false;
		phrase = &piece->next;
		at = close + 1;
	}
}
