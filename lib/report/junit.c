/* junit.c - JUnit's XML, with a test case for each rule. */
#include "report/wording.h"
#include "term/xml_writer.h"

/* Both empty the text. */

static void
write_attribute(struct buffer *out, const char *name, struct buffer *text)
{
	buffer_format(out, " %s=\"", name);
	xml_write_text(out, buffer_span(text), XML_IN_ATTRIBUTE);
	buffer_append_byte(out, '"');
	text->length = 0;
}

static void
write_lines(struct buffer *out, struct buffer *text)
{
	for (struct span rest = buffer_span(text); rest.length > 0;) {
		xml_write_text(out, span_take_until(&rest, '\n'), XML_IN_ELEMENT);
		buffer_append_byte(out, '\n');
	}
	text->length = 0;
}

/* CI shows only the text of a failure, so the counts are there as well as in its message. */
static void
write_rule(struct buffer *out, const struct report_rule *rule, struct buffer *text)
{
	const char *element = rule->fails ? "failure" : "system-out";

	buffer_append_string(out, "    <testcase classname=\"acltools\"");
	wording_rule(text, rule);
	write_attribute(out, "name", text);
	buffer_format(out, ">\n      <%s", element);
	if (rule->fails) {
		wording_counts(text, rule);
		write_attribute(out, "message", text);
	}
	buffer_append_byte(out, '>');
	wording_counts(text, rule);
	buffer_append_byte(text, '\n');
	wording_findings(text, rule, "", SIZE_MAX);
	write_lines(out, text);
	buffer_format(out, "</%s>\n    </testcase>\n", element);
}

static void
write_whole_run(struct buffer *out, const struct report *report, struct buffer *text)
{
	buffer_append_string(out, "    <testcase classname=\"acl-report\" name=\"" WHOLE_RUN "\"");
	if (report->troubles.count == 0) {
		buffer_append_string(out, "/>\n");
		return;
	}
	buffer_append_string(out, ">\n      <failure");
	wording_text(text, report->troubles.items[0]);
	write_attribute(out, "message", text);
	buffer_append_byte(out, '>');
	wording_troubles(text, report, "");
	write_lines(out, text);
	buffer_append_string(out, "</failure>\n    </testcase>\n");
}

static void
write_report(void *context, struct report *report)
{
	struct buffer *out = &report->out->buffer, text = { 0 };

	(void)context;
	buffer_append_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
	                          "<testsuites>\n  <testsuite");
	wording_text(&text, span_of(report->tool));
	write_attribute(out, "name", &text);
	buffer_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"0\">\n",
	              report->rules.count + 1,
	              report_count_failing(report) + (report->troubles.count > 0));
	for (size_t i = 0; i < report->rules.count; i++) {
		write_rule(out, report->rules.items[i], &text);
		output_done(report->out);
	}
	write_whole_run(out, report, &text);
	buffer_append_string(out, "  </testsuite>\n</testsuites>\n");
	buffer_free(&text);
}

const struct report_format report_junit = { .limit = 200, .end = write_report };
