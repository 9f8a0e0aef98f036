// meshoptimizer, with its working memory taken from an arena. Left alone it uses C++'s `new`, which would end the
// process when memory runs out.
#pragma once

#include "mesh/surface.h"

// Orders triangles for the GPU's vertex cache. The `regular` order is no better for that and takes five times as long,
// but its vertices are easier to guess, so it packs smaller.
void optimiser_order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                               bool regular, Arena *scratch);

// Orders vertices by first use, and rewrites the indices to match.
void optimiser_order_vertices(Vertex *ordered, const Vertex *vertices, uint32_t vertex_count, uint32_t *indices,
                              uint32_t index_count, Arena *scratch);
