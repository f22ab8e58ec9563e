/* harness.c - run a tool's own main(), in this process, on files that are cut from one input.
 *
 * A target is two variables, which targets.bash sets: FUZZ_COMMANDS has a command on each line, and
 * FUZZ_FILES has names. An input's first byte picks the command, counting from '0'. The rest is the
 * text of each file, with form feeds between them. */
#include "harness.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/hash.h"
#include "base/output.h"
#include "verdict/verdict.h"

enum { WORDS_MAX = 32 };

/* The Makefile gives each main() these names. */
int main_acl_cat(int argc, char **argv), main_acl_check_ltl(int argc, char **argv),
    main_acl_fsm(int argc, char **argv), main_acl_run(int argc, char **argv),
    main_acl_tour(int argc, char **argv), main_guide_plan(int argc, char **argv),
    main_acl_report(int argc, char **argv);

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
 */

/* A plan names commands, and a mutated one may name any. In this program none can start. */
int
posix_spawnp(pid_t *id, const char *file, const posix_spawn_file_actions_t *actions,
             const posix_spawnattr_t *attributes, char *const arguments[], char *const variables[])
{
	(void)id, (void)file, (void)actions, (void)attributes, (void)arguments, (void)variables;
	return ENOENT;
}

/* To wait for the disk would take longer than all the rest. */
int
fsync(int fd)
{
	(void)fd;
	return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-non-const-parameter)
 */

static void
require(bool is_so)
{
	if (!is_so)
		abort();
}

static struct span
setting(const char *name)
{
	const char *text = getenv(name);

	require(text != NULL && *text != '\0');
	return span_of(text);
}

/* Saved state gets a right checksum, or no mutation would reach what is below it. */
static void
write_file(const char *path, struct span text)
{
	uint64_t checksum = htole64(hash_text(0, text));

	unlink(path);

	struct output file = { .fd = open(path, O_WRONLY | O_CREAT | O_EXCL, 0600) };
	buffer_append(&file.buffer, text);
	if (strcmp(path, "state") == 0)
		buffer_append(&file.buffer, (struct span){ (char *)&checksum, sizeof checksum });
	require(file.fd >= 0 && output_finish(&file) && close(file.fd) == 0);
}

static struct span
pick_command(uint8_t choice)
{
	struct span lines = setting("FUZZ_COMMANDS"), rest = lines;

	for (uint8_t skipped = choice - '0'; skipped > 0; skipped--) {
		span_take_until(&rest, '\n');
		if (rest.length == 0)
			rest = lines;
	}
	return span_take_until(&rest, '\n');
}

/* As it is about to exit, a tool closes stdout, and may leave signals blocked and a signalfd open.
 */
static int
run_tool(int count, char *const *words)
{
	static const struct {
		const char *name;
		int (*main)(int argc, char **argv);
	} tools[] = { { "acl-cat", main_acl_cat },      { "acl-check-ltl", main_acl_check_ltl },
		      { "acl-fsm", main_acl_fsm },      { "acl-run", main_acl_run },
		      { "acl-tour", main_acl_tour },    { "guide-plan", main_guide_plan },
		      { "acl-report", main_acl_report } };
	char *arguments[WORDS_MAX + 1] = { 0 };
	int status = -1, out = dup(STDOUT_FILENO);
	sigset_t blocked;

	require(count > 0 && out >= 0);
	memcpy(arguments, words, (size_t)count * sizeof *words);
	sigprocmask(SIG_BLOCK, NULL, &blocked);
	optind = 0;
	for (size_t i = 0; i < COUNT_OF(tools); i++)
		if (strcmp(tools[i].name, words[0]) == 0)
			status = tools[i].main(count, arguments);
	sigprocmask(SIG_SETMASK, &blocked, NULL);
	require(dup2(out, STDOUT_FILENO) >= 0);
	closefrom(out);
	require(status >= STATUS_HELD && status <= STATUS_TROUBLE);
	return status;
}

/* The word @ stands for the text of the first file. A command with --state ends in its log: it is
 * run again with --last in place of that, to load what it saved and close what is open. */
static void
run_command(struct span line, struct span first_text, struct arena *arena)
{
	char *words[WORDS_MAX];
	int count = 0;
	bool saves = false;

	while (line.length > 0 && count < WORDS_MAX) {
		struct span word = span_take_until(&line, ' ');

		saves |= span_equal(word, SPAN("--state"));
		words[count++] =
		    (char *)arena_copy(arena, span_equal(word, SPAN("@")) ? first_text : word)
			.bytes;
	}
	if (run_tool(count, words) != STATUS_TROUBLE && saves) {
		words[count - 1] = "--last";
		run_tool(count, words);
	}
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0)
		return 0;

	struct span texts = { (const char *)data + 1, size - 1 }, whole = texts;
	struct arena arena = { 0 };

	unlink("state");
	for (struct span names = setting("FUZZ_FILES"); names.length > 0;) {
		const char *path = arena_copy(&arena, span_take_until(&names, ' ')).bytes;

		write_file(path, names.length > 0 ? span_take_until(&texts, '\f') : texts);
	}
	run_command(pick_command(data[0]), span_take_until(&whole, '\f'), &arena);
	arena_free(&arena);
	return 0;
}
