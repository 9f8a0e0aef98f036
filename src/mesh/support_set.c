// A sphere through some points, centred within their convex hull, is the smallest that holds them. So no such sphere
// of a subset is larger than the smallest around the whole set, and the largest of them is that sphere.
#include "mesh/support_set.h"

// Edges whose squared area or volume is under this share of the most that their lengths allow count as flat.
#define FLATNESS 1e-20

static Point point_cross(Point a, Point b) {
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Point point_scale(Point p, double scale) {
    return (Point){p.x * scale, p.y * scale, p.z * scale};
}

// Fills `duals` so that dot(duals[i], edges[j]) is 1 where i equals j and 0 elsewhere, within the span of the edges.
static bool dual_basis(const Point *edges, unsigned count, Point *duals) {
    if (count == 1) {
        const double squared = point_dot(edges[0], edges[0]);
        duals[0] = point_scale(edges[0], 1 / squared);
        return squared > 0;
    }
    const Point normal = point_cross(edges[0], edges[1]);
    const Point third = count == 3 ? edges[2] : normal;
    const double volume = point_dot(normal, third);
    const double most = point_dot(edges[0], edges[0]) * point_dot(edges[1], edges[1]);
    if (count == 3 ? volume * volume <= FLATNESS * most * point_dot(third, third) : volume <= FLATNESS * most) {
        return false;
    }
    const double scale = 1 / volume;
    duals[0] = point_scale(point_cross(edges[1], third), scale);
    duals[1] = point_scale(point_cross(third, edges[0]), scale);
    duals[2] = point_scale(normal, scale);
    return true;
}

// The point as far from the origin as from the end of each edge. False unless it is within their convex hull.
static bool inner_circumcentre(const Point *edges, unsigned count, Point *centre) {
    Point duals[3];
    if (!dual_basis(edges, count, duals)) {
        return false;
    }
    *centre = (Point){0};
    for (unsigned i = 0; i < count; i++) {
        *centre = point_sub(*centre, point_scale(duals[i], -0.5 * point_dot(edges[i], edges[i])));
    }
    double total = 0;
    for (unsigned i = 0; i < count; i++) {
        const double weight = point_dot(*centre, duals[i]);
        if (weight < 0) {
            return false;
        }
        total += weight;
    }
    return total <= 1;
}

bool support_add(Support *support, Point outside) {
    const Support old = *support;
    // The new point touches the new sphere, with at most three of the old ones: 15 would be all four.
    for (unsigned subset = 1; subset < 1U << old.count && subset < 15; subset++) {
        Support candidate = {.points = {outside}, .count = 1};
        Point edges[3] = {0};
        for (unsigned i = 0; i < old.count; i++) {
            if (subset >> i & 1) {
                edges[candidate.count - 1] = point_sub(old.points[i], outside);
                candidate.points[candidate.count++] = old.points[i];
            }
        }
        Point offset;
        if (inner_circumcentre(edges, candidate.count - 1, &offset) &&
            point_dot(offset, offset) > support->squared_radius) {
            candidate.centre = (Point){outside.x + offset.x, outside.y + offset.y, outside.z + offset.z};
            candidate.squared_radius = point_dot(offset, offset);
            *support = candidate;
        }
    }
    return support->squared_radius > old.squared_radius;
}
