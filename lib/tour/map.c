/* map.c - build a map of lanes, and find places on it. */
#include "tour/map.h"

#include <math.h>
#include <stdlib.h>

#include "term/json_writer.h"
#include "tour/plane.h"

/* Points that are nearer than this are one. */
#define SAME_PLACE 1e-6

struct title
title_new(struct arena *arena, struct span text)
{
	struct buffer json = { 0 };

	json_write_string(&json, text);

	struct title title = { arena_copy(arena, text), arena_copy(arena, buffer_span(&json)) };
	buffer_free(&json);
	return title;
}

struct lane *
road_map_add_lane(struct road_map *map, const struct point *points, size_t count, double length)
{
	struct lane *lane = arena_allocate(&map->arena, sizeof *lane);
	struct lane_stretch *stretches =
	    arena_allocate(&map->arena, (count - 1) * sizeof *stretches);
	struct point from = points[0];
	size_t used = 0;
	double drawn = 0;

	stretches[0] = (struct lane_stretch){ .from = from, .direction = { 1, 0 } };
	for (size_t i = 1; i < count; i++) {
		double x = points[i].x - from.x, y = points[i].y - from.y;
		double piece = sqrt(x * x + y * y);

		if (piece < SAME_PLACE)
			continue;
		stretches[used++] =
		    (struct lane_stretch){ drawn, from, { x / piece, y / piece }, atan2(y, x) };
		drawn += piece;
		from = points[i];
	}
	for (size_t i = 0; i < used && length > 0; i++) {
		stretches[i].start *= length / drawn;
		stretches[i].direction.x *= drawn / length;
		stretches[i].direction.y *= drawn / length;
	}
	*lane = (struct lane){ .length = length > 0 ? length : drawn,
		               .number = map->lanes.count,
		               .stretches = stretches,
		               .stretch_count = used > 0 ? used : 1 };
	return *ARRAY_PUSH(map->lanes) = lane;
}

/* The list has room up to the next power of two, so its count says when it is full. */
static void
append_lane(struct arena *arena, struct lane ***list, size_t *count, struct lane *lane)
{
	if ((*count & (*count - 1)) == 0) {
		struct lane **longer =
		    arena_allocate(arena, (*count > 0 ? 2 * *count : 1) * sizeof *longer);

		for (size_t i = 0; i < *count; i++)
			longer[i] = (*list)[i];
		*list = longer;
	}
	(*list)[(*count)++] = lane;
}

void
road_map_connect(struct road_map *map, struct junction *junction, struct lane *from,
                 struct lane *crossing, struct lane *to)
{
	struct arena *arena = &map->arena;

	crossing->is_crossing = true;
	crossing->junction = from->junction = junction;
	append_lane(arena, &from->next, &from->next_count, crossing);
	append_lane(arena, &crossing->previous, &crossing->previous_count, from);
	append_lane(arena, &crossing->next, &crossing->next_count, to);
	append_lane(arena, &to->previous, &to->previous_count, crossing);
	append_lane(arena, &junction->crossings, &junction->crossing_count, crossing);
}

void
road_map_free(struct road_map *map)
{
	free(map->lanes.items);
	free(map->junctions.items);
	free(map->lights.items);
	free(map->walls.items);
	arena_free(&map->arena);
	*map = (struct road_map){ 0 };
}

struct pose
lane_pose(const struct lane *lane, double along, double left)
{
	const struct lane_stretch *stretch = lane->stretches;

	for (size_t count = lane->stretch_count; count > 1; count -= count / 2)
		if (stretch[count / 2].start <= along)
			stretch += count / 2;

	struct point way = stretch->direction;
	double ahead = along - stretch->start;
	double aside = left != 0 ? left / sqrt(point_dot(way, way)) : 0;
	return (struct pose){ point_moved(stretch->from, way, ahead, aside), stretch->heading };
}

double
lane_locate(const struct lane *lane, struct point point, double *along, double *left)
{
	const struct lane_stretch *end = lane->stretches + lane->stretch_count,
				  *best = lane->stretches;
	double least = INFINITY;

	*along = 0;
	for (const struct lane_stretch *stretch = lane->stretches; stretch < end; stretch++) {
		struct point way = stretch->direction;
		struct point to = point_between(stretch->from, point);
		double most =
		    (stretch + 1 < end ? stretch[1].start : lane->length) - stretch->start;
		double ahead = point_dot(to, way) / point_dot(way, way);

		ahead = ahead < 0 ? 0 : ahead > most ? most : ahead;
		to = (struct point){ to.x - way.x * ahead, to.y - way.y * ahead };
		if (point_dot(to, to) < least) {
			least = point_dot(to, to);
			best = stretch;
			*along = stretch->start + ahead;
		}
	}

	struct point way = best->direction;
	*left = point_cross(way, point_between(best->from, point)) / sqrt(point_dot(way, way));
	return sqrt(least);
}

size_t
light_phase_at(const struct light *light, double time)
{
	double cycle = 0;
	size_t phase = 0;

	for (size_t i = 0; i < light->phase_count; i++)
		cycle += light->phases[i].duration;
	if (cycle <= 0)
		return 0;

	/* The nudge keeps a sum of timeslices from falling just short of a change. */
	double into = fmod(time - light->offset + 1e-9, cycle);
	if (into < 0)
		into += cycle;
	for (; phase + 1 < light->phase_count && into >= light->phases[phase].duration; phase++)
		into -= light->phases[phase].duration;
	return phase;
}
