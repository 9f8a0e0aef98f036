// What a query is made of. query.c runs it, and portal_walk.c does the part that goes through openings.
#pragma once

#include "runtime/window.h"

// A set of indices that empties in the time it took to fill.
typedef struct IndexSet {
    uint32_t *members; // in the order that they were added
    bool *holds;
    uint32_t count;
} IndexSet;

static inline bool index_set_add(IndexSet *set, uint32_t index) {
    if (set->holds[index]) {
        return false;
    }
    set->holds[index] = true;
    set->members[set->count++] = index;
    return true;
}

static inline void index_set_clear(IndexSet *set) {
    while (set->count) {
        set->holds[set->members[--set->count]] = false;
    }
}

enum {
    MAX_LENSES = 6,
    MAX_LEAKS = 16,
};

struct CookQuery {
    const CookWorld *world;
    const CookAllocator *allocator;
    CookCull cull;
    uint32_t depth;
    const CookPose *pose;
    bool *shut_doors, *shut_openings;

    Lens lenses[MAX_LENSES]; // one, or the sides of a cube for all directions
    uint32_t lens_count;
    IndexSet rooms, objects; // that are drawn
    IndexSet reached;        // rooms, by the doors or the openings
    CookVisible visible;

    // The walk through the portals, for one lens.
    IndexSet zones;
    Window *windows; // for each zone, all that shows of it
    IndexSet queued; // zones whose window has grown
    // What shows of the outside. Cracks are small and far apart, so one window around them all would be far too large.
    Window leaks[MAX_LEAKS];
    uint32_t leak_count;
    IndexSet sources; // zones
    uint32_t *stack;  // for a ZoneSearch
};

// As cook_query_create, for tables that need not be in a pak yet. Neither argument is copied.
CookQuery *cook_query_of_world(const CookWorld *world, const CookAllocator *allocator, CookError *error);

// Draws the objects that a pyramid shows, of one room or of all.
void cook_query_draw_room(CookQuery *query, const Lens *lens, const Pyramid *pyramid, uint32_t room);
void cook_query_draw_level(CookQuery *query, const Lens *lens, const Pyramid *pyramid);

static inline void query_draw_object(CookQuery *query, uint32_t object) {
    index_set_add(&query->objects, object);
    index_set_add(&query->rooms, query->world->objects[object].room);
}

// Sets the lenses to look in all directions from a box.
void cook_query_look_around(CookQuery *query, CookVec3 eye, CookVec3 spread, float near_plane, float far_plane);

// Draws what a lens may see through the portals, when its rays start within `reach` of its eye.
void cook_walk_from_eye(CookQuery *query, const Lens *lens, float reach);

// Draws what may be seen from anywhere in a room's air.
void cook_walk_from_room(CookQuery *query, uint32_t room);
