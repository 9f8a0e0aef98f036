// The flat frame hierarchy of a room or model.
#pragma once

#include "level/build.h"

// Adds the asset's hierarchy, with its nodes, animations, lights and cameras. `objects` gives bounding modes.
// Returns, in the worker's scratch, the node of the hierarchy for each node of the asset's scene.
const uint32_t *hierarchy_add(Build *build, const Asset *asset, const WorldObjects *objects);

// A map of the source's space to itself, as it acts in `axes`.
CookMatrix matrix_in_axes(CookAxes axes, const CookMatrix *m);

CookBounding bounding_of(const WorldBounds *bounds);
