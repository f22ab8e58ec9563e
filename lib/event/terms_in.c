/* terms_in.c - read Prolog terms as records. */
#include <ctype.h>
#include <stdlib.h>

#include "base/scan.h"
#include "event/format.h"
#include "event/speech.h"

struct terms_decoder {
	struct decoder decoder;
	const char *bad_end; /* of the term just refused, or NULL if it has not been seen */
	ARRAY(size_t) paths; /* those of the projection that a term can have */
};

/* A float holds fewer digits than a time does, so the time is read from the term's text. */
static NEVER_INLINE void
spell_float(struct record *record, struct value real)
{
	const char *digits = record->text.bytes + strlen("timer(");
	size_t length = strspn(digits, "0123456789.eE+-");

	if (strncmp(record->text.bytes, "timer(", strlen("timer(")) == 0 && digits[length] == ')')
		record->time_text = (struct span){ digits, length };
	else
		record_set_time(record, real);
}

/* Takes the comments before a term that is cut short, whose first token is at start. */
static NEVER_INLINE void
take_comments(struct decoder *decoder, struct input_window *window, const char *start)
{
	decoder->input->looks_ahead = start == window->end || strncmp(start, "/*", 2) == 0;
	if (start == window->end) { /* the last line may be part of a comment */
		const char *newline = memrchr(window->at, '\n', (size_t)(start - window->at));

		if (newline == NULL || memmem(newline, (size_t)(start - newline), "*/", 2) != NULL)
			return;
		start = newline + 1;
	}
	input_window_advance(window, start);
}

static enum decode_status
terms_next(struct decoder *decoder, struct input_window *window)
{
	struct terms_decoder *terms = (struct terms_decoder *)decoder;
	struct record *record = decoder->record;
	struct prolog_result result;

	for (; *window->at == '\n'; window->at++)
		window->line++;

	const char *text = window->at;
	enum prolog_status status =
	    speech_parse(record, span_between(text, window->end), window->last, &result);
	if (UNLIKELY(status == PROLOG_END || status == PROLOG_MORE)) {
		if (status == PROLOG_END)
			input_window_advance(window, window->end);
		else
			take_comments(decoder, window, text + result.start);
		terms->bad_end = NULL;
		decoder_mark(decoder, window);
		return DECODE_MORE;
	}
	if (UNLIKELY(status == PROLOG_FAILED)) {
		terms->bad_end = text + result.end;
		decoder_mark(decoder, window);
		return record_fail(record, DECODE_BAD, text + result.error_offset, "%s",
		                   result.error);
	}
	if (result.start > 0)
		input_window_advance(window, text + result.start);
	decoder_mark(decoder, window);
	record->text = span_between(window->at, text + result.end);
	input_window_advance(window, text + result.end);
	speech_set_event(record, &result);
	if (value_has_functor(result.term, ATOM("timer"), 1)) {
		struct value time = record->event.roles[ROLE_TIME] = value_argument(result.term, 0);

		if (UNLIKELY(value_is_float(time)))
			spell_float(record, time);
	}
	for (size_t i = 0; i < terms->paths.count; i++)
		record->wanted[terms->paths.items[i]] =
		    event_field(&record->event, record->projection.paths[terms->paths.items[i]]);
	return DECODE_RECORD;
}

/* An overlong term is taken to end with the first line that ends in a full stop. */
static bool
terms_skip(struct decoder *decoder, struct input *input)
{
	const char *end = ((struct terms_decoder *)decoder)->bad_end;
	struct input_window *window = &input->window;

	while (end == NULL) {
		for (const char *at = window->at; end == NULL && at < window->end; at++)
			if (at[0] == '.' && (at[1] == '\n' || at[1] == '\r'))
				end = at + 1;
		if (end == NULL && window->last)
			end = window->end;
		if (end == NULL) {
			input_window_advance(window, window->end - (window->end > window->at));
			if (!input_fill(input))
				return false;
		}
	}
	input_window_advance(window, end);
	return true;
}

static void
add_field(struct record *record, enum role role, struct value value)
{
	*ARRAY_PUSH(record->fields) =
	    (struct field){ .name = span_of(role_name(role)), .value = value };
}

static void
terms_list_fields(struct decoder *decoder)
{
	struct record *record = decoder->record;
	struct value term = record->event.term;

	if (speech_is_act(term))
		for (size_t i = 0; i < 4; i++)
			add_field(record, speech_roles[i], value_argument(term, i));
	else if (value_has_functor(term, ATOM("timer"), 1))
		add_field(record, ROLE_TIME, value_argument(term, 0));
	else if (value_has_functor(term, ATOM("event"), 1))
		add_field(record, ROLE_NAME, value_argument(term, 0));
	else
		add_field(record, ROLE_NAME, value_name(term));
}

/* Where the parenthesis that opens at `at` closes, or end. */
static const char *
skip_arguments(const char *at, const char *end)
{
	size_t depth = 0;
	char quote = '\0';

	for (; at < end; at++)
		if (quote != '\0' ? *at == quote : *at == '\'' || *at == '"')
			quote = quote != '\0' ? '\0' : *at;
		else if (quote == '\0' && (depth += (size_t)((*at == '(') - (*at == ')'))) == 0)
			return at + 1;
	return end;
}

/* A comment, or a name with a full stop or with arguments; but not a header like time(s),event. */
static bool
terms_claims(struct span line)
{
	const char *at = line.bytes, *end = at + line.length;

	if (*at == '%' || strncmp(at, "/*", 2) == 0 || strncmp(at, ":-", 2) == 0)
		return true;
	if (*at == '\'') {
		const char *quote = memchr(at + 1, '\'', line.length - 1);

		at = quote != NULL ? quote + 1 : end;
	} else if (islower((unsigned char)*at) || (*at & 0x80)) {
		while (isalnum((unsigned char)*at) || *at == '_' || (*at & 0x80))
			at++;
	} else {
		return false;
	}
	if (*at == '.')
		return (unsigned char)at[1] <= ' ' || at[1] == '%';
	if (*at != '(')
		return false;
	at = skip_arguments(at, end);
	at += strspn(at, " ");
	return at == end || strchr(",;\t|", *at) == NULL;
}

static struct decoder *
terms_open(struct record *record)
{
	struct terms_decoder *terms = memory_zeroed(1, sizeof *terms);

	for (size_t i = 0; i < record->projection.path_count; i++)
		for (enum role role = ROLE_NAME; role <= ROLE_CONTENT; role++)
			if (span_equal(record->projection.paths[i], span_of(role_name(role))) ||
			    path_enters(record->projection.paths[i], span_of(role_name(role))))
				*ARRAY_PUSH(terms->paths) = i;
	return &terms->decoder;
}

static void
terms_close(struct decoder *decoder)
{
	free(((struct terms_decoder *)decoder)->paths.items);
	free(decoder);
}

static const struct seam terms_seam = { .tail = { "", 0 } };

const struct format terms_format = {
	.name = "terms",
	.claims = terms_claims,
	.open = terms_open,
	.close = terms_close,
	.next = terms_next,
	.again = terms_next,
	.skip = terms_skip,
	.list_fields = terms_list_fields,
	.seam = &terms_seam,
	.encoder = &terms_encoder,
};
