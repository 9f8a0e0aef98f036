// Tangents, for meshes that a normal map is drawn on.
#pragma once

#include "mesh/surface.h"

// Does nothing unless a material of the mesh has a bump map. A vertex is split where its UVs mirror.
void tangents_add(Surface *surface);
