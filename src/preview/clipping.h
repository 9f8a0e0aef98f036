// Clip space, for triangles and for the overlay's lines.
#pragma once

#include "base/vector.h"
#include "cook/visibility.h"

typedef struct ClipVertex {
    double x, y, z, w;
    double s, t; // see ScreenVertex
} ClipVertex;

enum {
    CLIP_PLANES = 5,
};

// In float, as a vertex shader would.
static inline ClipVertex clip_vertex(const CookProjection *projection, CookVec3 from_eye) {
    float clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = from_eye.x * projection->m[0][i] + from_eye.y * projection->m[1][i] +
                  from_eye.z * projection->m[2][i] + projection->m[3][i];
    }
    return (ClipVertex){.x = clip[0], .y = clip[1], .z = clip[2], .w = clip[3]};
}

// Negative outside the near plane, or outside a side of the view made `reach` times as wide and high.
static inline double clip_distance(const ClipVertex *v, int plane, double reach) {
    const double distances[CLIP_PLANES] = {v->w - v->z, v->w * reach - v->x, v->w * reach + v->x, v->w * reach - v->y,
                                           v->w * reach + v->y};
    return distances[plane];
}

// Where an edge leaves a plane. Starting from the inner end, both triangles of the edge get the same point.
static inline ClipVertex clip_crossing(const ClipVertex *inner, const ClipVertex *outer, int plane, double reach) {
    const double inside = clip_distance(inner, plane, reach);
    const double share = inside / (inside - clip_distance(outer, plane, reach));
    return (ClipVertex){
        inner->x + (outer->x - inner->x) * share, inner->y + (outer->y - inner->y) * share,
        inner->z + (outer->z - inner->z) * share, inner->w + (outer->w - inner->w) * share,
        inner->s + (outer->s - inner->s) * share, inner->t + (outer->t - inner->t) * share,
    };
}
