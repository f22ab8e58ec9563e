/* places.c - work out what places stand for in a message. */
#include "base/scan.h"
#include "clause/examining.h"
#include "term/json_text.h"
#include "term/tuple.h"

void
examiner_turn_to(struct examiner *examiner, const struct record_part *part)
{
	struct place *message = examiner->charter->message;

	examiner->part = part;
	examiner->session = NULL;
	message->known_for = ++examiner->turn;
	message->datum = (struct datum){ NO_VALUE, part->json };
}

struct span
examiner_padded(struct examiner *examiner, struct span text)
{
	char *copy = arena_allocate(&examiner->workspace.heap, text.length + 1 + SCAN_PADDING);

	memset(span_put(copy, text), 0, 1 + SCAN_PADDING);
	return (struct span){ copy, text.length };
}

/* It has a buffer of its own, for a sentence may be under way in the examiner's. */
NEVER_INLINE struct span
examiner_json_in(struct examiner *examiner, struct value text)
{
	struct buffer *json = &examiner->spelled;

	json->length = 0;
	return value_is_atom(text) &&
	               json_text_accept(json, examiner_padded(examiner, value_text(&text)),
	                                DEFAULT_MAX_DEPTH) &&
	               !json_text_is_scalar(buffer_span(json))
	           ? examiner_padded(examiner, buffer_span(json))
	           : (struct span){ 0 };
}

static NEVER_INLINE struct datum
choose(struct examiner *examiner, struct place *choice)
{
	for (const struct alternative *next = choice->alternatives;
	     next < choice->alternatives + choice->count; next++) {
		if (next->test != NULL && !test_holds(examiner, next->test))
			continue;

		const struct datum *datum = place_datum(examiner, next->value);
		if (examiner->trail != NULL)
			trail_ask_standing(examiner, next->value);
		if (!datum_is_usable(datum))
			continue;
		choice->asked_for = examiner->turn;
		choice->settled_for = next->value->settled_for;
		trail_mark(examiner,
		           (struct trail_mark){ MARK_CHOICE, .place = choice, .subject = next });
		return *datum;
	}
	choice->settled_for = examiner->turn;
	return (struct datum){ 0 };
}

static struct value
type_of(const struct datum *datum)
{
	if (!value_exists(datum->value))
		return datum->json.length == 0       ? NO_VALUE
		       : datum->json.bytes[0] == '[' ? ATOM("list")
		                                     : ATOM("object");
	if (value_is_number(datum->value))
		return value_is_float(datum->value) ? ATOM("number") : ATOM("integer");
	if (datum_is_word(datum, ATOM("null")))
		return ATOM("null");
	return datum_is_word(datum, ATOM("true")) || datum_is_word(datum, ATOM("false"))
	           ? ATOM("boolean")
	           : ATOM("string");
}

static NEVER_INLINE struct value
find_row(struct examiner *examiner, struct place *place)
{
	const struct row_table *table = &examiner->tables[place->sheet->number];
	const struct keyed *rows = &table->rows;
	struct sheet_row *last = place->drops == table->drops ? place->row : NULL;
	struct value *key = place->row_key;

	place->row = NULL;
	place->drops = table->drops;
	key[0] = NO_VALUE;
	for (size_t i = 0; i < place->count; i++)
		if (!value_exists(key[i + 1] =
		                      place_datum(examiner, place->alternatives[i].value)->value))
			return NO_VALUE;
	if (examiner->is_finding_session)
		return NO_VALUE;
	key[0] = value_small((int64_t)examiner_session(examiner)->serial);
	place->row = last != NULL && tuple_equal(keyed_key(rows, last), key, rows->width)
	                 ? last
	                 : keyed_find(rows, key, keyed_hash(rows, key));
	return place->row != NULL ? ATOM("true") : NO_VALUE;
}

/* It is copied, for the row may change before the value has been used. */
static struct value
read_column(struct examiner *examiner, struct place *column)
{
	if (!value_exists(place_datum(examiner, column->parent)->value))
		return NO_VALUE;

	const struct sheet_cell *cell = &column->parent->row->cells[column->number];
	return cell->block != NULL
	           ? value_copy(&examiner->workspace, cell->value, &examiner->workspace.heap)
	           : cell->value;
}

/* The loader has capped how deep names and paths go. */
const struct datum *
place_work_out(struct examiner *examiner, struct place *place)
{
	struct datum datum = { 0 };

	switch (place->kind) {
	case PLACE_MESSAGE:
	case PLACE_CONSTANT:
	case PLACE_MEMBER:
		return &place->datum;
	case PLACE_CARRIED:
		if (!datum_exists(&examiner->part->carried[place->number]))
			datum = *place_datum(examiner, place->other);
		else
			datum = examiner->part->carried[place->number];
		break;
	case PLACE_TEST:
		datum.value = test_holds(examiner, place->test) ? ATOM("true") : ATOM("false");
		place->settled_for = examiner->turn;
		break;
	case PLACE_CHOICE:
		datum = choose(examiner, place);
		break;
	case PLACE_TYPE:
		datum.value = type_of(place_datum(examiner, place->other));
		if (value_same(datum.value, ATOM("null")))
			datum.json = SPAN("\"null\""); /* the name of a type is text */
		break;
	case PLACE_JSON:
		datum.json = examiner_json_in(examiner, place_datum(examiner, place->other)->value);
		if (datum.json.length == 0)
			datum = *place_datum(examiner, place->other);
		break;
	case PLACE_ROW:
		datum.value = find_row(examiner, place);
		break;
	case PLACE_DEBT:
		if (value_exists(place_datum(examiner, place->parent)->value))
			datum.value =
			    place->parent->row->debt != NULL ? ATOM("true") : ATOM("false");
		break;
	case PLACE_COLUMN:
		datum.value = read_column(examiner, place);
		break;
	}
	place->datum = datum;
	place->known_for = examiner->turn;
	return &place->datum;
}
