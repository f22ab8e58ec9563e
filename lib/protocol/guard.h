/* guard.h - make the guards that protocol.h tests. */
#ifndef PROTOCOL_GUARD_H
#define PROTOCOL_GUARD_H

#include "protocol/protocol.h"
#include "term/yaml.h"

/* Sets *guard to what lasts as long as the protocol, unless node is NULL. Its variables must be
 * among the protocol's already. False after reporting why. */
bool guard_read(struct protocol *protocol, const struct yaml_node *node, const struct guard **guard,
                struct diag *diag);

/* One that holds when both do. Either may be NULL; the second comes from guard_read(). */
const struct guard *guard_join(struct protocol *protocol, const struct guard *first,
                               const struct guard *second);

/* Whether `first` is sure to fit whenever `second` does: they compete, and each part of its guard,
 * if it has one, is written in the other's too. */
bool move_hides(const struct move *first, const struct move *second);

/* A variable's place, or the count of the variables if there is none of this name. */
size_t protocol_find_variable(const struct protocol *protocol, struct span name);

#endif
