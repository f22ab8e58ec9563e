/* ledger_archive.c - save and load askings, each with its channel and its talk. */
#include "base/hash.h"
#include "protocol/refereeing.h"
#include "store/archive_name.h"

/* A talk is spelled out where it is first met, and is then known by its serial. */
struct known_talk {
	struct talk *talk;
	struct channel *channel;
};

struct transfer {
	struct ledger *ledger;
	const struct roster *roster;
	struct archive *archive;
	struct map talks;
	struct arena arena;
};

static uint64_t
hash_of(const struct transfer *transfer, uint64_t word)
{
	return hash_word(transfer->ledger->memory->seed, word);
}

static struct known_talk *
know(struct transfer *transfer, struct talk *talk, struct channel *channel)
{
	struct known_talk *known = arena_allocate(&transfer->arena, sizeof *known);

	*known = (struct known_talk){ talk, channel };
	map_add(&transfer->talks, hash_of(transfer, talk->serial), known);
	return known;
}

static struct known_talk *
recall(const struct transfer *transfer, uint64_t serial)
{
	return map_find(&transfer->talks, hash_of(transfer, serial), NULL, NULL);
}

static void
archive_outcome(struct archive *archive, const struct exchange *exchange, struct talk *talk)
{
	size_t count = archive_count(archive, (size_t)__builtin_popcountll(talk->faults));

	for (uint64_t rest = talk->faults; count-- > 0; rest &= rest - 1)
		talk->faults |=
		    UINT64_C(1) << ARCHIVE_NAME(
			archive, rest != 0 ? (size_t)__builtin_ctzll(rest) : 0, exchange->rules);
	talk->initiator = (int)archive_index(archive, (size_t)talk->initiator, NO_ROLE + 1);
}

/* With its newest talk. One that is loaded is held until the end. */
static void
archive_channel(struct transfer *transfer, struct channel *channel)
{
	static const struct channel blank;
	struct archive *archive = transfer->archive;
	const struct channel *own = channel != NULL ? channel : &blank;
	struct standard *standard = standard_archive(archive, transfer->roster, own->standard);
	struct message message = { .conversation = archive_value(archive, own->id) };

	message.sender = archive_value(archive, own->agents[0]);
	message.receiver = archive_value(archive, own->agents[1]);

	uint64_t serial = archive_number(archive, channel != NULL ? channel->talk->serial : 0);
	const struct exchange *exchange = standard != NULL ? standard->protocol->exchange : NULL;
	if (exchange == NULL || recall(transfer, serial) != NULL || !value_exists(message.sender) ||
	    !value_exists(message.receiver)) {
		archive_check(archive, false);
		return;
	}
	if (channel == NULL) {
		channel = ledger_hold(transfer->ledger, standard, &message);
		if (!archive_check(archive, channel->users == 1))
			return;
	}
	channel->talk->serial = serial;
	archive_outcome(archive, exchange, know(transfer, channel->talk, channel)->talk);
	if (archive->is_loading)
		channel->users += channel->talk->initiator != NO_ROLE && !exchange->has_opener;
	archive_release(archive);
}

/* An older talk of a channel, or its newest. */
static struct talk *
archive_talk(struct transfer *transfer, struct channel *channel, struct talk *talk)
{
	struct archive *archive = transfer->archive;
	uint64_t serial = archive_number(archive, talk->serial);
	const struct known_talk *known = recall(transfer, serial);

	if (known != NULL)
		return archive_check(archive, known->channel == channel) ? known->talk : talk;
	if (archive->is_loading) {
		talk = pool_allocate(&transfer->ledger->memory->pool, sizeof *talk);
		*talk = (struct talk){ .serial = serial };
	}
	archive_outcome(archive, channel->standard->protocol->exchange, talk);
	return know(transfer, talk, channel)->talk;
}

/* A question is known by its place among the protocol's, which decides what it means. */
static void
archive_particulars(struct archive *archive, struct asking *asking, enum asking_status status)
{
	const struct exchange *exchange = asking->channel->standard->protocol->exchange;
	const struct question *questions = exchange->questions.items;
	size_t number = archive_index(
	    archive, asking->question != NULL ? (size_t)(asking->question - questions) + 1 : 0,
	    exchange->questions.count + 1);

	asking->question = number > 0 ? &questions[number - 1] : NULL;
	asking->is_excused = archive_flag(archive, asking->is_excused) || number == 0;
	asking->asked = witness_archive(archive, asking->asked);
	if (status != ASKING_ANSWERED)
		return;
	asking->settled = witness_archive(archive, asking->settled);
	asking->answered_in = archive_number(archive, asking->answered_in);
}

static void
archive_asking(struct transfer *transfer, struct asking *asking, enum asking_status status)
{
	static const struct asking blank;
	struct archive *archive = transfer->archive;
	const struct asking *own = asking != NULL ? asking : &blank;
	const struct known_talk *newest = recall(
	    transfer, archive_number(archive, asking != NULL ? asking->channel->talk->serial : 0));
	int side = (int)archive_index(archive, own->side, 2);
	struct value id = archive_value(archive, own->id), act = archive_value(archive, own->act);

	if (!archive_check(archive, newest != NULL && value_exists(act)) || newest == NULL)
		return;
	if (asking == NULL)
		asking = ledger_add(transfer->ledger, newest->channel, side, id, act);
	archive_particulars(archive, asking, status);

	struct talk *talk = archive_talk(transfer, asking->channel, asking->talk);
	if (archive->is_loading)
		ledger_place(transfer->ledger, asking, talk, status);
	if (archive_flag(archive, talk->opener == asking) &&
	    archive_check(archive, status == ASKING_OPEN))
		talk->opener = asking;
	archive_release(archive);
}

void
ledger_archive(struct ledger *ledger, const struct roster *roster, struct archive *archive)
{
	struct transfer transfer = { ledger, roster, .archive = archive };
	uint64_t serial = archive_index(archive, ledger->serial, INT64_MAX);
	size_t count = archive_count(archive, ledger->channels.count);

	for (size_t i = 0; i < count && archive->is_loading && !archive->is_broken; i++)
		archive_channel(&transfer, NULL);
	for (size_t i = 0; i < ledger->channels.capacity && !archive->is_loading; i++)
		if (ledger->channels.slots[i].item != NULL)
			archive_channel(&transfer, ledger->channels.slots[i].item);
	for (enum asking_status status = 0; status < ASKING_STATUS_COUNT; status++)
		for (struct link *link = archive->is_loading ? NULL : ledger->askings[status];
		     archive_flag(archive, link != NULL); link = link != NULL ? link->next : NULL)
			archive_asking(&transfer, (struct asking *)link, status);
	for (size_t i = 0; i < ledger->channels.capacity && archive->is_loading; i++) {
		struct channel *channel = ledger->channels.slots[i].item;

		if (channel != NULL)
			archive_check(archive, !archive->is_broken && --channel->users > 0);
	}
	ledger->serial = serial;
	ledger->is_suspended |= archive->is_broken;
	map_free(&transfer.talks);
	arena_free(&transfer.arena);
}
