/* why.h - explain a monitor's findings, each by a proof that cites the fewest events.
 *
 * It decides no verdict. It records what the rules' patterns and comparisons see (why_record),
 * searches that for a proof when it is told of a breach (why_proof), and lays the proof out for
 * a reader (why_layout). A proof is of a piece, which is a part of a rule (why_piece). What is
 * recorded are the annals: a track of steps for each trace, and the occurrences that each pattern
 * or comparison saw. An inquest is a question put to those. */
#ifndef TEMPORAL_WHY_H
#define TEMPORAL_WHY_H

#include <stdbool.h>
#include <stddef.h>

#include "temporal/monitor.h"
#include "verdict/reason.h"

struct why;

/* The rest are what the monitor was made with. Borrows all but options. */
struct why *why_new(const struct monitor *monitor, const struct rulebook *book,
                    const struct monitor_options *options, struct diag *diag);

/* Accepts NULL. */
void why_free(struct why *why);

/* Show it each event just before the monitor, with the same key, which has `width` values. The
 * paths of events must last. False after reporting that it has outgrown max_memory. */
bool why_see(struct why *why, const struct scene *scene, const struct value *key, size_t width);

/* For an event that the monitor is not to see, but that may end a step of several. */
void why_pass_over(struct why *why, const struct event *event);

/* Between steps. */
void why_archive(struct why *why, struct archive *archive, size_t width);

/* Call it just before monitor_end(), with the same time. */
void why_end(struct why *why, struct instant end_time);

/* The tree dies at the next call. If no proof was found, it has only a note that says so. */
const struct reason *why_explain(struct why *why, const struct breach *breach);

#endif
