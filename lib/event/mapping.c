/* mapping.c - the usual names of fields. */
#include "event/mapping.h"

#include <ctype.h>

enum { USUAL_NAME_MAX = 24 };

/* In lower case without punctuation, and each between spaces. acltools-log(5) lists them. */
static const struct {
	const char *name, *close, *loose;
} roles[ROLE_COUNT] = {
	[ROLE_NAME] = { "name",
	                " name event activity action performative eventname activityname conceptname ",
	                " type eventtype method operation act " },
	[ROLE_TIME] = { "time",
	                " time timestamp ts datetime eventtime timetimestamp completetimestamp timesteptime tlsstatetime ",
	                " date t createdat starttime starttimestamp endtime endtimestamp xtime xtimestamp " },
	[ROLE_SENDER] = { "sender", " sender ", " from " },
	[ROLE_RECEIVER] = { "receiver", " receiver receivers recipient recipients ", " to " },
	[ROLE_CONTENT] = { "content", " content ", " payload body " },
	[ROLE_CONVERSATION] = { "conversation", " conversation conversationid ", " cid " },
	[ROLE_CASE] = { "case", " case caseid caseconceptname ", " casename " },
};

const char *
role_name(enum role role)
{
	return roles[role].name;
}

bool
name_is_among(struct span name, const char *words)
{
	char word[USUAL_NAME_MAX + 3] = " ";
	size_t length = 1;

	for (size_t i = 0; i < name.length; i++) {
		unsigned char byte = (unsigned char)name.bytes[i];

		if (i + 1 < name.length && memcmp(name.bytes + i, "\u00A0", 2) == 0) {
			i++;
			continue;
		}
		if (byte >= 0x80 || length > USUAL_NAME_MAX)
			return false;
		if (isalnum(byte))
			word[length++] = (char)tolower(byte);
	}
	word[length] = ' ';
	return strstr(words, word) != NULL;
}

enum fit
role_usual_fit(enum role role, struct span name)
{
	if (name_is_among(name, roles[role].close))
		return FIT_CLOSE;
	return name_is_among(name, roles[role].loose) ? FIT_LOOSE : FIT_NONE;
}

enum fit
name_fit(struct span wanted, struct span name)
{
	if (span_equal(wanted, name))
		return FIT_CLOSE;
	return span_equal_loosely(wanted, name) ? FIT_LOOSE : FIT_NONE;
}

bool
path_enters(struct span path, struct span name)
{
	return path.length > name.length && path.bytes[name.length] == '.' &&
	       memcmp(path.bytes, name.bytes, name.length) == 0;
}

struct span
path_join(struct arena *arena, struct span outer, struct span name)
{
	char *path = arena_allocate(arena, outer.length + 1 + name.length);

	return span_between(path, span_put(span_put(span_put(path, outer), SPAN(".")), name));
}

static bool
says(const char *option, const char *word)
{
	return option != NULL && strcmp(option, word) == 0;
}

const char *
role_option(enum role role, const char *const options[ROLE_COUNT])
{
	if (says(options[role], "case") && options[ROLE_CASE] != NULL)
		role = ROLE_CASE;
	return says(options[role], "none") ? NULL : options[role];
}

enum fit
role_fit(enum role role, const char *const options[ROLE_COUNT], struct span path, bool nested)
{
	const char *option = role_option(role, options);

	if (option == NULL)
		return nested || options[role] != NULL ? FIT_NONE : role_usual_fit(role, path);

	enum fit fit = name_fit(span_of(option), path);
	if (fit == FIT_NONE && !nested && says(option, "case") &&
	    role_usual_fit(ROLE_CASE, path) != FIT_NONE)
		return FIT_LOOSE;
	return fit;
}
