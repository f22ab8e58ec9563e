/* reel.h - what a film has recorded, and the parts that draw it. In SVG y is south, so each y and
 * each heading is negated as it is recorded or drawn. */
#ifndef TOUR_REEL_H
#define TOUR_REEL_H

#include <math.h>

#include "base/output.h"
#include "draw/svg.h"
#include "tour/sweep.h"
#include "tour/traffic.h"

enum strife { STRIFE_NONE, STRIFE_ALONE, STRIFE_OPPOSED };

struct actor {
	struct span name;
	size_t number, frame; /* the last that it was in */
	double length, width;
	bool is_fixed, is_present;
	unsigned intentions; /* that it ever had, a bit for each */
	struct track place, heading;
	struct track line;     /* from it to its opponent */
	struct cuts intention; /* one more than it, or 0 while the actor is absent */
	struct cuts strife;
};

struct signal {
	const struct lane *crossing;
	struct cuts colour;
};

struct crash {
	double time;
	struct point at;
};

struct reel {
	const struct road_map *map;
	ARRAY(struct actor *) actors;
	ARRAY(struct signal) signals;
	ARRAY(struct crash) crashes;
	double start, end;
	double true_end;      /* later than end if the rest was too much to keep */
	struct extent action; /* where agents have been, in the world */
	size_t crowd;         /* the most agents in one frame */
};

/* How the scene is shown. */
struct staging {
	struct output *output;
	struct svg_loop loop;
	struct extent view; /* in the world */
	double pixel;       /* in metres */
	bool is_upright;    /* the view is of a road that runs north and south */
};

/* The colour for each state of an actor's intention. */
extern const char *const intention_colours[INTENTION_COUNT + 1];

void reel_draw(const struct reel *reel, struct output *output);
void reel_draw_roads(const struct reel *reel, const struct staging *stage);
void reel_draw_actors(const struct reel *reel, const struct staging *stage);

static inline void
extent_include(struct extent *extent, struct point point)
{
	extent->low.x = point.x < extent->low.x ? point.x : extent->low.x;
	extent->low.y = point.y < extent->low.y ? point.y : extent->low.y;
	extent->high.x = point.x > extent->high.x ? point.x : extent->high.x;
	extent->high.y = point.y > extent->high.y ? point.y : extent->high.y;
}

#define NO_EXTENT ((struct extent){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } })

#endif
