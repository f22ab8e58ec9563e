/* inquiry.c - gather what findings ask of their log, and see whether the log fits them. */
#include "report/inquiry.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "report/report.h"

/* A file as findings name it. */
struct log_name {
	struct span text;
	const char *path; /* among the inquiry's, or NULL */
	bool is_firm;
};

struct instant
inquiry_read_time(struct span text)
{
	struct instant time = { 0 };

	if (text.length == 0 || instant_parse_number(text, &time) || date_read_alone(text, &time))
		return time;
	return (struct instant){ 0 };
}

/* The item with this hash, which starts as zeros. */
static void *
claim(struct inquiry *inquiry, struct map *map, uint64_t hash, size_t size, bool *is_new)
{
	struct map_slot *slot = map_claim(map, hash);

	if ((*is_new = slot->item == NULL))
		slot->item = memset(arena_allocate(&inquiry->arena, size), 0, size);
	return slot->item;
}

static struct kinship *
claim_kinship(struct inquiry *inquiry, const struct excerpt *excerpt)
{
	uint64_t hash =
	    hash_text(hash_word(inquiry->seed, excerpt->rule->number), excerpt->awaited);
	bool is_new;

	hash = kinship_hash_names(hash, excerpt->key_json);

	struct kinship *kinship =
	    claim(inquiry, &inquiry->kinship_index, hash, sizeof *kinship, &is_new);
	if (is_new) {
		*kinship =
		    (struct kinship){ hash, arena_copy(&inquiry->arena, excerpt->awaited),
			              arena_copy(&inquiry->arena, excerpt->message),
			              .arena = &inquiry->arena, .scratch = &inquiry->scratch };
		kinship_start(kinship, excerpt->key_json);
		kinship->is_ambiguous = excerpt->key_json.length == 0;
		*ARRAY_PUSH(inquiry->kinships) = kinship;
	}
	return kinship;
}

static struct log_name *
claim_name(struct inquiry *inquiry, struct span text)
{
	bool is_new;
	struct log_name *name = claim(inquiry, &inquiry->name_index, hash_text(inquiry->seed, text),
	                              sizeof *name, &is_new);

	if (is_new) {
		name->text = arena_copy(&inquiry->arena, text);
		*ARRAY_PUSH(inquiry->names) = name;
	}
	return name;
}

void
inquiry_add(struct inquiry *inquiry, const struct excerpt *excerpt, bool is_drawn)
{
	struct finding_query *query = arena_allocate(&inquiry->arena, sizeof *query);

	if (inquiry->queries.count == 0)
		inquiry->seed = hash_seed();
	*query = (struct finding_query){ .excerpt = is_drawn ? excerpt : NULL,
		                         .rule = excerpt->rule,
		                         .kinship = claim_kinship(inquiry, excerpt),
		                         .key = arena_copy(&inquiry->arena, excerpt->key_json),
		                         .file = claim_name(inquiry, excerpt->arose.file),
		                         .line = excerpt->arose.line,
		                         .time = inquiry_read_time(excerpt->arose.time),
		                         .due = inquiry_read_time(excerpt->due),
		                         .is_warning = excerpt->was == FINDING_WARNING };
	query->file->is_firm |= !query->is_warning && query->line > 0;
	for (size_t i = 0; is_drawn && i < excerpt->witness_count; i++)
		claim_name(inquiry, excerpt->witnesses[i].file);
	*ARRAY_PUSH(inquiry->queries) = query;
}

static bool
has_path(const struct inquiry *inquiry, const char *path)
{
	return map_find(&inquiry->name_index, hash_text(inquiry->seed, span_of(path)), NULL, NULL);
}

/* A log may have been moved since it was checked, or have come through a pipe. So a name also
 * stands for the only log with its last part, and the only name for the only log. */
static void
match_name(const struct inquiry *inquiry, struct log_name *name, size_t firm_names)
{
	size_t alike = 0;

	for (size_t i = 0; i < inquiry->path_count; i++) {
		const char *path = inquiry->paths[i];

		if (strcmp(path, name->text.bytes) == 0) {
			name->path = path;
			return;
		}
		if (!has_path(inquiry, path) &&
		    strcmp(basename(path), basename(name->text.bytes)) == 0 && alike++ == 0)
			name->path = path;
	}
	if (alike > 1)
		name->path = NULL;
	else if (name->is_firm && firm_names == 1 && inquiry->path_count == 1)
		name->path = inquiry->paths[0];
}

static uint64_t
hash_location(const struct inquiry *inquiry, const char *path, uint64_t line)
{
	return hash_word(hash_text(inquiry->seed, span_of(path)), line);
}

static struct spot *
claim_spot(struct inquiry *inquiry, const struct log_name *name, uint64_t line)
{
	bool is_new;

	if (name->path == NULL || line == 0)
		return NULL;

	struct spot *spot = claim(inquiry, &inquiry->spots,
	                          hash_location(inquiry, name->path, line), sizeof *spot, &is_new);
	if (is_new) {
		spot->at = location_at(name->path, line, 0);
		*ARRAY_PUSH(inquiry->spot_list) = spot;
	}
	return spot;
}

struct spot *
inquiry_spot(struct inquiry *inquiry, const struct excerpt_place *place)
{
	return claim_spot(inquiry, claim_name(inquiry, place->file), place->line);
}

static void
place_query(struct inquiry *inquiry, struct finding_query *query)
{
	struct spot *spot = query->spot = claim_spot(inquiry, query->file, query->line);

	if (spot == NULL)
		return;
	query->next = spot->queries;
	spot->queries = query;
	spot->time = query->time;
	spot->is_firm |= !query->is_warning;
	spot->is_drawn |= query->excerpt != NULL;
	for (size_t i = 0; query->excerpt != NULL && i < query->excerpt->witness_count; i++) {
		const struct excerpt_place *witness = &query->excerpt->witnesses[i];

		if ((spot = inquiry_spot(inquiry, witness)) == NULL)
			continue;
		spot->is_drawn = true;
		spot->is_firm |= !query->is_warning;
		if (spot->queries == NULL)
			spot->time = inquiry_read_time(witness->time);
	}
}

static void
join_thread(struct inquiry *inquiry, struct finding_query *query, uint64_t id)
{
	bool is_new;
	struct thread *thread = claim(inquiry, &inquiry->threads, id, sizeof *thread, &is_new);

	query->thread = thread;
	if (query->excerpt != NULL && thread->scenes == NULL)
		*ARRAY_PUSH(inquiry->scenes) = thread->scenes =
		    memory_zeroed(1, sizeof *thread->scenes);
}

static void
examine(struct inquiry *inquiry, const struct event *event, struct spot *spot)
{
	if (spot == NULL || (spot->events = spot->events == 0 ? 1 : 2) > 1)
		return;
	spot->sighting =
	    (struct log_sighting){ spot->is_drawn ? step_new(event) : NULL, inquiry->sequence, 0 };
	if (spot->time.kind != INSTANT_NONE && event->time.kind != INSTANT_NONE &&
	    instant_compare(spot->time, event->time) != 0)
		spot->misfit = "the event has another time than the finding says";
	for (struct finding_query *query = spot->queries; query != NULL; query = query->next) {
		uint64_t id;

		if (!kinship_learn(query->kinship, query->key, event, &id) && !query->is_warning)
			spot->misfit = "the event does not have the finding's key";
		if (id != 0)
			join_thread(inquiry, query, id);
		query->kinship->is_blind |= !value_exists(event->roles[ROLE_NAME]);
	}
}

static bool
read_logs(struct inquiry *inquiry,
          void (*take)(struct inquiry *inquiry, const struct event *event, struct spot *spot))
{
	struct reader *reader =
	    reader_open(inquiry->paths, inquiry->path_count, inquiry->options, &STEP_PROJECTION,
	                &(struct reader_hooks){ 0 }, inquiry->diag);
	enum read_status status = READ_FAILED;
	const struct event *event;

	inquiry->sequence = 0;
	while (reader != NULL && (status = reader_next(reader, &event)) == READ_EVENT) {
		inquiry->sequence++;
		take(inquiry, event,
		     map_find(&inquiry->spots,
		              hash_location(inquiry, event->at.path, event->at.line), NULL, NULL));
	}
	reader_close(reader);
	return status == READ_END;
}

static bool
logs_are_files(struct inquiry *inquiry)
{
	for (size_t i = 0; i < inquiry->path_count; i++) {
		const char *path = inquiry->paths[i];
		struct stat status;

		if (strcmp(path, "-") == 0 ||
		    (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
			return diag_error(inquiry->diag, location_at(path, 0, 0),
			                  "--log needs a regular file, which it reads twice");
	}
	return true;
}

/* Several events on one line, as in XML without line breaks, prove nothing either way. */
static bool
logs_fit(struct inquiry *inquiry, size_t firm_names)
{
	struct buffer *out = &inquiry->refusal;

	if (inquiry->spot_list.count == 0 && firm_names > 0)
		buffer_append_string(out, "the findings name other files");
	for (size_t i = 0; i < inquiry->spot_list.count && out->length == 0; i++) {
		const struct spot *spot = inquiry->spot_list.items[i];

		if (!spot->is_firm || spot->events > 1 ||
		    (spot->events == 1 && spot->misfit == NULL))
			continue;
		location_write(out, spot->at);
		buffer_format(out, ": %s",
		              spot->events > 0 ? spot->misfit : "no event starts here");
	}
	if (out->length > 0)
		diag_note(inquiry->diag, NOWHERE,
		          "the log does not fit the findings, and is not used: %s",
		          buffer_string(out));
	return out->length == 0;
}

bool
inquiry_run(struct inquiry *inquiry)
{
	size_t firm_names = 0;

	for (size_t i = 0; i < inquiry->names.count; i++)
		firm_names += inquiry->names.items[i]->is_firm;
	for (size_t i = 0; i < inquiry->names.count; i++)
		match_name(inquiry, inquiry->names.items[i], firm_names);
	for (size_t i = 0; i < inquiry->queries.count; i++)
		place_query(inquiry, inquiry->queries.items[i]);
	return logs_are_files(inquiry) && read_logs(inquiry, examine) &&
	       logs_fit(inquiry, firm_names) &&
	       (inquiry->threads.count == 0 || read_logs(inquiry, pursuit_step));
}

void
inquiry_free(struct inquiry *inquiry)
{
	for (size_t i = 0; i < inquiry->scenes.count; i++) {
		struct scenes *scenes = inquiry->scenes.items[i];

		for (size_t j = 0; j < scenes->kept.count; j++)
			free(scenes->kept.items[j].step);
		free(scenes->kept.items);
		free(scenes);
	}
	for (size_t i = 0; i < inquiry->spot_list.count; i++)
		free(inquiry->spot_list.items[i]->sighting.step);
	free(inquiry->queries.items);
	free(inquiry->kinships.items);
	free(inquiry->names.items);
	free(inquiry->spot_list.items);
	free(inquiry->scenes.items);
	map_free(&inquiry->kinship_index);
	map_free(&inquiry->name_index);
	map_free(&inquiry->spots);
	map_free(&inquiry->threads);
	buffer_free(&inquiry->refusal);
	buffer_free(&inquiry->scratch);
	arena_free(&inquiry->arena);
}
