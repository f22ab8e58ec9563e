/* bounds_parser.c - read the bounds of an operator, such as [0,1h] or (5,*). */
#include "temporal/formula_parser.h"

/* `(0,5]` against `(a)` and `(1 < .x)`. */
static bool
is_at_bounds(const struct lexeme *at)
{
	if (!lexeme_is(at, "("))
		return lexeme_is(at, "[");
	at += lexeme_is(at + 1, "-");
	return at[1].kind == LEXEME_NUMBER && lexeme_is(at + 2, ",");
}

static bool
is_zero(struct duration duration)
{
	return duration.whole == 0 && duration.billionths == 0;
}

static bool
parse_duration(struct parser *parser, struct duration *duration)
{
	const struct lexeme *at = parser->at;

	if (lexeme_is(at, "-"))
		return parser_fail(
		    parser, at,
		    "a bound cannot be negative: `once` and `since` look into the past");
	if (at->kind != LEXEME_NUMBER)
		return parser_expected(parser, "bounds, as in [0,100], [0,90s] or [1h,*)");
	if (!duration_parse(at->text, duration) || at[1].kind == LEXEME_WORD)
		return parser_fail(
		    parser, at,
		    "a duration is a number below 2^63, maybe with one of ns, us, ms, s, m, "
		    "h and d right after it, as in 90s or 1.5h");
	duration->has_unit &= !is_zero(*duration);
	parser->at++;
	return true;
}

static bool
check_bounds(struct parser *parser, const struct lexeme *open, const struct bounds *bounds)
{
	int order = bounds->has_high ? duration_compare(bounds->low, bounds->high) : -1;

	if (!is_zero(bounds->low) && !is_zero(bounds->high) &&
	    bounds->low.has_unit != bounds->high.has_unit)
		return parser_fail(parser, open, "give both bounds a unit, or neither");
	if (order > 0)
		return parser_fail(parser, open, "these bounds are reversed: write [%s,%s]",
		                   open[3].text.bytes, open[1].text.bytes);
	if (order == 0 && (bounds->low_is_open || bounds->high_is_open))
		return parser_fail(parser, open,
		                   "these bounds are empty: for just that distance, write [%s,%s]",
		                   open[1].text.bytes, open[3].text.bytes);
	return true;
}

/* bounds: ("[" | "(") duration "," (duration | "*") ("]" | ")") */
bool
bounds_parse(struct parser *parser, struct bounds *bounds)
{
	const struct lexeme *open = parser->at;

	if (!is_at_bounds(open))
		return true;
	bounds->low_is_open = lexeme_is(parser->at++, "(");
	if (!parse_duration(parser, &bounds->low))
		return false;
	if (!parser_accept(parser, ","))
		return parser_fail(parser, parser->at,
		                   "bounds have two ends and a comma, as in [0,%s]",
		                   open[1].text.bytes);
	bounds->has_high = !parser_accept(parser, "*");
	if (bounds->has_high && !parse_duration(parser, &bounds->high))
		return false;
	if (parser_accept(parser, ")"))
		bounds->high_is_open = bounds->has_high;
	else if (!parser_accept(parser, "]"))
		return parser_expected(parser, "] or ) to end the bounds");
	return check_bounds(parser, open, bounds);
}
