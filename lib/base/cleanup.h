/* cleanup.h - what must be undone even if the process is ended on the spot, by exhausted memory
 * or a closed pipe: a file that is half written, or a command that is running. */
#ifndef BASE_CLEANUP_H
#define BASE_CLEANUP_H

struct cleanup;

/* undo may be called on any thread, at any allocation or write, so it makes only system calls.
 * A few bytes stay allocated until the process ends. */
struct cleanup *cleanup_arm(void (*undo)(void *context), void *context);

/* Call it before the context dies. Accepts NULL. */
void cleanup_disarm(struct cleanup *cleanup);

/* Undoes all that is armed. The process must end next. */
void cleanup_run(void);

/* Has SIGPIPE do that, and then end the process as it would have. */
void cleanup_at_closed_pipe(void);

/* The same for SIGHUP, SIGINT and SIGTERM, unless they are ignored. Not with reprieve.h. */
void cleanup_at_interrupt(void);

#endif
