/* roster.c - find protocols by the names that messages give. */
#include "protocol/roster.h"

#include <stdlib.h>

#include "protocol/exchange.h"
#include "protocol/files.h"
#include "term/digest.h"

/* Past so many, a name is looked for afresh each time: memory must not follow the log. */
enum { NAMES_MAX = 1000 };

struct known_name {
	struct value name;
	struct standard *standard;
};

void
roster_free(struct roster *roster)
{
	for (size_t i = 0; i < roster->standards.count; i++) {
		oversight_free(roster->standards.items[i]->oversight);
		protocol_free(roster->standards.items[i]->protocol);
		free(roster->standards.items[i]->move_counts);
	}
	for (size_t i = 0; i < roster->bundled.count; i++)
		protocol_free(roster->bundled.items[i]);
	free(roster->standards.items);
	free(roster->bundled.items);
	map_free(&roster->names);
	arena_free(&roster->arena);
}

static struct tally **
tally_rules(struct roster *roster, const struct exchange *exchange)
{
	if (exchange == NULL)
		return NULL;

	struct tally **tallies =
	    arena_allocate(&roster->arena, exchange->rules.count * sizeof(struct tally *));
	for (size_t i = 0; i < exchange->rules.count; i++)
		tallies[i] = verdicts_tally(roster->verdicts, exchange->rules.items[i]);
	return tallies;
}

struct standard *
roster_add(struct roster *roster, struct protocol *protocol)
{
	struct standard *standard = arena_allocate(&roster->arena, sizeof *standard);

	*standard =
	    (struct standard){ protocol, NULL, verdicts_tally(roster->verdicts, protocol->name),
		               .move_counts =
		                   memory_zeroed(protocol->move_count, sizeof(uint64_t)) };
	standard->rule_tallies = tally_rules(roster, protocol->exchange);
	*ARRAY_PUSH(roster->standards) = standard;
	if (protocol->rules.rules.count == 0)
		return standard;
	standard->oversight =
	    oversight_new(protocol, roster->monitor_options, roster->verdicts, roster->diag);
	return standard->oversight != NULL ? standard : NULL;
}

static bool
answers_to(const struct protocol *protocol, struct span name)
{
	for (size_t i = 0; i < protocol->answers_to.count; i++)
		if (protocol_names_equal(protocol->answers_to.items[i], name))
			return true;
	return protocol_names_equal(protocol->name, name);
}

struct standard *
roster_add_bundled(struct roster *roster, const char *name)
{
	for (size_t i = roster->adopted_count; i < roster->standards.count; i++)
		if (span_equal(roster->standards.items[i]->protocol->name, span_of(name)))
			return roster->standards.items[i];

	struct protocol *protocol = protocol_load(name, 0, roster->diag);
	return protocol != NULL ? roster_add(roster, protocol) : NULL;
}

static struct standard *
find_adopted(const struct roster *roster, struct span name)
{
	for (size_t i = 0; i < roster->adopted_count; i++)
		if (answers_to(roster->standards.items[i]->protocol, name))
			return roster->standards.items[i];
	return NULL;
}

/* A bundled protocol, unless one that -p names has taken its place. */
static struct standard *
enlist(struct roster *roster, const struct protocol *bundled)
{
	struct standard *adopted = find_adopted(roster, bundled->name);

	return adopted != NULL ? adopted : roster_add_bundled(roster, bundled->name.bytes);
}

static void
load_bundled(struct roster *roster)
{
	if (roster->bundled.count > 0)
		return;
	for (const struct bundled_file *file = NULL;
	     (file = bundled_next("protocols", file)) != NULL;)
		*ARRAY_PUSH(roster->bundled) =
		    bundled_has_clauses(file) ? NULL : protocol_load(file->name, 0, roster->diag);
}

/* The protocols of 1997 answer to the names of 2002 only if they are adopted. */
static struct standard *
find_by_alias(struct roster *roster, struct span name)
{
	load_bundled(roster);
	for (size_t i = 0; i < roster->bundled.count; i++) {
		const struct protocol *protocol = roster->bundled.items[i];

		if (protocol != NULL && answers_to(protocol, name) &&
		    strncmp(protocol->name.bytes, "fipa97", strlen("fipa97")) != 0)
			return enlist(roster, protocol);
	}
	return NULL;
}

static struct standard *
look_for(struct roster *roster, struct span name)
{
	struct standard *adopted = find_adopted(roster, name);

	if (adopted != NULL)
		return adopted;

	const struct bundled_file *file = protocol_find_bundled("protocols", name);
	return file != NULL && !bundled_has_clauses(file) ? roster_add_bundled(roster, file->name)
	                                                  : find_by_alias(roster, name);
}

static bool
has_name(const void *known, const void *name)
{
	return value_equal_atomic(((const struct known_name *)known)->name,
	                          *(const struct value *)name);
}

struct standard *
roster_find(struct roster *roster, struct value name)
{
	uint64_t hash = roster->seed;

	value_digest(name, &hash);

	struct known_name *known = map_find(&roster->names, hash, has_name, &name);

	if (LIKELY(known != NULL))
		return known->standard;
	if (!value_is_atom(name))
		return NULL;

	struct standard *standard = look_for(roster, value_text(&name));
	if (roster->names.count < NAMES_MAX) {
		known = arena_allocate(&roster->arena, sizeof *known);
		*known = (struct known_name){ value_atom_copy(&roster->arena, value_text(&name)),
			                      standard };
		map_add(&roster->names, hash, known);
	}
	return standard;
}

struct standard *
roster_find_claimant(struct roster *roster, const struct message *record)
{
	const char *fault = NULL;

	load_bundled(roster);
	for (size_t i = 0; i < roster->bundled.count; i++) {
		const struct protocol *protocol = roster->bundled.items[i];

		if (protocol != NULL && protocol->claim != NULL &&
		    guard_holds(protocol->claim, record, NULL, &fault))
			return enlist(roster, protocol);
	}
	return NULL;
}

struct standard *
roster_find_exchange(const struct roster *roster, const struct message *message)
{
	bool has_machine = false;

	for (size_t i = 0; i < roster->standards.count; i++) {
		const struct exchange *exchange = roster->standards.items[i]->protocol->exchange;

		if (exchange != NULL &&
		    exchange_intent(exchange, message->intent) != INTENT_UNKNOWN)
			return roster->standards.items[i];
		has_machine |= exchange == NULL;
	}
	return has_machine || roster->adopted_count == 0 ? NULL : roster->standards.items[0];
}
