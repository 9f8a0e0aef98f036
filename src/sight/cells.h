// Cuts space into convex cells, so that each opaque triangle of the building lies between cells and never in one.
// A ray in a cell can then only hit what is listed for the cell, or leave by a part of a side that no triangle covers.
// Nothing is assumed of the triangles: they may leak, cross, overlap and face either way.
#pragma once

#include "sight/polygon.h"
#include "sight/site.h"

typedef struct CellNode CellNode;

// Part of the surface of a cell. It lies in the plane of a node, with the cell BELOW or ABOVE.
typedef struct Side {
    Polygon polygon;
    const CellNode *node;
    int cell_side;
} Side;

typedef struct Cell {
    uint32_t index;
    uint32_t room;     // which has the most of the faces that look into it, or COOK_NONE
    float lined_area;  // of those faces
    float backed_area; // of the solids that it is inside
    float volume;
    bool has_floor;
    const CookContent *contents;
    uint32_t content_count;
    const Side *exits; // the parts of its sides that a ray can leave by
    uint32_t exit_count;
} Cell;

struct CellNode {
    Plane plane;
    CellNode *children[2]; // BELOW and ABOVE
    Cell *cell;            // for a leaf, which has nothing else
};

// Cell 0 is all that is beyond the level. It has no exits, as a ray that gets there never comes back.
typedef struct Partition {
    const CellNode *root;
    LIST(const Cell *) cells;
} Partition;

// `structure` is as structure_find gives it. `arena` must be shared between threads.
Partition cells_build(const Site *site, const Facet *const *structure, Worker *worker, Arena *arena);
