/* lineage.c - find a charter's files, by its name or by the look of a log. */
#include <sys/stat.h>

#include "base/regex.h"
#include "clause/drafting.h"
#include "protocol/files.h"

bool
lineage_read(struct lineage *lineage, const char *name_or_path, size_t max_depth,
             struct arena *arena, struct diag *diag)
{
	const struct yaml_node *base = NULL;

	lineage->count = 0;
	do {
		const char *name = base != NULL ? base->text.bytes : name_or_path;
		const struct bundled_file *bundled =
		    protocol_find_bundled("protocols", span_of(name));
		const struct source *source =
		    bundled_resolve("protocols", bundled != NULL ? bundled->name : name,
		                    base != NULL ? base->source->path : NULL,
		                    base != NULL ? base->at : NOWHERE, arena, diag);
		const struct yaml_node *file =
		    source != NULL ? yaml_read(source, max_depth, arena, diag) : NULL;

		if (file == NULL || !node_expect(file, NODE_MAPPING, diag))
			return false;
		lineage->files[lineage->count++] = file;
		base = node_find(file, "extends");
		if (base != NULL && lineage->count == EXTENSIONS_MAX)
			return node_fail(diag, base,
			                 "a protocol may extend %d deep, and not itself",
			                 EXTENSIONS_MAX);
	} while (base != NULL && node_expect(base, NODE_TEXT, diag));
	return base == NULL;
}

const struct yaml_node *
lineage_find(const struct lineage *lineage, const char *key)
{
	const struct yaml_node *node = NULL;

	for (size_t i = 0; i < lineage->count && node == NULL; i++)
		node = node_find(lineage->files[i], key);
	return node;
}

const struct yaml_node *
lineage_find_entry(const struct lineage *lineage, const char *section, const char *key)
{
	const struct yaml_node *node = NULL;

	for (size_t i = 0; i < lineage->count && node == NULL; i++) {
		const struct yaml_node *mapping = node_find(lineage->files[i], section);

		node = mapping != NULL ? node_find(mapping, key) : NULL;
	}
	return node;
}

bool
charter_is_named(const char *name_or_path)
{
	const struct bundled_file *file = protocol_find_bundled("protocols", span_of(name_or_path));
	struct stat status;

	if (file != NULL)
		return bundled_has_clauses(file);
	/* To look into a pipe would leave nothing for the loader. */
	if (stat(name_or_path, &status) != 0 || !S_ISREG(status.st_mode))
		return false;

	struct output nowhere = { .fd = -1 };
	struct diag quiet = { "", .out = &nowhere };
	struct arena arena = { 0 };
	struct lineage lineage;

	lineage_read(&lineage, name_or_path, YAML_GREATEST_DEPTH, &arena, &quiet);

	bool has_clauses = lineage_find(&lineage, "clauses") != NULL;
	arena_free(&arena);
	output_finish(&nowhere);
	return has_clauses;
}

static bool
claims(const struct yaml_node *pattern, struct span head, struct diag *diag)
{
	struct buffer error = { 0 };
	struct regex *regex = regex_new(pattern->text, &error);
	const char *fault = NULL;
	bool matches = regex != NULL ? regex_matches(regex, head, &fault)
	                             : node_fail(diag, pattern, "%s", buffer_string(&error));

	if (regex != NULL)
		regex_free(regex);
	buffer_free(&error);
	return matches;
}

const char *
charter_claiming(struct span head, struct diag *diag)
{
	struct arena arena = { 0 };
	const char *best = NULL;

	for (const struct bundled_file *file = NULL;
	     (file = bundled_next("protocols", file)) != NULL;) {
		const struct yaml_node *root =
		    bundled_has_clauses(file) ? yaml_read(&file->source, 0, &arena, diag) : NULL;
		const struct yaml_node *pattern = root != NULL ? node_find(root, "claims") : NULL;

		if (pattern != NULL &&
		    (best == NULL || node_is(node_find(root, "extends"), best)) &&
		    claims(pattern, head, diag))
			best = file->name;
	}
	arena_free(&arena);
	return best;
}
