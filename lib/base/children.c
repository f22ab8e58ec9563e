/* children.c - queue commands, and serve the pipes of those that run from one poll().
 *
 * A handler may kill any child, so one that is gone is not freed until children_attend() ends. */
#include "base/children.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/cleanup.h"
#include "base/clock.h"
#include "base/process.h"
#include "base/reprieve.h"
#include "base/scan.h"

enum { BLOCK_SIZE = 64 * 1024, GRACE_MILLISECONDS = 500 };

enum stage { WAITING, RUNNING, PARTING, GONE, STAGE_COUNT };

struct child {
	TAILQ_ENTRY(child) link;
	struct children *children;
	enum stage stage;
	struct child_order order;
	struct process process;
	int64_t deadline;
	struct buffer input, output;
	size_t written; /* of input */
	size_t said;    /* in all */
};

struct children {
	struct child_handlers handlers;
	size_t at_once, max_output;
	TAILQ_HEAD(, child) lists[STAGE_COUNT];
	size_t counts[STAGE_COUNT];
	bool is_attending;
	bool is_starved; /* the system has no room for another until one has gone */
	struct reprieve reprieve;
	struct cleanup *cleanup; /* from the first launch on */
	ARRAY(struct pollfd) polls;
	ARRAY(struct child *) polled; /* whose each of those is, or NULL */
};

static struct child *
first_at(const struct children *children, enum stage stage)
{
	return TAILQ_FIRST(&children->lists[stage]);
}

static void
enter(struct child *child, enum stage stage)
{
	child->stage = stage;
	TAILQ_INSERT_TAIL(&child->children->lists[stage], child, link);
	child->children->counts[stage]++;
}

static void
move(struct child *child, enum stage stage)
{
	TAILQ_REMOVE(&child->children->lists[child->stage], child, link);
	child->children->counts[child->stage]--;
	enter(child, stage);
}

/* One that converses may be a guide like us, and needs a moment to end its own commands. */
static void
retire(struct child *child)
{
	bool lives = child->stage == RUNNING && child->process.id != 0;

	if (lives && child->order.converses) {
		kill(-child->process.id, SIGTERM);
		child->deadline = clock_milliseconds() + GRACE_MILLISECONDS;
	} else if (lives) {
		process_stop(&child->process);
	}
	if (child->stage == RUNNING)
		process_close(&child->process.output);
	child->children->is_starved = false;
	move(child, lives && child->order.converses ? PARTING : GONE);
}

static void
end_partings(struct children *children, bool waits)
{
	for (struct child *child = first_at(children, PARTING), *next; child != NULL;
	     child = next) {
		struct pollfd ending = { child->process.ending, POLLIN, 0 };
		int64_t left = child->deadline - clock_milliseconds();

		next = TAILQ_NEXT(child, link);
		if (left <= 0 || poll(&ending, 1, waits ? (int)left : 0) > 0 || waits) {
			process_stop(&child->process);
			move(child, GONE);
		}
	}
}

static void
tidy(struct children *children)
{
	end_partings(children, false);
	for (struct child *child = first_at(children, GONE), *next; child != NULL; child = next) {
		next = TAILQ_NEXT(child, link);
		buffer_free(&child->input);
		buffer_free(&child->output);
		free(child);
	}
	TAILQ_INIT(&children->lists[GONE]);
	children->counts[GONE] = 0;
	if (children->counts[RUNNING] + children->counts[PARTING] == 0)
		reprieve_end(&children->reprieve);
}

static void
retire_all(struct children *children, enum stage stage)
{
	while (children->counts[stage] > 0)
		retire(first_at(children, stage));
}

static void
end(struct child *child, enum child_fate fate, int code)
{
	const struct child_handlers *handlers = &child->children->handlers;

	retire(child);
	if (child->order.converses)
		child->output.length = 0;
	handlers->ended(handlers->context, child->order.owner, fate, code,
	                scan_pad(&child->output));
}

static void
feed(struct child *child)
{
	struct buffer *input = &child->input;
	ssize_t count = 0;

	if (input->length > 0)
		count =
		    process_write(&child->process, (struct span){ input->bytes + child->written,
		                                                  input->length - child->written });
	if (count < 0 && errno == EAGAIN)
		return;
	if (count < 0 ||
	    ((child->written += (size_t)count) == input->length && !child->order.converses)) {
		process_close(&child->process.input);
		buffer_free(input);
	} else if (child->written > input->length / 2) {
		input->length -= child->written;
		memmove(input->bytes, input->bytes + child->written, input->length);
		child->written = 0;
	}
}

/* Hands on each whole line. There is no newline before `from`. */
static void
tell_lines(struct child *child, size_t from)
{
	const struct child_handlers *handlers = &child->children->handlers;
	struct buffer *output = &child->output;
	size_t length = scan_pad(output).length;
	char *start = output->bytes, *stop = start + length, *newline;

	for (char *at = start + from;
	     child->stage == RUNNING && (newline = memchr(at, '\n', (size_t)(stop - at))) != NULL;
	     at = start = newline + 1) {
		*newline = '\0';
		handlers->line(handlers->context, child->order.owner, span_between(start, newline));
	}
	output->length = (size_t)(stop - start);
	if (start > output->bytes)
		memmove(output->bytes, start, output->length);
}

/* Takes one block, so that a flood cannot keep the others waiting. True if there may be more. */
static bool
hear(struct child *child)
{
	struct buffer *output = &child->output;
	size_t from = output->length, room = child->children->max_output - child->said;
	ssize_t count = read(child->process.output, buffer_reserve(output, BLOCK_SIZE), BLOCK_SIZE);

	if (count <= 0) {
		if (count == 0 || errno != EAGAIN)
			process_close(&child->process.output);
		return false;
	}
	output->length += (size_t)count < room ? (size_t)count : room;
	child->said += output->length - from;
	if (child->order.converses)
		tell_lines(child, from);
	if (child->stage == RUNNING && (size_t)count > room)
		end(child, CHILD_TOO_WORDY, 0);
	return child->stage == RUNNING;
}

/* All that it wrote is in the pipe by now, so the pipe's end, which another may hold off, is not
 * waited for. */
static void
see_off(struct child *child)
{
	int status = process_stop(&child->process);

	while (child->process.output >= 0 && hear(child))
		continue;
	if (child->stage == RUNNING && child->order.converses && child->output.length > 0) {
		buffer_append_byte(&child->output, '\n');
		tell_lines(child, 0);
	}
	if (child->stage != RUNNING)
		return;
	if (WIFSIGNALED(status))
		end(child, CHILD_SIGNALLED, WTERMSIG(status));
	else
		end(child, CHILD_EXITED, WEXITSTATUS(status));
}

static bool
can_launch(const struct children *children)
{
	return children->counts[WAITING] > 0 && children->counts[RUNNING] < children->at_once &&
	       !children->is_starved;
}

/* There is no time for grace, but one that converses still gets the signal that it can act on. */
static void
kill_running(void *context)
{
	for (struct child *child = first_at(context, RUNNING); child != NULL;
	     child = TAILQ_NEXT(child, link))
		if (child->process.id != 0)
			kill(-child->process.id, child->order.converses ? SIGTERM : SIGKILL);
}

static void
launch(struct child *child)
{
	struct children *children = child->children;
	int64_t allowed = child->order.milliseconds;
	int error = reprieve_begin(&children->reprieve);

	if (children->cleanup == NULL)
		children->cleanup = cleanup_arm(kill_running, children);
	if (error == 0)
		error = process_start(&child->process, child->order.arguments, child->order.folder);
	if (error == 0) {
		if (allowed == 0 ||
		    __builtin_add_overflow(clock_milliseconds(), allowed, &child->deadline))
			child->deadline = INT64_MAX;
		move(child, RUNNING);
		feed(child);
	} else if (children->counts[RUNNING] > 0 &&
	           (error == EMFILE || error == ENFILE || error == EAGAIN)) {
		children->is_starved = true;
	} else {
		end(child, CHILD_NOT_STARTED, error);
	}
}

/* Orders that fail take no place, so their number is capped for the others to be served. */
static void
launch_some(struct children *children)
{
	for (size_t i = 0; i < children->at_once && can_launch(children); i++)
		launch(first_at(children, WAITING));
}

static void
watch(struct children *children, struct child *child, int fd, short events)
{
	if (fd < 0)
		return;
	*ARRAY_PUSH(children->polls) = (struct pollfd){ fd, events, 0 };
	*ARRAY_PUSH(children->polled) = child;
}

/* fd comes first, unless it is -1. Returns the milliseconds to the first deadline, or -1. */
static int
watch_all(struct children *children, int fd)
{
	int64_t first = INT64_MAX, now = clock_milliseconds();
	struct child *child;

	children->polls.count = children->polled.count = 0;
	watch(children, NULL, fd, POLLIN);
	if (children->reprieve.is_on)
		watch(children, NULL, children->reprieve.alarm, POLLIN);
	for (child = first_at(children, RUNNING); child != NULL; child = TAILQ_NEXT(child, link)) {
		if (child->input.length > 0)
			watch(children, child, child->process.input, POLLOUT);
		watch(children, child, child->process.output, POLLIN);
		watch(children, child, child->process.ending, POLLIN);
		first = child->deadline < first ? child->deadline : first;
	}
	if ((child = first_at(children, PARTING)) != NULL) {
		watch(children, child, child->process.ending, POLLIN);
		first = child->deadline < first ? child->deadline : first;
	}
	if (first == INT64_MAX)
		return -1;
	return first <= now ? 0 : first - now > INT_MAX ? INT_MAX : (int)(first - now);
}

static void
serve(struct children *children, struct child *child, struct pollfd polled, int64_t now)
{
	if (child == NULL) {
		if (polled.revents != 0) {
			retire_all(children, RUNNING);
			end_partings(children, true);
			reprieve_end(&children->reprieve);
		}
	} else if (child->stage != RUNNING) {
		return;
	} else if (polled.fd == child->process.ending) {
		if (polled.revents != 0)
			see_off(child);
		else if (now >= child->deadline)
			end(child, CHILD_TOO_SLOW, 0);
	} else if (polled.revents != 0) {
		if (polled.fd == child->process.output)
			hear(child);
		else
			feed(child);
	}
}

bool
children_attend(struct children *children, int fd, bool waits)
{
	children->is_attending = true;
	launch_some(children);

	int patience = watch_all(children, fd);
	if (!waits || children->counts[GONE] > 0 || can_launch(children) ||
	    (fd < 0 && children_count(children) == 0))
		patience = 0;

	struct pollfd *polls = children->polls.items;
	bool polled =
	    children->polls.count > 0 && poll(polls, children->polls.count, patience) >= 0;
	int64_t now = clock_milliseconds();
	for (size_t i = fd >= 0; polled && i < children->polls.count; i++)
		serve(children, children->polled.items[i], polls[i], now);
	launch_some(children);
	children->is_attending = false;
	tidy(children);
	return polled && fd >= 0 && polls[0].revents != 0;
}

struct children *
children_new(struct child_handlers handlers, size_t at_once, size_t max_output)
{
	struct children *children = memory_zeroed(1, sizeof *children);

	children->handlers = handlers;
	children->at_once = at_once > 0 ? at_once : 1;
	children->max_output = max_output;
	for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
		TAILQ_INIT(&children->lists[stage]);
	return children;
}

void
children_free(struct children *children)
{
	if (children == NULL)
		return;
	retire_all(children, RUNNING);
	retire_all(children, WAITING);
	end_partings(children, true);
	tidy(children);
	cleanup_disarm(children->cleanup);
	free(children->polls.items);
	free(children->polled.items);
	free(children);
}

struct child *
children_start(struct children *children, const struct child_order *order)
{
	struct child *child = memory_zeroed(1, sizeof *child);

	child->children = children;
	child->order = *order;
	enter(child, WAITING);
	child_write(child, order->input);
	return child;
}

void
child_write(struct child *child, struct span text)
{
	if (child->stage == WAITING || (child->stage == RUNNING && child->process.input >= 0))
		buffer_append(&child->input, text);
}

void
child_kill(struct child *child)
{
	struct children *children = child->children;

	retire(child);
	if (!children->is_attending)
		tidy(children);
}

size_t
children_count(const struct children *children)
{
	return children->counts[WAITING] + children->counts[RUNNING] + children->counts[PARTING];
}
