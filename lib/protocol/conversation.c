/* conversation.c - keep conversations in their chains. */
#include "protocol/conversation.h"

#include "store/chain_map.h"
#include "term/tuple.h"

static uint64_t
hash_of(const struct conversations *open, struct value value)
{
	return tuple_hash(open->memory.seed, &value, 1);
}

uint64_t
hash_of_id(const struct conversations *open, struct value id, struct value one, struct value other)
{
	return tuple_hash(hash_of(open, one) + hash_of(open, other), &id, 1) | UINT64_C(1) << 63;
}

uint64_t
hash_of_pair(const struct conversations *open, enum tie tie, struct value first,
             struct value second)
{
	return tuple_hash(hash_word(open->memory.seed, tie), (struct value[]){ first, second }, 2) |
	       UINT64_C(1) << 63;
}

uint64_t
hash_of_question(const struct conversations *open, enum party party, struct value asker,
                 struct value asked, struct value reply_with)
{
	return tuple_hash(hash_of_pair(open, TIE_ASKED + party, asker, asked), &reply_with, 1) |
	       UINT64_C(1) << 63;
}

uint64_t
hash_of_state(const struct conversations *open, const struct standing *standing)
{
	uint64_t hash = hash_of_pair(open, TIE_STATE, standing->parties[INITIATOR],
	                             standing->parties[PARTICIPANT]);

	return hash_word(hash_word(hash, (uintptr_t)standing->protocol),
	                 (uint64_t)standing->state) |
	       UINT64_C(1) << 63;
}

static bool
is_kept(const struct conversations *open, enum tie tie)
{
	return tie == TIE_ID || open->has_all_ties;
}

static void
retie(struct conversations *open, struct conversation *conversation, enum tie tie, uint64_t hash)
{
	struct knot *knot = &conversation->knots[tie];

	if (knot->hash != 0 && is_kept(open, tie))
		chain_map_remove(&open->chains, knot->hash, &knot->link);
	knot->hash = hash;
	if (hash != 0 && is_kept(open, tie))
		chain_map_append(&open->chains, hash, &knot->link, &open->memory);
}

void
conversation_send_back(struct conversations *open, struct conversation *conversation, enum tie tie)
{
	retie(open, conversation, tie, conversation->knots[tie].hash);
}

static void
tie_by_standing(struct conversations *open, struct conversation *conversation)
{
	const struct standing *standing = &conversation->standing;

	if (conversation->knots[TIE_GROUP].hash == 0)
		retie(open, conversation, TIE_GROUP,
		      hash_of_pair(open, TIE_GROUP, standing->id, standing->parties[INITIATOR]));
	retie(open, conversation, TIE_STATE, hash_of_state(open, standing));
}

static void
keep_all_ties(struct conversations *open)
{
	open->has_all_ties = true;
	for (struct link *link = open->all; link != NULL; link = link->next) {
		struct conversation *conversation = (struct conversation *)link;

		for (struct knot *knot = &conversation->knots[TIE_ASKED];
		     knot < conversation->knots + TIE_COUNT; knot++)
			if (knot->hash != 0)
				chain_map_append(&open->chains, knot->hash, &knot->link,
				                 &open->memory);
		tie_by_standing(open, conversation);
	}
}

static void
tell(const struct conversations *open, struct conversation *conversation, enum stir stir)
{
	if (UNLIKELY(open->stirred != NULL))
		open->stirred(open->context, conversation, stir);
}

struct conversation *
conversation_open(struct conversations *open, struct standard *standard,
                  const struct message *message)
{
	struct value given[] = { message->conversation, message->sender, message->receiver },
		     kept[COUNT_OF(given)];
	size_t size =
	    sizeof(struct conversation) + tuple_size(&open->workspace, given, COUNT_OF(given));
	struct conversation *conversation = pool_allocate(&open->memory.pool, size);

	tuple_keep(&open->workspace, kept, given, COUNT_OF(given), (char *)(conversation + 1));
	*conversation = (struct conversation){
		.standing = { standard->protocol, kept[0], { kept[1], kept[2] }, 0, NULL },
		.standard = standard,
		.size = (uint32_t)size,
		.serial = ++open->serial,
		.opened = message->where,
		.last = message->where
	};
	open->all = chain_insert(open->all, &conversation->link, NULL);
	if (value_exists(kept[0]))
		retie(open, conversation, TIE_ID, hash_of_id(open, kept[0], kept[1], kept[2]));
	if (standard->protocol->variables.count > 0)
		conversation_capture(open, conversation, &(struct move){ 0 }, message);
	if (standard->oversight != NULL)
		oversight_join(standard->oversight, &conversation->standing);
	tell(open, conversation, STIR_OPENED);
	return conversation;
}

static void
cancel_timer(struct conversations *open, struct conversation *conversation)
{
	if (conversation->has_timer)
		timers_remove(&open->timers, &conversation->timer);
	conversation->has_timer = false;
}

static void
free_variables(struct conversations *open, const struct conversation *conversation)
{
	if (conversation->standing.variables != NULL)
		pool_return(&open->memory.pool, (void *)conversation->standing.variables,
		            conversation->variables_size);
}

static void
free_question(struct conversations *open, struct reply_with *question)
{
	if (question != NULL)
		pool_return(&open->memory.pool, question, question->size);
}

static void
leave_broken(struct conversations *open, struct conversation *conversation)
{
	if (conversation->standing.state != STATE_BROKEN)
		return;
	open->broken = chain_remove(open->broken, &conversation->timer.link);
	open->broken_count--;
}

void
conversation_close(struct conversations *open, struct conversation *conversation)
{
	tell(open, conversation, STIR_CLOSING);
	if (conversation->standard->oversight != NULL)
		oversight_leave(conversation->standard->oversight, &conversation->standing);
	cancel_timer(open, conversation);
	for (enum tie tie = TIE_ID; tie < TIE_COUNT && is_kept(open, tie); tie++)
		retie(open, conversation, tie, 0);
	open->all = chain_remove(open->all, &conversation->link);
	leave_broken(open, conversation);
	free_question(open, conversation->questions[INITIATOR]);
	free_question(open, conversation->questions[PARTICIPANT]);
	free_variables(open, conversation);
	pool_return(&open->memory.pool, conversation, conversation->size);
}

void
conversations_free(struct conversations *open)
{
	while (open->all != NULL)
		conversation_close(open, (struct conversation *)open->all);
	map_free(&open->chains);
	pool_free(&open->memory.pool);
	workspace_free(&open->workspace);
}

void
conversation_set_state(struct conversations *open, struct conversation *conversation, int state)
{
	tell(open, conversation, STIR_LEAVING);
	cancel_timer(open, conversation);
	leave_broken(open, conversation);
	if (state == STATE_BROKEN) {
		open->broken = chain_insert(open->broken, &conversation->timer.link, NULL);
		open->broken_count++;
	}
	if (state != conversation->standing.state)
		conversation->previous = conversation->standing.state;
	conversation->standing.state = state;
	if (open->has_all_ties)
		tie_by_standing(open, conversation);
	tell(open, conversation, STIR_ENTERED);
}

void
conversation_keep_broken(struct conversations *open, struct conversation *conversation)
{
	struct link *link = &conversation->timer.link;

	open->broken = chain_insert(chain_remove(open->broken, link), link, NULL);
}

struct instant
conversation_deadline(const struct conversation *conversation)
{
	struct instant due = conversation->timer.due;

	due.whole -= due.billionths == 0;
	due.billionths = (due.billionths + BILLION - 1) % BILLION;
	return due;
}

void
conversation_note_question(struct conversations *open, struct conversation *conversation,
                           enum party asker, struct value reply_with)
{
	enum tie tie = TIE_ASKED + asker;

	retie(open, conversation, tie,
	      hash_of_question(open, asker, conversation->standing.parties[asker],
	                       conversation->standing.parties[!asker], reply_with));
	if (!open->keeps_questions)
		return;

	size_t size = sizeof(struct reply_with) + tuple_size(&open->workspace, &reply_with, 1);
	struct reply_with *kept = pool_allocate(&open->memory.pool, size);
	kept->size = size;
	tuple_keep(&open->workspace, &kept->value, &reply_with, 1, (char *)(kept + 1));
	free_question(open, conversation->questions[asker]);
	conversation->questions[asker] = kept;
}

void
conversation_set_variables(struct conversations *open, struct conversation *conversation,
                           const struct value *values)
{
	size_t count = conversation->standing.protocol->variables.count;
	size_t size = count * sizeof *values + tuple_size(&open->workspace, values, count);
	struct value *kept = pool_allocate(&open->memory.pool, size);

	tuple_keep(&open->workspace, kept, values, count, (char *)(kept + count));
	free_variables(open, conversation);
	conversation->standing.variables = kept;
	conversation->variables_size = (uint32_t)size;
}

void
conversation_capture(struct conversations *open, struct conversation *conversation,
                     const struct move *move, const struct message *message)
{
	size_t count = conversation->standing.protocol->variables.count;
	size_t mark = arena_position(&open->workspace.heap);
	struct value *values = template_slots(&open->workspace, count);

	if (conversation->standing.variables != NULL)
		memcpy(values, conversation->standing.variables, count * sizeof *values);
	for (size_t i = 0; i < move->capture_count; i++)
		values[move->captures[i].variable] = message_field(message, move->captures[i].path);
	conversation_set_variables(open, conversation, values);
	arena_release(&open->workspace.heap, mark);
}

static struct conversation *
conversation_of(struct link *link, enum tie tie)
{
	if (link == NULL)
		return NULL;
	return (struct conversation *)((char *)((struct knot *)link - tie) -
	                               offsetof(struct conversation, knots));
}

struct conversation *
conversations_first(struct conversations *open, enum tie tie, uint64_t hash)
{
	if (!is_kept(open, tie))
		keep_all_ties(open);
	return conversation_of(map_find(&open->chains, hash, NULL, NULL), tie);
}

struct conversation *
conversation_next(const struct conversation *conversation, enum tie tie)
{
	return conversation_of(conversation->knots[tie].link.next, tie);
}
