/* sleepers.c - index formulae by the facts that they may match. Their parser capped their depth.
 *
 * A pattern is filed under its space, its name and its first fixed argument. The hash alone
 * finds a chain: to wake a formula for nothing does no harm. */
#include "institution/sleepers.h"

#include <stdlib.h>

#include "store/chain_map.h"

struct interest {
	struct link link;
	uint64_t hash;
	struct sleeper *sleeper;
};

/* What stands for an argument's position in a hash. */
enum { ANY_ARGUMENTS = ARITY_MAX + 1, OPEN_ARGUMENTS };

/* space is NULL for any. */
static uint64_t
name_hash(const struct sleepers *sleepers, const struct space *space, struct value name)
{
	uint64_t hash = hash_word(sleepers->memory.seed, (uintptr_t)space);

	value_digest(name, &hash);
	return hash;
}

static void
add_interest(struct sleeper *sleeper, uint64_t hash)
{
	*ARRAY_PUSH(sleeper->interests) = (struct interest){ .hash = hash, .sleeper = sleeper };
}

static void
study_pattern(const struct sleepers *sleepers, struct sleeper *sleeper,
              const struct pattern *pattern, const struct space *space)
{
	uint64_t named =
	    name_hash(sleepers, value_exists(pattern->space) ? NULL : space, pattern->name);

	sleeper->is_restless |= !pattern_is_of_facts(pattern);
	for (size_t i = 0; value_exists(pattern->term) && i < value_arity(pattern->term); i++) {
		struct value argument = value_arguments(pattern->term)[i];
		uint64_t hash = hash_word(named, i);

		if (pattern_fixes(pattern, argument) && value_digest(argument, &hash)) {
			add_interest(sleeper, hash);
			add_interest(sleeper, hash_word(named, OPEN_ARGUMENTS));
			return;
		}
	}
	add_interest(sleeper, hash_word(named, ANY_ARGUMENTS));
}

static bool
looks_ahead(enum formula_kind kind)
{
	return kind == FORMULA_EVENTUALLY || kind == FORMULA_ALWAYS || kind == FORMULA_UNTIL ||
	       kind == FORMULA_UNLESS || kind == FORMULA_RELEASE;
}

static bool
counts_steps(enum formula_kind kind)
{
	return kind == FORMULA_NEXT || kind == FORMULA_LATER || kind == FORMULA_PREVIOUS ||
	       kind == FORMULA_EARLIER || kind == FORMULA_COUNT;
}

/* A bound that is measured from the first step alone needs no more than a timer. */
static void
study(const struct sleepers *sleepers, struct sleeper *sleeper, const struct formula *formula,
      const struct space *space, bool is_at_first_step)
{
	if (formula == NULL)
		return;
	if (formula->kind == FORMULA_PATTERN)
		study_pattern(sleepers, sleeper, formula->pattern, space);

	enum formula_kind kind = formula->kind;
	bool has_bounds = !bounds_are_default(formula->bounds);
	sleeper->has_bounds |= has_bounds;
	sleeper->is_restless |=
	    counts_steps(kind) || (has_bounds && !(is_at_first_step && looks_ahead(kind)));
	is_at_first_step &= kind == FORMULA_INITIALLY || kind == FORMULA_NOT ||
	                    kind == FORMULA_AND || kind == FORMULA_OR || kind == FORMULA_IMPLIES ||
	                    kind == FORMULA_IFF;
	study(sleepers, sleeper, formula->left, space, is_at_first_step);
	study(sleepers, sleeper, formula->right, space, is_at_first_step);
}

void
sleeper_begin(struct sleepers *sleepers, struct sleeper *sleeper, const struct formula *formula,
              struct space *space)
{
	study(sleepers, sleeper, formula, space, true);
	for (size_t i = 0; i < sleeper->interests.count; i++)
		chain_map_append(&sleepers->interests, sleeper->interests.items[i].hash,
		                 &sleeper->interests.items[i].link, &sleepers->memory);
	sleeper->is_stirred = true;
	sleeper_wake(sleepers, sleeper);
}

void
sleeper_end(struct sleepers *sleepers, struct sleeper *sleeper)
{
	for (size_t i = 0; i < sleeper->interests.count; i++)
		chain_map_remove(&sleepers->interests, sleeper->interests.items[i].hash,
		                 &sleeper->interests.items[i].link);
	if (sleeper->has_timer)
		timers_remove(&sleepers->timers, &sleeper->timer);
	free(sleeper->interests.items);
}

static void
find_first_bound(const struct formula *formula, struct instant now, enum time_unit unit,
                 struct instant *first)
{
	if (formula == NULL)
		return;

	struct bounds bounds = formula->bounds;
	bool has_low = bounds.low.whole != 0 || bounds.low.billionths != 0 || bounds.low_is_open;
	struct instant due;
	if ((has_low || bounds.has_high) &&
	    instant_add(now, has_low ? bounds.low : bounds.high, unit, &due) == NULL &&
	    instant_compare(due, *first) < 0)
		*first = due;
	find_first_bound(formula->left, now, unit, first);
	find_first_bound(formula->right, now, unit, first);
}

void
sleeper_set_timer(struct sleepers *sleepers, struct sleeper *sleeper, const struct formula *formula,
                  struct instant now, enum time_unit unit)
{
	if (!sleeper->has_bounds || sleeper->is_restless || sleeper->has_timer)
		return;
	sleeper->timer = (struct timer){ .due = END_OF_TIME, .order = sleeper->id };
	find_first_bound(formula, now, unit, &sleeper->timer.due);
	timers_add(&sleepers->timers, &sleeper->timer);
	sleeper->has_timer = true;
}

void
sleeper_archive(struct archive *archive, struct sleepers *sleepers, struct sleeper *sleeper)
{
	sleeper->is_restless = archive_flag(archive, sleeper->is_restless);
	sleeper->is_stirred = archive_flag(archive, sleeper->is_stirred);
	sleeper->is_awake = archive_flag(archive, sleeper->is_awake);
	sleeper->has_timer = archive_flag(archive, sleeper->has_timer);
	if (sleeper->has_timer)
		sleeper->timer.due = archive_instant(archive, sleeper->timer.due);
	if (archive->is_loading && !sleeper->is_awake)
		sleepers->awake.count--;
	if (archive->is_loading && sleeper->has_timer) {
		sleeper->timer.order = sleeper->id;
		timers_add(&sleepers->timers, &sleeper->timer);
	}
}

void
sleeper_wake(struct sleepers *sleepers, struct sleeper *sleeper)
{
	if (!sleeper->is_awake)
		*ARRAY_PUSH(sleepers->awake) = sleeper->id;
	sleeper->is_awake = true;
}

static void
wake_chain(struct sleepers *sleepers, uint64_t hash)
{
	for (struct link *link = map_find(&sleepers->interests, hash, NULL, NULL); link != NULL;
	     link = link->next) {
		struct sleeper *sleeper = ((struct interest *)link)->sleeper;

		sleeper->is_stirred = true;
		sleeper_wake(sleepers, sleeper);
	}
}

static void
stir_named(struct sleepers *sleepers, const struct row *row, uint64_t named)
{
	wake_chain(sleepers, hash_word(named, ANY_ARGUMENTS));
	if (row->slot_count > 0)
		wake_chain(sleepers, hash_word(named, OPEN_ARGUMENTS));
	for (size_t i = 0; row->slot_count == 0 && i < row->arity; i++) {
		uint64_t hash = hash_word(named, i);

		value_digest(row->cells[i + 1], &hash);
		wake_chain(sleepers, hash);
	}
}

void
sleepers_stir(struct sleepers *sleepers, const struct row *row)
{
	if (sleepers->interests.count == 0)
		return;
	stir_named(sleepers, row, name_hash(sleepers, row->space, row->relation->name));
	stir_named(sleepers, row, name_hash(sleepers, NULL, row->relation->name));
}

void
sleepers_pass_time(struct sleepers *sleepers, struct instant now)
{
	for (struct timer *timer; (timer = timers_due(&sleepers->timers, now)) != NULL;) {
		struct sleeper *sleeper = (struct sleeper *)timer;

		timers_remove(&sleepers->timers, timer);
		sleeper->has_timer = false;
		sleeper->is_restless = true;
		sleeper_wake(sleepers, sleeper);
	}
}

void
sleepers_free(struct sleepers *sleepers)
{
	free(sleepers->awake.items);
	map_free(&sleepers->interests);
	timers_free(&sleepers->timers);
}
