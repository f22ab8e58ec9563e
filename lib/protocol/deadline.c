/* deadline.c - when a conversation's next message is due, and what happens if it is late. */
#include "base/number.h"
#include "protocol/refereeing.h"
#include "term/prolog_writer.h"

/* FIPA writes ten seconds from now as +00000000T000010000. Years and months have no length. */
static bool
read_relative(const char *text, struct instant now, struct instant *due)
{
	int64_t days, clock;

	if (strlen(text) < 18 || text[8] != 'T' || now.kind != INSTANT_DATE ||
	    !integer_parse((struct span){ text, 8 }, &days) ||
	    !integer_parse((struct span){ text + 9, 9 }, &clock) || days < 0 || days > 99 ||
	    clock < 0)
		return false;

	int64_t seconds =
	    ((days * 24 + clock / 10000000) * 60 + clock / 100000 % 100) * 60 + clock / 1000 % 100;
	return instant_add(now,
	                   (struct duration){ seconds, (int32_t)(clock % 1000 * 1000000), true },
	                   UNIT_S, due) == NULL;
}

static bool
read_reply_by(struct referee *referee, const struct message *message, struct instant *due)
{
	struct buffer *text = &referee->complaints.text;

	text->length = 0;
	prolog_write_plain(text, message->reply_by);
	if (*buffer_string(text) == '+')
		return read_relative(buffer_string(text) + 1, message->where.time, due);
	return date_read(&referee->dates, (struct span){ buffer_string(text), text->length },
	                 due) == DATE_READ &&
	       due->kind == message->where.time.kind;
}

bool
deadline_set(struct referee *referee, struct conversation *conversation, const struct move *move,
             const struct message *message)
{
	const struct protocol *protocol = conversation->standing.protocol;
	const struct state *state = &protocol->states.items[conversation->standing.state];
	bool is_by_move = move != NULL && move->has_deadline,
	     has_limit = is_by_move || state->has_deadline;
	bool is_asked = move != NULL && protocol->heeds_reply_by && value_exists(message->reply_by);
	struct instant due = END_OF_TIME, asked;

	if (!has_limit && !is_asked)
		return true;
	if (message->where.time.kind == INSTANT_NONE) {
		referee->unchecked_deadlines++;
		return true;
	}
	if (is_asked && !read_reply_by(referee, message, &asked))
		return diag_error(referee->diag, message->where.at,
		                  "reply-by must be a %s, as the log's times are, but it is '%s'",
		                  message->where.time.kind == INSTANT_DATE ? "date" : "number",
		                  buffer_string(&referee->complaints.text));

	const char *fault =
	    has_limit ? instant_add(message->where.time, is_by_move ? move->within : state->within,
	                            referee->options.time_unit, &due)
		      : NULL;
	if (fault != NULL)
		return diag_error(referee->diag, is_by_move ? move->at : state->at, "%s", fault);
	conversation->timer.due =
	    instant_just_after(is_asked && instant_compare(asked, due) < 0 ? asked : due);
	conversation->timer.order = ++referee->open.serial;
	timers_add(&referee->open.timers, &conversation->timer);
	return conversation->has_timer = referee->has_set_timer = true;
}

/* A deadline in the state that a timeout leads to counts from the one that was missed. If that is
 * the same state, nothing could come of missing it again. */
static bool
miss(struct referee *referee, struct conversation *conversation, const struct witness *record)
{
	const struct state *state =
	    &conversation->standing.protocol->states.items[conversation->standing.state];
	struct message silence = { .where = { conversation->last.at,
		                              conversation_deadline(conversation) } };

	if (state->has_timeout ? state->timeout == STATE_END : state->may_end) {
		referee_conclude(referee, conversation);
	} else if (state->has_timeout) {
		bool stays = state->timeout == conversation->standing.state;

		conversation_set_state(&referee->open, conversation, state->timeout);
		return stays || deadline_set(referee, conversation, NULL, &silence);
	} else {
		complain_of_delay(&referee->complaints, conversation, record);
		conversation_set_state(&referee->open, conversation, STATE_BROKEN);
	}
	return true;
}

bool
deadline_pass(struct referee *referee, const struct witness *record, struct instant time)
{
	enum { TIMEOUTS_IN_A_ROW = 1000 };
	size_t left = TIMEOUTS_IN_A_ROW * referee->open.timers.count;

	if (referee->now.kind != INSTANT_NONE && instant_compare(time, referee->now) < 0)
		return record == NULL || !referee->has_set_timer ||
		       diag_error(
			   referee->diag, record->at,
			   "time runs backwards, and there are deadlines: put the log in order with --sort or --reorder DURATION");
	referee->now = time;
	for (struct timer *timer; (timer = timers_due(&referee->open.timers, time)) != NULL;) {
		struct conversation *conversation =
		    (struct conversation *)((char *)timer - offsetof(struct conversation, timer));

		if (left-- == 0)
			return diag_error(referee->diag,
			                  conversation->standing.protocol->states
			                      .items[conversation->standing.state]
			                      .at,
			                  "timeouts lead round and round from this state");
		if (!miss(referee, conversation, record))
			return false;
	}
	return true;
}
