/* split.h - acl-cat --split: read a log into shards, by the key that a checker would use. */
#ifndef WIRING_SPLIT_H
#define WIRING_SPLIT_H

#include "cli/cli.h"
#include "event/splitter.h"

/* Reads the operands, and prints the log's latest time, if it has any. Trouble goes to cli->diag,
 * and leaves no shard behind, nor does an interrupt. It sets options.roles itself. */
void split_run(struct cli *cli, struct splitter_options options);

#endif
