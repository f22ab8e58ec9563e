/* report.c - a report from start to end, and what formats ask of it. */
#include "report/report.h"

#include <stdlib.h>

#include "base/hash.h"
#include "report/merge.h"

static void
release(struct report *report)
{
	for (size_t i = 0; i < report->rules.count; i++) {
		struct report_rule *rule = report->rules.items[i];

		for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++) {
			for (size_t j = 0; j < rule->kept[kind].count; j++)
				free(rule->kept[kind].items[j]);
			free(rule->kept[kind].items);
		}
	}
	free(report->rules.items);
	free(report->in_run.items);
	free(report->troubles.items);
	free(report->chosen.items);
	shards_free(&report->shards);
	map_free(&report->index);
	arena_free(&report->arena);
}

enum exit_status
report_write(struct report *report, char *const *paths, size_t path_count,
             const struct report_format *format, void *context)
{
	report->seed = hash_seed();
	report->tool = report->diag->program;
	if (report->limit == 0 || format->limit == 0)
		report->limit = format->limit;
	for (size_t i = 0; i == 0 || i < path_count; i++)
		stream_read(report, path_count > 0 ? paths[i] : "-", format, context);
	stream_settle_doubts(report, format, context);
	merge_settle(report);
	choice_settle(report, format->limits_apart);
	format->end(context, report);
	release(report);
	return report->status;
}

uint64_t
report_rule_records(const struct report_rule *rule)
{
	uint64_t count = 0;

	for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++)
		count += rule->records[kind];
	return count;
}

size_t
report_count_failing(const struct report *report)
{
	size_t count = 0;

	for (size_t i = 0; i < report->rules.count; i++)
		count += report->rules.items[i]->fails;
	return count;
}

bool
report_rule_fails_by(const struct report_rule *rule, enum finding_kind kind)
{
	return rule->fails && (rule->failing_kinds >> kind & 1);
}
