/* network_file.h - what a net.xml declares, before it is made into a map. */
#ifndef TOUR_NETWORK_FILE_H
#define TOUR_NETWORK_FILE_H

#include "base/diag.h"
#include "base/map.h"
#include "tour/map.h"

/* SUMO makes no lane shorter than this. */
#define NET_LENGTH_MIN 0.1

/* Each thing that is found by its id starts with this. */
struct net_item {
	struct span id;
	uint64_t line;
};

enum net_kind { NET_EDGE, NET_LANE, NET_JUNCTION, NET_LIGHT, NET_KIND_COUNT };
enum net_function { NET_ROAD, NET_INTERNAL, NET_ZEBRA, NET_PAVEMENT };

struct net_lane {
	struct net_item item;
	struct net_edge *edge;
	struct net_lane *next; /* of its edge */
	size_t index;
	struct point *points;
	size_t point_count;
	double length; /* 0 for that of its shape */
	double speed, width;
	bool is_for_walkers;
	struct net_connection *first, *last; /* that leave it */
	struct lane *built;
};

struct net_edge {
	struct net_item item;
	enum net_function function;
	struct span to;
	struct net_lane *first, *last;
	size_t lane_count;
};

struct net_connection {
	uint64_t line;
	struct net_lane *from, *to;
	struct net_lane *via; /* or NULL */
	struct net_connection *next;
	struct light *light; /* or NULL */
	size_t link;
	char direction, state;
	size_t request;       /* its place among those of its junction */
	struct span response; /* a 1 for each request that it gives way to, from the right */
};

struct net_junction {
	struct net_item item;
	struct point at;
	struct span incoming; /* lanes' ids, in the order of the requests */
	size_t first_response, response_count;
	bool is_for_rail;
	struct junction *built;
};

struct net_light {
	struct net_item item;
	struct light *built;
};

/* Set the first three; the rest starts as zeros. Lights go straight into the map. */
struct net {
	struct road_map *map;
	const char *path;
	struct diag *diag;

	bool keeps_left;
	ARRAY(struct net_edge *) edges;
	ARRAY(struct net_junction *) junctions;
	ARRAY(struct span) responses;
	struct map items[NET_KIND_COUNT];
	uint64_t seed;
	struct arena arena;
};

/* False after reporting. */
bool net_read(struct net *net);
void net_free(struct net *net);

/* NULL if there is none. */
void *net_find(const struct net *net, enum net_kind kind, struct span id);

/* Takes the first of the words in *list. False if there is none. */
bool net_take_word(struct span *list, struct span *word);

#endif
