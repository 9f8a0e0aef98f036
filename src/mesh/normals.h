// The normal at each corner: the file's where it can be trusted, and otherwise one from the smoothing groups.
#pragma once

#include "mesh/surface.h"

typedef struct NormalRepairs {
    bool all_replaced; // the file's normals fit the faces in neither space
    Tally missing;     // corners whose own normal was zero, absent or not a number
} NormalRepairs;

NormalRepairs normals_choose(Surface *surface);
