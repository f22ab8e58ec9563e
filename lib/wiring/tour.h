/* tour.h - run a world from the command line: once, over a sweep, or as its input directs. */
#ifndef WIRING_TOUR_H
#define WIRING_TOUR_H

#include "cli/cli.h"
#include "tour/simulation.h"

/* Each is NULL or empty unless its option was given. */
struct tour_settings {
	struct option_list sets, sweeps;
	const char *seed, *events, *svg;
};

/* The first operand is the world. Any others hold directives. Trouble goes to cli->diag. */
void tour(struct cli *cli, const struct tour_settings *settings);

/* Runs the world up to each record of the input, and has its agent follow that. False after
 * trouble, but not if the tour merely ends before the input does. */
bool tour_drive(struct cli *cli, const struct world *world, struct simulation *simulation);

#endif
