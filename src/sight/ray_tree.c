#include "sight/ray_tree.h"

#include "base/lanes4.h"

#define IS_ITEM (1U << 31)

typedef struct RayNode {
    Floats corners[2][3]; // the low and the high
    uint32_t targets[LANES];
    uint32_t used; // a bit for each lane
} RayNode;

// Opens the largest box until there are four. Returns how many there are.
static uint32_t choose_children(BoxTree tree, uint32_t parent, uint32_t children[LANES]) {
    uint32_t count = 1;
    for (children[0] = parent; count < LANES; count++) {
        uint32_t largest = COOK_NONE;
        float most = -1;
        for (uint32_t i = 0; i < count; i++) {
            const CookBoxNode *child = &tree.nodes[children[i]];
            if (child->item == COOK_NONE && !(box_outline(child->box) <= most)) {
                most = box_outline(child->box);
                largest = i;
            }
        }
        if (largest == COOK_NONE) {
            break;
        }
        children[largest]++;
        children[count] = tree.nodes[children[largest]].next;
    }
    return count;
}

static uint32_t add_node(RayNode *nodes, uint32_t *node_count, BoxTree tree, uint32_t parent) {
    const uint32_t index = (*node_count)++;
    uint32_t children[LANES];
    const uint32_t count = choose_children(tree, parent, children);
    nodes[index].used = (1U << count) - 1;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const CookBoxNode child = lane < count ? tree.nodes[children[lane]] : (CookBoxNode){0};
        for (int axis = 0; axis < 3; axis++) {
            nodes[index].corners[0][axis][lane] = vec3_at(child.box.min, axis);
            nodes[index].corners[1][axis][lane] = vec3_at(child.box.max, axis);
        }
        nodes[index].targets[lane] =
            child.item == COOK_NONE ? add_node(nodes, node_count, tree, children[lane]) : IS_ITEM | child.item;
    }
    return index;
}

RayTree ray_tree_of(BoxTree tree, Arena *arena) {
    if (tree.count == 0) {
        return (RayTree){0};
    }
    // Only a node whose children are all leaves has fewer than four, so there are at most two for every three leaves.
    RayNode *nodes = ARENA_ARRAY(arena, RayNode, tree.count / 3 + 1);
    add_node(nodes, &(uint32_t){0}, tree, 0);
    return (RayTree){nodes};
}

void flight_start(Flight *flight, RayTree tree, CookVec3 from, CookVec3 inverse) {
    flight->nodes = tree.nodes;
    flight->from = from;
    flight->inverse = inverse;
    flight->ahead[0] = (Branch){0, 0};
    flight->height = tree.nodes != NULL;
}

// A ray in every lane.
typedef struct Rays {
    Floats from[3], inverse[3], limit;
    bool falls[3];
} Rays;

// Returns a bit for each child that the ray meets.
static inline uint32_t meet_children(const Rays *rays, const RayNode *node, Floats *entries) {
    Floats in = floats(0);
    Floats out = rays->limit;
    UNROLLED for (int axis = 0; axis < 3; axis++) {
        in = greater((node->corners[rays->falls[axis]][axis] - rays->from[axis]) * rays->inverse[axis], in);
        out = lesser((node->corners[!rays->falls[axis]][axis] - rays->from[axis]) * rays->inverse[axis], out);
    }
    *entries = in;
    return lane_bits(in <= out) & node->used;
}

uint32_t flight_next(Flight *flight, float limit) {
    Rays rays = {.limit = floats(limit)};
    UNROLLED for (int axis = 0; axis < 3; axis++) {
        rays.from[axis] = floats(vec3_at(flight->from, axis));
        rays.inverse[axis] = floats(vec3_at(flight->inverse, axis));
        rays.falls[axis] = vec3_at(flight->inverse, axis) < 0;
    }
    for (Branch *top = flight->ahead + flight->height; top > flight->ahead;) {
        Branch branch = *--top;
        while (branch.entry <= limit && !(branch.target & IS_ITEM)) {
            const RayNode *node = &flight->nodes[branch.target];
            Floats entries;
            uint32_t lanes = meet_children(&rays, node, &entries);
            if (!lanes) {
                break;
            }
            // The nearest child is next, and the others wait.
            branch = (Branch){node->targets[__builtin_ctz(lanes)], entries[__builtin_ctz(lanes)]};
            while ((lanes &= lanes - 1)) {
                const Branch pair[2] = {branch, {node->targets[__builtin_ctz(lanes)], entries[__builtin_ctz(lanes)]}};
                const bool is_nearer = pair[1].entry < pair[0].entry;
                branch = pair[is_nearer];
                *top++ = pair[!is_nearer];
            }
        }
        if (branch.entry <= limit && branch.target & IS_ITEM) {
            flight->height = (uint32_t)(top - flight->ahead);
            return branch.target - IS_ITEM;
        }
    }
    flight->height = 0;
    return COOK_NONE;
}
