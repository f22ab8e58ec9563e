/* layout.c - lay a world's lanes between its junctions, and the crossings through them. */
#include <math.h>

#include "tour/loader.h"

enum { CURVE_PIECES = 12 };

#define DEGREE (M_PI / 180)

#define KERB 4         /* metres for the corner between two arms */
#define LANE_LEAST 5   /* metres */
#define SIDEWAYS 3     /* m/s^2 that a driver accepts on a curve */
#define CURVE_LEAST 4  /* m/s */
#define SHARPEST 20.0  /* degrees between two arms */
#define STRAIGHTISH 35 /* degrees of turn */

/* From one direction to another, positive to the left. */
static double
angle_between(struct point from, struct point to)
{
	return atan2(point_cross(from, to), point_dot(from, to));
}

/* How far out an arm's edge has left another's, with room for a corner or a change of width. */
static double
clearance(const struct arm *own, const struct arm *other, double angle)
{
	if (angle < 95 * DEGREE)
		return KERB +
		       fmax((other->half_width + own->half_width * cos(angle)) / sin(angle), 0);

	double corner = fmax(own->half_width, other->half_width) * tan((M_PI - angle) / 2);
	bool goes_on = angle > (180 - STRAIGHTISH) * DEGREE;
	if (own->site->arm_count == 2 && angle > 179 * DEGREE &&
	    own->lane_count == other->twin->lane_count &&
	    other->lane_count == own->twin->lane_count)
		return 1;
	return KERB + corner + (goes_on ? 2 * fabs(own->half_width - other->half_width) : 0);
}

static bool
set_back(struct world_loader *loader, struct arm *arm)
{
	const struct junction_site *site = arm->site;

	for (size_t i = 0; i < site->arm_count; i++) {
		const struct arm *other = site->arms[i];
		double angle = fabs(angle_between(arm->way, other->way));

		if (other == arm)
			continue;
		if (angle < SHARPEST * DEGREE)
			return node_fail(
			    loader->diag, arm->node,
			    "the ways from `%s` to `%s` and to `%s` are less than %g degrees apart",
			    site_name(site), site_name(arm->twin->site),
			    site_name(other->twin->site), SHARPEST);
		arm->setback = fmax(arm->setback, clearance(arm, other, angle));
	}
	return true;
}

/* Those that come in by this arm. */
static void
lay_lanes(struct world_loader *loader, struct arm *arm)
{
	const struct junction *junction = arm->site->junction;

	for (size_t i = 0; i < arm->lane_count; i++) {
		double left = arm->half_width - ((double)i + 0.5) * LANE_WIDTH; /* looking out */
		struct point ends[] = {
			point_moved(junction->at, arm->way, arm->length - arm->twin->setback, left),
			point_moved(junction->at, arm->way, arm->setback, left),
		};
		struct lane *lane = arm->lanes[i] =
		    road_map_add_lane(&loader->world->map, ends, 2, 0);

		lane->speed_limit = arm->speed_limit;
		lane->width = LANE_WIDTH;
		lane->junction = junction;
		lane->road = arm->road;
		lane->title = title_format(loader, "%s-%s/%zu", site_name(arm->twin->site),
		                           site_name(arm->site), i + 1);
		if (i > 0) {
			lane->beside[SIDE_RIGHT] = arm->lanes[i - 1];
			arm->lanes[i - 1]->beside[SIDE_LEFT] = lane;
		}
	}
}

static bool
lay_piece(struct world_loader *loader, struct arm *arm)
{
	if (!set_back(loader, arm) || !set_back(loader, arm->twin))
		return false;

	double needed = arm->setback + arm->twin->setback + LANE_LEAST;
	if (arm->length < needed)
		return node_fail(
		    loader->diag, arm->node,
		    "from `%s` to `%s` is %.1f m, but with its junctions it needs %.1f m",
		    site_name(arm->site), site_name(arm->twin->site), arm->length, needed);
	lay_lanes(loader, arm->twin);
	lay_lanes(loader, arm);
	return true;
}

/* A cubic Bezier curve from the end of one lane to the start of another, with the handles that
 * make it an arc of a circle where one would fit. Returns the number of points. */
static size_t
draw_curve(const struct lane *from, const struct lane *to, struct point *points)
{
	struct point start = lane_pose(from, from->length, 0).at, end = to->stretches->from;
	struct point in = from->stretches->direction, out = to->stretches->direction;
	struct point chord = point_between(start, end);
	double angle = fabs(angle_between(in, out)), sine = point_cross(in, out);
	double lead = hypot(chord.x, chord.y) / (3 * pow(cos(angle / 4), 2)), trail = lead;

	points[0] = start;
	points[1] = end;
	if (angle < 1e-6 && fabs(point_cross(in, chord)) < 1e-6)
		return 2;
	if (fabs(sine) > 0.3) {
		double before = point_cross(chord, out) / sine,
		       after = point_cross(in, chord) / sine;
		double share = 4 * tan(angle / 4) / (3 * tan(angle / 2));

		if (before > 1 && after > 1) {
			lead = before * share;
			trail = after * share;
		}
	}

	struct point b = point_moved(start, in, lead, 0), c = point_moved(end, out, -trail, 0);
	for (size_t i = 1; i <= CURVE_PIECES; i++) {
		double t = (double)i / CURVE_PIECES, u = 1 - t;

		points[i] = (struct point){
			u * u * (u * start.x + 3 * t * b.x) + t * t * (3 * u * c.x + t * end.x),
			u * u * (u * start.y + 3 * t * b.y) + t * t * (3 * u * c.y + t * end.y),
		};
	}
	return CURVE_PIECES + 1;
}

/* For its tightest part. */
static double
curve_speed(const struct lane *lane)
{
	double speed = INFINITY;

	for (size_t i = 1; i < lane->stretch_count; i++) {
		const struct lane_stretch *before = &lane->stretches[i - 1], *after = before + 1;
		double bend = fabs(remainder(after->heading - before->heading, 2 * M_PI));
		double end = lane_corner_along(lane, i + 1);

		if (bend > 0)
			speed = fmin(speed, sqrt(SIDEWAYS * (end - before->start) / 2 / bend));
	}
	return fmax(speed, CURVE_LEAST);
}

/* A way out of a junction, for those who come in by one arm. */
struct exit {
	const struct arm *arm; /* the far end, which has the lanes */
	double angle;
	enum turn turn;
};

static void
lay_crossing(struct world_loader *loader, const struct junction_site *site, size_t link,
             size_t lane, const struct exit *exit, size_t onto)
{
	struct road_map *map = &loader->world->map;
	const struct arm *arm = site->arms[link];
	struct lane *from = arm->lanes[lane], *to = exit->arm->lanes[onto];
	struct point points[CURVE_PIECES + 1];
	struct lane *crossing = road_map_add_lane(map, points, draw_curve(from, to, points), 0);

	crossing->speed_limit =
	    fmin(curve_speed(crossing), fmin(from->speed_limit, to->speed_limit));
	crossing->width = LANE_WIDTH;
	crossing->road = to->road;
	crossing->title = title_format(loader, "%s-%s-%s/%zu", site_name(arm->twin->site),
	                               site_name(site), site_name(exit->arm->site), lane + 1);
	crossing->turn = exit->turn;
	crossing->sign = arm->sign;
	crossing->light = site->light;
	crossing->link = link;
	road_map_connect(map, site->junction, from, crossing, to);
}

/* The straightest first. */
static size_t
list_exits(const struct junction_site *site, const struct arm *arm, struct exit *exits)
{
	struct point in = { -arm->way.x, -arm->way.y };
	size_t count = 0;

	for (size_t i = 0; i < site->arm_count; i++) {
		const struct arm *out = site->arms[i];
		double angle = angle_between(in, out->way);
		struct exit exit = { out->twin, fabs(angle), angle > 0 ? TURN_LEFT : TURN_RIGHT };
		size_t place = count;

		if (out->twin->lane_count == 0 || (out == arm && site->arm_count > 1))
			continue;
		if (out == arm || exit.angle < STRAIGHTISH * DEGREE)
			exit.turn = out == arm ? TURN_BACK : TURN_STRAIGHT;
		for (count++; place > 0 && exits[place - 1].angle > exit.angle + 1e-9; place--)
			exits[place] = exits[place - 1];
		exits[place] = exit;
	}
	return count;
}

/* How many lanes, counted from the side that it turns to, may take a turn. */
static size_t
turning_lanes(enum turn turn, unsigned turns, size_t lanes)
{
	if (turn == TURN_STRAIGHT || turns == 1U << turn)
		return lanes;
	return turns >> TURN_STRAIGHT & 1 ? 1 : (lanes + 1) / 2;
}

static void
lay_crossings(struct world_loader *loader, const struct junction_site *site, size_t link)
{
	struct exit exits[ARMS_MAX];
	size_t count = list_exits(site, site->arms[link], exits),
	       lanes = site->arms[link]->lane_count;
	unsigned turns = 0;

	for (size_t i = 0; i < count; i++)
		turns |= 1U << exits[i].turn;
	for (const struct exit *exit = exits; exit < exits + count; exit++)
		for (size_t i = 0; i < lanes && i < turning_lanes(exit->turn, turns, lanes); i++) {
			size_t last = exit->arm->lane_count - 1, onto = i < last ? i : last;

			if (exit->turn == TURN_LEFT)
				lay_crossing(loader, site, link, lanes - 1 - i, exit, last - onto);
			else
				lay_crossing(loader, site, link, i, exit, onto);
		}
}

static bool
cuts_across(const struct lane *crossing)
{
	return crossing->turn == TURN_LEFT || crossing->turn == TURN_BACK;
}

static bool
gives_way(void *context, const struct lane *a, const struct lane *b)
{
	struct point own = a->previous[0]->stretches->direction;
	struct point other = b->previous[0]->stretches->direction;

	(void)context;
	if ((a->sign != SIGN_NONE) != (b->sign != SIGN_NONE))
		return a->sign != SIGN_NONE;
	if (point_dot(own, other) < FACING && cuts_across(a) != cuts_across(b))
		return cuts_across(a);
	if (fabs(point_cross(own, other)) > 1e-6)
		return point_cross(own, other) > 0; /* the other comes from the right */
	return a->number > b->number;
}

bool
layout_roads(struct world_loader *loader)
{
	for (size_t i = 0; i < loader->pieces.count; i++)
		if (!lay_piece(loader, loader->pieces.items[i]))
			return false;
	for (size_t i = 0; i < loader->sites.all.count; i++) {
		const struct junction_site *site = loader->sites.all.items[i]->item;

		for (size_t link = 0; link < site->arm_count; link++)
			lay_crossings(loader, site, link);
	}
	road_map_finish(&loader->world->map, gives_way, NULL);
	return true;
}
