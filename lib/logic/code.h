/* code.h - the compiled form of clauses.
 *
 * A clause is a template for each argument of its head (see term/keep.h), and an instruction
 * for each goal of its body, with templates for the goal's arguments. Its frame has a slot for
 * each variable, and others in which control constructs remember what they need. */
#ifndef LOGIC_CODE_H
#define LOGIC_CODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "logic/site.h"
#include "term/digest.h"
#include "term/value.h"

enum { ARGUMENTS_MAX = 255, BUILTIN_ARGUMENTS_MAX = 6 };

enum opcode {
	OP_CALL,
	OP_LAST_CALL, /* gives up the frame first */
	OP_CALL_TERM, /* call/N */
	OP_LAST_CALL_TERM,
	OP_RETURN,
	OP_STOP, /* back to C, with success */
	OP_BUILTIN,
	OP_BUILTIN_ON_TEMPLATES,
	OP_UNIFY,    /* builds the first argument, and matches the second */
	OP_EVALUATE, /* the same, with the first evaluated */
	OP_COMPARE,
	OP_IDENTICAL, /* ==, or its negation if accept is 0 */
	OP_EACH,      /* each/1: of a predicate and its arguments, or else of a goal */
	OP_FRESH,     /* makes a variable ahead of the branches that share it with later goals */
	OP_JUMP,
	OP_FAIL,

	OP_CUT,         /* to the clause's own barrier */
	OP_MARK,        /* notes the newest choice in a slot */
	OP_TRY,         /* makes a choice that resumes at the jump, and notes it */
	OP_CUT_TO,      /* drops the choices newer than the one noted */
	OP_COMMIT,      /* and that one too */
	OP_SOFT_COMMIT, /* that one alone */

	OP_CATCH, /* as OP_TRY, but only a throw resumes at the jump */
	OP_UNCATCH,
	OP_CAUGHT, /* matches the ball, or throws it on */

	OP_OPEN_BAG, /* findall/3, which takes BAG_SLOTS slots */
	OP_COLLECT,
	OP_CLOSE_BAG,

	OP_ENTER, /* within/2 */
	OP_LEAVE,
};

enum { BAG_SLOTS = 3 };

/* The outcomes that OP_COMPARE accepts. */
enum { ACCEPT_LESS = 1, ACCEPT_EQUAL = 2, ACCEPT_GREATER = 4 };

/* Those of the arithmetic comparison with this name; 0 if there is none. */
static inline unsigned
comparison_accepts(struct value name)
{
	if (value_same(name, ATOM(">")) || value_same(name, ATOM(">=")))
		return ACCEPT_GREATER | (value_same(name, ATOM(">=")) ? ACCEPT_EQUAL : 0);
	if (value_same(name, ATOM("<")) || value_same(name, ATOM("=<")))
		return ACCEPT_LESS | (value_same(name, ATOM("=<")) ? ACCEPT_EQUAL : 0);
	if (value_same(name, ATOM("=:=")))
		return ACCEPT_EQUAL;
	return value_same(name, ATOM("=\\=")) ? ACCEPT_LESS | ACCEPT_GREATER : 0;
}

struct instruction {
	uint8_t opcode, accept;
	uint16_t arity;
	uint32_t slot;
	uint32_t jump; /* forwards. On a test that binds nothing: where to go if it fails */
	const struct value *arguments;
	const struct predicate *predicate;
	struct site site;
};

/* Sixteen bits of each of the first arguments, with a mask of those that are not variables.
 * A goal can only match a clause whose keys agree with its own wherever both are masked. */
enum { KEYED_ARGUMENTS = 4 };

struct keys {
	uint64_t bits, mask;
};

static inline void
keys_add(struct keys *keys, size_t position, struct value resolved)
{
	if (value_is_variable(resolved) || value_tag(resolved) == TAG_SLOT)
		return;
	keys->bits |=
	    functor_summary(value_name(resolved), value_arity(resolved)) >> 48 << 16 * position;
	keys->mask |= UINT64_C(0xFFFF) << 16 * position;
}

static inline bool
keys_agree(struct keys a, struct keys b)
{
	return ((a.bits ^ b.bits) & a.mask & b.mask) == 0;
}

struct clause {
	struct keys keys;
	const struct value *head;
	const uint8_t *to_match; /* the positions of the head that are more than a new variable */
	size_t match_count;
	const struct instruction *body;
	size_t slot_count;
	struct site site;
	uint64_t line;
};

#endif
