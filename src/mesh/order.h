// The order of triangles and vertices.
#pragma once

#include "mesh/surface.h"

// Orders the triangles of each draw for the vertex cache, and then the vertices by first use. `box` holds the mesh.
void order_surface(Surface *surface, CookBox box);
