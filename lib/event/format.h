/* format.h - what a format of logs provides. To add one, write these and add a row in format.c. */
#ifndef EVENT_FORMAT_H
#define EVENT_FORMAT_H

#include <stdbool.h>

#include "event/input.h"
#include "event/record.h"

#define STANCE_UNSETTLED (~0U)

/* What it takes to decode a file in chunks, on threads: see batch.h. Any function may be NULL. */
struct seam {
	char opener;      /* of a record that starts a line, after any indent; or 0 for any line */
	struct span tail; /* the start of the next record, if next() must see that and leaves it */

	/* Gives a decoder just opened what another has learnt at the top of the file. */
	void (*imitate)(struct decoder *twin, const struct decoder *decoder);

	/* What the decoder carries from one record to the next, as a number, or STANCE_UNSETTLED
	 * if no number can tell it; and the way to put a decoder in a stance that is settled. */
	unsigned (*stance)(const struct decoder *decoder);
	void (*assume)(struct decoder *decoder, unsigned stance);

	/* Readies list_fields() for a record that a twin took, and leaves the record as it is. */
	void (*recall)(struct decoder *decoder);
};

struct format {
	const char *name;
	bool has_header;  /* all records of a file have the same fields */
	bool takes_bytes; /* a file may declare its encoding, so the window is left unchecked */

	/* A role has its standard name; or lacking one, only the field that an option names. */
	bool has_fixed_roles;

	/* For each role, NULL or the name that goes before all the usual ones. */
	const char *standard_names[ROLE_COUNT];

	/* Whether a file is in this format, given the start of its first line that is not blank. */
	bool (*claims)(struct span line);

	/* The state for one file, as zeros but for what the format sets, and its release. */
	struct decoder *(*open)(struct record *record);
	void (*close)(struct decoder *decoder);

	/* Takes a record and whatever lies before it. Sets record->text, the line, and the
	 * values that the projection asks for; the reader sees to the time. Without a record,
	 * it leaves the window at the start of what it could not take. */
	enum decode_status (*next)(struct decoder *decoder, struct input_window *window);

	/* NULL if a record's own text serves again(). Else text that does, until the next call. */
	struct span (*spell_out)(struct decoder *decoder);

	/* As next(), for a window that holds only the text of a record taken earlier. */
	enum decode_status (*again)(struct decoder *decoder, struct input_window *window);

	/* Moves past the bad or overlong record that the window starts with.
	 * False after reporting to input->diag. */
	bool (*skip)(struct decoder *decoder, struct input *input);

	/* Adds the current record's fields to record->fields. */
	void (*list_fields)(struct decoder *decoder);

	const struct seam *seam;       /* NULL if a file can only be decoded from its start */
	const struct encoder *encoder; /* see encoder.h; NULL if it is only read */
};

extern const struct format json_format, terms_format, csv_format, fipa_format, xml_format,
    text_format, monpoly_format;
extern const struct encoder json_encoder, terms_encoder, csv_encoder, fipa_encoder, xml_encoder,
    monpoly_encoder;

/* The format that --to names if writing, else --from. NULL after reporting to diag. */
const struct format *format_named(const char *name, bool writing, struct diag *diag);

/* Readies a file just opened to be read in the given format, or if that is NULL, in the one
 * that its first bytes show. Returns the format, or NULL after reporting to input->diag. */
const struct format *format_begin(struct input *input, const struct format *given);

/* What has come of a file just opened, once its first line has. False after reporting. */
bool format_find_head(struct input *input, struct span *head);

/* Notes that a record starts at the window. */
static ALWAYS_INLINE void
decoder_mark(struct decoder *decoder, const struct input_window *window)
{
	decoder->record->event.at.line = location_at(NULL, window->line, 0).line;
}

#endif
