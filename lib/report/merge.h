/* merge.h - the steps of report_write(): read runs, add up their counts, and choose findings. */
#ifndef REPORT_MERGE_H
#define REPORT_MERGE_H

#include "report/report.h"

/* What an `end` record says. */
struct run_end {
	struct span tool;
	uint64_t events, skipped;
	enum exit_status status;
	struct verdict_options options;
	bool has_trouble; /* it is a merge that failed for more than its rules */
	struct location at;
};

/* stream.c: takes in the runs of one file. */
void stream_read(struct report *report, const char *path, const struct report_format *format,
                 void *context);

/* Takes in the findings that shards left for the whole log to decide. */
void stream_settle_doubts(struct report *report, const struct report_format *format, void *context);

/* merge.c */

/* No real count comes near the cap, which stops sums wrapping. */
static inline void
merge_add(uint64_t *sum, uint64_t more)
{
	const uint64_t cap = UINT64_C(1) << 60;

	*sum = more < cap - *sum ? *sum + more : cap;
}

/* Notes a cause of failure, and raises the status to at least that given. */
void merge_trouble(struct report *report, enum exit_status status, struct location at,
                   const char *cause);

/* The rule, made if need be, as one that the run being read has named. */
struct report_rule *merge_rule(struct report *report, struct span name);

/* Whether the run being read has more findings than its summaries count. */
bool merge_has_surplus(const struct report *report);

/* Adds the run being read to the rest. ending is NULL for one that was cut short. */
void merge_run(struct report *report, const struct run_end *ending);

/* Counts the findings since the last run, under the options of the runs. */
void merge_afterthoughts(struct report *report);

/* Judges each rule and the whole. */
void merge_settle(struct report *report);

/* choice.c */

/* Keeps the finding if it may come to be shown. */
void choice_offer(struct report *report, const struct report_entry *entry);

/* Fills report.chosen, and each rule's part of it. */
void choice_settle(struct report *report, bool limits_apart);

#endif
