// Four points or directions at a time. Every processor has vectors this wide, and each lane rounds as a float does.
#pragma once

#include "base/angle.h"
#include "base/vector.h"

#define LANES 4
#define TARGET
#ifdef __SSE2__
#define INTRINSIC(name) _mm_##name
#endif
#include "base/lanes.h"

typedef struct Lanes3 {
    Floats x, y, z;
} Lanes3;

// The angle whose sine and cosine are in proportion to these, within 2e-4 radians. `sine` is positive.
static inline Floats lanes_angle(Floats sine, Floats cosine) {
    const float eighth_turn = (float)(ANGLE_PI / 4);
    const Floats run = magnitude(cosine);
    const Floats t = (sine - run) / (sine + run); // the tangent of the acute angle less an eighth of a turn
    const Floats t2 = t * t;
    const Floats acute = eighth_turn + t * (eighth_turn + (1 - t2) * (0.21375F + t2 * (-0.10661F + t2 * 0.03783F)));
    return choose(cosine < 0, (float)ANGLE_PI - acute, acute);
}

static inline Lanes3 lanes3_all(CookVec3 v) {
    return (Lanes3){floats(v.x), floats(v.y), floats(v.z)};
}

static inline Lanes3 lanes3_of(CookVec3 a, CookVec3 b, CookVec3 c, CookVec3 d) {
    return (Lanes3){{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
}

static inline CookVec3 lanes3_at(Lanes3 v, unsigned lane) {
    return (CookVec3){v.x[lane], v.y[lane], v.z[lane]};
}

// The first four of `count` vectors. When there are fewer, the last is repeated.
static inline Lanes3 lanes3_load(const CookVec3 *vectors, size_t count) {
    if (count < LANES) {
        return lanes3_of(vectors[0], vectors[count / 2], vectors[count - 1], vectors[count - 1]);
    }
    // A load that starts at a component of one vector ends at the same component of the next.
    Floats result[3];
    for (size_t axis = 0; axis < 3; axis++) {
        Floats low;
        Floats high;
        memcpy(&low, (const char *)vectors + axis * sizeof(float), sizeof low);
        memcpy(&high, (const char *)(vectors + 2) + axis * sizeof(float), sizeof high);
        result[axis] = __builtin_shufflevector(low, high, 0, 3, 4, 7);
    }
    return (Lanes3){result[0], result[1], result[2]};
}

static inline Lanes3 lanes3_sub(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Lanes3 lanes3_scale(Lanes3 v, Floats scale) {
    return (Lanes3){v.x * scale, v.y * scale, v.z * scale};
}

static inline Floats lanes3_dot(Lanes3 a, Lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Lanes3 lanes3_cross(Lanes3 a, Lanes3 b) {
    return (Lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// As matrix_vector.
static inline Lanes3 lanes3_turned(const CookMatrix *m, Lanes3 v) {
    return (Lanes3){v.x * m->x.x + v.y * m->y.x + v.z * m->z.x, v.x * m->x.y + v.y * m->y.y + v.z * m->z.y,
                    v.x * m->x.z + v.y * m->y.z + v.z * m->z.z};
}

// A vector that has no direction, being zero, overlong or not a number, becomes zero.
static inline Lanes3 lanes3_normalise(Lanes3 v) {
    const Floats squared = lanes3_dot(v, v);
    const Ints usable = (squared >= FLT_MIN) & (squared <= FLT_MAX);
    const Lanes3 unit = lanes3_scale(v, 1 / square_root(squared));
    return (Lanes3){only(usable, unit.x), only(usable, unit.y), only(usable, unit.z)};
}
