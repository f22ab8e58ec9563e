/* html_findings.c - the page's list of findings, cut to its room in the report's fair order. */
#include <inttypes.h>
#include <stdlib.h>

#include "draw/lettering.h"
#include "report/html.h"

/* The room, in bytes for each finding that the limit allows, of all texts and of all pictures. */
enum { TEXT_ROOM = 350, PICTURE_ROOM = 550, PATH_MAX_SHOWN = 200, MESSAGE_MAX_SHOWN = 600 };

/* Where a finding's markup lies in the list's two buffers. */
struct item {
	const struct excerpt *excerpt;
	size_t order, text_start, text_end, picture_start, picture_end;
};

struct list {
	ARRAY(struct item) items;
	struct buffer texts, pictures;
	size_t crowded_out; /* findings with no picture, for want of room */
	size_t unplaced;    /* and for want of an event */
	size_t *listed;     /* by a rule's index */
};

static void
write_place(struct buffer *out, const struct excerpt_place *place, struct span own_file)
{
	bool is_here = span_equal(place->file, own_file);

	if (!is_here)
		lettering_write_html(out, place->file, PATH_MAX_SHOWN);
	if (place->line > 0)
		buffer_format(out, "%s%" PRIu64, is_here ? "line " : ":", place->line);
	if (place->time.length > 0) {
		buffer_append_string(out, " at ");
		lettering_write_html(out, place->time, PATH_MAX_SHOWN);
	}
}

static void
write_text(struct buffer *out, const struct excerpt *excerpt)
{
	const char *kind = finding_kind_names[excerpt->kind], *separator = "; witnesses: ";

	buffer_format(out, "<b class='%s'>%s</b> <b>", kind, kind);
	lettering_write_html(out, excerpt->rule->summary.rule, PAGE_NAME_MAX);
	buffer_append_string(out, "</b> <code>");
	lettering_write_html(out, excerpt->key, MESSAGE_MAX_SHOWN);
	buffer_append_string(out, "</code> <span>");
	lettering_write_html(out, excerpt->message, MESSAGE_MAX_SHOWN);
	if (excerpt->count > 1)
		buffer_format(out, " (%" PRIu64 " times)", excerpt->count);
	buffer_append_string(out, "</span> <small>");
	write_place(out, &excerpt->arose, SPAN(""));
	for (size_t i = 0; i < excerpt->witness_count; i++) {
		const struct excerpt_place *witness = &excerpt->witnesses[i];

		if (witness->line == excerpt->arose.line &&
		    span_equal(witness->file, excerpt->arose.file))
			continue;
		buffer_append_string(out, separator);
		write_place(out, witness, excerpt->arose.file);
		separator = ", ";
	}
	buffer_append_string(out, "</small>");
}

static void
fill(struct list *list, struct page *page, const struct report *report)
{
	size_t scale = report->limit > report_html.limit ? report->limit : report_html.limit;

	for (size_t i = 0; i < report->chosen.count && list->texts.length / TEXT_ROOM < scale;
	     i++) {
		struct item item = { report->chosen.items[i], i, list->texts.length,
			             .picture_start = list->pictures.length };

		write_text(&list->texts, item.excerpt);
		if (page->has_log && list->pictures.length / PICTURE_ROOM >= scale)
			list->crowded_out++;
		else if (page->has_log)
			list->unplaced +=
			    !portrait_write(&list->pictures, &page->inquiry,
			                    page->inquiry.queries.items[page->first_drawn + i]);
		item.text_end = list->texts.length;
		item.picture_end = list->pictures.length;
		*ARRAY_PUSH(list->items) = item;
		list->listed[item.excerpt->rule->index]++;
	}
}

static int
compare_items(const void *left, const void *right)
{
	const struct item *a = left, *b = right;
	const struct report_rule *first = a->excerpt->rule, *second = b->excerpt->rule;

	if (first->fails != second->fails)
		return first->fails ? -1 : 1;
	if (first != second)
		return first->index < second->index ? -1 : 1;
	return a->order < b->order ? -1 : 1;
}

static void
write_omissions(struct buffer *out, const struct list *list, const struct report *report)
{
	if (list->items.count < report->records)
		buffer_format(
		    out,
		    "<p class='notice'>%" PRIu64 " of %" PRIu64 " findings are left out of "
		    "this list and its filter. Those that fail come first, and the rules take "
		    "turns. The counts above are of all.</p>\n",
		    report->records - list->items.count, report->records);
	if (list->crowded_out > 0)
		buffer_format(out,
		              "<p class='dim'>Pictures left out to keep the page small: %zu. "
		              "<code>acl-cat --to svg</code> draws any conversation.</p>\n",
		              list->crowded_out);
	if (list->unplaced > 0)
		buffer_format(
		    out,
		    "<p class='dim'>Findings with no picture, as their line is not that of one "
		    "event in the log: %zu.</p>\n",
		    list->unplaced);
}

/* It is hidden until the script, without which it could do nothing, shows it. */
static void
write_filter(struct buffer *out, const struct list *list, const struct report *report)
{
	buffer_append_string(out, "<div id='filter' hidden>\n<select id='rule' aria-label='Rule'>"
	                          "<option value=''>every rule\n");
	for (size_t i = 0; i < report->rules.count; i++) {
		const struct report_rule *rule = report->rules.items[i];

		if (list->listed[i] == 0)
			continue;
		buffer_format(out, "<option value='%zu'>", i);
		lettering_write_html(out, rule->summary.rule, PAGE_NAME_MAX / 2);
		buffer_format(out, " (%zu of %" PRIu64 ")\n", list->listed[i],
		              report_rule_records(rule));
	}
	buffer_append_string(out, "</select>\n<select id='kind' aria-label='Kind'>"
	                          "<option value=''>every kind");
	for (enum finding_kind kind = 0; kind < FINDING_KINDS; kind++)
		buffer_format(out, "<option>%s", finding_kind_names[kind]);
	buffer_append_string(out,
	                     "</select>\n<input id='text' type='search' aria-label='Text' "
	                     "placeholder='text, such as a key'>\n<output id='count'></output>\n"
	                     "</div>\n");
}

static void
write_item(struct buffer *out, const struct list *list, const struct item *item, bool is_open)
{
	const char *texts = list->texts.bytes, *pictures = list->pictures.bytes;
	bool has_picture = item->picture_end > item->picture_start;

	buffer_format(out, "<li data-rule='%zu'>", item->excerpt->rule->index);
	buffer_append_string(out, !has_picture ? "<p>"
	                          : is_open    ? "<details open><summary>"
	                                       : "<details><summary>");
	buffer_append(out, span_between(texts + item->text_start, texts + item->text_end));
	if (has_picture) {
		buffer_append_string(out, "</summary><div class='wide'>\n");
		buffer_append(out, span_between(pictures + item->picture_start,
		                                pictures + item->picture_end));
		buffer_append_string(out, "</div></details>");
	}
	buffer_append_byte(out, '\n');
}

void
page_write_findings(struct buffer *out, struct page *page, const struct report *report)
{
	if (report->chosen.count == 0)
		return;

	struct list list = { .listed = memory_zeroed(report->rules.count, sizeof *list.listed) };
	fill(&list, page, report);
	if (list.items.count > 1)
		qsort(list.items.items, list.items.count, sizeof *list.items.items, compare_items);
	buffer_append_string(out, "<h2>Findings</h2>\n");
	write_omissions(out, &list, report);
	write_filter(out, &list, report);
	buffer_append_string(out, "<ul id='findings'>\n");
	for (size_t i = 0; i < list.items.count; i++)
		write_item(out, &list, &list.items.items[i], i == 0);
	buffer_append_string(out, "</ul>\n");
	free(list.items.items);
	free(list.listed);
	buffer_free(&list.texts);
	buffer_free(&list.pictures);
}
