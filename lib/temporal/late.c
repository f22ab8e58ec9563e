/* late.c - variables that are first bound in the future, as in `start -> always not error(?code)`.
 *
 * A duty that lacks a variable stands for every value that no pattern has yet matched, so its
 * patterns with that variable are false. When a step gives a new value, the duty is copied with
 * it, just before the step is taken. The copies of one duty are a family, and a table of claims
 * remembers each binding that the family has had, lest one be begun twice. */
#include "temporal/duty.h"
#include "temporal/search.h"

struct family {
	size_t open; /* members that lack a variable */
};

struct branching {
	struct duty *duty;
	uint64_t inherited; /* the late variables that its ancestor had before this step */
	uint64_t binds;     /* what the pattern in hand does */
};

struct family *
late_new_family(struct monitor *monitor)
{
	struct family *family = pool_allocate(&monitor->memory.pool, sizeof *family);

	family->open = 0;
	return family;
}

void
late_join(struct duty *duty, struct family *family, uint64_t unbound)
{
	duty->unbound = unbound;
	duty->family = family;
	family->open++;
}

/* The key of the claim on these of the late variables. */
static void
claim_key(const struct monitor *monitor, const struct duty *duty, uint64_t variables,
          struct value *key)
{
	*key = value_small((int64_t)(uintptr_t)duty->family);
	for (uint64_t rest = duty->rule->late; rest != 0;) {
		size_t variable = variables_take(&rest);

		*++key =
		    variables & variable_bit(variable) ? monitor->bindings[variable] : NO_VALUE;
	}
}

/* A binding belongs to the member that already had the most of it. If that is another, it has
 * made the copy, or will, or it has been decided for all the bindings that it stood for. */
static bool
claim(struct monitor *monitor, const struct branching *branching, uint64_t bound)
{
	struct keyed *claims = &branching->duty->rule->claims;
	struct value key[VARIABLES_MAX];

	for (uint64_t part = bound; part != 0; part = (part - 1) & bound) {
		claim_key(monitor, branching->duty, part, key);

		const uint64_t *made = keyed_find(claims, key, keyed_hash(claims, key));
		if (made != NULL && (part == bound || (*made < monitor->serial &&
		                                       (part & ~branching->inherited) != 0)))
			return false;
	}
	claim_key(monitor, branching->duty, bound, key);
	*(uint64_t *)keyed_add(claims, key, keyed_hash(claims, key)) = monitor->serial;
	return true;
}

static void branch(struct monitor *monitor, struct duty *duty, uint64_t inherited);

/* The copy is moved later, with the other duties that this step wakes. */
static bool
copy_duty(struct monitor *monitor, void *context)
{
	const struct branching *branching = context;
	const struct duty *duty = branching->duty;
	uint64_t unbound = duty->unbound & ~branching->binds;

	if (!claim(monitor, branching, duty->rule->late & ~unbound))
		return true;

	struct duty *copy = duty_new(monitor, duty->rule, &duty->arose, duty->parts);
	copy->step = duty->step;
	monitor->are_shuffled = true;
	*ARRAY_PUSH(monitor->woken) = copy;
	if (unbound == 0) {
		duty->rule->tally.triggered += duty->rule->is_repeated;
		return true;
	}
	late_join(copy, duty->family, unbound);
	branch(monitor, copy, branching->inherited);
	return true;
}

/* A pattern under a quantifier binds that one's variable too, which is no part of a duty. */
static bool
take_match(struct monitor *monitor, void *context)
{
	const struct branching *branching = context;

	return search_hiding(monitor, branching->binds & ~branching->duty->rule->late, copy_duty,
	                     context);
}

static void
branch(struct monitor *monitor, struct duty *duty, uint64_t inherited)
{
	struct stimuli patterns = duty->rule->late_patterns;

	for (size_t i = 0; i < patterns.count; i++) {
		const struct node *pattern = patterns.items[i]->edge.node;
		struct branching branching = {
			duty, inherited,
			pattern->variables & (duty->unbound | ~duty->rule->body.node->variables)
		};

		if ((branching.binds & duty->unbound) != 0)
			search_pattern(monitor, pattern, branching.binds, take_match, &branching);
	}
}

NEVER_INLINE void
late_branch(struct monitor *monitor, struct duty *duty)
{
	const struct watched_rule *rule = duty->rule;

	for (size_t i = 0; i < rule->rule->variable_count; i++)
		monitor->bindings[i] = duty->bindings[i];
	branch(monitor, duty, rule->late & ~duty->unbound);
	bindings_clear(monitor, rule->body.node->variables);
}

NEVER_INLINE void
late_begin(struct monitor *monitor, struct watched_rule *rule)
{
	struct witness here = monitor_here(monitor);
	struct part whole = { 0, rule->body.node, 1, PART_UNBEGUN, rule->body.negated };
	struct duty *duty = duty_new(monitor, rule, &here, &whole);

	late_join(duty, late_new_family(monitor), rule->late);
	*ARRAY_PUSH(monitor->woken) = duty;
	branch(monitor, duty, 0);
}

NEVER_INLINE void
late_leave(struct monitor *monitor, struct duty *duty)
{
	struct keyed *claims = &duty->rule->claims;
	struct value key[VARIABLES_MAX];

	if (--duty->family->open > 0)
		return;
	claim_key(monitor, duty, 0, key);
	for (void *row; (row = keyed_next(claims, 0, key, NULL)) != NULL;)
		keyed_remove(claims, row);
	pool_return(&monitor->memory.pool, duty->family, sizeof *duty->family);
}
