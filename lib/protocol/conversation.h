/* conversation.h - the conversations that are open, and the ways to find one. */
#ifndef PROTOCOL_CONVERSATION_H
#define PROTOCOL_CONVERSATION_H

#include <stdbool.h>
#include <stdint.h>

#include "protocol/referee.h"
#include "protocol/roster.h"
#include "store/table.h"
#include "store/timers.h"

/* The state of one that has had its finding, and whose later messages pass in silence. */
enum { STATE_BROKEN = -3 };

/* The chains that a conversation is in. Most logs need only the first, so the others are not
 * kept until a message cannot be found by it. */
enum tie {
	TIE_ID,    /* by its id and both parties, either way round */
	TIE_GROUP, /* by its id, if any, and initiator, for a third party's message */
	TIE_STATE, /* by its protocol, parties and state, for a message with no id */
	TIE_ASKED, /* by both parties, and the reply-with that one last gave: one for each */
	TIE_COUNT = TIE_ASKED + 2,
};

struct knot {
	struct link link;
	uint64_t hash; /* 0 if it is in no chain of this kind */
};

/* A reply-with, with its text after it. To place a message its hash will do, but not to save. */
struct reply_with {
	size_t size;
	struct value value;
};

struct conversation {
	struct link link; /* among all, oldest first */
	struct standing standing;
	struct standard *standard;
	int previous; /* the state before this one */
	bool has_timer, has_fault;
	uint32_t size, variables_size;
	uint64_t serial;
	struct value last_act;
	struct witness opened, last;
	struct timer timer; /* while it is broken, the link serves among the broken */
	struct knot knots[TIE_COUNT];
	struct reply_with *questions[2]; /* by party; each may be NULL */
};

/* A change of state is told as a leaving and then an entering. */
enum stir { STIR_OPENED, STIR_LEAVING, STIR_ENTERED, STIR_CLOSING };

/* Set memory.seed; the rest starts as zeros. */
struct conversations {
	struct link *all;
	struct map chains;
	bool has_all_ties, keeps_questions;
	struct link *broken; /* the one that has been silent longest first */
	size_t broken_count;
	uint64_t serial;
	struct timers timers;
	struct table_memory memory;
	struct workspace workspace;

	/* NULL, or what is to be told of each conversation as it changes. */
	void (*stirred)(void *context, struct conversation *conversation, enum stir stir);
	void *context;
};

/* In its protocol's first state, from the message's sender to its receiver. */
struct conversation *conversation_open(struct conversations *open, struct standard *standard,
                                       const struct message *message);
void conversation_close(struct conversations *open, struct conversation *conversation);

/* link is one in the chain of the broken. */
static inline struct conversation *
conversation_of_broken(struct link *link)
{
	return (struct conversation *)((char *)link - offsetof(struct conversation, timer.link));
}

/* Makes a broken one the last to be forgotten. */
void conversation_keep_broken(struct conversations *open, struct conversation *conversation);

/* The last moment at which its next message is in time. Its timer is for just after that. */
struct instant conversation_deadline(const struct conversation *conversation);

/* Closes all that are left. */
void conversations_free(struct conversations *open);

/* Also cancels its timer. */
void conversation_set_state(struct conversations *open, struct conversation *conversation,
                            int state);
void conversation_note_question(struct conversations *open, struct conversation *conversation,
                                enum party asker, struct value reply_with);
void conversation_capture(struct conversations *open, struct conversation *conversation,
                          const struct move *move, const struct message *message);

/* values has one for each of the protocol's variables. */
void conversation_set_variables(struct conversations *open, struct conversation *conversation,
                                const struct value *values);

/* Moves it to the end of its chain of this kind, if it is in one. */
void conversation_send_back(struct conversations *open, struct conversation *conversation,
                            enum tie tie);

/* The hashes of chains. Whatever is found by one must be checked. */
uint64_t hash_of_id(const struct conversations *open, struct value id, struct value one,
                    struct value other);
uint64_t hash_of_pair(const struct conversations *open, enum tie tie, struct value first,
                      struct value second);
uint64_t hash_of_question(const struct conversations *open, enum party party, struct value asker,
                          struct value asked, struct value reply_with);
uint64_t hash_of_state(const struct conversations *open, const struct standing *standing);

/* The oldest of a chain, and the one after another; NULL at the end. */
struct conversation *conversations_first(struct conversations *open, enum tie tie, uint64_t hash);
struct conversation *conversation_next(const struct conversation *conversation, enum tie tie);

#endif
