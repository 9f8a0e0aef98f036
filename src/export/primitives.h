// One geometry's triangles as glTF's primitives: one for each draw, with its own vertices, in its node's space.
#pragma once

#include "export/exporter.h"

typedef enum Stream {
    STREAM_INDICES,
    STREAM_POSITION,
    STREAM_NORMAL,
    STREAM_UV,
    STREAM_NORMAL_MAP_UV,
    STREAM_TANGENT,
    STREAM_COLOUR,
    STREAM_COUNT,
} Stream;

// The accessors have no view yet, and a count of 0 where the draw has no such stream.
typedef struct Primitive {
    GlbAccessor accessors[STREAM_COUNT];
} Primitive;

typedef struct Primitives {
    Primitive *items;            // for each draw of each mesh, in order
    Bytes streams[STREAM_COUNT]; // that the accessors point into
} Primitives;

// Bytes from one vertex of a stream to the next.
uint32_t primitives_stride(Stream stream);

// The result is in the exporter's shared arena. Several geometries may be made at once.
Primitives primitives_of(const Exporter *exporter, uint32_t geometry, const CookGeometryData *data, Arena *scratch);
