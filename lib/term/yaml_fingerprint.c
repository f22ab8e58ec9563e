/* yaml_fingerprint.c - a number that stands for what a tree says, by FNV-1a. */
#include "term/yaml.h"

static uint64_t
fold(uint64_t so_far, unsigned char byte)
{
	return (so_far ^ byte) * UINT64_C(0x100000001B3);
}

/* Quotes count, since 1 is not "1". The reader has capped the depth. */
uint64_t
node_fingerprint(const struct yaml_node *node, uint64_t so_far)
{
	if (node->kind == NODE_TEXT) {
		so_far = fold(so_far, node->is_plain ? 'p' : 'q');
		for (size_t i = 0; i < node->text.length; i++)
			so_far = fold(so_far, (unsigned char)node->text.bytes[i]);
		return fold(so_far, 0);
	}
	so_far = fold(so_far, node->kind == NODE_LIST ? '[' : '{');
	for (const struct yaml_node *part = node->first; part != NULL; part = part->next)
		so_far = node_fingerprint(part, node->kind == NODE_MAPPING
		                                    ? node_fingerprint(part->key, so_far)
		                                    : so_far);
	return fold(so_far, ']');
}
