/* html.c - the page's frame, verdict, table of rules and histograms. */
#include "report/html.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bundled/bundled.h"
#include "draw/lettering.h"
#include "term/json_text.h"

enum { FINDINGS_MAX = 2000, RULES_MAX = 500, HISTOGRAMS_MAX = 24, SENTENCE_MAX = 1000 };

static struct lateness *
lateness_of(struct page *page, const struct report_rule *rule)
{
	while (page->lateness.count <= rule->number)
		*ARRAY_PUSH(page->lateness) = NULL;

	struct lateness **lateness = &page->lateness.items[rule->number];
	return *lateness != NULL ? *lateness : (*lateness = memory_zeroed(1, sizeof **lateness));
}

/* How long after the deadline the latest witness came, which the awaited event did not. */
static double
least_lateness(struct page *page, struct span witnesses, struct instant due)
{
	struct buffer *text = &page->inquiry.scratch;
	double most = 0;

	if (witnesses.length == 0)
		return 0;
	for (struct value rest = json_text_value(&page->scratch, witnesses); value_is_cons(rest);
	     rest = value_argument(rest, 1)) {
		text->length = 0;
		step_write_value(text,
		                 field_follow(SPAN("w"), value_argument(rest, 0), SPAN("w.time")));

		struct instant time = inquiry_read_time(buffer_span(text));
		if (time.kind == due.kind && time_between(due, time) > most)
			most = time_between(due, time);
	}
	return most;
}

static void
take_finding(void *context, struct report *report, const struct report_entry *entry)
{
	struct page *page = context;

	(void)report;
	if (entry->due.length == 0 || entry_was(entry) == FINDING_PENDING)
		return;
	arena_release(&page->scratch, 0);

	struct instant due = inquiry_read_time(json_text_plain(&page->scratch, entry->due));
	if (due.kind == INSTANT_NONE)
		return;
	lateness_add(lateness_of(page, entry->rule), due.kind,
	             least_lateness(page, entry->witness, due));
	if (page->inquiry.path_count > 0) {
		struct report_entry undrawn = *entry;

		undrawn.witness.length = 0;

		struct excerpt *excerpt = excerpt_new(&undrawn);
		inquiry_add(&page->inquiry, excerpt, false);
		free(excerpt);
	}
}

/* Puts true lateness in the place of the lower bounds, for each rule of which the log tells any. */
static void
consult_log(struct page *page, const struct report *report)
{
	struct inquiry *inquiry = &page->inquiry;

	page->first_drawn = inquiry->queries.count;
	for (size_t i = 0; i < report->chosen.count; i++)
		inquiry_add(inquiry, report->chosen.items[i], true);
	if (!(page->has_log = inquiry_run(inquiry)))
		return;
	for (size_t i = 0; i < page->first_drawn; i++) {
		const struct finding_query *query = inquiry->queries.items[i];

		if (query_lateness(query) > 0)
			*lateness_of(page, query->rule) = (struct lateness){ .is_exact = true };
	}
	for (size_t i = 0; i < page->first_drawn; i++) {
		const struct finding_query *query = inquiry->queries.items[i];
		struct lateness *lateness = lateness_of(page, query->rule);

		if (lateness->is_exact)
			lateness_add(lateness, query->due.kind, query_lateness(query));
	}
}

static void
write_bundled(struct buffer *out, const char *before, const char *name, const char *after)
{
	buffer_format(out, "%s%s%s", before, bundled_find("page", name)->source.text.bytes, after);
}

static void
write_notice(struct buffer *out, const char *lead, struct span text)
{
	buffer_format(out, "<p class='notice'>%s", lead);
	lettering_write_html(out, text, SENTENCE_MAX);
	buffer_append_string(out, "</p>\n");
}

static const char *
plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

static void
write_verdict(struct buffer *out, const struct page *page, const struct report *report)
{
	const char *verdict = report->status == STATUS_HELD ? "Passed" : "Failed";

	buffer_format(out, "<title>%s: acl-report</title>\n<header class='%s'><h1>%s</h1>\n",
	              verdict, report->status == STATUS_HELD ? "passed" : "failed", verdict);
	buffer_format(out, "<p>%zu of %zu rule%s failed, with %" PRIu64 " finding%s in all. ",
	              report_count_failing(report), report->rules.count,
	              plural(report->rules.count), report->records, plural(report->records));
	if (report->runs > 0)
		buffer_format(out, "%" PRIu64 " event%s checked in %" PRIu64 " finished run%s.",
		              report->events, plural(report->events), report->runs,
		              plural(report->runs));
	if (report->skipped > 0)
		buffer_format(out, " %" PRIu64 " record%s skipped.", report->skipped,
		              plural(report->skipped));
	buffer_append_string(out, "</p>\n");
	for (size_t i = 0; i < report->troubles.count; i++)
		write_notice(out, "", report->troubles.items[i]);
	buffer_append_string(out, "</header>\n");
	if (page->inquiry.refusal.length > 0)
		write_notice(out,
		             "The log does not fit the findings, so nothing is drawn from it: ",
		             buffer_span(&page->inquiry.refusal));
	else if (page->inquiry.path_count > 0 && !page->has_log)
		write_notice(out, "The log could not be read, so nothing is drawn from it.",
		             SPAN(""));
}

static void
write_rule(struct buffer *out, const struct report_rule *rule, bool is_whole)
{
	const struct tally *tally = &rule->summary.tally;
	const uint64_t counts[] = { tally->triggered, tally->met,    tally->violated,
		                    tally->pending,   tally->warned, tally->known };

	buffer_append_string(out, "<tr><th>");
	lettering_write_html(out, rule->summary.rule, PAGE_NAME_MAX);
	buffer_append_string(out, rule->fails          ? "<td><b class='violation'>failed</b>"
	                          : rule->is_tolerated ? "<td><b class='warning'>tolerated</b>"
	                          : !is_whole          ? "<td><b class='dim'>not known</b>"
	                                               : "<td><b class='passed'>passed</b>");
	for (size_t i = 0; i < COUNT_OF(counts); i++)
		buffer_format(out, "<td%s>%" PRIu64, counts[i] == 0 ? " class='dim'" : "",
		              counts[i]);
	buffer_append_byte(out, '\n');
}

static void
write_rules(struct buffer *out, const struct report *report)
{
	size_t shown = 0;

	if (report->rules.count == 0)
		return;
	buffer_append_string(out, "<h2>Rules</h2>\n<div class='wide'><table class='rules'>\n"
	                          "<tr><th>rule<th>result<th>triggered<th>met<th>violated"
	                          "<th>pending<th>warned<th>known\n");
	for (int failing = 1; failing >= 0; failing--)
		for (size_t i = 0; i < report->rules.count; i++)
			if (report->rules.items[i]->fails == failing && shown++ < RULES_MAX)
				write_rule(out, report->rules.items[i],
				           report->status != STATUS_TROUBLE);
	buffer_append_string(out, "</table></div>\n");
	if (shown > RULES_MAX)
		buffer_format(out, "<p class='dim'>Rules left out: %zu.</p>\n", shown - RULES_MAX);
}

static void
write_lateness(struct buffer *out, const struct page *page, const struct report *report)
{
	size_t shown = 0;

	if (page->lateness.count == 0)
		return;
	buffer_append_string(
	    out,
	    page->has_log
		? "<h2>Lateness</h2>\n<p class='dim'>How long after each missed deadline the "
		  "awaited event did come, in the same conversation or case. It is not known where name and key do not tell that event.</p>\n"
		: "<h2>Lateness, at least</h2>\n<p class='dim'>Only a lower bound is known: how "
		  "long after each deadline the event came that showed it was missed. The awaited "
		  "one may have come later, or never. <code>--log</code> tells which.</p>\n");
	buffer_append_string(out, "<div class='charts'>\n");
	for (size_t i = 0; i < report->rules.count; i++) {
		const struct report_rule *rule = report->rules.items[i];
		const struct lateness *lateness =
		    rule->number < page->lateness.count ? page->lateness.items[rule->number] : NULL;

		if (lateness == NULL || shown++ >= HISTOGRAMS_MAX)
			continue;
		buffer_append_string(out, "<figure><figcaption><b>");
		lettering_write_html(out, rule->summary.rule, PAGE_NAME_MAX);
		buffer_format(out, "</b> missed %" PRIu64 " deadline%s%s</figcaption>\n",
		              lateness->total, plural(lateness->total),
		              lateness->kind == INSTANT_DATE ? "" : ", in the log's unit of time");
		if (page->has_log && !lateness->is_exact)
			buffer_append_string(
			    out,
			    "<p class='dim'>Only a lower bound is known: the time of the event that passed the deadline.</p>\n");
		lateness_write(out, lateness);
		buffer_append_string(out, "</figure>\n");
	}
	buffer_append_string(out, "</div>\n");
	if (shown > HISTOGRAMS_MAX)
		buffer_format(out, "<p class='dim'>Histograms left out: %zu.</p>\n",
		              shown - HISTOGRAMS_MAX);
}

static void
write_page(void *context, struct report *report)
{
	struct page *page = context;
	struct buffer *out = &report->out->buffer;

	if (page->inquiry.path_count > 0)
		consult_log(page, report);
	write_bundled(out, "", "head", "");
	write_bundled(out, "<style>\n", "style", "");
	write_bundled(out, "", "picture", "</style>\n");
	write_verdict(out, page, report);
	write_rules(out, report);
	write_lateness(out, page, report);
	page_write_findings(out, page, report);
	write_bundled(out, "<script>", "filter", "</script>\n</html>\n");

	for (size_t i = 0; i < page->lateness.count; i++)
		free(page->lateness.items[i]);
	free(page->lateness.items);
	inquiry_free(&page->inquiry);
	arena_free(&page->scratch);
}

const struct report_format report_html = { FINDINGS_MAX, .finding = take_finding,
	                                   .end = write_page };
