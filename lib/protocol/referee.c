/* referee.c - begin a run, and end or suspend it. */
#include "protocol/referee.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/refereeing.h"

struct referee *
referee_new(const struct referee_options *options, struct verdicts *verdicts, struct diag *diag)
{
	struct referee *referee = memory_zeroed(1, sizeof *referee);

	referee->options = *options;
	referee->diag = diag;
	referee->roster =
	    (struct roster){ verdicts, diag,
		             .monitor_options = { .time_unit = options->time_unit,
		                                  .max_memory = options->max_memory } };
	referee->open.memory.seed = referee->roster.seed = hash_seed();
	referee->open.keeps_questions = options->will_be_saved;
	referee->ledger.memory = &referee->open.memory;
	referee->ledger.workspace = &referee->open.workspace;
	referee->complaints.verdicts = verdicts;
	if (options->input != NULL)
		referee->dates = (struct date_reader){ .format = options->input->time_format,
			                               .year = options->input->year };
	if (options->input != NULL && options->input->zone != NULL)
		date_set_zone(&referee->dates, options->input->zone);
	return referee;
}

void
referee_free(struct referee *referee)
{
	ledger_clear(&referee->ledger);
	conversations_free(&referee->open);
	free(referee->paths.items);
	roster_free(&referee->roster);
	complaints_free(&referee->complaints);
	protocol_free(referee->language);
	typos_free(&referee->typos);
	free(referee);
}

bool
referee_adopt(struct referee *referee, struct protocol *protocol)
{
	referee->roster.adopted_count++;
	return roster_add(&referee->roster, protocol) != NULL;
}

void
referee_conclude(struct referee *referee, struct conversation *conversation)
{
	conversation->standard->tally->met +=
	    !conversation->has_fault && conversation->standing.state != STATE_BROKEN;
	conversation_close(&referee->open, conversation);
}

static void
add_footnotes(struct referee *referee)
{
	struct buffer *text = &referee->complaints.text;

	if (referee->unchecked_deadlines > 0) {
		text->length = 0;
		buffer_format(text, "deadlines not checked: %" PRIu64 ", as %s",
		              referee->unchecked_deadlines,
		              referee->now.kind == INSTANT_NONE
		                  ? "the log has no times"
		                  : "their messages came before the first time");
		verdicts_footnote(referee->complaints.verdicts, buffer_span(text));
	}
	if (referee->forgotten > 0) {
		text->length = 0;
		buffer_format(text,
		              "broken conversations forgotten: %" PRIu64
		              ", so a later message of one is a second finding",
		              referee->forgotten);
		verdicts_footnote(referee->complaints.verdicts, buffer_span(text));
	}
}

void
referee_suspend(struct referee *referee, struct instant end_time)
{
	referee->ledger.is_suspended = true;
	if (end_time.kind != INSTANT_NONE && !deadline_pass(referee, NULL, end_time))
		return;
	for (size_t i = 0; i < referee->roster.standards.count; i++)
		if (referee->roster.standards.items[i]->oversight != NULL)
			oversight_suspend(referee->roster.standards.items[i]->oversight, end_time);
	add_footnotes(referee);
}

void
referee_end(struct referee *referee, struct instant end_time)
{
	if (!deadline_pass(referee, NULL, end_time.kind != INSTANT_NONE ? end_time : referee->now))
		return;
	for (size_t i = 0; i < referee->roster.standards.count; i++)
		if (referee->roster.standards.items[i]->oversight != NULL)
			oversight_end(referee->roster.standards.items[i]->oversight, referee->now);
	while (referee->open.all != NULL) {
		struct conversation *conversation = (struct conversation *)referee->open.all;
		const struct standing *standing = &conversation->standing;

		if (standing->state != STATE_BROKEN &&
		    !standing->protocol->states.items[standing->state].may_end) {
			complain_of_silence(&referee->complaints, conversation);
			conversation->has_fault = true;
		}
		referee_conclude(referee, conversation);
	}
	pairing_end(referee);
	add_footnotes(referee);
	records_report_unseen(referee);
	if (referee->unknown.path != NULL && referee->open.serial + referee->ledger.serial == 0 &&
	    !referee->options.allow_empty)
		diag_error(
		    referee->diag, referee->unknown,
		    "no message was checked, as no protocol that they name is known: see --list, or give its file with -p");
}
