/* agenda.c - fold what an event's name decides, and list what is left. */
#include "temporal/agenda.h"

#include <stdlib.h>

#include "temporal/aggregate.h"
#include "temporal/delta.h"
#include "temporal/duty.h"
#include "temporal/past.h"
#include "temporal/stage.h"
#include "temporal/view.h"

enum { OTHER_NAMES_MAX = 10000 };

static uint64_t
agenda_hash(const struct monitor *monitor, struct value name)
{
	return tuple_hash(monitor->memory.seed, &name, 1);
}

static struct agenda *
agenda_new(struct monitor *monitor, struct value name, bool is_known)
{
	struct agenda *agenda = arena_allocate(&monitor->graph.arena, sizeof *agenda);

	*agenda =
	    (struct agenda){ .name = value_copy(&monitor->workspace, name, &monitor->graph.arena),
		             .is_known = is_known };
	map_add(&monitor->agendas, agenda_hash(monitor, name), agenda);
	return agenda;
}

struct agenda *
agenda_declare(struct monitor *monitor, struct value name)
{
	struct agenda *agenda =
	    map_find(&monitor->agendas, agenda_hash(monitor, name), agenda_has_name, &name);

	return agenda != NULL ? agenda : agenda_new(monitor, name, true);
}

static enum truth
folded(const uint8_t *truths, struct edge edge)
{
	return truth_flip(truths[edge.node->number], edge.negated);
}

/* The truth of a node at every step that has this agenda. truths has its children's, by number. */
static enum truth
fold(const struct monitor *monitor, const struct agenda *agenda, const struct node *node,
     const uint8_t *truths)
{
	if (node->kind == NODE_TRUE)
		return TRUTH_YES;
	if (monitor->options.without_plans || agenda->is_broad ||
	    (node->is_word && agenda == &monitor->nameless))
		return TRUTH_OPEN;
	if (node->kind == NODE_PATTERN && node->agenda != NULL && node->agenda != agenda)
		return TRUTH_NO;
	if (node->is_word)
		return TRUTH_YES;
	if (node->kind == NODE_EXISTS && folded(truths, node->right) == TRUTH_NO)
		return TRUTH_NO;
	if (node->kind != NODE_AND)
		return TRUTH_OPEN;
	return truth_and(folded(truths, node->left), folded(truths, node->right));
}

static void
add(struct agenda *agenda, struct chore chore)
{
	*ARRAY_PUSH(agenda->chores) = chore;
}

/* The stage that brings it up to date. The live one records for all. */
static const struct stage *
keeper_of(const struct node *node)
{
	if (node->kind == NODE_AHEAD)
		return node->right.node->stage;
	return node->kind < NODE_COUNT ? NULL : node->stage;
}

/* Whether it takes note of a step only when all else has read it. */
static bool
comes_last(const struct node *node)
{
	return node->is_strict && node->kind != NODE_AHEAD;
}

static void
add_remembering(struct agenda *agenda, struct node *node, const uint8_t *truths)
{
	struct chore chore = { history_note, .node = node };

	if (keeper_of(node) != agenda->stage)
		return;
	if (node->kind < NODE_COUNT) {
		if (truths[node->number] != TRUTH_NO)
			add(agenda, chore);
		return;
	}
	chore.run = node->kind == NODE_AGGREGATE     ? aggregate_update
	            : node->kind == NODE_AHEAD       ? ahead_update
	            : node->kind == NODE_VIEW        ? view_update
	            : node->keeping == KEPT_IN_TABLE ? past_update_table
	            : node->is_flag                  ? past_update_flag
	                                             : past_update_window;
	chore.may_break = node->kind == NODE_SINCE && folded(truths, node->left) != TRUTH_YES;
	chore.may_add = folded(truths, node->right) != TRUTH_NO;
	chore.is_sure = folded(truths, node->right) == TRUTH_YES;
	if (chore.may_break || chore.may_add || !node_is_past(node))
		add(agenda, chore);
}

static void
add_waking(const struct monitor *monitor, struct agenda *agenda, const uint8_t *truths)
{
	size_t before = agenda->chores.count;

	for (size_t i = 0; i < monitor->stimuli.count; i++) {
		struct stimulus *stimulus = monitor->stimuli.items[i];
		enum truth truth = folded(truths, stimulus->edge);

		if (truth != TRUTH_NO && stimulus->is_awaited &&
		    stimulus->edge.node->stage == agenda->stage)
			add(agenda, (struct chore){ waking_stir, .stimulus = stimulus,
			                            .is_sure = truth == TRUTH_YES });
	}
	if (agenda->chores.count > before)
		add(agenda, (struct chore){ .run = duty_move_woken });
}

static void
add_rule(struct agenda *agenda, struct watched_rule *rule, const uint8_t *truths)
{
	enum truth trigger =
	    folded(truths, rule->has_premise ? rule->premise : edge_not(rule->body));
	bool is_plain = rule->body.node->variables == 0 &&
	                !(rule->has_premise && rule->premise.node->has_future);

	if (!rule->is_repeated || rule->stage != agenda->stage)
		return;
	if (rule->is_viewed)
		add(agenda,
		    (struct chore){ duty_begin_viewed_rule, .rule = rule, .begins_rule = true });
	else if (trigger != TRUTH_NO)
		add(agenda, (struct chore){ is_plain ? duty_begin_plain_rule : duty_begin_rule,
		                            .rule = rule,
		                            .is_sure = !rule->has_premise || trigger == TRUTH_YES,
		                            .begins_rule = true });
}

/* In the order that state.h gives. Of the strict past operators the outer come first, since
 * they read the inner ones as they stood at this step. */
static void
add_chores(struct monitor *monitor, struct agenda *agenda, const uint8_t *truths)
{
	bool records = monitor->keeps_history && agenda->stage == NULL;

	if (records)
		add(agenda, (struct chore){ .run = history_begin_step });
	for (size_t i = 0; i < monitor->changing.count; i++)
		if (monitor->changing.items[i]->is_watched &&
		    monitor->changing.items[i]->stage == agenda->stage)
			add(agenda,
			    (struct chore){ delta_begin_step, .node = monitor->changing.items[i] });
	for (size_t i = 0; i < monitor->remembering.count; i++)
		if (!comes_last(monitor->remembering.items[i]))
			add_remembering(agenda, monitor->remembering.items[i], truths);
	add_waking(monitor, agenda, truths);
	if (monitor->has_first_step)
		add(agenda, (struct chore){ .run = duty_begin_trace });
	for (size_t i = 0; i < monitor->rule_count; i++)
		add_rule(agenda, &monitor->rules[i], truths);
	for (size_t i = monitor->remembering.count; i > 0; i--)
		if (comes_last(monitor->remembering.items[i - 1]))
			add_remembering(agenda, monitor->remembering.items[i - 1], truths);
	if (records && monitor->graph.stages.count > 0)
		add(agenda, (struct chore){ .run = stage_follow });
	if (records)
		add(agenda, (struct chore){ .run = history_end_step });
	add(agenda, (struct chore){ 0 });
}

static const struct agenda *
filled(struct monitor *monitor, struct agenda *agenda)
{
	if (agenda->followed != NULL)
		return agenda;

	uint8_t *truths = memory_allocate(monitor->graph.nodes.count);
	for (size_t i = 0; i < monitor->graph.nodes.count; i++) {
		struct node *node = monitor->graph.nodes.items[i];

		truths[i] = (uint8_t)fold(monitor, agenda, node, truths);
		if (node->kind == NODE_PATTERN && truths[i] != TRUTH_NO &&
		    (node->visits & (VISITED_LIVE | VISITED_REPLAYED)))
			*ARRAY_PUSH(agenda->patterns) = node;
	}
	add_chores(monitor, agenda, truths);
	free(truths);
	return agenda->followed = agenda;
}

const struct agenda *
agenda_for_broad_step(struct monitor *monitor)
{
	monitor->broad.is_broad = true;
	return filled(monitor, &monitor->broad);
}

static const struct agenda *
agenda_for_stage(struct monitor *monitor, struct stage *stage)
{
	if (stage->agenda == NULL) {
		stage->agenda = arena_allocate(&monitor->graph.arena, sizeof *stage->agenda);
		*stage->agenda = (struct agenda){ .stage = stage, .is_broad = true };
	}
	return filled(monitor, stage->agenda);
}

void
agenda_run_broad(struct monitor *monitor)
{
	monitor->agenda = monitor->stage != NULL ? agenda_for_stage(monitor, monitor->stage)
	                                         : agenda_for_broad_step(monitor);
	for (const struct chore *chore = monitor->agenda->chores.items; chore->run != NULL; chore++)
		if (!chore->begins_rule || monitor->step != monitor->beyond)
			chore->run(monitor, chore);
}

/* A name that no rule has is remembered only so that it is told of once. */
const struct agenda *
agenda_meet(struct monitor *monitor, struct value name)
{
	if (!value_exists(name))
		return filled(monitor, &monitor->nameless);

	struct agenda *agenda =
	    map_find(&monitor->agendas, agenda_hash(monitor, name), agenda_has_name, &name);
	if (agenda == NULL && (!value_is_atom(name) || monitor->names_met++ >= OTHER_NAMES_MAX))
		return filled(monitor, &monitor->unknown);
	if (agenda == NULL)
		agenda = agenda_new(monitor, name, false);
	*agenda_recent(monitor, name) = agenda;
	if (agenda->followed != NULL)
		return agenda->followed;
	if (monitor->options.meet != NULL)
		monitor->options.meet(monitor->options.context, name);
	return agenda->followed = filled(monitor, agenda->is_known ? agenda : &monitor->unknown);
}

static void
agenda_free(struct agenda *agenda)
{
	free(agenda->chores.items);
	free(agenda->patterns.items);
}

void
agenda_free_all(struct monitor *monitor)
{
	for (size_t i = 0; i < monitor->agendas.capacity; i++)
		if (monitor->agendas.slots[i].item != NULL)
			agenda_free(monitor->agendas.slots[i].item);
	for (size_t i = 0; i < monitor->graph.stages.count; i++)
		if (monitor->graph.stages.items[i]->agenda != NULL)
			agenda_free(monitor->graph.stages.items[i]->agenda);
	agenda_free(&monitor->broad);
	agenda_free(&monitor->nameless);
	agenda_free(&monitor->unknown);
	map_free(&monitor->agendas);
}
