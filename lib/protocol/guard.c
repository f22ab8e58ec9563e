/* guard.c - conditions on one message and the variables of its conversation. */
#include "protocol/guard.h"

#include "temporal/proposition.h"

struct guard {
	struct rule rule;
	struct span text;
	const struct rulebook *book;
	const struct guard *also; /* or NULL */
	const size_t *variables;  /* the protocol's, for each of the rule's */
};

static struct value
field_of(void *message, struct span path)
{
	return message_field(message, path);
}

bool
guard_holds(const struct guard *guard, const struct message *message, const struct value *variables,
            const char **fault)
{
	struct value bindings[VARIABLES_MAX];

	for (; guard != NULL; guard = guard->also) {
		struct subject subject = { (void *)message,      field_of, message->act, bindings,
			                   protocol_names_equal, NULL };

		for (size_t i = 0; i < guard->rule.variable_count; i++)
			bindings[i] = variables[guard->variables[i]];
		if (!proposition_holds(guard->book, &guard->rule, &subject, fault))
			return false;
	}
	return true;
}

void
guard_write(struct buffer *out, const struct guard *guard)
{
	if (guard->also == NULL)
		buffer_append(out, guard->text);
	else
		for (; guard != NULL; guard = guard->also)
			buffer_format(out, "(%.*s)%s", SPAN_ARGS(guard->text),
			              guard->also != NULL ? " and " : "");
}

size_t
protocol_find_variable(const struct protocol *protocol, struct span name)
{
	size_t i = 0;

	while (i < protocol->variables.count && !span_equal(protocol->variables.items[i], name))
		i++;
	return i;
}

bool
guard_read(struct protocol *protocol, const struct yaml_node *node, const struct guard **guard,
           struct diag *diag)
{
	if (node == NULL)
		return true;

	struct vocabulary *vocabulary = &protocol->guards.vocabulary;
	struct rule rule;
	if (!proposition_read(&protocol->guards, node, &rule, diag))
		return false;

	size_t *variables =
	    arena_allocate(&vocabulary->arena, rule.variable_count * sizeof(size_t));
	for (size_t i = 0; i < rule.variable_count; i++) {
		variables[i] = protocol_find_variable(protocol, rule.variable_names[i]);
		if (variables[i] == protocol->variables.count)
			return node_fail(diag, node, "no move sets ?%.*s",
			                 SPAN_ARGS(rule.variable_names[i]));
	}

	struct guard *made = arena_allocate(&vocabulary->arena, sizeof *made);
	*made = (struct guard){ rule, node->text, &protocol->guards, NULL, variables };
	*guard = made;
	return true;
}

const struct guard *
guard_join(struct protocol *protocol, const struct guard *first, const struct guard *second)
{
	if (first == NULL || second == NULL)
		return first != NULL ? first : second;

	struct guard *both = arena_allocate(&protocol->guards.vocabulary.arena, sizeof *both);
	*both = *second;
	both->also = first;
	return both;
}

bool
move_hides(const struct move *first, const struct move *second)
{
	if (!moves_compete(first, second))
		return false;
	for (const struct guard *wide = first->guard; wide != NULL; wide = wide->also) {
		const struct guard *part = second->guard;

		while (part != NULL && !span_equal(part->text, wide->text))
			part = part->also;
		if (part == NULL)
			return false;
	}
	return true;
}
