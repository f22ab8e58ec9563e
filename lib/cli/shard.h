/* shard.h - read a shard of acl-cat --split as the part of its log that it is. */
#ifndef CLI_SHARD_H
#define CLI_SHARD_H

#include "base/arena.h"
#include "base/memory.h"
#include "cli/cli.h"

/* A path of the rules that spells a column loosely. */
struct loose_path {
	size_t field;
	struct span column;
};

struct shard {
	/* Set these; the rest starts as zeros. */
	const char *by; /* the checker's --by, or NULL */
	bool is_ordered, has_bounds;
	bool (*handle)(void *context, const struct event *event);
	void *context;

	struct cli *cli;
	const struct projection *projection;
	bool is_one; /* the input is a shard */
	/* Between a head and its end: one shard of each of several logs may come. */
	bool is_in_piece;
	bool has_timed, has_untimed;
	struct span head; /* what the first piece says of itself */
	const char *path; /* of the log that events now come from */
	ARRAY(const char *) paths;
	ARRAY(struct loose_path) loose_paths;
	struct value *fields;
	uint64_t events, markers, skipped; /* the first counts within a piece */
	struct buffer text;
	struct arena arena, scratch;
};

/* As cli_read(), after cli_verdicts(). If the input is a shard, events have their places in the
 * log, and cli->end_time is no earlier than its end; a check that would reach across the keys of
 * the split is refused. */
bool shard_read(struct shard *shard, struct cli *cli, const struct projection *projection);

/* The events' paths die with it. */
void shard_free(struct shard *shard);

/* For the first event of a checker that takes no shards. False after reporting that it opens one.
 */
bool shard_expect_none(const struct event *event, struct diag *diag);

#endif
