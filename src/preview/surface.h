// What the vertex shader would hand to the pixels of one triangle.
#pragma once

#include "preview/canvas.h"

// A value across a triangle of the mesh: base + s * along_s + t * along_t.
typedef struct Varying {
    float base, along_s, along_t;
} Varying;

typedef struct SurfaceMap {
    TexelTexture *texture; // NULL for an empty slot
    const CookSampler *sampler;
    Varying u, v;
} SurfaceMap;

typedef struct Surface {
    const CookMaterial *material;
    SurfaceMap maps[COOK_MAP_COUNT];
    Varying colour[3]; // the material's times the vertices', linear
    Varying normal[3];
    Varying tangent[3], bitangent[3]; // with a normal map
    Varying to_eye[3];                // with a highlight
    float shininess;                  // 0 without one
} Surface;

void surface_prepare(Surface *surface, const Canvas *canvas, const Triangle *triangle);
