// Which faces and points a mesh keeps, and which draw each face belongs to.
#pragma once

#include "mesh/surface.h"

#include <string.h>

// Nearly every pair differs in the bits of X or Y, signs apart, which is far quicker to see.
static inline bool same_position(const CookVec3 *a, const CookVec3 *b) {
    uint64_t bits[2];
    memcpy(&bits[0], a, sizeof *bits);
    memcpy(&bits[1], b, sizeof *bits);
    return ((bits[0] ^ bits[1]) & 0x7FFFFFFF7FFFFFFFU) == 0 && vec3_equal(*a, *b);
}

static inline bool face_is_dropped(const CookVec3 *positions, AseCorners corners) {
    const CookVec3 *a = &positions[corners.index[0]];
    const CookVec3 *b = &positions[corners.index[1]];
    const CookVec3 *c = &positions[corners.index[2]];
    return same_position(a, b) || same_position(b, c) || same_position(c, a);
}

// Snaps positions to the grid if there is one, drops faces, and groups the rest by material.
// `points` must have room for all of the source's positions.
void faces_group(Surface *surface);
