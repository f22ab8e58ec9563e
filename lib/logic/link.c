/* link.c - tie each call to its clauses, index them, and report the calls that lead nowhere. */
#include <stdlib.h>

#include "logic/program.h"
#include "term/prolog_writer.h"

/* A clause with a variable in an indexed argument is listed in every bucket. */
enum { MANY_CLAUSES = 16, LOOSE_CLAUSES_MAX = 8 };

/* For each argument that is worth it: lists of clauses, by the hash of its name and arity. */
struct clause_index {
	size_t mask;
	const struct clause ***buckets[KEYED_ARGUMENTS];
};

static size_t
bucket_of(const struct clause_index *index, struct value argument)
{
	uint64_t hash = value_arity(argument);

	value_digest(value_name(argument), &hash);
	return hash & index->mask;
}

static bool
is_loose(const struct clause *clause, size_t position)
{
	return value_tag(clause->head[position]) == TAG_SLOT;
}

/* Counts the clauses of each bucket into sizes, and lists them too if there are buckets. */
static void
distribute(const struct predicate *predicate, const struct clause_index *index, size_t position,
           size_t *sizes, const struct clause ***buckets)
{
	for (size_t i = 0; i < predicate->own.count; i++) {
		const struct clause *clause = predicate->own.items[i];
		bool loose = is_loose(clause, position);
		size_t bucket = loose ? 0 : bucket_of(index, clause->head[position]);

		for (size_t last = loose ? index->mask : bucket; bucket <= last; bucket++) {
			if (buckets != NULL)
				buckets[bucket][sizes[bucket]] = clause;
			sizes[bucket]++;
		}
	}
}

static const struct clause ***
make_buckets(struct arena *arena, const struct predicate *predicate,
             const struct clause_index *index, size_t position)
{
	size_t loose = 0, count = index->mask + 1;

	for (size_t i = 0; i < predicate->own.count; i++)
		loose += is_loose(predicate->own.items[i], position);
	if (loose > LOOSE_CLAUSES_MAX)
		return NULL;

	size_t *sizes = memory_zeroed(count, sizeof *sizes);
	const struct clause ***buckets = arena_allocate(arena, count * sizeof *buckets);
	distribute(predicate, index, position, sizes, NULL);
	for (size_t i = 0; i < count; i++) {
		buckets[i] = arena_allocate(arena, (sizes[i] + 1) * sizeof(struct clause *));
		buckets[i][sizes[i]] = NULL;
		sizes[i] = 0;
	}
	distribute(predicate, index, position, sizes, buckets);
	free(sizes);
	return buckets;
}

static const struct clause_index *
make_index(struct arena *arena, const struct predicate *predicate)
{
	struct clause_index *index = arena_allocate(arena, sizeof *index);

	*index = (struct clause_index){ .mask = MANY_CLAUSES - 1 };
	while (index->mask < predicate->own.count)
		index->mask = index->mask * 2 + 1;
	for (size_t i = 0; i < KEYED_ARGUMENTS; i++)
		if (predicate->keyed >> i & 1)
			index->buckets[i] = make_buckets(arena, predicate, index, i);
	return index;
}

/* Of the buckets that the goal's arguments lead to, the first to end is the shortest. */
const struct clause *const *
predicate_narrow(const struct predicate *predicate, const struct value *arguments)
{
	const struct clause_index *index = predicate->index;
	const struct clause *const *lists[KEYED_ARGUMENTS] = { predicate->clauses };
	size_t count = 0;

	for (size_t i = 0; i < KEYED_ARGUMENTS; i++)
		if (index->buckets[i] != NULL && !value_is_variable(value_resolve(arguments[i])))
			lists[count++] =
			    index->buckets[i][bucket_of(index, value_resolve(arguments[i]))];
	for (size_t length = 0; count > 1; length++)
		for (size_t i = 0; i < count; i++)
			if (lists[i][length] == NULL)
				return lists[i];
	return lists[0];
}

static void
list_clauses(struct program *program, struct predicate *predicate)
{
	size_t count = predicate->own.count;
	const struct clause **clauses =
	    arena_allocate(&program->arena, (count + 1) * sizeof(struct clause *));

	for (size_t i = 0; i < count; i++) {
		clauses[i] = predicate->own.items[i];
		for (size_t position = 0; position < KEYED_ARGUMENTS; position++)
			if ((count > 1 || predicate->multifile) &&
			    clauses[i]->keys.mask >> 16 * position & 1)
				predicate->keyed |= 1U << position;
	}
	clauses[count] = NULL;
	predicate->clauses = clauses;
	if (count > MANY_CLAUSES)
		predicate->index = make_index(&program->arena, predicate);
}

static const char *
advice_on(struct value name)
{
	static const char *const rows[][2] = {
		{ "assert", "facts are kept by add/1 and read by holds/1" },
		{ "retract", "facts are taken away by remove/1 and remove_all/1" },
		{ "write", "rules print nothing, but see report/4 and explain/1" },
		{ "format", "rules print nothing, but format/3 makes an atom for report/4" },
	};
	struct span text = value_text(&name);

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		if (text.length >= strlen(rows[i][0]) &&
		    memcmp(text.bytes, rows[i][0], strlen(rows[i][0])) == 0)
			return rows[i][1];
	return "if it is a fact, read it with holds/1";
}

static const struct predicate *
likely_meant(const struct program *program, const struct predicate *unknown)
{
	const struct predicate *similar = NULL;

	for (size_t i = 0; i < program->predicates.count; i++) {
		const struct predicate *other = program->predicates.items[i];

		if (!predicate_is_defined(other))
			continue;
		if (value_equal_atomic(other->name, unknown->name))
			return other;
		if (other->arity == unknown->arity &&
		    span_resembles(value_text(&unknown->name), value_text(&other->name)))
			similar = other;
	}
	return similar;
}

static void
write_indicator(struct buffer *out, const struct predicate *predicate)
{
	prolog_write(out, predicate->name);
	buffer_format(out, "/%zu", predicate->arity);
}

static void
report_unknown(const struct program *program, const struct instruction *call, struct diag *diag)
{
	const struct predicate *meant = likely_meant(program, call->predicate);
	struct buffer text = { 0 };

	write_indicator(&text, call->predicate);
	if (meant != NULL && !value_is_named(call->predicate->name, "format")) {
		buffer_append_string(&text, "; did you mean ");
		write_indicator(&text, meant);
		buffer_append_byte(&text, '?');
	} else {
		buffer_format(&text, ": %s", advice_on(call->predicate->name));
	}
	site_error(diag, call->site, "unknown predicate %s", buffer_string(&text));
	buffer_free(&text);
}

bool
program_link(struct program *program, struct diag *diag)
{
	bool complete = true;

	for (size_t i = 0; i < program->predicates.count; i++)
		list_clauses(program, program->predicates.items[i]);
	for (size_t i = 0; i < program->calls.count; i++) {
		struct instruction *call = program->calls.items[i];
		const struct predicate *target =
		    program_find(program, call->predicate->name, call->predicate->arity);

		if (target == NULL) {
			report_unknown(program, call, diag);
			complete = false;
		} else if (target != call->predicate) {
			/* The caller keeps its frame, so that an error can be traced to it. */
			call->predicate = target;
			call->opcode = OP_CALL;
		}
	}
	return complete;
}
