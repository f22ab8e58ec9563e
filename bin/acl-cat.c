/* acl-cat.c - write a log in another format or order, or show how it is read. */
#include <stdlib.h>

#include "cli/cli.h"
#include "draw/album.h"
#include "event/repeats.h"
#include "event/survey.h"
#include "event/writer.h"
#include "temporal/selection.h"
#include "wiring/split.h"

/* Where events go: to the writer, album or survey, unless they are repeats or unwanted. */
struct sink {
	struct repeats *repeats;     /* NULL without --dedupe */
	struct selection *selection; /* NULL without --where */
	struct writer *writer;
	struct survey *survey;
	struct album *album;
};

static bool
take_event(void *context, const struct event *event)
{
	struct sink *sink = context;
	bool is_chosen = true;

	if (sink->repeats != NULL && repeats_is_copy(sink->repeats, event))
		return true;
	if (sink->selection != NULL && !selection_test(sink->selection, event, &is_chosen))
		return false;
	if (!is_chosen && sink->writer != NULL)
		writer_pass(sink->writer, event);
	if (!is_chosen)
		return true;
	if (sink->writer != NULL)
		return writer_write(sink->writer, event);
	if (sink->album != NULL)
		album_add(sink->album, event);
	else
		survey_add(sink->survey, event);
	return true;
}

static bool
choose(struct cli *cli, struct sink *sink, const struct option_list *conditions)
{
	if (conditions->uses.count > 0)
		sink->selection = selection_new(cli->input.zone, &cli->diag);
	for (size_t i = 0; i < conditions->uses.count; i++)
		if (!selection_add(sink->selection, conditions->uses.items[i].text))
			return false;
	return true;
}

/* projection has no paths. True if the input was read to its end. */
static bool
pour(struct cli *cli, struct sink *sink, struct projection projection)
{
	if (sink->selection != NULL)
		projection = selection_start(sink->selection, projection.roles);
	if (!cli_read(cli, &projection, take_event, sink))
		return false;
	if (sink->selection != NULL && output_flush(&cli->out))
		selection_report(sink->selection, cli->verdicts);
	return true;
}

static void
convert(struct cli *cli, struct sink *sink, const char *format)
{
	if ((sink->writer = writer_open(format, &cli->out, &cli->diag)) == NULL)
		return;
	pour(cli, sink, writer_projection(sink->writer));
	writer_close(sink->writer);
}

static void
describe(struct cli *cli, struct sink *sink)
{
	sink->survey = survey_new();
	cli->input.is_lenient = true;
	survey_write(&cli->out.buffer, sink->survey, pour(cli, sink, SURVEY_PROJECTION));
	survey_free(sink->survey);
}

static void
draw(struct cli *cli, struct sink *sink)
{
	if (pour(cli, sink, STEP_PROJECTION))
		album_write(&cli->out.buffer, sink->album, &cli->diag);
	album_free(sink->album);
}

static void
split(struct cli *cli, struct splitter_options shards, bool has_other_task)
{
	shards.prefix = shards.prefix != NULL ? shards.prefix : "shard-";
	if (shards.count == 0)
		diag_error(&cli->diag, NOWHERE, "--by and --prefix are for --split");
	else if (has_other_task)
		diag_error(&cli->diag, NOWHERE,
		           "--split writes every event as JSON, so it goes with none of --to, "
		           "--where, --dedupe and --describe");
	else
		split_run(cli, shards);
}

int
main(int argc, char **argv)
{
	static const char *const formats[] = { "json", "csv",     "terms", "fipa",
		                               "xml",  "monpoly", "svg",   "mermaid" };
	int format = 0;
	bool describing = false, deduping = false;
	size_t marked_line = 0;
	struct option_list conditions = { 0 };
	struct splitter_options shards = { 0 };
	const struct option_row options[] = {
		{ 0, "to", "json|csv|terms|fipa|xml|monpoly|svg|mermaid", "the first by default",
		  .choice = &format },
		{ 0, "mark", "LINE", "in a picture, mark this line's event as the fault",
		  .count = &marked_line },
		{ 'd', "describe", NULL, "show the format, fields, names and times",
		  .flag = &describing },
		{ 0, "where", "CONDITION", "keep the events for which it holds; repeatable",
		  .list = &conditions },
		{ 0, "dedupe", NULL, "drop the repeats that JADE's Sniffer lists",
		  .flag = &deduping },
		{ 0, "split", "N", "write N shards of whole keys; print the latest time",
		  .count = &shards.count },
		{ 0, "by", "FIELD[,FIELD]", "the key of --split", .text = &shards.by },
		{ 0, "prefix", "FILE", "shards are FILE0.jsonl and so on (default: shard-)",
		  .text = &shards.prefix },
		{ 0 },
	};
	const struct cli_tool tool = {
		.name = "acl-cat",
		.summary = "Write a log in another format or order, or show how it is read.",
		.examples = "  acl-cat --describe orders.csv\n"
			    "  acl-cat --sort monday.csv.gz tuesday.jsonl | jq .amount\n"
			    "  acl-cat --where 'place and .amount > 100' orders.csv\n"
			    "  acl-cat --to terms --sender clerk orders.csv\n",
		.options = options,
	};
	struct cli cli;

	if (cli_start(&cli, &tool, argc, argv)) {
		struct sink sink = { .repeats = deduping ? repeats_new() : NULL };

		if (shards.count > 0 || shards.by != NULL || shards.prefix != NULL) {
			split(&cli, shards,
			      format > 0 || describing || deduping || conditions.uses.count > 0);
		} else if (choose(&cli, &sink, &conditions)) {
			if (describing)
				describe(&cli, &sink);
			else if ((sink.album = album_new(formats[format], marked_line)) != NULL)
				draw(&cli, &sink);
			else
				convert(&cli, &sink, formats[format]);
		}
		selection_free(sink.selection);
		repeats_free(sink.repeats);
	}
	free(conditions.uses.items);
	return cli_finish(&cli);
}
