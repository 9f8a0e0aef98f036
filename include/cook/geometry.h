// Triangles, as the GPU takes them. Each room and each model has one geometry, which loads on its own.
#ifndef COOK_GEOMETRY_H
#define COOK_GEOMETRY_H

#include "types.h"

// A unit vector as DXGI_FORMAT_R10G10B10A2_UNORM: each component is (bits - 511) / 511.
typedef uint32_t CookDirection;

typedef struct CookVertex {
    CookVec3 position; // in the exported pose: world space in a room, the model's own space in a model
    CookDirection normal;
    float u, v; // (0, 0) is the image's top left; the material's UV transform is already applied
} CookVertex;

// The triangles of one mesh that share a material.
typedef struct CookDraw {
    uint32_t first_index; // counted from the mesh's first index
    uint32_t index_count;
    uint32_t material;
} CookDraw;

// One exported mesh. Its offsets point into the CookGeometryData of its geometry.
typedef struct CookMesh {
    uint32_t first_vertex; // indices count from here
    uint32_t vertex_count;
    uint32_t first_colour;  // COOK_NONE when every vertex is white
    uint32_t first_tangent; // COOK_NONE when no material of the mesh has a normal map
    uint32_t index_offset;  // in bytes, a multiple of 4
    uint32_t index_count;
    uint32_t index_size; // 2 or 4 bytes
    uint32_t node;       // the node that moves it, counted from the first node of its room or model
    CookRange draws;
} CookMesh;

typedef struct CookGeometry {
    CookRange meshes;
    uint32_t vertex_count;
    uint32_t colour_count;
    uint32_t tangent_count;
    uint32_t index_bytes;
} CookGeometry;

// A loaded geometry: one array for each vertex buffer and one for the index buffer.
typedef struct CookGeometryData {
    const CookVertex *vertices;
    const uint32_t *colours; // R8G8B8A8, sRGB
    // Along the normal map's +u. The bitangent, along its +v and so down the image, is cross(normal, tangent) times
    // cook_tangent_sign.
    const CookDirection *tangents;
    const uint8_t *indices;
} CookGeometryData;

#define COOK_GEOMETRY_TABLES(TABLE)                         \
    TABLE(CookGeometry, geometries, geometry_count, "GEOM") \
    TABLE(CookMesh, meshes, mesh_count, "MESH")             \
    TABLE(CookDraw, draws, draw_count, "DRAW")

static inline CookVec3 cook_direction(CookDirection packed) {
    const CookVec3 direction = {((float)(packed & 1023U) - 511.0F) / 511.0F,
                                ((float)(packed >> 10 & 1023U) - 511.0F) / 511.0F,
                                ((float)(packed >> 20 & 1023U) - 511.0F) / 511.0F};
    return direction;
}

// From the top two bits, which are 3 or 0.
static inline float cook_tangent_sign(CookDirection tangent) {
    return tangent >> 31 ? 1.0F : -1.0F;
}

// The vertex, counted from the mesh's first, at one of the mesh's `index_count` corners.
static inline uint32_t cook_mesh_index(const CookGeometryData *data, const CookMesh *mesh, uint32_t corner) {
    const void *indices = data->indices + mesh->index_offset;
    return mesh->index_size == 2 ? ((const uint16_t *)indices)[corner] : ((const uint32_t *)indices)[corner];
}

#endif
