// The directions of faces, and unit vectors packed as the pak has them, four at a time.
#pragma once

#include "cook/geometry.h"
#include "mesh/lanes3.h"
#include "runtime/transform.h"
#include "source/ase.h"

// What the zero vector packs to.
#define NO_DIRECTION (511U | 511U << 10 | 511U << 20)

// Each lane is a CookDirection. The vectors must be of unit length, or zero.
static inline Ints directions_pack(Lanes3 unit) {
    return __builtin_convertvector(unit.x * 511 + 511.5F, Ints) |
           __builtin_convertvector(unit.y * 511 + 511.5F, Ints) << 10 |
           __builtin_convertvector(unit.z * 511 + 511.5F, Ints) << 20;
}

// Any vector; NO_DIRECTION if it has none.
static inline CookDirection direction_pack(CookVec3 vector) {
    return (CookDirection)directions_pack(lanes3_normalise(lanes3_all(vector)))[0];
}

// Stores as many lanes as `room` allows.
static inline void directions_store(CookDirection *out, Ints packed, size_t room) {
    if (room >= LANES) {
        memcpy(out, &packed, sizeof packed);
    } else {
        memcpy(out, &packed, room * sizeof *out);
    }
}

// The position at one corner of each of four faces.
static inline Lanes3 faces_corner(const AseMesh *mesh, const uint32_t faces[LANES], unsigned corner) {
    return lanes3_of(mesh->positions[mesh->faces[faces[0]].positions.index[corner]],
                     mesh->positions[mesh->faces[faces[1]].positions.index[corner]],
                     mesh->positions[mesh->faces[faces[2]].positions.index[corner]],
                     mesh->positions[mesh->faces[faces[3]].positions.index[corner]]);
}

static inline CookMatrix matrix_to_axes(CookAxes axes) {
    const CookMatrix source = matrix_identity();
    return (CookMatrix){axes_from_source(axes, source.x), axes_from_source(axes, source.y),
                        axes_from_source(axes, source.z), source.origin};
}

// As matrix_for_normals, also for a matrix so large or small that its products would leave float32's range.
static inline CookMatrix matrix_for_any_normals(const CookMatrix *m) {
    const float scale = 1 / vec3_largest(vec3_max(vec3_abs(m->x), vec3_max(vec3_abs(m->y), vec3_abs(m->z))));
    const CookMatrix scaled = {vec3_scale(m->x, scale), vec3_scale(m->y, scale), vec3_scale(m->z, scale), m->origin};
    return matrix_for_normals(&scaled);
}
