/* turns.c - keep count of each group, and of what the silence of the rules rests on. */
#include "protocol/turns.h"

enum topic {
	TOPIC_RULES,    /* and spaces: every turn reads them */
	TOPIC_ANYTHING, /* changes with each record and each conversation */
	TOPIC_ANSWERED, /* whether the group waits for no reply */
	TOPIC_FIRST_NAME,
};

#define BIT(topic) (UINT64_C(1) << (topic))

const struct state *
conversation_state(const struct conversation *conversation)
{
	static const struct state over = { .may_end = true };
	const struct standing *standing = &conversation->standing;

	return standing->state < 0 ? &over : &standing->protocol->states.items[standing->state];
}

/* Whether a deadline has led it to a state in which it may end. It has a state. */
static bool
has_lapsed(const struct conversation *conversation)
{
	const struct standing *standing = &conversation->standing;
	const struct state *before = &standing->protocol->states.items[conversation->previous];

	return conversation_state(conversation)->may_end && before->has_timeout &&
	       before->timeout == standing->state;
}

bool
conversation_awaits_reply(const struct conversation *conversation, enum party role)
{
	const struct state *state = conversation_state(conversation);

	for (size_t i = 0; i < state->move_count && !has_lapsed(conversation); i++) {
		const struct move *move = &state->moves[i];

		if (move->from != role && !move->is_unprompted && move->stand_in_count == 0)
			return true;
	}
	return false;
}

bool
conversation_may_retire(const struct conversation *conversation)
{
	return conversation->standing.state >= 0 && conversation_state(conversation)->may_end &&
	       !has_lapsed(conversation);
}

static struct conversation *
member_from(struct conversation *candidate, struct value id, struct value initiator)
{
	while (candidate != NULL &&
	       !(ground_equal(candidate->standing.id, id) &&
	         ground_equal(candidate->standing.parties[INITIATOR], initiator)))
		candidate = conversation_next(candidate, TIE_GROUP);
	return candidate;
}

struct conversation *
turns_first_member(struct turns *turns, const struct turn_group *group)
{
	const struct value *key = keyed_key(&turns->groups, group);
	uint64_t hash = hash_of_pair(turns->open, TIE_GROUP, key[0], key[1]);

	return member_from(conversations_first(turns->open, TIE_GROUP, hash), key[0], key[1]);
}

struct conversation *
turns_next_member(const struct conversation *member)
{
	return member_from(conversation_next(member, TIE_GROUP), member->standing.id,
	                   member->standing.parties[INITIATOR]);
}

struct turn_group *
turns_group(const struct turns *turns, const struct value *key)
{
	return keyed_find(&turns->groups, key, keyed_hash(&turns->groups, key));
}

static void
make_due(struct turn_group *group, struct conversation *member)
{
	if (group->first_due == NULL || member->serial > group->last_due)
		group->last_due = member->serial;
	if (group->first_due == NULL || member->serial < group->first_due->serial)
		group->first_due = member;
}

static void
skip_first_due(struct turn_group *group)
{
	struct conversation *next = turns_next_member(group->first_due);

	group->first_due = next != NULL && next->serial <= group->last_due ? next : NULL;
}

static void
note_change(struct turns *turns, size_t topic)
{
	turns->changed_at[topic] = ++turns->now;
}

static void
note_stir(void *context, struct conversation *conversation, enum stir stir)
{
	struct turns *turns = context;
	const struct standing *standing = &conversation->standing;
	size_t step = stir == STIR_OPENED || stir == STIR_ENTERED ? 1 : (size_t)-1;
	size_t waiting = step * conversation_awaits_reply(conversation, turns->role);

	note_change(turns, TOPIC_ANYTHING);
	turns->waiting += waiting;
	if (!value_exists(standing->id))
		return;

	struct turn_group *group = keyed_claim(
	    &turns->groups, (struct value[]){ standing->id, standing->parties[INITIATOR] });
	group->members += step;
	group->waiting += waiting;
	group->retirable += step * conversation_may_retire(conversation);
	if (stir == STIR_ENTERED)
		make_due(group, conversation);
	else if (stir == STIR_CLOSING && group->members == 0)
		keyed_remove(&turns->groups, group);
	else if (stir == STIR_CLOSING && group->first_due == conversation)
		skip_first_due(group);
}

/* The topic of a name, or else the first that is free. Names past the last share that. */
static size_t
topic_of(const struct turns *turns, struct value name)
{
	size_t topic = TOPIC_FIRST_NAME;

	while (topic + 1 < TOPIC_COUNT && value_exists(turns->names[topic]) &&
	       !value_equal_atomic(turns->names[topic], name))
		topic++;
	return topic;
}

/* '$turn'(State, Unanswered) is how agent.pl passes those on. The state is a conversation's own. */
static enum topic
topic_of_turn(struct value pattern)
{
	if (value_same(value_argument(pattern, 1), value_small(0)))
		return TOPIC_ANSWERED;
	return value_is_atom(value_argument(pattern, 0)) &&
	               value_is_variable(value_argument(pattern, 1))
	           ? TOPIC_RULES
	           : TOPIC_ANYTHING;
}

static void
note_read(void *context, struct value pattern)
{
	struct turns *turns = context;

	if (!value_exists(pattern) || !value_is_callable(pattern)) {
		turns->topics |= BIT(TOPIC_ANYTHING);
	} else if (value_has_functor(pattern, ATOM("$turn"), 2)) {
		turns->topics |= BIT(topic_of_turn(pattern));
	} else {
		struct value name = value_name(pattern);
		size_t topic = topic_of(turns, name);

		if (!value_exists(turns->names[topic]))
			turns->names[topic] = value_atom_copy(&turns->arena, value_text(&name));
		turns->topics |= BIT(topic);
	}
}

static void
note_changed_fact(void *context, struct value name)
{
	struct turns *turns = context;

	note_change(turns, value_exists(name) ? topic_of(turns, name) : TOPIC_RULES);
	note_change(turns, TOPIC_ANYTHING);
}

struct institution_listener
turns_listener(struct turns *turns)
{
	return (struct institution_listener){ turns, note_read, note_changed_fact };
}

void
turns_note_record(struct turns *turns)
{
	note_change(turns, TOPIC_ANYTHING);
}

static bool
is_stale(const struct turns *turns, const struct turn_group *group)
{
	for (uint64_t topics = group->topics; topics != 0; topics &= topics - 1)
		if (turns->changed_at[__builtin_ctzll(topics)] > group->since)
			return true;
	return (group->topics & BIT(TOPIC_ANSWERED)) &&
	       group->was_answered != (group->waiting == 0);
}

void
turns_review(struct turns *turns, struct turn_group *group)
{
	if (is_stale(turns, group)) {
		group->first_due = turns_first_member(turns, group);
		group->last_due = UINT64_MAX;
		group->topics = 0;
	}
	group->since = turns->now;
	group->was_answered = group->waiting == 0;
}

struct conversation *
turns_take(struct turns *turns, const struct turn_group *group)
{
	turns->topics = BIT(TOPIC_RULES);
	return group->first_due;
}

void
turns_pass(struct turns *turns, struct turn_group *group)
{
	group->topics |= turns->topics;
	skip_first_due(group);
}

void
turns_begin(struct turns *turns, struct conversations *open, enum party role)
{
	*turns = (struct turns){ open, role, .memory.seed = open->memory.seed };
	turns->groups = (struct keyed){ &turns->memory, &open->workspace, 2,
		                        .payload_size = sizeof(struct turn_group) };
	open->has_all_ties = true;
	open->stirred = note_stir;
	open->context = turns;
}

void
turns_free(struct turns *turns)
{
	keyed_free(&turns->groups, NULL, NULL);
	pool_free(&turns->memory.pool);
	arena_free(&turns->arena);
}
