// Quaternions, inverses, and volumes under a matrix. Header-only, so the cooker and the runtime agree to the bit.
#pragma once

#include "base/vector.h"
#include "cook/level.h"

// In doubles, so that thousands of relative keys can be chained.
typedef struct Quaternion {
    double x, y, z, w;
} Quaternion;

// The rotation that applies `first`, then `second`.
static inline Quaternion quaternion_then(Quaternion first, Quaternion second) {
    const Quaternion a = second;
    const Quaternion b = first;
    return (Quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline double quaternion_dot(Quaternion a, Quaternion b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline Quaternion quaternion_of_key(const float value[4]) {
    return (Quaternion){value[0], value[1], value[2], value[3]};
}

// `q` may have any length; zero gives the identity.
static inline CookMatrix matrix_of_quaternion(Quaternion q) {
    const double length = quaternion_dot(q, q);
    const double s = length > 0 ? 2 / length : 0;
    return (CookMatrix){{(float)(1 - s * (q.y * q.y + q.z * q.z)), (float)(s * (q.x * q.y + q.w * q.z)),
                         (float)(s * (q.x * q.z - q.w * q.y))},
                        {(float)(s * (q.x * q.y - q.w * q.z)), (float)(1 - s * (q.x * q.x + q.z * q.z)),
                         (float)(s * (q.y * q.z + q.w * q.x))},
                        {(float)(s * (q.x * q.z + q.w * q.y)), (float)(s * (q.y * q.z - q.w * q.x)),
                         (float)(1 - s * (q.x * q.x + q.y * q.y))},
                        {0, 0, 0}};
}

// The rotation that takes X, Y and Z to these unit vectors. Each row below is the quaternion times four times one of
// its parts, and the longest is the most accurate.
static inline Quaternion quaternion_of_axes(const double x[3], const double y[3], const double z[3]) {
    const Quaternion rows[] = {{y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
                               {1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
                               {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                               {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]}};
    Quaternion q = rows[0];
    for (int i = 1; i < 4; i++) {
        q = quaternion_dot(rows[i], rows[i]) > quaternion_dot(q, q) ? rows[i] : q;
    }
    const double length = sqrt(quaternion_dot(q, q));
    return (Quaternion){q.x / length, q.y / length, q.z / length, q.w / length};
}

// Not finite when `m` is flat. The work is in doubles, as a determinant soon leaves the range of a float.
static inline CookMatrix matrix_inverse(const CookMatrix *m) {
    const double a[4][3] = {{m->x.x, m->x.y, m->x.z},
                            {m->y.x, m->y.y, m->y.z},
                            {m->z.x, m->z.y, m->z.z},
                            {m->origin.x, m->origin.y, m->origin.z}};
    double b[4][3];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const double *next = a[(column + 1) % 3];
            const double *last = a[(column + 2) % 3];
            b[row][column] = next[(row + 1) % 3] * last[(row + 2) % 3] - next[(row + 2) % 3] * last[(row + 1) % 3];
        }
    }
    for (int column = 0; column < 3; column++) {
        b[3][column] = -(a[3][0] * b[0][column] + a[3][1] * b[1][column] + a[3][2] * b[2][column]);
    }
    const double scale = 1 / (a[0][0] * b[0][0] + a[0][1] * b[1][0] + a[0][2] * b[2][0]);
    CookVec3 rows[4];
    for (int row = 0; row < 4; row++) {
        rows[row] = (CookVec3){(float)(b[row][0] * scale), (float)(b[row][1] * scale), (float)(b[row][2] * scale)};
    }
    return (CookMatrix){rows[0], rows[1], rows[2], rows[3]};
}

static inline bool matrix_is_finite(const CookMatrix *m) {
    return vec3_is_finite(m->x) && vec3_is_finite(m->y) && vec3_is_finite(m->z) && vec3_is_finite(m->origin);
}

static inline CookVec3 vec3_abs(CookVec3 v) {
    return (CookVec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec3_largest(CookVec3 v) {
    return max_float(v.x, max_float(v.y, v.z));
}

// At least the most that `m` lengthens any vector, which can be more than it lengthens any axis. This is Gershgorin's
// bound on the eigenvalues of the matrix times its transpose: exact while the axes stay square to each other.
static inline float matrix_stretch(const CookMatrix *m) {
    const float xy = fabsf(vec3_dot(m->x, m->y));
    const float yz = fabsf(vec3_dot(m->y, m->z));
    const float zx = fabsf(vec3_dot(m->z, m->x));
    return sqrtf(vec3_largest(
        (CookVec3){vec3_dot(m->x, m->x) + xy + zx, vec3_dot(m->y, m->y) + xy + yz, vec3_dot(m->z, m->z) + yz + zx}));
}

// The largest coordinate in the box, whatever its sign.
static inline float box_magnitude(CookBox box) {
    return vec3_largest(vec3_max(vec3_abs(box.min), vec3_abs(box.max)));
}

// Holds whatever is in both the box and the sphere after matrix_point, with its rounding.
static inline CookVolume volume_placed(CookBox box, CookSphere sphere, const CookMatrix *m) {
    const CookMatrix sizes = {vec3_abs(m->x), vec3_abs(m->y), vec3_abs(m->z), vec3_abs(m->origin)};
    const float reach = box_magnitude(box) + sphere.radius;
    const float rounding = 8 * FLT_EPSILON * vec3_largest(matrix_point(&sizes, (CookVec3){reach, reach, reach}));
    const CookVec3 middle = matrix_point(m, box_middle(box));
    const CookVec3 half = matrix_vector(&sizes, vec3_scale(box_size(box), 0.5F));
    const CookVec3 centre = matrix_point(m, sphere.centre);
    const CookVec3 radii = vec3_scale((CookVec3){vec3_length((CookVec3){m->x.x, m->y.x, m->z.x}),
                                                 vec3_length((CookVec3){m->x.y, m->y.y, m->z.y}),
                                                 vec3_length((CookVec3){m->x.z, m->y.z, m->z.z})},
                                      sphere.radius);
    const CookBox both = box_intersection((CookBox){vec3_sub(middle, half), vec3_add(middle, half)},
                                          (CookBox){vec3_sub(centre, radii), vec3_add(centre, radii)});
    return (CookVolume){box_grown(both, rounding), {centre, sphere.radius * matrix_stretch(m) + 2 * rounding}};
}

// The radius about `centre` that holds all of `inner`, rounded up.
static inline float radius_to_hold(CookVec3 centre, CookSphere inner) {
    const double x = (double)inner.centre.x - centre.x;
    const double y = (double)inner.centre.y - centre.y;
    const double z = (double)inner.centre.z - centre.z;
    return nextafterf((float)(sqrt(x * x + y * y + z * z) + inner.radius), INFINITY);
}

static inline CookVolume volume_of_box(CookBox box) {
    const CookVec3 centre = box_middle(box);
    const CookVec3 farthest = vec3_max(vec3_sub(box.max, centre), vec3_sub(centre, box.min));
    const float radius = radius_to_hold((CookVec3){0, 0, 0}, (CookSphere){farthest, 0});
    return (CookVolume){box, {centre, radius * (1 + 2 * FLT_EPSILON)}};
}

// Holds whatever either holds. Its sphere is that of the joint box, or one about the same centre if that is smaller.
static inline CookVolume volume_union(CookVolume a, CookVolume b) {
    CookVolume both = volume_of_box(box_union(a.box, b.box));
    const CookVec3 centre = both.sphere.centre;
    both.sphere.radius =
        min_float(both.sphere.radius, max_float(radius_to_hold(centre, a.sphere), radius_to_hold(centre, b.sphere)));
    return both;
}
