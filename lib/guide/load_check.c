/* load_check.c - make the checks of a plan. */
#include "base/regex.h"
#include "guide/loader.h"

enum { WEIGHT_MAX = 1000 };

const struct yaml_node *
layers_find(struct layers layers, const char *key)
{
	const struct yaml_node *node = layers.own != NULL ? node_find(layers.own, key) : NULL;

	return node == NULL && layers.shared != NULL ? node_find(layers.shared, key) : node;
}

static const struct check *
find_check(struct loader *loader, const struct yaml_node *name)
{
	enum datatype type = datatype_named(name->text);

	if (plan_find(loader->plan, SCOPE_CHECK, name->text) == NULL &&
	    (type != TYPE_COUNT || node_is(name, "NotEmpty"))) {
		struct check *check = loader_zeroed(loader, sizeof *check);

		check->refuses_blank = type == TYPE_COUNT;
		check->shape = check->type = type == TYPE_COUNT ? TYPE_SCALAR : type;
		return check;
	}

	struct plan_entry *definition = loader_resolve(
	    loader, SCOPE_CHECK, name,
	    "check of this plan, nor NotEmpty, string, integer, decimal, boolean, date, time, "
	    "dateTime, list, object or any");
	if (definition != NULL && definition->is_in_the_making) {
		node_fail(loader->diag, name, "the check `%s` takes in itself", name->text.bytes);
		return NULL;
	}
	return definition != NULL ? load_named_check(loader, definition) : NULL;
}

static bool
take_in(struct loader *loader, struct check *check, const struct yaml_node *names)
{
	for (const struct yaml_node *name = node_first(names); name != NULL;
	     name = node_next(names, name)) {
		const struct check *other = NULL;

		if (loader->check_depth <= WEIGHT_MAX && (other = find_check(loader, name)) == NULL)
			return false;
		if (other == NULL || (check->weight += other->weight + 1) > WEIGHT_MAX)
			return node_fail(loader->diag, name, "a check may take in %d others",
			                 WEIGHT_MAX);
		if (other->shape != TYPE_SCALAR)
			check->shape = other->shape;
		check->others[check->other_count++] = other;
	}
	return true;
}

/* Whether any answer of this type can be measured on a bound's scale. */
static bool
is_on_scale(enum datatype type, enum datatype scale)
{
	switch (type) {
	case TYPE_SCALAR:
	case TYPE_ANY:
		return true;
	case TYPE_INTEGER:
		return scale == TYPE_DECIMAL;
	case TYPE_DATE:
		return scale == TYPE_DATE_TIME;
	default:
		return scale == type;
	}
}

static bool
read_bound(struct loader *loader, const struct yaml_node *node, struct check *check, bool is_upper)
{
	struct bound *bound = is_upper ? &check->max : &check->min;
	enum datatype type = check->shape;

	if (node == NULL)
		return true;
	if (!bound_parse(bound, node->text, is_upper))
		return node_fail(
		    loader->diag, node,
		    "expected a number, a date such as 2027-01-31, or a time such as 09:30");
	return is_on_scale(type, bound->scale) ||
	       node_fail(loader->diag, node, "no answer of this type can be compared with this%s",
	                 type == TYPE_STRING ? ": for a length, use a regex such as '.{3,}'" : "");
}

static bool
read_bounds(struct loader *loader, struct layers layers, struct check *check)
{
	const struct yaml_node *min = layers_find(layers, "min"), *max = layers_find(layers, "max");

	if (!read_bound(loader, min, check, false) || !read_bound(loader, max, check, true))
		return false;
	return min == NULL || max == NULL ||
	       (check->min.scale == check->max.scale &&
	        quantity_compare(check->min.quantity, check->max.quantity) <= 0) ||
	       node_fail(loader->diag, max, "nothing lies between %s and this", min->text.bytes);
}

static bool
read_regex(struct loader *loader, const struct yaml_node *node, struct check *check)
{
	struct buffer error = { 0 };

	if (node == NULL || !node_expect(node, NODE_TEXT, loader->diag))
		return node == NULL;
	check->pattern = node->text;
	check->regex = regex_new_whole(node->text, &error);
	if (check->regex != NULL)
		*ARRAY_PUSH(loader->plan->regexes) = check->regex;
	else
		node_fail(loader->diag, node, "%s", buffer_string(&error));
	buffer_free(&error);
	return check->regex != NULL;
}

struct check *
load_check(struct loader *loader, struct layers layers)
{
	const struct yaml_node *type = layers_find(layers, "type"),
			       *names = layers_find(layers, "check");
	const struct yaml_node *condition = layers_find(layers, "if"),
			       *why = layers_find(layers, "why");
	struct check *check = loader_zeroed(loader, sizeof *check);

	check->others = loader_zeroed(loader, (1 + node_count(names)) * sizeof *check->others);
	if (!node_expect(type, NODE_TEXT, loader->diag) ||
	    !node_expect(why, NODE_TEXT, loader->diag) || !take_in(loader, check, type) ||
	    !take_in(loader, check, names) || !read_bounds(loader, layers, check) ||
	    !read_regex(loader, layers_find(layers, "regex"), check))
		return NULL;
	if (why != NULL)
		check->why = why->text;
	if (condition == NULL)
		return check;
	return loader_read_condition(loader, condition, &loader->plan->checks, &check->condition)
	           ? check
	           : NULL;
}

const struct check *
load_named_check(struct loader *loader, struct plan_entry *definition)
{
	if (definition->made == NULL &&
	    node_expect_keys(definition->node, CHECK_KEYS, loader->diag)) {
		definition->is_in_the_making = true;
		loader->check_depth++;
		definition->made = load_check(loader, (struct layers){ .own = definition->node });
		loader->check_depth--;
		definition->is_in_the_making = false;
	}
	return definition->made;
}
