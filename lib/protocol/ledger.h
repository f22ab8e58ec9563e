/* ledger.h - the questions that are open between agents, and those lately settled. */
#ifndef PROTOCOL_LEDGER_H
#define PROTOCOL_LEDGER_H

#include <stdbool.h>
#include <stdint.h>

#include "protocol/exchange.h"
#include "protocol/roster.h"
#include "store/table.h"
#include "term/keep.h"

/* One that is void is not owed, but may still get one answer. */
enum asking_status { ASKING_OPEN, ASKING_VOID, ASKING_ANSWERED, ASKING_STATUS_COUNT };

/* A conversation, and what follows it until the next. It counts as met when it is forgotten. */
struct talk {
	uint64_t serial;
	uint64_t faults;       /* a bit for each rule */
	size_t users;          /* its askings, and its channel while it is the newest */
	struct asking *opener; /* NULL once that is answered */
	int initiator;         /* a side, or NO_ROLE if no conversation was opened */
};

/* Two agents, its sides, under one id and protocol. It lasts while it has an asking. */
struct channel {
	struct standard *standard;
	struct value id, agents[2];
	struct talk *talk;
	struct link *askings[ASKING_ANSWERED][2]; /* by status and side, oldest first */
	uint64_t hash;
	size_t users, size;
};

/* One question that was asked. */
struct asking {
	struct link by_age, by_side, by_id;
	uint64_t hash; /* of its chain by id; 0 if it has no id */
	struct channel *channel;
	struct talk *talk;
	const struct question *question; /* NULL if it was a fault: any answer will then do */
	struct value id, act;
	struct witness asked, settled;
	uint64_t answered_in; /* the serial of the talk that was then the newest, or 0 */
	uint32_t size;
	uint8_t side, status;
	bool is_excused; /* a finding has been made, so it is not to be pending too */
};

/* Set the first two, which it borrows. */
struct ledger {
	struct table_memory *memory;
	struct workspace *workspace;
	struct map channels, chains;
	struct link *askings[ASKING_STATUS_COUNT]; /* in the order that they got the status */
	size_t counts[ASKING_STATUS_COUNT];
	uint64_t serial;
	bool is_suspended; /* what is left is for a later run to count */
};

/* Forgets all, and so counts the conversations that are left. */
void ledger_clear(struct ledger *ledger);

/* A message's channel, which is made if need be, and held until ledger_release(). */
struct channel *ledger_hold(struct ledger *ledger, struct standard *standard,
                            const struct message *message);

/* Also forgets the oldest of the settled. Until then, every asking stays in place. */
void ledger_release(struct ledger *ledger, struct channel *channel);

/* Makes a new talk the channel's newest. One without an opener holds the channel for good. */
void ledger_begin_talk(struct ledger *ledger, struct channel *channel, int initiator);

/* An open one of the newest talk. id may be NO_VALUE. */
struct asking *ledger_add(struct ledger *ledger, struct channel *channel, int side, struct value id,
                          struct value act);
void ledger_settle(struct ledger *ledger, struct asking *asking, enum asking_status status,
                   struct witness where);

/* For loading: moves a new asking to its talk, and gives it its status. */
void ledger_place(struct ledger *ledger, struct asking *asking, struct talk *talk,
                  enum asking_status status);

/* Moves an open one into the newest talk. */
void ledger_carry_over(struct ledger *ledger, struct asking *asking);

/* A search among a side's askings of one status, newest first: those with an id, or all if that
 * is NO_VALUE. The answered are found only by id, and only if answered in the newest talk. */
struct asking_search {
	const struct channel *channel;
	struct value id;
	struct link *first, *last_seen;
};

struct asking_search ledger_search(const struct ledger *ledger, const struct channel *channel,
                                   int side, enum asking_status status, struct value id);

/* NULL after the last. */
struct asking *asking_search_next(struct asking_search *search);

/* The next newer of its side and status, or NULL. */
struct asking *asking_after(const struct asking *asking);

#endif
