// Dinitz's maximum flow, from the nodes that pull in to those that pull out. What can still be reached is in.
#include "sight/min_cut.h"

#include "base/vector.h"

enum {
    MOST_PHASES = 24,
    LONGEST_PATH = 500,
};

typedef struct Arc {
    uint32_t to, back;
    float room; // for more flow
} Arc;

typedef struct Network {
    uint32_t node_count;
    float *excess;
    uint32_t *starts; // of each node's arcs, and their end
    Arc *arcs;
    uint32_t *levels; // from 1 at the nodes with an excess; 0 for those out of reach
    uint32_t *cursors;
    uint32_t *queue;
} Network;

// Returns whether flow can reach a node that lacks some.
static bool find_levels(const Network *network) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < network->node_count; node++) {
        network->cursors[node] = network->starts[node];
        network->levels[node] = network->excess[node] > 0;
        network->queue[count] = node;
        count += network->levels[node];
    }
    bool is_wanted = false;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t node = network->queue[next];
        is_wanted |= network->excess[node] < 0;
        for (const Arc *arc = network->arcs + network->starts[node]; arc < network->arcs + network->starts[node + 1];
             arc++) {
            if (arc->room > 0 && network->levels[arc->to] == 0) {
                network->levels[arc->to] = network->levels[node] + 1;
                network->queue[count++] = arc->to;
            }
        }
    }
    return is_wanted;
}

// Offers flow to a node and those past it. Returns what is left over.
static float offer(const Network *network, uint32_t node, float flow) {
    const float taken = clamp_float(-network->excess[node], 0, flow);
    network->excess[node] += taken;
    flow -= taken;
    uint32_t *cursor = &network->cursors[node];
    while (flow > 0 && *cursor < network->starts[node + 1] && network->levels[node] < LONGEST_PATH) {
        Arc *arc = &network->arcs[*cursor];
        if (arc->room > 0 && network->levels[arc->to] == network->levels[node] + 1) {
            const float offered = min_float(flow, arc->room);
            const float sent = offered - offer(network, arc->to, offered);
            arc->room -= sent;
            network->arcs[arc->back].room += sent;
            flow -= sent;
        }
        *cursor += flow > 0;
    }
    return flow;
}

const bool *min_cut(const float *pulls, uint32_t node_count, const Bond *bonds, uint32_t bond_count, Arena *arena) {
    const Network network = {
        .node_count = node_count,
        .excess = arena_copy(arena, pulls, node_count, sizeof *pulls),
        .starts = ARENA_ZEROED(arena, uint32_t, node_count + 1),
        .arcs = ARENA_ARRAY(arena, Arc, 2 * (size_t)bond_count),
        .levels = ARENA_ARRAY(arena, uint32_t, node_count),
        .cursors = ARENA_ARRAY(arena, uint32_t, node_count),
        .queue = ARENA_ARRAY(arena, uint32_t, node_count),
    };
    for (uint32_t i = 0; i < 2 * bond_count; i++) {
        network.starts[bonds[i / 2].ends[i % 2]]++;
    }
    for (uint32_t node = 0; node < node_count; node++) {
        network.starts[node + 1] += network.starts[node];
    }
    for (const Bond *bond = bonds; bond < bonds + bond_count; bond++) {
        const uint32_t there = --network.starts[bond->ends[0]];
        const uint32_t back = --network.starts[bond->ends[1]];
        network.arcs[there] = (Arc){bond->ends[1], back, bond->strength};
        network.arcs[back] = (Arc){bond->ends[0], there, bond->strength};
    }
    for (int phase = 0; find_levels(&network) && phase < MOST_PHASES; phase++) {
        for (uint32_t node = 0; node < node_count; node++) {
            if (network.levels[node] == 1) {
                network.excess[node] = offer(&network, node, network.excess[node]);
            }
        }
    }
    bool *is_in = ARENA_ARRAY(arena, bool, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        is_in[node] = network.levels[node] && network.excess[node] >= 0;
    }
    return is_in;
}
