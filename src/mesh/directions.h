// Angles, and unit vectors packed as the pak has them. Nothing here branches, so loops over it can be vectorised.
#pragma once

#include "base/angle.h"
#include "base/cpu.h"
#include "cook/geometry.h"
#include "runtime/transform.h"

#include <string.h>

// What the zero vector packs to.
#define NO_DIRECTION (511U | 511U << 10 | 511U << 20)

// The value, or 0. Written as `?:`, the work on the value would move under a branch.
static inline float float_if(bool condition, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= -(uint32_t)condition;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// The angle whose sine and cosine are in proportion to these, within 2e-4 radians. `sine` is positive.
static inline float angle_of(float sine, float cosine) {
    const float eighth_turn = (float)(ANGLE_PI / 4);
    const float run = fabsf(cosine);
    const float t = (sine - run) / (sine + run); // the tangent of the acute angle less an eighth of a turn
    const float t2 = t * t;
    const float acute = eighth_turn + t * (eighth_turn + (1 - t2) * (0.21375F + t2 * (-0.10661F + t2 * 0.03783F)));
    return fabsf(float_if(cosine < 0, (float)ANGLE_PI) - acute);
}

// What brings a vector to unit length; 0 for one that has no direction, being zero, overlong or not a number.
static inline float direction_scale(float squared_length) {
    return float_if((squared_length >= FLT_MIN) & (squared_length <= FLT_MAX), 1 / sqrtf(squared_length));
}

// A scale of 0 gives the zero vector, even from NaN.
static inline CookVec3 direction_scaled(CookVec3 vector, float scale) {
    const CookVec3 unit = vec3_scale(vector, scale);
    return (CookVec3){float_if(scale != 0, unit.x), float_if(scale != 0, unit.y), float_if(scale != 0, unit.z)};
}

// Of unit length, or zero.
static inline CookVec3 direction_of(CookVec3 vector) {
    return direction_scaled(vector, direction_scale(vec3_dot(vector, vector)));
}

static inline CookDirection direction_pack_unit(CookVec3 unit) {
    return (CookDirection)((int32_t)(unit.x * 511 + 511.5F) | (int32_t)(unit.y * 511 + 511.5F) << 10 |
                           (int32_t)(unit.z * 511 + 511.5F) << 20);
}

// Any vector; NO_DIRECTION if it has none.
static inline CookDirection direction_pack(CookVec3 vector) {
    return direction_pack_unit(direction_of(vector));
}

// As direction_pack, of each vector once it is turned. Returns how many have no direction.
uint32_t directions_pack(CookDirection *packed, const CookVec3 *vectors, uint32_t count, const CookMatrix *turn,
                         Cpu cpu);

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
