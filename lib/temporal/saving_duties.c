/* saving_duties.c - save and load duties. What they await is worked out again. */
#include <stdlib.h>

#include "temporal/duty.h"
#include "temporal/past.h"
#include "temporal/saving.h"

static bool
is_leaf(const struct monitor *monitor, const struct watched_rule *rule, const struct part *part)
{
	const struct history *history = monitor->trace->history;

	if (!(part->node->visits & VISITED_LIVE) || part->node->stage != rule->stage ||
	    (part->node->variables & ~rule->body.node->variables) != 0)
		return false;
	if (part->kind == PART_UNTIL)
		return part->node->kind == NODE_UNTIL;
	return node_is_replayed(part->node) && !node_is_supplied(part->node) && history != NULL &&
	       part->anchor >= history->start && part->anchor < history_end(history);
}

/* Appends a part and all that is under it to monitor->built. part is NULL when loading. */
static void
archive_part(struct saving *saving, const struct watched_rule *rule, const struct part *part,
             size_t depth)
{
	struct archive *archive = saving->archive;
	struct parts *built = &saving->monitor->built;
	struct part own = part != NULL ? *part : (struct part){ 0 };
	size_t start = built->array.count;

	own.kind = (uint8_t)archive_index(archive, own.kind, PART_UNBEGUN);
	if (own.kind >= PART_UNTIL) {
		own.node = saving_node(saving, own.node);
		own.negated = archive_flag(archive, own.negated);
		own.anchor = archive_moment(archive, own.anchor);
		archive_check(archive, is_leaf(saving->monitor, rule, &own));
	}
	*ARRAY_PUSH(built->array) = own;
	while (own.kind < PART_UNTIL &&
	       archive_check(archive, depth < (size_t)4 * FORMULA_DEPTH_MAX) &&
	       archive_flag(archive, built->array.count - start < own.size))
		archive_part(saving, rule,
		             part != NULL ? part + (built->array.count - start) : NULL, depth + 1);
	built->array.items[start].size = (uint32_t)(built->array.count - start);
	archive_check(archive, own.kind >= PART_UNTIL || built->array.count > start + 1);
}

static void
archive_riders(struct saving *saving, struct duty *duty)
{
	struct archive *archive = saving->archive;

	for (struct link *link = duty->riders; archive_flag(archive, link != NULL);
	     link = link->next) {
		if (link == NULL) {
			link = memset(
			    pool_allocate(&saving->monitor->memory.pool, sizeof(struct rider)), 0,
			    sizeof(struct rider));
			duty->riders = chain_insert(duty->riders, link, NULL);
		}

		struct rider *rider = (struct rider *)link;
		rider->arose = witness_archive(archive, rider->arose);
		rider->step = archive_number(archive, rider->step);
	}
}

/* A family is enrolled by its first member. */
static void
archive_family(struct saving *saving, struct duty *duty, uint64_t unbound)
{
	struct archive *archive = saving->archive;
	struct family *family = archive->is_loading ? NULL : duty->family;

	if (archive_flag(archive, family != NULL && roll_has(&saving->families, family))) {
		family = archive_member(archive, &saving->families, family);
	} else {
		family = archive->is_loading ? late_new_family(saving->monitor) : family;
		archive_enrol(archive, &saving->families, family);
	}
	if (archive->is_loading && family != NULL)
		late_join(duty, family, unbound);
}

/* duty is NULL when loading. */
static void
archive_duty(struct saving *saving, struct duty *duty)
{
	struct monitor *monitor = saving->monitor;
	struct archive *archive = saving->archive;
	struct watched_rule *rule = &monitor->rules[archive_index(
	    archive, duty != NULL ? (size_t)(duty->rule - monitor->rules) : 0,
	    monitor->rule_count)];
	uint64_t unbound = archive_number(archive, duty != NULL ? duty->unbound : 0),
		 bound = rule->body.node->variables & ~unbound;
	struct value values[VARIABLES_MAX];
	size_t count = 0;

	monitor->trace =
	    archive_member(archive, &saving->traces, duty != NULL ? duty->trace : NULL);
	if (!archive_check(archive, (unbound & ~rule->late) == 0 && monitor->trace != NULL &&
	                                monitor->trace->steps > 0))
		return;
	for (uint64_t rest = bound; rest != 0; count++)
		values[count] =
		    (duty != NULL ? duty->bindings : monitor->bindings)[variables_take(&rest)];
	archive_bound(archive, values, count);
	monitor->built.array.count = 0;
	archive_part(saving, rule, duty != NULL ? duty->parts : NULL, 0);
	if (archive->is_broken)
		return;
	if (duty == NULL) {
		bindings_scatter(monitor, bound, values);
		duty = duty_new(monitor, rule, &(struct witness){ 0 }, monitor->built.array.items);
		duty->timer.order = 0;
		bindings_clear(monitor, bound);
	}
	duty->arose = witness_archive(archive, duty->arose);
	duty->step = archive_number(archive, duty->step);
	duty->timer.order = archive_number(archive, duty->timer.order);
	archive_riders(saving, duty);
	if (unbound != 0)
		archive_family(saving, duty, unbound);
	archive_release(archive);
}

struct claiming {
	struct saving *saving;
	const struct keyed *claims;
};

static void
archive_claim_key(struct archive *archive, void *context, struct value *key)
{
	const struct claiming *claiming = context;
	void *family =
	    archive_member(archive, &claiming->saving->families,
	                   (void *)(uintptr_t)(archive->is_loading ? 0 : value_integer(key[0])));

	key[0] = value_small((int64_t)(uintptr_t)family);
	archive_tuple(archive, key + 1, claiming->claims->width - 1);
}

static void
archive_claim(struct archive *archive, void *context, void *row)
{
	(void)context;
	*(uint64_t *)row = archive_number(archive, *(uint64_t *)row);
}

static int
compare_waits(const void *a, const void *b)
{
	uint64_t first = (*(struct duty *const *)a)->timer.order,
		 second = (*(struct duty *const *)b)->timer.order;

	return COMPARE(first, second);
}

/* In the order in which they last began to, since they are woken in that order. */
static void
wait_again(struct monitor *monitor)
{
	moment now = monitor->now;

	for (struct link *link = monitor->duties; link != NULL; link = link->next)
		*ARRAY_PUSH(monitor->woken) = (struct duty *)link;
	if (monitor->woken.count > 0)
		qsort(monitor->woken.items, monitor->woken.count, sizeof(struct duty *),
		      compare_waits);
	for (size_t i = 0; i < monitor->woken.count; i++) {
		struct duty *duty = monitor->woken.items[i];

		monitor->now = now; /* which past_clock() reads */
		monitor->now = monitor->reads_time
		                   ? past_clock(monitor, duty->trace, duty->rule->body.node)
		                   : 0;
		duty_await(monitor, duty);
	}
	monitor->woken.count = 0;
	monitor->now = now;
}

void
saving_duties(struct saving *saving)
{
	struct monitor *monitor = saving->monitor;
	struct archive *archive = saving->archive;

	for (struct link *link = monitor->duties; archive_flag(archive, link != NULL);
	     link = link != NULL ? link->next : NULL)
		archive_duty(saving, (struct duty *)link);
	for (struct watched_rule *rule = monitor->rules;
	     rule < monitor->rules + monitor->rule_count; rule++)
		if (rule->late != 0)
			archive_keyed(
			    archive, &rule->claims,
			    (struct archived_rows){ &(struct claiming){ saving, &rule->claims },
			                            archive_claim_key, archive_claim });
	if (archive->is_loading && !archive->is_broken)
		wait_again(monitor);
}
