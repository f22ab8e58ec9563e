/* splitter.h - part a log into shards that hold whole keys.
 *
 * A shard is JSON Lines. Records of its own, each an object with one of the members below first,
 * let a checker treat it as the part of the whole log that it is:
 *
 *	{"acl:shard":{"index":0,"of":2,"by":"case","roles":{"name":"step"}},"step":null}
 *	{"acl:file":{"path":"log.csv","columns":["case","step","time"]}}
 *	{"acl:line":2,"case":"A","step":"pay","time":5}
 *	{"acl:end":{"events":1,"skipped":0,"time":"9"}}
 */
#ifndef EVENT_SPLITTER_H
#define EVENT_SPLITTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "event/reader.h"

#define SHARD_HEAD "{\"acl:shard\":"
#define SHARD_FILE "{\"acl:file\":"
#define SHARD_LINE "{\"acl:line\":"
#define SHARD_END "{\"acl:end\":"

/* Each is an open file. */
enum { SHARDS_MAX = 1000 };

struct splitter_options {
	size_t count;
	const char *prefix;       /* of the files' paths, before N.jsonl */
	const char *by;           /* as the user typed it */
	const char *const *roles; /* what each role's option said, or NULL */
};

/* Whether text starts with opening, which is one of the four above. */
static inline bool
shard_opens(struct span text, struct span opening)
{
	return text.length > opening.length &&
	       memcmp(text.bytes, opening.bytes, opening.length) == 0;
}

/* Creates the files, none of which may exist, and arms their removal: see base/cleanup.h.
 * Borrows diag. NULL after reporting why not. */
struct splitter *splitter_open(const struct splitter_options *options, struct diag *diag);

/* The roles to ask of the reader, beside the key. */
unsigned splitter_roles(const struct splitter *splitter);

/* An event that lacks any part of its key goes to the first shard. False after reporting. */
bool splitter_write(struct splitter *splitter, const struct event *event, const struct value *key,
                    size_t key_count);

/* The latest time so far; of kind INSTANT_NONE if there has been none. */
struct instant splitter_latest(const struct splitter *splitter);

/* Ends the shards, and frees the splitter. Unless is_whole and all was written, removes them and
 * returns false, having reported any failed write. */
bool splitter_close(struct splitter *splitter, bool is_whole, uint64_t skipped);

#endif
