#include "mesh/smoothing.h"

#include "base/cpu_variant.h"
#include "mesh/directions.h"
#include "mesh/face_block.h"

// A sum shorter than this share of its weights has cancelled out, as on a sheet with faces on both sides.
#define CANCELLED 1e-3F

// The faces around one position that share a normal. Fan N is the first of position N, and the fans of one position
// have no group in common, so there are at most 32 of them.
typedef struct Fan {
    uint32_t groups;
    uint32_t next; // 0 at the end
} Fan;

typedef struct Fans {
    Fan *items;
    uint32_t count;
} Fans;

static void join_fan(Fans *fans, uint32_t position, uint32_t groups) {
    Fan *head = &fans->items[position];
    if (!head->next && (!head->groups || head->groups & groups)) {
        head->groups |= groups;
        return;
    }
    Fan *joined = NULL;
    for (Fan *fan = head, *previous = NULL; fan; fan = fan->next ? &fans->items[fan->next] : NULL) {
        if (fan->groups & groups && joined) {
            joined->groups |= fan->groups;
            previous->next = fan->next;
            continue;
        }
        if (fan->groups & groups) {
            joined = fan;
            joined->groups |= groups;
        }
        previous = fan;
    }
    if (!joined) {
        fans->items[fans->count] = (Fan){groups, head->next};
        head->next = fans->count++;
    }
}

// Fills in the fan of each corner, a flat face being a fan of its own, and returns how many fans there are.
static uint32_t find_fans(const AseMesh *mesh, uint32_t added_groups, uint32_t *fan_of, Arena *scratch) {
    const uint32_t face_count = mesh->face_count;
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; common && i < face_count; i++) {
        common &= mesh->faces[i].smoothing | added_groups;
        memcpy(&fan_of[3 * i], &mesh->faces[i].positions, sizeof(AseCorners));
    }
    if (common) {
        return mesh->position_count; // the whole mesh is smooth, so each position is one fan
    }

    const ArenaMark mark = arena_mark(scratch);
    Fans fans = {ARENA_ARRAY(scratch, Fan, mesh->position_count + 3 * (size_t)face_count), mesh->position_count};
    memset(fans.items, 0, fans.count * sizeof(Fan));
    for (uint32_t i = 0; i < face_count; i++) {
        const AseCorners corners = mesh->faces[i].positions;
        const uint32_t groups = mesh->faces[i].smoothing | added_groups;
        for (unsigned corner = 0; groups && corner < 3; corner++) {
            join_fan(&fans, corners.index[corner], groups);
        }
    }
    for (uint32_t i = 0; i < face_count; i++) {
        const AseCorners corners = mesh->faces[i].positions;
        const uint32_t groups = mesh->faces[i].smoothing | added_groups;
        for (unsigned corner = 0; corner < 3; corner++) {
            uint32_t fan = groups ? corners.index[corner] : fans.count;
            while (groups && !(fans.items[fan].groups & groups)) {
                fan = fans.items[fan].next;
            }
            fan_of[3 * i + corner] = fan;
        }
        fans.count += !groups;
    }
    arena_rewind(scratch, mark);
    return fans.count;
}

// A direction, and in the last lane the weight that it has been given.
typedef float Sum __attribute__((vector_size(16)));

// Adds each face's normal, times its angle at each corner, to that corner's fan.
static void sum_faces(const AseMesh *mesh, const uint32_t *fan_of, Sum *sums) {
    for (size_t first = 0; first < mesh->face_count; first += BLOCK_FACES) {
        const size_t count = min_u32(mesh->face_count - (uint32_t)first, BLOCK_FACES);
        FaceBlock block;
        for (size_t i = 0; i < count; i++) {
            face_block_gather(&block, i, mesh, first + i);
        }
        float normals[BLOCK_FACES][4];
        float sines[BLOCK_FACES];
        float angles[3][BLOCK_FACES]; // first their cosines, to the same scale as the sines
        for (size_t i = 0; i < count; i++) {
            const CookVec3 ab = vec3_sub(face_block_at(&block, i, 1), face_block_at(&block, i, 0));
            const CookVec3 ac = vec3_sub(face_block_at(&block, i, 2), face_block_at(&block, i, 0));
            const CookVec3 bc = vec3_sub(face_block_at(&block, i, 2), face_block_at(&block, i, 1));
            const CookVec3 cross = vec3_cross(ab, ac);
            const CookVec3 normal = direction_of(cross);
            normals[i][0] = normal.x;
            normals[i][1] = normal.y;
            normals[i][2] = normal.z;
            normals[i][3] = 1;
            sines[i] = vec3_dot(normal, cross);
            angles[0][i] = vec3_dot(ab, ac);
            angles[1][i] = -vec3_dot(ab, bc);
            angles[2][i] = vec3_dot(ac, bc);
        }
        for (unsigned corner = 0; corner < 3; corner++) {
            for (size_t i = 0; i < count; i++) {
                angles[corner][i] = float_if(sines[i] > 0, angle_of(sines[i], angles[corner][i]));
            }
        }
        for (size_t i = 0; i < count; i++) {
            Sum normal;
            memcpy(&normal, normals[i], sizeof normal);
            for (unsigned corner = 0; corner < 3; corner++) {
                sums[fan_of[3 * (first + i) + corner]] += normal * angles[corner][i];
            }
        }
    }
}
CPU_BUILD_VARIANT(sum_faces, (const AseMesh *mesh, const uint32_t *fan_of, Sum *sums), (mesh, fan_of, sums))

// Leaves out the weights, and makes zero each sum that has cancelled out.
static const CookVec3 *directions_of_sums(const Sum *sums, uint32_t count, Arena *scratch) {
    CookVec3 *directions = ARENA_ARRAY(scratch, CookVec3, count);
    for (uint32_t i = 0; i < count; i++) {
        const CookVec3 sum = {sums[i][0], sums[i][1], sums[i][2]};
        const float least = sums[i][3] * CANCELLED;
        directions[i] = vec3_dot(sum, sum) > least * least ? sum : (CookVec3){0};
    }
    return directions;
}

// A face with no area has no normal, and covers no pixel, so any will do.
static CookDirection flat_normal(const AseMesh *mesh, uint32_t face, CookAxes axes) {
    const uint32_t *corners = mesh->faces[face].positions.index;
    const CookVec3 a = mesh->positions[corners[0]];
    const CookVec3 cross =
        vec3_cross(vec3_sub(mesh->positions[corners[1]], a), vec3_sub(mesh->positions[corners[2]], a));
    const float largest = vec3_largest(vec3_abs(cross));
    const CookDirection normal = direction_pack(axes_from_source(axes, vec3_scale(cross, 1 / largest)));
    return normal == NO_DIRECTION ? direction_pack(axes_up(axes)) : normal;
}

CookDirection *smoothing_normals(const Surface *surface, uint32_t added_groups) {
    const AseMesh *mesh = surface->source;
    Arena *scratch = surface->worker->scratch;
    const uint32_t corner_count = 3 * mesh->face_count;
    uint32_t *corners = ARENA_ARRAY(scratch, uint32_t, corner_count); // each one's fan, and then its normal
    const uint32_t fan_count = find_fans(mesh, added_groups, corners, scratch);

    const ArenaMark mark = arena_mark(scratch);
    Sum *sums = ARENA_ZEROED(scratch, Sum, fan_count);
    CookDirection *packed = ARENA_ARRAY(scratch, CookDirection, fan_count);
    const Settings *settings = surface->settings;
    CPU_VARIANT(sum_faces, settings->cpu)(mesh, corners, sums);
    const CookMatrix to_axes = matrix_to_axes(settings->axes);
    const uint32_t missing =
        directions_pack(packed, directions_of_sums(sums, fan_count, scratch), fan_count, &to_axes, settings->cpu);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        corners[corner] = packed[corners[corner]];
    }
    for (uint32_t corner = 0; missing && corner < corner_count; corner++) {
        if (corners[corner] == NO_DIRECTION) {
            corners[corner] = flat_normal(mesh, corner / 3, settings->axes);
        }
    }
    arena_rewind(scratch, mark);
    return corners;
}
