#include "sight/box_tree.h"

// Moves the items on the low side of the middle to the front, and returns how many they are.
static uint32_t divide(const CookBox *boxes, uint32_t *items, uint32_t count) {
    CookBox middles = box_empty();
    for (uint32_t i = 0; i < count; i++) {
        middles = box_with_point(middles, box_middle(boxes[items[i]]));
    }
    const int axis = box_longest_axis(middles);
    const float middle = vec3_at(box_middle(middles), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = items[i];
        if (vec3_at(box_middle(boxes[item]), axis) < middle) {
            items[i] = items[low];
            items[low++] = item;
        }
    }
    return low && low < count ? low : count / 2;
}

static void build_node(CookBoxNode *nodes, uint32_t at, const CookBox *boxes, uint32_t *items, uint32_t count) {
    if (count == 1) {
        nodes[at] = (CookBoxNode){boxes[items[0]], items[0], at + 1};
        return;
    }
    const uint32_t low = divide(boxes, items, count);
    build_node(nodes, at + 1, boxes, items, low);
    build_node(nodes, at + 2 * low, boxes, items + low, count - low);
    nodes[at] = (CookBoxNode){box_union(nodes[at + 1].box, nodes[at + 2 * low].box), COOK_NONE, at + 2 * count - 1};
}

BoxTree box_tree_build(const CookBox *boxes, uint32_t count, Arena *arena) {
    if (count == 0) {
        return (BoxTree){0};
    }
    const BoxTree tree = {ARENA_ARRAY(arena, CookBoxNode, 2 * (size_t)count - 1), 2 * count - 1};
    uint32_t *items = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = i;
    }
    build_node(tree.nodes, 0, boxes, items, count);
    return tree;
}
