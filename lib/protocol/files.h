/* files.h - how protocols of any kind and their files are named. */
#ifndef PROTOCOL_FILES_H
#define PROTOCOL_FILES_H

#include "base/arena.h"
#include "bundled/bundled.h"
#include "term/yaml.h"

/* As bundled_find(), but in any spelling that protocol_names_equal() allows. */
const struct bundled_file *protocol_find_bundled(const char *kind, struct span name);

/* The `name` in a file's tree, or else the file's own without its ending. A NUL follows it. */
struct span protocol_name_of(const struct yaml_node *file, struct arena *arena);

#endif
