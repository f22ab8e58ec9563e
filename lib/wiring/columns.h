/* columns.h - find the fields of a trajectory, or of a signal state, by their usual names. */
#ifndef WIRING_COLUMNS_H
#define WIRING_COLUMNS_H

#include "event/event.h"

enum trajectory_column {
	COLUMN_ID,
	COLUMN_X,
	COLUMN_Y,
	COLUMN_ANGLE,
	COLUMN_SPEED,
	COLUMN_STATE,
	COLUMN_LONGITUDE,
	COLUMN_EVENT,
	COLUMN_COUNT,
};

/* What readers are asked for: the time, and the commonest spellings. */
extern const struct projection columns_projection;

/* Of one stream. All zeros to begin with. */
struct columns {
	const char *plain_path; /* a file that has been seen to need no other spellings */
};

/* Sets each value, or NO_VALUE. They die with the event. */
void columns_find(struct columns *columns, const struct event *event,
                  struct value values[COLUMN_COUNT]);

#endif
