// meshoptimizer, with its working memory taken from an arena. Left alone it uses C++'s `new`, which would end the
// process when memory runs out.
#pragma once

#include "base/arena.h"

#include <stdbool.h>

// Orders triangles for the GPU's vertex cache, no better than fans.h does and far more slowly, but so that vertices are
// easier to guess and pack smaller on a grid. Returns false, having done nothing, for a mesh that would take too long.
bool optimiser_order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                               Arena *scratch);
