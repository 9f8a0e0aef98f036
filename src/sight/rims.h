// The edges at which an opaque surface ends or folds. Only there can a ray slip past it, or an object poke through.
#pragma once

#include "sight/polygon.h"
#include "sight/site.h"

// An opaque triangle of the building that has some area.
typedef struct Tile {
    const Facet *facet;
    Plane plane;
    // Edge N runs from corner N to the next. The edges of all tiles are numbered in order, three to each.
    uint32_t twins[3]; // the edge of the same object that runs the other way, or COOK_NONE
    uint8_t rims;      // a bit for each edge
} Tile;

typedef struct Tiles {
    Tile *items;
    uint32_t count;
} Tiles;

// `structure` is as structure_find gives it. A fold of less than `slack` counts as flat. `arena` is for one thread.
Tiles rims_find(const Site *site, const Facet *const *structure, double slack, Arena *arena);

// Corners are counted round and round.
static inline Vec3d tile_corner(const Tile *tile, uint32_t corner) {
    return vec3d_of(tile->facet->corners[corner % 3]);
}

// The plane that stands on an edge, and faces out of the tile.
static inline Plane tile_edge_plane(const Tile *tile, uint32_t edge) {
    const Vec3d from = tile_corner(tile, edge);
    return plane_through(from, vec3d_cross(vec3d_sub(tile_corner(tile, edge + 1), from), tile->plane.normal));
}
