// Which objects are the building, and which are only things in it.
#pragma once

#include "sight/site.h"

// For each object, its triangles if it is part of the building, or else NULL. The building's opaque triangles hide
// what is behind them. Any other object hides nothing, and costs no more than a look at its box.
// So a wrong guess here can make culling loose or the cook slow, but never hides what can be seen.
// `arena` is for one thread.
const Facet *const *structure_find(const Site *site, Arena *arena);

size_t structure_triangle_count(const Site *site, const Facet *const *structure);
