/* refusal.c - check that a rule speaks only of values that the log shows, and of a past that
 * does not wait on an endless future. */
#include "temporal/refusal.h"

#include <stdlib.h>

#include "temporal/search.h"

enum { LATE_MAX = 8 };

/* Returns false. */
static bool PRINTF_LIKE(3, 4)
    refuse(struct monitor *monitor, const struct node *node, const char *format, ...)
{
	va_list args;

	if (monitor->diag == NULL)
		return false;
	va_start(args, format);
	source_verror(monitor->diag, node->rule->source, node->formula->offset, format, args);
	va_end(args);
	return false;
}

/* Of the first that has a name. There must be some variable. */
static struct span
name_of(const struct rule *rule, uint64_t variables)
{
	struct span name;

	do
		name = rule->variable_names[variables_take(&variables)];
	while (name.length == 0 && variables != 0);
	return name;
}

bool
refuse_quantifier(struct monitor *monitor, const struct node *node)
{
	struct span name = node->rule->variable_names[node->formula->variable];

	return refuse(
	    monitor, node,
	    "no atom binds ?%.*s at this step: write `exists ?%.*s. (a(?%.*s) and ...)` or "
	    "`forall ?%.*s. (a(?%.*s) -> ...)`, or move the quantifier inside the temporal operator",
	    SPAN_ARGS(name), SPAN_ARGS(name), SPAN_ARGS(name), SPAN_ARGS(name), SPAN_ARGS(name));
}

bool
refuse_unbound(struct monitor *monitor, const struct node *node, uint64_t variables,
               const char *place)
{
	if (variables_count(node->variables) == VARIABLES_MAX)
		return refuse(monitor, node, "%s can have at most %d variables", place,
		              VARIABLES_MAX - 1);

	struct span name = name_of(node->rule, variables);
	return refuse(
	    monitor, node,
	    "nothing in %s binds ?%.*s, so it could be true of endless values: put an atom "
	    "that binds it there, as in `a(?%.*s) and ...`, or move what reads it outside",
	    place, SPAN_ARGS(name), SPAN_ARGS(name));
}

bool
refuse_endless(struct monitor *monitor, const struct node *until)
{
	return refuse(
	    monitor, until,
	    "a future without a bound cannot be monitored under a past operator or a count: give it "
	    "one, such as [0,1h], or turn the rule round, as `always (a -> eventually b)`");
}

/* The first `until` with no end that a past operator or a count would have to wait for. */
static const struct node *
endless_under_past(struct node *node, bool is_under)
{
	if (node == NULL || (!node->has_future && !node_is_supplied(node)) ||
	    !node_visit(node, (unsigned)VISITED_BOUNDS << is_under))
		return NULL;
	if (is_under && node->kind == NODE_UNTIL && !node->bounds.has_high &&
	    !edge_is(node->left, false))
		return node;
	is_under = is_under || node_is_past(node);

	const struct node *found = endless_under_past(node->left.node, is_under);
	return found != NULL ? found : endless_under_past(node->right.node, is_under);
}

/* What is known of a node, for one rule: `unless` and `<->` share their operands, so paths may
 * double at each. The arrays are by whether it is negated. */
struct node_notes {
	bool has_matched[2];
	uint64_t matched[2], guarded;
};

static uint64_t ever_matched(struct edge edge, uint64_t wanted, struct node_notes *notes);

static uint64_t
find_matched(struct edge edge, uint64_t wanted, struct node_notes *notes)
{
	const struct node *node = edge.node;

	if (edge_is(edge, false))
		return wanted;
	if (!node->has_future || (node->variables & wanted) == 0)
		return search_matches(edge, wanted);
	if (node->kind == NODE_UNTIL)
		return !edge.negated || node_includes_now(node)
		           ? ever_matched(edge_flip(node->right, edge.negated), wanted, notes)
		           : 0;
	if (node->kind != NODE_AND)
		return 0;

	uint64_t left = ever_matched(edge_flip(node->left, edge.negated), wanted, notes);
	uint64_t right = ever_matched(edge_flip(node->right, edge.negated), wanted, notes);
	return edge.negated ? left & right : left | right;
}

/* The variables that a pattern must match, now or later, for edge to hold. */
static uint64_t
ever_matched(struct edge edge, uint64_t wanted, struct node_notes *notes)
{
	struct node_notes *own = &notes[edge.node->number];

	if (!own->has_matched[edge.negated])
		own->matched[edge.negated] = find_matched(edge, wanted, notes);
	own->has_matched[edge.negated] = true;
	return own->matched[edge.negated];
}

/* The first node that reads one of these variables, is no pattern, and has none beside it that
 * binds the variable: a duty that still lacked it could not tell what that node is. */
static struct node *
unguarded(struct node *node, uint64_t *late, struct node_notes *notes)
{
	uint64_t rest = *late & node->variables;

	if ((rest & ~notes[node->number].guarded) == 0 || node->kind == NODE_PATTERN)
		return NULL;
	notes[node->number].guarded |= rest;
	if (node->kind == NODE_AND)
		node->guards |= search_matches((struct edge){ node, false }, rest);
	rest &= ~node->guards;
	if (node->kind == NODE_AND || node->kind == NODE_IFF || node->kind == NODE_UNTIL) {
		struct node *found = unguarded(node->left.node, &rest, notes);

		node = found != NULL ? found : unguarded(node->right.node, &rest, notes);
	}
	if (node != NULL)
		*late = rest;
	return node;
}

static const struct node *
first_reader(const struct node *node, uint64_t variable)
{
	const struct node *left = node->left.node, *right = node->right.node;

	if (left != NULL && (left->variables & variable) != 0)
		return first_reader(left, variable);
	return right != NULL && (right->variables & variable) != 0 ? first_reader(right, variable)
	                                                           : node;
}

static bool
check_variables(struct monitor *monitor, const struct watched_rule *watched,
                struct node_notes *notes)
{
	const struct node *body = watched->body.node, *node;
	uint64_t late = watched->late,
		 loose = late & ~ever_matched(edge_not(watched->body), late, notes);
	struct span name;

	if (loose != 0) {
		name = name_of(watched->rule, loose);
		node = first_reader(body, loose & -loose);
		return refuse(
		    monitor, node,
		    "?%.*s means every value, and the rule could be false of one that the log never "
		    "shows: bind it by an atom on the left of ->, as in `a(?%.*s) -> ...`, or write _ for any value",
		    SPAN_ARGS(name), SPAN_ARGS(name));
	}
	if (variables_count(late) > LATE_MAX) {
		return refuse(
		    monitor, body,
		    "more than %d variables are first bound in the future: bind some on the left of ->",
		    LATE_MAX);
	}
	if ((node = unguarded(watched->body.node, &late, notes)) == NULL)
		return true;
	name = name_of(watched->rule, late);
	return refuse(
	    monitor, node,
	    "this reads ?%.*s, which may not be bound yet: put an atom that binds it beside this, as in `a(?%.*s) and ...`",
	    SPAN_ARGS(name), SPAN_ARGS(name));
}

bool
refusal_check(struct monitor *monitor, const struct watched_rule *rule)
{
	const struct node *endless = endless_under_past(rule->body.node, false);

	if (endless != NULL)
		return refuse_endless(monitor, endless);
	if (rule->late == 0)
		return true;

	struct node_notes *notes = memory_zeroed(monitor->graph.nodes.count, sizeof *notes);
	bool is_sound = check_variables(monitor, rule, notes);
	free(notes);
	return is_sound;
}
