/* kinship.c - find the fields that a key stands for, and hash an event by them. */
#include "report/kinship.h"

#include "base/hash.h"
#include "draw/step.h"
#include "event/mapping.h"
#include "term/json_text.h"
#include "term/json_writer.h"

enum { PATHS_MAX = 8, PATH_DEPTH_MAX = 4 };

static bool
next_member(struct span *rest, struct span *name, struct span *value)
{
	return rest->length > 0 && json_text_next(rest, name, value);
}

static bool
key_has(struct span key, const char *quoted_name)
{
	for (struct span name, value; next_member(&key, &name, &value);)
		if (span_equal(name, span_of(quoted_name)))
			return true;
	return false;
}

uint64_t
kinship_hash_names(uint64_t hash, struct span key)
{
	for (struct span name, value; next_member(&key, &name, &value);)
		hash = hash_text(hash, name);
	return hash;
}

/* A party of a dialogue is the sender of some of its messages and the receiver of the others, so
 * no one field stands for it. */
static bool
names_party(struct span key, struct span quoted_name)
{
	if (span_equal(quoted_name, SPAN("\"initiator\"")))
		return key_has(key, "\"participant\"") || key_has(key, "\"conversation\"");
	if (span_equal(quoted_name, SPAN("\"participant\"")))
		return key_has(key, "\"initiator\"");
	return (span_equal(quoted_name, SPAN("\"agent\"")) && key_has(key, "\"conversation\"")) ||
	       (span_equal(quoted_name, SPAN("\"sender\"")) && key_has(key, "\"cid\""));
}

void
kinship_start(struct kinship *kinship, struct span key)
{
	size_t count = 0;

	for (struct span rest = key, name, value; next_member(&rest, &name, &value);)
		count++;
	kinship->ties = arena_allocate(kinship->arena, count * sizeof *kinship->ties);
	for (struct span rest = key, name, value; next_member(&rest, &name, &value);)
		if (!names_party(key, name))
			kinship->ties[kinship->tie_count++] = (struct key_tie){
				.name = arena_copy(kinship->arena,
				                   json_text_plain(kinship->arena, name))
			};
		else if (!span_equal(name, SPAN("\"initiator\"")))
			kinship->has_parties = true;
}

/* By its text, as the finding's JSON may have made a string of any term. Never 0 but for none. */
static uint64_t
hash_value(const struct kinship *kinship, struct value value)
{
	kinship->scratch->length = 0;
	step_write_value(kinship->scratch, value);
	return value_exists(value) ? hash_text(kinship->seed, buffer_span(kinship->scratch)) | 1
	                           : 0;
}

static uint64_t
hash_json(const struct kinship *kinship, struct span json)
{
	size_t mark = arena_position(kinship->arena);
	uint64_t hash =
	    json.length > 0 ? hash_value(kinship, json_text_value(kinship->arena, json)) : 0;

	arena_release(kinship->arena, mark);
	return hash;
}

static uint64_t
hash_field(const struct kinship *kinship, const struct event *event, struct span path)
{
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (value_exists(event->roles[role]) && span_equal(path, span_of(role_name(role))))
			return hash_value(kinship, event->roles[role]);
	return hash_value(kinship, event_field(event, path));
}

/* Adds to the tie each path, within a list of Name=Value, that leads to the wanted value. */
static void
search(const struct kinship *kinship, struct key_tie *tie, struct value fields, struct buffer *path,
       uint64_t wanted, unsigned depth)
{
	for (size_t start = path->length; value_is_cons(fields) && tie->path_count < PATHS_MAX;
	     fields = value_argument(fields, 1), path->length = start) {
		struct value field = value_argument(fields, 0), value = value_argument(field, 1);

		step_write_value(path, value_argument(field, 0));
		if (hash_value(kinship, value) == wanted) {
			tie->paths[tie->path_count++] =
			    arena_copy(kinship->arena, buffer_span(path));
		} else if (json_term_is_object(value) && depth < PATH_DEPTH_MAX) {
			buffer_append_byte(path, '.');
			search(kinship, tie, value_argument(value, 0), path, wanted, depth + 1);
		}
	}
}

static void
find_paths(const struct kinship *kinship, struct key_tie *tie, const struct event *event,
           uint64_t wanted)
{
	struct span own =
	    span_equal(tie->name, SPAN("agent")) && hash_field(kinship, event, tie->name) != wanted
		? SPAN("sender")
		: tie->name;
	struct buffer path = { 0 };

	if (tie->paths == NULL)
		tie->paths = arena_allocate(kinship->arena, PATHS_MAX * sizeof *tie->paths);
	if ((tie->is_named = hash_field(kinship, event, own) == wanted))
		tie->paths[tie->path_count++] = own;
	else
		search(kinship, tie, event_fields(event), &path, wanted, 0);
	tie->is_seen = tie->path_count > 0;
	buffer_free(&path);
}

/* False if the event has a field of the tie's very name, and nothing in it has the value. */
static bool
learn_tie(const struct kinship *kinship, struct key_tie *tie, const struct event *event,
          uint64_t wanted)
{
	size_t kept = 0;

	if (!tie->is_seen)
		find_paths(kinship, tie, event, wanted);
	for (size_t i = 0; i < tie->path_count; i++)
		if (hash_field(kinship, event, tie->paths[i]) == wanted)
			tie->paths[kept++] = tie->paths[i];
	if (kept > 0)
		tie->path_count = kept;
	return kept > 0 || span_equal(tie->name, SPAN("agent")) ||
	       hash_field(kinship, event, tie->name) == 0;
}

/* The same whichever of the two spoke. */
static uint64_t
parties_of_finding(const struct kinship *kinship, struct span key, const struct event *event)
{
	struct value receivers = event->roles[ROLE_RECEIVER];
	uint64_t sender = hash_value(kinship, event->roles[ROLE_SENDER]);

	if (!kinship->has_parties || sender == 0)
		return 0;
	if (!key_has(key, "\"participant\""))
		return sender + hash_value(kinship, step_next_receiver(&receivers));
	return hash_json(kinship, json_text_member(kinship->arena, key, SPAN("initiator"))) +
	       hash_json(kinship, json_text_member(kinship->arena, key, SPAN("participant")));
}

bool
kinship_learn(struct kinship *kinship, struct span key, const struct event *event, uint64_t *id)
{
	struct key_tie *tie = kinship->ties;
	uint64_t hash = kinship->seed, parties = parties_of_finding(kinship, key, event);
	bool fits = true;

	for (struct span rest = key, name, value; next_member(&rest, &name, &value);) {
		if (names_party(key, name))
			continue;

		uint64_t wanted = hash_json(kinship, value);
		fits &= learn_tie(kinship, tie++, event, wanted);
		hash = hash_word(hash, wanted);
	}

	bool is_tied = kinship->tie_count > 0 || !kinship->has_parties || parties != 0;
	*id = is_tied ? hash_word(hash, parties) : 0;
	return fits;
}

bool
kinship_is_known(const struct kinship *kinship)
{
	for (size_t i = 0; i < kinship->tie_count; i++)
		if (!kinship->ties[i].is_seen)
			return false;
	return !kinship->is_ambiguous;
}

/* A variable may stand in another field of the awaited event, or in none: request(id: ?i) can
 * await reply(to: ?i). The message spells that event, so it names each field that counts. */
bool
kinship_knows_awaited(const struct kinship *kinship)
{
	if (!kinship_is_known(kinship) || kinship->awaited.length == 0)
		return false;
	for (size_t i = 0; i < kinship->tie_count; i++) {
		const struct key_tie *tie = &kinship->ties[i];

		if (!tie->is_named && memmem(kinship->message.bytes, kinship->message.length,
		                             tie->paths[0].bytes, tie->paths[0].length) == NULL)
			return false;
	}
	return true;
}

bool
kinship_is_awaited(struct kinship *kinship, const struct event *event)
{
	if (kinship->awaited.length == 0)
		return false;
	kinship->scratch->length = 0;
	step_write_value(kinship->scratch, event->roles[ROLE_NAME]);
	return span_equal(buffer_span(kinship->scratch), kinship->awaited);
}

/* 0 if the event lacks the field. */
static uint64_t
hash_tie(struct kinship *kinship, const struct key_tie *tie, const struct event *event)
{
	uint64_t hash = 0;

	for (size_t i = 0; i < tie->path_count; i++) {
		uint64_t other = hash_field(kinship, event, tie->paths[i]);

		kinship->is_ambiguous |= hash != 0 && other != 0 && other != hash;
		hash = hash != 0 ? hash : other;
	}
	return hash;
}

void
kinship_visit(struct kinship *kinship, const struct event *event,
              void (*visit)(void *context, uint64_t id), void *context)
{
	struct value receivers = event->roles[ROLE_RECEIVER];
	uint64_t hash = kinship->seed;

	for (size_t i = 0; i < kinship->tie_count; i++) {
		uint64_t value = hash_tie(kinship, &kinship->ties[i], event);

		if (value == 0) {
			kinship->is_blind |= kinship_is_awaited(kinship, event);
			return;
		}
		hash = hash_word(hash, value);
	}

	uint64_t sender = kinship->has_parties ? hash_value(kinship, event->roles[ROLE_SENDER]) : 0;
	do {
		uint64_t receiver =
		    sender != 0 ? hash_value(kinship, step_next_receiver(&receivers)) : 0;

		visit(context, hash_word(hash, sender + receiver));
	} while (sender != 0 && value_exists(receivers) && !value_same(receivers, NIL));
}
