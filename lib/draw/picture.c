/* picture.c - what the drawings of a conversation share: its lanes, gaps and lengths of time. */
#include "draw/picture.h"

#include <inttypes.h>
#include <math.h>

void
picture_add_gap(struct picture *picture, uint64_t count, struct arena *arena)
{
	struct buffer text = { 0 };

	if (count == 0)
		return;
	buffer_format(&text, "%" PRIu64 " event%s left out", count, count == 1 ? "" : "s");
	*ARRAY_PUSH(picture->rows) =
	    (struct picture_row){ .remark = arena_copy(arena, buffer_span(&text)) };
	buffer_free(&text);
}

bool
picture_is_sequence(const struct picture *picture)
{
	for (size_t i = 0; i < picture->rows.count; i++) {
		const struct picture_step *step = picture->rows.items[i].step;

		if (step != NULL && step->sender.length > 0 && step->receiver_count > 0)
			return true;
	}
	return false;
}

size_t
lanes_find(const struct lanes *lanes, struct span name)
{
	size_t lane = 0;

	while (lane + 1 < lanes->count && !span_equal(lanes->names[lane], name))
		lane++;
	return lane;
}

static void
add_lane(struct lanes *lanes, struct span name)
{
	if (lanes->count > 0 && span_equal(lanes->names[lanes_find(lanes, name)], name))
		return;
	if (lanes->count < LANES_MAX)
		lanes->names[lanes->count++] = name;
	else
		lanes->names[LANES_MAX - 1] = SPAN("(all others)");
}

void
lanes_gather(struct lanes *lanes, const struct picture *picture)
{
	for (size_t i = 0; i < picture->rows.count; i++) {
		const struct picture_step *step = picture->rows.items[i].step;

		if (step == NULL || step->sender.length == 0)
			continue;
		add_lane(lanes, step->sender);
		for (size_t j = 0; j < step->receiver_count; j++)
			add_lane(lanes, step->receivers[j]);
	}
}

double
time_between(struct instant from, struct instant to)
{
	int64_t whole;

	if (__builtin_sub_overflow(to.whole, from.whole, &whole))
		return (double)to.whole - (double)from.whole;
	return (double)whole + (double)(to.billionths - from.billionths) / BILLION;
}

void
time_write_length(struct buffer *out, double length, enum instant_kind kind)
{
	static const struct {
		double seconds;
		char letter;
	} units[] = { { 86400, 'd' }, { 3600, 'h' }, { 60, 'm' }, { 1, 's' } };

	if (kind != INSTANT_DATE) {
		buffer_format(out, "%.9g", length);
	} else if (length > 0 && length < 1) {
		buffer_format(out, "%.6gms", length * 1000);
	} else if (length < 60) {
		buffer_format(out, "%.5gs", length);
	} else {
		size_t unit = length >= units[0].seconds ? 0 : length >= units[1].seconds ? 1 : 2;
		double rest = floor(fmod(length, units[unit].seconds) / units[unit + 1].seconds);

		buffer_format(out, "%.0f%c", floor(length / units[unit].seconds),
		              units[unit].letter);
		if (rest > 0)
			buffer_format(out, " %.0f%c", rest, units[unit + 1].letter);
	}
}
