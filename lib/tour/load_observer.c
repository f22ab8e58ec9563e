/* load_observer.c - an observer's parameters, which only settings give. */
#include <stdlib.h>

#include "tour/loader.h"
#include "tour/observer.h"

static bool
read_settings(struct world_loader *loader, struct parameters *parameters)
{
	for (size_t i = 0; i < loader->settings.count; i++) {
		const struct yaml_node *owner = &loader->settings.items[i].owner;

		if (!node_is(owner, "observer"))
			return node_fail(
			    loader->diag, owner,
			    "with --observe, a setting is like observer.ModelSpeedBounds=1");
	}

	const struct yaml_node *mapping =
	    settings_apply(loader, &(struct yaml_node){ .kind = NODE_MAPPING }, SPAN("observer"));
	return node_expect_keys(mapping,
	                        "ModelSpeedBounds, ModelHeadingBounds, ConflictResolutionDepth, "
	                        "ConflictDetectionHorizon",
	                        loader->diag) &&
	       parameters_read(loader, mapping, "", parameters);
}

bool
observer_parameters(struct parameters *parameters, const char *const *settings, size_t count,
                    struct diag *diag)
{
	struct arena arena = { 0 };
	struct world_loader loader = { .arena = &arena, .diag = diag };

	load_defaults(&loader, NULL);
	*parameters = loader.defaults;

	/* A recorded driver wavers more than an agent, and a queue is many resolutions long. */
	parameters->speed_bounds = 1.5;
	parameters->depth = 16;
	parameters->horizon = 6;

	bool is_read =
	    settings_read(&loader, settings, count) && read_settings(&loader, parameters);
	free(loader.settings.items);
	arena_free(&loader.scratch);
	arena_free(&arena);
	return is_read;
}
