/* guide-plan.c - lead clients through what a service needs to know. */
#include "guide/console.h"
#include "guide/views.h"
#include "wiring/talk.h"

static const char examples[] =
    "  guide-plan convert-currency --interactive     be the client yourself\n"
    "  guide-plan plan.yaml --with pda.yaml >a.jsonl record a dialogue\n"
    "  guide-plan plan.yaml --replay a.jsonl         does the plan still say that?\n";

struct settings {
	const char *client, *with, *command_timeout;
	bool replays, interacts, lints, draws;
	struct provider_options provider;
};

/* NULL if the options go together. */
static const char *
misuse(const struct cli *cli, struct settings *settings)
{
	int modes = (settings->client != NULL) + (settings->with != NULL) + settings->replays +
	            settings->interacts + settings->lints + settings->draws;

	if (modes > 1)
		return "give one of --client, --with, --replay, --interactive, --lint and --dot";
	if (cli->state_path != NULL && modes > 0 && !settings->replays)
		return "--state is for the guide and --replay: this mode has nothing to go on from";
	if (!duration_parse_wall(span_of(settings->command_timeout),
	                         &settings->provider.command_milliseconds))
		return "--command-timeout takes a duration with its unit, such as 5s";
	if (cli->format == CLI_XML && (settings->replays || settings->lints))
		return "verdicts are written as text or json";
	if (settings->client != NULL)
		return NULL;
	if (cli->path_count == 0)
		return "name a plan: --list names the bundled ones";
	if (modes > 0 && !settings->replays && cli->path_count > 1U + settings->interacts)
		return "this mode takes one plan, and reads no file";
	return NULL;
}

/* False if a request got no result. */
static bool
follow(struct cli *cli, const struct settings *settings, const struct plan *plan)
{
	if (settings->with != NULL)
		return talk_as_client(cli, settings->with, plan, &settings->provider);
	if (settings->interacts)
		return console_run(plan, &settings->provider,
		                   cli->path_count > 0 ? cli->paths[0] : NULL, &cli->out,
		                   &cli->diag);
	if (settings->replays) {
		talk_replay(cli, plan, &settings->provider);
	} else if (settings->lints) {
		cli->verdict_options.quiet = true; /* there are no events to count */
		plan_lint(plan, cli_verdicts(cli, &cli->out));
		cli_count_as_read(cli);
	} else if (settings->draws) {
		plan_write_dot(&cli->out.buffer, plan);
	} else {
		talk_as_guide(cli, plan, &settings->provider);
	}
	return true;
}

static bool
run(struct cli *cli, struct settings *settings)
{
	const char *complaint = misuse(cli, settings);

	settings->provider.time_unit = cli->input.time_unit;
	if (complaint != NULL)
		return diag_error(&cli->diag, NOWHERE, "%s", complaint);
	if (settings->client != NULL)
		return talk_as_client(cli, settings->client, NULL, NULL);

	struct plan *plan = plan_load(cli->paths[0], cli->input.max_depth, &cli->diag);
	cli->paths++;
	cli->path_count--;

	bool is_met = plan != NULL && follow(cli, settings, plan);
	plan_free(plan);
	return is_met;
}

int
main(int argc, char **argv)
{
	struct settings settings = {
		.command_timeout = "30s",
		.provider = { .max_commands = 64,
		              .max_output = 16 << 20,
		              .max_calls = 100,
		              .max_memory = cli_default_max_memory() },
	};
	const struct option_row options[] = {
		{ 0, "client", "CLIENT", "be this client instead, with no plan",
		  .text = &settings.client },
		{ 0, "with", "CLIENT", "run both sides, and print the transcript",
		  .text = &settings.with },
		{ 0, "replay", NULL, "does the plan still say what a recording does?",
		  .flag = &settings.replays },
		{ 0, "interactive", NULL, "be the client yourself", .flag = &settings.interacts },
		{ 0, "lint", NULL, "find routes that cannot work", .flag = &settings.lints },
		{ 0, "dot", NULL, "draw the plan, for Graphviz", .flag = &settings.draws },
		{ 0, "max-commands", "N", .count = &settings.provider.max_commands },
		{ 0, "command-timeout", "DURATION", .text = &settings.command_timeout },
		{ 0, "max-output", "SIZE", .size = &settings.provider.max_output },
		{ 0, "max-calls", "N", .count = &settings.provider.max_calls },
		{ 0, "max-memory", "SIZE", .size = &settings.provider.max_memory },
		{ 0 },
	};
	const struct cli_tool tool = { "guide-plan",
		                       "Ask clients for what a service needs, by a plan.",
		                       examples,
		                       options,
		                       .bundled = "plans",
		                       .gives_verdicts = true,
		                       .writes_xml = true,
		                       .keeps_state = true,
		                       .operands = "PLAN [FILE]..." };
	struct cli cli;
	bool is_met = !cli_start(&cli, &tool, argc, argv) || run(&cli, &settings);
	int status = cli_finish(&cli);

	return status == STATUS_HELD && !is_met ? STATUS_VIOLATED : status;
}
