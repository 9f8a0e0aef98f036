// bench_calls LEVEL.pak: the library's calls that bench_runtime leaves, each over all the things that it takes.
#include "base/file.h"
#include "base/process.h"
#include "cook/drawing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double SECONDS_IN_A_RUN = 0.001, SECONDS_FOR_A_CALL = 0.05;

typedef struct Bench {
    Bytes pak;
    CookLevel *level;
    const CookWorld *world;
    CookPose *pose;
    CookQuery *query, *follower; // the second follows the pose
    CookFrame frame;             // all that is in the frustum of an overview
    CookDrawCall *calls;
    CookLineEnd *ends;
    size_t call_count, end_count;
} Bench;

// CALL(name, how many things there are, the call for thing `i`), where `b` is the bench and `w` its world.
#define CALLS(CALL)                                                                                                 \
    CALL(cook_open_memory, 1, cook_close(cook_open_memory(b->pak.data, b->pak.size, NULL, NULL)))                   \
    CALL(cook_verify, 1, cook_verify(b->level, NULL))                                                               \
    CALL(cook_load_room, w->room_count, cook_load_room(b->level, i, NULL); cook_free_room(b->level, i))             \
    CALL(cook_load_geometry, w->geometry_count, cook_load_geometry(b->level, i, NULL);                              \
         cook_free_geometry(b->level, i))                                                                           \
    CALL(cook_load_texture, w->texture_count, cook_load_texture(b->level, i, NULL); cook_free_texture(b->level, i)) \
    CALL(cook_read_geometry, w->geometry_count, free(cook_read_geometry(b->level, i, NULL, NULL)))                  \
    CALL(cook_read_texture, w->texture_count, free(cook_read_texture(b->level, i, NULL, NULL)))                     \
    CALL(cook_find_room, w->room_count, cook_find_room(w, cook_string(w, w->rooms[i].id)))                          \
    CALL(cook_find_property, w->room_count, cook_find_property(w, w->rooms[i].properties, "absent"))                \
    CALL(cook_find_node, rig_count(w), cook_find_node(w, i, "absent"))                                              \
    CALL(cook_find_instance_rig, w->instance_count > 0, cook_find_instance_rig(w, "absent"))                        \
    CALL(cook_pose_create, 1, cook_pose_destroy(cook_pose_create(b->level, NULL)))                                  \
    CALL(cook_pose_set_time, rig_count(w), cook_pose_set_time(b->pose, i, 0.5F, NULL))                              \
    CALL(cook_pose_set_node, rig_count(w), cook_pose_set_node(b->pose, i, 0, &first_node(w, i)->local, NULL))       \
    CALL(cook_pose_set_placement, w->instance_count,                                                                \
         cook_pose_set_placement(b->pose, w->room_count + i, &w->instances[i].placement, NULL))                     \
    CALL(cook_node_local, w->node_count, cook_node_local(w, &w->nodes[i], 0.5F))                                    \
    CALL(cook_node_matrix, rig_count(w), cook_node_matrix(w, b->pose, i, 0))                                        \
    CALL(cook_mesh_matrix, w->object_count, cook_mesh_matrix(w, b->pose, i, w->objects[i].meshes.first))            \
    CALL(cook_object_volume, w->object_count, cook_object_volume(w, b->pose, i))                                    \
    CALL(cook_room_volume, w->room_count, cook_room_volume(w, b->pose, i))                                          \
    CALL(cook_query_follow, w->room_count, follow_and_run(b, i))                                                    \
    CALL(cook_query_set_shut, w->opening_count, shut_and_open(b->query, w->openings[i].rooms))                      \
    CALL(cook_query_verdict, w->object_count, cook_query_verdict(b->query, i))                                      \
    CALL(cook_overview, 1, cook_overview(w, COOK_NONE, 1, 0))                                                       \
    CALL(cook_view_projection, 1, cook_view_projection(&b->frame.camera, w->summary->axes, COOK_DEPTH_ONE_TO_ZERO)) \
    CALL(cook_draw_calls, 1, cook_draw_calls(w, &b->frame, b->calls, b->call_count))                                \
    CALL(cook_overlay_lines, 1, cook_overlay_lines(w, &b->frame, b->ends, b->end_count))

static uint32_t rig_count(const CookWorld *world) {
    return world->room_count + world->instance_count;
}

static const CookNode *first_node(const CookWorld *world, uint32_t rig) {
    return &world->nodes[cook_rig_hierarchy(world, rig)->nodes.first];
}

// The cost of following is in the run, from the middle of a room, once the game has moved every rig.
static void follow_and_run(const Bench *bench, uint32_t room) {
    const CookWorld *world = bench->world;
    const CookCamera camera =
        cook_camera(world, world->rooms[room].bounds.box_centre.centre, world->summary->bounds.box.max);
    cook_query_follow(bench->follower, bench->pose);
    cook_query_run(bench->follower, &camera);
}

static void shut_and_open(CookQuery *query, const uint32_t rooms[2]) {
    cook_query_set_shut(query, rooms[0], rooms[1], true);
    cook_query_set_shut(query, rooms[0], rooms[1], false);
}

// Each makes the call for all its things, `rounds` times over, and returns how many calls that was.
#define DEFINE_RUN(name, count, call)                             \
    static uint64_t run_##name(const Bench *b, uint64_t rounds) { \
        const CookWorld *w = b->world;                            \
        (void)w;                                                  \
        const uint32_t things = (count);                          \
        for (uint64_t round = 0; round < rounds; round++) {       \
            for (uint32_t i = 0; i < things; i++) {               \
                call;                                             \
            }                                                     \
        }                                                         \
        return rounds * things;                                   \
    }
CALLS(DEFINE_RUN)

// Prints the least time for a call, from runs that are long enough for the clock.
static void measure(const Bench *bench, const char *name, uint64_t (*run)(const Bench *, uint64_t)) {
    const double end = process_seconds() + SECONDS_FOR_A_CALL;
    double least = INFINITY;
    uint64_t rounds = 1;
    for (int runs = 0; runs < 2 || process_seconds() < end; runs++) {
        const double start = process_seconds();
        const uint64_t calls = run(bench, rounds);
        const double seconds = process_seconds() - start;
        if (calls == 0) {
            return;
        }
        least = fmin(least, seconds / (double)calls);
        rounds *= seconds < SECONDS_IN_A_RUN ? 2 : 1;
    }
    printf("%-32s %12.3f us\n", name, least * 1e6);
}

static void prepare_frame(Bench *bench, Arena *arena) {
    bench->frame = (CookFrame){.camera = cook_overview(bench->world, COOK_NONE, 1, 0), .overlay = true};
    cook_query_set_cull(bench->query, COOK_CULL_FRUSTUM);
    bench->frame.visible = cook_query_run(bench->query, &bench->frame.camera);
    bench->call_count = cook_draw_calls(bench->world, &bench->frame, NULL, 0);
    bench->calls = ARENA_ARRAY(arena, CookDrawCall, bench->call_count);
    bench->end_count = cook_overlay_lines(bench->world, &bench->frame, NULL, 0);
    bench->ends = ARENA_ARRAY(arena, CookLineEnd, bench->end_count);
}

int main(int argc, char **argv) {
    Arena *arena = arena_create(NULL);
    CookError error = {.message = "usage: bench_calls LEVEL.pak"};
    Bench bench = {.level = argc == 2 ? cook_open_file(argv[1], NULL, &error) : NULL};
    const bool is_ready = bench.level && cook_verify(bench.level, &error) == COOK_OK &&
                          file_read(&bench.pak, arena, argv[1], UINT32_MAX, (Place){0}, &(Diagnostics){.arena = arena});
    bench.pose = is_ready ? cook_pose_create(bench.level, &error) : NULL;
    bench.query = bench.pose ? cook_query_create(bench.level, &error) : NULL;
    bench.follower = bench.query ? cook_query_create(bench.level, &error) : NULL;
    const bool is_sound = bench.follower != NULL;
    if (is_sound) {
        bench.world = cook_world(bench.level);
        prepare_frame(&bench, arena);
#define MEASURE(name, count, call) measure(&bench, #name, run_##name);
        CALLS(MEASURE)
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    cook_query_destroy(bench.follower);
    cook_query_destroy(bench.query);
    cook_pose_destroy(bench.pose);
    cook_close(bench.level);
    arena_destroy(arena);
    return !is_sound;
}
