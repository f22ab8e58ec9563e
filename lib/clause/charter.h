/* charter.h - a protocol that is written as clauses over JSON messages and rows.
 *
 *	charter     a loaded file, with those that it extends (its lineage): see drafting.h
 *	examiner    what holds a log to one: see examining.h
 *	place       what a path or a name under `let` stands for; its datum is that in one message
 *	test        one step of a condition
 *	phrase      the text of a `why` or a link
 *	article     a rule
 *	sheet       the definition of a table; a row that owes something has a debt
 *	unwrapping  a recipe under `read`, whose portions say which parts a record has
 *	carried     the names under `with`, which a part has beside its fields
 *	realm       the sessions of a part that is `apart`
 *	trail       the way that a message took through the clauses, for the next one like it
 */
#ifndef CLAUSE_CHARTER_H
#define CLAUSE_CHARTER_H

#include "base/scan.h"
#include "condition/comparison.h"
#include "event/reader.h"
#include "temporal/formula.h"
#include "verdict/verdict.h"

enum { CARRIED_MAX = 32, ROW_KEY_PARTS_MAX = 7, MEMBER_BUCKETS = 32 };

/* The names that every part may carry. */
enum { CARRIED_TIME, CARRIED_BATCH, CARRIED_UNREADABLE, CARRIED_APART };

/* A list or an object has text but no value, a constant has a value but no text, and what is
 * absent has neither. */
struct datum {
	struct value value;
	struct span json;
};

enum place_kind {
	PLACE_MESSAGE,
	PLACE_MEMBER,  /* of its parent */
	PLACE_CARRIED, /* what a recipe gave under its number, or else `other` */
	PLACE_CONSTANT,
	PLACE_TEST, /* whether its test holds */
	PLACE_CHOICE,
	PLACE_TYPE, /* of `other` */
	PLACE_JSON, /* what `other` spells, or else that itself */
	PLACE_ROW,
	PLACE_COLUMN, /* of its parent, by number */
	PLACE_DEBT,   /* whether its parent owes */
};

struct alternative {
	const struct test *test; /* or NULL */
	struct place *value;
};

/* Whatever a path or a name can stand for. Each remembers what it was for the last message. */
struct place {
	/* The turns for which it has its datum, has its text, and has had its members sought. */
	uint64_t known_for, found_for, opened_for;
	struct datum datum;
	enum place_kind kind;
	bool has_grandchildren;

	/* The turns in which the trail tells whether it is set, and tells its very value. */
	uint64_t asked_for, settled_for;

	struct place *root;     /* of a member: the nearest above it that is none */
	struct place **members; /* chains of them, by key_bucket; or NULL */
	struct place *sibling, *parent, *other;
	uint64_t head; /* of its key */
	struct span key;
	size_t number;

	const struct test *test;
	const struct alternative *alternatives; /* of a choice; or the parts of a row's key */
	size_t count;
	struct sheet *sheet;
	struct value *row_key; /* it starts with the session's serial, unless a part is absent */
	struct sheet_row *row;
	uint64_t drops; /* how many rows had gone when that was found */
};

/* Its first bytes, of which eight can be read. */
static ALWAYS_INLINE uint64_t
key_head(struct span key)
{
	uint64_t word = scan_word(key.bytes);

	return key.length >= sizeof word ? word : word & ((UINT64_C(1) << 8 * key.length) - 1);
}

static ALWAYS_INLINE size_t
key_bucket(struct span key)
{
	return (key_head(key) * UINT64_C(0x9E3779B97F4A7C15) >> 56) % MEMBER_BUCKETS;
}

enum test_kind { TEST_FALSE, TEST_TRUE, TEST_SET, TEST_WORDS, TEST_FORMULA };

/* Where a formula gets one of its fields from. */
struct field_reading {
	size_t field;
	struct place *place;
};

/* A step of a condition, with its paths looked up. Each leads to another, up to true or false. */
struct test {
	enum test_kind kind;
	const struct test *if_so, *if_not;
	struct place *place;
	struct comparison_words words; /* all that the formula asks of text */
	const struct formula *formula; /* a comparison or a pattern, which reads these */
	const struct field_reading *readings;
	size_t reading_count;
};

/* Text with values filled in: a piece of text, then a value, and so on. */
struct phrase {
	struct span text;
	struct span path;
	struct place *value; /* NULL in the last */
	const struct phrase *next;
};

struct article {
	struct span name, full_name; /* the second with the protocol's before it */
	const struct phrase *link;
};

struct sheet_column {
	struct span name;
	const struct yaml_node *read_at; /* to blame, if no clause sets it */
	bool is_set;
	size_t shared_count; /* of the names that it has added to those that cells share */
};

/* A table, as its file defines it. */
struct sheet {
	struct span name;
	size_t number, key_parts;
	ARRAY(struct sheet_column) columns;
};

enum row_change_kind { CHANGE_LAPSE, CHANGE_SET, CHANGE_DROP, CHANGE_OWE, CHANGE_SETTLE };

struct row_change {
	enum row_change_kind kind;
	struct place *row; /* or for a lapse, NULL */
	const struct sheet *sheet;
	size_t column;
	struct place *value; /* NULL just to make the row */
};

struct clause_case {
	struct value value;
	const struct charter_clause *clauses;
};

struct charter_clause {
	const struct charter_clause *next;
	const struct test *test; /* or NULL */
	const struct charter_clause *then, *otherwise;
	struct place *on; /* or NULL */
	const struct clause_case *cases;
	size_t case_count;
	const struct row_change *changes;
	size_t change_count;

	const struct article *rule; /* or NULL */
	enum verdict verdict;
	const struct phrase *why;
	struct place *see, *owed; /* either may be NULL */
	uint64_t fingerprint;     /* of one that owes, by which a saved debt knows it */
	bool stops;
};

struct named_place {
	struct span name;
	size_t number; /* of what is carried */
	struct place *place;
};

struct portion {
	const struct portion *next;
	struct place *source; /* NULL for the record itself */
	bool is_each, is_apart;
	const struct named_place *carried;
	size_t carried_count;
};

struct unwrapping {
	const struct test *test; /* or NULL */
	const struct portion *portions;
};

struct charter {
	struct span name;
	uint64_t fingerprint;                       /* of all its files */
	ARRAY(const struct charter_clause *) debts; /* the clauses that owe */
	ARRAY(struct line_pattern) lines;
	ARRAY(struct unwrapping) unwrappings;
	const struct charter_clause *clauses;
	ARRAY(struct sheet *) sheets;
	ARRAY(struct article *) rules;
	ARRAY(struct named_place) key, shown;
	struct place *message, *session; /* the second may be NULL */
	const struct test *restart;      /* or NULL */
	size_t carried_count, rows_remembered;
	struct rulebook conditions; /* its arena holds all else too */
};

/* Whether the protocol of this name or path has clauses, or extends one that has. It reports
 * nothing: if the file is bad, that is for a loader to say. False of a pipe. */
bool charter_is_named(const char *name_or_path);

/* The bundled one that claims a log which starts so, or NULL. */
const char *charter_claiming(struct span head, struct diag *diag);

/* NULL after reporting why. max_depth is for yaml_read(). */
struct charter *charter_load(const char *name_or_path, size_t max_depth, struct diag *diag);

/* Accepts NULL. */
void charter_free(struct charter *charter);

#endif
