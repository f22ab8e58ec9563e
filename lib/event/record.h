/* record.h - the event being made, as the formats, the reader and the writers share it. */
#ifndef EVENT_RECORD_H
#define EVENT_RECORD_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/date.h"
#include "event/event.h"
#include "event/line_set.h"
#include "event/mapping.h"
#include "event/reader.h"
#include "term/prolog_parser.h"

enum decode_status {
	DECODE_RECORD,
	DECODE_MORE,   /* the window holds no whole record; if it is the last, no record at all */
	DECODE_BAD,    /* this record is malformed, and --skip-bad may pass over it */
	DECODE_FAILED, /* there is no use in going on */
};

struct field {
	struct span name;
	struct value value; /* NO_VALUE if absent, as an empty cell or null is */
	struct span json;   /* the value as written, if that was in JSON */
	bool is_unclear;    /* see event_field_is_unclear() */
};

/* One file's format, and what that remembers of the file. A format's own state starts with this. */
struct decoder {
	const struct format *format;
	struct record *record;
	const char *path;
	struct input *input;
	bool is_gzip;
	char separator; /* of cells, or 0 */
};

/* The first trouble with a role that a lenient reader went on without. */
struct excuse {
	struct location at;
	struct buffer cause; /* empty if there was none */
};

/* How a name fits the roles that have been asked of it. */
struct known_fits {
	const struct format *format;
	unsigned roles;
	uint8_t fits[ROLE_COUNT], length;
	char name[28];
};

struct record {
	/* Set by a format for each record. Values start out absent. */
	struct event event;
	struct value carried; /* the value of TERM_FIELD */
	struct value *wanted; /* what event.fields points at */
	struct span text;
	struct span time_text; /* as written, if the time's value is a float */
	struct arena arena;

	struct decoder *decoder;
	bool listed;      /* whether fields is of this record */
	bool is_replayed; /* another thread took the record, so the decoder has not seen it */
	ARRAY(struct field) fields;

	/* Of records that are replayed. */
	const struct field *twin_fields; /* NULL unless that thread listed them */
	size_t twin_field_count;
	size_t replays_listed; /* how many such records have had their fields asked for */

	const char *fault_at; /* in the window, or NULL to blame the line of event.at */
	struct buffer fault;

	/* These last from one record to the next. */
	struct reader_options options; /* with the defaults filled in */
	struct projection projection;
	ARRAY(size_t) case_paths; /* those of the projection's paths that are "case" */
	unsigned roles_sought;    /* those that an option names, once a file has had named fields */
	unsigned roles_found;
	const char *batch_path; /* see event_is_in_batch() */
	uint64_t batch_line;
	uint64_t discounted;   /* see event_discount() */
	uint8_t time_kind;     /* of the first time */
	struct line_set lines; /* empty but in the text format */
	bool wants_order;      /* a date has failed for want of the order of day and month */
	enum date_order earlier_order; /* see struct reader_memory */
	struct excuse excuses[ROLE_COUNT];
	struct known_fits known_fits[32]; /* by a field's place */
	struct date_reader dates;
	struct prolog_syntax syntax;
	struct prolog_parser *parser; /* made at first use */
};

/* The record starts as zeros. False after reporting a bad option to diag. */
bool record_prepare(struct record *record, const struct reader_options *options,
                    const struct projection *projection, struct diag *diag);
void record_free(struct record *record);

static inline bool
record_wants(const struct record *record, enum role role)
{
	return record->projection.roles >> role & 1;
}

static ALWAYS_INLINE void
record_clear_arena(struct record *record)
{
	if (arena_position(&record->arena) != 0)
		arena_release(&record->arena, 0);
}

static ALWAYS_INLINE void
record_clear_event(struct record *record)
{
	memset(record->event.roles, 0, sizeof record->event.roles);
	record->event.term = record->carried = NO_VALUE;
	record->event.variable.length = 0;
	record->listed = record->is_replayed = record->event.step_goes_on = false;
}

/* wanted has room for a multiple of four values. */
static ALWAYS_INLINE void
record_clear_wanted(struct record *record)
{
	size_t i = 0;

	do
		memset(record->wanted + i, 0, 4 * sizeof *record->wanted);
	while (UNLIKELY((i += 4) < record->projection.path_count));
}

/* Forgets the last record. */
static ALWAYS_INLINE void
record_clear(struct record *record)
{
	record_clear_arena(record);
	record_clear_event(record);
	record_clear_wanted(record);
}

/* Notes why there is no record, and returns status. */
enum decode_status record_fail(struct record *record, enum decode_status status, const char *at,
                               const char *format, ...) PRINTF_LIKE(4, 5);

#define RECORD_TOO_DEEP "the record nests more than %zu deep: raise --max-depth"
#define RECORD_TOO_LONG "the record is longer than %zu bytes: raise --max-record"

/* Both are DECODE_BAD. */
enum decode_status record_fail_too_deep(struct record *record, const char *at);
enum decode_status record_fail_too_long(struct record *record);

/* The status of a fault that only an option can mend. That is wrong with all of a log, unless each
 * record is someone else's. */
static inline enum decode_status
record_want_of_option(const struct record *record)
{
	return record->options.is_public ? DECODE_BAD : DECODE_FAILED;
}

/* As much of a log's text as a message may quote, in whole characters. */
struct span record_excerpt(struct span text);

/* If the reader is lenient, puts the fault aside as one with this role, and returns true. */
bool record_excuse(struct record *record, enum role role);

/* DECODE_RECORD if it is excused: the record then goes on without the role. */
enum decode_status record_fail_ambiguous(struct record *record, enum role role, struct span first,
                                         struct span second);

/* Gives the time's field a value whose own text is not at hand. */
void record_set_time(struct record *record, struct value time);

/* Sets event.time from the time's field. */
enum decode_status record_read_time(struct record *record);

/* Has the decoder see the record, if only another thread has. */
void record_recall(struct record *record);

/* Fills record->fields, unless that has been done. */
void record_list_fields(struct record *record);

/* For a format whose records may each have other fields: notes the roles that options name,
 * for it to be an error if no record has them. */
void record_seek_roles(struct record *record);

/* How well a field at the top of the current record fits role. */
enum fit record_role_fit(const struct record *record, enum role role, struct span name);

/* Fails if, for any of these roles, two fields with values and different names fit best. */
enum decode_status record_refuse_rivals(struct record *record, unsigned roles);

/* The listed field that fits role best, or NULL; of two with one name, the last. Sets *rival to
 * one with another name that fits as well, or NULL. With count_absent, a field need not have a
 * value. */
const struct field *record_find_role(struct record *record, enum role role, bool count_absent,
                                     const struct field **rival);

#endif
