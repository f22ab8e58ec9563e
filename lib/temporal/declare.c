/* declare.c - read the lines of a Declare model. */
#include "temporal/declare.h"

#include <ctype.h>
#include <stdarg.h>
#include <strings.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/number.h"
#include "base/utf8.h"
#include "temporal/declare_parts.h"
#include "temporal/rulebook.h"

enum { SLOTS = 3, BAD_LINES_MAX = 20 };

/* A name that the model has used, and how often. */
struct mention {
	struct span name;
	size_t count;
};

struct model {
	struct rulebook *book;
	const struct source *source;
	struct diag *diag;
	struct arena arena;
	struct map activities, rule_names;
};

struct span
declare_trim(const char *start, const char *end)
{
	while (start < end && isspace((unsigned char)*start))
		start++;
	while (start < end && isspace((unsigned char)end[-1]))
		end--;
	return span_between(start, end);
}

bool
constraint_fail(const struct constraint *constraint, const char *at, const char *format, ...)
{
	size_t offset = (size_t)(at - constraint->source->text.bytes);
	va_list arguments;

	va_start(arguments, format);
	source_verror(constraint->diag, constraint->source, offset, format, arguments);
	va_end(arguments);
	return false;
}

bool
constraint_check_name(const struct constraint *constraint, struct span name)
{
	for (size_t i = 0; i < name.length; i++) {
		uint32_t code;

		if (utf8_decode(name.bytes + i, name.bytes + name.length, &code) > 0 &&
		    (utf8_is_no_break_space(code) || (i == 0 && utf8_is_curly_quote(code))))
			return constraint_fail(
			    constraint, name.bytes + i,
			    "this character would be part of the name: if it is, put a "
			    "value in straight quotes, or declare the activity");
	}
	return true;
}

static const char *
end_of(struct span text)
{
	return text.bytes + text.length;
}

/* As span_take_until(), but trimmed. */
static struct span
take_until(struct span *rest, char separator)
{
	struct span first = span_take_until(rest, separator);

	return declare_trim(first.bytes, end_of(first));
}

static bool
holds(struct span text, char byte)
{
	return memchr(text.bytes, byte, text.length) != NULL;
}

static bool
starts_with_word(struct span line, const char *word)
{
	size_t length = strlen(word);

	return line.length > length && strncasecmp(line.bytes, word, length) == 0 &&
	       isspace((unsigned char)line.bytes[length]);
}

static bool
is_mention_of(const void *mention, const void *name)
{
	return span_equal(((const struct mention *)mention)->name, *(const struct span *)name);
}

static struct mention *
find_mention(const struct map *map, struct span name)
{
	return map_find(map, hash_name(name), is_mention_of, &name);
}

/* Returns how often the name has now come. */
static size_t
add_mention(struct model *model, struct map *map, struct span name)
{
	struct mention *mention = find_mention(map, name);

	if (mention == NULL) {
		mention = arena_allocate(&model->arena, sizeof *mention);
		*mention = (struct mention){ arena_copy(&model->arena, name), 0 };
		map_add(map, hash_name(name), mention);
	}
	return ++mention->count;
}

/* template: name [count] */
static bool
read_template(struct constraint *constraint, struct span text)
{
	struct span name = text;
	bool is_exact;

	while (name.length > 0 && is_digit(name.bytes[name.length - 1]))
		name.length--;
	constraint->template = declare_template_nearest(name, &is_exact);
	if (!is_exact)
		return constraint_fail(constraint, text.bytes,
		                       "there is no template \"%.*s\": the nearest is %s",
		                       SPAN_ARGS(text), constraint->template->name);

	struct span digits = span_between(end_of(name), end_of(text));
	constraint->count = 1;
	if (digits.length > 0 && constraint->template->counted == NULL)
		return constraint_fail(constraint, digits.bytes, "%s takes no count",
		                       constraint->template->name);
	if (digits.length > 0 &&
	    (!integer_parse(digits, &constraint->count) || constraint->count < 1))
		return constraint_fail(constraint, digits.bytes,
		                       digits.length > 18
		                           ? "this count is too large"
		                           : "a count starts at 1: Absence means never");
	return true;
}

/* A name may hold commas, if an `activity` line shows that it does. */
static bool
read_activities(const struct model *model, struct constraint *constraint, struct span text)
{
	struct span *pair = constraint->activities, rest = text;
	const char *name = constraint->template->name;

	if (strcasestr(constraint->template->formula, "$b") == NULL) {
		pair[0] = text;
		return (text.length > 0 &&
		        (!holds(text, ',') || find_mention(&model->activities, text) != NULL)) ||
		       constraint_fail(constraint, text.bytes, "%s takes one activity", name);
	}
	for (bool is_first = true; holds(rest, ','); is_first = false) {
		take_until(&rest, ',');
		pair[0] = declare_trim(text.bytes, rest.bytes - 1);
		pair[1] = declare_trim(rest.bytes, end_of(rest));
		if (is_first && !holds(rest, ',') && pair[0].length > 0 && pair[1].length > 0)
			return true;
		if (find_mention(&model->activities, pair[0]) != NULL &&
		    find_mention(&model->activities, pair[1]) != NULL)
			return true;
	}
	return constraint_fail(
	    constraint, text.bytes, "%s takes two activities%s", name,
	    holds(text, ',') ? ", and a name with a comma needs an `activity` line" : "");
}

static bool
check_activities(const struct model *model, const struct constraint *constraint)
{
	for (size_t i = 0; i < 2; i++) {
		struct span name = constraint->activities[i];

		if (name.length > 0 && find_mention(&model->activities, name) == NULL &&
		    !constraint_check_name(constraint, name))
			return false;
	}
	return true;
}

/* window: least "," most ["," unit] */
static bool
read_window(struct constraint *constraint, struct span text)
{
	struct span rest = text, least = take_until(&rest, ','), most = take_until(&rest, ',');
	struct span unit = declare_trim(rest.bytes, end_of(rest));
	struct buffer *out = &constraint->window;
	struct duration ends[2];

	for (size_t i = 0; i < 2; i++) {
		struct span number = i == 0 ? least : most;
		double real;

		buffer_append_byte(out, i == 0 ? '[' : ',');

		size_t start = out->length;
		buffer_append(out, number);
		for (size_t j = 0; j < unit.length; j++)
			buffer_append_byte(out, (char)tolower((unsigned char)unit.bytes[j]));
		if (!float_parse(number, &real) ||
		    (unit.length > 0 && !isalpha((unsigned char)unit.bytes[0])) ||
		    !duration_parse(span_between(out->bytes + start, out->bytes + out->length),
		                    &ends[i]))
			return constraint_fail(
			    constraint, text.bytes,
			    "a window is its least, its most, and a unit of s, m, h or d, as in 0,1,h");
	}
	buffer_append_byte(out, ']');
	if (duration_compare(ends[0], ends[1]) > 0)
		return constraint_fail(constraint, text.bytes, "this window ends before it starts");
	return true;
}

/* slots: ["|" trigger ["|" target ["|" window]]]
 * Where there is no target, tools put the window in either of the last two. */
static bool
read_slots(struct constraint *constraint, struct span rest)
{
	struct span slots[SLOTS];

	for (size_t i = 0; i < SLOTS; i++)
		slots[i] = take_until(&rest, '|');
	while (rest.length > 0) {
		struct span extra = take_until(&rest, '|');

		if (extra.length > 0)
			return constraint_fail(
			    constraint, extra.bytes,
			    "a constraint has three slots: |trigger |target |window");
	}
	constraint->trigger = slots[0];
	if (strchr(constraint->template->formula, '{') != NULL)
		constraint->target = slots[1];
	else if (slots[2].length == 0 && slots[1].length > 0 && is_digit(slots[1].bytes[0]))
		slots[2] = slots[1];
	else if (slots[1].length > 0)
		return constraint_fail(constraint, slots[1].bytes,
		                       "%s has no target: it takes a condition on A, and a window",
		                       constraint->template->name);
	return slots[2].length == 0 || read_window(constraint, slots[2]);
}

/* constraint: template "[" activities "]" slots */
static bool
read_constraint(const struct model *model, struct constraint *constraint, struct span line)
{
	struct span head = take_until(&line, '|');

	if (!holds(head, '[') || end_of(head)[-1] != ']') {
		constraint_fail(
		    constraint, head.bytes,
		    "expected a constraint such as `Response[a, b] | | |`, or a line that "
		    "declares an activity or an attribute");
		return false;
	}
	head.length--;
	return read_template(constraint, take_until(&head, '[')) &&
	       read_activities(model, constraint, declare_trim(head.bytes, end_of(head))) &&
	       check_activities(model, constraint) && read_slots(constraint, line);
}

static void
write_rule_name(struct model *model, const struct constraint *constraint, struct buffer *out)
{
	buffer_append_string(out, constraint->template->name);
	if (constraint->count > 1)
		integer_write(out, constraint->count);
	buffer_format(out, "[%.*s", SPAN_ARGS(constraint->activities[0]));
	if (constraint->activities[1].length > 0)
		buffer_format(out, ", %.*s", SPAN_ARGS(constraint->activities[1]));
	buffer_append_byte(out, ']');

	size_t count = add_mention(model, &model->rule_names, buffer_span(out));
	if (count > 1)
		buffer_format(out, " #%zu", count);
}

static bool
add_rule(struct model *model, const struct buffer *name, const struct buffer *formula,
         struct span line)
{
	return rulebook_add(model->book, buffer_span(name), buffer_span(formula), model->source,
	                    (size_t)(line.bytes - model->source->text.bytes), model->diag);
}

static bool
add_constraint(struct model *model, struct span line)
{
	struct constraint constraint = { model->source, .diag = model->diag };
	struct buffer name = { 0 }, formula = { 0 }, lacking = { 0 };
	bool is_added = read_constraint(model, &constraint, line) &&
	                constraint_compile(&constraint, &formula, &lacking);

	if (is_added) {
		write_rule_name(model, &constraint, &name);
		is_added = add_rule(model, &name, &formula, line);
	}
	if (is_added && lacking.length > 0) {
		buffer_append_string(&name, " fields");
		is_added = add_rule(model, &name, &lacking, line);
	}
	buffer_free(&constraint.window);
	buffer_free(&name);
	buffer_free(&formula);
	buffer_free(&lacking);
	return is_added;
}

/* `bind` lines and `attribute: values` lines serve tools that make up logs. The test is narrow,
 * lest a mistyped constraint such as `Response: [a, b]` pass for one. */
static bool
is_declaration(struct span line)
{
	struct span rest = line, first = take_until(&rest, ':');
	bool is_template;

	if (line.length == 0 || line.bytes[0] == '#' || starts_with_word(line, "activity") ||
	    starts_with_word(line, "bind"))
		return true;
	if (!holds(line, ':') || holds(first, '[') || holds(first, '(') || holds(line, '|'))
		return false;
	declare_template_nearest(first, &is_template);
	return !is_template || !holds(line, '[');
}

bool
declare_read(struct rulebook *book, const struct source *source, struct diag *diag)
{
	struct model model = { book, source, .diag = diag };
	size_t constraints = 0, bad_lines = 0;

	for (struct span rest = source->text; rest.length > 0;) {
		struct span line = take_until(&rest, '\n');

		if (starts_with_word(line, "activity"))
			add_mention(&model, &model.activities,
			            declare_trim(line.bytes + strlen("activity"), end_of(line)));
	}
	for (struct span rest = source->text; rest.length > 0 && bad_lines < BAD_LINES_MAX;) {
		struct span line = take_until(&rest, '\n');

		if (!is_declaration(line)) {
			constraints++;
			bad_lines += !add_constraint(&model, line);
		}
	}
	map_free(&model.activities);
	map_free(&model.rule_names);
	arena_free(&model.arena);
	if (constraints == 0)
		return diag_error(
		    diag, location_at(source->path, 0, 0),
		    "there is no constraint here: write one such as `Response[a, b]`");
	return bad_lines == 0;
}
