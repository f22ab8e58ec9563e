/* yaml_node.c - look into a tree of YAML, and complain of what is not as expected. */
#include <strings.h>

#include "base/number.h"
#include "term/yaml.h"

bool
node_fail(struct diag *diag, const struct yaml_node *node, const char *format, ...)
{
	struct buffer message = { 0 };
	va_list args;

	va_start(args, format);
	buffer_vformat(&message, format, args);
	va_end(args);
	diag_error(diag, node->at, "%s", buffer_string(&message));
	if (node->source != NULL)
		diag_quote(diag, node->source, node->offset);
	buffer_free(&message);
	return false;
}

bool
node_is(const struct yaml_node *node, const char *text)
{
	return node != NULL && span_equal(node->text, span_of(text));
}

const struct yaml_node *
node_find(const struct yaml_node *mapping, const char *key)
{
	const struct yaml_node *value = mapping->first;

	while (value != NULL && !node_is(value->key, key))
		value = value->next;
	return value;
}

const struct yaml_node *
node_first(const struct yaml_node *one_or_list)
{
	return one_or_list != NULL && one_or_list->kind == NODE_LIST ? one_or_list->first
	                                                             : one_or_list;
}

const struct yaml_node *
node_next(const struct yaml_node *one_or_list, const struct yaml_node *item)
{
	return item == one_or_list ? NULL : item->next;
}

size_t
node_count(const struct yaml_node *node)
{
	size_t count = 0;

	if (node == NULL || node->kind == NODE_TEXT)
		return node != NULL;
	for (node = node->first; node != NULL; node = node->next)
		count++;
	return count;
}

/* As in a log, 007 and +7 keep their text. */
static struct value
text_value(const struct yaml_node *node, struct arena *arena)
{
	const char *digits = node->text.bytes + (node->text.bytes[0] == '-');
	double real;

	if (!node->is_plain || !is_digit(digits[0]) || (digits[0] == '0' && is_digit(digits[1])))
		return value_atom(arena, node->text);
	if (digits[strspn(digits, "0123456789")] == '\0')
		return value_from_digits(arena, node->text);
	return float_parse(node->text, &real) ? value_from_float(arena, real)
	                                      : value_atom(arena, node->text);
}

/* The loader has capped the depth. */
struct value
node_value(const struct yaml_node *node, struct arena *arena)
{
	struct value list = NIL, *end = &list;

	if (node->kind == NODE_TEXT)
		return text_value(node, arena);
	for (const struct yaml_node *part = node->first; part != NULL; part = part->next) {
		struct value item = node_value(part, arena);

		if (part->key != NULL)
			item =
			    value_pair(arena, ATOM("="), value_atom(arena, part->key->text), item);
		value_list_append(arena, &end, item);
	}
	return node->kind == NODE_LIST ? list : COMPOUND(arena, ATOM("json"), list);
}

bool
node_expect(const struct yaml_node *node, enum yaml_kind kind, struct diag *diag)
{
	static const char *const kinds[] = { "text", "a list", "a mapping of `key: value`" };

	if (node == NULL)
		return true;
	if (node->kind == NODE_TEXT && node->text.length == 0)
		return node_fail(diag, node->key != NULL ? node->key : node,
		                 "expected %s, but this is empty", kinds[kind]);
	return node->kind == kind ||
	       node_fail(diag, node, "expected %s, but this is %s%s", kinds[kind],
	                 kinds[node->kind],
	                 kind == NODE_TEXT ? ": if it is meant as text, quote this" : "");
}

static bool
check_key(const struct yaml_node *value, const char *keys, struct diag *diag)
{
	const struct yaml_node *key = value->key;
	struct span near = { 0 };

	for (const char *at = keys; *at != '\0'; at += strspn(at, ", ")) {
		struct span known = { at, strcspn(at, ",") };

		if (span_equal(key->text, known))
			return true;
		if (span_resembles(key->text, known))
			near = known;
		at += known.length;
	}
	if (near.length > 0)
		return node_fail(diag, key, "`%s` is no key here: did you mean `%.*s`?",
		                 key->text.bytes, SPAN_ARGS(near));
	if (value->kind == NODE_TEXT && value->text.length == 0)
		return node_fail(diag, key,
		                 "`%s` is no key here: if a comma has split a text, quote it",
		                 key->text.bytes);
	return node_fail(diag, key, "`%s` is no key here: there are %s", key->text.bytes, keys);
}

bool
node_expect_keys(const struct yaml_node *node, const char *keys, struct diag *diag)
{
	if (!node_expect(node, NODE_MAPPING, diag))
		return false;
	for (const struct yaml_node *value = node != NULL ? node->first : NULL; value != NULL;
	     value = value->next)
		if (!check_key(value, keys, diag))
			return false;
	return true;
}

bool
node_read_flag(const struct yaml_node *node, bool *flag, struct diag *diag)
{
	static const char *const spellings[] = { "false", "true", "no", "yes" };

	if (node == NULL)
		return true;
	for (size_t i = 0; i < COUNT_OF(spellings); i++)
		if (strcasecmp(node->text.bytes, spellings[i]) == 0) {
			*flag = i % 2 == 1;
			return true;
		}
	return node_fail(diag, node, "expected true or false");
}

static bool
fail_range(const struct yaml_node *node, const char *kind, double least, double most,
           struct diag *diag)
{
	if (node->key == NULL)
		return node_fail(diag, node, "expected %s from %.16g to %.16g", kind, least, most);
	return node_fail(diag, node, "`%s` takes %s from %.16g to %.16g", node->key->text.bytes,
	                 kind, least, most);
}

bool
node_read_number(const struct yaml_node *node, double least, double most, double *number,
                 struct diag *diag)
{
	return node == NULL ||
	       (node->kind == NODE_TEXT && float_parse(node->text, number) && *number >= least &&
	        *number <= most) ||
	       fail_range(node, "a number", least, most, diag);
}

bool
node_read_count(const struct yaml_node *node, size_t least, size_t most, size_t *count,
                struct diag *diag)
{
	int64_t integer;

	if (node == NULL)
		return true;
	if (node->kind != NODE_TEXT || !integer_parse(node->text, &integer) || integer < 0 ||
	    (size_t)integer < least || (size_t)integer > most)
		return fail_range(node, "a whole number", (double)least, (double)most, diag);
	*count = (size_t)integer;
	return true;
}

bool
node_read_choice(const struct yaml_node *node, const char *const *words, size_t count,
                 size_t *choice, struct diag *diag)
{
	struct buffer all = { 0 };
	const char *near = NULL;

	if (node == NULL || !node_expect(node, NODE_TEXT, diag))
		return node == NULL;
	for (size_t i = 0; i < count; i++) {
		if (node_is(node, words[i])) {
			*choice = i;
			return true;
		}
		if (span_resembles(node->text, span_of(words[i])))
			near = words[i];
	}
	if (near != NULL)
		return node_fail(diag, node, "`%s` is no choice here: did you mean `%s`?",
		                 node->text.bytes, near);
	for (size_t i = 0; i < count; i++)
		buffer_format(&all, "%s%s", i > 0 ? ", " : "", words[i]);
	node_fail(diag, node, "`%s` is no choice here: there are %s", node->text.bytes,
	          buffer_string(&all));
	buffer_free(&all);
	return false;
}
