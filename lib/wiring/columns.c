/* columns.c - the usual names of a trajectory's fields. */
#include "wiring/columns.h"

#include "event/mapping.h"

/* As name_is_among() takes them. The first of each is the projection's, and the best. */
static const char *const spellings[COLUMN_COUNT] = {
	[COLUMN_ID] =
	    " id vehicleid vehid trackid agentid objectid tlsstateid vehicle agent track ",
	[COLUMN_X] = " x vehiclex posx positionx xpos xm ",
	[COLUMN_Y] = " y vehicley posy positiony ypos ym ",
	[COLUMN_ANGLE] = " angle vehicleangle heading bearing course ",
	[COLUMN_SPEED] = " speed vehiclespeed velocity v ",
	[COLUMN_STATE] = " state tlsstatestate ",
	[COLUMN_LONGITUDE] = " lon lng long longitude ",
	[COLUMN_EVENT] = " event ",
};

static const struct span paths[COLUMN_COUNT] = {
	STATIC_SPAN("id"),    STATIC_SPAN("x"),     STATIC_SPAN("y"),   STATIC_SPAN("angle"),
	STATIC_SPAN("speed"), STATIC_SPAN("state"), STATIC_SPAN("lon"), STATIC_SPAN("event"),
};

const struct projection columns_projection = { 1U << ROLE_TIME, paths, COLUMN_COUNT };

/* The slow way. True if it found anything. */
static bool
search(const struct event *event, struct value *values)
{
	bool has_found = false;

	for (struct value list = event_fields(event); value_is_cons(list);
	     list = value_argument(list, 1)) {
		struct value field = value_argument(list, 0), name = value_argument(field, 0);

		for (enum trajectory_column column = 0; column < COLUMN_COUNT; column++) {
			if (value_exists(values[column]) ||
			    !name_is_among(value_text(&name), spellings[column]))
				continue;
			values[column] = value_argument(field, 1);
			has_found = true;
		}
	}
	return has_found;
}

void
columns_find(struct columns *columns, const struct event *event, struct value values[COLUMN_COUNT])
{
	memcpy(values, event->fields, COLUMN_COUNT * sizeof *values);

	bool is_whole = value_exists(values[COLUMN_ID]) &&
	                (value_exists(values[COLUMN_STATE]) ||
	                 (value_exists(values[COLUMN_X]) && value_exists(values[COLUMN_Y])));
	if ((!is_whole || columns->plain_path != event->at.path) && !search(event, values) &&
	    is_whole)
		columns->plain_path = event->at.path;
}
