// Writes the payload of a geometry's chunk, which runtime/geometry_codec.c reads.
#pragma once

#include "mesh/surface.h"

// One mesh's share of the payload.
typedef struct EncodedMesh {
    const uint8_t *planes; // four for each channel that it has
    Bytes tail;            // its grids and its indices
} EncodedMesh;

// Stores the vertices in order of first use; the indices must use them all. `arena` must be shared.
EncodedMesh payload_encode_mesh(const Surface *surface, Arena *arena);

// `encoded` has an entry for each of the geometry's meshes.
Bytes payload_join(const Geometry *geometry, const EncodedMesh *encoded, Arena *arena);
