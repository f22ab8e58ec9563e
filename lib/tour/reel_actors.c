/* reel_actors.c - draw the agents and obstacles of a film, with their conflicts and collisions. */
#include "term/xml_writer.h"
#include "tour/reel.h"

#define PRESENT (~1U)

/* Up to so many agents at once, each has its intention spelled out, or at least its name. */
enum { FEW = 8, SEVERAL = 150 };

const char *const intention_colours[INTENTION_COUNT + 1] = {
	"#000", /* never seen, but with `none` here Chromium would ignore the whole list */
	[1 + INTEND_DRIVE_ALONG_PATH] = "#4db8ff",
	[1 + INTEND_FOLLOW_AGENT] = "#5fe3c0",
	[1 + INTEND_STOP_BEHIND_AGENT] = "#ff9f43",
	[1 + INTEND_STOP_AT_LIGHT] = "#ff6b6b",
	[1 + INTEND_STOP_AT_JUNCTION] = "#ffb3c7",
	[1 + INTEND_GIVE_WAY] = "#ffe14d",
	[1 + INTEND_TURN_LEFT] = "#b794ff",
	[1 + INTEND_TURN_RIGHT] = "#a3e048",
	[1 + INTEND_CROSS_JUNCTION] = "#ffffff",
	[1 + INTEND_CHANGE_LANE] = "#d9b38c",
	[1 + INTEND_STAND] = "#aab0b8",
	[1 + INTEND_REACH_DESTINATION] = "#38b26c",
	[1 + INTEND_PLAN_A_ROUTE] = "#c9e4ff",
	[1 + INTEND_FOLLOW_ROUTE] = "#7f8cff",
	[1 + INTEND_OVERTAKE] = "#d16ba5",
	[1 + INTEND_START_OVERTAKE] = "#ff7ae6",
	[1 + INTEND_PASS_AGENT] = "#c44dff",
	[1 + INTEND_FINISH_OVERTAKE] = "#e6ccff",
};

/* Opens a group that goes where the middle of the actor's front does, while it is present. */
static void
begin_following(const struct staging *stage, const struct actor *actor)
{
	struct buffer *out = &stage->output->buffer;

	buffer_append_string(out, "<g><title>");
	xml_write_text(out, actor->name, XML_IN_ELEMENT);
	buffer_append_string(out, "</title>");
	svg_glide(out, &stage->loop, "animateTransform attributeName='transform' type='translate'",
	          &actor->place);
	svg_show(out, &stage->loop, &actor->intention, PRESENT);
}

/* In a wide view a body is drawn larger than life, or it could not be seen. */
static void
draw_body(const struct staging *stage, const struct actor *actor)
{
	struct buffer *out = &stage->output->buffer;
	double length = fmax(actor->length, (actor->is_fixed ? 4 : 9) * stage->pixel);
	double half = fmax(actor->width / 2, 2.5 * stage->pixel), nose = fmin(half, length / 3);

	buffer_append_string(out, "<g>");
	svg_glide(out, &stage->loop, "animateTransform attributeName='transform' type='rotate'",
	          &actor->heading);
	if (actor->strife.count > 0) {
		SVG_WRITE(out, "<ellipse class='halo' cx='$' rx='$' ry='$'>", -length / 2,
		          length / 2 + 4 * stage->pixel, half + 4 * stage->pixel);
		svg_show(out, &stage->loop, &actor->strife, PRESENT);
		buffer_append_string(out, "</ellipse>");
	}
	if (actor->is_fixed) {
		SVG_WRITE(out, "<path class='obstacle' d='M0 $H$V$H0z'>", half, -length, -half);
	} else {
		SVG_WRITE(out, "<path class='agent' d='M0 0 $ $H$V$H$z'>", -nose, half, -length,
		          -half, -nose);
		svg_switch(out, &stage->loop, "fill", &actor->intention, intention_colours);
	}
	buffer_append_string(out, "</path></g>");
}

/* Lengths in labels are pixels. A mere name is on a slant, clear of roads that run either way. */
static void
draw_tag(const struct staging *stage, const struct actor *actor)
{
	struct buffer *out = &stage->output->buffer;

	buffer_format(out, "<text class='tag' x='13' y='3' transform='scale(%.4g) rotate(-45)'>",
	              stage->pixel);
	xml_write_text(out, actor->name, XML_IN_ELEMENT);
	buffer_append_string(out, "</text>");
}

/* Labels take turns at four places beside the road, so that those of a queue stay apart. */
static void
draw_label(const struct staging *stage, const struct actor *actor, size_t turn)
{
	struct buffer *out = &stage->output->buffer;
	double side = turn & 1 ? 1 : -1, shift = turn & 2 ? 28 : 0;
	double near = side * actor->width / 2 / stage->pixel,
	       far = side * fmax(14, 6 / stage->pixel);
	struct point at = { 0, far + side * shift + (side > 0 ? 11 : -16) };

	buffer_format(out, "<g transform='scale(%.4g)' class='label' text-anchor='%s'>",
	              stage->pixel,
	              !stage->is_upright ? "middle"
	              : side > 0         ? "start"
	                                 : "end");
	if (stage->is_upright) {
		at = (struct point){ far + side * 3, shift };
		SVG_WRITE(out, "<path d='M$ 0 $ $'/>", near, far, shift);
	} else {
		SVG_WRITE(out, "<path d='M0 $V$'/>", near, far + side * shift);
	}
	SVG_WRITE(out, "<text x='$' y='$' font-weight='bold'>", at.x, at.y);
	xml_write_text(out, actor->name, XML_IN_ELEMENT);
	buffer_append_string(out, "</text>");
	for (unsigned i = 0; i < INTENTION_COUNT; i++) {
		if (!(actor->intentions >> i & 1))
			continue;
		SVG_WRITE(out, "<text x='$' y='$'>", at.x, at.y + 13);
		buffer_append_string(out, intention_names[i]);
		svg_show(out, &stage->loop, &actor->intention, 2U << i);
		buffer_append_string(out, "</text>");
	}
	buffer_append_string(out, "</g>");
}

static void
draw_conflict(const struct staging *stage, const struct actor *actor)
{
	struct buffer *out = &stage->output->buffer;

	if (actor->line.keys.count == 0)
		return;
	buffer_append_string(out, "<polyline class='conflict'>");
	svg_glide(out, &stage->loop, "animate attributeName='points'", &actor->line);
	svg_show(out, &stage->loop, &actor->strife, 1U << STRIFE_OPPOSED);
	buffer_append_string(out, "</polyline>\n");
	output_done(stage->output);
}

static void
draw_crash(const struct staging *stage, const struct crash *crash)
{
	struct buffer *out = &stage->output->buffer;
	struct cuts since = { &(struct cut){ crash->time, 1 }, 1, 1 };

	SVG_WRITE(out, "<g transform='translate($ $)'>", crash->at.x, -crash->at.y);
	svg_show(out, &stage->loop, &since, PRESENT);
	buffer_format(out, "<use href='#crash' transform='scale(%.4g)'/></g>\n", stage->pixel);
	output_done(stage->output);
}

void
reel_draw_actors(const struct reel *reel, const struct staging *stage)
{
	struct buffer *out = &stage->output->buffer;
	size_t agents = 0;

	for (size_t i = 0; i < reel->actors.count; i++)
		draw_conflict(stage, reel->actors.items[i]);
	for (size_t i = 0; i < reel->actors.count; i++) {
		const struct actor *actor = reel->actors.items[i];

		begin_following(stage, actor);
		draw_body(stage, actor);
		if (reel->crowd <= FEW)
			draw_label(stage, actor, actor->is_fixed ? 1 : agents++);
		else if (reel->crowd <= SEVERAL)
			draw_tag(stage, actor);
		buffer_append_string(out, "</g>\n");
		output_done(stage->output);
	}
	for (size_t i = 0; i < reel->crashes.count; i++)
		draw_crash(stage, &reel->crashes.items[i]);
}
