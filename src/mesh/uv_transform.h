// The offset, tiling and angle of a material's maps.
#pragma once

#include "source/ase.h"

// u' = dot(rows[0], (u, v, 1)) and v' = dot(rows[1], (u, v, 1)).
typedef struct UvTransform {
    float rows[2][3];
} UvTransform;

// From the file's UVs to the vertices': the transform of the first map that has a bitmap, then V turned to point down.
UvTransform uv_transform_baked(const AseMaterial *material);

// From the vertices' UVs to the image in one slot: a CookMap's `transform`. It is exactly the identity for an empty
// slot, and for a map that is placed as the first one is.
UvTransform uv_transform_of_map(const AseMaterial *material, CookMapSlot slot);

static inline AseUv uv_transformed(const UvTransform *transform, AseUv uv) {
    return (AseUv){transform->rows[0][0] * uv.u + transform->rows[0][1] * uv.v + transform->rows[0][2],
                   transform->rows[1][0] * uv.u + transform->rows[1][1] * uv.v + transform->rows[1][2]};
}
