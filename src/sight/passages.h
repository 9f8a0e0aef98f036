// The ways that sight takes from one cell to the next.
#pragma once

#include "sight/cells.h"

typedef struct Passage {
    uint32_t from, to; // cells
    float area;
    float two_way_area; // the rest is the backs of faces
    CookBox box;
    const Side *side; // of `from`, in whose plane it lies
} Passage;

// One for each pair of cells, sorted by `from` and then `to`.
typedef struct Passages {
    Passage *items;
    uint32_t count;
} Passages;

// `arena` must be shared between threads.
Passages passages_find(const Site *site, const Partition *partition, Worker *worker, Arena *arena);
