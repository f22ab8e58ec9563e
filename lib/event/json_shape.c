/* json_shape.c - learn the keys of a JSON log, and what the projection wants of each. */
#include "event/json_shape.h"

#include "base/hash.h"
#include "term/json_parser.h"

enum { SHAPE_SIZE = 1024 * 1024 };

void
shape_reset(struct shape *shape)
{
	map_free(&shape->steps);
	arena_release(&shape->arena, 0);
	/* UTF-8 has no such byte. */
	shape->unknown = (struct step){ .head = "\xFF", .head_mask = 1 };
	shape->root = (struct object){ .first = &shape->unknown, .path = SPAN("") };
	for (size_t i = 0; i < RECENT_STEPS; i++)
		shape->recent[i] = &shape->unknown;
	shape->seed = hash_seed();
	shape->full = false;
}

void
shape_free(struct shape *shape)
{
	map_free(&shape->steps);
	arena_free(&shape->arena);
}

static struct span
path_of(struct arena *arena, const struct object *object, const char *quoted)
{
	struct span key = json_parse_string(arena, &quoted);

	return object->nested ? path_join(arena, object->path, key) : key;
}

/* Adds the targets for the roles that path fits. True if an option leads inside it. */
static bool
bind_roles(struct shape *shape, struct step *step, struct span path, bool nested, size_t *count)
{
	struct record *record = shape->record;
	bool enters = false;

	for (enum role role = 0; role < ROLE_COUNT; role++) {
		if (!record_wants(record, role))
			continue;

		const char *option = role_option(role, record->options.roles);
		enum fit fit = role_fit(role, record->options.roles, path, nested);
		enters |= option != NULL && path_enters(span_of(option), path);
		if (fit == FIT_NONE)
			continue;
		record->roles_found |= 1U << role;
		step->roles |= 1U << role << (fit == FIT_LOOSE ? LOOSE_SHIFT : 0);
		step->targets[(*count)++] =
		    fit == FIT_LOOSE ? &shape->loose[role] : &record->event.roles[role];
	}
	return enters;
}

static void
bind(struct shape *shape, struct arena *arena, struct step *step, struct span path, bool nested)
{
	struct record *record = shape->record;
	const struct projection *projection = &record->projection;
	size_t count = 0;

	step->targets = arena_allocate(arena, (ROLE_COUNT + projection->path_count + 2) *
	                                          sizeof *step->targets);

	bool enters = bind_roles(shape, step, path, nested, &count);
	for (size_t i = 0; i < projection->path_count; i++) {
		enters |= path_enters(projection->paths[i], path);
		if (span_equal(projection->paths[i], path))
			step->targets[count++] = &record->wanted[i];
	}
	if (record_wants(record, ROLE_NAME) && span_equal(path, SPAN(TERM_FIELD)))
		step->targets[count++] = &record->carried;
	step->targets[count] = NULL;
	step->target = step->targets[0];
	step->action = enters || count > 1 ? STEP_VISIT : count == 1 ? STEP_STORE : STEP_SKIP;
	if (enters) {
		step->inner = arena_allocate(arena, sizeof *step->inner);
		*step->inner = (struct object){ &shape->unknown, arena_copy(arena, path), true, 0 };
	}
}

/* quoted is the key within text, or NULL if text closes the object. */
static NEVER_INLINE struct step *
learn(struct shape *shape, const struct object *object, struct span text, const char *quoted)
{
	struct arena *arena = &shape->arena;
	size_t mark = arena_position(arena);
	struct step *step = arena_allocate(arena, sizeof *step);
	size_t head = text.length < SCAN_WIDTH ? text.length : SCAN_WIDTH;

	*step = (struct step){
		.head_mask = (1U << head) - 1,
		.length = (uint32_t)text.length,
		.lines = (uint32_t)scan_count_lines(text),
		.action = STEP_CLOSE,
		.next = &shape->unknown,
		.object = object,
		.opens = *text.bytes == '{',
		.text = arena_copy(arena, text).bytes,
	};
	memcpy(step->head, text.bytes, head);
	if (head < text.length || step->lines > 0)
		step->head_mask |= STEP_UNUSUAL;
	if (quoted != NULL)
		bind(shape, arena, step, path_of(arena, object, quoted), object->nested);
	shape->full = mark > SHAPE_SIZE;
	if (step->action != STEP_SKIP || !shape->full)
		return step;

	/* One record may have millions of keys. Those that nobody wants share a step. */
	shape->passing = (struct step){ .head = "\xFF",
		                        .head_mask = 1,
		                        .length = step->length,
		                        .lines = step->lines,
		                        .next = &shape->unknown };
	arena_release(arena, mark);
	return &shape->passing;
}

struct sought {
	const struct object *object;
	struct span text;
};

static ALWAYS_INLINE bool
is_sought(const void *item, const void *key)
{
	const struct step *step = item;
	const struct sought *sought = key;

	return step->object == sought->object && step->length == sought->text.length &&
	       step_matches(step, sought->text.bytes);
}

static ALWAYS_INLINE uint64_t
hash_of(const struct shape *shape, const struct object *object, struct span text)
{
	uint64_t hash = shape->seed ^ (uintptr_t)object;

	if (text.length > SCAN_WIDTH)
		return hash_text(hash, text);
	if (text.length <= 8)
		return hash_word(hash, scan_word(text.bytes) << (64 - 8 * text.length));
	return hash_word(hash + scan_word(text.bytes) * (shape->seed | 1),
	                 scan_word(text.bytes + text.length - 8));
}

struct step *
shape_search(struct shape *shape, struct object *object, bool first, const char *at,
             struct json_scan *scan)
{
	size_t lines = scan->lines;
	const char *end = json_skip_space(scan, at + first);
	struct span key = { 0 };

	if (*end == '}') {
		end++;
	} else if (!first && *end != ',') {
		json_fail(scan, end, "expected ',' or '}'");
		return NULL;
	} else if ((end = json_skip_key(scan, end + !first, &key)) == NULL) {
		return NULL;
	} else if (UNLIKELY(*end == '\0')) {
		/* A step learnt without its space would match ever after, and slowly. */
		json_fail(scan, end, "expected a value");
		return NULL;
	} else {
		end += *end == ' ';
	}
	scan->lines = lines;

	struct sought sought = { object, span_between(at, end) };
	uint64_t hash = hash_of(shape, object, sought.text);
	struct step *step = map_find(&shape->steps, hash, is_sought, &sought);
	if (UNLIKELY(step == NULL)) {
		step = learn(shape, object, sought.text, key.bytes);
		if (step != &shape->passing)
			map_add(&shape->steps, hash, step);
	}
	return step;
}
