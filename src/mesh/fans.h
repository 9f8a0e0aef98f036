// Orders triangles for the GPU's vertex cache, in time that goes with their number.
#pragma once

#include "base/arena.h"

// Every index is below `vertex_count`, and no triangle has one twice. Each triangle keeps its corners in their order.
void fans_order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                          Arena *scratch);
