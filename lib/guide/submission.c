/* submission.c - the values that FINALIZE submits. */
#include "guide/guiding.h"

static void
write_member(struct buffer *out, const struct name *name, struct span value, bool is_for_command)
{
	struct span key = name->word.json, json = name->is_secret && !is_for_command ? MASK : value;
	char *to = buffer_reserve(out, key.length + json.length + 2);

	*to++ = out->length == 0 ? '{' : ',';
	out->length = (size_t)(span_put(span_put(span_put(to, key), SPAN(":")), json) - out->bytes);
}

static bool
is_overridden(const struct dialogue *dialogue, struct items list, size_t place)
{
	const struct name *name = list.items[place]->name;

	while (name->item_count > 1 && ++place < list.count) {
		const struct item *later = list.items[place];
		const struct item_answer *answer = answer_find(dialogue, name, later);

		if (later->name == name &&
		    (answer != NULL ? answer->length : later->fallback.length) > 0)
			return true;
	}
	return false;
}

/* An item that has not been asked gives its default, and can still be asked later. */
static bool
write_listed(struct provider *provider, struct dialogue *dialogue, bool is_for_command)
{
	struct items list = dialogue->at->items;

	for (size_t i = 0; i < list.count; i++) {
		const struct item *item = list.items[i];
		struct item_answer *answer = answer_find(dialogue, item->name, item);
		struct span json = answer != NULL ? answer_json(answer) : item->fallback;

		if (json.length == 0 && !item->is_optional)
			return guide_object(provider, "no %.*s was collected",
			                    SPAN_ARGS(item->name->word.text));
		if (json.length == 0 || is_overridden(dialogue, list, i))
			continue;
		write_member(&provider->content, item->name, json, is_for_command);
		if (answer != NULL)
			answer->is_used |= is_for_command;
	}
	return true;
}

static bool
belongs(const struct dialogue *dialogue, const struct item_answer *answer)
{
	return answer->item != NULL && answer->length > 0 && answer->pid >= dialogue->process->pid;
}

static void
write_own(struct provider *provider, struct dialogue *dialogue, bool is_for_command)
{
	for (struct item_answer *answer = dialogue->answers; answer != NULL;
	     answer = answer->next) {
		const struct item_answer *later =
		    answer->name->item_count > 1 ? answer->next : NULL;

		while (later != NULL && !(later->name == answer->name && belongs(dialogue, later)))
			later = later->next;
		if (later == NULL && belongs(dialogue, answer)) {
			write_member(&provider->content, answer->name, answer_json(answer),
			             is_for_command);
			answer->is_used |= is_for_command;
		}
	}
}

struct span
submission_make(struct provider *provider, struct dialogue *dialogue, bool is_for_command)
{
	struct buffer *out = &provider->content;

	out->length = 0;
	if (!dialogue->at->items.is_given)
		write_own(provider, dialogue, is_for_command);
	else if (!write_listed(provider, dialogue, is_for_command))
		return SPAN("");
	buffer_append(out, out->length == 0 ? SPAN("{}") : SPAN("}"));
	return arena_copy(&provider->scratch, buffer_span(out));
}
