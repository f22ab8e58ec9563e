/* reel_roads.c - draw the roads of a film, with their markings, signs, lights and walls. */
#include <stdlib.h>

#include "tour/reel.h"

#define ASPHALT "#4b515a"

struct corner {
	double angle;
	struct point at;
};

static bool
is_in_view(const struct staging *stage, const struct lane *lane)
{
	struct extent extent = NO_EXTENT;

	for (size_t i = 0; i <= lane->stretch_count; i++)
		extent_include(&extent, lane_corner(lane, i));
	return extents_meet(&extent, &stage->view);
}

static void
write_line(struct buffer *out, struct point from, struct point to)
{
	SVG_WRITE(out, "M$ $ $ $", from.x, -from.y, to.x, -to.y);
}

/* Begins a path that runs beside the centre line, or on it. */
static void
begin_course(struct buffer *out, const struct lane *lane, double left)
{
	buffer_append_string(out, "<path d='M");
	for (size_t i = 0; i <= lane->stretch_count; i++) {
		struct point at = lane_pose(lane, lane_corner_along(lane, i), left).at;

		SVG_WRITE(out, i == 0 ? "$ $" : " $ $", at.x, -at.y);
	}
}

static void
draw_surface(const struct staging *stage, const struct lane *lane)
{
	begin_course(&stage->output->buffer, lane, 0);
	SVG_WRITE(&stage->output->buffer, "' stroke-width='$'/>\n", lane->width + 0.6);
}

static void
begin_at(struct buffer *out, struct pose pose, double scale)
{
	SVG_WRITE(out, "<path transform='translate($ $) rotate($) scale($)' ", pose.at.x,
	          -pose.at.y, -pose.heading * 180 / M_PI, scale);
}

static void
draw_markings(const struct staging *stage, const struct lane *lane)
{
	struct buffer *out = &stage->output->buffer;

	if (lane->is_crossing)
		return;
	begin_course(out, lane, lane->width / 2);
	buffer_append_string(out, lane->beside[SIDE_LEFT] ? "' stroke-dasharray='3 5'/>" : "'/>");
	if (lane->beside[SIDE_RIGHT] == NULL) {
		begin_course(out, lane, -lane->width / 2);
		buffer_append_string(out, "'/>");
	}
	if (lane->length > 20) {
		begin_at(out, lane_pose(lane, 10, 0), 1);
		buffer_append_string(out, "d='M-1-.7 0 0-1 .7'/>");
	}
	buffer_append_byte(out, '\n');
}

static void
draw_sign(const struct staging *stage, const struct lane *lane)
{
	struct buffer *out = &stage->output->buffer;

	if (lane->sign == SIGN_NONE)
		return;
	begin_at(out, lane_pose(lane, -2, 0), fmax(1, 4 * stage->pixel));
	buffer_append_string(
	    out, lane->sign == SIGN_STOP
		     ? "fill='#d62828' stroke='#fff' d='M-.5-1.2h1l.7.7v1l-.7.7h-1l-.7-.7v-1z'/>\n"
		     : "fill='#fff' stroke='#d62828' d='M1-1.2v2.4L-1.3 0z'/>\n");
}

static void
draw_lanes(const struct reel *reel, const struct staging *stage,
           void (*draw)(const struct staging *stage, const struct lane *lane))
{
	for (size_t i = 0; i < reel->map->lanes.count; i++) {
		if (is_in_view(stage, reel->map->lanes.items[i]))
			draw(stage, reel->map->lanes.items[i]);
		output_done(stage->output);
	}
	buffer_append_string(&stage->output->buffer, "</g>\n");
}

static int
corner_compare(const void *left, const void *right)
{
	const struct corner *a = left, *b = right;

	return COMPARE(a->angle, b->angle);
}

/* Paves between the crossings: the corners of their ends are joined in turn round the middle. */
static void
draw_junction(const struct staging *stage, const struct junction *junction)
{
	size_t count = 4 * junction->crossing_count;

	if (count == 0 || !is_in_view(stage, junction->crossings[0]))
		return;

	struct corner *corners = memory_zeroed(count, sizeof *corners);
	for (size_t i = 0; i < count; i++) {
		const struct lane *lane = junction->crossings[i / 4];
		struct point at =
		    lane_pose(lane, i & 1 ? lane->length : 0, lane->width * (i & 2 ? 0.5 : -0.5))
			.at;

		corners[i] =
		    (struct corner){ atan2(at.y - junction->at.y, at.x - junction->at.x), at };
	}
	qsort(corners, count, sizeof *corners, corner_compare);
	for (size_t i = 0; i < count; i++)
		if (i == 0 || corners[i].angle > corners[i - 1].angle + 0.01)
			SVG_WRITE(&stage->output->buffer, i == 0 ? "<path d='M$ $" : " $ $",
			          corners[i].at.x, -corners[i].at.y);
	buffer_append_string(&stage->output->buffer, "z' fill='" ASPHALT "' stroke-width='.6'/>\n");
	output_done(stage->output);
	free(corners);
}

/* The crossings that leave one lane share its stop line, with the left turn on the left. */
static void
draw_signal(const struct staging *stage, const struct signal *signal)
{
	static const char *const colours[] = {
		[COLOUR_NONE] = "none",     [COLOUR_GREEN] = "#1fd655", [COLOUR_FREE] = "#1fd655",
		[COLOUR_AMBER] = "#ffb400", [COLOUR_RED] = "#ff2d2d",
	};
	static const int ranks[] = {
		[TURN_BACK] = 0, [TURN_LEFT] = 1, [TURN_STRAIGHT] = 2, [TURN_RIGHT] = 3
	};
	struct buffer *out = &stage->output->buffer;
	const struct lane *crossing = signal->crossing, *lane = crossing->previous[0];
	double share = lane->width / (double)lane->next_count, left = lane->width / 2;
	double depth = fmax(1.2, 5 * stage->pixel);

	for (size_t i = 0; i < lane->next_count; i++) {
		int order = ranks[lane->next[i]->turn] - ranks[crossing->turn];

		if (order < 0 || (order == 0 && lane->next[i]->number < crossing->number))
			left -= share;
	}
	buffer_append_string(out, "<path d='");
	write_line(
	    out, lane_pose(lane, lane->length + depth / 2, left).at,
	    lane_pose(lane, lane->length + depth / 2, fmax(left - 1.2 * share, -lane->width / 2))
		.at);
	SVG_WRITE(out, "' stroke-width='$'>", depth);
	svg_switch(out, &stage->loop, "stroke", &signal->colour, colours);
	buffer_append_string(out, "</path>\n");
	output_done(stage->output);
}

void
reel_draw_roads(const struct reel *reel, const struct staging *stage)
{
	struct buffer *out = &stage->output->buffer;
	const struct road_map *map = reel->map;

	buffer_append_string(out, "<g fill='none' stroke='" ASPHALT "' stroke-linejoin='round'>\n");
	for (size_t i = 0; i < map->junctions.count; i++)
		draw_junction(stage, map->junctions.items[i]);
	draw_lanes(reel, stage, draw_surface);
	SVG_WRITE(out, "<g fill='none' stroke='#d9dce0' stroke-width='$'>\n",
	          fmin(fmax(0.15, 0.6 * stage->pixel), 0.4));
	draw_lanes(reel, stage, draw_markings);
	buffer_append_string(out, "<g stroke-width='.3'>\n");
	draw_lanes(reel, stage, draw_sign);
	for (size_t i = 0; i < reel->signals.count; i++)
		if (is_in_view(stage, reel->signals.items[i].crossing))
			draw_signal(stage, &reel->signals.items[i]);
	for (size_t i = 0; i < map->walls.count; i++) {
		SVG_WRITE(out, "<path stroke='#8a4b2a' stroke-width='$' d='",
		          fmax(0.5, 3 * stage->pixel));
		write_line(out, map->walls.items[i].from, map->walls.items[i].to);
		buffer_append_string(out, "'/>\n");
		output_done(stage->output);
	}
}
