#include "level/objects.h"

#include "base/angle.h"
#include "level/hierarchy.h"
#include "level/motion.h"
#include "runtime/transform.h"

enum {
    POINTS_IN_A_JOB = 1 << 14
};

typedef struct Bounding {
    Build *build;
    CookWorld world;
    const CookVolume *motion; // for each mesh whose node moves
    LIST(CookRange) batches;  // of objects
} Bounding;

Cloud cloud_of_mesh(const Geometry *geometry, uint32_t mesh) {
    const Shape *shape = &geometry->shapes[mesh];
    return (Cloud){geometry->points + shape->points.first, shape->points.count, NULL, shape->measure};
}

// Counter-clockwise about X, Y or Z.
static CookMatrix turn_about(int axis, float degrees) {
    const SineCosine angle = sine_cosine_of_degrees(degrees);
    const float s = (float)angle.sine;
    const float c = (float)angle.cosine;
    const CookMatrix turns[] = {{{1, 0, 0}, {0, c, s}, {0, -s, c}, {0, 0, 0}},
                                {{c, 0, -s}, {0, 1, 0}, {s, 0, c}, {0, 0, 0}},
                                {{c, s, 0}, {-s, c, 0}, {0, 0, 1}, {0, 0, 0}}};
    return turns[axis];
}

static CookMatrix placement_of(Build *build, const WorldInstance *instance) {
    CookMatrix placement = {{instance->scale.x, 0, 0}, {0, instance->scale.y, 0}, {0, 0, instance->scale.z}, {0, 0, 0}};
    for (int axis = 0; axis < 3; axis++) {
        const CookMatrix turn = turn_about(axis, vec3_at(instance->rotation, axis));
        placement = matrix_then(&placement, &turn);
    }
    placement.origin = instance->position;
    placement = matrix_in_axes(build->settings->axes, &placement);

    const CookBounds *model = &build->tables.models.items[instance->model].bounds;
    const CookVolume placed = volume_placed(model->box, model->minimal, &placement);
    if (placed.sphere.radius + vec3_length(placed.sphere.centre) <= ASE_MAX_COORDINATE) {
        return placement;
    }
    report(build->diagnostics, CODE_LIMIT_EXCEEDED, (Place){build->world.path, instance->line}, instance->name,
           "the instance '%s' lies too far out to compute with; correct its position and scale", instance->name);
    return matrix_identity();
}

// An instance is culled as one object, so it follows its pose if any part of it does.
static CookBounding instance_bounding(const Tables *tables, uint32_t geometry, const WorldInstance *instance) {
    const CookRange meshes = tables->geometries.items[geometry].meshes;
    const uint32_t first_node = tables->hierarchies.items[geometry].nodes.first;
    for (uint32_t i = 0; i < meshes.count && instance->bounds.mode == WORLD_BOUNDING_AUTO; i++) {
        if (tables->nodes.items[first_node + tables->meshes.items[meshes.first + i].node].bounding ==
            COOK_BOUNDING_DYNAMIC) {
            return COOK_BOUNDING_DYNAMIC;
        }
    }
    return bounding_of(&instance->bounds);
}

static void add_object(Build *build, CookObject object) {
    const Geometry *geometry = &build->assets.items[object.geometry].geometry;
    const uint32_t first = object.meshes.first - build->tables.geometries.items[object.geometry].meshes.first;
    LIST_PUSH(build->arena, &build->first_clouds, build->clouds.count);
    for (uint32_t mesh = first; mesh < first + object.meshes.count; mesh++) {
        object.triangle_count += geometry->shapes[mesh].triangles.count;
        LIST_PUSH(build->arena, &build->clouds, cloud_of_mesh(geometry, mesh));
    }
    LIST_PUSH(build->arena, &build->tables.objects, object);
}

static void add_instance(Build *build, uint32_t room, const WorldInstance *source) {
    Tables *tables = &build->tables;
    const uint32_t geometry = build->world.rooms.count + source->model;
    const CookInstance instance = {
        .model = source->model,
        .object = tables->objects.count,
        .bounding = instance_bounding(tables, geometry, source),
        .properties = build_properties(build, &source->properties),
        .placement = placement_of(build, source),
    };
    add_object(build, (CookObject){.name = build_string(build, source->name),
                                   .room = room,
                                   .geometry = geometry,
                                   .meshes = tables->geometries.items[geometry].meshes,
                                   .instance = tables->instances.count});
    LIST_PUSH(build->arena, &tables->instances, instance);
}

void objects_add(Build *build, uint32_t room) {
    const Tables *tables = &build->tables;
    const CookRange meshes = tables->geometries.items[room].meshes;
    const uint32_t first_node = tables->hierarchies.items[room].nodes.first;
    for (uint32_t mesh = meshes.first; mesh < meshes.first + meshes.count; mesh++) {
        const CookString name = tables->nodes.items[first_node + tables->meshes.items[mesh].node].name;
        add_object(
            build,
            (CookObject){.name = name, .room = room, .geometry = room, .meshes = {mesh, 1}, .instance = COOK_NONE});
    }
    const WorldRoom *source = &build->world.rooms.items[room];
    for (uint32_t i = 0; i < source->instances.count; i++) {
        add_instance(build, room, &source->instances.items[i]);
    }
}

static const CookNode *node_of(const CookWorld *world, const CookObject *object, uint32_t mesh) {
    return &world->nodes[world->hierarchies[object->geometry].nodes.first + world->meshes[mesh].node];
}

CookVolume culling_volume(const Build *build, const CookBounds *bounds) {
    return (CookVolume){bounds->box, bounds_sphere(bounds, build->settings->sphere)};
}

// Fitting spheres passes over the points many times, so they are placed just once.
static void place_cloud(Cloud *cloud, const CookMatrix *placement, Arena *scratch) {
    const ArenaMark mark = arena_mark(scratch);
    CookVec3 *placed = ARENA_ARRAY(scratch, CookVec3, cloud->count);
    for (uint32_t i = 0; i < cloud->count; i++) {
        placed[i] = matrix_point(placement, cloud->points[i]);
    }
    cloud->placement = placement;
    cloud->measure = cloud_measure(placed, cloud->count, NULL).measure;
    arena_rewind(scratch, mark);
}

static void bound_object(const Bounding *bounding, uint32_t index, Arena *scratch) {
    const Tables *tables = &bounding->build->tables;
    CookObject *object = &tables->objects.items[index];
    const CookInstance *instance = object->instance == COOK_NONE ? NULL : &tables->instances.items[object->instance];
    Cloud *clouds = build_clouds_of(bounding->build, index);
    for (uint32_t i = 0; instance && i < object->meshes.count; i++) {
        place_cloud(&clouds[i], &instance->placement, scratch);
    }
    object->bounds = object->meshes.count == 1 ? clouds->measure.bounds : clouds_bounds(clouds, object->meshes.count);
    object->volume = culling_volume(bounding->build, &object->bounds);
    bool moves = instance && instance->bounding == COOK_BOUNDING_DYNAMIC;
    for (uint32_t mesh = object->meshes.first; mesh < object->meshes.first + object->meshes.count; mesh++) {
        const CookNode *node = node_of(&bounding->world, object, mesh);
        moves |= (node->flags & COOK_NODE_MOVES) || (!instance && node->bounding == COOK_BOUNDING_DYNAMIC);
        if (node->flags & COOK_NODE_MOVES) {
            const CookVolume motion = bounding->motion[mesh];
            object->volume =
                instance ? volume_union(object->volume, volume_placed(motion.box, motion.sphere, &instance->placement))
                         : motion;
        }
    }
    object->flags = moves ? COOK_OBJECT_MOVES : 0;
}

static void bound_batch(void *context, size_t index, Worker *worker) {
    const Bounding *bounding = context;
    const CookRange objects = bounding->batches.items[index];
    for (uint32_t i = 0; i < objects.count; i++) {
        bound_object(bounding, objects.first + i, worker->scratch);
    }
}

typedef LIST(uint32_t) Members;

static void share_volume(const Bounding *bounding, Members members, Arena *arena) {
    CookObject *objects = bounding->build->tables.objects.items;
    Cloud *clouds = ARENA_ARRAY(arena, Cloud, members.count);
    for (uint32_t i = 0; i < members.count; i++) {
        clouds[i] = *build_clouds_of(bounding->build, members.items[i]);
    }
    const CookBounds bounds = clouds_bounds(clouds, members.count);
    CookVolume volume = culling_volume(bounding->build, &bounds);
    for (uint32_t i = 0; i < members.count; i++) {
        const CookObject *object = &objects[members.items[i]];
        volume = object->flags & COOK_OBJECT_MOVES ? volume_union(volume, object->volume) : volume;
    }
    for (uint32_t i = 0; i < members.count; i++) {
        objects[members.items[i]].volume = volume;
    }
}

// Gives one volume to all the objects under each topmost node whose bounding is SUBTREE.
static void bound_subtrees(const Bounding *bounding, uint32_t room, Arena *arena) {
    const CookWorld *world = &bounding->world;
    const CookRange nodes = world->hierarchies[room].nodes;
    Members **subtree_of = NULL;
    for (uint32_t top = 0; top < nodes.count; top++) {
        const CookNode *node = &world->nodes[nodes.first + top];
        if (node->bounding == COOK_BOUNDING_SUBTREE && !(subtree_of && subtree_of[top])) {
            subtree_of = subtree_of ? subtree_of : ARENA_ZEROED(arena, Members *, nodes.count);
            Members *members = ARENA_ZEROED(arena, Members, 1);
            for (uint32_t below = top; below <= top + node->descendants; below++) {
                subtree_of[below] = members;
            }
        }
    }
    const CookRange meshes = world->geometries[room].meshes;
    for (uint32_t i = 0; subtree_of && i < meshes.count; i++) {
        Members *members = subtree_of[world->meshes[meshes.first + i].node];
        if (members) {
            LIST_PUSH(arena, members, world->rooms[room].objects.first + i);
        }
    }
    for (uint32_t top = 0; subtree_of && top < nodes.count; top++) {
        if (subtree_of[top]) {
            share_volume(bounding, *subtree_of[top], arena);
            top += world->nodes[nodes.first + top].descendants;
        }
    }
}

void objects_bound(Build *build) {
    Arena *scratch = build->worker->scratch;
    const ArenaMark mark = arena_mark(scratch);
    Bounding bounding = {.build = build, .world = build_world(build), .motion = motion_volumes(build)};
    const CookWorld *world = &bounding.world;
    for (uint32_t end = 0; end < world->object_count;) {
        const uint32_t first = end;
        // Only an instance has points to measure, and about as many as it has triangles.
        for (uint64_t cost = 0; end < world->object_count && cost < POINTS_IN_A_JOB; end++) {
            const CookObject *object = &world->objects[end];
            cost += object->instance == COOK_NONE ? 1 : 64 + (uint64_t)object->triangle_count;
        }
        LIST_PUSH(scratch, &bounding.batches, (CookRange){first, end - first});
    }
    jobs_run(build->worker, bounding.batches.count, bound_batch, &bounding);
    for (uint32_t room = 0; room < world->room_count; room++) {
        bound_subtrees(&bounding, room, scratch);
    }
    arena_rewind(scratch, mark);
}
