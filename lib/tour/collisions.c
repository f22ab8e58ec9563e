/* collisions.c - pick the pairs of bodies that are near enough to test.
 *
 * Bodies are filed in a hashed grid, so that the world's extent costs nothing. Walls would fill
 * many cells, so they have a grid of their own, which is kept for as long as they stay the same. */
#include "tour/collisions.h"

#include <math.h>
#include <stdlib.h>

#include "tour/sweep.h"

#define WALL_LENGTH 32.0 /* from which a body at rest is a wall; also their least cell */

enum { WALL_PIECES_MAX = 1 << 16 };

struct cell {
	int32_t x, y;
};

/* It does not say which cell it is for: extents tell apart those that share a bucket by chance. */
struct filing {
	uint32_t item, next; /* next counts from 1, as a bucket does; 0 ends the chain */
};

struct grid {
	double scale; /* cells to a metre */
	ARRAY(uint32_t) buckets;
	unsigned shift;
	ARRAY(struct filing) filings;
};

struct known_wall {
	struct body body;
	size_t place; /* among the bodies of this call */
};

struct pair {
	size_t first, second;
};

struct collisions {
	ARRAY(struct sweep) sweeps;
	ARRAY(struct known_wall) walls;
	ARRAY(struct pair) pairs;
	struct grid grid, wall_grid;
};

struct collisions *
collisions_new(void)
{
	return memory_zeroed(1, sizeof(struct collisions));
}

void
collisions_free(struct collisions *collisions)
{
	if (collisions == NULL)
		return;
	free(collisions->sweeps.items);
	free(collisions->walls.items);
	free(collisions->pairs.items);
	free(collisions->grid.buckets.items);
	free(collisions->grid.filings.items);
	free(collisions->wall_grid.buckets.items);
	free(collisions->wall_grid.filings.items);
	free(collisions);
}

static void
grid_start(struct grid *grid, double cell_size, size_t items)
{
	size_t count = 16;

	for (grid->shift = 60; count < 4 * items; grid->shift--)
		count *= 2;
	if (count > grid->buckets.capacity)
		grid->buckets.items = memory_grow(grid->buckets.items, &grid->buckets.capacity,
		                                  count, sizeof(uint32_t));
	memset(grid->buckets.items, 0, count * sizeof(uint32_t));
	grid->filings.count = 0;
	grid->scale = 1 / cell_size;
}

/* The offset makes the cast round down, and keeps roads along an axis off the cells' edges. All
 * that is absurdly far off shares the outermost cells. */
static ALWAYS_INLINE int32_t
grid_line(const struct grid *grid, double coordinate)
{
	double line = coordinate * grid->scale + (0x1p29 + 0.5);

	line = line > 0 ? line : 0;
	return (int32_t)(line < 0x1p30 ? line : 0x1p30);
}

static ALWAYS_INLINE struct cell
grid_cell(const struct grid *grid, struct point at)
{
	return (struct cell){ grid_line(grid, at.x), grid_line(grid, at.y) };
}

static ALWAYS_INLINE uint32_t *
grid_bucket(const struct grid *grid, struct cell cell)
{
	uint64_t mixed =
	    (uint64_t)cell.x * 0x9E3779B97F4A7C15U + (uint64_t)cell.y * 0xC2B2AE3D27D4EB4FU;

	return &grid->buckets.items[mixed >> grid->shift];
}

static ALWAYS_INLINE void
grid_file(struct grid *grid, struct cell cell, size_t item)
{
	uint32_t *bucket = grid_bucket(grid, cell);

	*ARRAY_PUSH(grid->filings) = (struct filing){ (uint32_t)item, *bucket };
	*bucket = (uint32_t)grid->filings.count;
}

/* Steps through the cells from low to high, a row at a time. False after the last. */
static ALWAYS_INLINE bool
cell_advance(struct cell *cell, struct cell low, struct cell high)
{
	if (++cell->x <= high.x)
		return true;
	cell->x = low.x;
	return ++cell->y <= high.y;
}

static bool
is_wall(const struct sweep *sweep)
{
	return !sweep->moves && sweep->body->length + sweep->body->width >= WALL_LENGTH;
}

/* Files a wall a piece at a time, so that one on a slant fills only the cells along it. */
static void
file_wall(struct grid *grid, struct body wall, size_t number)
{
	size_t pieces = (size_t)fmin(wall.length * grid->scale, WALL_PIECES_MAX) + 1;
	struct sweep piece = { 0 };

	wall.length /= (double)pieces;
	while (pieces-- > 0) {
		sweep_set(&piece, &wall);

		struct cell low = grid_cell(grid, piece.extent.low), cell = low;
		struct cell high = grid_cell(grid, piece.extent.high);
		do {
			uint32_t last = *grid_bucket(grid, cell);

			if (last == 0 || grid->filings.items[last - 1].item != number)
				grid_file(grid, cell, number);
		} while (cell_advance(&cell, low, high));
		wall.after.at.x -= wall.length * piece.direction.x;
		wall.after.at.y -= wall.length * piece.direction.y;
		wall.before = wall.after;
	}
}

static void
file_walls(struct collisions *collisions)
{
	double length = 0, size = WALL_LENGTH;

	for (size_t i = 0; i < collisions->walls.count; i++) {
		length += collisions->walls.items[i].body.length;
		size = fmax(size, collisions->walls.items[i].body.width);
	}
	size = fmax(size, length / WALL_PIECES_MAX);
	grid_start(&collisions->wall_grid, size,
	           (size_t)fmin(length / size, WALL_PIECES_MAX) + collisions->walls.count);
	for (size_t i = 0; i < collisions->walls.count; i++)
		file_wall(&collisions->wall_grid, collisions->walls.items[i].body, i);
}

/* Notes where the wall of this number now is among the bodies. False if it is not as it was. */
static bool
note_wall(struct collisions *collisions, size_t number, const struct body *body, size_t place)
{
	if (number == collisions->walls.count)
		*ARRAY_PUSH(collisions->walls) = (struct known_wall){ 0 };

	struct known_wall *wall = &collisions->walls.items[number];
	const struct body *old = &wall->body;
	bool is_same = old->after.at.x == body->after.at.x && old->after.at.y == body->after.at.y &&
	               old->after.heading == body->after.heading && old->length == body->length &&
	               old->width == body->width;

	*wall = (struct known_wall){ *body, place };
	return is_same;
}

/* Sets the sweeps and the walls' grid, and returns a size for the other's cells. As it follows the
 * root mean square of the extents, bodies cover few cells on average, however their sizes vary. */
static double
survey(struct collisions *collisions, const struct body *bodies, size_t count)
{
	size_t walls = 0;
	bool are_walls_same = true;
	double squares = 0;

	while (collisions->sweeps.count < count)
		*ARRAY_PUSH(collisions->sweeps) = (struct sweep){ 0 };
	for (size_t i = 0; i < count; i++) {
		struct sweep *sweep = &collisions->sweeps.items[i];

		sweep_set(sweep, &bodies[i]);
		if (is_wall(sweep)) {
			are_walls_same &= note_wall(collisions, walls++, &bodies[i], i);
			continue;
		}

		double x = sweep->extent.high.x - sweep->extent.low.x;
		double y = sweep->extent.high.y - sweep->extent.low.y;
		squares += x * x + y * y;
	}
	if (!are_walls_same || walls != collisions->walls.count) {
		collisions->walls.count = walls;
		file_walls(collisions);
	}
	return 1 + 3 * sqrt(squares / (double)(count - walls + 1));
}

static ALWAYS_INLINE void
test_pair(struct collisions *collisions, size_t one, size_t other)
{
	struct pair pair = { one < other ? one : other, one < other ? other : one };
	const struct sweep *a = &collisions->sweeps.items[pair.first];
	const struct sweep *b = &collisions->sweeps.items[pair.second];

	if (((a->moves | b->moves) & extents_meet(&a->extent, &b->extent)) && sweeps_meet(a, b))
		*ARRAY_PUSH(collisions->pairs) = pair;
}

/* Tests a body against the walls near it; or else against the bodies so far, which it then joins.
 */
static ALWAYS_INLINE void
visit(struct collisions *collisions, size_t place, bool is_of_walls)
{
	struct grid *grid = is_of_walls ? &collisions->wall_grid : &collisions->grid;
	const struct extent *extent = &collisions->sweeps.items[place].extent;
	struct cell low = grid_cell(grid, extent->low), high = grid_cell(grid, extent->high);
	struct cell cell = low;

	if (is_of_walls &&
	    (double)(high.x - low.x + 1) * (high.y - low.y + 1) > (double)collisions->walls.count) {
		for (size_t i = 0; i < collisions->walls.count; i++)
			test_pair(collisions, collisions->walls.items[i].place, place);
		return;
	}
	do {
		for (uint32_t link = *grid_bucket(grid, cell); link != 0;) {
			const struct filing *filing = &grid->filings.items[link - 1];
			size_t item = filing->item;

			test_pair(collisions,
			          is_of_walls ? collisions->walls.items[item].place : item, place);
			link = filing->next;
		}
		if (!is_of_walls)
			grid_file(grid, cell, place);
	} while (cell_advance(&cell, low, high));
}

static int
pair_compare(const void *left, const void *right)
{
	const struct pair *a = left, *b = right;

	if (a->first != b->first)
		return a->first < b->first ? -1 : 1;
	return COMPARE(a->second, b->second);
}

void
collisions_find(struct collisions *collisions, const struct body *bodies, size_t count,
                void (*meet)(void *context, void *first, void *second), void *context)
{
	grid_start(&collisions->grid, survey(collisions, bodies, count), count);
	collisions->pairs.count = 0;
	for (size_t i = 0; i < count; i++) {
		const struct sweep *sweep = &collisions->sweeps.items[i];

		if (!is_wall(sweep))
			visit(collisions, i, false);
		if (collisions->walls.count > 0 && sweep->moves)
			visit(collisions, i, true);
	}

	/* Two that share several cells were found in each. */
	struct pair *pairs = collisions->pairs.items;
	if (collisions->pairs.count > 1)
		qsort(pairs, collisions->pairs.count, sizeof *pairs, pair_compare);
	for (size_t i = 0; i < collisions->pairs.count; i++)
		if (pairs[i].first != pairs[i].second &&
		    (i == 0 || pair_compare(&pairs[i - 1], &pairs[i]) != 0))
			meet(context, bodies[pairs[i].first].owner, bodies[pairs[i].second].owner);
}
