/* institution.c - make an institution, and free it. */
#include "institution/institution.h"

#include <stdlib.h>

#include "institution/state.h"
#include "institution/watches.h"

static struct hooks
find_hooks(struct program *program)
{
	return (struct hooks){
		.on = program_system_predicate(program, "on", 1),
		.lapsed = program_system_predicate(program, "lapsed", 2),
		.outstanding = program_system_predicate(program, "outstanding", 2),
		.at_end = program_system_predicate(program, "at_end", 0),
		.recorded_as = program_system_predicate(program, "recorded_as", 2),
		.passes = program_system_predicate(program, "$passes", 1),
		.may_vary = program_system_predicate(program, "$may_vary", 1),
		.numbered_event = program_system_predicate(program, "$numbered_event", 1),
		.names_event = program_system_predicate(program, "names_event", 2),
		.judged = program_system_predicate(program, "$judged", 4),
		.start = program_system_predicate(program, "$start", 0),
	};
}

struct institution *
institution_new(const struct institution_options *options, struct output *out, struct diag *diag)
{
	const struct builtin *tables[] = { clock_builtins,   condition_builtins, fact_builtins,
		                           finding_builtins, mention_builtins,   norm_builtins,
		                           search_builtins,  watch_builtins };
	struct institution *institution = memory_zeroed(1, sizeof *institution);
	struct machine *machine = &institution->machine;

	institution->options = *options;
	institution->out = out;
	institution->diag = diag;
	institution->clock.now.kind = INSTANT_NUMBER;

	machine->program = program_new();
	machine->program->traced = options->trace;
	machine->store = store_new();
	machine->limits = (struct machine_limits){ options->max_steps, options->max_event_memory };
	machine->context = institution;
	machine->observe = options->trace ? transaction_observe : NULL;
	for (size_t i = 0; i < COUNT_OF(tables); i++)
		program_add_builtins(machine->program, tables[i]);

	institution->hooks = find_hooks(machine->program);
	institution->speech_act = program_symbol(
	    machine->program, value_atom(&machine->program->arena, SPAN("speechAct")));
	institution->timers = store_hidden_relation(machine->store, ATOM("timer"), 1);
	institution->rules = store_hidden_relation(machine->store, ATOM("rule"), 4);
	load_library(institution);
	return institution;
}

void
institution_free(struct institution *institution)
{
	watches_free(institution->watches);
	store_free(institution->machine.store);
	program_free(institution->machine.program);
	machine_free(&institution->machine);
	mentions_free(&institution->mentions);
	slips_free(&institution->slips);
	archive_free(&institution->understood);
	buffer_free(&institution->scratch);
	free(institution->begun.items);
	free(institution->loaded.items);
	free(institution->uses.items);
	free(institution->references.items);
	free(institution);
}
