/* playing.h - the inside of an agent, shared by agent.c and speaking.c. */
#ifndef PROTOCOL_PLAYING_H
#define PROTOCOL_PLAYING_H

#include <stdbool.h>

#include "institution/institution.h"
#include "protocol/agent.h"
#include "protocol/placing.h"
#include "protocol/refereeing.h"
#include "protocol/turns.h"

struct agent {
	struct agent_options options;
	struct post *post;
	struct diag *diag;
	struct referee *referee;
	struct standard *standard;
	struct institution *rules;
	enum party role;
	struct value name;
	struct turns turns;

	const struct event *record; /* in hand, or NULL */
	uint64_t opened;
	bool is_done, has_stopped;

	/* The last move that the referee has told of. */
	struct {
		struct value conversation; /* conv(Id, Me, Other), or NO_VALUE */
		struct value act;
		struct conversation *open; /* NULL if the move has ended it */
		bool is_final;             /* and the rules have yet to hear of that */
	} last;

	struct arena lasting, scratch; /* the second lasts for one record */
	struct workspace workspace;
	struct buffer text;
};

/* agent.c */

/* Where the referee would place a message. If that is no move, but one opens, sets *opener. */
struct placement agent_foresee(struct agent *agent, const struct message *message,
                               const struct move **opener);

/* conv(Id, Me, Other), which outlasts the conversation. */
struct value agent_term_of(struct agent *agent, const struct standing *standing);

/* Puts a question to the rules: see bundled/components/agent.pl. take may be NULL. */
bool agent_ask(struct agent *agent, struct value question,
               bool (*take)(void *context, struct value answer), void *context);

/* Tells the rules if the last move ended its conversation. */
void agent_note_end(struct agent *agent);

/* speaking.c */

/* Has its say in the conversations of one initiator and id. Without an id, that is `alone`. */
void agent_reply(struct agent *agent, struct value id, struct value initiator,
                 struct conversation *alone);

/* Opens as many conversations as the rules want and there is room for. */
void agent_open(struct agent *agent);

#endif
