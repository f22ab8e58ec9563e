/* trails.c - remember the ways that messages took through the clauses, and take them again.
 *
 * Most messages are like an earlier one. A trail holds only what had to be asked of that message
 * and its rows, and what followed: the names and conditions that the answers settle are left out.
 * Trails share their beginnings, and fork where an answer differs.
 */
#include "clause/examining.h"

enum { MARKS_MAX = 1 << 16 };

void
trail_add(struct examiner *examiner, struct trail_mark mark)
{
	struct trail_mark **link = examiner->trail;

	/* Names are worked out only as needed, so like answers may lead to another question. */
	if (*link != NULL && ((*link)->kind != mark.kind || (*link)->subject != mark.subject ||
	                      (*link)->place != mark.place)) {
		examiner->trail = NULL;
		return;
	}
	while (*link != NULL && (*link)->answer != mark.answer)
		link = &(*link)->fork;
	if (*link == NULL) {
		*link =
		    arena_allocate(&examiner->charter->conditions.vocabulary.arena, sizeof mark);
		**link = mark;
		examiner->mark_count++;
	}
	examiner->trail = &(*link)->next;
}

enum standing { ABSENT, IS_NULL, IS_FALSE, IS_SET };

static ALWAYS_INLINE enum standing
standing_of(const struct datum *datum)
{
	return !datum_exists(datum)     ? ABSENT
	       : datum_is_set(datum)    ? IS_SET
	       : datum_is_usable(datum) ? IS_FALSE
	                                : IS_NULL;
}

static bool
is_settled(const struct examiner *examiner, const struct place *place)
{
	return place->settled_for >= examiner->turn ||
	       (place->kind == PLACE_COLUMN && is_settled(examiner, place->parent));
}

void
trail_ask_standing(struct examiner *examiner, struct place *place)
{
	if (is_settled(examiner, place) || place->asked_for == examiner->turn)
		return;

	const struct datum *datum = place_datum(examiner, place);
	place->asked_for = examiner->turn;
	if (place->kind == PLACE_TYPE || !datum_exists(datum))
		place->settled_for = examiner->turn;
	trail_mark(examiner,
	           place->kind == PLACE_TYPE
	               ? (struct trail_mark){ MARK_TYPE, datum->value.bits, .place = place }
	               : (struct trail_mark){ MARK_STANDING, standing_of(datum), .place = place });
}

/* A word that starts with a letter is no number, and but for null has one spelling in JSON. */
static bool
tells_value(const struct comparison_words *words, bool holds)
{
	if (words->count != 1 || !holds || words->are_refused)
		return false;

	struct span word = value_text(&words->items[0]);
	return word.length > 0 && word.bytes[0] >= 'A' && !span_equal(word, SPAN("null"));
}

void
trail_ask_step(struct examiner *examiner, const struct test *test, bool holds)
{
	struct place *place = test->place;

	if (test->kind == TEST_SET || (test->kind == TEST_WORDS && place->kind == PLACE_TYPE)) {
		trail_ask_standing(examiner, place);
	} else if (test->kind == TEST_FORMULA || !is_settled(examiner, place)) {
		trail_add(examiner, (struct trail_mark){ MARK_STEP, holds, .subject = test });
		if (test->kind == TEST_WORDS && tells_value(&test->words, holds))
			place->settled_for = examiner->turn;
	}
}

/* What was worked out before now is forgotten, so that all it rests on gets into the trail. */
void
trail_begin(struct examiner *examiner)
{
	struct session *session = examiner->session;

	if (examiner->mark_count >= MARKS_MAX)
		return;
	examiner_turn_to(examiner, examiner->part);
	examiner->session = session;
	examiner->trail = &examiner->trails;
}

bool
trail_follow(struct examiner *examiner)
{
	for (const struct trail_mark *mark = examiner->trails; mark != NULL; mark = mark->next) {
		uint64_t answer = 0;

		switch (mark->kind) {
		case MARK_STANDING:
			answer = standing_of(place_datum(examiner, mark->place));
			break;
		case MARK_TYPE:
			answer = place_datum(examiner, mark->place)->value.bits;
			break;
		case MARK_STEP:
			answer = step_holds(examiner, mark->subject);
			break;
		case MARK_CASE:
			answer = examiner_find_case(examiner, mark->subject);
			break;
		case MARK_CHOICE:
			mark->place->datum = *place_datum(
			    examiner, ((const struct alternative *)mark->subject)->value);
			mark->place->known_for = examiner->turn;
			break;
		case MARK_CLAUSE:
			examiner_apply(examiner, mark->subject);
			break;
		case MARK_END:
			return true;
		}
		while (UNLIKELY(mark->answer != answer))
			if ((mark = mark->fork) == NULL)
				return false;
	}
	return false;
}
