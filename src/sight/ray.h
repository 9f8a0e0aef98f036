// Rays, and the boxes that they meet.
#pragma once

#include "sight/box_tree.h"

// The points from + t * along, for t from 0 to `limit`.
typedef struct Ray {
    CookVec3 from, along;
    float limit;
} Ray;

static inline CookVec3 ray_point(Ray ray, float t) {
    return vec3_add(ray.from, vec3_scale(ray.along, t));
}

// A ray's way through one tree of boxes.
typedef struct Flight {
    BoxTree tree;
    uint32_t at;
    CookVec3 from, inverse;
} Flight;

static inline float inverse_of(float value) {
    return 1 / (fabsf(value) > 1e-20F ? value : 1e-20F);
}

static inline Flight flight_through(BoxTree tree, Ray ray) {
    return (Flight){tree, 0, ray.from, {inverse_of(ray.along.x), inverse_of(ray.along.y), inverse_of(ray.along.z)}};
}

// The t at which a ray enters a box and that at which it leaves. It misses when it leaves first.
typedef struct Crossing {
    float in, out;
} Crossing;

static inline Crossing flight_crossing(const Flight *flight, CookBox box, float limit) {
    const CookVec3 low = vec3_sub(box.min, flight->from);
    const CookVec3 high = vec3_sub(box.max, flight->from);
    const CookVec3 a = {low.x * flight->inverse.x, low.y * flight->inverse.y, low.z * flight->inverse.z};
    const CookVec3 b = {high.x * flight->inverse.x, high.y * flight->inverse.y, high.z * flight->inverse.z};
    const CookVec3 in = vec3_min(a, b);
    const CookVec3 out = vec3_max(a, b);
    return (Crossing){max_float(max_float(in.x, in.y), max_float(in.z, 0)),
                      min_float(min_float(out.x, out.y), min_float(out.z, limit))};
}

static inline Crossing ray_crossing(Ray ray, CookBox box) {
    const Flight flight = flight_through((BoxTree){0}, ray);
    return flight_crossing(&flight, box, ray.limit);
}

static inline bool ray_meets_box(Ray ray, CookBox box) {
    const Crossing crossing = ray_crossing(ray, box);
    return crossing.in <= crossing.out;
}

// The item of the next leaf that the ray meets before `limit`, or COOK_NONE.
static inline uint32_t flight_next(Flight *flight, float limit) {
    while (flight->at < flight->tree.count) {
        const CookBoxNode *node = &flight->tree.nodes[flight->at];
        const Crossing crossing = flight_crossing(flight, node->box, limit);
        const bool meets = crossing.in <= crossing.out;
        flight->at = meets ? flight->at + 1 : node->next;
        if (meets && node->item != COOK_NONE) {
            return node->item;
        }
    }
    return COOK_NONE;
}
