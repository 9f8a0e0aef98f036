#include "mesh/optimiser.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// It takes time in the square of the triangles around a vertex, as at the tip of a cone.
#define BUSIEST_VERTEX 255

// meshoptimizer's allocator takes no context, so this is how a call's arena reaches it.
static _Thread_local Arena *lent;

static void *allocate(size_t size) {
    Arena *arena = lent;
    if (!arena) {
        return malloc(size);
    }
    lent = NULL; // running out of memory does not come back here
    void *block = arena_allocate(arena, size, 1);
    lent = arena;
    return block;
}

static void release(void *block) {
    if (!lent) {
        free(block);
    }
}

// The allocator is the whole process's, so it is set before any thread starts.
__attribute__((constructor)) static void configure(void) {
    meshopt_setAllocator(allocate, release);
}

static bool has_busy_vertex(const uint32_t *indices, uint32_t index_count, uint32_t vertex_count, Arena *scratch) {
    uint8_t *uses = ARENA_ZEROED(scratch, uint8_t, vertex_count);
    for (uint32_t i = 0; i < index_count; i++) {
        if (uses[indices[i]]++ == BUSIEST_VERTEX) {
            return true;
        }
    }
    return false;
}

bool optimiser_order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                               Arena *scratch) {
    if (has_busy_vertex(indices, index_count, vertex_count, scratch)) {
        return false;
    }
    lent = scratch;
    meshopt_optimizeVertexCache(ordered, indices, index_count, vertex_count);
    lent = NULL;
    return true;
}
