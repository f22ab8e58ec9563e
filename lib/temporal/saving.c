/* saving.c - save and load a monitor's clock, traces, tables and counts. */
#include "temporal/saving.h"

#include "temporal/accumulator.h"
#include "temporal/delta.h"
#include "temporal/past.h"
#include "temporal/trace.h"

enum shape_of_window { NO_WINDOW, FLAG_WINDOW, OWN_WINDOW, WINDOW_SHAPES };

moment
archive_moment(struct archive *archive, moment time)
{
	enum { LOW_BITS = 62 };
	const int64_t most = INT64_C(1) << 60;
	int64_t high = archive_signed(archive, (int64_t)(time >> LOW_BITS));
	size_t low =
	    archive_index(archive, (uint64_t)time % ((size_t)1 << LOW_BITS), (size_t)1 << LOW_BITS);

	return archive_check(archive, high >= -most && high <= most)
	           ? (moment)high * ((moment)1 << LOW_BITS) + low
	           : 0;
}

struct node *
saving_node(struct saving *saving, const struct node *node)
{
	const struct graph *graph = &saving->monitor->graph;

	return graph->nodes.items[archive_index(saving->archive, node != NULL ? node->number : 0,
	                                        graph->nodes.count)];
}

static void
archive_window(struct saving *saving, const struct node *node, struct window **place)
{
	struct archive *archive = saving->archive;
	size_t shape = archive_index(archive,
	                             *place == NULL               ? NO_WINDOW
	                             : *place == window_of_flag() ? FLAG_WINDOW
	                                                          : OWN_WINDOW,
	                             WINDOW_SHAPES);

	if (shape == NO_WINDOW || !archive_check(archive, (shape == FLAG_WINDOW) == node->is_flag))
		return;
	if (shape == FLAG_WINDOW) {
		*place = window_of_flag();
		return;
	}
	if (*place == NULL) {
		window_push(place, &saving->monitor->memory.pool);
		(*place)->count = 0;
	}
	(*place)->endless =
	    (int64_t)archive_index(archive, (size_t)(*place)->endless, (size_t)1 << 59);
	for (size_t i = 0, count = archive_count(archive, (*place)->count);
	     i < count && !archive->is_broken; i++) {
		struct stretch *stretch =
		    archive->is_loading ? memset(window_push(place, &saving->monitor->memory.pool),
		                                 0, sizeof *stretch)
					: window_item(*place, i);

		stretch->from = archive_moment(archive, stretch->from);
		stretch->to = archive_moment(archive, stretch->to);
		if (node->needs_witness)
			stretch->witness = witness_archive(archive, stretch->witness);
	}
}

/* An aggregate's entries end in a quantity, which must be one that it would have taken. */
static void
archive_queue(struct saving *saving, struct node *node, enum queue queue)
{
	struct monitor *monitor = saving->monitor;
	struct archive *archive = saving->archive;
	const struct delta *last = monitor->trace->slots[node->queues + queue], *delta = last;
	bool has_quantity = delta_holds_quantities(node, queue);
	size_t width = variables_count(node->variables) + has_quantity;
	struct value values[VARIABLES_MAX];

	for (bool has_more = last != NULL; archive_flag(archive, has_more);
	     has_more = delta != last) {
		if (delta != NULL) {
			delta = delta->next;
			memcpy(values, delta->values, width * sizeof *values);
		}

		moment due = archive_moment(archive, delta != NULL ? delta->due : 0);
		unsigned kinds = (unsigned)archive_index(archive, delta != NULL ? delta->kinds : 0,
		                                         (GAINED | LOST) + 1);
		archive_bound(archive, values, width);
		if (archive->is_loading &&
		    archive_check(archive,
		                  !has_quantity || accumulator_takes(node->formula->aggregate,
		                                                     values[width - 1])))
			delta_enqueue(monitor, node, queue, due,
			              delta_new(monitor, kinds, values, width));
		archive_release(archive);
	}
}

static void
archive_trace(struct archive *archive, void *context, void *row)
{
	struct saving *saving = context;
	struct monitor *monitor = saving->monitor;
	struct trace *trace = monitor->trace = row;

	archive_enrol(archive, &saving->traces, trace);
	trace->now = archive_moment(archive, trace->now);
	trace->steps = archive_index(archive, trace->steps, (size_t)1 << 59);
	for (size_t i = 0; i < monitor->remembering.count; i++) {
		const struct node *node = monitor->remembering.items[i];

		if (node_is_past(node) && node->keeping == KEPT_IN_TRACE)
			archive_window(saving, node, (struct window **)&trace->slots[node->slot]);
	}
	for (const struct watched_rule *rule = monitor->rules;
	     rule < monitor->rules + monitor->rule_count; rule++)
		if (!rule->is_repeated && archive_flag(archive, trace->slots[rule->slot] != NULL))
			trace->slots[rule->slot] = window_of_flag();
	for (size_t i = 0; i < monitor->changing.count * QUEUE_COUNT; i++)
		archive_queue(saving, monitor->changing.items[i / QUEUE_COUNT],
		              (enum queue)(i % QUEUE_COUNT));
	if (monitor->keeps_history)
		saving_history(saving);
}

static void
archive_key(struct archive *archive, void *context, struct value *key)
{
	struct saving *saving = context;

	saving->monitor->trace =
	    archive_member(archive, &saving->traces,
	                   (void *)(uintptr_t)(archive->is_loading ? 0 : value_integer(key[0])));
	key[0] = trace_value(saving->monitor->trace);
	archive_bound(archive, key + 1, saving->node->table.width - 1);
}

static void
archive_row(struct archive *archive, void *context, void *row)
{
	struct saving *saving = context;
	struct monitor *monitor = saving->monitor;
	const struct node *node = saving->node;

	if (archive->is_loading)
		past_hold(monitor->trace, node);
	if (node->kind == NODE_AGGREGATE)
		accumulator_archive(row, node->formula->aggregate, archive, &monitor->memory,
		                    &monitor->workspace);
	else if (!node->is_flag)
		archive_window(saving, node, row);
}

/* The nodes are also told by their kinds, lest rules that read alike be monitored otherwise. */
static void
archive_tables(struct saving *saving)
{
	struct archive *archive = saving->archive;
	const struct graph *graph = &saving->monitor->graph;

	for (size_t i = 0; i < graph->nodes.count && !archive->is_broken; i++) {
		struct node *node = saving->node = graph->nodes.items[i];

		if (node->table.memory == NULL)
			continue;
		archive_check(archive, archive_number(archive, i) == i &&
		                           archive_number(archive, node->kind) == node->kind);
		node->sweep_at = archive_number(archive, node->sweep_at);
		archive_keyed(archive, &node->table,
		              (struct archived_rows){ saving, archive_key, archive_row });
	}
}

static struct tally
archive_tally(struct archive *archive, struct tally tally)
{
	tally.triggered = archive_number(archive, tally.triggered);
	tally.met = archive_number(archive, tally.met);
	tally.violated = archive_number(archive, tally.violated);
	tally.pending = archive_number(archive, tally.pending);
	return tally;
}

/* False if no step has been taken, and there is no more. */
static bool
archive_clock(struct monitor *monitor, struct archive *archive)
{
	size_t nodes = monitor->graph.nodes.count, slots = monitor->slot_count;

	if (!archive_check(archive, archive_number(archive, nodes) == nodes &&
	                                archive_number(archive, slots) == slots) ||
	    !archive_flag(archive, monitor->has_begun))
		return false;

	struct instant first = archive_instant(archive, monitor->first_time);
	if (archive->is_loading &&
	    !archive_check(archive, !archive->is_broken && trace_start_clock(monitor, first)))
		return false;
	monitor->has_begun = true;
	monitor->now = archive_moment(archive, monitor->now);
	monitor->latest = archive_moment(archive, monitor->latest);
	monitor->step = archive_index(archive, monitor->step, (size_t)1 << 59);
	monitor->serial = archive_number(archive, monitor->serial);
	monitor->sweep_at = archive_number(archive, monitor->sweep_at);
	monitor->are_shuffled = archive_flag(archive, monitor->are_shuffled);
	return true;
}

static void
archive_behind(struct saving *saving)
{
	struct monitor *monitor = saving->monitor;
	struct archive *archive = saving->archive;

	for (const struct link *link = monitor->behind; archive_flag(archive, link != NULL);
	     link = link != NULL ? link->next : NULL) {
		struct trace *trace =
		    archive_member(archive, &saving->traces,
		                   link != NULL ? ((const struct history *)link)->trace : NULL);

		if (!archive->is_loading)
			continue;
		if (trace == NULL || trace->history == NULL || trace->history->is_behind) {
			archive_check(archive, false);
		} else {
			trace->history->is_behind = true;
			trace->holdings++;
			monitor->behind =
			    chain_insert(monitor->behind, &trace->history->link, NULL);
		}
	}
}

void
monitor_archive(struct monitor *monitor, struct archive *archive)
{
	struct saving saving = { .monitor = monitor, .archive = archive };

	if (!archive_clock(monitor, archive))
		return;
	for (size_t i = 0; i < monitor->rule_count; i++) {
		struct watched_rule *rule = &monitor->rules[i];
		struct tally told = archive_tally(archive, monitor_total(monitor, i));

		rule->earlier = archive->is_loading ? told : rule->earlier;
		rule->tally = archive_tally(archive, rule->tally);
	}
	archive_keyed(archive, &monitor->traces,
	              (struct archived_rows){ &saving, .row = archive_trace });
	archive_behind(&saving);
	archive_tables(&saving);
	saving_duties(&saving);

	/* Without a key, a step does not look for its trace. */
	monitor->trace = NULL;
	if (monitor->traces.width == 0 && archive_check(archive, saving.traces.members.count == 1))
		monitor->trace = saving.traces.members.items[0];
	roll_free(&saving.traces);
	roll_free(&saving.families);
}
