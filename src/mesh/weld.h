// From corners to vertices.
#pragma once

#include "mesh/surface.h"

// Gives corners one vertex where all their stored attributes are equal, whichever entries of the file they came from.
// There is room for a vertex at every corner, so later stages may split them.
void weld_corners(Surface *surface);
