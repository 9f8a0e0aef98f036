// Faults in how a mesh's triangles meet. Corners meet where their positions are equal, whichever entries they use.
#pragma once

#include "mesh/surface.h"

typedef struct Topology {
    Tally duplicates; // faces that repeat an earlier one, facing the same way
    Tally reversed;   // edges that two faces alone share, and both run along in the same direction
} Topology;

Topology topology_examine(const Surface *surface);
