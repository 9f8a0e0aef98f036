// A tree of boxes with four to a node, which a ray tests at once.
#pragma once

#include "sight/box_tree.h"
#include "sight/ray.h"

typedef struct RayTree {
    const struct RayNode *nodes; // NULL when it is empty
} RayTree;

// It has the leaves of `tree`, which need not be kept.
RayTree ray_tree_of(BoxTree tree, Arena *arena);

typedef struct Branch {
    uint32_t target; // a node or an item
    float entry;     // the t at which the ray enters its box
} Branch;

// A ray's way through one tree.
typedef struct Flight {
    const struct RayNode *nodes;
    CookVec3 from, inverse;
    uint32_t height;
    Branch ahead[3 * BOX_TREE_DEEPEST + 1];
} Flight;

// `inverse` is ray_inverse of the ray.
void flight_start(Flight *flight, RayTree tree, CookVec3 from, CookVec3 inverse);

// The item of the next leaf that the ray meets before `limit`, nearer ones first on the whole; or COOK_NONE.
uint32_t flight_next(Flight *flight, float limit);
