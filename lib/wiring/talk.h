/* talk.h - wire a guide, a client or a replay to the input and output of a tool. */
#ifndef WIRING_TALK_H
#define WIRING_TALK_H

#include "cli/cli.h"
#include "guide/provider.h"

void talk_as_guide(struct cli *cli, const struct plan *plan,
                   const struct provider_options *options);
void talk_replay(struct cli *cli, const struct plan *plan, const struct provider_options *options);

/* With a plan, the client talks to its guide; with NULL, to whoever is at the other end of the
 * pipes. True if each of its requests got a result. */
bool talk_as_client(struct cli *cli, const char *path, const struct plan *plan,
                    const struct provider_options *options);

#endif
