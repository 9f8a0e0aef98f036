// Vector, box and matrix arithmetic in float32. Header-only, so the runtime shares it.
#pragma once

#include "cook/types.h"

#include <float.h>
#include <math.h>

// Unlike fminf and fmaxf, these are one instruction each.
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}
static inline float max_float(float a, float b) {
    return a > b ? a : b;
}
static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}
static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}
static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline float vec3_at(CookVec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}
static inline CookVec3 vec3_add(CookVec3 a, CookVec3 b) {
    return (CookVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline CookVec3 vec3_sub(CookVec3 a, CookVec3 b) {
    return (CookVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline CookVec3 vec3_scale(CookVec3 v, float s) {
    return (CookVec3){v.x * s, v.y * s, v.z * s};
}
static inline CookVec3 vec3_lerp(CookVec3 a, CookVec3 b, float t) {
    return vec3_add(a, vec3_scale(vec3_sub(b, a), t));
}
static inline CookVec3 vec3_min(CookVec3 a, CookVec3 b) {
    return (CookVec3){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}
static inline CookVec3 vec3_max(CookVec3 a, CookVec3 b) {
    return (CookVec3){max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z)};
}
static inline bool vec3_equal(CookVec3 a, CookVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
static inline bool vec3_is_finite(CookVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}
static inline float vec3_dot(CookVec3 a, CookVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float vec3_length(CookVec3 v) {
    return sqrtf(vec3_dot(v, v));
}
static inline CookVec3 vec3_cross(CookVec3 a, CookVec3 b) {
    return (CookVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The zero vector stays zero.
static inline CookVec3 vec3_normalise(CookVec3 v) {
    const float length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : v;
}

// Holds nothing, and is the identity of box_union.
static inline CookBox box_empty(void) {
    return (CookBox){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}
static inline bool box_is_empty(CookBox box) {
    return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z;
}
static inline CookBox box_with_point(CookBox box, CookVec3 point) {
    return (CookBox){vec3_min(box.min, point), vec3_max(box.max, point)};
}
static inline CookBox box_union(CookBox a, CookBox b) {
    return (CookBox){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}
static inline CookBox box_intersection(CookBox a, CookBox b) {
    return (CookBox){vec3_max(a.min, b.min), vec3_min(a.max, b.max)};
}
static inline CookVec3 box_size(CookBox box) {
    return vec3_sub(box.max, box.min);
}
static inline CookVec3 box_middle(CookBox box) {
    return vec3_add(vec3_scale(box.min, 0.5F), vec3_scale(box.max, 0.5F));
}

static inline CookBox box_grown(CookBox box, float margin) {
    const CookVec3 margins = {margin, margin, margin};
    return (CookBox){vec3_sub(box.min, margins), vec3_add(box.max, margins)};
}

// Touching counts.
static inline bool box_overlaps(CookBox a, CookBox b) {
    return !box_is_empty(box_intersection(a, b));
}

// Bits 0, 1 and 2 of `corner` choose the high side of X, Y and Z.
static inline CookVec3 box_corner(CookBox box, unsigned corner) {
    return (CookVec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                      corner & 4 ? box.max.z : box.min.z};
}

static inline CookMatrix matrix_identity(void) {
    return (CookMatrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

static inline CookVec3 matrix_vector(const CookMatrix *m, CookVec3 v) {
    return vec3_add(vec3_add(vec3_scale(m->x, v.x), vec3_scale(m->y, v.y)), vec3_scale(m->z, v.z));
}

static inline CookVec3 matrix_point(const CookMatrix *m, CookVec3 point) {
    return vec3_add(matrix_vector(m, point), m->origin);
}

// The map that applies `first`, then `second`.
static inline CookMatrix matrix_then(const CookMatrix *first, const CookMatrix *second) {
    return (CookMatrix){matrix_vector(second, first->x), matrix_vector(second, first->y),
                        matrix_vector(second, first->z), matrix_point(second, first->origin)};
}

// Negative for a mirror.
static inline float matrix_determinant(const CookMatrix *m) {
    return vec3_dot(m->x, vec3_cross(m->y, m->z));
}

// Takes normals where `m` takes points: the inverse transpose, times a positive scale.
static inline CookMatrix matrix_for_normals(const CookMatrix *m) {
    const float sign = matrix_determinant(m) < 0 ? -1.0F : 1.0F;
    return (CookMatrix){vec3_scale(vec3_cross(m->y, m->z), sign),
                        vec3_scale(vec3_cross(m->z, m->x), sign),
                        vec3_scale(vec3_cross(m->x, m->y), sign),
                        {0, 0, 0}};
}

// A point or direction of the source, in `axes`. Exact, and never -0.
static inline CookVec3 axes_from_source(CookAxes axes, CookVec3 v) {
    if (axes == COOK_AXES_SOURCE) {
        return (CookVec3){v.x + 0.0F, v.y + 0.0F, v.z + 0.0F};
    }
    return (CookVec3){v.x + 0.0F, v.z + 0.0F, (axes == COOK_AXES_GL ? -v.y : v.y) + 0.0F};
}

static inline CookVec3 axes_to_source(CookAxes axes, CookVec3 v) {
    return axes == COOK_AXES_SOURCE ? v : (CookVec3){v.x, axes == COOK_AXES_GL ? 0.0F - v.z : v.z, v.y};
}

static inline CookVec3 axes_up(CookAxes axes) {
    return axes_from_source(axes, (CookVec3){0, 0, 1});
}
