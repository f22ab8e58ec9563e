/* tour_drive.c - let the records of the input drive a world's agents, in step with its time. */
#include "base/hash.h"
#include "base/map.h"
#include "term/json_writer.h"
#include "term/yaml.h"
#include "wiring/tour.h"

enum { FIELD_COUNT = 5 };

struct wheel {
	struct diag *diag;
	const struct world *world;
	struct simulation *simulation;
	struct map agents; /* of plans, by name */
	const struct span *names;
	struct buffer texts[FIELD_COUNT];
	double time;
};

static bool
has_name(const void *plan, const void *name)
{
	return span_equal(((const struct agent_plan *)plan)->title.text,
	                  *(const struct span *)name);
}

static const struct agent_plan *
find_agent(struct wheel *wheel, const struct yaml_node *name)
{
	const struct agent_plan *plan =
	    map_find(&wheel->agents, hash_name(name->text), has_name, &name->text);

	if (plan != NULL && plan->driver == DRIVER_STDIN)
		return plan;
	node_fail(wheel->diag, name,
	          plan != NULL ? "`%s` has no `driver: stdin`" : "there is no agent `%s`",
	          name->text.bytes);
	return NULL;
}

/* The fields that are present, as the mapping that a script would have. */
struct entries {
	struct yaml_node mapping, keys[FIELD_COUNT], values[FIELD_COUNT];
};

static void
list_fields(struct wheel *wheel, const struct event *event, struct entries *entries)
{
	entries->mapping = (struct yaml_node){ .kind = NODE_MAPPING, .at = event->at };
	for (size_t i = 0; i < FIELD_COUNT; i++) {
		struct buffer *text = &wheel->texts[i];

		if (!value_exists(event->fields[i]))
			continue;
		text->length = 0;
		if (value_is_atom(event->fields[i]))
			buffer_append(text, value_text(&event->fields[i]));
		else
			json_write(text, event->fields[i]);
		entries->keys[i] = (struct yaml_node){ .text = wheel->names[i] };
		entries->values[i] =
		    (struct yaml_node){ .text = { buffer_string(text), text->length },
			                .next = entries->mapping.first,
			                .key = &entries->keys[i],
			                .at = event->at };
		entries->mapping.first = &entries->values[i];
	}
}

static bool
read_time(struct wheel *wheel, const struct event *event)
{
	double time = instant_as_float(event->time);

	if (event->time.kind == INSTANT_NONE)
		return true;
	if (event->time.kind == INSTANT_DATE || time < wheel->time)
		return diag_error(wheel->diag, event->at,
		                  "expected seconds since the start of the tour, from %g on",
		                  wheel->time);
	wheel->time = time;
	return true;
}

/* Other fields may be there, but not one that is nearly a directive's. */
static bool
check_spelling(const struct wheel *wheel, const struct event *event)
{
	for (struct value list = event_fields(event); value_is_cons(list);
	     list = value_argument(list, 1)) {
		struct value name = value_argument(value_argument(list, 0), 0);

		for (size_t i = 0; i < FIELD_COUNT; i++)
			if (!value_exists(event->fields[i]) &&
			    span_resembles(value_text(&name), wheel->names[i]))
				return diag_error(wheel->diag, event->at,
				                  "`%.*s` is no field here: did you mean `%s`?",
				                  SPAN_ARGS(value_text(&name)),
				                  wheel->names[i].bytes);
	}
	return true;
}

static bool
take_record(void *context, const struct event *event)
{
	struct wheel *wheel = context;
	const struct agent_plan *plan = NULL;
	struct entries entries;
	struct directive directive;

	if (!check_spelling(wheel, event))
		return false;
	list_fields(wheel, event, &entries);

	const struct yaml_node *name = node_find(&entries.mapping, "agent");
	size_t count = node_count(&entries.mapping);
	if (count == 0 && event->time.kind == INSTANT_NONE)
		return diag_error(wheel->diag, event->at,
		                  "this needs a `time`, or an `agent` to direct");
	if (count > 0 && name == NULL)
		return diag_error(wheel->diag, event->at, "this needs an `agent`");
	if (count == 1)
		return diag_error(wheel->diag, event->at,
		                  "this needs a `speed`, `steer` or `lane`");
	if (!read_time(wheel, event) ||
	    !directive_read(&entries.mapping, &directive, wheel->diag) ||
	    (name != NULL && (plan = find_agent(wheel, name)) == NULL) ||
	    !simulation_run(wheel->simulation, wheel->time))
		return false;
	directive.time = wheel->time;
	if (plan != NULL)
		simulation_direct(wheel->simulation, (size_t)(plan - wheel->world->agents.items),
		                  &directive);
	return true;
}

bool
tour_drive(struct cli *cli, const struct world *world, struct simulation *simulation)
{
	const struct span names[FIELD_COUNT] = { SPAN("agent"), SPAN("speed"), SPAN("rate"),
		                                 SPAN("steer"), SPAN("lane") };
	const struct projection fields = { 1U << ROLE_TIME, names, FIELD_COUNT };
	struct wheel wheel = { &cli->diag, world, simulation, .names = names };

	for (size_t i = 0; i < world->agents.count; i++)
		map_add(&wheel.agents, hash_name(world->agents.items[i].title.text),
		        &world->agents.items[i]);
	cli_read(cli, &fields, take_record, &wheel);
	map_free(&wheel.agents);
	for (size_t i = 0; i < FIELD_COUNT; i++)
		buffer_free(&wheel.texts[i]);
	return cli->diag.errors == 0;
}
