/* answers.c - the values of a conversation, and the tests of them. */
#include "guide/guiding.h"
#include "temporal/proposition.h"
#include "term/json_text.h"

/* What a condition has read. */
struct inquiry {
	struct provider *provider;
	struct dialogue *dialogue;
	bool commits; /* to the values that it reads */
	bool has_read_unknown;
};

struct item_answer *
answer_find(const struct dialogue *dialogue, const struct name *name, const struct item *item)
{
	struct item_answer *answer = dialogue->answers;

	while (answer != NULL && (answer->name != name || answer->item != item))
		answer = answer->next;
	return answer;
}

struct item_answer *
answer_of_name(const struct dialogue *dialogue, const struct name *name)
{
	struct item_answer *found = NULL;

	for (struct item_answer *answer = dialogue->answers; answer != NULL; answer = answer->next)
		if (answer->name == name && answer->item != NULL && answer->length > 0)
			found = answer;
	return found;
}

struct item_answer *
answer_set(struct provider *provider, struct dialogue *dialogue, const struct name *name,
           const struct item *item, struct span json)
{
	struct item_answer *answer = pool_allocate(&provider->pool, sizeof *answer + json.length);
	struct item_answer **place = &dialogue->answers;

	while (*place != NULL && ((*place)->name != name || (*place)->item != item))
		place = &(*place)->next;

	struct item_answer *old = *place;
	*answer = old != NULL
	              ? *old
	              : (struct item_answer){ NULL, name, item, .pid = dialogue->process->pid };
	answer->length = (uint32_t)json.length;
	span_put(answer->json, json);
	*place = answer;
	if (old != NULL)
		pool_return(&provider->pool, old, sizeof *old + old->length);
	return answer;
}

void
answer_forget(struct provider *provider, struct dialogue *dialogue, struct item_answer *answer)
{
	struct item_answer **place = &dialogue->answers;

	if (answer == NULL)
		return;
	while (*place != answer)
		place = &(*place)->next;
	*place = answer->next;
	pool_return(&provider->pool, answer, sizeof *answer + answer->length);
}

static bool
is_unknown(const struct provider *provider, const struct name *name, struct span json)
{
	return provider->rehearsal != NULL &&
	       (span_equal(json, UNKNOWN) || (name->is_secret && span_equal(json, MASK)));
}

static struct value
read_field(void *context, struct span path)
{
	struct inquiry *inquiry = context;
	struct provider *provider = inquiry->provider;
	struct span root = path_root(path);
	struct item_answer *answer =
	    answer_of_name(inquiry->dialogue, plan_name(provider->plan, root));

	if (answer == NULL)
		return NO_VALUE;
	answer->is_used |= inquiry->commits;
	inquiry->has_read_unknown |= is_unknown(provider, answer->name, answer_json(answer));
	return field_follow(root, item_value(answer->item, answer_json(answer), &provider->scratch),
	                    path);
}

static bool
guess(struct provider *provider)
{
	return provider->rehearsal->guess(provider->rehearsal->context) ||
	       guide_object(provider, UNKNOWN_TEXT);
}

bool
answer_is_blank(struct provider *provider, const struct item *item, struct span json)
{
	if (is_unknown(provider, item->name, json))
		return !provider->rehearsal->guess(provider->rehearsal->context);
	return text_is_blank(json_text_plain(&provider->scratch, json));
}

/* A Select cannot go on without knowing which it was. */
static bool
guess_option(struct provider *provider, const struct item *item, struct span *json)
{
	for (size_t i = 0; i < item->choices.count; i++)
		if (provider->rehearsal->guess(provider->rehearsal->context)) {
			*json = item->choices.items[i].json;
			return true;
		}
	return guide_object(provider, UNKNOWN_TEXT);
}

bool
answer_is_valid(struct provider *provider, struct dialogue *dialogue, const struct item *item,
                const struct check *also, struct span *json)
{
	struct inquiry inquiry = { provider, .dialogue = dialogue };
	const struct hearing hearing = { provider->plan, &provider->scratch, &provider->reason,
		                         &inquiry, read_field };
	size_t choice = 0;

	if (is_unknown(provider, item->name, *json))
		return item->performative == PERF_SELECT ? guess_option(provider, item, json)
		                                         : guess(provider);

	bool is_valid = item_accepts(item, also, *json, &hearing, &choice);
	if (inquiry.has_read_unknown)
		is_valid = guess(provider);
	if (is_valid && item->choices.count > 0)
		*json = item->choices.items[choice].json;
	if (is_valid && item->check->shape == TYPE_STRING && !json_text_starts(*json, '"'))
		*json = word_of_text(&provider->scratch, *json).json;
	return is_valid;
}

bool
answers_satisfy(struct provider *provider, struct dialogue *dialogue, const struct rule *condition)
{
	struct inquiry inquiry = { provider, dialogue, .commits = true };
	const struct subject subject = { &inquiry, .field = read_field };
	const char *fault = NULL;
	bool holds = proposition_holds(&provider->plan->branches, condition, &subject, &fault);

	if (inquiry.has_read_unknown)
		return guess(provider);
	if (fault != NULL)
		guide_abandon(provider, dialogue, span_of(fault));
	return holds;
}
