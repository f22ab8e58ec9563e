/* agenda.h - for each name of an event, the rules and operators that it can affect.
 *
 * An event is of one name, so most of a large set of rules is false of it before any field is
 * read. That is worked out once for each name, and the step then skips all the rest. */
#ifndef TEMPORAL_AGENDA_H
#define TEMPORAL_AGENDA_H

#include "temporal/state.h"

/* The agenda of a name that a rule has, made if need be. It is filled in when first met. */
struct agenda *agenda_declare(struct monitor *monitor, struct value name);

const struct agenda *agenda_meet(struct monitor *monitor, struct value name);

static ALWAYS_INLINE bool
agenda_has_name(const void *agenda, const void *name)
{
	return value_equal_atomic(((const struct agenda *)agenda)->name,
	                          *(const struct value *)name);
}

static ALWAYS_INLINE const struct agenda **
agenda_recent(struct monitor *monitor, struct value name)
{
	return &monitor->recent_agendas[functor_summary(name, 0) >> 56];
}

/* name is NO_VALUE for a record that has none. */
static ALWAYS_INLINE const struct agenda *
agenda_for(struct monitor *monitor, struct value name)
{
	const struct agenda *agenda =
	    value_exists(name) ? *agenda_recent(monitor, name) : &monitor->nameless;

	if (UNLIKELY(agenda == NULL || agenda->followed == NULL ||
	             (value_exists(name) && !agenda_has_name(agenda, &name))))
		return agenda_meet(monitor, name);
	return agenda->followed;
}

/* The one agenda of all steps that have facts, or several events. */
const struct agenda *agenda_for_broad_step(struct monitor *monitor);

/* Does the chores of the monitor's stage for a batch. */
void agenda_run_broad(struct monitor *monitor);

void agenda_free_all(struct monitor *monitor);

#endif
