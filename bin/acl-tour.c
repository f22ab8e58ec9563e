/* acl-tour.c - run layered agents in a world of roads, or model the drivers of recorded traffic. */
#include <stdlib.h>

#include "base/cleanup.h"
#include "wiring/observe.h"

int
main(int argc, char **argv)
{
	struct tour_settings settings = { 0 };
	struct observe_settings observing = { .tour = &settings };
	bool observes = false;
	const struct option_row options[] = {
		{ 0, "set", "NAME=VALUE", "change AGENT.PARAMETER, world.KEY or grid.KEY",
		  .list = &settings.sets },
		{ 0, "sweep", "NAME=VALUES", "run with each of A,B,C or FROM:TO:STEP",
		  .list = &settings.sweeps },
		{ 0, "seed", "N", "the same as --set world.seed=N", .text = &settings.seed },
		{ 0, "events", "LIST", "write only these, as state,collision; or none",
		  .text = &settings.events },
		{ 0, "svg", "FILE", "also draw the tour, animated", .text = &settings.svg },
		{ 0, "observe", NULL, "model recorded traffic, and predict it", .flag = &observes },
		{ 0, "map", "NET.xml", "the roads of that traffic, as a SUMO network",
		  .text = &observing.map },
		{ 0, "signals", "FILE", "the states of its lights", .text = &observing.signals },
		{ 0 },
	};
	const struct cli_tool tool = {
		.name = "acl-tour",
		.summary = "Run layered agents in a world of roads, and write what happens.",
		.examples =
		    "  acl-tour speed-bounds --svg tour.svg\n"
		    "  acl-tour resolution-depth --sweep agent1.ConflictResolutionDepth=1,2\n"
		    "  acl-tour --observe --map town.net.xml --signals lights.xml fcd.xml\n",
		.options = options,
		.bundled = "worlds",
		.operands = "WORLD [FILE]...",
	};
	struct cli cli;

	if (cli_start(&cli, &tool, argc, argv)) {
		if (settings.svg != NULL)
			cleanup_at_interrupt();
		if (observes)
			observe(&cli, &observing);
		else if (observing.map != NULL || observing.signals != NULL)
			diag_error(&cli.diag, NOWHERE, "--map and --signals go with --observe");
		else
			tour(&cli, &settings);
	}
	free(settings.sets.uses.items);
	free(settings.sweeps.uses.items);
	return cli_finish(&cli);
}
