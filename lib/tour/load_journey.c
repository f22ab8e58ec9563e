/* load_journey.c - read where an agent is to go, and who drives it there. */
#include <math.h>

#include "tour/loader.h"

enum { DESTINATIONS_MAX = 100 };

bool
directive_read(const struct yaml_node *mapping, struct directive *directive, struct diag *diag)
{
	static const char *const sides[SIDE_COUNT] = { "left", "right" };
	const struct yaml_node *rate = node_find(mapping, "rate");
	size_t side = SIDE_COUNT;

	directive->speed = directive->rate = directive->steer = NAN;
	if (!node_read_number(node_find(mapping, "speed"), 0, SPEED_MAX, &directive->speed, diag) ||
	    !node_read_number(rate, 0.01, 50, &directive->rate, diag) ||
	    !node_read_number(node_find(mapping, "steer"), -45, 45, &directive->steer, diag) ||
	    !node_read_choice(node_find(mapping, "lane"), sides, SIDE_COUNT, &side, diag))
		return false;
	directive->steer *= M_PI / 180;
	directive->shift = (side == SIDE_LEFT) - (side == SIDE_RIGHT);
	return rate == NULL || !isnan(directive->speed) ||
	       node_fail(diag, rate, "`rate` needs a `speed` to make for");
}

static bool
read_script(struct world_loader *loader, const struct yaml_node *list, struct agent_plan *plan)
{
	struct directive *script = arena_allocate(loader->arena, node_count(list) * sizeof *script);
	double time = 0;

	plan->script = script;
	for (const struct yaml_node *node = list->first; node != NULL;
	     node = node->next, script++) {
		if (!node_expect_keys(node, "at, speed, rate, steer, lane", loader->diag) ||
		    load_required(loader, node, "at") == NULL ||
		    !node_read_number(node_find(node, "at"), 0, TIME_MAX, &script->time,
		                      loader->diag) ||
		    !directive_read(node, script, loader->diag))
			return false;
		if (script->time < time)
			return node_fail(loader->diag, node_find(node, "at"),
			                 "a script is in order of time, but this follows %g", time);
		time = script->time;
		plan->directive_count++;
	}
	return true;
}

static bool
read_driver(struct world_loader *loader, const struct yaml_node *node, struct agent_plan *plan)
{
	static const char *const drivers[] = { "layers", "script", "stdin" };
	const struct yaml_node *script = node_find(node, "script");
	size_t driver = script != NULL ? DRIVER_SCRIPT : DRIVER_LAYERS;

	if (!node_read_choice(node_find(node, "driver"), drivers, COUNT_OF(drivers), &driver,
	                      loader->diag) ||
	    !node_expect(script, NODE_LIST, loader->diag) ||
	    (script != NULL && !read_script(loader, script, plan)))
		return false;
	plan->driver = (enum driver)driver;
	if (driver != DRIVER_SCRIPT)
		plan->directive_count = 0;
	return true;
}

static struct digraph
link_lanes(const struct road_map *map, bool is_backwards)
{
	struct digraph graph = digraph_new(map->lanes.count);

	for (size_t i = 0; i < map->lanes.count; i++) {
		const struct lane *lane = map->lanes.items[i];

		for (size_t k = 0; k < (is_backwards ? lane->previous_count : lane->next_count);
		     k++)
			digraph_connect(&graph, i,
			                (is_backwards ? lane->previous : lane->next)[k]->number);
		for (size_t side = 0; side < SIDE_COUNT; side++)
			if (lane->beside[side] != NULL)
				digraph_connect(&graph, i, lane->beside[side]->number);
	}
	return graph;
}

static bool
first_leads_to_all(struct digraph *graph)
{
	digraph_flood(graph, 0);
	for (size_t i = 0; i < graph->count; i++)
		if (!graph->nodes[i].is_reached)
			return false;
	return true;
}

/* NULL if every lane leads to every other, as in most towns: no agent then needs a search. */
static struct digraph *
find_ways(struct world_loader *loader)
{
	if (loader->ways.count == 0) {
		struct digraph back = link_lanes(&loader->world->map, true);

		loader->ways = link_lanes(&loader->world->map, false);
		loader->is_connected =
		    first_leads_to_all(&loader->ways) && first_leads_to_all(&back);
		digraph_free(&back);
	}
	return loader->is_connected ? NULL : &loader->ways;
}

/* The lanes on which an agent may be: one of each road, as it can change to the others. */
struct whereabouts {
	const struct lane *lanes[ARMS_MAX];
	size_t count; /* 0 if it may be anywhere */
};

/* Moves the whereabouts on to a site. False if no way leads there. */
static bool
travel(struct world_loader *loader, struct whereabouts *now, const struct junction_site *site)
{
	struct digraph *ways = now->count > 0 ? find_ways(loader) : NULL;

	for (size_t i = 0; ways != NULL && i < ways->count; i++)
		ways->nodes[i].is_reached = false;
	for (size_t i = 0; ways != NULL && i < now->count; i++)
		digraph_flood(ways, now->lanes[i]->number);
	now->count = 0;
	for (size_t i = 0; i < site->arm_count; i++) {
		const struct lane *lane = site->arms[i]->lanes[0];

		if (lane != NULL && (ways == NULL || ways->nodes[lane->number].is_reached))
			now->lanes[now->count++] = lane;
	}
	return now->count > 0;
}

static bool
read_destination(struct world_loader *loader, const struct yaml_node *node, struct whereabouts *now,
                 struct destination *destination)
{
	*destination = (struct destination){ NULL, INFINITY };
	if (node->kind == NODE_MAPPING &&
	    !(node_expect_keys(node, "to, by", loader->diag) &&
	      node_read_number(node_find(node, "by"), 0, TIME_MAX, &destination->deadline,
	                       loader->diag) &&
	      (node = load_required(loader, node, "to")) != NULL))
		return false;
	if (node_is(node, "anywhere")) {
		now->count = 0;
		return true;
	}

	const struct junction_site *site = names_find(loader, &loader->sites, node, "junction");
	if (site == NULL)
		return false;
	destination->junction = site->junction;
	return travel(loader, now, site) ||
	       node_fail(loader->diag, node, "no way leads this agent to `%s`", site_name(site));
}

static bool
read_destinations(struct world_loader *loader, const struct yaml_node *node,
                  struct agent_plan *plan)
{
	const struct yaml_node *list = node_find(node, "destination"),
			       *deadline = node_find(node, "deadline");
	struct whereabouts now = { { plan->lane }, plan->lane != NULL };
	size_t count = 0;

	if (node_count(list) > DESTINATIONS_MAX)
		return node_fail(loader->diag, list, "an agent may have at most %d destinations",
		                 DESTINATIONS_MAX);

	struct destination *all =
	    arena_allocate(loader->arena, (node_count(list) + 1) * sizeof *all);
	for (const struct yaml_node *item = node_is(list, "none") ? NULL : node_first(list);
	     item != NULL; item = node_next(list, item))
		if (!read_destination(loader, item, &now, &all[count++]))
			return false;
	plan->destinations = all;
	plan->destination_count = count;
	if (deadline == NULL)
		return true;
	if (count == 0)
		return node_fail(loader->diag, deadline->key, "`deadline` needs a `destination`");
	return node_read_number(deadline, 0, TIME_MAX, &all[count - 1].deadline, loader->diag);
}

bool
load_journey(struct world_loader *loader, const struct yaml_node *mapping, struct agent_plan *plan)
{
	return read_destinations(loader, mapping, plan) &&
	       node_read_flag(node_find(mapping, "roams"), &plan->roams, loader->diag) &&
	       read_driver(loader, mapping, plan);
}
