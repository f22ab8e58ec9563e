/* load_lights.c - read the programme of a junction's lights, or make one from its arms. */
#include "tour/loader.h"

enum { PHASES_MAX = 64 };

struct programme {
	struct light_phase phases[PHASES_MAX];
	size_t count;
};

/* A set of arms has a bit for each. */
static void
add_phase(struct world_loader *loader, struct programme *programme, double duration, unsigned green,
          unsigned amber)
{
	if (duration <= 0)
		return;

	unsigned char *colours = arena_allocate(loader->arena, ARMS_MAX);
	for (size_t i = 0; i < ARMS_MAX; i++)
		colours[i] = green >> i & 1   ? COLOUR_GREEN
		             : amber >> i & 1 ? COLOUR_AMBER
		                              : COLOUR_RED;
	programme->phases[programme->count++] =
	    (struct light_phase){ duration, .colours = colours };
}

/* The arm, and the one of those still waiting that most nearly faces it. */
static unsigned
pair_arms(const struct junction_site *site, size_t arm, unsigned waiting)
{
	struct point own = site->arms[arm]->way;
	unsigned partner = 0;
	double best = FACING;

	for (size_t i = 0; i < site->arm_count; i++) {
		double product = point_dot(own, site->arms[i]->way);

		if ((waiting >> i & 1) && product < best) {
			best = product;
			partner = 1U << i;
		}
	}
	return 1U << arm | partner;
}

static bool
make_programme(struct world_loader *loader, const struct junction_site *site,
               const struct yaml_node *node, struct programme *programme)
{
	double green = 25, amber = 4, clear = 1;
	unsigned waiting = 0, turns = 0;

	if (!node_read_number(node_find(node, "green"), 0.1, TIME_MAX, &green, loader->diag) ||
	    !node_read_number(node_find(node, "amber"), 0, TIME_MAX, &amber, loader->diag) ||
	    !node_read_number(node_find(node, "clear"), 0, TIME_MAX, &clear, loader->diag))
		return false;
	for (size_t i = 0; i < site->arm_count; i++)
		waiting |= (unsigned)(site->arms[i]->lane_count > 0) << i;
	for (size_t i = 0; i < site->arm_count; i++)
		if (waiting >> i & 1) {
			unsigned arms = pair_arms(site, i, waiting);

			add_phase(loader, programme, green, arms, 0);
			add_phase(loader, programme, amber, 0, arms);
			add_phase(loader, programme, clear, 0, 0);
			waiting &= ~arms;
			turns++;
		}

	/* A light on a plain road is red for as long as a side road would have had. */
	if (turns < 2)
		add_phase(loader, programme, green + amber + clear, 0, 0);
	return true;
}

static bool
read_arms(struct world_loader *loader, const struct junction_site *site,
          const struct yaml_node *list, unsigned *arms)
{
	for (const struct yaml_node *item = node_first(list); item != NULL;
	     item = node_next(list, item)) {
		const struct arm *arm = load_approach(loader, site, item);

		if (arm == NULL)
			return false;
		for (size_t i = 0; i < site->arm_count; i++)
			*arms |= (unsigned)(site->arms[i] == arm) << i;
	}
	return true;
}

static bool
read_programme(struct world_loader *loader, const struct junction_site *site,
               const struct yaml_node *list, struct programme *programme)
{
	if (list->kind != NODE_LIST || list->first == NULL || node_count(list) > PHASES_MAX)
		return node_fail(loader->diag, list, "expected a list of 1 to %d phases",
		                 PHASES_MAX);
	for (const struct yaml_node *node = list->first; node != NULL; node = node->next) {
		unsigned green = 0, amber = 0;
		double duration = 0;

		if (!node_expect_keys(node, "green, amber, for", loader->diag) ||
		    load_required(loader, node, "for") == NULL ||
		    !node_read_number(node_find(node, "for"), 0.1, TIME_MAX, &duration,
		                      loader->diag) ||
		    !read_arms(loader, site, node_find(node, "green"), &green) ||
		    !read_arms(loader, site, node_find(node, "amber"), &amber))
			return false;
		if (green & amber)
			return node_fail(loader->diag, node,
			                 "one way in cannot be both green and amber");
		add_phase(loader, programme, duration, green, amber);
	}
	return true;
}

bool
load_light(struct world_loader *loader, struct junction_site *site)
{
	const struct yaml_node *node = site->light_node;
	struct programme programme = { .count = 0 };
	bool is_lit = node != NULL;
	double offset = 0;

	if (is_lit && node->kind != NODE_MAPPING && !node_read_flag(node, &is_lit, loader->diag))
		return false;
	if (!is_lit)
		return true;

	const struct yaml_node *phases = node_find(node, "phases");
	if ((node->kind == NODE_MAPPING &&
	     !node_expect_keys(
		 node, phases != NULL ? "phases, offset" : "green, amber, clear, offset, phases",
		 loader->diag)) ||
	    !node_read_number(node_find(node, "offset"), -TIME_MAX, TIME_MAX, &offset,
	                      loader->diag) ||
	    !(phases != NULL ? read_programme(loader, site, phases, &programme)
	                     : make_programme(loader, site, node, &programme)))
		return false;

	struct light *light = arena_allocate(loader->arena, sizeof *light);
	size_t size = programme.count * sizeof(struct light_phase);
	*light = (struct light){
		.title = site->junction->title,
		.link_count = site->arm_count,
		.phases = memcpy(arena_allocate(loader->arena, size), programme.phases, size),
		.phase_count = programme.count,
		.offset = offset,
	};
	light->forecast[0] = light->phases[light_phase_at(light, 0)].colours;
	site->light = *ARRAY_PUSH(loader->world->map.lights) = light;
	return true;
}
