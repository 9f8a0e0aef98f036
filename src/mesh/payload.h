// Writes the payload of a geometry's chunk, which runtime/geometry_codec.c reads.
#pragma once

#include "mesh/surface.h"

// One mesh's share of the payload.
typedef struct EncodedMesh {
    const uint8_t *planes; // four for each channel that it has, each as long as its vertex count
    Bytes tail;            // its grids and its indices
} EncodedMesh;

// `arena` must be shared. The surface's vertices are spoilt.
EncodedMesh payload_encode_mesh(const Surface *surface, Arena *arena);

// `encoded` has an entry for each of the geometry's meshes.
Bytes payload_join(const Geometry *geometry, const EncodedMesh *encoded, Arena *arena);
