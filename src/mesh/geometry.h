// Turns the meshes of one ASE file into the geometry of a room or model, in the settings' axes.
#pragma once

#include "cook/geometry.h"
#include "mesh/bounds.h"
#include "source/ase.h"

// The zstd level for a geometry's payload.
#define GEOMETRY_ZSTD_LEVEL 1

// What later stages need of a mesh once its vertices are packed away.
typedef struct Shape {
    CookRange points;    // the MESH_VERTEX entries that its faces use, each once
    CookRange triangles; // in the order of its draws: see shape_triangle
    uint32_t first_corner;
    uint32_t corner_width; // how many of `corners` an index takes: 1, or 2 with the low half first
    Measure measure;
} Shape;

// Indices into the points of its shape, wound as the pak's triangles are.
typedef struct Triangle {
    uint32_t corners[3];
} Triangle;

// One mesh and one shape for each ASE mesh that keeps a triangle. Ranges count from the start of these arrays, and a
// mesh's `node` and a draw's `material` index the file's AseScene. The arrays hold no pointers and no padding.
#define GEOMETRY_ARRAYS(ARRAY)           \
    ARRAY(CookMesh, meshes, mesh_count)  \
    ARRAY(Shape, shapes, shape_count)    \
    ARRAY(CookDraw, draws, draw_count)   \
    ARRAY(CookVec3, points, point_count) \
    ARRAY(uint16_t, corners, corner_count)

typedef struct Geometry {
#define GEOMETRY_DECLARE_ARRAY(Record, array, count) \
    const Record *array;                             \
    uint32_t count;
    GEOMETRY_ARRAYS(GEOMETRY_DECLARE_ARRAY)
#undef GEOMETRY_DECLARE_ARRAY
    uint32_t triangle_count;
    CookGeometry totals;
} Geometry;

// Every triangle of a level is kept until the cook ends, so they are stored as narrowly as their shape allows.
static inline Triangle shape_triangle(const Geometry *geometry, const Shape *shape, uint32_t index) {
    const uint16_t *c = geometry->corners + shape->first_corner + 3 * (size_t)index * shape->corner_width;
    if (shape->corner_width == 1) {
        return (Triangle){{c[0], c[1], c[2]}};
    }
    return (Triangle){{c[0] | (uint32_t)c[1] << 16, c[2] | (uint32_t)c[3] << 16, c[4] | (uint32_t)c[5] << 16}};
}

// The geometry goes in `arena`, which must be shared. Returns the payload of its chunk, in the worker's scratch;
// that is empty under EFFORT_SUMMARY.
Bytes geometry_cook(Geometry *geometry, const AseFile *file, const Settings *settings, Arena *arena, Worker *worker,
                    Diagnostics *diagnostics);
