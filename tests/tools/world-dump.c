/* world-dump.c - show what a world loads as, without running it: world-dump WORLD [SETTING]... */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "tour/world.h"

static double
tidy(double number)
{
	return round(number * 100) / 100 + 0.0;
}

static void
show_lane(const struct lane *lane)
{
	static const char *const turns[] = { "straight", "left", "right", "back" };
	struct point from = lane_pose(lane, 0, 0).at, to = lane_pose(lane, lane->length, 0).at;

	printf("%s %s %g,%g %g,%g length %.1f limit %.1f next",
	       lane->is_crossing ? turns[lane->turn] : "lane", lane->title.text.bytes, tidy(from.x),
	       tidy(from.y), tidy(to.x), tidy(to.y), lane->length, lane->speed_limit);
	for (size_t i = 0; i < lane->next_count; i++)
		printf(" %s", lane->next[i]->title.text.bytes);
	putchar('\n');
	for (size_t i = 0; i < lane->foe_count; i++) {
		const struct foe *foe = &lane->foes[i];

		printf("foe %s %s %s %.2f %.2f\n", lane->title.text.bytes,
		       foe->diverges       ? "parts"
		       : foe->has_priority ? "yields"
		                           : "precedes",
		       foe->lane->title.text.bytes, foe->own_from, foe->own_to);
	}
}

static void
show_light(const struct light *light)
{
	printf("light %s", light->title.text.bytes);
	for (size_t i = 0; i < light->phase_count; i++) {
		printf(" %g:", light->phases[i].duration);
		for (size_t link = 0; link < light->link_count; link++)
			putchar("-gGar"[light->phases[i].colours[link]]);
	}
	printf(" starts %zu\n", light_phase_at(light, 0));
}

static void
show_agent(const struct agent_plan *plan)
{
	const struct parameters *parameters = plan->parameters;

	printf(
	    "agent %s %s at %g departs %g MaxSpeed %g Layers %u SteeringAngle %.3f template %s %g\n",
	    plan->title.text.bytes, plan->lane != NULL ? plan->lane->title.text.bytes : "-",
	    plan->along, plan->departure, parameters->traits.top_speed, parameters->layers,
	    parameters->steering, plan->template->title.text.bytes,
	    plan->template->traits.top_speed);
}

int
main(int argc, char **argv)
{
	struct output err = { .fd = STDERR_FILENO };
	struct diag diag = { .program = "world-dump", .out = &err };
	struct world *world = argc > 1 ? world_load(argv[1], 0, (const char *const *)argv + 2,
	                                            (size_t)argc - 2, &diag)
	                               : NULL;

	output_finish(&err);
	if (world == NULL)
		return 2;
	for (size_t i = 0; i < world->map.lanes.count; i++)
		show_lane(world->map.lanes.items[i]);
	for (size_t i = 0; i < world->map.lights.count; i++)
		show_light(world->map.lights.items[i]);
	for (size_t i = 0; i < world->agents.count; i++)
		show_agent(&world->agents.items[i]);
	for (size_t i = 0; i < world->obstacles.count; i++) {
		const struct obstacle *obstacle = &world->obstacles.items[i];

		printf("obstacle %s %s %g %g\n", obstacle->title.text.bytes,
		       obstacle->lane->title.text.bytes, tidy(obstacle->along - obstacle->length),
		       tidy(obstacle->along));
	}
	world_free(world);
	return 0;
}
