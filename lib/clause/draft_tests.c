/* draft_tests.c - turn a condition into a test, with each of its paths looked up once. */
#include "clause/drafting.h"
#include "temporal/proposition.h"

static const struct test always = { .kind = TEST_TRUE }, never = { .kind = TEST_FALSE };

static struct place *
place_of_field(struct drafting *drafting, size_t field, const struct yaml_node *blamed)
{
	return draft_path(drafting, drafting->charter->conditions.vocabulary.paths.items[field],
	                  blamed);
}

static struct test *
test_of_flag(struct drafting *drafting, size_t field, const struct yaml_node *blamed)
{
	struct test *test = drafting_zeroed(drafting, sizeof *test);

	test->kind = TEST_SET;
	return (test->place = place_of_field(drafting, field, blamed)) != NULL ? test : NULL;
}

/* A bare word has no other use than to be defined, so one that is not is a slip. */
static struct test *
test_of_word(struct drafting *drafting, size_t field, const struct yaml_node *blamed)
{
	struct span word = drafting->charter->conditions.vocabulary.paths.items[field];
	struct test *test = test_of_flag(drafting, field, blamed);

	if (test != NULL && test->place->parent == drafting->charter->message &&
	    lineage_find_entry(&drafting->lineage, "let",
	                       arena_copy(drafting->arena, word).bytes) == NULL) {
		node_fail(drafting->diag, blamed,
		          "`%.*s` is not defined under `let`: for a field, write .%.*s",
		          SPAN_ARGS(word), SPAN_ARGS(word));
		return NULL;
	}
	return test;
}

static struct test *
test_of_leaf(struct drafting *drafting, const struct formula *formula,
             const struct yaml_node *blamed)
{
	const struct pattern *pattern = formula->kind == FORMULA_PATTERN ? formula->pattern : NULL;
	size_t count = pattern != NULL ? pattern->field_count : formula->comparison->field_count;

	if (pattern != NULL && pattern->flag != NO_FIELD)
		return test_of_word(drafting, (size_t)pattern->flag, blamed);
	if (pattern == NULL && comparison_is_flag(formula->comparison))
		return test_of_flag(drafting, formula->comparison->fields[0], blamed);
	if (pattern != NULL && (value_exists(pattern->name) || value_exists(pattern->term))) {
		node_fail(drafting->diag, blamed,
		          "a message has no name here: compare a path, as in .method == ping");
		return NULL;
	}

	struct test *test = drafting_zeroed(drafting, sizeof *test);
	struct field_reading *readings = drafting_zeroed(drafting, count * sizeof *readings);
	*test = (struct test){ TEST_FORMULA, .formula = formula, .readings = readings,
		               .reading_count = count };
	for (size_t i = 0; i < count; i++) {
		readings[i].field =
		    pattern != NULL ? pattern->fields[i].field : formula->comparison->fields[i];
		if ((readings[i].place = place_of_field(drafting, readings[i].field, blamed)) ==
		    NULL)
			return NULL;
	}
	if (pattern == NULL &&
	    comparison_find_words(formula->comparison, drafting->arena, &test->words)) {
		test->kind = TEST_WORDS;
		test->place = readings[0].place;
	}
	return test;
}

static const struct test *test_of(struct drafting *drafting, const struct formula *formula,
                                  const struct yaml_node *blamed, const struct test *if_so,
                                  const struct test *if_not);

/* The right side is worked out as a place, so that it is written once for both ways to it. */
static const struct test *
test_of_sameness(struct drafting *drafting, const struct formula *formula,
                 const struct yaml_node *blamed, const struct test *if_so,
                 const struct test *if_not)
{
	struct place *right = drafting_zeroed(drafting, sizeof *right);
	struct test *ways = drafting_zeroed(drafting, 2 * sizeof *ways);

	right->kind = PLACE_TEST;
	right->test = test_of(drafting, formula->right, blamed, &always, &never);
	ways[0] = (struct test){ TEST_SET, if_so, if_not, .place = right };
	ways[1] = (struct test){ TEST_SET, if_not, if_so, .place = right };
	return right->test != NULL ? test_of(drafting, formula->left, blamed, &ways[0], &ways[1])
	                           : NULL;
}

/* NULL after an error, here or in a step that it leads to. The parser has capped the depth. */
static const struct test *
test_of(struct drafting *drafting, const struct formula *formula, const struct yaml_node *blamed,
        const struct test *if_so, const struct test *if_not)
{
	const struct formula *left = formula->left, *right = formula->right;
	struct test *leaf;

	if (if_so == NULL || if_not == NULL)
		return NULL;
	switch (formula->kind) {
	case FORMULA_TRUE:
		return if_so;
	case FORMULA_FALSE:
		return if_not;
	case FORMULA_PATTERN:
	case FORMULA_COMPARISON:
		if ((leaf = test_of_leaf(drafting, formula, blamed)) != NULL) {
			leaf->if_so = if_so;
			leaf->if_not = if_not;
		}
		return leaf;
	case FORMULA_NOT:
		return test_of(drafting, right, blamed, if_not, if_so);
	case FORMULA_AND:
		return test_of(drafting, left, blamed,
		               test_of(drafting, right, blamed, if_so, if_not), if_not);
	case FORMULA_OR:
		return test_of(drafting, left, blamed, if_so,
		               test_of(drafting, right, blamed, if_so, if_not));
	case FORMULA_IMPLIES:
		return test_of(drafting, left, blamed,
		               test_of(drafting, right, blamed, if_so, if_not), if_so);
	default:
		return test_of_sameness(drafting, formula, blamed, if_so, if_not);
	}
}

bool
draft_test(struct drafting *drafting, const struct yaml_node *node, const struct test **test)
{
	struct rule rule;

	if (node == NULL)
		return true;
	if (!proposition_read(&drafting->charter->conditions, node, &rule, drafting->diag))
		return false;
	if (rule.variable_count > 0)
		return node_fail(drafting->diag, node,
		                 "clauses have no variables: give the value a name under `let`");
	return (*test = test_of(drafting, rule.formula, node, &always, &never)) != NULL;
}
