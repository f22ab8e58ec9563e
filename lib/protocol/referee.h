/* referee.h - follow every conversation of a log through its protocol. */
#ifndef PROTOCOL_REFEREE_H
#define PROTOCOL_REFEREE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "event/reader.h"
#include "protocol/message.h"
#include "protocol/protocol.h"
#include "verdict/verdict.h"

struct referee;

/* Where a conversation stands. It is good until the referee next takes a message. */
struct standing {
	const struct protocol *protocol;
	struct value id; /* or NO_VALUE */
	struct value parties[2];
	int state; /* or STATE_END */
	const struct value *variables;
};

struct referee_options {
	enum time_unit time_unit;
	size_t max_memory;
	const struct reader_options *input; /* NULL, or how the log spells its dates */
	bool allow_empty;
	bool will_be_saved;

	/* NULL, or told of each move that is made. It must not call the referee. */
	void (*moved)(void *context, const struct standing *after, const struct move *move);

	/* NULL, or given each message of a record in the place of referee_take(). */
	bool (*take)(void *context, const struct message *message);
	void *context;
};

/* Borrows verdicts and diag. */
struct referee *referee_new(const struct referee_options *options, struct verdicts *verdicts,
                            struct diag *diag);
void referee_free(struct referee *referee);

/* Takes over a protocol that -p names. False after reporting that a rule of it is refused. */
bool referee_adopt(struct referee *referee, struct protocol *protocol);

/* What to ask of the reader. */
extern const struct projection referee_projection;

/* The same, and the fields that the adopted protocols read, which is faster. Call it once, and
 * read every record by it. */
const struct projection *referee_project(struct referee *referee);

/* A record is a message to each of its receivers. Both are false after reporting why the run
 * cannot go on. */
bool referee_step(struct referee *referee, const struct event *event);
bool referee_take(struct referee *referee, const struct message *message);

/* Reports what is still owed. end_time may be of kind INSTANT_NONE. */
void referee_end(struct referee *referee, struct instant end_time);

/* In place of that, before it is saved: reports what is late by end_time, and leaves the rest. */
void referee_suspend(struct referee *referee, struct instant end_time);

/* Appends what tells its adopted protocols from others. */
void referee_identify(const struct referee *referee, struct buffer *text);

/* Saves one that is suspended, or loads a new one that has adopted the same protocols. False if a
 * bundled protocol that it had met is no longer what it was. */
bool referee_archive(struct referee *referee, struct archive *archive);

/* Appends how often each move was made, of each protocol that was adopted or met. */
void referee_write_coverage(const struct referee *referee, struct buffer *out);

#endif
