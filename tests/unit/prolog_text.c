/* prolog_text.c - reading and writing Prolog: errors, limits, cut text and variables. */
#include "check.h"

#include "base/buffer.h"
#include "term/label.h"
#include "term/operators.h"
#include "term/prolog_parser.h"
#include "term/prolog_writer.h"

struct bench {
	struct prolog_syntax syntax;
	struct prolog_parser *parser;
	struct arena arena;
	char *text; /* with no more padding than is promised, for the sanitizer to watch */
	struct prolog_result result;
	struct buffer out;
};

static const char *const samples[] = {
	"speechAct(u1,u2,bid,[u2_1,53]).\nnext.",
	"% one. two\n /* three. */ a :- b, \\+ c ; X = 'it''s. \\x41\\\\\n', Y is -1.5e3 - 0'. + 0xFF.\n",
	"f(\"été. \", [A, B | T], {x, y}, - (1), 123456789012345678901234567890, 日本, [ ]) .% end\n",
	"a =.. b, 1.5 > 16'F.\r\n",
	"f(a b, 'c. d').\ng.\n",
	"f('a\\z. b').\ng.\n",
	"f('lost). \ng.\n",
};

static void
bench_open(struct bench *bench)
{
	*bench = (struct bench){ .syntax.max_depth = 1000 };
	bench->parser = prolog_parser_new(&bench->syntax);
}

static void
bench_close(struct bench *bench)
{
	prolog_parser_free(bench->parser);
	arena_free(&bench->arena);
	free(bench->text);
	buffer_free(&bench->out);
}

/* Leaves the term's text, or the error, in out. */
static enum prolog_status
parse(struct bench *bench, struct span text, bool last)
{
	char *copy = memory_allocate(text.length + PROLOG_PADDING);

	memset(copy, 'x', text.length + PROLOG_PADDING);
	memcpy(copy, text.bytes, text.length);
	copy[text.length] = '\0';
	free(bench->text);
	bench->text = copy;
	bench->out.length = 0;
	arena_release(&bench->arena, 0);

	enum prolog_status status = prolog_parse(bench->parser, (struct span){ copy, text.length },
	                                         last, &bench->arena, &bench->result);
	if (status == PROLOG_TERM)
		prolog_write(&bench->out, bench->result.term);
	if (status == PROLOG_FAILED)
		buffer_format(&bench->out, "%zu: %s", bench->result.error_offset,
		              bench->result.error);
	return status;
}

static struct span
echo(struct bench *bench, const char *text)
{
	parse(bench, span_of(text), true);
	return buffer_span(&bench->out);
}

static void
check_echoes(const char *const (*cases)[2], size_t count)
{
	struct bench bench;

	bench_open(&bench);
	for (size_t i = 0; i < count; i++)
		CHECK_TEXT(echo(&bench, cases[i][0]), cases[i][1]);
	bench_close(&bench);
}

static void
notations_are_read(void)
{
	static const char *const cases[][2] = {
		{ "[0'a, 0''', 0' , 0'\\n, -0'a, 0'é, 1_000, 1e3, -0x10].",
		  "[97,39,32,10,-97,233,1000,1000.0,-16]" },
		{ "-000123456789012345678901234567890.", "-123456789012345678901234567890" },
		{ "-9223372036854775808.", "-9223372036854775808" },
		{ "'a\\\nb\\c  c\\101\\\\u00e9\\s\\e'.", "'abcAé \\x1B\\'" },
		{ "'\\x202E\\\\xA0\\\\x200B\\‘'.", "'\\x202E\\\\xA0\\\\x200B\\‘'" },
		{ "f(été, Été, Été, привет, தமிழ், \"a\"\"b\").",
		  "f(été,_A,_A,привет,'தமிழ்','a\"b')" },
		{ "dynamic = a, dynamic/1.", "(dynamic)=a,(dynamic)/1" },
		{ "f([Content=[C],C>47], Sender, D, Long, Long, _, _, '$VAR'(1)).",
		  "f([Content=[C],C>47],Sender,_,_A,_A,_,_,'$VAR'(1))" },
	};

	check_echoes(cases, COUNT_OF(cases));
}

static void
errors_name_their_cause(void)
{
	static const char *const cases[][2] = {
		{ "f(a b).", "4: expected a comma, an operator or \")\", found \"b\"" },
		{ "f(a, ).", "5: expected a term, found \")\"" },
		{ "[a|b,c].", "4: expected \"]\" after the list's tail, found \",\"" },
		{ "(a.", "2: expected an operator or \")\", found a full stop" },
		{ "f(a)\n\n",
		  "4: expected a comma, an operator or a full stop, found the end of the text" },
		{ "a = b = c.", "6: operator priority clash at \"=\": add parentheses" },
		{ "f('a).\n", "2: this quote is not closed on its line" },
		{ "'C:\\data'.", "3: unknown escape; for a backslash, write \\\\" },
		{ "'\\xD800\\'.", "1: this escape is not a Unicode character" },
		{ "a /* b.", "2: this comment has no closing */" },
		{ "f(‘a’).", "2: this character can stand only within plain quotes, '...'" },
		{ "-1.0e999.", "0: this number is too large for a float" },
		{ "0x8000000000000000.",
		  "0: write an integer past 64 bits in plain decimal digits" },
	};

	check_echoes(cases, COUNT_OF(cases));
}

static void
an_error_ends_at_its_full_stop(void)
{
	struct bench bench;

	bench_open(&bench);
	for (size_t i = 4; i < COUNT_OF(samples); i++) {
		CHECK(parse(&bench, span_of(samples[i]), false) == PROLOG_FAILED);
		CHECK_TEXT(echo(&bench, samples[i] + bench.result.end), "g");
	}
	bench_close(&bench);
}

/* Each prefix gives the whole text's result, or asks for more. It may be at an end only
 * if what is left gives that result. */
static void
check_cuts(struct bench *whole, struct bench *part, struct span text)
{
	enum prolog_status expected = parse(whole, text, true);

	for (size_t cut = 0; cut <= text.length; cut++) {
		enum prolog_status status = parse(part, (struct span){ text.bytes, cut }, false);

		if (status == PROLOG_END) {
			CHECK(parse(part, span_between(text.bytes + cut, text.bytes + text.length),
			            true) == expected);
			CHECK_INTEGER(cut + part->result.end, whole->result.end);
		} else if (status != PROLOG_MORE) {
			CHECK(status == expected);
			CHECK_INTEGER(part->result.end, whole->result.end);
			CHECK_TEXT(buffer_span(&part->out), buffer_string(&whole->out));
		}
		CHECK(status != PROLOG_MORE || cut <= whole->result.end + 2);
	}
}

static void
mutate(struct buffer *text, uint64_t *seed)
{
	static const char bytes[] = "()[]{},|'\"\\.%/* \n-+:=0xeA_\0";

	for (size_t changes = check_below(seed, 4); changes > 0; changes--) {
		size_t at = check_below(seed, text->length);

		if ((text->bytes[at] & 0x80) == 0)
			text->bytes[at] = bytes[check_below(seed, sizeof bytes - 1)];
	}
}

static void
cut_and_mutated_text_is_never_misread(void)
{
	struct bench whole, part;
	struct buffer text = { 0 };
	uint64_t seed = 1;

	bench_open(&whole);
	bench_open(&part);
	for (size_t i = 0; i < 5000; i++) {
		text.length = 0;
		buffer_append_string(&text, samples[i % COUNT_OF(samples)]);
		mutate(&text, &seed);
		whole.syntax.positions = i % 2 == 0;
		check_cuts(&whole, &part, buffer_span(&text));
		if (parse(&whole, buffer_span(&text), true) != PROLOG_TERM)
			continue;
		text.length = 0;
		prolog_write_clause(&text, whole.result.term);
		CHECK_TEXT(echo(&part, buffer_string(&text)), buffer_string(&whole.out));
	}
	buffer_free(&text);
	bench_close(&whole);
	bench_close(&part);
}

/* Parses count of `before`, an atom, and count of `after`, which must be written back the same. */
static bool
repeats(struct bench *bench, const char *before, size_t count, const char *after)
{
	struct buffer text = { 0 };

	for (size_t i = 0; i < count; i++)
		buffer_append_string(&text, before);
	buffer_append_byte(&text, 'a');
	for (size_t i = 0; i < count; i++)
		buffer_append_string(&text, after);
	buffer_append_byte(&text, '.');

	bool read = parse(bench, buffer_span(&text), true) == PROLOG_TERM;
	text.length--;
	CHECK(read ? span_equal(buffer_span(&bench->out), buffer_span(&text))
	           : strstr(bench->result.error, "nested more") != NULL);
	buffer_free(&text);
	return read;
}

static void
nesting_is_limited_and_length_is_not(void)
{
	static const char *const nests[][2] = {
		{ "f(", ")" }, { "[", "]" }, { "{", "}" }, { "", "+a" }, { "f(", ",a)" }
	};
	struct bench bench;

	bench_open(&bench);
	for (size_t i = 0; i < COUNT_OF(nests); i++) {
		bench.syntax.max_depth = 1000;
		CHECK(repeats(&bench, nests[i][0], 1000, nests[i][1]));
		CHECK(!repeats(&bench, nests[i][0], 1001, nests[i][1]));
		bench.syntax.max_depth = 200000;
		CHECK(repeats(&bench, nests[i][0], 200000, nests[i][1]));
	}
	bench.syntax.max_depth = 10;
	CHECK(!repeats(&bench, "(", 11, ""));
	CHECK(repeats(&bench, "f([a]),", 200000, ""));
	bench_close(&bench);
}

static void
arity_is_limited_and_variables_are_not(void)
{
	struct bench bench;
	struct buffer text = { 0 };

	bench_open(&bench);
	buffer_append_string(&text, "f(a");
	for (size_t i = 0; i < ARITY_MAX; i++)
		buffer_format(&text, ",V%zu", i / 2);
	buffer_append_string(&text, ").");
	CHECK(parse(&bench, buffer_span(&text), true) == PROLOG_FAILED);
	CHECK_TEXT(span_of(bench.result.error), "a term has at most 65535 arguments: use a list");

	text.bytes[0] = ' ';
	text.bytes[1] = '[';
	text.bytes[text.length - 2] = ']';
	CHECK(parse(&bench, buffer_span(&text), true) == PROLOG_TERM);
	CHECK_INTEGER(bench.result.variable_count, 32768);
	text.length = 0;
	prolog_write_clause(&text, bench.result.term);
	CHECK(parse(&bench, buffer_span(&text), true) == PROLOG_TERM);
	CHECK_INTEGER(bench.result.variable_count, 32768);
	buffer_free(&text);
	bench_close(&bench);
}

static void
variables_and_positions_are_noted(void)
{
	struct bench bench;

	bench_open(&bench);
	bench.syntax.positions = true;
	echo(&bench, " h(X, _) :- [a, X|Rest].");

	const struct prolog_result *result = &bench.result;
	const struct value *clause = value_arguments(result->term);
	const struct value *second = value_arguments(value_argument(clause[1], 1));
	CHECK(result->start == 1 && result->end == 24 && result->variable_count == 3);
	CHECK(result->variables[0].uses == 2 && result->variables[0].offset == 3);
	CHECK_TEXT(result->variables[1].name, "_");
	CHECK_TEXT(result->variables[2].name, "Rest");
	CHECK_INTEGER(prolog_position(bench.parser, &clause[0], 99), 1);
	CHECK_INTEGER(prolog_position(bench.parser, &clause[1], 99), 12);
	CHECK_INTEGER(prolog_position(bench.parser, &second[0], 99), 16);
	CHECK_INTEGER(prolog_position(bench.parser, &second[1], 99), 18);
	CHECK_INTEGER(prolog_position(bench.parser, &result->term, 99), 99);
	bench_close(&bench);
}

static void
distinct_variables_never_share_a_name(void)
{
	struct arena arena = { 0 };
	struct buffer out = { 0 };
	struct value x = value_new_variable(&arena, 'X'), other = value_new_variable(&arena, 'X');
	struct value bound = value_new_variable(&arena, 'B');

	value_variable(bound)->binding = ATOM("a b");
	struct value term = COMPOUND(&arena, ATOM("f"), x, other, x, other, bound,
	                             value_new_variable(&arena, LABEL_SENDER),
	                             value_new_variable(&arena, LABEL_SENDER));
	prolog_write_clause(&out, term);
	prolog_write_plain(&out, term);
	CHECK_TEXT(buffer_span(&out), "f(X,_A,X,_A,'a b',Sender,_).\nf(X,_A,X,_A,a b,Sender,_)");
	buffer_free(&out);
	arena_free(&arena);
}

static void
syntax_can_be_changed(void)
{
	struct operators *operators = operators_new();
	struct bench bench;

	bench_open(&bench);
	bench.syntax.operators = operators;
	bench.syntax.double_quotes = QUOTES_CHARS;
	CHECK(operators_define(operators, 700, SPAN("xfx"), SPAN("is_obliged_to")) == NULL);
	CHECK_TEXT(echo(&bench, "a is_obliged_to \"é!\"."), "is_obliged_to(a,[é,!])");
	CHECK(operators_define(operators, 0, SPAN("yfx"), SPAN("mod")) == NULL);
	CHECK(parse(&bench, SPAN("1 mod 2."), true) == PROLOG_FAILED);
	CHECK(operators_define(operators, 1201, SPAN("xfx"), SPAN("a")) != NULL);
	CHECK(operators_define(operators, 200, SPAN("yfy"), SPAN("a")) != NULL);
	CHECK(operators_define(operators, 200, SPAN("xfx"), SPAN(",")) != NULL);
	CHECK(operators_define(operators, 200, SPAN("fy"), SPAN("[]")) != NULL);
	CHECK(operators_define(operators, 200, SPAN("xf"), SPAN("+")) != NULL);
	bench_close(&bench);
	operators_free(operators);
}

int
main(void)
{
	RUN(notations_are_read);
	RUN(errors_name_their_cause);
	RUN(an_error_ends_at_its_full_stop);
	RUN(cut_and_mutated_text_is_never_misread);
	RUN(nesting_is_limited_and_length_is_not);
	RUN(arity_is_limited_and_variables_are_not);
	RUN(variables_and_positions_are_noted);
	RUN(distinct_variables_never_share_a_name);
	RUN(syntax_can_be_changed);
	return 0;
}
