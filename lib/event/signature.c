/* signature.c - read MonPoly's signatures. */
#include "event/signature.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "bundled/bundled.h"
#include "event/monpoly_scanner.h"

struct signature {
	const char *path;
	ARRAY(const struct declaration *) declarations;
	struct map index;
	uint64_t seed;
	struct arena arena;
};

struct parser {
	struct signature *signature;
	const struct source *source;
	struct diag *diag;
	const char *at, *end; /* at is never on a blank */
	uint64_t line;        /* of at */
	ARRAY(struct parameter) parameters;
};

static const char *const type_names[] = { "int", "float", "string", "regexp" };

const char *
parameter_type_name(enum parameter_type type)
{
	return type_names[type];
}

static bool
has_name(const void *item, const void *key)
{
	return span_equal(((const struct declaration *)item)->name, *(const struct span *)key);
}

const struct declaration *
signature_find(const struct signature *signature, struct span name)
{
	return map_find(&signature->index, hash_text(signature->seed, name), has_name, &name);
}

void
signature_write_lack(struct buffer *out, const struct signature *signature, struct span name)
{
	buffer_format(out, "the signature %s has no \"%.*s\"", signature->path, SPAN_ARGS(name));
	for (size_t i = 0; i < signature->declarations.count; i++) {
		struct span other = signature->declarations.items[i]->name;

		if (span_resembles(name, other)) {
			buffer_format(out, ": did you mean \"%.*s\"?", SPAN_ARGS(other));
			return;
		}
	}
}

static bool
fail(const struct parser *parser, const char *at, const char *cause)
{
	size_t offset = (size_t)(at - parser->source->text.bytes);

	return source_error(parser->diag, parser->source, offset, "%s", cause);
}

static void
move_to(struct parser *parser, const char *at)
{
	for (at = monpoly_skip_blank(at, parser->end); parser->at < at; parser->at++)
		parser->line += *parser->at == '\n';
}

static bool
take(struct parser *parser, char mark)
{
	if (*parser->at != mark)
		return false;
	move_to(parser, parser->at + 1);
	return true;
}

static bool
take_string(struct parser *parser, struct span *text)
{
	const char *after = monpoly_scan_string(parser->at, parser->end, text);

	if (after == NULL || after == parser->at)
		return false;
	move_to(parser, after);
	return true;
}

/* parameter = [name ":"] type. A colon is part of a bare string, wherever spaces put it. */
static bool
parse_parameter(struct parser *parser)
{
	const char *start = parser->at;
	struct span name = SPAN(""), type = SPAN("");

	if (take_string(parser, &type) && memchr(type.bytes, ':', type.length) != NULL) {
		name = span_take_until(&type, ':');
	} else if (take(parser, ':')) {
		name = type;
		type.length = 0;
	}
	if (type.length == 0)
		take_string(parser, &type);
	for (size_t i = 0; name.length > 0 && i < parser->parameters.count; i++)
		if (span_equal(name, parser->parameters.items[i].name))
			name.length = 0; /* MonPoly allows it; the first keeps the name */
	for (enum parameter_type i = 0; i < COUNT_OF(type_names); i++)
		if (span_equal(type, span_of(type_names[i]))) {
			*ARRAY_PUSH(parser->parameters) = (struct parameter){ name, i };
			return true;
		}
	return fail(parser, type.length > 0 ? type.bytes : start,
	            "expected a type: int, float, string or regexp");
}

static void
declare(struct parser *parser, struct span name, uint64_t line)
{
	struct signature *signature = parser->signature;
	size_t arity = parser->parameters.count;
	struct declaration *declaration = arena_allocate(&signature->arena, sizeof *declaration);
	struct parameter *parameters =
	    arena_allocate(&signature->arena, arity * sizeof *parameters);

	for (size_t i = 0; i < arity; i++)
		parameters[i] = parser->parameters.items[i];
	*declaration = (struct declaration){ name, arity, parameters, signature->declarations.count,
		                             location_at(signature->path, line, 0) };
	*ARRAY_PUSH(signature->declarations) = declaration;
	map_add(&signature->index, hash_text(signature->seed, name), declaration);
}

/* declaration = name "(" [parameter {"," parameter}] ")" */
static bool
parse_declaration(struct parser *parser)
{
	const char *start = parser->at;
	uint64_t line = parser->line;
	struct span name;

	if (!take_string(parser, &name))
		return fail(parser, start,
		            "expected an event and its types, as in pay(string, int)");
	if (signature_find(parser->signature, name) != NULL)
		return fail(parser, start, "this event is declared twice");
	if (!take(parser, '('))
		return fail(parser, parser->at, "expected '(' and the types of the arguments");
	parser->parameters.count = 0;
	while (!take(parser, ')')) {
		if (parser->parameters.count > 0 && !take(parser, ','))
			return fail(parser, parser->at, "expected ',' or ')'");
		if (!parse_parameter(parser))
			return false;
	}
	declare(parser, name, line);
	return true;
}

struct signature *
signature_read(const char *path, struct diag *diag)
{
	struct signature *signature = memory_zeroed(1, sizeof *signature);
	struct parser parser = { signature, source_read(path, &signature->arena, diag), diag,
		                 .line = 1 };
	bool good = parser.source != NULL;

	signature->path = path;
	signature->seed = hash_seed();
	if (good) {
		parser.at = parser.source->text.bytes;
		parser.end = parser.at + parser.source->text.length;
		move_to(&parser, parser.at);
	}
	while (good && parser.at < parser.end)
		good = parse_declaration(&parser);
	free(parser.parameters.items);
	if (good)
		return signature;
	signature_free(signature);
	return NULL;
}

void
signature_free(struct signature *signature)
{
	if (signature == NULL)
		return;
	free((void *)signature->declarations.items);
	map_free(&signature->index);
	arena_free(&signature->arena);
	free(signature);
}
