/* tap.c - the Test Anything Protocol, version 13, with a test for each rule. */
#include "report/wording.h"

/* A bare # would start a directive, and "# TODO" makes a failure pass. */
static void
write_description(struct buffer *out, const struct report_rule *rule)
{
	struct buffer name = { 0 };

	wording_rule(&name, rule);
	for (size_t i = 0; i < name.length; i++) {
		if (name.bytes[i] == '#' || name.bytes[i] == '\\')
			buffer_append_byte(out, '\\');
		buffer_append_byte(out, name.bytes[i]);
	}
	buffer_free(&name);
}

static void
write_rule(struct buffer *out, const struct report_rule *rule)
{
	bool has_findings = report_rule_records(rule) > 0;

	buffer_format(out, "%sok %zu - ", rule->fails ? "not " : "", rule->index + 1);
	write_description(out, rule);
	buffer_append_byte(out, '\n');
	if (!rule->fails && !has_findings)
		return;
	buffer_append_string(out, "  ---\n  message: ");
	wording_counts(out, rule);
	buffer_append_string(out, has_findings ? "\n  findings: |\n" : "\n");
	wording_findings(out, rule, "    ", SIZE_MAX);
	buffer_append_string(out, "  ...\n");
}

static void
write_report(void *context, struct report *report)
{
	struct buffer *out = &report->out->buffer;
	size_t tests = report->rules.count + 1;

	(void)context;
	buffer_format(out, "TAP version 13\n1..%zu\n", tests);
	for (size_t i = 0; i < report->rules.count; i++) {
		write_rule(out, report->rules.items[i]);
		output_done(report->out);
	}
	buffer_format(out, "%sok %zu - " WHOLE_RUN "\n", report->troubles.count > 0 ? "not " : "",
	              tests);
	if (report->troubles.count > 0) {
		buffer_append_string(out, "  ---\n  message: |\n");
		wording_troubles(out, report, "    ");
		buffer_append_string(out, "  ...\n");
	}
}

const struct report_format report_tap = { .limit = 200, .end = write_report };
