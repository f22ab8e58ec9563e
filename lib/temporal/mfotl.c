/* mfotl.c - translate a formula of MonPoly's, and add it to a book. */
#include "temporal/mfotl.h"

#include <stdlib.h>

#include "temporal/mfotl_tree.h"
#include "temporal/rulebook.h"

/* "audit/large.mfotl" gives "large". */
static struct span
name_of(const char *path)
{
	const char *slash = strrchr(path, '/'), *start = slash != NULL ? slash + 1 : path;
	const char *dot = strrchr(start, '.');

	return dot != NULL && dot > start ? span_between(start, dot) : span_of(start);
}

static void
set_columns(struct rule *rule, const struct mfotl_variable *column, struct arena *arena)
{
	size_t *numbers = arena_allocate(arena, VARIABLES_MAX * sizeof *numbers);

	rule->columns = numbers;
	for (; column != NULL; column = column->next)
		for (size_t i = 0; i < rule->variable_count; i++)
			if (span_equal(rule->variable_names[i],
			               span_of(column->spelling.bytes + 1))) {
				numbers[rule->column_count++] = i;
				break;
			}
}

bool
mfotl_read(struct rulebook *book, const struct source *source, struct diag *diag)
{
	struct parser parser = { &book->vocabulary, diag, .source = source };
	struct mfotl_variable *columns = NULL;
	struct buffer text = { 0 };
	struct origin_marks marks = { 0 };

	parser.lexemes = mfotl_split(source->text, &parser.scratch);
	parser.at = parser.lexemes.items;

	struct mfotl_node *formula = mfotl_parse(&parser);
	bool is_read = formula != NULL &&
	               mfotl_check(&parser, formula, book->signature, &columns) &&
	               mfotl_write(&parser, formula, columns, book->negates,
	                           book->definitions.count, &text, &marks) &&
	               rulebook_add_typed(book, name_of(source->path), buffer_span(&text), source,
	                                  &marks, diag);
	if (is_read)
		set_columns(&book->rules.items[book->rules.count - 1], columns,
		            &book->vocabulary.arena);
	buffer_free(&text);
	free(marks.items);
	parser_free(&parser);
	return is_read;
}
