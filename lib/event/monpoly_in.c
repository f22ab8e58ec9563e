/* monpoly_in.c - read MonPoly's logs, a tuple to a record.
 *
 *	log   = {step | ">" command "<"}
 *	step  = "@" time {name {"(" [string {"," string}] ")"}} [";"]
 *
 * A step may be of any length, so it is never held whole. A tuple is given out once the byte
 * after it has shown whether its step goes on. */
#include <stdlib.h>

#include "base/number.h"
#include "event/format.h"
#include "event/monpoly_scanner.h"
#include "event/monpoly_tuple.h"

/* What outlasts a tuple, as the window's text does not. */
struct step {
	bool is_open;            /* its last record has yet to be given out */
	bool has_name;           /* a bracket is next, for another tuple of the same name */
	bool is_terminated;      /* the log has said that it is over */
	uint64_t line;           /* of its time */
	struct value small_time; /* or NO_VALUE, and then see time */
	struct buffer time, name;
};

struct monpoly_decoder {
	struct decoder decoder;
	struct step step, held_step; /* in the file, and of a record that was sorted */
	struct monpoly_tuple tuple;
	const char *brackets; /* where those of the current record open, or its end */
	const char *bad_end;  /* of the tuple just refused, or NULL if that is not known */
	struct buffer held;
};

static ALWAYS_INLINE bool
is_cut_short(const struct input_window *window, const char *at)
{
	return at >= window->end && !window->last;
}

static ALWAYS_INLINE bool
ends_step(const struct input_window *window, const char *at)
{
	return *at == '@' || *at == ';' || *at == '>' || at == window->end;
}

/* `at` is where monpoly_scan_string() began, if it was a string that was wanted. */
static NEVER_INLINE enum decode_status
expected(struct record *record, const struct input_window *window, const char *at, const char *what)
{
	struct span text;
	bool is_unclosed = monpoly_scan_string(at, window->end, &text) == NULL;

	if (is_cut_short(window, is_unclosed ? window->end : at))
		return DECODE_MORE;
	if (is_unclosed)
		return record_fail(record, DECODE_BAD, at, "this quote is never closed");
	if (at == window->end)
		return record_fail(record, DECODE_BAD, NULL, "the log ends where it needs %s",
		                   what);
	return record_fail(record, DECODE_BAD, at, "expected %s", what);
}

/* Takes the blanks that the window starts with. False if more text is needed to see past them. */
static ALWAYS_INLINE bool
take_blank(struct decoder *decoder, struct input_window *window)
{
	for (; *window->at == '\n' || *window->at == ' '; window->at++)
		window->line += *window->at == '\n';
	if (LIKELY(*window->at > '#'))
		return true;

	const char *at = monpoly_skip_comments(window->at, window->end);
	bool is_seen = !is_cut_short(window, at);

	if (!is_seen) { /* the last line may be part of a comment */
		const char *newline = memrchr(window->at, '\n', (size_t)(at - window->at));

		at = newline != NULL ? newline + 1 : window->at;
		decoder->input->looks_ahead = true;
	}
	input_window_advance(window, at);
	if (window == &decoder->input->window) /* a comment may be in any encoding */
		input_pass_flaws(decoder->input, at);
	return is_seen;
}

/* The copy is padded. */
static void
keep_text(struct buffer *buffer, struct span text)
{
	if (text.bytes != buffer->bytes) {
		buffer->length = 0;
		buffer_append(buffer, text);
		memset(buffer_reserve(buffer, sizeof(uint64_t)), 0, sizeof(uint64_t));
	}
}

/* A long atom borrows its text, and the records of a batch outlast their steps. */
static struct span
lend_text(struct record *record, const struct buffer *kept)
{
	return kept->length > SHORT_ATOM_MAX ? arena_copy(&record->arena, buffer_span(kept))
	                                     : buffer_span(kept);
}

static ALWAYS_INLINE enum decode_status
take_time(struct record *record, struct step *step, struct input_window *window)
{
	const char *at = monpoly_skip_blank(window->at + 1, window->end);
	struct span text;
	const char *after = monpoly_scan_string(at, window->end, &text);

	if (UNLIKELY(after != NULL && is_cut_short(window, after)))
		return DECODE_MORE;
	step->line = window->line;
	step->small_time = after != NULL ? monpoly_small_integer(text) : NO_VALUE;
	if (UNLIKELY(!value_exists(step->small_time))) {
		if (after == NULL || text.length == 0 || !is_digit(text.bytes[*text.bytes == '-']))
			return expected(record, window, at, "a time after '@'");
		keep_text(&step->time, text);
	}
	if (LIKELY(text.bytes == window->at + 1))
		window->at = after;
	else
		input_window_advance(window, after);
	step->is_open = true;
	return DECODE_RECORD;
}

/* Those that only ask MonPoly about itself are passed over. */
static NEVER_INLINE enum decode_status
take_command(struct record *record, struct step *step, struct input_window *window)
{
	const char *at = monpoly_skip_blank(window->at + 1, window->end);
	struct span name;
	const char *after = monpoly_scan_string(at, window->end, &name);

	if (after == NULL || after == at)
		return expected(record, window, at, "a command after '>'");
	if (is_cut_short(window, after))
		return DECODE_MORE;

	bool is_end =
	    span_equal(name, SPAN("terminate")) || span_equal(name, SPAN("print_and_exit"));
	if (!is_end && !span_equal(name, SPAN("print")) && !span_equal(name, SPAN("get_pos")))
		return record_fail(record, DECODE_BAD, at,
		                   "this is a command to MonPoly, and cannot be carried out: "
		                   "remove it, or give --skip-bad");
	at = monpoly_skip_blank(after, window->end);
	if (*at != '<')
		return expected(record, window, at, "'<' after the command");
	input_window_advance(window, at + 1);
	step->is_terminated = is_end;
	return DECODE_RECORD;
}

/* Takes all up to the first tuple of the next step. */
static ALWAYS_INLINE enum decode_status
open_step(struct decoder *decoder, struct step *step, struct input_window *window)
{
	struct record *record = decoder->record;
	enum decode_status status = DECODE_RECORD;

	while (status == DECODE_RECORD && !step->is_open) {
		bool is_seen = take_blank(decoder, window);

		decoder_mark(decoder, window);
		if (!is_seen || window->at == window->end)
			return DECODE_MORE;
		if (UNLIKELY(step->is_terminated))
			return record_fail(record, DECODE_FAILED, window->at,
			                   "the log goes on after a command that ends it");
		if (LIKELY(*window->at == '@'))
			status = take_time(record, step, window);
		else if (*window->at == ';')
			window->at++;
		else if (*window->at == '>')
			status = take_command(record, step, window);
		else
			status = expected(record, window, window->at, "'@' and a time");
	}
	return status;
}

/* Moves *position from an opening bracket to just after the closing one. */
static ALWAYS_INLINE enum decode_status
scan_arguments(struct monpoly_decoder *monpoly, const struct input_window *window,
               const char **position)
{
	struct record *record = monpoly->decoder.record;
	const char *end = window->end, *at = monpoly_skip_blank(*position + 1, end);

	for (bool goes_on = *at != ')'; goes_on;) {
		struct span text;
		const char *after = monpoly_scan_string(at, end, &text);

		if (UNLIKELY(after == NULL || after == at))
			return expected(record, window, at,
			                "a number, a word or text in double quotes");

		struct monpoly_argument *argument = ARRAY_PUSH(monpoly->tuple.arguments);
		argument->text = text;
		argument->is_quoted = text.bytes != at;
		at = monpoly_skip_blank(after, end);
		if ((goes_on = *at == ','))
			at = monpoly_skip_blank(at + 1, end);
		else if (UNLIKELY(*at != ')'))
			return expected(
			    record, window, at,
			    "',' or ')': text with spaces or other signs needs double quotes");
	}
	*position = at + 1;
	return DECODE_RECORD;
}

/* Sets monpoly->tuple and record->text, and *next to what follows. Takes nothing. */
static ALWAYS_INLINE enum decode_status
scan_tuple(struct monpoly_decoder *monpoly, struct step *step, const struct input_window *window,
           const char **next)
{
	struct record *record = monpoly->decoder.record;
	struct monpoly_tuple *tuple = &monpoly->tuple;
	const char *after = tuple->at = window->at;

	if (step->has_name)
		tuple->name = lend_text(record, &step->name);
	else if ((after = monpoly_scan_string(after, window->end, &tuple->name)) == NULL ||
	         tuple->name.length == 0)
		return expected(record, window, window->at, "the name of an event, '@' or ';'");
	tuple->arguments.count = 0;
	monpoly->brackets = after;
	*next = monpoly_skip_blank(after, window->end);
	if (LIKELY(**next == '(')) {
		after = *next;

		enum decode_status status = scan_arguments(monpoly, window, &after);
		if (UNLIKELY(status != DECODE_RECORD))
			return status;
		*next = monpoly_skip_blank(after + (*after == '\n'), window->end);
	}
	if (UNLIKELY(is_cut_short(window, *next))) {
		monpoly->decoder.input->looks_ahead = *next > after;
		return DECODE_MORE;
	}
	if ((step->has_name = **next == '(')) {
		keep_text(&step->name, tuple->name);
		tuple->name = lend_text(record, &step->name);
	}
	record->text = span_between(window->at, after);
	return DECODE_RECORD;
}

/* The stream would find these itself, but too late for the step to be closed. */
static ALWAYS_INLINE enum decode_status
check_text(const struct decoder *decoder)
{
	struct record *record = decoder->record;

	if (UNLIKELY(record->text.length > record->options.max_record))
		return record_fail_too_long(record);
	if (UNLIKELY(decoder->input->flaw < record->text.bytes + record->text.length))
		return record_fail(record, DECODE_BAD, decoder->input->flaw, "not UTF-8");
	return DECODE_RECORD;
}

static enum decode_status
take_record(struct monpoly_decoder *monpoly, struct step *step, struct input_window *window)
{
	struct decoder *decoder = &monpoly->decoder;
	struct record *record = decoder->record;
	enum decode_status status;
	const char *next = window->end;

	monpoly->bad_end = NULL;
	if ((status = open_step(decoder, step, window)) != DECODE_RECORD)
		return status;

	bool is_seen = take_blank(decoder, window);
	decoder_mark(decoder, window);
	if (UNLIKELY(!is_seen))
		return DECODE_MORE;
	record->event.roles[ROLE_TIME] =
	    LIKELY(value_exists(step->small_time))
		? step->small_time
		: value_atom_padded(&record->arena, lend_text(record, &step->time));
	if (UNLIKELY(ends_step(window, window->at))) {
		record->event.at = location_at(decoder->path, step->line, 0);
		record->text = (struct span){ window->at, 0 };
		step->is_open = false;
		monpoly_tuple_take_none(&monpoly->tuple, record);
		return DECODE_RECORD;
	}
	if ((status = scan_tuple(monpoly, step, window, &next)) != DECODE_RECORD)
		return status;
	monpoly->bad_end = record->text.bytes + record->text.length;
	if ((step == &monpoly->step && check_text(decoder) != DECODE_RECORD) ||
	    monpoly_tuple_take(&monpoly->tuple, record) != DECODE_RECORD)
		return DECODE_BAD;
	record->event.step_goes_on = step->is_open = !ends_step(window, next);
	input_window_advance(window, monpoly->bad_end);
	return DECODE_RECORD;
}

static enum decode_status
monpoly_next(struct decoder *decoder, struct input_window *window)
{
	struct monpoly_decoder *monpoly = (struct monpoly_decoder *)decoder;

	return take_record(monpoly, &monpoly->step, window);
}

/* A step of its own, in which a word stands for whatever else the true step had. */
static struct span
monpoly_spell_out(struct decoder *decoder)
{
	struct monpoly_decoder *monpoly = (struct monpoly_decoder *)decoder;
	const struct record *record = decoder->record;
	struct buffer *out = &monpoly->held;

	out->length = 0;
	buffer_append_byte(out, '@');
	if (value_exists(monpoly->step.small_time))
		integer_write(out, value_integer(monpoly->step.small_time));
	else
		buffer_format(out, "\"%.*s\"", SPAN_ARGS(buffer_span(&monpoly->step.time)));
	if (record->text.length > 0) {
		buffer_append(out, SPAN(" \""));
		buffer_append(out, monpoly->tuple.name);
		buffer_append_byte(out, '"');
		buffer_append(
		    out, span_between(monpoly->brackets, record->text.bytes + record->text.length));
	}
	buffer_append(out, record->event.step_goes_on ? SPAN("x") : SPAN(";"));
	return buffer_span(out);
}

static enum decode_status
monpoly_again(struct decoder *decoder, struct input_window *window)
{
	struct monpoly_decoder *monpoly = (struct monpoly_decoder *)decoder;

	monpoly->held_step.is_open = false;
	return take_record(monpoly, &monpoly->held_step, window);
}

static bool
monpoly_skip(struct decoder *decoder, struct input *input)
{
	struct monpoly_decoder *monpoly = (struct monpoly_decoder *)decoder;

	if (monpoly->bad_end != NULL) {
		input_window_advance(&input->window, monpoly->bad_end);
		return true;
	}
	monpoly->step.has_name = false;
	return monpoly_skip_step(input);
}

static void
monpoly_list_fields(struct decoder *decoder)
{
	monpoly_tuple_list(&((struct monpoly_decoder *)decoder)->tuple, decoder->record);
}

/* But not a header such as @timestamp,message. Comments may come first. */
static bool
monpoly_claims(struct span line)
{
	const char *at = monpoly_skip_comments(line.bytes, line.bytes + strlen(line.bytes));

	return *at == '@' && is_digit(at[1 + strspn(at + 1, " \t-")]);
}

static struct decoder *
monpoly_open(struct record *record)
{
	struct monpoly_decoder *monpoly = memory_zeroed(1, sizeof *monpoly);

	record_seek_roles(record);
	record->roles_found |= 1U << ROLE_NAME | 1U << ROLE_TIME | 1U << ROLE_CONTENT;
	return &monpoly->decoder;
}

static void
monpoly_close(struct decoder *decoder)
{
	struct monpoly_decoder *monpoly = (struct monpoly_decoder *)decoder;

	buffer_free(&monpoly->step.time);
	buffer_free(&monpoly->step.name);
	buffer_free(&monpoly->held_step.time);
	buffer_free(&monpoly->held);
	monpoly_tuple_free(&monpoly->tuple);
	free(monpoly);
}

static unsigned
monpoly_stance(const struct decoder *decoder)
{
	const struct step *step = &((const struct monpoly_decoder *)decoder)->step;

	return step->is_open || step->has_name || step->is_terminated ? STANCE_UNSETTLED : 0;
}

static void
monpoly_assume(struct decoder *decoder, unsigned stance)
{
	struct step *step = &((struct monpoly_decoder *)decoder)->step;

	(void)stance;
	step->is_open = step->has_name = step->is_terminated = false;
}

static void
monpoly_recall(struct decoder *decoder)
{
	monpoly_tuple_recall(&((struct monpoly_decoder *)decoder)->tuple, decoder->record);
}

static const struct seam monpoly_seam = {
	.tail = { "@", 1 },
	.stance = monpoly_stance,
	.assume = monpoly_assume,
	.recall = monpoly_recall,
};

const struct format monpoly_format = {
	.name = "monpoly",
	.has_fixed_roles = true,
	.standard_names = { [ROLE_NAME] = "event",
	                    [ROLE_TIME] = "time",
	                    [ROLE_CONTENT] = "content" },
	.claims = monpoly_claims,
	.open = monpoly_open,
	.close = monpoly_close,
	.next = monpoly_next,
	.spell_out = monpoly_spell_out,
	.again = monpoly_again,
	.skip = monpoly_skip,
	.list_fields = monpoly_list_fields,
	.seam = &monpoly_seam,
	.encoder = &monpoly_encoder,
};
