/* program.c - the tables of predicates and symbols. */
#include "logic/program.h"

#include <stdlib.h>

#include "logic/builtins.h"
#include "logic/compiler.h"
#include "term/operators.h"

/* Only the rules' author adds predicates, so this needs no seed. */
static uint64_t
functor_hash(struct value name, size_t arity)
{
	return functor_summary(name, arity) >> 32;
}

static bool
is_same_predicate(const void *item, const void *key)
{
	const struct predicate *a = item, *b = key;

	return a->arity == b->arity && a->scope == b->scope && value_equal_atomic(a->name, b->name);
}

static bool
is_same_symbol(const void *item, const void *key)
{
	return value_equal_atomic(*(const struct value *)item, *(const struct value *)key);
}

struct value
program_symbol(struct program *program, struct value atom)
{
	if (value_tag(atom) != TAG_LONG_ATOM)
		return atom;

	uint64_t hash = hash_name(value_text(&atom));
	struct value *symbol = map_find(&program->symbols, hash, is_same_symbol, &atom);
	if (symbol == NULL) {
		symbol = arena_allocate(&program->arena, sizeof *symbol);
		*symbol = value_permanent_atom(&program->arena, atom);
		map_add(&program->symbols, hash, symbol);
	}
	return *symbol;
}

struct predicate *
program_lookup(const struct program *program, struct value name, size_t arity,
               enum predicate_scope scope)
{
	struct predicate key;

	key.name = name;
	key.arity = arity;
	key.scope = scope;
	return map_find(&program->by_functor, functor_hash(name, arity), is_same_predicate, &key);
}

struct predicate *
program_predicate(struct program *program, struct value name, size_t arity,
                  enum predicate_scope scope)
{
	struct predicate *predicate = program_lookup(program, name, arity, SCOPE_SYSTEM);

	if (scope == SCOPE_USER &&
	    (predicate == NULL || !(predicate->multifile || predicate_is_primitive(predicate))))
		predicate = program_lookup(program, name, arity, SCOPE_USER);
	if (predicate != NULL)
		return predicate;

	predicate = arena_allocate(&program->arena, sizeof *predicate);
	*predicate = (struct predicate){ .name = program_symbol(program, name),
		                         .arity = arity,
		                         .scope = scope };
	map_add(&program->by_functor, functor_hash(name, arity), predicate);
	*ARRAY_PUSH(program->predicates) = predicate;
	return predicate;
}

struct predicate *
program_system_predicate(struct program *program, const char *name, size_t arity)
{
	return program_predicate(program, value_atom(&program->arena, span_of(name)), arity,
	                         SCOPE_SYSTEM);
}

const struct predicate *
program_find(const struct program *program, struct value name, size_t arity)
{
	const struct predicate *users = program_lookup(program, name, arity, SCOPE_USER);

	if (users != NULL && predicate_is_defined(users))
		return users;
	return program_lookup(program, name, arity, SCOPE_SYSTEM);
}

void
program_add_builtins(struct program *program, const struct builtin *table)
{
	for (; table->name != NULL; table++)
		program_system_predicate(program, table->name, table->arity)->builtin = table;
}

struct program *
program_new(void)
{
	struct program *program = memory_zeroed(1, sizeof *program);

	for (const struct construct *row = constructs; row->name != NULL; row++)
		program_system_predicate(program, row->name, row->arity)->construct = row;
	program_add_builtins(program, term_builtins);
	program_add_builtins(program, list_builtins);
	program_add_builtins(program, text_builtins);
	program_add_builtins(program, control_builtins);
	program->undefined = program_system_predicate(program, "$undefined", 2);
	program->operators = operators_new();
	return program;
}

void
program_free(struct program *program)
{
	for (size_t i = 0; i < program->predicates.count; i++)
		free(program->predicates.items[i]->own.items);
	free(program->predicates.items);
	free(program->calls.items);
	map_free(&program->by_functor);
	map_free(&program->symbols);
	operators_free(program->operators);
	arena_free(&program->arena);
	free(program);
}
