// Reads any bytes as ASE with and without vector code, which must agree, then cooks the meshes and the hierarchy,
// whose volumes must hold every vertex as it moves.
#include "../unit/ase_files.h"

#include "base/vector.h"
#include "level/rooms.h"
#include "runtime/animation.h"
#include "runtime/validate.h"

#include <stdlib.h>

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

// As the runtime's pose works it out, which needs an open pak.
static CookMatrix node_matrix(const CookWorld *world, uint32_t index, float seconds) {
    const CookNode *node = &world->nodes[index];
    if (!(node->flags & COOK_NODE_MOVES)) {
        return node->exported;
    }
    const CookMatrix local = cook_node_local(world, node, seconds);
    if (node->parent == COOK_NONE) {
        return local;
    }
    const CookMatrix parent = node_matrix(world, node->parent, seconds);
    return matrix_then(&local, &parent);
}

static void check_motion(const Build *build, const CookWorld *world, float seconds) {
    for (uint32_t i = 0; i < world->object_count; i++) {
        if (!(world->objects[i].flags & COOK_OBJECT_MOVES)) {
            continue;
        }
        const CookMatrix to_node = matrix_inverse(&world->nodes[world->meshes[i].node].exported);
        const CookMatrix to_world = node_matrix(world, world->meshes[i].node, seconds);
        const CookMatrix matrix = matrix_then(&to_node, &to_world);
        const Cloud *cloud = &build->clouds.items[i];
        for (uint32_t point = 0; point < cloud->count; point++) {
            require(volume_holds(&world->objects[i].volume, matrix_point(&matrix, cloud->points[point])));
        }
    }
}

static void cook_scene(Build *build, const AseFile *file) {
    Asset asset = {.scene = file->scene, .materials = ARENA_ZEROED(build->arena, uint32_t, file->scene.material_count)};
    geometry_cook(&asset.geometry, file, build->settings, build->arena, build->worker, build->diagnostics);
    LIST_PUSH(build->arena, &build->assets, asset);
    build->world = world_of_ase(file->path, build->arena);
    build->graph = door_graph_build(&build->world, build->arena, build->diagnostics);
    build_string(build, "");
    rooms_assemble(build);
    if (diagnostics_fatal(build->diagnostics)) {
        return;
    }
    const CookWorld world = build_world(build);
    require(!cook_validate_scene(&world));
    for (uint32_t key = 1; key < world.key_count; key += 1 + world.key_count / 32) {
        check_motion(build, &world, world.keys[key - 1].time / 2 + world.keys[key].time / 2);
    }
}

static void read_and_cook(const uint8_t *data, size_t size, Worker *worker) {
    Arena *arena = arena_create(NULL);
    const Input input = input_of_bytes("fuzz.ase", (Bytes){data, size});
    const Settings settings[2] = {{.cpu = CPU_BASELINE}, {.cpu = cpu_best(), .axes = size % 3}};
    Diagnostics diagnostics[2] = {{.arena = arena}, {.arena = arena}};
    AseFile files[2];
    bool usable[2];
    for (int i = 0; i < 2; i++) {
        usable[i] = ase_read(&files[i], &input, &settings[i], arena, worker, &diagnostics[i]);
        require(usable[i] != diagnostics_fatal(&diagnostics[i]));
    }
    require(usable[0] == usable[1] && diagnostics[0].list.count == diagnostics[1].list.count);
    for (uint32_t i = 0; i < diagnostics[0].list.count; i++) {
        require(diagnostics[0].list.items[i].place.line == diagnostics[1].list.items[i].place.line);
    }
    if (usable[0]) {
        require(ase_scenes_equal(&files[0].scene, &files[1].scene));
        require(ase_meshes_equal(&files[0], &files[1]) && ase_indices_fit(&files[0]));
        cook_scene(&(Build){.settings = &settings[1], .arena = arena, .worker = worker, .diagnostics = &diagnostics[1]},
                   &files[1]);
    }
    arena_destroy(arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The scratch keeps its pages from run to run: under a sanitizer, new ones would cost more than the reading.
    static Worker *worker;
    if (!worker) {
        worker = jobs_start(arena_create(NULL), 1);
    }
    const ArenaMark mark = arena_mark(worker->scratch);
    read_and_cook(data, size, worker);
    arena_rewind(worker->scratch, mark);
    return 0;
}
