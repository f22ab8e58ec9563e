/* json.c - many runs as one: all their findings, a summary for each rule, and one end. */
#include <inttypes.h>

#include "report/wording.h"
#include "term/json_writer.h"

#define BRACKET "\\u005b"

/* Whether a record is one line of ASCII with nothing to disarm, and so can be copied. Text past
 * its end is still in the input's window or padding; at worst that gives a needless false. */
static bool
is_plain(struct span record)
{
	unsigned stops = 0;

	for (size_t i = 0; i < record.length; i += SCAN_WIDTH) {
		const char *at = record.bytes + i;
		unsigned mask =
		    scan_cell_stops(at, '#') | scan_equal(at, '|') | scan_equal(at, 0x7F);

		stops |= record.length - i < SCAN_WIDTH ? mask & ((1U << (record.length - i)) - 1)
		                                        : mask;
	}
	for (size_t i = 0; i < record.length; i += (size_t)4 * SCAN_WIDTH)
		stops |= scan_non_ascii(record.bytes + i);
	return stops == 0;
}

static void
write_finding(void *context, struct report *report, const struct report_entry *entry)
{
	size_t start = report->out->buffer.length;

	(void)context;
	if (is_plain(entry->whole)) {
		buffer_append(&report->out->buffer, entry->whole);
	} else {
		json_write_compact(&report->out->buffer, entry->whole);
		wording_disarm(&report->out->buffer, start, BRACKET);
	}
	buffer_append_byte(&report->out->buffer, '\n');
	output_done(report->out);
}

static void
write_end(void *context, struct report *report)
{
	struct buffer *out = &report->out->buffer;
	size_t start = out->length;

	(void)context;
	summary_write_json(out, report->rules.count > 0 ? &report->rules.items[0]->summary : NULL);
	buffer_append_string(out, "{\"verdict\":\"end\",\"tool\":");
	json_write_string(out, span_of(report->tool));
	buffer_format(out, ",\"events\":%" PRIu64 ",\"skipped\":%" PRIu64 "%s%s", report->events,
	              report->skipped, report->judged.open ? ",\"open\":true" : "",
	              report->judged.strict ? ",\"strict\":true" : "");
	for (size_t i = 0; i < report->troubles.count; i++) {
		buffer_append_string(out, i == 0 ? ",\"trouble\":[" : ",");
		json_write_string(out, report->troubles.items[i]);
	}
	buffer_format(out, "%s,\"status\":%d}\n", report->troubles.count > 0 ? "]" : "",
	              (int)report->status);
	wording_disarm(out, start, BRACKET);
}

const struct report_format report_json = { .finding = write_finding, .end = write_end };
