/* walk.c - carry out a conversation's instructions. */
#include "guide/guiding.h"
#include "term/json_text.h"

enum { STEPS_MAX = 1000000, STEPS_A_COMMAND = 1000 };

static void
note_route(const struct provider *provider, const struct dialogue *dialogue, enum route route)
{
	if (UNLIKELY(provider->rehearsal != NULL))
		provider->rehearsal->took(provider->rehearsal->context, dialogue->at, route);
}

static void
go(struct provider *provider, struct dialogue *dialogue, enum route route)
{
	note_route(provider, dialogue, route);
	dialogue->at = dialogue->at->routes[route];
	dialogue->phase = PHASE_READY;
}

/* The plan is at fault, which its keeper should hear once, and each client that it fails. */
static void
exceed(struct provider *provider, struct dialogue *dialogue, const char *limit, const char *mend)
{
	if (!provider->has_noted_limit)
		diag_error(provider->diag, dialogue->at->at, "%s here: %s", limit, mend);
	provider->has_noted_limit = true;
	guide_abandon(provider, dialogue, span_of(limit));
}

static void
call(struct provider *provider, struct dialogue *dialogue, const struct capability *callee)
{
	if (dialogue->depth >= provider->options.max_calls)
		exceed(provider, dialogue, "calls nest too deeply",
		       "try --lint, or raise --max-calls");
	else
		dialogue_push(provider, dialogue, callee);
}

/* Ends the current process, for the provider's reason. */
static void
fail(struct provider *provider, struct dialogue *dialogue)
{
	if (provider->reason.length == 0)
		guide_object(provider, "%.*s has failed",
		             SPAN_ARGS(dialogue->process->capability->name.text));
	if (dialogue->depth == 0) {
		guide_abandon(provider, dialogue, buffer_span(&provider->reason));
		return;
	}
	dialogue_pop(provider, dialogue);
	go(provider, dialogue, ROUTE_FAILURE);
}

/* The current instruction's callee has given this result. True if that is its caller's too. */
static bool
come_back(struct provider *provider, struct dialogue *dialogue,
          const struct plan_instruction *author, struct span result)
{
	const struct item *into = dialogue->at->operation != DO_ASK ? dialogue->at->item : NULL;

	if (into != NULL) {
		struct span json =
		    into->is_secret ? result : secrets_mask(provider, dialogue, author, result);

		if (!answer_is_valid(provider, dialogue, into, NULL, &json)) {
			guide_blame(provider, "no valid ", into->name->word.text, "");
			go(provider, dialogue, ROUTE_FAILURE);
			return false;
		}
		answer_forget(provider, dialogue, answer_find(dialogue, into->name, into));
		answer_set(provider, dialogue, into->name, into, json)->is_used = true;
	}
	go(provider, dialogue, ROUTE_SUCCESS);
	return dialogue->at->operation == DO_RETURN;
}

/* Ends the current process with a result, and each caller that returns it. author is the
 * instruction whose command gave it, or NULL. */
static void
succeed(struct provider *provider, struct dialogue *dialogue, const struct plan_instruction *author,
        struct span result)
{
	while (dialogue->depth > 0) {
		dialogue_pop(provider, dialogue);
		if (!come_back(provider, dialogue, author, result))
			return;
	}
	guide_conclude(provider, dialogue,
	               author != NULL ? secrets_mask(provider, dialogue, author, result) : result);
}

static void
finalize(struct provider *provider, struct dialogue *dialogue, bool may_run)
{
	bool runs = may_run && dialogue->at->command.arguments != NULL;
	struct span values = submission_make(provider, dialogue, runs);

	if (values.length == 0) {
		fail(provider, dialogue);
	} else if (runs) {
		dialogue->steps += STEPS_A_COMMAND;
		errand_start(provider, dialogue, values);
	} else {
		succeed(provider, dialogue, NULL, values);
	}
}

void
guide_take_outcome(struct provider *provider, struct dialogue *dialogue, bool is_success,
                   struct span json)
{
	const struct plan_instruction *at = dialogue->at;
	bool consults = at->operation == DO_CONSULT;

	dialogue->phase = PHASE_READY;
	if (!is_success) {
		struct span reason =
		    json_text_plain(&provider->scratch, secrets_mask(provider, dialogue, at, json));

		/* Only now is it cut to a line, for a secret may have several. */
		guide_object(provider, "%.*s", SPAN_ARGS(reason));
		provider->reason.length = strcspn(buffer_string(&provider->reason), "\r\n");
		if (consults)
			go(provider, dialogue, ROUTE_FAILURE);
		else
			fail(provider, dialogue);
	} else if (json.length == 0 && !consults) {
		finalize(provider, dialogue, false);
	} else if (!consults || come_back(provider, dialogue, at, json)) {
		succeed(provider, dialogue, at, json.length > 0 ? json : SPAN("{}"));
	}
}

/* json is valid, or the item's default. */
static void
accept(struct provider *provider, struct dialogue *dialogue, struct span json)
{
	const struct item *item = dialogue->at->item;

	if (item->performative == PERF_SELECT) {
		call(provider, dialogue,
		     item->options[words_find(item->choices,
		                              json_text_plain(&provider->scratch, json))]);
		return;
	}
	answer_set(provider, dialogue, item->name, item, json)->also = dialogue->at->check;
	go(provider, dialogue, ROUTE_SUCCESS);
}

static void
give_up(struct provider *provider, struct dialogue *dialogue)
{
	const struct item *item = dialogue->at->item;

	if (item->performative != PERF_SELECT)
		answer_set(provider, dialogue, item->name, item, SPAN(""))->has_failed = true;
	guide_blame(provider, "no valid ", item->name->word.text, "");
	go(provider, dialogue, ROUTE_FAILURE);
}

void
guide_take_silence(struct provider *provider, struct dialogue *dialogue, const char *reason)
{
	const struct plan_instruction *at = dialogue->at;

	guide_object(provider, "%s", reason);
	if (at->operation == DO_CONTROL) {
		guide_blame(provider, "no ", performative_name(at->control), "");
		go(provider, dialogue, ROUTE_FAILURE);
	} else if (at->item->is_optional) {
		accept(provider, dialogue, at->item->fallback);
	} else {
		give_up(provider, dialogue);
	}
}

static void
take_consent(struct provider *provider, struct dialogue *dialogue)
{
	enum performative control = dialogue->at->control;

	if (control == PERF_PAUSE || control == PERF_RESUME) {
		go(provider, dialogue, ROUTE_SUCCESS);
		return;
	}
	note_route(provider, dialogue, ROUTE_SUCCESS);
	if (control == PERF_RESTART)
		dialogue_restart(provider, dialogue);
	else
		guide_abandon(provider, dialogue, SPAN("cancelled by the guide"));
}

void
guide_take_answer(struct provider *provider, struct dialogue *dialogue, struct span json)
{
	const struct item *item = dialogue->at->item;

	if (dialogue->at->operation == DO_CONTROL) {
		take_consent(provider, dialogue);
		return;
	}
	if (UNLIKELY(amendment_is(provider, dialogue, json))) {
		bool is_taken = amendment_take(provider, dialogue, item, &json);

		if (!is_taken || json.length == 0) {
			guide_ask(provider, dialogue, !is_taken);
			return;
		}
	}
	if (item->is_optional && answer_is_blank(provider, item, json))
		accept(provider, dialogue, item->fallback);
	else if (answer_is_valid(provider, dialogue, item, dialogue->at->check, &json))
		accept(provider, dialogue, json);
	else if (dialogue->tries++ < item->retries)
		guide_ask(provider, dialogue, true);
	else
		give_up(provider, dialogue);
}

/* An item that has been asked decides the route as before, but for this instruction's check. */
static void
recall(struct provider *provider, struct dialogue *dialogue, struct item_answer *answer)
{
	const struct check *also = dialogue->at->check;
	struct span json = answer_json(answer);
	bool is_valid = !answer->has_failed ||
	                guide_object(provider, "no valid %.*s", SPAN_ARGS(answer->name->word.text));

	if (answer->pid < dialogue->process->pid)
		answer->pid = dialogue->process->pid;
	if (also != NULL && json.length > 0 && !span_equal(json, answer->item->fallback)) {
		answer->is_used = true;
		is_valid = answer_is_valid(provider, dialogue, answer->item, also, &json) ||
		           guide_blame(provider, "no valid ", answer->name->word.text, "");
	}
	go(provider, dialogue, is_valid ? ROUTE_SUCCESS : ROUTE_FAILURE);
}

static void
obtain(struct provider *provider, struct dialogue *dialogue)
{
	const struct item *item = dialogue->at->item;
	struct item_answer *answer = answer_find(dialogue, item->name, item);

	if (answer != NULL) {
		recall(provider, dialogue, answer);
		return;
	}
	dialogue->tries = 0;
	if ((answer = answer_find(dialogue, item->name, NULL)) == NULL) {
		guide_ask(provider, dialogue, false);
		return;
	}

	struct span json = arena_copy(&provider->scratch, answer_json(answer));
	answer_forget(provider, dialogue, answer);
	if (answer_is_valid(provider, dialogue, item, dialogue->at->check, &json))
		accept(provider, dialogue, json);
	else
		guide_ask(provider, dialogue, true);
}

static void
branch(struct provider *provider, struct dialogue *dialogue)
{
	bool holds = answers_satisfy(provider, dialogue, &dialogue->at->condition);

	if (!holds)
		guide_object(provider, "the values do not meet the plan's condition");
	if (dialogue->phase != PHASE_OVER)
		go(provider, dialogue, holds ? ROUTE_SUCCESS : ROUTE_FAILURE);
}

static void
step(struct provider *provider, struct dialogue *dialogue)
{
	const struct plan_instruction *at = dialogue->at;

	switch (at->operation) {
	case DO_ASK:
		obtain(provider, dialogue);
		break;
	case DO_CALL:
		call(provider, dialogue, at->callee);
		break;
	case DO_CONSULT:
		dialogue->steps += STEPS_A_COMMAND;
		errand_start(provider, dialogue, SPAN(""));
		break;
	case DO_BRANCH:
		branch(provider, dialogue);
		break;
	case DO_CONTROL:
		guide_ask(provider, dialogue, false);
		break;
	case DO_FORGET:
		for (size_t i = 0; i < at->items.count; i++)
			answer_forget(
			    provider, dialogue,
			    answer_find(dialogue, at->items.items[i]->name, at->items.items[i]));
		go(provider, dialogue, ROUTE_SUCCESS);
		break;
	case DO_FINALIZE:
		finalize(provider, dialogue, true);
		break;
	case DO_INERROR:
	case DO_RETURN: /* which come_back() never leaves to be stepped on */
		if (at->text.length > 0)
			guide_object(provider, "%.*s", SPAN_ARGS(at->text));
		fail(provider, dialogue);
		break;
	}
}

void
guide_walk(struct provider *provider, struct dialogue *dialogue)
{
	size_t mark = arena_position(&provider->scratch);

	while (dialogue->phase == PHASE_READY && !dialogue->is_paused) {
		if (++dialogue->steps > STEPS_MAX)
			exceed(provider, dialogue, "the plan goes round without end", "try --lint");
		else
			step(provider, dialogue);
		arena_release(&provider->scratch, mark);
	}
}
