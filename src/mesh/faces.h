// Which faces and points a mesh keeps, and which draw each face belongs to.
#pragma once

#include "mesh/surface.h"

static inline bool face_is_dropped(const CookVec3 *positions, AseCorners corners) {
    const CookVec3 a = positions[corners.index[0]];
    const CookVec3 b = positions[corners.index[1]];
    const CookVec3 c = positions[corners.index[2]];
    return vec3_equal(a, b) || vec3_equal(b, c) || vec3_equal(c, a);
}

// Snaps positions to the grid if there is one, drops faces, and groups the rest by material, in order of first use.
// `points` must have room for all of the source's positions.
void faces_group(Surface *surface);
