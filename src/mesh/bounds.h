// Boxes and spheres that hold every point after rounding to float32, and are no larger than that needs.
#pragma once

#include "cook/types.h"

// What is known of a set of points: enough to skip most of them when it is joined with others.
typedef struct Measure {
    CookBounds bounds;
    double sum[3];
} Measure;

typedef struct Cloud {
    const CookVec3 *points;
    uint32_t count;              // at least 1
    const CookMatrix *placement; // NULL, or applied to each point with matrix_point
    Measure measure;             // of the placed points
} Cloud;

Cloud cloud_measure(const CookVec3 *points, uint32_t count, const CookMatrix *placement);

// The bounds of the points of all the clouds together; zeroes when there are none.
CookBounds clouds_bounds(const Cloud *clouds, size_t count);

CookSphere bounds_sphere(const CookBounds *bounds, CookSphereKind kind);
