/* series.c - every combination of the values that --sweep gives some settings. */
#include "wiring/series.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "term/json_writer.h"
#include "term/yaml.h"

enum { RUNS_MAX = 1000000 };

static void PRINTF_LIKE(3, 4)
    add_value(struct series *series, struct series_axis *axis, const char *format, ...)
{
	struct buffer text = { 0 };
	va_list args;

	buffer_format(&text, "%.*s=", SPAN_ARGS(axis->name));
	va_start(args, format);
	buffer_vformat(&text, format, args);
	va_end(args);
	*ARRAY_PUSH(axis->settings) = arena_copy(&series->arena, buffer_span(&text)).bytes;
	buffer_free(&text);
}

static bool
add_range(struct series *series, struct series_axis *axis, const char *text, struct diag *diag)
{
	const char *first = strchr(text, ':'), *second = strchr(first + 1, ':');
	double from, to, step;

	if (second == NULL || !float_parse(span_between(text, first), &from) ||
	    !float_parse(span_between(first + 1, second), &to) ||
	    !float_parse(span_of(second + 1), &step) || step == 0 || (to - from) / step < 0)
		return diag_error(
		    diag, NOWHERE,
		    "--sweep takes FROM:TO:STEP, with a step that leads from the one to "
		    "the other, not '%s'",
		    text);

	/* Tenths are not exact, so the last step is given some room, and digits are rounded. */
	double steps = fmin((to - from) / step + 1e-9, RUNS_MAX);
	for (size_t i = 0; i <= (size_t)steps; i++) {
		double value = from + (double)i * step;

		add_value(series, axis, "%.14g", fabs(value) < fabs(step) * 1e-9 ? 0 : value);
	}
	return true;
}

static void
add_list(struct series *series, struct series_axis *axis, const char *start)
{
	int depth = 0;

	for (const char *end = start;; end++) {
		depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
		if (*end == '\0' || (*end == ',' && depth == 0)) {
			add_value(series, axis, "%.*s", (int)(end - start), start);
			start = end + 1;
		}
		if (*end == '\0')
			return;
	}
}

bool
series_add(struct series *series, const char *text, struct diag *diag)
{
	const char *equals = strchr(text, '=');
	double runs = 1;

	if (equals == NULL)
		return diag_error(diag, NOWHERE,
		                  "--sweep takes NAME=A,B,C or NAME=FROM:TO:STEP, not '%s'", text);

	struct series_axis *axis = ARRAY_PUSH(series->axes);
	*axis = (struct series_axis){ .name = span_between(text, equals) };
	if (strchr(equals, ':') == NULL || strpbrk(equals, ",[{") != NULL)
		add_list(series, axis, equals + 1);
	else if (!add_range(series, axis, equals + 1, diag))
		return false;
	for (const struct series_axis *other = series->axes.items; other <= axis; other++) {
		if (other < axis && span_equal(other->name, axis->name))
			return diag_error(diag, NOWHERE, "--sweep has %.*s twice",
			                  SPAN_ARGS(axis->name));
		runs *= (double)other->settings.count;
	}
	return runs <= RUNS_MAX ||
	       diag_error(diag, NOWHERE, "--sweep may make at most %d runs", RUNS_MAX);
}

bool
series_next(struct series *series)
{
	for (size_t i = series->axes.count; i-- > 0;) {
		struct series_axis *axis = &series->axes.items[i];

		if (++axis->place < axis->settings.count)
			return true;
		axis->place = 0;
	}
	return false;
}

void
series_write(struct buffer *out, const struct series *series)
{
	struct arena scratch = { 0 };

	for (size_t i = 0; i < series->axes.count; i++) {
		const struct series_axis *axis = &series->axes.items[i];
		const char *value = axis->settings.items[axis->place] + axis->name.length + 1;
		struct yaml_node node = { .kind = NODE_TEXT,
			                  .is_plain = true,
			                  .text = span_of(value) };

		json_write_string(out, axis->name);
		buffer_append_byte(out, ':');
		json_write(out, node_value(&node, &scratch));
		buffer_append_byte(out, ',');
	}
	arena_free(&scratch);
}

void
series_free(struct series *series)
{
	for (size_t i = 0; i < series->axes.count; i++)
		free(series->axes.items[i].settings.items);
	free(series->axes.items);
	arena_free(&series->arena);
}
