// Planes and convex polygons, in double precision.
#pragma once

#include "base/arena.h"
#include "base/vector.h"

static inline double min_double(double a, double b) {
    return a < b ? a : b;
}
static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

typedef struct Vec3d {
    double x, y, z;
} Vec3d;

static inline Vec3d vec3d_of(CookVec3 v) {
    return (Vec3d){v.x, v.y, v.z};
}
static inline CookVec3 vec3d_rounded(Vec3d v) {
    return (CookVec3){(float)v.x, (float)v.y, (float)v.z};
}
static inline Vec3d vec3d_add(Vec3d a, Vec3d b) {
    return (Vec3d){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3d vec3d_sub(Vec3d a, Vec3d b) {
    return (Vec3d){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3d vec3d_scale(Vec3d v, double s) {
    return (Vec3d){v.x * s, v.y * s, v.z * s};
}
static inline double vec3d_dot(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double vec3d_length(Vec3d v) {
    return sqrt(vec3d_dot(v, v));
}
static inline Vec3d vec3d_cross(Vec3d a, Vec3d b) {
    return (Vec3d){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

typedef struct Plane {
    Vec3d normal; // of unit length
    double distance;
} Plane;

// Indices of what lies on each side of a plane.
enum {
    BELOW,
    ABOVE,
};

// `direction` may have any length but zero.
static inline Plane plane_through(Vec3d point, Vec3d direction) {
    const Vec3d normal = vec3d_scale(direction, 1 / vec3d_length(direction));
    return (Plane){normal, vec3d_dot(normal, point)};
}

static inline Plane plane_flipped(Plane plane) {
    return (Plane){vec3d_scale(plane.normal, -1), -plane.distance};
}

static inline double plane_height(const Plane *plane, Vec3d point) {
    return vec3d_dot(plane->normal, point) - plane->distance;
}

// With no corners, it is nothing.
typedef struct Polygon {
    const Vec3d *corners;
    uint32_t count;
} Polygon;

// The heights of its lowest and highest corners.
typedef struct Span {
    double low, high;
} Span;

static inline Span polygon_span(Polygon polygon, const Plane *plane) {
    Span span = {DBL_MAX, -DBL_MAX};
    for (uint32_t i = 0; i < polygon.count; i++) {
        const double height = plane_height(plane, polygon.corners[i]);
        span = (Span){min_double(height, span.low), max_double(height, span.high)};
    }
    return span;
}

// As polygon_cut, for a polygon that reaches into both sides.
void polygon_cut_in_two(Polygon polygon, const Plane *plane, double slack, Polygon parts[2], Arena *arena);

// Cuts a polygon into what is BELOW and ABOVE a plane. A corner within `slack` of the plane counts as on it, so
// a polygon that reaches no farther into one side is not cut. One that is all on the plane goes to both sides.
static inline void polygon_cut(Polygon polygon, const Plane *plane, double slack, Polygon parts[2], Arena *arena) {
    const Span span = polygon_span(polygon, plane);
    const bool reaches_below = span.low < -slack;
    const bool reaches_above = span.high > slack;
    if (reaches_below && reaches_above) {
        polygon_cut_in_two(polygon, plane, slack, parts, arena);
    } else {
        parts[BELOW] = reaches_above ? (Polygon){0} : polygon;
        parts[ABOVE] = reaches_below ? (Polygon){0} : polygon;
    }
}

// The square of that half size about the point of the plane nearest to `middle`.
Polygon polygon_square(const Plane *plane, Vec3d middle, double half, Arena *arena);

// The plane that stands on edge `index` of a polygon, facing out of it if its corners run round `normal`.
// Returns false when the edge is no longer than `shortest`.
bool polygon_edge_plane(Polygon polygon, uint32_t index, Vec3d normal, double shortest, Plane *plane);

double polygon_area(Polygon polygon);
Vec3d polygon_middle(Polygon polygon);
CookBox polygon_box(Polygon polygon);

// Whether something of this area, within this box, is no more than a strip of that width.
static inline bool is_narrower(double area, CookBox box, double width) {
    const Vec3d size = vec3d_of(box_size(box));
    return area * area <= width * width * vec3d_dot(size, size);
}
