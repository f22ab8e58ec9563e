/* constructs.c - lay out the goals that steer other goals, and those too common to be calls. */
#include "logic/compiler.h"
#include "term/keep.h"

static size_t
new_slots(struct compiler *compiler, size_t count)
{
	compiler->slot_count += count;
	return compiler->slot_count - count;
}

static size_t
emit_on_slot(struct compiler *compiler, enum opcode opcode, size_t slot, const struct value *term)
{
	size_t position = compiler_emit(compiler, opcode, term != NULL, term);

	compiler->code.items[position].slot = (uint32_t)slot;
	return position;
}

/* Makes the instruction at position jump to the next one to be emitted. */
static void
land(struct compiler *compiler, size_t position)
{
	compiler->code.items[position].jump = (uint32_t)(compiler->code.count - position);
}

/* A goal in which a cut goes back no further than the choice noted in slot. */
static bool
compile_enclosed(struct compiler *compiler, const struct value *cell, size_t slot)
{
	return compiler_goal(compiler, cell, (struct setting){ false, (long)slot });
}

/* The same for the argument of a predicate such as once/1. At run time, one that cannot be
 * called is left as a term, to raise its error only when it is reached. */
static bool
compile_argument(struct compiler *compiler, const struct value *cell, size_t slot)
{
	size_t start = compiler->code.count;

	if (compile_enclosed(compiler, cell, slot))
		return true;
	if (!is_for_one_call(compiler) || compiler->workspace->budget.spent != SPENT_NOTHING)
		return false;
	compiler->code.count = start;
	compiler_emit(compiler, OP_CALL_TERM, 1, cell);
	return true;
}

static bool
compile_true(struct compiler *compiler, struct value goal, struct setting setting)
{
	(void)goal;
	return compiler_finish(compiler, setting);
}

static bool
compile_fail(struct compiler *compiler, struct value goal, struct setting setting)
{
	(void)goal;
	(void)setting;
	compiler_emit(compiler, OP_FAIL, 0, NULL);
	return true;
}

static bool
compile_cut(struct compiler *compiler, struct value goal, struct setting setting)
{
	(void)goal;
	if (setting.cut == CUTS_CLAUSE)
		compiler_emit(compiler, OP_CUT, 0, NULL);
	else
		emit_on_slot(compiler, OP_CUT_TO, (size_t)setting.cut, NULL);
	return compiler_finish(compiler, setting);
}

static bool compile_comparison(struct compiler *compiler, struct value goal,
                               struct setting setting);
static bool compile_identity(struct compiler *compiler, struct value goal, struct setting setting);

static bool
construct_is_test(const struct construct *construct)
{
	return construct->compile == compile_comparison || construct->compile == compile_identity;
}

/* Whether a condition can do without a choice, because it has nothing to undo. */
static bool
is_test(struct compiler *compiler, struct value goal)
{
	enum { LONGEST = 16 };

	for (int i = 0; i < LONGEST; i++, goal = value_argument(goal, 1)) {
		bool goes_on = value_has_functor(goal, ATOM(","), 2);
		struct value first = goes_on ? value_argument(goal, 0) : goal;
		const struct predicate *predicate =
		    value_is_callable(first) ? compiler_predicate(compiler, first) : NULL;

		if (predicate == NULL ||
		    !((predicate->builtin != NULL && predicate->builtin->kind & BUILTIN_TEST) ||
		      (predicate->construct != NULL && construct_is_test(predicate->construct))))
			return false;
		if (!goes_on)
			return true;
	}
	return false;
}

/* `first ; second`, or with a condition, `condition -> first ; second`. */
struct fork {
	const struct value *condition, *first, *second;
	enum opcode commit;
	bool (*compile_condition)(struct compiler *compiler, const struct value *cell, size_t slot);
};

static bool
compile_fork(struct compiler *compiler, struct value goal, struct fork fork, struct setting setting)
{
	size_t mark = variables_branch(compiler, 1, &goal), start = compiler->code.count;
	bool tests = fork.condition != NULL && is_test(compiler, value_resolve(*fork.condition));
	size_t slot = new_slots(compiler, !tests);

	if (!tests)
		emit_on_slot(compiler, OP_TRY, slot, NULL);
	if (fork.condition != NULL && !fork.compile_condition(compiler, fork.condition, slot))
		return false;
	size_t end = tests ? compiler->code.count : start + 1;
	if (fork.condition != NULL && !tests)
		emit_on_slot(compiler, fork.commit, slot, NULL);
	if (!compiler_goal(compiler, fork.first, setting))
		return false;

	size_t jump = compiler_emit(compiler, OP_JUMP, 0, NULL);
	variables_forget(compiler, mark);
	for (size_t position = start; position < end; position++)
		land(compiler, position);
	if (!compiler_goal(compiler, fork.second, setting))
		return false;
	variables_forget(compiler, mark);
	land(compiler, jump);
	return true;
}

static bool
is_conditional(struct value goal)
{
	return value_has_functor(goal, ATOM("->"), 2) || value_has_functor(goal, ATOM("*->"), 2);
}

static struct fork
conditional(struct value arrow, const struct value *otherwise)
{
	const struct value *parts = value_arguments(arrow);
	bool is_soft = value_same(value_name(arrow), ATOM("*->"));

	return (struct fork){ &parts[0], &parts[1], otherwise, is_soft ? OP_SOFT_COMMIT : OP_COMMIT,
		              compile_enclosed };
}

static bool
compile_or(struct compiler *compiler, struct value goal, struct setting setting)
{
	const struct value *parts = value_arguments(goal);
	struct value left = value_argument(goal, 0);
	struct fork plain = { .first = &parts[0], .second = &parts[1] };

	return compile_fork(compiler, goal,
	                    is_conditional(left) ? conditional(left, &parts[1]) : plain, setting);
}

static bool
compile_if(struct compiler *compiler, struct value goal, struct setting setting)
{
	struct value fail = ATOM("fail");

	return compile_fork(compiler, goal, conditional(goal, &fail), setting);
}

/* Runs goal's argument once, then one atom if it succeeded and the other if not. */
static bool
compile_outcomes(struct compiler *compiler, struct value goal, struct value success,
                 struct value failure, struct setting setting)
{
	bool is_control = value_same(value_name(goal), ATOM("\\+"));
	struct fork fork = { value_arguments(goal), &success, &failure, OP_COMMIT,
		             is_control ? compile_enclosed : compile_argument };

	return compile_fork(compiler, goal, fork, setting);
}

static bool
compile_not(struct compiler *compiler, struct value goal, struct setting setting)
{
	return compile_outcomes(compiler, goal, ATOM("fail"), ATOM("true"), setting);
}

static bool
compile_once(struct compiler *compiler, struct value goal, struct setting setting)
{
	return compile_outcomes(compiler, goal, ATOM("true"), ATOM("fail"), setting);
}

static bool
compile_ignore(struct compiler *compiler, struct value goal, struct setting setting)
{
	return compile_outcomes(compiler, goal, ATOM("true"), ATOM("true"), setting);
}

/* As \+ (Condition, \+ Action). */
static bool
compile_forall(struct compiler *compiler, struct value goal, struct setting setting)
{
	const struct value *parts = value_arguments(goal);
	size_t mark = variables_branch(compiler, 2, parts);
	size_t outer = new_slots(compiler, 2), inner = outer + 1;
	size_t all_done = emit_on_slot(compiler, OP_TRY, outer, NULL);

	if (!compile_argument(compiler, &parts[0], outer))
		return false;
	size_t one_failed = emit_on_slot(compiler, OP_TRY, inner, NULL);
	if (!compile_argument(compiler, &parts[1], inner))
		return false;
	emit_on_slot(compiler, OP_COMMIT, inner, NULL);
	compiler_emit(compiler, OP_FAIL, 0, NULL);
	land(compiler, one_failed);
	emit_on_slot(compiler, OP_COMMIT, outer, NULL);
	compiler_emit(compiler, OP_FAIL, 0, NULL);
	land(compiler, all_done);
	variables_forget(compiler, mark);
	return compiler_finish(compiler, setting);
}

static bool
compile_findall(struct compiler *compiler, struct value goal, struct setting setting)
{
	const struct value *parts = value_arguments(goal);
	size_t mark = variables_branch(compiler, 2, parts);
	size_t slot = new_slots(compiler, 1), bag = new_slots(compiler, BAG_SLOTS);

	emit_on_slot(compiler, OP_OPEN_BAG, bag, NULL);
	size_t all_found = emit_on_slot(compiler, OP_TRY, slot, NULL);
	if (!compile_argument(compiler, &parts[1], slot))
		return false;
	emit_on_slot(compiler, OP_COLLECT, bag, &parts[0]);
	land(compiler, all_found);
	variables_forget(compiler, mark);
	emit_on_slot(compiler, OP_CLOSE_BAG, bag, &parts[2]);
	return compiler_finish(compiler, setting);
}

/* The goal is called as a term if it is not plainly callable, so that the error that
 * this raises is one to be caught. */
static bool
compile_catch(struct compiler *compiler, struct value goal, struct setting setting)
{
	const struct value *parts = value_arguments(goal);
	size_t mark = variables_branch(compiler, 3, parts), slot = new_slots(compiler, 1);
	size_t caught = emit_on_slot(compiler, OP_CATCH, slot, NULL);

	if (is_for_one_call(compiler) || !value_is_callable(value_resolve(parts[0])))
		compiler_emit(compiler, OP_CALL_TERM, 1, &parts[0]);
	else if (!compile_enclosed(compiler, &parts[0], slot))
		return false;
	emit_on_slot(compiler, OP_UNCATCH, slot, NULL);

	size_t jump = compiler_emit(compiler, OP_JUMP, 0, NULL);
	variables_forget(compiler, mark);
	land(compiler, caught);
	compiler_emit(compiler, OP_CAUGHT, 1, &parts[1]);
	emit_on_slot(compiler, OP_MARK, slot, NULL);
	if (!compile_argument(compiler, &parts[2], slot))
		return false;
	variables_forget(compiler, mark);
	land(compiler, jump);
	return compiler_finish(compiler, setting);
}

static bool
compile_within(struct compiler *compiler, struct value goal, struct setting setting)
{
	const struct value *parts = value_arguments(goal);
	size_t space = new_slots(compiler, 2), choice = space + 1;

	emit_on_slot(compiler, OP_ENTER, space, &parts[0]);
	emit_on_slot(compiler, OP_MARK, choice, NULL);
	if (!compile_enclosed(compiler, &parts[1], choice))
		return false;
	emit_on_slot(compiler, OP_LEAVE, space, NULL);
	return compiler_finish(compiler, setting);
}

static bool
compile_call_term(struct compiler *compiler, struct value goal, struct setting setting)
{
	compiler_emit(compiler, setting.is_last ? OP_LAST_CALL_TERM : OP_CALL_TERM,
	              value_arity(goal), value_arguments(goal));
	return true;
}

/* The side to be built should be one that exists already. */
static bool
compile_unify(struct compiler *compiler, struct value goal, struct setting setting)
{
	struct value left = value_argument(goal, 0), right = value_argument(goal, 1);
	bool swap = variables_is_unset(compiler, left) ||
	            (value_is_compound(left) && !variables_is_unset(compiler, right));

	compiler_emit(compiler, OP_UNIFY, 2,
	              (struct value[]){ swap ? right : left, swap ? left : right });
	return compiler_finish(compiler, setting);
}

static bool
compile_is(struct compiler *compiler, struct value goal, struct setting setting)
{
	compiler_emit(compiler, OP_EVALUATE, 2,
	              (struct value[]){ value_argument(goal, 1), value_argument(goal, 0) });
	return compiler_finish(compiler, setting);
}

static bool
compile_comparison(struct compiler *compiler, struct value goal, struct setting setting)
{
	size_t position = compiler_emit(compiler, OP_COMPARE, 2, value_arguments(goal));

	compiler->code.items[position].accept = (uint8_t)comparison_accepts(value_name(goal));
	return compiler_finish(compiler, setting);
}

static bool
compile_identity(struct compiler *compiler, struct value goal, struct setting setting)
{
	size_t position = compiler_emit(compiler, OP_IDENTICAL, 2, value_arguments(goal));

	compiler->code.items[position].accept = value_same(value_name(goal), ATOM("=="));
	return compiler_finish(compiler, setting);
}

/* A hook is known by name once and for all. Any other goal is looked up when it is run. */
static bool
compile_each(struct compiler *compiler, struct value goal, struct setting setting)
{
	struct value inner = value_argument(goal, 0);
	const struct predicate *hook =
	    value_is_callable(inner) ? compiler_predicate(compiler, inner) : NULL;
	bool is_known = hook != NULL && hook->multifile && hook->scope == SCOPE_SYSTEM;
	struct value call = is_known ? inner : goal;
	size_t position =
	    compiler_emit(compiler, OP_EACH, value_arity(call), value_arguments(call));

	compiler->code.items[position].predicate = is_known ? hook : NULL;
	return compiler_finish(compiler, setting);
}

/* compiler_goal() takes conjunctions apart itself: their row only reserves the name. */
const struct construct constructs[] = {
	{ "true", 0, compile_true },
	{ "fail", 0, compile_fail },
	{ "false", 0, compile_fail },
	{ "!", 0, compile_cut },
	{ ",", 2, NULL },
	{ ";", 2, compile_or },
	{ "->", 2, compile_if },
	{ "*->", 2, compile_if },
	{ "\\+", 1, compile_not },
	{ "not", 1, compile_not },
	{ "once", 1, compile_once },
	{ "ignore", 1, compile_ignore },
	{ "forall", 2, compile_forall },
	{ "findall", 3, compile_findall },
	{ "catch", 3, compile_catch },
	{ "within", 2, compile_within },
	{ "call", 1, compile_call_term },
	{ "call", 2, compile_call_term },
	{ "call", 3, compile_call_term },
	{ "call", 4, compile_call_term },
	{ "call", 5, compile_call_term },
	{ "call", 6, compile_call_term },
	{ "call", 7, compile_call_term },
	{ "call", 8, compile_call_term },
	{ "=", 2, compile_unify },
	{ "==", 2, compile_identity },
	{ "\\==", 2, compile_identity },
	{ "each", 1, compile_each },
	{ "is", 2, compile_is },
	{ "<", 2, compile_comparison },
	{ ">", 2, compile_comparison },
	{ "=<", 2, compile_comparison },
	{ ">=", 2, compile_comparison },
	{ "=:=", 2, compile_comparison },
	{ "=\\=", 2, compile_comparison },
	{ 0 },
};
