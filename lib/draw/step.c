/* step.c - choose the words that stand for an event. */
#include "draw/step.h"

#include "draw/lettering.h"
#include "event/mapping.h"
#include "event/record.h"
#include "term/json_writer.h"
#include "term/prolog_writer.h"

enum { TEXT_MAX = 240 };
enum { NAME, DETAIL, SENDER, FIRST_RECEIVER };

/* The texts of a step, end to end. */
struct wording {
	struct buffer raw, clean;
	size_t ends[FIRST_RECEIVER + STEP_RECEIVERS_MAX], count;
};

void
step_write_value(struct buffer *out, struct value value)
{
	if (!value_exists(value))
		return;
	if (value_is_atom(value))
		buffer_append(out, value_text(&value));
	else if (json_term_is_object(value) || (value_is_cons(value) && json_can_write(value)))
		json_write(out, value);
	else
		prolog_write(out, value);
}

struct value
step_next_receiver(struct value *receivers)
{
	struct value all = *receivers;

	*receivers = NO_VALUE;
	if (!value_exists(all) || value_same(all, NIL))
		return NO_VALUE;
	if (!value_is_cons(all))
		return all;
	*receivers = value_argument(all, 1);
	return value_argument(all, 0);
}

static void
end_text(struct wording *wording)
{
	lettering_clean(&wording->clean, buffer_span(&wording->raw), TEXT_MAX);
	wording->ends[wording->count++] = wording->clean.length;
	wording->raw.length = 0;
}

/* A guide's message has its name in two fields: Ask Input. */
static void
write_name(struct buffer *out, const struct event *event)
{
	struct value intent = event_field(event, SPAN("intent"));
	struct value act = event_field(event, SPAN("perf"));
	bool is_guided = value_exists(intent) && value_exists(act);

	if (is_guided) {
		step_write_value(out, intent);
		buffer_append_byte(out, ' ');
	}
	step_write_value(out, is_guided ? act : event->roles[ROLE_NAME]);
}

static bool
is_shown_elsewhere(const struct event *event, struct span name)
{
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (role_fit(role, event->record->options.roles, name, false) != FIT_NONE)
			return true;
	return name_is_among(name, " intent perf ");
}

/* The content, or else the fields that the picture would not show. */
static void
write_detail(struct buffer *out, const struct event *event)
{
	struct value content = event->roles[ROLE_CONTENT];

	if (value_exists(content)) {
		step_write_value(out, value_same(content, NIL) ? NO_VALUE : content);
		return;
	}
	if (value_exists(event->term)) {
		step_write_value(out, value_is_compound(event->term) ? event->term : NO_VALUE);
		return;
	}
	for (struct value rest = event_fields(event);
	     value_is_cons(rest) && out->length <= TEXT_MAX; rest = value_argument(rest, 1)) {
		struct value field = value_argument(rest, 0), name = value_argument(field, 0);

		if (is_shown_elsewhere(event, value_text(&name)))
			continue;
		buffer_append_string(out, out->length > 0 ? ", " : "");
		buffer_append(out, value_text(&name));
		buffer_append_byte(out, '=');
		step_write_value(out, value_argument(field, 1));
	}
}

static void
write_parties(struct wording *wording, const struct event *event)
{
	struct value sender = event->roles[ROLE_SENDER], rest = event->roles[ROLE_RECEIVER], one;

	step_write_value(&wording->raw, step_next_receiver(&sender));
	end_text(wording);
	while (value_exists(one = step_next_receiver(&rest))) {
		size_t others = 0;

		if (wording->count + 1 == COUNT_OF(wording->ends))
			while (value_exists(step_next_receiver(&rest)))
				others++;
		if (others > 0)
			buffer_format(&wording->raw, "(%zu more receivers)", others + 1);
		else
			step_write_value(&wording->raw, one);
		end_text(wording);
	}
}

struct picture_step *
step_new(const struct event *event)
{
	struct wording wording = { 0 };

	write_name(&wording.raw, event);
	end_text(&wording);
	write_detail(&wording.raw, event);
	end_text(&wording);
	write_parties(&wording, event);

	size_t receivers = wording.count - FIRST_RECEIVER;
	struct picture_step *step =
	    memory_allocate(sizeof *step + receivers * sizeof(struct span) + wording.clean.length);
	struct span *firsts[] = { &step->name, &step->detail, &step->sender };
	char *text = (char *)(step->receivers + receivers);

	*step = (struct picture_step){ event->at, event->time, .receiver_count = receivers };
	span_put(text, buffer_span(&wording.clean));
	for (size_t i = 0, start = 0; i < wording.count; start = wording.ends[i++])
		*(i < FIRST_RECEIVER ? firsts[i] : &step->receivers[i - FIRST_RECEIVER]) =
		    span_between(text + start, text + wording.ends[i]);
	buffer_free(&wording.raw);
	buffer_free(&wording.clean);
	return step;
}
