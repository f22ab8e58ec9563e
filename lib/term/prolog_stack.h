/* prolog_stack.h - the parser's state: the terms that are begun and not yet whole.
 *
 * The parser does not recurse. Each open bracket, and each operator that awaits
 * its right operand, is a frame; the parts read so far lie on a second stack.
 * Private to prolog_parser.c, prolog_stack.c and prolog_error.c. */
#ifndef TERM_PROLOG_STACK_H
#define TERM_PROLOG_STACK_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/map.h"
#include "base/memory.h"
#include "term/operators.h"
#include "term/prolog_parser.h"
#include "term/scanner.h"

enum frame_kind {
	FRAME_ARGUMENTS, /* f( */
	FRAME_LIST,      /* [ */
	FRAME_TAIL,      /* [a| */
	FRAME_GROUP,     /* ( */
	FRAME_CURLY,     /* { */
	FRAME_CLAUSE,    /* the outermost, which the full stop closes */
	FRAME_OPERATOR,
};

struct prolog_frame {
	uint8_t kind;
	uint8_t bracket; /* of an operator: the kind of the innermost frame that is not one */
	int16_t priority, right; /* of an operator: see struct fixity */
	struct value name;
	const char *start;
	size_t first;  /* the index of its first part */
	size_t height; /* the nesting of its deepest part so far */
};

struct prolog_part {
	struct value term;
	const char *start;
};

/* The term last read, which is not yet part of any other. */
struct operand {
	struct value term;
	const char *start;
	size_t height;
	int priority;
};

struct prolog_parser {
	const struct prolog_syntax *syntax;
	struct scanner scanner;
	const char *text;
	ARRAY(struct prolog_frame) frames;
	size_t brackets; /* how many of the frames are */
	ARRAY(struct prolog_part) parts;
	ARRAY(struct prolog_variable) variables;
	struct map names;     /* to 1 more than an index of variables */
	struct map positions; /* from a cell to where its argument starts */
	uint64_t seed;
	struct buffer error;
	const char *error_at;
	const char *resume; /* the start of the token at which parsing stopped */
};

static inline struct prolog_frame *
prolog_top(const struct prolog_parser *parser)
{
	return &parser->frames.items[parser->frames.count - 1];
}

static inline enum frame_kind
prolog_bracket(const struct prolog_parser *parser)
{
	const struct prolog_frame *top = prolog_top(parser);

	return (enum frame_kind)(top->kind == FRAME_OPERATOR ? top->bracket : top->kind);
}

static ALWAYS_INLINE struct prolog_frame *
prolog_open(struct prolog_parser *parser, enum frame_kind kind, struct value name,
            const char *start)
{
	struct prolog_frame *frame = ARRAY_PUSH(parser->frames);

	parser->brackets += kind < FRAME_CLAUSE;
	*frame = (struct prolog_frame){
		.kind = (uint8_t)kind, .name = name, .start = start, .first = parser->parts.count
	};
	return frame;
}

static ALWAYS_INLINE void
prolog_add_part(struct prolog_parser *parser, struct prolog_frame *frame, struct operand operand)
{
	*ARRAY_PUSH(parser->parts) = (struct prolog_part){ operand.term, operand.start };
	frame->height = operand.height > frame->height ? operand.height : frame->height;
}

/* Notes where each of the top frame's parts is in term, which was just made of them. */
void prolog_note_positions(struct prolog_parser *parser, struct value term);

/* Each of these takes the top frame and its parts off the stacks, and returns their term. */

static ALWAYS_INLINE struct operand
prolog_close(struct prolog_parser *parser, const struct prolog_frame *frame, struct value term)
{
	if (UNLIKELY(parser->syntax->positions))
		prolog_note_positions(parser, term);
	parser->parts.count = frame->first;
	parser->brackets -= frame->kind < FRAME_CLAUSE;
	parser->frames.count--;
	return (struct operand){ term, frame->start, frame->height + 1, frame->priority };
}

static ALWAYS_INLINE struct operand
prolog_close_compound(struct prolog_parser *parser, const struct prolog_frame *frame)
{
	const struct prolog_part *parts = parser->parts.items + frame->first;
	size_t arity = parser->parts.count - frame->first;
	struct value term = value_new_compound(parser->scanner.arena, frame->name, arity);

	for (size_t i = 0; i < arity; i++)
		value_arguments(term)[i] = parts[i].term;
	return prolog_close(parser, frame, term);
}

static ALWAYS_INLINE struct operand
prolog_close_list(struct prolog_parser *parser, const struct prolog_frame *frame)
{
	const struct prolog_part *first = parser->parts.items + frame->first;
	const struct prolog_part *part = parser->parts.items + parser->parts.count;
	struct value list = frame->kind == FRAME_TAIL ? (--part)->term : NIL;

	while (part > first)
		list = value_cons(parser->scanner.arena, (--part)->term, list);
	return prolog_close(parser, frame, list);
}

/* Gives *operand to each waiting operator of up to this priority, innermost first. */
void prolog_reduce(struct prolog_parser *parser, struct operand *operand, int priority);

/* The variable that a TOKEN_VARIABLE names. */
struct value prolog_variable(struct prolog_parser *parser, struct span name);

/* The errors of prolog_error.c. Each notes its cause, and returns NULL. */

const char *prolog_fail(struct prolog_parser *parser, const char *at, const char *format, ...)
    PRINTF_LIKE(3, 4);
const char *prolog_fail_too_deep(struct prolog_parser *parser, const char *at);

/* The operator at `at` cannot share an operand with its neighbour. */
const char *prolog_fail_clash(struct prolog_parser *parser, const char *at);

/* The token at `at` is not what the top frame allows, before an operand or after one. */
const char *prolog_fail_unexpected(struct prolog_parser *parser, const char *at,
                                   bool after_operand);

/* Completes the result of a parse that failed, unless more text could change it. */
enum prolog_status prolog_recover(struct prolog_parser *parser, bool last,
                                  struct prolog_result *result);

#endif
