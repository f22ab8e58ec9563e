/* program.h - predicates by name, in two scopes.
 *
 * Bundled rules see only the system's scope. A user's rules see their own first, so they may
 * define member/2 afresh, or a name that a component happens to use, and harm nothing. The two
 * meet in multifile predicates, to which both add clauses. */
#ifndef LOGIC_PROGRAM_H
#define LOGIC_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/diag.h"
#include "base/map.h"
#include "base/memory.h"
#include "logic/code.h"

struct machine;

enum predicate_scope { SCOPE_SYSTEM, SCOPE_USER };

enum builtin_kind {
	BUILTIN_PLAIN = 0,
	BUILTIN_TEST = 1,    /* leaves no choice, and binds nothing that a failure must undo */
	BUILTIN_TRACING = 2, /* its calls are compiled only if the program is traced */

	/* Gets templates over machine_slots(), and must build or match each in turn to succeed. */
	BUILTIN_ON_TEMPLATES = 4,
};

/* run gets resolved arguments. To fail or to raise an error, it returns false. */
struct builtin {
	const char *name; /* NULL ends a table */
	size_t arity;
	bool (*run)(struct machine *machine, const struct value *arguments);
	unsigned kind; /* a set of builtin_kind */
};

struct predicate {
	/* Set by program_link(). */
	const struct clause *const *clauses; /* ends with NULL */
	unsigned keyed;                      /* a bit for each argument that tells clauses apart */
	const struct clause_index *index;    /* only if there are many clauses */

	struct value name;
	size_t arity;
	enum predicate_scope scope;
	const struct builtin *builtin;
	const struct construct *construct;
	bool multifile, dynamic;
	ARRAY(const struct clause *) own;
};

struct program {
	struct arena arena; /* clauses, symbols and sources */
	struct map by_functor, symbols;
	ARRAY(struct predicate *) predicates;
	ARRAY(struct instruction *) calls; /* of predicates in the user's scope */
	struct operators *operators;       /* the user's */
	bool traced;

	/* '$undefined'(Goal, IsDynamic) runs in place of a predicate that has no clauses. */
	const struct predicate *undefined;
};

/* With the control constructs and the built-ins of pure Prolog. */
struct program *program_new(void);
void program_free(struct program *program);

void program_add_builtins(struct program *program, const struct builtin *table);

/* The program's own copy of an atom. */
struct value program_symbol(struct program *program, struct value atom);

/* NULL if this very scope has none. */
struct predicate *program_lookup(const struct program *program, struct value name, size_t arity,
                                 enum predicate_scope scope);

/* The predicate that a name means in a scope, made if need be. */
struct predicate *program_predicate(struct program *program, struct value name, size_t arity,
                                    enum predicate_scope scope);

/* The same, for C to call. */
struct predicate *program_system_predicate(struct program *program, const char *name, size_t arity);

/* What a goal made at run time means: the user's predicate, else the system's, else NULL. */
const struct predicate *program_find(const struct program *program, struct value name,
                                     size_t arity);

static inline bool
predicate_is_primitive(const struct predicate *predicate)
{
	return predicate->builtin != NULL || predicate->construct != NULL;
}

static inline bool
predicate_is_defined(const struct predicate *predicate)
{
	return predicate->own.count > 0 || predicate->multifile || predicate->dynamic ||
	       predicate_is_primitive(predicate);
}

/* Call it once, after the last clause. False after reporting unknown predicates to diag. */
bool program_link(struct program *program, struct diag *diag);

/* Of a predicate with an index: fewer clauses, among which are all that can match. */
const struct clause *const *predicate_narrow(const struct predicate *predicate,
                                             const struct value *arguments);

#endif
