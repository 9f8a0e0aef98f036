// 3ds Max writes normals in the node's space and other exporters in the world's, and nothing in a file says which.
// So both readings are scored by the mean cosine between a corner's normal and its face's.
#include "mesh/normals.h"

#include "mesh/directions.h"
#include "mesh/smoothing.h"

// This many faces are scored first. That settles it when the better reading is good and leads clearly.
#define SAMPLE_FACES 32
#define GOOD_SCORE 0.8
#define CLEAR_LEAD 0.03

// A smooth cube scores 0.58, and normals that are a quarter turn out score 0.33 on a ball.
#define POOR_SCORE 0.5

// Normals whose mean cosine with smoothed ones is this high are sound, however sharp the shape.
#define SAME_AS_SMOOTHED 0.8

typedef struct Scores {
    double as_stored, converted;
} Scores;

typedef struct Packing {
    const AseMesh *mesh;
    CookMatrix turn;
    CookDirection *packed;
} Packing;

static double lanes_total(Floats v) {
    return (double)v[0] + v[1] + v[2] + v[3];
}

// Scores `count` of the kept faces, evenly spread. Corners and faces that have no direction are left out.
static Scores score(const Surface *surface, const CookMatrix *to_world, uint32_t count) {
    const AseMesh *mesh = surface->source;
    const double stride = (double)surface->triangle_count / count;
    Scores sums = {0};
    double corners = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        uint32_t faces[LANES];
        for (unsigned lane = 0; lane < LANES; lane++) {
            faces[lane] = surface->faces[(uint32_t)(min_u32(first + lane, count - 1) * stride)];
        }
        const Lanes3 a = faces_corner(mesh, faces, 0);
        const Lanes3 cross =
            lanes3_cross(lanes3_sub(faces_corner(mesh, faces, 1), a), lanes3_sub(faces_corner(mesh, faces, 2), a));
        const Ints repeated = (Ints){0, 1, 2, 3} >= (int32_t)(count - first);
        const Lanes3 facing = lanes3_scale(lanes3_normalise(cross), only(~repeated, floats(1)));
        for (unsigned corner = 0; corner < 3; corner++) {
            const CookVec3 *normals = mesh->normals + corner;
            const Lanes3 stored = lanes3_normalise(
                lanes3_of(normals[3 * faces[0]], normals[3 * faces[1]], normals[3 * faces[2]], normals[3 * faces[3]]));
            sums.as_stored += lanes_total(lanes3_dot(stored, facing));
            sums.converted += lanes_total(lanes3_dot(lanes3_normalise(lanes3_turned(to_world, stored)), facing));
            corners += lanes_total(lanes3_dot(stored, stored) * lanes3_dot(facing, facing));
        }
    }
    return corners > 0 ? (Scores){sums.as_stored / corners, sums.converted / corners} : (Scores){1, 0};
}

// Whether normals are the same in both spaces, as on a node that is only moved or evenly scaled.
static bool turns_nothing(const CookMatrix *to_world) {
    const CookMatrix same = matrix_identity();
    return vec3_equal(to_world->x, same.x) && vec3_equal(to_world->y, same.y) && vec3_equal(to_world->z, same.z);
}

static Scores score_enough(const Surface *surface, const CookMatrix *to_world) {
    if (surface->triangle_count > 2 * SAMPLE_FACES) {
        const Scores sample = score(surface, to_world, SAMPLE_FACES);
        if (fmax(sample.as_stored, sample.converted) > GOOD_SCORE &&
            (fabs(sample.as_stored - sample.converted) > CLEAR_LEAD || turns_nothing(to_world))) {
            return sample;
        }
    }
    return score(surface, to_world, surface->triangle_count);
}

static void pack_piece(void *context, size_t piece, Worker *worker) {
    (void)worker;
    const Packing packing = *(const Packing *)context;
    const CookVec3 *normals = packing.mesh->normals;
    const CookRange faces = piece_range(packing.mesh->face_count, piece);
    const size_t end = 3 * ((size_t)faces.first + faces.count);
    for (size_t i = 3 * (size_t)faces.first; i < end; i += LANES) {
        const Lanes3 turned = lanes3_turned(&packing.turn, lanes3_load(normals + i, end - i));
        directions_store(packing.packed + i, directions_pack(lanes3_normalise(turned)), end - i);
    }
}

static bool any_missing(const CookDirection *normals, size_t count) {
    uint32_t missing = 0;
    for (size_t i = 0; i < count; i++) {
        missing |= normals[i] == NO_DIRECTION;
    }
    return missing;
}

static bool agree(const Surface *surface, const CookDirection *stored, const CookDirection *smoothed) {
    double margin = 0;
    for (uint32_t i = 0; i < 3 * surface->triangle_count; i++) {
        const uint32_t corner = 3 * surface->faces[i / 3] + i % 3;
        if (stored[corner] != NO_DIRECTION) {
            margin += vec3_dot(cook_direction(stored[corner]), cook_direction(smoothed[corner])) - SAME_AS_SMOOTHED;
        }
    }
    return margin >= 0;
}

// Fills each gap in `stored`, or replaces them all if nothing explains them. Some exporters write smooth normals and
// no groups.
static NormalRepairs repair(Surface *surface, CookDirection *stored, bool fits_faces) {
    const CookDirection *rebuilt = smoothing_normals(surface, 0);
    if (!fits_faces && !agree(surface, stored, rebuilt) && !agree(surface, stored, smoothing_normals(surface, 1))) {
        surface->normals = rebuilt;
        return (NormalRepairs){.all_replaced = true};
    }
    NormalRepairs repairs = {0};
    for (uint32_t i = 0; i < 3 * surface->triangle_count; i++) {
        const uint32_t corner = 3 * surface->faces[i / 3] + i % 3;
        if (stored[corner] == NO_DIRECTION) {
            stored[corner] = rebuilt[corner];
            tally_add(&repairs.missing, corner / 3);
        }
    }
    return repairs;
}

NormalRepairs normals_choose(Surface *surface) {
    const AseMesh *mesh = surface->source;
    if (!mesh->normals) {
        surface->normals = smoothing_normals(surface, 0);
        return (NormalRepairs){0};
    }
    const CookMatrix to_world = matrix_for_any_normals(&surface->scene->nodes[mesh->node].matrix);
    const CookMatrix to_axes = matrix_to_axes(surface->settings->axes);
    const Scores scores = score_enough(surface, &to_world);

    const size_t corner_count = 3 * (size_t)mesh->face_count;
    Packing packing = {mesh, scores.converted > scores.as_stored ? matrix_then(&to_world, &to_axes) : to_axes,
                       ARENA_ARRAY(surface->worker->scratch, CookDirection, corner_count)};
    surface_run(surface, piece_count(mesh->face_count), pack_piece, &packing);
    surface->normals = packing.packed;

    const bool fits_faces = fmax(scores.as_stored, scores.converted) >= POOR_SCORE;
    if (fits_faces && !any_missing(packing.packed, corner_count)) {
        return (NormalRepairs){0};
    }
    return repair(surface, packing.packed, fits_faces);
}
