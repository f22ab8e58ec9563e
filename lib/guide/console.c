/* console.c - show the guide's messages as prompts, and make messages of what a person types. */
#include "guide/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "base/number.h"
#include "base/scan.h"
#include "guide/check.h"
#include "term/json_text.h"
#include "term/json_writer.h"

static const char commands[] =
    "  ?                another name or type for this\n"
    "  (an empty line)  no answer\n"
    "  /set NAME VALUE  correct a value, or give one early, if the plan allows\n"
    "  /refuse /status /pause /resume /restart /cancel\n"
    "  To start an answer with / or ?, put a \\ before it.\n";

struct console {
	const struct plan *plan;
	struct provider *provider;
	struct output *out;
	struct arena scratch;
	struct buffer question, content;
	enum performative wanted;
	bool has_result;
};

static struct span
member(struct console *console, struct span json, struct span key)
{
	return json_text_plain(&console->scratch, json_text_member(&console->scratch, json, key));
}

static void
show(struct console *console, const char *before, struct span text, const char *after)
{
	if (text.length == 0)
		return;
	buffer_append_string(&console->out->buffer, before);
	buffer_append_printable(&console->out->buffer, text);
	buffer_append_string(&console->out->buffer, after);
}

static struct span
choices(struct console *console)
{
	return member(console, buffer_span(&console->question),
	              console->wanted == PERF_SELECT ? SPAN("options") : SPAN("values"));
}

static void
hear(void *context, const struct utterance *utterance)
{
	struct console *console = context;
	struct span content = utterance->parts[PART_CONTENT], list, entry;

	if (utterance->intent == INTENT_TELL && utterance->performative == PERF_HELP) {
		show(console, "  also called ", member(console, content, SPAN("name")), "");
		show(console, " (", member(console, content, SPAN("type")), ")");
		buffer_append_byte(&console->out->buffer, '\n');
	} else if (utterance->intent == INTENT_TELL) {
		console->has_result |= utterance->performative == PERF_RESULT;
		show(console, "", performative_name(utterance->performative),
		     content.length > 0 ? ": " : "\n");
		show(console, "", json_text_plain(&console->scratch, content), "\n");
	} else {
		console->wanted = utterance->performative;
		console->question.length = 0;
		buffer_append(&console->question, content);
		show(console, "  ", member(console, content, SPAN("problem")), "\n");
		list = choices(console);
		for (int number = 1; json_text_next(&list, NULL, &entry); number++) {
			buffer_format(&console->out->buffer, "  [%d] ", number);
			show(console, "", json_text_plain(&console->scratch, entry), "\n");
		}
	}
}

static void
say(struct console *console, enum utterance_intent intent, enum performative performative,
    struct span content)
{
	const struct utterance utterance = {
		intent, performative,
		.parts = { [PART_SENDER] = SPAN("\"user\""), [PART_CONTENT] = content }
	};

	provider_hear(console->provider, &utterance);
}

/* A choice may be typed in any letter case, or by its number if that is no choice itself. */
static struct span
find_choice(struct console *console, struct span typed)
{
	struct span list = choices(console), entry, alike = SPAN(""), numbered = SPAN("");
	int64_t number = 0;
	bool has_numbers = false;

	for (int64_t place = 1; json_text_next(&list, NULL, &entry); place++) {
		struct span text = json_text_plain(&console->scratch, entry);

		if (span_equal(text, typed))
			return entry;
		has_numbers |= integer_parse(text, &number);
		if (span_equal_folded(text, typed))
			alike = entry;
		if (integer_parse(typed, &number) && number == place)
			numbered = entry;
	}
	return alike.length > 0 || has_numbers ? alike : numbered;
}

/* A program would send a number, a Boolean, a list or an object as just that. */
static void
write_typed(struct buffer *out, struct span type_name, struct span typed)
{
	enum datatype type = datatype_named(type_name);
	bool may_be_json = typed.bytes[0] != '"' &&
	                   (type == TYPE_INTEGER || type == TYPE_DECIMAL || type == TYPE_BOOLEAN ||
	                    type == TYPE_LIST || type == TYPE_OBJECT);

	if (!may_be_json || !json_text_accept(out, typed, YAML_USUAL_DEPTH))
		json_write_string(out, typed);
}

static void
answer(struct console *console, struct span typed)
{
	struct span type = member(console, buffer_span(&console->question), SPAN("type"));
	struct buffer *content = &console->content;

	content->length = 0;
	buffer_append(content, find_choice(console, typed));
	if (content->length == 0)
		write_typed(content, type, typed);
	say(console, INTENT_TELL, console->wanted, buffer_span(content));
}

/* The first with this name or alias, or NULL. */
static const struct item *
find_item(const struct plan *plan, struct span called)
{
	const struct name *name = plan_name(plan, called);

	for (size_t i = 0; i < plan->items.count; i++)
		if (plan->items.items[i]->name == name)
			return plan->items.items[i];
	return NULL;
}

static void
set(struct console *console, struct span called, struct span typed)
{
	const struct item *item = find_item(console->plan, called);
	const struct item *in_hand = find_item(
	    console->plan, member(console, buffer_span(&console->question), SPAN("name")));
	struct buffer *content = &console->content;

	if (item == NULL) {
		show(console, "  there is no item called ", called, "\n");
	} else if (item == in_hand) {
		answer(console, typed);
	} else if (item_takes_objects(in_hand)) {
		show(console, "  nothing else can be set while ", in_hand->name->word.text,
		     " is asked for\n");
	} else {
		content->length = 0;
		buffer_format(content, "{%.*s:", SPAN_ARGS(item->name->word.json));
		write_typed(content, item->type.text, typed);
		buffer_append_byte(content, '}');
		say(console, INTENT_TELL, console->wanted, buffer_span(content));
	}
}

static void
obey(struct console *console, struct span line)
{
	const char *name = strchrnul(line.bytes, ' '),
		   *value = strchrnul(name + (*name != '\0'), ' ');
	struct span word = span_between(line.bytes + 1, name);
	enum performative performative = performative_named(word);

	if (performative == PERF_STATUS || performative_is_control(performative)) {
		say(console, INTENT_ASK, performative, SPAN(""));
	} else if (performative == PERF_REFUSE) {
		say(console, INTENT_TELL, PERF_REFUSE, SPAN(""));
	} else if (span_equal(word, SPAN("set")) && *value != '\0' &&
	           !performative_is_control(console->wanted)) {
		set(console, span_between(name + 1, value), span_of(value + 1));
	} else {
		buffer_append_string(&console->out->buffer, commands);
	}
}

/* While a secret is typed, the interrupt key ends the line and no more, so that the terminal is
 * always put back. False at that key, or at the end of the input. */
static bool
read_line(struct console *console, bool is_secret, struct span *line)
{
	struct termios usual, quiet;
	bool hides = is_secret && tcgetattr(STDIN_FILENO, &usual) == 0;
	struct buffer text = { 0 };
	int byte;

	if (hides) {
		quiet = usual;
		quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)(ECHO | ISIG)) | ECHONL;
		quiet.c_cc[VEOL] = quiet.c_cc[VINTR];
		tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
	}
	output_flush(console->out);
	while ((byte = getchar()) != EOF && byte != '\n' && !(hides && byte == usual.c_cc[VINTR]))
		buffer_append_byte(&text, (char)byte);
	if (hides)
		tcsetattr(STDIN_FILENO, TCSANOW, &usual);
	if (byte != '\n' || !isatty(STDIN_FILENO))
		buffer_append_byte(&console->out->buffer, '\n');
	text.length -= text.length > 0 && text.bytes[text.length - 1] == '\r';

	char *copy = arena_allocate(&console->scratch, text.length + SCAN_PADDING);
	memset(span_put(copy, buffer_span(&text)), 0, SCAN_PADDING);
	*line = (struct span){ copy, text.length };
	buffer_free(&text);
	return byte == '\n' || (byte == EOF && line->length > 0);
}

static void
converse(struct console *console)
{
	struct span question = buffer_span(&console->question), line;
	struct span prompt = member(console, question, SPAN("prompt"));
	bool is_control = performative_is_control(console->wanted);

	if (is_control)
		show(console, "The guide asks to ", performative_name(console->wanted),
		     ". Agree? [Y/n]");
	show(console, "", prompt.length > 0 ? prompt : member(console, question, SPAN("name")), "");
	show(console, " (", member(console, question, SPAN("type")), ")");
	buffer_append_string(&console->out->buffer, "> ");
	if (!read_line(console, member(console, question, SPAN("secret")).length > 0, &line))
		say(console, INTENT_ASK, PERF_CANCEL, SPAN(""));
	else if (line.bytes[0] == '/')
		obey(console, line);
	else if (is_control)
		say(console, INTENT_TELL,
		    (line.bytes[0] | ' ') == 'n' ? PERF_REFUSE : console->wanted, SPAN(""));
	else if (span_equal(line, SPAN("?")))
		say(console, INTENT_ASK, PERF_HELP, SPAN(""));
	else if (line.length == 0)
		say(console, INTENT_TELL, PERF_ERROR, SPAN(""));
	else if (line.bytes[0] == '\\' && (line.bytes[1] == '/' || line.bytes[1] == '?'))
		answer(console, (struct span){ line.bytes + 1, line.length - 1 });
	else
		answer(console, line);
	arena_release(&console->scratch, 0);
}

bool
console_run(const struct plan *plan, const struct provider_options *options, const char *capability,
            struct output *out, struct diag *diag)
{
	struct console console = { plan, .out = out };

	if (capability == NULL && plan->foremost != NULL)
		capability = plan->foremost->name.text.bytes;
	for (size_t i = 0; capability == NULL && i < plan->capabilities.count; i++)
		if (plan->capabilities.items[i]->is_public)
			capability = plan->capabilities.items[i]->name.text.bytes;
	console.provider =
	    provider_new(plan, options, NULL, (struct voice){ &console, hear }, NULL, diag);
	say(&console, INTENT_ASK, PERF_RESULT,
	    word_of_text(&console.scratch, span_of(capability != NULL ? capability : "")).json);
	while (provider_count_open(console.provider) > 0 && out->error == 0)
		if (provider_is_busy(console.provider) && output_flush(out))
			provider_attend(console.provider, -1, true);
		else
			converse(&console);
	provider_free(console.provider);
	arena_free(&console.scratch);
	buffer_free(&console.question);
	buffer_free(&console.content);
	return console.has_result;
}
