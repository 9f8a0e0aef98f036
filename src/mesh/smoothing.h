// Normals from smoothing groups, as 3ds Max shades them.
#pragma once

#include "mesh/surface.h"

// Three for each of the source's faces, in the settings' axes and the worker's scratch. Faces that meet at a
// MESH_VERTEX and are linked by shared groups get the mean of their normals there, weighted by their angles.
// Every face counts as being in `added_groups` too.
CookDirection *smoothing_normals(const Surface *surface, uint32_t added_groups);
