/* entry.c - find the members of a record. */
#include "report/entry.h"

#include "base/number.h"
#include "term/json_text.h"

/* A key holds values from the log, which may be nested as deeply as any reader allows. */
enum { DEEPEST = 10100 };

const char *const finding_kind_names[FINDING_KINDS] = { "violation", "pending", "warning",
	                                                "known" };

/* name has its quotes. Each comparison is with a constant, and so takes a few instructions. */
static ALWAYS_INLINE struct span *
member_named(struct report_entry *entry, struct span name)
{
#define MEMBER(spelling, member)                        \
	if (span_equal(name, SPAN("\"" spelling "\""))) \
	return &entry->member
	MEMBER("verdict", verdict);
	MEMBER("rule", name);
	MEMBER("key", key);
	MEMBER("file", file);
	MEMBER("line", line);
	MEMBER("time", time);
	MEMBER("message", message);
	MEMBER("witness", witness);
	MEMBER("count", count);
	MEMBER("was", was);
	MEMBER("due", due);
	MEMBER("awaited", awaited);
#undef MEMBER
	return NULL;
}

const char *
entry_scan(struct report_entry *entry, struct json_scan *scan, const char *at)
{
	*entry = (struct report_entry){ .whole.bytes = at };
	do {
		struct span name = { 0 }, *member;

		if ((at = json_skip_key(scan, at + 1, &name)) == NULL)
			return NULL;

		const char *start = json_skip_space(scan, at);
		at = *start == '"' ? json_skip_string(scan, start)
		                   : json_skip_value(scan, start, DEEPEST);
		if (at == NULL)
			return NULL;
		if ((member = member_named(entry, name)) != NULL)
			*member = span_between(start, at);
		at = json_skip_space(scan, at);
	} while (*at == ',');
	if (*at != '}')
		return json_fail(scan, at, "expected ',' or '}'");
	entry->whole = span_between(entry->whole.bytes, at + 1);
	return at + 1;
}

enum finding_kind
finding_kind_named(struct span json)
{
	enum finding_kind kind = 0;

	if (!json_text_starts(json, '"'))
		return FINDING_KINDS;
	while (kind < FINDING_KINDS && !span_equal((struct span){ json.bytes + 1, json.length - 2 },
	                                           span_of(finding_kind_names[kind])))
		kind++;
	return kind;
}

enum finding_kind
entry_was(const struct report_entry *entry)
{
	if (entry->kind != FINDING_KNOWN)
		return entry->kind;

	enum finding_kind was = finding_kind_named(entry->was);
	return was < FINDING_KNOWN ? was : FINDING_VIOLATION;
}

bool
entry_read_count(struct span json, uint64_t *count)
{
	int64_t integer;

	if (json.length == 0 || !integer_parse(json, &integer) || integer < 0)
		return false;
	*count = (uint64_t)integer;
	return true;
}
