#include "mesh/order.h"

#include "mesh/fans.h"
#include "mesh/optimiser.h"
#include "runtime/transform.h"

#include <string.h>

// Up to this many triangles, a draw has few more vertices than the cache holds, and any order will do.
#define FEW_TRIANGLES 8

#define CELL_BITS 5 // for each axis
#define CELL_COUNT (1U << 3 * CELL_BITS)

// A draw, or a piece of a large one. Each is ordered on its own, into its place among the surface's indices.
typedef struct Span {
    uint32_t *ordered;
    const uint32_t *indices;
    uint32_t count;
} Span;

typedef struct Ordering {
    const Surface *surface;
    LIST(Span) spans;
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

typedef struct Placing {
    const Surface *surface;
    CookBox box;
    uint16_t *cells;
} Placing;

static void place_piece(void *context, size_t piece, Worker *worker) {
    (void)worker;
    const Placing *placing = context;
    const Vertex *vertices = placing->surface->vertices;
    const CookVec3 corner = placing->box.min;
    const float scale = (1 << CELL_BITS) / vec3_largest(box_size(placing->box));
    const CookRange range = piece_range(placing->surface->vertex_count, piece);
    for (size_t i = range.first; i < (size_t)range.first + range.count; i++) {
        placing->cells[i] = (uint16_t)cell_of(vertices[i].base.position, corner, scale);
    }
}

static const uint16_t *cells_of_vertices(const Surface *surface) {
    Placing placing = {surface, box_empty(), ARENA_ARRAY(surface->worker->scratch, uint16_t, surface->vertex_count)};
    for (uint32_t i = 0; i < surface->point_count; i++) {
        placing.box = box_with_point(placing.box, surface->points[i]);
    }
    surface_run(surface, piece_count(surface->vertex_count), place_piece, &placing);
    return placing.cells;
}

// Brings neighbours together, so that cutting a large draw into pieces parts few of them, whatever the file's order.
static void sort_by_place(uint32_t *sorted, const uint32_t *indices, size_t index_count, const uint16_t *cells,
                          Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    uint32_t *next = ARENA_ZEROED(scratch, uint32_t, CELL_COUNT + 1);
    for (size_t i = 0; i < index_count; i += 3) {
        next[cells[indices[i]] + 1] += 3;
    }
    for (uint32_t cell = 0; cell < CELL_COUNT; cell++) {
        next[cell + 1] += next[cell];
    }
    for (size_t i = 0; i < index_count; i += 3) {
        uint32_t *slot = &next[cells[indices[i]]];
        memcpy(&sorted[*slot], &indices[i], 3 * sizeof *indices);
        *slot += 3;
    }
    arena_rewind(scratch, mark);
}

// Ordering takes time for each vertex that it is told of, so a span numbers its own from 0. Fills in the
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

static void order_triangles(const Surface *surface, uint32_t *ordered, const uint32_t *indices, uint32_t index_count,
                            uint32_t vertex_count, Arena *scratch) {
    if (!surface->steps_per_unit || !optimiser_order_triangles(ordered, indices, index_count, vertex_count, scratch)) {
        fans_order_triangles(ordered, indices, index_count, vertex_count, scratch);
    }
}

static void order_span(void *context, size_t index, Worker *worker) {
    const Ordering *ordering = context;
    const Surface *surface = ordering->surface;
    const Span span = ordering->spans.items[index];
    if (surface->vertex_count <= span.count) {
        order_triangles(surface, span.ordered, span.indices, span.count, surface->vertex_count, worker->scratch);
        return;
    }
    uint32_t *local = ARENA_ARRAY(worker->scratch, uint32_t, span.count);
    uint32_t *vertex_of = ARENA_ARRAY(worker->scratch, uint32_t, span.count);
    const uint32_t vertex_count = number_locally(span.indices, span.count, local, vertex_of, worker->scratch);
    order_triangles(surface, span.ordered, local, span.count, vertex_count, worker->scratch);
    for (uint32_t i = 0; i < span.count; i++) {
        span.ordered[i] = vertex_of[span.ordered[i]];
    }
}

void order_surface(const Surface *surface) {
    Arena *scratch = surface->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    const uint16_t *cells = NULL;
    Ordering ordering = {.surface = surface};
    for (const CookDraw *draw = surface->draws; draw < surface->draws + surface->draw_count; draw++) {
        const uint32_t triangle_count = draw->index_count / 3;
        if (triangle_count <= FEW_TRIANGLES) {
            continue;
        }
        uint32_t *indices = surface->indices + draw->first_index;
        uint32_t *copy = ARENA_ARRAY(scratch, uint32_t, draw->index_count);
        if (piece_count(triangle_count) == 1) {
            memcpy(copy, indices, draw->index_count * sizeof *copy);
        } else {
            cells = cells ? cells : cells_of_vertices(surface);
            sort_by_place(copy, indices, draw->index_count, cells, scratch);
        }
        for (uint32_t piece = 0; piece < piece_count(triangle_count); piece++) {
            const CookRange range = piece_range(triangle_count, piece);
            const size_t first = 3 * (size_t)range.first;
            LIST_PUSH(scratch, &ordering.spans, (Span){indices + first, copy + first, 3 * range.count});
        }
    }
    surface_run(surface, ordering.spans.count, order_span, &ordering);
    arena_rewind(scratch, mark);
}
