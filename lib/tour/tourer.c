/* tourer.c - the control framework: one timeslice, from the senses to one command. */
#include "tour/tourer.h"

#include <stdlib.h>

#include "tour/motion.h"
#include "tour/perception.h"

void
tourer_start(struct tourer *agent, struct surroundings *around)
{
	agent->fate = FATE_DRIVING;
	agent->statistics.entered = around->now;
	modeller_start(agent, around);
	route_signal(&agent->route, &agent->entity, around->timeslice);
	agent->route.seen = NULL;
}

void
tourer_free(struct tourer *agent)
{
	free(agent->modeller.others);
	free(agent->route.crossings.items);
}

void
tourer_send(struct cycle *cycle, enum layer_message message)
{
	static const char *const words[MESSAGE_COUNT][3] = {
		{ "layer-M", "layer-P", "hindered" },
		{ "layer-M", "layer-P", "hurry" },
		{ "layer-P", "layer-M", "manoeuvring" },
	};
	struct tourer *agent = cycle->agent;
	struct journal *journal = cycle->around->journal;

	agent->said |= 1U << message;
	if (tourer_has_heard(agent, message) || !journal_wants(journal, TOLD_MESSAGE))
		return;
	journal_begin(journal, TOLD_MESSAGE, agent->entity.title);
	journal_word(journal, "layer", words[message][0]);
	journal_word(journal, "tells", words[message][1]);
	journal_word(journal, "says", words[message][2]);
	journal_end(journal);
}

struct action
tourer_steer_to(const struct tourer *agent, const struct lane *lane, double timeslice)
{
	const struct entity *entity = &agent->entity;
	const struct lane *own = entity->lane;
	double middle =
	    lane == own ? 0
			: (own->width + lane->width) / (lane == own->beside[SIDE_LEFT] ? 2 : -2);

	if (middle == entity->left)
		return (struct action){ .kind = ACTION_NONE };

	double sine =
	    fabs(middle - entity->left) / (greatest(entity->speed, EDGING_SPEED) * timeslice);
	return (struct action){ ACTION_CHANGE_ORIENTATION,
		                .amount = copysign(
				    least(agent->parameters->steering, asin(least(sine, 1))),
				    middle - entity->left) };
}

static void
tell_arbitration(const struct cycle *cycle, enum layer winner, enum layer loser)
{
	const struct action *actions = cycle->situation.actions;
	struct journal *journal = cycle->around->journal;

	journal_begin(journal, TOLD_ARBITRATED, cycle->agent->entity.title);
	journal_word(journal, "for", action_source(winner, &actions[winner]));
	journal_word(journal, "over", action_source(loser, &actions[loser]));
	journal_end(journal);
}

/* The effectors take one command. Of those that the suppressors have left, priority decides. */
static void
arbitrate(struct cycle *cycle)
{
	struct tourer *agent = cycle->agent;
	enum layer winner = LAYER_COUNT;

	for (size_t i = 0; i < LAYER_COUNT; i++) {
		enum layer layer = agent->parameters->priority[i];

		if (cycle->situation.actions[layer].kind == ACTION_NONE)
			continue;
		if (winner == LAYER_COUNT)
			winner = layer;
		else if (journal_wants(cycle->around->journal, TOLD_ARBITRATED))
			tell_arbitration(cycle, winner, layer);
	}
	agent->action = winner != LAYER_COUNT ? cycle->situation.actions[winner]
	                                      : (struct action){ .kind = ACTION_NONE };
	agent->statistics.reactions += winner == LAYER_R;
}

/* A manoeuvre is what it is about; else a resolution; else the plan's present step. */
static void
note_intention(const struct cycle *cycle)
{
	struct tourer *agent = cycle->agent;
	const struct planner *planner = &agent->planner;
	struct journal *journal = cycle->around->journal;
	enum intention intention = planner->depth > 0 ? planner->stack[planner->depth - 1].intention
	                                              : INTEND_DRIVE_ALONG_PATH;

	if (agent->entity.has_conflict && (agent->said >> MESSAGE_MANOEUVRING & 1) == 0)
		intention = agent->modeller.own.intention;
	if (intention != agent->entity.intention && journal_wants(journal, TOLD_INTENTION)) {
		journal_begin(journal, TOLD_INTENTION, agent->entity.title);
		journal_word(journal, "intention", intention_names[intention]);
		journal_word(journal, "was", intention_names[agent->entity.intention]);
		journal_end(journal);
	}
	agent->entity.intention = intention;
}

void
tourer_decide(struct tourer *agent, struct surroundings *around)
{
	const struct parameters *parameters = agent->parameters;
	struct view views[LAYER_COUNT + 1];
	struct cycle cycle = {
		agent,
		around,
		.situation = { &agent->entity.title, .intentions = agent->intentions,
		               .desire = agent->desire, .models = agent->modeller.others,
		               .model_count = agent->modeller.count },
		.resources = parameters->resources,
	};

	agent->heard = agent->said;
	agent->said = 0;
	agent->entity.has_conflict = false;
	agent->entity.opponent = NULL;
	if (agent->route.seen != agent->entity.lane && (parameters->layers >> LAYER_P & 1))
		plan_keep_up(&cycle);
	else if (agent->route.seen != agent->entity.lane)
		route_signal(&agent->route, &agent->entity, around->timeslice);
	perceive(&cycle, views);
	cycle.situation.intentions = 0;
	cycle.situation.desire = GOAL_REACH_DESTINATION;
	if (parameters->layers >> LAYER_R & 1)
		react(&cycle);
	if (parameters->layers >> LAYER_P & 1)
		plan_ahead(&cycle);
	if (parameters->layers >> LAYER_M & 1)
		reflect(&cycle);
	agent->statistics.suppressed += control_suppress(agent->plan->rules, &cycle.situation,
	                                                 around->journal, &around->scratch);
	arbitrate(&cycle);
	note_intention(&cycle);
	agent->intentions = cycle.situation.intentions;
	agent->desire = cycle.situation.desire;
	agent->statistics.resources += parameters->resources - cycle.resources;
	arena_release(&around->scratch, 0);
}
