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
    CookRange triangles; // in the order of its draws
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
    ARRAY(Triangle, triangles, triangle_count)

typedef struct Geometry {
#define GEOMETRY_DECLARE_ARRAY(Record, array, count) \
    const Record *array;                             \
    uint32_t count;
    GEOMETRY_ARRAYS(GEOMETRY_DECLARE_ARRAY)
#undef GEOMETRY_DECLARE_ARRAY
    CookGeometry totals;
} Geometry;

// The geometry goes in `arena`, which must be shared. Returns the payload of its chunk, in the worker's scratch;
// that is empty under EFFORT_SUMMARY.
Bytes geometry_cook(Geometry *geometry, const AseFile *file, const Settings *settings, Arena *arena, Worker *worker,
                    Diagnostics *diagnostics);
