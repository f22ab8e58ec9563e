/* excerpt.h - a finding that is kept to be shown. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include <stddef.h>
#include <stdint.h>

#include "base/span.h"
#include "report/entry.h"

/* Raw text, not JSON. What is unknown is empty, or 0. */
struct excerpt_place {
	struct span file, time;
	uint64_t line;
};

enum { EXCERPT_WITNESSES = 10 };

/* A finding in raw text, which each format must escape. Long parts are cut, and end in "...". */
struct excerpt {
	enum finding_kind kind, was; /* they differ for a known finding */
	struct report_rule *rule;
	struct excerpt *next;
	struct excerpt_place arose;
	struct span key; /* such as "case=A, id=7" */
	struct span message, due, awaited;
	struct span key_json; /* compact; empty if it is very long, or no object */
	uint64_t count;       /* of times that it came: at least 1 */
	uint64_t identity;    /* a hash of the rule, key and time, the same in every process */
	size_t witness_count;
	struct excerpt_place witnesses[];
};

/* One block, to be released with free(). */
struct excerpt *excerpt_new(const struct report_entry *entry);

/* At most `most` bytes of UTF-8 text, cut between characters. */
struct span excerpt_clip(struct span text, size_t most);

#endif
