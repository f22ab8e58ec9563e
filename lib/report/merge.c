/* merge.c - add up the counts of runs, and judge the sums.
 *
 * A rule fails if it failed in any run, unless every run gave it the same tolerance and options,
 * and the sums are within that tolerance. */
#include "report/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/hash.h"

enum { TROUBLES_TOLD = 8 };

static void
keep_trouble(struct report *report, struct buffer *text)
{
	*ARRAY_PUSH(report->troubles) = arena_copy(&report->arena, buffer_span(text));
	buffer_free(text);
}

void
merge_trouble(struct report *report, enum exit_status status, struct location at, const char *cause)
{
	struct buffer text = { 0 };

	/* One that raises the status is told, however many came before it. */
	if (status > report->status) {
		report->status = status;
	} else if (report->troubles.count >= TROUBLES_TOLD) {
		report->troubles_untold++;
		return;
	}
	if (status == STATUS_TROUBLE)
		diag_error(report->diag, at, "%s", cause);
	if (at.path != NULL) {
		location_write(&text, at);
		buffer_append_string(&text, ": ");
	}
	buffer_append_string(&text, cause);
	keep_trouble(report, &text);
}

static bool
has_name(const void *rule, const void *name)
{
	return span_equal(((const struct report_rule *)rule)->summary.rule,
	                  *(const struct span *)name);
}

struct report_rule *
merge_rule(struct report *report, struct span name)
{
	uint64_t hash = hash_text(report->seed, name);
	struct report_rule *rule = map_find(&report->index, hash, has_name, &name);

	if (rule == NULL) {
		rule = arena_allocate(&report->arena, sizeof *rule);
		*rule = (struct report_rule){ .summary.rule = arena_copy(&report->arena, name),
			                      .number = report->rules.count };
		map_add(&report->index, hash, rule);
		*ARRAY_PUSH(report->rules) = rule;
	}
	if (!rule->is_in_run)
		*ARRAY_PUSH(report->in_run) = rule;
	rule->is_in_run = true;
	return rule;
}

bool
merge_has_surplus(const struct report *report)
{
	for (size_t i = 0; i < report->in_run.count; i++) {
		const struct report_rule *rule = report->in_run.items[i];
		const struct tally *seen = &rule->seen.tally, *told = &rule->told.tally;

		if (seen->violated > told->violated || seen->pending > told->pending ||
		    seen->warned > told->warned || seen->known > told->known)
			return true;
	}
	return false;
}

/* A run that was cut short has findings that no summary counts. */
static void
add_tally(struct tally *sum, const struct tally *told, const struct tally *seen)
{
	merge_add(&sum->triggered, told->triggered);
	merge_add(&sum->met, told->met);
	merge_add(&sum->violated, MAX(told->violated, seen->violated));
	merge_add(&sum->pending, MAX(told->pending, seen->pending));
	merge_add(&sum->warned, MAX(told->warned, seen->warned));
	merge_add(&sum->known, MAX(told->known, seen->known));
}

static void
merge_policy(struct report_rule *rule, struct policy policy, const struct verdict_options *options)
{
	struct policy *merged = &rule->summary.policy;

	if (rule->runs++ == 0) {
		*merged = policy;
		rule->judged = *options;
	}
	rule->is_mixed |= policy.has_tolerance != merged->has_tolerance ||
	                  policy.tolerance != merged->tolerance ||
	                  options->open != rule->judged.open ||
	                  options->strict != rule->judged.strict;
	merged->has_tolerance |= policy.has_tolerance;
	if (policy.tolerance > merged->tolerance)
		merged->tolerance = policy.tolerance;
}

/* Returns whether the rule fails in this run, taken alone. */
static bool
merge_counts(struct report_rule *rule, const struct run_end *ending)
{
	/* A run that held may be a merge of runs with unlike options, so only violations count. */
	const struct verdict_options lenient = { .open = true };
	const struct verdict_options *options =
	    ending->status == STATUS_HELD ? &lenient : &ending->options;
	struct summary run = { .policy = rule->told.policy };

	add_tally(&run.tally, &rule->told.tally, &rule->seen.tally);
	add_tally(&rule->summary.tally, &run.tally, &run.tally);
	merge_policy(rule, run.policy, &ending->options);
	rule->seen = rule->told = (struct summary){ 0 };
	rule->is_in_run = rule->is_told = false;
	if (!summary_fails(&run, options))
		return false;
	rule->failing_kinds |= 1U << FINDING_VIOLATION |
	                       (unsigned)!options->open << FINDING_PENDING |
	                       (unsigned)options->strict << FINDING_WARNING;
	return true;
}

static void
merge_ending(struct report *report, const struct run_end *ending)
{
	bool is_first = report->runs++ == 0;

	if (is_first && ending->tool.length > 0)
		report->tool = arena_copy(&report->arena, ending->tool).bytes;
	else if (!span_equal(span_of(report->tool), ending->tool))
		report->tool = report->diag->program;
	report->judged.open = ending->options.open && (is_first || report->judged.open);
	report->judged.strict |= ending->options.strict;
	merge_add(&report->events, ending->events);
	merge_add(&report->skipped, ending->skipped);
}

void
merge_run(struct report *report, const struct run_end *ending)
{
	const struct run_end none = { .status = STATUS_TROUBLE };
	bool fails = false;

	for (size_t i = 0; i < report->in_run.count; i++)
		fails |= merge_counts(report->in_run.items[i], ending != NULL ? ending : &none);
	report->in_run.count = 0;
	if (ending == NULL)
		return;
	merge_ending(report, ending);
	if (ending->status == STATUS_TROUBLE)
		merge_trouble(report, STATUS_TROUBLE, ending->at,
		              "a run ended in trouble, with status 2: its check is incomplete");
	else if (ending->status == STATUS_VIOLATED && (!fails || ending->has_trouble))
		merge_trouble(report, STATUS_VIOLATED, ending->at,
		              "a run failed, with status 1, though its counts do not show why");
}

void
merge_afterthoughts(struct report *report)
{
	const struct run_end ending = { .status = STATUS_VIOLATED, .options = report->judged };

	for (size_t i = 0; i < report->in_run.count; i++)
		merge_counts(report->in_run.items[i], &ending);
	report->in_run.count = 0;
}

static int
compare_places(const void *left, const void *right)
{
	const struct report_rule *const *a = left, *const *b = right;

	return COMPARE((*a)->place, (*b)->place);
}

/* Summaries follow the rules' own file, while findings come in an order that changes daily. */
static void
order_rules(struct report *report)
{
	struct report_rule **rules = report->rules.items;
	size_t count = report->rules.count;

	for (size_t i = 0; i < count; i++)
		if (rules[i]->place == 0)
			rules[i]->place = ++report->places;
	if (count > 0)
		qsort(rules, count, sizeof(struct report_rule *), compare_places);
	for (size_t i = 0; i < count; i++) {
		rules[i]->index = i;
		rules[i]->summary.next = i + 1 < count ? &rules[i + 1]->summary : NULL;
	}
}

void
merge_settle(struct report *report)
{
	order_rules(report);
	if (report->events == 0 && report->status == STATUS_HELD && !report->allow_empty)
		merge_trouble(report, STATUS_TROUBLE, NOWHERE,
		              "no run checked any event: give --allow-empty if that is fine");
	for (size_t i = 0; i < report->rules.count; i++) {
		struct report_rule *rule = report->rules.items[i];
		bool is_within = summary_is_tolerated(&rule->summary, &rule->judged);

		rule->fails = rule->failing_kinds != 0 && (rule->is_mixed || !is_within);
		rule->is_tolerated = is_within && !rule->fails;
		if (rule->fails && report->status == STATUS_HELD)
			report->status = STATUS_VIOLATED;

		/* No one tolerance explains this failure, and none must excuse it in a later merge.
		 */
		if (rule->fails && rule->is_mixed)
			rule->summary.policy = (struct policy){ 0 };
	}
	if (report->troubles_untold > 0) {
		struct buffer text = { 0 };

		buffer_format(&text, "and %" PRIu64 " more of such trouble",
		              report->troubles_untold);
		keep_trouble(report, &text);
	}
}
