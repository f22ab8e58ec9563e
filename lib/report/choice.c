/* choice.c - keep the few findings that will be shown, with every rule taking its turn.
 *
 * Of each kind, a rule keeps its first findings up to a common depth. The depth drops whenever
 * the shallower ones would fill the report, so memory follows the limit and the number of rules. */
#include <stdlib.h>

#include "report/merge.h"

/* Which rules fail is known only at the end: those that do not must not crowd them out. */
enum { LEAST_DEPTH = 10 };

static void
thin_out(struct report *report, enum finding_kind kind)
{
	size_t *count = &report->kept[kind].count, *depth = &report->kept[kind].depth;
	size_t deepest = 0;

	for (size_t i = 0; i < report->rules.count; i++)
		if (report->rules.items[i]->kept[kind].count > deepest)
			deepest = report->rules.items[i]->kept[kind].count;

	/* How many rules have a finding at each depth tells how deep the limit reaches. */
	size_t *widths = memory_zeroed(deepest + 1, sizeof *widths);
	for (size_t i = 0; i < report->rules.count; i++)
		for (size_t j = 0; j < report->rules.items[i]->kept[kind].count; j++)
			widths[j]++;
	for (*count = *depth = 0;
	     *depth < deepest && (*count < report->limit || *depth < LEAST_DEPTH); ++*depth)
		*count += widths[*depth];
	free(widths);

	for (size_t i = 0; i < report->rules.count; i++) {
		struct report_rule *rule = report->rules.items[i];

		while (rule->kept[kind].count > *depth)
			free(rule->kept[kind].items[--rule->kept[kind].count]);
	}
}

void
choice_offer(struct report *report, const struct report_entry *entry)
{
	struct report_rule *rule = entry->rule;
	enum finding_kind kind = entry->kind;
	size_t depth = report->kept[kind].depth > 0 ? report->kept[kind].depth : report->limit;

	if (rule->records[kind] > depth)
		return;
	*ARRAY_PUSH(rule->kept[kind]) = excerpt_new(entry);
	if (++report->kept[kind].count / 2 > report->limit + LEAST_DEPTH * report->rules.count)
		thin_out(report, kind);
}

/* What fails comes first, whatever its kind; then the rest, kind by kind. */
static unsigned
rank_of(const struct excerpt *excerpt)
{
	return report_rule_fails_by(excerpt->rule, excerpt->kind) ? 0 : 1 + (unsigned)excerpt->kind;
}

struct candidate {
	struct excerpt *excerpt;
	unsigned rank;
	size_t turn;
};

static int
compare_candidates(const void *left, const void *right)
{
	const struct candidate *a = left, *b = right;

	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	if (a->turn != b->turn)
		return a->turn < b->turn ? -1 : 1;
	return a->excerpt->rule->index < b->excerpt->rule->index ? -1 : 1;
}

void
choice_settle(struct report *report, bool limits_apart)
{
	ARRAY(struct candidate) all = { 0 };

	for (size_t i = 0; i < report->rules.count; i++) {
		struct report_rule *rule = report->rules.items[i];
		size_t turns[1 + FINDING_KINDS] = { 0 };

		for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++) {
			for (size_t j = 0; j < rule->kept[kind].count; j++) {
				struct excerpt *excerpt = rule->kept[kind].items[j];
				unsigned rank = rank_of(excerpt);

				*ARRAY_PUSH(all) =
				    (struct candidate){ excerpt, rank, turns[rank]++ };
			}
		}
	}
	if (all.count > 0)
		qsort(all.items, all.count, sizeof *all.items, compare_candidates);
	for (size_t i = 0, taken[2] = { 0 }; i < all.count; i++)
		if (taken[limits_apart && all.items[i].rank > 0]++ < report->limit)
			*ARRAY_PUSH(report->chosen) = all.items[i].excerpt;
	for (size_t i = report->chosen.count; i-- > 0;) {
		struct excerpt *excerpt = report->chosen.items[i];

		excerpt->next = excerpt->rule->chosen;
		excerpt->rule->chosen = excerpt;
		excerpt->rule->chosen_count++;
	}
	free(all.items);
}
