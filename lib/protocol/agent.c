/* agent.c - make an agent, and let its rules hear what the referee accepts. */
#include "protocol/agent.h"

#include <stdlib.h>

#include "event/speech.h"
#include "protocol/playing.h"
#include "term/tuple.h"

static struct value
copy_of(struct agent *agent, struct value value)
{
	return value_exists(value) ? value_copy(&agent->workspace, value, &agent->scratch) : NIL;
}

struct value
agent_term_of(struct agent *agent, const struct standing *standing)
{
	return COMPOUND(&agent->scratch, ATOM("conv"), copy_of(agent, standing->id),
	                copy_of(agent, standing->parties[agent->role]),
	                copy_of(agent, standing->parties[!agent->role]));
}

static void
note_move(void *context, const struct standing *after, const struct move *move)
{
	struct agent *agent = context;

	agent->last.conversation = agent_term_of(agent, after);
	agent->last.act = move->act;
	agent->last.is_final = after->state == STATE_END;
	agent->last.open = agent->last.is_final
	                       ? NULL
	                       : (struct conversation *)((const char *)after -
	                                                 offsetof(struct conversation, standing));
}

bool
agent_ask(struct agent *agent, struct value question,
          bool (*take)(void *context, struct value answer), void *context)
{
	bool is_taken =
	    institution_ask(agent->rules, agent->record, "$agent", question, take, context);

	agent->has_stopped |= institution_has_stopped(agent->rules);
	return is_taken;
}

void
agent_note_end(struct agent *agent)
{
	if (agent->last.is_final)
		agent_ask(agent, COMPOUND(&agent->scratch, ATOM("ended"), agent->last.conversation),
		          NULL, NULL);
	agent->last.is_final = false;
}

struct placement
agent_foresee(struct agent *agent, const struct message *message, const struct move **opener)
{
	struct placement placing = { &agent->referee->open, &agent->referee->roster, message,
		                     .named = agent->standard };

	placing_find(&placing);
	*opener = placing.move == NULL ? placing_opener(&placing) : NULL;
	return placing;
}

static bool
pass_over(struct agent *agent, const struct message *message, const char *why)
{
	complain_of_stray(&agent->referee->complaints, VERDICT_WARNING, "not-played", NO_VALUE,
	                  message, why);
	return true;
}

static void
tell_rules(struct agent *agent, const struct message *message)
{
	struct arena *scratch = &agent->scratch;
	struct value content = agent->record->roles[ROLE_CONTENT];

	agent_ask(agent,
	          COMPOUND(scratch, ATOM("heard"), agent->last.conversation, agent->last.act,
	                   value_exists(content) ? content : NIL,
	                   value_exists(message->reply_with)
	                       ? value_cons(scratch, message->reply_with, NIL)
	                       : NIL),
	          NULL, NULL);
}

static bool
hear(void *context, const struct message *message)
{
	struct agent *agent = context;
	struct referee *referee = agent->referee;
	const struct move *opener;

	if (!value_exists(message->sender) || !value_exists(message->receiver))
		return referee_take(referee, message);
	if (agent->options.name != NULL && !ground_equal(message->receiver, agent->name))
		return true;
	if (value_exists(message->protocol) &&
	    roster_find(&referee->roster, message->protocol) != agent->standard)
		return pass_over(agent, message, " is under another protocol, and is not answered");

	struct placement placing = agent_foresee(agent, message, &opener);
	if (placing.fault != NULL)
		return referee_take(referee, message);
	if (placing.move != NULL ? placing.move->from == agent->role
	                         : opener != NULL && agent->role == INITIATOR)
		return pass_over(agent, message, " is for the other role, and is not answered");
	agent->last.conversation = NO_VALUE;
	agent->last.open = NULL;
	if (!referee_take(referee, message))
		return false;

	struct value conversation = agent->last.conversation, id = message->conversation;
	if (value_exists(conversation)) {
		id = value_argument(conversation, 0);
		tell_rules(agent, message);
		agent_note_end(agent);
	}
	/* A fault, too, may be the last of several answers. */
	agent_reply(agent, value_same(id, NIL) ? NO_VALUE : id,
	            agent->role == INITIATOR ? message->receiver : message->sender,
	            agent->last.open);
	return !agent->has_stopped;
}

static bool
find_role(struct agent *agent, const struct protocol *protocol)
{
	const struct span *roles = protocol->roles;

	if (!party_named(roles, span_of(agent->options.role), &agent->role))
		return diag_error(agent->diag, NOWHERE,
		                  "--play: the roles of %.*s are %.*s and %.*s",
		                  SPAN_ARGS(protocol->name), SPAN_ARGS(roles[INITIATOR]),
		                  SPAN_ARGS(roles[PARTICIPANT]));
	agent->name =
	    value_atom(&agent->lasting, agent->options.name != NULL ? span_of(agent->options.name)
	                                                            : roles[agent->role]);
	return true;
}

static bool
load_rules(struct agent *agent, struct verdicts *verdicts)
{
	const struct institution_options options = {
		.time_unit = agent->options.referee.time_unit,
		.max_steps = DEFAULT_MAX_STEPS,
		.max_event_memory = DEFAULT_MAX_EVENT_MEMORY,
		.max_memory = agent->options.referee.max_memory,
		.listener = turns_listener(&agent->turns),
	};

	turns_begin(&agent->turns, &agent->referee->open, agent->role);
	agent->rules = institution_new(&options, agent->post->out, agent->diag);
	institution_use(agent->rules, "agent");
	institution_load(agent->rules, agent->options.rules_path);
	return institution_link(agent->rules) && institution_start(agent->rules, verdicts);
}

static bool
can_be_played(const struct protocol *protocol, struct diag *diag)
{
	return protocol->exchange == NULL ||
	       diag_error(diag, NOWHERE, "--play needs a protocol of moves, and %.*s has questions",
	                  SPAN_ARGS(protocol->name));
}

struct agent *
agent_new(struct protocol *protocol, const struct agent_options *options, struct post *post,
          struct verdicts *verdicts, struct diag *diag)
{
	struct agent *agent = memory_allocate(sizeof *agent);

	*agent = (struct agent){ *options, .post = post, .diag = diag };
	agent->options.referee.moved = note_move;
	agent->options.referee.take = hear;
	agent->options.referee.context = agent;
	agent->referee = referee_new(&agent->options.referee, verdicts, diag);
	if (!referee_adopt(agent->referee, protocol) || !can_be_played(protocol, diag) ||
	    !find_role(agent, protocol) || !load_rules(agent, verdicts)) {
		agent_free(agent);
		return NULL;
	}
	agent->standard = agent->referee->roster.standards.items[0];
	return agent;
}

void
agent_free(struct agent *agent)
{
	if (agent == NULL)
		return;
	if (agent->rules != NULL)
		institution_free(agent->rules);
	referee_free(agent->referee);
	turns_free(&agent->turns);
	arena_free(&agent->lasting);
	arena_free(&agent->scratch);
	workspace_free(&agent->workspace);
	buffer_free(&agent->text);
	free(agent);
}

struct projection
agent_projection(void)
{
	struct projection projection = referee_projection;

	projection.roles |= 1U << ROLE_CONTENT;
	return projection;
}

bool
agent_start(struct agent *agent)
{
	agent_open(agent);
	return !agent->has_stopped && !agent->is_done;
}

/* Time may have settled any conversation. They are listed first, as replies may close them. */
static void
reply_in_all(struct agent *agent)
{
	struct value groups = NIL, *end = &groups;

	for (const struct link *link = agent->referee->open.all; link != NULL; link = link->next) {
		const struct standing *standing = &((const struct conversation *)link)->standing;

		if (value_exists(standing->id))
			value_list_append(&agent->scratch, &end, agent_term_of(agent, standing));
	}
	for (; value_is_cons(groups); groups = value_argument(groups, 1)) {
		struct value conversation = value_argument(groups, 0);

		agent_reply(agent, value_argument(conversation, 0),
		            value_argument(conversation, agent->role == INITIATOR ? 1 : 2), NULL);
	}
}

bool
agent_step(struct agent *agent, const struct event *event)
{
	arena_release(&agent->scratch, 0);
	agent->record = event;
	turns_note_record(&agent->turns);
	agent->has_stopped |= !referee_step(agent->referee, event);
	if (!agent->has_stopped && speech_is_timer(event))
		reply_in_all(agent);
	if (!agent->has_stopped)
		agent_open(agent);
	agent->record = NULL;
	return !agent->has_stopped && !agent->is_done;
}

bool
agent_is_done(const struct agent *agent)
{
	return agent->is_done;
}

void
agent_end(struct agent *agent, struct instant end_time)
{
	referee_end(agent->referee, end_time);
	institution_end(agent->rules, end_time);
}
