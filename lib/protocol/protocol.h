/* protocol.h - a protocol as a machine, with what it extends and embeds written out.
 *
 * A protocol is either a machine, whose states have moves, or an exchange of questions and answers.
 *
 *	to load one       load*.c and crossing.c fill a draft (draft.h); guard.c reads conditions
 *	to look at it     table.c, diagram.c, lint.c, exchange_views.c
 *	to check a log    a referee has a roster of the protocols in use, each a `standard`.
 *	                  records.c makes messages, and ruling.c judges each:
 *	  by a machine    placing.c finds its conversation, deadline.c times that, oversight.c holds
 *	                  it to temporal rules, and complaint.c words the findings
 *	  by an exchange  pairing.c pairs it with an `asking` in the ledger; breach.c words those
 *	to speak          generator.c makes up scripts; an agent plays a role, and post.c writes
 */
#ifndef PROTOCOL_PROTOCOL_H
#define PROTOCOL_PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/diag.h"
#include "base/instant.h"
#include "base/memory.h"
#include "protocol/message.h"
#include "temporal/formula.h"

enum party { INITIATOR, PARTICIPANT };

/* Beside the number of a state. The last goes back to the state before the current one. */
enum { STATE_END = -1, STATE_BACK = -2 };

enum severity { SEVERITY_NONE, SEVERITY_WARNING, SEVERITY_VIOLATION };

/* Sets a variable of the conversation from a field of the message. */
struct capture {
	size_t variable;
	struct span path;
};

struct move {
	struct value act; /* the very word that stands among the protocol's acts */
	enum party from;
	int to;
	bool is_unprompted; /* it may be made, but is no reply: the reply function leaves it out */

	/* If there are any, the move is not for the party itself but for a third agent in its
	 * place: one whose name, up to any @, is among these; or any at all, for "anyone". */
	const struct span *stand_ins;
	size_t stand_in_count;

	const struct guard *guard; /* or NULL */
	const struct capture *captures;
	size_t capture_count;

	bool has_deadline; /* for the next message; else the next state's own serves */
	struct duration within;

	enum severity severity; /* the move is taken all the same, */
	struct span why;        /* and this is said of it */

	struct value example; /* a list of Name=Value: fields that pass the guard, for --generate */
	size_t number;        /* among all the protocol's moves */
	struct location at;
};

struct state {
	struct span name;
	const struct move *moves; /* the first that fits is taken */
	size_t move_count;
	bool may_end;
	bool is_copy; /* written out by the loader, of an embedded or a crossed state */

	bool has_deadline;
	struct duration within;

	/* Whether to miss a deadline here is no fault, but leads to a state or to STATE_END. */
	bool has_timeout;
	int timeout;
	struct location at;
};

/* A part of a message, as a record that is no plain message gives it. Both may be absent. */
struct derivation {
	struct span path;
	struct value constant;
};

/* The act, sender, receiver, conversation, intent, reply-with and in-reply-to. */
enum { PART_COUNT = 7 };

/* The first whose guard holds of a record says where its parts are. */
struct recipe {
	const struct guard *guard; /* or NULL */
	struct derivation parts[PART_COUNT];
};

struct protocol {
	struct span name;
	uint64_t fingerprint;          /* of all its files */
	ARRAY(struct span) answers_to; /* other names that a message may have for it */
	struct span roles[2];          /* by party */
	ARRAY(struct value) acts;      /* its language: every act of a move, and maybe more */
	bool heeds_reply_by;

	ARRAY(struct state) states; /* a conversation opens by a move of the first */
	size_t move_count;
	ARRAY(struct span) variables;
	ARRAY(struct recipe) recipes;
	const struct guard *claim; /* NULL, or true of the records that are its own */

	struct exchange *exchange; /* NULL, or it has this in place of moves: see exchange.h */

	struct rulebook rules;  /* over all the conversations of one initiator and one id */
	struct rulebook guards; /* its arena holds all else too */
};

/* A bundled protocol, or one at a path. NULL after reporting why. max_depth is for yaml_read(). */
struct protocol *protocol_load(const char *name_or_path, size_t max_depth, struct diag *diag);

/* Accepts NULL. */
void protocol_free(struct protocol *protocol);

/* Names of acts and protocols are the same in any letter case, and with _ for -. */
bool protocol_names_equal(struct span a, struct span b);

/* The protocol's own word for an act, or NO_VALUE if its language has no such act. */
struct value protocol_act(const struct protocol *protocol, struct value name);

/* By one of the roles, or as `initiator` or `participant`. False if it is none of these. */
bool party_named(const struct span roles[2], struct span name, enum party *party);

/* Whether two moves are of the same act, by the same party or the same stand-ins for it. */
bool moves_compete(const struct move *a, const struct move *b);

/* Whether a move or the timeout of a state has this target. */
bool state_leads_to(const struct state *state, int target);

/* variables has a value, or NO_VALUE, for each of the protocol's. If it cannot tell, it sets
 * *fault to a static sentence. */
bool guard_holds(const struct guard *guard, const struct message *message,
                 const struct value *variables, const char **fault);

/* Appends the guard as it was written. */
void guard_write(struct buffer *out, const struct guard *guard);

#endif
