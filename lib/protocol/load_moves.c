/* load_moves.c - make an entry of `moves` into a row for each of its states, senders and acts. */
#include "protocol/draft.h"
#include "protocol/guard.h"

enum { VARIABLES_OF_PROTOCOL_MAX = 256 };

/* An entry, with all that its rows share. */
struct entry {
	const struct yaml_node *node, *layer;
	struct move move;
	bool is_for_any; /* of the rows now being placed */
	size_t refined;
};

static bool
declare_variables(struct draft *draft, const struct yaml_node *set)
{
	struct protocol *protocol = draft->loading->protocol;

	if (!node_expect(set, NODE_MAPPING, draft->loading->diag))
		return false;
	for (const struct yaml_node *path = set != NULL ? set->first : NULL; path != NULL;
	     path = path->next) {
		if (path->key->text.bytes[0] == '?')
			return node_fail(draft->loading->diag, path->key,
			                 "a variable has its question mark only in a guard");
		if (protocol_find_variable(protocol, path->key->text) < protocol->variables.count)
			continue;
		if (protocol->variables.count == VARIABLES_OF_PROTOCOL_MAX)
			return node_fail(draft->loading->diag, path->key,
			                 "a protocol may have at most %d variables",
			                 VARIABLES_OF_PROTOCOL_MAX);
		*ARRAY_PUSH(protocol->variables) = path->key->text;
	}
	return true;
}

bool
draft_declare_move(struct draft *draft, const struct yaml_node *entry)
{
	static const char *const needed[] = { "in", "from", "act" };
	struct diag *diag = draft->loading->diag;
	struct draft_stage *stage;
	int target;

	if (!node_expect_keys(
		entry, "in, from, act, to, if, set, within, severity, why, by, unprompted, example",
		diag))
		return false;
	for (size_t i = 0; i < COUNT_OF(needed); i++)
		if (node_first(node_find(entry, needed[i])) == NULL)
			return node_fail(diag, entry, "this move needs `%s`", needed[i]);

	const struct yaml_node *in = node_find(entry, "in");
	for (const struct yaml_node *name = node_first(in); name != NULL;
	     name = node_next(in, name))
		if (!node_is(name, "any") && !draft_read_state(draft, name, &stage))
			return false;
	return draft_read_target(draft, node_find(entry, "to"), &target) &&
	       declare_variables(draft, node_find(entry, "set"));
}

static bool
read_captures(struct draft *draft, const struct yaml_node *set, struct move *move)
{
	if (set == NULL)
		return true;

	struct capture *captures =
	    arena_allocate(draft->loading->arena, node_count(set) * sizeof *captures);
	move->captures = captures;
	for (const struct yaml_node *path = set->first; path != NULL; path = path->next) {
		struct capture *capture = &captures[move->capture_count++];

		capture->variable =
		    protocol_find_variable(draft->loading->protocol, path->key->text);
		if (!draft_read_path(draft, path, &capture->path))
			return false;
	}
	return true;
}

static bool
read_stand_ins(struct draft *draft, const struct yaml_node *by, struct move *move)
{
	if (by == NULL)
		return true;

	struct span *names = arena_allocate(draft->loading->arena, node_count(by) * sizeof *names);
	move->stand_ins = names;
	for (const struct yaml_node *name = node_first(by); name != NULL;
	     name = node_next(by, name)) {
		if (!node_expect(name, NODE_TEXT, draft->loading->diag))
			return false;
		names[move->stand_in_count++] = name->text;
	}
	return true;
}

static bool
read_severity(const struct yaml_node *entry, struct move *move, struct diag *diag)
{
	static const char *const names[] = { "none", "warning", "violation" };
	const struct yaml_node *severity = node_find(entry, "severity"),
			       *why = node_find(entry, "why");

	if (!node_expect(why, NODE_TEXT, diag))
		return false;
	if (severity == NULL)
		return why == NULL || node_fail(diag, why->key, "`why` goes with a `severity`");
	if (why != NULL)
		move->why = why->text;
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (node_is(severity, names[i])) {
			move->severity = (enum severity)i;
			return true;
		}
	return node_fail(diag, severity, "expected a severity: warning, violation or none");
}

bool
draft_read_details(struct draft *draft, const struct yaml_node *entry, struct move *move)
{
	struct loading *loading = draft->loading;
	const struct yaml_node *example = node_find(entry, "example");

	*move =
	    (struct move){ .to = STATE_UNSAID, .why = SPAN(""), .example = NIL, .at = entry->at };
	if (!node_expect(example, NODE_MAPPING, loading->diag))
		return false;
	if (node_find(entry, "within") != NULL && node_is(node_find(entry, "to"), "end"))
		return node_fail(
		    loading->diag, node_find(entry, "within")->key,
		    "`within` is for the next message, and none follows the end: put it on the move before");
	if (example != NULL)
		move->example = value_argument(node_value(example, loading->arena), 0);
	return draft_read_target(draft, node_find(entry, "to"), &move->to) &&
	       guard_read(loading->protocol, node_find(entry, "if"), &move->guard, loading->diag) &&
	       read_captures(draft, node_find(entry, "set"), move) &&
	       read_stand_ins(draft, node_find(entry, "by"), move) &&
	       read_severity(entry, move, loading->diag) &&
	       draft_read_duration(draft, node_find(entry, "within"), &move->has_deadline,
	                           &move->within) &&
	       node_read_flag(node_find(entry, "unprompted"), &move->is_unprompted, loading->diag);
}

static void
add_captures(struct arena *arena, struct move *move, const struct move *more)
{
	size_t count = move->capture_count + more->capture_count;
	struct capture *captures = arena_allocate(arena, count * sizeof *captures);

	for (size_t i = 0; i < count; i++)
		captures[i] = i < move->capture_count ? move->captures[i]
		                                      : more->captures[i - move->capture_count];
	move->captures = captures;
	move->capture_count = count;
}

static void
refine(struct draft *draft, struct move *move, const struct entry *entry)
{
	const struct move *more = &entry->move;

	move->at = more->at;
	move->guard = guard_join(draft->loading->protocol, move->guard, more->guard);
	add_captures(draft->loading->arena, move, more);
	if (more->has_deadline) {
		move->has_deadline = true;
		move->within = more->within;
	}
	if (node_find(entry->node, "severity") != NULL) {
		move->severity = more->severity;
		move->why = more->why;
	}
	if (node_find(entry->node, "unprompted") != NULL)
		move->is_unprompted = more->is_unprompted;
	if (node_find(entry->node, "example") != NULL)
		move->example = more->example;
}

/* A layer's rows stand before those of its bases, and put their rivals among them out. What an
 * embedded protocol has said of its own states, `any` leaves alone. */
static bool
place(struct draft *draft, struct draft_stage *stage, const struct entry *entry)
{
	struct stage_row row = { entry->move, entry->layer }, *rows = stage->rows.items;
	size_t own = 0, kept = 0;

	for (size_t i = 0; i < stage->rows.count; i++)
		if (entry->is_for_any && rows[i].layer == NULL &&
		    moves_compete(&rows[i].move, &row.move))
			return true;
	for (size_t i = 0; i < stage->rows.count; i++) {
		own += rows[i].layer == row.layer;
		if (rows[i].layer == row.layer || !moves_compete(&rows[i].move, &row.move))
			rows[kept++] = rows[i];
	}
	stage->rows.count = kept;
	if (row.move.to == STATE_SAME)
		row.move.to = stage->number;
	return draft_insert(draft, stage, own, row);
}

static bool
apply(struct draft *draft, struct draft_stage *stage, struct entry *entry)
{
	if (stage->number == 0 && entry->move.to == STATE_BACK)
		return node_fail(draft->loading->diag, node_find(entry->node, "to"),
		                 "there is no state before the first to go back to");
	if (entry->move.to != STATE_UNSAID)
		return place(draft, stage, entry);
	for (size_t i = 0; i < stage->rows.count; i++)
		if (moves_compete(&stage->rows.items[i].move, &entry->move)) {
			refine(draft, &stage->rows.items[i].move, entry);
			entry->refined++;
		}
	return true;
}

static bool
apply_in_states(struct draft *draft, struct entry *entry)
{
	const struct yaml_node *in = node_find(entry->node, "in");

	for (const struct yaml_node *name = node_first(in); name != NULL;
	     name = node_next(in, name)) {
		entry->is_for_any = node_is(name, "any");
		if (!entry->is_for_any && !apply(draft, draft_find(draft, name->text), entry))
			return false;
		for (size_t i = 0; entry->is_for_any && i < draft->stages.count; i++)
			if (draft->stages.items[i]->heeds_any &&
			    !apply(draft, draft->stages.items[i], entry))
				return false;
	}
	return true;
}

static bool
apply_from_senders(struct draft *draft, struct entry *entry, struct value act)
{
	const struct yaml_node *from = node_find(entry->node, "from");

	entry->move.act = act;
	if (!node_is(from, "either"))
		return draft_read_party(draft, from, &entry->move.from) &&
		       apply_in_states(draft, entry);
	entry->move.from = INITIATOR;
	if (!apply_in_states(draft, entry))
		return false;
	entry->move.from = PARTICIPANT;
	return apply_in_states(draft, entry);
}

static bool
apply_named(struct draft *draft, struct entry *entry, const struct yaml_node *name)
{
	if (!node_expect(name, NODE_TEXT, draft->loading->diag))
		return false;
	entry->refined = 0;
	if (node_is(name, "any")) {
		for (size_t i = 0; i < draft->acts.count; i++)
			if (!apply_from_senders(draft, entry, draft->acts.items[i]))
				return false;
	} else {
		struct value act = draft_act(draft, name->text, !draft->has_declared_acts);

		if (!value_exists(act))
			return draft_refuse_act(draft, name);
		if (!apply_from_senders(draft, entry, act))
			return false;
	}
	return entry->move.to != STATE_UNSAID || entry->refined > 0 ||
	       node_fail(draft->loading->diag, entry->node,
	                 "this move needs `to`, as there is no such `%s` for it to refine",
	                 name->text.bytes);
}

bool
draft_add_move(struct draft *draft, const struct yaml_node *entry, const struct yaml_node *layer)
{
	struct entry read = { .node = entry, .layer = layer };
	const struct yaml_node *acts = node_find(entry, "act");

	if (!draft_read_details(draft, entry, &read.move))
		return false;
	for (const struct yaml_node *name = node_first(acts); name != NULL;
	     name = node_next(acts, name))
		if (!apply_named(draft, &read, name))
			return false;
	return true;
}
