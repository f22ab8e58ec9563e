/* amendment.c - answers that bring several values at once, or correct earlier ones. */
#include "guide/guiding.h"
#include "term/json_text.h"

static const struct name *
name_of_key(struct provider *provider, struct span key)
{
	return plan_name(provider->plan, json_text_plain(&provider->scratch, key));
}

bool
amendment_is(struct provider *provider, const struct dialogue *dialogue, struct span json)
{
	const struct item *own = dialogue->at->item;
	struct span key, value;

	if (!json_text_starts(json, '{') || item_takes_objects(own))
		return false;
	while (!own->takes_several && json_text_next(&json, &key, &value)) {
		const struct name *name = name_of_key(provider, key);

		if (name != NULL && name != own->name)
			return true;
	}
	return own->takes_several;
}

/* Only a condition can make one value depend on another. */
static const struct item_answer *
find_upset(struct provider *provider, struct dialogue *dialogue,
           const struct item_answer *corrected)
{
	if (provider->plan->checks.rules.count == 0)
		return NULL;
	for (const struct item_answer *other = dialogue->answers; other != NULL;
	     other = other->next) {
		struct span json = answer_json(other);

		if (other != corrected && other->item != NULL && json.length > 0 &&
		    !span_equal(json, other->item->fallback) &&
		    !answer_is_valid(provider, dialogue, other->item, other->also, &json))
			return other;
	}
	return NULL;
}

static bool
correct(struct provider *provider, struct dialogue *dialogue, const struct item_answer *old,
        struct span json)
{
	const struct item *item = old->item;
	struct arena *scratch = &provider->scratch;
	struct span name = item->name->word.text, before = arena_copy(scratch, answer_json(old));

	/* To repeat a secret is no correction, but saying so would tell that it was guessed. */
	if (!item->name->is_secret &&
	    span_equal(json_text_plain(scratch, json), json_text_plain(scratch, before)))
		return true;
	if (!item->is_correctable || old->is_used)
		return guide_object(provider, "%.*s can no longer be changed", SPAN_ARGS(name));
	if (!answer_is_valid(provider, dialogue, item, old->also, &json))
		return guide_blame(provider, "", name, " stays as it was");

	const struct item_answer *upset =
	    find_upset(provider, dialogue, answer_set(provider, dialogue, item->name, item, json));
	if (upset == NULL)
		return true;
	guide_object(provider, "%.*s stays as it was, since %.*s would not be valid",
	             SPAN_ARGS(name), SPAN_ARGS(upset->name->word.text));
	answer_set(provider, dialogue, item->name, item, before);
	return false;
}

/* An optional item that was left without a value can still be given one. */
static const struct item_answer *
find_correctable(const struct dialogue *dialogue, const struct name *name)
{
	const struct item_answer *found = answer_of_name(dialogue, name);

	for (const struct item_answer *answer = dialogue->answers; found == NULL && answer != NULL;
	     answer = answer->next)
		if (answer->name == name && answer->item != NULL && !answer->has_failed)
			found = answer;
	return found;
}

bool
amendment_take(struct provider *provider, struct dialogue *dialogue, const struct item *own,
               struct span *json)
{
	struct span rest = *json, key, value, complaint = { 0 };

	*json = SPAN("");
	while (json_text_next(&rest, &key, &value)) {
		size_t mark = arena_position(&provider->scratch);
		const struct name *name = name_of_key(provider, key);
		const struct item_answer *old = find_correctable(dialogue, name);
		bool is_taken = true;

		if (own != NULL && name == own->name)
			*json = value;
		else if (name == NULL)
			is_taken = guide_object(provider, "one of those names is no item's");
		else if (old != NULL)
			is_taken = correct(provider, dialogue, old, value);
		else if (own == NULL || own->takes_several)
			answer_set(provider, dialogue, name, NULL, value);
		else
			is_taken = guide_object(provider, "%.*s is not being asked for",
			                        SPAN_ARGS(name->word.text));
		arena_release(&provider->scratch, mark);
		if (!is_taken && complaint.length == 0)
			complaint = arena_copy(&provider->scratch, buffer_span(&provider->reason));
	}
	return complaint.length == 0 || guide_object(provider, "%.*s", SPAN_ARGS(complaint));
}
