/* drive.c - give a trial to the real parser and monitor, and gather their findings. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "temporal/monitor.h"
#include "temporal/rulebook.h"
#include "trial.h"

enum { TEXT_MAX = 24, UNREADABLE = -999 };

struct driver {
	struct arena paths; /* of loaded witnesses */
	const struct trial *trial;
	struct outcomes *outcomes;
	struct diag *diag;
	int step;            /* the place of its first entry */
	uint64_t first_open; /* as the monitor said before this step */

	/* Of the event in hand. Spoilt after it, to expose a monitor that keeps what it borrowed.
	 */
	struct arena arena;
	char texts[FIELDS + 2][TEXT_MAX];
};

static struct value
make_value(struct driver *driver, int number, char *text)
{
	if (number == ABSENT)
		return NO_VALUE;
	if (trial_value(driver->trial, number) < TEXT)
		return value_small(number);
	snprintf(text, TEXT_MAX, TEXT_FORMAT, number);
	return value_atom(&driver->arena, span_of(text));
}

/* The digits in text, as one number. */
static int
number_in(struct span text)
{
	int number = 0;

	for (size_t i = 0; i < text.length; i++)
		if (text.bytes[i] >= '0' && text.bytes[i] <= '9')
			number = number * 10 + text.bytes[i] - '0';
	return number;
}

static double
read_value(struct value value)
{
	if (value_is_integer(value))
		return (double)value_integer(value);
	if (value_is_float(value))
		return value_float(value);
	if (value_is_atom(value) && value_text(&value).bytes[0] == 'l')
		return TEXT + number_in(value_text(&value));
	return UNREADABLE;
}

static void
report(void *context, const struct finding *finding)
{
	struct driver *driver = context;
	struct outcome outcome = { .rule = number_in(finding->rule),
		                   .step = (int)finding->arose.at.line - 1,
		                   .pending = finding->verdict != VERDICT_VIOLATION,
		                   .reported = driver->step };
	int body;
	bool each_step = claim_body(&driver->trial->rules[outcome.rule], &body);

	for (int l = 0; l < LETTERS; l++)
		outcome.binding[l] = NOTHING;
	for (struct value key = finding->key; value_is_cons(key); key = value_argument(key, 1)) {
		struct value name = value_argument(value_argument(key, 0), 0);
		double number = read_value(value_argument(value_argument(key, 0), 1));
		const char *letter = strchr(VARIABLE_LETTERS, value_text(&name).bytes[0]);

		if (letter == NULL)
			outcome.key = (int)(number >= TEXT ? number - TEXT : number);
		else if (each_step) /* else any binding may stand for the trace's one finding */
			outcome.binding[letter - VARIABLE_LETTERS] = number;
	}
	*ARRAY_PUSH(driver->outcomes->list) = outcome;
}

static void
check_breach(void *context, const struct breach *breach)
{
	struct driver *driver = context;

	if (breach->step < driver->first_open)
		diag_error(driver->diag, breach->arose.at, "monitor_first_open() had passed this");
}

static bool
give_event(struct driver *driver, struct monitor *monitor, const struct vocabulary *vocabulary,
           int place)
{
	const struct trial *trial = driver->trial;
	const struct entry *entry = &trial->entries[place];
	struct value fields[FIELDS + NAMES] = { 0 }, arguments[FIELDS];
	struct value key = make_value(driver, entry->key, driver->texts[FIELDS]);
	struct event event = { .at = location_at("log", (uint64_t)driver->step + 1, 0),
		               .time = trial_instant(trial, entry->time),
		               .fields = fields,
		               .step_goes_on = trial_joins(trial, place + 1) };
	char *name = driver->texts[FIELDS + 1];

	for (int f = 0; f < FIELDS; f++) {
		arguments[f] = make_value(driver, entry->fields[f], driver->texts[f]);
		for (size_t p = 0; p < vocabulary->paths.count; p++)
			if (span_equal(vocabulary->paths.items[p],
			               (struct span){ &FIELD_LETTERS[f], 1 }))
				fields[p] = arguments[f];
	}
	if (entry->name != ABSENT) {
		snprintf(name, TEXT_MAX, "%s", trial_name(entry->name));
		event.roles[ROLE_NAME] = value_atom(&driver->arena, span_of(name));
		if (trial->positional)
			event.roles[ROLE_CONTENT] =
			    value_list(&driver->arena, FIELDS, arguments, NIL);
	}

	/* A lone event may go either way. */
	bool gathers =
	    event.step_goes_on || place > driver->step || (trial->crowded && entry->time % 3 == 0);
	bool taken = (gathers ? monitor_gather
	                      : monitor_step)(monitor, &(struct scene){ .event = &event }, &key);
	memset(driver->texts, '#', sizeof driver->texts);
	arena_release(&driver->arena, 0);
	return taken && (!gathers || event.step_goes_on || monitor_step_gathered(monitor));
}

static struct monitor *
make_monitor(struct driver *driver, const struct rulebook *book,
             const struct monitor_options *options)
{
	static const struct span key_name = { "k", 1 };
	struct monitor *monitor = monitor_new(book, options, driver->diag);

	if (monitor != NULL && driver->trial->keyed)
		monitor_set_key(monitor, &key_name, 1);
	return monitor;
}

static struct monitor *
reload(struct driver *driver, struct monitor *monitor, const struct rulebook *book,
       const struct monitor_options *options)
{
	struct archive saved = { 0 };

	monitor_suspend(monitor, (struct instant){ 0 });
	monitor_archive(monitor, &saved);
	monitor_free(monitor);

	struct archive loaded = { true, .unread = buffer_span(&saved.written),
		                  .lasting = &driver->paths };
	monitor = make_monitor(driver, book, options);
	monitor_archive(monitor, &loaded);
	if (saved.is_broken || loaded.is_broken || loaded.unread.length > 0)
		diag_error(driver->diag, NOWHERE, "what was saved could not be loaded");
	archive_free(&saved);
	archive_free(&loaded);
	return monitor;
}

/* Returns the monitor that it ends with. */
static struct monitor *
give_log(struct driver *driver, struct monitor *monitor, const struct rulebook *book,
         const struct monitor_options *options, bool reloads)
{
	const struct trial *trial = driver->trial;

	for (int place = 0; place < trial->entry_count; place++) {
		if (!give_event(driver, monitor, &book->vocabulary, place))
			return monitor;
		if (trial_joins(trial, place + 1))
			continue;
		driver->step = place + 1;
		if (reloads && place % (trial->entry_count / 8 + 1) == 0)
			monitor = reload(driver, monitor, book, options);
		if (driver->diag->errors > 0)
			return monitor;
		if (!trial->keyed && trial->entry_count < 10 * LONG_LOG)
			driver->first_open = monitor_first_open(monitor);
	}
	if (!trial->closed || monitor_step_beyond(monitor))
		monitor_end(monitor, trial_instant(trial, trial->end_time));
	return monitor;
}

static enum drive
monitor_log(struct driver *driver, const struct rulebook *book, unsigned mode)
{
	struct monitor_options options = { .ordered = driver->trial->ordered,
		                           .max_memory = (size_t)1 << 30,
		                           .sweeps_always =
		                               mode == RELOADED || mode == WITHOUT_SLEEP,
		                           .without_plans = mode & WITHOUT_PLANS,
		                           .without_sleep = mode & WITHOUT_SLEEP,
		                           .without_tables = mode & WITHOUT_TABLES,
		                           .context = driver,
		                           .breach = check_breach,
		                           .report = report };
	struct monitor *monitor = make_monitor(driver, book, &options);

	if (monitor == NULL)
		return DRIVE_REFUSED;
	for (size_t r = 0; driver->outcomes != NULL && r < book->rules.count; r++)
		driver->outcomes->lags[r] = monitor_lags(monitor, r);
	if (driver->outcomes != NULL)
		monitor = give_log(driver, monitor, book, &options, mode & RELOADED);
	monitor_free(monitor);
	arena_free(&driver->paths);
	return driver->diag->errors == 0 ? DRIVEN : DRIVE_STOPPED;
}

static void
read_back(int fd, struct buffer *out)
{
	char text[4096];
	ssize_t length = pread(fd, text, sizeof text, 0);

	buffer_append(out, length > 0 ? (struct span){ text, (size_t)length }
	                              : SPAN("the monitor failed, and did not say why\n"));
}

enum drive
trial_drive(const struct trial *trial, int first, int end, unsigned mode, struct outcomes *outcomes,
            struct buffer *errors)
{
	struct output messages = { .fd = memfd_create("messages", 0) };
	struct diag diag = { .program = "monitor-oracle", .out = &messages };
	struct driver driver = { .trial = trial, .outcomes = outcomes, .diag = &diag };
	struct rulebook book = { 0 };
	struct buffer text = { 0 };
	bool is_typed = trial->style == STYLE_SAFE;

	for (int rule = first; rule < end; rule++) {
		trial_write_definitions(&text, trial, rule);
		if (!is_typed)
			buffer_format(&text, "rule r%d: ", rule);
		trial_write_rule(&text, trial, rule);
		buffer_append_byte(&text, '\n');
	}

	struct source origin = { "typed", buffer_span(&text) };
	bool is_parsed =
	    is_typed ? rulebook_add_typed(&book, SPAN("r0"), origin.text, &origin, NULL, &diag)
		     : rulebook_add_expression(&book, buffer_string(&text), &diag);
	enum drive drive = is_parsed ? monitor_log(&driver, &book, mode) : DRIVE_UNPARSED;
	if (drive != DRIVEN)
		read_back(messages.fd, errors);
	rulebook_free(&book);
	buffer_free(&text);
	arena_free(&driver.arena);
	output_finish(&messages);
	close(messages.fd);
	return drive;
}
