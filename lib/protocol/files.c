/* files.c - how protocols of any kind and their files are named. */
#include "protocol/files.h"

#include "protocol/protocol.h"

const struct bundled_file *
protocol_find_bundled(const char *kind, struct span name)
{
	const struct bundled_file *file = bundled_next(kind, NULL);

	while (file != NULL && !protocol_names_equal(span_of(file->name), name))
		file = bundled_next(kind, file);
	return file;
}

struct span
protocol_name_of(const struct yaml_node *file, struct arena *arena)
{
	const struct yaml_node *name = node_find(file, "name");
	const char *slash = strrchr(file->source->path, '/');
	const char *base = slash != NULL ? slash + 1 : file->source->path,
		   *dot = strrchr(base, '.');

	if (name != NULL)
		return name->text;
	return arena_copy(arena,
	                  dot != NULL && dot > base ? span_between(base, dot) : span_of(base));
}
