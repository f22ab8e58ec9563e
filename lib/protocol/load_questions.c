/* load_questions.c - read `exchange` and `questions`. */
#include "protocol/draft.h"
#include "protocol/exchange.h"

static const char *const built_in[RULES_BUILT_IN] = { "answered-once", "asked-for", "right-answer",
	                                              "language" };

/* As the last layer's `exchange` to have the key gives it, or NULL. */
static const struct yaml_node *
option(const struct draft *draft, const char *key)
{
	for (size_t i = draft->layers.count; i-- > 0;) {
		const struct yaml_node *options = node_find(draft->layers.items[i], "exchange");

		if (options != NULL && node_find(options, key) != NULL)
			return node_find(options, key);
	}
	return NULL;
}

static struct span
rule_name(const struct draft *draft, const struct yaml_node *name, const char *otherwise)
{
	struct buffer text = { 0 };

	buffer_format(&text, "%.*s/%s", SPAN_ARGS(draft->loading->protocol->name),
	              name != NULL ? name->text.bytes : otherwise);

	struct span kept = arena_copy(draft->loading->arena, buffer_span(&text));
	buffer_free(&text);
	return kept;
}

static bool
check_layer(const struct yaml_node *layer, struct diag *diag)
{
	static const char *const foreign[] = { "moves", "states", "start", "rules", "reply-by" };

	for (size_t i = 0; i < COUNT_OF(foreign); i++)
		if (node_find(layer, foreign[i]) != NULL)
			return node_fail(diag, node_find(layer, foreign[i])->key,
			                 "a protocol that has `questions` can have no `%s`",
			                 foreign[i]);
	return node_expect_keys(
		   node_find(layer, "exchange"),
		   "intents, answers, loose-ids, answered-once, asked-for, right-answer, language",
		   diag) &&
	       node_expect(node_find(layer, "questions"), NODE_LIST, diag);
}

static bool
read_options(struct draft *draft, struct exchange *exchange)
{
	struct diag *diag = draft->loading->diag;
	const struct yaml_node *intents = option(draft, "intents");
	struct span words[] = { SPAN("question"), SPAN("answer") };

	if (intents != NULL && !draft_read_pair(intents, words))
		return node_fail(diag, intents,
		                 "expected two intents, the question's first: [ask, tell]");
	for (size_t i = 0; i < COUNT_OF(words); i++)
		exchange->intents[i] = value_atom_copy(draft->loading->arena, words[i]);
	for (size_t i = 0; i < RULES_BUILT_IN; i++) {
		if (!node_expect(option(draft, built_in[i]), NODE_TEXT, diag))
			return false;

		struct span name = rule_name(draft, option(draft, built_in[i]), built_in[i]);
		for (size_t j = 0; j < i; j++)
			if (span_equal(exchange->rules.items[j], name))
				return node_fail(
				    diag,
				    option(draft, built_in[option(draft, built_in[i]) ? i : j]),
				    "`%s` and `%s` need different names", built_in[j], built_in[i]);
		*ARRAY_PUSH(exchange->rules) = name;
	}
	return node_read_flag(option(draft, "loose-ids"), &exchange->has_loose_ids, diag);
}

static bool
read_rule(struct draft *draft, const struct yaml_node *entry, struct question *question)
{
	struct exchange *exchange = draft->loading->protocol->exchange;
	struct diag *diag = draft->loading->diag;
	const struct yaml_node *rule = node_find(entry, "rule");

	if (question->move.severity == SEVERITY_NONE)
		return rule == NULL || node_fail(diag, rule->key, "`rule` goes with a `severity`");
	if (!node_expect(rule, NODE_TEXT, diag))
		return false;

	struct span name = rule_name(draft, rule, "forbidden");
	for (; question->rule < exchange->rules.count; question->rule++)
		if (span_equal(exchange->rules.items[question->rule], name))
			return true;
	*ARRAY_PUSH(exchange->rules) = name;
	return exchange->rules.count <= EXCHANGE_RULES_MAX ||
	       node_fail(diag, entry, "an exchange may have at most %d rules", EXCHANGE_RULES_MAX);
}

/* `word` stands for `meaning`, and any other name for its act. */
static bool
read_act(struct draft *draft, const struct yaml_node *name, const char *word, struct value meaning,
         struct value *act)
{
	if (!node_expect(name, NODE_TEXT, draft->loading->diag))
		return false;
	*act =
	    node_is(name, word) ? meaning : draft_act(draft, name->text, !draft->has_declared_acts);
	return node_is(name, word) || value_exists(*act) || draft_refuse_act(draft, name);
}

static bool
read_answers(struct draft *draft, const struct yaml_node *entry, struct question *question)
{
	const struct yaml_node *names = node_find(entry, "answers"),
			       *voids = node_find(entry, "voids");
	size_t count = 0;

	if (names == NULL && (names = option(draft, "answers")) == NULL)
		return node_fail(draft->loading->diag, entry,
		                 "this question needs `answers`, here or under `exchange`");
	for (const struct yaml_node *name = node_first(names); name != NULL;
	     name = node_next(names, name))
		if (++count > CHOICES_MAX)
			return node_fail(draft->loading->diag, name,
			                 "a question may have at most %d answers", CHOICES_MAX);

	struct allowed_answer *answers =
	    arena_allocate(draft->loading->arena, count * sizeof *answers);
	struct value act, asked = question->move.act;
	question->answers = answers;
	for (const struct yaml_node *name = node_first(names); name != NULL;
	     name = node_next(names, name)) {
		if (!read_act(draft, name, "same", asked, &act))
			return false;
		if (question_answer(question, asked, act) == NULL)
			answers[question->answer_count++] = (struct allowed_answer){ act, false };
	}
	for (const struct yaml_node *name = node_first(voids); name != NULL;
	     name = node_next(voids, name)) {
		if (!read_act(draft, name, "same", asked, &act))
			return false;

		const struct allowed_answer *answer = question_answer(question, asked, act);
		if (answer == NULL)
			return node_fail(draft->loading->diag, name,
			                 "this is not among the question's answers");
		answers[answer - answers].voids = true;
	}
	return count > 0 || !question->opens ||
	       node_fail(draft->loading->diag, entry,
	                 "a question that opens needs an answer, to end the conversation");
}

/* What `any` or an extended protocol says gives way in silence to what stands before it. */
static bool
add(struct draft *draft, const struct yaml_node *entry, struct question question, size_t yields_to)
{
	struct protocol *protocol = draft->loading->protocol;
	struct exchange *exchange = protocol->exchange;

	if (exchange->questions.count == CHOICES_MAX)
		return node_fail(draft->loading->diag, entry,
		                 "an exchange may have at most %d questions", CHOICES_MAX);
	if (!read_answers(draft, entry, &question))
		return false;
	question.move.number = protocol->move_count;
	protocol->move_count += 2 * (1 + question.answer_count);
	*ARRAY_PUSH(exchange->questions) = question;

	const struct question *first = exchange->questions.items;
	const struct question *rival =
	    exchange_hider(exchange, first + exchange->questions.count - 1);
	if (rival != NULL && rival < first + yields_to)
		exchange->questions.count--;
	else
		exchange->has_opener |= question.opens;
	return true;
}

static bool
read_entry(struct draft *draft, const struct yaml_node *entry, struct question *question)
{
	struct diag *diag = draft->loading->diag;

	if (!node_expect_keys(
		entry, "from, act, if, answers, opens, voids, severity, rule, why, example", diag))
		return false;

	const struct yaml_node *from = node_find(entry, "from");
	if (from == NULL || node_first(node_find(entry, "act")) == NULL)
		return node_fail(diag, entry, "a question needs `from` and `act`");
	question->is_for_either = node_is(from, "either");
	if (!draft_read_details(draft, entry, &question->move) ||
	    !(question->is_for_either || draft_read_party(draft, from, &question->move.from)) ||
	    !node_read_flag(node_find(entry, "opens"), &question->opens, diag))
		return false;
	if (question->opens && !question_is_from(question, INITIATOR))
		return node_fail(diag, from, "only the first role can open a conversation");
	return read_rule(draft, entry, question);
}

/* The first `later` of the questions so far are of later layers. */
static bool
read_question(struct draft *draft, const struct yaml_node *entry, size_t later)
{
	const struct exchange *exchange = draft->loading->protocol->exchange;
	struct question question = { 0 };

	if (!read_entry(draft, entry, &question))
		return false;

	const struct yaml_node *acts = node_find(entry, "act");
	for (const struct yaml_node *name = node_first(acts); name != NULL;
	     name = node_next(acts, name)) {
		if (!read_act(draft, name, "any", NO_VALUE, &question.move.act))
			return false;
		if (value_exists(question.move.act) || !draft->has_declared_acts) {
			if (!add(draft, entry, question, later))
				return false;
			continue;
		}
		for (size_t i = 0; i < draft->acts.count; i++) {
			question.move.act = draft->acts.items[i];
			if (!add(draft, entry, question, exchange->questions.count))
				return false;
		}
	}
	return true;
}

bool
draft_read_exchange(struct draft *draft)
{
	struct exchange *exchange = memory_zeroed(1, sizeof *exchange);
	struct diag *diag = draft->loading->diag;

	draft->loading->protocol->exchange = exchange;
	for (size_t i = 0; i < draft->layers.count; i++)
		if (!check_layer(draft->layers.items[i], diag))
			return false;
	if (!read_options(draft, exchange))
		return false;
	for (size_t i = draft->layers.count; i-- > 0;) {
		const struct yaml_node *questions = node_find(draft->layers.items[i], "questions");
		size_t later = exchange->questions.count;

		for (size_t j = 0; j <= i; j++)
			draft_read_roles(draft, draft->layers.items[j]);
		for (const struct yaml_node *entry = node_first(questions); entry != NULL;
		     entry = entry->next)
			if (!read_question(draft, entry, later))
				return false;
	}
	return exchange->questions.count > 0 ||
	       node_fail(diag, draft->layers.items[draft->layers.count - 1],
	                 "an exchange needs `questions`");
}
