/* examining.h - the state that the parts of an examiner share.
 *
 * Each look at a record or a message is a turn. A place is worked out when it is first needed in
 * a turn, so a message costs what its clauses read of it, and a large result is only ever skipped.
 */
#ifndef CLAUSE_EXAMINING_H
#define CLAUSE_EXAMINING_H

#include "base/date.h"
#include "clause/examiner.h"
#include "store/keyed.h"

struct sheet_cell {
	struct value value;
	void *block; /* that the value lies in, or NULL */
};

struct sheet_row {
	struct link link; /* among its session's debts, or else its table's idle rows */
	const struct charter_clause *debt; /* or NULL */
	struct session *session;           /* while it owes */
	struct witness set_at, owed_at;
	struct sheet_cell cells[];
};

/* The rows of a sheet, of all sessions. */
struct row_table {
	struct keyed rows;
	struct link *idle; /* the one that was set longest ago first */
	size_t idle_count;
	uint64_t drops; /* so far: a pointer to a row is good while this stands */
};

struct session {
	uint64_t serial; /* of its present life, which a restart ends */
	bool has_begun, has_fault;
	struct link *debts[]; /* for each table */
};

/* A record, or a part of one. */
struct record_part {
	struct span json;
	struct witness where;
	uint64_t realm; /* a part that is apart has a realm of its own, and sessions in that */
	struct datum *carried;
};

struct planned_change {
	const struct row_change *change;
	const struct charter_clause *clause;
	struct value value;
};

enum mark_kind {
	MARK_STANDING, /* whether its place is absent, null, false or else */
	MARK_TYPE,     /* which type its place names */
	MARK_STEP,     /* whether a step of a test holds */
	MARK_CASE,     /* which case of a clause fits */
	MARK_CHOICE,   /* its place takes this alternative */
	MARK_CLAUSE,   /* a clause applies */
	MARK_END,
};

/* A point on a trail. */
struct trail_mark {
	enum mark_kind kind;
	uint64_t answer;
	struct place *place;
	const void *subject;
	struct trail_mark *next, *fork; /* the second is the same question with another answer */
};

struct examiner {
	struct charter *charter;
	size_t max_memory;
	struct output *shown;
	struct verdicts *verdicts;
	struct diag *diag;
	struct tally *tally;

	struct table_memory memory;
	struct workspace workspace;   /* its heap is emptied after each message */
	struct row_table *tables;     /* one for each sheet */
	struct keyed sessions;        /* by realm and name */
	struct keyed names;           /* that cells share */
	ARRAY(struct session *) open; /* the sessions, the oldest first */
	uint64_t serials, parts_apart;
	size_t next_sweep; /* at so many sessions, if that is more than a table remembers */

	uint64_t turn;
	const struct record_part *part;
	struct session *session; /* of the turn, once it is known */
	struct session *latest;  /* of any turn, or NULL */
	bool is_finding_session; /* so that no row can be found yet */
	const char *fault;
	struct value *fields; /* for comparisons */

	/* Of the message that is being judged. */
	ARRAY(struct planned_change) changes;
	const struct charter_clause *broken;
	struct trail_mark **trail; /* where the next mark goes, or NULL if none is being laid */

	struct trail_mark *trails;
	size_t mark_count;

	/* Of the record. */
	const struct event *event;
	struct span record;
	const char *counted_to; /* how far its lines have been counted, */
	uint64_t counted_line;  /* and to which */
	uint64_t messages;
	struct buffer text, spelled;

	bool has_dates;
	struct date_reader dates; /* a copy of the reader's, for times that parts carry */
};

/* places.c */
void examiner_turn_to(struct examiner *examiner, const struct record_part *part);
const struct datum *place_work_out(struct examiner *examiner, struct place *place);

/* members.c */
void place_open(struct examiner *examiner, struct place *root);
const struct datum *member_read(struct examiner *examiner, struct place *member);

/* Of what starts at `at`, in valid JSON. */
const char *json_value_end(const char *at);

/* tests.c */
bool step_holds(struct examiner *examiner, const struct test *test);
bool test_holds(struct examiner *examiner, const struct test *test);

static ALWAYS_INLINE const struct datum *
place_datum(struct examiner *examiner, struct place *place)
{
	static const struct datum absent;

	if (place->known_for >= examiner->turn)
		return &place->datum;
	if (place->kind != PLACE_MEMBER)
		return place_work_out(examiner, place);
	if (UNLIKELY(place->root->opened_for != examiner->turn))
		place_open(examiner, place->root);
	return place->found_for == examiner->turn ? member_read(examiner, place) : &absent;
}

static inline bool
datum_exists(const struct datum *datum)
{
	return value_exists(datum->value) || datum->json.length > 0;
}

/* The text "null" is text. */
static ALWAYS_INLINE bool
datum_is_word(const struct datum *datum, struct value word)
{
	return value_same(datum->value, word) &&
	       (datum->json.length == 0 || datum->json.bytes[0] != '"');
}

static ALWAYS_INLINE bool
datum_is_usable(const struct datum *datum)
{
	return datum_exists(datum) && !datum_is_word(datum, ATOM("null"));
}

static ALWAYS_INLINE bool
datum_is_set(const struct datum *datum)
{
	return datum_is_usable(datum) && !datum_is_word(datum, ATOM("false"));
}

/* A copy that the scanners of JSON can read, which lasts as long as the part. */
struct span examiner_padded(struct examiner *examiner, struct span text);

/* The list or object that a value spells, as such a copy; else an empty span. */
struct span examiner_json_in(struct examiner *examiner, struct value text);

/* sessions.c */
struct session *examiner_session(struct examiner *examiner);

/* Reports what the session owes, and makes it new. */
void session_end(struct examiner *examiner, struct session *session);

/* Ends and removes the sessions of this realm and of later ones. */
void examiner_close_realms(struct examiner *examiner, uint64_t realm);

/* Between records: ends and removes old sessions that have no row left, if there are many. */
void examiner_sweep_sessions(struct examiner *examiner);

/* rows.c */
void examiner_make_changes(struct examiner *examiner);

/* Reports what a session owes in a table, which it then owes no more. */
void examiner_call_in_debts(struct examiner *examiner, struct session *session,
                            const struct sheet *sheet, bool is_ended);

/* The first copies the value. The other two move a row to the end of its chain. */
void examiner_set_cell(struct examiner *examiner, struct sheet_cell *cell,
                       struct sheet_column *column, struct value value);
void examiner_make_idle(struct examiner *examiner, const struct sheet *sheet,
                        struct sheet_row *row);
void examiner_make_owe(struct examiner *examiner, struct sheet_row *row,
                       const struct charter_clause *debt, struct session *session);
void examiner_prepare_rows(struct examiner *examiner);
void examiner_free_rows(struct examiner *examiner);

/* judging.c */
void examiner_judge(struct examiner *examiner);

/* The number of the case that fits, or else their count. */
size_t examiner_find_case(struct examiner *examiner, const struct charter_clause *clause);

/* Notes the rule that it breaks, and the changes that it makes. */
void examiner_apply(struct examiner *examiner, const struct charter_clause *clause);

/* debtor is NULL unless the phrase is about a debt. */
struct span examiner_fill_in(struct examiner *examiner, const struct phrase *phrase,
                             const struct sheet_row *debtor);

/* A debt has lapsed, or with is_ended, its session has ended first. */
void examiner_report_debt(struct examiner *examiner, struct sheet_row *row, bool is_ended);

/* trails.c */
void trail_begin(struct examiner *examiner);
void trail_add(struct examiner *examiner, struct trail_mark mark);

/* Each marks what was just asked, unless the trail tells it already. */
void trail_ask_standing(struct examiner *examiner, struct place *place);
void trail_ask_step(struct examiner *examiner, const struct test *test, bool holds);

/* Does for the message all that its clauses would. False if no trail leads to an end. */
bool trail_follow(struct examiner *examiner);

static inline void
trail_mark(struct examiner *examiner, struct trail_mark mark)
{
	if (examiner->trail != NULL)
		trail_add(examiner, mark);
}

#endif
