/* inquiry.h - look findings up in the log that they came from, which is read twice: once to see
 * that it fits and what each key stands for, and once to follow each finding's conversation.
 *
 * Each finding is a query. The lines that it names are spots, and the events that belong with it
 * are a thread, of which the few that a picture will show are its scenes. */
#ifndef REPORT_INQUIRY_H
#define REPORT_INQUIRY_H

#include "base/date.h"
#include "base/map.h"
#include "draw/picture.h"
#include "event/reader.h"
#include "report/excerpt.h"
#include "report/kinship.h"

/* A picture shows a short conversation whole, and of a longer one what is near its marks. */
enum { SHOWN_WHOLE = 16, SHOWN_BEFORE = 5, SHOWN_AFTER = 3 };

/* An event as it is kept for a picture. Its sequence counts in the log, its ordinal in its thread:
 * both from 1, and the second is 0 outside any. */
struct log_sighting {
	struct picture_step *step;
	uint64_t sequence, ordinal;
};

/* A line of the log that a finding names. */
struct spot {
	struct log_sighting sighting; /* with a step only if is_drawn */
	struct instant time;          /* as a finding has it */
	struct location at;
	struct finding_query *queries; /* of those that arose here */
	unsigned events;               /* found at this line: 0, 1, or 2 for several */
	bool is_drawn;
	bool is_firm;       /* not only warnings name it, so an event must be here */
	const char *misfit; /* how its event differs from a finding, or NULL */
};

/* The events that share an id: see kinship.h. */
struct thread {
	uint64_t length, last_sequence;
	struct finding_query *waiting;
	struct scenes *scenes; /* NULL unless it is drawn */
};

struct scenes {
	ARRAY(struct log_sighting) kept;
	size_t settled;      /* those after so many are dropped unless a mark comes soon */
	uint64_t keep_until; /* an ordinal */
};

/* A finding to be looked up. */
struct finding_query {
	const struct excerpt *excerpt; /* NULL unless it is to be drawn */
	const struct report_rule *rule;
	struct kinship *kinship;
	struct span key;
	struct log_name *file;
	uint64_t line;
	struct instant time, due;
	bool is_warning;

	struct spot *spot;          /* NULL if its file is not among the logs */
	struct thread *thread;      /* NULL if its events cannot be told */
	struct finding_query *next; /* at its spot, and later in its thread's waiting */
	double lateness;            /* as lateness_add() takes it; see query_lateness() */
	uint64_t arrival;           /* the sequence of the awaited event, or 0 */
};

/* Set the first four; the rest starts as zeros. */
struct inquiry {
	char *const *paths;
	size_t path_count;
	const struct reader_options *options;
	struct diag *diag;

	ARRAY(struct finding_query *) queries;
	struct buffer refusal; /* why the logs are of no use, once inquiry_run() has failed */

	ARRAY(struct kinship *) kinships;
	ARRAY(struct log_name *) names;
	ARRAY(struct spot *) spot_list;
	ARRAY(struct scenes *) scenes;
	struct map kinship_index, name_index, spots, threads;
	struct arena arena;
	struct buffer scratch;
	uint64_t seed, sequence;
};

/* Reads a time as findings spell it, without quotes. Of kind INSTANT_NONE if it is none. */
struct instant inquiry_read_time(struct span text);

/* Asks after a finding. If it is to be drawn, the excerpt must last as long as the inquiry;
 * otherwise it is not kept. */
void inquiry_add(struct inquiry *inquiry, const struct excerpt *excerpt, bool is_drawn);

/* False if the logs cannot be read, which is reported to diag, or do not fit, which is noted. */
bool inquiry_run(struct inquiry *inquiry);

void inquiry_free(struct inquiry *inquiry);

/* The spot of a finding or a witness; NULL if its file is not among the logs. */
struct spot *inquiry_spot(struct inquiry *inquiry, const struct excerpt_place *place);

/* pursuit.c: the second reading, given each event in turn with its spot, if it has one. */
void pursuit_step(struct inquiry *inquiry, const struct event *event, struct spot *spot);

/* The rest are for use after a run that succeeded. */

bool query_has_thread(const struct finding_query *query);
double query_lateness(const struct finding_query *query);

/* portrait.c: appends the finding's conversation as SVG. False if there is nothing to draw. */
bool portrait_write(struct buffer *out, struct inquiry *inquiry, const struct finding_query *query);

#endif
