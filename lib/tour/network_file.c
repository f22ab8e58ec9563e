/* network_file.c - parse the elements of a net.xml, and check each of them. */
#include "tour/network_file.h"

#include <math.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/number.h"
#include "event/channel.h"
#include "term/xml_parser.h"
#include "tour/network.h"

enum { NESTING_MAX = 16, TAG_LENGTH_MAX = 64 << 20, BLOCK_SIZE = 64 << 10, EDGE_LANES_MAX = 64 };

#define USUAL_WIDTH 3.2
#define SPEED_MIN 0.1
#define MAGNITUDE_MAX 1e8

struct parse {
	struct net *net;
	struct xml_parser *parser;
	const struct xml_element *element;
	size_t depth;
	bool has_failed; /* and reported; nothing after that is looked at */

	/* At most one of these is open. */
	struct net_edge *edge;
	struct net_junction *junction;
	struct light *light;

	ARRAY(struct light_phase) phases;
	ARRAY(struct point) points;
};

static PRINTF_LIKE(2, 3) void refuse(struct parse *parse, const char *format, ...)
{
	struct buffer cause = { 0 };
	va_list args;

	if (parse->has_failed)
		return;
	va_start(args, format);
	buffer_vformat(&cause, format, args);
	va_end(args);
	diag_error(parse->net->diag, location_at(parse->net->path, xml_line(parse->parser), 0),
	           "%s", buffer_string(&cause));
	buffer_free(&cause);
	parse->has_failed = true;
}

/* Empty if it is absent. */
static struct span
optional(struct parse *parse, const char *name)
{
	struct span text = SPAN("");

	xml_attribute(parse->element, xml_intern(parse->parser, name), &text);
	return text;
}

static struct span
required(struct parse *parse, const char *name)
{
	struct span text = optional(parse, name);

	if (text.length == 0)
		refuse(parse, "this <%s> has no %s", parse->element->name, name);
	return text;
}

static bool
says(struct parse *parse, const char *name, const char *word)
{
	return span_equal(optional(parse, name), span_of(word));
}

static bool
read_real(struct span text, double *real)
{
	return float_parse(text, real) && fabs(*real) < MAGNITUDE_MAX;
}

/* With NAN for `otherwise`, it must be there. */
static double
number(struct parse *parse, const char *name, double least, double otherwise)
{
	struct span text = isnan(otherwise) ? required(parse, name) : optional(parse, name);
	double real;

	if (text.length == 0)
		return isnan(otherwise) ? 0 : otherwise;
	if (read_real(text, &real) && real >= least)
		return real;
	refuse(parse, "'%.*s' is not a number that %s can be", SPAN_ARGS(text), name);
	return 0;
}

static bool
has_id(const void *item, const void *id)
{
	return span_equal(((const struct net_item *)item)->id, *(const struct span *)id);
}

void *
net_find(const struct net *net, enum net_kind kind, struct span id)
{
	return map_find(&net->items[kind], hash_text(net->seed, id), has_id, &id);
}

/* A new item, all zeros but for its id and line. */
static void *
declare(struct parse *parse, enum net_kind kind, size_t size)
{
	struct net *net = parse->net;
	struct net_item *item = memset(arena_allocate(&net->arena, size), 0, size);

	*item = (struct net_item){ arena_copy(&net->arena, required(parse, "id")),
		                   xml_line(parse->parser) };
	if (net_find(net, kind, item->id) != NULL)
		refuse(parse, "there is already a <%s> '%s'", parse->element->name, item->id.bytes);
	map_add(&net->items[kind], hash_text(net->seed, item->id), item);
	return item;
}

static void *
refer(struct parse *parse, enum net_kind kind, const char *name)
{
	static const char *const kinds[] = { "edge", "lane", "junction", "tlLogic" };
	struct span id = required(parse, name);
	void *item = net_find(parse->net, kind, id);

	if (item == NULL)
		refuse(parse, "no <%s> before this is called '%.*s'", kinds[kind], SPAN_ARGS(id));
	return item;
}

bool
net_take_word(struct span *list, struct span *word)
{
	while (list->length > 0)
		if ((*word = span_take_until(list, ' ')).length > 0)
			return true;
	return false;
}

/* "x,y x,y", where a point may have a height too. */
static void
read_shape(struct parse *parse, struct net_lane *lane)
{
	parse->points.count = 0;
	for (struct span shape = required(parse, "shape"), word; net_take_word(&shape, &word);) {
		struct point *point = ARRAY_PUSH(parse->points);
		struct span rest = word;

		if (!read_real(span_take_until(&rest, ','), &point->x) ||
		    !read_real(span_take_until(&rest, ','), &point->y))
			refuse(parse, "'%.*s' in this shape is not x,y", SPAN_ARGS(word));
	}
	if (parse->points.count < 2) {
		refuse(parse, "this shape has fewer than two points");
		return;
	}

	size_t size = parse->points.count * sizeof *lane->points;
	lane->points = memcpy(arena_allocate(&parse->net->arena, size), parse->points.items, size);
	lane->point_count = parse->points.count;
}

static void
read_lane(struct parse *parse)
{
	struct net_lane *lane = declare(parse, NET_LANE, sizeof *lane);
	struct net_edge *edge = parse->edge;

	lane->edge = edge;
	lane->index = edge->lane_count++;
	if (edge->lane_count > EDGE_LANES_MAX)
		refuse(parse, "an edge may have at most %d lanes", EDGE_LANES_MAX);
	*(edge->last != NULL ? &edge->last->next : &edge->first) = lane;
	edge->last = lane;
	lane->speed = fmax(number(parse, "speed", 0, NAN), SPEED_MIN);
	lane->length = number(parse, "length", 0, 0);
	if (lane->length > 0)
		lane->length = fmax(lane->length, NET_LENGTH_MIN);
	lane->width = number(parse, "width", 0, USUAL_WIDTH);
	lane->is_for_walkers = edge->function >= NET_ZEBRA || says(parse, "allow", "pedestrian") ||
	                       says(parse, "disallow", "all");
	if (!lane->is_for_walkers)
		read_shape(parse, lane);
}

static void
read_edge(struct parse *parse)
{
	struct net_edge *edge = parse->edge = declare(parse, NET_EDGE, sizeof *edge);

	edge->function = says(parse, "function", "internal")      ? NET_INTERNAL
	                 : says(parse, "function", "crossing")    ? NET_ZEBRA
	                 : says(parse, "function", "walkingarea") ? NET_PAVEMENT
	                                                          : NET_ROAD;
	if (edge->function == NET_ROAD)
		edge->to = arena_copy(&parse->net->arena, required(parse, "to"));
	*ARRAY_PUSH(parse->net->edges) = edge;
}

static void
read_junction(struct parse *parse)
{
	struct net *net = parse->net;
	struct net_junction *junction = declare(parse, NET_JUNCTION, sizeof *junction);

	junction->at.x = number(parse, "x", -INFINITY, NAN);
	junction->at.y = number(parse, "y", -INFINITY, NAN);
	junction->incoming = arena_copy(&net->arena, optional(parse, "incLanes"));
	junction->is_for_rail =
	    says(parse, "type", "rail_signal") || says(parse, "type", "rail_crossing");
	junction->first_response = net->responses.count;
	*ARRAY_PUSH(net->junctions) = parse->junction = junction;
}

static void
read_request(struct parse *parse)
{
	*ARRAY_PUSH(parse->net->responses) =
	    arena_copy(&parse->net->arena, required(parse, "response"));
	parse->junction->response_count++;
}

/* Of several programmes for one light, SUMO runs the last. */
static void
read_light(struct parse *parse)
{
	struct road_map *map = parse->net->map;
	struct net_light *light = net_find(parse->net, NET_LIGHT, required(parse, "id"));

	if (light == NULL) {
		light = declare(parse, NET_LIGHT, sizeof *light);
		light->built = arena_allocate(&map->arena, sizeof *light->built);
		*light->built = (struct light){ .title = title_new(&map->arena, light->item.id),
			                        .number = map->lights.count };
		*ARRAY_PUSH(map->lights) = light->built;
	}
	parse->light = light->built;
	parse->light->offset = number(parse, "offset", -INFINITY, 0);
	parse->light->is_actuated =
	    optional(parse, "type").length > 0 && !says(parse, "type", "static");
	parse->phases.count = 0;
}

static void
read_phase(struct parse *parse)
{
	struct span state = required(parse, "state");
	unsigned char *colours = arena_allocate(&parse->net->map->arena, state.length);
	double duration = number(parse, "duration", 0.001, NAN);

	if (!network_read_colours(state, colours))
		refuse(parse, "'%.*s' is not a signal state", SPAN_ARGS(state));
	if (parse->light->link_count != 0 && state.length != parse->light->link_count)
		refuse(parse, "this state has %zu signals, but the first had %zu", state.length,
		       parse->light->link_count);
	parse->light->link_count = state.length;
	*ARRAY_PUSH(parse->phases) = (struct light_phase){
		.duration = duration,
		.colours = colours,
		.shortest = number(parse, "minDur", 0, duration),
		.longest = number(parse, "maxDur", 0, duration),
	};
}

static void
close_light(struct parse *parse)
{
	size_t size = parse->phases.count * sizeof *parse->phases.items;

	if (size == 0) {
		refuse(parse, "this <tlLogic> has no <phase>");
		return;
	}
	parse->light->phases =
	    memcpy(arena_allocate(&parse->net->map->arena, size), parse->phases.items, size);
	parse->light->phase_count = parse->phases.count;
}

static struct net_lane *
refer_to_lane(struct parse *parse, const char *edge_name, const char *index_name)
{
	const struct net_edge *edge = refer(parse, NET_EDGE, edge_name);
	double index = number(parse, index_name, 0, NAN);

	if (edge == NULL)
		return NULL;
	for (struct net_lane *lane = edge->first; lane != NULL; lane = lane->next)
		if ((double)lane->index == index)
			return lane;
	refuse(parse, "edge '%s' has no lane %g", edge->item.id.bytes, index);
	return NULL;
}

static char
initial(struct span text)
{
	return (char)(text.length > 0 ? text.bytes[0] : ' ');
}

/* A level crossing or a rail signal is named as a light, but has no programme. */
static void
read_link(struct parse *parse, struct net_connection *connection)
{
	struct span id = optional(parse, "tl");
	const struct net_junction *junction = net_find(parse->net, NET_JUNCTION, id);
	double link = number(parse, "linkIndex", -1, -1);

	if (id.length == 0 || link < 0 || (junction != NULL && junction->is_for_rail))
		return;

	const struct net_light *light = refer(parse, NET_LIGHT, "tl");
	if (light == NULL)
		return;
	connection->light = light->built;
	connection->link = (size_t)link;
	if (connection->link >= light->built->link_count)
		refuse(parse, "light '%s' has no link %g", light->item.id.bytes, link);
}

static void
read_connection(struct parse *parse)
{
	struct net_connection *connection = arena_allocate(&parse->net->arena, sizeof *connection);
	struct net_lane *from = refer_to_lane(parse, "from", "fromLane");

	*connection = (struct net_connection){ .line = xml_line(parse->parser), .from = from };
	connection->to = refer_to_lane(parse, "to", "toLane");
	connection->direction = initial(optional(parse, "dir"));
	connection->state = initial(optional(parse, "state"));
	if (optional(parse, "via").length > 0)
		connection->via = refer(parse, NET_LANE, "via");
	read_link(parse, connection);
	if (from != NULL) {
		*(from->last != NULL ? &from->last->next : &from->first) = connection;
		from->last = connection;
	}
}

static void
start_element(void *context, const struct xml_element *element)
{
	struct parse *parse = context;
	const char *name = element->name;

	parse->element = element;
	if (parse->depth++ == 0) {
		if (strcmp(name, "net") != 0)
			refuse(parse, "a map is a SUMO network, whose root is <net>, not <%s>",
			       name);
		parse->net->keeps_left =
		    says(parse, "lefthand", "true") || says(parse, "lefthand", "1");
	} else if (parse->has_failed) {
		return;
	} else if (parse->depth == 2) {
		if (strcmp(name, "edge") == 0)
			read_edge(parse);
		else if (strcmp(name, "junction") == 0 && !says(parse, "type", "internal"))
			read_junction(parse);
		else if (strcmp(name, "tlLogic") == 0)
			read_light(parse);
		else if (strcmp(name, "connection") == 0)
			read_connection(parse);
	} else if (parse->edge != NULL && strcmp(name, "lane") == 0) {
		read_lane(parse);
	} else if (parse->junction != NULL && strcmp(name, "request") == 0) {
		read_request(parse);
	} else if (parse->light != NULL && strcmp(name, "phase") == 0) {
		read_phase(parse);
	}
}

static void
end_element(void *context)
{
	struct parse *parse = context;

	if (--parse->depth != 1)
		return;
	if (parse->light != NULL)
		close_light(parse);
	parse->edge = NULL;
	parse->junction = NULL;
	parse->light = NULL;
}

static bool
feed_all(struct parse *parse, struct channel *channel)
{
	char block[BLOCK_SIZE];

	for (bool is_last = false; !is_last && !parse->has_failed;) {
		size_t size = sizeof block;
		enum channel_status taken = channel_take(channel, block, &size, -1);

		if (taken == CHANNEL_FAILED)
			return false;
		is_last = taken == CHANNEL_END;

		enum xml_status status =
		    xml_feed(parse->parser, (struct span){ block, is_last ? 0 : size }, is_last);
		if (status == XML_TOO_DEEP || status == XML_TOO_LONG)
			refuse(parse, "this is too long, or nests too deep, for a SUMO network");
		else if (status != XML_GOOD)
			refuse(parse, "not a SUMO network: %s", xml_cause(parse->parser));
	}
	return !parse->has_failed;
}

bool
net_read(struct net *net)
{
	struct parse parse = { .net = net };
	struct channel *channel = channel_open(net->path, net->diag);

	if (channel == NULL)
		return false;
	net->seed = hash_seed();
	parse.parser =
	    xml_parser_new((struct xml_handlers){ &parse, start_element, end_element, NULL },
	                   (struct xml_limits){ NESTING_MAX, TAG_LENGTH_MAX }, 1);

	bool is_read = parse.parser != NULL
	                   ? feed_all(&parse, channel)
	                   : diag_error(net->diag, NOWHERE, "libxml2 cannot start");
	if (parse.parser != NULL)
		xml_parser_free(parse.parser);
	channel_close(channel);
	free(parse.phases.items);
	free(parse.points.items);
	return is_read;
}

void
net_free(struct net *net)
{
	for (enum net_kind kind = 0; kind < NET_KIND_COUNT; kind++)
		map_free(&net->items[kind]);
	free(net->edges.items);
	free(net->junctions.items);
	free(net->responses.items);
	arena_free(&net->arena);
}
