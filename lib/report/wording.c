/* wording.c - the sentences that formats share. */
#include "report/wording.h"

#include <ctype.h>
#include <inttypes.h>

#include "base/hash.h"

enum { LONGEST_NAME = 200 };

static bool
opens_command(const char *start, const char *bracket, const char *end)
{
	const struct span attachment = SPAN("[ATTACHMENT|");
	const char *word = bracket;

	if ((size_t)(end - bracket) >= attachment.length &&
	    memcmp(bracket, attachment.bytes, attachment.length) == 0)
		return true;
	while (word > start && isalpha((unsigned char)word[-1]))
		word--;
	return word - start >= 2 && word[-1] == '#' && word[-2] == '#';
}

void
wording_disarm(struct buffer *out, size_t start, const char *escape)
{
	const char *text = buffer_span(out).bytes + start, *end = text + (out->length - start);
	const char *copied = text, *at = text;
	struct buffer safe = { 0 };

	for (; (at = memchr(at, '[', (size_t)(end - at))) != NULL; at++) {
		if (opens_command(text, at, end)) {
			buffer_append(&safe, span_between(copied, at));
			buffer_append_string(&safe, escape);
			copied = at + 1;
		}
	}
	if (copied == text)
		return;
	buffer_append(&safe, span_between(copied, end));
	out->length = start;
	buffer_append(out, buffer_span(&safe));
	buffer_free(&safe);
}

void
wording_text(struct buffer *out, struct span text)
{
	size_t start = out->length;

	buffer_append_printable(out, text);
	wording_disarm(out, start, "\\x5b");
}

void
wording_rule(struct buffer *out, const struct report_rule *rule)
{
	struct span name = rule->summary.rule;

	wording_text(out, name.length > 0 ? excerpt_clip(name, LONGEST_NAME) : SPAN("\"\""));
	if (name.length > LONGEST_NAME)
		buffer_format(out, "...%016" PRIx64, hash_text(0, name));
}

void
wording_counts(struct buffer *out, const struct report_rule *rule)
{
	const struct tally *tally = &rule->summary.tally;
	const uint64_t counts[] = { tally->violated, tally->pending, tally->warned, tally->known };
	static const char *const names[] = { "violated", "pending", "warned", "known" };

	buffer_format(out, "%" PRIu64 " triggered, %" PRIu64 " met", tally->triggered, tally->met);
	for (size_t i = 0; i < COUNT_OF(counts); i++)
		if (counts[i] > 0)
			buffer_format(out, ", %" PRIu64 " %s", counts[i], names[i]);
	if (rule->summary.policy.has_tolerance)
		buffer_format(out, "; %s the %.10g%% tolerated", rule->fails ? "over" : "within",
		              100 * rule->summary.policy.tolerance);
}

static void
write_times(struct buffer *out, const struct excerpt *excerpt)
{
	if (excerpt->count > 1)
		buffer_format(out, " (%" PRIu64 " times)", excerpt->count);
}

void
wording_finding(struct buffer *out, const struct excerpt *excerpt)
{
	size_t start = out->length;

	buffer_format(out, "%s%s", excerpt->kind == FINDING_KNOWN ? "known " : "",
	              finding_kind_names[excerpt->was]);
	if (excerpt->arose.file.length > 0) {
		buffer_append_string(out, " at ");
		buffer_append_printable(out, excerpt->arose.file);
		if (excerpt->arose.line > 0)
			buffer_format(out, ":%" PRIu64, excerpt->arose.line);
	}
	if (excerpt->key.length > 0) {
		buffer_append_string(out, " [");
		buffer_append_printable(out, excerpt->key);
		buffer_append_byte(out, ']');
	}
	buffer_append_string(out, ": ");
	buffer_append_printable(out, excerpt->message);
	wording_disarm(out, start, "\\x5b");
	write_times(out, excerpt);
}

void
wording_message(struct buffer *out, const struct excerpt *excerpt)
{
	wording_text(out, excerpt->message.length > 0 ? excerpt->message
	                                              : span_of(finding_kind_names[excerpt->was]));
	if (excerpt->key.length > 0) {
		buffer_append_string(out, " (");
		wording_text(out, excerpt->key);
		buffer_append_byte(out, ')');
	}
	write_times(out, excerpt);
}

void
wording_outcome(struct buffer *out, const struct report *report)
{
	static const char *const words[] = { "Passed", "Failed", "Incomplete" };

	buffer_format(out, "%s: ", words[report->status]);
	if (report->status != STATUS_HELD)
		buffer_format(out, "%zu of ", report_count_failing(report));
	buffer_format(out, "%zu rule%s%s", report->rules.count, report->rules.count == 1 ? "" : "s",
	              report->status == STATUS_TROUBLE ? " failed so far" : "");
	if (report->runs > 0)
		buffer_format(out, ", on %" PRIu64 " event%s", report->events,
		              report->events == 1 ? "" : "s");
	if (report->runs > 1)
		buffer_format(out, " in %" PRIu64 " runs", report->runs);
	if (report->skipped > 0)
		buffer_format(out, ", %" PRIu64 " skipped", report->skipped);
}

void
wording_findings(struct buffer *out, const struct report_rule *rule, const char *indent,
                 size_t most)
{
	uint64_t rest = report_rule_records(rule);

	for (const struct excerpt *excerpt = rule->chosen; excerpt != NULL && out->length < most;
	     excerpt = excerpt->next, rest--) {
		buffer_append_string(out, indent);
		wording_finding(out, excerpt);
		buffer_append_byte(out, '\n');
	}
	if (rest > 0)
		buffer_format(out, "%s(%" PRIu64 " not listed)\n", indent, rest);
}

void
wording_troubles(struct buffer *out, const struct report *report, const char *indent)
{
	for (size_t i = 0; i < report->troubles.count; i++) {
		buffer_format(out, "%strouble: ", indent);
		wording_text(out, report->troubles.items[i]);
		buffer_append_byte(out, '\n');
	}
}
