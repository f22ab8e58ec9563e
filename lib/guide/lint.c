/* lint.c - run the checks of a plan, and say what they find in the order of the file. */
#include <stdlib.h>
#include <string.h>

#include "guide/linter.h"
#include "guide/views.h"

enum { SHOWN_AT_EACH_END = 4, ITEMS_SHOWN = 4 };

void
linter_report(struct linter *linter, const char *check, struct location at)
{
	size_t count = linter->faults.count;
	size_t start = count > 0 ? linter->faults.items[count - 1].end : 0;

	*ARRAY_PUSH(linter->faults) =
	    (struct lint_fault){ check, at, start, linter->messages.length };
}

static void
write_step(struct buffer *out, const struct course_step *step, const struct capability *before)
{
	const struct capability *capability = step->instruction->capability;
	struct plan_instruction shown = *step->instruction;

	if (capability != before)
		buffer_format(out, "[%.*s] ", SPAN_ARGS(capability->name.text));
	if (shown.items.count > ITEMS_SHOWN)
		shown.items.count = ITEMS_SHOWN;
	instruction_describe(out, &shown);
	if (shown.operation != DO_CONSULT && shown.items.count < step->instruction->items.count)
		buffer_append_string(out, ", ...");
	buffer_append_string(out, step->route == ROUTE_FAILURE ? " -failure-> " : " -> ");
}

void
linter_write_path(struct linter *linter, const struct course_step *const *steps, size_t count)
{
	const struct capability *capability = NULL;
	size_t total = 0, seen = 0;

	for (size_t i = 0; i < count; i++)
		total += steps[i]->instruction != NULL;
	for (size_t i = 0; i < count; i++) {
		if (steps[i]->instruction == NULL)
			continue;
		if (seen < SHOWN_AT_EACH_END || total - seen <= SHOWN_AT_EACH_END) {
			write_step(&linter->messages, steps[i], capability);
			capability = steps[i]->instruction->capability;
		} else if (seen == SHOWN_AT_EACH_END) {
			buffer_append_string(&linter->messages, "... -> ");
		}
		seen++;
	}
}

static int
compare_faults(const void *left, const void *right)
{
	const struct lint_fault *a = left, *b = right;
	int order = strcmp(a->at.path, b->at.path);

	if (order != 0)
		return order;
	if (a->at.line != b->at.line)
		return a->at.line < b->at.line ? -1 : 1;
	return COMPARE(a->start, b->start);
}

static void
report_faults(struct linter *linter, struct verdicts *verdicts)
{
	struct lint_fault *faults = linter->faults.items;

	if (linter->faults.count > 1)
		qsort(faults, linter->faults.count, sizeof *faults, compare_faults);
	for (size_t i = 0; i < linter->faults.count; i++) {
		const char *text = linter->messages.bytes;
		struct finding finding = { VERDICT_VIOLATION, span_of(faults[i].check), NIL,
			                   .arose = { .at = faults[i].at },
			                   .message = span_between(text + faults[i].start,
			                                           text + faults[i].end) };

		verdicts_report(verdicts, &finding);
	}
}

void
plan_lint(const struct plan *plan, struct verdicts *verdicts)
{
	struct linter linter = { plan, .course = course_new(plan) };

	linter.is_blamed = memory_zeroed(linter.course.place_count, sizeof *linter.is_blamed);
	lint_routes(&linter);
	lint_loops(&linter);
	lint_values(&linter);
	report_faults(&linter, verdicts);
	course_free(&linter.course);
	free(linter.is_blamed);
	free(linter.faults.items);
	buffer_free(&linter.messages);
}
