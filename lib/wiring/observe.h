/* observe.h - acl-tour --observe: feed recorded trajectories and signal states to an observer. */
#ifndef WIRING_OBSERVE_H
#define WIRING_OBSERVE_H

#include "wiring/tour.h"

struct observe_settings {
	const char *map, *signals; /* each NULL unless its option was given */
	const struct tour_settings *tour;
};

/* Reads the operands, and writes events to cli->out. Trouble is reported to cli->diag. */
void observe(struct cli *cli, const struct observe_settings *settings);

#endif
