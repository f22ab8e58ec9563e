/* load_roads.c - read a world's junctions, paths, grid and signs. */
#include <math.h>

#include "base/number.h"
#include "tour/loader.h"

enum { GRID_MAX = 100, PIECES_MAX = 25000 };

/* What all the pieces of a path have in common. */
struct path {
	struct title title;
	size_t lanes;
	bool is_one_way;
	double speed_limit;
};

bool
load_point(struct world_loader *loader, const struct yaml_node *node, struct point *point)
{
	if (node == NULL)
		return false;
	if (node->kind != NODE_LIST || node_count(node) != 2)
		return node_fail(loader->diag, node, "expected a place, as [x, y]");
	return node_read_number(node->first, -METRES_MAX, METRES_MAX, &point->x, loader->diag) &&
	       node_read_number(node->first->next, -METRES_MAX, METRES_MAX, &point->y,
	                        loader->diag);
}

static struct junction_site *
add_site(struct world_loader *loader, struct title title, struct point at,
         const struct yaml_node *node)
{
	struct junction *junction = arena_allocate(loader->arena, sizeof *junction);
	struct junction_site *site = arena_allocate(&loader->scratch, sizeof *site);

	*junction = (struct junction){ .title = title, .at = at };
	*site = (struct junction_site){ .junction = junction, .node = node };
	*ARRAY_PUSH(loader->world->map.junctions) = junction;
	return names_add(loader, &loader->sites, title.text, node, site) ? site : NULL;
}

static bool
load_junction(struct world_loader *loader, const struct yaml_node *node)
{
	bool has_keys = node->kind == NODE_MAPPING;
	struct point at = { 0 };

	if (node_is(node->key, "anywhere"))
		return node_fail(loader->diag, node->key, "`anywhere` cannot name a junction");
	if ((has_keys && !node_expect_keys(node, "at, light", loader->diag)) ||
	    !load_point(loader, has_keys ? load_required(loader, node, "at") : node, &at))
		return false;

	struct junction_site *site =
	    add_site(loader, title_new(loader->arena, node->key->text), at, node->key);
	if (site != NULL && has_keys)
		site->light_node = node_find(node, "light");
	return site != NULL;
}

static struct arm *
add_arm(struct world_loader *loader, struct junction_site *site, const struct junction_site *far,
        const struct path *path, const struct yaml_node *node)
{
	struct point from = site->junction->at, to = far->junction->at;
	double length = hypot(to.x - from.x, to.y - from.y);
	struct arm *arm = arena_allocate(&loader->scratch, sizeof *arm);

	*arm = (struct arm){
		.site = site,
		.node = node,
		.road = path->title,
		.way = { (to.x - from.x) / length, (to.y - from.y) / length },
		.length = length,
		.half_width = (double)path->lanes * LANE_WIDTH / (path->is_one_way ? 2 : 1),
		.lane_count = path->lanes,
		.speed_limit = path->speed_limit,
	};
	return site->arms[site->arm_count++] = arm;
}

static struct arm *
arm_towards(const struct junction_site *site, const struct junction_site *far)
{
	for (size_t i = 0; i < site->arm_count; i++)
		if (site->arms[i]->twin->site == far)
			return site->arms[i];
	return NULL;
}

static bool
add_piece(struct world_loader *loader, struct junction_site *from, struct junction_site *to,
          const struct path *path, const struct yaml_node *node)
{
	struct point a = from->junction->at, b = to->junction->at;

	if (hypot(a.x - b.x, a.y - b.y) < 1)
		return node_fail(loader->diag, node, "`%s` and `%s` are at the same place",
		                 site_name(from), site_name(to));
	if (arm_towards(from, to) != NULL)
		return node_fail(loader->diag, node, "`%s` already joins `%s` and `%s`",
		                 arm_towards(from, to)->road.text.bytes, site_name(from),
		                 site_name(to));
	if (from->arm_count == ARMS_MAX || to->arm_count == ARMS_MAX)
		return node_fail(loader->diag, node, "at most %d arms may meet at `%s`", ARMS_MAX,
		                 site_name(from->arm_count == ARMS_MAX ? from : to));
	if (loader->pieces.count == PIECES_MAX)
		return node_fail(loader->diag, node,
		                 "a world may have at most %d stretches of path", PIECES_MAX);

	struct arm *start = add_arm(loader, from, to, path, node);
	struct arm *end = add_arm(loader, to, from, path, node);
	start->twin = end;
	end->twin = start;
	if (path->is_one_way)
		start->lane_count = 0;
	*ARRAY_PUSH(loader->pieces) = start;
	return true;
}

static bool
overlies(const struct arm *a, const struct arm *b)
{
	struct strip strip = { a->site->junction->at, a->way, a->length,
		               a->half_width + b->half_width - 0.01 };
	double first, last;

	return strip_is_cut(strip, b->site->junction->at, b->twin->site->junction->at, &first,
	                    &last);
}

static bool
check_last_piece(struct world_loader *loader)
{
	const struct arm *own = loader->pieces.items[loader->pieces.count - 1];

	for (size_t i = 0; i + 1 < loader->pieces.count; i++) {
		const struct arm *other = loader->pieces.items[i];
		const struct junction_site *from = other->site, *to = other->twin->site;

		if (own->site != from && own->site != to && own->twin->site != from &&
		    own->twin->site != to && (overlies(own, other) || overlies(other, own)))
			return node_fail(
			    loader->diag, own->node,
			    "the way from `%s` to `%s` runs into that from `%s` to `%s`: "
			    "paths may meet only at a junction of both",
			    site_name(own->site), site_name(own->twin->site), site_name(from),
			    site_name(to));
	}
	return true;
}

static bool
read_path_keys(struct world_loader *loader, const struct yaml_node *node, struct path *path)
{
	struct diag *diag = loader->diag;

	*path = (struct path){ .lanes = 1, .speed_limit = 14 };
	return node_read_count(node_find(node, "lanes"), 1, ARM_LANES_MAX, &path->lanes, diag) &&
	       node_read_flag(node_find(node, "one-way"), &path->is_one_way, diag) &&
	       node_read_number(node_find(node, "speed-limit"), 1, SPEED_MAX, &path->speed_limit,
	                        diag);
}

static bool
load_path(struct world_loader *loader, const struct yaml_node *node)
{
	struct path path;
	struct junction_site *from = NULL;

	if (!node_expect_keys(node, "through, lanes, one-way, speed-limit", loader->diag) ||
	    !read_path_keys(loader, node, &path) || load_required(loader, node, "through") == NULL)
		return false;

	const struct yaml_node *through = node_find(node, "through");
	if (through->kind != NODE_LIST || node_count(through) < 2)
		return node_fail(loader->diag, through, "expected a list of two or more junctions");
	path.title = title_new(loader->arena, node->key->text);
	for (const struct yaml_node *item = through->first; item != NULL; item = item->next) {
		struct junction_site *to = names_find(loader, &loader->sites, item, "junction");

		if (to == NULL || (from != NULL && !(add_piece(loader, from, to, &path, item) &&
		                                     check_last_piece(loader))))
			return false;
		from = to;
	}
	return true;
}

static bool
read_grid_size(struct world_loader *loader, const struct yaml_node *size, size_t *columns,
               size_t *rows)
{
	if (size == NULL)
		return false;
	if (size->kind == NODE_MAPPING || (size->kind == NODE_LIST && node_count(size) != 2))
		return node_fail(loader->diag, size,
		                 "expected [columns, rows], or one number for both");

	const struct yaml_node *first = node_first(size), *second = node_next(size, first);
	return node_read_count(first, 2, GRID_MAX, columns, loader->diag) &&
	       node_read_count(second != NULL ? second : first, 2, GRID_MAX, rows, loader->diag);
}

/* As in a spreadsheet: A to Z, and then AA. */
static const char *
column_name(size_t column, char letters[static 3])
{
	letters[0] = (char)('A' + column / 26 - 1);
	letters[1] = (char)('A' + column % 26);
	letters[2] = '\0';
	return letters + (column < 26);
}

/* The grid's sites come first in the list, a row at a time. */
static bool
join_line(struct world_loader *loader, size_t first, size_t step, size_t count,
          const struct path *path, const struct yaml_node *node)
{
	struct declared_name **sites = loader->sites.all.items + first;

	for (size_t i = 1; i < count; i++)
		if (!add_piece(loader, sites[(i - 1) * step]->item, sites[i * step]->item, path,
		               node))
			return false;
	return true;
}

static bool
load_grid(struct world_loader *loader, const struct yaml_node *node)
{
	size_t columns = 0, rows = 0;
	double spacing = 150;
	struct path path;
	char letters[3];

	if (node == NULL || !node_expect(node, NODE_MAPPING, loader->diag))
		return node == NULL;
	node = settings_apply(loader, node, SPAN("grid"));
	if (!node_expect_keys(node, "size, spacing, lanes, light, speed-limit", loader->diag) ||
	    !read_grid_size(loader, load_required(loader, node, "size"), &columns, &rows) ||
	    !node_read_number(node_find(node, "spacing"), 20, 10000, &spacing, loader->diag) ||
	    !read_path_keys(loader, node, &path))
		return false;

	bool is_built = true;
	for (size_t row = 0; row < rows; row++) {
		for (size_t column = 0; column < columns; column++) {
			struct junction_site *site = add_site(
			    loader,
			    title_format(loader, "%s%zu", column_name(column, letters), row),
			    (struct point){ (double)column * spacing, (double)row * spacing },
			    node->key);

			if (site == NULL)
				return false;
			if (row % (rows - 1) != 0 || column % (columns - 1) != 0)
				site->light_node = node_find(node, "light");
		}
		path.title = title_format(loader, "row-%zu", row);
		is_built &= join_line(loader, row * columns, 1, columns, &path, node->key);
	}
	for (size_t column = 0; column < columns; column++) {
		path.title = title_format(loader, "column-%s", column_name(column, letters));
		is_built &= join_line(loader, column, columns, rows, &path, node->key);
	}
	return is_built;
}

struct arm *
load_approach(struct world_loader *loader, const struct junction_site *site,
              const struct yaml_node *from)
{
	const struct junction_site *far = names_find(loader, &loader->sites, from, "junction");
	struct arm *arm = far != NULL ? arm_towards(site, far) : NULL;

	if (far == NULL || (arm != NULL && arm->lane_count > 0))
		return arm;
	node_fail(loader->diag, from, "no lane goes from `%s` to `%s`: %s", site_name(far),
	          site_name(site),
	          arm != NULL ? "the path is one-way" : "they are not neighbours on a path");
	return NULL;
}

static bool
load_sign(struct world_loader *loader, const struct yaml_node *node)
{
	static const char *const words[] = { "give-way", "stop" };
	const struct junction_site *site;
	const struct yaml_node *says;
	struct arm *arm;
	size_t choice = 0;

	if (!node_expect_keys(node, "at, from, says", loader->diag) ||
	    (site = names_find(loader, &loader->sites, load_required(loader, node, "at"),
	                       "junction")) == NULL ||
	    (arm = load_approach(loader, site, load_required(loader, node, "from"))) == NULL ||
	    (says = load_required(loader, node, "says")) == NULL)
		return false;
	if (says->kind == NODE_TEXT && is_digit(says->text.bytes[0]))
		return node_read_number(says, 1, SPEED_MAX, &arm->speed_limit, loader->diag);
	if (arm->sign != SIGN_NONE)
		return node_fail(loader->diag, says, "this way in already has a sign");
	if (!node_read_choice(says, words, COUNT_OF(words), &choice, loader->diag))
		return false;
	arm->sign = choice == 0 ? SIGN_GIVE_WAY : SIGN_STOP;
	return true;
}

bool
load_roads(struct world_loader *loader, const struct yaml_node *root)
{
	if (!load_grid(loader, node_find(root, "grid")) ||
	    !load_each(loader, node_find(root, "junctions"), NODE_MAPPING, load_junction) ||
	    !load_each(loader, node_find(root, "paths"), NODE_MAPPING, load_path) ||
	    !load_each(loader, node_find(root, "signs"), NODE_LIST, load_sign))
		return false;
	if (loader->pieces.count == 0)
		return node_fail(loader->diag, root, "a world needs `paths` or a `grid`");
	for (size_t i = 0; i < loader->sites.all.count; i++) {
		struct junction_site *site = loader->sites.all.items[i]->item;

		if (site->arm_count == 0)
			return node_fail(loader->diag, site->node, "no path goes through `%s`",
			                 site_name(site));
		if (!load_light(loader, site))
			return false;
	}
	return layout_roads(loader);
}
