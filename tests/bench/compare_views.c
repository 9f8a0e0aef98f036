// compare_views LEVEL.pak [VIEWS [SEED [LINES]]]
//
// Draws seeded views of a level without culling, and counts the pixels that culling through doors would lose. It fails
// when a view loses more than a crack can leak. It also says how tight the culling is, for the views in a room's air.
#include "../unit/points.h"

#include "preview/preview.h"
#include "runtime/places.h"
#include "runtime/query.h"
#include "sight/site.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CRACK_PIXELS = 3,
};

// Of every ten views, two are in openings, one is anywhere at all, two look closely at an edge, and the rest are in the
// air of a room.
typedef enum Standpoint {
    IN_AN_OPENING,
    ANYWHERE,
    AT_AN_EDGE,
    IN_THE_AIR,
} Standpoint;

typedef struct Outcome {
    CookCamera camera;
    Standpoint standpoint;
    uint32_t lost_pixels;
    uint32_t unlisted_rooms;               // that show, but that cook_query_rooms_seen_from does not give
    uint64_t doors, depth, frustum, shown; // triangles
} Outcome;

typedef struct Comparison {
    const CookLevel *level;
    const Preview *preview;
    uint64_t seed;
    uint32_t width, height;
    const bool *seen_from; // room_count by room_count
    Outcome *outcomes;
} Comparison;

static bool is_in_air(const CookWorld *world, CookVec3 point) {
    return world->zones[cook_zone_at(world, point)].room != COOK_NONE;
}

static CookCamera random_camera(const CookWorld *world, Standpoint standpoint, uint64_t *random) {
    CookVec3 eye;
    int tries = 0;
    do {
        const bool in_opening = standpoint == IN_AN_OPENING && world->opening_count;
        eye = random_point(random, in_opening ? world->openings[random_next(random) % world->opening_count].box
                                              : world->rooms[random_next(random) % world->room_count].bounds.box);
    } while (standpoint != ANYWHERE && !is_in_air(world, eye) && ++tries < 100);
    CookCamera camera = cook_camera(world, eye, eye);
    const float pitch = random_next(random) % 4 ? 0.3F : 2;
    camera.forward =
        axes_from_source(world->summary->axes, random_point(random, (CookBox){{-1, -1, -pitch}, {1, 1, pitch}}));
    return camera;
}

// A point on an edge of a large object, which is where cracks are.
static CookVec3 point_on_an_edge(const CookLevel *level, uint64_t *random) {
    const CookWorld *world = cook_world(level);
    uint32_t index = random_next(random) % world->object_count;
    for (int i = 0; i < 16; i++) {
        const uint32_t other = random_next(random) % world->object_count;
        index = world->objects[other].volume.sphere.radius > world->objects[index].volume.sphere.radius ? other : index;
    }
    const CookObject *object = &world->objects[index];
    const uint32_t mesh_index = object->meshes.first + random_next(random) % object->meshes.count;
    const CookMesh *mesh = &world->meshes[mesh_index];
    CookGeometryData *data = cook_read_geometry(level, object->geometry, NULL, NULL);
    const uint32_t corner = random_next(random) % mesh->index_count;
    const CookVertex *vertices = data->vertices + mesh->first_vertex;
    const CookVec3 point = vec3_lerp(vertices[cook_mesh_index(data, mesh, corner)].position,
                                     vertices[cook_mesh_index(data, mesh, corner / 3 * 3 + (corner + 1) % 3)].position,
                                     (float)(random_next(random) % 1024) / 1024);
    free(data);
    const CookMatrix placement = cook_mesh_matrix(world, NULL, index, mesh_index);
    return matrix_point(&placement, point);
}

// From a few near planes away to a room away, and now and then through a long lens.
static CookCamera camera_at_an_edge(const CookLevel *level, uint64_t *random) {
    const CookWorld *world = cook_world(level);
    const CookVec3 look = point_on_an_edge(level, random);
    const float reach = cook_camera(world, look, look).near_plane * (float)(8 << random_next(random) % 8);
    CookVec3 eye;
    int tries = 0;
    do {
        eye = random_point(random, volume_around(look, reach).box);
    } while (!is_in_air(world, eye) && ++tries < 100);
    CookCamera camera = cook_camera(world, eye, look);
    camera.field_of_view = random_next(random) % 4 ? camera.field_of_view : 10;
    return camera;
}

static const CookVisible *cull(CookQuery *query, CookCull how, const CookCamera *camera) {
    cook_query_set_cull(query, how);
    return cook_query_run(query, camera);
}

static Shot draw(const Comparison *comparison, const CookCamera *camera, const CookVisible *visible, bool in_colour,
                 Worker *worker) {
    const size_t pixels = (size_t)comparison->width * comparison->height;
    const Shot shot = {{*camera, visible, NULL, false},
                       comparison->width,
                       comparison->height,
                       in_colour ? ARENA_ARRAY(worker->scratch, uint8_t, 4 * pixels) : NULL,
                       ARENA_ARRAY(worker->scratch, uint32_t, pixels)};
    preview_draw(comparison->preview, &shot, worker);
    return shot;
}

static bool has_blending(const CookWorld *world) {
    bool blends = false;
    for (uint32_t i = 0; i < world->material_count; i++) {
        blends |= world->materials[i].method == COOK_METHOD_BLENDED;
    }
    return blends;
}

static void compare(void *context, size_t index, Worker *worker) {
    const Comparison *comparison = context;
    const CookWorld *world = cook_world(comparison->level);
    CookQuery *query = query_owned_by(worker->scratch, cook_query_create(comparison->level, NULL));
    uint64_t random = comparison->seed << 32 | index;
    Outcome *outcome = &comparison->outcomes[index];
    const size_t turn = index % 10;
    outcome->standpoint = turn < 2 ? IN_AN_OPENING : turn < 3 ? ANYWHERE : turn < 5 ? AT_AN_EDGE : IN_THE_AIR;
    outcome->camera = outcome->standpoint == AT_AN_EDGE ? camera_at_an_edge(comparison->level, &random)
                                                        : random_camera(world, outcome->standpoint, &random);
    const CookCamera *camera = &outcome->camera;

    // What is blended leaves no mark among the objects of a picture, so colours are needed to miss it.
    const bool in_colour = has_blending(world);
    const Shot whole = draw(comparison, camera, cull(query, COOK_CULL_NONE, camera), in_colour, worker);
    cook_query_set_depth(query, 4);
    outcome->depth = cull(query, COOK_CULL_DEPTH, camera)->triangle_count;
    outcome->frustum = cull(query, COOK_CULL_FRUSTUM, camera)->triangle_count;
    const CookVisible *visible = cull(query, COOK_CULL_DOORS, camera);
    outcome->doors = visible->triangle_count;
    const Shot culled = draw(comparison, camera, visible, in_colour, worker);

    uint32_t *pixel_counts = ARENA_ZEROED(worker->scratch, uint32_t, world->object_count);
    for (uint32_t i = 0; i < comparison->width * comparison->height; i++) {
        outcome->lost_pixels += whole.objects[i] != culled.objects[i] ||
                                (in_colour && memcmp(whole.rgba + 4 * i, culled.rgba + 4 * i, 4) != 0);
        if (whole.objects[i] != COOK_NONE) {
            pixel_counts[whole.objects[i]]++;
        }
    }
    // A near plane that cuts a wall shows what nobody in the room could see.
    const uint32_t room = cook_room_at(world, camera->eye);
    bool is_clear = room != COOK_NONE && is_in_air(world, camera->eye);
    for (unsigned corner = 0; corner < 8; corner++) {
        const CookVec3 beside = box_corner(volume_around(camera->eye, 2 * camera->near_plane).box, corner);
        is_clear &= cook_zone_at(world, beside) == cook_zone_at(world, camera->eye);
    }
    // The list for streaming leaves out what only shows through a crack.
    CookWorld sealed = *world;
    sealed.crack_count = 0;
    CookQuery *sealed_query = query_owned_by(worker->scratch, cook_query_of_world(&sealed, NULL, NULL));
    cull(sealed_query, COOK_CULL_DOORS, camera);
    for (uint32_t object = 0; object < world->object_count; object++) {
        outcome->shown += pixel_counts[object] ? world->objects[object].triangle_count : 0;
        outcome->unlisted_rooms +=
            is_clear && pixel_counts[object] > CRACK_PIXELS && cook_query_verdict(sealed_query, object) == COOK_DRAWN &&
            !comparison->seen_from[(size_t)room * world->room_count + world->objects[object].room];
    }
}

static const bool *list_rooms_seen(const CookLevel *level, Arena *arena, uint64_t *total) {
    const uint32_t count = cook_world(level)->room_count;
    bool *seen = ARENA_ZEROED(arena, bool, (size_t)count *count);
    CookQuery *query = query_owned_by(arena, cook_query_create(level, NULL));
    for (uint32_t room = 0; room < count; room++) {
        const CookVisible *visible = cook_query_rooms_seen_from(query, room);
        for (uint32_t i = 0; i < visible->room_count; i++) {
            seen[(size_t)room * count + visible->rooms[i]] = true;
        }
        *total += visible->room_count;
    }
    return seen;
}

// Returns how many views failed.
static uint32_t print_outcomes(const Comparison *comparison, uint32_t count) {
    const Outcome *outcomes = comparison->outcomes;
    Outcome sum = {0};
    uint32_t failures = 0;
    for (const Outcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        const bool passes_frustum = outcome->doors > outcome->frustum;
        if (outcome->lost_pixels > CRACK_PIXELS || outcome->unlisted_rooms || passes_frustum) {
            const CookVec3 eye = outcome->camera.eye;
            const CookVec3 look = vec3_add(eye, vec3_scale(outcome->camera.forward, 512 * outcome->camera.near_plane));
            printf("%u pixels lost, %u rooms unlisted%s: --eye %.9g,%.9g,%.9g --look %.9g,%.9g,%.9g --fov %g --size "
                   "%ux%u\n",
                   outcome->lost_pixels, outcome->unlisted_rooms,
                   passes_frustum ? ", more drawn than by the frustum" : "", eye.x, eye.y, eye.z, look.x, look.y,
                   look.z, outcome->camera.field_of_view, comparison->width, comparison->height);
            failures++;
        }
        sum.lost_pixels = max_u32(sum.lost_pixels, outcome->lost_pixels);
        if (outcome->standpoint == IN_THE_AIR) {
            sum.doors += outcome->doors;
            sum.depth += outcome->depth;
            sum.frustum += outcome->frustum;
            sum.shown += outcome->shown;
        }
    }
    const double doors = (double)sum.doors;
    printf("views %u, failed %u, most pixels lost %u, doors/depth4 %.3f, doors/frustum %.3f, doors/shown %.2f", count,
           failures, sum.lost_pixels, doors / (double)sum.depth, doors / (double)sum.frustum,
           doors / (double)sum.shown);
    return failures;
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 5) {
        fprintf(stderr, "usage: compare_views LEVEL.pak [VIEWS [SEED [LINES]]]\n");
        return 2;
    }
    CookError error;
    CookLevel *level = cook_open_file(argv[1], NULL, &error);
    Arena *arena = arena_create_shared(NULL);
    Worker *worker = jobs_start(arena, 0);
    const Preview *preview = level ? preview_open(level, NULL, cpu_best(), worker, arena, &error) : NULL;
    uint32_t failures = 1;
    if (preview) {
        const uint32_t count = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 10000;
        const uint32_t lines = argc > 4 ? (uint32_t)strtoul(argv[4], NULL, 10) : 180;
        uint64_t rooms_seen = 0;
        Comparison comparison = {level,
                                 preview,
                                 argc > 3 ? strtoul(argv[3], NULL, 10) : 1,
                                 lines * 16 / 9,
                                 lines,
                                 list_rooms_seen(level, arena, &rooms_seen),
                                 ARENA_ZEROED(arena, Outcome, count)};
        jobs_run(worker, count, compare, &comparison);
        failures = print_outcomes(&comparison, count);
        printf(", rooms seen from a room %.1f\n", (double)rooms_seen / cook_world(level)->room_count);
    } else {
        fprintf(stderr, "%s: %s\n", argv[1], error.message);
    }
    arena_destroy(arena);
    cook_close(level);
    return failures != 0;
}
