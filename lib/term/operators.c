/* operators.c - the table of operators, kept in the order of their names. */
#include "term/operators.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/compiler.h"
#include "base/memory.h"

struct entry {
	struct span name;
	struct operator_uses uses;
};

struct operators {
	ARRAY(struct entry) entries;
	struct arena names;
};

#define FX(priority) .prefix = { priority, -1, (priority)-1 }
#define FY(priority) .prefix = { priority, -1, priority }
#define XFX(priority) .after = { priority, (priority)-1, (priority)-1 }
#define XFY(priority) .after = { priority, (priority)-1, priority }
#define YFX(priority) .after = { priority, priority, (priority)-1 }

static const struct entry standard[] = {
	{ STATIC_SPAN("*"), { YFX(400) } },
	{ STATIC_SPAN("**"), { XFX(200) } },
	{ STATIC_SPAN("*->"), { XFY(1050) } },
	{ STATIC_SPAN("+"), { FY(200), YFX(500) } },
	{ STATIC_SPAN(","), { XFY(1000) } },
	{ STATIC_SPAN("-"), { FY(200), YFX(500) } },
	{ STATIC_SPAN("-->"), { XFX(1200) } },
	{ STATIC_SPAN("->"), { XFY(1050) } },
	{ STATIC_SPAN("/"), { YFX(400) } },
	{ STATIC_SPAN("//"), { YFX(400) } },
	{ STATIC_SPAN("/\\"), { YFX(500) } },
	{ STATIC_SPAN(":"), { XFY(600) } },
	{ STATIC_SPAN(":-"), { FX(1200), XFX(1200) } },
	{ STATIC_SPAN(";"), { XFY(1100) } },
	{ STATIC_SPAN("<"), { XFX(700) } },
	{ STATIC_SPAN("<<"), { YFX(400) } },
	{ STATIC_SPAN("="), { XFX(700) } },
	{ STATIC_SPAN("=.."), { XFX(700) } },
	{ STATIC_SPAN("=:="), { XFX(700) } },
	{ STATIC_SPAN("=<"), { XFX(700) } },
	{ STATIC_SPAN("=="), { XFX(700) } },
	{ STATIC_SPAN("=@="), { XFX(700) } },
	{ STATIC_SPAN("=\\="), { XFX(700) } },
	{ STATIC_SPAN(">"), { XFX(700) } },
	{ STATIC_SPAN(">="), { XFX(700) } },
	{ STATIC_SPAN(">>"), { YFX(400) } },
	{ STATIC_SPAN("?-"), { FX(1200) } },
	{ STATIC_SPAN("@<"), { XFX(700) } },
	{ STATIC_SPAN("@=<"), { XFX(700) } },
	{ STATIC_SPAN("@>"), { XFX(700) } },
	{ STATIC_SPAN("@>="), { XFX(700) } },
	{ STATIC_SPAN("\\"), { FY(200) } },
	{ STATIC_SPAN("\\+"), { FY(900) } },
	{ STATIC_SPAN("\\/"), { YFX(500) } },
	{ STATIC_SPAN("\\="), { XFX(700) } },
	{ STATIC_SPAN("\\=="), { XFX(700) } },
	{ STATIC_SPAN("\\=@="), { XFX(700) } },
	{ STATIC_SPAN("^"), { XFY(200) } },
	{ STATIC_SPAN("discontiguous"), { FX(1150) } },
	{ STATIC_SPAN("div"), { YFX(400) } },
	{ STATIC_SPAN("dynamic"), { FX(1150) } },
	{ STATIC_SPAN("initialization"), { FX(1150) } },
	{ STATIC_SPAN("is"), { XFX(700) } },
	{ STATIC_SPAN("mod"), { YFX(400) } },
	{ STATIC_SPAN("multifile"), { FX(1150) } },
	{ STATIC_SPAN("rem"), { YFX(400) } },
	{ STATIC_SPAN("xor"), { YFX(400) } },
	{ STATIC_SPAN("|"), { XFY(1105) } },
};

struct operators *
operators_new(void)
{
	struct operators *operators = memory_zeroed(1, sizeof *operators);

	for (size_t i = 0; i < COUNT_OF(standard); i++)
		*ARRAY_PUSH(operators->entries) = standard[i];
	return operators;
}

void
operators_free(struct operators *operators)
{
	if (operators == NULL)
		return;
	free(operators->entries.items);
	arena_free(&operators->names);
	free(operators);
}

/* Whether name is there. *index is where it is, or where it belongs. */
static bool
locate(const struct entry *entries, size_t count, struct span name, size_t *index)
{
	*index = 0;
	while (name.length > 0 && *index < count) {
		size_t middle = (*index + count) / 2;
		struct span other = entries[middle].name;
		int order = (unsigned char)name.bytes[0] - (unsigned char)other.bytes[0];

		if (order == 0 && (order = span_compare(name, other)) == 0) {
			*index = middle;
			return true;
		}
		if (order < 0)
			count = middle;
		else
			*index = middle + 1;
	}
	return false;
}

struct operator_uses
operators_find(const struct operators *operators, struct span name)
{
	const struct entry *entries = operators != NULL ? operators->entries.items : standard;
	size_t index, count = operators != NULL ? operators->entries.count : COUNT_OF(standard);

	return locate(entries, count, name, &index) ? entries[index].uses
	                                            : (struct operator_uses){ 0 };
}

static struct operator_uses *
find_or_add(struct operators *operators, struct span name)
{
	size_t index, count = operators->entries.count;

	if (!locate(operators->entries.items, count, name, &index)) {
		struct entry *entry = ARRAY_PUSH(operators->entries) - (count - index);

		memmove(entry + 1, entry, (count - index) * sizeof *entry);
		*entry = (struct entry){ .name = arena_copy(&operators->names, name) };
	}
	return &operators->entries.items[index].uses;
}

static bool
is_type(struct span type)
{
	static const char types[][4] = { "xfx", "xfy", "yfx", "fy", "fx", "xf", "yf" };

	for (size_t i = 0; i < COUNT_OF(types); i++)
		if (span_equal(type, span_of(types[i])))
			return true;
	return false;
}

/* letter is the first or the last of a type. */
static int16_t
operand_priority(char letter, int64_t priority)
{
	return (int16_t)(letter == 'f' ? -1 : priority - (letter == 'x'));
}

const char *
operators_define(struct operators *operators, int64_t priority, struct span type, struct span name)
{
	if (priority < 0 || priority > PRIORITY_MAX)
		return "an operator's priority must be from 0 to 1200";
	if (!is_type(type))
		return "an operator's type must be xfx, xfy, yfx, fy, fx, xf or yf";
	if (span_equal(name, SPAN(",")) || span_equal(name, SPAN("|")))
		return "the comma and the bar cannot be redefined";
	if (name.length == 0 || span_equal(name, SPAN("[]")) || span_equal(name, SPAN("{}")))
		return "'', [] and {} cannot be operators";

	struct operator_uses *uses = find_or_add(operators, name);
	struct fixity *use = type.bytes[0] == 'f' ? &uses->prefix : &uses->after;
	struct fixity fixity = { (int16_t)priority, operand_priority(type.bytes[0], priority),
		                 operand_priority(type.bytes[type.length - 1], priority) };

	if (use->priority > 0 && (use->right < 0) != (type.bytes[type.length - 1] == 'f'))
		return priority > 0 ? "a name cannot be both an infix and a postfix operator"
		                    : NULL;
	*use = fixity;
	return NULL;
}
