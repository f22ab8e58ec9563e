/* institution.h - rules and facts, which each event takes to their next state. */
#ifndef INSTITUTION_INSTITUTION_H
#define INSTITUTION_INSTITUTION_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/diag.h"
#include "base/instant.h"
#include "base/output.h"
#include "event/event.h"
#include "verdict/verdict.h"

struct institution;

enum printing { PRINT_VERDICTS, PRINT_FINAL, PRINT_EACH, PRINT_CHANGES, PRINT_RULES };

enum { DEFAULT_MAX_STEPS = 100000000, DEFAULT_MAX_EVENT_MEMORY = 1 << 30 };

/* For one who would not ask again what can only get the same answer. All zeros hears nothing. */
struct institution_listener {
	void *context;

	/* Rules look for facts like this, in some space. NO_VALUE or a variable is any other
	 * reading: of all facts, the clock or the record. */
	void (*read)(void *context, struct value pattern);

	/* A fact of this name has come or gone for good. NO_VALUE is a rule, a norm or a space. */
	void (*changed)(void *context, struct value name);
};

struct institution_options {
	enum printing printing;
	const char *view; /* NULL, or the one agent whose messages are seen */
	bool trace;
	bool is_saved; /* institution_identify() will be called */
	enum time_unit time_unit;
	size_t max_steps, max_event_memory, max_memory;
	struct institution_listener listener;
};

/* Facts are printed to out, and traces and trouble to diag. Borrows both. */
struct institution *institution_new(const struct institution_options *options, struct output *out,
                                    struct diag *diag);
void institution_free(struct institution *institution);

/* Both report faults to diag, and load what they can. Nothing is loaded twice. */
void institution_use(struct institution *institution, const char *name_or_path);
void institution_load(struct institution *institution, const char *path);

/* Ends loading. False if any of it was at fault. */
bool institution_link(struct institution *institution);

/* Appends what was loaded, a line each, with everything after what it needs. */
void institution_list(const struct institution *institution, struct buffer *out);

/* Appends what a saved state depends on: the user's clauses, but not their layout or comments;
 * the names of the bundled components; and the options that decide the facts. */
void institution_identify(const struct institution *institution, struct buffer *text);

/* Saves it between records; or loads it, between institution_link() and institution_start(). */
void institution_archive(struct institution *institution, struct archive *archive);

/* Adds the first facts, unless it was loaded. Findings go to verdicts, which is borrowed. False
 * after an error. */
bool institution_start(struct institution *institution, struct verdicts *verdicts);

/* What to ask of the reader. */
extern const struct projection institution_projection;

/* An event that raises an error is reported and undone. False if the run cannot go on. */
bool institution_step(struct institution *institution, const struct event *event);

/* Calls a bundled predicate(Question, Answer) as one transaction, at the place and time of record,
 * which may be NULL. The answer lasts while take runs, unless that is NULL. False, with nothing
 * changed, if there is no answer, an error was reported, or take returns false. */
bool institution_ask(struct institution *institution, const struct event *record,
                     const char *predicate, struct value question,
                     bool (*take)(void *context, struct value answer), void *context);

/* Moves to the time of a record, which may be NULL, and runs what falls due, as asking does. */
void institution_reach(struct institution *institution, const struct event *record);

/* Whether an error has been reported from which the run cannot go on. */
bool institution_has_stopped(const struct institution *institution);

/* After the last event: moves the clock to end_time, if that is one, and reports what is open. */
void institution_end(struct institution *institution, struct instant end_time);

/* In its place, if more of the log is to come: moves the clock, and leaves all open. */
void institution_pause(struct institution *institution, struct instant end_time);

/* After either: prints what the options ask for at the end of a run. */
void institution_print_end(struct institution *institution);

#endif
