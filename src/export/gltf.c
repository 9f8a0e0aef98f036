#include "export/gltf.h"

#include "export/exporter.h"
#include "texture/srgb.h"

// Vertices come back from a node's space with an error that grows with the ratio of its largest scale to its least.
#define MOST_UNEVEN 300
#define MOST_SCALE 1e9F

static void *allocate(void *arena, size_t size) {
    return arena_allocate(arena, size, 1);
}

static void release(void *arena, void *block) {
    (void)arena;
    (void)block;
}

CookAllocator export_allocator(Arena *arena) {
    return (CookAllocator){allocate, release, arena};
}

static CookMatrix axes_to_gltf(CookAxes axes) {
    const CookMatrix same = matrix_identity();
    return (CookMatrix){axes_from_source(COOK_AXES_GL, axes_to_source(axes, same.x)),
                        axes_from_source(COOK_AXES_GL, axes_to_source(axes, same.y)),
                        axes_from_source(COOK_AXES_GL, axes_to_source(axes, same.z)), same.origin};
}

// The frame itself, or for one that is nearly flat or absurdly scaled, one that is only turned and moved.
static CookMatrix usable_frame(const CookMatrix *frame) {
    Parts parts = parts_of_matrix(frame);
    const CookVec3 scale = vec3_abs(parts.scale);
    const float most = vec3_largest(scale);
    const float least = min_float(scale.x, min_float(scale.y, scale.z));
    if (most <= MOST_UNEVEN * least && most <= MOST_SCALE && least >= 1 / MOST_SCALE) {
        return *frame;
    }
    parts.scale = (CookVec3){1, 1, 1};
    return parts_matrix(&parts);
}

// Each local transform starts from where a viewer will have put the parent, so that rounding does not add up.
static void place_nodes(const Exporter *exporter, uint32_t hierarchy) {
    const CookRange range = exporter->world->hierarchies[hierarchy].nodes;
    ExportedNode *nodes = exporter->nodes + range.first;
    if (range.count == 0 || nodes[0].placed) {
        return;
    }
    for (uint32_t i = 0; i < range.count; i++) {
        const CookNode *source = &exporter->world->nodes[range.first + i];
        if (source->animation != COOK_NONE) {
            nodes[i].keyed = nodes[source->parent == COOK_NONE ? i : source->parent].keyed = true;
        }
    }
    for (uint32_t i = 0; i < range.count; i++) {
        const CookNode *source = &exporter->world->nodes[range.first + i];
        const CookMatrix parent = source->parent == COOK_NONE ? matrix_identity() : nodes[source->parent].matrix;
        const CookMatrix to_parent = matrix_inverse(&parent);
        const CookMatrix frame = exporter_matrix(exporter, &source->exported);
        const CookMatrix wanted = nodes[i].keyed ? frame : usable_frame(&frame);
        const CookMatrix local = matrix_then(&wanted, &to_parent);
        nodes[i].placed = true;
        nodes[i].local = parts_of_matrix(&local);
        const CookMatrix written = parts_matrix(&nodes[i].local);
        nodes[i].matrix = matrix_then(&written, &parent);
        nodes[i].mirrors = matrix_mirrors(&nodes[i].matrix);
    }
}

static bool export_all(Exporter *exporter, GlbPieces *file) {
    const CookWorld *world = exporter->world;
    for (uint32_t room = 0; room < world->room_count; room++) {
        place_nodes(exporter, room);
    }
    for (uint32_t instance = 0; instance < world->instance_count; instance++) {
        place_nodes(exporter, world->room_count + world->instances[instance].model);
    }
    export_samplers(exporter);
    if (!export_materials(exporter) || !export_meshes(exporter)) {
        return false;
    }
    export_scene(exporter);
    *file = glb_finish(&exporter->glb);
    return true;
}

bool gltf_export(GlbPieces *file, const CookLevel *level, Arena *arena, Worker *worker, CookError *error) {
    const CookWorld *world = cook_world(level);
    Arena *document = arena_create(arena); // takes no lock for each of its many small items
    Arena *previous = json_use_arena(document);
    Exporter exporter = {.glb = glb_create(document),
                         .level = level,
                         .world = world,
                         .arena = arena,
                         .worker = worker,
                         .error = error,
                         .to_gltf = axes_to_gltf(world->summary->axes),
                         .nodes = ARENA_ZEROED(arena, ExportedNode, world->node_count)};
    for (unsigned i = 0; i < COUNT_OF(exporter.linear); i++) {
        exporter.linear[i] = srgb_to_linear((float)i / 255);
    }
    const bool exported = export_all(&exporter, file);
    json_use_arena(previous);
    return exported;
}
