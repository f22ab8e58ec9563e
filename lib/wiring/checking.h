/* checking.h - wire a log to the referee, or to an examiner if its protocol has clauses. */
#ifndef WIRING_CHECKING_H
#define WIRING_CHECKING_H

#include "cli/cli.h"
#include "protocol/referee.h"

struct checking_settings {
	struct option_list protocols;
	bool coverage, shows_messages;
	struct referee_options referee;
};

void checking_run(struct cli *cli, const struct checking_settings *settings);

/* The protocol of clauses among those that are named, or NULL. */
const char *checking_find_charter(const struct option_list *protocols);

#endif
