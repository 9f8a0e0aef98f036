// Building a tree of boxes. runtime/places.h searches one.
#pragma once

#include "base/arena.h"
#include "runtime/places.h"

enum {
    BOX_TREE_DEEPEST = 72 // levels below the root
};

typedef struct BoxTree {
    CookBoxNode *nodes;
    uint32_t count;
} BoxTree;

// Each leaf's item is the index of its box.
BoxTree box_tree_build(const CookBox *boxes, uint32_t count, Arena *arena);

static inline BoxSearch box_tree_search(BoxTree tree, CookBox box) {
    return (BoxSearch){tree.nodes, tree.count, box, 0};
}

static inline int box_longest_axis(CookBox box) {
    const CookVec3 size = box_size(box);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static inline float box_diagonal(CookBox box) {
    return vec3_length(box_size(box));
}

// What a box looks like from all round: half its surface.
static inline float box_outline(CookBox box) {
    const CookVec3 size = box_size(box);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static inline bool box_contains(CookBox outer, CookBox inner) {
    return cook_box_holds(outer, inner.min) && cook_box_holds(outer, inner.max);
}
