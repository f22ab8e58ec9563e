/* guiding.h - the state that the parts of the guide share.
 *
 * A dialogue is one conversation, and an errand is a command that works for one. An Ask is void
 * once a Restart, a Cancel or a timeout has overtaken it. A dialogue that is over lingers while it
 * has one, so that the late Tell is not taken for a stray.
 *
 * A turn begins with a message, a timeout or a command's end. It leaves its conversation READY at
 * some instruction, and the guide then walks on until there is someone to wait for. */
#ifndef GUIDE_GUIDING_H
#define GUIDE_GUIDING_H

#include "base/children.h"
#include "base/pool.h"
#include "guide/check.h"
#include "guide/provider.h"
#include "store/timers.h"

/* What has come of an item; or with no item, a value that came before its turn. */
struct item_answer {
	struct item_answer *next; /* later ones follow */
	const struct name *name;
	const struct item *item;
	const struct check *also; /* of the instruction that took it */
	uint64_t pid;             /* the newest process that has asked for it */
	uint32_t length;          /* 0 if it has no value */
	bool has_failed;
	bool is_used; /* by something that a correction could not take back */
	char json[];
};

/* A capability that is under way. */
struct guide_process {
	struct guide_process *caller;
	const struct plan_instruction *call; /* the caller's; NULL in the first process */
	const struct capability *capability;
	uint64_t pid;
};

/* A message that waits, with its parts after it. */
struct held_message {
	struct link link;
	struct utterance utterance;
};

#define OUT_OF_MEMORY "the guide is out of memory"

enum phase { PHASE_OVER, PHASE_READY, PHASE_ASKING, PHASE_RUNNING };

struct dialogue {
	struct timer timer; /* while it is over, the link serves among the lingering */
	enum phase phase;
	bool is_paused, is_timed, lingers, holds_request;
	uint32_t cid_length, client_length;
	uint32_t opening_length, guide_length;
	char *opening; /* the opening Ask's mid, and then its receiver */

	uint64_t last_mid, asked; /* the guide's last message, and its open Ask */
	uint64_t void_asks;       /* bit N is for the Ask whose mid is last_mid - N */

	const struct plan_instruction *at;
	struct guide_process first, *process;
	uint64_t last_pid;
	size_t depth, steps, tries;
	size_t names_offered, types_offered; /* by Help */
	struct item_answer *answers;

	struct errand *errand;
	struct held_message *outcome; /* of a command that ended during a pause */
	struct link *held;
	size_t held_count;

	char key[]; /* the cid, and then the client */
};

struct provider {
	const struct plan *plan;
	struct provider_options options;
	const struct rehearsal *rehearsal;
	struct voice voice;
	struct verdicts *verdicts;
	struct diag *diag;

	struct map dialogues;
	uint64_t seed;
	size_t open_count;
	struct link *lingering; /* those that are over but have a void Ask, the oldest first */
	size_t lingering_count;
	struct pool pool;
	struct children *children; /* made at first need */

	struct timers timers;
	uint64_t timers_set;
	struct instant clock;
	bool has_noted_unit, has_missed_timeouts, has_noted_memory, has_noted_limit;

	/* Of the current turn. */
	struct location cause;
	struct instant stamp; /* for the guide's messages */
	struct arena scratch;
	struct buffer reason; /* for the last failure */
	struct buffer content, number;
};

static inline struct span
answer_json(const struct item_answer *answer)
{
	return (struct span){ answer->json, answer->length };
}

/* The guide answers to whatever name it is called by. */
static inline struct span
guide_name(const struct utterance *ask)
{
	return ask->parts[PART_RECEIVER].length > 0 ? ask->parts[PART_RECEIVER] : SPAN("\"guide\"");
}

static inline struct span
dialogue_cid(const struct dialogue *dialogue)
{
	return (struct span){ dialogue->key, dialogue->cid_length };
}

static inline struct span
dialogue_client(const struct dialogue *dialogue)
{
	return (struct span){ dialogue->key + dialogue->cid_length, dialogue->client_length };
}

/* The name by which the opening Ask called the guide. */
static inline struct span
dialogue_guide(const struct dialogue *dialogue)
{
	return (struct span){ dialogue->opening + dialogue->opening_length,
		              dialogue->guide_length };
}

/* From a link among the lingering. */
static inline struct dialogue *
dialogue_of_link(struct link *link)
{
	return (struct dialogue *)((char *)link - offsetof(struct dialogue, timer.link));
}

static inline struct span
dialogue_opening_mid(const struct dialogue *dialogue)
{
	return (struct span){ dialogue->opening, dialogue->opening_length };
}

/* The place of one of the guide's mids among the void Asks; 0 if it has none. */
static inline uint64_t
dialogue_ask_bit(const struct dialogue *dialogue, uint64_t mid)
{
	return dialogue->last_mid - mid < 64 ? UINT64_C(1) << (dialogue->last_mid - mid) : 0;
}

static inline enum performative
instruction_asks(const struct plan_instruction *instruction)
{
	return instruction->operation == DO_ASK ? instruction->item->performative
	                                        : instruction->control;
}

/* Sets the provider's reason, and returns false. */
bool guide_object(struct provider *provider, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same, but it puts these words and a colon before the reason that there is. */
bool guide_blame(struct provider *provider, const char *before, struct span name,
                 const char *after);

/* dialogue.c: conversations and their memory. */
struct dialogue *dialogue_find(struct provider *provider, struct span client, struct span cid);
struct dialogue *dialogue_add(struct provider *provider, struct span client, struct span cid);
void dialogue_open(struct provider *provider, struct dialogue *dialogue,
                   const struct utterance *request, const struct capability *capability);
void dialogue_restart(struct provider *provider, struct dialogue *dialogue);
void dialogue_close(struct provider *provider, struct dialogue *dialogue);
void dialogue_push(struct provider *provider, struct dialogue *dialogue,
                   const struct capability *callee);
void dialogue_pop(struct provider *provider, struct dialogue *dialogue);
void dialogue_hold(struct provider *provider, struct dialogue *dialogue,
                   const struct utterance *utterance);
void dialogue_drop_held(struct provider *provider, struct dialogue *dialogue);
struct held_message *held_new(struct provider *provider, const struct utterance *utterance);
void held_free(struct provider *provider, struct held_message *held);

/* Frees one that is over, unless a Tell may still be on its way to it. */
void dialogue_retire(struct provider *provider, struct dialogue *dialogue);

/* Whether it may take this many more bytes within --max-memory, once others have ceased to linger.
 * Reports the first time that it may not. */
bool dialogue_make_room(struct provider *provider, const struct dialogue *dialogue, size_t bytes);

/* speech.c: what the guide says. A reason is text, and content is JSON. */
void guide_reply(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask,
                 enum performative performative, struct span content);
void guide_decline(struct provider *provider, struct dialogue *dialogue,
                   const struct utterance *ask, enum performative performative, const char *format,
                   ...) PRINTF_LIKE(5, 6);
void guide_help(struct provider *provider, struct dialogue *dialogue, const struct utterance *ask);
void guide_status(struct provider *provider, struct dialogue *dialogue,
                  const struct utterance *ask);

/* Asks what the current instruction does. With has_problem, the provider's reason goes along. */
void guide_ask(struct provider *provider, struct dialogue *dialogue, bool has_problem);

/* Starts or stops the wait for the answer. To void the question is to stop it for good. */
void guide_start_timer(struct provider *provider, struct dialogue *dialogue);
void guide_stop_timer(struct provider *provider, struct dialogue *dialogue);
void guide_void_question(struct provider *provider, struct dialogue *dialogue);

/* Each answers the opening Ask, and closes the conversation. */
void guide_conclude(struct provider *provider, struct dialogue *dialogue, struct span result);
void guide_abandon(struct provider *provider, struct dialogue *dialogue, struct span reason);

/* answers.c: a conversation's values. */
struct item_answer *answer_find(const struct dialogue *dialogue, const struct name *name,
                                const struct item *item);

/* Of the items with this name that have values, the last. NULL if there is none. */
struct item_answer *answer_of_name(const struct dialogue *dialogue, const struct name *name);

static inline bool
answer_counts(const struct dialogue *dialogue, const struct item_answer *answer)
{
	return answer->item != NULL && answer->length > 0 &&
	       (answer->name->item_count == 1 || answer_of_name(dialogue, answer->name) == answer);
}

/* Adds one, or puts it in the place of its forerunner, whose other members it keeps. */
struct item_answer *answer_set(struct provider *provider, struct dialogue *dialogue,
                               const struct name *name, const struct item *item, struct span json);
void answer_forget(struct provider *provider, struct dialogue *dialogue,
                   struct item_answer *answer); /* or NULL */

/* A string of nothing but space, or no JSON at all. */
bool answer_is_blank(struct provider *provider, const struct item *item, struct span json);

/* Whether *json is valid; it is then as the plan spells it, if it is a choice. */
bool answer_is_valid(struct provider *provider, struct dialogue *dialogue, const struct item *item,
                     const struct check *also, struct span *json);

/* If it cannot tell, neither route would be right, and it abandons the conversation. */
bool answers_satisfy(struct provider *provider, struct dialogue *dialogue,
                     const struct rule *condition);

/* submission.c: the values that FINALIZE submits, as an object in the provider's scratch. Secrets
 * are masked unless they are for a command. Empty, with the reason set, if one is missing. */
struct span submission_make(struct provider *provider, struct dialogue *dialogue,
                            bool is_for_command);

/* secrets.c: json as it is, or a copy in the provider's scratch with masks for the secrets in it.
 * author is the instruction whose command wrote it, or NULL. */
struct span secrets_mask(struct provider *provider, const struct dialogue *dialogue,
                         const struct plan_instruction *author, struct span json);

/* amendment.c: objects that carry several values, or corrections. */
bool amendment_is(struct provider *provider, const struct dialogue *dialogue, struct span json);

/* Takes in all but the value for `own`, which it sets *json to, or to nothing. False, with the
 * provider's reason set, if any was turned down. */
bool amendment_take(struct provider *provider, struct dialogue *dialogue, const struct item *own,
                    struct span *json);

/* walk.c: the instructions. */
void guide_walk(struct provider *provider, struct dialogue *dialogue);
void guide_take_answer(struct provider *provider, struct dialogue *dialogue, struct span json);

/* The current question got no answer, for this reason. */
void guide_take_silence(struct provider *provider, struct dialogue *dialogue, const char *reason);

/* The current instruction's command ended, with a result or else a reason, both as JSON. */
void guide_take_outcome(struct provider *provider, struct dialogue *dialogue, bool is_success,
                        struct span json);

/* errand.c: commands and outside providers. */
void errand_start(struct provider *provider, struct dialogue *dialogue, struct span input);
void errand_stop(struct dialogue *dialogue);

/* provider.c: a turn that begins with the end of a command. */
void guide_hear_outcome(struct provider *provider, struct dialogue *dialogue, bool is_success,
                        struct span json);

#endif
