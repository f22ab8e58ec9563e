/* why_index.c - find the occurrences that have some values, at or near a step. */
#include "temporal/why_record.h"

/* Those of one hash, oldest first. It has room up to the next power of two. */
struct list {
	size_t count;
	struct occurrence *items[];
};

static const struct list empty_list;

static uint64_t
variables_of(const struct watch *watch)
{
	return watch->comparison != NULL ? 0 : watch->pattern->variables;
}

static uint64_t
hash_start(const struct annals *annals, const struct why_track *track)
{
	return hash_word(annals->memory.seed, (uintptr_t)track);
}

/* Whether each of its lists has the steps at which a pattern matched an event with some values. */
static bool
lists_steps(const struct watch *watch, const struct watch_index *index)
{
	return watch->comparison == NULL && !watch->is_of_facts &&
	       index->variables == variables_of(watch) && !index->has_collision;
}

static void
index_add(struct annals *annals, const struct watch *watch, struct watch_index *index,
          struct occurrence *occurrence)
{
	uint64_t hash = hash_start(annals, occurrence->track);
	const struct value *value = occurrence->values;

	for (uint64_t rest = variables_of(watch); rest != 0; value++)
		if (index->variables & variable_bit(variables_take(&rest)))
			value_digest(*value, &hash);

	struct map_slot *slot = map_claim(&index->lists, hash);
	struct list *list = slot->item;
	size_t count = list != NULL ? list->count : 0;
	if (count > 0 && lists_steps(watch, index)) {
		const struct occurrence *latest = list->items[count - 1];

		if (latest->track != occurrence->track ||
		    !tuple_equal(latest->values, occurrence->values,
		                 variables_count(index->variables)))
			index->has_collision = true;
		else if (latest->first == occurrence->first)
			return;
	}
	if ((count & (count - 1)) == 0) {
		slot->item = arena_allocate(
		    &annals->lists, sizeof *list + (count > 0 ? 2 * count : 1) * sizeof(void *));
		if (count > 0)
			memcpy(slot->item, list, sizeof *list + count * sizeof(void *));
		list = slot->item;
	}
	list->items[count] = occurrence;
	list->count = count + 1;
}

static struct watch_index *
index_by(struct annals *annals, struct watch *watch, uint64_t variables)
{
	size_t place = 0;

	while (place < watch->indexes.count && watch->indexes.items[place].variables != variables)
		place++;
	if (place == watch->indexes.count)
		*ARRAY_PUSH(watch->indexes) = (struct watch_index){ .variables = variables };

	struct watch_index *index = &watch->indexes.items[place];
	annals->array_bytes -= index->lists.capacity * sizeof(struct map_slot);
	while (index->done < watch->seen.count)
		index_add(annals, watch, index, watch->seen.items[index->done++]);
	annals->array_bytes += index->lists.capacity * sizeof(struct map_slot);
	return index;
}

void
watch_drop_indexes(struct annals *annals, struct watch *watch)
{
	for (size_t i = 0; i < watch->indexes.count; i++) {
		annals->array_bytes -=
		    watch->indexes.items[i].lists.capacity * sizeof(struct map_slot);
		map_free(&watch->indexes.items[i].lists);
	}
	watch->indexes.count = 0;
}

static const struct list *
list_by(const struct inquest *inquest, uint64_t variables)
{
	uint64_t hash = hash_start(inquest->annals, inquest->track);

	for (uint64_t rest = variables; rest != 0;)
		value_digest(inquest->bindings[variables_take(&rest)], &hash);

	const struct list *list = map_find(
	    &index_by(inquest->annals, inquest->watch, variables)->lists, hash, NULL, NULL);
	return list != NULL ? list : &empty_list;
}

/* Those that an index can be asked by: none, if a fact had a variable. */
static uint64_t
bound_variables(const struct inquest *inquest)
{
	const struct watch *watch = inquest->watch;
	uint64_t bound = 0;

	for (uint64_t rest = watch->has_blanks ? 0 : variables_of(watch); rest != 0;) {
		size_t variable = variables_take(&rest);

		bound |= value_exists(inquest->bindings[variable]) ? variable_bit(variable) : 0;
	}
	return bound;
}

/* Sets *overlap if an occurrence in it may end after a later one, as facts may. */
static const struct list *
list_for(const struct inquest *inquest, bool *overlap)
{
	uint64_t bound = bound_variables(inquest);

	*overlap = inquest->watch->is_of_facts && bound != variables_of(inquest->watch);
	return list_by(inquest, bound);
}

/* Where a fact had a variable, it fits anything. */
static bool
blank_fits(struct value seen, struct value wanted)
{
	for (; value_is_compound(seen); seen = value_argument(seen, compound_arity(seen) - 1)) {
		size_t last = compound_arity(seen) - 1;

		if (!value_has_functor(wanted, value_name(seen), last + 1))
			return false;
		for (size_t i = 0; i < last; i++)
			if (!blank_fits(value_argument(seen, i), value_argument(wanted, i)))
				return false;
		wanted = value_argument(wanted, last);
	}
	return value_same(seen, ATOM("_")) || value_equal_atomic(seen, wanted);
}

static bool
agrees(const struct inquest *inquest, const struct occurrence *occurrence, bool takes_blanks)
{
	const struct value *value = occurrence->values;

	for (uint64_t rest = variables_of(inquest->watch); rest != 0; value++) {
		struct value wanted = inquest->bindings[variables_take(&rest)];

		if (value_exists(wanted) &&
		    !(takes_blanks ? blank_fits(*value, wanted) : ground_equal(*value, wanted)))
			return false;
	}
	return occurrence->track == inquest->track;
}

/* How many of them begin, or else end, before a step. */
static size_t
count_before(const struct list *list, int64_t step, bool by_ends)
{
	size_t low = 0, high = list->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if ((by_ends ? list->items[middle]->last : list->items[middle]->first) < step)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The first from *cursor on that stands at some step from `from` to `limit`. */
static const struct occurrence *
next_within(const struct inquest *inquest, int64_t from, int64_t limit, size_t *cursor)
{
	bool overlap;
	const struct list *list = list_for(inquest, &overlap);

	if (*cursor == 0 && !overlap)
		*cursor = count_before(list, from, true);
	while (*cursor < list->count && list->items[*cursor]->first <= limit) {
		const struct occurrence *occurrence = list->items[(*cursor)++];

		if (occurrence->last >= from &&
		    agrees(inquest, occurrence, inquest->watch->has_blanks))
			return occurrence;
	}
	return NULL;
}

const struct occurrence *
inquest_next(const struct inquest *inquest, int64_t step, size_t *cursor)
{
	return next_within(inquest, step, step, cursor);
}

static int64_t
seek_back(const struct inquest *inquest, int64_t from, int64_t limit)
{
	bool overlap;
	const struct list *list = list_for(inquest, &overlap);
	int64_t found = limit - 1;

	for (size_t i = count_before(list, from + 1, false); i > 0 && found < from; i--) {
		const struct occurrence *occurrence = list->items[i - 1];

		if (occurrence->last <= found && !overlap)
			break;
		if (occurrence->last > found &&
		    agrees(inquest, occurrence, inquest->watch->has_blanks))
			found = occurrence->last;
	}
	return found < from ? found : from;
}

int64_t
inquest_seek(const struct inquest *inquest, int64_t from, int64_t limit, int way)
{
	if (way == BACKWARD)
		return seek_back(inquest, from, limit);

	const struct occurrence *found = next_within(inquest, from, limit, &(size_t){ 0 });
	return found == NULL ? limit + 1 : found->first > from ? found->first : from;
}

bool
inquest_count(const struct inquest *inquest, int64_t first, int64_t last, size_t *count)
{
	struct watch *watch = inquest->watch;
	uint64_t bound = bound_variables(inquest);

	if (!lists_steps(watch, index_by(inquest->annals, watch, bound)))
		return false;

	const struct list *list = list_by(inquest, bound);
	*count = first <= last && list->count > 0 && agrees(inquest, list->items[0], false)
	             ? count_before(list, last + 1, false) - count_before(list, first, false)
	             : 0;
	return true;
}

struct occurrence *
inquest_latest(const struct inquest *inquest)
{
	const struct list *list = list_by(inquest, variables_of(inquest->watch));

	for (size_t i = list->count; i > 0; i--)
		if (agrees(inquest, list->items[i - 1], false))
			return list->items[i - 1];
	return NULL;
}
