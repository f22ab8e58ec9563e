/* sarif.c - SARIF 2.1.0, within what GitHub's code scanning takes. */
#include <ctype.h>
#include <inttypes.h>

#include "base/hash.h"
#include "report/wording.h"
#include "term/json_writer.h"

/* GitHub keeps 5,000 results, and refuses 10 MB after gzip or 25,000 rules. Past ALL_RULES, only
 * those with results are described. A higher limit on results lifts that on bytes. */
enum { RESULTS = 5000, BYTES = 9500 * 1000, ALL_RULES = 1000 };

struct sarif {
	struct buffer *out, text;
	struct map repeats; /* by identity: how many results have had it */
	bool has_baseline;
};

/* Writes the text as a message, and empties it. In one, brackets would make a link and braces a
 * placeholder. */
static void
write_message(struct sarif *sarif, const char *member)
{
	struct buffer literal = { 0 };

	for (size_t i = 0; i < sarif->text.length; i++) {
		char byte = sarif->text.bytes[i];

		if (byte == '[' || byte == ']' || byte == '\\')
			buffer_append_byte(&literal, '\\');
		else if (byte == '{' || byte == '}')
			buffer_append_byte(&literal, byte);
		buffer_append_byte(&literal, byte);
	}
	buffer_format(sarif->out, "\"%s\":{\"text\":", member);
	json_write_string(sarif->out, buffer_span(&literal));
	buffer_append_byte(sarif->out, '}');
	buffer_free(&literal);
	sarif->text.length = 0;
}

static void
write_rule_id(struct sarif *sarif, const struct report_rule *rule)
{
	wording_rule(&sarif->text, rule);
	json_write_string(sarif->out, buffer_span(&sarif->text));
	sarif->text.length = 0;
}

/* GitHub needs a place for every result: "-" stands for none, as it does for stdin. */
static void
write_place(struct buffer *out, const struct excerpt_place *place)
{
	struct span path = place->file.length > 0 ? place->file : SPAN("-");

	while (path.length > 2 && memcmp(path.bytes, "./", 2) == 0 && path.bytes[2] != '/')
		path = (struct span){ path.bytes + 2, path.length - 2 };
	buffer_format(out, "\"physicalLocation\":{\"artifactLocation\":{\"uri\":\"%s",
	              path.bytes[0] == '/' ? "file://" : "");
	for (size_t i = 0; i < path.length; i++) {
		unsigned char byte = (unsigned char)path.bytes[i];

		if (isalnum(byte) || (byte != '\0' && strchr("-._~/", byte) != NULL))
			buffer_append_byte(out, (char)byte);
		else
			buffer_format(out, "%%%02X", byte);
	}
	buffer_append_string(out, "\"}");
	if (place->line > 0)
		buffer_format(out, ",\"region\":{\"startLine\":%" PRIu64 "}", place->line);
	buffer_append_byte(out, '}');
}

static void
write_witnesses(struct sarif *sarif, const struct excerpt *excerpt)
{
	buffer_append_string(sarif->out, ",\"relatedLocations\":[");
	for (size_t i = 0; i < excerpt->witness_count; i++) {
		const struct excerpt_place *witness = &excerpt->witnesses[i];

		buffer_format(sarif->out, "%s{\"id\":%zu,", i > 0 ? "," : "", i + 1);
		write_place(sarif->out, witness);
		buffer_append_byte(sarif->out, ',');
		buffer_append_string(&sarif->text,
		                     witness->time.length > 0 ? "witness at " : "witness");
		wording_text(&sarif->text, witness->time);
		write_message(sarif, "message");
		buffer_append_byte(sarif->out, '}');
	}
	buffer_append_byte(sarif->out, ']');
}

/* What every result ends with. Those of one identity are numbered, or they would be one alert.
 * If any result tells of a baseline or a suppression, all must. */
static void
end_result(struct sarif *sarif, const struct excerpt_place *place, uint64_t identity, bool is_known)
{
	struct map_slot *slot = map_claim(&sarif->repeats, hash_word(hash_seed(), identity));
	uintptr_t number = (uintptr_t)slot->item + 1;

	slot->item = (void *)number;
	buffer_append_string(sarif->out, ",\"locations\":[{");
	write_place(sarif->out, place);
	buffer_format(sarif->out,
	              "}],\"partialFingerprints\":{\"primaryLocationLineHash\":\"%016" PRIx64
	              ":%" PRIuPTR "\"}",
	              identity, number);
	if (is_known)
		buffer_append_string(sarif->out,
		                     ",\"baselineState\":\"unchanged\",\"suppressions\":"
		                     "[{\"kind\":\"external\",\"status\":\"accepted\"}]");
	else if (sarif->has_baseline)
		buffer_append_string(sarif->out, ",\"baselineState\":\"new\",\"suppressions\":[]");
	buffer_append_byte(sarif->out, '}');
}

static void
write_result(struct sarif *sarif, const struct excerpt *excerpt)
{
	bool is_known = excerpt->kind == FINDING_KNOWN;
	const char *level =
	    report_rule_fails_by(excerpt->rule, excerpt->kind) ? "error" : "warning";

	buffer_append_string(sarif->out, "{\"ruleId\":");
	write_rule_id(sarif, excerpt->rule);
	buffer_format(sarif->out, ",\"level\":\"%s\",\"properties\":{\"verdict\":\"%s\"},",
	              is_known ? "note" : level, finding_kind_names[excerpt->was]);
	wording_message(&sarif->text, excerpt);
	write_message(sarif, "message");
	write_witnesses(sarif, excerpt);
	end_result(sarif, &excerpt->arose, excerpt->identity, is_known);
}

/* Trouble is a result too, since few viewers show an invocation. Returns the findings written. */
static size_t
write_results(struct sarif *sarif, const struct report *report)
{
	bool has_trouble = report->troubles.count > 0;
	size_t count = 0, most_bytes = report->limit > RESULTS ? SIZE_MAX : BYTES;

	buffer_append_string(sarif->out, "\"results\":[");
	if (has_trouble) {
		buffer_append_string(sarif->out,
		                     "\n{\"ruleId\":\"" WHOLE_RUN "\",\"level\":\"error\",");
		wording_troubles(&sarif->text, report, "");
		write_message(sarif, "message");
		end_result(sarif, &(struct excerpt_place){ 0 }, hash_text(0, SPAN(WHOLE_RUN)),
		           false);
	}
	for (; count < report->chosen.count && count + has_trouble < report->limit &&
	       sarif->out->length < most_bytes;
	     count++) {
		buffer_append_string(sarif->out, count > 0 || has_trouble ? ",\n" : "\n");
		write_result(sarif, report->chosen.items[count]);
	}
	buffer_append_string(sarif->out, "],\n");
	return count;
}

static void
write_descriptions(struct buffer *out, const char *text, const char *help)
{
	buffer_format(out, ",\"fullDescription\":{\"text\":\"%s\"},\"help\":{\"text\":\"%s\"}}",
	              text, help);
}

static void
write_rules(struct sarif *sarif, const struct report *report)
{
	struct buffer *out = sarif->out;

	buffer_append_string(out, "\"rules\":[\n");
	for (size_t i = 0; i < report->rules.count; i++) {
		const struct report_rule *rule = report->rules.items[i];

		if (report->rules.count > ALL_RULES && rule->chosen == NULL)
			continue;
		buffer_append_string(out, "{\"id\":");
		write_rule_id(sarif, rule);
		buffer_append_byte(out, ',');
		wording_rule(&sarif->text, rule);
		write_message(sarif, "shortDescription");
		buffer_append_string(out, ",\"properties\":{\"counts\":\"");
		wording_counts(out, rule);
		buffer_format(out, "\",\"failed\":%s}", rule->fails ? "true" : "false");
		write_descriptions(out, "A rule that the log must keep.", "See acltools(7).");
		buffer_append_string(out, ",\n");
	}
	buffer_append_string(out, "{\"id\":\"" WHOLE_RUN
	                          "\",\"shortDescription\":{\"text\":\"" WHOLE_RUN "\"}");
	write_descriptions(out, "Each check must run to its end.", "See acl-report(1).");
	buffer_append_byte(out, ']');
}

static void
write_notification(struct sarif *sarif, const char *level, const char *after)
{
	buffer_format(sarif->out, "\n{\"level\":\"%s\",", level);
	write_message(sarif, "message");
	buffer_format(sarif->out, "}%s", after);
}

static void
write_invocation(struct sarif *sarif, const struct report *report, size_t shown)
{
	buffer_format(sarif->out,
	              "\"invocations\":[{\"executionSuccessful\":%s,\"exitCode\":%d,"
	              "\"toolExecutionNotifications\":[",
	              report->status == STATUS_TROUBLE ? "false" : "true", (int)report->status);
	for (size_t i = 0; i < report->troubles.count; i++) {
		wording_text(&sarif->text, report->troubles.items[i]);
		write_notification(sarif, report->status == STATUS_TROUBLE ? "error" : "warning",
		                   ",");
	}
	if (shown < report->records) {
		buffer_format(&sarif->text,
		              "%" PRIu64 " of %" PRIu64
		              " findings are not listed: see --max-findings",
		              report->records - shown, report->records);
		write_notification(sarif, "warning", ",");
	}
	wording_outcome(&sarif->text, report);
	write_notification(sarif, "note", "]}]");
}

static void
write_report(void *context, struct report *report)
{
	struct sarif sarif = { &report->out->buffer, .has_baseline = false };

	(void)context;
	for (size_t i = 0; i < report->rules.count; i++)
		sarif.has_baseline |= report->rules.items[i]->records[FINDING_KNOWN] > 0;
	buffer_append_string(sarif.out,
	                     "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
	                     "\"version\":\"2.1.0\",\"runs\":[{\n"
	                     "\"tool\":{\"driver\":{\"name\":\"acltools\",");
	write_rules(&sarif, report);
	buffer_append_string(sarif.out, "}},\n");
	write_invocation(&sarif, report, write_results(&sarif, report));
	buffer_append_string(sarif.out, "}]}\n");
	map_free(&sarif.repeats);
	buffer_free(&sarif.text);
}

const struct report_format report_sarif = { .limit = RESULTS, .end = write_report };
