/* prolog_names.c - name the variables of a term that has been written. */
#include "term/prolog_names.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/number.h"
#include "term/label.h"

/* One for each occurrence; only that of a variable's first is filled in. */
struct name {
	struct name *first;
	bool repeated;
	size_t number; /* among those that get a made-up name, from 1 */
};

struct naming {
	const struct name *owners['Z' + 1]; /* of each label */
	size_t made_up;
};

static void
link_occurrences(struct name *names, const struct prolog_occurrence *occurrences, size_t count)
{
	struct map firsts = { 0 };

	for (size_t i = 0; i < count; i++) {
		/* No two words have the same hash, so it serves as the key. */
		uint64_t hash = hash_word(0, occurrences[i].variable.bits);
		struct name *first = map_find(&firsts, hash, NULL, NULL);

		if (first != NULL)
			first->repeated = true;
		else
			map_add(&firsts, hash, first = &names[i]);
		names[i].first = first;
	}
	map_free(&firsts);
}

/* _A to _Z, then _A1 and so on. */
static void
write_made_up(struct buffer *out, size_t index)
{
	buffer_append_byte(out, '_');
	buffer_append_byte(out, (char)('A' + index % 26));
	if (index >= 26)
		integer_write(out, (int64_t)(index / 26));
}

static void
write_name(struct buffer *out, struct naming *naming, struct name *name, uint8_t label)
{
	bool wants_label = label_is_role(label) || (label != LABEL_NONE && name->repeated);

	if (wants_label && naming->owners[label] == NULL)
		naming->owners[label] = name;
	if (naming->owners[label] == name && label_is_role(label)) {
		buffer_append(out, label_role_name(label));
	} else if (naming->owners[label] == name) {
		buffer_append_byte(out, (char)label);
	} else if (name->repeated) {
		if (name->number == 0)
			name->number = ++naming->made_up;
		write_made_up(out, name->number - 1);
	} else {
		buffer_append_byte(out, '_');
	}
}

void
prolog_name_variables(struct buffer *out, const struct prolog_occurrence *occurrences, size_t count)
{
	struct name *names = memory_zeroed(count, sizeof *names);
	struct naming naming = { 0 };
	struct buffer named = { 0 };

	link_occurrences(names, occurrences, count);
	for (size_t i = 0; i < count; i++) {
		size_t next = i + 1 < count ? occurrences[i + 1].offset : out->length;

		write_name(&named, &naming, names[i].first, value_label(occurrences[i].variable));
		buffer_append(&named, span_between(out->bytes + occurrences[i].offset + 1,
		                                   out->bytes + next));
	}
	out->length = occurrences[0].offset;
	buffer_append(out, buffer_span(&named));
	buffer_free(&named);
	free(names);
}
