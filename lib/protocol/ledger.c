/* ledger.c - keep askings in their chains, and forget what no asking needs. */
#include "protocol/ledger.h"

#include "store/chain_map.h"
#include "term/tuple.h"

/* So many are remembered of the void, and as many of the answered. */
enum { SETTLED_MAX = 50000 };

#define ASKING_OF(link, member) ((struct asking *)((char *)(link)-offsetof(struct asking, member)))

static void
leave_talk(struct ledger *ledger, const struct standard *standard, struct talk *talk)
{
	if (--talk->users > 0)
		return;
	if (talk->initiator != NO_ROLE && !ledger->is_suspended) {
		standard->tally->met += talk->faults == 0;
		for (size_t i = 0; i < standard->protocol->exchange->rules.count; i++)
			standard->rule_tallies[i]->met += !(talk->faults >> i & 1);
	}
	pool_return(&ledger->memory->pool, talk, sizeof *talk);
}

void
ledger_begin_talk(struct ledger *ledger, struct channel *channel, int initiator)
{
	if (channel->talk != NULL)
		leave_talk(ledger, channel->standard, channel->talk);
	channel->talk = pool_allocate(&ledger->memory->pool, sizeof *channel->talk);
	*channel->talk =
	    (struct talk){ .serial = ++ledger->serial, .users = 1, .initiator = initiator };
	if (initiator == NO_ROLE)
		return;

	const struct standard *standard = channel->standard;
	channel->users += !standard->protocol->exchange->has_opener;
	standard->tally->triggered++;
	for (size_t i = 0; i < standard->protocol->exchange->rules.count; i++)
		standard->rule_tallies[i]->triggered++;
}

static bool
is_channel_of(const void *item, const void *key)
{
	const struct channel *channel = item, *sought = key;
	bool is_turned = !ground_equal(channel->agents[0], sought->agents[0]);

	return channel->standard == sought->standard && ground_equal(channel->id, sought->id) &&
	       ground_equal(channel->agents[is_turned], sought->agents[0]) &&
	       ground_equal(channel->agents[!is_turned], sought->agents[1]);
}

struct channel *
ledger_hold(struct ledger *ledger, struct standard *standard, const struct message *message)
{
	struct value given[] = { message->conversation, message->sender, message->receiver },
		     kept[COUNT_OF(given)];
	uint64_t seed = ledger->memory->seed;
	uint64_t hash =
	    tuple_hash(tuple_hash(seed, &given[1], 1) + tuple_hash(seed, &given[2], 1), given, 1);
	struct channel sought = { standard, given[0], { given[1], given[2] }, .hash = hash };
	struct channel *channel = map_find(&ledger->channels, hash, is_channel_of, &sought);

	if (channel == NULL) {
		size_t size =
		    sizeof *channel + tuple_size(ledger->workspace, given, COUNT_OF(given));

		channel = pool_allocate(&ledger->memory->pool, size);
		tuple_keep(ledger->workspace, kept, given, COUNT_OF(given), (char *)(channel + 1));
		*channel = (struct channel){
			standard, kept[0], { kept[1], kept[2] }, .hash = hash, .size = size
		};
		table_memory_add(ledger->memory, &ledger->channels, hash, channel);
		ledger_begin_talk(ledger, channel, NO_ROLE);
	}
	channel->users++;
	return channel;
}

static void
free_channel(struct ledger *ledger, struct channel *channel)
{
	leave_talk(ledger, channel->standard, channel->talk);
	pool_return(&ledger->memory->pool, channel, channel->size);
}

static void
leave_channel(struct ledger *ledger, struct channel *channel)
{
	if (--channel->users > 0)
		return;
	map_remove_item(&ledger->channels, channel->hash, channel);
	free_channel(ledger, channel);
}

/* Ids start again with each conversation, so an answer counts only until the next. */
static uint64_t
hash_of_asking(const struct channel *channel, int side, enum asking_status status, uint64_t talk,
               struct value id)
{
	uint64_t place =
	    (status == ASKING_ANSWERED ? talk : 0) << 3 | (uint64_t)status << 1 | (uint64_t)side;

	return tuple_hash(hash_word(channel->hash, place), &id, 1) | UINT64_C(1) << 63;
}

static void
link_asking(struct ledger *ledger, struct asking *asking)
{
	enum asking_status status = asking->status;

	ledger->askings[status] = chain_insert(ledger->askings[status], &asking->by_age, NULL);
	ledger->counts[status]++;
	if (status != ASKING_ANSWERED) {
		struct link **first = &asking->channel->askings[status][asking->side];

		*first = chain_insert(*first, &asking->by_side, NULL);
	}
	if (!value_exists(asking->id))
		return;
	asking->hash =
	    hash_of_asking(asking->channel, asking->side, status, asking->answered_in, asking->id);
	chain_map_append(&ledger->chains, asking->hash, &asking->by_id, ledger->memory);
}

static void
unlink_asking(struct ledger *ledger, struct asking *asking)
{
	enum asking_status status = asking->status;

	ledger->askings[status] = chain_remove(ledger->askings[status], &asking->by_age);
	ledger->counts[status]--;
	if (status != ASKING_ANSWERED) {
		struct link **first = &asking->channel->askings[status][asking->side];

		*first = chain_remove(*first, &asking->by_side);
	}
	if (asking->hash != 0)
		chain_map_remove(&ledger->chains, asking->hash, &asking->by_id);
}

struct asking *
ledger_add(struct ledger *ledger, struct channel *channel, int side, struct value id,
           struct value act)
{
	struct value given[] = { id, act }, kept[COUNT_OF(given)];
	size_t size = sizeof(struct asking) + tuple_size(ledger->workspace, given, COUNT_OF(given));
	struct asking *asking = pool_allocate(&ledger->memory->pool, size);

	tuple_keep(ledger->workspace, kept, given, COUNT_OF(given), (char *)(asking + 1));
	*asking = (struct asking){ .channel = channel,
		                   .talk = channel->talk,
		                   .id = kept[0],
		                   .act = kept[1],
		                   .size = (uint32_t)size,
		                   .side = (uint8_t)side };
	channel->users++;
	channel->talk->users++;
	link_asking(ledger, asking);
	return asking;
}

void
ledger_settle(struct ledger *ledger, struct asking *asking, enum asking_status status,
              struct witness where)
{
	unlink_asking(ledger, asking);
	asking->status = (uint8_t)status;
	asking->settled = where;
	asking->answered_in = status == ASKING_ANSWERED ? asking->channel->talk->serial : 0;
	link_asking(ledger, asking);
}

static void
move_to(struct ledger *ledger, struct asking *asking, struct talk *talk)
{
	talk->users++;
	leave_talk(ledger, asking->channel->standard, asking->talk);
	asking->talk = talk;
}

void
ledger_place(struct ledger *ledger, struct asking *asking, struct talk *talk,
             enum asking_status status)
{
	move_to(ledger, asking, talk);
	unlink_asking(ledger, asking);
	asking->status = (uint8_t)status;
	link_asking(ledger, asking);
}

void
ledger_carry_over(struct ledger *ledger, struct asking *asking)
{
	move_to(ledger, asking, asking->channel->talk);
}

static void
forget(struct ledger *ledger, enum asking_status status, size_t kept)
{
	while (ledger->counts[status] > kept) {
		struct asking *asking = ASKING_OF(ledger->askings[status], by_age);

		unlink_asking(ledger, asking);
		leave_talk(ledger, asking->channel->standard, asking->talk);
		leave_channel(ledger, asking->channel);
		pool_return(&ledger->memory->pool, asking, asking->size);
	}
}

void
ledger_release(struct ledger *ledger, struct channel *channel)
{
	leave_channel(ledger, channel);
	forget(ledger, ASKING_VOID, SETTLED_MAX);
	forget(ledger, ASKING_ANSWERED, SETTLED_MAX);
}

void
ledger_clear(struct ledger *ledger)
{
	for (enum asking_status status = 0; status < ASKING_STATUS_COUNT; status++)
		forget(ledger, status, 0);
	for (size_t i = 0; i < ledger->channels.capacity; i++)
		if (ledger->channels.slots[i].item != NULL)
			free_channel(ledger, ledger->channels.slots[i].item);
	map_free(&ledger->channels);
	map_free(&ledger->chains);
	ledger->channels = ledger->chains = (struct map){ 0 };
}

struct asking_search
ledger_search(const struct ledger *ledger, const struct channel *channel, int side,
              enum asking_status status, struct value id)
{
	struct asking_search search = { channel, id, NULL, NULL };

	if (value_exists(id))
		search.first = map_find(
		    &ledger->chains,
		    hash_of_asking(channel, side, status, channel->talk->serial, id), NULL, NULL);
	else if (status != ASKING_ANSWERED)
		search.first = channel->askings[status][side];
	return search;
}

struct asking *
asking_search_next(struct asking_search *search)
{
	while (search->last_seen != search->first) {
		struct link *link =
		    (search->last_seen != NULL ? search->last_seen : search->first)->previous;

		search->last_seen = link;
		if (!value_exists(search->id))
			return ASKING_OF(link, by_side);

		struct asking *asking = ASKING_OF(link, by_id);
		if (asking->channel == search->channel && ground_equal(asking->id, search->id))
			return asking;
	}
	return NULL;
}

struct asking *
asking_after(const struct asking *asking)
{
	return asking->by_side.next != NULL ? ASKING_OF(asking->by_side.next, by_side) : NULL;
}
