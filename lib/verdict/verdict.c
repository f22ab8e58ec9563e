/* verdict.c - count findings, hold back repeated warnings, and settle the exit status. */
#include "verdict/verdict.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "term/prolog_writer.h"
#include "verdict/accounts.h"
#include "verdict/baseline.h"
#include "verdict/doubt.h"
#include "verdict/finding.h"
#include "verdict/summary.h"

/* Past this many keys a rule's warnings are only counted, so that memory does not follow the log.
 */
enum { GATHERED_KEYS = 1000 };

struct rule {
	struct summary summary; /* first, so that a summary in the list is also its rule */
	uint64_t hash;
	struct map gathered;
	uint64_t unlisted; /* warnings that came under further keys */
};

struct gathered {
	struct span key;  /* as spell_key() gives it */
	struct span line; /* as far as finding_begin() goes */
	uint64_t count;
	bool is_known;
};

static bool
wants_colour(const struct output *out)
{
	const char *refusal = getenv("NO_COLOR");

	return (refusal == NULL || *refusal == '\0') && output_is_terminal(out);
}

struct verdicts *
verdicts_new(struct verdict_options options, struct output *out, struct diag *diag)
{
	struct verdicts *verdicts = memory_allocate(sizeof *verdicts);

	*verdicts = (struct verdicts){
		.options = options,
		.style = { diag->program, options.json, wants_colour(out) },
		.out = out,
		.diag = diag,
		.seed = hash_seed(),
		.end = &verdicts->first,
	};
	return verdicts;
}

void
verdicts_free(struct verdicts *verdicts)
{
	if (verdicts == NULL)
		return;
	for (struct summary *summary = verdicts->first; summary != NULL; summary = summary->next)
		map_free(&((struct rule *)summary)->gathered);
	map_free(&verdicts->rules);
	free(verdicts->gathered.items);
	buffer_free(&verdicts->footnotes);
	buffer_free(&verdicts->scratch);
	arena_free(&verdicts->arena);
	free(verdicts);
}

/* For rules and gathered warnings alike, which both begin with a span. */
static bool
has_text(const void *item, const void *text)
{
	return span_equal(*(const struct span *)item, *(const struct span *)text);
}

void
verdicts_apply_rulings(const struct verdicts *verdicts, struct summary *row)
{
	for (size_t i = 0; i < verdicts->options.ruling_count; i++)
		if (ruling_fits(&verdicts->options.rulings[i], row->rule))
			policy_override(&row->policy, verdicts->options.rulings[i].policy);
}

static struct rule *
rule_named(struct verdicts *verdicts, struct span name)
{
	uint64_t hash = hash_text(verdicts->seed, name);
	struct rule *rule = map_find(&verdicts->rules, hash, has_text, &name);

	if (rule != NULL)
		return rule;
	rule = arena_allocate(&verdicts->arena, sizeof *rule);
	*rule = (struct rule){ .summary.rule = arena_copy(&verdicts->arena, name), .hash = hash };
	verdicts_apply_rulings(verdicts, &rule->summary);
	map_add(&verdicts->rules, hash, rule);
	*verdicts->end = &rule->summary;
	verdicts->end = &rule->summary.next;
	return rule;
}

struct tally *
verdicts_tally(struct verdicts *verdicts, struct span rule)
{
	return &rule_named(verdicts, rule)->summary.tally;
}

void
verdicts_set_policy(struct verdicts *verdicts, struct span rule, struct policy policy)
{
	struct summary *row = &rule_named(verdicts, rule)->summary;

	row->policy = policy;
	verdicts_apply_rulings(verdicts, row);
}

/* A verdict, as the rule's severity has it. What is pending may yet be met, so it is no violation.
 */
static enum verdict
weigh(const struct summary *row, enum verdict verdict)
{
	if (row->policy.severity == GRAVITY_WARNING)
		return VERDICT_WARNING;
	return row->policy.severity == GRAVITY_VIOLATION && verdict == VERDICT_WARNING
	           ? VERDICT_VIOLATION
	           : verdict;
}

static uint64_t *
count_of(struct summary *row, enum verdict verdict, bool is_known)
{
	struct tally *tally = &row->tally;

	verdict = weigh(row, verdict);
	return is_known                       ? &tally->known
	       : verdict == VERDICT_VIOLATION ? &tally->violated
	       : verdict == VERDICT_PENDING   ? &tally->pending
	                                      : &tally->warned;
}

void
verdicts_count(struct verdicts *verdicts, struct span rule, enum verdict verdict, uint64_t count)
{
	struct summary *row = &rule_named(verdicts, rule)->summary;

	if (row->policy.severity != GRAVITY_OFF)
		*count_of(row, verdict, false) += count;
}

static bool
claim(struct verdicts *verdicts, const struct finding *finding)
{
	return verdicts->options.baseline != NULL &&
	       baseline_claim(verdicts->options.baseline, finding);
}

void
verdicts_begin_line(struct verdicts *verdicts, struct buffer *out, const struct summary *row,
                    struct finding finding, bool is_known)
{
	size_t mark = arena_position(&verdicts->arena);

	finding.verdict = weigh(row, finding.verdict);
	finding.key = finding_distinct_key(&verdicts->arena, finding.key);
	finding_begin(out, &finding, is_known, &verdicts->style);
	arena_release(&verdicts->arena, mark);
}

static void
end_line(struct verdicts *verdicts, uint64_t count)
{
	finding_end(&verdicts->out->buffer, count, &verdicts->style);
	output_done(verdicts->out);
}

void
verdicts_report(struct verdicts *verdicts, const struct finding *finding)
{
	struct summary *row = &rule_named(verdicts, finding->rule)->summary;
	bool is_known = claim(verdicts, finding);

	if (row->policy.severity == GRAVITY_OFF)
		return;
	++*count_of(row, finding->verdict, is_known);
	verdicts_begin_line(verdicts, &verdicts->out->buffer, row, *finding, is_known);
	end_line(verdicts, 0);
}

/* Bytes that are the same only for the same key. An atom, the usual case, is not quoted: a
 * byte that UTF-8 never uses ends each part, and tells whether it was one. */
static struct span
spell_key(struct buffer *out, struct value key)
{
	out->length = 0;
	for (; value_is_cons(key); key = value_argument(key, 1)) {
		for (size_t side = 0; side < 2; side++) {
			struct value part = value_argument(value_argument(key, 0), side);

			if (value_is_atom(part))
				buffer_append(out, value_text(&part));
			else
				prolog_write(out, part);
			buffer_append_byte(out, value_is_atom(part) ? '\xFE' : '\xFF');
		}
	}
	return buffer_span(out);
}

bool
verdicts_repeat(struct verdicts *verdicts, struct span rule, struct value key)
{
	struct rule *owner = rule_named(verdicts, rule);
	struct span spelling = spell_key(&verdicts->scratch, key);
	struct gathered *earlier =
	    map_find(&owner->gathered, hash_text(owner->hash, spelling), has_text, &spelling);

	if (owner->summary.policy.severity == GRAVITY_OFF)
		return true;
	if (earlier != NULL)
		earlier->count++;
	else if (owner->gathered.count == GATHERED_KEYS)
		owner->unlisted++;
	else
		return false;
	++*count_of(&owner->summary, VERDICT_WARNING, earlier != NULL && earlier->is_known);
	return true;
}

void
verdicts_gather(struct verdicts *verdicts, const struct finding *finding)
{
	if (verdicts_repeat(verdicts, finding->rule, finding->key))
		return;

	struct rule *owner = rule_named(verdicts, finding->rule);
	struct gathered *warning = arena_allocate(&verdicts->arena, sizeof *warning);
	struct buffer *scratch = &verdicts->scratch;

	warning->key = arena_copy(&verdicts->arena, spell_key(scratch, finding->key));
	scratch->length = 0;
	warning->is_known = claim(verdicts, finding);
	verdicts_begin_line(verdicts, scratch, &owner->summary, *finding, warning->is_known);
	warning->line = arena_copy(&verdicts->arena, buffer_span(scratch));
	warning->count = 1;
	map_add(&owner->gathered, hash_text(owner->hash, warning->key), warning);
	*ARRAY_PUSH(verdicts->gathered) = warning;
	++*count_of(&owner->summary, VERDICT_WARNING, warning->is_known);
}

void
verdicts_footnote(struct verdicts *verdicts, struct span text)
{
	buffer_append_printable(&verdicts->footnotes, text);
	buffer_append_byte(&verdicts->footnotes, '\n');
}

void
verdicts_allow_empty(struct verdicts *verdicts)
{
	verdicts->options.allow_empty = true;
}

static void
write_gathered(struct verdicts *verdicts)
{
	for (size_t i = 0; i < verdicts->gathered.count; i++) {
		const struct gathered *warning = verdicts->gathered.items[i];

		buffer_append(&verdicts->out->buffer, warning->line);
		end_line(verdicts, warning->count);
	}
	for (struct summary *summary = verdicts->first; summary != NULL; summary = summary->next) {
		uint64_t unlisted = ((struct rule *)summary)->unlisted;
		struct finding rest = { .verdict = VERDICT_WARNING,
			                .rule = summary->rule,
			                .key = NIL,
			                .message = SPAN("the same, under too many keys to list") };

		if (unlisted > 0) {
			verdicts_begin_line(verdicts, &verdicts->out->buffer, summary, rest, false);
			end_line(verdicts, unlisted);
		}
	}
}

/* A slip in a rule's name would leave the rule as it was, and say nothing. */
static void
check_ruling(struct verdicts *verdicts, const struct ruling *ruling)
{
	const struct summary *near = NULL;
	struct buffer text = { 0 };

	for (const struct summary *row = verdicts->first; row != NULL; row = row->next) {
		if (ruling_fits(ruling, row->rule)) {
			verdicts_see(verdicts, ruling->pattern);
			return;
		}
		if (span_resembles(ruling->pattern, row->rule))
			near = row;
	}
	buffer_format(&text, "--%s: no rule %.*s came up",
	              ruling->policy.has_tolerance ? "tolerate" : "severity",
	              SPAN_ARGS(ruling->pattern));
	if (near != NULL)
		buffer_format(&text, ": did you mean %.*s?", SPAN_ARGS(near->rule));

	struct span said = buffer_span(&text);
	struct finding warning = { VERDICT_WARNING, SPAN("unknown-rule"), NIL, .message = said };
	verdicts_doubt(verdicts, near != NULL
	                             ? (struct doubt){ ruling->pattern, .finding = &warning }
	                             : (struct doubt){ ruling->pattern, .note = said });
	buffer_free(&text);
}

/* One that counts no triggers has those of the protocol that it is part of, or else the events. */
static void
note_rate(struct verdicts *verdicts, struct summary *row, uint64_t events)
{
	const char *slash = memchr(row->rule.bytes, '/', row->rule.length);
	struct span whole = slash != NULL ? span_between(row->rule.bytes, slash) : row->rule;
	const struct rule *owner =
	    map_find(&verdicts->rules, hash_text(verdicts->seed, whole), has_text, &whole);

	if (row->tally.triggered == 0)
		row->tally.triggered =
		    slash != NULL && owner != NULL ? owner->summary.tally.triggered
		    : row->tally.violated + row->tally.pending + row->tally.warned > 0 ? events
										       : 0;
	summary_write_rate(&verdicts->footnotes, row, &verdicts->options);
}

static void
close_accounts(struct verdicts *verdicts, uint64_t events)
{
	if (verdicts->diag->errors == 0 && verdicts->options.baseline != NULL &&
	    !verdicts->options.is_part)
		baseline_warn_of_stale(verdicts->options.baseline, verdicts);
	for (size_t i = 0; i < verdicts->options.ruling_count && verdicts->diag->errors == 0; i++)
		check_ruling(verdicts, &verdicts->options.rulings[i]);
	write_gathered(verdicts);
	for (struct summary *row = verdicts->first; row != NULL; row = row->next)
		if (row->policy.has_tolerance)
			note_rate(verdicts, row, events);
}

static bool
has_failures(const struct verdicts *verdicts)
{
	for (const struct summary *row = verdicts->first; row != NULL; row = row->next)
		if (summary_fails(row, &verdicts->options))
			return true;
	return false;
}

static void
write_end(struct verdicts *verdicts, uint64_t events, uint64_t skipped, enum exit_status status)
{
	struct buffer *out = &verdicts->out->buffer;

	summary_write_json(out, verdicts->first);
	buffer_format(out, "{\"verdict\":\"end\",\"tool\":\"%s\",", verdicts->diag->program);
	buffer_format(out, "\"events\":%" PRIu64 ",\"skipped\":%" PRIu64 ",\"status\":%d%s%s}\n",
	              events, skipped, (int)status, verdicts->options.open ? ",\"open\":true" : "",
	              verdicts->options.strict ? ",\"strict\":true" : "");
}

static void
write_counts(struct verdicts *verdicts, uint64_t events, uint64_t skipped)
{
	struct buffer *out = &verdicts->diag->out->buffer;

	summary_write_table(out, verdicts->first);
	buffer_format(out, "%" PRIu64 " event%s", events, events == 1 ? "" : "s");
	if (skipped > 0)
		buffer_format(out, ", %" PRIu64 " skipped", skipped);
	if (verdicts->diag->errors > 0)
		buffer_append_string(out,
		                     "; the check is incomplete, because of the trouble above");
	buffer_append_byte(out, '\n');
}

/* Findings may be on stderr while stdout carries something else, whose loss is trouble too. */
static bool
flush_all(const struct verdicts *verdicts)
{
	struct output *before = verdicts->diag->before;
	bool whole = before == NULL || output_flush(before);

	return output_flush(verdicts->out) && whole;
}

enum exit_status
verdicts_finish(struct verdicts *verdicts, uint64_t events, uint64_t skipped)
{
	struct diag *diag = verdicts->diag;
	enum exit_status status = STATUS_TROUBLE;

	close_accounts(verdicts, events);
	if (events == 0 && diag->errors == 0 && !verdicts->options.allow_empty)
		diag_error(diag, NOWHERE,
		           "no event was checked: give --allow-empty if that is fine");
	if (flush_all(verdicts) && diag->errors == 0)
		status = has_failures(verdicts) ? STATUS_VIOLATED : STATUS_HELD;
	if (verdicts->options.json)
		write_end(verdicts, events, skipped, status);
	if (!flush_all(verdicts))
		return STATUS_TROUBLE;
	if (verdicts->options.quiet || (events == 0 && status == STATUS_TROUBLE))
		return status;
	if (!verdicts->options.json)
		write_counts(verdicts, events, skipped);
	buffer_append(&diag->out->buffer, buffer_span(&verdicts->footnotes));
	output_flush(diag->out);
	return status;
}
