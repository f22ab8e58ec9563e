/* markdown.c - a summary in GitHub's Markdown.
 *
 * Outside text is only ever in code, the one place where mentions, links and emoji stay text. */
#include <inttypes.h>

#include "report/wording.h"

/* GitHub drops a summary of more than 1 MiB. Each part stops once the text has reached its mark,
 * which leaves room for the longest row or finding. */
enum { TABLE_MARK = 500 * 1024, FINDINGS_MARK = 960 * 1024 };

/* The fence is longer than any run of backticks within. In a table, even code ends at a bare |,
 * and parsers differ over one that follows a backslash. */
static void
write_name(struct buffer *out, const struct report_rule *rule, bool is_in_table)
{
	struct buffer name = { 0 }, fence = { 0 };

	wording_rule(&name, rule);
	buffer_append_byte(&fence, '`');
	for (size_t i = 0, run = 0; i < name.length; i++)
		if ((run = name.bytes[i] == '`' ? run + 1 : 0) == fence.length)
			buffer_append_byte(&fence, '`');

	const char *padding = fence.length > 1 ? " " : "";
	buffer_format(out, "%s%s", buffer_string(&fence), padding);
	for (size_t i = 0; i < name.length; i++) {
		if (name.bytes[i] == '|' && is_in_table)
			buffer_append_string(out,
			                     i > 0 && name.bytes[i - 1] == '\\' ? "\\x7c" : "\\|");
		else
			buffer_append_byte(out, name.bytes[i]);
	}
	buffer_format(out, "%s%s", padding, buffer_string(&fence));
	buffer_free(&name);
	buffer_free(&fence);
}

static bool
write_row(struct buffer *out, const struct report_rule *rule)
{
	const struct tally *tally = &rule->summary.tally;

	if (out->length >= TABLE_MARK)
		return false;
	buffer_append_string(out, "| ");
	write_name(out, rule, true);
	buffer_format(out, " | %s",
	              rule->fails          ? "**failed**"
	              : rule->is_tolerated ? "tolerated"
	                                   : "passed");
	buffer_format(out, " | %" PRIu64 " | %" PRIu64 " | %" PRIu64, tally->triggered, tally->met,
	              tally->violated);
	buffer_format(out, " | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " |\n", tally->pending,
	              tally->warned, tally->known);
	return true;
}

/* No line of findings starts with outside text, so none can close the fence. */
static bool
write_section(struct buffer *out, const struct report_rule *rule)
{
	if (report_rule_records(rule) == 0)
		return true;
	if (rule->chosen == NULL || out->length >= FINDINGS_MARK)
		return false;
	buffer_append_string(out, "\n### ");
	write_name(out, rule, false);
	buffer_append_string(out, "\n\n");
	wording_counts(out, rule);
	buffer_append_string(out, ".\n\n```text\n");
	wording_findings(out, rule, "", FINDINGS_MARK);
	buffer_append_string(out, "```\n");
	return true;
}

/* Rules that fail come first. write() returns false for one that it leaves out. */
static void
write_each(struct buffer *out, const struct report *report,
           bool (*write)(struct buffer *out, const struct report_rule *rule), const char *part)
{
	size_t left_out = 0;

	for (int fails = 1; fails >= 0; fails--)
		for (size_t i = 0; i < report->rules.count; i++)
			if (report->rules.items[i]->fails == fails)
				left_out += !write(out, report->rules.items[i]);
	if (left_out > 0)
		buffer_format(out, "\nThe %s of %zu more rule%s are not listed.\n", part, left_out,
		              left_out == 1 ? "" : "s");
}

static void
write_report(void *context, struct report *report)
{
	struct buffer *out = &report->out->buffer;

	(void)context;
	buffer_append_string(out, "## ");
	wording_outcome(out, report);
	buffer_append_byte(out, '\n');
	if (report->troubles.count > 0) {
		buffer_append_string(out, "\n```text\n");
		wording_troubles(out, report, "");
		buffer_append_string(out, "```\n");
	}
	if (report->rules.count > 0)
		buffer_append_string(
		    out,
		    "\n| rule | result | triggered | met | violated | pending | warned | known |\n"
		    "|---|---|--:|--:|--:|--:|--:|--:|\n");
	write_each(out, report, write_row, "counts");
	write_each(out, report, write_section, "findings");
}

const struct report_format report_markdown = { .limit = 50, .end = write_report };
