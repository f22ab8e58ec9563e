/* text.c - the few operations on text from which the library builds the rest. Positions
 * and lengths count characters. A number serves wherever an atom's text is only read. */
#include <locale.h>
#include <wctype.h>

#include "base/number.h"
#include "base/utf8.h"
#include "logic/builtins.h"
#include "logic/raise.h"
#include "term/keep.h"
#include "term/prolog_parser.h"
#include "term/prolog_writer.h"

enum { ATOM_BYTES_MAX = 1 << 30, READ_DEPTH_MAX = 1000, PLACES_MAX = 1000 };

/* Steps for what takes far longer than a call, so that --max-steps still bounds the time. */
enum { STEPS_TO_CONVERT = 100, STEPS_FOR_LOCALE = 2000 };

/* Unifies term with the atom of what a buffer holds, unless that is not whole. Frees the buffer. */
static bool
unify_text(struct machine *machine, struct value term, struct buffer *text, bool is_whole)
{
	is_whole =
	    is_whole && machine_afford(machine, text->length) &&
	    (text->length < ATOM_BYTES_MAX || raise_representation(machine, "max_atom_length")) &&
	    machine_unify(machine, term, value_atom_copy(machine_heap(machine), buffer_span(text)));
	buffer_free(text);
	return is_whole;
}

/* The text of an atom or a number, which lasts as long as the heap and *term do. */
static bool
expect_text(struct machine *machine, const struct value *term, struct span *text)
{
	struct buffer digits = { 0 };

	if (!expect_atomic(machine, *term))
		return false;
	if (value_is_atom(*term)) {
		*text = value_text(term);
		return budget_charge(&machine->workspace.budget, text->length / BYTES_A_STEP);
	}
	prolog_write(&digits, *term);
	*text = arena_copy(machine_heap(machine), buffer_span(&digits));
	buffer_free(&digits);
	return !value_is_float(*term) ||
	       budget_charge(&machine->workspace.budget, STEPS_TO_CONVERT);
}

/* The same, where ISO asks for an atom. */
static bool
expect_name(struct machine *machine, const struct value *term, struct span *text)
{
	return expect_type(machine, *term, !value_is_compound(*term), "atom") &&
	       expect_text(machine, term, text);
}

/* Takes the first character off text, which is not empty. */
static uint32_t
take_character(struct span *text)
{
	uint32_t code = 0;
	size_t size = utf8_decode(text->bytes, text->bytes + text->length, &code);

	*text = (struct span){ text->bytes + size, text->length - size };
	return code;
}

static void
append_character(struct buffer *out, uint32_t code)
{
	out->length += utf8_encode(code, buffer_reserve(out, 4));
}

static bool
builtin_text_length(struct machine *machine, const struct value *arguments)
{
	struct span text;

	return expect_name(machine, arguments, &text) &&
	       machine_unify(machine, arguments[1], value_small((int64_t)utf8_count(text)));
}

/* '$explode'(Atomic, codes or chars, List) */
static bool
builtin_explode(struct machine *machine, const struct value *arguments)
{
	struct value list = NIL, *end = &list;
	struct span text;

	if (!expect_name(machine, arguments, &text) ||
	    !machine_afford(machine, text.length * 3 * sizeof list))
		return false;
	while (text.length > 0) {
		const char *start = text.bytes;
		struct value item = value_small(take_character(&text));

		if (value_same(arguments[1], ATOM("chars")))
			item = value_atom(machine_heap(machine), span_between(start, text.bytes));
		value_list_append(machine_heap(machine), &end, item);
	}
	return machine_unify(machine, arguments[2], list);
}

static bool
append_item(struct machine *machine, struct buffer *out, struct value item, struct value kind)
{
	if (value_is_atom(item) && utf8_count(value_text(&item)) == 1) {
		buffer_append(out, value_text(&item));
		return true;
	}
	if (!value_is_integer(item))
		return expect_type(machine, item, false,
		                   value_same(kind, ATOM("chars")) ? "character"
		                                                   : "character_code");
	if (!utf8_is_scalar(value_integer(item)))
		return raise_representation(machine, "character_code");
	append_character(out, (uint32_t)value_integer(item));
	return true;
}

/* '$implode'(List, codes or chars, Atom) */
static bool
builtin_implode(struct machine *machine, const struct value *arguments)
{
	struct buffer text = { 0 };
	size_t length;
	bool is_whole = expect_list(machine, arguments[0], &length);

	for (struct value list = arguments[0]; is_whole && length-- > 0;
	     list = value_argument(list, 1))
		is_whole = append_item(machine, &text, value_argument(list, 0), arguments[1]);
	return unify_text(machine, arguments[2], &text, is_whole);
}

/* '$join'(Atomics, Separator, Atom) */
static bool
builtin_join(struct machine *machine, const struct value *arguments)
{
	struct value list = arguments[0];
	struct buffer text = { 0 };
	struct span separator, part;
	size_t length;
	bool is_whole =
	    expect_list(machine, list, &length) && expect_text(machine, &arguments[1], &separator);

	for (size_t i = 0; is_whole && i < length; i++, list = value_argument(list, 1)) {
		struct value item = value_argument(list, 0);

		is_whole =
		    expect_text(machine, &item, &part) &&
		    (text.length <= machine->limits.memory || machine_afford(machine, text.length));
		if (is_whole && i > 0)
			buffer_append(&text, separator);
		if (is_whole)
			buffer_append(&text, part);
	}
	return unify_text(machine, arguments[2], &text, is_whole);
}

static struct span
skip_characters(struct machine *machine, struct span text, int64_t count)
{
	if ((uint64_t)count >= text.length)
		return (struct span){ text.bytes + text.length, 0 };
	budget_charge(&machine->workspace.budget, (size_t)count / BYTES_A_STEP);
	while (count-- > 0 && text.length > 0)
		take_character(&text);
	return text;
}

/* '$slice'(Atom, Before, Length, Slice) pays only for the characters that it has to count. */
static bool
builtin_slice(struct machine *machine, const struct value *arguments)
{
	struct span text;

	if (value_is_atom(arguments[0]))
		text = value_text(arguments);
	else if (!expect_text(machine, arguments, &text))
		return false;
	if (!expect_natural(machine, arguments[1]) || !expect_natural(machine, arguments[2]))
		return false;
	text = skip_characters(machine, text, value_integer(arguments[1]));
	text.length -= skip_characters(machine, text, value_integer(arguments[2])).length;
	return !machine_has_raised(machine) &&
	       machine_unify(machine, arguments[3], value_atom(machine_heap(machine), text));
}

/* '$positions'(Atomic, Part, Positions): everywhere that Part starts, overlaps too. */
static bool
builtin_positions(struct machine *machine, const struct value *arguments)
{
	struct value list = NIL, *end = &list;
	struct span text, part;
	int64_t position = 0;
	const char *found;

	if (!expect_text(machine, arguments, &text) || !expect_text(machine, arguments + 1, &part))
		return false;
	while ((found = memmem(text.bytes, text.length, part.bytes, part.length)) != NULL) {
		if (!machine_afford(machine, part.length + 3 * sizeof list))
			return false;
		position += (int64_t)utf8_count(span_between(text.bytes, found));
		value_list_append(machine_heap(machine), &end, value_small(position++));
		text = span_between(found, text.bytes + text.length);
		if (text.length == 0)
			break;
		take_character(&text);
	}
	return machine_unify(machine, arguments[2], list);
}

/* '$split'(Atomic, Separator, Atoms) */
static bool
builtin_split(struct machine *machine, const struct value *arguments)
{
	struct value list = NIL, *end = &list;
	struct span text, separator;

	if (!expect_text(machine, arguments, &text) ||
	    !expect_text(machine, arguments + 1, &separator))
		return false;
	if (separator.length == 0)
		return raise_domain(machine, "non_empty_atom", arguments[1]);
	for (const char *at = text.bytes, *last = at + text.length;;) {
		const char *found =
		    memmem(at, (size_t)(last - at), separator.bytes, separator.length);
		struct span part = span_between(at, found != NULL ? found : last);

		if (!machine_afford(machine, 3 * sizeof list))
			return false;
		value_list_append(machine_heap(machine), &end,
		                  value_atom(machine_heap(machine), part));
		if (found == NULL)
			return machine_unify(machine, arguments[2], list);
		at = found + separator.length;
	}
}

/* ASCII text is spared the loading of a locale. */
static bool
change_case(struct machine *machine, const struct value *arguments,
            wint_t (*change)(wint_t, locale_t))
{
	struct buffer changed = { 0 };
	struct span text;

	if (!expect_text(machine, arguments, &text))
		return false;

	bool is_ascii = utf8_count(text) == text.length;
	if (!budget_charge(&machine->workspace.budget, is_ascii ? text.length : STEPS_FOR_LOCALE))
		return false;

	locale_t locale = newlocale(LC_CTYPE_MASK, is_ascii ? "C" : "C.UTF-8", (locale_t)0);
	if (locale == (locale_t)0)
		return raise_refusal(machine, "the C.UTF-8 locale is needed for", arguments[0]);
	while (text.length > 0)
		append_character(&changed, change(take_character(&text), locale));
	freelocale(locale);
	return unify_text(machine, arguments[1], &changed, true);
}

static bool
builtin_upcase_atom(struct machine *machine, const struct value *arguments)
{
	return change_case(machine, arguments, towupper_l);
}

static bool
builtin_downcase_atom(struct machine *machine, const struct value *arguments)
{
	return change_case(machine, arguments, towlower_l);
}

static bool
unify_written(struct machine *machine, struct value term, struct buffer *text)
{
	bool is_paid = budget_charge(&machine->workspace.budget, STEPS_TO_CONVERT + text->length);

	return unify_text(machine, term, text, is_paid);
}

/* '$fixed'(Number, Places, Atom). A long double holds every integer of 64 bits. */
static bool
builtin_fixed(struct machine *machine, const struct value *arguments)
{
	struct value number = arguments[0], places = arguments[1];
	struct buffer text = { 0 };

	if (!expect_integer(machine, places) ||
	    !(value_is_float(number) || expect_integer(machine, number)))
		return false;
	if ((uint64_t)value_integer(places) > PLACES_MAX)
		return raise_representation(machine, "decimal_places");
	buffer_format(&text, "%.*Lf", (int)value_integer(places),
	              value_is_float(number) ? value_float(number)
	                                     : (long double)value_integer(number));
	return unify_written(machine, arguments[2], &text);
}

/* '$write'(Term, quoted or plain, Atom) */
static bool
builtin_write(struct machine *machine, const struct value *arguments)
{
	struct buffer text = { 0 };
	size_t bytes;

	if (!machine_measure(machine, arguments[0], &bytes))
		return false;
	if (value_same(arguments[1], ATOM("plain")))
		prolog_write_plain(&text, arguments[0]);
	else
		prolog_write(&text, arguments[0]);
	return unify_written(machine, arguments[2], &text);
}

/* Fails unless the text is one term, with or without its full stop. */
static bool
read_term(struct machine *machine, struct span text, struct value *term)
{
	static const struct prolog_syntax syntax = { .max_depth = READ_DEPTH_MAX };
	static const char ending[3 + PROLOG_PADDING] = "\n. ";
	struct prolog_result result;

	if (!budget_charge(&machine->workspace.budget, STEPS_TO_CONVERT) ||
	    !machine_afford(machine, text.length * 24))
		return false;

	char *padded = arena_allocate(machine_heap(machine), text.length + sizeof ending);
	memcpy(padded, text.bytes, text.length);
	memcpy(padded + text.length, ending, sizeof ending);

	struct prolog_parser *parser = prolog_parser_new(&syntax);
	enum prolog_status status = prolog_parse(parser, (struct span){ padded, text.length + 3 },
	                                         true, machine_heap(machine), &result);
	prolog_parser_free(parser);
	*term = result.term;
	return status == PROLOG_TERM &&
	       result.end + strspn(padded + result.end, " \t\r\n") >= text.length;
}

/* '$read'(Atomic, Term) */
static bool
builtin_read(struct machine *machine, const struct value *arguments)
{
	struct span text;
	struct value term;

	return expect_text(machine, arguments, &text) && read_term(machine, text, &term) &&
	       machine_unify(machine, arguments[1], term);
}

/* The reader would also take a number with brackets, blanks, a comment or a full stop. */
static bool
is_one_numeral(struct span text)
{
	if (text.length == 0 || !is_digit(text.bytes[0]))
		return false;
	if (utf8_count(text) == 3 && text.bytes[1] == '\'')
		return true;
	for (size_t i = 0; i < text.length; i++)
		if (text.bytes[i] <= ' ' || text.bytes[i] == '%' || text.bytes[i] == '/')
			return false;
	return text.bytes[text.length - 1] != '.';
}

/* '$number_of'(Atomic, Number): fails unless the text is a number and nothing else. */
static bool
builtin_number_of(struct machine *machine, const struct value *arguments)
{
	struct span text;
	struct value term;

	if (!expect_text(machine, arguments, &text) || text.length == 0)
		return false;

	size_t sign = text.bytes[0] == '+' || text.bytes[0] == '-';
	struct span numeral = { text.bytes + sign, text.length - sign };
	return is_one_numeral(numeral) &&
	       read_term(machine, text.bytes[0] == '+' ? numeral : text, &term) &&
	       value_is_number(term) && machine_unify(machine, arguments[1], term);
}

const struct builtin text_builtins[] = {
	{ "$text_length", 2, builtin_text_length, BUILTIN_PLAIN },
	{ "$explode", 3, builtin_explode, BUILTIN_PLAIN },
	{ "$implode", 3, builtin_implode, BUILTIN_PLAIN },
	{ "$join", 3, builtin_join, BUILTIN_PLAIN },
	{ "$slice", 4, builtin_slice, BUILTIN_PLAIN },
	{ "$positions", 3, builtin_positions, BUILTIN_PLAIN },
	{ "$split", 3, builtin_split, BUILTIN_PLAIN },
	{ "$fixed", 3, builtin_fixed, BUILTIN_PLAIN },
	{ "$number_of", 2, builtin_number_of, BUILTIN_PLAIN },
	{ "$write", 3, builtin_write, BUILTIN_PLAIN },
	{ "$read", 2, builtin_read, BUILTIN_PLAIN },
	{ "upcase_atom", 2, builtin_upcase_atom, BUILTIN_PLAIN },
	{ "downcase_atom", 2, builtin_downcase_atom, BUILTIN_PLAIN },
	{ 0 },
};
