// Hairline gaps in the building, such as an export's rounding leaves at a T-junction. The cells take them for closed,
// so that they do not shatter; but a camera that is close enough sees through them.
#pragma once

#include "sight/site.h"

typedef struct Cracks {
    CookCrack *items; // their zones are not set
    uint32_t count;
} Cracks;

// The widest gap that the cells may have closed.
static inline float cracks_widest(const Site *site) {
    return 4 * site->tolerance;
}

// `structure` is as structure_find gives it. `arena` must be shared between threads.
Cracks cracks_find(const Site *site, const Facet *const *structure, Worker *worker, Arena *arena);
