/* finding.c - say what went wrong, in a sentence that a person can act on. */
#include "temporal/duty.h"
#include "temporal/past.h"
#include "temporal/present.h"
#include "temporal/stage.h"
#include "term/prolog_writer.h"

enum { WITNESSES_MAX = 3 };

struct sentence {
	struct monitor *monitor;
	const struct rule *rule;
	struct buffer *text;
	struct naming naming;
	struct witness witnesses[WITNESSES_MAX];
	size_t witness_count;
	struct instant due;
	struct value awaited;
};

static void
say(struct sentence *sentence, const char *words)
{
	buffer_append_string(sentence->text, words);
}

static const struct wording *
wording_of(const struct sentence *sentence, const struct node *node)
{
	return graph_wording(&sentence->monitor->graph, sentence->rule, node);
}

static void
say_formula(struct sentence *sentence, struct edge edge)
{
	if (edge.node->text.length > 0 && !edge.negated) {
		buffer_append(sentence->text, edge.node->text);
		return;
	}

	const struct wording *wording = wording_of(sentence, edge.node);
	const struct formula *formula = wording->said[edge.negated];
	if (formula == NULL && wording->said[!edge.negated] != NULL) {
		say(sentence, "not ");
		formula = wording->said[!edge.negated];
	}
	if (formula == NULL)
		formula = wording->whole;

	bool has_brackets = formula->kind >= FORMULA_COUNT;
	size_t start = sentence->text->length;
	say(sentence, has_brackets ? "(" : "");
	formula_write(sentence->text, formula, &sentence->naming);
	say(sentence, has_brackets ? ")" : "");
	if (edge.node->variables == 0 && edge.node->kind == NODE_PATTERN && !edge.negated)
		edge.node->text =
		    arena_copy(&sentence->monitor->graph.arena,
		               span_between(sentence->text->bytes + start,
		                            sentence->text->bytes + sentence->text->length));
}

static bool
is_same_place(struct location a, struct location b)
{
	return a.path == b.path && a.line == b.line;
}

/* A place that is named is a witness too. */
static void
say_place(struct sentence *sentence, struct witness witness)
{
	location_mention(sentence->text, witness.at, sentence->witnesses[0].at);
	if (!is_same_place(witness.at, sentence->witnesses[0].at) &&
	    sentence->witness_count < WITNESSES_MAX)
		sentence->witnesses[sentence->witness_count++] = witness;
}

static void
say_bounds(struct sentence *sentence, const struct node *node)
{
	if (bounds_are_default(node->bounds))
		return;
	say(sentence, " within ");
	bounds_write(sentence->text, node->bounds);
}

/* A date is written in the zone of the event with which the duty arose. */
static void
say_deadline(struct sentence *sentence, const struct cause *cause)
{
	const struct node *node = cause->edge.node;
	struct instant time = sentence->witnesses[0].time.kind != INSTANT_NONE
	                          ? sentence->witnesses[0].time
	                          : sentence->monitor->first_time;
	moment due = cause->anchor + node->high + node->bounds.high_is_open,
	       whole = due / BILLION - (due % BILLION < 0);

	if (!node->bounds.has_high || time.kind == INSTANT_NONE || whole > INT64_MAX) {
		say_bounds(sentence, node);
		say(sentence, time.kind == INSTANT_NONE && node->bounds.has_high ? " steps" : "");
		return;
	}
	time.whole = (int64_t)whole;
	time.billionths = (int32_t)(due - whole * BILLION);
	if (cause->kind == CAUSE_DEADLINE)
		sentence->due = time;
	if (cause->kind == CAUSE_DEADLINE && node->right.node->kind == NODE_PATTERN &&
	    !node->right.negated)
		sentence->awaited = node->right.node->formula->pattern->name;
	say(sentence, node->bounds.high_is_open ? " before " : " by ");
	instant_write(sentence->text, time);
	if (node->low > 0)
		say_bounds(sentence, node);
}

static void
say_value(struct sentence *sentence, struct value value)
{
	say(sentence, " is ");
	if (value_exists(value))
		prolog_write(sentence->text, value);
	else
		say(sentence, "absent");
}

static void
say_operands(struct sentence *sentence, const struct node *node)
{
	struct monitor *monitor = sentence->monitor;
	const struct comparison *comparison = node->formula->comparison;
	const char *separator = ": ";

	for (size_t i = 0; i < comparison->field_count; i++, separator = ", ") {
		say(sentence, separator);
		buffer_append(sentence->text,
		              monitor->book->vocabulary.paths.items[comparison->fields[i]]);
		say_value(sentence, monitor->fields[comparison->fields[i]]);
	}
	for (struct node *count = node->right.node; count != NULL;
	     count = count->left.node, separator = ", ") {
		say(sentence, separator);
		say(sentence, "the ");
		say(sentence, count->kind == NODE_COUNT ? "count"
		              : count->formula->aggregate->function == AGGREGATE_NOW
		                  ? "time"
		                  : aggregation_names[count->formula->aggregate->function]);
		say_value(sentence, present_supplied(monitor, count));
	}
}

static void
say_missing_past(struct sentence *sentence, const struct node *node)
{
	if (edge_is(node->left, false)) {
		say(sentence, "not right after ");
		say_formula(sentence, node->right);
		say_bounds(sentence, node);
		return;
	}
	bool is_once = edge_is(node->left, true),
	     is_broken_by_event = node->left.negated && node->left.node->kind == NODE_PATTERN;
	if (!is_once && !is_broken_by_event) {
		say(sentence, "expected ");
		say_formula(sentence, node->left);
		say(sentence, " at every step since some ");
		say_formula(sentence, node->right);
		say_bounds(sentence, node);
		return;
	}
	say(sentence, "no ");
	say_formula(sentence, node->right);
	say_bounds(sentence, node);
	say(sentence, " before this");
	if (is_once)
		return;
	say(sentence, ", or none since the last ");
	say_formula(sentence, edge_not(node->left));
}

static void
say_forbidden_past(struct sentence *sentence, const struct node *node)
{
	struct monitor *monitor = sentence->monitor;
	const struct stretch *stretch = node->needs_witness && node->keeping != KEPT_IN_HISTORY
	                                    ? window_first(past_window(monitor, node), monitor->now)
	                                    : NULL;

	say(sentence, node->right.negated ? "expected " : "not allowed after ");
	say_formula(sentence, edge_flip(node->right, node->right.negated));
	say(sentence, edge_is(node->left, false) ? " at the step before"
	              : node->right.negated      ? " at every step so far"
	                                         : "");
	say_bounds(sentence, node);
	if (stretch != NULL) {
		say(sentence, " (see ");
		say_place(sentence, stretch->witness);
		say(sentence, ")");
	}
}

static bool
is_implication(const struct sentence *sentence, const struct node *conjunction)
{
	const struct formula *negation = wording_of(sentence, conjunction)->said[true];

	return negation != NULL && negation->kind == FORMULA_IMPLIES;
}

/* The least part of a formula that is to blame for its being false now. */
static struct edge
culprit_of(const struct sentence *sentence, struct edge edge)
{
	while (edge.node->kind == NODE_AND) {
		if (!edge.negated)
			edge = holds(sentence->monitor, edge.node->left) ? edge.node->right
			                                                 : edge.node->left;
		else if (is_implication(sentence, edge.node))
			edge = edge_not(edge.node->right);
		else
			break;
	}
	return edge;
}

static void
say_present(struct sentence *sentence, struct edge edge)
{
	bool is_live = !edge.node->has_future;

	edge = is_live ? culprit_of(sentence, edge) : edge;
	if (is_live && edge.node->kind == NODE_SINCE) {
		(edge.negated ? say_forbidden_past : say_missing_past)(sentence, edge.node);
		return;
	}
	if (edge.node->kind == NODE_TRUE) {
		say(sentence, "this must not happen");
		return;
	}

	bool is_forbidden = edge.negated && wording_of(sentence, edge.node)->said[false] != NULL;
	say(sentence, is_forbidden ? "" : "expected ");
	say_formula(sentence, edge_flip(edge, is_forbidden));
	say(sentence, is_forbidden ? " is not allowed" : "");
	if (is_live && edge.node->kind == NODE_COMPARISON)
		say_operands(sentence, edge.node);
}

static void
say_awaited(struct sentence *sentence, struct edge edge)
{
	if (edge.node->kind == NODE_TRUE)
		say(sentence, edge.negated ? "false" : "event");
	else
		say_formula(sentence, edge);
}

static void
say_interruption(struct sentence *sentence, const struct node *node)
{
	say(sentence, "expected ");
	if (edge_is(node->left, false)) {
		say_awaited(sentence, node->right);
		say(sentence, " next");
	} else {
		say_formula(sentence, node->left);
		say(sentence, " until ");
		say_awaited(sentence, node->right);
	}
	say_bounds(sentence, node);
}

static void
say_cause(struct sentence *sentence, struct cause cause)
{
	struct monitor *monitor = sentence->monitor;
	const struct node *node = cause.edge.node;

	if (cause.kind == CAUSE_PRESENT) {
		say_present(sentence, cause.edge);
	} else if (cause.kind == CAUSE_INTERRUPTION) {
		say_interruption(sentence, node);
	} else {
		say(sentence, cause.kind == CAUSE_END ? "the log ends while " : "no ");
		say_awaited(sentence, node->right);
		say(sentence, cause.kind != CAUSE_END      ? ""
		              : edge_is(node->left, false) ? " is still owed next"
		                                           : " is still owed");
		say_deadline(sentence, &cause);
	}
	if (monitor->has_ended) {
		say(sentence,
		    cause.kind == CAUSE_DEADLINE ? " (passed by the end of the log)" : "");
	} else if (!is_same_place(monitor_here(monitor).at, sentence->witnesses[0].at)) {
		say(sentence, cause.kind == CAUSE_DEADLINE ? " (passed at " : " (broken at ");
		say_place(sentence, monitor_here(monitor));
		say(sentence, ")");
	}
}

static void
add_to_key(struct arena *heap, struct value **end, struct span name, struct value value)
{
	if (value_exists(value))
		value_list_append(heap, end,
		                  value_pair(heap, ATOM("="), value_atom(heap, name), value));
}

static struct value
key_of(struct monitor *monitor, const struct watched_rule *rule)
{
	struct arena *heap = &monitor->workspace.heap;
	struct value key = NIL, *end = &key;

	for (size_t i = 0; i < monitor->traces.width; i++)
		add_to_key(heap, &end, monitor->key_names[i],
		           keyed_key(&monitor->traces, monitor->trace)[i]);
	for (uint64_t rest = rule->body.node->variables; rest != 0;) {
		size_t variable = variables_take(&rest);

		add_to_key(heap, &end, rule->rule->variable_names[variable],
		           monitor->bindings[variable]);
	}
	return key;
}

static void
report_in_words(struct monitor *monitor, const struct watched_rule *rule,
                const struct breach *breach)
{
	struct sentence sentence = { monitor,
		                     rule->rule,
		                     &monitor->text,
		                     { &monitor->book->vocabulary, rule->rule->variable_names,
		                       .bindings = monitor->bindings },
		                     { breach->arose },
		                     .witness_count = 1 };
	size_t mark = arena_position(&monitor->workspace.heap);

	monitor->text.length = 0;
	say_cause(&sentence, monitor->cause);
	monitor->options.report(
	    monitor->options.context,
	    &(struct finding){ breach->verdict, rule->rule->name, key_of(monitor, rule),
	                       breach->arose, buffer_span(&monitor->text), sentence.witnesses,
	                       sentence.witness_count, sentence.due, .awaited = sentence.awaited });
	arena_release(&monitor->workspace.heap, mark);
}

NEVER_INLINE void
finding_report(struct monitor *monitor, struct watched_rule *rule, const struct witness *arose,
               uint64_t step, enum verdict verdict)
{
	struct breach breach = { rule->rule,
		                 verdict,
		                 step,
		                 *arose,
		                 keyed_key(&monitor->traces, monitor->trace),
		                 monitor->bindings };

	/* After a fault a table may lack rows, or a comparison be false for want of an answer. */
	if (monitor->fault != NULL ||
	    (!rule->is_repeated && monitor->trace->slots[rule->slot] != NULL))
		return;
	if (!rule->is_repeated) /* a mark that can be freed as any other slot's window is */
		monitor->trace->slots[rule->slot] = window_of_flag();
	if (UNLIKELY(rule->stage != NULL) && stage_doubts(monitor, rule, step))
		breach.verdict = VERDICT_PENDING;
	*(breach.verdict == VERDICT_PENDING ? &rule->tally.pending : &rule->tally.violated) += 1;
	if (monitor->options.breach != NULL)
		monitor->options.breach(monitor->options.context, &breach);
	if (monitor->options.report != NULL)
		report_in_words(monitor, rule, &breach);
}
