// A convex piece of space on its way to becoming cells, with the parts of triangles that are in it or on it.
#pragma once

#include "sight/cells.h"

// One side of a triangle, or of a flat quad.
typedef struct Face {
    Plane plane;
    uint32_t object, room;
    float weight;     // of its area, in choosing a cut
    bool is_of_solid; // what is just behind it is inside its object
    bool is_floor;
} Face;

typedef enum Role {
    ROLE_PENDING, // opaque, and inside the piece, which must be cut along it
    ROLE_LINING,  // opaque, on a side of the piece and looking into it
    ROLE_BACKING, // the back of a lining of a solid, which says that no air is here
    ROLE_SHEER,   // can be seen, but hides nothing
} Role;

typedef struct Fragment {
    Polygon polygon;
    Role role;
    float area;
    const Face *face;
    const CellNode *wall; // for a lining, the node in whose plane it lies
} Fragment;

typedef struct Piece {
    Side *sides;
    uint32_t side_count;
    Fragment *fragments; // those of one object are together
    uint32_t fragment_count;
} Piece;

// How near counts as touching.
typedef struct Precision {
    double tolerance; // for the level's triangles, whose corners have been rounded
    double noise;     // for what is worked out from them
    Vec3d middle;
    double radius; // of a ball around all the cells
} Precision;

bool piece_is_crossed(const Piece *piece, const Plane *plane, const Precision *precision);

// The parts BELOW and ABOVE a node's plane. Fragments that lie in the plane become linings of the part that they face.
void piece_cut(const Piece *piece, const CellNode *node, const Precision *precision, Piece parts[2], Arena *arena);

// Takes what is still pending as sheer. The cell goes in `arena`.
Cell *piece_finish(const Piece *piece, const Precision *precision, Arena *arena, Arena *scratch);
