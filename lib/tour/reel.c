/* reel.c - lay out the page of a film: its clock, its legend, and the scene.
 *
 * The view takes in all that the agents reach. A long thin one is cut into strips, like the lines
 * of a text, each of which shows its part of the one scene. */
#include "tour/reel.h"

#define PAGE_WIDTH 1200.0  /* pixels */
#define SCENE_HEIGHT 800.0 /* at most */
#define STRIP_ROOM 130.0   /* across a strip, for its labels */
#define STRIP_GAP 6.0
#define LINE_HEIGHT 22.0
#define MARGIN 22.0      /* metres round the action, which strips also share with the next */
#define SCALE_ENOUGH 4.5 /* pixels to a metre */
#define SCALE_MAX 12.0
#define PLAY_MAX 120.0 /* seconds; a longer tour is played faster */

/* Upright strips need more room across, as their labels stand beside the road. */
enum { STRIPS_MAX = 6, UPRIGHT_STRIPS_MAX = 3 };

struct layout {
	size_t strips;
	bool is_upright;
	double scale;
	double width, height; /* of a strip, in pixels */
	double step;          /* from one strip to the next, in metres */
	struct extent view;
};

static struct extent
subject_of(const struct reel *reel)
{
	struct extent extent = reel->action;

	for (size_t i = 0; reel->crowd == 0 && i < reel->map->lanes.count; i++) {
		const struct lane *lane = reel->map->lanes.items[i];

		extent_include(&extent, lane_pose(lane, 0, 0).at);
		extent_include(&extent, lane_pose(lane, lane->length, 0).at);
	}
	return extent.low.x <= extent.high.x ? extent : (struct extent){ 0 };
}

static struct layout
layout_in(struct extent subject, size_t strips)
{
	double wide = subject.high.x - subject.low.x, tall = subject.high.y - subject.low.y;
	bool is_upright = strips > 1 && tall > wide;
	double length = is_upright ? tall : wide, breadth = is_upright ? wide : tall;
	double along = is_upright ? SCENE_HEIGHT : PAGE_WIDTH, count = (double)strips;
	double across = ((is_upright ? PAGE_WIDTH : SCENE_HEIGHT) + STRIP_GAP) / count - STRIP_GAP;
	double scale =
	    fmin(fmin(along / (length / count + 2 * MARGIN), SCALE_MAX),
	         fmin(across / (breadth + 2 * MARGIN), (across - STRIP_ROOM / 2) / (breadth + 1)));

	if (!is_upright)
		across = fmin(across, breadth * scale + fmax(2 * MARGIN * scale, 1.5 * STRIP_ROOM));

	struct layout layout = { strips,
		                 is_upright,
		                 scale,
		                 is_upright ? across : along,
		                 is_upright ? along : across,
		                 length / count,
		                 subject };
	double x = (layout.width / scale - (is_upright ? wide : layout.step)) / 2;
	double y = (layout.height / scale - (is_upright ? layout.step : tall)) / 2;

	layout.view = (struct extent){ { subject.low.x - x, subject.low.y - y },
		                       { subject.high.x + x, subject.high.y + y } };
	return layout;
}

static struct layout
choose_layout(struct extent subject)
{
	struct layout best = layout_in(subject, 1);

	for (size_t strips = 2; strips <= STRIPS_MAX && best.scale < SCALE_ENOUGH; strips++) {
		struct layout next = layout_in(subject, strips);

		if (next.is_upright && strips > UPRIGHT_STRIPS_MAX)
			break;
		if (next.scale > best.scale * (best.strips == 1 ? 1.5 : 1))
			best = next;
	}
	return best;
}

static double
layout_height(const struct layout *layout)
{
	return (layout->height + STRIP_GAP) * (layout->is_upright ? 1 : (double)layout->strips);
}

static void
write_style(struct buffer *out, double pixel)
{
	SVG_WRITE(out,
	          "<style>\n"
	          ".agent,.obstacle{stroke:#14171a;stroke-width:$px}\n"
	          ".obstacle{fill:#c98a4b}\n"
	          ".halo{fill:#ff2d7a;fill-opacity:.45}\n"
	          ".conflict{fill:none;stroke:#ff2d7a;stroke-width:$px;stroke-dasharray:$ $}\n"
	          ".label path{stroke:#14171a;stroke-width:.7px}\n"
	          ".label text,.tag{stroke:#fff;stroke-width:2.5px;"
	          "stroke-linejoin:round;paint-order:stroke}\n"
	          ".tag{font-size:9px}\n"
	          "</style>\n"
	          "<defs><path id='crash' fill='#ffe14d' stroke='#d62828' stroke-width='2' "
	          "d='M0-11 3-4 10-6 5 0 10 6 3 4 0 11-3 4-10 6-5 0-10-6-3-4z'/></defs>\n",
	          0.6 * pixel, 1.8 * pixel, 5 * pixel, 3 * pixel);
}

/* A column of times, one for each second of play, moves behind a window. */
static void
draw_clock(struct buffer *out, const struct reel *reel, const struct svg_loop *loop, double speed)
{
	size_t ticks = (size_t)fmin(ceil(loop->seconds), 2 * PLAY_MAX);

	buffer_append_string(out, "<svg x='10' width='170' height='28' font-size='18'><g>"
	                          "<animateTransform attributeName='transform' type='translate' "
	                          "calcMode='discrete' values='0 0");
	for (size_t i = 1; i < ticks; i++)
		buffer_format(out, ";0 -%zu", 30 * i);
	buffer_format(out, "' dur='%.6fs' repeatCount='indefinite'/>\n", loop->seconds);
	for (size_t i = 0; i < ticks; i++)
		SVG_WRITE(out, "<text y='$'>$ s</text>", 21 + 30 * (double)i,
		          fmin(loop->start + speed * (double)i, reel->end));
	SVG_WRITE(
	    out,
	    "</g></svg>\n<rect y='29' height='3' fill='#4db8ff'>"
	    "<animate attributeName='width' values='0;$' dur='$s' repeatCount='indefinite'/></rect>\n"
	    "<text x='190' y='20'>$ s to $ s",
	    PAGE_WIDTH, loop->seconds, reel->start, reel->end);
	if (speed > 1)
		SVG_WRITE(out, ", played $ times as fast", speed);
	if (reel->true_end > reel->end)
		SVG_WRITE(out,
		          "<tspan fill='#d62828'>. The tour is too large to show: the rest, up to "
		          "$ s, is left out.</tspan>",
		          reel->true_end);
	buffer_append_string(out, "</text>\n");
}

static void
draw_ruler(struct buffer *out, double scale)
{
	double metres = pow(10, floor(log10(150 / scale)));

	metres *= metres * scale <= 30 ? 5 : 1;
	SVG_WRITE(out,
	          "<path d='M$ 12v6h$v-6' fill='none' stroke='#14171a'/>"
	          "<text x='$' y='20' text-anchor='end'>$ m</text>\n",
	          PAGE_WIDTH - 10, -metres * scale, PAGE_WIDTH - 16 - metres * scale, metres);
}

/* Begins an entry of the legend at *pen, which moves on. The caller draws its symbol. */
static void
begin_entry(struct buffer *out, struct point *pen, const char *name)
{
	double width = 42 + 7 * (double)strlen(name);

	if (pen->x + width > PAGE_WIDTH)
		*pen = (struct point){ 20, pen->y + LINE_HEIGHT };
	SVG_WRITE(out, "<g transform='translate($ $)'><text x='15' y='4'>", pen->x, pen->y);
	buffer_format(out, "%s</text>", name);
	pen->x += width;
}

/* Returns where it ends. */
static double
draw_legend(struct buffer *out, const struct reel *reel, double top)
{
	struct point pen = { 20, top + LINE_HEIGHT / 2 };
	unsigned intentions = 0;
	bool has_conflict = false;

	for (size_t i = 0; i < reel->actors.count; i++) {
		intentions |= reel->actors.items[i]->intentions;
		has_conflict |= reel->actors.items[i]->strife.count > 0;
	}
	for (size_t i = 0; i < INTENTION_COUNT; i++) {
		if (!(intentions >> i & 1))
			continue;
		begin_entry(out, &pen, intention_names[i]);
		buffer_format(out,
		              "<path d='M10 0 5 5H-10V-5H5z' stroke='#14171a' fill='%s'/></g>\n",
		              intention_colours[i + 1]);
	}
	if (has_conflict) {
		begin_entry(out, &pen, "foresees a conflict");
		buffer_append_string(out, "<ellipse class='halo' rx='11' ry='7'/></g>\n");
	}
	if (reel->crashes.count > 0) {
		begin_entry(out, &pen, "collision");
		buffer_append_string(out, "<use href='#crash'/></g>\n");
	}
	return pen.y + LINE_HEIGHT * 0.7;
}

static void
draw_strip(const struct reel *reel, const struct staging *stage, const struct layout *layout,
           size_t strip, double top)
{
	struct buffer *out = &stage->output->buffer;
	double right = layout->is_upright ? (double)strip : 0, down = (double)strip - right;
	double width = layout->width / layout->scale, height = layout->height / layout->scale;
	double x = layout->view.low.x + down * layout->step;
	double y = -layout->view.low.y - right * layout->step - height;

	SVG_WRITE(out,
	          "<svg x='$' y='$' width='$' height='$' viewBox='$ $ $ $'>\n"
	          "<rect x='$' y='$' width='$' height='$' fill='#e9efe2'/>\n",
	          right * (layout->width + STRIP_GAP), top + down * (layout->height + STRIP_GAP),
	          layout->width, layout->height, x, y, width, height, x, y, width, height);
	if (strip > 0) {
		buffer_append_string(out, "<use href='#scene'/></svg>\n");
		return;
	}
	buffer_append_string(out, "<g id='scene'>\n");
	reel_draw_roads(reel, stage);
	reel_draw_actors(reel, stage);
	buffer_append_string(out, "</g></svg>\n");
}

void
reel_draw(const struct reel *reel, struct output *output)
{
	struct buffer *out = &output->buffer, legend = { 0 };
	struct layout layout = choose_layout(subject_of(reel));
	double speed = fmax(1, ceil((reel->end - reel->start) / PLAY_MAX));

	/* The last frame is held for a second or two. */
	double seconds = ceil((reel->end - reel->start) / speed) + 1;
	struct staging stage = { output,
		                 { reel->start, seconds * speed, seconds },
		                 layout.view,
		                 1 / layout.scale,
		                 layout.is_upright };
	double top = draw_legend(&legend, reel, 36);

	SVG_WRITE(out,
	          "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 $ $' "
	          "font-family='sans-serif' font-size='12' fill='#14171a'>\n"
	          "<rect width='100%' height='100%' fill='#fff'/>\n",
	          PAGE_WIDTH, top + layout_height(&layout));
	write_style(out, stage.pixel);
	draw_clock(out, reel, &stage.loop, speed);
	draw_ruler(out, layout.scale);
	buffer_append(out, buffer_span(&legend));
	buffer_free(&legend);
	for (size_t i = 0; i < layout.strips; i++)
		draw_strip(reel, &stage, &layout, i, top);
	buffer_append_string(out, "</svg>\n");
}
