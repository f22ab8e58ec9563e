/* questions.c - let another engine put a question to an institution's rules. */
#include "institution/state.h"

static enum outcome
find_answer(struct machine *machine, const char *predicate, struct value question,
            struct value *answer)
{
	struct value arguments[] = { question, value_new_variable(machine_heap(machine), 0) };
	enum outcome outcome = machine_once(
	    machine, program_system_predicate(machine->program, predicate, 2), arguments);
	size_t bytes;

	if (outcome != OUTCOME_SUCCEEDED)
		return outcome;
	if (!machine_measure(machine, arguments[1], &bytes))
		return OUTCOME_RAISED;
	*answer = value_copy(&machine->workspace, arguments[1], &machine->notes);
	return outcome;
}

bool
institution_ask(struct institution *institution, const struct event *record, const char *predicate,
                struct value question, bool (*take)(void *context, struct value answer),
                void *context)
{
	struct machine *machine = &institution->machine;
	struct value answer = NIL;

	institution->record = record;
	if (record != NULL)
		events_reach(institution, record);
	transaction_begin(institution, machine->store->global);

	enum outcome outcome = institution->has_stopped
	                           ? OUTCOME_FAILED
	                           : find_answer(machine, predicate, question, &answer);
	bool is_taken = outcome == OUTCOME_SUCCEEDED && (take == NULL || take(context, answer));
	if (!is_taken)
		store_undo(machine->store, institution->mark);
	transaction_end(institution, outcome, NO_VALUE);
	transactions_commit(institution);
	institution->record = NULL;
	return is_taken;
}

void
institution_reach(struct institution *institution, const struct event *record)
{
	if (record == NULL)
		return;
	institution->record = record;
	events_reach(institution, record);
	transactions_commit(institution);
	institution->record = NULL;
}

bool
institution_has_stopped(const struct institution *institution)
{
	return institution->has_stopped;
}
