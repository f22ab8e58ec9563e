/* prolog_writer.c - write values as Prolog text, spaced and bracketed as by SWI-Prolog.
 *
 * The writer does not recurse. It writes a term up to its first subterm, and
 * leaves what must come after that on a stack. */
#include "term/prolog_writer.h"

#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "term/character.h"
#include "term/operators.h"
#include "term/prolog_atom.h"
#include "term/prolog_names.h"

/* What is left to write of a compound. */
struct rest {
	enum { REST_ARGUMENTS, REST_LIST, REST_INFIX, REST_BRACKET } kind;
	/* The next argument's index, the right operand's priority, or the bracket. */
	uint32_t detail;
	struct value term;
};

/* A term to write, if it exists, and the highest priority that it may have without brackets. */
struct place {
	struct value term;
	int priority;
	bool is_operand;
};

struct writer {
	struct buffer *out;
	size_t start; /* of this term in out */
	bool quoted;
	struct value prefix; /* the operator just written, if it was a prefix one */
	ARRAY(struct rest) rests;
	ARRAY(struct prolog_occurrence) variables;
};

static enum character
glue_of(char byte)
{
	enum character class = character_of_byte(byte);

	return byte & 0x80 || character_is_word(class) ? CHARACTER_LOWER : class;
}

/* Whether a token that starts with `first` would change the meaning of the text before it. */
static bool
needs_space(const struct writer *writer, char first)
{
	if (writer->out->length == writer->start)
		return false;

	char last = writer->out->bytes[writer->out->length - 1];
	if (glue_of(first) >= CHARACTER_SYMBOL && glue_of(first) == glue_of(last))
		return true;
	return value_exists(writer->prefix) &&
	       (first == '(' || first == '{' ||
	        (is_digit(first) && value_same(writer->prefix, ATOM("-"))));
}

/* Returns whether it took a space. */
static bool
start_token(struct writer *writer, char first)
{
	bool space = needs_space(writer, first);

	if (space)
		buffer_append_byte(writer->out, ' ');
	writer->prefix = NO_VALUE;
	return space;
}

static void
write_atom(struct writer *writer, struct value atom)
{
	struct span text = value_text(&atom);

	if (writer->quoted && !prolog_atom_is_bare(text)) {
		start_token(writer, '\'');
		prolog_atom_quote(writer->out, text);
	} else if (text.length > 0) {
		start_token(writer, text.bytes[0]);
		buffer_append(writer->out, text);
	}
}

static void
write_number(struct writer *writer, struct value number)
{
	if (value_is_integer(number)) {
		start_token(writer, value_integer(number) < 0 ? '-' : '0');
		integer_write(writer->out, value_integer(number));
	} else if (value_is_float(number)) {
		start_token(writer, signbit(value_float(number)) ? '-' : '0');
		float_write(writer->out, value_float(number));
	} else {
		start_token(writer, value_digits(number).bytes[0]);
		buffer_append(writer->out, value_digits(number));
	}
}

static void
write_mark(struct writer *writer, char mark)
{
	start_token(writer, mark);
	buffer_append_byte(writer->out, mark);
}

static void
open_bracket(struct writer *writer, char open, char close)
{
	write_mark(writer, open);
	*ARRAY_PUSH(writer->rests) = (struct rest){ REST_BRACKET, (uint32_t)close, NO_VALUE };
}

static struct place
argument_at(struct value compound, size_t index)
{
	return (struct place){ value_argument(compound, index), PRIORITY_ARGUMENT, false };
}

/* The start_ functions write a term up to its first subterm, and return that. */

static struct place
start_operation(struct writer *writer, struct place place, struct fixity fixity)
{
	if (fixity.priority > place.priority)
		open_bracket(writer, '(', ')');
	if (fixity.left >= 0) {
		*ARRAY_PUSH(writer->rests) =
		    (struct rest){ REST_INFIX, (uint32_t)fixity.right, place.term };
		return (struct place){ value_argument(place.term, 0), fixity.left, true };
	}
	write_atom(writer, value_name(place.term));
	writer->prefix = value_name(place.term);
	return (struct place){ value_argument(place.term, 0), fixity.right, true };
}

static struct place
start_compound(struct writer *writer, struct place place)
{
	struct value term = place.term, name = value_name(term);
	size_t arity = value_arity(term);

	if (value_is_cons(term)) {
		write_mark(writer, '[');
		*ARRAY_PUSH(writer->rests) = (struct rest){ REST_LIST, 0, term };
		return argument_at(term, 0);
	}
	if (value_has_functor(term, ATOM("{}"), 1)) {
		open_bracket(writer, '{', '}');
		return (struct place){ value_argument(term, 0), PRIORITY_MAX, false };
	}
	if (arity <= 2) {
		struct operator_uses uses = operators_find(NULL, value_text(&name));
		struct fixity fixity = arity == 1 ? uses.prefix : uses.after;

		if (fixity.priority > 0)
			return start_operation(writer, place, fixity);
	}
	write_atom(writer, name);
	write_mark(writer, '(');
	*ARRAY_PUSH(writer->rests) = (struct rest){ REST_ARGUMENTS, 1, term };
	return argument_at(term, 0);
}

static bool
is_operator(struct value atom)
{
	struct operator_uses uses = operators_find(NULL, value_text(&atom));

	return uses.prefix.priority > 0 || uses.after.priority > 0;
}

static struct place
start_term(struct writer *writer, struct place place)
{
	if (value_is_compound(place.term))
		return start_compound(writer, place);
	if (value_is_number(place.term)) {
		write_number(writer, place.term);
	} else if (value_is_variable(place.term)) {
		write_mark(writer, '_');
		*ARRAY_PUSH(writer->variables) =
		    (struct prolog_occurrence){ place.term, writer->out->length - 1 };
	} else {
		if (place.is_operand && is_operator(place.term))
			open_bracket(writer, '(', ')');
		write_atom(writer, place.term);
	}
	return (struct place){ 0 };
}

/* The standard operators need no quotes. One with a space before it gets one after it too. */
static void
write_infix(struct writer *writer, struct value name)
{
	struct span text = value_text(&name);
	bool space = start_token(writer, text.bytes[0]);

	buffer_append(writer->out, text);
	if (space)
		buffer_append_byte(writer->out, ' ');
}

static struct place
resume_list(struct writer *writer, struct rest *rest)
{
	struct value cell = rest->term, tail = value_argument(cell, 1);

	if (value_is_cons(tail)) {
		buffer_append_byte(writer->out, ',');
		rest->term = tail;
		return argument_at(tail, 0);
	}
	*rest = (struct rest){ REST_BRACKET, ']', NO_VALUE };
	if (value_same(tail, NIL))
		return (struct place){ 0 };
	buffer_append_byte(writer->out, '|');
	return argument_at(cell, 1);
}

/* Goes on with the innermost unfinished compound, up to its next subterm, and returns that. */
static struct place
resume(struct writer *writer)
{
	struct rest *rest = &writer->rests.items[writer->rests.count - 1];

	if (rest->kind == REST_LIST)
		return resume_list(writer, rest);
	if (rest->kind == REST_ARGUMENTS && rest->detail < value_arity(rest->term)) {
		buffer_append_byte(writer->out, ',');
		return argument_at(rest->term, rest->detail++);
	}
	writer->rests.count--;
	if (rest->kind == REST_INFIX) {
		write_infix(writer, value_name(rest->term));
		return (struct place){ value_argument(rest->term, 1), (int)rest->detail, true };
	}
	write_mark(writer, (char)(rest->kind == REST_BRACKET ? rest->detail : ')'));
	return (struct place){ 0 };
}

static void
write_term(struct buffer *out, struct value term, bool quoted)
{
	struct writer writer = { .out = out, .start = out->length, .quoted = quoted };
	struct place place = { value_resolve(term), PRIORITY_MAX, false };

	while (value_exists(place.term) || writer.rests.count > 0)
		place = value_exists(place.term) ? start_term(&writer, place) : resume(&writer);
	if (writer.variables.count > 0)
		prolog_name_variables(out, writer.variables.items, writer.variables.count);
	free(writer.rests.items);
	free(writer.variables.items);
}

void
prolog_write(struct buffer *out, struct value term)
{
	write_term(out, term, true);
}

void
prolog_write_clause(struct buffer *out, struct value term)
{
	write_term(out, term, true);
	buffer_append_string(out, glue_of(out->bytes[out->length - 1]) == CHARACTER_SYMBOL ? " .\n"
	                                                                                   : ".\n");
}

void
prolog_write_plain(struct buffer *out, struct value term)
{
	write_term(out, term, false);
}
