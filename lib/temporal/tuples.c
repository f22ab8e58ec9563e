/* tuples.c - hold breaches in a heap, by step and then by value, and print them in that order. */
#include "temporal/tuples.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/pool.h"
#include "term/order.h"
#include "term/prolog_writer.h"
#include "term/tuple.h"

/* What its values point to follows them. */
struct held_tuple {
	uint64_t step;
	struct instant time;
	size_t size, count;
	struct value values[];
};

struct tuples {
	ARRAY(struct held_tuple *) heap;
	struct pool pool;
	struct workspace workspace;
	struct buffer text;
	struct output *out;
};

struct tuples *
tuples_new(struct output *out)
{
	struct tuples *tuples = memory_zeroed(1, sizeof *tuples);

	tuples->workspace.budget.steps = INT64_MAX;
	tuples->out = out;
	return tuples;
}

void
tuples_free(struct tuples *tuples)
{
	if (tuples == NULL)
		return;
	for (size_t i = 0; i < tuples->heap.count; i++)
		pool_return(&tuples->pool, tuples->heap.items[i], tuples->heap.items[i]->size);
	free(tuples->heap.items);
	pool_free(&tuples->pool);
	workspace_free(&tuples->workspace);
	buffer_free(&tuples->text);
	free(tuples);
}

size_t
tuples_size(const struct tuples *tuples)
{
	return tuples->pool.used;
}

static int
compare(struct tuples *tuples, const struct held_tuple *a, const struct held_tuple *b)
{
	if (a->step != b->step)
		return a->step < b->step ? -1 : 1;
	for (size_t i = 0; i < a->count && i < b->count; i++) {
		int order =
		    value_same(a->values[i], b->values[i])
			? 0
			: order_compare(&(struct order){ .budget = &tuples->workspace.budget },
		                        a->values[i], b->values[i]);

		if (order != 0)
			return order;
	}
	return COMPARE(a->count, b->count);
}

/* Puts row in the empty place, or as far above it as it belongs. */
static void
sift_up(struct tuples *tuples, struct held_tuple *row, size_t place)
{
	struct held_tuple **heap = tuples->heap.items;

	for (; place > 0 && compare(tuples, row, heap[(place - 1) / 2]) < 0;
	     place = (place - 1) / 2)
		heap[place] = heap[(place - 1) / 2];
	heap[place] = row;
}

static struct held_tuple *
take_first(struct tuples *tuples)
{
	struct held_tuple **heap = tuples->heap.items, *first = heap[0];
	size_t count = --tuples->heap.count, place = 0;

	for (size_t child; (child = 2 * place + 1) < count; place = child) {
		child += child + 1 < count && compare(tuples, heap[child + 1], heap[child]) < 0;
		heap[place] = heap[child];
	}
	sift_up(tuples, heap[count], place);
	return first;
}

static void
hold(struct tuples *tuples, struct held_tuple *head, const struct value *values)
{
	head->size = sizeof *head + head->count * sizeof *values +
	             tuple_size(&tuples->workspace, values, head->count);

	struct held_tuple *row = pool_allocate(&tuples->pool, head->size);
	*row = *head;
	tuple_keep(&tuples->workspace, row->values, values, row->count,
	           (char *)(row->values + row->count));
	*ARRAY_PUSH(tuples->heap) = row;
	sift_up(tuples, row, tuples->heap.count - 1);
}

void
tuples_archive(struct tuples *tuples, struct archive *archive)
{
	for (size_t i = 0, count = archive_count(archive, tuples->heap.count);
	     i < count && !archive->is_broken; i++) {
		struct held_tuple head =
		    archive->is_loading ? (struct held_tuple){ 0 } : *tuples->heap.items[i];
		struct value values[VARIABLES_MAX] = { 0 };

		head.step = archive_number(archive, head.step);
		head.time = archive_instant(archive, head.time);
		head.count = archive_index(archive, head.count, VARIABLES_MAX + 1);
		archive_bound(archive, archive->is_loading ? values : tuples->heap.items[i]->values,
		              head.count);
		if (archive->is_loading)
			hold(tuples, &head, values);
		archive_release(archive);
	}
}

void
tuples_add(struct tuples *tuples, const struct breach *breach)
{
	const struct rule *rule = breach->rule;
	struct value values[VARIABLES_MAX];
	size_t count = 0;

	for (size_t i = 0; i < (rule->is_typed ? rule->column_count : rule->variable_count); i++) {
		values[count] = breach->bindings[rule->is_typed ? rule->columns[i] : i];
		count += value_exists(values[count]);
	}

	hold(tuples, &(struct held_tuple){ breach->step, breach->arose.time, .count = count },
	     values);
}

/* A string from one of MonPoly's logs still has its escapes. One from elsewhere may need some. */
static void
write_string(struct buffer *out, struct span text)
{
	const char *end = text.bytes + text.length, *start = text.bytes;

	buffer_append_byte(out, '"');
	for (const char *at = start; at < end; at++) {
		if (*at == '\\' && at + 1 < end) {
			at++;
		} else if (*at == '\\' || *at == '"') {
			buffer_append_printable(out, span_between(start, at));
			buffer_append_byte(out, '\\');
			start = at;
		}
	}
	buffer_append_printable(out, span_between(start, end));
	buffer_append_byte(out, '"');
}

/* The greatest float is what MIN and MAX give for MonPoly's infinity. */
static void
write_value(struct tuples *tuples, struct buffer *out, struct value value)
{
	if (value_is_integer(value)) {
		integer_write(out, value_integer(value));
	} else if (value_is_atom(value)) {
		write_string(out, value_text(&value));
	} else if (value_is_float(value)) {
		double real = value_float(value);

		buffer_format(out, "%g", fabs(real) < DBL_MAX ? real : copysign(HUGE_VAL, real));
	} else if (value_is_number(value)) {
		buffer_append(out, value_digits(value));
	} else {
		tuples->text.length = 0;
		prolog_write(&tuples->text, value);
		write_string(out, buffer_span(&tuples->text));
	}
}

static void
write_head(struct buffer *out, const struct held_tuple *row)
{
	struct instant time = row->time;

	if (time.kind == INSTANT_NONE)
		time = (struct instant){ .whole = (int64_t)row->step };
	time.kind = INSTANT_NUMBER;
	buffer_append_byte(out, '@');
	instant_write(out, time);
	buffer_append(out, SPAN(" (time point "));
	integer_write(out, (int64_t)row->step);
	buffer_append(out, SPAN("):"));
}

static void
write_row(struct tuples *tuples, struct buffer *out, const struct held_tuple *row)
{
	buffer_append(out, row->count > 0 ? SPAN(" (") : SPAN(" true"));
	for (size_t i = 0; i < row->count; i++) {
		write_value(tuples, out, row->values[i]);
		buffer_append_byte(out, i + 1 < row->count ? ',' : ')');
	}
}

void
tuples_print(struct tuples *tuples, uint64_t first_open)
{
	struct buffer *out = &tuples->out->buffer;
	bool is_in_line = false;

	while (tuples->heap.count > 0 && tuples->heap.items[0]->step < first_open) {
		struct held_tuple *row = take_first(tuples);
		const struct held_tuple *next =
		    tuples->heap.count > 0 ? tuples->heap.items[0] : NULL;

		if (next == NULL || compare(tuples, row, next) != 0) {
			if (!is_in_line)
				write_head(out, row);
			write_row(tuples, out, row);
			is_in_line = next != NULL && next->step == row->step;
			if (!is_in_line)
				buffer_append_byte(out, '\n');
			output_done(tuples->out);
		}
		pool_return(&tuples->pool, row, row->size);
	}
}
