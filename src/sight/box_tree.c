#include "sight/box_tree.h"

#include "base/lanes4.h"

// A box on its way to a leaf.
typedef struct Item {
    float middle[3];
    uint32_t index;
} Item;

// Moves the items on the low side of the middle to the front, and returns how many they are.
static uint32_t divide(Item *items, uint32_t count) {
    Floats least = floats(FLT_MAX);
    Floats most = -least;
    for (uint32_t i = 0; i < count; i++) {
        const Floats middle = {items[i].middle[0], items[i].middle[1], items[i].middle[2]};
        least = lesser(least, middle);
        most = greater(most, middle);
    }
    const CookBox middles = {{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
    const int axis = box_longest_axis(middles);
    const float middle = vec3_at(box_middle(middles), axis);
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) { // with no branch, which could not be guessed
        const Item item = items[i];
        items[i] = items[low];
        items[low] = item;
        low += item.middle[axis] < middle;
    }
    return low && low < count ? low : count / 2;
}

static void build_node(CookBoxNode *nodes, uint32_t at, const CookBox *boxes, Item *items, uint32_t count,
                       uint32_t depth) {
    if (count == 1) {
        nodes[at] = (CookBoxNode){boxes[items->index], items->index, at + 1};
        return;
    }
    // Halving the count ends within 32 levels.
    const uint32_t low = count > 2 && depth < BOX_TREE_DEEPEST - 32 ? divide(items, count) : count / 2;
    build_node(nodes, at + 1, boxes, items, low, depth + 1);
    build_node(nodes, at + 2 * low, boxes, items + low, count - low, depth + 1);
    nodes[at] = (CookBoxNode){box_union(nodes[at + 1].box, nodes[at + 2 * low].box), COOK_NONE, at + 2 * count - 1};
}

BoxTree box_tree_build(const CookBox *boxes, uint32_t count, Arena *arena) {
    if (count == 0) {
        return (BoxTree){0};
    }
    const BoxTree tree = {ARENA_ARRAY(arena, CookBoxNode, 2 * (size_t)count - 1), 2 * count - 1};
    Item *items = ARENA_ARRAY(arena, Item, count);
    for (uint32_t i = 0; i < count; i++) {
        const CookVec3 middle = box_middle(boxes[i]);
        items[i] = (Item){{middle.x, middle.y, middle.z}, i};
    }
    build_node(tree.nodes, 0, boxes, items, count, 0);
    return tree;
}
