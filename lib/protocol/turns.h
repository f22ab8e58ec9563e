/* turns.h - in which of an agent's conversations its rules may have something to say.
 *
 * A group is the conversations of one initiator and id. The rules are to be asked of them all after
 * each message, which is quadratic. But where they were silent they will be so again, until that
 * conversation changes, or something that they read. So only then do they get a turn there. */
#ifndef PROTOCOL_TURNS_H
#define PROTOCOL_TURNS_H

#include <stdbool.h>
#include <stdint.h>

#include "institution/institution.h"
#include "protocol/conversation.h"
#include "store/keyed.h"

/* What rules read falls into so many topics: a few fixed ones, and the names of facts. */
enum { TOPIC_COUNT = 64 };

struct turn_group {
	size_t members, waiting, retirable;

	/* Those that are due a turn are among the members from the first to the serial. */
	struct conversation *first_due;
	uint64_t last_due;

	/* What the rules read before they fell silent in the others, and how things then stood. */
	uint64_t topics, since;
	bool was_answered;
};

struct turns {
	struct conversations *open;
	enum party role;
	size_t waiting; /* for a reply, in all */

	struct keyed groups;
	struct table_memory memory;
	struct arena arena;
	struct value names[TOPIC_COUNT];
	uint64_t changed_at[TOPIC_COUNT], now; /* in changes counted */
	uint64_t topics;                       /* read in the turn in hand */
};

/* Follows conversations, of which none is open yet. Free those first. */
void turns_begin(struct turns *turns, struct conversations *open, enum party role);
void turns_free(struct turns *turns);

/* To be given to the rules. */
struct institution_listener turns_listener(struct turns *turns);

/* For each record, before any turn. */
void turns_note_record(struct turns *turns);

/* key is the id and the initiator. NULL if they have no conversation; it dies with their last. */
struct turn_group *turns_group(const struct turns *turns, const struct value *key);

/* A group's oldest member, and the one after another; NULL at the end. */
struct conversation *turns_first_member(struct turns *turns, const struct turn_group *group);
struct conversation *turns_next_member(const struct conversation *member);

/* Makes all the members due a turn, if what their silence rests on has changed. */
void turns_review(struct turns *turns, struct turn_group *group);

/* The oldest member that is due a turn, or NULL. If the rules then say nothing, pass it. */
struct conversation *turns_take(struct turns *turns, const struct turn_group *group);
void turns_pass(struct turns *turns, struct turn_group *group);

/* That of one that is broken or has ended has no moves. */
const struct state *conversation_state(const struct conversation *conversation);

/* Whether the party that does not have this role owes a reply. */
bool conversation_awaits_reply(const struct conversation *conversation, enum party role);

/* Whether it may end, and no late reply could still need its answer. */
bool conversation_may_retire(const struct conversation *conversation);

#endif
