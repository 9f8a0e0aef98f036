#include "sight/polygon.h"

void polygon_cut_in_two(Polygon polygon, const Plane *plane, double slack, Polygon parts[2], Arena *arena) {
    // Rounding can leave a polygon slightly concave, so that the plane crosses it more than twice.
    const uint32_t capacity = polygon.count + polygon.count / 2 + 2;
    Vec3d *below = ARENA_ARRAY(arena, Vec3d, 2 * (size_t)capacity);
    Vec3d *above = below + capacity;
    uint32_t below_count = 0;
    uint32_t above_count = 0;
    Vec3d from = polygon.corners[polygon.count - 1];
    double from_height = plane_height(plane, from);
    for (uint32_t i = 0; i < polygon.count; i++) {
        const Vec3d to = polygon.corners[i];
        const double height = plane_height(plane, to);
        if ((from_height < -slack && height > slack) || (from_height > slack && height < -slack)) {
            const Vec3d crossing =
                vec3d_add(from, vec3d_scale(vec3d_sub(to, from), from_height / (from_height - height)));
            below[below_count++] = above[above_count++] = crossing;
        }
        // Each has room to spare, so the corner is written either way, with no branch to guess.
        below[below_count] = above[above_count] = to;
        below_count += height <= slack;
        above_count += height >= -slack;
        from = to;
        from_height = height;
    }
    parts[BELOW] = (Polygon){below, below_count};
    parts[ABOVE] = (Polygon){above, above_count};
}

Polygon polygon_square(const Plane *plane, Vec3d middle, double half, Arena *arena) {
    const Vec3d n = plane->normal;
    const Vec3d across = fabs(n.x) > fabs(n.z) ? (Vec3d){-n.y, n.x, 0} : (Vec3d){0, -n.z, n.y};
    const Vec3d u = vec3d_scale(across, half / vec3d_length(across));
    const Vec3d v = vec3d_cross(n, u);
    middle = vec3d_sub(middle, vec3d_scale(n, plane_height(plane, middle)));
    Vec3d *corners = ARENA_ARRAY(arena, Vec3d, 4);
    corners[0] = vec3d_sub(vec3d_sub(middle, u), v);
    corners[1] = vec3d_sub(vec3d_add(middle, u), v);
    corners[2] = vec3d_add(vec3d_add(middle, u), v);
    corners[3] = vec3d_add(vec3d_sub(middle, u), v);
    return (Polygon){corners, 4};
}

bool polygon_edge_plane(Polygon polygon, uint32_t index, Vec3d normal, double shortest, Plane *plane) {
    const Vec3d from = polygon.corners[index];
    const Vec3d out = vec3d_cross(vec3d_sub(polygon.corners[index + 1 < polygon.count ? index + 1 : 0], from), normal);
    if (vec3d_dot(out, out) <= shortest * shortest) {
        return false;
    }
    *plane = plane_through(from, out);
    return true;
}

double polygon_area(Polygon polygon) {
    Vec3d twice = {0, 0, 0};
    for (uint32_t i = 2; i < polygon.count; i++) {
        twice = vec3d_add(twice, vec3d_cross(vec3d_sub(polygon.corners[i - 1], polygon.corners[0]),
                                             vec3d_sub(polygon.corners[i], polygon.corners[0])));
    }
    return vec3d_length(twice) / 2;
}

Vec3d polygon_middle(Polygon polygon) {
    Vec3d sum = {0, 0, 0};
    for (uint32_t i = 0; i < polygon.count; i++) {
        sum = vec3d_add(sum, polygon.corners[i]);
    }
    return vec3d_scale(sum, 1.0 / polygon.count);
}

CookBox polygon_box(Polygon polygon) {
    CookBox box = box_empty();
    for (uint32_t i = 0; i < polygon.count; i++) {
        box = box_with_point(box, vec3d_rounded(polygon.corners[i]));
    }
    return box;
}
