/* network.c - make a road map of what a net.xml declares. */
#include "tour/network.h"

#include <math.h>
#include <stdlib.h>

#include "tour/network_file.h"
#include "tour/plane.h"

/* Each two crossings of a junction are compared. SUMO regulates none that has more than 256. */
enum { CHAIN_MAX = 8, CROSSINGS_MAX = 1024 };

/* Lanes are filed by each square of ground that they pass, so a slip in a number could fill memory.
 */
#define STRETCH_MAX 1e5

struct building {
	struct net net;
	ARRAY(struct point) points;
	ARRAY(const struct net_connection *) connections; /* by lane number; NULL for a road's */
};

bool
network_read_colours(struct span state, unsigned char *colours)
{
	static const char letters[] = "GOgosyYru";
	static const unsigned char meanings[] = {
		COLOUR_FREE,  COLOUR_FREE,  COLOUR_GREEN, COLOUR_GREEN, COLOUR_GREEN,
		COLOUR_AMBER, COLOUR_AMBER, COLOUR_RED,   COLOUR_RED,
	};

	for (size_t i = 0; i < state.length; i++) {
		const char *letter = memchr(letters, state.bytes[i], sizeof meanings);

		if (letter == NULL)
			return false;
		colours[i] = meanings[letter - letters];
	}
	return true;
}

/* A junction's requests are in the order of its incoming lanes, and of their connections. */
static void
number_requests(struct net *net, const struct net_junction *junction)
{
	size_t count = 0;

	for (struct span list = junction->incoming, id; net_take_word(&list, &id);) {
		const struct net_lane *lane = net_find(net, NET_LANE, id);

		if (lane == NULL || lane->edge->function != NET_ROAD)
			continue;
		for (struct net_connection *way = lane->first; way != NULL; way = way->next) {
			if (way->to->edge->function == NET_PAVEMENT)
				continue;
			if (count < junction->response_count)
				way->response =
				    net->responses.items[junction->first_response + count];
			way->request = count++;
		}
	}
}

static void
add_junction(struct net *net, struct net_junction *declared)
{
	struct road_map *map = net->map;

	declared->built = arena_allocate(&map->arena, sizeof *declared->built);
	*declared->built = (struct junction){ .title = title_new(&map->arena, declared->item.id),
		                              .at = declared->at };
	*ARRAY_PUSH(map->junctions) = declared->built;
	number_requests(net, declared);
}

static bool
check_stretches(const struct net *net, const struct lane *lane, const char *element, uint64_t line)
{
	for (size_t i = 0; i < lane->stretch_count; i++) {
		struct point step = point_between(lane_corner(lane, i), lane_corner(lane, i + 1));

		if (hypot(step.x, step.y) > STRETCH_MAX)
			return diag_error(net->diag, location_at(net->path, line, 0),
			                  "this <%s> goes straight for more than %g m", element,
			                  STRETCH_MAX);
	}
	return true;
}

static bool
add_road(struct building *building, const struct net_edge *edge)
{
	struct net *net = &building->net;
	const struct net_junction *end = net_find(net, NET_JUNCTION, edge->to);
	struct title road = title_new(&net->map->arena, edge->item.id);
	struct lane *outer = NULL;

	if (end == NULL)
		return diag_error(net->diag, location_at(net->path, edge->item.line, 0),
		                  "no <junction> is called '%s'", edge->to.bytes);
	for (struct net_lane *declared = edge->first; declared != NULL; declared = declared->next) {
		if (declared->is_for_walkers)
			continue;

		struct lane *lane = declared->built = road_map_add_lane(
		    net->map, declared->points, declared->point_count, declared->length);
		if (!check_stretches(net, lane, "lane", declared->item.line))
			return false;
		lane->speed_limit = declared->speed;
		lane->width = declared->width;
		lane->road = road;
		lane->junction = end->built;
		*ARRAY_PUSH(building->connections) = NULL;
		if (outer != NULL) {
			outer->beside[net->keeps_left ? SIDE_RIGHT : SIDE_LEFT] = lane;
			lane->beside[net->keeps_left ? SIDE_LEFT : SIDE_RIGHT] = outer;
		}
		outer = lane;
	}
	return true;
}

/* One lane along the whole chain of a connection's internal lanes. NULL if that has no end. */
static struct lane *
add_chain(struct building *building, const struct net_connection *connection)
{
	const struct net_lane *from = connection->from, *to = connection->to;
	double length = 0, last_length = 0, speed = INFINITY;
	size_t count = 0;

	building->points.count = 0;
	for (const struct net_lane *part = connection->via; part != NULL && !part->is_for_walkers;
	     part = part->first != NULL ? part->first->via : NULL) {
		if (++count > CHAIN_MAX)
			return NULL;
		for (size_t i = 0; i < part->point_count; i++)
			*ARRAY_PUSH(building->points) = part->points[i];
		length += last_length = part->length;
		speed = fmin(speed, part->speed);
	}
	/* With no internal lanes, vehicles leap the junction, and the roads make up the length. */
	if (count == 0) {
		*ARRAY_PUSH(building->points) = from->points[from->point_count - 1];
		*ARRAY_PUSH(building->points) = to->points[0];
		length = last_length = NET_LENGTH_MIN;
		speed = to->speed;
	}

	struct lane *lane = road_map_add_lane(building->net.map, building->points.items,
	                                      building->points.count, length);
	lane->speed_limit = speed;
	lane->waiting_place = length - last_length;
	return lane;
}

static enum turn
turn_of(char direction)
{
	switch (direction | ' ') {
	case 'l':
		return TURN_LEFT;
	case 'r':
		return TURN_RIGHT;
	case 't':
		return TURN_BACK;
	default:
		return TURN_STRAIGHT;
	}
}

static bool
add_crossing(struct building *building, const struct net_connection *connection)
{
	struct net *net = &building->net;
	const struct net_lane *from = connection->from;
	const struct net_junction *junction = net_find(net, NET_JUNCTION, from->edge->to);
	struct location at = location_at(net->path, connection->line, 0);
	struct lane *lane = add_chain(building, connection);

	if (lane == NULL)
		return diag_error(net->diag, at,
		                  "this connection goes by more than %d internal lanes", CHAIN_MAX);
	if (junction->built->crossing_count == CROSSINGS_MAX)
		return diag_error(net->diag, at, "junction '%s' may have at most %d connections",
		                  junction->item.id.bytes, CROSSINGS_MAX);
	if (!check_stretches(net, lane, "connection", connection->line))
		return false;
	*ARRAY_PUSH(building->connections) = connection;
	lane->width = from->width;
	lane->road = junction->built->title;
	lane->turn = turn_of(connection->direction);
	lane->light = connection->light;
	lane->link = connection->link;
	if (connection->state == 's' || connection->state == 'w')
		lane->sign = SIGN_STOP;
	else if (connection->state == 'm' || connection->state == '=')
		lane->sign = SIGN_GIVE_WAY;
	road_map_connect(net->map, junction->built, from->built, lane, connection->to->built);
	return true;
}

static bool
add_crossings(struct building *building, const struct net_edge *edge)
{
	for (const struct net_lane *lane = edge->first; lane != NULL; lane = lane->next)
		for (const struct net_connection *way = lane->first; way != NULL; way = way->next)
			if (lane->built != NULL && way->to->built != NULL &&
			    !add_crossing(building, way))
				return false;
	return true;
}

static bool
responds(const struct net_connection *own, const struct net_connection *other)
{
	return other->request < own->response.length &&
	       own->response.bytes[own->response.length - 1 - other->request] == '1';
}

/* Where the requests say both or neither, the slower way, which is the sharper turn, yields. */
static bool
gives_way(void *context, const struct lane *a, const struct lane *b)
{
	const struct building *building = context;
	const struct net_connection *first = building->connections.items[a->number];
	const struct net_connection *second = building->connections.items[b->number];

	if (responds(first, second) != responds(second, first))
		return responds(first, second);
	if ((a->sign == SIGN_NONE) != (b->sign == SIGN_NONE))
		return a->sign != SIGN_NONE;
	return a->speed_limit < b->speed_limit;
}

static bool
build(struct building *building)
{
	struct net *net = &building->net;

	for (size_t i = 0; i < net->junctions.count; i++)
		add_junction(net, net->junctions.items[i]);
	for (size_t i = 0; i < net->edges.count; i++)
		if (net->edges.items[i]->function == NET_ROAD &&
		    !add_road(building, net->edges.items[i]))
			return false;
	for (size_t i = 0; i < net->edges.count; i++)
		if (!add_crossings(building, net->edges.items[i]))
			return false;
	if (net->map->lanes.count == 0)
		return diag_error(net->diag, location_at(net->path, 0, 0),
		                  "this network has no lane for vehicles");
	road_map_finish(net->map, gives_way, building);
	return true;
}

bool
network_load(struct road_map *map, const char *path, struct diag *diag)
{
	struct building building = { .net = { .map = map, .path = path, .diag = diag } };
	bool is_loaded = net_read(&building.net) && build(&building);

	net_free(&building.net);
	free(building.points.items);
	free(building.connections.items);
	return is_loaded;
}
