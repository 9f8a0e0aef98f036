#include "mesh/smoothing.h"

#include "mesh/directions.h"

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

// Adds each face's normal, times its angle at each corner, to that corner's fan. The fourth lane sums the angles.
static void sum_faces(const AseMesh *mesh, const uint32_t *fan_of, Floats *sums) {
    const uint32_t last = mesh->face_count - 1;
    for (uint32_t first = 0; first <= last; first += LANES) {
        const uint32_t faces[] = {first, min_u32(first + 1, last), min_u32(first + 2, last), min_u32(first + 3, last)};
        const Lanes3 a = faces_corner(mesh, faces, 0);
        const Lanes3 b = faces_corner(mesh, faces, 1);
        const Lanes3 c = faces_corner(mesh, faces, 2);
        const Lanes3 ab = lanes3_sub(b, a);
        const Lanes3 ac = lanes3_sub(c, a);
        const Lanes3 bc = lanes3_sub(c, b);
        const Lanes3 cross = lanes3_cross(ab, ac);
        const Lanes3 normal = lanes3_normalise(cross);
        const Floats sine = lanes3_dot(normal, cross);
        const Floats angles[] = {lanes_angle(sine, lanes3_dot(ab, ac)), lanes_angle(sine, -lanes3_dot(ab, bc)),
                                 lanes_angle(sine, lanes3_dot(ac, bc))};
#pragma GCC unroll 4
        for (unsigned lane = 0; lane < LANES; lane++) {
            if (first + lane <= last && sine[lane] > 0) {
                const Floats direction = {normal.x[lane], normal.y[lane], normal.z[lane], 1};
                for (unsigned corner = 0; corner < 3; corner++) {
                    sums[fan_of[3 * (first + lane) + corner]] += direction * angles[corner][lane];
                }
            }
        }
    }
}

// Both arrays are padded to a whole number of lanes.
static void pack_sums(const Floats *sums, uint32_t count, const CookMatrix *to_axes, CookDirection *packed) {
    for (uint32_t i = 0; i < count; i += LANES) {
        const Floats *s = &sums[i];
        const Lanes3 sum = {{s[0][0], s[1][0], s[2][0], s[3][0]},
                            {s[0][1], s[1][1], s[2][1], s[3][1]},
                            {s[0][2], s[1][2], s[2][2], s[3][2]}};
        const Floats least = (Floats){s[0][3], s[1][3], s[2][3], s[3][3]} * CANCELLED;
        const Floats keep = only(lanes3_dot(sum, sum) > least * least, floats(1));
        const Lanes3 unit = lanes3_normalise(lanes3_turned(to_axes, lanes3_scale(sum, keep)));
        directions_store(&packed[i], directions_pack(unit), LANES);
    }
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
    Floats *sums = ARENA_ZEROED(scratch, Floats, fan_count + LANES);
    CookDirection *packed = ARENA_ARRAY(scratch, CookDirection, fan_count + LANES);
    const CookMatrix to_axes = matrix_to_axes(surface->settings->axes);
    sum_faces(mesh, corners, sums);
    pack_sums(sums, fan_count, &to_axes, packed);
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        const CookDirection normal = packed[corners[corner]];
        corners[corner] = normal == NO_DIRECTION ? flat_normal(mesh, corner / 3, surface->settings->axes) : normal;
    }
    arena_rewind(scratch, mark);
    return corners;
}
