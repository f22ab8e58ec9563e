/* dialogue.c - the life of a conversation, and of its processes. */
#include "base/hash.h"
#include "guide/guiding.h"

enum { LINGERING_MAX = 10000 };

struct dialogue_key {
	struct span cid, client;
};

static struct dialogue_key
key_of(const struct dialogue *dialogue)
{
	return (struct dialogue_key){ dialogue_cid(dialogue), dialogue_client(dialogue) };
}

static uint64_t
hash_key(const struct provider *provider, struct dialogue_key key)
{
	return hash_text(hash_text(provider->seed, key.cid), key.client);
}

static bool
has_key(const void *item, const void *wanted)
{
	const struct dialogue_key own = key_of(item), *key = wanted;

	return span_equal(own.cid, key->cid) && span_equal(own.client, key->client);
}

struct dialogue *
dialogue_find(struct provider *provider, struct span client, struct span cid)
{
	struct dialogue_key key = { cid, client };

	return map_find(&provider->dialogues, hash_key(provider, key), has_key, &key);
}

struct dialogue *
dialogue_add(struct provider *provider, struct span client, struct span cid)
{
	struct dialogue *dialogue =
	    pool_allocate(&provider->pool, sizeof *dialogue + cid.length + client.length);

	*dialogue = (struct dialogue){ .cid_length = (uint32_t)cid.length,
		                       .client_length = (uint32_t)client.length };
	span_put(span_put(dialogue->key, cid), client);
	map_add(&provider->dialogues, hash_key(provider, key_of(dialogue)), dialogue);
	return dialogue;
}

struct held_message *
held_new(struct provider *provider, const struct utterance *utterance)
{
	struct held_message *held =
	    pool_allocate(&provider->pool, sizeof *held + utterance_size(utterance));

	held->utterance = utterance_copy(utterance, (char *)(held + 1));
	return held;
}

void
held_free(struct provider *provider, struct held_message *held)
{
	if (held != NULL)
		pool_return(&provider->pool, held, sizeof *held + utterance_size(&held->utterance));
}

void
dialogue_hold(struct provider *provider, struct dialogue *dialogue,
              const struct utterance *utterance)
{
	dialogue->held = chain_insert(dialogue->held, &held_new(provider, utterance)->link, NULL);
	dialogue->held_count++;
	dialogue->holds_request |=
	    utterance->intent == INTENT_ASK && utterance->performative == PERF_RESULT;
}

void
dialogue_drop_held(struct provider *provider, struct dialogue *dialogue)
{
	for (struct link *link = dialogue->held, *next; link != NULL; link = next) {
		next = link->next;
		held_free(provider, (struct held_message *)link);
	}
	dialogue->held = NULL;
	dialogue->held_count = 0;
	dialogue->holds_request = false;
}

void
dialogue_push(struct provider *provider, struct dialogue *dialogue, const struct capability *callee)
{
	struct guide_process *process = pool_allocate(&provider->pool, sizeof *process);

	*process =
	    (struct guide_process){ dialogue->process, dialogue->at, callee, ++dialogue->last_pid };
	dialogue->process = process;
	dialogue->depth++;
	dialogue->at = callee->start;
	dialogue->phase = PHASE_READY;
}

void
dialogue_pop(struct provider *provider, struct dialogue *dialogue)
{
	struct guide_process *process = dialogue->process;

	dialogue->at = process->call;
	dialogue->process = process->caller;
	dialogue->depth--;
	pool_return(&provider->pool, process, sizeof *process);
}

static void
unwind(struct provider *provider, struct dialogue *dialogue)
{
	guide_void_question(provider, dialogue);
	errand_stop(dialogue);
	held_free(provider, dialogue->outcome);
	dialogue->outcome = NULL;
	while (dialogue->depth > 0)
		dialogue_pop(provider, dialogue);
	while (dialogue->answers != NULL)
		answer_forget(provider, dialogue, dialogue->answers);
}

void
dialogue_restart(struct provider *provider, struct dialogue *dialogue)
{
	unwind(provider, dialogue);
	dialogue->at = dialogue->first.capability->start;
	dialogue->phase = PHASE_READY;
}

static void
stop_lingering(struct provider *provider, struct dialogue *dialogue)
{
	if (!dialogue->lingers)
		return;
	provider->lingering = chain_remove(provider->lingering, &dialogue->timer.link);
	provider->lingering_count--;
	dialogue->lingers = false;
}

void
dialogue_open(struct provider *provider, struct dialogue *dialogue, const struct utterance *request,
              const struct capability *capability)
{
	struct span mid = request->parts[PART_MID], guide = guide_name(request);

	stop_lingering(provider, dialogue);
	dialogue->opening = pool_allocate(&provider->pool, mid.length + guide.length);
	span_put(span_put(dialogue->opening, mid), guide);
	dialogue->opening_length = (uint32_t)mid.length;
	dialogue->guide_length = (uint32_t)guide.length;
	dialogue->last_mid = dialogue->void_asks = 0;
	dialogue->first =
	    (struct guide_process){ .capability = capability, .pid = dialogue->last_pid = 1 };
	dialogue->process = &dialogue->first;
	dialogue->at = capability->start;
	dialogue->phase = PHASE_READY;
	provider->open_count++;
}

void
dialogue_close(struct provider *provider, struct dialogue *dialogue)
{
	unwind(provider, dialogue);
	pool_return(&provider->pool, dialogue->opening,
	            (size_t)dialogue->opening_length + dialogue->guide_length);
	dialogue->phase = PHASE_OVER;
	dialogue->is_paused = false;
	provider->open_count--;
}

static void
release(struct provider *provider, struct dialogue *dialogue)
{
	stop_lingering(provider, dialogue);
	pool_return(&provider->pool, dialogue,
	            sizeof *dialogue + dialogue->cid_length + dialogue->client_length);
}

static void
forget(struct provider *provider, struct dialogue *dialogue)
{
	map_remove_item(&provider->dialogues, hash_key(provider, key_of(dialogue)), dialogue);
	release(provider, dialogue);
}

void
dialogue_retire(struct provider *provider, struct dialogue *dialogue)
{
	if (dialogue->void_asks == 0) {
		forget(provider, dialogue);
	} else if (!dialogue->lingers) {
		provider->lingering =
		    chain_insert(provider->lingering, &dialogue->timer.link, NULL);
		dialogue->lingers = true;
		if (++provider->lingering_count > LINGERING_MAX)
			forget(provider, dialogue_of_link(provider->lingering));
	}
}

static bool
fits(const struct provider *provider, size_t bytes)
{
	return provider->pool.used + bytes <= provider->options.max_memory;
}

bool
dialogue_make_room(struct provider *provider, const struct dialogue *dialogue, size_t bytes)
{
	for (struct link *link = provider->lingering, *next; UNLIKELY(!fits(provider, bytes));
	     link = next) {
		if (link == NULL) {
			if (!provider->has_noted_memory)
				diag_error(
				    provider->diag, provider->cause,
				    "open conversations take over %zu bytes, so some are turned away: raise --max-memory",
				    provider->options.max_memory);
			provider->has_noted_memory = true;
			return false;
		}
		next = link->next;
		if (dialogue_of_link(link) != dialogue)
			forget(provider, dialogue_of_link(link));
	}
	return true;
}

void
provider_clear(struct provider *provider)
{
	for (size_t i = 0; i < provider->dialogues.capacity; i++) {
		struct dialogue *dialogue = provider->dialogues.slots[i].item;

		if (dialogue == NULL)
			continue;
		if (dialogue->phase != PHASE_OVER)
			dialogue_close(provider, dialogue);
		dialogue_drop_held(provider, dialogue);
		release(provider, dialogue);
	}
	map_free(&provider->dialogues);
	provider->dialogues = (struct map){ 0 };
	provider->clock = (struct instant){ 0 };
}
