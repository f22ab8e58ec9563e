/* provider.h - the guide: any number of conversations, each led by one plan. */
#ifndef GUIDE_PROVIDER_H
#define GUIDE_PROVIDER_H

#include "guide/plan.h"
#include "verdict/verdict.h"

struct provider;

struct provider_options {
	size_t max_commands, max_output, max_calls, max_memory;
	int64_t command_milliseconds;
	enum time_unit time_unit;
};

/* For a replay, in which no command runs and secrets may be masked. guess() decides what cannot
 * be known, and took() hears of each route taken. */
struct rehearsal {
	void *context;
	bool (*guess)(void *context);
	void (*took)(void *context, const struct plan_instruction *instruction, enum route route);
};

/* What a rehearsing guide says in place of a value or a reason that it cannot know. */
#define UNKNOWN_TEXT "(anything)"
#define UNKNOWN SPAN("\"" UNKNOWN_TEXT "\"")

/* Borrows all that is given. rehearsal may be NULL; so may verdicts, which takes the warnings of
 * stray messages. Trouble with the plan or with a limit goes to diag. voice must not call back. */
struct provider *provider_new(const struct plan *plan, const struct provider_options *options,
                              const struct rehearsal *rehearsal, struct voice voice,
                              struct verdicts *verdicts, struct diag *diag);

/* Kills any commands. Accepts NULL. */
void provider_free(struct provider *provider);

void provider_hear(struct provider *provider, const struct utterance *utterance);
void provider_set_clock(struct provider *provider, struct instant now);

/* Whether any command runs or waits. */
bool provider_is_busy(const struct provider *provider);

/* Sees to the commands, as children_attend() does. */
bool provider_attend(struct provider *provider, int fd, bool waits);

/* In a rehearsal: lets the command of this client's conversation end. False if it has none. */
bool provider_end_command(struct provider *provider, struct span client, struct span cid);

/* At the end of the input: notes what is still open, and any timeouts that could not be kept. */
void provider_sum_up(const struct provider *provider, bool will_be_saved);

/* Saves the conversations of one that is not busy, or loads them into a new one of that plan. */
void provider_archive(struct provider *provider, struct archive *archive);

size_t provider_count_open(const struct provider *provider);

/* Drops every conversation without a word, and the clock. */
void provider_clear(struct provider *provider);

#endif
