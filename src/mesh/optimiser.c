#include "mesh/optimiser.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// No larger than any GPU's, since an order made for a larger cache does badly in a smaller one.
#define VERTEX_CACHE_SIZE 16

// The regular order takes time in the square of the triangles around a vertex, as at the tip of a cone.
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

static ArenaMark lend(Arena *scratch) {
    lent = scratch;
    return arena_mark(scratch);
}

static void take_back(ArenaMark mark) {
    arena_rewind(lent, mark);
    lent = NULL;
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

void optimiser_order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                               bool regular, Arena *scratch) {
    regular = regular && !has_busy_vertex(indices, index_count, vertex_count, scratch);
    const ArenaMark mark = lend(scratch);
    if (regular) {
        meshopt_optimizeVertexCache(ordered, indices, index_count, vertex_count);
    } else {
        meshopt_optimizeVertexCacheFifo(ordered, indices, index_count, vertex_count, VERTEX_CACHE_SIZE);
    }
    take_back(mark);
}

void optimiser_order_vertices(Vertex *ordered, const Vertex *vertices, uint32_t vertex_count, uint32_t *indices,
                              uint32_t index_count, Arena *scratch) {
    const ArenaMark mark = lend(scratch);
    meshopt_optimizeVertexFetch(ordered, indices, index_count, vertices, vertex_count, sizeof *vertices);
    take_back(mark);
}
