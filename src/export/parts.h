// Affine maps as glTF takes them: translations, rotations and scales.
#pragma once

#include "runtime/transform.h"

// Applied from the last member to the first: into the frame of `axes`, scaled there, back out, turned and moved.
// A map that scales along its own axes has the identity for `axes`, and fits one glTF node.
typedef struct Parts {
    CookVec3 translation;
    Quaternion rotation;
    Quaternion axes;
    CookVec3 scale;
} Parts;

#define QUATERNION_IDENTITY ((Quaternion){0, 0, 0, 1})

// A shear under one part in a thousand, such as the rounding of an ASE file's matrices gives, is left out.
Parts parts_of_matrix(const CookMatrix *matrix);

// Sets `axes` and `scale` from a symmetric matrix. They turn as little as they can from the `axes` already there.
void parts_set_stretch(Parts *parts, const CookMatrix *stretch);

CookMatrix parts_matrix(const Parts *parts);

bool matrix_mirrors(const CookMatrix *m);

static inline bool quaternion_is_identity(Quaternion q) {
    return q.x == 0 && q.y == 0 && q.z == 0;
}

static inline Quaternion quaternion_reversed(Quaternion q) {
    return (Quaternion){-q.x, -q.y, -q.z, q.w};
}

// Of unit length, with w last.
void quaternion_store(Quaternion q, float out[4]);
