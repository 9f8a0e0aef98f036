// Which faces and points a mesh keeps, and which draw each face belongs to.
#pragma once

#include "mesh/surface.h"

// Drops each face that has two corners at one position, and groups the rest by material, in order of first use.
// `points` and `triangles` must have room for all of the source's positions and faces.
void faces_group(Surface *surface);
