/* check.h - what makes an answer valid. */
#ifndef GUIDE_CHECK_H
#define GUIDE_CHECK_H

#include "guide/plan.h"
#include "term/arithmetic.h"

enum datatype {
	TYPE_SCALAR, /* the want of a type */
	TYPE_STRING,
	TYPE_INTEGER,
	TYPE_DECIMAL,
	TYPE_BOOLEAN,
	TYPE_DATE,
	TYPE_TIME,
	TYPE_DATE_TIME,
	TYPE_LIST,
	TYPE_OBJECT,
	TYPE_ANY,
	TYPE_COUNT,
};

/* A number, or seconds. A float could not tell the end of one day from the start of the next. */
struct quantity {
	struct number number;
	int32_t billionths;
};

struct bound {
	struct span text;         /* empty if there is none */
	enum datatype scale;      /* decimal, time or dateTime */
	struct quantity quantity; /* on that scale */
};

struct check {
	enum datatype type;  /* that it tests for itself */
	enum datatype shape; /* that, or the last among those that it takes in */
	bool refuses_blank;
	const struct check **others;
	size_t other_count;
	size_t weight; /* how many checks it comes to */
	struct bound min, max;
	struct regex *regex;
	struct span pattern;
	struct rule condition; /* without a formula if there is none */
	struct span why;
};

/* What checks and branches see of a conversation. */
struct hearing {
	const struct plan *plan;
	struct arena *scratch;
	struct buffer *reason; /* is given the cause of a failure */
	void *context;
	struct value (*field)(void *context, struct span path); /* among the items */
};

/* The item's name with which a condition's path starts. */
static inline struct span
path_root(struct span path)
{
	return span_take_until(&path, '.');
}

/* Whether an object is an answer to it, and so cannot bring values for other items. */
static inline bool
item_takes_objects(const struct item *item)
{
	return item->check->shape == TYPE_OBJECT || item->check->shape == TYPE_ANY;
}

/* TYPE_COUNT if it is none. */
enum datatype datatype_named(struct span name);

/* False if text is no number, date or time. An upper bound that is a date takes in all that day. */
bool bound_parse(struct bound *bound, struct span text, bool is_upper);

/* Below, at or above zero, as a is less than, equal to or more than b. */
int quantity_compare(struct quantity a, struct quantity b);

/* Nothing but space. */
bool text_is_blank(struct span text);

/* Whether an answer is valid for an item, and also passes `also` unless that is NULL. Sets *choice
 * to its place among the item's choices, if it has any. */
bool item_accepts(const struct item *item, const struct check *also, struct span json,
                  const struct hearing *hearing, size_t *choice);

/* An item's value as conditions see it: text that its type takes for a number is one. */
struct value item_value(const struct item *item, struct span json, struct arena *scratch);

#endif
