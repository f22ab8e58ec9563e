/* embed.c - check the log on stdin against the rules in calls.ltl. */
#include "event/reader.h"
#include "temporal/checker.h"
#include "temporal/rulebook.h"

int
main(void)
{
	struct output out = { .fd = 1 }, err = { .fd = 2 };
	struct diag diag = { .program = "embed", .out = &err };
	struct verdicts *verdicts = verdicts_new((struct verdict_options){ 0 }, &out, &diag);
	struct checker_options options = { .monitor.max_memory = 1 << 30 };
	struct rulebook book = { 0 };
	struct checker *checker;
	struct reader *reader;
	const struct event *event;

	if (!rulebook_load(&book, "calls.ltl", &diag) ||
	    !(checker = checker_new(&book, options, &diag)) ||
	    !(reader = reader_open(NULL, 0, &(struct reader_options){ 0 },
	                           checker_start(checker, verdicts), NULL, &diag)))
		return STATUS_TROUBLE;
	while (reader_next(reader, &event) == READ_EVENT && checker_step(checker, event))
		continue;
	checker_end(checker, diag.errors > 0 ? ENDING_BROKEN : ENDING_WHOLE, (struct instant){ 0 });
	return (int)verdicts_finish(verdicts, reader_counts(reader).events, 0);
}
