/* tour.c - run a world once, or once for each combination of a sweep. */
#include "wiring/tour.h"

#include <math.h>
#include <stdlib.h>

#include "wiring/series.h"

static const struct agent_plan *
find_driven(const struct world *world)
{
	for (size_t i = 0; i < world->agents.count; i++)
		if (world->agents.items[i].driver == DRIVER_STDIN)
			return &world->agents.items[i];
	return NULL;
}

static bool
check_input(struct cli *cli, const struct tour_settings *settings, const struct agent_plan *driven)
{
	if (driven == NULL && cli->path_count > 0)
		return diag_error(&cli->diag, NOWHERE,
		                  "no agent has `driver: stdin`, so '%s' would not be read",
		                  cli->paths[0]);
	if (driven != NULL && settings->sweeps.uses.count > 0)
		return diag_error(
		    &cli->diag, driven->at,
		    "`%s` is driven from stdin, which --sweep cannot read twice: give it a script",
		    driven->title.text.bytes);
	return true;
}

static bool
run(struct cli *cli, const struct tour_settings *settings, struct world *world,
    struct journal *journal)
{
	const struct agent_plan *driven = find_driven(world);
	struct film *film = NULL;

	if (!check_input(cli, settings, driven) ||
	    (settings->svg != NULL &&
	     (film = film_open(settings->svg, &world->map, &cli->diag)) == NULL))
		return false;

	struct simulation *simulation = simulation_new(world, journal, film);
	bool is_whole = driven == NULL || tour_drive(cli, world, simulation);
	if (is_whole) {
		simulation_run(simulation, INFINITY);
		simulation_end(simulation);
	}
	simulation_free(simulation);
	is_whole = is_whole && cli->out.error == 0;
	return film_close(film, is_whole) && is_whole;
}

/* Later settings win, so those of the sweep come last. */
static void
run_series(struct cli *cli, const struct tour_settings *settings, struct series *series,
           unsigned wanted)
{
	const char *name = *cli->paths++;
	const char **texts =
	    memory_zeroed(settings->sets.uses.count + 1 + series->axes.count, sizeof *texts);
	struct buffer seed = { 0 }, extra = { 0 };
	size_t fixed = 0;
	bool goes_on = true;

	cli->path_count--;
	for (; fixed < settings->sets.uses.count; fixed++)
		texts[fixed] = settings->sets.uses.items[fixed].text;
	if (settings->seed != NULL) {
		buffer_format(&seed, "world.seed=%s", settings->seed);
		texts[fixed++] = buffer_string(&seed);
	}
	for (; goes_on; extra.length = 0) {
		for (size_t i = 0; i < series->axes.count; i++)
			texts[fixed + i] =
			    series->axes.items[i].settings.items[series->axes.items[i].place];
		series_write(&extra, series);

		struct journal journal = { &cli->out, wanted, .extra = buffer_span(&extra) };
		struct world *world = world_load(name, cli->input.max_depth, texts,
		                                 fixed + series->axes.count, &cli->diag);
		goes_on =
		    world != NULL && run(cli, settings, world, &journal) && series_next(series);
		world_free(world);
		journal_free(&journal);
	}
	buffer_free(&seed);
	buffer_free(&extra);
	free(texts);
}

void
tour(struct cli *cli, const struct tour_settings *settings)
{
	bool sweeps = settings->sweeps.uses.count > 0;
	const char *events = settings->events != NULL ? settings->events : "all";
	struct series series = { 0 };
	unsigned wanted;
	bool is_ready = journal_parse_kinds(events, &wanted, &cli->diag);

	if (is_ready && cli->path_count == 0)
		is_ready = diag_error(&cli->diag, NOWHERE,
		                      "name a world: a file, or one that --list shows");
	if (is_ready && sweeps && settings->svg != NULL)
		is_ready = diag_error(&cli->diag, NOWHERE,
		                      "--svg shows one run, so it cannot go with --sweep");
	for (size_t i = 0; i < settings->sweeps.uses.count && is_ready; i++)
		is_ready = series_add(&series, settings->sweeps.uses.items[i].text, &cli->diag);
	if (is_ready)
		run_series(cli, settings, &series, wanted);
	series_free(&series);
}
