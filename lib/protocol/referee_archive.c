/* referee_archive.c - save and load the protocols that have been met, and their conversations. */
#include <inttypes.h>
#include <stdlib.h>

#include "bundled/bundled.h"
#include "protocol/refereeing.h"
#include "store/archive_name.h"

void
referee_identify(const struct referee *referee, struct buffer *text)
{
	for (size_t i = 0; i < referee->roster.adopted_count; i++) {
		const struct protocol *protocol = referee->roster.standards.items[i]->protocol;

		buffer_format(text, "protocol %.*s %" PRIx64 "\n", SPAN_ARGS(protocol->name),
		              protocol->fingerprint);
	}
}

struct standard *
standard_archive(struct archive *archive, const struct roster *roster,
                 const struct standard *standard)
{
	size_t i = 0;

	while (!archive->is_loading && roster->standards.items[i] != standard)
		i++;
	i = archive_index(archive, i, roster->standards.count);
	return archive->is_broken ? NULL : roster->standards.items[i];
}

/* Those that were not adopted are bundled: no name from a file is ever taken for a path. */
static bool
archive_roster(struct roster *roster, struct archive *archive)
{
	size_t count = archive_count(archive, roster->standards.count);

	for (size_t i = roster->adopted_count; i < count && !archive->is_broken; i++) {
		const struct protocol *own =
		    archive->is_loading ? NULL : roster->standards.items[i]->protocol;
		struct span name = archive_text(archive, own != NULL ? own->name : SPAN(""));
		uint64_t fingerprint = archive_number(archive, own != NULL ? own->fingerprint : 0);

		if (own != NULL || archive->is_broken)
			continue;

		const struct bundled_file *file =
		    bundled_find("protocols", arena_copy(&archive->scratch, name).bytes);
		const struct standard *standard = file != NULL && !bundled_has_clauses(file)
		                                      ? roster_add_bundled(roster, file->name)
		                                      : NULL;
		if (standard == NULL || standard->protocol->fingerprint != fingerprint)
			return false;
	}
	archive_check(archive, count == roster->standards.count);
	return true;
}

static int
archive_state(struct archive *archive, const struct protocol *protocol, int state)
{
	return (int)ARCHIVE_NAME(archive, (size_t)state, protocol->states);
}

static void
archive_variables(struct conversations *open, struct archive *archive,
                  struct conversation *conversation)
{
	const struct protocol *protocol = conversation->standing.protocol;
	size_t count = protocol->variables.count;

	if (count == 0)
		return;

	struct value *values = arena_allocate(&archive->scratch, count * sizeof *values);
	memcpy(values, conversation->standing.variables, count * sizeof *values);
	for (size_t i = 0; i < count; i++) {
		size_t place = ARCHIVE_NAME(archive, i, protocol->variables);

		values[place] = archive_value(archive, values[place]);
	}
	if (archive->is_loading)
		conversation_set_variables(open, conversation, values);
}

/* Which are broken comes later, in the order of their chain. */
static void
archive_progress(struct conversations *open, struct archive *archive,
                 struct conversation *conversation)
{
	const struct protocol *protocol = conversation->standing.protocol;

	if (archive_flag(archive, conversation->standing.state == STATE_BROKEN))
		return;
	conversation->standing.state =
	    archive_state(archive, protocol, conversation->standing.state);
	conversation->previous = archive_state(archive, protocol, conversation->previous);
	conversation->last_act =
	    protocol_act(protocol, archive_value(archive, conversation->last_act));
	conversation->last = witness_archive(archive, conversation->last);
	conversation->has_fault = archive_flag(archive, conversation->has_fault);
	archive_variables(open, archive, conversation);
	if (!(conversation->has_timer = archive_flag(archive, conversation->has_timer)))
		return;
	conversation->timer.due = archive_instant(archive, conversation->timer.due);
	conversation->timer.order = archive_number(archive, conversation->timer.order);
	archive_check(archive, conversation->timer.due.whole > INT64_MIN);
	if (archive->is_loading)
		timers_add(&open->timers, &conversation->timer);
}

/* conversation is NULL if one is to be loaded. Returns it, or NULL if there is none. */
static struct conversation *
archive_conversation(struct referee *referee, struct archive *archive,
                     struct conversation *conversation)
{
	static const struct conversation blank;
	const struct conversation *own = conversation != NULL ? conversation : &blank;
	struct standard *standard = standard_archive(archive, &referee->roster, own->standard);
	struct message opening = { witness_archive(archive, own->opened), .fields = NIL };

	opening.conversation = archive_value(archive, own->standing.id);
	opening.sender = archive_value(archive, own->standing.parties[INITIATOR]);
	opening.receiver = archive_value(archive, own->standing.parties[PARTICIPANT]);
	if (!archive_check(archive,
	                   value_exists(opening.sender) && value_exists(opening.receiver)) ||
	    standard == NULL || !archive_check(archive, standard->protocol->states.count > 0))
		return NULL;
	if (conversation == NULL)
		conversation = conversation_open(&referee->open, standard, &opening);
	conversation->serial = archive_number(archive, conversation->serial);
	for (enum party party = INITIATOR; party <= PARTICIPANT; party++) {
		const struct reply_with *question = conversation->questions[party];
		struct value asked =
		    archive_value(archive, question != NULL ? question->value : NO_VALUE);

		if (archive->is_loading && value_exists(asked))
			conversation_note_question(&referee->open, conversation, party, asked);
	}
	archive_progress(&referee->open, archive, conversation);
	archive_release(archive);
	return conversation;
}

/* Those that have been loaded, by serial. */
struct census {
	struct conversation **items;
	size_t count, capacity;
};

static int
compare_serial(const void *serial, const void *item)
{
	uint64_t sought = *(const uint64_t *)serial,
		 own = (*(struct conversation *const *)item)->serial;

	return COMPARE(sought, own);
}

/* The next of a list of serials, or NULL at the 0 that ends it. */
static struct conversation *
load_next(struct archive *archive, const struct census *census)
{
	uint64_t serial = archive_number(archive, 0);
	struct conversation **found = census->count > 0
	                                  ? bsearch(&serial, census->items, census->count,
	                                            sizeof(struct conversation *), compare_serial)
	                                  : NULL;

	return serial != 0 && archive_check(archive, found != NULL) && found != NULL ? *found
	                                                                             : NULL;
}

static void
archive_broken(struct conversations *open, struct archive *archive, const struct census *census)
{
	if (archive->is_loading) {
		for (struct conversation *next; (next = load_next(archive, census)) != NULL;)
			conversation_set_state(open, next, STATE_BROKEN);
		return;
	}
	for (struct link *link = open->broken; link != NULL; link = link->next)
		archive_number(archive, conversation_of_broken(link)->serial);
	archive_number(archive, 0);
}

/* Of those that a message could be meant for, the first in a chain is taken: so order counts. */
static void
archive_order(struct conversations *open, struct archive *archive, const struct census *census,
              enum tie tie)
{
	if (archive->is_loading) {
		conversations_first(open, tie, 0);
		for (struct conversation *next; (next = load_next(archive, census)) != NULL;)
			conversation_send_back(open, next, tie);
		return;
	}
	for (struct link *link = open->all; link != NULL; link = link->next) {
		struct conversation *next = (struct conversation *)link;

		if (next->knots[tie].hash != 0 &&
		    conversations_first(open, tie, next->knots[tie].hash) == next)
			while ((next = conversation_next(next, tie)) != NULL)
				archive_number(archive, next->serial);
	}
	archive_number(archive, 0);
}

static void
archive_conversations(struct referee *referee, struct archive *archive)
{
	struct conversations *open = &referee->open;
	struct census census = { 0 };
	uint64_t serial = archive_index(archive, open->serial, INT64_MAX), last = 0;

	for (struct link *link = open->all; archive_flag(archive, link != NULL);
	     link = link != NULL ? link->next : NULL) {
		struct conversation *next =
		    archive_conversation(referee, archive, (struct conversation *)link);

		if (next == NULL ||
		    !archive_check(archive, next->serial > last && next->serial <= serial))
			break;
		last = next->serial;
		if (archive->is_loading)
			*ARRAY_PUSH(census) = next;
	}
	open->serial = serial;
	archive_broken(open, archive, &census);
	if (archive_flag(archive, open->has_all_ties)) {
		archive_order(open, archive, &census, TIE_STATE);
		archive_order(open, archive, &census, TIE_ASKED + INITIATOR);
		archive_order(open, archive, &census, TIE_ASKED + PARTICIPANT);
	}
	free(census.items);
}

bool
referee_archive(struct referee *referee, struct archive *archive)
{
	struct roster *roster = &referee->roster;

	if (!archive_roster(roster, archive))
		return false;
	referee->now = archive_instant(archive, referee->now);
	referee->has_set_timer = archive_flag(archive, referee->has_set_timer);
	referee->unknown = archive_location(archive, referee->unknown);
	for (size_t i = 0; i < roster->standards.count && !archive->is_broken; i++)
		if (roster->standards.items[i]->oversight != NULL)
			oversight_archive(roster->standards.items[i]->oversight, archive);
	archive_conversations(referee, archive);
	ledger_archive(&referee->ledger, roster, archive);
	typos_archive(archive, &referee->typos);
	referee->looks = archive_number(archive, referee->looks);
	return true;
}
