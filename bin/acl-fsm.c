/* acl-fsm.c - check messages against protocols. */
#include <stdlib.h>

#include "clause/examiner.h"
#include "protocol/agent.h"
#include "protocol/generator.h"
#include "protocol/views.h"
#include "wiring/checking.h"

static const char examples[] =
    "  acl-fsm traffic.acl                        each by the protocol it names\n"
    "  acl-fsm -p fipa-contract-net traffic.acl   and by this one if it names none\n"
    "  acl-fsm mcp.log                            MCP, A2A or tool calls\n"
    "  acl-fsm -p fipa-request --play participant -f responder.pl\n";

struct settings {
	struct checking_settings checking;
	bool table, dot, lint, as_fipa;
	struct generator_options generator;
	struct agent_options agent;
};

/* To load is all the lint that clauses have. */
static void
show_charter(struct cli *cli, const struct settings *settings, const char *name)
{
	struct charter *charter = charter_load(name, cli->input.max_depth, &cli->diag);

	if (charter != NULL && settings->table)
		charter_write_table(&cli->out.buffer, charter);
	cli_count_as_read(cli);
	charter_free(charter);
}

static void
show(struct cli *cli, const struct settings *settings)
{
	cli->verdict_options.quiet = true; /* there are no events to count */

	struct verdicts *verdicts = settings->lint ? cli_verdicts(cli, &cli->out) : NULL;
	if (settings->checking.protocols.uses.count == 0)
		diag_error(&cli->diag, NOWHERE,
		           "say which protocol with -p: --list names the bundled ones");
	for (size_t i = 0; i < settings->checking.protocols.uses.count; i++) {
		const char *name = settings->checking.protocols.uses.items[i].text;

		if (charter_is_named(name)) {
			show_charter(cli, settings, name);
			continue;
		}

		struct protocol *protocol = protocol_load(name, cli->input.max_depth, &cli->diag);
		if (protocol != NULL && settings->table)
			protocol_write_table(&cli->out.buffer, protocol);
		if (protocol != NULL && settings->dot)
			protocol_write_dot(&cli->out.buffer, protocol);
		if (protocol != NULL && settings->lint) {
			protocol_lint(protocol, verdicts);
			cli_count_as_read(cli);
		}
		protocol_free(protocol);
	}
}

static bool
answer(void *agent, const struct event *event)
{
	return agent_step(agent, event);
}

static void
play(struct cli *cli, struct settings *settings, struct protocol *protocol, struct post *post)
{
	struct projection projection = agent_projection();

	cli->verdict_options.allow_empty = true;
	cli_count_as_read(cli);
	settings->agent.referee = settings->checking.referee;

	struct agent *agent =
	    agent_new(protocol, &settings->agent, post, cli_verdicts(cli, &cli->err), &cli->diag);
	if (agent != NULL && ((agent_start(agent) && output_flush(&cli->out) &&
	                       cli_read(cli, &projection, answer, agent)) ||
	                      agent_is_done(agent)))
		agent_end(agent, cli->end_time);
	agent_free(agent);
}

static void
speak(struct cli *cli, struct settings *settings)
{
	struct post post = { &cli->out, .as_fipa = settings->as_fipa };
	struct protocol *protocol = protocol_load(settings->checking.protocols.uses.items[0].text,
	                                          cli->input.max_depth, &cli->diag);

	if (protocol != NULL && settings->agent.role != NULL) {
		play(cli, settings, protocol, &post);
	} else if (protocol != NULL) {
		generator_write(protocol, &settings->generator, &post, &cli->diag);
		protocol_free(protocol);
	}
	post_free(&post);
}

/* NULL if the options go together. */
static const char *
misuse(const struct cli *cli, const struct settings *settings)
{
	bool plays = settings->agent.role != NULL, generates = settings->generator.count > 0;

	if (cli->state_path != NULL &&
	    (plays || generates || settings->table || settings->dot || settings->lint))
		return "--state is for checking a log: not for --play, --generate, --table, --dot or --lint";
	if (!generates && (settings->generator.seed != NULL || settings->generator.plants_faults))
		return "--seed and --faults go with --generate";
	if (plays != (settings->agent.rules_path != NULL) ||
	    (!plays && settings->agent.name != NULL))
		return "--play ROLE needs -f AGENT.pl, and -f and --as need --play";
	if ((plays || generates || settings->dot) &&
	    checking_find_charter(&settings->checking.protocols) != NULL)
		return "a protocol of clauses cannot be drawn, played or generated from";
	if (!plays && !generates)
		return settings->as_fipa ? "--fipa goes with --generate or --play" : NULL;
	if ((plays && generates) || settings->table || settings->dot || settings->lint ||
	    settings->checking.coverage)
		return "--generate and --play each go with no other mode";
	return settings->checking.protocols.uses.count != 1 ? "give one protocol, with -p" : NULL;
}

static void
run(struct cli *cli, struct settings *settings)
{
	settings->checking.referee.time_unit = cli->input.time_unit;
	settings->checking.referee.input = &cli->input;
	settings->checking.referee.allow_empty = cli->verdict_options.allow_empty;
	settings->checking.referee.will_be_saved = cli_suspends(cli);
	if (misuse(cli, settings) != NULL)
		diag_error(&cli->diag, NOWHERE, "%s", misuse(cli, settings));
	else if (settings->agent.role != NULL || settings->generator.count > 0)
		speak(cli, settings);
	else if (settings->table || settings->dot || settings->lint)
		show(cli, settings);
	else
		checking_run(cli, &settings->checking);
}

int
main(int argc, char **argv)
{
	struct settings settings = { .agent.max_open = 100,
		                     .checking.referee.max_memory = cli_default_max_memory() };
	const struct option_row options[] = {
		{ 'p', "protocol", "PROTOCOL", "use it for its names, and for messages with none",
		  .list = &settings.checking.protocols },
		{ 0, "coverage", NULL, "print how often each move was made",
		  .flag = &settings.checking.coverage },
		{ 0, "messages", NULL, "print those of an MCP, A2A or tool-call log, flat",
		  .flag = &settings.checking.shows_messages },
		{ 0, "table", NULL, .flag = &settings.table },
		{ 0, "dot", NULL, .flag = &settings.dot },
		{ 0, "lint", NULL, .flag = &settings.lint },
		{ 0, "generate", "N", .count = &settings.generator.count },
		{ 0, "seed", "S", .text = &settings.generator.seed },
		{ 0, "faults", NULL, .flag = &settings.generator.plants_faults },
		{ 0, "play", "ROLE", .text = &settings.agent.role },
		{ 'f', "file", "AGENT.pl", .text = &settings.agent.rules_path },
		{ 0, "as", "NAME", .text = &settings.agent.name },
		{ 0, "max-open", "N", .count = &settings.agent.max_open },
		{ 0, "fipa", NULL, .flag = &settings.as_fipa },
		{ 0, "max-memory", "SIZE", .size = &settings.checking.referee.max_memory },
		{ 0 },
	};
	const struct cli_tool tool = { "acl-fsm",
		                       "Check messages against protocols, such as FIPA's.",
		                       examples,
		                       options,
		                       .bundled = "protocols",
		                       .gives_verdicts = true,
		                       .keeps_state = true };
	struct cli cli;

	if (cli_start(&cli, &tool, argc, argv))
		run(&cli, &settings);
	free(settings.checking.protocols.uses.items);
	return cli_finish(&cli);
}
