/* report.h - what the verdicts of one or many runs come to, and how a format hears of them.
 *
 * A format gets finding() for each finding as it is read, then end(), whatever the input was. By
 * then the report has each rule's merged counts, the status, and a bounded choice of findings, so
 * that most formats need only end().
 *
 * A run is what one checker wrote: findings, a summary for each rule, and an `end` record.
 * stream.c reads runs, merge.c adds them up, and choice.c picks the findings to show. Each format
 * has a file, and shares the sentences of wording.h; html.h leads to those of the page. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/memory.h"
#include "report/excerpt.h"
#include "report/shards.h"
#include "verdict/summary.h"

struct report_rule {
	struct summary summary;   /* merged; summary.next follows the order of report.rules */
	size_t number;            /* from 0, as the input first named it */
	size_t index;             /* in report.rules; set just before end() */
	bool fails, is_tolerated; /* settled just before end() */
	uint64_t records[FINDING_KINDS]; /* findings that were read, of each kind */

	/* Its findings in report.chosen, linked by next. */
	struct excerpt *chosen;
	size_t chosen_count;

	/* The merge's own. */
	struct summary seen, told; /* in the run being read: by its findings, and by its summary */
	bool is_in_run, is_told, is_mixed;
	uint64_t runs;
	size_t place;                  /* among the rules that have had a summary, from 1; or 0 */
	unsigned failing_kinds;        /* a bit for each */
	struct verdict_options judged; /* the options of the first run that named it */
	ARRAY(struct excerpt *) kept[FINDING_KINDS];
};

struct report {
	/* Set these; the rest starts as zeros. */
	struct output *out;
	struct diag *diag;
	size_t limit; /* on the findings that are shown; 0 for the format's own */
	bool allow_empty;

	ARRAY(struct report_rule *) rules; /* by end(), in the order of their summaries */
	uint64_t runs, events, skipped;    /* of the runs that came to an end */
	uint64_t records;                  /* findings that were read */
	const char *tool;                  /* that of every run, else "acl-report" */
	struct verdict_options judged;     /* open if every run was, strict if any was */
	enum exit_status status;

	/* Why it fails, apart from its rules: sentences that are safe for a terminal. Every format
	 * must show them as a failure. Past a few, the last one counts the rest. */
	ARRAY(struct span) troubles;

	/* At most limit findings. Those that fail come first, and within each kind the rules
	 * take turns, so that any first part of this is a fair choice too. */
	ARRAY(struct excerpt *) chosen;

	/* The merge's own. */
	struct shards shards;
	struct arena arena;
	struct map index;
	uint64_t seed, troubles_untold;
	size_t places;
	ARRAY(struct report_rule *) in_run;
	struct {
		size_t count, depth;
	} kept[FINDING_KINDS];
};

/* Only end is needed. Append to report->out->buffer, and call output_done() now and then. */
struct report_format {
	size_t limit;      /* the default for report.limit; 0 keeps no finding */
	bool limits_apart; /* that many findings that fail, and as many that do not */
	void (*finding)(void *context, struct report *report, const struct report_entry *entry);
	void (*end)(void *context, struct report *report);
};

extern const struct report_format report_markdown, report_junit, report_tap, report_sarif,
    report_github, report_json;

/* Reads the paths ("-", or none at all, is stdin), writes the report, and frees what it holds.
 * context goes to the format. Trouble is reported to diag too. */
enum exit_status report_write(struct report *report, char *const *paths, size_t path_count,
                              const struct report_format *format, void *context);

/* How many of its findings were read. */
uint64_t report_rule_records(const struct report_rule *rule);

/* For use in end(). */
size_t report_count_failing(const struct report *report);

/* Whether findings of this kind are what makes the rule fail. For use in end(). */
bool report_rule_fails_by(const struct report_rule *rule, enum finding_kind kind);

#endif
