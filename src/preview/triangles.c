// From draw calls to the triangles of each tile: projection, culling, clipping and sorting.
#include "preview/canvas.h"
#include "preview/clipping.h"

#include <string.h>

enum {
    BATCH_TRIANGLES = 2048,
    CACHED_VERTICES = 256,
    // Only a triangle that reaches this many pixels from the middle is cut at the sides.
    GUARD_BAND = 16000,
    NEEDS_CLIPPING = 1 << CLIP_PLANES,
};

// One job's run of triangles, which may span draw calls.
typedef struct Batch {
    uint32_t call, first_triangle;
    LIST(Triangle) kept;
} Batch;

typedef struct Batches {
    const Canvas *canvas;
    Arena *arena;
    LIST(Batch) list;
} Batches;

typedef struct Projected {
    ClipVertex clip;
    ScreenVertex screen; // unless it needs clipping
    uint32_t outside;    // 0, or NEEDS_CLIPPING and a bit for each plane that it is outside
} Projected;

typedef struct Projector {
    const Canvas *canvas;
    Batch *batch;
    Arena *scratch;
    double half_width, half_height; // in subpixels
    double reach;                   // of the guard band, in views
    uint32_t call, corner;
    uint32_t cached[CACHED_VERTICES];
    Projected cache[CACHED_VERTICES];
} Projector;

static inline ScreenVertex to_screen(const Projector *projector, const ClipVertex *v) {
    const double inverse_w = 1 / v->w;
    return (ScreenVertex){
        .x = (int32_t)lrint((1 + v->x * inverse_w) * projector->half_width),
        .y = (int32_t)lrint((1 - v->y * inverse_w) * projector->half_height),
        .depth = (float)(v->z * inverse_w),
        .inverse_w = (float)inverse_w,
        .s = (float)v->s,
        .t = (float)v->t,
    };
}

// False for a vertex that is not a number.
static inline bool is_within(const ClipVertex *v, double reach) {
    return v->w > 0 && v->w <= FLT_MAX && fabs(v->x) <= v->w * reach && fabs(v->y) <= v->w * reach;
}

static inline void project(Projected *result, const Projector *projector, CookVec3 position) {
    const Canvas *canvas = projector->canvas;
    const CookVec3 placed = matrix_point(&canvas->calls[projector->call].matrix, position);
    result->clip = clip_vertex(&canvas->projection, vec3_sub(placed, canvas->shot->frame.camera.eye));
    if (clip_distance(&result->clip, 0, 1) >= 0 && is_within(&result->clip, projector->reach)) {
        result->outside = 0;
        result->screen = to_screen(projector, &result->clip);
        return;
    }
    result->outside = NEEDS_CLIPPING;
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        result->outside |= (uint32_t)(clip_distance(&result->clip, plane, 1) < 0) << plane;
    }
}

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

// The first and last pixels whose centres lie between three coordinates.
static inline bool pixel_span(int16_t *first, int16_t *last, int32_t a, int32_t b, int32_t c, uint32_t size) {
    *first = (int16_t)most((least(least(a, b), c) + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS, 0);
    *last = (int16_t)least((most(most(a, b), c) - SUBPIXELS / 2) >> SUBPIXEL_BITS, (int32_t)size - 1);
    return *first <= *last;
}

// Returns the triangle, or NULL when it faces the wrong way or holds no pixel.
static inline Triangle *keep(Projector *projector, const ScreenVertex *a, const ScreenVertex *b,
                             const ScreenVertex *c) {
    if (!projector->canvas->calls[projector->call].clockwise) {
        const ScreenVertex *second = b;
        b = c;
        c = second;
    }
    const Shot *shot = projector->canvas->shot;
    PixelBox box;
    if ((int64_t)(b->x - a->x) * (c->y - a->y) <= (int64_t)(b->y - a->y) * (c->x - a->x) ||
        !pixel_span(&box.left, &box.right, a->x, b->x, c->x, shot->width) ||
        !pixel_span(&box.top, &box.bottom, a->y, b->y, c->y, shot->height)) {
        return NULL;
    }
    Batch *batch = projector->batch;
    LIST_PUSH(projector->scratch, &batch->kept, (Triangle){{*a, *b, *c}, box, projector->call, projector->corner});
    return &batch->kept.items[batch->kept.count - 1];
}

// Sutherland and Hodgman, "Reentrant polygon clipping", 1974.
static void clip_and_keep(Projector *projector, const Projected *const corners[3]) {
    enum {
        MOST_VERTICES = 3 + CLIP_PLANES
    };
    ClipVertex polygon[MOST_VERTICES] = {corners[0]->clip, corners[1]->clip, corners[2]->clip};
    polygon[1].s = polygon[2].t = 1;
    int count = 3;
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        ClipVertex cut[2 * MOST_VERTICES];
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const ClipVertex *from = &polygon[i];
            const ClipVertex *to = &polygon[(i + 1) % count];
            const bool inside = clip_distance(from, plane, projector->reach) >= 0;
            if (inside) {
                cut[kept++] = *from;
            }
            if (inside != (clip_distance(to, plane, projector->reach) >= 0)) {
                cut[kept++] = clip_crossing(inside ? from : to, inside ? to : from, plane, projector->reach);
            }
        }
        count = least(kept, MOST_VERTICES);
        memcpy(polygon, cut, (size_t)count * sizeof *cut);
    }
    ScreenVertex screen[MOST_VERTICES];
    for (int i = 0; i < count; i++) {
        if (!is_within(&polygon[i], projector->reach * 1.01)) {
            return;
        }
        screen[i] = to_screen(projector, &polygon[i]);
    }
    for (int i = 2; i < count; i++) {
        keep(projector, &screen[0], &screen[i - 1], &screen[i]);
    }
}

static void project_triangles(Projector *projector, uint32_t first, uint32_t count) {
    const Preview *preview = projector->canvas->preview;
    const CookDrawCall *call = &projector->canvas->calls[projector->call];
    const CookMesh *mesh = &preview->world->meshes[call->mesh];
    const CookGeometryData *data = preview->geometries[preview->world->objects[call->object].geometry];
    memset(projector->cached, 0xFF, sizeof projector->cached);
    projector->corner = preview->world->draws[call->draw].first_index + first * 3;
    for (uint32_t i = 0; i < count; i++, projector->corner += 3) {
        const Projected *corners[3];
        Projected spare[3];
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t vertex = cook_mesh_index(data, mesh, projector->corner + k);
            Projected *slot = &projector->cache[vertex % CACHED_VERTICES];
            if (projector->cached[vertex % CACHED_VERTICES] != vertex) {
                if ((k > 0 && slot == corners[0]) || (k > 1 && slot == corners[1])) {
                    slot = &spare[k];
                } else {
                    projector->cached[vertex % CACHED_VERTICES] = vertex;
                }
                project(slot, projector, data->vertices[mesh->first_vertex + vertex].position);
            }
            corners[k] = slot;
        }
        if (corners[0]->outside & corners[1]->outside & corners[2]->outside & ~NEEDS_CLIPPING) {
            continue;
        }
        if ((corners[0]->outside | corners[1]->outside | corners[2]->outside) & NEEDS_CLIPPING) {
            clip_and_keep(projector, corners);
            continue;
        }
        Triangle *kept = keep(projector, &corners[0]->screen, &corners[1]->screen, &corners[2]->screen);
        if (kept) {
            kept->vertices[call->clockwise ? 1 : 2].s = kept->vertices[call->clockwise ? 2 : 1].t = 1;
        }
    }
}

static uint32_t triangles_of_call(const Canvas *canvas, size_t call) {
    return canvas->preview->world->draws[canvas->calls[call].draw].index_count / 3;
}

static void project_batch(void *context, size_t index, Worker *worker) {
    const Batches *batches = context;
    const Canvas *canvas = batches->canvas;
    Batch batch = batches->list.items[index];
    LIST_RESERVE(worker->scratch, &batch.kept, BATCH_TRIANGLES);
    Projector *projector = ARENA_ARRAY(worker->scratch, Projector, 1);
    projector->canvas = canvas;
    projector->batch = &batch;
    projector->scratch = worker->scratch;
    projector->half_width = canvas->shot->width * (SUBPIXELS / 2.0);
    projector->half_height = canvas->shot->height * (SUBPIXELS / 2.0);
    projector->reach = 2.0 * GUARD_BAND / max_u32(canvas->shot->width, canvas->shot->height);

    uint32_t first = batch.first_triangle;
    uint32_t left = BATCH_TRIANGLES;
    for (projector->call = batch.call; left && projector->call < canvas->call_count; projector->call++) {
        const uint32_t count = min_u32(triangles_of_call(canvas, projector->call) - first, left);
        project_triangles(projector, first, count);
        left -= count;
        first = 0;
    }
    batch.kept.items = arena_copy(batches->arena, batch.kept.items, batch.kept.count, sizeof(Triangle));
    batches->list.items[index] = batch;
}

// Advances the cursor of each tile that a triangle's box touches, and unless `lists` is NULL puts the triangle there.
static void visit_tiles(const Batches *batches, size_t *cursors, const Triangle **lists) {
    const int across = (int)batches->canvas->tiles_across;
    for (uint32_t i = 0; i < batches->list.count; i++) {
        const Batch *batch = &batches->list.items[i];
        for (uint32_t k = 0; k < batch->kept.count; k++) {
            const Triangle *triangle = &batch->kept.items[k];
            for (int y = triangle->box.top / TILE_SIZE; y <= triangle->box.bottom / TILE_SIZE; y++) {
                for (int x = triangle->box.left / TILE_SIZE; x <= triangle->box.right / TILE_SIZE; x++) {
                    const size_t at = cursors[y * across + x]++;
                    if (lists) {
                        lists[at] = triangle;
                    }
                }
            }
        }
    }
}

void triangles_sort_into_tiles(Canvas *canvas, Worker *worker, Arena *arena) {
    Batches batches = {.canvas = canvas, .arena = arena};
    uint32_t next = 0; // the triangle that starts a batch, counted from this call's first
    for (uint32_t call = 0; call < canvas->call_count; call++) {
        const uint32_t count = triangles_of_call(canvas, call);
        for (; next < count; next += BATCH_TRIANGLES) {
            LIST_PUSH(arena, &batches.list, (Batch){.call = call, .first_triangle = next});
        }
        next -= count;
    }
    jobs_run(worker, batches.list.count, project_batch, &batches);

    // A counting sort. Filling moves each tile's cursor from its own start to the next tile's.
    size_t *starts = ARENA_ZEROED(arena, size_t, canvas->tile_count + 2);
    visit_tiles(&batches, starts + 2, NULL);
    for (uint32_t tile = 0; tile < canvas->tile_count; tile++) {
        starts[tile + 2] += starts[tile + 1];
    }
    canvas->tile_triangles = ARENA_ARRAY(arena, const Triangle *, starts[canvas->tile_count + 1]);
    visit_tiles(&batches, starts + 1, canvas->tile_triangles);
    canvas->tile_starts = starts;
}
