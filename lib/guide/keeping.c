/* keeping.c - save and load instructions and messages. */
#include "guide/keeping.h"

#include <stdlib.h>

#include "base/scan.h"
#include "term/budget.h"
#include "term/json_text.h"

static void
visit(struct itinerary *itinerary, const struct plan_instruction *instruction)
{
	if (instruction == NULL || itinerary->places[instruction->number] != 0)
		return;
	itinerary->stops[itinerary->count++] = instruction;
	itinerary->places[instruction->number] = itinerary->count;
	if (instruction->item != NULL && itinerary->askers[instruction->item->number] == NULL)
		itinerary->askers[instruction->item->number] = instruction;
}

struct itinerary
itinerary_new(const struct plan *plan)
{
	size_t count = plan->instructions.count + 1, done = 0;
	struct itinerary itinerary = {
		.stops = memory_zeroed(count, sizeof(struct plan_instruction *)),
		.places = memory_zeroed(count, sizeof(size_t)),
		.askers = memory_zeroed(plan->items.count + 1, sizeof(struct plan_instruction *)),
	};

	for (size_t i = 0; i < plan->capabilities.count; i++)
		for (visit(&itinerary, plan->capabilities.items[i]->start); done < itinerary.count;
		     done++) {
			visit(&itinerary, itinerary.stops[done]->routes[ROUTE_SUCCESS]);
			visit(&itinerary, itinerary.stops[done]->routes[ROUTE_FAILURE]);
		}
	return itinerary;
}

void
itinerary_free(struct itinerary *itinerary)
{
	free(itinerary->stops);
	free(itinerary->places);
	free(itinerary->askers);
}

const struct plan_instruction *
instruction_archive(struct archive *archive, const struct itinerary *itinerary,
                    const struct plan_instruction *instruction)
{
	size_t place =
	    archive_index(archive, instruction != NULL ? itinerary->places[instruction->number] : 0,
	                  itinerary->count + 1);

	return place > 0 ? itinerary->stops[place - 1] : NULL;
}

struct span
json_text_archive(struct archive *archive, struct span json)
{
	json = archive_text(archive, json);
	if (!archive->is_loading || json.length == 0)
		return json;

	size_t size = json.length + 1 + SCAN_PADDING;
	char *padded = memset(arena_allocate(&archive->scratch, size), 0, size);
	struct buffer compact = { 0 };

	span_put(padded, json);
	json.bytes = padded;
	archive_check(archive, json_text_accept(&compact, json, TERM_DEPTH_MAX) &&
	                           compact.length == json.length && json.length <= UINT32_MAX);
	buffer_free(&compact);
	return archive->is_broken ? SPAN("") : json;
}

struct utterance
utterance_archive(struct archive *archive, const struct utterance *utterance)
{
	static const enum utterance_part parts[] = { PART_CID,    PART_MID,      PART_MREF,
		                                     PART_SENDER, PART_RECEIVER, PART_CONTENT };
	struct utterance own = utterance != NULL ? *utterance : (struct utterance){ 0 };

	own.intent = archive_flag(archive, own.intent == INTENT_TELL) ? INTENT_TELL : INTENT_ASK;
	own.performative = performative_named(archive_text(
	    archive,
	    own.performative != PERF_UNKNOWN ? performative_name(own.performative) : SPAN("")));
	for (size_t i = 0; i < COUNT_OF(parts); i++)
		own.parts[parts[i]] = json_text_archive(archive, own.parts[parts[i]]);
	own.at = archive_location(archive, own.at);
	own.time = archive_instant(archive, own.time);
	return own;
}
