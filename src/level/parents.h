// Finds each node's parent from the names in its file.
#pragma once

#include "source/ase.h"

typedef struct Parents {
    uint32_t *of;    // for each node, its parent or COOK_NONE; there is no cycle
    bool *missing;   // for each node, whether the parent that it names is not in the file
    uint32_t *order; // the nodes depth first, and otherwise as in the file
} Parents;

Parents parents_resolve(const AseScene *scene, const char *path, Arena *arena, Diagnostics *diagnostics);
