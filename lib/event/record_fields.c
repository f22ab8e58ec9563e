/* record_fields.c - list all the fields of a record, and find which of them plays a role. */
#include "event/format.h"
#include "event/record.h"

void
record_recall(struct record *record)
{
	if (record->is_replayed && record->decoder->format->seam->recall != NULL)
		record->decoder->format->seam->recall(record->decoder);
	record->is_replayed = false;
}

static void
adopt_fields(struct record *record)
{
	size_t count = record->fields.count = record->twin_field_count;

	if (count > record->fields.capacity)
		record->fields.items = memory_grow(record->fields.items, &record->fields.capacity,
		                                   count, sizeof *record->fields.items);
	if (count > 0)
		memcpy(record->fields.items, record->twin_fields,
		       count * sizeof *record->twin_fields);
}

void
record_list_fields(struct record *record)
{
	if (record->listed)
		return;
	record->listed = true;
	record->replays_listed += record->is_replayed;
	if (record->is_replayed && record->twin_fields != NULL) {
		adopt_fields(record);
		return;
	}
	record_recall(record);
	record->fields.count = 0;
	record->decoder->format->list_fields(record->decoder);
}

void
record_seek_roles(struct record *record)
{
	for (enum role role = 0; role < ROLE_COUNT; role++)
		if (record_wants(record, role) && role_option(role, record->options.roles) != NULL)
			record->roles_sought |= 1U << role;
}

enum fit
record_role_fit(const struct record *record, enum role role, struct span name)
{
	const struct format *format = record->decoder->format;
	const char *standard = format->standard_names[role];
	enum fit fit = role_fit(role, record->options.roles, name, false);

	if (format->has_fixed_roles && standard != NULL)
		return span_equal(name, span_of(standard)) ? FIT_STANDARD : FIT_NONE;
	if (format->has_fixed_roles && record->options.roles[role] == NULL)
		return FIT_NONE;
	return fit != FIT_NONE && standard != NULL && span_equal(name, span_of(standard))
	           ? FIT_STANDARD
	           : fit;
}

enum decode_status
record_refuse_rivals(struct record *record, unsigned roles)
{
	for (enum role role = 0; role < ROLE_COUNT; role++) {
		const struct field *field, *rival;

		if (!(roles >> role & 1))
			continue;
		record_list_fields(record);
		field = record_find_role(record, role, false, &rival);
		if (rival != NULL &&
		    record_fail_ambiguous(record, role, field->name, rival->name) != DECODE_RECORD)
			return record_want_of_option(record);
	}
	return DECODE_RECORD;
}

/* Most records have the names of the one before, in the same places. */
static enum fit
fit_of_field(struct record *record, enum role role, size_t place)
{
	struct span name = record->fields.items[place].name;
	struct known_fits *known = &record->known_fits[place % COUNT_OF(record->known_fits)];

	if (name.length > sizeof known->name)
		return record_role_fit(record, role, name);
	if (known->format != record->decoder->format ||
	    !span_equal(name, (struct span){ known->name, known->length })) {
		*known =
		    (struct known_fits){ record->decoder->format, .length = (uint8_t)name.length };
		span_put(known->name, name);
	}
	if (!(known->roles >> role & 1)) {
		known->roles |= 1U << role;
		known->fits[role] = (uint8_t)record_role_fit(record, role, name);
	}
	return known->fits[role];
}

const struct field *
record_find_role(struct record *record, enum role role, bool count_absent,
                 const struct field **rival)
{
	const struct field *best = NULL;
	enum fit best_fit = FIT_NONE;

	*rival = NULL;
	for (size_t i = 0; i < record->fields.count; i++) {
		const struct field *field = &record->fields.items[i];
		enum fit fit = fit_of_field(record, role, i);

		if (fit == FIT_NONE || fit < best_fit ||
		    !(count_absent || value_exists(field->value)))
			continue;
		if (fit > best_fit) {
			best = field;
			best_fit = fit;
			*rival = NULL;
		} else if (span_equal(field->name, best->name)) {
			best = field;
		} else if (*rival == NULL) {
			*rival = field;
		}
	}
	return best;
}
