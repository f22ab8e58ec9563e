/* refereeing.h - the inside of a referee, which its files and an agent share. */
#ifndef PROTOCOL_REFEREEING_H
#define PROTOCOL_REFEREEING_H

#include <stdbool.h>
#include <stdint.h>

#include "base/date.h"
#include "protocol/breach.h"
#include "protocol/complaint.h"
#include "protocol/conversation.h"
#include "protocol/roster.h"
#include "verdict/typos.h"

struct referee {
	struct referee_options options;
	struct diag *diag;
	struct roster roster;
	struct conversations open;
	struct ledger ledger; /* it draws on the memory of `open` */
	struct complaints complaints;
	ARRAY(struct span) paths;
	struct projection projection; /* of those paths, if it has been asked for */
	struct protocol *language; /* FIPA's acts, once a message without a protocol needs them */

	struct instant now; /* the greatest time so far */
	struct date_reader dates;
	uint64_t unchecked_deadlines,
	    forgotten; /* in this run; the second of broken conversations */
	bool has_set_timer;
	struct location unknown; /* of the first message to name a protocol that is not known */
	struct typos typos;
	size_t looks; /* at the fields of messages, for those that protocols read */
};

/* Closes a conversation, and counts it as met unless it has had a fault. */
void referee_conclude(struct referee *referee, struct conversation *conversation);

/* records.c: watches for the fields that a protocol's guards and rules read; and at the end, tells
 * of those that never came. */
void records_watch(struct referee *referee, const struct protocol *protocol,
                   const struct message *message);
void records_report_unseen(struct referee *referee);

/* pairing.c: a message under an exchange, and what is open at the end. fault is as for guards. */
void pairing_take(struct referee *referee, struct standard *standard, const struct message *message,
                  const char **fault);
void pairing_end(struct referee *referee);

/* referee_archive.c: a protocol of the roster, by its place there. NULL if it is broken. */
struct standard *standard_archive(struct archive *archive, const struct roster *roster,
                                  const struct standard *standard);

/* ledger_archive.c */
void ledger_archive(struct ledger *ledger, const struct roster *roster, struct archive *archive);

/* deadline.c. Both are false after reporting why the run cannot go on. */

/* Moves the clock to a record, or with NULL to end_time, and deals with what is then late. */
bool deadline_pass(struct referee *referee, const struct witness *record, struct instant time);

/* For the state that a conversation has just entered: by a move, or if that is NULL, a timeout. */
bool deadline_set(struct referee *referee, struct conversation *conversation,
                  const struct move *move, const struct message *message);

#endif
