/* control.c - censor and suppressor rules, read from text and fired on one situation. */
#include "tour/control.h"

#include <math.h>

#include "check.h"

#define NAMED(text)                                      \
	{                                                \
		{ "" text, sizeof(text) - 1 },           \
		{                                        \
			"\"" text "\"", sizeof(text) + 1 \
		}                                        \
	}

static const struct title agent = NAMED("agent1"), obstacle = NAMED("obstacle-6"),
			  light = NAMED("x");
static const struct entity other = { .title = NAMED("7") };
static const struct model model = { .entity = &other, .intention = INTEND_STAND };

/* Each thing that the rules remove is a line of `told`, and a fault in them is in `fault`. */
struct trial {
	struct percept percepts[5];
	struct situation situation;
	size_t removed;
	char told[2000], fault[2000];
};

static void
run_rules(struct trial *trial, const char *text, unsigned intentions)
{
	struct arena arena = { 0 }, scratch = { 0 };
	FILE *faults = tmpfile();
	CHECK(faults != NULL);

	struct output out = { .fd = -1 }, errors = { .fd = fileno(faults) };
	struct diag diag = { .program = "t", .out = &errors };
	struct journal journal = { .out = &out, .wanted = ~0U };
	struct source source = { "w", span_of(text != NULL ? text : "") };
	const struct control_rules *rules = control_rules_read(
	    text != NULL ? yaml_read(&source, 0, &arena, &diag) : NULL, &arena, &diag);

	*trial = (struct trial){
		{ { PERCEPT_ENTITY, &obstacle, NULL, 0 },
		  { PERCEPT_ENTITY, &other.title, NULL, 0 },
		  { PERCEPT_LIGHT, &light, "red", 0 },
		  { PERCEPT_MARKING, NULL, "left", 0 },
		  { PERCEPT_SIGN, NULL, "stop", 0 } },
		.situation = { &agent,
		               trial->percepts,
		               COUNT_OF(trial->percepts),
		               { { ACTION_CHANGE_ORIENTATION, -M_PI / 18, REFLEX_LANE_MARKING },
		                 { ACTION_CHANGE_SPEED, 1, 0 },
		                 { ACTION_CHANGE_SPEED, -3.5, 0 } },
		               intentions,
		               GOAL_AVOID_COLLISIONS,
		               &model,
		               1 },
	};
	journal_set_time(&journal, SPAN("0"));
	if (rules != NULL) {
		trial->removed = control_censor(rules, &trial->situation, &journal, &scratch);
		trial->removed += control_suppress(rules, &trial->situation, &journal, &scratch);
	}
	snprintf(trial->told, sizeof trial->told, "%s", buffer_string(&out.buffer));
	CHECK(fseek(faults, 0, SEEK_SET) == 0);
	CHECK((fgets(trial->fault, sizeof trial->fault, faults) == NULL) == (rules != NULL));
	fclose(faults);
	journal_free(&journal);
	buffer_free(&out.buffer);
	buffer_free(&errors.buffer);
	arena_free(&arena);
	arena_free(&scratch);
}

static void
the_rules_of_figure_2_fire(void)
{
	const char *rules =
	    "censor-rule-1:\n"
	    "  {if: entity(obstacle-6), then: 'remove-sensory-record(layer-R, entity(obstacle-6))'}\n"
	    "suppressor-rule-3:\n"
	    "  if: action-command(layer-R-rule-6, change-orientation(_))\n"
	    "    and current-intention(start-overtake)\n"
	    "  then: ['remove-action-command(layer-R, change-orientation(_))',\n"
	    "    'remove-action-command(layer-M, _)']\n";
	struct trial trial;

	run_rules(&trial, rules, 1U << INTEND_START_OVERTAKE);
	CHECK_TEXT(
	    span_of(trial.told),
	    "{\"time\":0,\"event\":\"censored\",\"agent\":\"agent1\",\"rule\":\"censor-rule-1\","
	    "\"layer\":\"layer-R\",\"percept\":\"entity(obstacle-6)\"}\n"
	    "{\"time\":0,\"event\":\"suppressed\",\"agent\":\"agent1\",\"rule\":\"suppressor-rule-3\","
	    "\"layer\":\"layer-R-rule-6\",\"command\":\"change-orientation\",\"amount\":-10}\n"
	    "{\"time\":0,\"event\":\"suppressed\",\"agent\":\"agent1\",\"rule\":\"suppressor-rule-3\","
	    "\"layer\":\"layer-M\",\"command\":\"change-speed\",\"amount\":-3.5}\n");
	CHECK(trial.percepts[0].hidden == 1U << LAYER_R && trial.percepts[1].hidden == 0);
	CHECK(trial.situation.actions[LAYER_R].kind == ACTION_NONE);
	CHECK(trial.situation.actions[LAYER_P].kind == ACTION_CHANGE_SPEED);
	run_rules(&trial, rules, 1U << INTEND_PASS_AGENT);
	CHECK_INTEGER(trial.removed, 1);
}

static void
by_default_a_marking_may_be_crossed_on_purpose(void)
{
	struct trial trial;

	for (enum intention i = 0; i < INTENTION_COUNT; i++) {
		run_rules(&trial, NULL, 1U << i);
		CHECK_INTEGER(trial.removed, i == INTEND_START_OVERTAKE ||
		                                 i == INTEND_FINISH_OVERTAKE ||
		                                 i == INTEND_CHANGE_LANE);
	}
}

#define RULE(conditions, removals) "r:\n if: " conditions "\n then: " removals "\n"
#define HIDE(what) "remove-sensory-record(" what ")"
#define DROP "remove-action-command(layer-P, _)"

static void
conditions_join_negate_and_compare(void)
{
	static const struct {
		const char *rules;
		size_t removed;
	} cases[] = {
		{ RULE("entity(?x)", HIDE("layer-M, entity(?x)")), 2 },
		{ RULE("entity(?x) and believes(?x, stand)", HIDE("_, entity(?x)")), 3 },
		{ RULE("entity(?x) and not believes(?x, _)", HIDE("layer-P, entity(?x)")), 1 },
		{ RULE("entity(?x) and ?x != obstacle-6", HIDE("layer-P, entity(?x)")), 1 },
		{ RULE("entity(7)", HIDE("layer-P, _")), 5 },
		{ RULE("light(_, green)", HIDE("_, _")), 0 },
		{ RULE("light(x, red) and sign(stop)", HIDE("layer-R, marking(_)")), 1 },
		{ RULE("not kerb(_) and current-desire(avoid-collisions)", HIDE("_, sign(_)")), 3 },
		{ RULE("current-desire(obey-regulations)", DROP), 0 },
		{ RULE("not current-intention(stand)", DROP), 1 },
		{ RULE("not current-intention(give-way)", DROP), 0 },
		{ RULE("current-intention(?i) and ?i in [stand, give-way]", DROP), 1 },
		{ RULE("action-command(_, change-speed(?a)) and ?a < -3", DROP), 1 },
		{ RULE("action-command(_, change-speed(?a)) and ?a < -4", DROP), 0 },
		{ RULE("action-command(layer-R, change-orientation(-10))", DROP), 1 },
		{ RULE("action-command(layer-R-rule-5, _)", DROP), 0 },
		{ RULE("action-command(?l, change-speed(_))", "remove-action-command(?l, _)"), 1 },
		{ "a: {then: '" DROP "'}\nb: {then: 'remove-action-command(_, _)'}", 1 },
		{ "a: {then: '" HIDE("_, sign(_)") "'}\nb: {then: '" HIDE("_, _") "'}", 15 },
		{ "{}", 0 },
	};
	struct trial trial;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		run_rules(&trial, cases[i].rules, 1U << INTEND_GIVE_WAY);
		CHECK_TEXT(span_of(trial.fault), "");
		check_integer((int64_t)trial.removed, (int64_t)cases[i].removed, __FILE__, __LINE__,
		              cases[i].rules);
	}
}

static void
a_slip_is_refused_at_its_column(void)
{
	static const char *const cases[][2] = {
		{ RULE("entty(a)", DROP), "w:2:6: expected a condition: entity, light," },
		{ RULE("current-intention(overtak)", DROP), "w:2:24: expected an intention:" },
		{ RULE("'action-command(layer-R-rule-7, _)'", DROP),
		  "w:2:22: expected a layer or" },
		{ RULE("action-command(_, turn(_))", DROP), "w:2:24: expected an action:" },
		{ RULE("light(x)", DROP), "w:2:6: light takes a light's name, and a colour" },
		{ RULE("sign(stop)", HIDE("layer-R-rule-6, _")), "w:3:30: expected a layer:" },
		{ RULE("sign(?s)", HIDE("_, kerb(?s)")), "w:3:38: ?s is a sign, but" },
		{ RULE("sign(_)", HIDE("_, sign(?s)")), "w:3:8: no earlier condition binds ?s" },
		{ RULE("'?a < 3'", DROP), "w:2:7: no earlier condition binds ?a" },
		{ RULE(".speed < 3", DROP), "w:2:6: a control rule compares" },
		{ RULE("sign(_) or kerb(_)", DROP), "w:2:14: expected `and`" },
		{ RULE("sign(_)", HIDE("_, _") " and " DROP), "w:3:8: a rule cannot both" },
		{ RULE("sign(_)", DROP), "w:2:6: a suppressor tests" },
		{ RULE("action-command(_, _)", HIDE("_, _")), "w:2:6: a censor runs" },
		{ RULE("_", DROP), "w:2:6: expected a condition" },
		{ "r: {if: sign(_)}", "w:1:1: this rule needs `then`" },
	};
	struct trial trial;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		run_rules(&trial, cases[i][0], 0);
		CHECK_TEXT(((struct span){ trial.fault + strlen("t: "), strlen(cases[i][1]) }),
		           cases[i][1]);
	}
}

int
main(void)
{
	RUN(the_rules_of_figure_2_fire);
	RUN(by_default_a_marking_may_be_crossed_on_purpose);
	RUN(conditions_join_negate_and_compare);
	RUN(a_slip_is_refused_at_its_column);
}
