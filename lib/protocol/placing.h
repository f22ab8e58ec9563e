/* placing.h - which conversation a message belongs to, and which move it makes there. */
#ifndef PROTOCOL_PLACING_H
#define PROTOCOL_PLACING_H

#include <stdbool.h>

#include "protocol/conversation.h"

/* Set the first four. */
struct placement {
	struct conversations *open;
	const struct roster *roster;
	const struct message *message;
	struct standard *named; /* by the message, or NULL */

	/* The best that has been found: one with a move, else a broken one, else one to blame. */
	struct conversation *conversation;
	const struct move *move;
	struct standard *opens; /* under which it could open one */
	const char *fault;      /* of a guard */
};

void placing_find(struct placement *placing);

/* The protocol that the message names, or else the first that -p does; or NULL. */
struct standard *placing_default(const struct placement *placing);

/* The move by which the message would open a conversation, or NULL. Unless that is NULL, sets
 * placing->opens. */
const struct move *placing_opener(struct placement *placing);

/* After that: the conversation that is open with the very id and roles of the new one, or NULL. */
struct conversation *placing_twin(const struct placement *placing);

#endif
