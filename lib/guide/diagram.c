/* diagram.c - draw a plan for Graphviz. */
#include "draw/dot.h"
#include "guide/course.h"
#include "guide/views.h"

/* That failure ends the capability goes without saying. */
static bool
is_drawn(const struct plan_instruction *instruction)
{
	return !(instruction->is_implied && instruction->operation == DO_INERROR);
}

static const char *
shape_of(const struct plan_instruction *instruction)
{
	static const char *const shapes[] = {
		[DO_ASK] = ", style=rounded",
		[DO_CALL] = ", shape=box",
		[DO_CONSULT] = ", shape=box3d",
		[DO_BRANCH] = ", shape=hexagon",
		[DO_CONTROL] = ", shape=octagon",
		[DO_FORGET] = ", shape=note",
		[DO_FINALIZE] = ", shape=ellipse, peripheries=2",
		[DO_INERROR] = ", shape=ellipse, color=red",
		[DO_RETURN] = ", shape=ellipse, peripheries=2",
	};

	return shapes[instruction->operation];
}

static void
write_instruction(struct buffer *out, struct buffer *label,
                  const struct plan_instruction *instruction)
{
	instruction_describe(label, instruction);
	buffer_format(out, "\t\ti%zu", instruction->number);
	dot_end_statement(out, label, shape_of(instruction));
	for (enum route route = 0; route < ROUTE_COUNT; route++) {
		const struct plan_instruction *next = instruction->routes[route];

		if (instruction_takes(instruction, route) && is_drawn(next))
			buffer_format(out, "\t\ti%zu -> i%zu%s;\n", instruction->number,
			              next->number,
			              route == ROUTE_FAILURE
			                  ? " [label=\"failure\", color=red, fontcolor=red]"
			                  : "");
	}
}

/* Returns the number of the first instruction that is another's. */
static size_t
write_capability(struct buffer *out, const struct plan *plan, size_t first)
{
	const struct capability *capability = plan->instructions.items[first]->capability;
	struct buffer label = { 0 };
	size_t i = first;

	buffer_format(out, "\tsubgraph cluster_%zu {\n\t\tlabel=", capability->number);
	dot_write_string(out, capability->name.text);
	buffer_format(out, ";\n\t\t%s;\n\t\tc%zu [shape=point];\n\t\tc%zu -> i%zu;\n",
	              capability->is_public ? "penwidth=2" : "color=gray", capability->number,
	              capability->number, capability->start->number);
	for (;
	     i < plan->instructions.count && plan->instructions.items[i]->capability == capability;
	     i++)
		if (is_drawn(plan->instructions.items[i]))
			write_instruction(out, &label, plan->instructions.items[i]);
	buffer_append_string(out, "\t}\n");
	buffer_free(&label);
	return i;
}

static void
write_call(struct buffer *out, const struct plan_instruction *call, const struct capability *callee)
{
	buffer_format(out, "\ti%zu -> c%zu [style=dashed];\n", call->number, callee->number);
}

void
plan_write_dot(struct buffer *out, const struct plan *plan)
{
	buffer_append_string(out, "digraph plan {\n\tlabeljust=l;\n\tnode [shape=box];\n");
	for (size_t i = 0; i < plan->instructions.count;)
		i = write_capability(out, plan, i);
	for (size_t i = 0; i < plan->instructions.count; i++) {
		const struct plan_instruction *instruction = plan->instructions.items[i];

		if (instruction->operation == DO_CALL)
			write_call(out, instruction, instruction->callee);
		for (size_t j = 0;
		     instruction_selects(instruction) && j < instruction->item->choices.count; j++)
			write_call(out, instruction, instruction->item->options[j]);
	}
	buffer_append_string(out, "}\n");
}
