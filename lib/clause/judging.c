/* judging.c - try the clauses on one message, and say what they find. */
#include "base/number.h"
#include "clause/examining.h"
#include "term/json_writer.h"

/* In bytes, of a value in a sentence. */
enum { QUOTED_MAX = 200 };

static void
write_datum(struct buffer *out, const struct datum *datum)
{
	size_t start = out->length;

	if (value_is_atom(datum->value))
		buffer_append(out, value_text(&datum->value));
	else if (value_exists(datum->value))
		json_write(out, datum->value);
	else
		buffer_append_string(out, datum->json.length == 0       ? "?"
		                          : datum->json.bytes[0] == '[' ? "[...]"
		                                                        : "{...}");
	if (out->length - start <= QUOTED_MAX)
		return;
	for (out->length = start + QUOTED_MAX; (out->bytes[out->length] & 0xC0) == 0x80;)
		out->length--;
	buffer_append_string(out, "...");
}

/* For a debt, only the columns of the row that owes it have values. */
static struct datum
look_up(struct examiner *examiner, struct place *place, const struct sheet_row *debtor)
{
	if (debtor == NULL)
		return *place_datum(examiner, place);
	if (place->kind == PLACE_COLUMN && place->parent->sheet == debtor->debt->owed->sheet)
		return (struct datum){ .value = debtor->cells[place->number].value };
	return (struct datum){ 0 };
}

static struct value
column_named(const struct sheet_row *debtor, struct span name)
{
	const struct sheet *sheet = debtor->debt->owed->sheet;

	for (size_t i = 0; i < sheet->columns.count; i++)
		if (span_equal(sheet->columns.items[i].name, name))
			return debtor->cells[i].value;
	return NO_VALUE;
}

/* There, a column also stands for the name under `let` that it shares, as in a rule's link. */
struct span
examiner_fill_in(struct examiner *examiner, const struct phrase *phrase,
                 const struct sheet_row *debtor)
{
	struct buffer *out = &examiner->text;

	for (out->length = 0; phrase != NULL; phrase = phrase->next) {
		buffer_append(out, phrase->text);
		if (phrase->value == NULL)
			continue;

		struct datum datum = look_up(examiner, phrase->value, debtor);
		if (debtor != NULL && !datum_exists(&datum))
			datum.value = column_named(debtor, phrase->path);
		write_datum(out, &datum);
	}
	return arena_copy(&examiner->workspace.heap, buffer_span(out));
}

static struct value
key_of(struct examiner *examiner, const struct session *session, const struct sheet_row *debtor)
{
	struct arena *arena = &examiner->workspace.heap;
	struct value key = NIL, *end = &key, name = keyed_key(&examiner->sessions, session)[1];

	if (!value_same(name, NIL))
		value_list_append(arena, &end, value_pair(arena, ATOM("="), ATOM("session"), name));
	for (size_t i = 0; i < examiner->charter->key.count; i++) {
		const struct named_place *part = &examiner->charter->key.items[i];
		struct value value = debtor != NULL ? column_named(debtor, part->name)
		                                    : place_datum(examiner, part->place)->value;

		if (value_exists(value))
			value_list_append(
			    arena, &end,
			    value_pair(arena, ATOM("="), value_atom(arena, part->name), value));
	}
	return key;
}

static void
report(struct examiner *examiner, const struct charter_clause *clause, struct session *session,
       const struct sheet_row *debtor, struct finding finding)
{
	if (examiner->fault != NULL) /* a test that could not be worked out may have led here */
		return;
	finding.rule = clause->rule->full_name;
	finding.key = key_of(examiner, session, debtor);
	finding.message = examiner_fill_in(examiner, clause->why, debtor);
	finding.link = examiner_fill_in(examiner, clause->rule->link, debtor);
	session->has_fault |= finding.verdict != VERDICT_WARNING;
	verdicts_report(examiner->verdicts, &finding);
}

void
examiner_report_debt(struct examiner *examiner, struct sheet_row *row, bool is_ended)
{
	const struct witness witnesses[] = { row->owed_at,
		                             is_ended ? row->owed_at : examiner->part->where };
	enum verdict verdict = row->debt->verdict;

	report(
	    examiner, row->debt, row->session, row,
	    (struct finding){ is_ended && verdict == VERDICT_VIOLATION ? VERDICT_PENDING : verdict,
	                      .arose = row->owed_at, .witnesses = witnesses,
	                      .witness_count = is_ended ? 1 : 2 });
}

static void
report_broken(struct examiner *examiner, const struct charter_clause *clause)
{
	struct witness witnesses[2];
	size_t count = 0;

	if (clause->see != NULL && datum_exists(place_datum(examiner, clause->see)))
		witnesses[count++] = clause->see->row->set_at;
	witnesses[count++] = examiner->part->where;
	report(examiner, clause, examiner->session, NULL,
	       (struct finding){ clause->verdict, .arose = examiner->part->where,
	                         .witnesses = witnesses, .witness_count = count });
}

/* A list or an object is not kept, but that it was there is. */
static void
plan_changes(struct examiner *examiner, const struct charter_clause *clause)
{
	for (size_t i = 0; i < clause->change_count; i++) {
		const struct row_change *change = &clause->changes[i];
		struct value value = NO_VALUE;

		if (change->row != NULL) {
			place_datum(examiner, change->row);
			if (!value_exists(change->row->row_key[0]))
				continue;
		}
		if (change->value != NULL) {
			const struct datum *datum = place_datum(examiner, change->value);

			value = value_exists(datum->value) || datum->json.length == 0
			            ? datum->value
			            : ATOM("true");
		}
		*ARRAY_PUSH(examiner->changes) = (struct planned_change){ change, clause, value };
	}
}

void
examiner_apply(struct examiner *examiner, const struct charter_clause *clause)
{
	if (clause->rule != NULL && clause->owed == NULL &&
	    (examiner->broken == NULL || (examiner->broken->verdict == VERDICT_WARNING &&
	                                  clause->verdict == VERDICT_VIOLATION)))
		examiner->broken = clause;
	plan_changes(examiner, clause);
}

size_t
examiner_find_case(struct examiner *examiner, const struct charter_clause *clause)
{
	struct value value = place_datum(examiner, clause->on)->value;
	size_t i = value_exists(value) ? 0 : clause->case_count;

	while (i < clause->case_count && !value_equal_atomic(clause->cases[i].value, value))
		i++;
	return i;
}

static const struct charter_clause *
find_case(struct examiner *examiner, const struct charter_clause *clause)
{
	size_t i = examiner_find_case(examiner, clause);

	if (clause->on->settled_for < examiner->turn)
		trail_mark(examiner, (struct trail_mark){ MARK_CASE, i, .subject = clause });
	return i < clause->case_count ? clause->cases[i].clauses : NULL;
}

/* False once one has said to stop. The loader of YAML has capped the depth. */
static bool
try_clauses(struct examiner *examiner, const struct charter_clause *clause)
{
	for (; clause != NULL; clause = clause->next) {
		if (clause->test != NULL && !test_holds(examiner, clause->test)) {
			if (clause->otherwise != NULL && !try_clauses(examiner, clause->otherwise))
				return false;
			continue;
		}
		if (clause->rule != NULL || clause->change_count > 0) {
			examiner_apply(examiner, clause);
			trail_mark(examiner, (struct trail_mark){ MARK_CLAUSE, .subject = clause });
		}
		if ((clause->then != NULL && !try_clauses(examiner, clause->then)) ||
		    (clause->on != NULL && !try_clauses(examiner, find_case(examiner, clause))) ||
		    clause->stops)
			return false;
	}
	return true;
}

static NEVER_INLINE void
try_afresh(struct examiner *examiner)
{
	examiner->changes.count = 0;
	examiner->broken = NULL;
	trail_begin(examiner);
	try_clauses(examiner, examiner->charter->clauses);
	trail_mark(examiner, (struct trail_mark){ .kind = MARK_END });
	examiner->trail = NULL;
}

static void
show(struct examiner *examiner)
{
	struct buffer *out = &examiner->shown->buffer;
	const struct witness *where = &examiner->part->where;

	buffer_append_string(out, "{\"line\":");
	integer_write(out, (int64_t)where->at.line);
	if (where->time.kind != INSTANT_NONE) {
		buffer_append_string(out, ",\"time\":");
		json_write_instant(out, where->time);
	}
	for (size_t i = 0; i < examiner->charter->shown.count; i++) {
		const struct named_place *field = &examiner->charter->shown.items[i];
		const struct datum *datum = place_datum(examiner, field->place);

		if (!datum_exists(datum))
			continue;
		buffer_append_byte(out, ',');
		json_write_string(out, field->name);
		buffer_append_byte(out, ':');
		if (datum->json.length > 0)
			json_write_compact(out, datum->json);
		else
			json_write(out, datum->value);
	}
	buffer_append_string(out, "}\n");
	output_done(examiner->shown);
}

void
examiner_judge(struct examiner *examiner)
{
	const struct charter *charter = examiner->charter;
	struct session *session = examiner_session(examiner);

	if (charter->restart != NULL && session->has_begun &&
	    test_holds(examiner, charter->restart)) {
		session_end(examiner, session);
		examiner_turn_to(examiner, examiner->part);
		examiner->session = session;
	}
	examiner->tally->triggered += !session->has_begun;
	session->has_begun = true;
	examiner->messages++;
	examiner->changes.count = 0;
	examiner->broken = NULL;
	if (!trail_follow(examiner))
		try_afresh(examiner);
	if (examiner->shown != NULL && examiner->fault == NULL)
		show(examiner);
	if (examiner->broken != NULL)
		report_broken(examiner, examiner->broken);
	examiner_make_changes(examiner);
}
