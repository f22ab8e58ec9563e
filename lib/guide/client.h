/* client.h - a client that knows some values and some goals, and nothing of the plan. */
#ifndef GUIDE_CLIENT_H
#define GUIDE_CLIENT_H

#include "guide/utterance.h"
#include "guide/word.h"

struct holding {
	struct word name, type; /* the second may be empty */
	struct words aliases, type_aliases;
	struct span json; /* or empty */
	struct words preferred;
};

struct interruption {
	struct span name;
	struct words asks;
};

struct profile {
	struct word name, provider;
	struct words requests, goals, refusals;
	struct holding *holdings;
	size_t holding_count;
	struct interruption *interruptions;
	size_t interruption_count;
};

/* Reads a client's file into arena. False after reporting why. max_depth is for yaml_read(). */
bool profile_load(struct profile *profile, const char *path, size_t max_depth, struct arena *arena,
                  struct diag *diag);

/* Set the first three; the rest starts as zeros. Neither voice may call back. */
struct client {
	const struct profile *profile;
	struct voice voice;
	struct voice outcome; /* hears the Tell that ends each request */

	size_t requests_made, requests_met;
	bool is_open;
	uint64_t last_mid;
	struct buffer spent; /* a flag for each goal, and then each interruption, once it is used */

	/* The guide's open question. */
	enum performative wanted;
	struct buffer mid, question, name, type;
	const struct holding *holding; /* once the name is matched */
	struct words interrupting;     /* what is still to be asked first */
	enum performative awaited;     /* what the client's own open Ask is for, or PERF_RESULT */

	struct arena scratch;
};

/* Makes the first request. */
void client_start(struct client *client);
void client_hear(struct client *client, const struct utterance *utterance);
void client_free(struct client *client);

static inline bool
client_is_done(const struct client *client)
{
	return !client->is_open;
}

#endif
