// 3ds Max writes normals in the node's space and other exporters in the world's, and nothing in a file says which.
// So both readings are scored by the mean cosine between a corner's normal and its face's.
#include "mesh/normals.h"

#include "base/cpu_variant.h"
#include "mesh/directions.h"
#include "mesh/face_block.h"
#include "mesh/smoothing.h"

#include <stdatomic.h>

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

// Cosines are summed as whole numbers, so that the order does not matter. A block's sum fits 32 bits.
#define COSINE_ONE 4194304.0F

typedef struct Sums {
    int64_t as_stored, converted, corners;
} Sums;

typedef struct Packing {
    const AseMesh *mesh;
    Cpu cpu;
    CookMatrix turn;
    CookDirection *packed;
    atomic_uint missing;
} Packing;

// Corners and faces that have no direction add nothing.
static void score_block(Sums *sums, const FaceBlock *positions, const FaceBlock *normals, size_t count,
                        CookMatrix to_world) {
    int32_t as_stored = 0;
    int32_t converted = 0;
    int32_t corners = 0;
    for (size_t i = 0; i < count; i++) {
        const CookVec3 a = face_block_at(positions, i, 0);
        const CookVec3 facing = direction_of(
            vec3_cross(vec3_sub(face_block_at(positions, i, 1), a), vec3_sub(face_block_at(positions, i, 2), a)));
#pragma GCC unroll 3
        for (unsigned corner = 0; corner < 3; corner++) {
            const CookVec3 stored = direction_of(face_block_at(normals, i, corner));
            as_stored += (int32_t)(vec3_dot(stored, facing) * COSINE_ONE);
            converted += (int32_t)(vec3_dot(direction_of(matrix_vector(&to_world, stored)), facing) * COSINE_ONE);
            corners += (int32_t)(vec3_dot(stored, stored) * vec3_dot(facing, facing) * COSINE_ONE);
        }
    }
    *sums = (Sums){sums->as_stored + as_stored, sums->converted + converted, sums->corners + corners};
}
CPU_BUILD_VARIANT(score_block,
                  (Sums * sums, const FaceBlock *positions, const FaceBlock *normals, size_t count,
                   CookMatrix to_world),
                  (sums, positions, normals, count, to_world))

// Scores `count` of the kept faces, evenly spread.
static Scores score(const Surface *surface, const CookMatrix *to_world, uint32_t count) {
    const AseMesh *mesh = surface->source;
    const double stride = (double)surface->triangle_count / count;
    Sums sums = {0};
    for (uint32_t first = 0; first < count; first += BLOCK_FACES) {
        const uint32_t size = min_u32(count - first, BLOCK_FACES);
        FaceBlock positions;
        FaceBlock normals;
        for (uint32_t i = 0; i < size; i++) {
            const size_t face = surface->faces[(uint32_t)((first + i) * stride)];
            face_block_gather(&positions, i, mesh, face);
            for (unsigned corner = 0; corner < 3; corner++) {
                face_block_set(&normals, i, corner, mesh->normals[3 * face + corner]);
            }
        }
        const uint32_t padded = face_block_pad(&positions, size);
        face_block_pad(&normals, size);
        CPU_VARIANT(score_block, surface->settings->cpu)(&sums, &positions, &normals, padded, *to_world);
    }
    const double corners = (double)sums.corners;
    return corners > 0 ? (Scores){(double)sums.as_stored / corners, (double)sums.converted / corners} : (Scores){1, 0};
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
    Packing *packing = context;
    const CookRange faces = piece_range(packing->mesh->face_count, piece);
    const size_t first = 3 * (size_t)faces.first;
    packing->missing += directions_pack(packing->packed + first, packing->mesh->normals + first, 3 * faces.count,
                                        &packing->turn, packing->cpu);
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

    Packing packing = {mesh, surface->settings->cpu,
                       scores.converted > scores.as_stored ? matrix_then(&to_world, &to_axes) : to_axes,
                       ARENA_ARRAY(surface->worker->scratch, CookDirection, 3 * (size_t)mesh->face_count), 0};
    surface_run(surface, piece_count(mesh->face_count), pack_piece, &packing);
    surface->normals = packing.packed;

    const bool fits_faces = fmax(scores.as_stored, scores.converted) >= POOR_SCORE;
    if (fits_faces && !packing.missing) {
        return (NormalRepairs){0};
    }
    return repair(surface, packing.packed, fits_faces);
}
