// The level as the sight code reads it: its scale, and its objects as triangles in world space.
#pragma once

#include "level/build.h"

typedef struct Site {
    Build *build;
    CookWorld world; // as the tables stood when it was made
    CookVec3 up;
    float room_size; // the diagonal of the median room's box; every other length is derived from it
    float tolerance; // a gap narrower than this is rounding, and counts as closed
} Site;

Site site_of(Build *build);

typedef struct Facet {
    CookVec3 corners[3]; // cross(b - a, c - a) points out of its front
    bool opaque, two_sided;
} Facet;

// The object's `triangle_count` triangles, as exported.
Facet *site_facets(const Site *site, uint32_t object, Arena *arena);

// Whether a surface with this unit normal is level enough to stand on.
static inline bool site_is_floor(const Site *site, CookVec3 normal) {
    return normal.x * site->up.x + normal.y * site->up.y + normal.z * site->up.z > 0.6F;
}

// The height of the top of a room's box.
float site_room_top(const Site *site, uint32_t room);
