/* observe.c - check each row of a trajectory, and keep the signals in step with the rows. */
#include "wiring/observe.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "term/arithmetic.h"
#include "term/json_writer.h"
#include "tour/network.h"
#include "tour/observer.h"
#include "wiring/columns.h"

/* A map is judged by the first so many rows, if they are of at least so many vehicles. */
enum { TRIAL_ROWS = 500, TRIAL_VEHICLES = 3 };

#define METRES_MAX 1e8
#define SPEED_MAX 1e3

/* A stream of rows, and the last time in it. */
struct feed {
	struct columns columns;
	struct instant time;
};

struct session {
	struct cli *cli;
	const struct observe_settings *settings;
	struct journal journal;
	struct signals *signals;
	struct observer *observer;
	struct buffer text, colours;

	struct feed rows, states;
	struct reader *state_reader; /* NULL if there is none, or no more in it */
	const struct event *state;   /* read, but still to come; or NULL */

	uint64_t row_count, strays; /* rows, and those of them that are off the map */
	struct location first_stray;
	bool is_map_judged;
};

/* Numbers are seconds, unless --time-unit or their size says otherwise. */
static double
seconds_of(const struct session *session, struct instant time)
{
	struct instant later;

	if (instant_add(time, (struct duration){ 1, 0, true }, session->cli->input.time_unit,
	                &later) != NULL)
		return instant_as_float(time);
	return instant_as_float(time) / (double)(later.whole - time.whole);
}

static bool
check_time(struct session *session, const struct feed *feed, const struct event *event)
{
	struct diag *diag = &session->cli->diag;

	if (event->time.kind == INSTANT_NONE)
		return diag_error(diag, event->at, "this row has no time");
	if (feed->time.kind != INSTANT_NONE && instant_compare(event->time, feed->time) < 0)
		return diag_error(diag, event->at, "time runs backwards here%s",
		                  feed == &session->rows ? ": use --sort or --reorder" : "");
	return true;
}

/* It dies at the next call, or with the value. */
static struct span
text_of(struct session *session, const struct value *value)
{
	if (value_is_atom(*value))
		return value_text(value);
	session->text.length = 0;
	json_write(&session->text, *value);
	return buffer_span(&session->text);
}

static bool
take_state(struct session *session, const struct event *event)
{
	struct diag *diag = &session->cli->diag;
	struct value values[COLUMN_COUNT];

	columns_find(&session->states.columns, event, values);
	if (!value_exists(values[COLUMN_ID]) || !value_exists(values[COLUMN_STATE]))
		return diag_error(diag, event->at,
		                  "a signal state needs a time, an id and a state");

	struct span name = text_of(session, &values[COLUMN_ID]);
	const struct light *light = signals_find(session->signals, name);
	if (light == NULL)
		return diag_error(diag, event->at, "%s has no light '%.*s'", session->settings->map,
		                  SPAN_ARGS(name));

	struct span state = text_of(session, &values[COLUMN_STATE]);
	unsigned char *colours = (unsigned char *)buffer_reserve(&session->colours, state.length);
	if (state.length < light->link_count || !network_read_colours(state, colours))
		return diag_error(diag, event->at,
		                  "'%.*s' is not a state of this light's %zu signals",
		                  SPAN_ARGS(state), light->link_count);
	signals_see(session->signals, light, colours, seconds_of(session, event->time));
	return true;
}

/* Takes the signal states up to the time of a row, and none after. */
static bool
catch_up(struct session *session, const struct event *row)
{
	for (; session->state_reader != NULL; session->state = NULL) {
		enum read_status status = session->state != NULL
		                              ? READ_EVENT
		                              : reader_next(session->state_reader, &session->state);
		if (status != READ_EVENT) {
			reader_close(session->state_reader);
			session->state_reader = NULL;
			return status == READ_END;
		}

		const struct event *state = session->state;
		if (!check_time(session, &session->states, state))
			return false;
		if (state->time.kind != row->time.kind)
			return diag_error(
			    &session->cli->diag, state->at,
			    "signals and trajectories must both have dates, or both numbers");
		if (instant_compare(state->time, row->time) > 0)
			break;
		session->states.time = state->time;
		if (!take_state(session, state))
			return false;
	}
	return true;
}

static bool
begin_frame(struct session *session, const struct event *event)
{
	struct buffer *json = &session->text;

	if (session->rows.time.kind != INSTANT_NONE)
		observer_end(session->observer);
	session->rows.time = event->time;
	json->length = 0;
	json_write_instant(json, event->time);
	journal_set_time(&session->journal, buffer_span(json));
	observer_begin(session->observer, seconds_of(session, event->time));
	return catch_up(session, event);
}

/* NAN if it is absent. */
static bool
read_number(struct session *session, const struct event *event, const struct value *value,
            const char *name, double most, double *real)
{
	struct number number;

	*real = NAN;
	if (!value_exists(*value))
		return true;
	if (number_of_value(*value, &number))
		*real = number.is_float ? number.real : (double)number.integer;
	if (fabs(*real) <= most)
		return true;

	struct span text = text_of(session, value);
	return diag_error(&session->cli->diag, event->at, "%s is '%.*s', which is %s", name,
	                  SPAN_ARGS(text), isnan(*real) ? "not a number" : "too large");
}

static bool
refuse_degrees(struct session *session, const struct event *event)
{
	return diag_error(&session->cli->diag, event->at,
	                  "these are longitudes and latitudes: give x and y in the map's metres");
}

static bool
read_sighting(struct session *session, const struct event *event, const struct value *values,
              struct vehicle_sighting *sighting)
{
	static const char *const needed[] = { "id", "x", "y" };
	double angle;

	if (!value_exists(values[COLUMN_X]) && value_exists(values[COLUMN_LONGITUDE]))
		return refuse_degrees(session, event);
	for (enum trajectory_column column = 0; column < COUNT_OF(needed); column++)
		if (!value_exists(values[column]))
			return diag_error(&session->cli->diag, event->at,
			                  "this row has no %s: a trajectory has time, id, x and y",
			                  needed[column]);
	if (!read_number(session, event, &values[COLUMN_X], "x", METRES_MAX,
	                 &sighting->pose.at.x) ||
	    !read_number(session, event, &values[COLUMN_Y], "y", METRES_MAX,
	                 &sighting->pose.at.y) ||
	    !read_number(session, event, &values[COLUMN_ANGLE], "angle", METRES_MAX, &angle) ||
	    !read_number(session, event, &values[COLUMN_SPEED], "speed", SPEED_MAX,
	                 &sighting->speed))
		return false;
	if (sighting->speed < 0)
		return diag_error(&session->cli->diag, event->at, "speed is %g, which is below 0",
		                  sighting->speed);
	sighting->pose.heading = (90 - angle) * M_PI / 180;
	sighting->name = text_of(session, &values[COLUMN_ID]);
	return true;
}

static bool
judge_map(struct session *session)
{
	if (session->is_map_judged || observer_count(session->observer) < TRIAL_VEHICLES)
		return true;
	session->is_map_judged = true;
	return 4 * session->strays <= 3 * session->row_count ||
	       diag_error(&session->cli->diag, session->first_stray,
	                  "this row is on no lane of %s, nor are %" PRIu64 " of the first %" PRIu64
	                  ": is it the right map, and are x and y in its metres?",
	                  session->settings->map, session->strays, session->row_count);
}

/* SUMO records people too, and its xml2csv writes a row for a time at which there was nobody. */
static bool
is_no_vehicle(const struct event *event, const struct value *values)
{
	struct value kind = values[COLUMN_EVENT];

	if (value_exists(kind) &&
	    (value_is_named(kind, "person") || value_is_named(kind, "container")))
		return true;
	return !value_exists(values[COLUMN_ID]) && !value_exists(values[COLUMN_X]) &&
	       value_exists(event_field(event, SPAN("timestep_time")));
}

static bool
take_row(void *context, const struct event *event)
{
	struct session *session = context;
	struct value values[COLUMN_COUNT];
	struct vehicle_sighting sighting = { 0 };

	columns_find(&session->rows.columns, event, values);
	if (is_no_vehicle(event, values))
		return true;
	if (!check_time(session, &session->rows, event))
		return false;
	if ((session->rows.time.kind == INSTANT_NONE ||
	     (instant_compare(event->time, session->rows.time) > 0 &&
	      seconds_of(session, event->time) > seconds_of(session, session->rows.time))) &&
	    !begin_frame(session, event))
		return false;
	if (!read_sighting(session, event, values, &sighting))
		return false;

	enum sighting_status status = observer_see(session->observer, &sighting);
	if (status == SIGHTED_IN_DEGREES)
		return refuse_degrees(session, event);
	if (status == SIGHTED_TWICE)
		return diag_error(&session->cli->diag, event->at,
		                  "vehicle '%.*s' has a row for this time already",
		                  SPAN_ARGS(sighting.name));
	if (status == SIGHTED_OFF_MAP && session->strays++ == 0)
		session->first_stray = event->at;
	return ++session->row_count < TRIAL_ROWS || judge_map(session);
}

static void
read_all(struct session *session)
{
	struct cli *cli = session->cli;
	char *path = (char *)session->settings->signals;
	struct reader_options options = { .zone = cli->input.zone,
		                          .time_format = cli->input.time_format,
		                          .year = cli->input.year,
		                          .decimal_comma = cli->input.decimal_comma,
		                          .decimal_point = cli->input.decimal_point };

	if (path != NULL &&
	    (session->state_reader =
	         reader_open(&path, 1, &options, &columns_projection, NULL, &cli->diag)) == NULL)
		return;
	if (!cli_read(cli, &columns_projection, take_row, session) || !judge_map(session))
		return;
	if (session->row_count == 0) {
		diag_error(&cli->diag, NOWHERE, "the input has no vehicle in it");
		return;
	}
	observer_end(session->observer);
	if (session->strays > 0)
		diag_note(&cli->diag, session->first_stray,
		          "off the map, and so taken to keep its velocity: %" PRIu64 " of %" PRIu64
		          " rows, from this one on",
		          session->strays, session->row_count);
}

static bool
read_settings(struct session *session, struct parameters *parameters)
{
	const struct tour_settings *tour = session->settings->tour;
	struct diag *diag = &session->cli->diag;

	if (session->settings->map == NULL)
		return diag_error(diag, NOWHERE, "--observe needs --map, with a SUMO network");
	if (tour->seed != NULL || tour->sweeps.uses.count > 0)
		return diag_error(diag, NOWHERE, "--seed and --sweep do not go with --observe");

	const char **texts = memory_zeroed(tour->sets.uses.count + 1, sizeof *texts);
	for (size_t i = 0; i < tour->sets.uses.count; i++)
		texts[i] = tour->sets.uses.items[i].text;

	bool is_read = observer_parameters(parameters, texts, tour->sets.uses.count, diag);
	free(texts);
	return is_read && journal_parse_kinds(tour->events != NULL ? tour->events : "all",
	                                      &session->journal.wanted, diag);
}

void
observe(struct cli *cli, const struct observe_settings *settings)
{
	struct session session = { cli, settings, .journal.out = &cli->out };
	struct road_map map = { 0 };
	struct parameters parameters;
	const char *svg = settings->tour->svg;
	struct film *film = NULL;

	if (read_settings(&session, &parameters) && network_load(&map, settings->map, &cli->diag) &&
	    (svg == NULL || (film = film_open(svg, &map, &cli->diag)) != NULL)) {
		session.signals = signals_new(&map);
		session.observer =
		    observer_new(&map, session.signals, &parameters, &session.journal, film);
		read_all(&session);
		film_close(film, cli->diag.errors == 0 && cli->out.error == 0);
		reader_close(session.state_reader);
		observer_free(session.observer);
		signals_free(session.signals);
	}
	journal_free(&session.journal);
	buffer_free(&session.text);
	buffer_free(&session.colours);
	road_map_free(&map);
}
