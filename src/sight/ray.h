// Rays, and the boxes that they meet.
#pragma once

#include "base/vector.h"

// The points from + t * along, for t from 0 to `limit`.
typedef struct Ray {
    CookVec3 from, along;
    float limit;
} Ray;

static inline CookVec3 ray_point(Ray ray, float t) {
    return vec3_add(ray.from, vec3_scale(ray.along, t));
}

static inline float inverse_of(float value) {
    return 1 / (fabsf(value) > 1e-20F ? value : 1e-20F);
}

static inline CookVec3 ray_inverse(Ray ray) {
    return (CookVec3){inverse_of(ray.along.x), inverse_of(ray.along.y), inverse_of(ray.along.z)};
}

// The t at which a ray enters a box and that at which it leaves. It misses when it leaves first.
typedef struct Crossing {
    float in, out;
} Crossing;

static inline Crossing ray_crossing(Ray ray, CookBox box) {
    const CookVec3 inverse = ray_inverse(ray);
    const CookVec3 low = vec3_sub(box.min, ray.from);
    const CookVec3 high = vec3_sub(box.max, ray.from);
    const CookVec3 a = {low.x * inverse.x, low.y * inverse.y, low.z * inverse.z};
    const CookVec3 b = {high.x * inverse.x, high.y * inverse.y, high.z * inverse.z};
    const CookVec3 in = vec3_min(a, b);
    const CookVec3 out = vec3_max(a, b);
    return (Crossing){max_float(max_float(in.x, in.y), max_float(in.z, 0)),
                      min_float(min_float(out.x, out.y), min_float(out.z, ray.limit))};
}

static inline bool ray_meets_box(Ray ray, CookBox box) {
    const Crossing crossing = ray_crossing(ray, box);
    return crossing.in <= crossing.out;
}
