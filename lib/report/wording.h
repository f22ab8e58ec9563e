/* wording.h - the sentences that formats share.
 *
 * Each appends part of one line. Text from outside has its controls spelt out, never starts the
 * line, and holds nothing that a CI runner would obey; a format then adds its own escapes. */
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "base/buffer.h"
#include "report/report.h"

/* Stands beside the rules, for all that report.troubles tells of. */
#define WHOLE_RUN "complete-verdicts"

/* Replaces by escape, in out from start on, the bracket of each "##[", "##vso[" and the like,
 * which runners obey anywhere in a line of output, and that of JUnit's "[[ATTACHMENT|". */
void wording_disarm(struct buffer *out, size_t start, const char *escape);

void wording_text(struct buffer *out, struct span text);

/* Its name. A long one is cut, and stays unique. */
void wording_rule(struct buffer *out, const struct report_rule *rule);

/* "3 triggered, 1 met, 2 violated", and any tolerance. */
void wording_counts(struct buffer *out, const struct report_rule *rule);

/* "violation at log.csv:7 [case=A]: message" */
void wording_finding(struct buffer *out, const struct excerpt *excerpt);

/* "message (case=A)", for where the kind and the place are shown apart. */
void wording_message(struct buffer *out, const struct excerpt *excerpt);

/* "Failed: 2 of 5 rules, on 100 events" */
void wording_outcome(struct buffer *out, const struct report *report);

/* These two append whole lines, each after indent. The first gives the rule's chosen findings,
 * while out is shorter than `most`, and counts the rest. */
void wording_findings(struct buffer *out, const struct report_rule *rule, const char *indent,
                      size_t most);
void wording_troubles(struct buffer *out, const struct report *report, const char *indent);

#endif
