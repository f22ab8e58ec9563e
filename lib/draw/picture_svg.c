/* picture_svg.c - lay a conversation out from the top down, a row an event, as SVG.
 *
 * The margin has each event's line, and its time from the first. Lengths are in pixels, and the
 * classes are those of the bundled page/picture.css. */
#include <inttypes.h>

#include "bundled/bundled.h"
#include "draw/lettering.h"
#include "draw/picture.h"

enum {
	LETTER = 73, /* the width of ten */
	LEAST_WIDTH = 760,
	PAD = 12,
	LINE_EDGE = 72,
	TIME_EDGE = 150,
	LANE_WIDTH = 164,
	WIDEST_LANE = 240,
	TEXT_ROW = 22,
	ARROW_ROW = 34,
	HEAD_ROW = 38,
};

static const char *const mark_classes[] = { "", " class='witness'", " class='fault'",
	                                    " class='due'" };

struct sheet {
	struct buffer body, tip;
	int width, y;

	/* Of the picture being drawn. A timeline has no lanes. */
	struct lanes lanes;
	int margin, lane_width;
	struct instant start;
};

static size_t
columns_in(int width)
{
	return width > 0 ? (size_t)width * 10 / LETTER : 0;
}

static int
width_of(struct span text)
{
	return (int)(lettering_width(text) * LETTER / 10);
}

static int
lane_x(const struct sheet *sheet, size_t lane)
{
	return sheet->margin + (int)lane * sheet->lane_width + sheet->lane_width / 2;
}

/* Returns whether all of it fitted. */
static bool
write_text(struct sheet *sheet, const char *class, int x, int y, struct span text, int room)
{
	buffer_format(&sheet->body, "<text class='%s' x='%d' y='%d'>", class, x, y);

	bool whole = lettering_write(&sheet->body, text, columns_in(room), lettering_escape_xml);
	buffer_append_string(&sheet->body, "</text>");
	return whole;
}

static void
write_tip(struct sheet *sheet, struct span text)
{
	buffer_append_string(&sheet->body, "<title>");
	lettering_escape_xml(&sheet->body, text);
	buffer_append_string(&sheet->body, "</title>");
}

static void
write_text_row(struct sheet *sheet, const char *class, struct span text)
{
	if (text.length == 0)
		return;
	buffer_append_string(&sheet->body, "<g>");
	if (!write_text(sheet, class, PAD, sheet->y + 15, text, LEAST_WIDTH - 2 * PAD))
		write_tip(sheet, text);
	buffer_append_string(&sheet->body, "</g>\n");
	sheet->y += TEXT_ROW + 4;
}

/* A long name takes two lines, and breaks before the host of "seller@host" if it can. */
static void
write_party(struct sheet *sheet, size_t lane)
{
	struct span name = sheet->lanes.names[lane], rest = name;
	int x = lane_x(sheet, lane), room = sheet->lane_width - 2 * PAD;
	struct span first = lettering_take(&rest, columns_in(room));
	const char *host = rest.length > 0 ? memchr(first.bytes, '@', first.length) : NULL;

	if (host != NULL && host > first.bytes) {
		first = span_between(name.bytes, host);
		rest = span_between(host, name.bytes + name.length);
	}
	buffer_format(&sheet->body,
	              "<g><rect class='party' x='%d' y='%d' width='%d' height='%d' rx='5'/>",
	              x - room / 2 - 6, sheet->y, room + 12, HEAD_ROW - 4);
	write_text(sheet, "mid name", x, sheet->y + (rest.length > 0 ? 14 : 21), first, room);
	if (rest.length > 0 && !write_text(sheet, "mid", x, sheet->y + 28, rest, room))
		write_tip(sheet, name);
	buffer_append_string(&sheet->body, "</g>\n");
}

static void
write_margin(struct sheet *sheet, const struct picture_step *step, int y)
{
	struct buffer *out = &sheet->body;

	buffer_format(out, "<text class='end' x='%d' y='%d'>%" PRIu64 "</text>", LINE_EDGE, y,
	              (uint64_t)step->at.line);
	if (step->time.kind == INSTANT_NONE)
		return;

	double since = time_between(sheet->start, step->time);
	buffer_format(out, "<text class='end' x='%d' y='%d'>%c", TIME_EDGE, y,
	              since < 0 ? '-' : '+');
	time_write_length(out, since < 0 ? -since : since, step->time.kind);
	buffer_append_string(out, "</text>");
}

/* The name, the remark and the detail, in the order of their claim on the room. */
static void
write_label(struct sheet *sheet, const struct picture_row *row, int x, int y)
{
	const struct span parts[] = { row->step->name, row->remark, row->step->detail };
	static const char *const classes[] = { "name", "remark", "dim" };
	struct buffer *out = &sheet->body;
	int room = sheet->width - PAD - x;
	bool whole = true;

	buffer_format(out, "<text x='%d' y='%d'>", x, y);
	sheet->tip.length = 0;
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		int share = i == 0 && row->remark.length > 0 ? room / 2 : room;

		if (parts[i].length == 0)
			continue;
		buffer_format(&sheet->tip, "%.*s ", SPAN_ARGS(parts[i]));
		whole &= width_of(parts[i]) < share;
		if (columns_in(share) < 4)
			continue;
		buffer_format(out, "<tspan class='%s'>", classes[i]);
		lettering_write(out, parts[i], columns_in(share), lettering_escape_xml);
		/* The mark keeps right-to-left text from drawing the next part into its order. */
		buffer_append_string(out, lettering_width(parts[i]) < parts[i].length
		                              ? "&#8206;</tspan> "
		                              : "</tspan> ");
		room -= (width_of(parts[i]) < share ? width_of(parts[i]) : share) + PAD;
	}
	buffer_append_string(out, "</text>");
	if (!whole)
		write_tip(sheet, buffer_span(&sheet->tip));
}

/* Returns where the leftmost arrow starts. */
static int
write_arrows(struct sheet *sheet, const struct picture_step *step, int y)
{
	int from = lane_x(sheet, lanes_find(&sheet->lanes, step->sender)), left = from;

	for (size_t i = 0; i < step->receiver_count; i++) {
		int to = lane_x(sheet, lanes_find(&sheet->lanes, step->receivers[i]));
		int back = to > from ? -7 : 7;

		if (to == from)
			buffer_format(&sheet->body, "<path d='M%d %dh24v6H%d", from, y - 3, to);
		else
			buffer_format(&sheet->body, "<path d='M%d %dH%d", from, y, to);
		buffer_format(&sheet->body, "m%d -4l%d 4l%d 4'/>", back, -back, back);
		left = to < left ? to : left;
	}
	buffer_format(&sheet->body, "<circle cx='%d' cy='%d' r='3'/>", from, y);
	return left;
}

static int
row_height(const struct sheet *sheet, const struct picture_row *row)
{
	return row->step != NULL && sheet->lanes.count > 0 ? ARROW_ROW : TEXT_ROW;
}

static void
write_row(struct sheet *sheet, const struct picture_row *row)
{
	const struct picture_step *step = row->step;
	struct buffer *out = &sheet->body;
	int y = sheet->y, x = sheet->margin + PAD;

	buffer_format(out, "<g%s>", mark_classes[row->mark]);
	if (step != NULL && row->mark != MARK_NONE)
		buffer_format(out, "<rect x='4' y='%d' width='%d' height='%d' rx='4'/>", y + 1,
		              sheet->width - 8, row_height(sheet, row) - 2);
	if (step == NULL) {
		buffer_format(out, "<path class='across' d='M%d %dH%d'/>", PAD, y + 11,
		              sheet->width - PAD);
		write_text(sheet, "note", x + PAD, y + 15, row->remark, sheet->width - x - 2 * PAD);
	} else {
		write_margin(sheet, step, y + 15);
		if (sheet->lanes.count == 0)
			buffer_format(out, "<circle cx='%d' cy='%d' r='4'/>", x, y + 11);
		else if (step->sender.length > 0)
			x = write_arrows(sheet, step, y + 24) - 4;
		write_label(sheet, row, x + PAD, y + 15);
	}
	buffer_append_string(out, "</g>\n");
	sheet->y += row_height(sheet, row);
}

/* Sets the lanes and the margin, and widens the sheet for them. */
static void
plan(struct sheet *sheet, const struct picture *picture)
{
	sheet->lanes.count = 0;
	sheet->start.kind = INSTANT_NONE;
	if (picture_is_sequence(picture))
		lanes_gather(&sheet->lanes, picture);
	for (size_t i = 0; i < picture->rows.count && sheet->start.kind == INSTANT_NONE; i++)
		if (picture->rows.items[i].step != NULL)
			sheet->start = picture->rows.items[i].step->time;
	sheet->margin = (sheet->start.kind != INSTANT_NONE ? TIME_EDGE : LINE_EDGE) + 8;

	int lanes = (int)sheet->lanes.count, needed = sheet->margin + lanes * LANE_WIDTH + PAD;
	sheet->width = needed > sheet->width ? needed : sheet->width;
	sheet->lane_width = (sheet->width - sheet->margin - PAD) / (lanes > 0 ? lanes : 1);
	if (sheet->lane_width > WIDEST_LANE)
		sheet->lane_width = WIDEST_LANE;
}

static void
write_picture(struct sheet *sheet, const struct picture *picture)
{
	struct buffer *out = &sheet->body;
	int height = 0;

	plan(sheet, picture);
	write_text_row(sheet, "heading", picture->heading);
	write_text(sheet, "end", LINE_EDGE, sheet->y + 15, SPAN("line"), LINE_EDGE);
	if (sheet->start.kind != INSTANT_NONE) {
		buffer_format(out, "<text class='dim' x='%d' y='%d'>time from ", TIME_EDGE - 30,
		              sheet->y + 15);
		instant_write(out, sheet->start);
		buffer_append_string(out, "</text>\n");
	}
	if (sheet->start.kind != INSTANT_NONE || sheet->lanes.count == 0)
		sheet->y += TEXT_ROW;
	for (size_t i = 0; i < sheet->lanes.count; i++)
		write_party(sheet, i);
	sheet->y += sheet->lanes.count > 0 ? HEAD_ROW : 0;
	for (size_t i = 0; i < picture->rows.count; i++)
		height += row_height(sheet, &picture->rows.items[i]);
	for (size_t i = 0; i == 0 || i < sheet->lanes.count; i++)
		buffer_format(out, "<path class='life' d='M%d %dv%d'/>\n",
		              sheet->lanes.count > 0 ? lane_x(sheet, i) : sheet->margin + PAD,
		              sheet->y - 4, height + 8);
	for (size_t i = 0; i < picture->rows.count; i++)
		write_row(sheet, &picture->rows.items[i]);
	sheet->y += PAD;
}

static void
write_sheet(struct buffer *out, const struct picture *pictures, size_t count, struct span footnote,
            bool stands_alone)
{
	struct sheet sheet = { .width = LEAST_WIDTH, .y = PAD / 2 };

	for (size_t i = 0; i < count; i++)
		plan(&sheet, &pictures[i]);
	for (size_t i = 0; i < count; i++) {
		sheet.y += i > 0 ? PAD : 0;
		write_picture(&sheet, &pictures[i]);
	}
	write_text_row(&sheet, "note", footnote);
	buffer_format(out, "<svg%s class='picture' width='%d' height='%d' viewBox='0 0 %d %d'>\n",
	              stands_alone ? " xmlns='http://www.w3.org/2000/svg'" : "", sheet.width,
	              sheet.y, sheet.width, sheet.y);
	if (stands_alone)
		buffer_format(out,
		              "<style>\n%s</style>\n"
		              "<rect class='paper' width='100%%' height='100%%' rx='6'/>\n",
		              bundled_find("page", "picture")->source.text.bytes);
	buffer_append(out, buffer_span(&sheet.body));
	buffer_append_string(out, "</svg>\n");
	buffer_free(&sheet.body);
	buffer_free(&sheet.tip);
}

void
picture_write_svg(struct buffer *out, const struct picture *picture)
{
	write_sheet(out, picture, 1, SPAN(""), false);
}

void
pictures_write_svg(struct buffer *out, const struct picture *pictures, size_t count,
                   struct span footnote)
{
	write_sheet(out, pictures, count, footnote, true);
}
