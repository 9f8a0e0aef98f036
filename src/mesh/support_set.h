// The smallest sphere around a handful of points, in double precision: the inner step of the minimal sphere.
#pragma once

#include <stdbool.h>

typedef struct Point {
    double x, y, z;
} Point;

// Up to four points, and the smallest sphere around them, which touches them all.
typedef struct Support {
    Point points[4];
    unsigned count;
    Point centre;
    double squared_radius;
} Support;

static inline Point point_sub(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double point_squared_distance(Point a, Point b) {
    const Point offset = point_sub(a, b);
    return point_dot(offset, offset);
}

// Takes in a point that is outside the sphere, and drops those that no longer touch it. Returns false, changing
// nothing, when the point is so near the surface that the sphere would not grow.
bool support_add(Support *support, Point outside);
