// Parts a graph in two at the least cost.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

typedef struct Bond {
    uint32_t ends[2];
    float strength; // the cost of parting them
} Bond;

// Whether each node is in. Leaving out a node with a positive pull costs that much, and so does taking in one with
// a negative pull. The work is bounded, so on a freak graph the answer is only near the best.
const bool *min_cut(const float *pulls, uint32_t node_count, const Bond *bonds, uint32_t bond_count, Arena *arena);
