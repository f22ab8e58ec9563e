/* roster.h - the protocols that a run follows: those that -p names, and bundled ones as met. */
#ifndef PROTOCOL_ROSTER_H
#define PROTOCOL_ROSTER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/map.h"
#include "protocol/oversight.h"
#include "protocol/protocol.h"
#include "verdict/verdict.h"

/* A protocol in use. */
struct standard {
	struct protocol *protocol;
	struct oversight *oversight; /* of its temporal rules; NULL if it has none */
	struct tally *tally;
	uint64_t *move_counts;
	struct tally **rule_tallies; /* of an exchange */
};

/* Set the first four. */
struct roster {
	struct verdicts *verdicts;
	struct diag *diag;
	struct monitor_options monitor_options;
	uint64_t seed; /* of hashes */

	ARRAY(struct standard *) standards; /* the adopted come first */
	size_t adopted_count;
	ARRAY(struct protocol *) bundled; /* loaded only to look for an alias or a claim */
	struct map names;
	struct arena arena;
};

void roster_free(struct roster *roster);

/* Takes over the protocol. NULL after reporting that a rule of it is refused. */
struct standard *roster_add(struct roster *roster, struct protocol *protocol);

/* The bundled machine of just this name, which is added if need be. NULL after reporting. */
struct standard *roster_add_bundled(struct roster *roster, const char *name);

/* The protocol that a message means by a name, or NULL. */
struct standard *roster_find(struct roster *roster, struct value name);

/* The first bundled protocol that claims a record, or what has taken its place; or NULL. */
struct standard *roster_find_claimant(struct roster *roster, const struct message *record);

/* The exchange that is for a message that names no protocol, or NULL. */
struct standard *roster_find_exchange(const struct roster *roster, const struct message *message);

#endif
