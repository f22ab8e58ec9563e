/* network.h - read a SUMO network, net.xml, as a road map. */
#ifndef TOUR_NETWORK_H
#define TOUR_NETWORK_H

#include "base/diag.h"
#include "tour/map.h"

/* Fills an empty map from a file, maybe gzip. False after reporting; free the map either way. */
bool network_load(struct road_map *map, const char *path, struct diag *diag);

/* Sets a colour for each letter of a signal state, such as "GGgrrr". False if one is no colour. */
bool network_read_colours(struct span state, unsigned char *colours);

#endif
