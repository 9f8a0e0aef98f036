// bench_pose level.pak: each call of pose.h, over every rig or object of the level.
#include "base/process.h"
#include "cook/pose.h"

#include <math.h>
#include <stdio.h>

enum {
    RUNS = 20,
};

typedef struct Bench {
    const CookLevel *level;
    const CookWorld *world;
    CookPose *pose;
} Bench;

static void create(const Bench *bench, uint32_t index) {
    (void)index;
    cook_pose_destroy(cook_pose_create(bench->level, NULL));
}

static void set_time(const Bench *bench, uint32_t rig) {
    cook_pose_set_time(bench->pose, rig, 0.5F, NULL);
}

static void set_node(const Bench *bench, uint32_t rig) {
    const CookNode *first = &bench->world->nodes[cook_rig_hierarchy(bench->world, rig)->nodes.first];
    cook_pose_set_node(bench->pose, rig, 0, &first->local, NULL);
}

static void set_placement(const Bench *bench, uint32_t instance) {
    const CookWorld *world = bench->world;
    cook_pose_set_placement(bench->pose, world->room_count + instance, &world->instances[instance].placement, NULL);
}

static void find_node(const Bench *bench, uint32_t rig) {
    cook_find_node(bench->world, rig, "absent");
}

static void node_matrix(const Bench *bench, uint32_t rig) {
    cook_node_matrix(bench->world, bench->pose, rig, 0);
}

static void mesh_matrix(const Bench *bench, uint32_t object) {
    cook_mesh_matrix(bench->world, bench->pose, object, bench->world->objects[object].meshes.first);
}

static void object_volume(const Bench *bench, uint32_t object) {
    cook_object_volume(bench->world, bench->pose, object);
}

static void room_volume(const Bench *bench, uint32_t room) {
    cook_room_volume(bench->world, bench->pose, room);
}

static void time_calls(const Bench *bench, const char *name, void (*call)(const Bench *, uint32_t), uint32_t count) {
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const double start = process_seconds();
        for (uint32_t i = 0; i < count; i++) {
            call(bench, i);
        }
        best = fmin(best, process_seconds() - start);
    }
    if (count) {
        printf("%s, %u call(s): %.3f us each\n", name, count, best * 1e6 / count);
    }
}

int main(int argc, char **argv) {
    CookError error = {.message = "usage: bench_pose level.pak"};
    CookLevel *level = argc == 2 ? cook_open_file(argv[1], NULL, &error) : NULL;
    CookPose *pose = level ? cook_pose_create(level, &error) : NULL;
    if (!pose) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const CookWorld *world = cook_world(level);
    const Bench bench = {level, world, pose};
    const uint32_t rigs = world->room_count + world->instance_count;
    time_calls(&bench, "cook_pose_create and cook_pose_destroy", create, 1);
    time_calls(&bench, "cook_find_node", find_node, rigs);
    time_calls(&bench, "cook_pose_set_time", set_time, rigs);
    time_calls(&bench, "cook_pose_set_node", set_node, rigs);
    time_calls(&bench, "cook_pose_set_placement", set_placement, world->instance_count);
    time_calls(&bench, "cook_node_matrix", node_matrix, rigs);
    time_calls(&bench, "cook_mesh_matrix", mesh_matrix, world->object_count);
    time_calls(&bench, "cook_object_volume", object_volume, world->object_count);
    time_calls(&bench, "cook_room_volume", room_volume, world->room_count);
    cook_pose_destroy(pose);
    cook_close(level);
    return 0;
}
