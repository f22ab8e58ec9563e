/* cleanup.c - the C library keeps the list. These two calls of its ABI are atexit() with an
 * argument, and a way to run just our part of the list: exit() would also tear down libraries
 * that another thread is using. */
#include "base/cleanup.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/memory.h"

/* NOLINTBEGIN(readability-identifier-naming) */
int __cxa_atexit(void (*function)(void *), void *argument, const void *owner);
void __cxa_finalize(const void *owner);
/* NOLINTEND(readability-identifier-naming) */

static const char ours = 0;

struct cleanup {
	void (*undo)(void *context); /* NULL once disarmed */
	void *context;
};

static void
run_one(void *armed)
{
	struct cleanup *cleanup = armed;

	if (cleanup->undo != NULL)
		cleanup->undo(cleanup->context);
	else
		free(cleanup);
}

struct cleanup *
cleanup_arm(void (*undo)(void *context), void *context)
{
	struct cleanup *cleanup = memory_allocate(sizeof *cleanup);

	*cleanup = (struct cleanup){ undo, context };
	if (__cxa_atexit(run_one, cleanup, &ours) != 0)
		memory_exhausted();
	return cleanup;
}

void
cleanup_disarm(struct cleanup *cleanup)
{
	if (cleanup != NULL)
		cleanup->undo = NULL;
}

void
cleanup_run(void)
{
	__cxa_finalize(&ours);
}

static void
end_by(int number)
{
	cleanup_run();
	raise(number);
}

void
cleanup_at_closed_pipe(void)
{
	sigaction(SIGPIPE,
	          &(struct sigaction){ .sa_handler = end_by, .sa_flags = (int)SA_RESETHAND }, NULL);
}

/* The first process of a container cannot be killed by itself, and so exits as a shell would say.
 */
static void
end_for_good(int number)
{
	sigset_t set;

	end_by(number);
	sigemptyset(&set);
	sigaddset(&set, number);
	pthread_sigmask(SIG_UNBLOCK, &set, NULL);
	_exit(128 + number);
}

void
cleanup_at_interrupt(void)
{
	static const int requests[] = { SIGHUP, SIGINT, SIGTERM };
	struct sigaction action = { .sa_handler = end_for_good, .sa_flags = (int)SA_RESETHAND },
			 old;

	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < COUNT_OF(requests); i++)
		if (sigaction(requests[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			sigaction(requests[i], &action, NULL);
}
