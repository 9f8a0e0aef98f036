#include "export/parts.h"

#define NEGLIGIBLE_SHEAR 1e-3
#define JACOBI_SWEEPS 8

typedef struct Vector {
    double at[3];
} Vector;

static double dot(Vector a, Vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

// In doubles, as the squares of a very large or small scale would leave the range of a float.
static Vector mapped(const CookMatrix *m, Vector v) {
    Vector result;
    for (int i = 0; i < 3; i++) {
        result.at[i] = v.at[0] * vec3_at(m->x, i) + v.at[1] * vec3_at(m->y, i) + v.at[2] * vec3_at(m->z, i);
    }
    return result;
}

static Vector axis_of(Quaternion q, int axis) {
    const double v[3] = {q.x, q.y, q.z};
    const int next = (axis + 1) % 3;
    const int last = (axis + 2) % 3;
    Vector result;
    result.at[axis] = 1 - 2 * (v[next] * v[next] + v[last] * v[last]);
    result.at[next] = 2 * (v[axis] * v[next] + q.w * v[last]);
    result.at[last] = 2 * (v[axis] * v[last] - q.w * v[next]);
    return result;
}

// Turns a frame until `m` takes its axes to directions square to each other: the one-sided Jacobi method.
static Quaternion principal_axes(const CookMatrix *m, Quaternion frame) {
    for (int step = 0; step < 3 * JACOBI_SWEEPS; step++) {
        const int about = step % 3;
        const Vector a = mapped(m, axis_of(frame, (about + 1) % 3));
        const Vector b = mapped(m, axis_of(frame, (about + 2) % 3));
        if (fabs(dot(a, b)) > 1e-7 * sqrt(dot(a, a) * dot(b, b))) {
            const double half_angle = atan(2 * dot(a, b) / (dot(a, a) - dot(b, b))) / 4;
            const double sine = sin(half_angle);
            const Quaternion turn = {about == 0 ? sine : 0, about == 1 ? sine : 0, about == 2 ? sine : 0,
                                     cos(half_angle)};
            frame = quaternion_then(turn, frame);
        }
    }
    return frame;
}

static bool is_sheared(const CookMatrix *m) {
    bool sheared = false;
    for (int axis = 0; axis < 3; axis++) {
        const Vector a = mapped(m, axis_of(QUATERNION_IDENTITY, axis));
        const Vector b = mapped(m, axis_of(QUATERNION_IDENTITY, (axis + 1) % 3));
        sheared |= fabs(dot(a, b)) > NEGLIGIBLE_SHEAR * sqrt(dot(a, a) * dot(b, b));
    }
    return sheared;
}

bool matrix_mirrors(const CookMatrix *m) {
    double volume = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const int last = (i + 2) % 3;
        volume += vec3_at(m->x, i) * ((double)vec3_at(m->y, next) * vec3_at(m->z, last) -
                                      (double)vec3_at(m->y, last) * vec3_at(m->z, next));
    }
    return volume < 0;
}

Parts parts_of_matrix(const CookMatrix *matrix) {
    Parts parts = {matrix->origin, QUATERNION_IDENTITY, QUATERNION_IDENTITY, {1, 1, 1}};
    const Quaternion axes = is_sheared(matrix) ? principal_axes(matrix, QUATERNION_IDENTITY) : QUATERNION_IDENTITY;
    Vector images[3];
    int most_reversed = 0;
    for (int axis = 0; axis < 3; axis++) {
        images[axis] = mapped(matrix, axis_of(axes, axis));
        most_reversed = images[axis].at[axis] < images[most_reversed].at[most_reversed] ? axis : most_reversed;
    }
    const bool mirror = matrix_mirrors(matrix);
    float scale[3];
    for (int axis = 0; axis < 3; axis++) {
        const double length = sqrt(dot(images[axis], images[axis])) * (mirror && axis == most_reversed ? -1 : 1);
        scale[axis] = (float)length;
        if (!isnormal(scale[axis])) {
            return parts;
        }
        for (int i = 0; i < 3; i++) {
            images[axis].at[i] /= length;
        }
    }
    parts.rotation =
        quaternion_then(quaternion_reversed(axes), quaternion_of_axes(images[0].at, images[1].at, images[2].at));
    parts.axes = axes;
    parts.scale = (CookVec3){scale[0], scale[1], scale[2]};
    return parts;
}

void parts_set_stretch(Parts *parts, const CookMatrix *stretch) {
    // Lengths alone cannot tell a scale from its negative, so make every scale positive while the axes are sought.
    const float shift = 2 * matrix_stretch(stretch);
    CookMatrix positive = *stretch;
    positive.x.x += shift;
    positive.y.y += shift;
    positive.z.z += shift;
    parts->axes = principal_axes(&positive, parts->axes);
    float scale[3];
    for (int axis = 0; axis < 3; axis++) {
        scale[axis] = (float)dot(axis_of(parts->axes, axis), mapped(stretch, axis_of(parts->axes, axis)));
    }
    parts->scale = (CookVec3){scale[0], scale[1], scale[2]};
}

CookMatrix parts_matrix(const Parts *parts) {
    const CookMatrix inwards = matrix_of_quaternion(quaternion_reversed(parts->axes));
    const CookMatrix turn = matrix_of_quaternion(quaternion_then(parts->axes, parts->rotation));
    const CookMatrix outwards = {vec3_scale(turn.x, parts->scale.x), vec3_scale(turn.y, parts->scale.y),
                                 vec3_scale(turn.z, parts->scale.z), parts->translation};
    return matrix_then(&inwards, &outwards);
}

void quaternion_store(Quaternion q, float out[4]) {
    q = quaternion_dot(q, q) > 0 ? q : QUATERNION_IDENTITY;
    const double length = sqrt(quaternion_dot(q, q));
    const double components[] = {q.x, q.y, q.z, q.w};
    for (int i = 0; i < 4; i++) {
        out[i] = (float)(components[i] / length) + 0.0F;
    }
}
