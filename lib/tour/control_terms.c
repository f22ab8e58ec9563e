/* control_terms.c - refuse the terms of control rules that could never fit anything. */
#include "tour/control_terms.h"

static const enum sort signatures[FUNCTOR_COUNT][2] = {
	[FUNCTOR_ENTITY] = { SORT_ENTITY },
	[FUNCTOR_LIGHT] = { SORT_LIGHT, SORT_COLOUR },
	[FUNCTOR_SIGN] = { SORT_SIGN },
	[FUNCTOR_MARKING] = { SORT_SIDE },
	[FUNCTOR_KERB] = { SORT_SIDE },
	[FUNCTOR_CHANGE_SPEED] = { SORT_NUMBER },
	[FUNCTOR_CHANGE_ORIENTATION] = { SORT_NUMBER },
	[FUNCTOR_ACTION_COMMAND] = { SORT_SOURCE, SORT_ACTION },
	[FUNCTOR_CURRENT_INTENTION] = { SORT_INTENTION },
	[FUNCTOR_CURRENT_DESIRE] = { SORT_GOAL },
	[FUNCTOR_BELIEVES] = { SORT_ENTITY, SORT_INTENTION },
	[FUNCTOR_REMOVE_RECORD] = { SORT_LAYER, SORT_PERCEPT },
	[FUNCTOR_REMOVE_COMMAND] = { SORT_SOURCE, SORT_ACTION },
};

static const char *const colours[] = { "green", "amber", "red" };
static const char *const signs[] = { "stop", "give-way" };
static const char *const sides[] = { "left", "right" };

#define FIRST(count) ((1U << (count)) - 1)
#define ACTIONS (1U << FUNCTOR_CHANGE_SPEED | 1U << FUNCTOR_CHANGE_ORIENTATION)

static const struct {
	const char *noun;
	const char *const *words;
	unsigned allowed; /* a bit for each of the words */
} sorts[SORT_COUNT] = {
	[SORT_ENTITY] = { "an entity's name", NULL, 0 },
	[SORT_LIGHT] = { "a light's name", NULL, 0 },
	[SORT_NUMBER] = { "a number", NULL, 0 },
	[SORT_COLOUR] = { "a colour", colours, FIRST(COUNT_OF(colours)) },
	[SORT_SIGN] = { "a sign", signs, FIRST(COUNT_OF(signs)) },
	[SORT_SIDE] = { "a side", sides, FIRST(COUNT_OF(sides)) },
	[SORT_INTENTION] = { "an intention", intention_names, FIRST(INTENTION_COUNT) },
	[SORT_GOAL] = { "a goal", goal_names, FIRST(GOAL_COUNT) },
	[SORT_LAYER] = { "a layer", source_names, FIRST(LAYER_COUNT) },
	[SORT_SOURCE] = { "a layer or one of its rules", source_names, FIRST(SOURCE_COUNT) },
	[SORT_PERCEPT] = { "a percept", functor_names, FIRST(FUNCTOR_KERB + 1) },
	[SORT_ACTION] = { "an action", functor_names, ACTIONS },
	[SORT_CONDITION] = { "a condition", functor_names, FIRST(FUNCTOR_BELIEVES + 1) & ~ACTIONS },
	[SORT_REMOVAL] = { "a removal", functor_names,
	                   1U << FUNCTOR_REMOVE_RECORD | 1U << FUNCTOR_REMOVE_COMMAND },
};

size_t
control_word_number(struct value term, enum sort sort)
{
	for (size_t i = 0; sorts[sort].allowed >> i != 0; i++)
		if (sorts[sort].allowed >> i & 1 && value_is_named(term, sorts[sort].words[i]))
			return i;
	return SIZE_MAX;
}

static bool
expected(struct rule_reader *reader, const struct lexeme *at, enum sort sort)
{
	struct buffer words = { 0 };

	for (size_t i = 0; sorts[sort].allowed >> i != 0; i++)
		if (sorts[sort].allowed >> i & 1)
			buffer_format(&words, "%s %s", words.length == 0 ? ":" : ",",
			              sorts[sort].words[i]);
	parser_fail(&reader->parser, at, "expected %s%s", sorts[sort].noun, buffer_string(&words));
	buffer_free(&words);
	return false;
}

static bool
check_variable(struct rule_reader *reader, const struct lexeme *at, struct value slot,
               enum sort sort)
{
	if (value_same(slot, WILDCARD))
		return true;

	enum sort *known = &reader->sorts[slot_number(slot)];
	if (*known == SORT_NONE)
		*known = sort;
	return *known == sort || parser_fail(&reader->parser, at, "?%s is %s, but this must be %s",
	                                     at->text.bytes, sorts[*known].noun, sorts[sort].noun);
}

static void
note_mention(struct rule_reader *reader, struct value name, bool is_light)
{
	struct rule_mention *mention =
	    arena_allocate(&reader->parser.vocabulary->arena, sizeof *mention);

	*mention = (struct rule_mention){ reader->rules->mentions, name, is_light, reader->node };
	reader->rules->mentions = mention;
}

/* The lexeme that starts the argument after the one that starts here. */
static const struct lexeme *
next_argument(const struct parser *parser, const struct lexeme *at)
{
	while (!lexeme_is(at, ","))
		at = at->partner != 0 ? &parser->lexemes.items[at->partner] : at + 1;
	return at + 1;
}

/* Signatures nest three deep at most, and so does this. */
static bool
check(struct rule_reader *reader, const struct lexeme *at, struct value term, enum sort sort)
{
	if (value_is_slot(term) && sort < SORT_CONDITION)
		return check_variable(reader, at, term, sort);
	if (sort == SORT_NUMBER)
		return value_is_number(term) || expected(reader, at, sort);
	if (sort < SORT_NUMBER) {
		note_mention(reader, term, sort == SORT_LIGHT);
		return !value_is_compound(term) || expected(reader, at, sort);
	}

	size_t number = control_word_number(sort < SORT_PERCEPT ? term : value_name(term), sort);
	if (number == SIZE_MAX)
		return expected(reader, at, sort);
	if (sort < SORT_PERCEPT)
		return true;

	const enum sort *places = signatures[number];
	bool has_two = places[1] != SORT_NONE;
	if (value_arity(term) != 1U + has_two)
		return parser_fail(&reader->parser, at, "%s takes %s%s%s", functor_names[number],
		                   sorts[places[0]].noun, has_two ? ", and " : " alone",
		                   has_two ? sorts[places[1]].noun : "");
	return check(reader, at + 2, value_arguments(term)[0], places[0]) &&
	       (!has_two || check(reader, next_argument(&reader->parser, at + 2),
	                          value_arguments(term)[1], places[1]));
}

bool
control_term_read(struct rule_reader *reader, enum sort sort, struct rule_part *part,
                  uint64_t *variables)
{
	const struct lexeme *first = reader->parser.at;

	if (!parse_template(&reader->parser, &part->template, variables) ||
	    !check(reader, first, part->template, sort))
		return false;
	part->functor = (enum functor)control_word_number(value_name(part->template), sort);
	return true;
}

static bool
is_called(const struct rule_mention *mention, const struct title *title)
{
	struct spelling room;

	return span_equal(value_spell(&mention->name, &room), title->text);
}

static bool
world_has(const struct world *world, const struct rule_mention *mention)
{
	bool has = false;

	if (mention->is_light) {
		for (size_t i = 0; i < world->map.lights.count; i++)
			has |= is_called(mention, &world->map.lights.items[i]->title);
		return has;
	}
	for (size_t i = 0; i < world->obstacles.count && !has; i++)
		has = is_called(mention, &world->obstacles.items[i].title);
	for (size_t i = 0; i < world->agents.count && !has; i++)
		has = is_called(mention, &world->agents.items[i].title);
	return has;
}

bool
control_rules_check_names(const struct control_rules *rules, const struct world *world,
                          struct diag *diag)
{
	for (const struct rule_mention *at = rules->mentions; at != NULL; at = at->next) {
		struct spelling room;
		struct span name = value_spell(&at->name, &room);

		if (!world_has(world, at))
			return node_fail(diag, at->node, "the world has no %s called '%.*s'",
			                 at->is_light ? "light" : "agent or obstacle",
			                 SPAN_ARGS(name));
	}
	return true;
}
