/* prolog_stack.c - the life of a parser, and its tables of variables and positions. */
#include "term/prolog_stack.h"

#include <stdlib.h>

#include "base/hash.h"
#include "term/label.h"

struct prolog_parser *
prolog_parser_new(const struct prolog_syntax *syntax)
{
	struct prolog_parser *parser = memory_zeroed(1, sizeof *parser);

	parser->syntax = syntax;
	parser->seed = hash_seed();
	return parser;
}

void
prolog_parser_free(struct prolog_parser *parser)
{
	if (parser == NULL)
		return;
	free(parser->frames.items);
	free(parser->parts.items);
	free(parser->variables.items);
	map_free(&parser->names);
	map_free(&parser->positions);
	buffer_free(&parser->error);
	free(parser);
}

void
prolog_reduce(struct prolog_parser *parser, struct operand *operand, int priority)
{
	for (struct prolog_frame *top = prolog_top(parser);
	     top->kind == FRAME_OPERATOR && top->priority <= priority; top--) {
		size_t right = operand->height;

		/* Whatever walks a term loops on its last argument, so a right operand is not
		 * nested. */
		operand->height = 0;
		prolog_add_part(parser, top, *operand);
		*operand = prolog_close_compound(parser, top);
		if (right > operand->height)
			operand->height = right;
	}
}

struct name_key {
	const struct prolog_variable *variables;
	struct span name;
};

static bool
has_name(const void *item, const void *key)
{
	const struct name_key *sought = key;

	return span_equal(sought->variables[(uintptr_t)item - 1].name, sought->name);
}

struct value
prolog_variable(struct prolog_parser *parser, struct span name)
{
	if (!span_equal(name, SPAN("_"))) {
		uint64_t hash = hash_text(parser->seed, name);
		struct name_key key = { parser->variables.items, name };
		uintptr_t number = (uintptr_t)map_find(&parser->names, hash, has_name, &key);

		if (number > 0) {
			parser->variables.items[number - 1].uses++;
			return parser->variables.items[number - 1].variable;
		}
		map_add(&parser->names, hash, (void *)(uintptr_t)(parser->variables.count + 1));
	}

	struct value variable = value_new_variable(parser->scanner.arena, label_of_name(name));
	*ARRAY_PUSH(parser->variables) =
	    (struct prolog_variable){ name, variable, (size_t)(name.bytes - parser->text), 1 };
	return variable;
}

/* No two words have the same hash, so it serves as the key. */
static uint64_t
hash_cell(const struct prolog_parser *parser, const struct value *cell)
{
	return hash_word(parser->seed, (uintptr_t)cell);
}

static void
note_position(struct prolog_parser *parser, const struct value *cell,
              const struct prolog_part *part)
{
	map_add(&parser->positions, hash_cell(parser, cell), (void *)part->start);
}

void
prolog_note_positions(struct prolog_parser *parser, struct value term)
{
	const struct prolog_frame *frame = prolog_top(parser);
	const struct prolog_part *parts = parser->parts.items + frame->first;
	size_t count = parser->parts.count - frame->first;

	if (frame->kind != FRAME_LIST && frame->kind != FRAME_TAIL) {
		for (size_t i = 0; i < count; i++)
			note_position(parser, &value_arguments(term)[i], &parts[i]);
		return;
	}
	for (size_t i = 0; i < count - (frame->kind == FRAME_TAIL); i++) {
		note_position(parser, &value_arguments(term)[0], &parts[i]);
		if (i + 1 < count)
			note_position(parser, &value_arguments(term)[1], &parts[i + 1]);
		term = value_arguments(term)[1];
	}
}

size_t
prolog_position(const struct prolog_parser *parser, const struct value *cell, size_t fallback)
{
	const char *start = map_find(&parser->positions, hash_cell(parser, cell), NULL, NULL);

	return start != NULL ? (size_t)(start - parser->text) : fallback;
}
