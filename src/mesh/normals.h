// The normal at each corner: the file's where it can be trusted, and otherwise one from the smoothing groups.
#pragma once

#include "mesh/surface.h"

typedef struct NormalRepairs {
    bool all_replaced;  // the file's normals fit the faces in neither space
    uint32_t bad_count; // corners whose own normal was zero, missing or not a number
} NormalRepairs;

NormalRepairs normals_choose(Surface *surface);
