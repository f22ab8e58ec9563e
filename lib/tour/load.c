/* load.c - read a world from its file and its settings. */
#include <stdlib.h>

#include "base/hash.h"
#include "bundled/bundled.h"
#include "tour/control.h"
#include "tour/loader.h"

static bool
load_clock(struct world_loader *loader, const struct yaml_node *root)
{
	struct world *world = loader->world;
	struct diag *diag = loader->diag;
	size_t seed = 1;

	world->timeslice = 0.5;
	world->duration = 600;
	if (!node_read_number(node_find(root, "timeslice"), 0.01, 5, &world->timeslice, diag) ||
	    !node_read_number(node_find(root, "duration"), 0, TIME_MAX, &world->duration, diag) ||
	    !node_read_count(node_find(root, "seed"), 0, (size_t)1 << 53, &seed, diag))
		return false;
	world->seed = seed;
	return true;
}

/* Rules may name agents that are declared after them. Those of a group share theirs. */
static bool
check_rules(struct world_loader *loader)
{
	const struct world *world = loader->world;
	const struct control_rules *last = NULL;

	for (size_t i = 0; i < world->agents.count; i++) {
		const struct control_rules *rules = world->agents.items[i].rules;

		if (rules != loader->rules && rules != last &&
		    !control_rules_check_names(rules, world, loader->diag))
			return false;
		last = rules;
	}
	return control_rules_check_names(loader->rules, world, loader->diag);
}

static bool
load_world(struct world_loader *loader, const struct yaml_node *root)
{
	if (root == NULL || !node_expect(root, NODE_MAPPING, loader->diag))
		return false;
	root = settings_apply(loader, root, SPAN("world"));
	if (!node_expect_keys(root,
	                      "timeslice, duration, seed, junctions, paths, grid, signs, walls, "
	                      "obstacles, defaults, templates, rules, agents",
	                      loader->diag) ||
	    !load_clock(loader, root) || !load_roads(loader, root) ||
	    !load_obstacles(loader, root) || !load_defaults(loader, node_find(root, "defaults")) ||
	    !load_each(loader, node_find(root, "templates"), NODE_MAPPING, load_template))
		return false;
	loader->rules = control_rules_read(node_find(root, "rules"), loader->arena, loader->diag);
	return loader->rules != NULL && load_required(loader, root, "agents") != NULL &&
	       load_agents(loader, node_find(root, "agents")) && check_rules(loader) &&
	       settings_check_used(loader);
}

struct world *
world_load(const char *name_or_path, size_t max_depth, const char *const *settings,
           size_t setting_count, struct diag *diag)
{
	struct world *world = memory_zeroed(1, sizeof *world);
	struct arena *arena = &world->map.arena;
	struct world_loader loader = { .world = world,
		                       .arena = arena,
		                       .diag = diag,
		                       .seed = hash_seed(),
		                       .max_depth = max_depth };
	const struct source *source =
	    bundled_resolve("worlds", name_or_path, NULL, NOWHERE, arena, diag);
	bool is_loaded = source != NULL && settings_read(&loader, settings, setting_count) &&
	                 load_world(&loader, yaml_read(source, max_depth, arena, diag));

	free(loader.settings.items);
	free(loader.pieces.items);
	names_free(&loader.sites);
	names_free(&loader.templates);
	names_free(&loader.entities);
	digraph_free(&loader.ways);
	arena_free(&loader.scratch);
	if (is_loaded)
		return world;
	world_free(world);
	return NULL;
}

void
world_free(struct world *world)
{
	if (world == NULL)
		return;
	free(world->agents.items);
	free(world->obstacles.items);
	road_map_free(&world->map);
	free(world);
}
