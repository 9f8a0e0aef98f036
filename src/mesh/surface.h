// One mesh on its way from the file to the payload. Each stage reads what earlier ones left here and adds its own part.
#pragma once

#include "base/vector.h"
#include "mesh/geometry.h"

// A mesh with more faces than this shares its work between threads, in pieces of about this size.
#define PIECE_FACES 32768

#define WHITE UINT32_MAX

// Every attribute of one vertex. The payload stores each as a stream of its own.
typedef struct Vertex {
    CookVertex base;
    uint32_t colour;
    CookDirection tangent;
} Vertex;

// How often a flaw occurs, and one of the source's faces that shows it.
typedef struct Tally {
    uint32_t count;
    uint32_t face;
} Tally;

typedef struct Surface {
    const AseScene *scene;
    const AseMesh *source;
    const Settings *settings;
    float steps_per_unit; // of the grid; 0 for none
    Worker *worker;       // the arrays below are in its scratch, but for `points`

    // faces.c
    CookVec3 *points;
    uint32_t point_count;
    const uint32_t *point_of; // for each of the source's positions that is used
    uint32_t triangle_count;
    const uint32_t *faces; // the source's face for each triangle
    const CookDraw *draws;
    uint32_t draw_count;

    // normals.c
    const CookDirection *normals; // three for each of the source's faces

    // weld.c, tangents.c and order.c
    Vertex *vertices;
    uint32_t vertex_count;
    uint32_t *indices; // three for each triangle
    bool has_colours, has_tangents;
} Surface;

static inline void tally_add(Tally *tally, uint32_t face) {
    tally->face = tally->count++ ? tally->face : face;
}

// Swapping two axes mirrors a mesh, so the last two corners of each triangle swap as well.
static inline bool axes_mirror(CookAxes axes) {
    return axes == COOK_AXES_D3D;
}

static inline uint32_t piece_count(uint32_t face_count) {
    return (face_count + PIECE_FACES - 1) / PIECE_FACES;
}

static inline CookRange piece_range(uint32_t face_count, size_t piece) {
    const uint32_t first = (uint32_t)piece * PIECE_FACES;
    return (CookRange){first, min_u32(face_count - first, PIECE_FACES)};
}

// As jobs_run, but a small mesh stays on its thread, where its data is in the cache.
static inline void surface_run(const Surface *surface, size_t count, Job *job, void *context) {
    if (surface->source->face_count > PIECE_FACES) {
        jobs_run(surface->worker, count, job, context);
        return;
    }
    for (size_t index = 0; index < count; index++) {
        const ArenaMark mark = arena_mark(surface->worker->scratch);
        job(context, index, surface->worker);
        arena_rewind(surface->worker->scratch, mark);
    }
}
