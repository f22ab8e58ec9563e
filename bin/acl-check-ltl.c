/* acl-check-ltl.c - check a log against temporal rules. */
#include <stdlib.h>

#include "cli/cli.h"
#include "cli/shard.h"
#include "temporal/checker.h"
#include "temporal/rulebook.h"

static const char examples[] =
    "  acl-check-ltl -e 'always (ship -> once pay)' --by order orders.csv\n"
    "  acl-check-ltl -e 'G (ask(id: ?i) -> F[0,30s] reply(id: ?i))' log.jsonl\n"
    "  tail -f log.jsonl | acl-check-ltl -f rules.ltl --ordered\n";

struct settings {
	struct option_list rules;
	bool explains, negates;
	struct checker_options checker;
};

/* Goes on after a bad rule, so that one run shows them all. */
static bool
load(struct rulebook *book, const struct option_list *rules, struct diag *diag)
{
	if (rules->uses.count == 0)
		return diag_error(diag, NOWHERE,
		                  "there is no rule to check: give -e FORMULA or -f RULES");
	for (size_t i = 0; i < rules->uses.count; i++)
		if (rules->uses.items[i].letter == 'e')
			rulebook_add_expression(book, rules->uses.items[i].text, diag);
		else
			rulebook_load(book, rules->uses.items[i].text, diag);
	for (size_t i = 0; i < book->rules.count; i++)
		if (book->negates && !book->rules.items[i].is_typed)
			return diag_error(
			    diag, NOWHERE,
			    "--negate is for .mfotl files, and %.*s is from none: write `not` in it",
			    SPAN_ARGS(book->rules.items[i].name));
	return diag->errors == 0 &&
	       (book->rules.count > 0 ||
	        diag_error(diag, NOWHERE, "there are only definitions, and no rule to check"));
}

/* Tests turn off each way of saving work, to show that it changes no verdict. */
static void
read_environment(struct monitor_options *options)
{
	const char *words = getenv("ACLTOOLS_MONITOR");

	if (words == NULL)
		return;
	options->without_plans = strstr(words, "no-plans") != NULL;
	options->without_sleep = strstr(words, "no-sleep") != NULL;
	options->without_tables = strstr(words, "no-tables") != NULL;
}

static bool
step(void *checker, const struct event *event)
{
	return checker_step(checker, event);
}

static bool
step_printing(void *checker, const struct event *event)
{
	return checker_step_printing(checker, event);
}

static void
identify(void *checker, struct buffer *text)
{
	checker_identify(checker, text);
}

static void
archive(void *checker, struct archive *archive)
{
	checker_archive(checker, archive);
}

static void
check(struct cli *cli, struct checker *checker, const struct rulebook *book,
      const struct checker_options *options)
{
	bool prints = cli->format == CLI_MONPOLY;
	const struct projection *projection =
	    checker_start(checker, cli_verdicts(cli, prints ? &cli->err : &cli->out));
	struct shard shard = { options->by, options->monitor.ordered,
		               .handle = prints ? step_printing : step, .context = checker };

	for (size_t i = 0; i < book->rules.count; i++)
		shard.has_bounds |= book->rules.items[i].formula->has_bounds;
	if (!cli_resume(cli, (struct cli_memory){ checker, identify, archive }))
		return;

	bool is_read = shard_read(&shard, cli, projection);
	checker_end(checker,
	            !is_read            ? ENDING_BROKEN
	            : cli_suspends(cli) ? ENDING_SUSPENDED
	                                : ENDING_WHOLE,
	            cli->end_time);
	if (is_read)
		cli_suspend(cli);
	shard_free(&shard);
}

/* A bad --zone is left for the reader to report. */
static void
run(struct cli *cli, struct settings *settings)
{
	struct rulebook book = { .signature = cli->input.signature, .negates = settings->negates };
	struct checker *checker = NULL;

	settings->checker.monitor.time_unit = cli->input.time_unit;
	settings->checker.tuples = cli->format == CLI_MONPOLY ? &cli->out : NULL;
	settings->checker.is_open = cli->verdict_options.open;
	read_environment(&settings->checker.monitor);
	if (cli->format == CLI_MONPOLY && cli->verdict_options.baseline != NULL)
		diag_error(&cli->diag, NOWHERE,
		           "--to monpoly cannot mark a tuple as known: leave out --baseline");
	if (cli->format == CLI_MONPOLY && settings->checker.tells_why)
		diag_error(&cli->diag, NOWHERE,
		           "--to monpoly has no place for reasons: leave out --why");
	if (cli->input.zone != NULL)
		date_set_zone(&book.vocabulary.dates, cli->input.zone);
	if (load(&book, &settings->rules, &cli->diag))
		checker = checker_new(&book, settings->checker, &cli->diag);
	if (checker != NULL && settings->explains)
		checker_explain(checker, &cli->out.buffer);
	else if (checker != NULL)
		check(cli, checker, &book, &settings->checker);
	checker_free(checker);
	rulebook_free(&book);
}

int
main(int argc, char **argv)
{
	struct settings settings = { .checker.monitor = { .max_memory = cli_default_max_memory(),
		                                          .max_steps = MONITOR_MAX_STEPS } };
	const struct option_row options[] = {
		{ 'e', "formula", "FORMULA", "check this rule", .list = &settings.rules },
		{ 'f', "file", "RULES", "check the rules in this file", .list = &settings.rules },
		{ 0, "by", "FIELD[,FIELD]|none", "make a trace of each key (default: the case id)",
		  .text = &settings.checker.by },
		{ 0, "ordered", NULL, "time never runs backwards, even across keys",
		  .flag = &settings.checker.monitor.ordered },
		{ 0, "explain", NULL, "print the rules as understood, and stop",
		  .flag = &settings.explains },
		{ 0, "why", NULL, "show the events behind each finding",
		  .flag = &settings.checker.tells_why },
		{ 0, "lag", .flag = &settings.checker.monitor.prefers_lag },
		{ 0, "negate", .flag = &settings.negates },
		{ 0, "max-steps", "N", .count = &settings.checker.monitor.max_steps },
		{ 0, "max-memory", "SIZE", .size = &settings.checker.monitor.max_memory },
		{ 0 },
	};
	const struct cli_tool tool = {
		"acl-check-ltl",
		"Check a log against temporal rules, written as in acltools-formulae(5).",
		examples,
		options,
		.gives_verdicts = true,
		.keeps_state = true,
		.writes_monpoly = true
	};
	struct cli cli;

	if (cli_start(&cli, &tool, argc, argv))
		run(&cli, &settings);
	free(settings.rules.uses.items);
	return cli_finish(&cli);
}
