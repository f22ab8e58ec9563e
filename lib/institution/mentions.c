/* mentions.c - the atoms that rules spell out, for the guard against typos and for built-ins. */
#include "institution/mentions.h"

#include <stdlib.h>

#include "institution/state.h"
#include "logic/raise.h"
#include "logic/reading.h"
#include "term/digest.h"

/* An atom, as one argument of the terms of one name and arity. */
struct mention {
	struct value name, atom;
	size_t arity, position;
	struct location at;   /* of the first */
	struct sought *field; /* of a path that field/2 has asked for, or NULL */
};

void
mentions_free(struct mentions *mentions)
{
	arena_free(&mentions->arena);
	map_free(&mentions->places);
	typos_free(&mentions->typos);
	free(mentions->all.items);
}

static uint64_t
place_hash(const struct mention *mention)
{
	uint64_t hash = functor_summary(mention->name, mention->arity) + mention->position;

	value_digest(mention->atom, &hash);
	return hash;
}

static bool
is_same_place(const void *item, const void *key)
{
	const struct mention *a = item, *b = key;

	return a->arity == b->arity && a->position == b->position &&
	       value_equal_atomic(a->name, b->name) && value_equal_atomic(a->atom, b->atom);
}

static struct mention *
find(const struct mentions *mentions, struct value name, size_t arity, size_t position,
     struct value atom)
{
	struct mention key = { name, atom, arity, position, .field = NULL };

	return mentions->places.count > 0
	           ? map_find(&mentions->places, place_hash(&key), is_same_place, &key)
	           : NULL;
}

static void
note(struct mentions *mentions, struct reading *reading, struct value term, size_t position)
{
	struct value atom = value_argument(term, position - 1);

	if (!value_is_atom(atom) || value_is_cons(term) ||
	    find(mentions, value_name(term), value_arity(term), position, atom) != NULL)
		return;

	struct mention *mention = arena_allocate(&mentions->arena, sizeof *mention);
	*mention =
	    (struct mention){ program_symbol(reading->program, value_name(term)),
		              program_symbol(reading->program, atom), value_arity(term), position,
		              .at = location_at(reading->site.source->path, reading->line, 0) };
	map_add(&mentions->places, place_hash(mention), mention);
	*ARRAY_PUSH(mentions->all) = mention;
}

static void
gather(struct mentions *mentions, struct reading *reading, struct value term)
{
	for (; value_is_compound(term); term = value_argument(term, value_arity(term) - 1)) {
		for (size_t position = 1; position <= value_arity(term); position++) {
			note(mentions, reading, term, position);
			if (position < value_arity(term))
				gather(mentions, reading, value_argument(term, position - 1));
		}
	}
}

void
mentions_gather(struct mentions *mentions, struct reading *reading)
{
	gather(mentions, reading, reading->result.term);
}

static enum outcome
ask_if_event(struct institution *institution, const struct mention *mention)
{
	struct machine *machine = &institution->machine;

	transaction_begin(institution, machine->store->global);
	struct value arguments[] = { value_pair(machine_heap(machine), ATOM("/"), mention->name,
		                                value_small((int64_t)mention->arity)),
		                     value_small((int64_t)mention->position) };
	return machine_once(machine, institution->hooks.names_event, arguments);
}

void
mentions_await(struct institution *institution)
{
	struct mentions *mentions = &institution->mentions;

	for (size_t i = 0; i < mentions->all.count; i++) {
		struct mention *mention = mentions->all.items[i];
		enum outcome outcome = ask_if_event(institution, mention);

		if (outcome == OUTCOME_RAISED) {
			transaction_end(institution, outcome, NO_VALUE);
			return;
		}
		if (outcome == OUTCOME_SUCCEEDED)
			typos_await(&mentions->typos, mention->atom, SOUGHT_EVENT, mention->at);
	}
}

void
mentions_archive(struct archive *archive, struct mentions *mentions)
{
	typos_archive(archive, &mentions->typos);
	for (size_t i = 0; i < mentions->all.count; i++) {
		struct mention *mention = mentions->all.items[i];

		if (archive_flag(archive, mention->field != NULL))
			mention->field =
			    typos_await(&mentions->typos, mention->atom, SOUGHT_FIELD, mention->at);
	}
}

/* mentioned(Name/Arity, Position, Atom) */
static bool
builtin_mentioned(struct machine *machine, const struct value *arguments)
{
	struct value indicator = arguments[0];

	return expect_type(machine, indicator, value_has_functor(indicator, ATOM("/"), 2),
	                   "predicate_indicator") &&
	       expect_atomic(machine, value_argument(indicator, 0)) &&
	       expect_integer(machine, value_argument(indicator, 1)) &&
	       expect_integer(machine, arguments[1]) && value_is_atom(arguments[2]) &&
	       find(&institution_of(machine)->mentions, value_argument(indicator, 0),
	            (size_t)value_integer(value_argument(indicator, 1)),
	            (size_t)value_integer(arguments[1]), arguments[2]) != NULL;
}

/* The first record to lack a field is searched for one spelled nearly so. */
static void
note_field(struct mentions *mentions, const struct event *record, struct value path, bool is_there)
{
	struct mention *mention = find(mentions, ATOM("field"), 2, 1, path);

	if (mention == NULL)
		return;
	if (mention->field == NULL) {
		mention->field =
		    typos_await(&mentions->typos, mention->atom, SOUGHT_FIELD, mention->at);
		if (!is_there)
			typos_see_fields(&mentions->typos, event_fields(record), false);
	}
	mention->field->is_seen |= is_there;
}

/* field(Path, Value) */
static bool
builtin_field(struct machine *machine, const struct value *arguments)
{
	struct institution *institution = institution_of(machine);

	note_reading(institution, NO_VALUE);
	if (!expect_type(machine, arguments[0], value_is_atom(arguments[0]), "atom") ||
	    institution->record == NULL)
		return false;

	struct value found = event_field(institution->record, value_text(&arguments[0]));
	note_field(&institution->mentions, institution->record, arguments[0], value_exists(found));
	if (value_is_atom(found) &&
	    event_field_is_unclear(institution->record, value_text(&arguments[0])))
		return raise_refusal(machine, DECIMAL_OPTIONS ", to tell the decimal mark in",
		                     found);
	return value_exists(found) && machine_unify(machine, arguments[1], found);
}

const struct builtin mention_builtins[] = {
	{ "mentioned", 3, builtin_mentioned, BUILTIN_TEST },
	{ "field", 2, builtin_field, BUILTIN_PLAIN },
	{ 0 },
};
