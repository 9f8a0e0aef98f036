// Goldberg and Tarjan's maximum flow, by pushing and relabelling, from the nodes that pull out to those that pull in.
// What can still reach one of those is in.
#include "sight/min_cut.h"

#include "base/vector.h"

enum {
    MOST_PHASES = 48,
    SWEEPS_IN_A_PHASE = 4,
};

#define OUT_OF_REACH UINT32_MAX

typedef struct Arc {
    uint32_t to, back;
    float room; // for more flow
} Arc;

typedef struct Network {
    uint32_t node_count;
    float *thirst;    // what a node can still take; when negative, what it has to pass on
    uint32_t *starts; // of each node's arcs, and their end
    Arc *arcs;
    uint32_t *levels; // no more than the steps to a thirsty node
    uint32_t *queue;  // the nodes in reach, nearest first
    uint32_t queued;
} Network;

// Makes the levels exact. Returns whether there is flow that can reach a thirsty node.
static bool find_levels(Network *network) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < network->node_count; node++) {
        network->levels[node] = network->thirst[node] > 0 ? 0 : OUT_OF_REACH;
        network->queue[count] = node;
        count += network->thirst[node] > 0;
    }
    bool can_flow = false;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t node = network->queue[next];
        can_flow |= network->thirst[node] < 0;
        for (const Arc *arc = network->arcs + network->starts[node]; arc < network->arcs + network->starts[node + 1];
             arc++) {
            if (network->levels[arc->to] == OUT_OF_REACH && network->arcs[arc->back].room > 0) {
                network->levels[arc->to] = network->levels[node] + 1;
                network->queue[count++] = arc->to;
            }
        }
    }
    network->queued = count;
    return can_flow;
}

// Passes a node's flow downhill, and lifts the node over its lowest way out if some is left.
static void discharge(const Network *network, uint32_t node) {
    float flow = -network->thirst[node];
    uint32_t lowest = OUT_OF_REACH;
    for (Arc *arc = network->arcs + network->starts[node]; arc < network->arcs + network->starts[node + 1] && flow > 0;
         arc++) {
        if (arc->room > 0 && network->levels[arc->to] < network->levels[node]) {
            const float sent = min_float(flow, arc->room);
            arc->room -= sent;
            network->arcs[arc->back].room += sent;
            network->thirst[arc->to] -= sent;
            flow -= sent;
        }
        lowest = arc->room > 0 ? min_u32(lowest, network->levels[arc->to]) : lowest;
    }
    network->thirst[node] = -flow;
    if (flow > 0) {
        network->levels[node] = lowest + (lowest != OUT_OF_REACH);
    }
}

const bool *min_cut(const float *pulls, uint32_t node_count, const Bond *bonds, uint32_t bond_count, Arena *arena) {
    Network network = {
        .node_count = node_count,
        .thirst = arena_copy(arena, pulls, node_count, sizeof *pulls),
        .starts = ARENA_ZEROED(arena, uint32_t, node_count + 1),
        .arcs = ARENA_ARRAY(arena, Arc, 2 * (size_t)bond_count),
        .levels = ARENA_ARRAY(arena, uint32_t, node_count),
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
        for (int sweep = 0; sweep < SWEEPS_IN_A_PHASE; sweep++) {
            for (uint32_t i = network.queued; i-- > 0;) {
                const uint32_t node = network.queue[i];
                if (network.thirst[node] < 0 && network.levels[node] != OUT_OF_REACH) {
                    discharge(&network, node);
                }
            }
        }
    }
    bool *is_in = ARENA_ARRAY(arena, bool, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        is_in[node] = network.levels[node] != OUT_OF_REACH && network.thirst[node] >= 0;
    }
    return is_in;
}
