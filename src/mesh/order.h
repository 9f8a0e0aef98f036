// The order of triangles.
#pragma once

#include "mesh/surface.h"

// Orders the triangles of each draw for the vertex cache.
void order_surface(const Surface *surface);
