/* entry.h - a record of a verdict stream, as it passes by. */
#ifndef REPORT_ENTRY_H
#define REPORT_ENTRY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/span.h"
#include "term/json_scanner.h"

struct report_rule;

enum finding_kind {
	FINDING_VIOLATION,
	FINDING_PENDING,
	FINDING_WARNING,
	FINDING_KNOWN,
	FINDING_KINDS
};

/* As the stream spells them. */
extern const char *const finding_kind_names[FINDING_KINDS];

/* The kind that a JSON string spells; FINDING_KINDS for any other JSON, and for none. */
enum finding_kind finding_kind_named(struct span json);

/* Every span is valid JSON as it was written, or else empty: a million findings pass by, and few
 * are looked into. term/json_text.h decodes them. They die with the call that was given them. */
struct report_entry {
	struct span whole;
	struct span verdict, name; /* name is the member "rule" */
	struct span key, file, line, time, message, witness, count, was, due, awaited;

	/* Set for a finding, before a format sees it. */
	enum finding_kind kind;
	struct report_rule *rule;
};

/* Scans the object at `at`, as the functions of json_scanner.h do. */
const char *entry_scan(struct report_entry *entry, struct json_scan *scan, const char *at);

/* Of a finding: its kind, or if it is known, the kind that it would have without the baseline. */
enum finding_kind entry_was(const struct report_entry *entry);

/* A whole number that is not negative. False for any other JSON, and for none. */
bool entry_read_count(struct span json, uint64_t *count);

#endif
