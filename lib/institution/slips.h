/* slips.h - refuse rules that would load and then do nothing, or not what they seem to say, so
 * that every log would pass.
 *
 * What is a norm is known only once every file has been read, so nothing is judged before. */
#ifndef INSTITUTION_SLIPS_H
#define INSTITUTION_SLIPS_H

#include <stdbool.h>

#include "base/memory.h"
#include "logic/site.h"
#include "term/value.h"

struct institution;
struct reading;
struct store;

/* A fact that the user's rules add. */
struct made_fact {
	struct value name;
	size_t arity;
	struct site site;
};

/* A copy of a clause that has Sender, Receiver or Content. */
struct labelled_clause {
	struct value term;
	struct site site;
};

/* What is kept to be judged. All zeros is nothing. Its terms are in the program's arena. */
struct slips {
	ARRAY(struct made_fact) facts;
	ARRAY(struct labelled_clause) clauses;
};

void slips_free(struct slips *slips);

/* Keeps what is needed of the user's term that has just been read. */
void slips_gather(struct slips *slips, struct reading *reading);

/* After the last file. False after reporting. */
bool slips_check(const struct institution *institution);

/* Whether a term of the rules is a goal, or a head, whose argument becomes a fact. */
bool slips_is_maker(struct value term);

/* labels.c: the part of each of the two that concerns Sender, Receiver and Content. */
void labels_gather(struct slips *slips, struct reading *reading);
void labels_check(const struct labelled_clause *clause, const struct store *store,
                  struct diag *diag);

#endif
