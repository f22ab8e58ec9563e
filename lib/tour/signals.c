/* signals.c - believe a light's programme until it is seen, and then learn the one that it runs. */
#include "tour/signals.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/map.h"
#include "tour/motion.h"

/* Beyond so many stages that the map lacks, the last of them is used again. */
enum { NEW_STAGES_MAX = 64, SPELLS_MAX = 16 };

#define NUDGE 1e-6

/* An actuated light is taken to stay green for so many seconds after each vehicle that comes within
 * so many metres. */
#define PASSAGE 3.0
#define DETECTOR 25.0

/* A phase, as it has been seen. */
struct stage {
	unsigned char *colours;
	double planned; /* how long it lasts, until that has been seen */
	double longest; /* that traffic can make it last; 0 if it is fixed */
	size_t next;
	float spells[SPELLS_MAX]; /* how long it lasted, the last few times */
	size_t spell_count;
};

struct signal {
	struct light *light;
	ARRAY(struct stage) stages;
	ARRAY(const struct lane *) crossings;
	unsigned char *unknown; /* colours that leave it to the right of way */
	bool is_seen, is_timed; /* the stage is known; and so is when that began */
	size_t stage;
	double since;
	double forecast_at, forecast_step;
};

struct signals {
	struct signal *all;
	size_t count;
	struct map names;
	uint64_t seed;
	struct arena arena;
};

static struct stage *
add_stage(struct signals *signals, struct signal *signal)
{
	struct stage *stage = ARRAY_PUSH(signal->stages);

	stage->colours = arena_allocate(&signals->arena, signal->light->link_count);
	return stage;
}

static void
start_signal(struct signals *signals, struct signal *signal, struct light *light)
{
	*signal = (struct signal){ .light = light, .forecast_at = NAN };
	signal->unknown = memset(arena_allocate(&signals->arena, light->link_count), COLOUR_GREEN,
	                         light->link_count);
	light->forecast[0] = signal->unknown;
	for (size_t i = 0; i < light->phase_count; i++) {
		const struct light_phase *phase = &light->phases[i];
		struct stage *stage = add_stage(signals, signal);
		bool varies = light->is_actuated && phase->shortest < phase->longest;

		*stage = (struct stage){ memcpy(stage->colours, phase->colours, light->link_count),
			                 varies ? greatest(phase->shortest, 1) : phase->duration,
			                 varies ? phase->longest : 0,
			                 .next = (i + 1) % light->phase_count };
	}
	map_add(&signals->names, hash_text(signals->seed, light->title.text), light);
}

struct signals *
signals_new(struct road_map *map)
{
	struct signals *signals = memory_zeroed(1, sizeof *signals);

	signals->count = map->lights.count;
	signals->all = memory_zeroed(signals->count + 1, sizeof *signals->all);
	signals->seed = hash_seed();
	for (size_t i = 0; i < signals->count; i++)
		start_signal(signals, &signals->all[i], map->lights.items[i]);
	for (size_t i = 0; i < map->lanes.count; i++) {
		const struct lane *lane = map->lanes.items[i];

		if (lane->light != NULL)
			*ARRAY_PUSH(signals->all[lane->light->number].crossings) = lane;
	}
	return signals;
}

void
signals_free(struct signals *signals)
{
	for (size_t i = 0; i < signals->count; i++) {
		free(signals->all[i].stages.items);
		free(signals->all[i].crossings.items);
	}
	free(signals->all);
	map_free(&signals->names);
	arena_free(&signals->arena);
	free(signals);
}

static bool
is_called(const void *light, const void *name)
{
	return span_equal(((const struct light *)light)->title.text, *(const struct span *)name);
}

const struct light *
signals_find(const struct signals *signals, struct span name)
{
	return map_find(&signals->names, hash_text(signals->seed, name), is_called, &name);
}

static void
follow_programme(struct signal *signal, double time)
{
	const struct light *light = signal->light;
	double cycle = 0, start = 0;

	signal->stage = light_phase_at(light, time);
	for (size_t i = 0; i < light->phase_count; i++) {
		if (i == signal->stage)
			start = cycle;
		cycle += light->phases[i].duration;
	}
	signal->since =
	    light->offset + start + cycle * floor((time - light->offset - start + NUDGE) / cycle);
}

static bool
shows(const struct signal *signal, size_t stage, const unsigned char *colours)
{
	return memcmp(signal->stages.items[stage].colours, colours, signal->light->link_count) == 0;
}

/* A programme may show the same colours twice, so the search starts at the stage that is due. */
static size_t
find_stage(struct signals *signals, struct signal *signal, const unsigned char *colours)
{
	size_t count = signal->stages.count, due = signal->stages.items[signal->stage].next;
	size_t links = signal->light->link_count;

	for (size_t i = 0; i < count; i++)
		if (shows(signal, (due + i) % count, colours))
			return (due + i) % count;
	if (count < signal->light->phase_count + NEW_STAGES_MAX)
		add_stage(signals, signal);

	size_t last = signal->stages.count - 1;
	struct stage *stage = &signal->stages.items[last];
	*stage = (struct stage){ memcpy(stage->colours, colours, links), INFINITY, .next = last };
	return last;
}

void
signals_see(struct signals *signals, const struct light *light, const unsigned char *colours,
            double time)
{
	struct signal *signal = &signals->all[light->number];
	bool is_first = !signal->is_seen;

	if (is_first)
		follow_programme(signal, time);
	signal->is_seen = true;
	if (shows(signal, signal->stage, colours)) {
		if (is_first && light->is_actuated)
			signal->since = time;
		return;
	}

	size_t next = find_stage(signals, signal, colours);
	struct stage *ended = &signal->stages.items[signal->stage];
	if (!is_first)
		ended->next = next;
	if (signal->is_timed)
		ended->spells[ended->spell_count++ % SPELLS_MAX] = (float)(time - signal->since);
	signal->is_timed = !is_first;
	signal->stage = next;
	signal->since = time;
}

/* The median of the spells that were longer than it has lasted so far. INFINITY if it is overdue.
 */
static double
expected_spell(const struct stage *stage, double lasted)
{
	double longer[SPELLS_MAX];
	size_t count = 0;

	for (size_t i = 0; i < stage->spell_count && i < SPELLS_MAX; i++) {
		size_t place = count;

		if (stage->spells[i] <= lasted + NUDGE)
			continue;
		for (count++; place > 0 && longer[place - 1] > stage->spells[i]; place--)
			longer[place] = longer[place - 1];
		longer[place] = stage->spells[i];
	}
	if (count > 0)
		return longer[count / 2];
	return stage->planned > lasted + NUDGE ? stage->planned : INFINITY;
}

/* Seconds for which the traffic that is coming on green will keep an actuated light so. */
static double
demand_on(const struct signal *signal, const struct stage *stage, const struct mind *mind)
{
	double demand = 0;

	for (size_t i = 0; i < signal->crossings.count; i++) {
		const struct lane *crossing = signal->crossings.items[i],
				  *approach = crossing->previous[0];
		double held = 0;

		if (stage->colours[crossing->link] != COLOUR_FREE)
			continue;
		for (const struct occupant *on = mind->traffic->queues[approach->number].first;
		     on != NULL; on = on->behind) {
			double due = time_to_cover(
			    approach->length - occupant_front(on) - DETECTOR, on->entity->speed,
			    on->entity->template->traits.acceleration, approach->speed_limit);

			if (due > held + 1)
				break;
			held = due + PASSAGE;
		}
		demand = greatest(demand, held);
	}
	return demand;
}

static double
expected_end(const struct signal *signal, const struct mind *mind)
{
	const struct stage *stage = &signal->stages.items[signal->stage];
	double lasted = mind->now - signal->since;

	if (stage->longest == 0)
		return signal->since + expected_spell(stage, lasted);

	double wanted =
	    greatest(lasted + greatest(demand_on(signal, stage, mind), 1), stage->planned);
	return signal->since + least(wanted, greatest(stage->longest, lasted + 1));
}

void
signals_forecast(struct signals *signals, const struct light *wanted, const struct mind *mind)
{
	struct signal *signal = &signals->all[wanted->number];
	struct light *light = signal->light;

	if ((signal->forecast_at == mind->now && signal->forecast_step == mind->step) ||
	    (!signal->is_seen && light->is_actuated))
		return;
	signal->forecast_at = mind->now;
	signal->forecast_step = mind->step;
	if (!signal->is_seen)
		follow_programme(signal, mind->now);

	const struct stage *stage = &signal->stages.items[signal->stage];
	double end = expected_end(signal, mind);

	light->last_known = 0;
	for (size_t step = 0; step <= STEPS_MAX; step++) {
		double time = mind->now + (double)(step + 1) * mind->step + NUDGE;

		for (size_t i = 0; end <= time && i < signal->stages.count; i++) {
			stage = &signal->stages.items[stage->next];
			end += expected_spell(stage, 0);
			light->last_known = step;
		}
		light->forecast[step] = stage->colours;
	}
}
