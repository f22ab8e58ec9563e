/* loader.h - what the parts of world_load() share. Whatever fails has reported why. */
#ifndef TOUR_LOADER_H
#define TOUR_LOADER_H

#include "base/digraph.h"
#include "base/map.h"
#include "term/yaml.h"
#include "tour/plane.h"
#include "tour/world.h"

enum { ARM_LANES_MAX = 6, ARMS_MAX = 8 };

#define LANE_WIDTH 3.5
#define SPEED_MAX 100.0
#define TIME_MAX 1e6
#define METRES_MAX 1e6

/* Two directions whose product is below this face one another, within 45 degrees. */
#define FACING (-0.7071)

/* Things of one kind, by name. All zeros is empty. */
struct names {
	struct map map;
	ARRAY(struct declared_name *) all;
};

struct declared_name {
	struct span text;
	const struct yaml_node *node; /* that declares it */
	void *item;
};

/* One end of a straight piece of path between two junctions. */
struct arm {
	struct junction_site *site;
	struct arm *twin;             /* the other end */
	const struct yaml_node *node; /* to blame */
	struct title road;
	struct point way; /* a metre towards the other end */
	double length, half_width;
	double setback; /* from the junction to where the lanes stop */

	/* Of the traffic that comes in by it. The first lane is the rightmost. */
	size_t lane_count;
	struct lane *lanes[ARM_LANES_MAX];
	double speed_limit;
	enum sign sign;
};

/* A junction while it is being built. */
struct junction_site {
	struct junction *junction;
	const struct yaml_node *node, *light_node;
	const struct light *light; /* whose links are the arms */
	struct arm *arms[ARMS_MAX];
	size_t arm_count;
};

static inline const char *
site_name(const struct junction_site *site)
{
	return site->junction->title.text.bytes;
}

/* OWNER.KEY=VALUE. The value holds the key. */
struct world_setting {
	struct yaml_node owner;
	const struct yaml_node *value;
	bool is_used;
};

struct world_loader {
	struct world *world;
	struct arena *arena; /* the world's */
	struct arena scratch;
	struct diag *diag;
	uint64_t seed; /* of hashes */
	size_t max_depth;

	ARRAY(struct world_setting) settings;
	struct names sites, templates, entities;
	ARRAY(struct arm *) pieces; /* one arm of each */
	struct digraph ways;        /* of lanes; empty until it is needed */
	bool is_connected;
	struct parameters defaults;
	const struct control_rules *rules;
};

/* load_names.c */

/* Borrows text. False if the name is taken. */
bool names_add(struct world_loader *loader, struct names *names, struct span text,
               const struct yaml_node *node, void *item);

/* The item that a node names. NULL after reporting that there is no such `kind`. */
void *names_find(struct world_loader *loader, const struct names *names,
                 const struct yaml_node *node, const char *kind);
void names_free(struct names *names);

/* In the world's arena. */
struct title title_format(struct world_loader *loader, const char *format, ...) PRINTF_LIKE(2, 3);

/* NULL after reporting that the mapping lacks the key. */
const struct yaml_node *load_required(struct world_loader *loader, const struct yaml_node *mapping,
                                      const char *key);

/* Loads each entry of a list or a mapping, which may be absent. */
bool load_each(struct world_loader *loader, const struct yaml_node *node, enum yaml_kind kind,
               bool (*load)(struct world_loader *loader, const struct yaml_node *entry));

/* load_settings.c */

bool settings_read(struct world_loader *loader, const char *const *texts, size_t count);

/* The mapping as the settings for this owner would have it: itself if there are none. */
const struct yaml_node *settings_apply(struct world_loader *loader, const struct yaml_node *mapping,
                                       struct span owner);
bool settings_check_used(struct world_loader *loader);

/* load_parameters.c */

/* Sets those that the mapping has, which may also have the other keys. */
bool parameters_read(struct world_loader *loader, const struct yaml_node *mapping,
                     const char *other_keys, struct parameters *parameters);
bool load_defaults(struct world_loader *loader, const struct yaml_node *mapping);
bool load_template(struct world_loader *loader, const struct yaml_node *node);
struct template *template_of_parameters(struct world_loader *loader, struct title title,
                                        const struct parameters *parameters);

/* load_roads.c, load_lights.c, layout.c */

bool load_roads(struct world_loader *loader, const struct yaml_node *root);
bool load_point(struct world_loader *loader, const struct yaml_node *node, struct point *point);

/* By which traffic comes to a site from the junction that a node names. NULL if there is none. */
struct arm *load_approach(struct world_loader *loader, const struct junction_site *site,
                          const struct yaml_node *from);
bool load_light(struct world_loader *loader, struct junction_site *site);

/* Makes the lanes and crossings of all the sites. */
bool layout_roads(struct world_loader *loader);

/* load_obstacles.c, load_agents.c, load_journey.c */

/* Reads `from`, `to`, `lane` and `at` for the front of something of this length. */
bool load_place(struct world_loader *loader, const struct yaml_node *mapping, double length,
                const struct lane **lane, double *along);
bool load_obstacles(struct world_loader *loader, const struct yaml_node *root);
bool load_agents(struct world_loader *loader, const struct yaml_node *mapping);

/* Reads where an agent goes and who drives it, once its place is set. */
bool load_journey(struct world_loader *loader, const struct yaml_node *mapping,
                  struct agent_plan *plan);

#endif
