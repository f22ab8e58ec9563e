/* load_obstacles.c - read what stands in the way, and the places of things on lanes. */
#include <math.h>

#include "tour/loader.h"

enum { WALLS_MAX = 200, OBSTACLES_MAX = 10000 };

/* A wall blocks a lane if it comes this near to the centre line. */
#define WALL_REACH 1.25

bool
load_place(struct world_loader *loader, const struct yaml_node *mapping, double length,
           const struct lane **lane, double *along)
{
	const struct junction_site *to =
	    names_find(loader, &loader->sites, load_required(loader, mapping, "to"), "junction");
	const struct arm *arm =
	    to != NULL ? load_approach(loader, to, load_required(loader, mapping, "from")) : NULL;
	size_t number = 1;

	if (arm == NULL ||
	    !node_read_count(node_find(mapping, "lane"), 1, arm->lane_count, &number, loader->diag))
		return false;
	*lane = arm->lanes[number - 1];
	*along = length;

	double most = round((*lane)->length * 100) / 100;
	if (!node_read_number(node_find(mapping, "at"), -most, most, along, loader->diag))
		return false;
	*along = *along < 0 ? fmax(*along + (*lane)->length, 0) : fmin(*along, (*lane)->length);
	return true;
}

static bool
load_obstacle(struct world_loader *loader, const struct yaml_node *node)
{
	struct obstacle obstacle = { .length = 2, .width = 2, .vanishes = INFINITY };
	struct diag *diag = loader->diag;

	if (!node_expect_keys(node, "from, to, at, lane, length, width, appears, vanishes", diag) ||
	    !node_read_number(node_find(node, "length"), 0.1, 1000, &obstacle.length, diag) ||
	    !node_read_number(node_find(node, "width"), 0.1, LANE_WIDTH, &obstacle.width, diag) ||
	    !node_read_number(node_find(node, "appears"), 0, TIME_MAX, &obstacle.appears, diag) ||
	    !node_read_number(node_find(node, "vanishes"), obstacle.appears, TIME_MAX,
	                      &obstacle.vanishes, diag) ||
	    load_required(loader, node, "at") == NULL ||
	    !load_place(loader, node, obstacle.length, &obstacle.lane, &obstacle.along))
		return false;
	obstacle.title = title_new(loader->arena, node->key->text);
	*ARRAY_PUSH(loader->world->obstacles) = obstacle;
	return names_add(loader, &loader->entities, node->key->text, node->key, loader);
}

static void
block_lane(struct world_loader *loader, const struct wall *wall, const struct lane *lane)
{
	double near = INFINITY, far = 0, first, last;

	for (size_t i = 0; i < lane->stretch_count; i++) {
		const struct lane_stretch *stretch = &lane->stretches[i];
		double end = lane_corner_along(lane, i + 1);
		struct strip strip = { stretch->from, stretch->direction, end - stretch->start,
			               WALL_REACH };

		if (strip_is_cut(strip, wall->from, wall->to, &first, &last)) {
			near = fmin(near, stretch->start + first);
			far = stretch->start + last;
		}
	}
	if (near == INFINITY)
		return;

	double along = fmin(far + WALL_THICKNESS / 2, lane->length);
	*ARRAY_PUSH(loader->world->obstacles) = (struct obstacle){
		.title = wall->title,
		.lane = lane,
		.along = along,
		.length = along - near + WALL_THICKNESS / 2,
		.width = LANE_WIDTH,
		.vanishes = INFINITY,
		.is_wall = true,
	};
}

static bool
load_wall(struct world_loader *loader, const struct yaml_node *node)
{
	struct road_map *map = &loader->world->map;
	struct wall wall = { .title = title_new(loader->arena, node->key->text) };

	if (!node_expect_keys(node, "from, to", loader->diag) ||
	    !load_point(loader, load_required(loader, node, "from"), &wall.from) ||
	    !load_point(loader, load_required(loader, node, "to"), &wall.to))
		return false;
	if (hypot(wall.to.x - wall.from.x, wall.to.y - wall.from.y) < 0.1)
		return node_fail(loader->diag, node, "this wall ends where it starts");
	*ARRAY_PUSH(map->walls) = wall;
	for (size_t i = 0; i < map->lanes.count; i++)
		block_lane(loader, &wall, map->lanes.items[i]);
	return names_add(loader, &loader->entities, node->key->text, node->key, loader);
}

static bool
load_at_most(struct world_loader *loader, const struct yaml_node *mapping, size_t most,
             bool (*load)(struct world_loader *loader, const struct yaml_node *entry))
{
	if (node_count(mapping) > most)
		return node_fail(loader->diag, mapping->key, "a world may have at most %zu %s",
		                 most, mapping->key->text.bytes);
	return load_each(loader, mapping, NODE_MAPPING, load);
}

bool
load_obstacles(struct world_loader *loader, const struct yaml_node *root)
{
	return load_at_most(loader, node_find(root, "obstacles"), OBSTACLES_MAX, load_obstacle) &&
	       load_at_most(loader, node_find(root, "walls"), WALLS_MAX, load_wall);
}
