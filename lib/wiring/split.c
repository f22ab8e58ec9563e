/* split.c - find each event's key, and hand both to the splitter. */
#include "wiring/split.h"

#include "base/cleanup.h"
#include "temporal/key.h"

struct splitting {
	struct key key;
	struct splitter *splitter;
};

static bool
take_event(void *context, const struct event *event)
{
	struct splitting *splitting = context;
	struct key *key = &splitting->key;

	for (size_t i = 0; i < key->count; i++)
		key->values[i] = key_part(key, i, event);
	return splitter_write(splitting->splitter, event, key->values, key->count);
}

static void
pour(struct cli *cli, struct splitting *splitting, const struct vocabulary *vocabulary)
{
	struct projection projection = { splitter_roles(splitting->splitter),
		                         vocabulary->paths.items, vocabulary->paths.count };

	for (size_t i = 0; i < splitting->key.count; i++)
		if (splitting->key.fields[i] == NO_FIELD)
			projection.roles |= 1U << ROLE_CASE;

	bool is_whole = cli_read(cli, &projection, take_event, splitting);
	struct instant latest = splitter_latest(splitting->splitter);

	if (splitter_close(splitting->splitter, is_whole, cli->counts.skipped) &&
	    latest.kind != INSTANT_NONE) {
		instant_write(&cli->out.buffer, latest);
		buffer_append_byte(&cli->out.buffer, '\n');
	}
}

void
split_run(struct cli *cli, struct splitter_options options)
{
	struct vocabulary vocabulary = { 0 };
	struct splitting splitting = { 0 };

	cleanup_at_interrupt();
	options.roles = cli->input.roles;
	if (options.by == NULL || strcmp(options.by, "none") == 0)
		diag_error(&cli->diag, NOWHERE,
		           "--split needs a key: give --by FIELD, or --by case");
	else if (key_parse(&splitting.key, options.by, &vocabulary, &cli->diag) &&
	         (splitting.splitter = splitter_open(&options, &cli->diag)) != NULL)
		pour(cli, &splitting, &vocabulary);
	vocabulary_free(&vocabulary);
}
