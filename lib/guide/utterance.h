/* utterance.h - one message of guided interaction, and its text. */
#ifndef GUIDE_UTTERANCE_H
#define GUIDE_UTTERANCE_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "event/event.h"

enum utterance_intent { INTENT_ASK, INTENT_TELL, INTENT_OTHER, INTENT_NONE };

enum performative {
	PERF_RESULT,
	PERF_INPUT,
	PERF_PICK,
	PERF_SELECT,
	PERF_HELP,
	PERF_ERROR,
	PERF_REFUSE,
	PERF_STATUS,
	PERF_PAUSE,
	PERF_RESUME,
	PERF_RESTART,
	PERF_CANCEL,
	PERF_UNKNOWN,
};

enum utterance_part {
	PART_CID,
	PART_MID,
	PART_MREF,
	PART_SENDER,
	PART_RECEIVER,
	PART_CONTENT,
	UTTERANCE_PARTS
};

/* Each part is compact JSON, or empty if it is absent. So a value goes from a client to a command
 * as it was written, and 12.50 or "true" is not changed on the way. All is borrowed. */
struct utterance {
	enum utterance_intent intent;
	enum performative performative;
	struct span parts[UTTERANCE_PARTS];
	struct location at;
	struct instant time;
	bool is_secret; /* as far as the client that says it knows */
};

/* Where utterances go. What it is given dies on return. */
struct voice {
	void *context;
	void (*say)(void *context, const struct utterance *utterance);
};

enum notation { NOTATION_TEXT, NOTATION_JSON, NOTATION_XML };

/* What stands for a secret, as JSON. */
#define MASK SPAN("\"***\"")

extern const struct projection utterance_projection;

struct span performative_name(enum performative performative);

/* In any letter case. */
enum performative performative_named(struct span name);

/* Pause, Resume, Restart or Cancel. */
static inline bool
performative_is_control(enum performative performative)
{
	return performative >= PERF_PAUSE && performative <= PERF_CANCEL;
}

/* Whether it only tells the time. */
static inline bool
utterance_is_tick(const struct utterance *utterance)
{
	return utterance->intent == INTENT_NONE && utterance->performative == PERF_UNKNOWN &&
	       utterance->time.kind != INSTANT_NONE;
}

/* A conversation, as the key of a finding. */
struct value utterance_key(struct arena *arena, struct span client, struct span cid);

/* The parts lie in room, which is emptied first. */
void utterance_from_event(struct utterance *utterance, const struct event *event,
                          struct buffer *room);

/* From compact JSON, which the parts then lie in. */
void utterance_from_json(struct utterance *utterance, struct span object, struct arena *scratch);

/* A copy whose parts lie in room, which has utterance_size() bytes. */
size_t utterance_size(const struct utterance *utterance);
struct utterance utterance_copy(const struct utterance *utterance, char *room);

/* Appends one line. */
void utterance_write(struct buffer *out, const struct utterance *utterance, enum notation notation,
                     struct arena *scratch);

/* Appends its intent, performative and content. */
void utterance_write_gist(struct buffer *out, const struct utterance *utterance);

#endif
