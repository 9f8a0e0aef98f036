#include "mesh/order.h"

#include "mesh/optimiser.h"
#include "runtime/transform.h"

#include <string.h>

// Up to this many triangles, a draw has few more vertices than the cache holds, and any order will do.
#define FEW_TRIANGLES 8

#define CELL_BITS 5 // for each axis
#define CELL_COUNT (1U << 3 * CELL_BITS)

// A span is a draw, or a piece of a large one, in indices. Each is ordered on its own.
typedef struct Ordering {
    const Surface *surface;
    LIST(CookRange) spans;
    uint32_t *ordered;
} Ordering;

// Along a Z-order curve through the box.
static uint32_t cell_of(CookVec3 position, CookVec3 corner, float scale) {
    uint32_t cell = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float offset = (vec3_at(position, axis) - vec3_at(corner, axis)) * scale;
        uint32_t bits = (uint32_t)clamp_float(offset, 0, (1 << CELL_BITS) - 1);
        bits = (bits | bits << 8) & 0x100FU;
        bits = (bits | bits << 4) & 0x10C3U;
        cell |= ((bits | bits << 2) & 0x1249U) << axis;
    }
    return cell;
}

// Brings neighbours together, so that cutting a large draw into pieces parts few of them, whatever the file's order.
static void sort_by_place(const Surface *surface, const CookDraw *draw, CookBox box, uint32_t *spare) {
    Arena *scratch = surface->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    const float scale = (1 << CELL_BITS) / vec3_largest(box_size(box));
    const uint32_t count = draw->index_count / 3;
    uint32_t *indices = surface->indices + draw->first_index;
    uint16_t *cells = ARENA_ARRAY(scratch, uint16_t, count);
    uint32_t *next = ARENA_ZEROED(scratch, uint32_t, CELL_COUNT + 1);
    for (size_t i = 0; i < count; i++) {
        cells[i] = (uint16_t)cell_of(surface->vertices[indices[3 * i]].base.position, box.min, scale);
        next[cells[i] + 1] += 3;
    }
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        next[cell + 1] += next[cell];
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&spare[next[cells[i]]], &indices[3 * i], 3 * sizeof *indices);
        next[cells[i]] += 3;
    }
    memcpy(indices, spare, draw->index_count * sizeof *indices);
    arena_rewind(scratch, mark);
}

// The optimiser's time goes with the vertices that it is told of, so a span numbers its own from 0. Fills in the
// mesh's vertex for each of those, and returns how many there are.
static uint32_t number_locally(const uint32_t *indices, uint32_t count, uint32_t *local, uint32_t *vertex_of,
                               Arena *scratch) {
    const uint32_t mask = UINT32_MAX >> __builtin_clz(count + count / 2);
    uint32_t *slots = ARENA_ZEROED(scratch, uint32_t, (size_t)mask + 1); // local numbers, from 1
    uint32_t vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        // Nearby vertices stay in nearby slots, and runs of them are scattered.
        uint32_t slot = (indices[i] + ((indices[i] >> 3) * 0x9E3779B1U >> 12)) & mask;
        while (slots[slot] && vertex_of[slots[slot] - 1] != indices[i]) {
            slot = (slot + 9) & mask;
        }
        if (!slots[slot]) {
            vertex_of[vertex_count++] = indices[i];
            slots[slot] = vertex_count;
        }
        local[i] = slots[slot] - 1;
    }
    return vertex_count;
}

static void order_span(void *context, size_t index, Worker *worker) {
    const Ordering *ordering = context;
    const CookRange span = ordering->spans.items[index];
    const uint32_t *indices = ordering->surface->indices + span.first;
    uint32_t *ordered = ordering->ordered + span.first;
    const bool regular = ordering->surface->steps_per_unit != 0;
    if (span.count <= 3 * FEW_TRIANGLES) {
        memcpy(ordered, indices, span.count * sizeof *indices);
        return;
    }
    if (ordering->surface->vertex_count <= span.count) {
        optimiser_order_triangles(ordered, indices, span.count, ordering->surface->vertex_count, regular,
                                  worker->scratch);
        return;
    }
    uint32_t *local = ARENA_ARRAY(worker->scratch, uint32_t, span.count);
    uint32_t *vertex_of = ARENA_ARRAY(worker->scratch, uint32_t, span.count);
    const uint32_t vertex_count = number_locally(indices, span.count, local, vertex_of, worker->scratch);
    optimiser_order_triangles(ordered, local, span.count, vertex_count, regular, worker->scratch);
    for (uint32_t i = 0; i < span.count; i++) {
        ordered[i] = vertex_of[ordered[i]];
    }
}

void order_surface(Surface *surface, CookBox box) {
    Arena *scratch = surface->worker->scratch;
    const uint32_t index_count = 3 * surface->triangle_count;
    Ordering ordering = {surface, .ordered = ARENA_ARRAY(scratch, uint32_t, index_count)};
    for (uint32_t i = 0; i < surface->draw_count; i++) {
        const CookDraw *draw = &surface->draws[i];
        const uint32_t pieces = piece_count(draw->index_count / 3);
        if (pieces > 1) {
            sort_by_place(surface, draw, box, ordering.ordered);
        }
        for (uint32_t piece = 0; piece < pieces; piece++) {
            const CookRange range = piece_range(draw->index_count / 3, piece);
            LIST_PUSH(scratch, &ordering.spans, (CookRange){draw->first_index + 3 * range.first, 3 * range.count});
        }
    }
    surface_run(surface, ordering.spans.count, order_span, &ordering);

    Vertex *vertices = ARENA_ARRAY(scratch, Vertex, surface->vertex_count);
    optimiser_order_vertices(vertices, surface->vertices, surface->vertex_count, ordering.ordered, index_count,
                             scratch);
    surface->vertices = vertices;
    surface->indices = ordering.ordered;
}
