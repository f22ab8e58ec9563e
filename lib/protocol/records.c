/* records.c - make messages of the records of a log. */
#include "bundled/bundled.h"
#include "event/speech.h"
#include "protocol/refereeing.h"

enum {
	FIELD_PROTOCOL,
	FIELD_REPLY_WITH,
	FIELD_IN_REPLY_TO,
	FIELD_REPLY_BY,
	FIELD_INTENT,
	FIELD_COUNT
};

/* Records are searched only so often for near spellings of a protocol's fields. */
enum { LOOKS_MAX = 1000 };

/* All of them in each of the usual spellings, one spelling after another. */
static const struct span paths[] = {
	STATIC_SPAN("protocol"),      STATIC_SPAN("reply-with"),
	STATIC_SPAN("in-reply-to"),   STATIC_SPAN("reply-by"),
	STATIC_SPAN("intent"),        STATIC_SPAN("metadata.protocol"),
	STATIC_SPAN("reply_with"),    STATIC_SPAN("in_reply_to"),
	STATIC_SPAN("reply_by"),      STATIC_SPAN("X-intent"),
	STATIC_SPAN("protocol_name"), STATIC_SPAN("replyWith"),
	STATIC_SPAN("inReplyTo"),     STATIC_SPAN("replyBy"),
	STATIC_SPAN("x-intent"),      STATIC_SPAN("protocolName"),
	STATIC_SPAN("ReplyWith"),     STATIC_SPAN("InReplyTo"),
	STATIC_SPAN("ReplyBy"),       STATIC_SPAN("metadata.intent"),
	STATIC_SPAN("Protocol"),      STATIC_SPAN("Reply-With"),
	STATIC_SPAN("In-Reply-To"),   STATIC_SPAN("Reply-By"),
	STATIC_SPAN("Intent"),        STATIC_SPAN("PROTOCOL"),
	STATIC_SPAN("REPLY_WITH"),    STATIC_SPAN("IN_REPLY_TO"),
	STATIC_SPAN("REPLY_BY"),      STATIC_SPAN("INTENT"),
};

const struct projection referee_projection = { 1U << ROLE_NAME | 1U << ROLE_TIME |
	                                           1U << ROLE_SENDER | 1U << ROLE_RECEIVER |
	                                           1U << ROLE_CONVERSATION,
	                                       paths, COUNT_OF(paths) };

/* message_field() has its own ways to `content` and `case`. */
static void
project(struct referee *referee, struct span path)
{
	for (size_t i = 0; i < referee->paths.count; i++)
		if (span_equal(referee->paths.items[i], path))
			return;
	if (path.length > 0 && !span_equal(path, SPAN("content")) &&
	    !span_equal(path, SPAN("case")))
		*ARRAY_PUSH(referee->paths) = path;
}

const struct projection *
referee_project(struct referee *referee)
{
	for (size_t i = 0; i < COUNT_OF(paths); i++)
		project(referee, paths[i]);
	for (size_t i = 0; i < referee->roster.adopted_count; i++) {
		const struct protocol *protocol = referee->roster.standards.items[i]->protocol;

		for (size_t j = 0; j < protocol->guards.vocabulary.paths.count; j++)
			project(referee, protocol->guards.vocabulary.paths.items[j]);
		for (size_t j = 0; j < protocol->recipes.count; j++)
			for (size_t part = 0; part < PART_COUNT; part++)
				project(referee, protocol->recipes.items[j].parts[part].path);
	}
	referee->projection = (struct projection){ referee_projection.roles, referee->paths.items,
		                                   referee->paths.count };
	return &referee->projection;
}

static struct value
field_of(const struct event *event, size_t field)
{
	while (!value_exists(event->fields[field]) && field + FIELD_COUNT < COUNT_OF(paths))
		field += FIELD_COUNT;
	return event->fields[field];
}

/* JSON may give an agent as an object, with its addresses. It is known by its name. */
static struct value
agent_of(struct value agent)
{
	if (!value_has_functor(agent, ATOM("json"), 1))
		return agent;
	for (struct value list = value_argument(agent, 0); value_is_cons(list);
	     list = value_argument(list, 1)) {
		struct value pair = value_argument(list, 0);

		if (value_arity(pair) == 2 && value_same(value_argument(pair, 0), ATOM("name")))
			return value_argument(pair, 1);
	}
	return agent;
}

static bool
is_given_by_referee(struct value path)
{
	return value_is_named(path, "initiator") || value_is_named(path, "participant") ||
	       value_is_named(path, "state");
}

static void
watch_book(struct referee *referee, const struct rulebook *book, const struct message *message)
{
	for (size_t i = 0; i < book->vocabulary.used.count; i++) {
		const struct symbol *symbol = book->vocabulary.used.items[i];

		if (!(symbol->usages & USED_AS_FIELD) || is_given_by_referee(symbol->atom))
			continue;

		struct sought *sought = typos_await(&referee->typos, symbol->atom, SOUGHT_FIELD,
		                                    location_at(symbol->source->path, 0, 0));
		if (sought->at.line == 0)
			sought->at = source_locate(symbol->source, symbol->offset);
		sought->is_seen = sought->is_seen ||
		                  value_exists(message_field(message, value_text(&symbol->atom)));
		if (!sought->is_seen && message->event != NULL && referee->looks++ < LOOKS_MAX)
			typos_see_fields(&referee->typos, event_fields(message->event), false);
	}
}

void
records_watch(struct referee *referee, const struct protocol *protocol,
              const struct message *message)
{
	watch_book(referee, &protocol->guards, message);
	watch_book(referee, &protocol->rules, message);
}

/* FIPA's base heeds in-reply-to where there is one, and a log is no worse for having none. */
static bool
is_dispensable(const struct sought *sought)
{
	return !sought->is_seen && !sought_is_suspect(sought) && sought->at.path != NULL &&
	       strcmp(sought->at.path, bundled_find("bases", "fipa")->source.path) == 0;
}

void
records_report_unseen(struct referee *referee)
{
	struct typos *typos = &referee->typos;
	size_t kept = 0;

	for (size_t i = 0; i < typos->sought.count; i++)
		if (!is_dispensable(typos->sought.items[i]))
			typos->sought.items[kept++] = typos->sought.items[i];
	typos->sought.count = kept;
	typos_report(typos, referee->complaints.verdicts);
}

static void
derive(const struct recipe *recipe, struct message *message)
{
	const struct message record = *message;
	struct value *parts[PART_COUNT] = { &message->act,        &message->sender,
		                            &message->receiver,   &message->conversation,
		                            &message->intent,     &message->reply_with,
		                            &message->in_reply_to };

	for (size_t i = 0; i < PART_COUNT; i++)
		if (recipe->parts[i].path.length > 0)
			*parts[i] = message_field(&record, recipe->parts[i].path);
		else if (value_exists(recipe->parts[i].constant))
			*parts[i] = recipe->parts[i].constant;
}

/* By the first that fits. False if none does. */
static bool
follow_recipe(const struct protocol *protocol, struct message *message, const char **fault)
{
	for (size_t i = 0; i < protocol->recipes.count; i++) {
		const struct recipe *recipe = &protocol->recipes.items[i];

		if (recipe->guard == NULL || guard_holds(recipe->guard, message, NULL, fault)) {
			derive(recipe, message);
			return true;
		}
	}
	return false;
}

/* Those of the protocols that -p names; or for what is else no message, of one that claims it. */
static bool
follow_recipes(struct referee *referee, struct message *message)
{
	struct roster *roster = &referee->roster;
	const char *fault = NULL;
	bool is_read = false;

	for (size_t i = 0; i < roster->adopted_count && !is_read; i++)
		is_read = follow_recipe(roster->standards.items[i]->protocol, message, &fault);

	const struct standard *claimant =
	    is_read || value_exists(message->act) ? NULL : roster_find_claimant(roster, message);
	if (claimant != NULL && follow_recipe(claimant->protocol, message, &fault))
		message->protocol =
		    value_atom(&referee->open.workspace.heap, claimant->protocol->name);
	return fault == NULL || diag_error(referee->diag, message->where.at, "%s", fault);
}

static bool
is_whole(struct referee *referee, const struct message *message)
{
	if (!event_expect_ground(message->event, referee->diag))
		return false;
	return value_exists(message->act) ||
	       diag_error(referee->diag, message->where.at,
	                  "this record has no act: say which field holds it with --name");
}

static bool
take(struct referee *referee, const struct message *message)
{
	const struct referee_options *options = &referee->options;

	return options->take != NULL ? options->take(options->context, message)
	                             : referee_take(referee, message);
}

/* A message without a time has the last one that the log gave. */
bool
referee_step(struct referee *referee, const struct event *event)
{
	const struct value *roles = event->roles;
	struct message message = { { event->at, event->time.kind != INSTANT_NONE ? event->time
		                                                                 : referee->now },
		                   roles[ROLE_NAME],
		                   agent_of(roles[ROLE_SENDER]),
		                   agent_of(roles[ROLE_RECEIVER]),
		                   roles[ROLE_CONVERSATION],
		                   field_of(event, FIELD_PROTOCOL),
		                   field_of(event, FIELD_REPLY_WITH),
		                   field_of(event, FIELD_IN_REPLY_TO),
		                   field_of(event, FIELD_REPLY_BY),
		                   event,
		                   NIL,
		                   field_of(event, FIELD_INTENT),
		                   referee->paths.count > 0 ? &referee->projection : NULL };

	if (speech_is_timer(event))
		return deadline_pass(referee, &message.where, event->time);
	arena_release(&referee->open.workspace.heap, 0);
	if (!follow_recipes(referee, &message) || !is_whole(referee, &message))
		return false;
	if (!value_is_cons(message.receiver))
		return take(referee, &message);
	for (struct value list = message.receiver; value_is_cons(list);
	     list = value_argument(list, 1)) {
		message.receiver = agent_of(value_argument(list, 0));
		if (!take(referee, &message))
			return false;
	}
	return true;
}
