/* github.c - annotations, as the workflow commands of GitHub Actions. */
#include <inttypes.h>

#include "report/wording.h"

/* Empties the text. */
static void
write_escaped(struct buffer *out, struct buffer *text, bool is_property)
{
	for (size_t i = 0; i < text->length; i++) {
		char byte = text->bytes[i];

		if (byte == '%' || byte == '\n' || (is_property && (byte == ':' || byte == ',')))
			buffer_format(out, "%%%02X", (unsigned)byte);
		else
			buffer_append_byte(out, byte);
	}
	text->length = 0;
}

static void
write_message(struct buffer *out, struct buffer *text)
{
	buffer_append_string(out, "::");
	write_escaped(out, text, false);
	buffer_append_byte(out, '\n');
}

static void
write_finding(struct buffer *out, const struct excerpt *excerpt, bool fails, struct buffer *text)
{
	buffer_append_string(out, fails ? "::error " : "::warning ");
	if (excerpt->arose.file.length > 0 && !span_equal(excerpt->arose.file, SPAN("-"))) {
		buffer_append_string(out, "file=");
		wording_text(text, excerpt->arose.file);
		write_escaped(out, text, true);
		if (excerpt->arose.line > 0)
			buffer_format(out, ",line=%" PRIu64, excerpt->arose.line);
		buffer_append_byte(out, ',');
	}
	buffer_append_string(out, "title=");
	wording_rule(text, excerpt->rule);
	write_escaped(out, text, true);

	/* The job's log shows the message alone, so it names the place too. */
	wording_finding(text, excerpt);
	write_message(out, text);
}

/* Plain lines for the job's log, so that every rule that fails is named. One whose findings were
 * filtered out of the stream still earns an error. */
static void
write_failing_rules(struct buffer *out, const struct report *report, size_t errors)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < report->rules.count; i++) {
		const struct report_rule *rule = report->rules.items[i];

		if (!rule->fails)
			continue;
		buffer_append_string(&text, "rule ");
		wording_rule(&text, rule);
		buffer_append_string(&text, " failed: ");
		wording_counts(&text, rule);
		if (errors == 0) {
			buffer_append_string(out, "::error");
			write_message(out, &text);
			errors++;
		} else {
			buffer_format(out, "%s\n", buffer_string(&text));
			text.length = 0;
		}
	}
	buffer_free(&text);
}

static void
write_report(void *context, struct report *report)
{
	struct buffer *out = &report->out->buffer, text = { 0 };
	size_t errors = 0, shown = 0;

	(void)context;
	if (report->troubles.count > 0) {
		buffer_append_string(out, "::error title=" WHOLE_RUN);
		wording_troubles(&text, report, "");
		text.length--;
		write_message(out, &text);
		errors++;
	}
	for (size_t i = 0; i < report->chosen.count; i++) {
		const struct excerpt *excerpt = report->chosen.items[i];
		bool fails = report_rule_fails_by(excerpt->rule, excerpt->kind);

		if (excerpt->kind == FINDING_KNOWN || (fails && errors == report->limit))
			continue;
		write_finding(out, excerpt, fails, &text);
		errors += fails;
		shown++;
	}
	write_failing_rules(out, report, errors);
	if (shown < report->records)
		buffer_format(out,
		              "::notice title=acl-report::%" PRIu64 " of %" PRIu64
		              " findings are not annotated\n",
		              report->records - shown, report->records);
	wording_outcome(out, report);
	buffer_append_byte(out, '\n');
	buffer_free(&text);
}

/* GitHub shows ten errors and ten warnings of a step. */
const struct report_format report_github = { .limit = 10,
	                                     .limits_apart = true,
	                                     .end = write_report };
