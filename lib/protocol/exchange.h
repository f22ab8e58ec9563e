/* exchange.h - a protocol of questions and answers, many of which may be open at once. */
#ifndef PROTOCOL_EXCHANGE_H
#define PROTOCOL_EXCHANGE_H

#include <stdbool.h>
#include <stddef.h>

#include "protocol/protocol.h"

enum intent { INTENT_QUESTION, INTENT_ANSWER, INTENT_UNKNOWN };

/* The rules that every exchange has. Those that its questions name come after them. */
enum { RULE_ANSWERED_ONCE, RULE_ASKED_FOR, RULE_RIGHT_ANSWER, RULE_LANGUAGE, RULES_BUILT_IN };
enum { EXCHANGE_RULES_MAX = 64 };

/* Beside the parties: the role of whoever asks outside a conversation. */
enum { NO_ROLE = 2 };

struct allowed_answer {
	struct value act; /* NO_VALUE for the question's own, where that may be any */
	bool voids;       /* the other questions that are then open, but for the opening one */
};

struct question {
	/* Its act is NO_VALUE if any will do, and `to` means nothing. For each party there is a
	 * count of the question and then one of each answer, and `number` is that of the first. */
	struct move move;
	bool is_for_either, opens;
	size_t rule; /* that it breaks, if it has a severity */
	const struct allowed_answer *answers;
	size_t answer_count; /* 0 if it wants none */
};

struct exchange {
	struct value intents[2];
	bool has_loose_ids;
	bool has_opener;                  /* else a conversation lasts to the end of the log */
	ARRAY(struct question) questions; /* the first that fits is taken */
	ARRAY(struct span) rules;         /* as findings call them */
};

enum intent exchange_intent(const struct exchange *exchange, struct value name);

/* Whether it is for a party, or for NO_ROLE. */
bool question_is_from(const struct question *question, int role);

/* The entry for a message that asks, or NULL. act is the protocol's own word, if it has one.
 * fault is as for guard_holds(). */
const struct question *exchange_find(const struct exchange *exchange, int role, struct value act,
                                     const struct message *message, const char **fault);

/* The first entry that is always taken before this one from a role, or NULL. */
const struct question *exchange_rival(const struct exchange *exchange,
                                      const struct question *question, int role);

/* The last of its rivals, if it has one in every role that it is for; else NULL. */
const struct question *exchange_hider(const struct exchange *exchange,
                                      const struct question *question);

/* Whether a party can ask it, and keep the rules. */
bool exchange_allows(const struct exchange *exchange, const struct question *question,
                     enum party party);

/* The entry's answer with this act, to a question whose act was `asked`; or NULL. */
const struct allowed_answer *question_answer(const struct question *question, struct value asked,
                                             struct value act);

/* Where the count of a party's question is, or if answer is not NULL, that of an answer to it. */
size_t question_number(const struct question *question, enum party asker,
                       const struct allowed_answer *answer);

/* Appends as "Ask Input" does. */
void exchange_write_act(struct buffer *out, const struct exchange *exchange, enum intent intent,
                        struct value act);

#endif
