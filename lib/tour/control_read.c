/* control_read.c - read censor and suppressor rules. */
#include "bundled/bundled.h"
#include "condition/template.h"
#include "tour/control_terms.h"

/* Sees that a part reads only variables that are bound. */
static bool
check_bound(struct rule_reader *reader, const struct lexeme *at, uint64_t variables)
{
	uint64_t unbound = variables & ~reader->bound;

	return unbound == 0 ||
	       parser_fail(&reader->parser, at,
	                   "no earlier condition binds ?%s: for anything, write _",
	                   reader->parser.scope.names[__builtin_ctzll(unbound)].bytes);
}

static bool
read_comparison(struct rule_reader *reader, struct rule_part *part)
{
	struct parser *parser = &reader->parser;
	const struct lexeme *first = parser->at;

	part->comparison = parse_comparison(parser);
	if (part->comparison == NULL)
		return false;
	if (part->comparison->field_count > 0 || parser->vocabulary->regexes.count > 0)
		return parser_fail(
		    parser, first,
		    "a control rule compares variables and values, with no fields and no =~");
	return check_bound(reader, first, part->comparison->variables);
}

/* There is one light, sign, edge and desire at most, and one fact of the other kinds for each first
 * argument. */
static bool
is_choice(const struct rule_reader *reader, const struct rule_part *part)
{
	struct value first = value_arguments(part->template)[0];

	return part->binds && value_is_slot(first) &&
	       (value_same(first, WILDCARD) || !(reader->bound >> slot_number(first) & 1)) &&
	       (part->functor == FUNCTOR_ENTITY || part->functor == FUNCTOR_BELIEVES ||
	        part->functor == FUNCTOR_ACTION_COMMAND ||
	        part->functor == FUNCTOR_CURRENT_INTENTION);
}

/* condition: ["not"] (comparison | term) */
static bool
read_condition(struct rule_reader *reader, struct rule_part *part)
{
	uint64_t variables = 0;

	part->is_negated = parser_accept(&reader->parser, "not");
	if (parser_is_at_comparison(&reader->parser))
		return read_comparison(reader, part);

	const struct lexeme *first = reader->parser.at;
	if (!control_term_read(reader, SORT_CONDITION, part, &variables))
		return false;
	if (part->is_negated)
		return check_bound(reader, first, variables);
	part->binds = (variables & ~reader->bound) != 0;
	if (is_choice(reader, part) && ++reader->choices > RULE_CHOICES_MAX)
		return parser_fail(
		    &reader->parser, first,
		    "a rule can have at most %d conditions that choose among entities, "
		    "intentions or commands: name one, or split the rule",
		    RULE_CHOICES_MAX);
	reader->bound |= variables;
	return true;
}

static bool
read_removal(struct rule_reader *reader, struct rule_part *part)
{
	const struct lexeme *first = reader->parser.at;
	uint64_t variables = 0;

	return control_term_read(reader, SORT_REMOVAL, part, &variables) &&
	       check_bound(reader, first, variables);
}

/* Where the file has the text just as it is, a fault is shown at its own column. */
static void
start_parser(struct parser *parser, const struct yaml_node *node, const struct source *text)
{
	struct span file = node->source->text;
	size_t start = node->offset + !node->is_plain;

	parser->source = text;
	parser->origin = node->source;
	parser->origin_offset = node->offset;
	parser_start(parser);
	if (start + node->text.length > file.length ||
	    !span_equal((struct span){ file.bytes + start, node->text.length }, node->text))
		return;
	parser->source = node->source;
	parser->origin = NULL;
	for (size_t i = 0; i < parser->lexemes.count; i++) {
		parser->lexemes.items[i].offset += start;
		parser->lexemes.items[i].end += start;
	}
}

/* text: part {"and" part} */
static bool
read_text(struct rule_reader *reader, struct control_rule *rule, bool is_of_conditions)
{
	struct parser *parser = &reader->parser;
	size_t *count = is_of_conditions ? &rule->condition_count : &rule->removal_count;

	do {
		if (*count == RULE_PARTS_MAX)
			return parser_fail(
			    parser, parser->at,
			    "a rule can have at most %d conditions, and as many removals",
			    RULE_PARTS_MAX);
		if (!(is_of_conditions ? read_condition(reader, &rule->conditions[(*count)++])
		                       : read_removal(reader, &rule->removals[(*count)++])))
			return false;
	} while (parser_accept(parser, "and"));
	return parser->at->kind == LEXEME_END || parser_expected(parser, "`and`, or no more");
}

static bool
read_parts(struct rule_reader *reader, const struct yaml_node *parts, struct control_rule *rule,
           bool is_of_conditions)
{
	for (const struct yaml_node *node = node_first(parts); node != NULL;
	     node = node_next(parts, node)) {
		if (!node_expect(node, NODE_TEXT, reader->parser.diag))
			return false;

		struct source text = { node->source->path, node->text };
		reader->node = node;
		start_parser(&reader->parser, node, &text);

		bool is_read = read_text(reader, rule, is_of_conditions);
		parser_free(&reader->parser);
		reader->parser.scratch = (struct arena){ 0 };
		reader->parser.source = NULL;
		if (!is_read)
			return false;
	}
	return true;
}

/* Censors run before the layers, and suppressors after. */
static bool
check_kind(const struct control_rule *rule, const struct yaml_node *node, struct diag *diag)
{
	bool is_censor = rule->removals[0].functor == FUNCTOR_REMOVE_RECORD;

	if (rule->removal_count == 0)
		return node_fail(diag, node->key, "this rule needs `then`, with what it removes");
	for (size_t i = 1; i < rule->removal_count; i++)
		if (rule->removals[i].functor != rule->removals[0].functor)
			return node_fail(diag, node_find(node, "then"),
			                 "a rule cannot both censor and suppress: write two");
	for (size_t i = 0; i < rule->condition_count; i++) {
		const struct rule_part *part = &rule->conditions[i];

		if (is_censor && part->functor == FUNCTOR_ACTION_COMMAND)
			return node_fail(
			    diag, node_find(node, "if"),
			    "a censor runs before the layers, when there is no action-command");
		if (!is_censor && part->comparison == NULL && part->functor <= FUNCTOR_KERB)
			return node_fail(
			    diag, node_find(node, "if"),
			    "a suppressor tests commands and the agent's state, not percepts");
	}
	return true;
}

static void
find_needs(struct control_rule *rule)
{
	rule->sources = ~0U;
	for (size_t i = 0; i < rule->condition_count; i++) {
		const struct rule_part *part = &rule->conditions[i];

		if (part->is_negated || part->comparison != NULL)
			continue;

		struct value first = value_arguments(part->template)[0];
		size_t intention = control_word_number(first, SORT_INTENTION);
		size_t source = control_word_number(first, SORT_SOURCE);
		if (part->functor == FUNCTOR_CURRENT_INTENTION && intention != SIZE_MAX)
			rule->intentions |= 1U << intention;
		if (part->functor == FUNCTOR_ACTION_COMMAND && source != SIZE_MAX)
			rule->sources = 1U << source;
	}
}

static bool
read_rules(const struct yaml_node *mapping, struct control_rules *rules,
           struct vocabulary *vocabulary, struct diag *diag)
{
	const struct control_rule **censors = &rules->censors, **suppressors = &rules->suppressors;

	for (const struct yaml_node *node = mapping->first; node != NULL; node = node->next) {
		struct rule_reader reader = { { vocabulary, diag, .joins_digits = true },
			                      .rules = rules };
		struct control_rule *rule = arena_allocate(&vocabulary->arena, sizeof *rule);

		*rule = (struct control_rule){ .title =
			                           title_new(&vocabulary->arena, node->key->text) };
		if (!node_expect_keys(node, "if, then", diag) ||
		    !read_parts(&reader, node_find(node, "if"), rule, true) ||
		    !read_parts(&reader, node_find(node, "then"), rule, false) ||
		    !check_kind(rule, node, diag))
			return false;
		rule->variable_count = reader.parser.scope.count;
		find_needs(rule);
		if (rule->removals[0].functor == FUNCTOR_REMOVE_RECORD) {
			*censors = rule;
			censors = &rule->next;
		} else {
			*suppressors = rule;
			suppressors = &rule->next;
			rules->intentions |= rule->intentions != 0 ? rule->intentions : ~0U;
		}
	}
	return true;
}

const struct control_rules *
control_rules_read(const struct yaml_node *mapping, struct arena *arena, struct diag *diag)
{
	if (mapping == NULL) {
		const struct yaml_node *base =
		    yaml_read(&bundled_find("bases", "tour")->source, 0, arena, diag);

		if (base == NULL)
			return NULL;
		mapping = node_find(base, "rules");
	}
	if (!node_expect(mapping, NODE_MAPPING, diag))
		return NULL;

	struct control_rules *rules = arena_allocate(arena, sizeof *rules);
	struct vocabulary *vocabulary = arena_allocate(arena, sizeof *vocabulary);

	/* The vocabulary has the loan of the arena, so that what it makes outlives its tables. */
	*rules = (struct control_rules){ 0 };
	*vocabulary = (struct vocabulary){ .arena = *arena };

	bool is_read = read_rules(mapping, rules, vocabulary, diag);
	*arena = vocabulary->arena;
	vocabulary->arena = (struct arena){ 0 };
	vocabulary_free(vocabulary);
	return is_read ? rules : NULL;
}
