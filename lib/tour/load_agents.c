/* load_agents.c - read a world's agents, singly and in groups, and see that they have room. */
#include <math.h>
#include <stdlib.h>

#include "tour/control.h"
#include "tour/loader.h"

enum { AGENTS_MAX = 100000 };

#define AGENT_KEYS                                                                            \
	"from, to, at, lane, speed, departs, destination, deadline, roams, template, rules, " \
	"script, driver, "

/* What a setting may name beside an agent. */
static const char *const owners[] = { "all", "world", "grid" };

static bool
check_clear_of_obstacles(struct world_loader *loader, const struct yaml_node *node,
                         const struct agent_plan *plan)
{
	for (size_t i = 0; i < loader->world->obstacles.count; i++) {
		const struct obstacle *obstacle = &loader->world->obstacles.items[i];

		if (obstacle->lane == plan->lane && obstacle->appears <= plan->departure &&
		    obstacle->vanishes == INFINITY &&
		    obstacle->along - obstacle->length < plan->along &&
		    plan->along - plan->parameters->length < obstacle->along)
			return node_fail(loader->diag, node->key, "`%s` starts on top of `%s`",
			                 plan->title.text.bytes, obstacle->title.text.bytes);
	}
	return true;
}

static bool
read_start(struct world_loader *loader, const struct yaml_node *node, struct agent_plan *plan)
{
	bool is_placed = node_find(node, "from") != NULL || node_find(node, "to") != NULL ||
	                 node_find(node, "at") != NULL || node_find(node, "lane") != NULL;

	return node_read_number(node_find(node, "speed"), 0, SPEED_MAX, &plan->speed,
	                        loader->diag) &&
	       node_read_number(node_find(node, "departs"), 0, TIME_MAX, &plan->departure,
	                        loader->diag) &&
	       (!is_placed ||
	        (load_place(loader, node, plan->parameters->length, &plan->lane, &plan->along) &&
	         check_clear_of_obstacles(loader, node, plan)));
}

static bool
read_plan(struct world_loader *loader, const struct yaml_node *node, struct title title,
          struct agent_plan *plan)
{
	struct parameters *parameters = arena_allocate(loader->arena, sizeof *parameters);
	const struct yaml_node *template = node_find(node, "template"),
			       *rules = node_find(node, "rules");

	*parameters = loader->defaults;
	*plan =
	    (struct agent_plan){ .title = title, .at = node->key->at, .parameters = parameters };
	if (!parameters_read(loader, node, AGENT_KEYS "count, every, ", parameters))
		return false;
	plan->template = template != NULL
	                     ? names_find(loader, &loader->templates, template, "template")
	                     : template_of_parameters(loader, title, parameters);
	if (plan->template == NULL)
		return false;
	plan->rules =
	    rules != NULL ? control_rules_read(rules, loader->arena, loader->diag) : loader->rules;
	return plan->rules != NULL && read_start(loader, node, plan) &&
	       load_journey(loader, node, plan);
}

static bool
check_member_settings(struct world_loader *loader, struct span member)
{
	for (size_t i = 0; i < loader->settings.count; i++) {
		const struct world_setting *setting = &loader->settings.items[i];
		const struct yaml_node *key = setting->value->key;

		if (span_equal(setting->owner.text, member) &&
		    (node_is(key, "count") || node_is(key, "every")))
			return node_fail(loader->diag, key, "`%s` is for a whole group",
			                 key->text.bytes);
	}
	return true;
}

/* Members share all that the group has, unless a setting singles one out. */
static bool
add_member(struct world_loader *loader, const struct yaml_node *group, struct agent_plan plan,
           size_t number, double every)
{
	struct title title = title_format(loader, "%s%zu", group->key->text.bytes, number + 1);
	const struct yaml_node *own = settings_apply(loader, group, title.text);

	plan.title = title;
	if (own != group &&
	    !(check_member_settings(loader, title.text) && read_plan(loader, own, title, &plan)))
		return false;

	const struct yaml_node *departs = node_find(own, "departs"),
			       *usual = node_find(group, "departs");
	if (departs == NULL || (usual != NULL && departs->key == usual->key))
		plan.departure += (double)number * every;
	*ARRAY_PUSH(loader->world->agents) = plan;
	return names_add(loader, &loader->entities, title.text, group->key, loader);
}

static bool
load_entry(struct world_loader *loader, const struct yaml_node *node)
{
	struct agent_plan plan;
	size_t count = 1;
	double every = 0;

	for (size_t i = 0; i < COUNT_OF(owners); i++)
		if (node_is(node->key, owners[i]))
			return node_fail(loader->diag, node->key,
			                 "`%s` cannot name an agent: settings use it", owners[i]);
	if (!node_expect(node, NODE_MAPPING, loader->diag) ||
	    !names_add(loader, &loader->entities, node->key->text, node->key, loader))
		return false;
	node = settings_apply(loader, settings_apply(loader, node, SPAN("all")), node->key->text);

	const struct yaml_node *size = node_find(node, "count"), *period = node_find(node, "every");
	if (!read_plan(loader, node, title_new(loader->arena, node->key->text), &plan) ||
	    !node_read_count(size, 0, AGENTS_MAX, &count, loader->diag) ||
	    !node_read_number(period, 0, TIME_MAX, &every, loader->diag))
		return false;
	if (loader->world->agents.count + count > AGENTS_MAX)
		return node_fail(loader->diag, node->key, "a world may have at most %d agents",
		                 AGENTS_MAX);
	if (size == NULL) {
		*ARRAY_PUSH(loader->world->agents) = plan;
		return period == NULL ||
		       node_fail(loader->diag, period->key, "`every` needs a `count`");
	}
	for (size_t i = 0; i < count; i++)
		if (!add_member(loader, node, plan, i, every))
			return false;
	return true;
}

static int
compare_starts(const void *first, const void *second)
{
	const struct agent_plan *a = *(const struct agent_plan *const *)first;
	const struct agent_plan *b = *(const struct agent_plan *const *)second;

	if (a->lane != b->lane)
		return a->lane->number < b->lane->number ? -1 : 1;
	if (a->departure != b->departure)
		return a->departure < b->departure ? -1 : 1;
	if (a->along != b->along)
		return a->along < b->along ? -1 : 1;
	return COMPARE(a, b);
}

static bool
check_room(struct world_loader *loader)
{
	const struct world *world = loader->world;
	const struct agent_plan **placed =
	    arena_allocate(&loader->scratch, world->agents.count * sizeof *placed);
	size_t count = 0;

	for (size_t i = 0; i < world->agents.count; i++)
		if (world->agents.items[i].lane != NULL)
			placed[count++] = &world->agents.items[i];
	qsort(placed, count, sizeof *placed, compare_starts);
	for (size_t i = 1; i < count; i++) {
		const struct agent_plan *behind = placed[i - 1], *ahead = placed[i];

		if (behind->lane == ahead->lane && behind->departure == ahead->departure &&
		    ahead->along - ahead->parameters->length < behind->along)
			return diag_error(
			    loader->diag, ahead->at,
			    "`%s` starts on top of `%s`: part them with `at`, `departs` or `every`",
			    ahead->title.text.bytes, behind->title.text.bytes);
	}
	return true;
}

bool
load_agents(struct world_loader *loader, const struct yaml_node *mapping)
{
	if (mapping->kind == NODE_MAPPING && mapping->first == NULL)
		return node_fail(loader->diag, mapping, "a world needs an agent");
	return load_each(loader, mapping, NODE_MAPPING, load_entry) && check_room(loader);
}
