// The level as the sight code reads it: its scale, and its objects as triangles in world space.
#pragma once

#include "base/vector.h"
#include "cook/visibility.h"
#include "level/build.h"
#include "sight/polygon.h"

typedef struct Site {
    Build *build;
    CookWorld world; // as the tables stood when it was made
    CookVec3 up;
    float room_size;    // the diagonal of the median room's box; every other length is derived from it
    float tolerance;    // a gap narrower than this is rounding, and counts as closed
    const float *sizes; // for each room: see site_size_at
    bool is_measurable; // volumes fit a float, and a double holds the tolerance across the whole level
} Site;

Site site_of(Build *build);

// What double arithmetic on the level's points may be out by.
static inline double site_noise(const Site *site) {
    return site->tolerance / 4096;
}

typedef struct Facet {
    CookVec3 corners[3]; // cross(b - a, c - a) points out of its front
    uint32_t material;
    bool opaque, two_sided;
} Facet;

static inline CookBox facet_box(const Facet *facet) {
    const CookVec3 *corners = facet->corners;
    return box_with_point(box_with_point((CookBox){corners[0], corners[0]}, corners[1]), corners[2]);
}

// Out of its front, and as long as its area.
static inline CookVec3 facet_area(const Facet *facet) {
    const CookVec3 *corners = facet->corners;
    return vec3_scale(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])), 0.5F);
}

// Out of its front, and of any length. It is zero only when the triangle has no area at all.
static inline Vec3d facet_normal(const Facet *facet) {
    const Vec3d first = vec3d_of(facet->corners[0]);
    return vec3d_cross(vec3d_sub(vec3d_of(facet->corners[1]), first), vec3d_sub(vec3d_of(facet->corners[2]), first));
}

// The object's `triangle_count` triangles, as exported.
Facet *site_facets(const Site *site, uint32_t object, Arena *arena);

// Whether a surface with this unit normal is level enough to stand on.
static inline bool site_is_floor(const Site *site, CookVec3 normal) {
    return vec3_dot(normal, site->up) > 0.6F;
}

// The room size to go by at a room, which is less for a small one. Takes COOK_NONE.
static inline float site_size_at(const Site *site, uint32_t room) {
    return room == COOK_NONE ? site->room_size : site->sizes[room];
}

// Rooms that were all exported in one place make no building, and every ray would meet them all.
bool site_is_in_a_pile(const Site *site, uint32_t room);

// How much of its room an object spans, from 0 to 1.
float site_share(const Site *site, uint32_t object);

#define SITE_LARGE_SHARE 0.4F    // from here up, an object is taken for a wall or a floor
#define SITE_SMALL_SHARE 0.0625F // below this, it is no panel or tile of one

// For each room, whether a zone of the build has its air.
const bool *site_rooms_with_air(const Site *site, Arena *arena);

// Has `arena` destroy a query that has just been made, or has failed to be.
CookQuery *query_owned_by(Arena *arena, CookQuery *query);

// A query on its tables, which must include those of cook/sight.h. It dies with `arena`.
CookQuery *site_query(const Site *site, Arena *arena);

// The height of the top of a room's box.
float site_room_top(const Site *site, uint32_t room);
