/* provider_archive.c - save and load a guide's conversations, between turns. */
#include <stdlib.h>

#include "guide/guiding.h"
#include "guide/keeping.h"

/* Of ids and counts, so that there is room to count on. */
#define COUNT_LIMIT (UINT64_C(1) << 62)

struct transfer {
	struct provider *provider;
	struct archive *archive;
	struct itinerary itinerary;
};

static const struct capability *
archive_capability(struct transfer *transfer, const struct capability *capability)
{
	capability = plan_capability(
	    transfer->provider->plan,
	    archive_text(transfer->archive, capability != NULL ? capability->name.text : SPAN("")));
	return archive_check(transfer->archive, capability != NULL) ? capability : NULL;
}

/* False if there is none to go on with. */
static bool
archive_opening(struct transfer *transfer, struct dialogue *dialogue)
{
	struct archive *archive = transfer->archive;
	struct utterance request = { .intent = INTENT_ASK };

	if (!archive->is_loading) {
		request.parts[PART_MID] = dialogue_opening_mid(dialogue);
		request.parts[PART_RECEIVER] = dialogue_guide(dialogue);
	}
	request.parts[PART_MID] = json_text_archive(archive, request.parts[PART_MID]);
	request.parts[PART_RECEIVER] = json_text_archive(archive, request.parts[PART_RECEIVER]);

	const struct capability *capability =
	    archive_capability(transfer, dialogue->first.capability);
	if (archive->is_loading && capability != NULL)
		dialogue_open(transfer->provider, dialogue, &request, capability);
	return capability != NULL;
}

/* The outermost call comes first. */
static void
archive_stack(struct transfer *transfer, struct dialogue *dialogue)
{
	struct archive *archive = transfer->archive;
	size_t depth = archive_count(archive, dialogue->depth);
	struct guide_process *saved = memory_zeroed(dialogue->depth + 1, sizeof *saved);
	const struct guide_process *process = dialogue->process;

	for (size_t i = dialogue->depth; i-- > 0; process = process->caller)
		saved[i] = *process;
	for (size_t i = 0; i < depth; i++) {
		const struct guide_process *own = &saved[archive->is_loading ? 0 : i];
		const struct plan_instruction *call =
		    instruction_archive(archive, &transfer->itinerary, own->call);
		const struct capability *callee = archive_capability(transfer, own->capability);
		uint64_t pid = archive_index(archive, own->pid, COUNT_LIMIT);

		if (!archive_check(archive, call != NULL && (call->operation == DO_CALL ||
		                                             instruction_selects(call))))
			break;
		if (!archive->is_loading)
			continue;
		dialogue->at = call;
		dialogue_push(transfer->provider, dialogue, callee);
		dialogue->process->pid = pid;
	}
	free(saved);
	dialogue->last_pid = archive_index(archive, dialogue->last_pid, COUNT_LIMIT);
}

/* A check is known by an instruction that has it. */
static const struct check *
archive_also(struct transfer *transfer, const struct item_answer *answer)
{
	const struct itinerary *itinerary = &transfer->itinerary;
	const struct plan_instruction *owner = NULL;

	for (size_t i = 0; answer->also != NULL && owner == NULL && i < itinerary->count; i++)
		if (itinerary->stops[i]->check == answer->also)
			owner = itinerary->stops[i];
	owner = instruction_archive(transfer->archive, itinerary, owner);
	return owner != NULL ? owner->check : NULL;
}

static void
archive_answer(struct transfer *transfer, struct dialogue *dialogue, struct item_answer *answer)
{
	struct archive *archive = transfer->archive;
	const struct item *item = answer != NULL ? answer->item : NULL;
	const struct plan_instruction *asker =
	    instruction_archive(archive, &transfer->itinerary,
	                        item != NULL ? transfer->itinerary.askers[item->number] : NULL);
	const struct name *name =
	    plan_name(transfer->provider->plan,
	              archive_text(archive, answer != NULL ? answer->name->word.text : SPAN("")));
	struct span json =
	    json_text_archive(archive, answer != NULL ? answer_json(answer) : SPAN(""));

	item = asker != NULL ? asker->item : NULL;
	if (!archive_check(archive,
	                   name != NULL && (item != NULL ? item->name == name : json.length > 0)))
		return;
	if (answer == NULL)
		answer = answer_set(transfer->provider, dialogue, name, item, json);
	answer->also = archive_also(transfer, answer);
	answer->pid = archive_index(archive, answer->pid, COUNT_LIMIT);
	answer->has_failed = archive_flag(archive, answer->has_failed);
	answer->is_used = archive_flag(archive, answer->is_used);
}

static void
archive_question(struct transfer *transfer, struct dialogue *dialogue)
{
	struct archive *archive = transfer->archive;
	const struct plan_instruction *at = dialogue->at;

	if (!archive_check(archive, at->operation == DO_ASK || at->operation == DO_CONTROL))
		return;
	dialogue->phase = PHASE_ASKING;
	dialogue->asked = archive_index(archive, dialogue->asked, COUNT_LIMIT);
	if (at->operation == DO_ASK) {
		dialogue->tries = archive_index(archive, dialogue->tries, COUNT_LIMIT);
		dialogue->names_offered =
		    archive_index(archive, dialogue->names_offered, at->item->aliases.count + 1);
		dialogue->types_offered = archive_index(archive, dialogue->types_offered,
		                                        at->item->type_aliases.count + 1);
	}
	if (!archive_flag(archive, dialogue->is_timed) ||
	    !archive_check(archive, !dialogue->is_paused))
		return;
	dialogue->is_timed = true;
	dialogue->timer.due = archive_instant(archive, dialogue->timer.due);
	dialogue->timer.order = archive_number(archive, dialogue->timer.order);
	if (archive->is_loading)
		timers_add(&transfer->provider->timers, &dialogue->timer);
}

/* With no command running, only a pause can hold up an outcome, a message or the walk itself. */
static void
archive_pause(struct transfer *transfer, struct dialogue *dialogue)
{
	struct archive *archive = transfer->archive;
	enum operation operation = dialogue->at->operation;

	if (archive_flag(archive, dialogue->outcome != NULL)) {
		struct utterance outcome = utterance_archive(
		    archive, dialogue->outcome != NULL ? &dialogue->outcome->utterance : NULL);

		if (archive_check(archive,
		                  dialogue->phase != PHASE_ASKING &&
		                      (operation == DO_FINALIZE || operation == DO_CONSULT)) &&
		    archive->is_loading) {
			dialogue->outcome = held_new(transfer->provider, &outcome);
			dialogue->phase = PHASE_RUNNING;
		}
	}
	for (struct link *link = dialogue->held; archive_flag(archive, link != NULL);
	     link = link != NULL ? link->next : NULL) {
		struct utterance held = utterance_archive(
		    archive, link != NULL ? &((struct held_message *)link)->utterance : NULL);

		if (archive->is_loading)
			dialogue_hold(transfer->provider, dialogue, &held);
	}
}

static void
archive_progress(struct transfer *transfer, struct dialogue *dialogue)
{
	struct archive *archive = transfer->archive;

	archive_stack(transfer, dialogue);

	const struct plan_instruction *at =
	    instruction_archive(archive, &transfer->itinerary, dialogue->at);
	if (!archive_check(archive, at != NULL && dialogue->errand == NULL) || at == NULL)
		return;
	dialogue->at = at;
	dialogue->steps = archive_index(archive, dialogue->steps, COUNT_LIMIT);
	for (struct item_answer *answer = dialogue->answers; archive_flag(archive, answer != NULL);
	     answer = answer != NULL ? answer->next : NULL)
		archive_answer(transfer, dialogue, answer);
	dialogue->is_paused = archive_flag(archive, dialogue->is_paused);
	if (archive_flag(archive, dialogue->phase == PHASE_ASKING))
		archive_question(transfer, dialogue);
	if (dialogue->is_paused)
		archive_pause(transfer, dialogue);
	else
		archive_check(archive, dialogue->phase == PHASE_ASKING);
}

/* dialogue is NULL if one is to be loaded. */
static void
archive_dialogue(struct transfer *transfer, struct dialogue *dialogue)
{
	struct archive *archive = transfer->archive;
	struct span cid = SPAN(""), client = SPAN("");

	if (dialogue != NULL) {
		cid = dialogue_cid(dialogue);
		client = dialogue_client(dialogue);
	}
	cid = json_text_archive(archive, cid);
	client = json_text_archive(archive, client);
	if (!archive_check(archive, client.length > 0 &&
	                                dialogue_find(transfer->provider, client, cid) == dialogue))
		return;
	if (dialogue == NULL)
		dialogue = dialogue_add(transfer->provider, client, cid);
	if (archive_flag(archive, dialogue->phase != PHASE_OVER) &&
	    archive_opening(transfer, dialogue))
		archive_progress(transfer, dialogue);
	dialogue->last_mid = archive_index(archive, dialogue->last_mid, COUNT_LIMIT);
	dialogue->void_asks = archive_number(archive, dialogue->void_asks);
	if (archive->is_loading && dialogue->phase == PHASE_OVER)
		dialogue_retire(transfer->provider, dialogue);
	archive_release(archive);
}

/* Those that linger go first, in the order that they are to be forgotten. */
static void
save_dialogues(struct transfer *transfer)
{
	const struct provider *provider = transfer->provider;

	for (struct link *link = provider->lingering; link != NULL; link = link->next)
		archive_dialogue(transfer, dialogue_of_link(link));
	for (size_t i = 0; i < provider->dialogues.capacity; i++) {
		struct dialogue *dialogue = provider->dialogues.slots[i].item;

		if (dialogue != NULL && !dialogue->lingers)
			archive_dialogue(transfer, dialogue);
	}
}

void
provider_archive(struct provider *provider, struct archive *archive)
{
	struct transfer transfer = { provider, archive, itinerary_new(provider->plan) };
	size_t count = archive_count(archive, provider->dialogues.count);

	provider->clock = archive_instant(archive, provider->clock);
	provider->timers_set = archive_number(archive, provider->timers_set);
	if (!archive->is_loading)
		save_dialogues(&transfer);
	for (size_t i = 0; i < count && archive->is_loading && !archive->is_broken; i++)
		archive_dialogue(&transfer, NULL);
	itinerary_free(&transfer.itinerary);
}
