/* mfotl_writer.c - write a checked formula of MonPoly's in our own syntax.
 *
 * Each operand has brackets. Each variable has a name that no other has, which keeps an
 * aggregation's own variables its own. */
#include <float.h>

#include "base/hash.h"
#include "base/number.h"
#include "condition/writer.h"
#include "temporal/mfotl_tree.h"

/* What is written out at each use can double with each level. */
enum { TEXT_MAX = 16 << 20 };

struct writing {
	struct parser *parser;
	struct buffer *out;
	struct origin_marks *marks;
	const struct mfotl_node *blamed; /* for what is being written */
	bool is_inline;   /* a LET is being written out, and its use takes the blame */
	struct map names; /* of variables */
	size_t renamed, definitions, depth;
	bool has_failed;
};

static void write_node(struct writing *writing, const struct mfotl_node *node);

static void
put(struct writing *writing, const char *text)
{
	buffer_append_string(writing->out, text);
}

static void
fail(struct writing *writing, const struct mfotl_node *node, const char *why)
{
	if (!writing->has_failed)
		parser_fail(writing->parser, node->at, "%s", why);
	writing->has_failed = true;
}

static void
blame(struct writing *writing, const struct mfotl_node *node)
{
	if (writing->is_inline)
		return;
	writing->blamed = node;
	*ARRAY_PUSH(*writing->marks) =
	    (struct origin_mark){ writing->out->length, node->at->offset };
}

static bool
is_same_text(const void *a, const void *b)
{
	return strcmp(a, b) == 0;
}

/* With its question mark. Ours have no primes: x' is ?x_. */
static struct span
claim_name(struct writing *writing, struct span name)
{
	struct buffer text = { 0 };

	buffer_format(&text, "?%.*s", SPAN_ARGS(name));
	for (char *prime; (prime = memchr(text.bytes, '\'', text.length)) != NULL;)
		*prime = '_';
	while (map_find(&writing->names, hash_name(buffer_span(&text)), is_same_text,
	                buffer_string(&text)) != NULL) {
		text.length = name.length + 1;
		buffer_format(&text, "_%zu", ++writing->renamed);
	}
	name = arena_copy(&writing->parser->scratch, buffer_span(&text));
	map_add(&writing->names, hash_name(name), (void *)name.bytes);
	buffer_free(&text);
	return name;
}

static void
name_all(struct writing *writing, struct mfotl_variable *variable)
{
	for (; variable != NULL; variable = variable->next)
		variable->spelling = claim_name(writing, variable->name->text);
}

static unsigned
type_of(const struct mfotl_node *term)
{
	return mfotl_type_find(term->type)->possible;
}

static void
write_between(struct writing *writing, const char *before, const struct mfotl_node *node,
              const char *after)
{
	put(writing, before);
	write_node(writing, node);
	put(writing, after);
}

static void
write_operation(struct writing *writing, const struct mfotl_node *node)
{
	bool divides = lexeme_is(node->at, "/");
	bool is_call = node->kind == MFOTL_CONVERSION || lexeme_is(node->at, "MOD") ||
	               (divides && type_of(node) == MFOTL_INT);

	if (divides && type_of(node) == MFOTL_NUMBER)
		fail(writing, node,
		     "nothing shows whether this divides ints or floats: give --sig");
	buffer_format(writing->out, "%s(", !is_call ? "" : divides ? "div" : node->word->ours);
	if (node->left != NULL)
		write_between(writing, "", node->left, is_call ? ", " : " ");
	if (!is_call)
		buffer_format(writing->out, "%s ", node->word->ours);
	write_between(writing, "", node->right, ")");
}

static void
write_clock(struct writing *writing, const struct mfotl_node *atom)
{
	const char *reading = lexeme_is(atom->at, "ts") ? " == now()" : " == step()", *lead = "";

	for (const struct mfotl_node *term = atom->list; term != NULL; term = term->next) {
		if (term->kind != MFOTL_BLANK) {
			write_between(writing, lead, term, reading);
			lead = " and ";
		}
		reading = " == now()";
	}
	put(writing, *lead == '\0' ? "true" : "");
}

/* An argument that our syntax does not take becomes a variable, with `exists` and an equation. */
static void
write_predicate(struct writing *writing, const struct mfotl_node *atom)
{
	const struct mfotl_predicate *predicate = atom->predicate;
	bool is_inline = predicate->needs != NULL;
	struct span *arguments =
	    arena_allocate(&writing->parser->scratch, predicate->arity * sizeof *arguments);
	size_t i = 0;

	for (const struct mfotl_node *term = atom->list; term != NULL; term = term->next, i++) {
		if (term->kind == MFOTL_VARIABLE) {
			arguments[i] = term->variable->spelling;
		} else if (term->kind <= MFOTL_CONSTANT && !is_inline) {
			arguments[i] = term->kind == MFOTL_BLANK ? SPAN("_") : term->text;
		} else {
			arguments[i] = claim_name(writing, SPAN("argument"));
			buffer_format(writing->out, "exists %s. ", arguments[i].bytes);
			if (term->kind != MFOTL_BLANK) {
				buffer_append(writing->out, arguments[i]);
				write_between(writing, " == ", term, " and ");
			}
		}
	}
	if (is_inline) {
		bool was_inline = writing->is_inline;

		for (struct mfotl_variable *each = predicate->let->variable; each != NULL;
		     each = each->next)
			each->spelling = *arguments++;
		writing->is_inline = true;
		write_between(writing, "(", predicate->let->left, ")");
		writing->is_inline = was_inline;
		return;
	}
	if (predicate->let != NULL)
		name_write(writing->out, predicate->spelling, false);
	else
		name_write(writing->out, predicate->name, true);
	put(writing, "(");
	for (i = 0; i < predicate->arity; i++)
		buffer_format(writing->out, "%s%.*s", i > 0 ? ", " : "", SPAN_ARGS(arguments[i]));
	put(writing, ")");
}

static void
write_connective(struct writing *writing, const struct mfotl_node *node)
{
	bool is_dual = lexeme_is(node->at, "TRIGGER");

	if (node->left != NULL)
		write_between(writing, is_dual ? "not (not (" : "(", node->left, ") ");
	put(writing, node->word->ours);
	buffer_append(writing->out, node->text);
	write_between(writing, is_dual ? " not (" : " (", node->right, is_dual ? "))" : ")");
}

static void
write_quantifier(struct writing *writing, const struct mfotl_node *node)
{
	name_all(writing, node->variable);
	for (const struct mfotl_variable *each = node->variable; each != NULL; each = each->next)
		if (each->is_used)
			buffer_format(writing->out, "%s %s. ", node->word->ours,
			              each->spelling.bytes);
	write_node(writing, node->right);
}

/* A group is the same variable within an aggregation as outside it. */
static void
enter_aggregation(struct writing *writing, const struct mfotl_node *node)
{
	name_all(writing, node->variable);
	for (const struct mfotl_node *group = node->list->next; group != NULL; group = group->next)
		group->right->variable->spelling = group->variable->spelling;
}

/* Over nothing, MonPoly's MIN and MAX of floats are infinite: here, the greatest float. */
static void
write_default(struct writing *writing, const struct mfotl_node *node)
{
	if (node->list->next != NULL)
		put(writing, "none");
	else if (type_of(node->list) == MFOTL_STRING)
		put(writing, "\"\"");
	else if (type_of(node->list) != MFOTL_FLOAT)
		put(writing, "0");
	else
		float_write(writing->out, lexeme_is(node->at, "MIN")   ? DBL_MAX
		                          : lexeme_is(node->at, "MAX") ? -DBL_MAX
		                                                       : 0.0);
}

static void
write_aggregation(struct writing *writing, const struct mfotl_node *node)
{
	bool is_made_float = node->word->gives == MFOTL_FLOAT;
	const char *lead = " by ";

	enter_aggregation(writing, node);
	write_between(writing, "", node->list, is_made_float ? " == float(" : " == ");
	put(writing, node->word->ours);
	write_between(writing, "[now](", node->left, " for ");
	write_between(writing, "(", node->right, ")");
	for (const struct mfotl_node *group = node->list->next; group != NULL;
	     group = group->next) {
		write_between(writing, lead, group, "");
		lead = ", ";
	}
	put(writing, " else ");
	write_default(writing, node);
	put(writing, is_made_float ? "))" : ")");
}

static void
write_parts(struct writing *writing, const struct mfotl_node *node)
{
	switch (node->kind) {
	case MFOTL_BLANK:
	case MFOTL_CONSTANT:
		buffer_append(writing->out, node->text);
		break;
	case MFOTL_VARIABLE:
		buffer_append(writing->out, node->variable->spelling);
		break;
	case MFOTL_OPERATION:
	case MFOTL_CONVERSION:
		write_operation(writing, node);
		break;
	case MFOTL_TRUTH:
		put(writing, node->word->ours);
		break;
	case MFOTL_PREDICATE:
		(node->predicate != NULL ? write_predicate : write_clock)(writing, node);
		break;
	case MFOTL_RELATION:
		write_between(writing, "", node->left, " ");
		put(writing, node->word->ours);
		write_between(writing, " ", node->right, "");
		break;
	case MFOTL_SEARCH:
		write_between(writing, "", node->left, " =~ ");
		buffer_append(writing->out, node->text);
		break;
	case MFOTL_PREFIX:
	case MFOTL_INFIX:
		write_connective(writing, node);
		break;
	case MFOTL_QUANTIFIER:
		write_quantifier(writing, node);
		break;
	case MFOTL_AGGREGATION:
		write_aggregation(writing, node);
		break;
	case MFOTL_LET:
		write_node(writing, node->right);
		break;
	}
}

static void
write_node(struct writing *writing, const struct mfotl_node *node)
{
	const struct mfotl_node *outer = writing->blamed;

	if (++writing->depth > CONDITION_DEPTH_MAX || writing->out->length > TEXT_MAX)
		fail(writing, node, "written out in full, this formula is too large");
	blame(writing, node);
	if (!writing->has_failed)
		write_parts(writing, node);
	blame(writing, outer);
	writing->depth--;
}

/* No predicate has a dot in its name, so no definition hides an event. */
static void
name_definition(struct writing *writing, struct mfotl_predicate *let)
{
	struct buffer name = { 0 };

	buffer_format(&name, "%s.let%zu", let->name.bytes, ++writing->definitions);
	let->spelling = arena_copy(&writing->parser->scratch, buffer_span(&name));
	buffer_free(&name);
}

/* Each comes after those that it uses. */
static void
write_definitions(struct writing *writing, const struct mfotl_node *node)
{
	if (node == NULL)
		return;
	write_definitions(writing, node->left);
	if (node->kind == MFOTL_LET && node->predicate->needs == NULL) {
		name_definition(writing, node->predicate);
		name_all(writing, node->variable);
		blame(writing, node->list);
		put(writing, "define ");
		name_write(writing->out, node->predicate->spelling, false);
		put(writing, "(");
		for (const struct mfotl_node *term = node->list->list; term != NULL;
		     term = term->next)
			write_between(writing, "", term, term->next != NULL ? ", " : "");
		write_between(writing, "): (", node->left, ")\n");
	}
	write_definitions(writing, node->right);
}

static bool
is_operator(const struct mfotl_node *node, const char *spelling)
{
	return node->kind >= MFOTL_PREFIX && lexeme_is(node->at, spelling);
}

/* A rule with -> counts its triggers, and its findings say what was owed. */
static void
write_rule(struct writing *writing, const struct mfotl_node *formula, bool negates)
{
	for (; formula->kind == MFOTL_LET || is_operator(formula, "NOT"); formula = formula->right)
		negates ^= formula->kind != MFOTL_LET;
	blame(writing, formula);
	if (!negates && is_operator(formula, "AND") && is_operator(formula->right, "NOT")) {
		write_between(writing, "always ((", formula->left, ") -> ");
		write_between(writing, "(", formula->right->right, "))");
	} else {
		write_between(writing, negates ? "always (" : "always not (", formula, ")");
	}
}

bool
mfotl_write(struct parser *parser, const struct mfotl_node *formula, struct mfotl_variable *columns,
            bool negates, size_t serial, struct buffer *out, struct origin_marks *marks)
{
	struct writing writing = { parser, out, marks, .definitions = serial };

	name_all(&writing, columns);
	write_definitions(&writing, formula);
	write_rule(&writing, formula, negates);
	map_free(&writing.names);
	return !writing.has_failed;
}
