/* playback.c - keep a store in step with a stream of snapshots or of changes.
 *
 * A snapshot too is applied as its difference from the last, so that both forms leave the
 * facts in the same order, and give the same findings in the same order. */
#include "temporal/playback.h"

#include <inttypes.h>
#include <stdlib.h>

#include "condition/pattern.h"
#include "event/speech.h"
#include "store/store.h"
#include "temporal/misfits.h"

enum { PLACE, TIME, EVENT, ADDED, REMOVED };

struct playback {
	ARRAY(struct value) names; /* of the facts in the rules */
	struct misfits misfits;
	struct playback_options options;
	struct diag *diag;

	struct workspace workspace;
	struct store *store;
	struct rows rows;
	struct map paths;
	struct arena arena;   /* of the paths */
	struct location last; /* in the stream itself */
	uint64_t steps;
	bool has_changes, has_ended, is_resumed;
};

static bool
is_snapshot(struct value term)
{
	return value_arity(term) == 4 && value_is_named(value_name(term), "snapshot");
}

static bool
is_step(struct value term)
{
	if (!is_snapshot(term) && !value_has_functor(term, ATOM("changes"), 5))
		return false;

	struct value place = value_argument(term, PLACE);
	return value_has_functor(place, ATOM("at"), 2) && value_is_atom(value_argument(place, 0)) &&
	       value_is_integer(value_argument(place, 1));
}

static bool
is_end(struct value term)
{
	return value_has_functor(term, ATOM("end"), 2) &&
	       value_is_integer(value_argument(term, 0)) &&
	       value_is_integer(value_argument(term, 1));
}

bool
playback_claims(const struct event *event)
{
	struct value term = event->term;

	return value_exists(term) &&
	       (is_step(term) || (is_end(term) && value_integer(value_argument(term, 0)) == 0));
}

static bool
is_named(const struct playback *playback, struct value name)
{
	for (size_t i = 0; i < playback->names.count; i++)
		if (value_equal_atomic(playback->names.items[i], name))
			return true;
	return false;
}

/* The parser has capped the depth. */
static void
find_names(struct playback *playback, const struct formula *formula, const struct source *source)
{
	if (formula == NULL)
		return;
	if (formula->kind == FORMULA_PATTERN && pattern_is_of_facts(formula->pattern)) {
		misfits_watch(&playback->misfits, formula, source);
		if (!is_named(playback, formula->pattern->name))
			*ARRAY_PUSH(playback->names) = formula->pattern->name;
	}
	find_names(playback, formula->left, source);
	find_names(playback, formula->right, source);
}

struct playback *
playback_new(const struct rulebook *book, const struct playback_options *options, struct diag *diag)
{
	struct playback *playback = memory_zeroed(1, sizeof *playback);

	for (size_t i = 0; i < book->rules.count; i++)
		find_names(playback, book->rules.items[i].formula, book->rules.items[i].source);
	for (size_t i = 0; i < book->definitions.count; i++)
		if (book->definitions.items[i]->is_recursive)
			find_names(playback, book->definitions.items[i]->rule.formula,
			           book->definitions.items[i]->rule.source);
	playback->options = *options;
	playback->diag = diag;
	playback->store = store_new();
	return playback;
}

void
playback_free(struct playback *playback)
{
	if (playback == NULL)
		return;
	store_free(playback->store);
	workspace_free(&playback->workspace);
	free(playback->names.items);
	free(playback->misfits.array.items);
	free(playback->rows.array.items);
	map_free(&playback->paths);
	arena_free(&playback->arena);
	free(playback);
}

/* It is `declared` if some rule names it. */
static struct relation *
relation_of(struct playback *playback, struct value fact)
{
	struct store *store = playback->store;
	struct relation *relation = store_find_relation(store, value_name(fact), value_arity(fact));

	if (relation != NULL)
		return relation;
	relation = store_relation(store, value_name(fact), value_arity(fact));
	relation->declared = is_named(playback, relation->name);
	playback->options.meet(playback->options.context, relation->name);
	return relation;
}

static void
remove_fact(struct store *store, struct row *row)
{
	struct space *space = row->space;

	store_remove(store, row);
	for (uint32_t i = 0; i < space->capacity; i++)
		if (space->tables[i].count > 0)
			return;
	if (space != store->global)
		store_close_space(store, space);
}

/* Adds or removes a fact. One that stays is stamped with this step, as a new one is. */
static bool
apply(struct playback *playback, struct value fact, bool adds)
{
	struct store *store = playback->store;
	struct workspace *workspace = &playback->workspace;
	struct value name = ATOM("global");
	size_t bytes;

	if (value_has_functor(fact, ATOM(":"), 2)) {
		name = value_argument(fact, 0);
		fact = value_argument(fact, 1);
	}
	if (!value_is_callable(fact) || value_is_compound(name) || value_is_variable(name) ||
	    !value_measure(fact, &workspace->budget, &bytes))
		return diag_error(playback->diag, playback->last,
		                  "each fact must be a term with a name");

	struct relation *relation = relation_of(playback, fact);
	if (store_size(store) + bytes > playback->options.max_memory)
		return diag_error(playback->diag, playback->last,
		                  "the facts take more than %zu bytes: raise --max-memory",
		                  playback->options.max_memory);
	if (!relation->declared)
		return true;
	misfits_see(&playback->misfits, fact, value_same(name, ATOM("global")));

	struct space *space = store_find_space(store, name);
	if (space == NULL)
		space = store_open_space(store, name, workspace);

	struct row *row = store_make_row(store, space, relation, fact, bytes, NULL, workspace);
	struct row *same = table_find_equal(space_table(space, relation), row, &store->memory);
	store_add(store, row);
	if (same == NULL)
		return adds || diag_error(playback->diag, playback->last,
		                          "this removes a fact that was never added: give all of "
		                          "what acl-run printed");
	same->origin = store->origin;
	if (!adds)
		remove_fact(store, same);
	return true;
}

static bool
apply_all(struct playback *playback, struct value facts, bool adds)
{
	for (; value_is_cons(facts); facts = value_argument(facts, 1))
		if (!apply(playback, value_argument(facts, 0), adds))
			return false;
	return value_same(facts, NIL) ||
	       diag_error(playback->diag, playback->last, "the facts must be a list");
}

static void
remove_unstamped(struct playback *playback)
{
	struct store *store = playback->store;
	struct rows *rows = &playback->rows;

	rows->array.count = 0;
	store_list_facts(store, rows);
	for (size_t i = 0; i < rows->array.count; i++)
		if (rows->array.items[i]->origin.line != store->origin.line)
			remove_fact(store, rows->array.items[i]);
}

static bool
is_path(const void *path, const void *text)
{
	return span_equal(span_of(path), *(const struct span *)text);
}

static struct location
place_of(struct playback *playback, struct value place)
{
	struct value file = value_argument(place, 0);
	struct span text = value_text(&file);

	text.length = strnlen(text.bytes, text.length);

	uint64_t hash = hash_text(playback->store->memory.seed, text);
	const char *path = map_find(&playback->paths, hash, is_path, &text);
	if (path == NULL) {
		path = arena_copy(&playback->arena, text).bytes;
		map_add(&playback->paths, hash, (void *)path);
	}
	return location_at(path, (uint64_t)value_integer(value_argument(place, 1)), 0);
}

static bool
take_step(struct playback *playback, const struct event *event)
{
	struct store *store = playback->store;
	struct workspace *workspace = &playback->workspace;
	struct value term = event->term, inner = value_argument(term, EVENT);

	store_commit(store);
	arena_release(&workspace->heap, 0);
	workspace->trail.count = 0;
	workspace->budget = (struct budget){ INT64_MAX, SPENT_NOTHING };
	store_set_origin(store, location_at(NULL, ++playback->steps, 0), (struct instant){ 0 });
	playback->has_changes |= !is_snapshot(term);
	if (!apply_all(playback, value_argument(term, ADDED), true))
		return false;
	if (is_snapshot(term))
		remove_unstamped(playback);
	else if (!apply_all(playback, value_argument(term, REMOVED), false))
		return false;

	/* Only now, since the event may share variables with the facts. */
	if (event->variable.length > 0)
		inner = value_without_variables(workspace, inner);

	const char *fault = speech_recast(event, inner, value_argument(term, TIME),
	                                  place_of(playback, value_argument(term, PLACE)));
	struct value name = event->roles[ROLE_NAME];
	if (value_is_atom(name) && !is_named(playback, name))
		playback->options.meet(playback->options.context, name);
	return fault == NULL || diag_error(playback->diag, playback->last, "%s", fault);
}

static bool
take_end(struct playback *playback, struct value term)
{
	int64_t records = value_integer(value_argument(term, 0));
	int64_t errors = value_integer(value_argument(term, 1));

	playback->has_ended = true;
	if (errors != 0)
		return diag_error(playback->diag, playback->last,
		                  "acl-run met %" PRId64 " error%s, so its facts earn no verdict",
		                  errors, errors == 1 ? "" : "s");
	if (playback->has_changes && (int64_t)playback->steps < records)
		return diag_error(playback->diag, playback->last,
		                  "only %" PRIu64 " of %" PRId64
		                  " changes are here: give all of what "
		                  "acl-run printed",
		                  playback->steps, records);
	return true;
}

bool
playback_step(struct playback *playback, const struct event *event, struct scene *scene)
{
	struct value term = event->term;

	playback->last = event->at;
	playback->has_ended &= !playback->is_resumed;
	playback->is_resumed = false;
	if (playback->has_ended)
		return diag_error(
		    playback->diag, event->at,
		    "this follows the end of acl-run's output: check each run by itself");
	if (value_exists(term) && is_end(term)) {
		scene->event = NULL;
		event_discount(event);
		return take_end(playback, term);
	}
	if (!value_exists(term) || !is_step(term))
		return diag_error(
		    playback->diag, event->at,
		    "expected snapshot/4, changes/5 or end/2, as acl-run prints them");
	*scene =
	    (struct scene){ event, playback->store, playback->store->global, &playback->workspace };
	return take_step(playback, event);
}

void
playback_archive(struct playback *playback, struct archive *archive)
{
	struct store *store = playback->store;
	struct workspace *workspace = &playback->workspace;
	struct rows *rows = &playback->rows;

	playback->steps = archive_index(archive, playback->steps, (size_t)1 << 39);
	playback->has_changes = archive_flag(archive, playback->has_changes);
	playback->has_ended = archive_flag(archive, playback->has_ended);
	playback->is_resumed = archive->is_loading;
	rows->array.count = 0;
	store_list_facts(store, rows);
	store_set_origin(store, location_at(NULL, playback->steps, 0), (struct instant){ 0 });
	for (size_t i = 0, count = archive_count(archive, rows->array.count);
	     i < count && !archive->is_broken; i++) {
		const struct row *row = archive->is_loading ? NULL : rows->array.items[i];

		workspace->budget = (struct budget){ INT64_MAX, SPENT_NOTHING };

		struct value fact =
		    archive_term(archive, row == NULL ? NO_VALUE
		                                      : value_pair(&workspace->heap, ATOM(":"),
		                                                   space_name(row->space),
		                                                   row_term(row, workspace)));
		if (archive->is_loading)
			archive_check(archive, value_exists(fact) && !archive->is_broken &&
			                           apply(playback, fact, true));
		archive_release(archive);
	}
	misfits_archive(&playback->misfits, archive);
}

bool
playback_end(struct playback *playback, struct verdicts *verdicts)
{
	if (playback->has_ended)
		misfits_report(&playback->misfits, verdicts);
	return playback->has_ended ||
	       diag_error(playback->diag, playback->last,
	                  "acl-run's output stops here, without end/2: it was cut short");
}
