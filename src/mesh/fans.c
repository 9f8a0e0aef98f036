// Draws all the triangles around one vertex, the hub, and then moves to a vertex on that fan's rim, as in Sander, Nehab
// and Barczak, "Fast Triangle Reordering for Vertex Locality and Reduced Overdraw" (2007).
#include "mesh/fans.h"

#include <stdbool.h>

// No larger than any GPU's, since an order made for a larger cache does badly in a smaller one.
#define CACHE_SIZE 16

// Time is counted in cache misses. Corner k of triangle t is numbered 4 t + k.
typedef struct Walk {
    const uint32_t *indices;
    uint32_t *first_corner, *left, *expiry; // of each vertex; `left` counts its triangles that are still to draw
    uint32_t *next_corner;                  // at the same vertex
    bool *drawn;
    uint32_t *rims, *rims_end; // a stack of the fans' outer vertices
    uint32_t *out;
    uint32_t time;
} Walk;

static inline void use_vertex(Walk *walk, uint32_t vertex) {
    if (walk->expiry[vertex] <= walk->time) {
        walk->expiry[vertex] = ++walk->time + CACHE_SIZE;
    }
}

static inline void add_to_rim(Walk *walk, uint32_t vertex) {
    *walk->rims_end++ = vertex;
    walk->left[vertex]--;
    use_vertex(walk, vertex);
}

static inline void draw_fan(Walk *walk, uint32_t hub) {
    use_vertex(walk, hub);
    for (uint32_t corner = walk->first_corner[hub], left = walk->left[hub]; left; corner = walk->next_corner[corner]) {
        const size_t triangle = corner / 4;
        if (walk->drawn[triangle]) {
            continue;
        }
        walk->drawn[triangle] = true;
        left--;
        const uint32_t a = *walk->out++ = walk->indices[3 * triangle];
        const uint32_t b = *walk->out++ = walk->indices[3 * triangle + 1];
        const uint32_t c = *walk->out++ = walk->indices[3 * triangle + 2];
        add_to_rim(walk, a == hub ? b : a);
        add_to_rim(walk, c == hub ? b : c);
    }
    walk->left[hub] = 0;
}

// Prefers a vertex that is old and nearly done, if the cache should still hold it at the end of its own fan: each
// triangle there brings in one or two more. Returns `hub` when the whole rim is done.
static inline uint32_t next_hub(const Walk *walk, const uint32_t *rim, uint32_t hub) {
    for (uint32_t least = UINT32_MAX; rim < walk->rims_end; rim++) {
        const uint32_t left = walk->left[*rim];
        if (!left) {
            continue;
        }
        const uint32_t expiry = walk->expiry[*rim];
        const uint32_t cost = walk->time + left + left / 2 < expiry ? expiry + left : UINT32_MAX - 1;
        if (cost < least) {
            least = cost;
            hub = *rim;
        }
    }
    return hub;
}

void fans_order_triangles(uint32_t *ordered, const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                          Arena *scratch) {
    const size_t triangle_count = index_count / 3;
    uint32_t *of_vertices = ARENA_ZEROED(scratch, uint32_t, 3 * (size_t)vertex_count);
    Walk walk = {indices,
                 of_vertices,
                 of_vertices + vertex_count,
                 of_vertices + 2 * (size_t)vertex_count,
                 ARENA_ARRAY(scratch, uint32_t, 4 * triangle_count),
                 ARENA_ZEROED(scratch, bool, triangle_count),
                 .rims = ARENA_ARRAY(scratch, uint32_t, 2 * triangle_count)};
    walk.rims_end = walk.rims;
    walk.out = ordered;
    for (size_t triangle = triangle_count; triangle-- > 0;) {
        for (size_t k = 0; k < 3; k++) {
            const uint32_t vertex = indices[3 * triangle + k];
            walk.next_corner[4 * triangle + k] = walk.first_corner[vertex];
            walk.first_corner[vertex] = (uint32_t)(4 * triangle + k);
            walk.left[vertex]++;
        }
    }
    for (uint32_t seed = 0; walk.out < ordered + index_count; seed++) {
        for (uint32_t hub = seed; walk.left[hub];) {
            const uint32_t *rim = walk.rims_end;
            draw_fan(&walk, hub);
            hub = next_hub(&walk, rim, hub);
            while (!walk.left[hub] && walk.rims_end > walk.rims) {
                hub = *--walk.rims_end;
            }
        }
    }
}
