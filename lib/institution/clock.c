/* clock.c - the institution's time, as the log moves it and as rules read it. */
#include "base/number.h"
#include "institution/state.h"
#include "logic/raise.h"
#include "term/prolog_writer.h"

/* In seconds: a duration of up to a year that is given as a time is refused. */
enum { LONGEST_SLIP = 366 * 86400 };

static const char sort_the_log[] = "put the log in order with --sort or --reorder DURATION";
static const char order_the_parts[] =
    "the state has got further than this; give each part of the log once, and in order";
static const char start_afresh[] =
    "the state has this part already; put the log in order, and check it from its start with a new state";

static bool
stop_for_setback(struct institution *institution)
{
	struct buffer *text = &institution->scratch;

	if (institution->has_stopped)
		return false;
	institution->has_stopped = true;
	text->length = 0;
	instant_write(text, institution->clock.setback.time);
	return diag_error(institution->diag, institution->clock.setback.at,
	                  "time runs backwards, to %s, and the rules depend on it: %s",
	                  buffer_string(text), institution->clock.mend);
}

bool
clock_read(struct institution *institution)
{
	institution->clock.is_read = true;
	note_reading(institution, NO_VALUE);
	if (LIKELY(institution->clock.setback.at.path == NULL))
		return true;
	budget_spend(&institution->machine.workspace.budget, SPENT_STATE);
	return stop_for_setback(institution);
}

/* A time of no kind counts records, in a log that has shown no other. */
bool
clock_set(struct institution *institution, struct instant time)
{
	struct clock *clock = &institution->clock;
	int order = clock->is_set ? instant_compare(time, clock->now) : 1;

	if (UNLIKELY(order < 0)) {
		if (clock->setback.at.path == NULL) {
			bool was_passed = clock->resumed.kind != INSTANT_NONE &&
			                  instant_compare(time, clock->resumed) < 0;

			clock->setback = institution->here;
			clock->mend = was_passed ? order_the_parts : sort_the_log;
		}
		if (clock->is_read)
			stop_for_setback(institution);
		return false;
	}
	clock->now = time;
	clock->is_set = time.kind != INSTANT_NONE;
	if (!clock->is_set)
		clock->now.kind = INSTANT_NUMBER;
	return order > 0;
}

void
clock_archive(struct archive *archive, struct clock *clock)
{
	clock->now = archive_instant(archive, clock->now);
	clock->is_set = archive_flag(archive, clock->is_set);
	clock->is_read = archive_flag(archive, clock->is_read);
	clock->setback = witness_archive(archive, clock->setback);
	archive_check(archive, clock->now.kind != INSTANT_NONE);
	if (archive->is_loading && clock->is_set)
		clock->resumed = clock->now;
	if (archive->is_loading)
		clock->mend = start_afresh;
}

/* A float is read as its shortest digits, unless rounding has left them too many. */
static bool
float_as_time(double real, struct instant *time)
{
	struct buffer text = { 0 };

	float_write(&text, real);
	if (strlen(strchr(buffer_string(&text), '.')) > 10) {
		text.length = 0;
		buffer_format(&text, "%.9f", real);
	}

	bool is_time = instant_parse_number(buffer_span(&text), time);
	buffer_free(&text);
	return is_time;
}

/* A time that no float holds exactly is an atom of its digits, which arithmetic can read. */
struct value
time_value(struct arena *arena, struct instant time)
{
	struct buffer text = { 0 };
	struct instant back;
	double real;

	if (LIKELY(time.billionths == 0))
		return value_from_integer(arena, time.whole);
	time.kind = INSTANT_NUMBER;
	instant_write(&text, time);

	bool is_exact = float_parse(buffer_span(&text), &real) && float_as_time(real, &back) &&
	                instant_compare(time, back) == 0;
	struct value value =
	    is_exact ? value_from_float(arena, real) : value_atom_copy(arena, buffer_span(&text));
	buffer_free(&text);
	return value;
}

bool
expect_time(struct machine *machine, struct value term, struct instant *time)
{
	struct instant now = institution_of(machine)->clock.now;

	if (value_is_integer(term))
		*time = (struct instant){ .whole = value_integer(term) };
	else if (value_same(term, ATOM("never")))
		*time = END_OF_TIME;
	else if (!(value_is_float(term) && float_as_time(value_float(term), time)) &&
	         !(value_is_atom(term) && instant_parse_number(value_text(&term), time)))
		return expect_type(machine, term, false, "a_time");
	if (UNLIKELY(now.kind == INSTANT_DATE && now.whole > 10 * (int64_t)LONGEST_SLIP &&
	             time->whole < LONGEST_SLIP))
		return raise_refusal(
		    machine,
		    "the log has dates, and this time would be in 1970; for a time that long from now, use deadline/2",
		    term);
	time->kind = now.kind;
	time->offset = now.offset;
	return true;
}

static bool
builtin_now(struct machine *machine, const struct value *arguments)
{
	struct institution *institution = institution_of(machine);

	return clock_read(institution) &&
	       machine_unify(machine, arguments[0],
	                     time_value(machine_heap(machine), institution->clock.now));
}

static bool
expect_duration(struct machine *machine, struct value term, struct duration *duration)
{
	struct buffer *text = &institution_of(machine)->scratch;

	*duration =
	    (struct duration){ value_is_integer(term) ? value_integer(term) : -1, 0, false };
	if (duration->whole >= 0)
		return true;
	if (!expect_atomic(machine, term))
		return false;
	text->length = 0;
	prolog_write_plain(text, term);
	return duration_parse(buffer_span(text), duration) ||
	       raise_domain(machine, "a_duration_such_as_100_or_'1h'", term);
}

/* deadline(Duration, Due) */
static bool
builtin_deadline(struct machine *machine, const struct value *arguments)
{
	struct institution *institution = institution_of(machine);
	struct duration duration;
	struct instant due;

	if (!expect_duration(machine, arguments[0], &duration) || !clock_read(institution))
		return false;

	const char *fault =
	    instant_add(institution->clock.now, duration, institution->options.time_unit, &due);
	if (fault != NULL)
		return raise_refusal(machine, fault, arguments[0]);
	return machine_unify(machine, arguments[1], time_value(machine_heap(machine), due));
}

static bool
set_timer(struct machine *machine, const struct value *arguments, bool waits_past)
{
	struct relation *timers = institution_of(machine)->timers;
	struct instant due;

	if (!expect_time(machine, arguments[0], &due) || !expect_callable(machine, arguments[1]))
		return false;
	if (waits_past)
		due = instant_just_after(due);
	return facts_store(machine, machine->space, timers,
	                   COMPOUND(machine_heap(machine), timers->name, arguments[1]), &due);
}

static bool
builtin_at(struct machine *machine, const struct value *arguments)
{
	return set_timer(machine, arguments, false);
}

static bool
builtin_after(struct machine *machine, const struct value *arguments)
{
	return set_timer(machine, arguments, true);
}

const struct builtin clock_builtins[] = {
	{ "now", 1, builtin_now, BUILTIN_PLAIN },
	{ "deadline", 2, builtin_deadline, BUILTIN_PLAIN },
	{ "at", 2, builtin_at, BUILTIN_PLAIN },
	{ "after", 2, builtin_after, BUILTIN_PLAIN },
	{ 0 },
};
