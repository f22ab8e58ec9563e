/* mfotl_term_parser.c - read MonPoly's terms, and comparisons of them. */
#include "base/number.h"
#include "base/regex.h"
#include "condition/writer.h"
#include "temporal/mfotl_tree.h"

static struct mfotl_node *parse_level(struct parser *parser, enum mfotl_level least);

static size_t
height_over(size_t height, const struct mfotl_node *part)
{
	return part != NULL && part->height >= height ? part->height + 1 : height;
}

struct mfotl_node *
mfotl_make(struct parser *parser, struct mfotl_node parts)
{
	struct mfotl_node *node = arena_allocate(&parser->scratch, sizeof *node);

	*node = parts;
	node->word = mfotl_word_of(parts.at);
	node->height = height_over(height_over(0, parts.left), parts.right);
	return parser_check_depth(parser, node->height) ? node : NULL;
}

bool
mfotl_expect(struct parser *parser, const char *spelling, const char *what)
{
	static const char *const mends[][2] = {
		{ "==", "write = to compare" },
		{ "!=", "write NOT x = y for \"differs\"" },
		{ "->", "write IMPLIES" },
		{ "&", "write AND" },
		{ "|", "write OR" },
		{ "!", "write NOT" },
		{ "?", "a variable has no question mark here" },
		{ "'", "a string takes double quotes" },
		{ "{", "records are not supported" },
		{ "<-",
		  "<- follows the result of an aggregation: to compare, put a space after <" },
	};

	return (spelling != NULL && parser_accept(parser, spelling)) ||
	       parser_expected_or_mend(parser, what, mends, COUNT_OF(mends));
}

struct mfotl_node *
mfotl_parse_variable(struct parser *parser)
{
	const struct lexeme *at = parser->at;

	if (at->kind != LEXEME_WORD || mfotl_word_of(at) != NULL || lexeme_is(at, "IN") ||
	    lexeme_is(at, "_")) {
		mfotl_expect(parser, NULL, "a variable");
		return NULL;
	}
	return mfotl_make(parser, (struct mfotl_node){ MFOTL_VARIABLE, .at = parser->at++ });
}

static bool
is_regex(const struct parser *parser, const struct lexeme *lexeme)
{
	return lexeme->kind == LEXEME_STRING && parser->source->text.bytes[lexeme->offset] == 'r';
}

/* Ours have no leading zero, and a digit after the point. */
static bool
write_number(struct parser *parser, bool is_negative, struct buffer *out)
{
	struct span digits = parser->at->text;
	double real;

	while (digits.bytes[0] == '0' && is_digit(digits.bytes[1]))
		digits = (struct span){ digits.bytes + 1, digits.length - 1 };
	buffer_format(out, "%s%.*s%s", is_negative && !span_equal(digits, SPAN("0")) ? "-" : "",
	              SPAN_ARGS(digits), digits.bytes[digits.length - 1] == '.' ? "0" : "");
	return float_parse(buffer_span(out), &real) ||
	       parser_fail(parser, parser->at,
	                   "this number is too large, or has a unit, which only an interval takes");
}

/* constant: ["-"] number | string | "r" string */
static struct mfotl_node *
parse_constant(struct parser *parser)
{
	bool is_negative = parser_accept(parser, "-");
	const struct lexeme *at = parser->at;
	struct mfotl_type *type = arena_allocate(&parser->scratch, sizeof *type);
	struct mfotl_node constant = { MFOTL_CONSTANT, at, .type = type };
	struct buffer text = { 0 };
	bool is_read = at->kind == LEXEME_STRING || write_number(parser, is_negative, &text);

	*type = (struct mfotl_type){ NULL, MFOTL_STRING };
	if (is_regex(parser, at))
		type->possible = MFOTL_REGEXP;
	if (at->kind == LEXEME_STRING)
		name_write(&text, at->text, true);
	else
		type->possible = strchr(at->text.bytes, '.') != NULL ? MFOTL_FLOAT : MFOTL_INT;
	constant.text = arena_copy(&parser->scratch, buffer_span(&text));
	buffer_free(&text);
	parser->at++;
	return is_read ? mfotl_make(parser, constant) : NULL;
}

static struct mfotl_node *
parse_bracketed(struct parser *parser)
{
	struct mfotl_node *inner = mfotl_expect(parser, "(", "(") ? mfotl_parse_term(parser) : NULL;

	return inner != NULL && mfotl_expect(parser, ")", "an operator or )") ? inner : NULL;
}

/* factor: constant | "-" factor | [conversion] "(" term ")" | "_" | variable */
static struct mfotl_node *
parse_factor(struct parser *parser)
{
	const struct lexeme *at = parser->at;
	const struct mfotl_word *word = mfotl_word_of(at);
	struct mfotl_node node = { MFOTL_BLANK, .at = at };

	if (at->kind == LEXEME_STRING || at[lexeme_is(at, "-")].kind == LEXEME_NUMBER)
		return parse_constant(parser);
	if (lexeme_is(at, "("))
		return parse_bracketed(parser);
	if (parser_accept(parser, "_"))
		return mfotl_make(parser, node);
	if (parser_accept(parser, "-")) {
		node.kind = MFOTL_OPERATION;
		node.right = parse_level(parser, MFOTL_LEVEL_FACTOR);
	} else if (word == NULL && at->kind == LEXEME_WORD) {
		return mfotl_parse_variable(parser);
	} else if (word == NULL || word->kind != MFOTL_CONVERSION) {
		mfotl_expect(parser, NULL, "a variable, a number or a string");
	} else if (word->ours == NULL) {
		parser_fail(parser, at, "%s is not supported: terms compute only with numbers",
		            word->spelling);
	} else {
		parser->at++;
		node.kind = MFOTL_CONVERSION;
		node.right = parse_bracketed(parser);
	}
	return node.right != NULL ? mfotl_make(parser, node) : NULL;
}

/* term: factor {operator factor}, with no operator looser than `least` */
static struct mfotl_node *
parse_level(struct parser *parser, enum mfotl_level least)
{
	struct mfotl_node *left =
	    parser_check_depth(parser, ++parser->depth) ? parse_factor(parser) : NULL;

	for (const struct mfotl_word *word;
	     left != NULL && (word = mfotl_word_of(parser->at)) != NULL &&
	     word->kind == MFOTL_OPERATION && word->level >= least;) {
		struct mfotl_node node = { MFOTL_OPERATION, parser->at++, .left = left };

		node.right = parse_level(parser, word->level + 1);
		left = node.right != NULL ? mfotl_make(parser, node) : NULL;
	}
	parser->depth--;
	if (left == NULL || !lexeme_is(parser->at, "."))
		return left;
	parser_fail(parser, parser->at, "records and their fields are not supported");
	return NULL;
}

struct mfotl_node *
mfotl_parse_term(struct parser *parser)
{
	return parse_level(parser, MFOTL_LEVEL_SUM);
}

/* groups: ["(" ["_" {"," "_"}] ")"] */
static bool
skip_groups(struct parser *parser)
{
	if (!parser_accept(parser, "("))
		return true;
	while (parser_accept(parser, "_") && parser_accept(parser, ","))
		continue;
	return parser_accept(parser, ")") ||
	       parser_fail(parser, parser->at,
	                   "the groups of MATCHES are not supported: only _ may stand for one");
}

static bool
compile_search(struct parser *parser, struct mfotl_node *search)
{
	const struct lexeme *sought = search->right->at;
	bool is_match = lexeme_is(search->at, "MATCHES");
	struct buffer pattern = { 0 }, text = { 0 };

	if (sought->kind != LEXEME_STRING || is_regex(parser, sought) != is_match)
		return parser_fail(parser, sought, "%s is supported only with %s",
		                   search->at->text.bytes,
		                   is_match ? "a constant on its right, as in r\"a.*b\""
		                            : "a constant string on its left");
	(is_match ? mfotl_write_regex : mfotl_write_literal_regex)(&pattern, sought->text);

	struct regex *regex = regex_new(buffer_span(&pattern), &text);
	bool is_good = regex != NULL || parser_fail(parser, sought, "bad regular expression: %s",
	                                            buffer_string(&text));
	name_write(&text, buffer_span(&pattern), true);
	search->text = arena_copy(&parser->scratch, buffer_span(&text));
	if (is_good)
		regex_free(regex);
	buffer_free(&pattern);
	buffer_free(&text);
	return is_good && (!is_match || skip_groups(parser));
}

/* comparison: term relation term | term "SUBSTRING" term | term "MATCHES" term groups */
struct mfotl_node *
mfotl_parse_comparison(struct parser *parser)
{
	struct mfotl_node *left = mfotl_parse_term(parser), *right;
	const struct lexeme *sign = parser->at;
	const struct mfotl_word *word = mfotl_word_of(sign);

	if (left == NULL)
		return NULL;
	if (word == NULL || (word->kind != MFOTL_RELATION && word->kind != MFOTL_SEARCH)) {
		mfotl_expect(
		    parser, NULL,
		    left->kind == MFOTL_VARIABLE
			? "a comparison, or the brackets of a predicate; operators are in capitals"
			: "one of = < <= > >= MATCHES SUBSTRING");
		return NULL;
	}
	parser->at++;
	if ((right = mfotl_parse_term(parser)) == NULL)
		return NULL;

	bool turns = lexeme_is(sign, "SUBSTRING");
	struct mfotl_node node = { word->kind, sign, .left = turns ? right : left,
		                   .right = turns ? left : right };
	return word->kind == MFOTL_RELATION || compile_search(parser, &node)
	           ? mfotl_make(parser, node)
	           : NULL;
}
