/* load_parameters.c - the one table of agents' parameters, and the templates that share them. */
#include <math.h>

#include "tour/loader.h"

enum unit { PLAIN, DEGREES, WHOLE };

struct parameter {
	const char *name;
	size_t offset;
	double usual, least, most;
	enum unit unit;
};

#define AT(member) offsetof(struct parameters, member)

/* The first are the traits, which a template has too. */
enum { TRAIT_COUNT = 9 };
static const struct parameter table[] = {
	{ "MaxSpeed", AT(traits.top_speed), 20, 0.1, SPEED_MAX, PLAIN },
	{ "Pace", AT(traits.pace), 0.9, 0.05, 5, PLAIN },
	{ "Acceleration", AT(traits.acceleration), 2.5, 0.1, 50, PLAIN },
	{ "Deceleration", AT(traits.deceleration), 3.5, 0.1, 50, PLAIN },
	{ "MaxDeceleration", AT(traits.max_deceleration), 7, 0.1, 50, PLAIN },
	{ "Headway", AT(traits.headway), 1, 0, 10, PLAIN },
	{ "MinimumGap", AT(traits.minimum_gap), 2, 0, 50, PLAIN },
	{ "StopMargin", AT(traits.stop_margin), 1, 0, 20, PLAIN },
	{ "CrossingGap", AT(traits.crossing_gap), 1.5, 0, 20, PLAIN },
	{ "Length", AT(length), 4.5, 0.5, 20, PLAIN },
	{ "Width", AT(width), 1.8, 0.3, 3, PLAIN },
	{ "SensingRange", AT(sensing_range), 100, 0, 1000, PLAIN },
	{ "SensingArc", AT(sensing_arc), 360, 0, 360, DEGREES },
	{ "FocusSize", AT(focus_size), 8, 0, 64, WHOLE },
	{ "Resources", AT(resources), 400, 1, 1e9, PLAIN },
	{ "PlanningShare", AT(planning_share), 0.5, 0, 1, PLAIN },
	{ "CollisionTimeThreshold", AT(collision_time), 1.5, 0, 60, PLAIN },
	{ "ProximityThreshold", AT(collision_distance), 0.8, 0, 100, PLAIN },
	{ "LightTimeThreshold", AT(light_time), 1, 0, 60, PLAIN },
	{ "MarkingThreshold", AT(marking_distance), 0.5, 0, 3, PLAIN },
	{ "SteeringAngle", AT(steering), 10, 1, 45, DEGREES },
	{ "OvertakeThreshold", AT(overtake_gain), 3, 0, SPEED_MAX, PLAIN },
	{ "ModelSpeedBounds", AT(speed_bounds), 0.5, 0, SPEED_MAX, PLAIN },
	{ "ModelHeadingBounds", AT(heading_bounds), 5, 0, 180, DEGREES },
	{ "ConflictDetectionHorizon", AT(horizon), 4.5, 0, 60, PLAIN },
	{ "ConflictResolutionDepth", AT(depth), 2, 1, 16, WHOLE },
	{ "ModellingPeriod", AT(modelling_period), 1, 1, 1000, WHOLE },
	{ "IntentionDelay", AT(delay), 0, 0, 60, PLAIN },
};

static const char *const layer_names[LAYER_COUNT] = { "R", "P", "M" };
static const char *const schema_names[] = { "overtake", "change-lane", "reroute" };

/* Some of a few words, in the order given. */
struct selection {
	size_t order[INTENTION_COUNT], count;
	unsigned bits;
};

static bool
read_selection(struct world_loader *loader, const struct yaml_node *list, const char *const *words,
               size_t count, struct selection *selection)
{
	*selection = (struct selection){ 0 };
	for (const struct yaml_node *item = node_is(list, "none") ? NULL : node_first(list);
	     item != NULL; item = node_next(list, item)) {
		size_t choice = 0;

		if (!node_read_choice(item, words, count, &choice, loader->diag))
			return false;
		if (selection->bits >> choice & 1)
			return node_fail(loader->diag, item, "`%s` is given twice", words[choice]);
		selection->bits |= 1U << choice;
		selection->order[selection->count++] = choice;
	}
	return true;
}

static bool
read_set(struct world_loader *loader, const struct yaml_node *list, const char *const *words,
         size_t count, unsigned *bits)
{
	struct selection selection;

	if (!read_selection(loader, list, words, count, &selection))
		return false;
	if (list != NULL)
		*bits = selection.bits;
	return true;
}

static bool
read_lists(struct world_loader *loader, const struct yaml_node *mapping,
           struct parameters *parameters)
{
	const struct yaml_node *goals = node_find(mapping, "Goals");
	const struct yaml_node *priority = node_find(mapping, "LayerPriority");
	struct selection desires, layers;

	if (!read_selection(loader, goals, goal_names, GOAL_COUNT, &desires) ||
	    !read_selection(loader, priority, layer_names, LAYER_COUNT, &layers))
		return false;
	if (priority != NULL && layers.count != LAYER_COUNT)
		return node_fail(loader->diag, priority,
		                 "`LayerPriority` puts all of R, P and M in order");
	for (size_t i = 0; i < layers.count; i++)
		parameters->priority[i] = (enum layer)layers.order[i];
	for (size_t i = 0; i < desires.count; i++)
		parameters->desires[i] = (enum goal)desires.order[i];
	if (goals != NULL)
		parameters->desire_count = desires.count;
	return read_set(loader, node_find(mapping, "Layers"), layer_names, LAYER_COUNT,
	                &parameters->layers) &&
	       read_set(loader, node_find(mapping, "Schemas"), schema_names, COUNT_OF(schema_names),
	                &parameters->schemas);
}

static void
store(struct parameters *parameters, const struct parameter *row, double number)
{
	void *place = (char *)parameters + row->offset;

	if (row->unit == WHOLE)
		*(size_t *)place = (size_t)number;
	else
		*(double *)place = row->unit == DEGREES ? number / 180 * M_PI : number;
}

static bool
read_number(struct world_loader *loader, const struct yaml_node *node, const struct parameter *row,
            struct parameters *parameters)
{
	double number = 0;
	size_t count;

	if (node == NULL)
		return true;
	if ((row->unit == WHOLE &&
	     !node_read_count(node, (size_t)row->least, (size_t)row->most, &count, loader->diag)) ||
	    !node_read_number(node, row->least, row->most, &number, loader->diag))
		return false;
	store(parameters, row, number);
	return true;
}

static bool
check_braking(struct world_loader *loader, const struct yaml_node *mapping,
              const struct traits *traits)
{
	const struct yaml_node *hardest = node_find(mapping, "MaxDeceleration");

	return traits->deceleration <= traits->max_deceleration ||
	       node_fail(loader->diag,
	                 hardest != NULL ? hardest : node_find(mapping, "Deceleration"),
	                 "`Deceleration` (%g) is above `MaxDeceleration` (%g)",
	                 traits->deceleration, traits->max_deceleration);
}

static bool
read_rows(struct world_loader *loader, const struct yaml_node *mapping, const char *other_keys,
          size_t rows, struct parameters *parameters)
{
	struct buffer keys = { 0 };

	buffer_append_string(&keys, other_keys);
	for (size_t i = 0; i < rows; i++) {
		buffer_append_string(&keys, table[i].name);
		buffer_append(&keys, SPAN(", "));
	}
	buffer_append_string(&keys, rows == TRAIT_COUNT ? "Goals"
	                                                : "Goals, Layers, LayerPriority, Schemas");

	bool is_read = node_expect_keys(mapping, buffer_string(&keys), loader->diag);
	buffer_free(&keys);
	for (size_t i = 0; i < rows && is_read; i++)
		is_read =
		    read_number(loader, node_find(mapping, table[i].name), &table[i], parameters);
	return is_read && read_lists(loader, mapping, parameters) &&
	       check_braking(loader, mapping, &parameters->traits);
}

bool
parameters_read(struct world_loader *loader, const struct yaml_node *mapping,
                const char *other_keys, struct parameters *parameters)
{
	return read_rows(loader, mapping, other_keys, COUNT_OF(table), parameters);
}

bool
load_defaults(struct world_loader *loader, const struct yaml_node *mapping)
{
	loader->defaults = (struct parameters){
		.layers = (1U << LAYER_COUNT) - 1,
		.priority = { LAYER_R, LAYER_M, LAYER_P },
		.desires = { GOAL_AVOID_COLLISIONS, GOAL_OBEY_REGULATIONS, GOAL_REACH_DESTINATION },
		.desire_count = GOAL_COUNT,
		.schemas = MAY_OVERTAKE | MAY_CHANGE_LANE | MAY_REROUTE,
	};
	for (size_t i = 0; i < COUNT_OF(table); i++)
		store(&loader->defaults, &table[i], table[i].usual);
	return mapping == NULL || parameters_read(loader, mapping, "", &loader->defaults);
}

struct template *
template_of_parameters(struct world_loader *loader, struct title title,
                       const struct parameters *parameters)
{
	struct template *template = arena_allocate(loader->arena, sizeof *template);

	*template = (struct template){ .title = title,
		                       .traits = parameters->traits,
		                       .desire_count = parameters->desire_count,
		                       .intentions = ASCRIBABLE_INTENTIONS,
		                       .sees_lights = true,
		                       .is_defeasible = true,
		                       .holds_speed = true,
		                       .cost = 5 };
	memcpy(template->desires, parameters->desires, sizeof template->desires);
	return template;
}

bool
load_template(struct world_loader *loader, const struct yaml_node *node)
{
	struct parameters parameters = loader->defaults;
	struct diag *diag = loader->diag;

	if (!read_rows(loader, node, "intentions, sees-lights, defeasible, holds-speed, cost, ",
	               TRAIT_COUNT, &parameters))
		return false;

	struct template *template =
	    template_of_parameters(loader, title_new(loader->arena, node->key->text), &parameters);
	return read_set(loader, node_find(node, "intentions"), intention_names, INTEND_STAND + 1,
	                &template->intentions) &&
	       node_read_flag(node_find(node, "sees-lights"), &template->sees_lights, diag) &&
	       node_read_flag(node_find(node, "defeasible"), &template->is_defeasible, diag) &&
	       node_read_flag(node_find(node, "holds-speed"), &template->holds_speed, diag) &&
	       node_read_number(node_find(node, "cost"), 0.01, 1e6, &template->cost, diag) &&
	       names_add(loader, &loader->templates, node->key->text, node->key, template);
}
